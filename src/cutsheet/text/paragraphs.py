"""Sets paragraphs, lists and rules one below another, and finds the size at which they fit a box."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from cutsheet.core.units import PT
from cutsheet.text.line_breaking import SLACK, TIGHTEST, Line, Measure, balance_lines, fill_lines
from cutsheet.text.markup import LineKind
from cutsheet.text.region import Region
from cutsheet.text.shaping import ShapedParagraph, Shaper, Word
from cutsheet.text.styled import Span, Style

SHRINK_STEP = 0.25 * PT
MARKER_GAP = 0.4  # ems between a list's marker and its words
PARAGRAPH_GAP = 0.5  # ems, in text that sets none

_RULE_HEIGHT = 0.75  # of a line
_KEPT_BLOCKS = 64  # for one text

_Fill = Callable[[ShapedParagraph, Measure, float], list[Line]]
_BALANCERS = (partial(balance_lines, tight=False), partial(balance_lines, tight=True))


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
    is_blocked: bool  # whether a line found no free place among the things that it avoids
    drop: float = 0.0  # by which all its lines are still to be moved down

    def fits_across(self, width: float) -> bool:
        return self.width <= width + 2 * SLACK

    def fits_down(self, height: float) -> bool:
        """The space above the first line and below the last may overlap the box's edges."""
        return self.height - max(self.line_height - 1, 0) * self.size <= height + SLACK


@dataclass(eq=False)
class Copy:
    """Shaped text that is ready to be broken into lines, at any size. It remembers the lines that it has made."""

    paragraphs: Sequence[ShapedParagraph]
    tracking: float
    line_height: float
    max_lines: int | None = None
    give: float = 0.0  # the share of its spaces that a line may give up
    _blocks: dict[object, TextBlock] = field(default_factory=dict)

    def fit(self, size: float, least: float, room: Room) -> tuple[TextBlock, bool]:
        """The text at the largest size from `size` down to `least` that fits the room, and whether one does."""
        block, fits = self._attempt(size, room)
        if fits or least >= size:
            return block, fits
        steps = math.ceil((size - least) / SHRINK_STEP - 1e-9)
        step = bisect_left(range(steps), True, lo=1, key=lambda n: self._attempt(size - n * SHRINK_STEP, room)[1])
        return self._attempt(max(size - step * SHRINK_STEP, least), room)

    def balanced(self, block: TextBlock, room: Room) -> TextBlock:
        """A block that fits, with each paragraph broken as a whole. It takes more lines only if there is room."""
        for fill in _BALANCERS:
            even, fits = self._attempt(block.size, room, fill)
            if fits:
                return even
        return block

    def wrap(self, size: float, room: Room, fill: _Fill = fill_lines) -> TextBlock:
        """With full lines, unless `fill` makes them another way."""
        if (region := room.region) and not room.above:
            return self._set(size, room.width, region, 0.0, fill)
        block = self._set(size, room.width, None, 0.0, fill)
        if region is None:
            spare = room.height - block.height if room.height < math.inf else 0.0
            drop = spare * (0.5 if spare < 0 else room.above)
            return block._replace(drop=drop) if drop else block
        # How many lines it takes depends on where it starts, and that on how many it takes. So guesses are tried.
        guess = block.height
        while guess < room.height:
            block = self._set(size, room.width, region, (room.height - guess) * room.above, fill)
            if block.height <= guess + SLACK and not block.is_blocked:
                return block
            guess += max(self.line_height * size, room.height / 50)
        return self._set(size, room.width, region, 0.0, fill)

    def has_too_many_lines(self, block: TextBlock) -> bool:
        return self.max_lines is not None and len(block.lines) > self.max_lines

    def _attempt(self, size: float, room: Room, fill: _Fill = fill_lines) -> tuple[TextBlock, bool]:
        block = self.wrap(size, room, fill)
        fits = block.fits_across(room.width) and block.fits_down(room.height) and not self.has_too_many_lines(block)
        return block, fits and not block.is_blocked

    def _set(self, size: float, width: float, region: Region | None, start: float, fill: _Fill) -> TextBlock:
        if region:  # most often, nothing stands in its way
            plain = self._set(size, width, None, start, fill_lines)
            region = None if region.is_clear(start - size, start + plain.height + 3 * size) else region
        key = (size, width, region, start, fill)
        if key in self._blocks:
            return self._blocks[key]
        measure = Measure(size, self.tracking, self.line_height, width, self.give, region)
        lines: list[Line] = []
        top, widest, blocked = start, 0.0, False
        for paragraph in self.paragraphs:
            top += paragraph.gap * size
            if paragraph.rule:
                own = [Line([], 0.0, paragraph, measure.slot(paragraph, top, None), _RULE_HEIGHT, True, True)]
            else:
                own = fill(paragraph, measure, top)
            for line in own:
                length = (line.width - self.tracking) * size
                if self.give and len(line.words) > 1:  # if it is too long, that is because its spaces will give way
                    length = min(length, line.slot.width)
                widest, blocked = max(widest, length + paragraph.indent * size), blocked or line.slot.blocked
            lines += own
            top = measure.bottom(own[-1].slot, own[-1].height)
        if len(self._blocks) > _KEPT_BLOCKS:
            self._blocks.clear()
        self._blocks[key] = TextBlock(lines, size, self.tracking, self.line_height, widest, top - start, blocked)
        return self._blocks[key]


class Typography(NamedTuple):
    """How a whole text is set. Lengths are in ems."""

    style: Style  # of its plain text
    tracking: float
    line_height: float
    max_lines: int | None
    patterns: str | None  # the language to hyphenate by
    paragraph_gap: float
    justified: bool


@lru_cache(maxsize=512)  # the cards of a deck share many texts, and a face may be laid out more than once
def copy_of(shaper: Shaper, spans: Sequence[Span], lines: Sequence[LineKind], typography: Typography) -> Copy:
    """It raises MissingCharacters."""

    def marker(text: str) -> Word:
        return shaper.word(Span(text, typography.style._replace(underline=False, strike=False)))

    paragraphs = shaper.paragraphs(spans, typography.patterns)
    if lines or len(paragraphs) > 1 or _is_blank(paragraphs[0]):
        paragraphs = _structured(paragraphs, lines, typography.paragraph_gap, marker)
    give = TIGHTEST if typography.justified else 0.0
    return Copy(paragraphs, typography.tracking, typography.line_height, typography.max_lines, give)


def _structured(
    paragraphs: Sequence[ShapedParagraph], kinds: Sequence[LineKind], gap: float, shape: Callable[[str], Word]
) -> list[ShapedParagraph]:
    """Blank lines become one `gap`, in ems. `shape` makes a list's marker."""
    count = max(len(paragraphs), len(kinds))
    paragraphs = [*paragraphs, *[ShapedParagraph([])] * (count - len(paragraphs))]
    kinds = [*kinds, *[LineKind()] * (count - len(kinds))]
    result: list[ShapedParagraph] = []
    after_blank = False
    for paragraph, kind, indent in zip(paragraphs, kinds, _indents(kinds, shape), strict=True):
        if kind.rule:
            result.append(ShapedParagraph([], rule=True))
        elif kind.marker or not _is_blank(paragraph):
            spaced = after_blank and result and not result[-1].rule  # a rule has room of its own
            marker = shape(kind.marker) if kind.marker else None
            result.append(paragraph._replace(gap=gap if spaced else 0.0, indent=indent, marker=marker))
        else:
            after_blank = True
            continue
        after_blank = False
    return result


def _is_blank(paragraph: ShapedParagraph) -> bool:
    return not any(word.parts for word in paragraph.words)


def _indents(kinds: Sequence[LineKind], shape: Callable[[str], Word]) -> list[float]:
    """The items of one list line up after its widest marker."""
    indents = []
    for _, group in groupby(kinds, lambda kind: bool(kind.depth)):
        items, steps = list(group), dict[int, float]()
        for item in items:
            if item.marker:
                steps[item.depth] = max(steps.get(item.depth, 0.0), shape(item.marker).width + MARKER_GAP)
        indents += [sum(step for depth, step in steps.items() if depth <= item.depth) for item in items]
    return indents
