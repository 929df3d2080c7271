"""The Python client. It speaks only the wire protocol."""
