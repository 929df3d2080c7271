"""Copying tables between stores, each whole or not at all."""

import sys

from errante.cli import addresses
from errante.cli.failure import Failure
from errante.cli.output import say
from errante.cli.progress import shown_pace
from errante.cli.stores import opened
from server.audit.copying import Clash, Copied, copy_table
from server.audit.transcript import NoSuchTable
from server.audit.verdict import Unsound
from server.store.opening import StoreSettings
from server.store.port import Store

_CLASHES = {
    "ahead": "the target has played on from here",
    "different": "the target has another history under this id; `errante delete` removes it",
}


async def copy_tables(origin: StoreSettings, destination: StoreSettings, wanted: list[str]) -> None:
    """A table that cannot be copied does not stop the others."""
    async with opened(origin) as source:
        stored = await source.tables()
        if missing := [table for table in wanted if table not in stored]:
            hint = "`errante tables` lists those it has"
            raise Failure(f"this store has no table {missing[0]!r}; {hint}")
        tables = list(dict.fromkeys(wanted)) or sorted(stored)
        async with opened(destination) as target:
            failed = [table for table in tables if not await _copy_one(source, target, table)]
            await _carry_host_key(source, target)
    if failed:
        raise Failure(f"{len(failed)} of the {len(tables)} tables were not copied")
    say(f"Tables now the same in both stores: {len(tables)}.")


async def _copy_one(source: Store, target: Store, table: str) -> bool:
    try:
        with shown_pace() as pace:
            copied = await copy_table(source, target, table, pace)
    except Unsound as unsound:
        cause = f"it is damaged at {unsound}"
    except Clash as clash:
        cause = _CLASHES[clash.how]
    except NoSuchTable:
        cause = "it was deleted meanwhile"
    else:
        say(f"{table}  {_outcome(copied)}")
        return True
    say(f"{table}  not copied: {cause}", sys.stderr)
    return False


def _outcome(copied: Copied) -> str:
    if copied.added == copied.count:
        return f"copied, up to record {copied.count}"
    if copied.added:
        return f"brought up to date, from record {copied.count - copied.added} to {copied.count}"
    return f"already there, up to record {copied.count}"


async def _carry_host_key(source: Store, target: Store) -> None:
    key = await source.setting(addresses.HOST_KEY_SETTING)
    if key and await target.setting(addresses.HOST_KEY_SETTING, key) != key:
        say("The target has a host key of its own, and keeps it.", sys.stderr)
