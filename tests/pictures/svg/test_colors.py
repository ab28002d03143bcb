"""A colour means the same in a drawing, in a game's YAML and in Chromium."""

import io

import numpy as np
import pytest
from browsers import chromium
from PIL import Image
from support import face_pdf, pieces_of, render, require, write_game

from cutsheet.core.geometry import Rect
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import Art, Color, Group, Page
from cutsheet.render.cairo import draw_with_cairo
from cutsheet.render.svg import write_svg

COLORS = [
    *("rebeccapurple", "#c638", "#20a06080", "rgb(20 120 200 / 60%)", "rgb(30% 50% 70%)", "hsl(0.6turn 70% 40% / .5)"),
    *("hwb(100 20% 30%)", "lab(52 40 -30)", "lch(70% 45 150 / 0.7)", "oklab(0.6 -0.1 0.08)", "OKLCH(62% 0.16 29)"),
    *("oklch(0.7 0.35 150)", "color(srgb .2 .4 .6)", "color(srgb-linear .2 .4 .6)", "color(display-p3 .8 .4 .2)"),
    *("color(a98-rgb .7 .4 .2)", "color(prophoto-rgb .5 .4 .2)", "color(rec2020 .6 .4 .3)", "color(xyz .3 .2 .4)"),
    "color(xyz-d50 .3 .2 .1)",
]
CELL = '<rect width="10" height="10" {}/>'
STOPS = '<linearGradient id="i{{n}}" {0}><stop {1}/><stop offset="1" {1}/></linearGradient>'
FILTER = '<filter id="i{{n}}" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">{}</filter>'
PAINTS = [
    CELL.format('fill="{color}"'),
    CELL.format('style="fill:{color}"'),
    '<path d="M0 5h10" stroke-width="10" style="stroke:{color}"/>',
    "<style>rect.k{n}{{fill:{color}}}</style>" + CELL.format('class="k{n}" fill="red"'),
    CELL.format('style="--ink:{color};fill:var(--ink)"'),
    '<g color="{color}">' + CELL.format('fill="currentColor"') + "</g>",
    '<g color="{color}">' + CELL.format('color="currentColor" fill="currentColor"') + "</g>",
    STOPS.format("", 'stop-color="{color}"') + CELL.format('fill="url(#i{n})"'),
    STOPS.format('color="{color}"', 'stop-color="currentColor"') + CELL.format('fill="url(#i{n})"'),
    '<defs color="{color}">'
    + STOPS.format("", 'stop-color="currentColor"')
    + "</defs>"
    + CELL.format('fill="url(#i{n})"'),
]
EFFECTS = [
    FILTER.format('<feFlood flood-color="{color}"/>') + CELL.format('filter="url(#i{n})"'),
    FILTER.format('<feDiffuseLighting lighting-color="{color}"><feDistantLight elevation="90"/></feDiffuseLighting>')
    + CELL.format('filter="url(#i{n})"'),
]


def chart(easel, places):
    """A column for each colour, and a row for each place where one can stand. The page is 200 units square."""
    cells = [
        f'<g transform="translate({10 * x} {10 * y})">{place.format(color=color, n=f"{x}-{y}")}</g>'
        for x, color in enumerate(COLORS)
        for y, place in enumerate(places)
    ]
    return easel.svg("".join(cells), 'width="50mm" height="50mm" viewBox="0 0 200 200"')


def middles(image, rows):
    return np.array(image.convert("RGB") if isinstance(image, Image.Image) else image)[5::10, 5::10][:rows].astype(int)


@pytest.fixture(scope="module")
def in_chromium():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 200, "height": 200})

        def screenshot(svg):
            page.set_content(f"<style>body{{margin:0}} body>svg{{width:200px;height:200px}}</style>{svg}")
            return Image.open(io.BytesIO(page.screenshot()))

        yield screenshot


def assert_alike(got, expected):
    wrong = np.argwhere((abs(got - expected) > 2).any(axis=2))
    assert not len(wrong), "; ".join(f"row {y}, {COLORS[x]}: {got[y, x]} for {expected[y, x]}" for y, x in wrong)


@pytest.mark.parametrize("places", [PAINTS, EFFECTS], ids=["paints", "effects"])
def test_every_output_has_the_colours_that_chromium_shows(easel, in_chromium, places):
    svg, rows = chart(easel, places), len(places)
    expected, picture = middles(in_chromium(svg), rows), easel.load(svg)
    pdf, page = easel.pdf(picture, 50), Page(50, 50, Group((Art(picture, Rect(0, 0, 50, 50)),)))
    assert_alike(middles(render(pdf)[0], rows), expected)
    assert_alike(middles(next(rasterize(pdf, size=(200, 200))), rows), expected)
    assert_alike(middles(in_chromium(write_svg(page).decode()), rows), expected)
    assert_alike(middles(render(easel.pdf(easel.load(svg, rasterize=True), 50))[0], rows), expected)


def test_cairo_is_given_colours_that_it_reads(easel, in_chromium):
    require(library="cairo")
    svg = chart(easel, PAINTS[:8])
    page = Page(50, 50, Group((Art(easel.load(svg), Rect(0, 0, 50, 50)),)))
    assert_alike(middles(Image.open(io.BytesIO(draw_with_cairo(page, 101.6))), 8), middles(in_chromium(svg), 8))


def test_yaml_gives_the_same_pixels_as_a_drawing(easel, tmp_path):
    front = ", ".join(f'{{shape: rect, x: {2.5 * x}mm, width: 2.5mm, fill: "{c}"}}' for x, c in enumerate(COLORS))
    (piece,) = pieces_of(write_game(tmp_path, f"components: {{a: {{kind: card, size: 50mm, front: [{front}]}}}}"))
    drawn = render(easel.pdf(easel.load(chart(easel, PAINTS[:1])), 50))[0]
    assert abs(middles(render(face_pdf(piece))[0], 1) - middles(drawn, 1)).max() <= 1


@pytest.mark.parametrize(
    "attributes",
    [
        'fill="#ff5733" style="fill:#ff5733;fill:color(display-p3 1.0000 0.3412 0.2000);fill-opacity:1"',
        'fill="#ff5733" style="fill:color(display-p3 1 0.3412 0.2);fill-opacity:1"',
        'style="fill:#ff5733;fill:oklch(68% 0.21 34);fill-opacity:1"',
    ],
)
def test_a_fallback_for_srgb_is_what_is_printed(easel, attributes):
    plain = easel.load(CELL.format('fill="#ff5733" fill-opacity="1"'))
    assert easel.load(CELL.format(attributes)).digest == plain.digest


def test_a_wide_colour_that_overrides_another_is_no_fallback(easel):
    body = CELL.format('fill="blue" style="fill:oklch(62.796% 0.25768 29.234)"')
    assert easel.print(body)[5, 5].tolist() == [255, 0, 0]


def test_the_colour_of_a_drop_shadow_reaches_the_converters_as_srgb(easel):
    shadow = CELL.format('style="filter:drop-shadow(0 2px 1px oklch(62.796% 0.25768 29.234 / 50%))"')
    assert b"drop-shadow(0 2px 1px rgba(255,0,0,0.5))" in easel.load(shadow).svg()


@pytest.mark.parametrize("rasterize", [False, True])
@pytest.mark.parametrize(
    ("written", "plain"),
    [("RebeccaPurple", "#663399"), ("rgba(255,0,0,50%)", "rgba(255,0,0,.5)"), ("currentcolor", "#00f")],
)
def test_a_shadow_is_drawn_in_a_colour_that_the_converters_do_not_know(easel, written, plain, rasterize):
    def shadow(color):
        body = f'<rect width="50" height="50" color="#00f" filter="drop-shadow({color} 4px 0 0)"/>'
        return easel.print(body, rasterize=rasterize)[25, 52].tolist()

    assert shadow(written) == shadow(plain) != [255, 255, 255]


@pytest.mark.parametrize("color", ["Black", "#0008", "rgba(0, 0, 0, .5)", "rgb(0%,50%,0%)", "currentColor", ""])
def test_a_shadow_that_the_converters_read_keeps_its_spelling_and_so_its_digest(easel, color):
    written = f'filter="blur(.1em) drop-shadow(-1px 2e0px .5mm {color})"'
    assert written in easel.load(CELL.format(written)).document.text


@pytest.mark.parametrize("color", ["blak", "#12345", "rgb(1,2)", "oklch(1)"])
def test_a_shadow_in_no_colour_is_refused(easel, color):
    assert color in easel.problem(CELL.format(f'filter="drop-shadow(1px 1px {color})"')).message


def test_an_icon_whose_root_passes_on_the_current_colour(easel):
    svg = easel.svg(CELL.format('fill="currentColor"'), 'viewBox="0 0 10 10" color="currentColor"')
    assert easel.print(svg, color=Color(1, 0, 0))[50, 50].tolist() == [255, 0, 0]
    assert easel.print(svg)[50, 50].tolist() == [0, 0, 0]
