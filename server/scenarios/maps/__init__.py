"""Boards in the formats of other tools."""
