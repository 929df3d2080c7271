"""The configurations that the manual and Compose give, each in a real nginx."""

import asyncio
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, closing
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urljoin

from websockets.asyncio.client import connect

from errante import Client, Host
from tests.cluster.spread import metric, until
from tests.support.redis_server import free_port
from tests.support.server_process import HOST_KEY, ServerProcess, run_errante

ROOT = Path(__file__).parents[2]
AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log access.log;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    uwsgi_temp_path temp;
    scgi_temp_path temp;
    include site.conf;
}
"""


@asynccontextmanager
async def nginx(folder, port, site, places):
    """`places` maps the addresses and files that `site` names to those of the test."""
    for theirs, ours in places.items():
        assert theirs in site
        site = site.replace(theirs, str(ours))
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(AROUND)
    program = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    process = await asyncio.create_subprocess_exec(
        program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"
    )
    try:
        await until(lambda: process.returncode is not None or is_listening(port))
        assert process.returncode is None
        yield
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def certified(folder):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem"
    command = f"{request} {names} -out fullchain.pem".split()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


async def test_the_page_the_socket_and_the_links_work_under_tls_and_a_sub_path(tmp_path):
    manual = (ROOT / "docs" / "operations.md").read_text(encoding="utf-8")
    (site,) = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    port, trust = free_port(), certified(tmp_path)
    url = f"https://127.0.0.1:{port}/games"

    def get(path):
        with closing(HTTPSConnection("127.0.0.1", port, context=trust)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()

    async def dial(address):
        return await connect(address, ssl=trust, proxy=None)

    with ServerProcess(tmp_path, "--public-url", url) as node:
        places = {
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/example.org": tmp_path,
            "127.0.0.1:8750": f"127.0.0.1:{node.port}",
        }
        async with nginx(tmp_path, port, site, places):
            status, page = get("/games/")
            files = re.findall(r'(?:src|href)="([^"#]+)"', page)
            assert status == 200
            assert {get(urljoin("/games/", file))[0] for file in files} == {200}
            statuses = [get(path)[0] for path in ("/games", "/games/healthz", "/games/metrics")]
            assert statuses == [301, 200, 404]

            async with Host(url, HOST_KEY, dial=dial) as host:
                links = await host.create("cliff-edge")
            assert (
                links.players["pip"]
                in run_errante("links", links.table, *node.store_arguments).stdout
            )
            async with Client(links.players["pip"], dial=dial) as pip:
                assert (await pip.command("RollMovement", "pip"))["seq"] == 2

    access_log = (tmp_path / "access.log").read_text()
    assert "/games/ws" in access_log
    assert HOST_KEY not in access_log
    assert links.players["pip"].rpartition("=")[2] not in access_log


async def test_behind_the_proxy_of_compose_play_goes_on_when_a_node_is_killed(redis_pair, tmp_path):
    site = (ROOT / "deploy" / "cluster.nginx.conf").read_text()
    nodes, port = (redis_pair.first, redis_pair.second), free_port()
    places = {
        "listen 8080": f"listen 127.0.0.1:{port}",
        "node-a:8750": f"127.0.0.1:{nodes[0].port}",
        "node-b:8750": f"127.0.0.1:{nodes[1].port}",
    }
    async with nginx(tmp_path, port, site, places):
        async with Host(f"http://127.0.0.1:{port}", HOST_KEY) as host:
            links = await host.create("cliff-edge")
        async with AsyncExitStack() as stack:
            seats = [links.gm, *links.players.values()]
            clients = [await stack.enter_async_context(Client(link)) for link in seats]
            assert all(metric(node, "errante_connections") > 0 for node in nodes)
            nodes[0].kill()
            try:
                said = [await client.command("Chat", text="still here") for client in clients]
            finally:
                nodes[0].start()
            assert [commit["seq"] for commit in said] == [2, 3, 4, 5]
