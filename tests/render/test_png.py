import io
import sys

import numpy as np
import pytest
from PIL import Image

from cutsheet.geometry import Rect, rectangle
from cutsheet.render.pdf import write_pdf
from cutsheet.render.pdfpage import PdfPages
from cutsheet.render.png import encode_png, rasterize
from cutsheet.scene import Color, Group, Page, Shape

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
