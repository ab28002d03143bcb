"""Standees and boxes of a given size, folded up from their cut and fold lines alone."""

import random

import numpy as np
import pytest
import shapely
from game.kinds.folding import fold, regions
from game.kinds.shaped import lay
from support import face_pdf, page_texts, pieces_of, render, run, write_game

import cutsheet

PER_MM = 6


def topped(color):
    """A face whose top edge is black, and whose top left corner is white."""
    edge = "{shape: rect, height: 25%, fill: black}, {shape: rect, width: 25%, height: 25%, fill: white}"
    return f"[{{shape: rect, in: bleed, fill: '{color}'}}, {edge}]"


def where(page, part, color):
    """The middle of that colour within a part of the net."""
    points = (np.argwhere(np.abs(page.astype(int) - color).max(axis=2) < 20)[:, ::-1] + 0.5) / PER_MM
    inside = points[shapely.contains_xy(part.buffer(-0.3), *points.T)]
    return inside.mean(axis=0) if len(inside) else None


def tray(piece):
    """Its floor, walls and tabs, flat and then folded with the floor at z = 0."""
    found = regions(piece)
    parts = sorted(found, key=lambda part: -sum(part.intersection(other).length > 1 for other in found))
    return parts, fold(parts, [np.pi / 2] * len(parts))


@pytest.mark.parametrize("seed", range(12))
def test_a_lid_clears_its_base_by_the_thickness_of_the_stock(tmp_path, seed):
    rng = random.Random(seed)
    inside, wall = [rng.randint(15, 120), rng.randint(15, 120), rng.randint(8, 50)], rng.choice([0.3, 0.6, 1, 2])
    size = "{} x {} x {}mm".format(*inside)
    pieces, problems = lay(tmp_path, f"kind: box, style: two-piece, size: {size}, stock-thickness: {wall}mm")
    assert ([piece.id for piece in pieces], problems) == (["lid", "base"], [])
    spans = []
    for piece in pieces:
        assert shapely.Polygon(piece.outline.corners).is_valid  # no tab overlaps a wall
        parts, solid = tray(piece)
        assert len(parts) == 1 + 4 + 4
        span = np.ptp(np.concatenate(solid), axis=0)
        assert span[:2] == pytest.approx(np.ptp(solid[0], axis=0)[:2], abs=0.01)  # nothing sticks out
        tabs = [
            points
            for points in solid
            if len(points) == 4 and np.abs(points[:, 2]).min() < 0.01 and np.sum(np.abs(points[:, 2]) < 0.01) == 1
        ]
        assert len(tabs) == 4
        assert all(np.ptp(tab[:, 0]) < 0.01 and np.ptp(tab[:, 1]) < span[1] / 2 for tab in tabs)  # on the side walls
        spans.append(span)
    # The folds lie in the middle of the stock. At the corners, a side wall lies outside a tab.
    lid, base = spans
    assert base - [wall, wall, wall / 2] == pytest.approx(inside, abs=0.01)
    play = (lid[:2] - wall) - (base[:2] + np.array([3 * wall, wall]))
    assert play == pytest.approx([max(wall, 0.6)] * 2, abs=0.01)
    assert lid[2] == pytest.approx(base[2], abs=0.01)


def test_the_walls_of_both_trays_are_upright_when_the_box_is_shut(tmp_path):
    faces = f"front: {topped('#f00')}, back: {topped('#0f0')}, side: {topped('#00f')}"
    lid, base = lay(tmp_path, f"kind: box, style: two-piece, size: 60mm x 40mm x 20mm, {faces}")[0]
    for piece, floor_color in ((lid, (255, 0, 0)), (base, (0, 255, 0))):
        (floor, *others), page = tray(piece)[0], render(face_pdf(piece), PER_MM)[0]
        assert where(page, floor, floor_color) is not None
        walls = [part for part in others if part.intersection(floor).length > 1]
        tops = [floor.distance(shapely.Point(where(page, wall, (0, 0, 0)))) for wall in walls]
        assert tops == pytest.approx([2.5 if piece is lid else 17.5] * 4, abs=0.6)


def test_a_two_piece_box_holds_a_deck_and_may_have_a_short_lid(tmp_path):
    box = "kind: box, style: two-piece, holds: cards, lid-depth: 10mm, stock: 2mm greyboard"
    (lid, base, _), problems = lay(tmp_path, box + "}\n  cards: {kind: card, count: 100, front: []")
    assert problems == []
    assert np.ptp(np.concatenate(tray(base)[1]), axis=0) == pytest.approx([65 + 2, 90.4 + 2, 34.5 + 1], abs=0.01)
    assert np.ptp(np.concatenate(tray(lid)[1])[:, 2]) == pytest.approx(11, abs=0.01)


def test_a_tuck_box_can_have_a_size(tmp_path):
    (box,), problems = lay(tmp_path, "kind: box, size: 50mm x 70mm x 20mm")
    points = np.concatenate(fold(parts := regions(box), [np.pi / 2] * len(parts)))
    assert (np.sort(np.ptp(points, axis=0)), problems) == (pytest.approx([20.6, 50.6, 70.6], abs=0.01), [])


@pytest.mark.parametrize(
    ("keys", "severity", "words"),
    [
        ("kind: box", "error", "no `holds` or `size`"),
        ("kind: box, size: 50mm x 50mm", "error", "not the size of a box"),
        ("kind: box, size: 50 x 50 x 3mm", "error", "too small to fold"),
        ("kind: box, size: 50 x 50 x 20mm, style: two-piece, lid-depth: 30mm", "error", "does not suit"),
        ("kind: box, size: 50 x 50 x 20mm, stock-thickness: 2cm", "error", "cannot be folded"),
        ("kind: box, size: 50 x 50 x 20mm, lid-depth: 9mm", "warning", "`lid-depth` does nothing"),
        ("kind: box, size: 50 x 50 x 20mm, thickness: 1mm", "warning", "`stock-thickness`"),
        ("kind: box, size: 50 x 50 x 20mm, sleeves: true", "warning", "`sleeves` does nothing"),
        ("kind: box, size: 50 x 50 x 20mm, style: two-piece, stock: kraft", "warning", "taken to be 0.3mm"),
        ("kind: box, size: 50 x 50 x 20mm, style: two-piece, stock: chipboard", "error", "`stock-thickness`"),
        ("kind: standee", "error", "no `front`"),
        ("kind: standee, front: [], size: 5mm x 30mm", "error", "too small to fold"),
        ("kind: standee, front: [], base: 90mm", "error", "does not suit"),
    ],
)
def test_keys_that_are_wrong_or_idle(tmp_path, keys, severity, words):
    _, (problem,) = lay(tmp_path, keys)
    assert (problem.severity, problem.pos.line) == (severity, 2)
    assert words in str(problem)


@pytest.mark.parametrize(
    ("keys", "height", "depth"), [("", 40, 20), ("size: 20mm x 60mm,", 60, 20), ("base: 12mm,", 40, 12)]
)
def test_a_standee_folds_into_a_tent_with_both_faces_upright(tmp_path, keys, height, depth):
    (piece,), problems = lay(tmp_path, f"kind: standee, {keys} front: {topped('#f00')}, back: {topped('#00f')}")
    assert problems == []
    parts = back, front, _, _ = sorted(regions(piece), key=lambda part: part.centroid.y)
    lean = np.arccos(depth / 2 / height)
    solid = fold(parts, [2 * lean, np.pi - lean, np.pi - lean])
    # The base ends at the foot of the back, and the tab lies flat against the back's inside.
    feet = solid[0][solid[0][:, 1] < 0.01]
    assert all(np.linalg.norm(solid[2] - foot, axis=1).min() < 0.01 for foot in feet)
    assert np.abs(solid[3][:, 2]).max() < 0.01
    assert back.buffer(0.01).contains(shapely.MultiPoint(solid[3][:, :2]))

    page = render(face_pdf(piece), PER_MM)[0]
    for part, color, up in ((front, (255, 0, 0), -1), (back, (0, 0, 255), 1)):
        body, top, corner = (where(page, part, c) for c in (color, (0, 0, 0), (255, 255, 255)))
        assert np.sign(top - body)[1] == np.sign(corner - top)[0] == up  # turned, and not mirrored


def test_standees_come_from_rows_and_show_their_front_twice(tmp_path):
    rows = {"heroes.csv": "name,size,count\nScout,,2\nOgre,40mm x 60mm,1\n"}
    pieces, problems = lay(tmp_path, "kind: standee, size: $size, data: heroes.csv", rows)
    assert problems == []
    assert [(p.id, p.count, p.outline.width) for p in pieces] == [("scout", 2, 25), ("ogre", 1, 40)]
    assert sorted(page_texts(face_pdf(pieces[1]))[0].split()) == ["O", "O", "Ogre", "Ogre", "base", "glue"]


def test_flaps_are_labelled_in_the_language_of_the_game(tmp_path):
    (piece,) = pieces_of(write_game(tmp_path, "language: de\ncomponents: {a: {kind: standee, front: []}}"))
    assert page_texts(face_pdf(piece))[0].split() == ["Boden", "kleben"]


def test_a_plain_box_whose_title_no_font_has_is_an_error(tmp_path):
    game = "title: 火 Duel\ncomponents:\n  crate: {kind: box, size: 50 x 50 x 20mm}"
    result = run("check", write_game(tmp_path, game))
    assert result.exit_code == 1 and "game.yaml:3" in result.output and "'火'" in result.output


def tuck_box(folder, keys="", language="en"):
    components = f"{{cards: {{kind: card, count: 30, front: []}}, box: {{kind: box, holds: cards, {keys}}}}}"
    return pieces_of(cutsheet.load(write_game(folder, f"language: {language}\ncomponents: {components}")))[-1]


def test_a_tuck_box_makes_room_for_the_thickness_in_its_stocks_name(tmp_path):
    keys = "", "stock: 1mm greyboard", "stock-thickness: 1mm"
    usual, named, stated = (tuck_box(tmp_path, each).faces[0].outline.width for each in keys)
    assert named == stated == pytest.approx(usual + 2)


def test_a_tuck_boxs_flap_is_labelled_in_the_games_language(tmp_path):
    assert "kleben" in page_texts(face_pdf(tuck_box(tmp_path, language="de")))[0]


@pytest.mark.parametrize("column", ["size", "Size"])
def test_a_column_that_gives_the_size_is_not_printed(tmp_path, column):
    game = f"components: {{c: {{kind: card, size: ${column}, data: [{{name: Owl, {column}: bridge}}]}}}}"
    (piece,) = pieces_of(cutsheet.load(write_game(tmp_path, game)))
    text = page_texts(face_pdf(piece))[0]
    assert "Owl" in text and "bridge" not in text
