"""How many sheets things take, and what goes on which page."""

import json
from itertools import pairwise

import pytest
import shapely
from impose.checks import area, check_plan, sheet_marks, trim
from impose.samples import CIRCLE, CROSS, FOLD, HEX, POKER, counts, pdfs, piece, plan_of, steps
from support import page_texts, pieces_of, write_game

from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import Rect, rectangle
from cutsheet.core.outline import Circle, Hexagon, Outline, Rectangle, Ring
from cutsheet.core.scene import Text
from cutsheet.impose.pages import print_files

TOKEN = Circle(12)


@pytest.mark.parametrize(
    ("outline", "options", "per_sheet"),
    [
        (POKER, {"paper": "a4"}, 9),
        (POKER, {"paper": "letter"}, 8),
        (POKER, {"paper": "a4-letter"}, 8),
        (POKER, {"paper": "a3"}, 18),
        (POKER, {"paper": "a4", "bleed": 0}, 9),
        (POKER, {"paper": "letter", "bleed": 0}, 9),
        (POKER, {"paper": "a4", "bleed": 3.175}, 8),
        (POKER, {"paper": "a4", "layout": "fold"}, 4),
        (POKER, {"paper": "letter", "layout": "fold"}, 4),
        (HEX, {"paper": "a4"}, 13),
        (HEX, {"paper": "a4", "bleed": 3.175}, 13),
        (HEX, {"paper": "letter"}, 11),
        (HEX, {"paper": "a4-letter"}, 11),
        (POKER, {"paper": "a4-letter", "bleed": 0}, 9),
        (POKER, {"paper": "a4-letter", "layout": "fold"}, 4),
    ],
    ids=lambda value: getattr(value, "shape", str(value)),
)
def test_full_sheets_have_straight_cuts_and_a_printable_label(outline, options, per_sheet):
    pieces = [piece(outline, 2 * per_sheet + 1)]
    plan = plan_of(*pieces, **options)
    assert counts(plan) == [per_sheet, per_sheet, 1]
    assert not {"outlines", "edges"} & steps(plan.sheets[0])
    check_plan(plan, pieces)
    page = print_files(plan, "All Systems Down")[0].pages[0]
    printable = area(rectangle(Rect(0, 0, page.width, page.height).grown(-5.99)))
    bleeds = shapely.union_all([area(p.slot.clip, p.slot.matrix) for p in plan.sheets[0].placements])
    texts = [(item.text, shape) for item, shape in sheet_marks(page) if isinstance(item, Text)]
    assert len(texts) == 3 and not any("…" in text for text, _ in texts)
    assert all(printable.covers(shape) and not bleeds.intersects(shape) for _, shape in texts)


def test_the_ship_takes_three_sheets_of_twenty_cuts_or_fewer():
    plan = plan_of(piece(HEX, 24, "circuits"), piece(HEX, 13, "systems"))
    assert counts(plan) == [13, 11, 13]
    assert steps(plan.sheets[0]) in ({"down", "slant"}, {"slant", "across"})
    assert len(plan.sheets[0].forme.cutting.cuts) <= 20


def test_no_bleed_means_shared_cuts():
    assert len(plan_of(piece(POKER, 9), bleed=0).sheets[0].forme.cutting.cuts) == 4 + 4
    assert len(plan_of(piece(POKER, 9)).sheets[0].forme.cutting.cuts) == 6 + 6


def test_a_honeycomb_holds_more_and_is_outlined():
    straight, tight = (plan_of(piece(Hexagon(30), 100), hexes=hexes) for hexes in ("straight", "honeycomb"))
    assert counts(tight)[0] > counts(straight)[0]
    assert steps(tight.sheets[0]) == {"outlines"}


def test_automatic_bleed_is_the_most_that_keeps_the_count():
    assert plan_of(piece(POKER, 9)).bleed == 1.875  # (198 - 3 x 63.5) / 4
    assert counts(plan_of(piece(POKER, 9), bleed=1.9))[0] < 9
    assert plan_of(piece(POKER, 4)).bleed == 3.175


def test_a_label_is_printed_even_where_bleed_covers_the_whole_page():
    plan = plan_of(piece(Rectangle(188, 275)), bleed=12)
    assert "Sheet 1 of 1" in page_texts(pdfs(plan)[""])[0]


def test_the_last_sheet_lines_up_with_the_full_ones():
    full, last = plan_of(piece(POKER, 10), paper="letter").sheets
    assert [p.slot.box for p in last.placements] == [p.slot.box for p in full.placements[:2]]


def test_pieces_come_off_the_printer_in_order():
    plan = plan_of(*(piece(POKER, 2, id=str(number)) for number in range(6)), copies=2)
    assert [int(p.cutout.piece.id) for sheet in plan.sheets for p in sheet.placements] == 2 * sorted(2 * [*range(6)])


def test_small_pieces_fill_gaps_but_leave_full_sheets_alone_if_they_can():
    assert counts(plan_of(piece(POKER, 10), piece(TOKEN, 30, "tokens"), paper="letter")) == [8, 32]
    assert counts(plan_of(piece(POKER, 8), piece(TOKEN, 10, "tokens"), paper="letter")) == [18]


def test_a_rings_hole_is_used():
    pieces = [piece(Ring(190, hole=150)), piece(Rectangle(80, 80), 1, "tile")]
    plan = plan_of(*pieces, paper="210mm x 215mm", pack="tight")
    assert counts(plan) == [2]
    check_plan(plan, pieces)


@pytest.mark.parametrize("frame", [(150, 190), (190, 150)], ids=["upright", "turned"])
def test_a_hole_off_the_centre_is_used(frame):
    outline = Outline(rectangle(Rect(0, 0, *frame)) + rectangle(Rect(10, 15, 70, 100)))
    pieces = [piece(outline), piece(Rectangle(90, 60), 1, "tile")]
    plan = plan_of(*pieces, paper="170mm x 215mm", pack="tight")
    assert counts(plan) == [2]
    check_plan(plan, pieces)


def test_stocks_never_share_a_sheet():
    plan = plan_of(piece(POKER), piece(HEX, name="tiles", stock="cardboard"), piece(CIRCLE, name="tokens"))
    assert [(s.stock, s.components) for s in plan.sheets] == [
        ("cardstock", ["things", "tokens"]),
        ("cardboard", ["tiles"]),
    ]


def test_circles_are_staggered_and_nets_interlock():
    assert counts(plan_of(piece(Circle(25), 200)))[0] > 7 * 10
    assert counts(plan_of(piece(CROSS, 24, folds=FOLD))) == [12, 12]  # their boxes would go nine to a sheet


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"": "1f 1b 2f 2b 3f 3b"}),
        ({"layout": "manual"}, {"-fronts": "1f 2f 3f", "-backs": "1b 2b 3b"}),
        ({"layout": "manual", "tray": "face-up"}, {"-fronts": "1f 2f 3f", "-backs": "3b 2b 1b"}),
        ({"layout": "glue"}, {"": "1f 2f 2b 3f 3b"}),
        ({"layout": "fronts"}, {"": "1f 2f 3f"}),
    ],
    ids=str,
)
def test_the_order_of_pages_when_some_pieces_have_no_back(options, expected):
    plan = plan_of(piece(POKER, 9, "plain", backed=False), piece(POKER, 10), pack="tight", **options)
    captions = {suffix: [t.split("Sheet ")[1].split() for t in page_texts(pdf)] for suffix, pdf in pdfs(plan).items()}
    assert {suffix: " ".join(c[0] + c[4][0] for c in pages) for suffix, pages in captions.items()} == expected


@pytest.mark.parametrize("layout", ["duplex", "manual", "fold", "glue"])
def test_a_game_without_backs_is_one_sided(layout):
    (file,) = print_files(plan_of(piece(POKER, 9, backed=False), layout=layout), "Sample")
    assert (file.suffix, len(file.pages), file.duplex) == ("", 1, "simplex")


def test_nets_are_never_on_a_folded_sheet():
    plan = plan_of(piece(POKER), piece(CROSS, 1, "die", backed=False, folds=FOLD), layout="fold")
    assert [bool(sheet.fold) for sheet in plan.sheets] == [True, False]


def test_nothing_to_print_gives_no_files():
    assert print_files(plan_of(piece(POKER, 0)), "Sample") == []


def test_placements_for_the_manifest():
    plan = plan_of(piece(POKER, 10), piece(CIRCLE, 1, "tokens", backed=False), layout="manual", tray="face-up")
    first, *_, token = json.loads(json.dumps(plan.as_json()))
    assert (first["x"], first["width"], first["front"]) == (6, 63.5, {"file": "-fronts", "page": 1})
    assert first["back"] == {"file": "-backs", "page": 2, "x": 140.5, "y": first["y"], "rotation": 0}
    assert (token["component"], token["sheet"], token["back"]) == ("tokens", 2, None)
    assert plan.pages(plan.sheets[:1]) == {"-fronts": [1], "-backs": [2]}


def parts_of(plan):
    return sorted(p.cutout.part for sheet in plan.sheets for p in sheet.placements)


def test_a_board_is_split_evenly_with_overlap_and_labels():
    plan = plan_of(piece(Rectangle(420, 90), name="road", kind="board"))
    assert [(part.label, *part.window) for part in parts_of(plan)] == [("A1", 0, 0, 220, 90), ("B1", 210, 0, 210, 90)]
    (front, _) = page_texts(pdfs(plan)[""])
    assert "road/a A1: glue under B1" in front and "road/a B1: lay this edge on A1" in front


def test_a_board_is_split_between_spaces():
    breaks = tuple(range(47, 900, 47))
    parts = parts_of(plan_of(piece(Rectangle(900, 150), kind="board", breaks=(breaks, ()))))
    assert len(parts) == 4
    assert all(b.window.x in breaks and a.window.right == b.window.x + 10 for a, b in pairwise(parts))


def test_a_board_that_fits_is_not_split():
    assert plan_of(piece(Rectangle(285, 198), kind="board")).sheets[0].placements[0].cutout.part is None


def test_the_middle_of_a_ring_board_takes_no_sheet():
    plan = plan_of(piece(Ring(700, hole=600), kind="board"))
    parts = parts_of(plan)
    assert len(parts) < parts[0].columns * parts[0].rows
    assert all(trim(p).area > 0 for sheet in plan.sheets for p in sheet.placements)


def test_every_component_that_does_not_fit_is_told_of_once():
    large = [piece(Rectangle(200, 300), name="maps", id=str(n)) for n in range(3)]
    with pytest.raises(GameError) as refusal:
        plan_of(*large, piece(Circle(200), name="disc", kind="token"))
    maps, disc = refusal.value.problems
    assert "maps: a tile of 200 x 300mm does not fit on A4, which holds 198 x 285mm" in maps.message
    assert "--paper legal, tabloid or a3" in maps.remedy and "kind: board" in maps.remedy
    assert "--margin 4.5mm" in disc.remedy


@pytest.mark.parametrize(
    ("thing", "options", "words"),
    [
        (piece(TOKEN, 5000), {"copies": 1000}, "5,000,000 pieces"),
        (piece(Rectangle(9000, 9000), kind="board"), {}, "400 is the most"),
        (piece(Rectangle(400, 400), kind="board"), {"paper": "50mm x 50mm"}, "does not fit"),
        (piece(POKER), {"layout": "fold", "registration": True}, "folded sheet"),
        (piece(POKER), {"margin": 12, "registration": True}, "--margin 10mm"),
    ],
)
def test_impossible_requests(thing, options, words):
    with pytest.raises(GameError, match=words):
        plan_of(thing, **options)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_dice_as_nets_and_as_stickers(tmp_path, sides):
    rows = ", ".join(f"{{id: f{number}}}" for number in range(sides))
    game = f"""
        format: 1
        components:
          fate: {{kind: die, size: 20mm, count: 3, data: [{rows}], front: [{{shape: rect, in: bleed, fill: red}}]}}
    """
    dice = pieces_of(write_game(tmp_path, game))
    nets, stickers = plan_of(*dice), plan_of(*dice, dice="stickers", sticker_size=14)
    assert steps(nets.sheets[0]) == {"outlines", "score"}
    (sheet,) = stickers.sheets
    assert sheet.stock == "label paper" and len(sheet.placements) == 3 * sides
    assert all(max(p.slot.box[2:]) == pytest.approx(14) for p in sheet.placements)
    check_plan(nets, dice)
    check_plan(stickers, dice)


def test_no_cut_across_the_sheet_grazes_a_piece_of_another_shape():
    plan = plan_of(piece(Circle(120), name="disc"), piece(Rectangle(120.5, 100)), bleed=1.5, pack="tight")
    (sheet,) = plan.sheets
    (disc,) = (trim(p) for p in sheet.placements if p.cutout.piece.component == "disc")
    lines = [shapely.affinity.scale(shapely.LineString(cut[:2]), 10, 10) for cut in sheet.forme.cutting.cuts]
    assert len(lines) == 2 and all(disc.distance(line) > 1.4 for line in lines)
