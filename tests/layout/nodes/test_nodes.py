"""Where nodes land, and the bleed that they make, measured in the rendered PDF."""

import io
import math

import numpy as np
import pytest
from PIL import Image
from support import face_pdf, page_texts, pieces_of, render, write_game

RED = (255, 0, 0)


def piece_of(tmp_path, front, keys="size: 60mm x 40mm", files=None, head=""):
    return pieces_of(write_game(tmp_path, f"{head}\ncomponents: {{c: {{kind: tile, {keys}, front: {front}}}}}", files))[
        0
    ]


def is_red(page):
    return np.abs(page.astype(int) - RED).sum(axis=2) < 120


def red_box(piece, bleed=0):
    ys, xs = np.nonzero(is_red(render(face_pdf(piece, bleed=bleed), 10)[0]))
    return pytest.approx(np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / 10 - bleed, abs=0.15)


BOX = "shape: rect, fill: red"


@pytest.mark.parametrize(
    ("front", "box"),
    [
        (f"[{{{BOX}, x: 5mm, y: 1cm, width: 50%, height: 0.5in}}]", (5, 10, 35, 22.7)),
        (f"[{{{BOX}, in: safe}}]", (3.175, 3.175, 56.825, 36.825)),
        (f"[{{{BOX}, at: bottom-right, x: -2mm, width: 10mm, height: 4mm}}]", (48, 36, 58, 40)),
        (f"[{{{BOX}, anchor: center, x: 20mm, y: 20mm, width: 10mm, height: 4mm, rotate: 90}}]", (18, 15, 22, 25)),
        (f"[{{shape: rect, id: a, height: 9mm}}, {{{BOX}, below: a, y: 1mm, height: 5mm}}]", (0, 10, 60, 15)),
        (
            f"[{{gap: 3mm, row: [{{shape: rect, width: 9mm}}, {{{BOX}, width: 2fr}}, {{shape: rect}}]}}]",
            (12, 0, 42, 40),
        ),
        (f"[{{padding: 2mm 4mm, valign: bottom, column: [{{{BOX}, height: 6mm}}]}}]", (4, 32, 56, 38)),
        ("[{align: center, column: [{shape: circle, fill: red, height: 10mm}]}]", (25, 0, 35, 10)),
        ("[{at: center, fill: red, padding: 1mm, row: [{shape: hex, height: 8mm}]}]", (24.38, 15, 35.62, 25)),
        (f"[{{columns: 3, grid: [{{for: 4, shape: rect}}, {{{BOX}}}]}}]", (20, 20, 40, 40)),
        (f"[{{track: 6, columns: 3, each: [{{{BOX}, if: item == 4}}]}}]", (40, 20, 60, 40)),
        (f"[{{radius: 10mm, start: 90, ring: [{{{BOX}, width: 4mm, height: 2mm}}]}}]", (38, 19, 42, 21)),
        ("[{hexgrid: 2, each: [{shape: hex, fill: red, if: cell.index == 13}]}]", (25.38, 32, 34.62, 40)),
        ("[{shape: path, fill: red, x: 5mm, d: 'M0 5 h10 V15 l-10 0z'}]", (5, 5, 15, 15)),
    ],
)
def test_placement(tmp_path, front, box):
    assert red_box(piece_of(tmp_path, front)) == box


def test_partials_styles_and_colours(tmp_path):
    head = """
colors: {hot: "#f00"}
styles: {bar: {fill: hot, height: 2mm, size: 9pt}, tall: {style: bar, height: 5mm}}
templates:
  bar:
    inputs: {n: 1, label: none}
    let: {w: "${n * 10}mm"}
    nodes: [{shape: rect, style: tall, width: $w}, {text: $label, y: 9mm}]"""
    piece = piece_of(
        tmp_path, "[{use: bar, with: {n: 3}, x: 5mm}]", "size: 60mm, data: [{label: Hi, w: 1mm}]", head=head
    )
    assert red_box(piece) == (5, 0, 35, 5)
    assert page_texts(face_pdf(piece)) == ["Hi"]


def test_a_pictured_piece_has_paper_under_it(tmp_path):
    game = "components: {a: {kind: card, front: []}, b: {kind: card, front: [{shape: rect}, {piece: a, in: safe}]}}"
    page = render(face_pdf(pieces_of(write_game(tmp_path, game))[1]), 1)[0]
    assert (page[1, 1].tolist(), page[44, 31].tolist()) == ([0, 0, 0], [255, 255, 255])


def test_a_board_breaks_between_the_spaces_of_its_outer_track(tmp_path):
    piece = piece_of(tmp_path, "[{for: n in 1..1, track: 3, each: [{track: 4}, {text: $n$item, at: center}]}]")
    assert (piece.breaks, page_texts(face_pdf(piece))) == (((20, 40), ()), ["11 12 13"])


def test_gradients_and_opacity_survive_inside_forms(tmp_path):
    ramp = "{shape: rect, height: 50%, fill: {linear: [red, blue], angle: 90}}"
    front = f"[{ramp}, {{y: 50%, opacity: 0.5, layers: [{{for: 2, shape: rect}}]}}]"
    page = render(face_pdf(piece_of(tmp_path, front)), 2)[0]
    assert page[20, [1, 60, 118]].tolist() == [pytest.approx(rgb, abs=8) for rgb in (RED, (128, 0, 128), (0, 0, 255))]
    assert page[60, 60].tolist() == pytest.approx((128, 128, 128), abs=2)


@pytest.mark.parametrize("edges", [(0, 1), (0, 2), (1, 4), (1, 5), (0, 5), (0, 2, 4), (3,)])
def test_traces_cross_the_middles_of_their_edges_squarely(tmp_path, edges):
    piece = piece_of(tmp_path, f"[{{traces: {list(edges)}, stroke: red, stroke-width: 4mm}}]", "shape: hex, size: 50mm")
    red = is_red(render(face_pdf(piece, bleed=4), 10)[0])

    def at(edge, out, aside):
        sin, cos = math.sin(math.radians(60 * edge)), math.cos(math.radians(60 * edge))
        x, y = piece.outline.width / 2 + out * sin + aside * cos, 25 - out * cos + aside * sin
        return red[int((y + 4) * 10), int((x + 4) * 10)]

    for edge in range(6):
        for out in (24.7, 28):
            assert [at(edge, out, aside) for aside in (-2.2, -1.8, 1.8, 2.2)] == [False, *[edge in edges] * 2, False]


def framed(width, height, border, shape=None):
    """Blue art with a red edge."""
    image = Image.new("RGB", (width, height), "red")
    image.paste("blue", (border, border, width - border, height - border))
    file = io.BytesIO()
    image.save(file, shape or "PNG")
    return file.getvalue()


SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{}">{}</svg>'
RIMMED = 'fill="blue" stroke="red" stroke-width="2"'


@pytest.mark.parametrize("bleed", [1.5, 8])
@pytest.mark.parametrize(
    ("keys", "front", "art"),
    [
        ("size: 60mm x 40mm", "a.png", framed(600, 400, 10)),
        ("size: 60mm x 40mm", "a.jpg", framed(600, 400, 16, "JPEG")),
        ("size: 60mm x 40mm", "a.svg", SVG.format("0 0 60 40", f'<rect width="60" height="40" {RIMMED}/>')),
        ("size: 40mm, shape: circle", "a.svg", SVG.format("0 0 40 40", f'<circle cx="20" cy="20" r="20" {RIMMED}/>')),
        (
            "size: 34.64mm, shape: hex",
            "a.svg",
            SVG.format("0 0 40 34.64", f'<path d="M10 0H30L40 17.32 30 34.64H10L0 17.32z" {RIMMED}/>'),
        ),
        ("size: 40mm, shape: hex", "[{shape: hex, in: bleed, fill: red}]", None),
        ("size: 40mm, shape: ring", "[{shape: outline, in: bleed, fill: red}]", None),
        ("size: 40mm", "[{shape: rect, in: bleed, fill: red}]", None),
    ],
    ids=lambda value: str(value)[:16],
)
def test_bleed_is_made_from_the_edge_all_round(tmp_path, keys, front, art, bleed):
    piece = piece_of(tmp_path, front, keys, {front: art} if art else None)
    red = is_red(render(face_pdf(piece, bleed=bleed), 6)[0])
    points = [
        (x, y, ((x + 0.5) / 6 - bleed, (y + 0.5) / 6 - bleed))
        for y in range(0, len(red), 3)
        for x in range(0, red.shape[1], 3)
    ]
    band = [
        red[y, x]
        for x, y, p in points
        if piece.outline.contains(p, bleed - 0.2) and not piece.outline.contains(p, -0.5)
    ]
    assert len(band) > 200 and all(band)


@pytest.mark.parametrize(("pixels", "border"), [((825, 1125), 37), ((822, 1122), 36), ((550, 750), 25)])
def test_art_that_has_bleed_is_not_shrunk_into_the_trim(tmp_path, pixels, border):
    piece = piece_of(tmp_path, "a.png", "size: poker", {"a.png": framed(*pixels, border)})
    red = is_red(render(face_pdf(piece, bleed=3), 10)[0])
    ys, xs = np.nonzero(~red)
    assert [xs.min(), ys.min(), xs.max() + 1, ys.max() + 1] == pytest.approx([30, 30, 665, 919], abs=2)


@pytest.mark.parametrize(("shape", "share"), [("triangle", 0.433), ("octagon", 0.828)])
def test_a_shape_node_draws_the_shapes_that_pieces_have(tmp_path, shape, share):
    node = f"{{shape: {shape}, at: center, width: 40mm, height: 40mm, fill: black}}"
    (piece,) = pieces_of(write_game(tmp_path, f"components:\n  a: {{kind: card, front: [{node}]}}\n"))
    assert (render(face_pdf(piece))[0][..., 0] < 128).sum() / 160**2 == pytest.approx(share, abs=0.01)


def test_a_table_keeps_clear_of_what_it_avoids(tmp_path):
    badge = "{id: badge, shape: rect, at: top-left, in: safe, width: 20mm, height: 40mm, fill: yellow}"
    table = "{table: [[Owl, 1], [Fox, 2]], in: safe, avoid: [badge]}"
    (piece,) = pieces_of(write_game(tmp_path, f"components:\n  a: {{kind: card, front: [{badge}, {table}]}}\n"))
    assert np.nonzero((render(face_pdf(piece))[0][..., 0] < 128).any(axis=0))[0].min() / 4 > 23
