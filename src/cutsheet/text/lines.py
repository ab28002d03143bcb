"""Fills lines with shaped words, and finds the size at which they fit a box."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from cutsheet.text.direction import left_to_right
from cutsheet.text.shaping import Paragraph, Part, Word
from cutsheet.units import PT

SHRINK_STEP = 0.25 * PT
_SLACK = 0.01  # millimetres by which text may overrun, for rounding


class Line(NamedTuple):
    words: list[Word]
    width: float  # ems, with the tracking after its last letter
    paragraph: Paragraph
    last: bool  # of its paragraph

    @property
    def parts(self) -> list[Part]:
        """From left to right, without the spaces at its end."""
        parts = [part for word in self.words[:-1] for part in word.parts + word.spaces]
        parts += self.words[-1].parts if self.words else ()
        return left_to_right(parts, lambda part: part.level) if self.paragraph.mixed else parts


class TextBlock(NamedTuple):
    """Lines at one size. `tracking` and `line_height` are in ems, and all else is in millimetres."""

    lines: list[Line]
    size: float
    tracking: float
    line_height: float
    width: float  # of its longest line

    @property
    def height(self) -> float:
        return len(self.lines) * self.line_height * self.size

    def fits_across(self, width: float) -> bool:
        return self.width <= width + 2 * _SLACK

    def fits_down(self, height: float) -> bool:
        """The space above the first line and below the last may overlap the box's edges."""
        return self.height - max(self.line_height - 1, 0) * self.size <= height + _SLACK


class Copy(NamedTuple):
    """Shaped text that is ready to be broken into lines, at any size."""

    paragraphs: Sequence[Paragraph]
    tracking: float
    line_height: float
    max_lines: int | None = None

    def wrap(self, size: float, width: float) -> TextBlock:
        """Each line takes as many words as it can."""
        ems, lines = (width + _SLACK) / size + self.tracking, []
        for paragraph in self.paragraphs:
            words, start, pen, filled = paragraph.words, 0, 0.0, 0.0
            for index, word in enumerate(words):
                if pen + word.width > ems and index > start:
                    lines.append(Line(words[start:index], filled, paragraph, False))
                    start, pen = index, 0.0
                filled = pen + word.width
                pen += word.spaced_width
            lines.append(Line(words[start:], filled, paragraph, True))
        longest = max([line.width for line in lines], default=0.0)
        return TextBlock(lines, size, self.tracking, self.line_height, max(longest - self.tracking, 0.0) * size)

    def fit(self, size: float, least: float, width: float, height: float) -> tuple[TextBlock, bool]:
        """The text at the largest size from `size` down to `least` that fits the box, and whether one does."""

        def attempt(at: float) -> tuple[TextBlock, bool]:
            block = self.wrap(at, width)
            return block, block.fits_across(width) and block.fits_down(height) and not self.has_too_many_lines(block)

        best = attempt(size)
        if best[1] or least >= size:
            return best
        steps = math.ceil((size - least) / SHRINK_STEP - 1e-9)
        step = bisect_left(range(steps), True, lo=1, key=lambda n: attempt(size - n * SHRINK_STEP)[1])
        return attempt(max(size - step * SHRINK_STEP, least))

    def has_too_many_lines(self, block: TextBlock) -> bool:
        return self.max_lines is not None and len(block.lines) > self.max_lines
