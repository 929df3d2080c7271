"""The referee: pure decisions, with no I/O, clock or randomness of their own."""
