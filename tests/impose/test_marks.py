"""The choice of marks, measured on rendered pages."""

import numpy as np
import pytest
from impose.samples import CIRCLE, HEX, POKER, face, pdfs, piece, plan_of
from support import page_texts, render

import cutsheet
from cutsheet.core.diagnostics import GameError
from cutsheet.core.messages import Messages
from cutsheet.core.outline import Rectangle
from cutsheet.impose.pages import print_files
from cutsheet.render.pdf.writer import write_pdf

PER_MM = 10
PALE = (230, 240, 250)
TILE = Rectangle(40, 50)


def pale(outline, count=1, **more):
    return piece(outline, count, front=face(outline, PALE), back=face(outline, PALE), **more)


def dark_pages(plan):
    return [page.max(axis=2) < 150 for page in render(pdfs(plan)[""], PER_MM)]


def inked(page, x, start, end):
    """The heights between `start` and `end` at which there is ink within 0.3 mm of `x`."""
    rows = page[round(start * PER_MM) : round(end * PER_MM), round((x - 0.3) * PER_MM) : round((x + 0.3) * PER_MM)]
    return start + np.flatnonzero(rows.any(axis=1)) / PER_MM


@pytest.mark.parametrize(
    ("marks", "beside", "beyond"), [("ends", 0, 1), ("lines", 1, 1), ("outlines", 1, 0), ("none", 0, 0)]
)
def test_each_style_draws_where_it_says(marks, beside, beyond):
    plan = plan_of(pale(TILE), marks=marks, paper="a5")
    box, (front, back) = plan.sheets[0].placements[0].slot.box, dark_pages(plan)
    assert len(inked(front, box.x, box.y + 5, box.y + 45)) == pytest.approx(400 * beside, abs=2)
    assert len(inked(front, box.x, box.bottom + 2, box.bottom + 6)) == pytest.approx(40 * beyond, abs=2)
    assert bool(len(inked(front, box.x, 150, 190))) == (marks == "lines")
    assert not len(inked(back, 148 - box.x, box.y, box.bottom + 6))


@pytest.mark.parametrize("marks", ["lines", "outlines"])
@pytest.mark.parametrize("outline", [POKER, HEX], ids=lambda outline: outline.name)
def test_no_style_draws_on_a_piece_with_bleed(marks, outline):
    plan = plan_of(pale(outline, 4), pale(CIRCLE, name="disc"), marks=marks)
    front = dark_pages(plan)[0]
    for place in plan.sheets[0].placements:
        corners = np.array([place.slot.matrix.apply(point) for point in place.cutout.piece.outline.hull(-0.25)])
        rim = np.concatenate([np.linspace(a, b, 200) for a, b in zip(corners, np.roll(corners, 1, 0), strict=True)])
        xs, ys = (rim * PER_MM).astype(int).T
        assert not front[ys, xs].any()


@pytest.mark.parametrize("marks", ["lines", "outlines"])
def test_a_shared_edge_gets_a_hairline(marks):
    plan = plan_of(pale(TILE, 2), marks=marks, bleed=0, paper="a5")
    first, second = (place.slot.box for place in plan.sheets[0].placements)
    row = render(pdfs(plan)[""], 20, [0])[0][round(first.center[1] * 20), :, 0]
    assert second.x == pytest.approx(first.right)
    assert 1 <= np.count_nonzero(row[round(first.center[0] * 20) : round(second.center[0] * 20)] < 200) <= 4


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(("side", "on_front"), [("backs", False), ("both", True)])
def test_marks_on_backs_lie_behind_those_on_fronts(side, on_front, flip):
    plan = plan_of(pale(TILE), marks_on=side, flip=flip, paper="a5", offset=(1, 0))
    box, (front, back) = plan.sheets[0].placements[0].slot.box, dark_pages(plan)
    x, y = (148 - box.x + 1, box.bottom + 2) if flip == "long" else (box.x + 1, 210 - box.bottom - 6)
    assert len(inked(back, x, y, y + 4)) > 38
    assert bool(len(inked(front, box.x, box.bottom + 2, box.bottom + 6))) == on_front


def test_a_sheet_without_backs_keeps_its_marks_and_a_folded_one_moves_them_across():
    plain = plan_of(piece(TILE, front=face(TILE, PALE), backed=False), marks_on="backs", paper="a5")
    box = plain.sheets[0].placements[0].slot.box
    assert len(inked(dark_pages(plain)[0], box.x, box.bottom + 2, box.bottom + 6)) > 38
    folded = plan_of(pale(TILE), marks_on="backs", layout="fold", paper="a5")
    box, (page,) = folded.sheets[0].placements[0].slot.box, dark_pages(folded)
    assert [len(inked(page, x, box.bottom + 2, box.bottom + 6)) > 38 for x in (box.x, 148 - box.x)] == [False, True]


@pytest.mark.parametrize(("gap", "length"), [(2, 15), (0, 3), (4, 2)])
def test_a_mark_has_the_gap_and_the_length_asked_for(gap, length):
    plan = plan_of(pale(TILE), mark_gap=gap, mark_length=length, paper="a5")
    box = plan.sheets[0].placements[0].slot.box
    found = inked(dark_pages(plan)[0], box.x, box.bottom + 0.15, box.bottom + 40) - box.bottom
    assert (found.min(), found.max()) == pytest.approx((gap, gap + length), abs=0.25)


def test_a_gap_that_leaves_no_marks_is_told_of():
    assert not plan_of(pale(POKER, 9), mark_gap=1).warnings
    (warning,) = plan_of(pale(POKER, 9), mark_gap=10, bleed=0, paper="letter").warnings
    assert "--mark-gap" in warning.remedy
    with pytest.raises(GameError, match="no gap or length"):
        plan_of(pale(POKER), marks="lines", mark_gap=1)


@pytest.mark.parametrize("paper", ["a6", "a5", "a4"])
def test_both_sides_name_both_versions_however_long_the_title(paper):
    plan = plan_of(pale(TILE, 40), paper=paper)
    (file,) = print_files(plan, "The Very Long Title of a Game " * 9, version="1.12")
    for text in page_texts(write_pdf(file.pages)):
        assert "v1.12" in text and f"Cutsheet {cutsheet.__version__}" in text


@pytest.mark.parametrize("language", ["fr", "de", "es", "it"])
@pytest.mark.parametrize("layout", ["duplex", "fold", "glue"])
def test_labels_follow_the_language_and_are_not_cut_short(language, layout):
    plan = plan_of(pale(POKER, 90), pale(Rectangle(420, 90), kind="board"), layout=layout)
    (file,) = print_files(plan, "Duel", messages=Messages(language))
    text = " ".join(page_texts(write_pdf([*file.pages[:2], *file.pages[-4:]])))
    assert not any(word in text for word in ("…", "Sheet", "cardstock", "edge", "glue", "printed"))
