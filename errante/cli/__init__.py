"""The `errante` command."""
