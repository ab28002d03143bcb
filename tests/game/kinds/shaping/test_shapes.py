"""Named shapes and polyominoes, the keys that give them, and what is laid out on them."""

import math
import random

import numpy as np
import pytest
import shapely
from game.kinds.shaped import assert_same, at_origin, lay, random_cells, region, spelled, svg
from shapely import affinity
from support import face_pdf, page_texts, render, write_game

import cutsheet
from cutsheet.commands.prepare import prepare
from cutsheet.core.geometry import flatten

PER_MM = 8
FLAG = {"flag.svg": svg('<path d="M0 0H100Q70 25 100 50H25V100H0z"/>')}
SHAPES = {
    "triangle": "shape: triangle, size: 40mm",
    "octagon": "shape: octagon, size: 30mm",
    "pointy-hex": "shape: pointy-hex, size: 30mm",
    "ell": "cells: '#. #. ##', size: 20mm",
    "frame": "cells: '### #.# ###', size: 20mm",
    "flag": "shape: flag.svg, size: 45mm",
}


def marked(piece, side, is_mark):
    """The middles of the pixels of a face that pass a test, in millimetres."""
    ys, xs = np.nonzero(is_mark(render(face_pdf(piece, side, 3), PER_MM)[0].astype(int)))
    return shapely.MultiPoint(np.column_stack([xs + 0.5, ys + 0.5]) / PER_MM - 3)


@pytest.mark.parametrize(
    ("shape", "sides", "height"),
    [("triangle", 3, 15 * math.sqrt(3)), ("octagon", 8, 30), ("pointy-hex", 6, 20 * math.sqrt(3))],
)
def test_a_named_shape_is_regular_and_as_wide_as_its_size(tmp_path, shape, sides, height):
    (piece,), problems = lay(tmp_path, f"kind: token, shape: {shape}, size: 30mm, front: []")
    assert (piece.outline.regular_sides, problems) == (sides, [])
    assert region(piece.outline.cut).bounds == pytest.approx((0, 0, 30, height), abs=1e-6)
    for offset in (-2, 3):
        expected = region(piece.outline.cut).buffer(offset, join_style="mitre")
        assert region(piece.outline.path(offset)).symmetric_difference(expected).area < 1e-6


@pytest.mark.parametrize("seed", range(30))
def test_random_polyominoes(tmp_path, seed):
    rng = random.Random(seed)
    cells = random_cells(rng, rng.choice([1, 4, 5, 12, 40]))
    (piece,), problems = lay(
        tmp_path, f"kind: tile, shape: polyomino, cells: '{spelled(cells)}', size: 10mm, front: []"
    )
    expected = at_origin(shapely.union_all([shapely.box(10 * x, 10 * y, 10 * x + 10, 10 * y + 10) for x, y in cells]))
    assert problems == []
    assert_same(piece.outline, expected, 1e-6)
    assert_same(piece.back_outline, at_origin(affinity.scale(expected, -1, 1)), 1e-6)
    assert region(piece.outline.path(2)).symmetric_difference(expected.buffer(2, join_style="mitre")).area < 0.01
    room = piece.outline.safe_box(1)
    assert min(room.width, room.height) >= 8 - 1e-6
    assert expected.buffer(-0.999).contains(shapely.box(room.x, room.y, room.right, room.bottom))


def test_cells_that_meet_at_a_corner_round_a_hole(tmp_path):
    (piece,), _ = lay(tmp_path, "kind: tile, cells: '##. #.# ###', size: 10mm, front: []")
    assert (region(piece.outline.cut).area, len(piece.outline.holes)) == (700, 1)


@pytest.mark.parametrize("cells", ["'##. .##'", "['##.', '.##']", "xx./.xx", '"##\\n.##"', "'.... .XX_ ..XX'"])
def test_ways_to_write_cells(tmp_path, cells):
    (piece,), problems = lay(tmp_path, f"kind: tile, cells: {cells}, size: 10mm, front: []")
    assert problems == []
    assert_same(piece.outline, shapely.box(0, 0, 20, 10) | shapely.box(10, 10, 30, 20))


def test_cells_that_yaml_takes_for_a_comment_are_named(tmp_path):
    game = "components:\n  a:\n    kind: tile\n    size: 9mm\n    front: []\n    cells: {}\n"
    (problem,) = cutsheet.check(write_game(tmp_path, game.format(".## ##."))).problems
    assert (problem.severity, problem.pos.line, problem.remedy) == ("error", 6, "put all the rows in quotes")
    assert not prepare(write_game(tmp_path, game.format(".xx xx.  # an S"))).report.problems


@pytest.mark.parametrize(
    ("keys", "severity", "words"),
    [
        ("cells: '#. .#'", "error", "cell 2 of row 2 is not joined"),
        ("cells: '#o'", "error", "'o' is neither a cell nor a gap"),
        ("cells: '..'", "error", "no cells"),
        ("shape: polyomino", "error", "needs `cells`"),
        ("shape: hex, cells: x", "error", "only a polyomino has `cells`"),
        ("shape: octagon, hole: 3mm", "error", "only a ring has a `hole`"),
        ("shape: meeple.png", "error", "not an SVG file"),
        ("shape: gone.svg", "error", "cannot find"),
        ("shape: triangel", "error", "did you mean 'triangle'"),
        ("shape: hex, radius: 2mm", "warning", "`radius` does nothing here"),
        ("shape: circle, radius: 2mm", "warning", "`radius` does nothing here"),
        ("cells: xx, radius: 2mm", "warning", "`radius` does nothing here"),
        ("art-bleed: 3mm", "warning", "`art-bleed` does nothing here"),
    ],
)
def test_keys_that_are_wrong_or_idle(tmp_path, keys, severity, words):
    _, (problem,) = lay(tmp_path, f"kind: tile, size: 20mm, front: [], {keys}")
    assert (problem.severity, problem.pos.line) == (severity, 2)
    assert words in str(problem)


def test_a_radius_leaves_a_hex_as_it_was(tmp_path):
    plain, rounded = (
        lay(tmp_path, f"kind: tile, shape: hex, size: 20mm, front: [], {k}")[0] for k in ("", "radius: 2mm")
    )
    assert plain[0].outline.cut == rounded[0].outline.cut


def test_shapes_and_cells_come_from_columns_which_are_not_printed(tmp_path):
    rows = "name,shape,cells\nHall,polyomino,##. .##\nYard,,## ##\nPennant,flag.svg,\nStop,octagon,\n"
    files = {"data/rows.csv": rows, "data/flag.svg": FLAG["flag.svg"]}
    pieces, problems = lay(tmp_path, "kind: tile, shape: $shape, cells: $cells, size: 30mm, data: data/rows.csv", files)
    assert problems == []
    assert [(p.outline.name, p.outline.width) for p in pieces] == [
        ("polyomino", 90),
        ("polyomino", 60),
        ("drawn", 30),
        ("octagon", 30),
    ]
    assert [page_texts(face_pdf(piece))[0] for piece in pieces] == ["Hall", "Yard", "Pennant", "Stop"]


def test_every_bad_row_is_named(tmp_path):
    files = {"rows.csv": "name,cells\nA,#.#\nB,##\nC,#?\n"}
    _, problems = lay(tmp_path, "kind: tile, cells: $cells, size: 20mm, data: rows.csv", files)
    assert [(problem.pos.file.name, problem.pos.line) for problem in problems] == [("rows.csv", 2), ("rows.csv", 4)]


@pytest.mark.parametrize("name", SHAPES)
def test_what_is_in_safe_stays_in_the_safe_zone_on_both_sides(tmp_path, name):
    face = "[{shape: rect, in: bleed, fill: yellow}, {shape: rect, in: safe}, {text: Ab, in: safe, at: center}]"
    (piece,), problems = lay(tmp_path, f"kind: tile, {SHAPES[name]}, safe: 2mm, front: {face}, back: {face}", FLAG)
    assert problems == []
    front = region(piece.outline.cut)
    for side, shape in (("front", front), ("back", at_origin(affinity.scale(front, -1, 1)))):
        dark = marked(piece, side, lambda pixels: pixels[..., 0] < 100)
        assert shape.buffer(-1.8).contains(dark.convex_hull)
        assert dark.convex_hull.area > 0.2 * shape.buffer(-2).area
        paper = marked(piece, side, lambda pixels: pixels[..., 2] > 200)
        assert shape.distance(paper) > 2.8  # the bleed is whole


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("template", ["token", "tile", "card-back", "playtest-card", "illustrated-card"])
def test_built_in_templates_keep_their_words_on_the_piece(tmp_path, name, template):
    row = "{name: Keep, color: yellow}" if template.endswith("card") else "{name: Keep, value: 3, color: yellow}"
    keys = f"kind: tile, {SHAPES[name]}, data: [{row}], front: {template}, with: {{back_title: Keep}}"
    (piece,), problems = lay(tmp_path, keys, FLAG)
    assert problems == []
    assert "keep" in page_texts(face_pdf(piece))[0].lower()
    if template != "card-back":
        words = marked(piece, "front", lambda pixels: pixels[..., 0] < 100)
        assert region(piece.outline.cut).buffer(-piece.safe).contains(words)


def test_templates_can_draw_in_each_cell(tmp_path):
    place = "x: '${c.x}mm', y: '${c.y}mm', width: '${c.width}mm', height: 5mm"
    dots = f"[{{for: c in piece.cells, if: c.row == 1, shape: rect, {place}}}]"
    (piece,), problems = lay(tmp_path, f"kind: tile, cells: '#. ##', size: 10mm, front: {dots}, back: {dots}")
    assert problems == []
    drawn = [marked(piece, side, lambda pixels: pixels[..., 0] < 100).bounds for side in ("front", "back")]
    assert drawn == [pytest.approx((0, 0, 10, 5), abs=0.2), pytest.approx((10, 0, 20, 5), abs=0.2)]


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("size: 90mm x 40mm, folds: 50%", [(45, 0, 45, 40)]),
        ("size: 40mm x 90mm, folds: [30mm, -30mm]", [(0, 30, 40, 30), (0, 60, 40, 60)]),
        ("size: 90mm x 40mm, folds: {x: 10mm, y: [25%]}", [(10, 0, 10, 40), (0, 10, 90, 10)]),
        ("size: 40mm, folds: {lines: [0 0 100% 100%]}", [(0, 0, 40, 40)]),
        ("size: 10mm, cells: '#.# ###', folds: {y: 5mm}", [(0, 5, 10, 5), (20, 5, 30, 5)]),
        ("size: 10mm, cells: '.#. ###', folds: {y: 10mm}", [(10, 10, 20, 10)]),
        ("size: 60mm, shape: ring, hole: 20mm, folds: 50%", [(30, 0, 30, 20), (30, 40, 30, 60)]),
        ("size: 60mm, shape: triangle, folds: 50%", [(30, 0, 30, 30 * math.sqrt(3))]),
    ],
)
def test_folds_run_only_through_the_piece(tmp_path, keys, lines):
    (piece,), problems = lay(tmp_path, f"kind: card, front: [], {keys}")
    assert problems == []
    assert [(*start, *end) for start, end in flatten(piece.folds)] == [pytest.approx(line, abs=0.03) for line in lines]


@pytest.mark.parametrize(
    ("folds", "words"),
    [
        ("95mm", "does not run through"),
        ("{x: 0}", "does not run through"),
        ("{z: 5mm}", "unknown key"),
        ("half", "not a length"),
    ],
)
def test_a_fold_that_cannot_be_made_is_refused(tmp_path, folds, words):
    _, (problem,) = lay(tmp_path, f"kind: card, front: [], folds: {folds}")
    assert (problem.severity, problem.pos.line, words in problem.message) == ("error", 2, True)


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_enough_for_a_piece(tmp_path, name):
    (piece,), problems = lay(tmp_path, f"kind: token, {SHAPES[name]}, with: {{color: red}}", FLAG)
    assert problems == []
    rim = marked(piece, "front", lambda pixels: (pixels == (255, 0, 0)).all(axis=2))
    assert rim.distance(region(piece.outline.cut).boundary) < 0.2


def test_a_drawing_can_be_its_own_front_and_back(tmp_path):
    flag = '<path d="M20 10H90V40H35V70H20z" fill="#00f"/><rect x="70" y="20" width="10" height="10" fill="#f00"/>'
    keys = "kind: token, shape: a.svg, size: 35mm, front: a.svg, back: a.svg"
    (piece,), problems = lay(tmp_path, keys, {"a.svg": svg(flag)})
    assert problems == []
    for side, left in (("front", 25), ("back", 5)):
        spot = marked(piece, side, lambda pixels: (pixels[..., 0] > 200) & (pixels[..., 2] < 100))
        assert spot.bounds == pytest.approx((left, 5, left + 5, 10), abs=0.2)
        assert region(piece.sides[side].outline.cut).distance(marked(piece, side, lambda p: p[..., 1] > 200)) > 2.5
