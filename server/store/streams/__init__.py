"""The shared store: one Redis stream for each table."""
