"""A rulebook has the keywords, named styles and labelled icons of the game's cards."""

import ctypes
import io
from pathlib import Path
from typing import NamedTuple

import numpy as np
import openpyxl
import pypdfium2
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from support import page_texts, render, require, run, write_game

from cutsheet.changes.hashing import scene_hash
from cutsheet.commands.prepare import prepare
from cutsheet.documents.rulebook import make_rulebook, read_rulebook
from cutsheet.text.fonts import TYPEFACES

RED, BLUE, YELLOW, INK = (255, 0, 0), (0, 0, 255), (255, 255, 0), (28, 33, 41)
GAME = """
title: Duel
rules: {cost: 4, tone: blue, said: "{hot: Deal} {coin 2} to a Guard"}
icons: {coin: coin.svg, "♥": coin.svg}
styles:
  hot: {color: red, bold: true}
  also-hot: {color: "#ff0000", bold: true, gap: 1mm}
  big: {size: 20pt}
  vast: {size: 300pt}
  other: {font: other.ttf}
  loud: {case: upper, tracking: 0.5}
  quiet: {case: none, bold: false}
  ringed: {color: white, stroke: blue, stroke-width: 0.5mm}
  by-row: {color: $tone, bold: true}
  by-rule: {color: "${rules.tone}"}
  broken: {color: "${rules.nope}"}
  no-keywords: {keywords: false}
  numbered: {number: coin}
  unseen: {color: none}
  hollow: {color: none, stroke: blue}
  blackout: {fill: black, color: black}
  night: {fill: black, color: white}
  dusk: {fill: "#101840"}
  day: {fill: ivory, color: red}
components:
  cards: {kind: card, data: DATA, front: [{shape: rect, fill: black}]}
  rulebook: {kind: rulebook, source: rules.md, KEYS}
"""
HOUSE = "markup: rich\nkeywords: {Guard: hot, First Strike: hot}\n"
FILES = {
    "coin.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="#ff0"/></svg>',
    "other.ttf": (TYPEFACES / "SourceSans3-Italic.ttf").read_bytes(),
}


class Letter(NamedTuple):
    text: str
    color: tuple[int, int, int]
    size: float
    font: str
    x: float  # points
    y: float


class Book:
    warnings = 0  # that its PDF is expected to come with

    def __init__(self, folder, markdown, house=HOUSE, keys="", data="[{id: a}]", files=None, low_ink=False):
        text = GAME.replace("KEYS", keys).replace("DATA", data) + house
        prepared = prepare(write_game(folder, text, {"rules.md": markdown, **FILES, **(files or {})}))
        component = prepared.game.components["rulebook"]
        self.manuscript = read_rulebook(prepared.layout, component)
        self._make = lambda: make_rulebook(prepared.layout, component, (210, 297), low_ink=low_ink).pdf
        self._report = prepared.report

    @property
    def problems(self):
        return self._report.problems

    @property
    def pdf(self):
        made = self._make()
        assert [problem.severity for problem in self.problems] == ["warning"] * self.warnings
        return made

    @property
    def letters(self):
        """Of the first page, without its foot."""
        raw, page, found = pypdfium2.raw, pypdfium2.PdfDocument(self.pdf)[0], []
        text = page.get_textpage()
        for index in range(text.count_chars()):
            channels, name = [ctypes.c_uint() for _ in "rgba"], ctypes.create_string_buffer(80)
            x, y = ctypes.c_double(), ctypes.c_double()
            raw.FPDFText_GetFillColor(text, index, *channels)
            raw.FPDFText_GetFontInfo(text, index, name, 80, None)
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            character, size = chr(raw.FPDFText_GetUnicode(text, index)), raw.FPDFText_GetFontSize(text, index)
            if character.isprintable() and character.strip() and y.value > 60:
                color = tuple(channel.value for channel in channels[:3])
                found.append(Letter(character, color, round(size, 1), name.value.decode(), x.value, y.value))
        return found

    def words(self, color=None):
        return "".join(letter.text for letter in self.letters if color in (None, letter.color))

    def where(self, color):
        return np.abs(render(self.pdf, 10)[0].astype(int) - color).max(axis=2) < 40


@pytest.fixture
def book(tmp_path):
    return lambda *arguments, **keywords: Book(tmp_path, *arguments, **keywords)


EVERYWHERE = """# a X

*b X*

[[contents]]

## c X

d X

- e X

> f X

| g X |
|---|
| h X |

![i X](coin.svg)

```table
for: 1
columns: {"j X": "k X"}
```

```components
cards: "l X"
```
"""


@pytest.mark.parametrize("typed", ["Guard", "{hot: Guard}", "{red: Guard}", "${'{hot: Guard}'}"])
def test_styles_reach_every_part_of_a_book(book, typed):
    house = HOUSE if typed == "Guard" else "markup: rich"
    assert book(EVERYWHERE.replace("X", typed), house).words(RED) == "Guard" * 13


@pytest.mark.parametrize("markup", ["rich", "basic"])
def test_keywords_are_whole_words_outside_code_and_addresses(book, markup):
    text = """First
    Strike, Gu*ard*, Guardian `Guard` <https://a.org/Guard> www.Guard.org Guard@a.org [it](https://a.org/Guard)

    [Guard](https://a.org) ${'Gua'}rd\n\n```\nGuard\n```""".replace("    ", "")
    assert book(text, HOUSE.replace("rich", markup)).words(RED) == "FirstStrike" + "Guard" * 3


def test_keywords_can_be_turned_off(book):
    text = "## Guard\n\n#### Guard\n\n[[contents]]\n\nGuard"
    assert book(text, keys="styles: {heading: no-keywords}").words(RED) == "Guard"
    assert book(text, HOUSE.replace("rich", "none")).words(RED) == ""


def test_a_keyword_keeps_the_size_of_a_heading_and_the_contents_have_one_size(book):
    letters = book("[[contents]]\n\n## A K {big: B}\n\nK", "markup: rich\nkeywords: {K: big}").letters
    assert [letter.size for letter in letters] == [10.5] * 4 + [15.8, 15.8, 20, 20]


def test_a_named_style_sets_font_size_case_and_height(book):
    a, b, c, d, e, f, g = book("a{other: b}{big: c}{loud: de}{super: f}{sub: g}").letters
    assert "It" in b.font and "It" not in a.font and (a.size, c.size) == (10.5, 20)
    assert (d.text, e.text) == ("D", "E") and e.x - d.x > 10.5
    assert f.y > a.y + 3 and g.y < a.y - 1 and f.size == g.size == 6.8


def test_a_style_can_undo_that_of_its_heading(book):
    a, b = book("## a{quiet: b}", keys="styles: {heading: loud}").letters
    assert (a.text, "Bold" in a.font, b.text, "Bold" in b.font) == ("A", True, "b", False)


@pytest.mark.parametrize(("style", "below"), [("underline", True), ("strike", False)])
def test_lines_under_and_through(book, style, below):
    made = book(f"{{red big {style}: H\u2003H}}")
    first, second = made.letters
    [rows] = np.nonzero(made.where(RED)[:, round((second.x - 5) * 25.4 / 7.2)])
    assert (297 - rows.mean() / 10 < first.y * 25.4 / 72) == below


@pytest.mark.parametrize("style", ["small-caps", "small-caps italic"])
def test_small_capitals_are_real_or_imitated(book, style):
    rows = [np.flatnonzero(book(f"{{red big {style}: {c}}}").where(RED).any(axis=1)) for c in "Hh"]
    assert 0.7 < len(rows[1]) / len(rows[0]) < 0.85


def test_a_halo_lies_under_its_letters(book):
    made = book("{ringed big: I}")
    ring = made.where(BLUE)
    ys, xs = np.nonzero(ring)
    assert not ring[round(ys.mean()), round(xs.mean())] and np.ptp(xs) > 12


def test_large_type_keeps_within_the_page(book):
    columns = np.flatnonzero(book("{vast red: Enormous}").where(RED).any(axis=0))
    assert columns[0] > 240 and 1700 < columns[-1] < 1860


@pytest.mark.parametrize("low_ink", [False, True])
@pytest.mark.parametrize("typed", ["{coin 4}", "{coin ${rules.cost}}", "{coin\n4}", "{4}", "${'{coin 4}'}"])
def test_a_label_is_printed_on_its_icon(book, typed, low_ink):
    made = book(typed, keys="styles: {body: numbered}", low_ink=low_ink)
    ys, xs = np.nonzero(made.where(YELLOW))
    label = np.argwhere(made.where((0, 0, 0))[ys.min() : ys.max(), xs.min() : xs.max()])
    assert np.ptp(ys) == pytest.approx(37, abs=2) and made.words() == "4"
    assert (label.min(axis=0) + label.max(axis=0)) / 2 == pytest.approx([18, 18], abs=2)


def test_a_sign_is_its_icon_under_basic_markup_too(book):
    assert book("a ♥ `♥`", "").words() == "a♥" and book("a ♥", "markup: none").words() == "a♥"


def test_basic_markup_prints_rich_markup_as_typed(book):
    made = book("{hot: a} {coin 3}", "")
    made.warnings = 2
    assert made.words(INK) == "{hot:a}{coin3}"


@pytest.mark.parametrize(("language", "printed"), [("sv", "”a’b’”"), ("ru", "«a„b“»"), ("de-CH", "«a‹b›»")])
def test_quotes_are_those_of_the_cards(book, language, printed):
    assert book("\"a 'b'\"", f"language: {language}").words(INK) == printed


def test_spans_live_with_markdown(book):
    made = book(r'{red: a **b** [c](https://a.org) `}` {1, 2} \} "d"} {1, 2} [{x] \{red: e} `{red: f}` {10:30} }')
    assert made.words(RED) == "abc}{1,2}}“d”"
    assert made.words(INK) == "{1,2}[{x]{red:e}{red:f}{10:30}}"


def test_styled_text_is_never_typst(book):
    assert "".join(page_texts(book("{hot: #panic() $x$ ]} {coin #a}").pdf)[0].split()).startswith("#panic()$x$]")


def test_a_value_is_read_as_card_text_within_the_span_round_it(book):
    made = book("{${rules.tone}: ${rules.said}}")
    assert (made.words(RED), made.words(BLUE)) == ("Deal", "toaGuard")


def test_a_cell_keeps_its_formatting(book):
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["name", "text"])
    workbook.active.append(["A", CellRichText(["Draw ", TextBlock(InlineFont(b=True, color="FFFF0000"), "two")])])
    workbook.save(saved)
    table = "```table\nfor: card in components.cards.rows\ncolumns: {a: '${card.text}'}\n```"
    text = "${components.cards.rows[0].text}\n\n" + table
    for house, red in (("markup: rich", "twotwo"), ("", "")):
        assert book(text, house, data="cards.xlsx", files={"cards.xlsx": saved.getvalue()}).words(RED) == red


def test_a_style_may_read_rules_and_does_without_a_row(book):
    made = book("{by-row: a} {by-rule: b}")
    a, b = made.letters
    assert (a.color, "Bold" in a.font, b.color) == (INK, True, BLUE) and made.manuscript.rules == {"rules.tone"}


def test_a_colour_for_dark_cards_can_be_read_on_the_page(book):
    white, gold, on_black, black = book(
        "{white: a} {gold: b}\n\n> {gold: c} {black: d}", keys="styles: {callout: night}"
    ).letters
    assert white.color == INK and gold.color[2] == 0 and 120 < gold.color[1] < gold.color[0] < 170
    assert (on_black.color, black.color) == ((255, 215, 0), (255, 255, 255))


def test_a_faint_colour_is_made_opaque(book):
    assert book("{red 10%: a}").where(RED).any()


def test_links_code_and_bullets_can_be_read_in_a_dark_callout(book):
    bullet, link, code = book("> - [a](https://example.org) `b`", keys="styles: {callout: night}").letters
    assert (bullet.color, link.color, code.color) == ((255, 255, 255), (255, 255, 255), INK)


def test_only_what_shows_is_in_the_book(book):
    tinted = FILES["coin.svg"].replace("#ff0", "currentColor")
    assert book("a {unseen: b {coin 2}} {hollow: c}").words().strip("c") == "a2"
    assert book("a {unseen: b {coin 2}}", files={"coin.svg": tinted}).words() == "a"
    assert book("a\n\n> b {red: c}", keys="styles: {callout: blackout}").words() == "ac"


@pytest.mark.parametrize("text", ["{white: not}", "{black: not}", "{gold: not}"])
@pytest.mark.parametrize("start", ["", "> "])
def test_quoted_words_in_any_colour_are_printed_as_typed_ones_are(book, start, text):
    quoted, typed = (
        book(f"{start}may {words} go", keys="styles: {callout: night}").letters for words in (f"${{'{text}'}}", text)
    )
    assert "".join(letter.text for letter in quoted) == "maynotgo" and quoted == typed


def in_callout(markdown):
    return "".join(f"> {line}\n" for line in markdown.splitlines())


@pytest.mark.parametrize("style", ["night", "dusk"])
def test_all_in_a_dark_callout_can_be_read(book, style):
    markdown = EVERYWHERE.replace("X", "{navy: X}") + "\n| m |\n|-|\n| n |\n| o |\n\n---\n\n[[components]]"
    made = book(in_callout(markdown), keys=f"styles: {{callout: {style}}}")
    assert set("abcdefghijklmno×") <= set(made.words()) and made.words() == made.words((255, 255, 255))
    page = render(made.pdf, 72 / 25.4)[0]
    for letter in made.letters:  # so no pale stripe lies under one
        x, y = round(letter.x), len(page) - round(letter.y)
        assert page[y - 4 : y, x - 2 : x + 2].min(axis=(0, 1)).max() < 120, letter


def test_a_pale_callout_keeps_the_colours_of_the_page(book):
    markdown = "## a\n\n| b |\n|-|\n| c |\n\n![d](coin.svg)"
    outside, inside = (book(text, keys="styles: {callout: day}").letters for text in (markdown, in_callout(markdown)))
    assert [letter.color for letter in inside] == [letter.color for letter in outside]


def test_a_heading_that_is_white_anyway_has_the_same_digest(book):
    books = [book(text, keys="styles: {callout: night}") for text in ("> ## a", "> ## {white: a}")]
    assert len({each.manuscript.digest(scene_hash) for each in books}) == 1


@pytest.mark.parametrize("markdown", ["{red: ~~a {coin} b~~}", "{red underline: a {coin} b}"])
def test_a_line_through_or_under_words_goes_on_across_an_icon(book, markdown):
    red = book(markdown).where(RED)
    assert red.sum(axis=1).max() > 0.9 * np.ptp(np.flatnonzero(red.any(axis=0)))


@pytest.mark.parametrize(("language", "read"), [("language: en", "It’s“so”"), ("language: fr", "It’s«so»"), ("", None)])
def test_quoted_text_has_the_quotation_marks_of_its_card(book, language, read):
    made = book("${components.cards.rows[0].text}", language, data="""[{text: 'It''s "so"'}]""")
    assert made.words() == (read or 'It\'s"so"')


def test_a_quoted_slip_is_a_warning_and_an_escaped_expression_is_none(book):
    [problem] = book("${'**open'} \\${a, b}").problems
    assert problem.severity == "warning" and "never closed" in problem.message


def test_basic_markup_warns_of_rich_tags_that_it_prints(book):
    markdown = "{coin 3}\n{hot: a}\n${rules.said}\n\\{coin 3} `{coin 3}` {your name} {name: points}"
    problems = book(markdown, "").problems
    assert [problem.pos.line for problem in problems] == [1, 2, 3, 3]
    assert all(problem.severity == "warning" and "markup: rich" in problem.remedy for problem in problems)
    assert book("{coin 3} ${rules.said}", "markup: none").problems == ()


@pytest.mark.parametrize(("text", "count"), [("{coin 3} {hot: a}", 2), ("\\{coin 3} {a b} {name: c} {coin}", 0)])
def test_so_it_does_on_a_card(tmp_path, text, count):
    game = GAME.replace("KEYS", "").replace("DATA", "[{id: a}]").replace("shape: rect, fill: black", f"text: '{text}'")
    said = run("check", write_game(tmp_path, game, {"rules.md": "a", **FILES})).output
    assert said.count("give the game `markup: rich`") == count


@pytest.mark.parametrize("style", ["red", "ringed"])
def test_styled_words_keep_their_order_from_right_to_left(book, style):
    files = {"hebrew.ttf": Path(require(file="/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf")).read_bytes()}
    made = book(f"א {{{style}: ב ג}} {{coin 7}} ד", HOUSE + "language: he\nfont: hebrew.ttf", files=files)
    places = {letter.text: letter.x for letter in made.letters}
    assert "".join(sorted(places, key=places.get, reverse=True)) == "אבג7ד"


@pytest.mark.parametrize(
    ("markdown", "line", "said"),
    [
        ("a\nb {hto: c\nd}", 2, "did you mean 'hot'?"),
        ("{hot:\na} {coin\n3}\n{cion 3}", 4, "did you mean 'coin'?"),
        ("| a |\n|---|\n| ${'{rde: b}'} |", 3, "did you mean 'red'?"),
        ("[[contents]]\n\n## {hto: a}", 3, "unknown style or colour 'hto'"),
        ("a\n{hot: b\nc\n\nd}", 2, "the span '{hot:' is never closed"),
        ("a\n\n{red hot}", 3, "write {red: hot}"),
        ("a\n${'{hot: open'}", 2, "the span '{hot: open' is never closed"),
        ("{name: points}", 1, "a plain brace is \\{"),
        ("{coin: 3}", 1, "{coin 3}"),
        ("pay {2}", 1, "number: ICON"),
        ("a\n{coin 火}", 2, "no font has the character '火'"),
        ("```components\ncards: '{hto: b}'\n```", 2, "'hto'"),
        ("{hot: " * 30 + "}" * 30, 1, "within 20 others"),
    ],
)
def test_a_mistake_is_told_once_with_its_line(book, markdown, line, said):
    [problem] = book(markdown).problems
    assert (problem.pos.file.name, problem.pos.line, problem.severity) == ("rules.md", line, "error")
    assert said in str(problem) and problem.remedy


def test_a_mistake_in_a_style_is_told_there(book):
    [problem] = book("{broken: a}").problems
    assert problem.pos.file.name == "game.yaml" and "nope" in problem.message


def test_the_digest_changes_when_the_look_does_and_only_then(book):
    alike = [
        ["a b", "a {unseen: c} b", "{quiet: a} b", "{white: a} b"],
        ["**a** b", "{bold: a} b", "{by-row: a}\nb"],
        ["*a* b", "{italic: a} b"],
        ["a Guard", "a {hot: Guard}", "a {also-hot: Guard}", "a {red: **Guard**}"],
        ["First Strike", "First\nStrike"],
        ["## a", "## {bold: a}"],
        ["[[contents]]\n\n## a"],
        ["[[contents]]\n\n## {bold: a}"],
        ["{coin 4}", "{coin ${rules.cost}}"],
        *(
            [f"{{{style}: a}} b"]
            for style in ["red", "blue", "big", "other", "loud", "ringed", "underline", "super", "sub", "small-caps"]
        ),
        *([icon] for icon in ("{coin}", "{coin 3}", "{big: {coin}}", "{sub: {coin}}", "{super: {coin}}")),
        ["~~{coin}~~"],
        ["{underline: {coin}}"],
    ]
    digests = [{book(text).manuscript.digest(scene_hash) for text in texts} for texts in alike]
    assert [len(each) for each in digests] == [1] * len(alike) and len(set().union(*digests)) == len(alike)
    assert {book("a b", "").manuscript.digest(scene_hash)} == digests[0]  # a keyword that it lacks is no part


def test_stars_that_stand_for_numbers_are_printed_as_on_cards(book, tmp_path):
    plain = "Score 2*3*4. A */* token becomes */* or 1+*/1+* again."
    (tmp_path / "book.pdf").write_bytes(book(f"{plain} It is *very* **rare**, un*usual*ly so.").pdf)
    assert f"{plain} It is very rare, unusually so." in " ".join(page_texts(tmp_path / "book.pdf")[0].split())
