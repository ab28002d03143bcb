"""Which part of a pattern's tile a shape shows."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Rect, scale
from cutsheet.core.scene import WHOLE
from cutsheet.pictures.svg import reach, values
from cutsheet.pictures.svg.tree import SvgElement
from cutsheet.visibility.window import Window

_SIDE = 1000.0  # of a tile, in the units of its window
_SPARE = 0.005  # of what shows, as a tile is drawn in pixels
_BY_BOX = "objectBoundingBox"


class PatternTile(NamedTuple):
    content: SvgElement  # a pattern may borrow another's
    window: Window
    matrix: Matrix  # from the content to the window


def shown_tile(pattern: SvgElement, box: Rect | None, shown: Rect | None) -> PatternTile | None:
    """For a shape with that box, of which only `shown` is painted. Either may be unknown, and so may the result."""
    chain = [pattern]
    while (other := chain[-1].links.get("href")) is not None and other not in chain:
        chain.append(other)
    given = SvgElement("pattern", {name: value for node in chain[::-1] for name, value in node.items()}, pattern.pos)
    by_box = given.get("patternUnits", _BY_BOX) == _BY_BOX
    content_by_box, has_view = given.get("patternContentUnits") == _BY_BOX, "viewBox" in given.attrib
    if any(node.tag != "pattern" or node.links.keys() - {"href"} for node in chain):
        return None
    if {"overflow", "transform", "transform-origin"} & given.attrib.keys() or (not by_box and reach.is_relative(given)):
        return None
    if box is None and (by_box != content_by_box or (has_view and by_box)):
        return None
    box = box or WHOLE
    tile = Rect(*(values.length(given.get(name, "0"), 1) or 0.0 for name in Rect._fields))
    if by_box:
        tile = Rect(box.x + tile.x * box.width, box.y + tile.y * box.height, *tile.moved(scale(*box[2:]))[2:])
    turn = values.transform(given.get("patternTransform", "")) or IDENTITY
    if min(tile[2:]) <= 0 or not turn.magnification or (has_view and content_by_box):
        return None
    inner = scale(*box[2:]) if content_by_box else reach.view_box(given, Rect(0, 0, *tile[2:]))
    window = _repeats(shown.moved(turn.inverse()), tile) if shown else Window(WHOLE.moved(scale(_SIDE)))
    content = next((node for node in chain if len(node)), pattern)
    return window and PatternTile(content, window, inner.then(scale(_SIDE / tile.width, _SIDE / tile.height)))


def _repeats(shown: Rect, tile: Rect) -> Window | None:
    """The parts of the tile that fall in a box, which may lie across four of its repeats."""

    def spans(axis: int) -> list[tuple[float, float]]:
        length = shown[axis + 2] / tile[axis + 2]
        start, length = ((shown[axis] - tile[axis]) / tile[axis + 2] - _SPARE * length) % 1, length * (1 + 2 * _SPARE)
        if length >= 1:
            return [(0.0, 1.0)]
        return [(start, length)] if start + length <= 1 else [(start, 1 - start), (0.0, start + length - 1)]

    boxes = (Rect(x, y, width, height) for (x, width), (y, height) in product(spans(0), spans(1)))
    return Window.union(Window(box.moved(scale(_SIDE))) for box in boxes)
