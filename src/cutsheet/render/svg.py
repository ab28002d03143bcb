"""A page as one self-contained SVG at true size. Text is outlines, so that it needs no font to look right."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from cutsheet.core.cache import cached
from cutsheet.core.data_address import data_address
from cutsheet.core.diagnostics import printable
from cutsheet.core.geometry import IDENTITY, Matrix, Path, Rect, rectangle, scale, transformed, translate
from cutsheet.core.scene import (
    WHOLE,
    Art,
    Composite,
    Gradient,
    Group,
    Item,
    Mask,
    Page,
    Paint,
    RasterPicture,
    Shape,
    Stroke,
    Text,
    VectorPicture,
)
from cutsheet.core.units import INCH
from cutsheet.core.visitor import Visitor, blends, extent
from cutsheet.render.pdf import images
from cutsheet.render.pdf.syntax import number, numbers
from cutsheet.render.png import encode_png
from cutsheet.visibility.culling import culled

Element = Any  # svgwrite has no type hints

_CSS_DPI = 96
_EM = 1000  # glyphs are stored at this size, as whole numbers are then fine enough
# Cairo fades an image's outermost pixels into nothing, and made bleed is a few pixels stretched wide.
_SLIVER, _WIDENED = 8, 256
_MITER_LIMIT = 10  # PDF's; SVG's own is 4


def write_svg(page: Page, title: str = "", dpi: float = images.PRINT_DPI) -> bytes:
    """One user unit is a millimetre. `dpi` is what raster art must at least keep."""
    [page] = culled([page])
    drawing = start_svg(number(page.width, 4), number(page.height, 4))
    if title:
        drawing.set_desc(title=printable(title))
    drawing.add(_Painter(drawing, dpi).visit(Group(_unnested(page.content)), 1.0))
    return svg_file(drawing)


def start_svg(width: str, height: str, unit: str = "mm") -> Element:
    """An empty drawing at true size, in which a user unit is one `unit`."""
    import svgwrite

    return svgwrite.Drawing(size=(width + unit, height + unit), viewBox=f"0 0 {width} {height}", debug=False)


def svg_file(drawing: Element) -> bytes:
    return f'<?xml version="1.0" encoding="utf-8"?>\n{drawing.tostring()}\n'.encode()


class _Painter(Visitor[float, Element]):
    """Its state is the zoom: how much an item is enlarged, which decides the resolution of art."""

    def __init__(self, drawing: Element, dpi: float) -> None:
        self._svg = drawing
        self._dpi = dpi
        self._ids: dict[object, str] = {}

    def _define(self, key: object, make: Callable[[], Element]) -> str:
        """A reference to what `make` gives, which is stored once for each key."""
        if key not in self._ids:
            element = make()
            element["id"] = self._ids[key] = f"d{len(self._ids)}"
            self._svg.defs.add(element)
        return f"#{self._ids[key]}"

    def visit_group(self, group: Group, zoom: float) -> Element:
        element = self._svg.g()
        if group.transform != IDENTITY:
            zoom *= group.transform.magnification
            element["transform"] = _matrix(group.transform)
        if group.clip is not None:
            element["clip-path"] = self._clip(group.clip)
        if group.opacity < 1:
            element["opacity"] = number(group.opacity)
        if group.blend != "normal":
            element["style"] = f"mix-blend-mode:{group.blend}"
        if group.mask:
            element["mask"] = self._mask(group.mask, extent(Group(group.items)) or WHOLE, zoom)
        for item in group.items:
            for part in _unnested(item) if group.is_layer else (item,):
                element.add(self.visit(part, zoom))
        return element

    def _mask(self, mask: Mask, box: Rect, zoom: float) -> str:
        """Every reader knows masks by brightness, so one by opacity has its content turned white. SVG weighs the
        brightness of colours unlike PDF, so one by brightness has it turned grey."""
        row = "0.3 0.59 0.11 0 0" if mask.by_brightness else "0 0 0 0 1"

        def recoloring() -> Element:
            element = self._svg.filter(color_interpolation_filters="sRGB")
            element.feColorMatrix(type="matrix", values=f"{row} {row} {row} 0 0 0 1 0")
            return element

        def make() -> Element:
            x, y, width, height = map(number, box.grown(1.0))
            element = self._svg.mask((x, y), (width, height), maskUnits="userSpaceOnUse")
            content = element.add(self.visit(Group((mask.content,)), zoom))
            content["filter"] = f"url({self._define(row, recoloring)})"
            return element

        return f"url({self._define((mask, box, round(zoom, 2)), make)})"

    def _clip(self, path: Path) -> str:
        def make() -> Element:
            element = self._svg.clipPath()
            element.add(self._svg.path(svg_path(path)))
            return element

        return f"url({self._define(('clip', path), make)})"

    def visit_shape(self, shape: Shape, zoom: float) -> Element:
        return self._svg.path(svg_path(shape.path), **self._paint("fill", shape.fill), **self._pen(shape.stroke))

    def _paint(self, what: str, paint: Paint | None) -> dict[str, str]:
        if paint is None:
            return {what: "none"}
        if isinstance(paint, Gradient):
            return {what: f"url({self._define(paint, lambda: self._gradient(paint))})"}
        return {what: paint.hex} | ({f"{what}-opacity": number(paint.alpha)} if paint.alpha < 1 else {})

    def _pen(self, stroke: Stroke | None) -> dict[str, str]:
        if stroke is None or stroke.width <= 0:
            return {}
        pen = self._paint("stroke", stroke.color) | {"stroke-width": number(stroke.width), "stroke-linecap": stroke.cap}
        pen |= {"stroke-miterlimit": str(_MITER_LIMIT)} if stroke.join == "miter" else {"stroke-linejoin": stroke.join}
        return pen | ({"stroke-dasharray": numbers(stroke.dash)} if any(stroke.dash) else {})

    def _gradient(self, gradient: Gradient) -> Element:
        start, end = ([number(value) for value in point] for point in (gradient.start, gradient.end))
        if gradient.kind == "linear":
            element = self._svg.linearGradient(start, end, gradientUnits="userSpaceOnUse")
        else:
            radius = number(math.dist(gradient.start, gradient.end))
            element = self._svg.radialGradient(start, radius, gradientUnits="userSpaceOnUse")
        for offset, color in gradient.stops:
            element.add_stop_color(number(offset, 4), color.hex, number(color.alpha) if color.alpha < 1 else None)
        return element

    def visit_text(self, text: Text, zoom: float) -> Element:
        element = self._svg.g(role="img", aria_label=printable(text.text), **self._paint("fill", text.color))
        if text.stroke:
            element.add(self.visit_shape(Shape(text.outlines(), stroke=text.stroke), zoom))
        if isinstance(text.color, Gradient):  # a glyph that is placed by a transform would take the gradient along
            element.add(self._svg.path(svg_path(text.outlines())))
            return element
        for glyph, at in text.glyphs():
            if text.font.outline(glyph):
                element.add(self._svg.use(self._glyph(text, glyph), transform=_matrix(scale(1 / _EM).then(at))))
        return element

    def _glyph(self, text: Text, glyph: int) -> str:
        def make() -> Element:
            return self._svg.path(svg_path(transformed(text.font.outline(glyph), scale(_EM)), places=1))

        return self._define((text.font, glyph), make)

    def visit_art(self, art: Art, zoom: float) -> Element:
        picture, element = art.picture, self._svg.g()
        if isinstance(picture, Composite):
            return self.visit(picture.placed(art), zoom)
        if isinstance(picture, VectorPicture):
            box, size = art.uncropped, (picture.width, picture.height)
            source = self._define(picture, lambda: self._image(_framed(picture), "svg+xml", size))
            if art.crop != WHOLE:
                element["clip-path"] = self._clip(rectangle(art.box))
        else:
            assert isinstance(picture, RasterPicture)
            box = art.box
            across, down = images.pixel_size(picture, art.crop, box.width * zoom, box.height * zoom, self._dpi)
            size = pixels = (across if across > _SLIVER else _WIDENED, down if down > _SLIVER else _WIDENED)
            source = self._define((picture, art.crop, pixels), lambda: self._raster(picture, art.crop, pixels))
        # The image keeps its own shape and the transform stretches it: readers disagree on preserveAspectRatio.
        place = scale(box.width / size[0], box.height / size[1]).then(translate(box.x, box.y))
        element.add(self._svg.use(source, transform=_matrix(place)))
        return element

    def _raster(self, picture: RasterPicture, crop: Rect, size: tuple[int, int]) -> Element:
        if crop == WHOLE and size == (picture.width, picture.height) and (jpeg := picture.jpeg()):
            return self._image(jpeg, "jpeg", size)
        key = ("svg", picture.digest, tuple(crop), size)
        return self._image(cached("PIL pypdfium2", key, lambda: encode_png(picture.pixels(crop, size))), "png", size)

    def _image(self, data: bytes, kind: str, size: Sequence[float]) -> Element:
        return self._svg.image(data_address(data, kind), size=[number(length, 5) for length in size])


def _framed(picture: VectorPicture) -> bytes:
    """The drawing inside a frame of its own size, since cairosvg ignores the origin of an image's outermost viewBox."""
    width, height = (number(length / INCH * _CSS_DPI, 5) for length in (picture.width, picture.height))
    frame = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
    drawing = picture.svg()
    return frame.encode() + drawing[drawing.index(b"<svg") :] + b"</svg>"


def _unnested(item: Item) -> tuple[Item, ...]:
    """The same drawing, with whatever blends taken out of the groups round it. In SVG, unlike PDF, nothing blends
    through a clip."""
    if not isinstance(item, Group) or item.is_layer or not blends(item):
        return (item,)
    parts: list[Item] = []
    for part in (part for child in item.items for part in _unnested(child)):
        if isinstance(part, Group) and part.blend != "normal":
            parts.append(replace(item, items=(replace(part, blend="normal"),), blend=part.blend))
        else:
            parts.append(replace(item, items=(part,)))
    return tuple(parts)


def svg_path(path: Path, places: int = 3) -> str:
    return "".join(segment[0] + numbers(segment[1:], places) for segment in path) or "M0 0"


def _matrix(matrix: Matrix) -> str:
    return f"matrix({numbers(matrix[:4], 8)} {numbers(matrix[4:], 4)})"
