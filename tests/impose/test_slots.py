"""Slots that stay in place: `--slots fixed`, pre-cut stock, and what a printer's offset does to each."""

import re

import numpy as np
import pytest
from impose.checks import assert_near, check_plan
from impose.samples import CIRCLE, ELL, HEX, POKER, counts, face, pdfs, piece, plan_of
from support import page_texts, render, run, write_game

from cutsheet.core.diagnostics import GameError
from cutsheet.core.outline import Circle, Rectangle
from cutsheet.impose.cutfiles import cut_files
from cutsheet.impose.stock_sheet import read_stock_sheet

RED, BLUE = (200, 0, 0), (0, 0, 200)


def painted(outline, count=1, **more):
    return piece(outline, count, front=face(outline, RED, BLUE), back=face(outline, RED, BLUE), **more)


def box_of(color, page, per_mm=4):
    ys, xs = np.nonzero((page == color).all(axis=2))
    return np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / per_mm


# People save cutter jobs for these places. They must never move.
@pytest.mark.parametrize(
    ("options", "xs", "ys"),
    [
        ({"paper": "a4"}, [6.0, 73.25, 140.5], [11.4, 104.05, 196.7]),
        ({"paper": "letter"}, [16.825, 110.175], [6.025, 73.975, 141.925, 209.875]),
        ({"paper": "a4", "registration": True}, [14.6, 106.5], [19.5, 86.0, 152.5, 219.0]),
        ({"paper": "letter", "registration": True}, [16.025, 110.975], [36.025, 105.575, 175.125]),
    ],
    ids=str,
)
@pytest.mark.parametrize("count", [1, 5, 9, 31])
def test_the_fixed_places_of_poker_cards(options, xs, ys, count):
    plan = plan_of(piece(POKER, count), piece(CIRCLE, 2, "tokens"), slots="fixed", **options)
    places = [(x, y) for y in ys for x in xs]
    for sheet in plan.sheets[:-1]:
        found = [place.slot.box[:2] for place in sheet.placements]
        assert_near(np.ravel(found), np.ravel(places[: len(found)]), 0.001)
    assert plan.sheets[-1].components == ["tokens"]


@pytest.mark.parametrize("outline", [HEX, CIRCLE, ELL, Rectangle(16, 16)], ids=lambda outline: outline.name)
def test_the_job_of_a_full_sheet_serves_any_count_of_any_shape(outline):
    def cuts(count, **options):
        plan = plan_of(piece(outline, count), slots="fixed", **options)
        return set(re.findall(rb' d="([^"]+)"', cut_files(plan)["sheet-01.svg"]))

    full = cuts(400)
    assert all(cuts(count, **more) < full for count, more in ((3, {}), (7, {"pack": "tight", "offset": (1, 1)})))
    pieces = [piece(outline, 7)]
    check_plan(plan_of(*pieces, slots="fixed"), pieces)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("pack", ["easy", "tight"])
@pytest.mark.parametrize(
    "printer",
    [{"offset": (9, 0)}, {"offset": (-12, 20)}, {"rotation": 3}, {"offset": (2.5, 0), "unprintable": 4.5}],
    ids=str,
)
def test_pieces_move_in_so_that_an_offset_leaves_their_backs_on_the_page(printer, pack, flip):
    plan = plan_of(painted(Rectangle(63.5, 88.9), 9), flip=flip, pack=pack, **printer)
    front, back = render(pdfs(plan)[""], 4, [0, 1])
    for page in (front, back):
        left, top, right, bottom = box_of(RED, page)
        assert min(left, top, 210 - right, 297 - bottom) > 5.7
    assert (back == RED).all(axis=2).sum() == pytest.approx((front == RED).all(axis=2).sum(), rel=0.02)
    assert "Sheet 1" in page_texts(pdfs(plan)[""])[1]


def test_an_offset_moves_nothing_in_where_there_are_no_backs_to_move():
    assert counts(plan_of(piece(POKER, 9, backed=False), offset=(9, 0))) == [9]
    assert counts(plan_of(piece(POKER, 9), offset=(9, 0), layout="glue")) == [9]


def test_fixed_slots_refuse_an_offset_that_they_have_no_room_for():
    with pytest.raises(GameError, match="these slots are fixed"):
        plan_of(piece(POKER, 9), slots="fixed", offset=(9, 0))


BUSINESS = (
    "name: card blanks\npaper: a4\nsize: 85mm x 54mm\ncolumns: 2\nrows: 5\nleft: 12mm\ntop: 13.5mm\ngap: [10mm, 0mm]\n"
)


def stock(tmp_path, text=BUSINESS):
    (tmp_path / "stock.yaml").write_text(text)
    return read_stock_sheet(tmp_path / "stock.yaml")


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("size", [(85, 54), (54, 85)], ids=["level", "turned"])
def test_fronts_and_backs_land_on_the_slots_of_pre_cut_stock(tmp_path, size, flip):
    plan = plan_of(painted(Rectangle(*size), 13), slots=stock(tmp_path), flip=flip)
    assert counts(plan) == [10, 3] and not plan.warnings and not cut_files(plan)
    front, _, last, last_back = render(pdfs(plan)[""], 4)
    assert_near(box_of(RED, front), (12, 13.5, 192, 283.5), 0.3)
    assert_near(box_of(RED, last), (12, 13.5, 192, 121.5), 0.3)
    assert_near(box_of(RED, last_back), (18, 13.5, 198, 121.5) if flip == "long" else (12, 175.5, 192, 283.5), 0.3)
    assert (front[56:1130, 50:386] != BLUE).any(axis=2).all()  # no bleed on a neighbour
    assert tuple(front[200, 40]) == BLUE  # but bleed where there is room
    assert last[490:1130, 50:766].min() == 255  # and the unused slots stay clean
    assert "card blanks" in page_texts(pdfs(plan)[""])[0]


def test_round_labels_in_no_grid(tmp_path):
    labels = stock(tmp_path, "paper: a5\nshape: circle\nsize: 30mm\nat: [[10mm, 20mm], [42mm, 20mm], [70mm, 100mm]]")
    plan = plan_of(painted(Circle(30), 3), slots=labels, paper="a5")
    assert_near(box_of(RED, render(pdfs(plan)[""], 4, [0])[0]), (10, 20, 100, 130), 0.3)
    assert [place.slot.bleed for place in plan.sheets[0].placements] == pytest.approx([1, 1, 3.175])


def test_pieces_that_do_not_suit_the_stock_are_named(tmp_path):
    plan = plan_of(piece(Rectangle(85.6, 54), name="near"), piece(HEX, name="tiles"), slots=stock(tmp_path))
    assert [(sheet.stock, sheet.components) for sheet in plan.sheets] == [
        ("card blanks", ["near"]),
        ("cardstock", ["tiles"]),
    ]
    others, near = (warning.message for warning in plan.warnings)
    assert others.endswith("tiles") and near.startswith("near: pieces of 85.6mm x 54mm are centred")
    with pytest.raises(GameError, match="no piece fits these slots of 85mm x 54mm"):
        plan_of(piece(POKER), slots=stock(tmp_path))


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (BUSINESS.replace("rows: 5", "rows: 6"), "", "stock.yaml:3:7: error: slot 11 runs off the sheet"),
        (BUSINESS.replace("columns", "colums"), "", "did you mean 'columns'"),
        (BUSINESS.replace("paper: a4\n", ""), "", "has no `paper`"),
        (BUSINESS + "at: [[1mm, 1mm]]", "", "does nothing beside `at`"),
        (BUSINESS + "shape: circle", "", "a circle has one size"),
        ("paper: a4\nsize: 85mm x 54mm\nat: [[9mm, 9mm], [50mm, 50mm]]", "", "slots 1 and 2 overlap"),
        ("- a list", "", "must be a mapping"),
        (BUSINESS, "--paper letter", "these slots are on A4"),
        (BUSINESS, "--layout fold", "cannot be folded"),
        (BUSINESS, "--offset 20mm,0mm", "these slots are fixed"),
        (None, "", "--slots takes auto, fixed"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_wrong_description_is_refused(tmp_path, text, options, words):
    game = "components: {cards: {kind: card, size: 85mm x 54mm, front: [], back: []}}"
    path = write_game(tmp_path, game, {"stock.yaml": text} if text else {})
    result = run("build", path, "--slots", tmp_path / "stock.yaml", "--out", tmp_path / "build", *options.split())
    assert result.exit_code and words in result.output
    assert not (tmp_path / "build").exists()
