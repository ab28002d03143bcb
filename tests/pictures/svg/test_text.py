"""Our outlines are compared with resvg's own setting of the same text."""

import io
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageFilter
from support import require

from cutsheet.core.font import open_font
from cutsheet.text.fonts import TYPEFACES

NOTO = "/usr/share/fonts/truetype/noto/"
TEXTS = {
    "kerning": '<text x="4" y="30">AVATAR  office\n flag</text>',
    "spans": '<text x="50" y="30" text-anchor="middle">a <tspan font-weight="bold" fill="red">bold</tspan> '
    '<tspan font-style="italic" dy="9" font-size="150%">one</tspan></text>',
    "lines": '<text xml:space="preserve" style="text-anchor:end"><tspan x="90" y="20">one  two</tspan>'
    '<tspan x="90" dy="1.5em">three</tspan></text>',
    "places": '<text x="10 30 60" y="40 50" rotate="0 30">abc</text>',
    "spacing": '<text x="4" y="30" letter-spacing="3" word-spacing="9">wide set</text>',
    "length": '<text x="4" y="30" textLength="90" lengthAdjust="spacingAndGlyphs">wide</text>',
    "baseline": '<text x="4" y="30" dominant-baseline="middle">middle</text>',
    "shorthand": "<text x='4' y='30' style=\"font:italic bold 20px 'Source Sans 3'\">Short</text>",
    "path": '<path id="p" d="M10 60a40 30 10 0 1 70 0q5 20-10 20t-30 5s-9 5-20 0" fill="none"/>'
    '<text><textPath xlink:href="#p" startOffset="5%">Along a winding path it goes</textPath></text>',
    "use": '<defs><text id="t">Used</text></defs><use xlink:href="#t" y="30" font-size="30"/>'
    '<use xlink:href="#t" y="60" font-weight="bold"/>',
    "clip": '<clipPath id="c"><text y="60" font-size="50">Cl<tspan fill="red">ip</tspan></text></clipPath>'
    '<rect width="100" height="50" clip-path="url(#c)"/>',
    "evenodd": '<text y="60" font-size="50" fill-rule="evenodd" text-decoration="none">Å&amp;8</text>',
}


def drawn(svg, fonts=()):
    options = {"skip_system_fonts": True, "font_files": [str(font) for font in fonts], "background": "white"}
    image = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, width=300, height=300, **options))).convert("RGB")
    return 255 - np.array(image.filter(ImageFilter.BoxBlur(1))).astype(int)


def assert_alike(picture, svg, fonts, tolerance=0.1):
    expected = drawn(svg, fonts)
    assert expected.sum() > 200_000
    assert abs(drawn(picture.svg().decode()) - expected).sum() < tolerance * expected.sum()


@pytest.mark.parametrize("name", TEXTS)
def test_text_needs_no_fonts_afterwards(easel, name):
    svg = easel.svg(TEXTS[name], """viewBox="0 0 100 100" font-size="12" font-family="'Source Sans 3'" """)
    tolerance = 0.3 if name == "path" else 0.1  # resvg measures along a curve only to half a unit
    assert_alike(easel.load(svg), svg, sorted(TYPEFACES.glob("Source*.ttf")), tolerance)


@pytest.mark.parametrize(("file", "words"), [("NotoSansHebrew", "שלום עולם"), ("NotoNaskhArabic", "مَرْحَبًا 123 بكم")])
def test_right_to_left_text_in_the_games_font(easel, file, words):
    path = Path(require(file=f"{NOTO}{file}-Regular.ttf"))
    font = open_font(path.read_bytes())
    svg = easel.svg(f'<text x="4" y="40" font-family="{font.family_name}">{words}</text>')
    assert_alike(easel.load(svg, fonts=[font]), svg, [path])


@pytest.mark.parametrize("family", ["Source Sans 3", "serif", "Arial, sans-serif", "Sans", "'SourceSans3-Regular'"])
def test_names_for_the_bundled_font(easel, family):
    printed = easel.print(f'<text y="60" font-size="50" font-family="{family}">Hi ★</text>')
    assert (printed < 100).mean() > 0.03
    assert (printed == easel.print('<text y="60" font-size="50">Hi ★</text>')).all()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('<text font-family="Papyrus">Hi</text>', "the font 'Papyrus' is not one of the game's"),
        ('<style>@font-face{font-family:"Own"}</style><text font-family="Own, serif">Hi</text>', "the font 'Own'"),
        ("<text>Hi 漢</text>", "U+6F22"),
        ('<text writing-mode="tb">Hi</text>', "vertical text"),
        ('<path id="p" d="M0 0H9"/><text><textPath href="#p">Too long</textPath></text>', "runs off the end"),
    ],
)
def test_text_is_never_left_blank(easel, body, words):
    problem = easel.problem(f"\n{body}")
    assert words in problem.message
    assert problem.pos.line == 2
