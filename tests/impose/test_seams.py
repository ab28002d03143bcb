"""Where a board is joined."""

import random

import numpy as np
import pytest
from support import face_pdf, pieces_of, render, run, write_game

from cutsheet.impose.options import PrintOptions
from cutsheet.impose.plan import impose

STAR = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'


def board(folder, size="420mm x 380mm", front=(), more=""):
    nodes = ", ".join(front)
    game = f"components:\n  map: {{kind: board, size: {size}, front: [{nodes}], {more}}}\nicons: {{star: star.svg}}"
    return write_game(folder, game, {"star.svg": STAR})


def split(game, **options):
    """The board, its plan, and its seams across and down."""
    [piece] = pieces_of(game)
    plan = impose([piece], PrintOptions(**{"paper": "a4", **options}))
    windows = [cutout.dieline.box for sheet in plan.sheets for cutout in sheet.cutouts]
    return piece, plan, sorted({w.x for w in windows} - {0}), sorted({w.y for w in windows} - {0})


def town(x, y, name="Sandgate"):
    return f"{{text: {name}, size: 16pt, x: {x}mm, y: {y}mm, at: top-left, anchor: center}}"


def inked(piece, side, xs, ys):
    """Whether anything is printed on those lines, which are measured on the front."""
    [image] = render(face_pdf(piece, side), 2)
    image = image[:, ::-1] if side == "back" else image
    lines = [image[:, round(2 * x)] for x in xs] + [image[round(2 * y)] for y in ys]
    return any(np.min(line) < 200 for line in lines)


@pytest.mark.parametrize("seed", range(6))
def test_seams_clear_the_text_of_both_sides_on_no_more_sheets(tmp_path, seed):
    size = "440mm x 330mm"
    _, blank, xs, ys = split(board(tmp_path, size))
    chance = random.Random(seed)
    front = [town(xs[0], ys[0]), *(town(chance.uniform(20, 420), chance.uniform(20, 310)) for _ in range(5))]
    back = [town(440 - xs[0] - 25, ys[0] + 10), town(chance.uniform(20, 420), chance.uniform(20, 310))]
    piece, plan, xs, ys = split(board(tmp_path, size, front, f"back: [{', '.join(back)}]"))
    assert len(plan.sheets) == len(blank.sheets)
    assert not inked(piece, "front", xs, ys)
    assert not inked(piece, "back", [*xs, *(x + 10 for x in xs)], [*ys, *(y + 10 for y in ys)])


@pytest.mark.parametrize("off", [-4.2, -2, 0.3, 2, 4.9])
def test_a_seam_is_on_a_fold_or_well_clear_of_it(tmp_path, off):
    size = "440mm x 330mm"
    _, blank, xs, ys = split(board(tmp_path, size))
    x, y = round(xs[0] + off, 2), round(ys[0] + off, 2)
    _, plan, xs, ys = split(board(tmp_path, size, more=f"folds: {{x: {x}mm, y: {y}mm}}"))
    assert len(plan.sheets) == len(blank.sheets)
    gaps = [abs(at - x) for at in xs] + [abs(at - y) for at in ys]
    assert not [gap for gap in gaps if 0.001 < gap < 4.999]


def test_a_place_in_a_turned_group_is_kept_whole(tmp_path):
    places = "{places: [{id: a, x: 110, y: 50}], each: [{shape: circle, width: 40mm, at: center, fill: red}]}"
    piece, _, xs, _ = split(board(tmp_path, "320mm x 180mm", [f"{{rotate: 180, layers: [{places}]}}", town(160, 20)]))
    assert xs
    assert not inked(piece, "front", xs, [])


def test_a_seam_crosses_an_icon_sooner_than_text(tmp_path):
    words = [town(x, 20 + x % 7 * 20, "M" * 8) for x in (*range(20, 170, 15), *range(230, 390, 15))]
    icon = "{icon: star, x: 170mm, y: 160mm, width: 55mm, height: 15mm}"
    assert 185 < split(board(tmp_path, "400mm x 190mm", [*words, icon]))[2][0] < 210
    piece, _, xs, _ = split(board(tmp_path, "400mm x 190mm", ["{icon: star, at: center, width: 30mm}"]))
    assert not inked(piece, "front", xs, [])


def test_of_a_tracks_breaks_the_one_without_text_is_taken(tmp_path):
    assert split(board(tmp_path, "400mm x 180mm", ["{track: 10}"]))[2] == [200]
    assert split(board(tmp_path, "400mm x 180mm", ["{track: 10}", town(200, 90)]))[2] in ([160], [240])


def test_a_break_is_not_worth_a_sheet(tmp_path):
    _, plan, xs, _ = split(board(tmp_path, "510mm x 180mm", ["{track: 3}"]))
    assert (len(plan.sheets), xs) == (2, [255])


def test_text_is_not_worth_a_sheet(tmp_path):
    """Halves of this board share a sheet, and any parts that clear the title do not."""
    title = "{text: WWWWWW, size: 100pt, at: center}"
    assert len(split(board(tmp_path, "300mm x 130mm", [title]))[1].sheets) == 1


@pytest.mark.parametrize(
    ("seams", "paper", "xs", "ys"),
    [
        ("{x: [150mm, 290mm]}", "a4", [150, 290], [pytest.approx(190, abs=3)]),
        ("{x: [290mm, 150mm], y: 25%}", "a3", [150, 290], [95]),
        ("{y: [100mm, -10cm], x: 50%}", "a4", [210], [100, 280]),
        ("{x: 50%}", "600mm x 600mm", [210], []),
    ],
)
def test_given_seams_are_obeyed(tmp_path, seams, paper, xs, ys):
    game = board(tmp_path, front=[town(150, 50)], more=f"seams: {seams}")
    assert split(game, paper=paper)[2:] == (xs, ys)


@pytest.mark.parametrize(
    ("seams", "said"),
    [
        ("{x: 100mm}", "part B1, which takes 325 x"),
        ("{x: 50%, y: []}", "does not fit on A4"),
        ("{x: 500mm}", "the seam at x = 500mm is not on this board, which is 420mm wide"),
        ("{x: [140mm, 145mm]}", "from x = 140mm to 145mm is narrower than a glue flap"),
        ("[150mm]", "need an `x` or a `y`"),
        ("{z: 1mm}", "unknown key"),
    ],
)
def test_seams_that_cannot_be_obeyed_are_an_error_at_their_line(tmp_path, seams, said):
    result = run("build", board(tmp_path, more=f"seams: {seams}"), "--paper", "a4", "--out", tmp_path / "out")
    assert result.exit_code == 1
    assert said in result.stderr
    assert "game.yaml:2" in result.stderr


@pytest.mark.parametrize(
    ("size", "paper", "sheets", "parts"),
    [
        ("480mm x 440mm", "letter", 5, 6),
        ("300mm x 300mm", "a4", 2, 4),
        ("594mm x 420mm", "a4", 6, 9),
        ("420mm x 340mm", "a4", 4, 4),  # three sheets would take six parts
    ],
)
def test_strips_share_a_sheet_where_that_saves_one(tmp_path, size, paper, sheets, parts):
    _, plan, _, _ = split(board(tmp_path, size), paper=paper)
    shown = [cutout.part.shown for sheet in plan.sheets for cutout in sheet.cutouts]
    assert (len(plan.sheets), len(shown)) == (sheets, parts)
    assert min(min(box.width, box.height) for box in shown) >= 30 - 1e-6


def test_no_strip_is_cut_through_text_that_even_parts_would_spare(tmp_path):
    along = [at for at in range(20, 290, 3) if not 135 < at < 165]
    words = [town(at, at, "MM") for at in along]
    piece, plan, xs, ys = split(board(tmp_path, "300mm x 300mm", words))
    assert len(plan.sheets) == 3  # two would take a strip of 30mm
    assert not inked(piece, "front", xs, ys)
