"""Verify, export, import, fork and report."""
