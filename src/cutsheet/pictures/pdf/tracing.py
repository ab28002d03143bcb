"""PDF art as SVG, for the SVG export."""

import base64
import io
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from PIL import Image, ImageChops, ImageFilter

from cutsheet.core.data_address import data_address
from cutsheet.core.files import MEGABYTE
from cutsheet.core.geometry import Path as Shape
from cutsheet.core.geometry import Rect, rectangle
from cutsheet.core.scene import VectorPicture
from cutsheet.core.units import INCH
from cutsheet.pictures.pdf.page import clear_outside
from cutsheet.pictures.svg.values import PX, spell

_DPI = 600  # of art that cannot be traced
_MAX_SIDE = 5000
_PROOF_SIDE = 500
_MAX_BYTES = 8 * MEGABYTE
_CHANGED = [0] * 49 + [255] * 207  # for each difference in a channel, whether it is seen
_MAIN = '#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#image("art.pdf")'


def as_svg(art: VectorPicture, window: Rect, shape: Shape | None) -> bytes:
    """Paths, if they look as the PDF does. SVG lacks some of PDF's shadings and masks, and then it is pixels. What lies
    outside `window`, or a `shape` within it, must not be in the SVG. Both are in fractions of the art."""
    shape = shape or rectangle(window)
    if (drawing := _traced(art)) and len(drawing) < _MAX_BYTES and _is_faithful(drawing, art, window, shape):
        return drawing
    size = _size(art, min(_MAX_SIDE, max(art.width, art.height) / INCH * _DPI))
    clear_outside(art.rgba(size), shape).save(file := io.BytesIO(), "PNG", compress_level=3)
    image = f'<image width="{size[0]}" height="{size[1]}" xlink:href="{data_address(file.getvalue())}"/></svg>'
    return _root(art, f"0 0 {size[0]} {size[1]}") + image.encode()


def _traced(art: VectorPicture) -> bytes | None:
    """typst turns a PDF that it places into an SVG, and puts that in a data: address."""
    with TemporaryDirectory(prefix="cutsheet-") as folder:  # the compiler takes only text from memory
        (Path(folder) / "art.pdf").write_bytes(art.pdf(art.width))
        (main := Path(folder) / "main.typ").write_text(_MAIN, "utf-8")
        try:
            page = typst.compile(main, format="svg", ignore_system_fonts=True)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException:  # a panic in the converter is no Exception
            return None
    inner = re.search(rb"data:image/svg\+xml;base64,([^\"]*)", page) if isinstance(page, bytes) else None
    found = inner and re.fullmatch(rb'<svg viewBox="([^"]*)"[^>]*>(.*)', base64.b64decode(inner[1]), re.DOTALL)
    return _root(art, found[1].decode()) + found[2] if found else None


def _root(art: VectorPicture, view: str) -> bytes:
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    size = f'width="{spell(art.width / PX)}" height="{spell(art.height / PX)}"'
    return f'<svg {spaces} {size} viewBox="{view}" preserveAspectRatio="none">'.encode()


def _is_faithful(drawing: bytes, art: VectorPicture, window: Rect, shape: Shape) -> bool:
    import resvg_py

    width, height = _size(art, _PROOF_SIDE)
    try:
        png = resvg_py.svg_to_bytes(drawing.decode(), width=width, height=height, dpi=96, skip_system_fonts=True)
    except ValueError:
        return False
    traced = Image.open(io.BytesIO(png)).convert("RGBA").resize((width, height))
    seen = (
        Image.alpha_composite(Image.new("RGBA", image.size, "white"), clear_outside(image, shape))
        .convert("RGB")
        .filter(ImageFilter.BoxBlur(3))
        for image in (traced, art.rgba(traced.size))
    )
    changed = ImageChops.difference(*seen).point(_CHANGED * 3).convert("L")
    return sum(changed.histogram()[1:]) < 0.002 * width * height * window.width * window.height


def _size(art: VectorPicture, side: float) -> tuple[int, int]:
    per_mm = side / max(art.width, art.height)
    return max(1, round(art.width * per_mm)), max(1, round(art.height * per_mm))
