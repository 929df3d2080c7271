"""Bots playing whole games with no server, and what came of them."""
