"""No message is missing, in any language."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from events.table import Command
from events.values import Carried, Condition, Feat, Grip, ItemKind, Motion, Role, Size
from projections.catalogue import LANGUAGES
from projections.view_types import CoinView, EndingView
from server.live.replies import TableSummary
from server.rules.action_types import Cost, FaceForecast

WEB = Path(__file__).parents[2] / "server" / "web"
FOLDERS = sorted(path.parent for path in WEB.rglob("messages/en.json"))
PLURAL_FORMS = {"ru": {"one", "few", "many", "other"}}


def read(folder, language):
    return json.loads((folder / f"{language}.json").read_text(encoding="utf-8"))


def templates(message):
    return [message] if isinstance(message, str) else list(message.values())


def gaps(message):
    return {gap for text in templates(message) for gap in re.findall(r"\{(\w+)\}", text)}


def english():
    return {key for folder in FOLDERS for key in read(folder, "en")}


def keys_in_calls(source):
    """The strings that stand as the first argument of a call to `t`, or as a branch of it."""
    if "i18n.js" not in source:
        return
    for call in re.finditer(r"(?<![\w.$])t\(([^,()]*)", source):
        branches = re.split(r"\?\s", call[1], maxsplit=1)[-1]
        yield from re.findall(r'"([^"]+)"', branches)
        yield from re.findall(r"`([^`$]+\$)", branches)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
def test_every_language_has_every_message_with_the_same_gaps(folder, language):
    original, translated = read(folder, "en"), read(folder, language)
    assert translated.keys() == original.keys()
    for key, message in translated.items():
        assert all(text.strip() for text in templates(message)), key
        assert gaps(message) - {"count"} == gaps(original[key]) - {"count"}, key
        if not isinstance(message, str):
            assert message.keys() >= PLURAL_FORMS.get(language, {"one", "other"}), key


def test_every_message_that_the_code_asks_for_exists():
    known = english()
    asked = {
        (script.name, key)
        for script in WEB.rglob("*.js")
        for key in keys_in_calls(script.read_text(encoding="utf-8"))
    }

    def exists(key):
        if key.endswith("$"):
            return any(other.startswith(key[:-1]) for other in known)
        return key in known

    assert {("turn.js", "turn.yours"), ("turn.js", "ending.won"), ("labels.js", "do.$")} <= asked
    assert [found for found in sorted(asked) if not exists(found[1])] == []


@pytest.mark.parametrize(
    ("prefix", "values"),
    [
        ("carried", get_args(Carried)),
        ("clues.state", get_args(CoinView.__annotations__["state"])),
        ("condition", get_args(Condition)),
        ("cost", get_args(Cost)),
        ("do", [command.__name__ for command in get_args(Command)]),
        ("ending.reason", get_args(EndingView.__annotations__["reason"])),
        ("feat", get_args(Feat)),
        ("forecast", get_args(FaceForecast.__annotations__["result"])),
        ("grip", get_args(Grip)),
        ("host.state", get_args(TableSummary.__annotations__["state"])),
        ("kind", get_args(ItemKind)),
        ("motion", get_args(Motion)),
        ("role", get_args(Role)),
        ("size", get_args(Size)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_word_that_the_server_can_send_has_a_message(prefix, values):
    assert values
    assert {f"{prefix}.{value}" for value in values} - english() == set()
