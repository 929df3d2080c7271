"""From a decoded document to a scenario that a table can start from. No file is ever read here."""

from events.scenario import Eido, Scenario
from server.scenarios.characters import finished_characters
from server.scenarios.coordinates import scale_for, scaled_picture
from server.scenarios.draft import UNTITLED, Draft, DraftBoard
from server.scenarios.goals import check_goals
from server.scenarios.links import finished_eidos, link_eidos
from server.scenarios.problems import Findings, Problem, ScenarioError
from server.scenarios.shape import read_shape
from server.scenarios.tables import check_regions, finished_damage_table
from server.scenarios.words import field_named

__all__ = ["Problem", "ScenarioError", "draft_board", "draft_scenario", "read_scenario"]


def read_scenario(document: object) -> Scenario:
    """Checks a scenario and fills in its defaults. Raises `ScenarioError` with every problem."""
    findings = Findings()
    scenario = draft_scenario(document, findings)
    findings.raise_problems()
    return scenario


def draft_scenario(document: object, findings: Findings) -> Scenario:
    """As much of a scenario as can be read. It is playable only if no problem was found."""
    draft = read_shape(_without_outside_parts(document, findings), Draft, findings)
    links = link_eidos(draft.eidos, findings)
    scale = scale_for(draft.eidos, draft.picture)
    eidos = finished_eidos(draft.eidos, links, scale)
    scenario = Scenario(
        name=draft.name or UNTITLED,
        description=draft.description,
        options=draft.options,
        eidos=eidos,
        characters=finished_characters(draft.characters, eidos, findings),
        coins=draft.coins,
        damage_table=finished_damage_table(draft.damage_table, findings),
        sea_table=draft.sea_table,
        regions=draft.regions,
        picture=None if draft.picture is None else scaled_picture(draft.picture, scale),
    )
    check_regions(scenario.regions, eidos, findings)
    check_goals(scenario, links, findings)
    return scenario


def draft_board(entries: object, findings: Findings) -> tuple[Eido, ...]:
    """The same for a map, which has Eidos and nothing else."""
    drafts = read_shape({"eidos": entries}, DraftBoard, findings).eidos
    return finished_eidos(drafts, link_eidos(drafts, findings), scale_for(drafts, None))


def _without_outside_parts(document: object, findings: Findings) -> object:
    """Refuses what only a scenario file may name. Reading a file has put those parts in by now."""
    if not isinstance(document, dict):
        return document
    kept = {}
    for key, value in document.items():
        name = field_named(key) if isinstance(key, str) else ""
        if name == "board":
            findings.problem(
                ("board",),
                "'board' names a file, and a scenario sent to the server cannot",
                "list the Eidos under 'eidos', or open the scenario's file with `errante new`",
            )
            findings.mark_faulty(("eidos",))
        elif name == "picture" and isinstance(value, dict) and value.keys() & {"file", "data"}:
            findings.problem(
                ("picture",),
                "a picture sent to the server is named by its digest, not by 'file' or 'data'",
                "open the scenario's file with `errante new`, or in the editor",
            )
        elif name != "$schema":
            kept[key] = value
    return kept
