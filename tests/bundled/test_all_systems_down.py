"""All Systems Down, as it is printed and as it plays."""

import math
import re
from collections import Counter
from itertools import pairwise
from statistics import mean

import numpy as np
import pytest
from support import ROOT, face_pdf, page_texts, render

from cutsheet.changes.hashing import face_hash, piece_hash
from cutsheet.commands.export import preflight
from cutsheet.commands.prepare import load, prepare
from cutsheet.core.diagnostics import Report
from cutsheet.core.scene import Text
from cutsheet.core.units import PT
from cutsheet.core.visitor import leaves
from cutsheet.documents.rulebook import make_rulebook
from cutsheet.game.load import load_game
from cutsheet.game.playable.survey import check_playable
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import parse_paper
from cutsheet.impose.plan import impose
from cutsheet.layout.nodes.traces import edge_groups

GAME = ROOT / "components/all-systems-down"
PER_MM = 8


@pytest.fixture(scope="module")
def ship():
    return prepare(GAME)


@pytest.fixture(scope="module")
def results(ship):
    report = Report()
    survey = check_playable(ship.game, report)
    assert report.problems == ()
    return survey.results


def pieces(prepared, *components):
    return [piece for piece in prepared.pieces if piece.component in components]


def cells(prepared, piece):
    return next(row.cells for row in prepared.game.components[piece.component].rows if row.id == piece.id)


def words(pdf):
    return " ".join(" ".join(page_texts(pdf)).split())


def rulebook(prepared, paper=(210, 297)):
    return make_rulebook(prepared.layout, prepared.game.components["rulebook"], paper)


def test_it_has_every_component(ship):
    counts = Counter()
    for piece in ship.pieces:
        counts[piece.component] += piece.count
    tiles = {"circuits": 24, "systems": 6, "power-cores": 3, "backup-cores": 3, "dead-core": 1}
    assert counts == tiles | {"challenges": 30, "actions": 24, "box": 1}
    assert {(piece.outline.name, piece.outline.height) for piece in pieces(ship, *tiles)} == {("hex", 55.8)}


def test_the_tiles_take_three_a4_sheets_of_their_own(ship):
    plan = impose(ship.pieces, PrintOptions(paper=parse_paper("a4")))
    assert sorted(len(sheet.placements) for sheet in plan.stocks["heavy cardstock"]) == [11, 13, 13]


def yellow_along_edge(image, edge):
    """Where the tile is yellow just inside one edge, in millimetres from the edge's middle."""
    along, angle = np.arange(-14, 14.01, 0.05), math.radians(60 * edge)
    x = image.shape[1] / 2 + PER_MM * (27.6 * math.sin(angle) + along * math.cos(angle))
    y = image.shape[0] / 2 + PER_MM * (-27.6 * math.cos(angle) + along * math.sin(angle))
    colors = image[y.astype(int), x.astype(int)]
    return along[(colors[:, 0] > 135) & (colors[:, 1] > 100)]


def test_printed_traces_meet_the_middles_of_the_edges_that_the_solver_joins(ship):
    for piece in pieces(ship, "circuits", "systems", "power-cores", "backup-cores"):
        traces = cells(ship, piece).get("traces", "0-1-2-3-4-5")
        live = {edge for group in edge_groups(traces) for edge in group}
        [image] = render(face_pdf(piece), PER_MM)
        for edge in range(6):
            yellow = yellow_along_edge(image, edge)
            ends = [yellow.min(), yellow.max()] if yellow.size else []
            assert ends == pytest.approx([-2.5, 2.5] if edge in live else [], abs=0.2), (piece.name, edge)


def test_dead_tiles_have_no_trace_and_say_that_they_are_dead(ship):
    for component, side in (("circuits", "back"), ("dead-core", "front")):
        pdf = face_pdf(pieces(ship, component)[0], side)
        [image] = render(pdf, PER_MM)
        assert not any(yellow_along_edge(image, edge).size for edge in range(6))
        assert "DEAD" in words(pdf).replace(" ", "")


@pytest.mark.parametrize("component", ["circuits", "systems", "challenges", "actions"])
def test_backs_give_nothing_away(ship, component):
    assert len({face_hash(piece.back, piece.outline) for piece in pieces(ship, component)}) == 1


def test_each_challenge_names_in_words_what_the_solver_is_asked(ship):
    for piece in pieces(ship, "challenges"):
        row, text = cells(ship, piece), words(face_pdf(piece)).lower()
        screen = text[: text.rindex(row["speaker"].lower(), 0, text.index("“"))].replace(row["name"].lower(), "", 1)
        named = {s.id for s in pieces(ship, "systems") if cells(ship, s)["name"].lower() in screen}
        assert named == set(row["systems"].split()), piece.name
        assert row["source"].replace(" core-", " or ").replace("-", " ").removesuffix("s") in screen
        assert f"{row['seconds']}" in screen and row["line"].lower() in text


def test_no_type_on_a_card_or_tile_is_under_7_pt(ship):
    faces = [face for piece in ship.pieces if piece.kind.name != "box" for face in (piece.front, piece.back)]
    assert min(item.size for face in faces for item, _ in leaves(face) if isinstance(item, Text)) >= 7 * PT - 1e-6


@pytest.mark.parametrize(
    ("rule", "value", "actions", "changed", "phrase"),
    [
        ("rules.players", 4, 16, set(), "For 2 to 4 players"),
        ("rules.hand.patch", 2, 18, set(), "each player 2 Patch"),
        ("rules.seconds.critical", 120, 24, {"critical"}, "Critical 120"),
    ],
)
def test_a_rule_changes_only_what_depends_on_it(ship, rule, value, actions, changed, phrase):
    other = prepare(load(GAME, overrides={rule: value}))
    assert sum(piece.count for piece in pieces(other, "actions")) == actions
    differing = [a.name for a, b in zip(ship.pieces, other.pieces, strict=True) if piece_hash(a) != piece_hash(b)]
    assert differing == [piece.name for piece in ship.pieces if cells(ship, piece).get("alert") in changed]
    assert phrase in words(rulebook(other).pdf)
    assert other.report.problems == ()


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("rules.players", 1, "two players or more"),
        ("rules.hand.patch", 0, "one of each"),
        ("rules.seconds.warning", 10, "less time than an easier one"),
        ("components.backup-cores.count", 4, "do not fill the board"),
    ],
)
def test_its_constraints_are_enforced(key, value, message):
    report = Report()
    load_game(GAME / "game.yaml", report, {key: value})
    assert [message in problem.message for problem in report.problems] == [True]


@pytest.mark.parametrize("paper", [(210, 297), (215.9, 279.4)])
def test_the_rulebook_is_six_pages_with_rulings_and_credit(ship, paper):
    book = rulebook(ship, paper)
    assert book.pages == 6
    assert re.search("SETTING UP.*WORKED THROUGH.*RULINGS.*Christopher Schmidt.*simulation", words(book.pdf))


@pytest.mark.parametrize(
    ("vendor", "only"),
    [("gamecrafter", ()), ("mpc", ("challenges", "actions")), ("drivethrucards", ("challenges", "actions"))],
)
def test_it_passes_the_vendors_preflight_clean(ship, vendor, only):
    prepared = prepare(ship.game, only)
    preflight(prepared, vendor)
    assert prepared.report.problems == ()


def test_every_challenge_can_be_won_and_few_are_won_as_dealt(results):
    assert len(results) == 30
    assert min(result.solvable[0] for result in results) >= 95
    assert mean(result.as_dealt for result in results) < 7


def test_every_challenge_gets_harder_as_circuits_die(results):
    for result in results:
        assert list(result.solvable) == [0, 4, 8, 12]
        assert all(before > after for before, after in pairwise(result.solvable.values()))
        assert result.solvable[12] < 100 / 3


def test_a_longer_time_limit_means_a_harder_challenge(results):
    limits = sorted({int(result.challenge.time) for result in results})
    levels = [[result for result in results if int(result.challenge.time) == limit] for limit in limits]
    assert len(levels) == 3
    for easy, hard in pairwise(levels):
        assert mean(result.route for result in easy) < mean(result.route for result in hard)
        for dead in (4, 8, 12):
            assert mean(result.solvable[dead] for result in easy) > mean(result.solvable[dead] for result in hard)
        assert min(result.solvable[8] for result in easy) > max(result.solvable[8] for result in hard)
    assert all(int(result.challenge.time) / result.route > 7.5 for result in results)
