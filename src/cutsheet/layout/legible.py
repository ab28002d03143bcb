"""Warns of text that fits its box and is lost all the same: cut off, painted over, or printed on other text."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from cutsheet.core.diagnostics import Report, quoted
from cutsheet.core.geometry import IDENTITY, Matrix, Rect
from cutsheet.core.outline import Outline
from cutsheet.core.scene import Group, Leaf, Text, is_opaque
from cutsheet.visibility.letters import capitals_box, sample_points
from cutsheet.visibility.marks import Mark, originals
from cutsheet.visibility.regions import solid
from cutsheet.visibility.window import Window

_MAX_ITEMS = 300  # that are compared with one another, as the work grows with their square
_SLACK = 0.05  # millimetres
_FAINT, _SOLID = 0.5, 0.9  # opacities
_HIDDEN = 4  # of a letter's five points
_LETTER_HEIGHT = 0.3  # ems; anything lower is a dash or a dot


def warn_of_lost_text(scene: Group, outline: Outline, report: Report) -> None:
    painted = [(leaf, mark, _line(leaf, mark)) for leaf, mark in originals(scene)]
    trim = outline.box(_SLACK)
    for _, _, line in painted:
        if line and _is_cut(line, outline, trim):
            report.warn(f"the text {quoted(line.words)} runs over the cut line", line.text.pos, "move it `in: safe`")
    lines: list[_Line] = []
    for leaf, mark, line in painted[:_MAX_ITEMS]:
        if line and _is_to_be_read(line.text, mark):
            _warn_of_clash(line, lines, report)
            lines.append(line)
        elif lines and mark.box and not isinstance(leaf, Text):
            under = [line for line in lines if mark.box.overlaps(line.box)]
            if under and (lost := _warn_of_cover(leaf, mark, under, report)):
                lines = [line for line in lines if line not in lost]


class _Line(NamedTuple):
    text: Text
    words: str
    matrix: Matrix
    box: Rect  # of its capitals, on the face
    is_plain: bool  # painted just as it stands: text that is turned, clipped or faded may be meant to overlap


def _line(leaf: Leaf, mark: Mark) -> _Line | None:
    if not isinstance(leaf, Text) or not (words := leaf.text).strip():
        return None
    is_plain = not mark.within and mark.matrix == IDENTITY and is_opaque(leaf.color)
    return _Line(leaf, words, mark.matrix, capitals_box(leaf).moved(mark.matrix), is_plain)


def _is_cut(line: _Line, outline: Outline, trim: Rect) -> bool:
    if outline.rectangular:
        return not trim.contains(line.box, 0)
    return not all(outline.contains(line.matrix.apply(corner), _SLACK) for corner in capitals_box(line.text).corners)


def _is_to_be_read(text: Text, mark: Mark) -> bool:
    """Faint text is a watermark, and nobody reads the picture of another piece."""
    return text.color.alpha * mark.opacity > _FAINT and "face" not in mark.roles[1:]


def _warn_of_clash(line: _Line, earlier: Sequence[_Line], report: Report) -> None:
    for other in earlier if line.is_plain else ():
        if _overlap(line.box, other.box) and other.is_plain and _clash(line.text, other.text):
            message = f"the text {quoted(line.words)} is printed over {quoted(other.words)}"
            report.warn(message, line.text.pos, "put them in a `column`, or give each a box of its own")
            return


def _warn_of_cover(leaf: Leaf, cover: Mark, under: Sequence[_Line], report: Report) -> list[_Line]:
    """Gives the lines that lose a letter or more. A line through a letter leaves it readable."""

    @cache
    def region() -> Window | None:
        return Window.of(solid(leaf, cover.matrix, cover.within, _SOLID))

    def hides(letter: Rect, matrix: Matrix) -> bool:
        points = list(filter(cover.may_reach, sample_points(letter, matrix)))
        if len(points) < _HIDDEN or not (covered := region()):
            return False
        return sum(map(covered.contains, points)) >= _HIDDEN

    lost: list[_Line] = []
    for line in under:
        letters = [(line.text.font.glyph_box(glyph), at.then(line.matrix)) for glyph, at in line.text.glyphs()]
        hidden = [hides(letter, matrix) for letter, matrix in letters if letter.height > _LETTER_HEIGHT]
        if any(hidden):
            if not lost:
                message = f"this is painted over {'' if all(hidden) else 'part of '}the text {quoted(line.words)}"
                remedy = "nodes are painted in order: put backgrounds first, or move it"
                report.warn(message, leaf.pos or line.text.pos, remedy)
            lost.append(line)
    return lost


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
