"""The host's requests: opening tables, and listing them and the bundled scenarios."""

import asyncio
from collections.abc import AsyncIterator
from functools import cache

import msgspec
import structlog

from events.scenario import Scenario
from projections.table import TableState
from projections.timeline import Timeline
from server.ledger.keys import new_secrets, secrets_of
from server.ledger.loading import table_id_for
from server.ledger.writing import opening_entry
from server.live.caller import Caller
from server.live.decoding import decode_document
from server.live.replies import (
    Created,
    ScenariosReply,
    ScenarioSummary,
    TablesReply,
    Uploaded,
)
from server.live.requests import AskScenarios, AskTables, Create, Upload
from server.live.sharing import tokens_of
from server.live.table import now_in_milliseconds
from server.live.uploads import UploadedFile
from server.rules.refusal import Refusal
from server.scenarios.bundled import bundled_names, bundled_scenario
from server.scenarios.picture import MAX_PICTURE, picture_type
from server.scenarios.problems import ScenarioError
from server.scenarios.reader import read_scenario
from server.store.port import Entry

log = structlog.get_logger()


async def create(caller: Caller, request: Create) -> Created:
    """Work that grows with the board is done in a thread, so that other tables play on."""
    table_id = table_id_for("create", request.id)
    try:
        scenario = await asyncio.to_thread(scenario_in, request.scenario)
        if await caller.node.hall.open(table_id) is None:
            picture = _picture_for(scenario, caller)
            if await caller.node.store.install(table_id, _opening(scenario, request), picture):
                log.info("table opened", table=table_id, command_id=request.id)
    except ScenarioError as error:
        raise Refusal("invalid", "protocol_bad_scenario", problems=str(error)) from None
    table = await caller.table_for(request.key, table_id)
    if not await asyncio.to_thread(_was_opened_on, table.timeline.at(1), scenario, request):
        raise Refusal("id_reused", "protocol_create_id_reused")
    return Created(request.id, table.id, tokens_of(table.now))


async def tables(caller: Caller, request: AskTables) -> TablesReply:
    return TablesReply(request.id, await caller.node.summaries.of_all_tables())


async def scenarios(request: AskScenarios) -> ScenariosReply:
    return ScenariosReply(request.id, await asyncio.to_thread(_bundled_summaries))


async def upload(caller: Caller, request: Upload) -> Uploaded:
    if request.offset == 0:
        caller.discard_upload()
        caller.upload = UploadedFile()
    file = caller.uploaded()
    file.add(request.offset, request.data)
    return Uploaded(request.id, file.size, file.digest)


def scenario_in(encoded: msgspec.Raw) -> Scenario:
    document = decode_document(encoded)
    return bundled_scenario(document) if isinstance(document, str) else read_scenario(document)


def _picture_for(scenario: Scenario, caller: Caller) -> bytes:
    if scenario.picture is None:
        return b""
    file = caller.uploaded()
    picture = file.content(MAX_PICTURE)
    if (file.digest, picture_type(picture)) != (
        scenario.picture.digest,
        scenario.picture.media_type,
    ):
        raise Refusal("invalid", "protocol_other_picture")
    return picture


async def _opening(scenario: Scenario, request: Create) -> AsyncIterator[Entry]:
    def written() -> Entry:
        entry = opening_entry(scenario, request.id, now_in_milliseconds(), new_secrets())
        Timeline(entry)  # Nothing is stored that could not be loaded.
        return entry

    yield await asyncio.to_thread(written)


def _was_opened_on(opened: TableState, scenario: Scenario, request: Create) -> bool:
    return opening_entry(scenario, request.id, opened.time, secrets_of(opened)).hash == opened.hash


@cache
def _bundled_summaries() -> tuple[ScenarioSummary, ...]:
    return tuple(_summary(name, bundled_scenario(name)) for name in bundled_names())


def _summary(name: str, scenario: Scenario) -> ScenarioSummary:
    players = (sheet for sheet in scenario.characters if not (sheet.npc or sheet.reserve))
    return ScenarioSummary(
        scenario=name,
        name=scenario.name,
        description=scenario.description,
        goal=scenario.options.goal,
        eidos=len(scenario.eidos),
        players=tuple(sheet.name for sheet in players),
    )
