"""What would print badly. Findings in the art are warnings, as they may be meant."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cutsheet.core.diagnostics import Pos, Problem, Report, quoted
from cutsheet.core.geometry import IDENTITY, Matrix, Point, Rect, flatten, path_box, scale, translate
from cutsheet.core.scene import Art, Group, Leaf, RasterPicture, Shape, Text
from cutsheet.core.units import INCH, PT, format_mm
from cutsheet.core.visitor import extent, leaves
from cutsheet.exports.vendors.marks import middles_of_sides
from cutsheet.exports.vendors.order import OrderLine, OrderWarning, Zone
from cutsheet.exports.vendors.short_bleed import short_of_bleed
from cutsheet.layout.art import BLURRED

_MIN_TYPE = 5 * PT
_MIN_LINE = 0.25 * PT

_COARSE = "dpi at its printed size, under"
_ROUNDING = 0.99  # of a least size or resolution, which a picture of whole pixels may just miss
_SYMBOLS = {"code": "a QR code", "icon": "an icon", "emoji": "an emoji"}  # by the role of their group
_LARGEST_SYMBOL = 8.0  # millimetres
_LEEWAY = 1.0  # by which the box of a symbol, which has a margin of its own, may pass the safe line
_OVERHANG = 0.15  # ems by which letters such as j and an italic f reach out of their box


def check_art(lines: Sequence[OrderLine], dpi: float, report: Report) -> None:
    """`dpi` is the least that raster art should have."""
    found: dict[Zone, list[Problem]] = {}  # a back is checked once, and named with every piece that has it
    for line in lines:
        for entry in line.entries:
            own = f"{line.component.name}/{entry.id}", entry.pos
            for figure in entry.figures:
                report.add(*_named(_coarse_art(figure, IDENTITY, dpi), *own))
            for zone in (zone for side in entry.sides for zone in side.zones):
                face = zone._replace(place=scale(zone.place.magnification))  # wherever a copy lies
                if face not in found:
                    found[face] = list(_check_zone(face, dpi))
                piece, row = (zone.piece.name, zone.piece.pos) if zone.piece else own
                report.add(*_named(found[face], piece, row, zone.name))
    _withdraw_blurred(report)


def _withdraw_blurred(report: Report) -> None:
    """Layout has warned of the coarsest pictures already, but not at the size at which they are ordered."""
    coarse = {(each.pos, each.message.partition(" has ")[0]) for each in report.problems if _COARSE in each.message}
    blurred = (each for each in report.problems if BLURRED in each.message)
    report.withdraw(*(each for each in blurred if (each.pos, quoted(each.message.partition(" has ")[0])) in coarse))


def _named(problems: Iterable[Problem], piece: str, row: Pos | None, side: str = "") -> Iterator[Problem]:
    return (replace(problem, piece=piece, row=row, pos=problem.pos or row, side=side) for problem in problems)


def _check_zone(zone: Zone, dpi: float) -> Iterator[Problem]:
    zoom = zone.place.magnification
    unsafe = f"on the {zone.name} leaves the safe zone, {format_mm(zone.safe * zoom)} inside the cut"
    yield from _coarse_art(zone.scene, zone.place, dpi)
    for item, matrix in _own_marks(zone.scene):
        if problem := _too_fine(item, matrix.magnification * zoom):
            yield problem
        if isinstance(item, Text) and not _is_safe(item, matrix, zone):
            clear = f", and clear of the {zone.hazard.name}" if zone.hazard else ""
            remedy = _way_in(item, zone) if zone.is_vendors_line else _inwards(zone, clear)
            yield OrderWarning.of(f"text {unsafe}", item.pos, remedy)
    for what, mark, points in _symbols(zone.scene, IDENTITY):
        if not all(zone.outline.contains(point, _LEEWAY - zone.safe) for point in points):
            yield OrderWarning.of(f"{what} {unsafe}", mark.pos, _inwards(zone, is_text=False))
    for short in short_of_bleed(zone):
        fault = f"on the {zone.name} reaches the cut but stops short of the {format_mm(zone.bleed * zoom)} bleed"
        remedy = "draw it `in: bleed`, or keep it away from the cut"
        if isinstance(short, Art):
            message = f"the picture {quoted(short.picture.name)} {fault}"
            yield OrderWarning.of(message, short.pos, remedy, public=f"a picture {fault}")
        else:
            yield OrderWarning.of(f"a shape {fault}", short.pos, remedy)


def _inwards(zone: Zone, clear: str = "", is_text: bool = True) -> str:
    """The `safe` box is no help against a hazard, nor where its corners lie outside the safe zone."""
    if clear or zone.is_vendors_line or not (is_text or zone.outline.safe_inside or zone.outline.rectangular):
        return f"cuts drift: move it inwards{clear}"
    margin = format_mm(math.ceil(zone.needs_safe * 100 - 1e-6) / 100)
    wider = f" and give the component `safe: {margin}`" if zone.needs_safe else ""
    return f"cuts drift: move it inwards, or place it `in: safe`{wider}"


def _way_in(text: Text, zone: Zone) -> str:
    """How far to move all the lines of a text, in the design's own lengths, to clear a round top or a slot."""
    lines = [(item, at) for item, at in _own_marks(zone.scene) if isinstance(item, Text) and item.pos == text.pos]
    zoom, why = lines[0][1].magnification, "this product is cut to a line of its own"
    for length in range(1, math.ceil(zone.outline.height / zoom / 2)):
        for way, down in (("up", -length * zoom), ("down", length * zoom)):
            if all(_is_safe(line, at.then(translate(0, down)), zone) for line, at in lines):
                return f"{why}: move it {format_mm(length)} {way}, with `y`"
    return f"{why}: make it narrower, and move it towards the middle"


def touches(scene: Group, area: Rect) -> bool:
    """Whether any letter of the scene's own text lies in that area."""
    return any(
        text.font.glyph_box(glyph).moved(at.then(matrix)).overlaps(area)
        for text, matrix in _own_marks(scene)
        if isinstance(text, Text)
        for glyph, at in text.glyphs()
        if text.font.outline(glyph)
    )


def _own_marks(scene: Group) -> Iterator[tuple[Text | Shape, Matrix]]:
    """Text and shapes, but not those of another piece that is pictured here: nobody is meant to read them."""
    found = leaves(scene, enter=lambda group: group is scene or group.role not in ("face", "bleed"))
    return ((item, matrix) for item, matrix in found if isinstance(item, Text | Shape))


def _symbols(group: Group, outer: Matrix) -> Iterator[tuple[str, Leaf, list[Point]]]:
    """What must be read though it is not text, each with its name, its first mark and the points that bound it. An
    icon seldom fills the corners of its box, and a large one is a picture."""
    for item in group.items:
        if not isinstance(item, Group) or item.role in ("face", "bleed", "shadow"):
            continue
        matrix = group.transform.then(outer)
        if item.role not in _SYMBOLS:
            yield from _symbols(item, matrix)
        elif (box := extent(item)) and (item.role == "code" or box.height <= _LARGEST_SYMBOL):
            points = box.corners if item.role == "code" else middles_of_sides(box)
            yield _SYMBOLS[item.role], next(leaves(item))[0], [matrix.apply(point) for point in points]


def _coarse_art(scene: Group, place: Matrix, dpi: float) -> Iterator[Problem]:
    for art, at in leaves(scene, place, masks=True):
        if isinstance(art, Art) and isinstance(picture := art.picture, RasterPicture):
            whole = art.uncropped
            width, height = whole.width * math.hypot(at.a, at.b) / INCH, whole.height * math.hypot(at.c, at.d) / INCH
            if width * dpi * _ROUNDING > picture.width or height * dpi * _ROUNDING > picture.height:
                has = min(picture.width / width, picture.height / height)
                needed = f"{math.ceil(width * dpi)}x{math.ceil(height * dpi)} pixels"
                fault = f"has {has:.0f} {_COARSE} {dpi:g}"
                remedy = f"use a picture of at least {needed}, or print it smaller"
                yield OrderWarning.of(f"{quoted(picture.name)} {fault}", art.pos, remedy, public=f"a picture {fault}")


def _too_fine(item: Text | Shape, zoom: float) -> Problem | None:
    if isinstance(item, Text):
        if item.size * zoom < _MIN_TYPE * _ROUNDING and item.text.strip():
            message = f"type of {item.size * zoom / PT:.1f}pt is too small to print well"
            return OrderWarning.of(message, item.pos, _at_least(_MIN_TYPE, zoom))
    elif item.path and (item.stroke or item.fill):
        width = zoom * (item.stroke.width if item.stroke else min(path_box(item.path)[2:]))
        if 1e-6 < width < _MIN_LINE * _ROUNDING:
            message = f"a line of {width / PT:.2f}pt is too fine to print well"
            return OrderWarning.of(message, item.pos, _at_least(_MIN_LINE, zoom))
    return None


def _at_least(printed: float, zoom: float) -> str:
    least = f"make it at least {math.ceil(printed / zoom / PT * 100 - 1e-6) / 100:g}pt"
    return least if math.isclose(zoom, 1) else f"{least}, since it is printed at {zoom:.0%}"


def _is_safe(text: Text, matrix: Matrix, zone: Zone) -> bool:
    """Whether the text's ink stays in the safe zone. Its box is tried first, as that is quicker."""
    offset = min(_OVERHANG * text.size * matrix.magnification, zone.safe / 2) - zone.safe
    limits, hazard = zone.outline.box(offset), zone.hazard
    square = zone.outline.rectangular and zone.outline.radius <= zone.safe

    def inside(point: Point) -> bool:
        if hazard and hazard.box.holds(point):
            return False
        return limits.holds(point) and (square or zone.outline.contains(point, offset))

    font, convex = text.font, not hazard and zone.outline.convex
    box = Rect(text.x, text.y - font.ascent * text.size, text.width, (font.ascent + font.descent) * text.size)
    if convex and all(inside(matrix.apply(corner)) for corner in box.corners):
        return True
    for glyph, at in text.glyphs():
        place = at.then(matrix)
        if convex and all(inside(place.apply(corner)) for corner in font.glyph_box(glyph).corners):
            continue
        if not all(inside(place.apply(point)) for contour in flatten(font.outline(glyph), 2) for point in contour):
            return False
    return True
