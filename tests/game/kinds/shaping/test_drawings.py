"""Outlines from SVG files, held against shapely."""

import gzip
import math
import random
import re

import pytest
import shapely
from game.kinds.shaped import assert_same, at_origin, lay, region, svg
from shapely import affinity, box

from cutsheet.core.geometry import polar


def disc(x, y, radius):
    return shapely.Point(x, y).buffer(radius, quad_segs=64)


@pytest.fixture
def cut(tmp_path):
    def cut(drawing, keys="size: 100mm", name="a.svg"):
        pieces, problems = lay(
            tmp_path, f"kind: token, front: [], shape: '{name}', {keys}", {name.split("#")[0]: drawing}
        )
        return pieces[0].outline if pieces else None, problems

    return cut


PLATE = box(0, 0, 100, 60)
WASHER = PLATE - disc(30, 30, 10)
RING = "M20 30a10 10 0 1 0 20 0a10 10 0 1 0-20 0z"
BODIES = {
    "relative commands": ('<path d="m0,0h100v60H0z"/>', PLATE),
    "closed by its last point": ('<path d="M0 0H100V60H0V0"/>', PLATE),
    "polygon": ('<polygon points="0,0 100,0 50,70"/>', shapely.Polygon([(0, 0), (100, 0), (50, 70)])),
    "ellipse": ('<ellipse cx="50" cy="40" rx="50" ry="20"/>', affinity.scale(disc(0, 0, 50), 1, 0.4)),
    "rounded rect": ('<rect width="100" height="60" rx="10"/>', box(10, 10, 90, 50).buffer(10)),
    "oval corners": ('<rect y="7" width="100" height="60" rx="50" ry="30"/>', affinity.scale(disc(0, 0, 50), 1, 0.6)),
    "hole by winding": (f'<path d="M0 0H100V60H0z{RING}"/>', WASHER),
    "hole by even-odd": (f'<path fill-rule="evenodd" d="M0 0V60H100V0z{RING}"/>', WASHER),
    "no hole, as both run one way": (f'<path d="M0 0V60H100V0z{RING}"/>', PLATE),
    "lines": (
        '<g fill="none" stroke="red"><rect width="100" height="60"/><circle cx="30" cy="30" r="10"/></g>',
        WASHER,
    ),
    "a line drawn twice": ('<g fill="none" stroke="red">' + '<rect width="100" height="60"/>' * 2 + "</g>", PLATE),
    "loose edges": (
        '<g fill="none" stroke="red"><line x2="100"/><path d="M0 60H100"/><polyline points="100,60 100,0"/>'
        '<line y1="60"/></g>',
        PLATE,
    ),
    "overlapping": (
        '<rect y="20" width="100" height="40"/><circle cx="50" cy="20" r="20"/>',
        box(0, 20, 100, 60) | disc(50, 20, 20),
    ),
    "abutting": ('<rect width="49.99" height="60"/><rect x="50" width="50" height="60"/>', PLATE),
    "painted on": (
        '<rect width="100" height="60" fill="red"/><circle cx="30" cy="20" r="9" fill="#fff"/>'
        '<circle cx="30" cy="20" r="4"/><path d="M20 40q30 20 60 0" fill="none" stroke="#000"/><text>Hi</text>'
        '<circle cx="70" cy="30" r="9" mask="url(#shine)"/>',
        PLATE,
    ),
    "white page": ('<rect width="100%" height="100%" fill="white"/><rect x="9" y="9" width="50" height="30"/>', PLATE),
    "unseen": (
        '<path d="M0 0h100v100H0z" fill="none"/><rect width="50" height="30"/><circle cx="80" cy="80" r="5" '
        'display="none"/><g style="visibility:hidden"><circle cx="80" cy="60" r="5"/></g><circle cx="300" r="9"/>'
        '<defs><circle cx="60" cy="80" r="5"/></defs><circle cx="9" cy="80" r="5" opacity="0"/>',
        PLATE,
    ),
    "copies": (
        '<defs><path id="half" d="M0 0H50V60H20z"/></defs><use xlink:href="#half"/>'
        '<use href="#half" x="-100" transform="scale(-1 1)"/>',
        shapely.Polygon([(0, 0), (100, 0), (80, 60), (20, 60)]),
    ),
    "symbol": (
        '<symbol id="s" viewBox="-5 -5 10 10"><circle r="5"/></symbol><use href="#s" x="40" width="60" height="60"/>'
        '<rect y="20" width="60" height="20"/>',
        disc(70, 30, 30) | box(0, 20, 60, 40),
    ),
    "clipped": (
        '<clipPath id="c"><rect width="100" height="50"/></clipPath>'
        '<g clip-path="url(#c)"><circle cx="50" cy="50" r="50"/></g>',
        disc(50, 50, 50) & box(0, 0, 100, 50),
    ),
    "clipped in shares of its box": (
        '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width="1" height=".5"/></clipPath>'
        '<g clip-path="url(#c)"><circle cx="50" cy="50" r="40"/></g>',
        disc(50, 50, 40) & box(0, 0, 100, 50),
    ),
    "cut off by its symbol": (
        '<symbol id="s" viewBox="-5 -5 10 5"><circle r="5"/></symbol><use href="#s" width="80" height="40"/>',
        disc(40, 40, 40) & box(0, 0, 100, 40),
    ),
    "aligned in its symbol": (
        '<symbol id="s" viewBox="-5 -5 10 10" preserveAspectRatio="xMaxYMid"><circle r="5"/></symbol>'
        '<use href="#s" width="100" height="60"/><rect y="20" width="60" height="20"/>',
        disc(70, 30, 30) | box(0, 20, 60, 40),
    ),
    "turned about its own origin": (
        '<style>.arm{transform:rotate(90deg);transform-origin:center}</style><rect y="40" width="100" height="20"/>'
        '<rect class="arm" x="20" y="40" width="30" height="20"/>',
        box(0, 40, 100, 60) | box(40, 20, 60, 50),
    ),
    "relative units": (
        '<g font-size="10"><rect width="5em" height="60"/></g>'
        '<svg x="50" width="50" height="60"><rect width="100%" height="50%"/></svg>',
        box(0, 0, 50, 60) | box(0, 0, 100, 30),
    ),
    "what only art refuses": (
        '<rect width="100" height="60" fill="url(#gone)" stroke="gren" vector-effect="non-scaling-stroke"/>'
        '<foreignObject/><text font-family="Gone">A</text><image href="gone.png"/>',
        PLATE,
    ),
}


@pytest.mark.parametrize("name", BODIES)
def test_the_outline_is_the_silhouette(cut, name):
    body, expected = BODIES[name]
    outline, problems = cut(svg(body))
    assert problems == []
    assert_same(outline, at_origin(expected, 100), 0.06)


INKSCAPE = """<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="210mm" height="297mm" viewBox="0 0 210 297" version="1.1" id="svg5" sodipodi:docname="tag.svg"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:xlink="http://www.w3.org/1999/xlink"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" xmlns="http://www.w3.org/2000/svg">
  <sodipodi:namedview id="namedview7" pagecolor="#ffffff" inkscape:document-units="mm" />
  <defs id="defs2"><inkscape:path-effect effect="spiro" id="path-effect1" /></defs>
  <g inkscape:groupmode="layer" id="layer2" inkscape:label="Photo"><image xlink:href="file:///gone/photo.jpg"
     width="200" height="200" /></g>
  <g inkscape:groupmode="layer" id="layer3" style="display:none"><rect id="spare" width="20" height="10" /></g>
  <g inkscape:label="Layer 1" inkscape:groupmode="layer" id="layer1" transform="translate(-12.5,40)">
    <path id="path846" transform="matrix(0.26458333,0,0,0.26458333,30,1.5e-007)" sodipodi:nodetypes="ccccc"
       style="fill:#ff6600;fill-rule:evenodd;stroke:#000000;stroke-width:0.264583px;stroke-linecap:butt"
       d="M 0,0 V 226.77165 H 377.95276 V 0 Z m 113.38583,75.590551 a 37.795276,37.795276 0 0 1 37.79527,37.795279
          37.795276,37.795276 0 0 1 -37.79527,37.79527 37.795276,37.795276 0 0 1 -37.795279,-37.79527
          37.795276,37.795276 0 0 1 37.795279,-37.795279 z" />
  </g>
</svg>"""
ILLUSTRATOR = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
  <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
]>
<svg version="1.1" id="Layer_1" xmlns:i="&ns_ai;" xmlns="http://www.w3.org/2000/svg" x="0px" y="0px"
   viewBox="0 0 612 792" style="enable-background:new 0 0 612 792;" xml:space="preserve">
<style type="text/css">
  .st0{fill:#FFFFFF;stroke:#231F20;stroke-miterlimit:10;}
</style>
<switch>
  <foreignObject requiredExtensions="&ns_ai;" x="0" y="0" width="1" height="1"><i:aipgfRef/></foreignObject>
  <g i:extraneous="self">
    <rect x="140" y="60" transform="matrix(6.123234e-17 -1 1 6.123234e-17 40 360)"
      class="st0" width="120" height="200"/>
    <path class="st0" d="M180,160c0,11.05-8.95,20-20,20s-20-8.95-20-20s8.95-20,20-20S180,148.95,180,160"/>
  </g>
</switch>
</svg>"""


def test_an_inkscape_file_keeps_its_size_and_its_curves(cut):
    outline, problems = cut(INKSCAPE, keys="")
    assert problems == []
    assert_same(outline, WASHER)
    assert [segment[0] for segment in outline.cut].count("C") >= 4
    assert outline.artboard == pytest.approx((-17.5, -40, 210, 297), abs=0.01)


def test_an_illustrator_file_whose_shapes_are_all_white(cut):
    outline, problems = cut(ILLUSTRATOR)
    assert problems == []
    assert_same(outline, WASHER)


def test_one_element_can_be_chosen_even_on_a_hidden_layer(cut):
    assert_same(cut(INKSCAPE, "", "a.svg#spare")[0], box(0, 0, 20, 10))
    assert cut(INKSCAPE, "", "a.svg#spar")[1][0].remedy == "did you mean 'spare'?"


def test_an_outline_may_use_another_file(cut, tmp_path):
    (tmp_path / "parts.svg").write_text(svg('<style>#a{width:100px}</style><rect id="a" height="60"/>'))
    outline, problems = cut(svg('<use href="parts.svg#a"/>'))
    assert problems == []
    assert_same(outline, PLATE)


def test_compressed_and_pageless_files(cut):
    assert_same(cut(gzip.compress(INKSCAPE.encode()), name="a.svgz")[0], WASHER)
    assert_same(cut(svg('<path d="M500 0h10v6h-10z"/>', root=""))[0], PLATE)


def test_sizes(cut):
    tall = svg('<rect width="30" height="60"/>')
    assert cut(tall, "size: 24mm")[0].size == (12, 24)
    assert cut(tall, "size: 30.3mm x 60mm")[0].size == (30.3, 60)
    assert "would distort a.svg, which comes to 30mm x 60mm" in cut(tall, "size: 40mm x 60mm")[1][0].message
    assert "does not say how large" in cut(tall, "")[1][0].message


BLOCK = '<rect width="40" height="100"/>\n'
FAULTS = {
    "open": (
        '\n<path d="M0 0H100V100H0" fill="none" stroke="red"/>',
        3,
        "open: it starts 0% across and 0% down, and ends 0% across and 100%",
    ),
    "open and filled": ('<path d="M0 0H100V100"/>', 2, "is open"),
    "open hole": ('<path d="M0 0H100V100H0z M20 20V60H60" fill-rule="evenodd"/>', 2, "is open"),
    "open, and off the piece": (BLOCK + '<path d="M30 50H100" stroke="red"/>', 3, "is open"),
    "bow tie": ('<polygon points="0,0 100,100 100,0 0,100"/>', 2, "crosses itself, 50% across and 50% down"),
    "loop": ('<path d="M0 100H100V50C0 -40 140 -40 0 50z"/>', 2, "crosses itself"),
    "pentagram": ('<polygon points="50,0 80,100 0,35 100,35 20,100"/>', 2, "crosses itself"),
    "two parts": (
        BLOCK + '<circle cx="90" cy="20" r="10"/>',
        3,
        "2 separate parts. The smallest lies 90% across and 20%",
    ),
    "neck": (
        BLOCK + '<rect x="60" width="40" height="100"/>\n<rect x="30" y="29.7" width="40" height=".6"/>',
        4,
        r"too thin to cut, [45]\d% across and 30% down",
    ),
    "corners that touch": (
        '<path d="M0 0H50.1V50.1H0z M49.9 49.9H100V100H49.9z"/>',
        2,
        "too thin to cut, 50% across and 50%",
    ),
    "whisker": (BLOCK + '<rect x="30" y="80" width="70" height=".7"/>', 3, "too thin to cut, 70% across and 80% down"),
    "wall": ('<path d="M0 0H100V100H0z M60 40V60H99.5V40z"/>', 2, r"too thin to cut, 100% across and [456]\d% down"),
    "all thin": ('<rect width="100" height=".5"/>', 2, "too thin to cut"),
    "nothing": ("<text>A</text>", 0, "no shape to cut along"),
    "no width": ('<path d="M0 0H100z"/>', 0, "no shape to cut along"),
    "mask": ('<rect width="9" height="9" mask="url(#m)"/>', 2, "cannot be masked"),
    "endless": ('<g id="a"><use href="#a"/></g>', 2, "<g> refers to itself"),
    "lost copy": ('<use href="#gone"/>', 2, "'#gone', which is not there"),
    "bad length": ('<rect width="wide" height="9"/>', 2, "width='wide' on <rect> cannot be drawn"),
    "bad data": ('<path d="M0 0 L oops"/>', 2, "cannot be drawn"),
    "damaged": ("<path", 3, "damaged"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_line_that_cannot_be_cut_is_refused_where_it_stands(cut, name):
    body, line, words = FAULTS[name]
    outline, (problem,) = cut(svg(body))
    assert (outline, problem.severity, problem.pos.file.name, problem.pos.line) == (None, "error", "a.svg", line)
    assert re.search(words, problem.message), problem.message
    assert problem.remedy


def test_thinness_depends_on_the_size_and_spares_sharp_points(cut):
    dumbbell = svg(BLOCK + '<rect x="60" width="40" height="100"/><rect y="48" width="100" height="4"/>')
    assert cut(dumbbell, "size: 25mm")[1] == []
    assert "at a size of 20mm" in cut(dumbbell, "size: 20mm")[1][0].message
    star = " ".join("{},{}".format(*polar((50, 50), 19 if index % 2 else 50, 36 * index)) for index in range(10))
    assert cut(svg(f'<polygon points="{star}"/>'), "size: 15mm")[1] == []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('<circle cx="50" cy="50" r="50"/>\n<circle cx="50" cy="50" r="9" fill="white"/>', "is not cut out of it"),
        ('<circle cx="50" cy="50" r="40"/>\n<circle cx="80" cy="50" r="19" fill="white"/>', "is not cut out of it"),
        (
            '<rect width="9" height="9" fill="red"/><rect width="5" height="5"/><g fill="none" stroke="red">'
            '<rect width="90" height="90"/>\n<circle cx="50" cy="50" r="9"/></g>',
            "is not cut out of it",
        ),
        ('\n<path d="M0 0h100v100H0z"/><circle cx="50" cy="50" r="30" fill="#fff"/>', "cut as a rectangle"),
    ],
)
def test_a_doubtful_drawing_gets_a_warning(cut, body, words):
    outline, (problem,) = cut(svg(body))
    assert (outline.holes, problem.severity, problem.pos.line) == ([], "warning", 3)
    assert words in problem.message


@pytest.mark.parametrize("seed", range(20))
def test_random_drawings_under_random_transforms(cut, seed):
    rng = random.Random(seed)
    points = [polar((0, 0), rng.uniform(25, 40), bearing) for bearing in range(0, 360, rng.choice([30, 45, 72]))]
    points, (x, y) = points[:: rng.choice([1, -1])], rng.choice(points)
    body = '<path fill-rule="evenodd" d="M{}zM-8 0a8 8 0 0 0 16 0a8 8 0 0 0-16 0z"/>'.format(
        " ".join(f"{px},{py}" for px, py in points)
    )
    expected = shapely.Polygon(points) - disc(0, 0, 8)
    if seed % 2:
        body, expected = f'{body}<circle cx="{x}" cy="{y}" r="9"/>', expected | disc(x, y, 9)
    for _ in range(3):
        a, b = rng.uniform(-25, 25), rng.choice([-1, 1]) * rng.uniform(0.7, 1.4)
        transform, expected = rng.choice(
            [
                (f"rotate({a} 5 9)", affinity.rotate(expected, a, (5, 9))),
                (f"translate({a},{b})", affinity.translate(expected, a, b)),
                (f"scale({b} 1)", affinity.scale(expected, b, 1, origin=(0, 0))),
                (f"skewX({a})", affinity.affine_transform(expected, (1, math.tan(math.radians(a)), 0, 1, 0, 0))),
            ]
        )
        body = f'<g transform="{transform}">{body}</g>'
    size = rng.uniform(30, 90)
    outline, problems = cut(svg(body, 'viewBox="-200 -200 400 400"'), f"size: {size}mm")
    assert problems == []
    assert_same(outline, expected := at_origin(expected, size))
    assert_same(outline.mirrored, at_origin(affinity.scale(expected, -1, 1)))
    assert len(outline.holes) == len(outline.mirrored.holes) == 1
    assert region(outline.mirrored.path(1)).contains(region(outline.mirrored.cut).buffer(0.95))
    room = outline.safe_box(1.5)
    assert expected.buffer(-1.45).contains(box(room.x, room.y, room.right, room.bottom))


@pytest.mark.parametrize("seed", range(40))
def test_a_random_polygon_is_refused_just_if_it_crosses_itself(cut, seed):
    rng = random.Random(seed)
    points = [(rng.uniform(0, 100), rng.uniform(0, 100)) for _ in range(rng.randint(4, 6))]
    _, problems = cut(svg('<polygon points="{}"/>'.format(" ".join(f"{x},{y}" for x, y in points))))
    assert any("crosses itself" in problem.message for problem in problems) != shapely.LinearRing(points).is_simple
