"""Where an item hides what lies under it, and where it may paint at all. Each errs on the side of showing more.

A region is a path of polygons, as `contours` makes them. No face is drawn to find one.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from cutsheet.core.geometry import (
    IDENTITY,
    Matrix,
    Path,
    Rect,
    along,
    ellipse,
    one_path,
    polygon,
    rectangle,
    transformed,
)
from cutsheet.core.outline import contours
from cutsheet.core.scene import Art, Color, Composite, Group, Item, Mask, Paint, RasterPicture, Shape, SoftShadow, Text
from cutsheet.core.visitor import extent, leaves

Within = Sequence[tuple[Group, Matrix]]  # the groups round an item, each with the transform of its items

_HAIR = 0.002  # millimetres that are lost in rounding
_FAR = 1e4  # millimetres

_group_extent = lru_cache(maxsize=256)(extent)  # many faces share their made bleed


def box_round(item: Item) -> Rect | None:
    return _group_extent(item) if isinstance(item, Group) else extent(item)


def is_empty(region: Path) -> bool:
    return not (region and contours.offset(region, -_HAIR))


@lru_cache(maxsize=256)  # the cards of a deck ask the same
def lies_in(inner: Path, outer: Path) -> bool:
    return bool(outer) and is_empty(contours.difference(inner, outer))


def is_photograph(art: Art) -> bool:
    """Such a picture has no transparency."""
    return isinstance(art.picture, RasterPicture) and art.picture.lossy


def solid(item: Item, matrix: Matrix, within: Within = (), least: float = 1.0) -> Path:
    """Where it has at least that opacity. What blends hides nothing."""
    for group, _ in within:
        if group.blend != "normal" or group.opacity < least:
            return ()
        least /= group.opacity
    region = _solid(item, matrix, least)
    for group, at in within:
        if region and group.clip is not None:
            region = contours.intersection(region, _moved(group.clip, at))
        if region and group.mask:
            region = contours.intersection(region, _moved(_mask_solid(group.mask, least), at))
    return region


def _solid(item: Item, matrix: Matrix, least: float) -> Path:
    if isinstance(item, Group):
        inner = item.transform.then(matrix)
        return contours.union(solid(child, inner, [(item, inner)], least) for child in item.items)
    if isinstance(item, Shape):
        return _moved(_solid_shape(item, least), matrix)
    if isinstance(item, Text):
        return _moved(_solid_shape(Shape(item.outlines(), item.color), least), matrix)
    if isinstance(item.picture, SoftShadow):
        return ()
    if isinstance(item.picture, Composite):
        return _solid(item.picture.placed(item), matrix, least)
    if is_photograph(item):
        return _moved(rectangle(item.box), matrix)
    return _moved(_of_picture(item, False, least, 1.0), matrix)


@lru_cache(maxsize=1024)
def _solid_shape(shape: Shape, least: float) -> Path:
    pen, parts = shape.stroke, [(shape.path, shape.fill)]
    if pen and not any(pen.dash):
        parts.append((contours.stroked(shape.path, pen.width, pen.cap, pen.join), pen.color))
    return contours.union(
        contours.intersection(path, _where(paint, lambda color: color.alpha >= least)) for path, paint in parts if paint
    )


@lru_cache(maxsize=256)
def in_color(shape: Shape, color: Color) -> Path:
    """Where its fill has just that colour."""
    return contours.intersection(shape.path, _where(shape.fill, color.__eq__)) if shape.fill else ()


def reach(item: Item, matrix: Matrix, within: Within = ()) -> Path:
    """Where it may paint."""
    if isinstance(item, Shape):
        return let_through(_moved(_reach_of_shape(item), matrix), within)
    box = box_round(item)
    return let_through(_moved(rectangle(box), matrix), within) if box else ()


@lru_cache(maxsize=1024)
def _reach_of_shape(shape: Shape) -> Path:
    pen = shape.stroke
    line = contours.stroked(shape.path, pen.width, pen.cap, pen.join, at_most=True) if pen else ()
    return contours.union((contours.filled(shape.path), line)) if shape.fill and shape.fill.alpha else line


def let_through(region: Path, within: Within) -> Path:
    """As much of it as the clips and masks may show."""
    for group, at in within:
        if region and group.clip is not None:
            region = contours.intersection(region, _moved(group.clip, at))
        if region and group.mask:
            region = contours.intersection(region, _moved(_mask_reach(group.mask), at))
    return region


def _level(color: Color, mask: Mask) -> float:
    return color.alpha * (round(color.luma, 6) if mask.by_brightness else 1.0)


@lru_cache(maxsize=256)
def _mask_reach(mask: Mask) -> Path:
    """Where it may let anything show."""
    parts = []
    for leaf, matrix in leaves(mask.content, enter=lambda _: True):
        shut: Path = ()
        if isinstance(leaf, Art):
            shut = _of_picture(leaf, mask.by_brightness, 0.0, 0.0)
        elif isinstance(leaf, Shape) and leaf.fill and not leaf.stroke:
            shut = _where(leaf.fill, lambda color: not _level(color, mask))
        parts.append(_moved(contours.difference(reach(leaf, IDENTITY), shut), matrix))
    return contours.union(parts)


@lru_cache(maxsize=256)
def _mask_solid(mask: Mask, least: float) -> Path:
    """Where it lets at least that much show, which is known for a mask of one picture or one fill."""
    match [item for item in mask.content.items if not (isinstance(item, Group) and item.role == "bleed")]:
        case [Art() as art]:
            return _of_picture(art, mask.by_brightness, least, 1.0)
        case [Shape(path, fill, None)] if fill:
            return contours.intersection(path, _where(fill, lambda color: _level(color, mask) >= least))
    return ()


def _where(paint: Paint, passes: Callable[[Color], bool]) -> Path:
    """Where its colour passes a test. For a gradient, that is between stops that do."""
    stops = [(0.0, paint)] if isinstance(paint, Color) else paint.stops
    if all(passes(color) for _, color in stops):
        return rectangle(Rect(0, 0, 0, 0).grown(_FAR))
    if isinstance(paint, Color):
        return ()
    length = math.dist(paint.start, paint.end)
    places = [(-_FAR, stops[0][1]), *((at * length, color) for at, color in stops), (_FAR, stops[-1][1])]
    bands = []
    for passed, steps in groupby(pairwise(places), lambda step: all(passes(color) for _, color in step)):
        ends = [at for step in steps for at, _ in step]
        if passed and paint.kind == "linear":
            band = rectangle(Rect(ends[0], -_FAR, ends[-1] - ends[0], 2 * _FAR))
            bands.append(_moved(band, along((paint.start, paint.end))))
        elif passed:
            inner, outer = (ellipse(Rect(*paint.start, 0, 0).grown(max(at, 0.0))) for at in (ends[0], ends[-1]))
            bands.append(contours.difference(outer, inner))
    return contours.union(bands)


@lru_cache(maxsize=256)
def _of_picture(art: Art, by_brightness: bool, least: float, most: float) -> Path:
    from cutsheet.visibility.probe import parts_between

    place = art.to_fractions.inverse()
    boxes = (part.moved(place).grown(0.001) for part in parts_between(art.picture, by_brightness, least, most))
    return contours.intersection(one_path(polygon(box.corners) for box in boxes), rectangle(art.box))


@lru_cache(maxsize=1024)
def _moved(path: Path, matrix: Matrix) -> Path:
    return contours.filled(transformed(path, matrix))
