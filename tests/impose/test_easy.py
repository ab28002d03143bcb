"""`--pack easy`: what it keeps together, and the work that it saves."""

import random

import pytest
from impose.checks import check_plan, trim
from impose.samples import CIRCLE, HEX, POKER, counts, face, paint, pdfs, piece, plan_of, steps
from support import pieces_of, render, write_game

from cutsheet.core.geometry import Rect, polygon, polyline, rectangle
from cutsheet.core.outline import Circle, Hexagon, PointyHexagon, Rectangle, Ring, Triangle
from cutsheet.core.scene import BLACK, WHITE, Group, Shape, Stroke
from cutsheet.impose.lots import edge_color

COUNTER = Rectangle(16, 16)
RED, GREEN = (200, 0, 0), (0, 160, 0)


def sheets_with(plan, component):
    return [sheet.number for sheet in plan.sheets if component in sheet.components]


def ruler_cuts(plan):
    return sum(sheet.forme.cutting.ruler_cuts for sheet in plan.sheets)


def test_perilous_planet_is_an_evening_shorter():
    pieces = pieces_of("perilous-planet")
    easy, tight = plan_of(*pieces), plan_of(*pieces, pack="tight")
    assert (len(easy.sheets), len(tight.sheets)) == (7, 6)
    assert [sheet.has_backs for sheet in easy.sheets] == [True] * 2 + [False] * 5
    assert len(sheets_with(easy, "counters")) == 1
    assert not any("edges" in steps(sheet) for sheet in easy.sheets)
    assert ruler_cuts(easy) < ruler_cuts(tight) / 2
    check_plan(easy, pieces)


@pytest.mark.parametrize("paper", ["letter", "legal"])
def test_where_paper_is_short_components_are_split_before_cuts_are_stopped(paper):
    pieces = pieces_of("perilous-planet")
    easy, tight = (plan_of(*pieces, paper=paper, copies=3, pack=pack) for pack in ("easy", "tight"))
    assert len(easy.sheets) <= len(tight.sheets) + 1
    assert not any("edges" in steps(sheet) for sheet in easy.sheets)


@pytest.mark.parametrize("seed", range(12))
def test_a_box_of_rectangles_and_discs_needs_no_stopped_cut(seed):
    rng = random.Random(seed)
    outlines = [POKER, *(Rectangle(rng.uniform(12, 70), rng.uniform(12, 70)) for _ in range(4)), CIRCLE, Circle(19)]
    pieces = [piece(o, rng.randint(1, 6), f"set-{n}", backed=rng.random() < 0.5) for n, o in enumerate(outlines)]
    plan = plan_of(*pieces, paper=rng.choice(["a4", "letter"]))
    assert not any("edges" in steps(sheet) for sheet in plan.sheets)
    assert all(len(sheets_with(plan, one.component)) == 1 for one in pieces)
    check_plan(plan, pieces)


def test_a_component_starts_a_new_sheet_where_that_is_free():
    assert counts(plan_of(piece(POKER, 5, "one"), piece(POKER, 6, "two"))) == [5, 6]
    assert counts(plan_of(piece(POKER, 12, "one"), piece(POKER, 15, "two"))) == [9, 9, 9]


def test_cards_with_backs_share_the_first_sheets():
    deck = [piece(POKER, id=str(number), backed=number % 3 == 0) for number in range(27)]
    assert [sheet.has_backs for sheet in plan_of(*deck).sheets] == [True, False, False]
    assert all(sheet.has_backs for sheet in plan_of(*deck, pack="tight").sheets)


def test_no_sheet_is_spent_for_nothing():
    assert len(plan_of(piece(POKER, 3), piece(HEX, 2, "tiles"), piece(Circle(20), 6, "coins")).sheets) == 1


def test_discs_go_in_a_large_ring():
    pieces = [piece(Ring(190, hole=150)), piece(Circle(40), 4, "coins")]
    plan = plan_of(*pieces, paper="210mm x 215mm")
    assert counts(plan) == [5]
    check_plan(plan, pieces)


@pytest.mark.parametrize("outline", [Triangle(40), PointyHexagon(40), Hexagon(40)], ids=lambda outline: outline.name)
@pytest.mark.parametrize("bleed", [None, 0])
def test_triangles_and_hexes_are_cut_right_across(outline, bleed):
    pieces = [piece(outline, 70)]
    plan = plan_of(*pieces, bleed=bleed)
    assert all("slant" in steps(sheet) and not {"edges", "outlines"} & steps(sheet) for sheet in plan.sheets)
    assert counts(plan)[0] >= (42 if outline.name == "triangle" else 24)
    check_plan(plan, pieces)


@pytest.mark.parametrize("pack", ["easy", "tight"])
def test_polyominoes_of_different_shapes_nest_in_each_other(tmp_path, pack):
    shapes = ["#.. #.. ###", "### .#. .#.", "#.. ##. .##", ".## .#. ##.", ".## ##. .#.", "#. #. #. ##", "#. ## .# .#"]
    rows = ", ".join(f'{{cells: "{cells}", count: 2}}' for cells in shapes)
    game = (
        f"components: {{rooms: {{kind: tile, shape: polyomino, cells: $cells, size: 20mm, data: [{rows}], front: []}}}}"
    )
    pieces = pieces_of(write_game(tmp_path, game))
    plan = plan_of(*pieces, pack=pack)
    assert counts(plan) == [14]
    boxes = [trim(place).envelope for place in plan.sheets[0].placements]
    assert sum((one & other).area > 100 for n, one in enumerate(boxes) for other in boxes[:n]) >= 7
    check_plan(plan, pieces)


def counters(count, color=RED, back=GREEN, **more):
    return piece(COUNTER, count, front=face(COUNTER, color), back=face(COUNTER, back), **more)


def test_counters_with_a_plain_common_edge_share_cuts():
    pieces = [counters(20), counters(3, id="b")]
    plan = plan_of(*pieces)
    assert ruler_cuts(plan) <= 12 < ruler_cuts(plan_of(*pieces, bleed=2))
    check_plan(plan, pieces)
    front = render(pdfs(plan)[""], 8, [0])[0]
    for place in plan.sheets[0].placements:  # a knife that strays by a millimetre still finds the colour
        x, y = place.slot.box.center
        for right, down in ((9, 0), (-9, 0), (0, 9), (0, -9)):
            assert tuple(front[round((y + down) * 8), round((x + right) * 8)]) == RED


@pytest.mark.parametrize("other", [counters(10, GREEN, id="b"), counters(10, back=RED, id="b")], ids=["front", "back"])
def test_counters_whose_edges_differ_keep_their_bleed(other):
    assert not any(place.slot.shared for place in plan_of(counters(10), other).sheets[0].placements)


def test_a_counter_that_only_just_fits_is_still_placed():
    assert counts(plan_of(counters(2), paper="50mm x 50mm", layout="fold")) == [2]


def test_large_pieces_and_those_for_a_cutter_keep_their_bleed():
    for plan in (plan_of(piece(POKER, 9)), plan_of(counters(30), registration=True)):
        assert not any(place.slot.shared for place in plan.sheets[0].placements)


BOX = COUNTER.box()
GROUND = Shape(rectangle(BOX.grown(3)), paint(RED))


@pytest.mark.parametrize(
    ("items", "color"),
    [
        ((), WHITE),
        ((GROUND, Shape(rectangle(BOX.grown(-1.5)), BLACK)), paint(RED)),
        ((GROUND, Shape(rectangle(BOX.grown(-1)), BLACK)), None),
        ((GROUND, Shape(rectangle(Rect(-3, -3, 22, 8)), BLACK)), None),
        ((Shape(rectangle(Rect(-3, -3, 22, 8)), BLACK), GROUND), paint(RED)),
        ((GROUND, Shape(rectangle(BOX), stroke=Stroke(BLACK, 4))), BLACK),
        ((GROUND, Shape(rectangle(BOX), stroke=Stroke(BLACK, 1))), None),
        ((Group((GROUND,), opacity=0.5),), None),
        ((Group((GROUND,), clip=rectangle(BOX.grown(-2))),), WHITE),
        ((Shape(rectangle(BOX, 3), BLACK),), None),
        ((Shape(polygon([(-3, -3), (19, -3), (-3, 19), (19, 19)]), BLACK),), None),
        ((GROUND, Shape(polyline(BOX.corners), stroke=Stroke(BLACK, 4))), None),
    ],
    ids=[
        "bare",
        "panel",
        "near-panel",
        "band",
        "hidden-band",
        "border",
        "thin-border",
        "faded",
        "clipped",
        "rounded",
        "hourglass",
        "open-border",
    ],
)
def test_what_counts_as_a_plain_edge(items, color):
    assert edge_color(Group(items), BOX, 1.5) == color
