"""The manual's examples run, its excerpts are the code, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from events.table import Command
from server.live.request_union import Request
from server.live.wire import CloseCode
from server.rules.refusal import Code
from tests.support.server_process import HOST_KEY, ServerProcess, clean_environment

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- (?P<note>[^\n]*) -->\n)?```(?P<kind>\w+)\n(?P<code>.*?)```", re.DOTALL)


def blocks(page):
    return list(BLOCK.finditer(page.read_text(encoding="utf-8")))


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = target.partition("#")
        file = page.parent / path if path else page
        assert file.exists(), target
        assert not anchor or anchor in anchors(file), target


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if page.name not in readme] == []


def test_excerpts_are_the_code():
    excerpts = [
        block
        for page in PAGES
        for block in blocks(page)
        if (block["note"] or "").startswith("from ")
    ]
    assert excerpts
    for block in excerpts:
        assert block["code"] in (ROOT / block["note"].split()[1]).read_text(encoding="utf-8")


def test_the_protocol_page_names_every_request_command_and_code():
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    tags = [kind.__struct_config__.tag for kind in (*get_args(Request), *get_args(Command))]
    assert [name for name in (*tags, *get_args(Code)) if f"`{name}`" not in page] == []
    assert [code for code in CloseCode if f"| {code.value} |" not in page] == []


def runnable(page):
    """A block is run unless a comment before it says where else it is tested, or why it is not."""
    return [
        block for block in blocks(page) if block["kind"] in ("sh", "python") and not block["note"]
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)], ids=lambda p: p.name)
def test_the_examples_run(page, tmp_path):
    """In order, in one folder, beside a server on which `$TABLE` has been played."""
    (tmp_path / ".venv").symlink_to(sys.prefix)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    with ServerProcess(tmp_path / "server") as server:
        host_link = f"{server.url}/#key={HOST_KEY}"
        game = [sys.executable, ROOT / "examples" / "first_game.py", host_link, "--pause", "0"]
        played = subprocess.run(game, capture_output=True, text=True, check=True)
        environment = clean_environment(
            PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            ERRANTE_URL=server.url,
            ERRANTE_HOST_KEY=HOST_KEY,
            ERRANTE_DATA=server.store_arguments[1],
            HOST_LINK=host_link,
            TABLE=played.stdout.split()[-1],
        )
        for block in runnable(page):
            interpreter = (
                ["bash", "-euo", "pipefail"] if block["kind"] == "sh" else [sys.executable]
            )
            ran = subprocess.run(
                [*interpreter, "-c", block["code"]],
                cwd=tmp_path,
                env=environment,
                capture_output=True,
                text=True,
            )
            assert ran.returncode == 0, f"{block['code']}\n{ran.stdout[-500:]}\n{ran.stderr}"
