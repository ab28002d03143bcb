"""A PDF of cards, from the command line to the sheets."""

import pypdf
import pypdfium2
import pytest
from importers.pdf.printshop import BACK, Sheets, by_reportlab, check_side, color_of, found_in
from PIL import Image
from support import face_pdf, pieces_of, render, run, write_game

from cutsheet import GameError, load
from cutsheet.commands.prepare import prepare

SHEETS = Sheets(size=(63.5, 88.9), grid=(2, 2), marks="margins")


@pytest.fixture
def pdf(tmp_path):
    (tmp_path / "cards.pdf").write_bytes(by_reportlab(SHEETS, SHEETS.duplex(5)))
    return tmp_path / "cards.pdf"


def build(game, *options):
    result = run("build", game, "--paper", "letter", "--out", game.parent / "build", *options)
    assert (result.exit_code, result.stderr) == (0, "")
    return result


def area_of(color, pages):
    """In square millimetres."""
    return sum((page == color).all(axis=2).sum() for page in pages) / 4


@pytest.mark.parametrize("layout", ["duplex", "fold", "glue", "manual"])
def test_every_layout_prints_every_side(pdf, layout):
    said = build(pdf, "--layout", layout).stdout
    assert "cards.pdf has 5 cards of 63.5mm x 88.9mm (poker), 2 x 2 to a page, found by crop marks." in said
    assert "Every second page holds backs." in said
    pages = [page for file in pdf.parent.glob("build/cards/cards-*.pdf") for page in render(file, 2)]
    for number, copies in (*((number, 1) for number in range(5)), (BACK, 5)):
        assert 0.95 < area_of(color_of(number), pages) / copies / (63.5 * 88.9) < 1.4


def test_cards_stay_vector_and_each_page_is_stored_once(pdf):
    build(pdf)
    sheets = pdf.parent / "build/cards/cards-letter.pdf"
    assert not [image for page in pypdfium2.PdfDocument(sheets) for image in page.get_objects([3], max_depth=15)]
    reader = pypdf.PdfReader(sheets)
    streams = [thing.get_data() for thing in map(reader.get_object, reader.xref[0]) if hasattr(thing, "get_data")]
    assert [sum(stream.count(words) for stream in streams) for words in (b"(Card 0 ", b"(Card 4 ")] == [1, 1]


@pytest.mark.parametrize(
    "changes", [{}, {"outline": True}, {"outline": True, "gap": 2, "radius": 3}, {"gap": 2, "bleed": 1}]
)
def test_bleed_has_the_cards_own_colour_and_no_neighbour_or_line(tmp_path, changes):
    sheets = Sheets(**changes)
    (tmp_path / "a.pdf").write_bytes(by_reportlab(sheets, sheets.fronts(9)))
    pixels = render(face_pdf(found_in(tmp_path / "a.pdf", size="euro-poker").pieces[4], bleed=4), 8)[0][1:-1, 1:-1]
    pixels[60:-60, 60:-60] = color_of(4)
    assert abs(pixels.astype(int) - color_of(4)).max() < 12


def test_the_files_own_bleed_is_kept(tmp_path):
    sheets = Sheets(grid=(2, 2), gap=8, marks="margins", bleed=3)
    under = [("rect", x - 3, y - 3, 69, 94, 0, (0, 200, 200)) for x, y in sheets.places()]
    marks = [part for part in sheets.page([]) if part[0] == "line"]
    (tmp_path / "a.pdf").write_bytes(by_reportlab(sheets, [under + Sheets(grid=(2, 2), gap=8).page(range(4)) + marks]))
    assert render(face_pdf(found_in(tmp_path / "a.pdf").pieces[0], bleed=3))[0][200, [1, 10, 14]].tolist() == [
        [0, 200, 200],
        [0, 200, 200],
        list(color_of(0)),
    ]


def test_a_new_edition_reprints_only_the_card_that_changed(pdf):
    build(pdf)
    assert run("printed", pdf, "--out", pdf.parent / "build").exit_code == 0
    pages = SHEETS.duplex(5)
    pages[0] = SHEETS.page([0, 1, 7, 3])
    pdf.write_bytes(by_reportlab(SHEETS, pages, pageCompression=0))
    assert "1 new or changed piece" in build(pdf, "--changed").stdout


@pytest.mark.parametrize("target", ["png", "svg", "gamecrafter", "mpc", "tts"])
def test_exports(pdf, target):
    result = run("export", pdf, "--to", target, "--out", pdf.parent / "out")
    assert (result.exit_code, result.stderr) == (0, "")
    assert [file for file in (pdf.parent / "out").rglob("*") if file.suffix in (".png", ".svg", ".jpg")]


def test_a_game_takes_a_pdf_as_data(pdf):
    game = """
        components:
          spells: {kind: card, count: 2, data: {file: cards.pdf, grid: 2x2, pages: 1..2, backs: duplex}}
          all: {kind: card, data: cards.pdf, size: 50mm x 70mm}
    """
    pieces = pieces_of(write_game(pdf.parent, game))
    assert [(piece.name, piece.count) for piece in pieces[3:5]] == [("spells/page1-4", 2), ("all/page1-1", 1)]
    check_side(pieces[0], "back", BACK, SHEETS.size, 0.2)
    assert pieces[-1].outline.height == 70
    assert "They are scaled to 50mm x 70mm." in load(pdf.parent).notes[1]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("{file: cards.pdf, grid: nine}", "'nine' is not a grid"),
        ("{file: cards.pdf, pages: 3..9}", "cards.pdf has no page 5"),
        ("{file: cards.pdf, pages: 3..1}", "is not a page or a range"),
        ("{file: cards.pdf, backs: duplx}", "did you mean 'duplex'"),
        ("{file: cards.pdf, sheet: a}", "`sheet` is not for a PDF"),
        ("{rows: [{name: a}], grid: 3x3}", "`grid` is only for a PDF of cards"),
    ],
)
def test_wrong_keys(pdf, data, message):
    with pytest.raises(GameError, match=f"game.yaml:1.*(\n.*)?{message}"):
        load(write_game(pdf.parent, f"components: {{cards: {{kind: card, data: {data}}}}}"))


def test_a_folder_of_decks_single_cards_and_rules(tmp_path):
    one = Sheets(size=SHEETS.size, grid=(1, 1), paper=SHEETS.size)
    prose = [("text", 20, 30 + 6 * line, "Deal five cards to each player.") for line in range(30)]
    files = {
        "heroes-fronts.pdf": (SHEETS, SHEETS.fronts(3)),
        "heroes-backs.pdf": (SHEETS, [SHEETS.page([20, 21, 22], "columns")]),
        "items.pdf": (SHEETS, SHEETS.fronts(2)),
        "goblin[2].pdf": (one, [one.page([7])]),
        "back.pdf": (one, [one.page([BACK])]),
        "how to play.pdf": (SHEETS, [prose]),
    }
    for name, (sheets, pages) in files.items():
        (tmp_path / name).write_bytes(by_reportlab(sheets, pages))
    (tmp_path / "torn.pdf").write_bytes(b"%PDF-1.4")
    Image.new("RGB", (750, 1050), "red").save(tmp_path / "orc.png")
    with pytest.raises(GameError, match=r"torn.pdf: error: this PDF is damaged(.|\n)*data.leave-out=torn.pdf"):
        load(tmp_path)
    with pytest.raises(GameError, match=r"how to play.pdf(.|\n)*data.leave-out"):
        load(tmp_path, overrides={"components.torn.data.leave-out": "torn.pdf"})
    prepared = prepare(load(tmp_path, overrides={"components.cards.data.leave-out": "[torn.pdf, how to play.pdf]"}))
    pieces = {piece.name: piece for piece in prepared.pieces}
    assert (len(pieces), pieces["cards/goblin"].count) == (7, 2)
    for name, front, back in (("cards/goblin", 7, BACK), ("heroes/page1-3", 2, 22), ("items/page1-2", 1, BACK)):
        check_side(pieces[name], "front", front, SHEETS.size, 0.2)
        check_side(pieces[name], "back", back, SHEETS.size, 0.2)
    assert not prepared.report.problems
