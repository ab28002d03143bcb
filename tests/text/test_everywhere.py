"""Each feature of rich text gives the same picture in every output, reads in low ink, and enters the hash."""

import io
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageFilter
from support import render

import cutsheet
from cutsheet.changes.hashing import piece_hash
from cutsheet.core.scene import Page
from cutsheet.pictures.ink import low_ink
from cutsheet.render.cmyk import Press
from cutsheet.render.pdf.pdfx import write_pdfx
from cutsheet.render.svg import write_svg
from cutsheet.text.fonts import TYPEFACES

HEAD = """keywords: {Guard: small-caps gold}
fonts: {own: {regular: sans.ttf, fallback: [font.ttf]}}
styles: {shine: {color: {linear: [gold, white]}, size: 20pt}, light: {color: white, size: 14pt}}"""
FEATURES = {
    "spans": "text: 'Guard {gold bold: hot} {shine: Shine} x{super: 2} ~~old~~ {underline: new}'",
    "blocks": "text: '- one\\n- two\\n---\\n1. three\\n\\nfour'",
    "labels": "text: '{coin 3} {U 12}', size: 30pt",
    "symbols": "symbols: 2RU, number: coin, size: 10mm, at: center",
    "hyphens": "text: Incomprehensible interplanetary responsibilities, hyphenate: yes, align: justify",
    "halos": "text: Mill**stone** *way*, font: own, stroke: black, stroke-width: 0.6mm, arc: 14mm",
    "table": "table: [[A, B], [C, '{R}']], lines: all, stripe: teal, stroke: white",
    "qr": "qr: https://example.org",
    "emoji": "text: 😀 ok, font: own, size: 30pt",
    "edge": "text: One two three four five six seven eight, avoid: outline, align: center",
}
KEYS = "kind: token, shape: circle, size: 50mm"


@pytest.fixture(scope="module")
def press():
    return Press((Path(cutsheet.__file__).parent / "render/profiles/swop-tr003.icc").read_bytes(), 240)


def files(card):
    return card.font("NotoColorEmoji") | {"sans.ttf": (TYPEFACES / "SourceSans3-Regular.ttf").read_bytes()}


def nodes(feature):
    style = "" if feature == "qr" else ", style: light"
    return f"{{shape: rect, in: bleed, fill: '#223355'}}, {{{FEATURES[feature]}, in: safe{style}}}"


def unlike(one, other):
    """The share of the middle of a token in which two pictures differ by more than their edges and colour spaces do."""
    images = [
        Image.fromarray(np.uint8(p[:500, :500, :3])).convert("L").filter(ImageFilter.BoxBlur(3)) for p in (one, other)
    ]
    return (np.abs(np.subtract(*(np.array(image, int) for image in images)))[80:420, 80:420] > 70).mean()


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_looks_alike_in_every_output(card, tmp_path, press, feature):
    printed = card(nodes(feature), HEAD, files(card), KEYS)
    page, master = Page(50, 50, printed.piece.front), printed.pixels
    svg = resvg_py.svg_to_bytes(svg_string=write_svg(page).decode(), width=500, height=500, dpi=96)
    others = {
        "poppler": printed.poppler(tmp_path),
        "svg": np.array(Image.open(io.BytesIO(bytes(svg)))),
        "pdf/x": render(write_pdfx([page], press, "Card"), 10)[0],
    }
    assert unlike(master, np.full_like(master, (0x22, 0x33, 0x55))) > 0.01
    assert {name: unlike(master, other) < 0.001 for name, other in others.items()} == dict.fromkeys(others, True)


@pytest.mark.parametrize("feature", [name for name in FEATURES if name != "qr"])
def test_every_letter_stands_out_in_low_ink(card, feature):
    printed = card(nodes(feature), HEAD, files(card), KEYS)
    low = type(printed)(low_ink(printed.piece))
    grey = low.pixels @ (0.299, 0.587, 0.114)
    assert low.lines == printed.lines and grey.mean() > 215
    for letter in low.letters:
        box = grey[
            int(letter.top * 10) - 1 : int(letter.bottom * 10) + 2,
            int(letter.left * 10) - 1 : int(letter.right * 10) + 2,
        ]
        assert box.max() - box.min() > 110, letter


def test_lines_and_rules_show_in_low_ink(card):
    printed = card(
        "{shape: rect, in: bleed, fill: black}, {text: '{underline: H H}\\n---', color: white, size: 30pt, in: safe}"
    )
    low = type(printed)(low_ink(printed.piece))
    first, second = low.letters
    column = low.pixels[30:400, round(5 * (first.right + second.left))].max(axis=1) < 128
    assert np.count_nonzero(np.diff(column)) == 4


def test_each_difference_enters_the_hash(card):
    texts = ["a b", "{red: a} b", "{blue: a} b", "~~a~~ b", "{underline: a} b", "{super: a} b", "- a b", "a b\\n---"]
    all_nodes = [f"text: '{text}'" for text in (*texts, "{coin 1}", "{coin 2}", "{coin}")]
    all_nodes += ["qr: a", "qr: b", "symbols: RU", "symbols: UR", "table: [[a, b]]", "table: [[a, b]], lines: all"]
    hashes = [piece_hash(card(f"{{{node}}}").piece) for node in all_nodes]
    assert all(one != other for one, other in combinations(hashes, 2))


def test_a_rulebook_pictures_a_rich_card(card, tmp_path):
    rules = {"rules.md": "# Rules\n\n![](piece:c){width=50mm}\n"}
    game = card.game(nodes("symbols"), HEAD, files(card) | rules, KEYS)
    game.write_text(game.read_text("utf-8") + "  rules: {kind: rulebook, source: rules.md}\n", "utf-8")
    cutsheet.build(game, out=tmp_path / "out", paper="a4")
    page = np.concatenate(render(next((tmp_path / "out").rglob("rule*.pdf")), 5)).astype(int)
    red, blue = ((np.abs(page - color).max(axis=2) < 60).sum() / 25 for color in ((255, 0, 0), (0, 0, 255)))
    assert red == pytest.approx(78.5, rel=0.08) and blue == pytest.approx(78.5, rel=0.08)
