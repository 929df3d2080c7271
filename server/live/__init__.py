"""Tables in memory, connections, the wire protocol and HTTP."""
