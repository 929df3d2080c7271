"""An export passes however it was saved again, and a broken one is refused at its line."""

import asyncio
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from events import table_commands as ask
from server.audit.continuing import importable
from server.audit.pace import Pace
from server.audit.verdict import Unsound
from tests.audit.forging import Forgery, canonical
from tests.audit.tables import PICTURE, Table, hunt, pictured, verdict_of

TEXT = 'Olá "Пип" \\ / 🌊 \u2028\u2029\x85\x7f\x01\r\n\ufeff\ufffd'


@pytest.fixture(scope="module")
def export():
    table = Table(pictured(hunt("race")), seed=3, picture=PICTURE)
    table.send(ask.Chat(TEXT))
    table.send(ask.Note(TEXT))
    table.play_at_random(24)
    table.send(ask.Reveal())
    return table.export()


def refusal_of(content, most_records=1000):
    with pytest.raises(Unsound) as raised:
        asyncio.run(importable(io.BytesIO(content), Pace(), most_records))
    return raised.value.problem


def dumped(export, **options):
    lines = [json.loads(line) for line in export.splitlines()]
    return "\n".join(json.dumps(line, **options) for line in lines).encode()


def loaded(export, **options):
    lines = [json.loads(line, **options) for line in export.splitlines()]
    return "\n".join(map(json.dumps, lines)).encode()


SAVED_AGAIN = {
    "as it is": lambda export: export,
    "CRLF": lambda export: export.replace(b"\n", b"\r\n"),
    "CR": lambda export: export.replace(b"\n", b"\r"),
    "byte-order mark": lambda export: b"\xef\xbb\xbf" + export,
    "UTF-16": lambda export: export.decode().encode("utf-16"),
    "blank lines": lambda export: b"\n" + export.replace(b"\n", b" \n\n"),
    "no last newline": lambda export: export.rstrip(),
    "ASCII escapes": dumped,
    "raw line separators": lambda export: dumped(export, ensure_ascii=False),
    "wide spacing": lambda export: dumped(export, separators=(" ,\t", " : ")),
    "other key order": lambda export: loaded(
        export, object_pairs_hook=lambda pairs: dict(pairs[::-1])
    ),
    "numbers with a point": lambda export: loaded(export, parse_int=float),
    "escaped slashes": lambda export: export.replace(b"/", b"\\/"),
    "split as text": lambda export: "\n".join(export.decode().splitlines()).encode(),
}


@pytest.mark.parametrize("save", SAVED_AGAIN.values(), ids=SAVED_AGAIN)
def test_saving_it_again_changes_nothing(export, save):
    found = asyncio.run(importable(io.BytesIO(save(export)), Pace(), 1000))
    assert found.verdict == verdict_of(export)
    assert found.verdict.records.verified == 25
    assert found.picture == PICTURE
    assert next(found.timeline.reading(3).events()).text == TEXT


def test_it_is_a_header_and_then_one_line_a_record(export):
    header, *lines = map(json.loads, export.splitlines())
    assert list(header) == ["kind", "format", "audience", "count", "head", "picture"]
    assert (header["audience"], header["count"], header["head"]) == ("gm", 25, lines[-1]["hash"])
    assert [line["seq"] for line in lines] == list(range(1, 26))
    assert list(lines[1]) == ["seq", "hash", "record"]
    assert list(lines[2]) == ["seq", "hash", "record", "secrets"]
    assert b"SecretsMade" not in export


def with_lines(change):
    return lambda export: b"".join(change(export.splitlines(keepends=True)))


def with_header(**fields):
    def change(lines):
        return [canonical(json.loads(lines[0]) | fields) + b"\n", *lines[1:]]

    return with_lines(change)


BROKEN = {
    "empty": (lambda export: b"", 1, "empty"),
    "a picture": (lambda export: PICTURE, 1, "not an Errante export"),
    "a scenario": (lambda export: json.dumps(hunt()).encode(), 1, "not an Errante export"),
    "an array": (lambda export: b"[1, 2]", 1, "not an Errante export"),
    "indented": (lambda export: dumped(export, indent=2), 1, "one whole JSON object"),
    "no header": (with_lines(lambda lines: lines[1:]), 1, "not an Errante export"),
    "newer": (with_header(format=2, novelty=True), 1, "format 2, and this Errante reads 1: upgr"),
    "unknown field": (with_header(novelty=True), 1, "novelty"),
    "cut in the header": (lambda export: export[:50], 1, "cut off"),
    "only a header": (with_lines(lambda lines: lines[:1]), 2, "has 0 of its 25 records"),
    "cut between lines": (with_lines(lambda lines: lines[:-2]), 25, "has 23 of its 25 records"),
    "cut in a line": (lambda export: export[:-20], 26, "cut off"),
    "a line missing": (with_lines(lambda lines: lines[:5] + lines[6:]), 6, "it is missing"),
    "a line twice": (with_lines(lambda lines: lines[:6] + lines[5:]), 7, "record 5 stands in"),
    "twice over": (lambda export: export * 2, 27, "the last record is 25"),
    "edited text": (lambda export: export.replace(b"Ol\xc3", b"Al\xc3", 1), 3, "its hash"),
    "Latin-1": (lambda export: export.replace("á".encode(), b"\xe1"), 3, "its hash"),
    "edited secret": (lambda export: export.replace(b'"Noted"', b'"Said"'), 4, "its digests"),
    "a comment": (with_lines(lambda lines: [*lines[:4], b"# hm\n", *lines[4:]]), 5, "not whole"),
    "deep": (with_lines(lambda lines: [lines[0], b'{"record":' + b"[" * 10**5]), 2, "not whole"),
    "a fraction": (lambda export: export.replace(b'"seq":4,', b'"seq":4.5,'), 5, "whole numbers"),
    "other head": (with_header(head="0" * 64), 26, "not the head that the header names"),
    "other picture": (with_header(picture="AAAA"), 1, "picture"),
    "no picture": (with_header(picture=""), 1, "picture"),
    "a player's": (with_header(audience="ana"), 1, "only the GM's export can be imported"),
}


@pytest.mark.parametrize(("spoil", "line", "words"), BROKEN.values(), ids=BROKEN)
def test_a_broken_file_is_refused_at_its_line(export, spoil, line, words):
    problem = refusal_of(spoil(export))
    assert problem.line == line
    assert words in problem.cause


def test_the_first_bad_record_is_named_though_the_file_is_also_cut(export):
    forgery = Forgery(export)
    forgery.event(2, "Chatted")["text"] = "Something else"
    assert refusal_of(forgery.rehashed()[:-20]).seq == 2


def test_an_event_from_a_newer_errante_is_not_guessed_at(export):
    forgery = Forgery(export)
    forgery.event(2, "Chatted")["type"] = "Sang"
    problem = refusal_of(forgery.rehashed())
    assert (problem.line, "a newer one" in problem.cause) == (3, True)


def test_a_table_over_the_limit_is_not_read(export):
    assert "must stay under 25" in refusal_of(export, most_records=25).cause


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda opened: opened.update(coins=10**15), "coins"),
        (lambda opened: opened["scenario"]["eidos"][0].update(neighbours=[99]), "cannot be played"),
        (lambda opened: opened["scenario"]["eidos"][0].update(neighbours=[9]), "both sides"),
    ],
)
def test_a_board_that_cannot_be_played_is_not_imported(change, words):
    forgery = Forgery(Table().export())
    change(forgery.event(1, "TableOpened"))
    problem = refusal_of(forgery.rehashed())
    assert (problem.line, words in problem.cause) == (2, True)


fuzzing = settings(
    max_examples=100,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
ODD_VALUES = [None, True, -1, 0, 1, 9, 2**70, 1.5, "", "gm", "ana", "coin#1", "\ud800", [], {}]


def only_a_verdict_or_a_refusal(content):
    try:
        found = asyncio.run(importable(io.BytesIO(content), Pace(), 1000))
    except Unsound as unsound:
        assert unsound.problem.line >= 1
        assert 0 < len(unsound.problem.cause) < 1000
    else:
        assert found.verdict.records.verified + len(found.verdict.unchecked) > 0


@fuzzing
@given(start=st.floats(0, 1), length=st.integers(0, 40), patch=st.binary(max_size=8))
def test_any_bytes_get_a_refusal_and_never_a_traceback(export, start, length, patch):
    at = int(start * len(export))
    only_a_verdict_or_a_refusal(export[:at] + patch + export[at + length :])


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


@fuzzing
@given(source=st.randoms(use_true_random=True), rules=st.sampled_from([1, 2]))
def test_any_forgery_gets_a_refusal_and_never_a_traceback(export, source, rules):
    forgery = Forgery(export)
    forgery.event(1, "TableOpened")["rules"] = rules
    places = [place for line in forgery.lines for place in places_in(line["record"])]
    holder, key = source.choice(places)
    other_holder, other_key = source.choice(places)
    if source.random() < 0.2:
        del holder[key]
    else:
        borrowed = json.loads(json.dumps(other_holder[other_key]))
        holder[key] = source.choice([*ODD_VALUES, borrowed, borrowed])
    only_a_verdict_or_a_refusal(forgery.rehashed())
