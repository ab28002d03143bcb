"""Text, measured in the rendered PDF."""

import shutil

import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import face_pdf, page_texts, pieces_of, render, require, write_game

import cutsheet
from cutsheet.core.scene import Text
from cutsheet.core.visitor import leaves
from cutsheet.text.markup import read_markup
from cutsheet.text.styled import BOLD, ICON, PLAIN, Icon, Span, Style

NOTO = "/usr/share/fonts/truetype/noto"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="#f00"/></svg>'


def card(tmp_path, node, head=""):
    game = f"{head}\nicons: {{dot: dot.svg}}\ncomponents: {{c: {{kind: card, front: [{node}]}}}}"
    return write_game(tmp_path, game, {"dot.svg": DOT})


def pdf_of(tmp_path, node, head=""):
    return face_pdf(pieces_of(card(tmp_path, node, head))[0])


def ink_box(mask, per_mm=10):
    ys, xs = np.nonzero(mask)
    return np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / per_mm


def dark(pdf):
    return render(pdf, 10)[0].max(axis=2) < 128


def parse_markup(text):
    return list(read_markup(text, "basic").spans)


def with_font(tmp_path, file):
    shutil.copy(require(file=file), tmp_path / "font.ttf")
    return "fonts: {own: font.ttf}\nfont: own"


@pytest.mark.parametrize(
    "text", ["2 * 3 * 4", "2*3*4", "Attack* and Defend*", "<b>$5 & up</b>", "a {} { b }", "****", "**open"]
)
def test_plain_text_stays_plain(text):
    assert "".join(span.text for span in parse_markup(text)) == text
    assert all(span.style == PLAIN and not span.icon for span in parse_markup(text))


def test_markup():
    assert parse_markup(r"**a *b*** {c}\{d} \*") == [
        Span("a ", BOLD),
        Span("b", Style(bold=True, emphasis=True)),
        Span(" "),
        Span(ICON, icon=Icon("c")),
        Span("{", escaped=True),
        Span("d} "),
        Span("*", escaped=True),
    ]


@given(st.text("ab *{}\\\n<", max_size=30))
def test_markup_loses_nothing_but_its_marks(text):
    kept = "".join(span.icon.name if span.icon else span.text for span in parse_markup(text))
    strip = str.maketrans("", "", "*{}\\")
    assert kept.translate(strip) == text.translate(strip)


def test_text_is_live_through_ligatures_and_odd_characters(tmp_path):
    text = "office (fjord) <b>&amp; Łódź ♠"
    assert page_texts(pdf_of(tmp_path, f"{{text: '{text}'}}")) == [text]


def test_text_is_kerned(tmp_path):
    kerned, apart = (ink_box(dark(pdf_of(tmp_path, f"{{text: {text}, size: 30pt}}")))[2] for text in ("TATAT", "TTTAA"))
    assert kerned < apart - 1


def test_capitals_have_the_height_of_the_size(tmp_path):
    _, top, _, bottom = ink_box(dark(pdf_of(tmp_path, "{text: HHH, size: 36pt, at: center}")))
    assert bottom - top == pytest.approx(0.656 * 12.7, abs=0.15)
    assert (top + bottom) / 2 == pytest.approx(88.9 / 2, abs=0.15)


@pytest.mark.parametrize("align", ["left", "center", "right", "justify"])
def test_wrapped_text_stays_in_its_box_and_is_complete(tmp_path, align):
    words = "the quick brown fox jumps over a lazy dog " * 5
    node = f"{{text: {words}, x: 10mm, y: 20mm, width: 40mm, height: 22mm, size: 14pt, shrink-to: 5pt, align: {align}}}"
    pdf = pdf_of(tmp_path, node)
    left, top, right, bottom = ink_box(dark(pdf))
    assert 9.8 <= left < 13 and 47 < right <= 50.2 and top >= 19.8 and 39 < bottom <= 42.3
    assert page_texts(pdf)[0].split() == words.split()


@pytest.mark.parametrize(
    ("node", "told"),
    [
        ("{text: one two three four five six, width: 15mm, height: 5mm, shrink-to: 8pt}", "at 8pt it needs"),
        ("{text: Unbreakable, width: 9mm}", "longest word"),
        ("{text: one two three, width: 12mm, max-lines: 1}", "max-lines"),
        ("{column: [{shape: rect, height: 88mm}, {text: under}]}", "does not fit"),
        ("{row: [{shape: rect, width: 40mm}, {shape: rect, width: 40mm}]}", "16.5mm too wide"),
        ("{text: over the edge, x: 55mm, width: 40mm}", "runs over the cut line"),
    ],
)
def test_what_does_not_fit_is_reported(tmp_path, node, told):
    assert told in "".join(problem.message for problem in cutsheet.check(card(tmp_path, node)).problems)


@pytest.mark.parametrize("points", [12, 36])
def test_an_icon_follows_the_type(tmp_path, points):
    page = render(pdf_of(tmp_path, f"{{text: 'H{{dot}}H', size: {points}pt, at: center}}"), 10)[0]
    icon, letters = ink_box((page[..., 0] > 200) & (page[..., 1] < 128)), ink_box(page.max(axis=2) < 128)
    assert icon[3] - icon[1] == pytest.approx(points * 25.4 / 72, abs=0.25)
    assert icon[1] + icon[3] == pytest.approx(letters[1] + letters[3], abs=0.3)
    assert letters[0] < icon[0] < icon[2] < letters[2]


def test_a_number_stays_with_its_icon(tmp_path):
    pdf = pdf_of(tmp_path, "{text: 'Then take 2 {dot}', width: 18mm}")
    assert [line.strip() for line in page_texts(pdf)[0].splitlines()] == ["Then take", "2"]


def test_a_variable_font_gives_its_own_weights(tmp_path):
    shutil.copy(require(file="/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf"), tmp_path / "font.ttf")
    head = "fonts: {plain: font.ttf, thin: {regular: font.ttf, axes: {wght: 100}}}"
    nodes = ("font: thin", "font: plain", "font: plain, bold: true")
    pdfs = [pdf_of(tmp_path, f"{{text: l, size: 80pt, {keys}}}", head) for keys in nodes]
    thin, plain, bold = (dark(pdf).sum() for pdf in pdfs)
    assert 2 * thin < plain < bold / 1.4
    assert all(page_texts(pdf) == ["l"] for pdf in pdfs)


def test_a_font_with_one_face_still_shows_emphasis(tmp_path):
    head = with_font(tmp_path, f"{NOTO}/NotoSerif-Regular.ttf")
    plain, bold, italic = (dark(pdf_of(tmp_path, f"{{text: '{t}', size: 40pt}}", head)) for t in ("l", "**l**", "*l*"))
    assert bold.sum() > 1.25 * plain.sum()
    assert (
        ink_box(italic)[2] > ink_box(plain)[2]
        or ink_box(italic[: len(italic) // 12])[2] > ink_box(plain[: len(plain) // 12])[2]
    )


def test_right_to_left_text_is_ordered_and_aligned(tmp_path):
    pdf = pdf_of(
        tmp_path, "{text: 'אב one 12 גד', in: safe}", with_font(tmp_path, f"{NOTO}/NotoSansHebrew-Regular.ttf")
    )
    page = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    letters = [(page.get_charbox(i)[0], page.get_text_range(i, 1)) for i in range(page.count_chars())]
    assert "".join(letter for _, letter in sorted(letters) if letter.strip()) == "דגone12בא"
    assert ink_box(dark(pdf))[2] == pytest.approx(63.5 - 3.175, abs=0.5)


def test_arabic_letters_join(tmp_path):
    head = with_font(tmp_path, f"{NOTO}/NotoNaskhArabic-Regular.ttf")
    columns = np.flatnonzero(dark(pdf_of(tmp_path, "{text: سلم, size: 40pt}", head)).any(axis=0))
    assert len(columns) == columns[-1] - columns[0] + 1


def test_japanese_breaks_between_letters_but_not_before_a_stop(tmp_path):
    head = with_font(tmp_path, "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
    piece = pieces_of(card(tmp_path, "{text: 二枚を引く。「山札」に戻す。, width: 18mm}", head))[0]
    assert [item.text for item, _ in leaves(piece.front) if isinstance(item, Text)] == [
        "二枚を引",
        "く。「山",
        "札」に戻",
        "す。",
    ]
    assert dark(face_pdf(piece)).sum() > 2000
