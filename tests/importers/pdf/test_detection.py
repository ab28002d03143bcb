"""Finding the cards in PDFs that other programs wrote. Each card is printed, and measured."""

import io
import random
from dataclasses import replace

import pypdf
import pytest
from importers.pdf import printshop
from importers.pdf.printshop import (
    BACK,
    LETTER,
    Sheets,
    asked,
    by_reportlab,
    check_deck,
    check_side,
    color_of,
    found_in,
    warnings_of,
)
from PIL import Image
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from support import face_pdf, render, require, run, write_game

from cutsheet import GameError

ARRANGEMENTS = {
    "butted": Sheets(),
    "butted, odd size": Sheets(size=(48, 66), grid=(4, 2)),
    "black borders": Sheets(size=(52, 75), style="border"),
    "white with outlines": Sheets(style="white", outline=True, heading=True),
    "white with marks": Sheets(style="white", marks="margins"),
    "lines right across": Sheets(style="white", marks="lines"),
    "crosses": Sheets(size=(63.5, 88.9), marks="crosses", paper=LETTER),
    "spaced": Sheets(size=(57, 83), gap=4, heading=True),
    "rounded, off centre": Sheets(gap=3, radius=3, outline=True, shift=(2, -4)),
    "bleed and marks": Sheets(size=(56, 80), gap=6, bleed=3, marks="margins"),
    "marks at each corner": Sheets(size=(70, 110), grid=(2, 2), gap=14, bleed=3, marks="corners"),
    "bleed alone": Sheets(size=(63.5, 88.9), grid=(2, 2), gap=6.35, bleed=3.175),
    "bleed and outlines": Sheets(grid=(2, 3), gap=6, bleed=2, outline=True),
    "turned": Sheets(grid=(2, 4), turn=90, marks="margins", paper=LETTER),
    "square": Sheets(size=(50, 50), grid=(3, 2), gap=2, style="border"),
}
SMALL = Sheets(grid=(3, 2), marks="margins")
RULES = [("text", 20, 30 + 6 * line, "Shuffle the deck and deal five cards to each player. " * 2) for line in range(35)]


def own_back(number):
    return BACK + number


def common_back(number):
    return BACK


@pytest.fixture
def saved(tmp_path):
    def saved(data, name="cards.pdf"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return saved


@pytest.mark.parametrize("name", ARRANGEMENTS)
def test_each_arrangement_is_found_with_its_unmarked_backs(saved, name):
    sheets = ARRANGEMENTS[name]
    count = sheets.grid[0] * sheets.grid[1] + 1
    found = found_in(saved(by_reportlab(sheets, sheets.duplex(count, own_back, marks="", heading=False))))
    check_deck(found, sheets, count, own_back)
    assert warnings_of(found) == []


@pytest.mark.parametrize(
    ("producer", "name"),
    [
        ("by_cairo", "rounded, off centre"),
        ("by_typst", "bleed and marks"),
        ("by_ghostscript", "white with outlines"),
        ("rotated", "crosses"),
        ("flattened", "butted"),
        ("flattened", "lines right across"),
        ("flattened", "bleed alone"),
        ("scanned", "black borders"),
        ("scanned", "white with outlines"),
        ("scanned", "bleed and marks"),
        ("scanned", "spaced"),
    ],
)
def test_other_producers(saved, producer, name):
    sheets = ARRANGEMENTS[name]
    count = sheets.grid[0] * sheets.grid[1] + 2
    found = found_in(saved(getattr(printshop, producer)(sheets, sheets.fronts(count))))
    check_deck(found, sheets, count, slack=0.5 if producer == "scanned" else 0.25)
    assert warnings_of(found) == []


@pytest.mark.parametrize("seed", range(12))
def test_random_grids(saved, seed):
    rng = random.Random(seed)
    width, bleed = rng.uniform(42, 70), rng.choice([0, 0, 2, 3])
    size, gap, turn = (
        (width, width * rng.uniform(1.2, 1.6)),
        2 * bleed + rng.choice([0, 0, 3]),
        rng.choice([0, 0, 90, 270]),
    )
    sheets = Sheets(size, gap=gap, bleed=bleed, turn=turn, shift=(rng.uniform(-2, 2), rng.uniform(-2, 2)))
    grid = tuple(int((paper - 22) / (side + gap)) for paper, side in zip(sheets.paper, sheets.cell, strict=True))
    signs = [{"marks": "margins"}, {"marks": "crosses"}, *[{"outline": True}, {"style": "border"}] * (not bleed)]
    sheets, count = replace(sheets, grid=grid, **rng.choice(signs)), rng.randint(2, grid[0] * grid[1])
    check_deck(found_in(saved(by_reportlab(sheets, sheets.fronts(count)))), sheets, count)


def test_a_table_from_a_browser(saved):
    from playwright.sync_api import sync_playwright

    def dot(color, place):
        return f'<i style="position:absolute;width:3mm;height:3mm;background:rgb{color};{place}"></i>'

    dots = dot((255, 0, 255), "left:10.5mm;top:7.5mm") + dot((0, 0, 255), "right:10.5mm;bottom:7.5mm")
    cards = "".join(f'<div style="background:rgb{color_of(n)}">{dots}<p>Card {n}</p></div>' for n in range(11))
    style = "div{float:left;position:relative;width:63mm;height:88mm;outline:1px dashed gray;outline-offset:-.5px}"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=require("chromium"), args=["--no-sandbox"]).new_page()
        page.set_content(
            f"<style>@page{{size:A4;margin:16mm 10mm}}body{{margin:0}}p{{margin:60mm 9mm 0}}{style}</style>{cards}"
        )
        data = page.pdf(prefer_css_page_size=True, print_background=True, display_header_footer=True)
    found = found_in(saved(data))
    check_deck(found, Sheets(), 11, slack=0.4)
    assert warnings_of(found) == []


@pytest.mark.parametrize(
    "options", [[], ["--bleed", "0mm"], ["--bleed", "2mm", "--marks", "outlines"], ["--flip", "short"]]
)
def test_our_own_sheets(tmp_path, options):
    def face(fill):
        dots = "{shape: rect, x: 10.5mm, y: 7.5mm, width: 3mm, height: 3mm, fill: '#f0f'}, "
        dots += "{shape: rect, x: 50mm, y: 78.4mm, width: 3mm, height: 3mm, fill: '#00f'}"
        return f"[{{shape: rect, in: bleed, fill: {fill}}}, {dots}, {{text: Hello, y: 60mm, x: 9mm}}]"

    colors = [["'#{:02x}{:02x}{:02x}'".format(*color_of(n + side)) for side in (0, BACK)] for n in range(11)]
    rows = ", ".join(f"{{a: {a}, b: {b}}}" for a, b in colors)
    game = f"components: {{cards: {{kind: card, data: [{rows}], front: {face('$a')}, back: {face('$b')}}}}}"
    assert (
        run("build", write_game(tmp_path / "own", game), "--paper", "a4", "--out", tmp_path / "out", *options).exit_code
        == 0
    )
    found = found_in(tmp_path / "out/own/own-a4.pdf")
    assert (len(found.pieces), warnings_of(found)) == (11, [])
    for piece in found.pieces:
        number = [color_of(n) for n in range(11)].index(tuple(render(face_pdf(piece))[0][100, 100]))
        check_side(piece, "front", number, (63.5, 88.9), 0.2)
        check_side(piece, "back", BACK + number, (63.5, 88.9), 0.2)


@pytest.mark.parametrize(
    ("paper", "changes", "has_trim_box"),
    [
        ((63, 88), {}, False),
        ((69, 94), {"bleed": 3}, False),
        ((84, 109), {"bleed": 3, "marks": "margins", "size": (60, 85)}, False),
        ((84, 109), {"bleed": 3, "size": (60, 85)}, True),
        ((210, 297), {"outline": True}, False),
    ],
)
def test_a_card_a_page(saved, paper, changes, has_trim_box):
    sheets = Sheets(grid=(1, 1), paper=paper, **changes)
    boxes = {"trimBox": [12 * mm, 12 * mm, 72 * mm, 97 * mm], "bleedBox": [9 * mm, 9 * mm, 75 * mm, 100 * mm]}
    found = found_in(saved(by_reportlab(sheets, sheets.duplex(3), **boxes if has_trim_box else {})))
    check_deck(found, sheets, 3, common_back)
    assert warnings_of(found) == []


@pytest.mark.parametrize("mirror", ["columns", "rows", ""])
def test_backs_are_paired_however_the_sheet_turns(saved, mirror):
    check_deck(found_in(saved(by_reportlab(SMALL, SMALL.duplex(8, own_back, mirror)))), SMALL, 8, own_back)


def test_backs_that_their_author_did_not_align(saved):
    sheets = Sheets(grid=(2, 2), outline=True, shift=(-30, -40))
    pages = [sheets.page(range(4)), sheets.page([BACK + 1, BACK, BACK + 3, BACK + 2])]
    check_deck(found_in(saved(by_reportlab(sheets, pages)), data_backs="duplex"), sheets, 4, own_back)


@pytest.mark.parametrize("count", [8, 12])
def test_a_last_page_of_backs(saved, count):
    pages = [*SMALL.fronts(count), replace(SMALL, style="border", marks="").page([BACK] * 6)]
    found = found_in(saved(by_reportlab(SMALL, pages)))
    check_deck(found, SMALL, count, common_back)
    assert (warnings_of(found), found.game.notes[0][-24:]) == ([], "The backs are on page 3.")


def test_pages_of_copies_are_not_taken_for_backs(saved):
    found = found_in(saved(by_reportlab(SMALL, [SMALL.page([number] * 6) for number in range(4)])))
    assert [piece.back for piece in found.pieces] == [None] * 24


def test_one_page_that_may_hold_backs_is_asked_about(saved):
    path = saved(by_reportlab(SMALL, SMALL.duplex(6, own_back, style="border")))
    check_deck(found_in(path, "Every second page"), SMALL, 6, own_back)
    assert len(found_in(path, "Every card is a front").pieces) == 12


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"data_mirror": "rows"}, "`mirror` is given, but no cards are taken for backs"),
        ({"data_backs": "duplex"}, "no card of cards.pdf has a back there"),
        ({"data_backs": "every-7"}, "no card of cards.pdf has a back there"),
        ({"data_gap": "9mm"}, "`gap`"),
        ({"data_skip_pages": "2"}, "cards.pdf has no page 2"),
        ({"data_skip_pages": "page1-7"}, "page 1 has no place 7"),
        ({"data_x_cuts": "10mm 70mm"}, "need each other"),
        ({"data_cut": "300mm x 300mm"}, "no card of 300mm x 300mm fits"),
        ({"data_backs_grid": "2x2"}, "for backs in a second file"),
    ],
)
def test_a_key_that_cannot_be_obeyed_is_an_error(saved, keys, message):
    with pytest.raises(GameError, match=message):
        found_in(saved(by_reportlab(SMALL, SMALL.fronts(6))), **keys)


def test_backs_in_a_second_file_or_a_picture(saved, tmp_path):
    fronts, backs = (SMALL.duplex(8, own_back, marks="")[side::2] for side in (0, 1))
    path = saved(by_reportlab(SMALL, fronts))
    saved(by_reportlab(SMALL, backs), "other.pdf")
    check_deck(found_in(path, data_backs="other.pdf"), SMALL, 8, own_back)
    Image.new("RGB", (744, 1039), "red").save(tmp_path / "back.png")
    backed = found_in(path, data_common_back="back.png")
    assert {tuple(render(face_pdf(piece, "back"))[0][9, 9]) for piece in backed.pieces} == {(255, 0, 0)}


def test_rules_are_left_out_and_a_cover_is_asked_about(saved):
    found = found_in(saved(by_reportlab(SMALL, [RULES, *SMALL.duplex(8)])))
    check_deck(found, SMALL, 8, common_back)
    assert "There are none on page 1." in found.game.notes[0]
    cover = [("rect", 0, 0, 210, 297, 0, (20, 40, 90)), ("rect", 30, 50, 150, 120, 0, (200, 160, 40))]
    path = saved(by_reportlab(SMALL, [cover, RULES, *SMALL.duplex(8)]))
    check_deck(found_in(path, "Leave out page 1"), SMALL, 8, common_back)
    check_deck(found_in(path, data_pages="3..6"), SMALL, 8, common_back)


def test_what_lies_beside_the_cards_is_asked_about(saved):
    sheets = replace(SMALL, shift=(0, -45))
    path = saved(by_reportlab(sheets, [[*sheets.page(range(6)), ("rect", 30, 230, 120, 25, 9, (0, 0, 0))]]))
    check_deck(found_in(path, "leave it out"), sheets, 6)
    check_deck(found_in(path, data_grid="3x2"), sheets, 6)
    extra = found_in(path, "1 more piece").pieces[6].outline
    assert (extra.width, extra.height) == pytest.approx((120, 25), abs=1)


def test_cards_of_two_sizes_keep_their_own(saved):
    large, small = Sheets(grid=(3, 1), outline=True), Sheets(size=(44, 67), grid=(4, 1), outline=True)
    data = printshop.joined(by_reportlab(sheets, sheets.fronts(3)) for sheets in (large, small))
    for index, piece in enumerate(found_in(saved(data)).pieces):
        check_side(piece, "front", index % 3, (large, small)[index // 3].size, 0.2)
    assert index == 5


def test_keys_place_cards_that_nothing_marks(saved):
    sheets = Sheets(size=(60, 80), grid=(2, 2), gap=5, style="white", shift=(-20, 11))
    path = saved(by_reportlab(sheets, sheets.fronts(3)))
    assert "what size" in asked(path).message
    found = found_in(path, size="60mm x 80mm", data_grid="2x2", data_margin="22.5mm 77mm", data_gap="5mm")
    check_deck(found, sheets, 3)
    assert warnings_of(found) == []
    with pytest.raises(GameError, match="these cards do not fit on page 1"):
        found_in(path, size="poker", data_grid="4x2", data_margin="10mm")


def test_a_grid_and_a_size_alone_are_centred(saved):
    sheets = Sheets(style="white")
    check_deck(found_in(saved(by_reportlab(sheets, sheets.fronts(10))), size="euro-poker", data_grid="3x3"), sheets, 10)


@pytest.mark.parametrize("keys", [{"size": "54mm x 80mm"}, {"art_bleed": "3mm"}])
def test_bleed_that_nothing_marks_can_be_stated(saved, keys):
    sheets = Sheets(size=(54, 80), gap=6, bleed=3)
    check_deck(found_in(saved(by_reportlab(sheets, sheets.fronts(9))), **keys), sheets, 9)


def test_white_borders_that_touch_are_asked_about(saved):
    sheets = Sheets(size=(57, 82), gap=6)
    path = saved(by_reportlab(sheets, sheets.fronts(9)))
    found = found_in(path, "63mm x 88mm")
    assert warnings_of(found) == []
    assert render(face_pdf(found.pieces[4]))[0][100, [10, 14]].tolist() == [[255] * 3, list(color_of(4))]


def test_a_hint_in_the_file_says_duplex(saved):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(by_reportlab(SMALL, SMALL.duplex(6, own_back))))
    writer.create_viewer_preferences().duplex = "/DuplexFlipLongEdge"
    writer.write(file := io.BytesIO())
    check_deck(found_in(saved(file.getvalue())), SMALL, 6, own_back)


@pytest.mark.parametrize(("back", "keys"), [(common_back, {}), (own_back, {"data_backs": "fold"})])
def test_a_sheet_that_was_made_to_fold(saved, back, keys):
    sheets = Sheets(grid=(4, 1), paper=(297, 210), outline=True, shift=(0, -49))
    pages = [front + behind for front, behind in zip(*[iter(sheets.duplex(6, back, "rows"))] * 2, strict=True)]
    found = found_in(saved(by_reportlab(sheets, pages)), **keys)
    check_deck(found, sheets, 6, back)
    assert warnings_of(found) == []


def test_loose_cards_on_a_scanner_are_asked_about(saved):
    page = Image.new("RGB", (840, 1188), "white")
    for number in range(9):
        card = Image.new("RGBA", (252, 352), color_of(number)).rotate(number % 5 - 2, expand=True)
        page.paste(card, (15 + 272 * (number % 3), 30 + 375 * (number // 3)), card)
    page.save(file := io.BytesIO(), "PDF", resolution=101.6)
    assert "what size" in asked(saved(file.getvalue())).message


def test_pages_that_are_cards_but_far_too_large_can_be_scaled(saved):
    one = Sheets(grid=(1, 1), paper=(63, 88), style="border")
    first, *rest = map(Image.fromarray, render(by_reportlab(one, one.fronts(2)), 12))
    first.save(file := io.BytesIO(), "PDF", save_all=True, append_images=rest)  # at 72 dpi
    check_deck(found_in(saved(file.getvalue()), size="euro-poker", data_grid="1x1"), one, 2)


def test_scanned_backs_are_found_on_their_own_page(saved):
    plain, white = Sheets(grid=(2, 2), marks="margins"), Sheets(grid=(2, 2), marks="margins", style="white")
    found = found_in(saved(printshop.scanned(plain, plain.duplex(6, marks=""))))
    check_deck(found, plain, 6, common_back, slack=0.5)
    assert warnings_of(found) == []
    unmarked = found_in(saved(printshop.scanned(white, white.duplex(4, marks=""))), "page 2")
    check_deck(unmarked, white, 4, common_back, slack=1.5)  # only its contents show where a white back lies


def test_one_picture_over_a_whole_page_of_backs(saved):
    painting = [("rect", 0, 0, 210, 297, 0, (20, 40, 90)), ("rect", 30, 50, 100, 120, 30, (200, 160, 40))]
    first, second = SMALL.fronts(12)
    found = found_in(saved(by_reportlab(SMALL, [[], first, painting, second, painting])), data_backs="duplex")
    assert (len(found.pieces), warnings_of(found)) == (12, [])
    assert tuple(render(face_pdf(found.pieces[6], "back"))[0][-9, -9]) == (20, 40, 90)
    check_side(found.pieces[6], "front", 6, SMALL.size, 0.2)


def outlined(*pages):
    """An A4 PDF of white cards, each given as its box in millimetres and its words."""
    pdf = Canvas(out := io.BytesIO())
    for cards in pages:
        for x, y, width, height, words in cards:
            pdf.rect(x * mm, y * mm, width * mm, height * mm)
            pdf.drawString((x + 5) * mm, (y + height / 2) * mm, words)
        pdf.showPage()
    pdf.save()
    return out.getvalue()


def nine(words):
    return [(10.5 + 63 * (n % 3), 192 - 88 * (n // 3), 63, 88, text) for n, text in enumerate(words)]


def test_a_row_of_smaller_cards_keeps_its_own_outlines(saved):
    page = nine(f"Large {n}" for n in range(6)) + [(10.5 + 46 * n, 20, 44, 68, f"Small {n}") for n in range(4)]
    sizes = [(round(p.outline.width), round(p.outline.height)) for p in found_in(saved(outlined(page))).pieces]
    assert sorted(sizes) == [(44, 68)] * 4 + [(63, 88)] * 6


MOVES = ["Fall", "Step", "Hold", "Fight", "Look", "Pay", "Turn", "Win", "Give"]


@pytest.mark.parametrize("last", [["Gold coin: +1 buy"] * 9, [f"{move} back" for move in MOVES]], ids=["alike", "back"])
def test_fronts_are_not_taken_for_backs_in_silence(saved, last):
    path = saved(outlined(nine(f"Beast {letter * 7}" for letter in "AIWMOTXLE"), nine(last)))
    assert len(found_in(path, "Every card is a front").pieces) == 18


def test_a_usual_size_with_thin_bleed_and_no_marks_is_asked_about(saved):
    sheets = Sheets(grid=(2, 2), gap=9, bleed=2)
    check_deck(found_in(saved(by_reportlab(sheets, sheets.fronts(4))), "63mm x 88mm"), sheets, 4)
