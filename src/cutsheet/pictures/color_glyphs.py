"""The glyphs of colour fonts, as pictures. Layers stay vector; what PDF has no equal for becomes pixels."""

import gzip
import io
import math
import re
from functools import lru_cache
from pathlib import Path as FilePath
from typing import Any, NoReturn

import uharfbuzz as hb

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.core.files import MAX_TEXT_BYTES, Workspace
from cutsheet.core.font import Font
from cutsheet.core.geometry import IDENTITY, Matrix, Path, Rect, rectangle, scale, transformed, translate
from cutsheet.core.scene import Art, Color, Gradient, Group, Item, Paint, Picture, Shape
from cutsheet.pictures.bitmap import open_bitmap
from cutsheet.pictures.drawing import SvgPicture
from cutsheet.pictures.effects.derived import Collage, digest_of
from cutsheet.pictures.svg.document import read_svg
from cutsheet.text.fonts import TYPEFACES

_PIXELS_PER_EM = 512
_FRAME = 100.0  # the length of an em in a glyph's own scene
_EVERYWHERE = rectangle(Rect(-30_000, -30_000, 60_000, 60_000))  # in font units
_REPLACE_IT = "use another colour font, or map the character to an icon"


@lru_cache(maxsize=1024)
def color_glyph(font: Font, glyph: int, foreground: Color) -> Art | None:
    """Its picture, placed in ems from its origin. None if the glyph has no colours."""
    face = font.harfbuzz.face
    try:
        if face.glyph_has_color_paint(glyph) or face.get_glyph_color_layers(glyph):
            return _layered(font, glyph, foreground)
        if document := face.get_glyph_color_svg(glyph).data:
            return _drawn(font, glyph, document, foreground)
        if (png := font.harfbuzz.get_glyph_color_png(glyph).data) and (box := font.glyph_box(glyph)).width:
            return Art(_bitmap(font, png), box)
    except (GameError, OSError, EOFError, ValueError):
        raise error(f"a glyph of the colour font {font.name} cannot be drawn", remedy=_REPLACE_IT) from None
    return None


def _bitmap(font: Font, png: bytes) -> Picture:
    return open_bitmap(png, font.name, Pos(FilePath(font.name)))


def _layered(font: Font, glyph: int, foreground: Color) -> Art | None:
    """A glyph of a COLR table."""
    painter, ink = _Painter(font), hb.Color(*(round(channel * 255) for channel in foreground))
    font.harfbuzz.paint_glyph(glyph, painter.functions(), None, 0, ink)
    box = font.glyph_box(glyph)  # HarfBuzz measures a colour glyph by all its layers
    if min(box.width, box.height) <= 0:
        return None
    if not painter.is_exact:
        return Art(_bitmap(font, _rasterized(font, glyph, box, ink)), box)
    unit, frame = _FRAME / font.harfbuzz.face.upem, Rect(0, 0, box.width * _FRAME, box.height * _FRAME)
    layers = Group(tuple(painter.items), scale(unit, -unit).then(translate(-box.x * _FRAME, -box.y * _FRAME)))
    digest = digest_of("glyph", font.digest, glyph, foreground.hex)
    return Art(Collage(Group((layers,)), frame, frame[2:], font.name, digest), box)


def _rasterized(font: Font, glyph: int, box: Rect, ink: hb.Color) -> bytes:
    from PIL import Image

    zoom = _PIXELS_PER_EM / max(1.0, box.width, box.height)
    size, unit = (math.ceil(box.width * zoom), math.ceil(box.height * zoom)), zoom / font.harfbuzz.face.upem
    paint = hb.RasterPaint()
    paint.transform = (unit, 0.0, 0.0, -unit, -box.x * zoom, -box.y * zoom)
    paint.extents = hb.RasterExtents(0, 0, *size, 0)
    paint.foreground = ink
    paint.paint_glyph(font.harfbuzz, glyph)
    if (pixels := paint.render()) is None:
        raise GameError()
    file = io.BytesIO()
    Image.frombytes("RGBA", size, bytes(pixels.buffer), "raw", "BGRa", pixels.extents.stride).save(file, "PNG")
    return file.getvalue()


def _drawn(font: Font, glyph: int, document: bytes, foreground: Color) -> Art:
    """A glyph of an SVG table. It is the element `glyphN` of a document, in font units from the baseline."""

    def refuse(*_: object) -> NoReturn:
        raise GameError()

    if document[:2] == b"\x1f\x8b":
        document = gzip.GzipFile(fileobj=io.BytesIO(document)).read(MAX_TEXT_BYTES)
    if not (root := re.search(rb"<svg\b([^>]*)>(.*)</svg>", document, re.DOTALL)):
        raise GameError()
    em, path = font.harfbuzz.face.upem, TYPEFACES / f"{font.name}.svg"
    box = Rect(0.0, -font.ascent, font.advance(glyph), font.ascent + font.descent).grown(0.25)
    view = " ".join(f"{length * em:g}" for length in box).encode()
    own_view = re.search(rb"""viewBox=["']\s*(\S+?)[\s,]+(\S+?)[\s,]+([^\s,]+)""", root[1])
    x, y, width = map(float, own_view.groups()) if own_view else (0.0, 0.0, em)
    place = f"scale({em / (width or em):g}) translate({-x:g} {-y:g})".encode()
    spaces = b" ".join(re.findall(rb"""xmlns:\w+=(?:"[^"]*"|'[^']*')""", root[1]))
    own_id = b" ".join(re.findall(rb"""\bid=(?:"[^"]*"|'[^']*')""", root[1]))
    content = b'<defs><g %b>%b</g></defs><use href="#glyph%d" transform="%b"/>' % (own_id, root[2], glyph, place)
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" %b viewBox="%b">%b</svg>' % (spaces, view, content)
    drawing = SvgPicture(read_svg(svg, path, Workspace(TYPEFACES), (), refuse), Pos(path), foreground)
    drawing.check()
    return Art(drawing, box)


class _Painter:
    """Records HarfBuzz's painting calls as a scene, in font units with y up."""

    def __init__(self, font: Font) -> None:
        self.items: list[Item] = []
        self.is_exact = True
        self._font = font
        self._open: list[tuple[list[Item], Matrix, Path | None]] = []

    def functions(self) -> hb.PaintFuncs:
        calls = hb.PaintFuncs()
        calls.set_push_transform_func(lambda *given: self._push(Matrix(*given[:6])))
        calls.set_push_clip_glyph_func(lambda glyph, *_: self._push(clip=self._outline(glyph)))
        calls.set_push_clip_rectangle_func(lambda a, b, c, d, _: self._push(clip=rectangle(Rect(a, b, c - a, d - b))))
        calls.set_push_group_func(lambda _: self._push())
        calls.set_pop_transform_func(lambda _: self._pop())
        calls.set_pop_clip_func(lambda _: self._pop())
        calls.set_pop_group_func(lambda mode, _: self._pop(mode == hb.PaintCompositeMode.SRC_OVER))
        calls.set_color_func(lambda color, *_: self._fill(_color(color)))
        calls.set_linear_gradient_func(self._linear)
        calls.set_radial_gradient_func(self._radial)
        calls.set_sweep_gradient_func(lambda *_: self._fill(None))
        return calls

    def _outline(self, glyph: int) -> Path:
        em = self._font.harfbuzz.face.upem
        return transformed(self._font.outline(glyph), scale(em, -em))

    def _push(self, matrix: Matrix = IDENTITY, clip: Path | None = None) -> None:
        self._open.append((self.items, matrix, clip))
        self.items = []

    def _pop(self, is_exact: bool = True) -> None:
        inner, (self.items, matrix, clip) = self.items, self._open.pop()
        self.is_exact &= is_exact
        if clip is not None and len(inner) == 1 and isinstance(inner[0], Shape) and inner[0].path is _EVERYWHERE:
            self.items.append(Shape(clip, inner[0].fill))
        elif clip is None and matrix == IDENTITY:
            self.items += inner
        elif matrix.magnification:
            self.items.append(Group(tuple(inner), matrix, clip))

    def _fill(self, paint: Paint | None) -> None:
        """None stands for a paint that a scene cannot hold."""
        self.is_exact &= paint is not None
        self.items.append(Shape(_EVERYWHERE, paint))

    def _linear(self, line: Any, x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, _: object) -> None:
        """Its lines of equal colour run from the first point towards the third."""
        across_x, across_y = y2 - y0, x0 - x2
        share = ((x1 - x0) * across_x + (y1 - y0) * across_y) / (across_x**2 + across_y**2 or math.inf)
        end, stops = (x0 + share * across_x, y0 + share * across_y), _stops(line)
        self._fill(Gradient("linear", (x0, y0), end, stops) if stops and share else None)

    def _radial(self, line: Any, x0: float, y0: float, r0: float, x1: float, y1: float, r1: float, _: object) -> None:
        stops = _stops(line) if (x0, y0, r0) == (x1, y1, 0) and r1 > 0 else ()
        self._fill(Gradient("radial", (x0, y0), (x0 + r1, y0), stops) if stops else None)


def _stops(line: Any) -> tuple[tuple[float, Color], ...]:
    """None of them if the gradient repeats, or runs past its ends."""
    stops = sorted(((stop.offset, _color(stop.color)) for stop in line.color_stops), key=lambda stop: stop[0])
    is_plain = line.extend == hb.PaintExtend.PAD and len(stops) > 1 and 0 <= stops[0][0] < stops[-1][0] <= 1
    return tuple(stops) if is_plain else ()


def _color(color: hb.Color) -> Color:
    return Color(color.red / 255, color.green / 255, color.blue / 255, color.alpha / 255)
