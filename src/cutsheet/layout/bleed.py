"""Bleed for art that has none: the colours along its edge, stretched straight outwards."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from cutsheet.geometry import Point, Rect, edges, polygon
from cutsheet.outline import Outline
from cutsheet.outline.edge import Edge, straight_edge
from cutsheet.piece import MAX_BLEED
from cutsheet.scene import Art, Color, Group, RasterPicture, Shape, VectorPicture

_OVERLAP = 0.1  # made bleed starts this far under the art, so that no hairline shows between them
_PIXELS_PER_MM = 8.0
_MAX_PIXELS = 2000  # along the longer side
_MAX_KEPT = 256
_TOLERANCE = 3  # of 255: neighbouring samples that differ by no more share one stripe

_made: dict[object, Group] = {}


def past_box(art: Art, far: Rect) -> Group:
    """Fills the room between the art's box and `far`."""
    if isinstance(art.picture, RasterPicture):
        return Group(_stretched_pixels(art, far), role="bleed")
    box = art.box
    gaps = (box.y - far.y, far.right - box.right, far.bottom - box.bottom, box.x - far.x)
    strips = zip(edges(box.corners), gaps, edges(far.corners), strict=True)
    return _stripes(art, far, [straight_edge(*side, gap, corners) for side, gap, corners in strips if gap > 1e-6])


def past_outline(art: Art, outline: Outline) -> Group:
    """For a piece that is no rectangle, whose picture may have empty corners: from the cut line outwards."""
    return _stripes(art, outline, outline.edges(MAX_BLEED))


def _stretched_pixels(art: Art, far: Rect) -> tuple[Art, ...]:
    box, crop = art.box, art.crop

    def strips(
        start: float, end: float, to: tuple[float, float], first: float, span: float, pixels: float
    ) -> list[tuple[float, ...]]:
        """Along one axis: where each strip goes, and its part of the picture. The unstretched one is last."""
        pixel = min(1 / pixels, span)
        before = [(to[0], start - to[0] + _OVERLAP, first, pixel)] * (to[0] < start - 1e-6)
        after = [(end - _OVERLAP, to[1] - end + _OVERLAP, first + span - pixel, pixel)] * (to[1] > end + 1e-6)
        return [*before, *after, (start, end - start, first, span)]

    across = strips(box.x, box.right, (far.x, far.right), crop.x, crop.width, art.picture.width)
    down = strips(box.y, box.bottom, (far.y, far.bottom), crop.y, crop.height, art.picture.height)
    return tuple(
        Art(art.picture, Rect(x, y, width, height), Rect(crop_x, crop_y, crop_width, crop_height), art.pos)
        for x, width, crop_x, crop_width in across
        for y, height, crop_y, crop_height in down
    )[:-1]


def _stripes(art: Art, limit: Rect | Outline, sides: list[Edge]) -> Group:
    """Vector stripes. Stretching the art itself a hundredfold would be simpler, but viewers draw that wrongly."""
    key = (art.picture.digest, art.box, art.crop, limit)  # by content, so that a preview's reload finds it too
    if key not in _made:
        if len(_made) >= _MAX_KEPT:
            del _made[next(iter(_made))]
        _made[key] = _sample_stripes(art, sides)
    return _made[key]


def _sample_stripes(art: Art, sides: list[Edge]) -> Group:
    whole = art.uncropped
    per_mm = min(_PIXELS_PER_MM, _MAX_PIXELS / max(whole.width, whole.height))
    size = max(1, round(whole.width * per_mm)), max(1, round(whole.height * per_mm))
    if isinstance(art.picture, VectorPicture):
        from cutsheet.render.png import rasterize

        image = next(rasterize(art.picture.pdf(whole.width), size=size, transparent=True))
    else:
        assert isinstance(art.picture, RasterPicture)
        image = art.picture.pixels(Rect(0, 0, 1, 1), size).convert("RGBA")

    def sample(point: Point) -> tuple[int, ...]:
        x = min(max(int((point[0] - whole.x) * per_mm), 0), size[0] - 1)
        y = min(max(int((point[1] - whole.y) * per_mm), 0), size[1] - 1)
        return image.getpixel((x, y))  # type: ignore[return-value]

    return Group(tuple(stripe for side in sides for stripe in _side_stripes(side, sample, per_mm)), role="bleed")


def _corner_fills(side: Edge) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
    """Points that fill the corner at each end up to its diagonal, and a little past it, so that no seam shows."""
    if side.corners is None:
        return (), ()
    past = 2 * _OVERLAP / side.length
    return (side.at(-past, -_OVERLAP), side.corners[0]), (side.corners[1], side.at(1 + past, -_OVERLAP))


def _side_stripes(side: Edge, sample: Callable[[Point], tuple[int, ...]], per_mm: float) -> Iterator[Shape]:
    steps = max(4, round(side.length * per_mm))
    inside = 1.8 / per_mm  # clear of the half-covered pixels on the edge itself
    curved, (first_corner, last_corner) = side.corners is None, _corner_fills(side)
    ends = 0.0 if curved else min(0.5, inside / side.length)
    colors = [sample(side.at(min(max((step + 0.5) / steps, ends), 1 - ends), -inside)) for step in range(steps)]
    start = 0
    for end in range(1, steps + 1):
        color = colors[start]
        if end < steps and max(abs(a - b) for a, b in zip(color, colors[end], strict=True)) <= _TOLERANCE:
            continue
        # An opaque stripe runs on under its neighbour, so that no hairline shows between them.
        last = end + (color[3] == 255 and (end < steps or curved) and colors[end % steps][3] == 255)
        shares = [step / steps for step in ([*range(start, last, 4), last] if curved else (start, last))]
        before, after = first_corner if start == 0 else (), last_corner if end == steps else ()
        outer = [*before, *(side.at(share, side.reach) for share in shares), *after]
        if color[3]:
            inner = [side.at(share, -_OVERLAP) for share in reversed(shares)]
            yield Shape(polygon(outer + inner), Color(*(channel / 255 for channel in color)))
        start = end
