"""Made bleed, measured on the printed page: every point of it has the colour of the nearest edge."""

import math
import random

import numpy as np
import pypdf
import pytest
from PIL import Image
from support import render, write_game

import cutsheet
from cutsheet.core.diagnostics import Pos
from cutsheet.core.files import Workspace
from cutsheet.core.geometry import Rect, edges, ellipse, flatten, polar, polygon, translate
from cutsheet.core.outline import Outline
from cutsheet.core.scene import Art, Group, Page
from cutsheet.pictures.bleed.made import past_outline
from cutsheet.pictures.library import PictureLibrary
from cutsheet.render.pdf.writer import write_pdf

PER_MM, BLEED = 8, 5
COMB = polygon(
    [(0, 0), (8, 0), (8, 25), (12, 25), (12, 5), (20, 5), (20, 25), (32, 25), (32, 0), (40, 0), (40, 40), (0, 40)]
)
PIERCED = (*ellipse(Rect(0, 0, 40, 30)), *ellipse(Rect(6, 9, 8, 12)), *polygon([(20, 8), (33, 15), (20, 22), (24, 15)]))


def star(seed):
    rng = random.Random(seed)
    return polygon([polar((0, 0), rng.uniform(7, 22), 30 * n + rng.uniform(-8, 8)) for n in range(12)])


@pytest.mark.parametrize("path", [COMB, PIERCED, ellipse(Rect(0, 0, 30, 30)), *map(star, range(4))])
def test_bleed_has_the_colour_of_the_nearest_edge(tmp_path, path):
    outline = Outline(path)
    ramp = Image.linear_gradient("L")  # so that a colour tells where on the piece it was taken from
    Image.merge("RGB", [ramp.transpose(Image.Transpose.TRANSPOSE), ramp, Image.new("L", ramp.size)]).save(
        tmp_path / "a.png"
    )
    art = Art(PictureLibrary(Workspace(tmp_path)).load(tmp_path / "a.png", Pos(tmp_path)), outline.box())
    content = Group((past_outline(art, outline),), translate(BLEED, BLEED))
    page = render(write_pdf([Page(outline.width + 2 * BLEED, outline.height + 2 * BLEED, content)]), PER_MM)[0]

    starts, ends = np.array([s for line in flatten(outline.cut) for s in edges(line) if s[0] != s[1]]).swapaxes(0, 1)
    sides, checked = ends - starts, 0
    for y, x in np.ndindex(page.shape[0] // 5, page.shape[1] // 5):
        point, (red, green, blue) = (np.array([x, y]) * 5 + 0.5) / PER_MM - BLEED, page[y * 5, x * 5]
        shares = np.clip(((point - starts) * sides).sum(1) / (sides**2).sum(1), 0, 1)
        distance = np.hypot(*(starts + sides * shares[:, None] - point).T).min()
        if outline.contains(tuple(point)):
            assert distance < 0.4 or blue == 255, "bleed lies within the piece"
        elif distance < BLEED:
            source = (red / 255 * outline.width, green / 255 * outline.height)
            assert blue < 70, f"a gap at {point}"
            assert blue > 8 or math.dist(source, point) < distance + 1.0, f"{point} has the colour of {source}"
            checked += 1
    assert checked > 500


def test_cards_that_share_a_drawing_share_its_made_bleed(tmp_path):
    bars = "".join(f'<rect x="{x}" width="1" height="88" fill="#{x * 77 % 256:02x}4080"/>' for x in range(63))
    front = "[{image: a.svg, fit: cover}, {text: $n, in: safe}]"
    game = "components: {cards: {kind: card, data: {for: {n: [1..9]}}, front: " + front + "}}"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88">{bars}</svg>'
    built = cutsheet.build(write_game(tmp_path / "bars", game, {"a.svg": svg}), out=tmp_path, paper="a4", marks="none")
    file = pypdf.PdfReader(built.folder / "bars-a4.pdf")
    objects = (file.get_object(number) for number in range(1, file.trailer["/Size"]))
    streams = [each.get_data() for each in objects if hasattr(each, "get_data")]
    assert sum(stream.count(b" h f") > 100 for stream in streams) == 1
