"""Damaged fonts, colour fonts and halos."""

import io
import re

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.S_V_G_ import SVGDocument

from cutsheet.text.fonts import TYPEFACES

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)
FALLBACK = "fonts: {own: {regular: sans.ttf, fallback: [font.ttf]}}\nfont: own"
SANS = (TYPEFACES / "SourceSans3-Regular.ttf").read_bytes()


@pytest.mark.parametrize("share", [0.0002, 0.1, 0.5, 0.9])
@pytest.mark.parametrize("filler", [b"", b"\0"])
def test_a_font_that_is_cut_short_is_refused(card, share, filler):
    kept = int(len(SANS) * share)
    data = SANS[:kept] + filler * (len(SANS) - kept) * (share > 0.01)
    [problem] = card.problems("{text: a}", "fonts: {own: cut.ttf}", {"cut.ttf": data})
    assert problem.severity == "error" and "'cut.ttf' is damaged" in problem.message


def square(left, right):
    pen = TTGlyphPen(None)
    if right:
        pen.moveTo((left, 0))
        for point in ((left, 600), (right, 600), (right, 0)):
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def color_font(kind, has_outline=False):
    """Its letter A is red on the left and blue on the right, 0.8 ems wide and 0.6 high."""
    glyphs = {".notdef": square(0, 0), "A": square(0, 800 * has_outline), "l": square(0, 400), "r": square(400, 800)}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord("A"): "A"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (800, 400 * (name == "r")) for name in glyphs})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Halves", "styleName": "Regular"})
    stops = {"ColorStop": [(0, 1), (1, 1)]}
    blue = {
        "linear": {"Format": 4, "ColorLine": stops, "x0": 0, "y0": 0, "x1": 800, "y1": 0, "x2": 0, "y2": 600},
        "sweep": {"Format": 8, "ColorLine": stops, "centerX": 0, "centerY": 0, "startAngle": 0, "endAngle": 180},
    }
    if kind == "svg":
        shapes = '<path d="M0 0h400v-600H0z" fill="red"/><path d="M400 0h400v-600H400z" fill="blue"/>'
        builder.font["SVG "] = table = newTable("SVG ")
        table.docList = [
            SVGDocument(f'<svg xmlns="http://www.w3.org/2000/svg"><g id="glyph1">{shapes}</g></svg>', 1, 1)
        ]
    else:
        paints = (("l", {"Format": 2, "PaletteIndex": 0, "Alpha": 1}), ("r", blue.get(kind)))
        layers = {"Format": 1, "Layers": [{"Format": 10, "Glyph": name, "Paint": paint} for name, paint in paints]}
        builder.setupCOLR({"A": [("l", 0), ("r", 1)] if kind == "layers" else layers})
        builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
    builder.save(file := io.BytesIO())
    return {"font.ttf": file.getvalue()}


@pytest.mark.parametrize("kind", ["layers", "linear", "sweep", "svg"])
def test_a_colour_font_prints_in_colour(card, tmp_path, kind):
    printed = card("{text: A, font: font.ttf, size: 20mm, x: 10mm, y: 10mm}", files=color_font(kind), base="")
    assert printed.box(RED) == pytest.approx([10, 17, 18, 29], abs=0.2)
    assert printed.box(BLUE) == pytest.approx([18, 17, 26, 29], abs=0.2)
    assert printed.where(BLUE, printed.poppler(tmp_path)).sum() == pytest.approx(80 * 120, rel=0.05)
    assert bool(re.search(rb"/Subtype ?/Image", printed.pdf)) == (kind == "sweep")


def test_a_colour_font_with_plain_outlines_prints_in_colour_under_any_markup(card):
    node, files = "{text: A, font: font.ttf, size: 20mm}", color_font("layers", has_outline=True)
    assert card(node, files=files).where(RED).any() and card(node, files=files, base="").where(RED).any()


def test_emoji_come_from_a_font_of_bitmaps(card):
    files = card.font("NotoColorEmoji") | {"sans.ttf": SANS}
    printed = card("{text: '1 🟥 👩\u200d🚀 2', size: 10mm}", FALLBACK, files)
    pixels = printed.pixels
    assert printed.lines == ["12"] and (pixels[..., 0] - pixels[..., 2] > 120).sum() > 8000
    assert printed.letter("2").left - printed.letter("1").right < 33  # the astronaut is one picture


@pytest.mark.parametrize(
    "keys",
    [
        "text: Mill**stone**, arc: 20mm",
        "text: Mi**ll**st*on*e",
        "text: gypsy Hill, width: 24mm, line-height: 0.8",
        "text: '**Mill**'",
    ],
)
@pytest.mark.parametrize("font", ["sans", "sans.ttf"])
def test_halos_lie_under_all_letters(card, keys, font):
    node = f"{{{keys}, size: 24pt, font: {font}, in: safe, y: 5mm%s}}"
    plain, haloed = (
        card(node % halo, files={"sans.ttf": SANS}, base="") for halo in ("", ", stroke: red, stroke-width: 1mm")
    )
    letters = plain.pixels.max(axis=2) < 10
    assert letters.sum() > 2000 and haloed.pixels[letters].max() < 70
    assert haloed.where(RED).sum() > letters.sum()
    assert np.array_equal(*([letter.text for letter in printed.letters] for printed in (plain, haloed)))
