"""`errante report`: the page, its figures and the rolls."""

import csv
import io
import random
from html.parser import HTMLParser

import pytest
from typer.testing import CliRunner

from errante.cli.app import app
from errante.cli.failure import Failure
from events import commands as do
from events import table_commands as ask
from projections.catalogue import LANGUAGES
from projections.narration_recount import passages
from projections.statistics import Careers
from server.audit.report import report_html, rolls_csv
from server.audit.report.luck import chi_square_tail, luck_of
from tests.story import games

SECRETS = ("Hidden in", "spy", "gull", "2d8", "d8 ×")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self._texts = set(), [], []
        self.feed(html)
        self.text = " ".join(" ".join(self._texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self._texts.append(data)


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def report(*arguments):
    return CliRunner().invoke(app, ["report", *map(str, arguments)], catch_exceptions=False)


def test_by_default_it_holds_no_secret_and_as_the_gm_it_warns_of_them(tmp_path):
    export = games.short_game().export(tmp_path / "game.jsonl")
    page, rolls = tmp_path / "recap.html", tmp_path / "rolls.csv"
    assert report(export, "--output", page, "--rolls", rolls).exit_code == 0
    shared = page.read_text(encoding="utf-8")
    assert [word for word in (*SECRETS, "holds secrets") if word in shared] == []
    assert {row["origin"] for row in rows_of(rolls.read_text(encoding="utf-8"))} == {"physical"}
    public = games.short_game().export(tmp_path / "public.jsonl", "spectator")
    report(public, "--output", page)
    assert page.read_text(encoding="utf-8") == shared

    report(export, "--output", page, "--as", "gm")
    whole = page.read_text(encoding="utf-8")
    assert [word for word in (*SECRETS, "holds secrets") if word not in whole] == []


def test_it_tells_the_story_and_keeps_the_voided_rolls():
    timeline = games.short_game().timeline
    text = Page(report_html(timeline, "spectator")).text
    for part in (
        "The game stands in round 2.",
        "Bran struggles to get free, and fails: 4 against 28. undone by record 10",
        "Round 2 12 P Pip 14 Pip rolls 3 to move.",
        "8 Bran escape check d20: 1 by hand 10 8 Ana escape check d20: 20 by hand 10",
        "which no audit can check: 10. Of all these, voided by a rewind and still counted here: 2.",
        "Ana d20 × 4 by hand mean 11.2, expected 10.5",
        "Too few rolls to judge. A test needs at least 100.",
        timeline.now.hash,
    ):
        assert part in text
    earlier = Page(report_html(timeline, "spectator", end=8)).text
    assert ("undone" in earlier, timeline.hash_at(8) in earlier) == (False, True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_runs_nothing_fetches_nothing_and_keeps_text_as_text(language):
    for table in (games.hostile_game(), games.housekeeping_game(), games.on_the_islet()):
        html = report_html(table.timeline, "gm", language=language)
        page = Page(html)
        assert page.tags.isdisjoint({"script", "link", "img", "iframe", "image"})
        links = [value for name, value in page.attributes if name in ("href", "src")]
        assert links == ["#map", "#characters", "#dice", "#story"]
        assert "url(" not in html
        assert ("<script>alert(1)</script> {text}" in page.text) == (table is games.hostile_game())


def test_figures_and_trails_leave_out_what_was_voided():
    table = games.on_the_islet("air")
    table.send(do.Drift("pip"), 6, 5)
    table.send(ask.Rewind(1))
    table.send(do.Drift("pip"), 2)
    table.send(do.Place("pip", 9))
    table.send(do.EndTurn("pip"))
    table.send(do.Grapple("ana", "bran"), 4, 10, 14, 2)
    for character in ("ana", "bran"):
        table.send(do.EndTurn(character))
    table.send(do.RollMovement("pip"), 3)
    table.send(do.Move("pip", (7,)))
    careers = Careers()
    for passage in passages(table.timeline, table.timeline.now.seq):
        if passage.voided_by is None:
            careers.add(passage.step)
    pip, ana, bran = careers.by_character.values()
    assert (pip.figures, pip.trails) == ({"turns": 2, "blown": 1, "walked": 1}, [[7, 3], [9, 7]])
    assert ana.figures == {"turns": 1, "checks_won": 2, "grapples": 1, "dealt": 4}
    assert bran.figures == {"turns": 1, "taken": 4}
    assert "Damage from blows and falls 0" in Page(report_html(table.timeline, "gm")).text


def test_each_die_is_a_row_of_the_seat_whose_character_rolled_it():
    rows = rows_of(rolls_csv(games.short_game().timeline, "ana"))
    assert rows[3] == {
        "seq": "4",
        "time": "2026-12-25T12:00:03+00:00",
        "round": "1",
        "seat": "bran",
        "seat_name": "Bran",
        "sent_by": "ana",
        "character": "bran",
        "character_name": "Bran",
        "purpose": "hold",
        "sides": "20",
        "face": "14",
        "origin": "physical",
        "voided_by": "",
    }
    assert [(row["face"], row["voided_by"]) for row in rows if row["voided_by"]] == [
        ("1", "10"),
        ("20", "10"),
    ]
    assert [row["sides"] for row in rows if row["origin"] == "secret"] == ["8", "8"]

    table = games.on_the_islet(dice="server")
    table.send(ask.GiveToBot("pip"))
    table.send(do.RollMovement("pip"))
    (row,) = rows_of(rolls_csv(table.timeline, "spectator"))
    assert (row["origin"], row["seat"], row["sent_by"]) == ("server", "bot:pip", "gm")


def test_a_name_stays_text_in_a_spreadsheet():
    names = [
        row["character_name"] for row in rows_of(rolls_csv(games.hostile_game().timeline, "gm"))
    ]
    assert names == ["'=1+1;'@x <script>alert(1)</script> {text} $&  [2J \u202e\"", "'007"]


def test_it_writes_over_no_source_and_names_a_file_that_it_cannot_write(tmp_path):
    export = games.short_game().export(tmp_path / "game.jsonl")
    assert report(export, "--output", export).exit_code == 2
    assert export.read_text(encoding="utf-8").startswith("{")
    with pytest.raises(Failure, match=r"cannot write .*recap\.html"):
        report(export, "--output", tmp_path / "missing" / "recap.html")


@pytest.mark.parametrize(
    ("statistic", "freedom", "chance"),
    [(3.841, 1, 0.05), (5.991, 2, 0.05), (11.070, 5, 0.05), (36.191, 19, 0.01), (0, 5, 1)],
)
def test_the_chance_is_that_of_the_printed_tables(statistic, freedom, chance):
    assert chi_square_tail(statistic, freedom) == pytest.approx(chance, abs=1e-4)


def test_fair_dice_are_called_uneven_about_one_time_in_twenty():
    source = random.Random(1)
    lucks = [luck_of(6, source.choices(range(1, 7), k=60)) for _ in range(600)]
    assert 0.03 < sum(luck.chance < 0.05 for luck in lucks) / len(lucks) < 0.07
    bars = [bar for luck in lucks for bar in luck.bars]
    assert 0.95 <= sum(bar.low <= bar.count <= bar.high for bar in bars) / len(bars) < 0.99


def test_a_small_sample_gets_no_verdict_and_a_large_die_is_grouped():
    assert luck_of(6, [6] * 29).chance is None
    assert luck_of(6, [6] * 30).chance < 1e-20
    luck = luck_of(100, [1, 5, 6, 100])
    assert [(bar.first, bar.last, bar.count) for bar in luck.bars if bar.count] == [
        (1, 5, 2),
        (6, 10, 1),
        (96, 100, 1),
    ]
