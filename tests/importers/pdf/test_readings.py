"""Right, or ask: sheets that are laid out as people lay them out, and the keys that say how."""

import io
import random
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from importers.pdf import printshop
from importers.pdf.printshop import BACK, Sheets, asked, by_reportlab, check_deck, check_side, color_of, found_in
from PIL import Image
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from support import face_pdf, render

from cutsheet import GameError, Question, load
from cutsheet.core.progress import following_reading

SMALL = Sheets(grid=(3, 2), marks="margins")
ONE = Sheets(grid=(1, 1), paper=(63, 88))


@pytest.fixture
def saved(tmp_path):
    def saved(sheets, pages, name="cards.pdf", producer=by_reportlab):
        (tmp_path / name).write_bytes(producer(sheets, pages))
        return tmp_path / name

    return saved


def own_back(number):
    return BACK + number


def common_back(number):
    return BACK


def sizes(found):
    return [(round(piece.outline.width, 1), round(piece.outline.height, 1)) for piece in found.pieces]


def words_of(piece, side="front"):
    return pypdfium2.PdfDocument(face_pdf(piece, side))[0].get_textpage().get_text_range().split()


@pytest.mark.parametrize(
    "sheets",
    [
        Sheets(size=(30, 52.3), grid=(6, 4), gap=0.8),
        Sheets(size=(40, 40), grid=(3, 3), paper=(120, 120)),
        Sheets(size=(90, 130), grid=(1, 1), paper=(105, 148), style="white", outline=True, radius=4),
        Sheets(size=(32, 90), grid=(6, 3), gap=2.5, style="border"),
    ],
    ids=["small", "filling the page", "outlined on a small page", "narrow"],
)
def test_unusual_cards_need_no_question(saved, sheets):
    count = sheets.grid[0] * sheets.grid[1] + 2
    assert sizes(found_in(saved(sheets, sheets.fronts(count)))) == [sheets.size] * count


def test_strips_and_a_grid_that_is_obeyed(saved):
    cells = [(15 + 45 * (n % 4), 15 + 12 * (n // 4)) for n in range(58)]
    page = [
        part
        for n, (x, y) in enumerate(cells)
        for part in (("rect", x, y, 45, 12, 0, None), ("text", x + 9, y + 8, f"Event {n}"))
    ]
    path = saved(Sheets(), [page])
    assert sizes(found_in(path)) == sizes(found_in(path, data_grid="4x15")) == [(45, 12)] * 58
    assert words_of(found_in(path, data_grid="2x15").pieces[0]) == ["Event", "0", "Event", "1"]
    with pytest.raises(GameError, match="a grid of 19 x 15 would cut through the text on page 1"):
        found_in(path, data_grid="19x15")


def test_a_row_whose_top_line_is_off_the_page_is_not_lost(saved):
    page = [("line", 0, y, 210, y) for y in (74, 148, 222, 296)] + [("line", x, 0, x, 297) for x in (1, 105, 209)]
    page += [("text", 8 + 104 * (n % 2), 12 + 74 * (n // 2), f"Team {n}") for n in range(8)]
    assert [words_of(piece)[1] for piece in found_in(saved(Sheets(), [page])).pieces] == list("01234567")


UNEVEN = (10, 72, 137, 198), (20, 106, 198)


def uneven_table():
    xs, ys = UNEVEN
    page = [("line", x, ys[0], x, ys[-1]) for x in xs] + [("line", xs[0], y, xs[-1], y) for y in ys]
    return page + [("text", xs[n % 3] + 15, ys[n // 3] + 30, f"Riddle {n}") for n in range(6)]


@pytest.mark.parametrize("keys", [{}, {"data_x_cuts": "10mm 72mm 137mm 198mm", "data_y_cuts": "20mm 106mm 198mm"}])
def test_the_cells_of_an_uneven_table_come_out_one_size(saved, keys):
    found = found_in(saved(Sheets(), [uneven_table()]), **keys)
    assert sizes(found) == [(62, 89)] * 6
    assert [words_of(piece) for piece in found.pieces] == [["Riddle", str(n)] for n in range(6)]
    for piece in found.pieces:  # and no line of the table is on one
        assert render(face_pdf(piece), 4)[0][[1, -2]].min() > 240


def test_hexes_keep_their_shape(tmp_path):
    pdf = Canvas(file := io.BytesIO())
    for number in range(6):
        x, y, path = 40 + 50 * (number % 3), 240 - 45 * (number // 3), pdf.beginPath()
        corners = [(x + 23.094 * np.cos(turn), y + 23.094 * np.sin(turn)) for turn in np.radians(range(0, 360, 60))]
        for draw, (across, up) in zip([path.moveTo, *[path.lineTo] * 5], corners, strict=True):
            draw(across * mm, up * mm)
        pdf.setFillColorRGB(*(part / 255 for part in color_of(number)))
        pdf.drawPath(path, stroke=0, fill=1)
        pdf.setFillGray(0)
        pdf.drawCentredString(x * mm, y * mm, f"Land {number}")
    pdf.save()
    (tmp_path / "a.pdf").write_bytes(file.getvalue())
    found = found_in(tmp_path / "a.pdf")
    assert sizes(found) == [(46.2, 40)] * 6
    assert "(hex)" in found.game.notes[0]


@pytest.mark.parametrize(("way", "order"), [("second-half", [0, 1, 2]), ("second-half-reversed", [2, 1, 0])])
def test_backs_in_the_second_half(saved, way, order):
    pages = SMALL.duplex(18, own_back)
    path = saved(SMALL, [*pages[::2], *(pages[1::2][index] for index in order)])
    check_deck(found_in(path, data_backs=way), SMALL, 18, own_back)


def test_backs_that_share_their_fronts_names_are_offered_first(saved):
    names = ["Mill", "Ford", "Keep", "Moor"]
    sides = [(name, "by day") for name in names] + [(name, "by night") for name in names[::-1]]
    path = saved(ONE, [[("text", 20, 20, name), ("text", 20, 60, time)] for name, time in sides])
    found = found_in(path, data_backs=asked(path).answers[0].overrides["components.cards.data.backs"])
    assert [words_of(piece, "back") for piece in found.pieces] == [[name, "by", "night"] for name in names]


@pytest.mark.parametrize("backs", ["every-3", "3,6"])
def test_a_page_of_backs_serves_the_pages_before_it(saved, backs):
    fronts = SMALL.fronts(24)
    path = saved(SMALL, [*fronts[:2], SMALL.page([BACK] * 6), *fronts[2:], SMALL.page([BACK + 1] * 6)])
    check_deck(found_in(path, data_backs=backs), SMALL, 24, lambda number: BACK + number // 12)


def test_backs_that_come_first(saved):
    pages = SMALL.duplex(12)
    check_deck(found_in(saved(SMALL, [pages[1], pages[0], pages[3], pages[2]])), SMALL, 12, common_back)


def test_a_spilled_footer_is_no_card(saved):
    footer = ("rect", 25, 82, 13, 3, 0, (30, 30, 30))
    pages = [page for n in range(4) for page in (ONE.page([n]), ONE.page([BACK]), [])]
    found = found_in(saved(ONE, [[*page, footer] for page in pages]))
    check_deck(found, ONE, 4, common_back)
    assert "There are none on pages 3, 6, 9 and 12." in found.game.notes[0]


@pytest.mark.parametrize(("way", "numbers"), [("beside", [0, BACK, 1, BACK + 1]), ("below", [0, 1, BACK, BACK + 1])])
def test_backs_that_lie_next_to_their_fronts(saved, way, numbers):
    sheets = Sheets(grid=(2, 2), outline=True)
    check_deck(found_in(saved(sheets, [sheets.page(numbers)]), data_backs=way), sheets, 2, own_back)


def test_one_sheet_that_could_fold_is_asked_about(saved):
    sheets = Sheets(grid=(2, 3), marks="margins")
    path = saved(sheets, [sheets.page([0, BACK, 1, BACK, 2, BACK])])
    assert len(found_in(path, "Every card is a front").pieces) == 6
    check_deck(found_in(path, "folds from left to right"), sheets, 3, common_back)


@pytest.mark.parametrize("keys", [{}, {"data_backs_grid": "2x2"}])
def test_backs_in_a_file_with_another_grid(saved, keys):
    other = Sheets(grid=(2, 2), gap=8, outline=True)
    saved(other, [other.page(range(BACK, BACK + 4)), other.page(range(BACK + 4, BACK + 6))], "other.pdf")
    check_deck(found_in(saved(SMALL, SMALL.fronts(6)), data_backs="other.pdf", **keys), SMALL, 6, own_back)


def test_pages_and_places_are_skipped(saved):
    found = found_in(saved(SMALL, SMALL.fronts(21)), data_skip_pages="every-2, page1-2, page3-6")
    for piece, number in zip(found.pieces, [0, 2, 3, 4, 5, 12, 13, 14, 15, 16], strict=True):
        check_side(piece, "front", number, SMALL.size, 0.2)


def test_a_back_with_no_front_is_not_dropped_unasked(saved):
    pages = SMALL.duplex(8, own_back)
    path = saved(SMALL, [*pages[:3], SMALL.page([BACK + 6, BACK + 7, BACK + 8], "columns")])
    check_deck(found_in(path, "Leave it out", data_backs="duplex"), SMALL, 8, own_back)


def test_a_page_of_other_pieces_is_not_cut_like_the_cards_unasked(saved):
    large = Sheets(size=(85, 120), grid=(2, 2), gap=4, outline=True)
    path = saved(SMALL, [*SMALL.fronts(18)], "a.pdf")
    path.write_bytes(printshop.joined([path.read_bytes(), by_reportlab(large, large.fronts(4))]))
    assert sizes(found_in(path, "their own size")) == [(63, 88)] * 18 + [(85, 120)] * 4


def test_a_cut_chooses_the_cards_and_a_size_scales_them(saved):
    sheets = Sheets(size=(54, 80), gap=6, bleed=3)
    found = found_in(saved(sheets, sheets.fronts(9)), data_cut="54mm x 80mm", size="27mm x 40mm")
    assert sizes(found) == [(27, 40)] * 9


def test_a_card_is_skipped_with_its_back(saved):
    found = found_in(saved(SMALL, SMALL.duplex(8, own_back)), data_backs="duplex", data_skip_pages="page1-1")
    assert len(found.pieces) == 7
    check_side(found.pieces[0], "back", BACK + 1, SMALL.size, 0.2)


def test_a_sheet_of_backs_lends_one_as_the_common_back(saved):
    saved(SMALL, [SMALL.page([BACK] * 6)], "more.pdf")
    check_deck(found_in(saved(SMALL, SMALL.fronts(4)), data_common_back="more.pdf#1"), SMALL, 4, common_back)


def test_a_fold_that_has_a_line_but_no_marks_parts_fronts_from_backs(saved):
    row = Sheets(grid=(4, 1), paper=(297, 210), shift=(0, -44))
    marks = Sheets(size=(63, 176), grid=(4, 1), paper=(297, 210), marks="margins").page([])
    page = [*row.page(range(4)), *row.page([BACK] * 4, "rows"), *marks, ("line", 5, 105, 292, 105)]
    check_deck(found_in(saved(row, [page]), data_backs="fold", data_cut="63mm x 88mm"), row, 4, common_back)
    check_deck(next(outcomes(saved(row, [page]), {}, 2)), row, 4, common_back)


def test_a_table_whose_rows_have_grown_loses_no_card(saved):
    xs, ys = (10, 73, 136, 199), (15, 120, 175, 280)
    page = [("line", x, 15, x, 280) for x in xs] + [("line", 10, y, 199, y) for y in ys]
    page += [("text", xs[n % 3] + 9, ys[n // 3] + 12, f"Title {n}") for n in range(9)]
    assert [words_of(piece)[1] for piece in found_in(saved(Sheets(), [page])).pieces] == list("012345678")


def test_a_scan_on_clean_white_paper_is_straightened(tmp_path):
    sheets = Sheets(outline=True, gap=2)
    page = Image.fromarray(render(by_reportlab(sheets, sheets.fronts(9)), 8)[0])
    page.rotate(2, Image.BICUBIC, fillcolor="white").save(tmp_path / "a.pdf", resolution=8 * 25.4, quality=95)
    check_deck(found_in(tmp_path / "a.pdf"), sheets, 9, slack=0.5)


def test_a_picture_of_a_sheet_with_no_resolution_is_not_printed_at_a_vast_size(tmp_path):
    sheets = Sheets(gap=3)
    Image.fromarray(render(by_reportlab(sheets, sheets.fronts(9)), 6)[0]).save(tmp_path / "a.pdf", quality=95)
    assert sizes(found_in(tmp_path / "a.pdf", "to be scaled")) == [(64, 89)] * 9


def test_text_in_what_would_be_bleed_is_asked_about(saved):
    pages = [[("text", 1, 20, f"Edge {number}")] for number in range(3)]
    assert sizes(found_in(saved(Sheets(paper=(69, 94)), pages), "69mm x 94mm")) == [(69, 94)] * 3


def numbered(numbers):
    """Outlined cards of 85mm x 55mm, two to a row, which have only a short number."""
    places = [(20 + 85 * (n % 2), 11 + 55 * (n // 2)) for n in range(10)]
    parts = zip(numbers, places, strict=False)
    return [part for n, (x, y) in parts for part in (("rect", x, y, 85, 55, 0, None), ("text", x + 40, y + 29, str(n)))]


@pytest.mark.parametrize("count", [13, 23, 25, 27])
def test_no_card_of_a_short_last_page_is_lost(saved, count):
    pages = [numbered(range(start, min(start + 10, count + 1))) for start in range(1, count + 1, 10)]
    assert [words_of(piece) for piece in found_in(saved(Sheets(), pages)).pieces] == [
        [str(n + 1)] for n in range(count)
    ]


def test_a_title_page_is_no_card(saved):
    path = saved(Sheets(), [[("text", 40, 150, "A game of numbers")], numbered(range(10))])
    assert len(found_in(path).pieces) == 10


def test_the_grid_of_a_full_page_suits_one_that_is_not(saved):
    sheets = Sheets(outline=True)
    check_deck(found_in(saved(sheets, sheets.fronts(2)), data_grid="3x3"), sheets, 2)


def test_pages_of_backs_in_a_row_serve_a_page_each(saved):
    path = saved(SMALL, [*SMALL.fronts(12), SMALL.page([BACK] * 6), SMALL.page([BACK + 1] * 6)])
    check_deck(found_in(path, data_backs="3..4"), SMALL, 12, lambda number: BACK + number // 6)
    assert "no front was found" in asked(path, printshop.overrides_of({"data_backs": "2..4"})).message


def test_a_page_of_tokens_is_not_cut_like_the_cards_unasked(saved):
    tokens = [("rect", 20 + 13 * (n % 9), 11 + 13 * (n // 9), 9, 9, 3, color_of(n)) for n in range(70)]
    assert "page 2" in asked(saved(Sheets(), [numbered(range(10)), tokens, numbered(range(10))])).message


def test_a_page_of_one_colour_is_plain_backs(saved):
    saved(SMALL, [[("rect", 0, 0, 210, 297, 0, (0, 0, 90))]], "navy.pdf")
    found = found_in(saved(SMALL, SMALL.fronts(8)), data_backs="navy.pdf")
    assert [tuple(render(face_pdf(piece, "back"))[0][50, 50]) for piece in found.pieces] == [(0, 0, 90)] * 8


@pytest.mark.parametrize("sheets", [SMALL, Sheets(style="border")], ids=["marked", "butted"])
def test_a_coloured_cover_is_not_cut_into_cards(saved, sheets):
    cover = [("rect", 0, 0, 210, 297, 0, (60, 140, 60)), ("text", 85, 120, "Harbour"), ("text", 80, 180, "Lights")]
    check_deck(next(outcomes(saved(sheets, [cover, *sheets.duplex(11)]), {}, 1)), sheets, 11, common_back)


def test_a_document_is_refused(saved):
    prose = [
        ("text", 20, 30 + 6 * line, "Shuffle the deck and deal five cards to each player. " * 2) for line in range(35)
    ]
    with pytest.raises(GameError, match=r"no cards were found in cards\.pdf"):
        found_in(saved(Sheets(), [prose] * 3))


def test_reading_tells_its_progress(saved):
    steps = []
    with following_reading(lambda done, total: steps.append((done, total))):
        load(saved(SMALL, SMALL.fronts(18)))
    assert steps == [(0, 3), (1, 3), (2, 3)]


def outcomes(path, overrides, answers_left):
    """What is found unasked, or else after each way of answering."""
    try:
        load(path, overrides=overrides)
    except GameError as failure:
        (question,) = failure.problems
        assert isinstance(question, Question), question
        for each in question.answers if answers_left else ():
            yield from outcomes(path, overrides | each.overrides, answers_left - 1)
    else:
        yield printshop.prepare(load(path, overrides=overrides))


def random_deck(rng):
    width, bleed = rng.uniform(42, 70), rng.choice([0, 0, 0, 3])
    size, gap = (width, width * rng.uniform(1.2, 1.6)), 2 * bleed + rng.choice([0, 0, 3, 8])
    grid = tuple(int((paper - 22) / (side + gap)) for paper, side in zip(printshop.A4, size, strict=True))
    signs = [{"marks": "margins"}, {"marks": "lines", "style": "white"}]
    signs += [] if bleed else [{"outline": True, "style": "white"}, {"style": "border"}, {}]
    sheets = Sheets(
        size, grid, gap=gap, bleed=bleed, shift=(rng.uniform(-3, 3), rng.uniform(-3, 3)), **rng.choice(signs)
    )
    each = grid[0] * grid[1]
    count, way = rng.randint(3, 2 * each), rng.choice(["none", "duplex", "own", "last"])
    pages = {
        "none": sheets.fronts(count),
        "duplex": sheets.duplex(count),
        "own": sheets.duplex(count, own_back) if count % each % grid[0] else sheets.duplex(count),
        "last": [*sheets.fronts(count), sheets.page([BACK] * each)],
    }[way]
    has_own = way == "own" and count % each % grid[0]
    return replace(sheets), pages, count, None if way == "none" else own_back if has_own else common_back


@pytest.mark.parametrize("seed", range(14))
def test_a_random_deck_is_right_unasked_or_within_two_answers(saved, seed):
    rng = random.Random(seed)
    sheets, pages, count, back = random_deck(rng)
    producer = rng.choice([by_reportlab, by_reportlab, by_reportlab, printshop.flattened])
    faults = []
    for found in outcomes(saved(sheets, pages, producer=producer), {}, 2):
        try:
            return check_deck(found, sheets, count, back, slack=0.4)
        except AssertionError as fault:
            faults.append(f"{found.game.notes[0]} {fault}")
    pytest.fail(f"{sheets}: {faults}")
