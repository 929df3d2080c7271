"""Replay has words for all that the server's audit can say."""

from typing import get_args

import pytest

from projections.moments import MomentKind, SeenKind
from server.audit.verdict import Doubt, Kind
from tests.browser.test_messages import WEB, english


@pytest.mark.parametrize(
    ("prefix", "values"),
    [
        ("moment", get_args(MomentKind)),
        ("seen", get_args(SeenKind)),
        ("fault", get_args(Kind)),
        ("unchecked", get_args(Doubt)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_kind_has_a_message(prefix, values):
    assert values
    assert {f"replay.{prefix}.{value}" for value in values} - english() == set()


def test_every_key_moment_has_a_look():
    looks = (WEB / "replay" / "moments.js").read_text(encoding="utf-8")
    assert [kind for kind in get_args(MomentKind) if f"  {kind}: {{ symbol" not in looks] == []
