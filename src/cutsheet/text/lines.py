"""Sets paragraphs one below another, and finds the size at which they fit a box."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from cutsheet.text.line_breaking import SLACK, Line, Measure, balance_lines, fill_lines
from cutsheet.text.region import Region
from cutsheet.text.words import Paragraph
from cutsheet.units import PT

SHRINK_STEP = 0.25 * PT
_RULE_HEIGHT = 0.75  # of a line


class Room(NamedTuple):
    """A box to fill. `above` is the share of its spare height that lies above the text."""

    width: float
    height: float = math.inf
    above: float = 0.0
    region: Region | None = None


class TextBlock(NamedTuple):
    """Lines at one size. `tracking` and `line_height` are in ems, and all else is in millimetres."""

    lines: list[Line]
    size: float
    tracking: float
    line_height: float
    width: float  # of its longest line
    height: float
    drop: float = 0.0  # by which all its lines are still to be moved down

    @property
    def is_blocked(self) -> bool:
        """Whether a line found no free place among the things that it avoids."""
        return any(line.slot.blocked for line in self.lines)

    def fits_across(self, width: float) -> bool:
        return self.width <= width + 2 * SLACK

    def fits_down(self, height: float) -> bool:
        """The space above the first line and below the last may overlap the box's edges."""
        return self.height - max(self.line_height - 1, 0) * self.size <= height + SLACK


class Copy(NamedTuple):
    """Shaped text that is ready to be broken into lines, at any size."""

    paragraphs: Sequence[Paragraph]
    tracking: float
    line_height: float
    max_lines: int | None = None
    balanced: bool = False  # whether each paragraph is broken as a whole
    justified: bool = False
    tight: bool = False  # whether it must take as few lines as it can
    finer: Copy | None = None  # the same with more places to break, for when this does not fit at its full size

    def fit(self, size: float, least: float, room: Room) -> tuple[TextBlock, bool]:
        """The text at the largest size from `size` down to `least` that fits the room, and whether one does."""
        best = self._attempt(size, room)
        if not best[1] and self.finer:
            return self.finer.fit(size, least, room)
        if best[1] or least >= size:
            return best
        steps = math.ceil((size - least) / SHRINK_STEP - 1e-9)
        step = bisect_left(range(steps), True, lo=1, key=lambda n: self._attempt(size - n * SHRINK_STEP, room)[1])
        return self._attempt(max(size - step * SHRINK_STEP, least), room)

    def wrap(self, size: float, room: Room) -> TextBlock:
        measure = Measure(size, self.tracking, self.line_height, room.width, None)
        block = self._set(measure, 0.0)
        if room.region is None:
            spare = room.height - block.height if room.height < math.inf else 0.0
            return block._replace(drop=spare * (0.5 if spare < 0 else room.above)) if spare else block
        # How many lines it takes depends on where it starts, and that on how many it takes. So guesses are tried.
        measure, guess = measure._replace(region=room.region), block.height
        while room.above and guess < room.height:
            block = self._set(measure, (room.height - guess) * room.above)
            if block.height <= guess + SLACK and not block.is_blocked:
                return block
            guess += max(self.line_height * size, room.height / 50)
        return self._set(measure, 0.0)

    def has_too_many_lines(self, block: TextBlock) -> bool:
        return self.max_lines is not None and len(block.lines) > self.max_lines

    def _attempt(self, size: float, room: Room) -> tuple[TextBlock, bool]:
        block = self.wrap(size, room)
        fits = block.fits_across(room.width) and block.fits_down(room.height) and not self.has_too_many_lines(block)
        fits = fits and not (room.region and block.is_blocked)
        if not fits and self.balanced and not self.tight:  # a line saved is better than smaller type
            return self._replace(tight=True)._attempt(size, room)
        return block, fits

    def _set(self, measure: Measure, start: float) -> TextBlock:
        lines, top, size, widest = list[Line](), start, measure.size, 0.0
        for paragraph in self.paragraphs:
            top += paragraph.gap * size
            if paragraph.rule:
                own = [Line([], 0.0, paragraph, measure.slot(paragraph, top, None), _RULE_HEIGHT, True, True)]
            elif self.balanced:
                own = balance_lines(paragraph, measure, top, self.justified, self.tight)
            else:
                own = fill_lines(paragraph, measure, top)
            widest = max(widest, *[self._width(line, size) for line in own])
            lines += own
            top = measure.bottom(own[-1])
        return TextBlock(lines, size, self.tracking, self.line_height, widest, top - start)

    def _width(self, line: Line, size: float) -> float:
        width = max(line.width - self.tracking, 0.0) * size
        if self.balanced and len(line.words) > 1:  # if it is too long, that is because its spaces will give way
            width = min(width, line.slot.width)
        return width + line.paragraph.indent * size
