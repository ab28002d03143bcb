import io
import sys
import zlib

import numpy as np
import pytest
from PIL import Image
from support import run, write_game

from cutsheet.core.geometry import Rect, rectangle
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import Color, Group, Page, Shape
from cutsheet.render.pdf.forms import PdfPages
from cutsheet.render.pdf.writer import write_pdf
from cutsheet.render.png import encode_png

CARD = Page(69.85, 95.25, Group((Shape(rectangle(Rect(0, 0, 25.4, 50.8)), Color(1, 0.5, 0)),)))


def test_pages_have_exact_pixels():
    pdf = write_pdf([Page(10, 20, Group(())), CARD])
    (image,) = rasterize(pdf, first=1)
    assert (image.size, image.mode) == ((825, 1125), "RGB")
    assert [image.getpixel(point) for point in ((298, 598), (302, 598))] == [(255, 128, 0), (255, 255, 255)]
    assert [image.size for image in rasterize(pdf, size=(7, 9))] == [(7, 9), (7, 9)]
    assert PdfPages(pdf)[1].at_true_size().box[2:] == pytest.approx((69.85, 95.25))


def test_bare_paper_can_be_transparent():
    image = next(rasterize(write_pdf([CARD]), dpi=30, transparent=True))
    assert (image.getpixel((5, 5)), image.getpixel((70, 5))[3]) == ((255, 128, 0, 255), 0)


@pytest.mark.parametrize("isal", [True, False])
@pytest.mark.parametrize(("mode", "size"), [("L", (1, 1)), ("RGB", (333, 700)), ("RGBA", (70_000, 3))])
def test_encoding_keeps_every_pixel_and_the_dpi(mode, size, isal, monkeypatch):
    if not isal:
        monkeypatch.setitem(sys.modules, "isal.isal_zlib", None)
    pixels = np.random.default_rng(0).bytes(size[0] * size[1] * len(mode))
    data = encode_png(Image.frombytes(mode, size, pixels), 600)
    Image.open(io.BytesIO(data)).verify()
    image = Image.open(io.BytesIO(data))
    assert (image.mode, image.size, round(image.info["dpi"][0])) == (mode, size, 600)
    assert image.tobytes() == pixels


def test_a_png_starts_with_a_short_block_since_isal_would_pack_a_long_one_by_its_address():
    data = encode_png(Image.frombytes("RGB", (200, 200), np.random.default_rng(0).bytes(120_000)))
    stream = data[data.index(b"IDAT") + 4 :]
    first_block = stream[: stream.index(b"\0\0\xff\xff") + 4]
    assert len(zlib.decompressobj().decompress(first_block)) == 16


def ink_of(tmp_path, drawing):
    """The share of a card that an exported PNG covers."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">{drawing}</svg>'
    game = write_game(tmp_path, "components: {c: {kind: card, front: art.svg}}", {"art.svg": svg})
    assert run("export", game, "--to", "png", "--bleed", "0mm", "--out", tmp_path / "out").exit_code == 0
    return 1 - np.array(Image.open(next(tmp_path.glob("out/**/*front.png"))).convert("L")).mean() / 255


@pytest.mark.parametrize("width", [0.015, 0.05])
@pytest.mark.parametrize(
    "line",
    [
        '<path d="M{x} 0V89" stroke="black" stroke-width="{width}"/>',
        '<g transform="scale(.001)"><path d="M{x}e3 0V89e3" stroke="black" stroke-width="{width}e3"/></g>',
        '<rect x="{x}" width="{width}" height="89"/>',
    ],
)
def test_lines_finer_than_a_pixel_keep_their_weight(tmp_path, line, width):
    lines = "".join(line.format(x=round(1 + n * 0.513, 3), width=width) for n in range(120))
    assert ink_of(tmp_path, lines) == pytest.approx(120 * width / 63.5, rel=0.25)


def test_an_area_made_of_fine_stripes_stays_solid(tmp_path):
    stripes = "".join(f'<rect x="{n / 20}" width=".05" height="89" fill="#00000{n % 2}"/>' for n in range(1270))
    assert ink_of(tmp_path, stripes) > 0.99
