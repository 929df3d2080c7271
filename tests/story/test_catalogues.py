"""No language lacks a sentence, and no sentence is left for the code to miss."""

import ast
import re
from itertools import product
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from events.checks import ModifierName, Purpose, Unrolled
from events.hunt import Clue
from events.record import Event
from events.values import Condition, Terrain
from projections.catalogue import LANGUAGES
from projections.narration import grammar, templates
from projections.statistics import Figure

ROOT = Path(__file__).parents[2]
SUBJECTS = sorted(folder.name for folder in (ROOT / "projections" / "languages").iterdir())
REFUSAL_SUBJECTS = [subject for subject in SUBJECTS if subject not in ("story", "recap")]


def gaps_by_key(subject, language):
    sentences = templates(subject, language).items()
    return {key: set(re.findall(r"\{(\w+)\}", sentence)) for key, sentence in sentences}


def choices(annotation):
    return get_args(annotation) if get_origin(annotation) is Literal else ()


def variants(event, choice):
    field = choice.lstrip("?!")
    return ("", field) if field != choice else choices(get_type_hints(event)[field])


@pytest.mark.parametrize("subject", SUBJECTS)
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_every_key_with_the_same_gaps(subject, language):
    assert gaps_by_key(subject, language) == gaps_by_key(subject, "en")


def test_every_event_is_told_or_listed_as_silent():
    listed = [*grammar().events, *grammar().silent]
    assert sorted(listed) == sorted(event.__name__ for event in get_args(Event))


def test_every_variant_of_an_event_has_a_sentence_and_every_sentence_is_used():
    sentences, used, untold = templates("story", "en"), set(), []
    for event in get_args(Event):
        name = event.__name__
        if name in grammar().silent:
            continue
        for variant in product(*(variants(event, by) for by in grammar().events[name].by)):
            words = [name, *filter(None, variant)]
            keys = (".".join(words[:length]) for length in range(len(words), 0, -1))
            key = next((key for key in keys if key in sentences), None)
            used.add(key)
            untold += [] if key else [".".join(words)]
    assert untold == []
    assert [key for key in sentences if key[0].isupper() and key not in used] == []


def test_every_gap_of_a_sentence_is_a_field_of_its_event():
    events = {event.__name__: event for event in get_args(Event)}
    for key, gaps in gaps_by_key("story", "en").items():
        name = key.split(".")[0]
        if name in events:
            fields = {*events[name].__struct_fields__, ""}
            fields |= {"face"} if grammar().events[name].die else set()
            for gap in gaps:
                field = getattr(grammar().gaps.get(gap), "field", None)
                assert (gap if field is None else field.split(".")[0]) in fields, key


@pytest.mark.parametrize(
    ("subject", "stem", "union"),
    [
        ("story", "modifier", ModifierName),
        ("story", "purpose", Purpose),
        ("story", "score", Unrolled),
        ("story", "terrain", Terrain),
        ("story", "clue", get_type_hints(Clue)["kind"]),
        ("recap", "condition", Condition),
        ("recap", "terrain", Terrain),
        ("recap", "figure", Figure),
    ],
)
def test_every_term_has_its_words(subject, stem, union):
    assert {f"{stem}.{term}" for term in choices(union)} - set(templates(subject, "en")) == set()


def spelled_out(expression, scope):
    """The strings that an expression can be, following a variable to where the scope sets it."""
    match expression:
        case ast.Constant(value=str(reason)):
            return [reason]
        case ast.IfExp():
            return spelled_out(expression.body, scope) + spelled_out(expression.orelse, scope)
        case ast.Name():
            assignments = (node for node in ast.walk(scope) if isinstance(node, ast.Assign))
            values = [
                one.value for one in assignments if ast.unparse(one.targets[0]) == expression.id
            ]
            return [reason for value in values for reason in spelled_out(value, scope)]
    return []


def test_every_refusal_in_the_source_has_a_sentence_whose_gaps_it_fills():
    known = {}
    for subject in REFUSAL_SUBJECTS:
        known |= gaps_by_key(subject, "en")
    used, faults = set(), []
    for file in (ROOT / "server").rglob("*.py"):
        source = file.read_text(encoding="utf-8")
        if "Refusal(" not in source:
            continue
        module = ast.parse(source)
        for scope in module.body:
            for call in ast.walk(scope):
                if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Refusal":
                    given = {keyword.arg for keyword in call.keywords}
                    for reason in spelled_out(call.args[1], scope):
                        used.add(reason)
                        if reason not in known or not (None in given or known[reason] <= given):
                            faults.append(f"{file.name}:{call.lineno} {reason}")
    assert faults == []
    assert {"not_your_turn", "already_moved", "protocol_stale"} <= used


def test_every_refusal_in_the_catalogues_is_named_in_the_source():
    """This is what finds a misspelt reason that reaches its `Refusal` by way of a table."""
    files = [*(ROOT / "server").rglob("*.py"), *(ROOT / "projections").rglob("*.py")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    named = set(re.findall(r'"(\w+)"', source))
    keys = {key for subject in REFUSAL_SUBJECTS for key in templates(subject, "en")}
    assert keys - named == set()
