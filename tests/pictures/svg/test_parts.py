"""`sheet.svg#id`: one part of a drawing."""

import numpy as np
import pytest
from support import face_pdf, pieces_of, render, write_game

from cutsheet.changes.hashing import piece_hash
from cutsheet.core.units import INCH

RED, BLUE, WHITE = [255, 0, 0], [0, 0, 255], [255, 255, 255]
OTHER = '<rect id="other" width="100" height="100" fill="lime"/>'
SHEET = """<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="100mm" viewBox="0 0 200 200">
<linearGradient id="paint"><stop stop-color="red"/></linearGradient>
<g transform="translate(300 40) rotate(90)" fill="blue" style="display:none"><g transform="scale(2)">
  <g id="wood"><rect width="10" height="10" fill="url(#paint)"/><rect x="10" width="20" height="10"/></g>
  <circle id="coin" r="{}" fill="lime"/>
</g></g></svg>"""


def test_a_part_keeps_the_transforms_and_paint_of_its_layers(easel):
    wood = easel.load(SHEET.format(40), part="wood")
    assert (wood.width, wood.height) == pytest.approx((10, 30), abs=1e-3)
    pixels = easel.print(wood)
    assert [pixels[y, x].tolist() for x, y in ((1, 1), (98, 30), (1, 37), (98, 98))] == [RED, RED, BLUE, BLUE]


@pytest.mark.parametrize(
    "body",
    [
        '<circle id="a" cx="70" cy="20" r="9" fill="none" stroke="red" stroke-width="6"/>',
        '<g stroke="red" stroke-width="5" transform="skewX(20)"><path id="a" d="M10 60L30 10 50 60z"/></g>',
        '<path id="a" d="M10 50C10 0 90 0 90 50" fill="red" transform="rotate(30)"/>',
        '<defs><path id="p" d="M0 0h9v9z"/></defs><use id="a" href="#p" x="500" transform="scale(3 1)" fill="red"/>',
        '<clipPath id="c"><rect x="20" y="20" width="9" height="30"/></clipPath>'
        '<g clip-path="url(#c)"><rect id="a" width="90" height="40" fill="red"/></g>',
        '<defs><g id="a" fill="red"><ellipse rx="5" ry="8"/><rect width="40" height="40" fill="none"/></g></defs>',
        '<clipPath id="c"><rect width="9" height="30" fill="none"/></clipPath>'
        '<rect id="a" width="90" height="40" fill="red" clip-path="url(#c)"/>',
        '<rect id="a" width="30" height="10" fill="red" transform="rotate(90)" transform-origin="40 40"/>',
        '<g font-size="5"><rect id="a" width="4em" height="9" fill="red"/></g>',
        '<text id="a" x="20" y="50" fill="red">Hey</text>',
    ],
)
def test_a_part_is_cropped_to_what_it_paints(easel, body):
    picture = easel.load(OTHER + body, part="a")
    pixels = easel.print(picture)
    inked = pixels[..., 2] < 240
    assert all(edge.any() for edge in (inked[:2], inked[-2:], inked[:, :2], inked[:, -2:]))
    assert not (pixels[..., 1] > pixels[..., 0] + 50).any()
    # In a view that is twice as large, there is no more of it.
    svg = picture.svg().decode()
    x, y, width, height = map(float, (view := svg.split('viewBox="')[1].split('"')[0]).split())
    wider = easel.print(svg.replace(view, f"{x - width / 2} {y - height / 2} {2 * width} {2 * height}", 1))
    wider[24:76, 24:76] = 255
    assert (wider == 255).all()


@pytest.mark.parametrize(
    "svg",
    [
        '<svg xmlns="http://www.w3.org/2000/svg" display="none"><symbol id="a" viewBox="5 5 96 48">{}</symbol></svg>',
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 300"><view id="a" viewBox="5 5 96 48"/>{}</svg>',
    ],
)
def test_a_symbol_or_a_view_keeps_its_own_frame(easel, svg):
    picture = easel.load(svg.format('<rect x="53" y="5" width="48" height="48" fill="red"/>'), part="a")
    assert (picture.width, picture.height) == pytest.approx((INCH, INCH / 2))
    assert easel.print(picture)[50, [45, 55]].tolist() == [WHITE, RED]


def test_a_wrong_id_is_reported_where_it_is_named(easel):
    problem = easel.problem(SHEET.format(5), part="wod")
    assert (problem.pos, problem.remedy) == (easel.pos, "did you mean 'wood'?")
    assert "draws nothing" in easel.problem('<g id="a"/>', part="a").message


def test_a_part_serves_wherever_a_picture_does_and_only_its_own_look_counts(tmp_path):
    game = """
        icons: {wood: "sheet.svg#wood"}
        components:
          face: {kind: token, size: 10mm x 30mm, front: "sheet.svg#wood"}
          image: {kind: card, front: [{image: "sheet.svg#wood"}]}
          icon: {kind: card, front: [{text: "{wood}", size: 40pt}]}
    """
    pieces = pieces_of(write_game(tmp_path, game, {"sheet.svg": SHEET.format(40)}))
    for piece in pieces:
        colors = {tuple(color) for color in np.unique(render(face_pdf(piece))[0].reshape(-1, 3), axis=0)}
        assert {tuple(RED), tuple(BLUE)} <= colors
        assert (0, 255, 0) not in colors
    again = pieces_of(write_game(tmp_path, game, {"sheet.svg": SHEET.format(7)}))
    assert list(map(piece_hash, again)) == list(map(piece_hash, pieces))
