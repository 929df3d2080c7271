import base64
import http.client
from hashlib import sha256

import pytest

from tests.support.islet import islet
from tests.support.server_process import HOST_KEY

PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(100)


def fetch(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def test_the_page_comes_with_a_strict_policy_and_is_not_sent_twice(embedded_server):
    page = fetch(embedded_server, "/?from=a-chat-app")
    assert (page.status, page.getheader("Content-Type")) == (200, "text/html; charset=utf-8")
    assert page.getheader("Content-Security-Policy").startswith("default-src 'none';")
    assert "unsafe" not in page.getheader("Content-Security-Policy")
    again = fetch(embedded_server, "/", **{"If-None-Match": page.getheader("ETag")})
    assert (again.status, again.body) == (304, b"")
    head = fetch(embedded_server, "/", "HEAD")
    assert (head.getheader("Content-Length"), head.body) == (str(len(page.body)), b"")


@pytest.mark.parametrize(
    "path", ["/../live/http.py", "/%2e%2e/__init__.py", "//", "/languages/../catalogue.py", "*"]
)
def test_nothing_but_the_page_is_served(embedded_server, path):
    assert fetch(embedded_server, path).status == 404


def test_other_methods_and_a_plain_request_for_the_socket_are_told_why(embedded_server):
    assert fetch(embedded_server, "/", "DELETE").status == 405
    assert fetch(embedded_server, "/ws").status == 426


async def test_a_picture_is_served_to_those_who_know_its_digest(room):
    digest = sha256(PICTURE).hexdigest()
    picture = {"digest": digest, "media_type": "image/png", "width": 10, "height": 10}
    host, scenario = await room.connect(), islet() | {"picture": picture}
    assert "Upload" in (await host.create(scenario))["message"]
    for content in (PICTURE + b"other", PICTURE):
        await host.ask("upload", key=HOST_KEY, offset=0, data=base64.b64encode(content).decode())
        created = await host.create(scenario)
        assert (created["type"] == "created") == (content == PICTURE)
    assert room.server.get(f"/pictures/{created['table']}/{digest}") == (200, PICTURE)
    assert room.server.get(f"/pictures/{created['table']}/{'0' * 64}")[0] == 404
