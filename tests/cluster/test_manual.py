"""What docs/operations.md lists, and its way of restoring a backup."""

import re
from pathlib import Path

import typer

from errante.cli.serve import app
from tests.cluster.spread import Spread
from tests.support.server_process import run_errante

MANUAL = (Path(__file__).parents[2] / "docs" / "operations.md").read_text(encoding="utf-8")


def test_it_lists_every_option_with_its_variable():
    options = typer.main.get_command(app).params
    real = {(each.opts[0], each.envvar) for each in options if "completion" not in each.name}
    assert set(re.findall(r"^\| `(--[\w-]+)` \| `(\w+)` \|", MANUAL, re.MULTILINE)) == real


def test_it_lists_every_metric(embedded_pair):
    served = re.findall(r"# TYPE (errante_\w+)", embedded_pair.first.get("/metrics")[1].decode())
    listed = re.findall(r"^\| `(errante_\w+)` \|", MANUAL, re.MULTILINE)
    assert set(listed) == {name for name in served if not name.endswith("_created")}


async def test_a_table_comes_back_from_a_backup_with_its_links_and_needs_new_dice(
    redis_pair, tmp_path
):
    def errante(*arguments):
        result = run_errante(*arguments)
        assert result.returncode == 0, result.stderr

    url = redis_pair.redis.url
    async with Spread(redis_pair.first) as spread:
        gm = await spread.open()
        kept = await gm.do("Note", text="in the backup")
        errante("copy", spread.table, "--redis", url, "--to-data", tmp_path)
        lost = await gm.do("Roll", formula="1d20")
        errante("delete", spread.table, "--redis", url, "--yes")
        assert await gm.close_code() == 4004
        errante("copy", spread.table, "--data", tmp_path, "--to-redis", url)

        resumed = await spread.knock(spread.tokens["gm"], after=3, hash=lost["hash"])
        assert resumed["code"] == "diverged"
        gm = await spread.join("gm", after=1)
        await gm.do("Rekey")
        rolled = await gm.do("Roll", formula="1d20")
        assert gm.commits[0] == kept
        assert rolled["record"]["dice"]["key"] != lost["record"]["dice"]["key"]
