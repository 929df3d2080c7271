"""Where a server is: the address that it listens on, and the one that its links use."""

import ipaddress
import os
import socket
from urllib.parse import urlsplit

import ifaddr
import typer

from errante.cli.failure import Failure

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8750
MAX_PORT = 65535
DEFAULT_URL = f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"

# What a server leaves in its store, for the commands that come after it.
HOST_KEY_SETTING = "host_key"
LOCAL_URL_SETTING = "local_url"
LINK_URL_SETTING = "link_url"

_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise Failure(f"cannot listen on {host}:{port}: {cause}. See --host and --port") from None


def local_url(listening: socket.socket) -> str:
    """Reaches the server from its own machine."""
    host, port = listening.getsockname()[:2]
    return _url(_EVERY_INTERFACE.get(host, host), port)


def url_in_environment() -> str | None:
    """Reaches a server that took its port from this same environment."""
    host = os.environ.get("ERRANTE_HOST") or DEFAULT_HOST
    port = os.environ.get("ERRANTE_PORT", "")
    if not port.isdecimal() or not 0 < int(port) <= MAX_PORT:
        return None
    return _url(_EVERY_INTERFACE.get(host, host), int(port))


def network_url(listening: socket.socket) -> str | None:
    """Reaches the server from its network, if it listens there."""
    host, port = listening.getsockname()[:2]
    candidates = [host]
    if host in _EVERY_INTERFACE:
        candidates = [
            address.ip
            for adapter in ifaddr.get_adapters()
            for address in adapter.ips
            if isinstance(address.ip, str)
        ]
    for candidate in candidates:
        address = ipaddress.ip_address(candidate)
        if not (address.is_loopback or address.is_link_local):
            return _url(candidate, port)
    return None


def checked_url(url: str | None) -> str | None:
    """A callback for options that take a server's address."""
    if not url:
        return None
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or parts.query or parts.fragment:
        raise typer.BadParameter("write it like https://example.org/games")
    return url.rstrip("/")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
