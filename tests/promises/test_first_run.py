"""What a newcomer runs: the README's make targets, and a wheel outside the checkout."""

import os
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from errante import Client, Host
from tests.support.redis_server import free_port
from tests.support.server_process import clean_environment

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("target", ["serve", "serve-redis"])
async def test_make_prints_a_link_that_opens_tables(target, tmp_path):
    (tmp_path / ".venv").symlink_to(sys.prefix)
    (tmp_path / "scripts").symlink_to(ROOT / "scripts")
    make = ["make", "-f", ROOT / "Makefile", "--old-file=.venv/installed", target]
    with subprocess.Popen(  # noqa: ASYNC220  # Nothing else is waiting on this loop.
        [*make, "ARGS=--port 0", f"REDIS_PORT={free_port()}"],
        cwd=tmp_path,
        env=clean_environment(ERRANTE_DATA=str(tmp_path / "data")),
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as serving:
        try:
            link = next(line.strip() for line in serving.stdout if "/#key=" in line)
            async with Host(*link.split("#key=")) as host:
                links = await host.create("cliff-edge")
            async with Client(links.gm) as gm:
                assert (await gm.command("Gust", "pip"))["seq"] == 2
        finally:
            os.killpg(serving.pid, signal.SIGINT)
            assert "Traceback" not in serving.stdout.read()
    assert (tmp_path / "data").exists() == (target == "serve")


def test_the_wheel_holds_every_file_of_the_four_packages(tmp_path):
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target",
        "wheel",
        "--directory",
        tmp_path,
    ]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {
        file.relative_to(ROOT).as_posix()
        for package in ("errante", "events", "projections", "server")
        for file in (ROOT / package).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
