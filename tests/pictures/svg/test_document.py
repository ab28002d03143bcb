import base64
import gzip
import io
import pickle

import numpy as np
import pytest
import resvg_py
from PIL import Image
from pypdf import PdfReader

from cutsheet.core.diagnostics import GameError
from cutsheet.core.scene import Color

RED, GREEN, BLUE, WHITE = [255, 0, 0], [0, 128, 0], [0, 0, 255], [255, 255, 255]
SQUARE = '<rect x="20" y="20" width="60" height="60" {}/>'
STOPS = '<stop stop-color="red"/><stop offset="1" stop-color="blue"/>'
BLUR = '<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>' + SQUARE.format('filter="url(#f)"')
FEATURES = {
    "gradient": f'<linearGradient id="g">{STOPS}</linearGradient>' + SQUARE.format('fill="url(#g)"'),
    "repeated": f'<linearGradient id="a">{STOPS}</linearGradient>'
    '<linearGradient id="g" xlink:href="#a" x2=".5" spreadMethod="reflect"/>' + SQUARE.format('fill="url(#g)"'),
    "radial stroke": f'<radialGradient id="g">{STOPS}</radialGradient>'
    + SQUARE.format('fill="none" stroke="url(#g)" stroke-width="30"'),
    "stop opacity": '<linearGradient id="g"><stop stop-opacity="0"/><stop offset="1"/></linearGradient>'
    + SQUARE.format('fill="url(#g)"'),
    "group opacity": '<g opacity=".5"><circle cx="40" cy="50" r="30"/><circle cx="60" cy="50" r="30" fill="red"/></g>',
    "mask": '<mask id="m"><circle cx="50" cy="50" r="35" fill="#888"/></mask>' + SQUARE.format('mask="url(#m)"'),
    "clip": '<clipPath id="c"><circle r="60"/><circle cx="90" r="60"/></clipPath>'
    + SQUARE.format('clip-path="url(#c)"'),
    "pattern": '<pattern id="p" width="50" height="50" patternUnits="userSpaceOnUse"><rect width="25" height="50"/>'
    "</pattern>" + SQUARE.format('fill="url(#p)"'),
    "marker": '<marker id="m" markerWidth="9" markerHeight="9"><rect width="9" height="9" fill="red"/></marker>'
    '<path d="M10 10H60" stroke="#000" stroke-width="4" style="marker:url(#m)"/>',
    "symbol": '<symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol>'
    '<use xlink:href="#s" x="30" width="60" height="60" fill="green"/>',
    "blend": SQUARE.format('fill="yellow"') + '<circle r="70" fill="cyan" style="mix-blend-mode:multiply"/>',
    "paint order": SQUARE.format('fill="red" stroke="blue" stroke-width="30" paint-order="stroke"'),
    "transforms": f'<g transform="translate(10,5)rotate(20 50 50) scale(.8 .5) skewX(10)">{SQUARE.format("")}</g>',
    "hidden layer": f'<g display="none"><circle r="99"/><linearGradient id="g">{STOPS}</linearGradient></g>'
    + SQUARE.format('fill="url(#g)"'),
    "blur": BLUR,
}


def as_pixels(svg):
    png = resvg_py.svg_to_bytes(svg, width=100, height=100, background="white", dpi=96, skip_system_fonts=True)
    return np.array(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def images_in(pdf):
    reader = PdfReader(io.BytesIO(pdf))
    objects = [reader.get_object(number) for number in reader.xref[0] if number]
    return [each for each in objects if isinstance(each, dict) and each.get("/Subtype") == "/Image"]


@pytest.mark.parametrize("name", FEATURES)
def test_print_and_export_look_like_the_file(easel, name):
    expected, picture = as_pixels(easel.svg(FEATURES[name])), easel.load(FEATURES[name])
    assert (expected < 200).any(axis=2).mean() > 0.1
    for got in (easel.print(picture), as_pixels(picture.svg().decode())):
        assert (abs(got - expected) > 48).any(axis=2).mean() < 0.03
    assert bool(images_in(easel.pdf(picture))) == (name == "blur")


@pytest.mark.parametrize(
    ("sheet", "attributes", "color"),
    [
        (".a{fill:red}", 'class="b a" fill="blue"', RED),
        ("#i{fill:green} .a{fill:red} rect{fill:blue}", 'class="a" id="i"', GREEN),
        (".a{fill:red} .b{fill:blue}", 'class="b a"', BLUE),
        (".a{fill:red}", 'class="a" style="fill:blue"', BLUE),
        (".a{fill:red!important}", 'class="a" style="fill:blue"', RED),
        ("svg > g rect:not(.b){fill:red} /* rect{fill:blue} */", "", RED),
        ("<![CDATA[ rect[x='20']{fill:rgb(0 128 0)} ]]>", "", GREEN),
        (":root{--ink:blue} rect{fill:var(--ink, red)}", "", BLUE),
        ("@media print{rect{fill:red}} @media (prefers-color-scheme:dark){rect{fill:blue}}", "", RED),
        ("rect{display:none} svg{background:blue}", "", BLUE),
        ("rect{transform:translate(60px, 0) rotate(0deg)}", "", WHITE),
        ("", 'fill="red" style="fill:color(display-p3 0.9 0.2 0.1)"', RED),
        ("", 'style="fill:#00f icc-color(SWOP, 1, 1, 0, 0)"', BLUE),
        ("", 'fill="url(#gone) green" clip-path="url(#gone)"', GREEN),
    ],
)
def test_css(easel, sheet, attributes, color):
    assert easel.print(f"<style>{sheet}</style><g>{SQUARE.format(attributes)}</g>")[50, 50].tolist() == color


ILLUSTRATOR = """<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
  <!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
  <!ENTITY st0 "fill:#FF0000;">
]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 9 9" style="enable-background:new 0 0 9 9;">
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
<g i:extraneous="self" id="Calque_é"><rect style="&st0;" width="9" height="9"/></g></switch><i:pgf>eJzs</i:pgf></svg>"""
INKSCAPE = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
 xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" width="63mm" height="88mm" viewBox="0 0 63 88">
<sodipodi:namedview pagecolor="#fff"/><defs><inkscape:path-effect/><meshgradient id="unused"/></defs>
<g inkscape:groupmode="layer" style="display:inline"><rect width="63" height="88" style="fill:red;marker:none;
 vector-effect:none;-inkscape-stroke:none;font-variation-settings:normal;stop-color:#000000"/>
<flowRoot><flowRegion><rect width="50" height="50"/></flowRegion><flowPara/></flowRoot></g>
<g style="display:none"><text font-family="Comic Sans MS">notes</text><image href="sketch.png"/></g></svg>"""


@pytest.mark.parametrize(
    "data",
    [
        ILLUSTRATOR.encode("latin-1"),
        INKSCAPE.encode(),
        INKSCAPE.encode("utf-16"),
        INKSCAPE.replace("\n", "\r\n").encode("utf-8-sig"),
        gzip.compress(INKSCAPE.encode()),
        b'\n <?xml version="1.0"?><svg width="5" height="5"><rect width="5" height="5" fill="red"/></svg>',
    ],
    ids=["illustrator", "inkscape", "utf-16", "bom", "svgz", "no namespace"],
)
def test_files_as_editors_save_them(easel, data):
    assert (easel.print(data)[2:-2, 2:-2] == RED).all()


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ('width="2.5in" height="88.9mm"', (63.5, 88.9)),
        ('viewBox="0,0,96,48" width="100%" height="100%"', (25.4, 12.7)),
        ('viewBox="5 5 20 10" width="72pt"', (25.4, 12.7)),
    ],
)
def test_size(easel, size, expected):
    picture = easel.load(easel.svg("", size))
    assert (picture.width, picture.height) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<flowRoot><flowPara>Words</flowPara></flowRoot>", "<flowRoot> cannot be drawn"),
        ('<foreignObject width="9" height="9"/>', "<foreignObject> cannot be drawn"),
        ('<meshgradient id="g"/><rect fill="url(#g)"/>', "<meshgradient> cannot be drawn"),
        ('<radialGradient id="g" fr="20%"/><rect fill="url(#g)"/>', "fr cannot stay vector"),
        (
            '<linearGradient id="a" spreadMethod="repeat"/><radialGradient id="g" href="#a"/><rect fill="url(#g)"/>',
            "spreadMethod='repeat' cannot stay vector",
        ),
        ('<rect fill="url(#gone)"/>', "there is no '#gone'"),
        ('<use href="#gone"/>', "'#gone', which is not there"),
        ('<rect fill="gren"/>', "fill='gren'"),
        ('<rect width="5vw"/>', "width='5vw'"),
        ('<path d="M0 0L5 NaN"/>', "d='M0 0L5 NaN'"),
        ('<g transform="rotate(1 2)"/>', "transform='rotate(1 2)'"),
        ('<rect style="clip-path:circle(5px)"/>', "clip-path='circle(5px)'"),
        ('<path vector-effect="non-scaling-stroke"/>', "vector-effect"),
        ('<image href="gone.png"/>', "cannot find the file 'gone.png'"),
        ('<image href="data:image/png;base64,iVBORw0KGgoAAAA"/>', "embedded picture is damaged"),
        ("<style>g:has(a){fill:red}</style>", "selector 'g:has(a)'"),
        ("<g><rect></g>", "damaged: mismatched tag"),
    ],
)
def test_what_cannot_be_drawn_is_reported_at_its_line(easel, body, words):
    problem = easel.problem(f"\n\n{body}")
    assert words in problem.message
    assert (problem.pos.file.name, problem.pos.line) == ("art.svg", 3)


@pytest.mark.parametrize("data", [b"", b"<html/>", b"<svg/>", b'<svg viewBox="0 0 0 5"/>', b'<svg width="9"><g'])
def test_files_that_are_no_picture(easel, data):
    assert easel.problem(data).pos.file.name == "art.svg"


def test_rasterize_draws_what_cannot_stay_vector(easel):
    body = f'<radialGradient id="g" r=".25" fr=".1" spreadMethod="reflect">{STOPS}</radialGradient>'
    svg = easel.svg(body + SQUARE.format('fill="url(#g)"'), 'width="1in" height="1in" viewBox="0 0 100 100"')
    assert "rasterize: true" in easel.problem(svg).remedy
    picture = easel.load(svg, rasterize=True)
    assert (abs(easel.print(picture) - as_pixels(svg)) > 48).any(axis=2).mean() < 0.03
    assert 600 <= images_in(easel.pdf(picture, 25.4))[0]["/Width"] < 750


def test_filters_follow_the_printed_size(easel):
    picture = easel.load(BLUR)
    for inches in (0.5, 1):
        assert 600 <= images_in(easel.pdf(picture, 25.4 * inches))[0]["/Width"] / (0.72 * inches) < 750


def test_current_color(easel):
    pictures, red, blue = easel.pictures(), Color(1, 0, 0), Color(0, 0, 1, 0.5)
    icon = easel.save("icon.svg", easel.svg(SQUARE.format('style="fill:currentcolor"')))
    loaded = [pictures.load(icon, easel.pos, color) for color in (None, red, blue)]
    assert np.allclose([easel.print(p)[50, 50] for p in loaded], [[0, 0, 0], RED, [127, 127, 255]], atol=1)
    assert len({picture.digest for picture in loaded}) == 3
    assert pictures.load(icon, easel.pos, red) is loaded[1]
    plain = easel.save("plain.svg", easel.svg(SQUARE.format("")))
    assert pictures.load(plain, easel.pos, red) is pictures.load(plain, easel.pos, blue)


def test_a_failure_is_remembered(easel):
    pictures, path = easel.pictures(), easel.save("art.svg", "<svg")
    for _ in range(2):
        with pytest.raises(GameError, match="damaged"):
            pictures.load(path, easel.pos)
        easel.save("art.svg", easel.svg(""))


@pytest.mark.parametrize("link", ["my%20photo.tif", "../sub/my photo.tif", "file://{folder}/sub/my%20photo.tif"])
def test_linked_pictures_are_inlined(easel, link):
    easel.save("sub/my photo.tif", Image.new("RGB", (8, 4), "red"))
    body = f'<image xlink:href="{link.format(folder=easel.folder.as_posix())}" width="100"/>'
    picture = pickle.loads(pickle.dumps(easel.load(easel.save("sub/art.svg", easel.svg(body)))))
    for pixels in (easel.print(picture), as_pixels(picture.svg().decode())):
        assert (pixels[25, 50].tolist(), pixels[75, 50].tolist()) == (RED, WHITE)


def test_linked_and_embedded_svg(easel):
    easel.save("sub/dot.png", Image.new("RGB", (1, 1), "blue"))
    inner = '<rect id="a" width="50" height="100"/><image href="dot.png" x="50" width="50" height="50"/>'
    easel.save("sub/inner.svg", easel.svg(inner))
    embedded = base64.b64encode(easel.svg('<rect id="a" width="100" height="100" fill="green"/>').encode()).decode()
    pixels = easel.print(
        '<g id="a" fill="red"><image href="sub/inner.svg" width="50" height="50"/>'
        '<use href="sub/inner.svg#a" x="60"/></g>'
        f'<image href="data:image/svg+xml;base64,{embedded}" y="50" width="50" height="50"/>'
    )
    assert [pixels[y, x].tolist() for x, y in ((10, 10), (40, 10), (80, 10), (20, 80))] == [[0, 0, 0], BLUE, RED, GREEN]


def test_a_linked_photograph_is_reduced_to_its_printed_size(easel):
    easel.save("photo.jpg", Image.new("RGB", (2000, 2000), "red"))
    picture = easel.load('<g transform="scale(2)"><image href="photo.jpg" width="25" height="25"/></g>')
    assert 300 <= images_in(easel.pdf(picture, 25.4))[0]["/Width"] < 400


def test_digest_names_the_look(easel):
    plain = '<linearGradient id="g"><stop stop-color="#f00"/></linearGradient><rect width="5" fill="url(#g)"/>'
    resaved = """<!-- v2 --><title>Fire</title><metadata><x/></metadata><filter id="unused"/>
        <linearGradient id="linearGradient4137"> <stop style="stop-color:red" id="stop1"/> </linearGradient>
        <rect xmlns:e="urn:editor" e:label="x" data-name="y" class="st0" width="5"/>
        <style>.st0{fill:url(#linearGradient4137)}</style>"""
    digest = easel.load(plain).digest
    assert easel.load(easel.save("other.svg", easel.svg(resaved))).digest == digest
    assert easel.load(plain.replace("#f00", "#f01")).digest != digest
    # Users keep digests in their manifests. If this one moves, `diff` tells them to print everything again.
    assert digest == "0d7bc33afdb1254f5699f694505a9c1b2c8dcfacba24801bb53c3bfe88d2ac27"


def test_digest_follows_a_linked_picture(easel):
    digests = set()
    for color in ("red", "blue", "red"):
        easel.save("dot.png", Image.new("RGB", (2, 2), color))
        digests.add(easel.load('<image href="dot.png"/>').digest)
    assert len(digests) == 2


def test_colours_are_untagged_like_those_of_shapes(easel):
    assert b"ICCBased" not in easel.pdf(easel.load(FEATURES["gradient"] + FEATURES["mask"]))


def test_exponents_of_three_digits_wherever_a_number_can_stand(easel):
    body = (
        '<g transform="translate(2.5e-006,5E+001) matrix(1 1e-017 0 1 0 0)" style="opacity:1e+000">'
        '<rect x="1.5e-007" width="5.0e+001" height="50" fill="blue" stroke-width="1e-120"/>'
        '<path d="M5e+001 1e-008h50v50h-5e+001z" fill="red"/></g>'
    )
    pixels = easel.print(easel.svg(body, 'viewBox="0 -1e-009 1e+002 100"'))
    assert [pixels[y, x].tolist() for x, y in ((48, 52), (52, 98), (48, 48))] == [BLUE, RED, [255] * 3]
