"""Keeping the log: dice, tokens, turning a command into a record, and loading a table."""
