"""`check --playable` on games small enough to work out by hand."""

import json
import re

import pytest
from support import ROOT, run, write_game

from cutsheet.game.playable import survey

# A pump and two taps, with one pipe in the middle of them.
GAME = """
templates:
  plain: {shape: rect}
components:
  pipes: {kind: tile, shape: hex, size: 30mm, front: plain, data: [{id: pipe, joins: n-s}]}
  pump: {kind: tile, shape: hex, size: 30mm, front: plain}
  taps: {kind: tile, shape: hex, size: 30mm, front: plain, data: [{id: hot}, {id: cold}]}
  jobs:
    kind: card
    front: plain
    data:
      - {id: bath, wanted: hot, limit: 30}
playable:
  board: [pipes, pump none taps taps none none]
  turning: pipes
  traces: $joins
  challenges: jobs
  from: pump
  to: $wanted
  time: $limit
  dead: [1]
  deals: 600
  min-solvable: 0%
"""
SQUARES = ("shape: hex, ", "", "[pipes, pump none taps taps none none]", "[pump pipes taps, none taps]")


def game(folder, *changes):
    text = GAME
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return write_game(folder, text)


def measured(folder, *changes):
    result = run("check", game(folder, *changes), "--playable", "--json")
    assert result.exit_code == 0, result.output
    [found] = json.loads(result.stdout)["playable"].values()
    return found["challenges"][0]


@pytest.mark.parametrize(
    ("changes", "solvable", "as_dealt"),
    [
        ((), 50, 50 / 3),  # the hot tap is opposite the pump on half of the deals; a third of the turns point at it
        (("joins: n-s", "joins: n-se"), 50, 50 / 6),
        (("joins: n-s", "joins: n-se-s"), 100, 25),
        (("wanted: hot", "wanted: taps"), 0, 0),
        (("wanted: hot", "wanted: [hot, taps/cold]", "joins: n-s", "joins: n-se-s"), 100, 100 / 6),
        (("wanted: hot", "wanted: 'hot, cold'", "  time:", "  relay: targets\n  time:"), 100, 100 / 3),
        (("  time:", "  relay: targets\n  time:"), 50, 50 / 3),
        (("  time:", "  relay: all\n  time:"), 100, 100 / 3),
        (("from: pump", "from: taps", "wanted: hot", "wanted: pump"), 100, 100 / 3),
        (("  from: pump\n", "", "wanted: hot", "wanted: hot pump"), 50, 50 / 3),
        (("joins: n-s}", "joins: n-s}, {id: blank, count: 3}"), 12.5, 12.5 / 3),  # three stay in the bag
        (SQUARES, 50, 25),
        ((*SQUARES, "joins: n-s", "joins: n-e-w"), 100, 50),
    ],
)
def test_shares_match_the_arithmetic(tmp_path, changes, solvable, as_dealt):
    found = measured(tmp_path, *changes)
    assert found["solvable"] == {"0": pytest.approx(solvable, abs=5 if 0 < solvable < 100 else 0), "1": 0}
    assert found["as_dealt"] == pytest.approx(as_dealt, abs=5)
    assert found["route"] == (1 if solvable else None)


def test_a_route_that_loses_a_tile_is_sought_again(tmp_path):
    two_ways = ("[pipes, pump none taps taps none none]", "[pipes, pump pipes taps none none none]", ", {id: cold}", "")
    found = measured(tmp_path, *two_ways, "joins: n-s", "joins: n-se, count: 2", "dead: [1]", "dead: [2, 1]")
    assert found["solvable"] == {"0": 100, "1": 100, "2": 0}


def test_the_seed_settles_the_deals(tmp_path):
    assert measured(tmp_path) == measured(tmp_path) != measured(tmp_path, "  time:", "  seed: 2\n  time:")


def test_a_missed_threshold_fails_at_the_row_and_still_shows_the_table(tmp_path):
    result = run("check", game(tmp_path, "min-solvable: 0%", "max-as-dealt: 5%"), "--playable")
    assert result.exit_code == 1
    assert re.search(r"game.yaml:11:\d+: error: .* won on [45]\d\.\d% of fresh .* is 95%\n.*jobs/bath", result.stderr)
    assert re.search(r"won as dealt on 1\d\.\d% .* is 5%", result.stderr)
    assert re.search(r"as dealt +0 dead +1 dead\nbath +30 +1\.0 +1\d\.\d% +[45]\d\.\d% +0\.0%", result.stdout)


@pytest.mark.parametrize(
    ("changes", "line", "words"),
    [
        (("turning: pipes", "turnin: pipes"), 14, "did you mean 'turning'"),
        (("turning: pipes", "turning: pipe"), 14, "did you mean 'pipes'"),
        (("turning: pipes", "turning: jobs"), 8, "neither a hex nor a square"),
        (("[pipes, pump", "[none, pump"), 14, "'pipes' is not on the board"),
        (("pump none taps", "pumps none taps"), 13, "did you mean 'pump'"),
        (("taps none none", "taps none"), 13, "ring 1 has 6 places, and its list has 5"),
        (("taps none none", "taps taps none"), 13, "3 places for 'taps', which has 2"),
        (("taps taps", "taps none"), 13, "1 place for 'taps', which has 2"),
        (("pump: {kind: tile, shape: hex,", "pump: {kind: tile,"), 13, "not the shape of the turning tiles"),
        (("none none]", "none none" + ", pipes" * 12 + "]"), 13, "too large to solve"),
        (("joins: n-s", "joins: n-e"), 4, "not a group of edges"),
        ((*SQUARES, "joins: n-s", "joins: n-se"), 4, "a square's are n, e, s, w"),
        (("$joins", "$join"), 15, "did you mean 'joins'"),
        (("wanted: hot", "wanted: hott"), 11, "did you mean 'hot'"),
        (("wanted: hot", "wanted: pipe"), 11, "no fixed tile called 'pipe'"),
        (("wanted: hot", "wanted: ''"), 11, "has 0 values"),
        (("wanted: hot", "wanted: pump"), 11, "only to itself"),
        (("front: plain}", "front: plain, data: [{id: hot}]}"), 11, "write pump/hot or taps/hot"),
        (("limit: 30", "limit: 30, count: 0"), 16, "has no pieces"),
        (("dead: [1]", "dead: [2]"), 20, "2 tiles cannot die"),
        (("deals: 600", "deals: 0"), 21, "from 1 to 5,000"),
        (("solvable: 0%", "solvable: 0.95"), 22, "such as 95%"),
    ],
)
def test_a_plain_check_locates_mistakes_in_the_section(tmp_path, changes, line, words):
    result = run("check", game(tmp_path, *changes))
    assert result.exit_code == 1
    assert f"game.yaml:{line}:" in result.stderr and words in result.stderr, result.stderr


def test_too_many_boards_are_refused_before_any_is_solved(tmp_path):
    many = ("      - {id: bath, wanted: hot, limit: 30}", "      {for: {limit: 60}, columns: {wanted: hot}}")
    result = run("check", game(tmp_path, *many, "deals: 600", "deals: 5000"), "--playable")
    assert result.exit_code == 1 and "600,000 boards are too many" in result.stderr


def test_a_search_that_runs_away_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "MAX_STEPS", 100)
    result = run("check", game(tmp_path), "--playable")
    assert result.exit_code == 1 and "limit of 100 steps at 'bath'" in result.stderr


def test_the_example_in_the_manual_prints_what_the_manual_shows(tmp_path):
    manual = (ROOT / "docs/playable.md").read_text(encoding="utf-8")
    example, shown = (re.search(rf"```{kind}\n(.*?)```", manual, re.DOTALL)[1] for kind in ("yaml", "text"))
    result = run("check", write_game(tmp_path, example), "--playable")
    assert result.exit_code == 0 and shown in result.stdout
