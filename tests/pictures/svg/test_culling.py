"""What a drawing does not show is in neither its SVG nor its PDF, and what it shows is unchanged."""

import base64
import io
import random
import re

import numpy as np
import pytest
import resvg_py
from PIL import Image
from uncovered import MAGENTA, has_magenta, images_of, is_magenta, streams_of

from cutsheet.core.geometry import Rect

SHOWN = '<rect width="40" height="40" fill="#008000"/>'
NOTE = 'width="10" height="10" fill="#ff00ff"'
CLIP = '<clipPath id="c"><circle cx="50" cy="50" r="30" fill="none"/></clipPath>'
BLUR = '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>'
HIDDEN = {
    "off the page": f'<rect x="110" {NOTE}/>',
    "touching the page": f'<rect x="100" {NOTE}/>',
    "moved off by its layer": f'<g transform="rotate(180)"><rect x="5" y="5" {NOTE}/></g>',
    "text off the page": '<text x="-90" y="20" font-size="10" fill="#ff00ff">A note</text>',
    "a clone off the page": f'<defs><rect id="r" {NOTE}/></defs><use xlink:href="#r" y="-20"/>',
    "display": f'<g style="display:none"><rect {NOTE}/></g>',
    "visibility": f'<g visibility="hidden"><rect {NOTE}/></g>',
    "opacity": f'<g style="opacity:0.0"><rect {NOTE}/></g>',
    "fill-opacity": f'<g fill-opacity="0"><rect {NOTE}/></g>',
    "clipped": f'{CLIP}<g clip-path="url(#c)"><rect x="15" y="15" {NOTE}/>{SHOWN}</g>',
    "masked": f'<mask id="m"><rect width="50" height="50" fill="#fff"/></mask><g mask="url(#m)"><rect x="60" {NOTE}/>{SHOWN}</g>',  # noqa: E501
    "outside an inner viewport": f'<svg width="50" height="50" viewBox="0 0 10 10"><rect x="11" {NOTE}/></svg>',
    "in a blurred layer": f'{BLUR}<g filter="url(#f)">{SHOWN}<rect x="150" {NOTE}/></g>',
    "in the rest of a tile": f'<pattern id="p" width="200" height="200" patternUnits="userSpaceOnUse">{SHOWN}<rect x="70" {NOTE}/></pattern><rect width="50" height="50" fill="url(#p)"/>',  # noqa: E501
    "off the page in a mask": '<mask id="m"><rect width="20" height="20" fill="#fff"/><text x="-80" y="30" fill="#ff00ff">A</text></mask><rect width="60" height="60" mask="url(#m)"/>',  # noqa: E501
    "off the page in a clip": f'<clipPath id="c"><rect width="20" height="20"/><rect x="-80" {NOTE}/></clipPath><rect width="60" height="60" clip-path="url(#c)"/>',  # noqa: E501
    "a hidden original in a masked layer": f'<mask id="m"><rect width="50" height="50" fill="#fff"/></mask><g id="h" display="none"><rect {NOTE}/></g><g mask="url(#m)">{SHOWN}<use xlink:href="#h"/></g>',  # noqa: E501
    "its gradient": '<linearGradient id="g"><stop stop-color="#ff00ff"/></linearGradient><circle cx="-20" r="9" fill="url(#g)"/>',  # noqa: E501
}


@pytest.mark.parametrize("how", HIDDEN)
def test_what_does_not_show_is_left_out(easel, how):
    picture = easel.load(SHOWN + HIDDEN[how])
    assert b"#008000" in picture.svg() and b"#ff00ff" not in picture.svg()
    assert not has_magenta(easel.pdf(picture))


def test_no_word_of_the_editor_is_left(easel):
    picture = easel.load(
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:i="urn:zqx" viewBox="0 0 9 9" i:docname="zqx.svg"><!-- zqx -->'
        "<title>zqx</title><desc>zqx</desc><metadata>zqx</metadata><style>.zqx{fill:red}.zqx2{fill:blue}</style>"
        '<filter id="zqx1"><feOffset dx="1" result="zqx"/><feBlend in="zqx" in2="SourceGraphic"/></filter>'
        '<g i:label="zqx" data-name="zqx" aria-label="zqx" font-family="zqx" filter="url(#zqx1)">'
        '<rect id="zqx3" class="zqx" width="5" height="5"/></g></svg>'
    )
    assert b"zqx" not in picture.svg() + b"".join(streams_of(easel.pdf(picture)))


def test_a_path_loses_the_parts_that_are_off_the_page(easel):
    picture = easel.load('<path d="m10 10h20v20zm137 0h17v17zm-97 40h20v20z"/>')
    assert b"h17" not in picture.svg()
    assert easel.print(picture)[55, 65].tolist() == [0, 0, 0]


def test_a_window_leaves_its_own_part_and_the_digest_is_the_whole(easel):
    picture = easel.load(f'{SHOWN}<rect x="50" {NOTE}/>')
    left = picture.within(Rect(0, 0, 0.5, 1))
    assert has_magenta(easel.pdf(picture)) and not has_magenta(easel.pdf(left))
    assert picture.within(Rect(0, 0, 0.45, 0.9)) is left and picture.within(Rect(0, 0, 0.9, 0.9)) is picture
    assert easel.load(SHOWN + HIDDEN["off the page"]).digest != easel.load(SHOWN).digest


@pytest.mark.parametrize(
    "body",
    [
        '<image xlink:href="photo.png" width="200" height="100"/>',
        '<image xlink:href="photo.png" width="100" height="100" preserveAspectRatio="xMinYMin slice"/>',
        '<clipPath id="c"><rect width="50" height="50"/></clipPath>'
        '<image xlink:href="photo.png" width="100" height="50" clip-path="url(#c)"/>',
        '<pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1">'
        '<use xlink:href="#i" transform="scale(0.01)"/></pattern><rect width="100" height="100" fill="url(#p)"/>'
        '<defs><image id="i" xlink:href="photo.png" width="200" height="100"/></defs>',
        '<pattern id="p" x="-20" width="200" height="100" patternUnits="userSpaceOnUse">'
        '<image xlink:href="photo.png" width="200" height="100"/></pattern><pattern id="q" xlink:href="#p"/>'
        '<rect width="70" height="100" fill="url(#q)"/>',
    ],
    ids=["off the page", "sliced", "clipped", "as Figma crops", "in part of a tile"],
)
def test_a_bitmap_keeps_only_the_pixels_that_show(easel, body):
    photo = Image.new("RGB", (200, 100), "#008000")
    photo.paste(MAGENTA, (104, 0, 200, 100))
    easel.save("photo.png", photo)
    picture = easel.load(body)
    [address] = re.findall(rb"base64,([^\"]+)", picture.svg())
    assert not is_magenta(Image.open(io.BytesIO(base64.b64decode(address))))
    assert images_of(easel.pdf(picture)) and not has_magenta(easel.pdf(picture))
    assert easel.print(picture)[20, 20].tolist() == [0, 128, 0]


DEFINITIONS = (
    '<clipPath id="c0" transform="translate(9 4)"><circle cx="30" cy="30" r="40"/></clipPath>'
    '<clipPath id="c1" clipPathUnits="objectBoundingBox"><rect width=".6" height=".7"/></clipPath>'
    '<mask id="m0"><rect x="10" width="60" height="70" fill="#fff"/></mask>'
    '<mask id="m1" maskContentUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".4" fill="#fff"/></mask>'
    '<filter id="f0" x="-1" y="-1" width="3" height="3"><feOffset dx="30" dy="-20"/></filter>'
    '<filter id="f1"><feFlood flood-color="#00f" flood-opacity=".2"/></filter>'
    '<linearGradient id="g"><stop stop-color="#f00"/><stop offset="1" stop-color="#0f0"/></linearGradient>'
    '<pattern id="p0" x="-20" width="90" height="70" patternUnits="userSpaceOnUse" patternTransform="rotate(20)">'
    '<circle cx="20" cy="20" r="18"/><rect x="50" y="30" width="35" height="35" fill="#f80"/></pattern>'
    '<pattern id="p1" x=".3" width="2" height="150%" viewBox="0 0 9 9">'
    '<path d="M0 0h3v3zM5 5h4v4zM0 6h3v3z"/></pattern>'
    '<marker id="k" overflow="visible"><circle r="9"/></marker>'
    '<symbol id="s" viewBox="5 5 20 10">'
    '<circle cx="9" cy="9" r="6"/><rect x="22" y="2" width="9" height="5"/></symbol>'
)
LOOKS = [
    *('clip-path="url(#c0)"', 'clip-path="url(#c1)"', 'mask="url(#m0)"', 'mask="url(#m1)"', 'filter="url(#f0)"'),
    *('filter="url(#f1)"', 'fill="url(#g)"', 'fill="none"', 'fill="#c80"', 'fill-opacity="0"', 'fill-opacity="1"'),
    *('stroke="#048"', 'stroke-width="14"', 'opacity="0"', 'visibility="hidden"', 'visibility="visible"'),
    *('style="fill:url(#p0);fill-opacity:1"', 'style="fill:url(#p1);fill-opacity:1"', 'stroke="url(#p0)"'),
    *('marker-end="url(#k)"', 'transform="rotate(40 50 50)"', 'transform="matrix(.5 0 .3 .6 30 20)"'),
]


def random_element(rng, ids, depth=0):
    x, y, a, b = rng.randint(-60, 130), rng.randint(-60, 130), rng.randint(5, 60), rng.randint(5, 60)
    looks = " ".join({look.split("=")[0]: look for look in rng.sample(LOOKS, rng.randint(0, 2))}.values())
    box = f'x="{x}" y="{y}" width="{a}" height="{b}"'
    kind = rng.randrange(8 if depth < 2 else 5)
    inside = "".join(random_element(rng, ids, depth + 1) for _ in range(4 * (kind > 4)))
    fit = rng.choice(["none", "xMaxYMin slice", "xMidYMax"])
    tag, rest = [
        ("rect", box),
        ("ellipse", f'cx="{x}" cy="{y}" rx="{a}" ry="{b}"'),
        ("path", f'd="m{x} {y}l{a} 4-{a} {b}m70-50q{a} 0 {a} {b}zm-90 20h{a}v{b}z"'),
        ("use", f'{box} xlink:href="#{rng.choice(ids)}"'),
        ("rect", f'x="{x}%" y="{y}" width="{a}%" height="{b}"'),
        ("svg", f'{box} viewBox="-20 0 120 90" preserveAspectRatio="{fit}"'),
        *[("g", "")] * 2,
    ][kind]
    ids.append(f"e{len(ids)}")
    return f'<{tag} id="{ids[-1]}" {rest} {looks}>{inside}</{tag}>'


def drawn(svg):
    png = resvg_py.svg_to_bytes(svg, width=100, height=100, background="white", skip_system_fonts=True)
    return np.array(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


@pytest.mark.parametrize("seed", range(20))
def test_any_drawing_looks_as_it_did(easel, monkeypatch, seed):
    monkeypatch.setattr(
        "cutsheet.pictures.drawing.SvgPicture.check", lambda _: None
    )  # which starts a process for filters
    rng, ids = random.Random(seed), ["s"]
    picture = easel.load(DEFINITIONS + "".join(random_element(rng, ids) for _ in range(8)))
    before = drawn(picture.document.text)
    assert (abs(drawn(picture.svg().decode()) - before) > 40).sum() < 12
    part = drawn(picture.within(Rect(0.2, 0.3, 0.5, 0.4)).svg().decode())
    assert (abs(part - before)[30:70, 20:70] > 40).sum() < 12
