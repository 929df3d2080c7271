"""The plain HTTP routes: the page and its catalogues, pictures, health and metrics."""

import os
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path, PurePosixPath

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest, multiprocess
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from server.ledger.loading import is_table_id
from server.live.node import Node
from server.scenarios.picture import picture_type
from server.store.port import Unavailable

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


def path_of(request: Request) -> str:
    return request.path.partition("?")[0]


async def respond(node: Node, request: Request) -> Response:
    if request.method not in ("GET", "HEAD"):
        response = plain(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.")
        response.headers["Allow"] = "GET, HEAD"
        return response
    try:
        response = await _route(node, request)
    except Unavailable:
        response = plain(HTTPStatus.SERVICE_UNAVAILABLE, "The store is unavailable.")
    if request.method == "HEAD":
        response.body = b""
    return response


def plain(status: HTTPStatus, text: str) -> Response:
    return _response(status, "text/plain; charset=utf-8", f"{text}\n".encode())


async def _route(node: Node, request: Request) -> Response:
    path = path_of(request)
    match path.split("/")[1:]:
        case ["healthz"]:
            await node.store.heads([])
            return plain(HTTPStatus.OK, "ok")
        case ["metrics"]:
            return _response(HTTPStatus.OK, CONTENT_TYPE_LATEST, _metrics())
        case ["pictures", table_id, digest] if is_table_id(table_id):
            return await _picture(node, table_id, digest)
    file = _page_files().get("/index.html" if path == "/" else path)
    if file is None:
        return _not_found()
    body = file.read_bytes()
    tag = f'"{sha256(body).hexdigest()[:20]}"'
    if tag in request.headers.get_all("If-None-Match"):
        response = _response(HTTPStatus.NOT_MODIFIED, _MEDIA_TYPES[file.suffix], body)
        response.body = b""
    else:
        response = _response(HTTPStatus.OK, _MEDIA_TYPES[file.suffix], body)
    response.headers["ETag"] = tag
    return response


async def _picture(node: Node, table_id: str, digest: str) -> Response:
    """The digest is the permission: only those at the table know it."""
    picture = await node.store.picture(table_id)
    if not picture or sha256(picture).hexdigest() != digest:
        return _not_found()
    caching = "private, max-age=31536000, immutable"
    return _response(HTTPStatus.OK, picture_type(picture), picture, caching)


def _metrics() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest()
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


@cache
def _page_files() -> dict[str, Path]:
    """Every file that may be served, so that no request's path ever reaches the file system."""
    folders = {
        PurePosixPath("/"): Path(str(files("server"))) / "web",
        PurePosixPath("/languages"): Path(str(files("projections"))) / "languages",
    }
    return {
        str(prefix / file.relative_to(folder).as_posix()): file
        for prefix, folder in folders.items()
        for file in folder.rglob("*")
        if file.suffix in _MEDIA_TYPES
    }


def _not_found() -> Response:
    return plain(HTTPStatus.NOT_FOUND, "There is nothing here.")


def _response(
    status: HTTPStatus, media_type: str, body: bytes, caching: str = "no-cache"
) -> Response:
    headers = Headers(
        {
            "Content-Type": media_type,
            "Content-Length": str(len(body)),
            "Cache-Control": caching,
            "Connection": "close",
            "Content-Security-Policy": CONTENT_SECURITY_POLICY,
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
    )
    return Response(status.value, status.phrase, headers, body)
