"""Errante's Python client. This module is all that outside programs should import."""

from errante.client.client import Client
from errante.client.errors import ErranteError, Refused, Unreachable
from errante.client.host import Host, Links
from errante.client.wire import Actions, Commit, View

__all__ = [
    "Actions",
    "Client",
    "Commit",
    "ErranteError",
    "Host",
    "Links",
    "Refused",
    "Unreachable",
    "View",
]
