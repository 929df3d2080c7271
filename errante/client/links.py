"""Links, and the socket's address behind them."""

from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode, urlsplit, urlunsplit


@dataclass(frozen=True)
class Seating:
    url: str
    table: str
    token: str


def seat_link(url: str, table: str, token: str) -> str:
    """The token is in the fragment, which a browser never sends, so no proxy logs it."""
    return f"{url.rstrip('/')}/#{urlencode({'table': table, 'token': token})}"


def host_link(url: str, key: str) -> str:
    return f"{url.rstrip('/')}/#{urlencode({'key': key})}"


def read_link(link: str) -> Seating:
    url, _, fragment = link.partition("#")
    fields = parse_qs(fragment)
    if "table" not in fields or "token" not in fields:
        raise ValueError("a seat's link looks like URL/#table=ID&token=TOKEN")
    return Seating(url, fields["table"][0], fields["token"][0])


def page_url(url: str) -> str:
    """From the address of the page or of its socket. A fragment may hold a key, and is dropped."""
    parts = urlsplit(url)
    scheme = {"http": "http", "https": "https", "ws": "http", "wss": "https"}.get(parts.scheme)
    if scheme is None or not parts.netloc:
        raise ValueError("a server's address looks like http://127.0.0.1:8750")
    path = parts.path.rstrip("/")
    if scheme != parts.scheme:
        path = path.removesuffix("/ws")
    return urlunsplit((scheme, parts.netloc, path, "", ""))


def socket_url(url: str) -> str:
    """The socket is beside the page, which may be under a sub-path."""
    return f"ws{page_url(url).removeprefix('http')}/ws"
