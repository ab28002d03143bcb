"""What a rulebook's PDF shows."""

import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support import page_texts, render, require, run, write_game

from cutsheet.commands.prepare import prepare
from cutsheet.documents.rulebook import make_rulebook
from cutsheet.text.fonts import TYPEFACES

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
CYAN, MAGENTA = (0, 255, 255), (255, 0, 255)
PROSE = "Each player draws a card and plays it on the table. "
COVER = "cover: [{shape: rect, in: bleed, fill: '#0000ff'}, {text: '${rules.hand} cards', at: center}]"
TABLE = "| Card | Effect |\n|---|--:|\n" + "| Ember | Deal some fire to one foe |\n" * 3


def words(made):
    return " ".join(" ".join(page_texts(made.pdf)).split())


def patch(made, color, page=0):
    """The left, top, width and height, in millimetres, of all that has this colour."""
    ys, xs = np.nonzero((np.abs(render(made.pdf, 4, [page])[0].astype(int) - color) < 30).all(axis=2))
    return (xs.min() / 4, ys.min() / 4, (np.ptp(xs) + 1) / 4, (np.ptp(ys) + 1) / 4) if len(xs) else None


def place(made, word, page=0):
    """The left and the top of a word, in millimetres."""
    sheet = pypdfium2.PdfDocument(made.pdf)[page]
    text = sheet.get_textpage()
    left, _, _, top = text.get_charbox(text.search(word, match_case=True).get_next()[0])
    return left * 25.4 / 72, (sheet.get_height() - top) * 25.4 / 72


def fonts(made):
    """The fonts of the first page's own text."""
    used = pypdf.PdfReader(io.BytesIO(made.pdf)).pages[0]["/Resources"]["/Font"].values()
    return sorted(font.get_object()["/BaseFont"].split("+")[1].rsplit("-", 1)[0] for font in used)


def test_markdown_comes_out_as_live_text_in_order(book):
    made = book(
        '# Rules\n\n*For two*\n\n## Play\n\nDraw **${rules.hand}** "cards". <!-- hidden -->\n\n'
        "3. third\n4. fourth\n   - inner\n\n> Take care.\n\n| A | B |\n|---|---|\n| ${[1, 2] | join('*')} | x |\n\n"
        "`${rules.hand}` \\${a} $${b} $5 \\{fire}\n\n```\n${rules.hand}\n```"
    )
    assert words(made) == (
        "Rules For two Play Draw 5 “cards”. 3. third 4. fourth – inner Take care. A B 1*2 x "
        "${rules.hand} ${a} ${b} $5 {fire} ${rules.hand} Duel 1"
    )


def test_a_result_takes_card_markup_and_nothing_else(book):
    made = book("${components.spells.rows[0].effect}\n\n${components.spells.rows[1].effect}")
    assert words(made) == "Deal 3 # Draw | [two](x) <b> Duel 1"
    assert "SourceSans3-Bold" in fonts(made)
    assert patch(made, YELLOW)


def test_typst_syntax_is_only_text(book):
    text = '#panic() #import "@preview/x:1" $x^2$ @ref // c /* d */ ] ) = e'
    assert words(book(text)).replace("“", '"').replace("”", '"') == f"{text} Duel 1"


def test_a_long_address_wraps_and_can_still_be_copied(book):
    address = "https://example.org/" + "abcdefghij" * 12
    lines = page_texts(book(address).pdf)[0].split()[:-2]
    assert len(lines) == 2
    assert "".join(lines) == address


def test_an_icon_follows_the_size_of_its_text_and_sits_on_its_line(book):
    body, heading = book("Hit {fire} now"), book("## Hit {fire}")
    x, y, width, height = patch(body, YELLOW)
    assert (width, height) == pytest.approx((3.7, 3.7), abs=0.4)
    assert place(body, "Hit")[0] < x < place(body, "now")[0]
    assert y < place(body, "Hit")[1] < y + 1.2
    assert patch(heading, YELLOW)[3] == pytest.approx(5.6, abs=0.4)


@pytest.mark.parametrize(
    ("picture", "color", "size"),
    [
        ("![](piece:spells)", RED, (38.1, 53.3)),
        ("![](piece:spells/tide){width=30mm}", BLUE, (30, 42)),
        ("![](piece:spells/tide){side=back height=35mm}", GREEN, (25, 35)),
        ("![](piece:spells){rotate=90 width=42mm}", RED, (42, 30)),
        ("![](piece:fate){side=3 width=20mm}", CYAN, (20, 20)),
        ("![](square.svg){width=50%}", YELLOW, (80.8, 80.8)),
        ("![](square.svg){width=900mm}", YELLOW, (161.7, 161.7)),
        ("A ![](piece:spells){height=14mm} card", RED, (10, 14)),
        ("![](<my photo.png>)", BLUE, (50.8, 25.4)),
        ("![](my%20photo.png){width=40mm height=10mm}", BLUE, (20, 10)),
    ],
)
def test_pictures_have_the_size_asked_for(book, picture, color, size):
    photo = io.BytesIO()
    Image.new("RGB", (400, 200), BLUE).save(photo, "PNG")
    assert patch(book(picture, files={"my photo.png": photo.getvalue()}), color)[2:] == pytest.approx(size, abs=0.8)


def test_a_piece_is_cut_to_its_outline(book):
    page = render(book("![](piece:hexes){height=50mm}").pdf)[0]
    assert (page == MAGENTA).all(axis=2).sum() / 16 == pytest.approx(50 * 50 * 3**0.5 / 2, rel=0.03)


def test_captions_stand_under_a_row_of_figures_and_text_runs_beside_a_float(book):
    made = book("![Hot](piece:spells/ember)\n![Wet](piece:spells/tide)\n\n![](piece:hexes){float=left} Near\n\n- too")
    red, blue, hexagon = (patch(made, color) for color in (RED, BLUE, MAGENTA))
    assert red[1] == blue[1]
    for (x, y, width, height), word in ((red, "Hot"), (blue, "Wet")):
        assert x < place(made, word)[0] < x + width
        assert 0 < place(made, word)[1] - (y + height) < 5
    for word in ("Near", "too"):
        assert place(made, word)[0] > hexagon[0] + hexagon[2]
        assert place(made, word)[1] < hexagon[1] + hexagon[3]


@pytest.mark.parametrize(("wide", "width"), [("true", 160), ("false", 84.5)])
def test_a_diagram_keeps_its_size_or_shrinks_to_its_column(book, wide, width):
    nodes = "[{shape: rect, fill: '#0000ff'}, {piece: spells/ember, at: center, height: 50%}]"
    diagram = f"```diagram\nsize: 160mm x 80mm\nwide: {wide}\ncaption: For ${{rules.hand}}\nnodes: {nodes}\n```"
    made = book(diagram, "columns: 2")
    assert patch(made, BLUE)[2:] == pytest.approx((width, width / 2), abs=0.6)
    assert patch(made, RED)[3] == pytest.approx(width / 4, abs=0.6)
    assert "For 5" in words(made)


def test_the_list_of_components_counts_and_shows_them(book):
    made = book("[[components]]")
    assert words(made) == "7 × spells 2 × hexes 1 × fate Duel 1"
    assert all(patch(made, color) for color in (RED, BLUE, MAGENTA, CYAN))
    chosen = book("```components\nspells/tide: waves, of ${rules.hand}\n```")
    assert words(chosen) == "4 waves, of 5 Duel 1"
    assert not patch(chosen, RED)


def test_a_table_from_data_has_a_row_for_each_item(book):
    columns = "{'No.': '${loop.index}', Card: '![](piece:spells/${card.id}) ${card.id}'}"
    made = book(f"```table\nfor: card in components.spells.rows\ncolumns: {columns}\n```")
    assert words(made) == "No. Card 1 ember 2 tide Duel 1"
    assert patch(made, RED)[1] < patch(made, BLUE)[1]


def test_a_long_table_repeats_its_header(book):
    pages = page_texts(book(TABLE + "| Tide | Draw |\n" * 60).pdf)
    assert [page.split()[:2] for page in pages] == [["Card", "Effect"]] * 2
    assert "".join(pages).count("Tide") == 60


def test_contents_bookmarks_and_links_lead_to_the_right_pages(book):
    made = book(
        "# Rules\n\n[[contents]]\n\n## Set up\n\n[End](#the-end) [web](https://example.org/a)\n\n[[pagebreak]]\n\n"
        "### Deal ${rules.hand}\n\nx\n\n[[pagebreak]]\n\n## The {fire} end\n\ny",
        COVER,
    )
    pages, reader = page_texts(made.pdf), pypdf.PdfReader(io.BytesIO(made.pdf))
    assert made.pages == len(pages) == 4
    assert pages[0] == "5 cards"
    assert " ".join(pages[1].split()).startswith("Set up 2 Deal 5 3 The end 4 Set up")
    first, (inner,), last = reader.outline
    marks = [(mark.title, reader.get_destination_page_number(mark)) for mark in (first, inner, last)]
    assert marks == [("Set up", 1), ("Deal 5", 2), ("The end", 3)]
    links = [link.get_object() for link in reader.pages[1]["/Annots"]]
    assert links[-1]["/A"]["/URI"] == "https://example.org/a"
    assert reader.get_destination_page_number(reader.named_destinations[links[-2]["/Dest"]]) == 3
    assert reader.metadata.title == "Duel"


def test_columns_give_way_on_a_small_page(book):
    text = "First\n\n[[columnbreak]]\n\nSecond\n\n[[columnbreak]]\n\nThird"
    made = book(text, "columns: 3, margin: 15mm")
    assert [place(made, word)[0] for word in ("First", "Second", "Third")] == pytest.approx([15, 77.5, 140], abs=0.6)
    assert book(text, "columns: 2", size=(127, 203)).pages == 1
    small = book(text, "columns: 3", size=(90, 127))
    assert small.pages == 1
    assert place(small, "Third")[0] == pytest.approx(place(small, "First")[0], abs=0.5)


def test_the_page_is_the_vendors_else_the_components_else_the_papers(book):
    def size(made):
        return [side * 25.4 / 72 for side in pypdfium2.PdfDocument(made.pdf)[0].get_size()]

    assert size(book("x", paper=(215.9, 279.4))) == pytest.approx([215.9, 279.4], abs=0.01)
    assert size(book("x", "size: a5")) == pytest.approx([148, 210], abs=0.01)
    assert size(book("x", "size: a5", size=(100, 120), bleed=3)) == pytest.approx([106, 126], abs=0.01)


@pytest.mark.parametrize("size", [(63.5, 88.9), (127, 203.2), (203.2, 120)])
def test_a_booklet_bleeds_its_cover_and_keeps_all_the_rest_safe(book, size):
    text = (
        f"## Incomprehensibilities\n\n{PROSE * 9}\n\n{TABLE}\n{'w' * 150}\n\n> {PROSE * 40}Last\n\n[[components]]\n\n"
        f"![{PROSE * 30}Caption](piece:spells){{width=300mm}}\n\n```\n{'=' * 200}\n```\n\n"
        f"| A |\n|-|\n| {PROSE * 60}Cell |"
    )
    made = book(text, f"columns: 2, {COVER}", size=size, bleed=3, safe=7, multiple=4)
    cover, *inside = render(made.pdf)
    assert made.pages % 4 == 0
    assert (cover[[0, 0, -1, -1], [0, -1, 0, -1]] == BLUE).all()
    trim = pypdf.PdfReader(io.BytesIO(made.pdf)).pages[1].trimbox
    assert [edge * 25.4 / 72 for edge in trim] == pytest.approx([3, 3, size[0] + 3, size[1] + 3], abs=0.01)
    for page in inside:
        page[39:-39, 39:-39] = 255
        assert page.min() == 255
    assert all(word in words(made) for word in ("Last", "Caption", "Cell"))


def test_styles_set_the_type(book):
    made = book("## Hit\n\ntext", "styles: {heading: loud}")
    assert words(made).startswith("HIT text")
    assert patch(made, RED)[3] > 20 * 25.4 / 72 * 0.65  # capitals, and the rule under them


def test_fonts_are_chosen_by_file_and_not_by_family(book):
    files = {"a.ttf": (TYPEFACES / "SourceSans3-BoldItalic.ttf").read_bytes()}
    made = book("plain ⚀", files=files, more="fonts: {own: a.ttf}\nfont: own\n")
    assert fonts(made) == ["NotoSansSymbols2-Regular", "SourceSans3-BoldItalic"]
    assert words(made) == "plain ⚀ Duel 1"


def test_a_missing_bold_or_italic_is_imitated(book):
    def page(text):
        files = {"a.ttf": (TYPEFACES / "SourceSans3-Regular.ttf").read_bytes()}
        made = book(text, files=files, more="fonts: {own: a.ttf}\nfont: own\n")
        return 255 - render(made.pdf, 8)[0][:800, :, 0].astype(int)

    plain, bold, italic = page("l"), page("**l**"), page("*l*")
    assert bold.sum() > 1.2 * plain.sum()
    rows = np.nonzero(italic.max(axis=1) > 150)[0]
    assert italic[rows[1]].argmax() > italic[rows[-4]].argmax() + 1


def test_a_font_collection_serves_as_a_fallback(book):
    path = require(file="/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
    files = {"a.ttf": (TYPEFACES / "SourceSans3-Regular.ttf").read_bytes(), "b.ttc": Path(path).read_bytes()}
    made = book("Draw 火の玉", files=files, more="fonts: {own: {regular: a.ttf, fallback: b.ttc}}\nfont: own\n")
    assert words(made) == "Draw 火の玉 Duel 1"


def test_low_ink_spares_the_cover_and_the_pictures(book):
    full, low = (
        [(255 - page.astype(int)).sum() for page in render(book("![](piece:spells)", COVER, low_ink=low).pdf, 2)]
        for low in (False, True)
    )
    assert all(0 < spared < whole / 4 for spared, whole in zip(low, full, strict=True))


def test_a_dark_cover_keeps_its_words_in_low_ink(book):
    assert "5 cards" in page_texts(book("Play.", COVER, low_ink=True).pdf)[0]


def test_a_picture_is_stored_once(book):
    noise = io.BytesIO()
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (200, 200, 3), np.uint8)).save(noise, "PNG")
    once, often = (len(book("![](n.png)\n\n" * n, files={"n.png": noise.getvalue()}).pdf) for n in (1, 30))
    assert often < 1.1 * once


def test_another_process_writes_the_same_bytes(game_with, tmp_path):
    game = game_with(f"# Rules\n\n[[contents]]\n\n## A {{fire}} ⚀\n\n`x` *y*\n\n[[components]]\n\n{TABLE}", COVER)
    assert run("build", game, "--paper", "a4", "--out", tmp_path / "a").exit_code == 0
    command = ["-c", "from cutsheet.cli import main; main()", "build", game, "--paper", "a4", "--out", tmp_path / "b"]
    other = {**os.environ, "PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "SOURCE_DATE_EPOCH": "86400"}
    subprocess.run([sys.executable, *command], check=True, env=other, capture_output=True)
    for name in ("rulebook.pdf", "guide.pdf"):
        first, second = (next((tmp_path / out).rglob(name)).read_bytes() for out in "ab")
        assert first == second


FRAGMENTS = [
    *("\n", "\n\n", " ", "    ", "# ", "## ", "- ", "1. ", "> ", "*", "**", "`", "```", "|", "\n|-|\n", "---", "\\"),
    *("word", "${rules.a}", "${", "}", "{", "[", "](#", ")", "![", "](piece:c)", "{float=left}", "<", "<br>", "&#0;"),
    *("[[contents]]", "[[pagebreak]]", "[[columnbreak]]", "[[components]]", "```diagram\n", "```table\n", "\ufdd0"),
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25))
def test_any_text_gives_a_book_or_a_located_problem(tmp_path_factory, fragments):
    game = "rules: {a: 1}\ncomponents: {c: {kind: card, front: []}, b: {kind: rulebook, source: b.md, columns: 2}}"
    prepared = prepare(write_game(tmp_path_factory.mktemp("game"), game, {"b.md": "".join(fragments).encode()}))
    made = make_rulebook(prepared.layout, prepared.game.components["b"], (210, 297))
    assert made.pdf.startswith(b"%PDF") != prepared.report.failed
    assert all(problem.pos.file.name == "b.md" for problem in prepared.report.problems)


def test_rich_text_from_a_card_prints_its_words_and_a_gradient_colours_a_heading(tmp_path):
    game = """
        markup: rich
        styles: {burn: {color: {linear: [red, blue]}}}
        components:
          cards: {kind: card, data: [{text: "Deal {burn: 3 damage}."}]}
          book: {kind: rulebook, source: rules.md, styles: {heading: burn}}
    """
    write_game(tmp_path, game, {"rules.md": "## Fire\n\nIt says: ${components.cards.rows[0].text}\n"})
    assert run("build", tmp_path, "--only", "book", "--out", tmp_path / "out").exit_code == 0
    assert "It says: Deal 3 damage." in page_texts(tmp_path / "out" / tmp_path.name / "rulebook.pdf")[0]


def test_an_emoji_that_names_an_icon_is_that_icon(game_with):
    path = game_with("Deal 2 🔥 to a foe.")
    path.write_text(path.read_text("utf-8").replace("icons: {", "icons: {🔥: square.svg, "), "utf-8")
    prepared = prepare(path)
    made = make_rulebook(prepared.layout, prepared.game.components["rulebook"], (210, 297))
    assert patch(made, YELLOW) and prepared.report.problems == ()
