"""How far strokes and filters can paint, and what clips, masks and patterns leave, at most.

These are bounds for every reader of SVG, so None stands for whatever is not known or is read in different ways.
"""

import math
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Rect, rectangle, scale, transformed
from cutsheet.core.scene import WHOLE
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.tree import SvgElement
from cutsheet.pictures.svg.walk import BY_BOX, LEAVES, LINK, MARKERS, PlacedElement
from cutsheet.visibility.window import EVERYWHERE, Window

SIDE = 1000.0  # of the page, a tile or a bitmap, in the units of its window

_GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2")
_RELATIVE = ("%", "em", "ex")
_FILTER_REGION = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}
_BLUR_REACH = 4  # standard deviations
_SHIFTS = {"stdDeviation": _BLUR_REACH, "dx": 1, "dy": 1, "radius": 1}
_FAR_REACHING = ("feTile", "feDisplacementMap", "feConvolveMatrix", "feDiffuseLighting", "feSpecularLighting")
_MOST_IN_A_CLIP = 5000  # characters of path data that are worth following
_TILE_SPARE = 0.005  # of what shows, as a tile is drawn in pixels


class DefinitionView(NamedTuple):
    """What shows of a pattern, a mask or a clip."""

    content: SvgElement  # a pattern may borrow another's
    window: Window
    matrix: Matrix  # from the content to the window


def is_relative(attributes: Mapping[str, str]) -> bool:
    """Whether a place or a size depends on a viewport or a font."""
    return any(attributes.get(name, "").lower().endswith(_RELATIVE) for name in _GEOMETRY)


def certain_box(placed: PlacedElement) -> Rect | None:
    """Round a shape or an image that all readers put in the same place."""
    node = placed.node
    is_certain = node.tag in LEAVES and "transform-origin" not in node.attrib and not is_relative(node.attrib)
    return placed.box() if is_certain else None


def has_markers(shape: PlacedElement) -> bool:
    return any(shape.style.get(name) == LINK for name in MARKERS)


def of_stroke(shape: PlacedElement) -> float | None:
    """How far from its path a shape is painted."""
    if has_markers(shape):
        return None
    if not shape.has_paint("stroke"):
        return 0.0
    if (width := shape.style.get("stroke-width", "1")).lower().endswith(_RELATIVE):
        return None
    is_mitred = shape.style.get("stroke-linejoin", "miter") not in ("round", "bevel")
    limit = (values.length(shape.style.get("stroke-miterlimit", "4")) or 4.0) if is_mitred else 1.0
    return abs(values.length(width) or 0.0) / 2 * max(limit, math.sqrt(2))


def of_filter(effect: SvgElement | None) -> float | None:
    """How far a filter can move a colour."""
    if effect is None or "href" in effect.links or effect.get("primitiveUnits") == BY_BOX:
        return None
    if any(step.tag in _FAR_REACHING for step in effect.children):
        return None
    return sum(
        times * max(map(abs, values.numbers(step.get(name, "2" if step.tag == "feDropShadow" else "0"))), default=0.0)
        for step in effect.children
        for name, times in _SHIFTS.items()
    )


def filter_region(placed: PlacedElement, box: Rect) -> Rect:
    """Where its filter can paint, if `box` is round its content."""
    given = _FILTER_REGION | placed.node.links["filter"].attrib
    return placed.rect(given) if given.get("filterUnits") == "userSpaceOnUse" else _within(box, _shares(given))


def certain_filter_region(leaf: PlacedElement) -> Rect | None:
    effect = leaf.node.links["filter"]
    if effect.links or has_markers(leaf) or not (box := certain_box(leaf)):
        return None
    if effect.get("filterUnits") == "userSpaceOnUse" and is_relative(_FILTER_REGION | effect.attrib):
        return None
    return filter_region(leaf, box)


def _shares(attributes: Mapping[str, str]) -> Rect:
    return Rect(*(values.length(attributes.get(name, ""), 1) or 0.0 for name in Rect._fields))


def _within(box: Rect, shares: Rect) -> Rect:
    x, y, width, height = shares
    return Rect(box.x + x * box.width, box.y + y * box.height, width * box.width, height * box.height)


def goes_by_box(effect: SvgElement) -> bool:
    """Whether a clip, mask or filter may depend on the box round what it applies to."""
    if effect.tag == "clipPath":
        return effect.get("clipPathUnits") == BY_BOX or bool(effect.links)
    return effect.get("maskUnits") != "userSpaceOnUse" or effect.get("maskContentUnits") == BY_BOX


def left_by(limit: PlacedElement) -> Window | None:
    """The window that a clip leaves, or at most a mask."""
    windows = []
    for child in limit.children():
        for leaf in child.children() if child.node.tag == "use" else [child]:
            if leaf.node.tag not in LEAVES or not all(map(_is_plain, leaf.lineage())):
                return EVERYWHERE
            is_long = len(leaf.node.get("d", "")) >= _MOST_IN_A_CLIP
            path = rectangle(leaf.box() or Rect(0, 0, 0, 0)) if is_long else leaf.path()
            if window := Window.of(transformed(path, leaf.matrix)):
                windows.append(window)
    return windows[0] if len(windows) == 1 else Window.union(windows)


def _is_plain(placed: PlacedElement) -> bool:
    """Whether it paints only within its outline, and that is known."""
    node, given = placed.node, {**placed.style, **placed.node.attrib}
    spreads = ("stroke", "filter", "transform-origin", *MARKERS)
    if any(name in node.links or given.get(name, "none") != "none" for name in spreads):
        return False
    return node.tag == "mask" or not is_relative(node.attrib)


def shown_tile(pattern: SvgElement, box: Rect | None, shown: Rect | None) -> DefinitionView | None:
    """For a shape with that box, of which only `shown` is painted. Either may be unknown."""
    chain = [pattern]
    while (other := chain[-1].links.get("href")) is not None and other not in chain:
        chain.append(other)
    if any(node.tag != "pattern" or node.links.keys() - {"href"} for node in chain):
        return None
    given = SvgElement("pattern", {name: value for node in chain[::-1] for name, value in node.items()}, pattern.pos)
    turn = values.transform(given.get("patternTransform", "")) or IDENTITY
    if not turn.magnification or not (placing := _tile(given, box)):
        return None
    tile, into_tile = placing
    window = _repeats(shown.moved(turn.inverse()), tile) if shown else Window(WHOLE.moved(scale(SIDE)))
    content = next((node for node in chain if len(node)), pattern)
    return window and DefinitionView(content, window, into_tile.then(scale(SIDE / tile.width, SIDE / tile.height)))


def _tile(pattern: SvgElement, box: Rect | None) -> tuple[Rect, Matrix] | None:
    """Where its first tile lies, and the way from its content to that tile."""
    by_box = pattern.get("patternUnits", BY_BOX) == BY_BOX
    content_by_box, has_view = pattern.get("patternContentUnits") == BY_BOX, "viewBox" in pattern.attrib
    if {"overflow", "transform", "transform-origin"} & pattern.attrib.keys() or (has_view and content_by_box):
        return None
    if not by_box and is_relative(pattern.attrib):
        return None
    if box is None and (by_box != content_by_box or (has_view and by_box)):
        return None
    box = box or WHOLE
    tile = _within(box, _shares(pattern.attrib)) if by_box else _shares(pattern.attrib)
    if min(tile.width, tile.height) <= 0:
        return None
    if content_by_box:
        return tile, scale(box.width, box.height)
    return tile, values.into_frame(pattern, Rect(0, 0, tile.width, tile.height))


def _repeats(shown: Rect, tile: Rect) -> Window | None:
    """The parts of the tile that fall in a box, which may lie across four of its repeats."""
    across = _spans((shown.x - tile.x) / tile.width, shown.width / tile.width)
    down = _spans((shown.y - tile.y) / tile.height, shown.height / tile.height)
    boxes = (Rect(x, y, width, height) for (x, width), (y, height) in product(across, down))
    return Window.union(Window(box.moved(scale(SIDE))) for box in boxes)


def _spans(start: float, length: float) -> list[tuple[float, float]]:
    """A stretch that is measured in tiles, as the starts and lengths that it covers of one tile."""
    start, length = (start - _TILE_SPARE * length) % 1, length * (1 + 2 * _TILE_SPARE)
    if length >= 1:
        return [(0.0, 1.0)]
    return [(start, length)] if start + length <= 1 else [(start, 1 - start), (0.0, start + length - 1)]
