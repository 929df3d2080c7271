"""Checking a scenario or a map for the editor, as `errante check` does."""

import asyncio
from collections.abc import Iterable

import msgspec

from server.live import limits
from server.live.caller import Caller
from server.live.hosting import scenario_in
from server.live.replies import (
    CheckReply,
    Finding,
    Wind,
)
from server.live.requests import Check
from server.rules.refusal import Refusal
from server.rules.wind import highest_and_lowest
from server.scenarios import upload as uploads
from server.scenarios.problems import Problem, ScenarioError


async def check(caller: Caller, request: Check) -> CheckReply:
    if bool(request.scenario) == (request.filename is not None):
        raise Refusal("invalid", "protocol_nothing_to_check")
    content = b"" if request.filename is None else caller.uploaded().content(limits.MAX_MAP_FILE)
    return await asyncio.to_thread(_checked, request, content)


def _checked(request: Check, content: bytes) -> CheckReply:
    if request.filename is None:
        content = bytes(request.scenario)
        if content.startswith(b'"'):
            try:
                content = msgspec.json.encode(scenario_in(request.scenario))
            except ScenarioError as error:
                raise Refusal("invalid", "protocol_bad_scenario", problems=str(error)) from None
    read = uploads.read_upload(request.filename or "scenario.json", content, request.sea_tiles)
    in_a_file = request.filename is not None
    return CheckReply(
        id=request.id,
        scenario=read.document,
        picture=read.picture or None,
        problems=_findings(read.problems, in_a_file),
        notices=_findings(read.notices, in_a_file),
        winds=_winds(read.document),
    )


def _findings(problems: Iterable[Problem], in_a_file: bool) -> tuple[Finding, ...]:
    return tuple(
        Finding(
            place=problem.place if in_a_file else problem.path,
            message=": ".join(filter(None, (problem.message, problem.suggestion))),
            path=problem.path,
        )
        for problem in problems
    )


class _Linked(msgspec.Struct):
    number: int
    neighbours: tuple[int, ...] = ()


def _winds(document: dict[str, object] | None) -> tuple[Wind, ...]:
    eidos = msgspec.convert(document["eidos"], list[_Linked]) if document else []
    return tuple(
        Wind(eido.number, *highest_and_lowest(eido.neighbours)) for eido in eidos if eido.neighbours
    )
