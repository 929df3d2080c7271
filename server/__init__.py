"""The server. Private: outside programs import `errante` alone."""
