"""Images of many cards, and the PDFs in a folder."""

import colorsys
import io
import random

import pypdf
import pytest
from importers.pdf.printshop import BACK, Sheets, by_reportlab, check_side, color_of
from PIL import Image, ImageDraw
from reportlab.pdfgen.canvas import Canvas
from support import face_pdf, render, run, write_game

from cutsheet import GameError, Question, load
from cutsheet.commands.prepare import prepare

POKER = (63.5, 88.9)
ONE = Sheets(size=POKER, grid=(1, 1), paper=POKER)
FOUR = Sheets(size=POKER, grid=(2, 2), marks="margins")


def sheet(path, numbers, grid=(3, 2), card=(400, 560), **options):
    """Cards with a dark border, which fill a black sheet."""
    image = Image.new("RGB", (grid[0] * card[0], grid[1] * card[1]))
    for place, number in enumerate(numbers):
        x, y = place % grid[0] * card[0], place // grid[0] * card[1]
        ImageDraw.Draw(image).rectangle((x, y, x + card[0] - 1, y + card[1] - 1), color_of(number), (30, 30, 60), 16)
    image.save(path, **options)
    return path


def game_of(path, **keys):
    return load(path, overrides={f"components.cards.{key.replace('_', '.', 1)}": text for key, text in keys.items()})


def question_of(path, overrides=None):
    with pytest.raises(GameError) as failure:
        load(path, overrides=overrides)
    return next(problem for problem in failure.value.problems if isinstance(problem, Question))


def numbers_on(game, side="front"):
    def number(piece):
        color = render(face_pdf(piece, side), 1)[0][30, 20].astype(int)
        return min(range(BACK + 1), key=lambda number: abs(color - color_of(number)).sum())

    return [number(piece) for piece in prepare(game).pieces]


@pytest.mark.parametrize(("name", "dpi"), [("a.png", 160), ("a.png", 96), ("a.jpg", 72)])
def test_a_sheet_is_asked_about_and_cut_at_the_cards_edges(tmp_path, name, dpi):
    question = question_of(sheet(tmp_path / name, range(5), dpi=(dpi, dpi)))
    assert question.picture and question.answers[0].overrides == {"components.cards.data.grid": "3x2"}
    game = load(tmp_path / name, overrides=question.answers[0].overrides)
    assert numbers_on(game) == [0, 1, 2, 3, 4]
    piece = prepare(game).pieces[1]
    assert (piece.outline.width, piece.outline.height) == pytest.approx(POKER, abs=0.01)
    row = render(face_pdf(piece), 10)[0][400]
    assert [row[x].max() < 80 for x in (3, 21, 30, -30, -21, -3)] == [True, True, False, False, True, True]


@pytest.mark.parametrize("count", [4, 23])
def test_black_places_do_not_hide_the_grid(tmp_path, count):
    image = Image.new("RGB", (2500, 2450))
    for place in range(count):
        x, y, draw = place % 10 * 250, place // 10 * 350, ImageDraw.Draw(image)
        draw.rectangle((x + 5, y + 5, x + 244, y + 344), "wheat")
        draw.rectangle((x + 25, y + 70, x + 224, y + 190), color_of(place))
    image.save(tmp_path / "a.png")
    assert question_of(tmp_path / "a.png").answers[0].words == "a.png is a sheet of 10 x 7 cards"


def test_a_card_takes_only_its_own_pixels_along(tmp_path):
    piece = prepare(game_of(sheet(tmp_path / "a.png", range(6)), data_grid="3x2")).pieces[0]
    pdf = face_pdf(piece)
    images = pypdf.PdfReader(io.BytesIO(pdf) if isinstance(pdf, bytes) else pdf).pages[0].images
    colors = {color for each in images for _, color in each.image.convert("RGB").getcolors(10**6)}
    assert colors & set(map(color_of, range(6))) == {color_of(0)}


def test_a_game_takes_a_sheet_as_data(tmp_path):
    sheet(tmp_path / "fronts.png", range(6))
    sheet(tmp_path / "backs.png", range(10, 16))
    game = "components: {cards: {kind: card, data: {file: fronts.png, grid: 3x2, backs: backs.png}}}"
    same, mirrored = question_of(path := write_game(tmp_path, game)).answers
    assert numbers_on(load(path, overrides=same.overrides), "back") == [10, 11, 12, 13, 14, 15]
    assert numbers_on(load(path, overrides=mirrored.overrides), "back") == [12, 11, 10, 15, 14, 13]


def test_a_drawing_can_be_a_sheet(tmp_path):
    cards = "".join(f'<rect x="{63.5 * n}" width="63.5" height="88.9" fill="rgb{color_of(n)}"/>' for n in range(3))
    size = 'width="190.5mm" height="88.9mm" viewBox="0 0 190.5 88.9"'
    (tmp_path / "a.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{cards}</svg>')
    assert numbers_on(game_of(tmp_path / "a.svg", data_grid="3x1")) == [0, 1, 2]


def test_a_folder_of_sheets_is_one_deck_with_its_back(tmp_path):
    sheet(tmp_path / "one.png", range(6))
    sheet(tmp_path / "two.png", [6, 7])
    sheet(tmp_path / "back.png", [BACK], (1, 1))
    game = load(tmp_path, overrides=question_of(tmp_path).answers[0].overrides)
    assert (numbers_on(game), numbers_on(game, "back")) == (list(range(8)), [BACK] * 8)
    assert [piece.name for piece in prepare(game).pieces[5:7]] == ["cards/one-6", "cards/two-1"]


def test_single_cards_beside_a_sheet_stay_whole(tmp_path):
    sheet(tmp_path / "many.png", range(6))
    sheet(tmp_path / "extra.png", [9], (1, 1), (750, 1050))
    for game in (
        load(tmp_path, overrides=question_of(tmp_path).answers[0].overrides),
        game_of(tmp_path, data_grid="3x2"),
    ):
        assert sorted(numbers_on(game)) == [0, 1, 2, 3, 4, 5, 9]


def test_the_size_of_a_sheets_cards_is_asked_if_nothing_tells_it(tmp_path):
    grid = {"components.cards.data.grid": "3x2"}
    for each in question_of(path := sheet(tmp_path / "a.png", range(6), card=(409, 585)), grid).answers:
        piece = prepare(load(path, overrides=grid | each.overrides)).pieces[5]
        assert f"{piece.outline.width:.3g}" in each.words


@pytest.mark.parametrize("dpi", [200, 72])
def test_the_image_of_a_page_has_its_cards_found(tmp_path, dpi):
    page = render(by_reportlab(FOUR, FOUR.fronts(4)), 200 / 25.4)[0]
    Image.fromarray(page).save(path := tmp_path / "a.png", dpi=(dpi, dpi))
    pieces = prepare(load(path, overrides=question_of(path).answers[0].overrides)).pieces
    assert len(pieces) == 4
    check_side(pieces[3], "front", 3, POKER, 0.5)


def pdfs(folder, **files):
    for name, (sheets, pages) in files.items():
        (folder / f"{name}.pdf").write_bytes(by_reportlab(sheets, pages))
    return folder


@pytest.mark.parametrize(
    "keys",
    [
        None,
        {"data_fronts": "*_avant", "data_backs": "*_arriere"},
        {"data_fronts": "*_avant.pdf", "data_backs": "*_arriere.pdf"},
        {"data_fronts": "cartes_avant.pdf", "data_backs": "cartes_arriere.pdf"},
        {"data_fronts": "avant", "data_backs": "arriere"},
        {"data_backs": "cartes_arriere"},
        {"data_common-back": "cartes_arriere.pdf#1"},
    ],
)
def test_two_pdfs_are_paired_by_an_answer_or_by_keys(tmp_path, keys):
    pdfs(tmp_path, cartes_avant=(ONE, ONE.fronts(3)), cartes_arriere=(ONE, [ONE.page([BACK])] * 3))
    game = game_of(tmp_path, **keys) if keys else load(tmp_path, overrides=question_of(tmp_path).answers[0].overrides)
    assert (numbers_on(game), numbers_on(game, "back")) == ([0, 1, 2], [BACK] * 3)


@pytest.mark.parametrize("target", ["", "cards.pdf"])
@pytest.mark.parametrize(("sheets", "pages"), [(ONE, 3), (FOUR, 1)])
def test_cards_and_backs_are_one_deck(tmp_path, target, sheets, pages):
    pdfs(tmp_path, cards=(sheets, sheets.fronts(5)), backs=(sheets, [sheets.page([BACK] * 4)] * pages))
    pieces = prepare(tmp_path / target).pieces
    assert len(pieces) == 5
    check_side(pieces[4], "back", BACK, POKER, 0.2)


def test_a_pdf_does_not_take_the_backs_of_a_stranger(tmp_path):
    pdfs(tmp_path, cards=(ONE, ONE.fronts(3)), other=(ONE, ONE.fronts(2)), backs=(ONE, [ONE.page([BACK])] * 2))
    assert [piece.back for piece in prepare(tmp_path / "cards.pdf").pieces] == [None] * 3


def test_a_pdf_that_is_said_to_have_no_backs_gets_none(tmp_path):
    pdfs(tmp_path, cards=(ONE, ONE.fronts(3)), backs=(ONE, [ONE.page([BACK])] * 2))
    none = {"components.cards.data.backs": "none"}
    leave = next(each for each in question_of(tmp_path, none).answers if "Leave" in each.words)
    for game in (load(tmp_path, overrides=none | leave.overrides), load(tmp_path / "cards.pdf", overrides=none)):
        assert [piece.back for piece in prepare(game).pieces] == [None] * 3


def drawn_card(rng, size):
    """Pastels, which are all about one grey."""
    color = tuple(round(255 * level) for level in colorsys.hsv_to_rgb(rng.random(), 0.4, 0.9))
    pen, (width, height) = ImageDraw.Draw(image := Image.new("RGB", size, color)), size
    for y in (0.13, 0.78):
        pen.text((width / 2, y * height), f"Gain {rng.randrange(99)}", "black", anchor="mm", font_size=width // 9)
    for _ in range(4):
        x, y = rng.uniform(0.15, 0.6) * width, rng.uniform(0.22, 0.45) * height
        pen.ellipse((x, y, x + width / 4, y + width / 5), tuple(rng.randrange(255) for _ in "rgb"))
    return image


def laid_out(path, count, grid, card, ground="black", margin=(0, 0), gap=0, **options):
    size = [2 * edge + number * (side + gap) - gap for edge, number, side in zip(margin, grid, card, strict=True)]
    image, rng = Image.new("RGB", size, ground), random.Random(count)
    for row, column in (divmod(place, grid[0]) for place in range(count)):
        image.paste(drawn_card(rng, card), (margin[0] + column * (card[0] + gap), margin[1] + row * (card[1] + gap)))
    image.save(path, **options)
    return path


@pytest.mark.parametrize(("count", "grid"), [(52, (10, 7)), (13, (5, 3)), (9, (3, 3)), (4, (2, 2)), (2, (2, 1))])
def test_the_grid_of_a_virtual_tables_sheet_is_offered_first(tmp_path, count, grid):
    path = laid_out(tmp_path / "a.jpg", count, grid, (250, 350) if count > 9 else (750, 1050))
    (first, *_), key = question_of(path).answers, "components.cards.data.grid"
    assert first.overrides == {key: "{}x{}".format(*grid)}
    assert len(load(path, overrides=first.overrides).components["cards"].rows) == count


def test_a_large_single_card_is_no_sheet(tmp_path):
    pips = Image.new("RGB", (1500, 2100), "white")
    for top in (400, 1450):
        ImageDraw.Draw(pips).ellipse((625, top, 875, top + 250), "red")
    pips.save(tmp_path / "two.png")
    assert len(load(tmp_path / "two.png").components["cards"].rows) == 1
    assert len(load(laid_out(tmp_path / "a.png", 1, (1, 1), (1500, 2100))).components["cards"].rows) == 1


@pytest.mark.parametrize(("margin", "dpi"), [((91, 155), 300), ((91, 155), 72), ((60, 60), 72)])
def test_the_gaps_of_a_sheet_are_on_no_card(tmp_path, margin, dpi):
    path = laid_out(tmp_path / "a.png", 9, (3, 3), (750, 1050), "white", margin, 24, dpi=(dpi, dpi))
    pieces = prepare(game_of(path, data_grid="3x3")).pieces
    assert (len(pieces), pieces[8].outline.width, pieces[8].outline.height) == pytest.approx((9, *POKER), abs=0.01)
    assert render(face_pdf(pieces[0]))[0][1:-1, 1:-1].min(axis=2).max() < 235


@pytest.mark.parametrize("is_illustrated", [False, True])
def test_rules_beside_cards_are_passed_over_or_asked_about(tmp_path, is_illustrated):
    sheet(tmp_path / "elf.png", [1], (1, 1), (750, 1050))
    rules, rng = Canvas(str(tmp_path / "rules.pdf")), random.Random(1)
    for _ in range(2):
        for line in range(40):
            words = rng.choices(["Each", "player", "draws", "a", "card", "and", "then", "discards"], k=16)
            rules.drawString(60, 780 - 15 * line, " ".join(words))
        rules.showPage()
    if is_illustrated:
        rules.wedge(100, 300, 400, 700, 20, 250, fill=1)
    rules.save()
    answers = question_of(tmp_path).answers if is_illustrated else ()
    leave = next((each.overrides for each in answers if "Leave rules.pdf" in each.words), {})
    assert is_illustrated or "no cards: rules.pdf" in run("build", tmp_path, "--out", tmp_path / "build").output
    assert numbers_on(load(tmp_path, overrides=leave)) == [1]
