"""Warns of text that fits its box and is lost all the same: cut off, painted over, or printed on other text."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from cutsheet.core.diagnostics import Report, quoted
from cutsheet.core.geometry import IDENTITY, Matrix, Point, Rect
from cutsheet.core.outline import Outline, contours
from cutsheet.core.scene import Group, Text, is_opaque
from cutsheet.core.visitor import extent, leaves
from cutsheet.visibility.coverage import Mark, marks
from cutsheet.visibility.regions import solid
from cutsheet.visibility.seen import points_of

_MAX_ITEMS = 300  # that are compared with one another, as the work grows with their square
_SLACK = 0.05  # millimetres
_FAINT, _SOLID = 0.5, 0.9  # opacities
_HIDDEN = 4  # of a letter's five points
_LETTER_HEIGHT = 0.3  # ems; anything lower is a dash or a dot


def warn_of_lost_text(scene: Group, outline: Outline, report: Report) -> None:
    _warn_of_cut(scene, outline, report)
    lines: list[_Line] = []
    for mark in islice(marks(scene), _MAX_ITEMS):
        if isinstance(text := mark.leaf, Text):
            if _is_to_be_read(text, mark):
                line = _Line(text, mark.matrix, _letters(text).moved(mark.matrix), _is_plain(mark))
                _warn_of_clash(line, lines, report)
                lines.append(line)
        elif lines and (box := extent(mark.leaf)):
            box = box.moved(mark.matrix)
            if under := [line for line in lines if box.overlaps(line.box)]:
                lost = _warn_of_cover(mark, box, under, report)
                lines = [line for line in lines if line not in lost]


class _Line(NamedTuple):
    text: Text
    matrix: Matrix
    box: Rect  # on the face
    is_plain: bool


def _is_to_be_read(text: Text, mark: Mark) -> bool:
    """Faint text is a watermark, and nobody reads the picture of another piece."""
    opacity = text.color.alpha
    for group, _ in mark.within:
        opacity *= group.opacity * (group.role != "face")
    return opacity > _FAINT and bool(text.text.strip())


def _is_plain(mark: Mark) -> bool:
    """Whether it is painted just as it stands. Text that is turned, clipped or faded may be meant to overlap."""
    assert isinstance(mark.leaf, Text)
    return is_opaque(mark.leaf.color) and all(
        group.transform == IDENTITY and group.clip is None and not group.is_layer for group, _ in mark.within
    )


def _warn_of_clash(line: _Line, earlier: Sequence[_Line], report: Report) -> None:
    for other in earlier if line.is_plain else ():
        if _overlap(line.box, other.box) and other.is_plain and _clash(line.text, other.text):
            message = f"the text {quoted(line.text.text)} is printed over {quoted(other.text.text)}"
            report.warn(message, line.text.pos, "put them in a `column`, or give each a box of its own")
            return


def _warn_of_cover(cover: Mark, box: Rect, under: Sequence[_Line], report: Report) -> list[_Line]:
    """Gives the lines that lose a letter or more. A line through a letter leaves it readable."""

    @cache
    def region() -> list[list[Point]]:
        return contours.polygons(solid(cover.leaf, cover.matrix, cover.within, _SOLID))

    def hides(letter: Rect, matrix: Matrix) -> bool:
        points = [point for point in points_of(letter, matrix) if box.contains(Rect(*point, 0, 0))]
        return len(points) >= _HIDDEN and sum(contours.contains(region(), point) for point in points) >= _HIDDEN

    lost: list[_Line] = []
    for line in under:
        letters = [(line.text.font.glyph_box(glyph), at.then(line.matrix)) for glyph, at in line.text.glyphs()]
        hidden = [hides(letter, matrix) for letter, matrix in letters if letter.height > _LETTER_HEIGHT]
        if any(hidden):
            if not lost:
                message = f"this is painted over {'part of ' * (not all(hidden))}the text {quoted(line.text.text)}"
                report.warn(message, cover.leaf.pos, "nodes are painted in order: put backgrounds first, or move it")
            lost.append(line)
    return lost


def _warn_of_cut(scene: Group, outline: Outline, report: Report) -> None:
    trim = outline.box(_SLACK)
    for item, matrix in leaves(scene):
        if isinstance(item, Text):
            letters = _letters(item)
            if outline.rectangular:
                whole = trim.contains(letters.moved(matrix), 0)
            else:
                whole = all(outline.contains(matrix.apply(corner), _SLACK) for corner in letters.corners)
            if not whole and item.text.strip():
                report.warn(f"the text {quoted(item.text)} runs over the cut line", item.pos, "move it `in: safe`")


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
