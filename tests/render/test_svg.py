import io
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageFilter
from support import pieces_of, require, write_game

from cutsheet.core.geometry import translate
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import Group, Page
from cutsheet.render.cairo import draw_with_cairo
from cutsheet.render.pdf.writer import write_pdf
from cutsheet.render.svg import write_svg
from cutsheet.text.labels import label

ART = """<svg xmlns="http://www.w3.org/2000/svg" {}><style>rect {{fill: teal}}</style>
<rect x="-20" y="-10" width="60" height="30"/><circle cx="12" cy="10" r="8" fill="orange"/></svg>"""
FACES = {
    "text": "[{text: '**Bold** and *fine* {star}', in: safe, size: 16pt, color: maroon}]",
    "gradients": "[{shape: rect, fill: {linear: [red, blue]}}, {shape: hex, in: safe, fill: {radial: [tan, teal]}}]",
    "strokes": "[{shape: hex, in: safe, stroke: navy, stroke-width: 2mm, dash: 3mm 1mm, rotate: 10}]",
    "opacity": "[{opacity: 0.5, layers: [{shape: rect, fill: red}, {shape: circle, in: safe, fill: blue}]}]",
    "cropped vector": "[{image: art.svg, in: safe, fit: cover}]",
    "stretched vector": "[{image: sized.svg, fit: stretch}]",
    "cropped raster": "[{image: art.png, in: safe, fit: cover}]",
    "vector with made bleed": "art.svg",
    "raster with made bleed": "art.png",
}


@pytest.fixture(params=FACES)
def page(request, tmp_path):
    raster = io.BytesIO()
    Image.merge("RGB", [Image.linear_gradient("L").rotate(turn) for turn in (0, 90, 180)]).resize((512, 256)).save(
        raster, "png"
    )
    files = {"art.svg": ART.format('viewBox="-20 -10 40 20"'), "art.png": raster.getvalue()}
    files["sized.svg"] = ART.format('width="2in" height="1in" viewBox="0 0 40 20"')
    game = f"icons: {{star: art.svg}}\ncomponents: {{a: {{kind: card, size: 1.5in, front: {FACES[request.param]}}}}}"
    (piece,) = pieces_of(write_game(tmp_path, game, files))
    return Page(43.18, 43.18, Group((piece.front,), translate(2.54, 2.54), piece.outline.path(2)))


def assert_looks_like_the_pdf(page, png):
    images = (Image.open(io.BytesIO(png)).convert("RGB"), next(rasterize(write_pdf([page]), dpi=200)))
    ours, master = (np.array(image.filter(ImageFilter.GaussianBlur(1.5)), int) for image in images)
    assert (master < 200).any(axis=2).mean() > 0.02
    assert (np.abs(ours - master).max(axis=2) > 48).mean() < 0.003


def test_resvg_draws_it_like_the_pdf(page):
    assert_looks_like_the_pdf(page, resvg_py.svg_to_bytes(write_svg(page).decode(), dpi=200, background="white"))


def test_cairo_draws_it_like_the_pdf(page):
    require(library="cairo")
    assert_looks_like_the_pdf(page, draw_with_cairo(page, 200))


def test_it_is_true_size_and_self_contained(page):
    root = ElementTree.fromstring(write_svg(page))
    assert (root.get("width"), root.get("height"), root.get("viewBox")) == ("43.18mm", "43.18mm", "0 0 43.18 43.18")
    links = [value for element in root.iter() for key, value in element.items() if key.endswith("href")]
    assert all(link.startswith(("#", "data:")) for link in links)
    assert not any(element.tag.endswith("}text") for element in root.iter())


def test_text_stays_text():
    words = '</g><script>"&'
    root = ElementTree.fromstring(write_svg(Page(50, 10, label(words, 0, 5, 3)), title=words + "\0"))
    assert root.findtext("{*}title").startswith(words)
    assert [element.get("aria-label") for element in root.iter() if element.get("role")] == [words]
