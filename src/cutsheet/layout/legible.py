"""Warns of text that fits its box and is lost all the same: cut off, painted over, or printed on other text."""

from __future__ import annotations

from itertools import islice

from cutsheet.diagnostics import Report, quoted
from cutsheet.geometry import IDENTITY, Rect, bounds
from cutsheet.outline import Outline
from cutsheet.scene import Color, Group, Shape, Text
from cutsheet.visitor import is_original, leaves

_MAX_ITEMS = 300  # that are compared with one another, as the work grows with their square
_SLACK = 0.05  # millimetres


def warn_of_lost_text(scene: Group, outline: Outline, report: Report) -> None:
    _warn_of_cut(scene, outline, report)
    lines: list[tuple[Text, Rect]] = []
    for item, _ in islice(leaves(scene, enter=_is_plain), _MAX_ITEMS):
        if isinstance(item, Text) and item.color.alpha == 1:
            box = _letters(item)
            for other in [other for other, at in lines if _overlap(box, at) and _clash(item, other)][:1]:
                message = f"the text {quoted(item.text)} is printed over {quoted(other.text)}"
                report.warn(message, item.pos, "put them in a `column`, or give each a box of its own")
            lines.append((item, box))
        elif lines and isinstance(item, Shape) and (cover := _solid_rect(item)):
            for text in [text for text, at in lines if cover.contains(at, _SLACK) and text.text.strip()][:1]:
                message = f"this is painted over the text {quoted(text.text)}"
                report.warn(message, item.pos, "nodes are painted in order: put backgrounds first")
            lines = [(text, at) for text, at in lines if not cover.contains(at, _SLACK)]


def _warn_of_cut(scene: Group, outline: Outline, report: Report) -> None:
    trim = outline.box(_SLACK)
    for item, matrix in leaves(scene):
        if isinstance(item, Text):
            letters = _letters(item)
            if outline.rectangular:
                whole = trim.contains(letters if matrix is IDENTITY else bounds(map(matrix.apply, letters.corners)), 0)
            else:
                whole = all(outline.contains(matrix.apply(corner), _SLACK) for corner in letters.corners)
            if not whole and item.text.strip():
                report.warn(f"the text {quoted(item.text)} runs over the cut line", item.pos, "move it `in: safe`")


def _is_plain(group: Group) -> bool:
    """Whether its items are painted just as they stand. Anything turned, clipped or faded may be meant to overlap."""
    return group.transform == IDENTITY and group.clip is None and not group.is_layer and is_original(group)


def _letters(text: Text) -> Rect:
    cap = text.font.cap_height * text.size
    return Rect(text.x, text.y - cap, text.width, cap)


def _overlap(a: Rect, b: Rect) -> bool:
    """Whether they overlap by more than the white space that lies round letters."""
    if a.y >= b.y + b.height or b.y >= a.y + a.height:
        return False
    least = min(a.height, b.height) / 3
    return min(a.right, b.right) - max(a.x, b.x) > least and min(a.bottom, b.bottom) - max(a.y, b.y) > least


def _clash(upper: Text, lower: Text) -> bool:
    """Whether an overlap is a mistake. The same words twice are a shadow, and much larger type below is a watermark."""
    words = upper.text.strip(), lower.text.strip()
    return words[0] != words[1] and all(any(map(str.isalnum, text)) for text in words) and lower.size < 2.5 * upper.size


def _solid_rect(shape: Shape) -> Rect | None:
    if not isinstance(shape.fill, Color) or shape.fill.alpha < 1 or len(shape.path) > 6:
        return None
    points = {segment[1:] for segment in shape.path if segment[0] != "Z"}
    if len(points) != 4 or any(len(point) != 2 for point in points):
        return None
    xs, ys = (sorted(set(values)) for values in zip(*points, strict=True))
    return Rect(xs[0], ys[0], xs[1] - xs[0], ys[1] - ys[0]) if len(xs) == len(ys) == 2 else None
