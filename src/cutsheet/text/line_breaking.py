"""Breaks a paragraph into lines: one after another, or by weighing the paragraph as a whole."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from cutsheet.text.direction import left_to_right
from cutsheet.text.region import Region
from cutsheet.text.words import Paragraph, Part, Word

SLACK = 0.01  # millimetres by which text may overrun, for rounding

_LEAST_SLOT = 3.0  # ems; a narrower place beside an obstacle is left empty
_TIGHTEST = 0.2  # the share of its spaces that a justified line may give up
_LOOSE = 0.9  # a justified line is loose once its spaces grow by this share, ...
_RAGGED = 3.0  # ... and any other once it falls this many ems short
# What else counts against a line. A loose line costs 1, and looser ones far more.
_LINE, _DEAR_LINE, _OVERFULL = 0.3, 1e8, 1e14
_HYPHENS = (1.0, 4.0, 60.0)  # the first, the second and any more on lines that follow one another
_LAST_HYPHEN, _LONE_WORD = 6.0, 0.5  # a last line that starts with the end of a word, or has only one word
_KEPT_DEPTHS = 3  # ways to reach one place in the text, each at another depth in the box


class Slot(NamedTuple):
    """Where a line stands in its box, in millimetres. It is `blocked` if there was no free place for it."""

    top: float
    left: float
    width: float
    blocked: bool = False


class Line(NamedTuple):
    words: list[Word]
    width: float  # ems, with the tracking after its last letter
    paragraph: Paragraph
    slot: Slot
    height: float  # ems, of its largest type
    first: bool  # of its paragraph
    last: bool

    @property
    def parts(self) -> list[Part]:
        """From left to right, without the spaces at its end."""
        parts = [part for word in self.words[:-1] for part in word.parts + word.spaces]
        parts += self.words[-1].parts if self.words else ()
        return left_to_right(parts, lambda part: part.level) if self.paragraph.mixed else parts


class Measure(NamedTuple):
    """The room that lines of one size have. `tracking` and `line_height` are in ems."""

    size: float
    tracking: float
    line_height: float
    width: float
    region: Region | None

    def slot(self, paragraph: Paragraph, top: float, word: Word | None) -> Slot:
        """The first place from `top` down for a line that starts with the word."""
        indent, left, right, blocked = paragraph.indent * self.size, 0.0, self.width, False
        if region := self.region:
            words, size = paragraph.words, self.size
            least = max(word.least_width, min(_LEAST_SLOT, sum(w.width for w in words))) if word else 0.0
            need = min((least - self.tracking) * size + indent, self.width) - SLACK
            middle, tallest = self.line_height / 2, max((w.height for w in words), default=1.0)
            above, below = (middle - 0.5) * size, (middle + 0.55) * size * tallest
            lowered, step = top, max(self.line_height * size / 4, (region.bottom - top) / 400)
            while True:
                left, right = region.widest(lowered + above, lowered + below)
                if right - left >= need or lowered + above > region.bottom:
                    break
                lowered += step
            blocked = right - left < need
            top, left, right = (top, 0.0, self.width) if blocked else (lowered, left, right)
        return Slot(top, left if paragraph.rtl else left + indent, right - left - indent, blocked)

    def ems(self, slot: Slot) -> float:
        return (slot.width + SLACK) / self.size + self.tracking

    def bottom(self, line: Line) -> float:
        return line.slot.top + line.height * self.line_height * self.size


def fill_lines(paragraph: Paragraph, measure: Measure, top: float) -> list[Line]:
    """Each line takes as much as it can."""
    words, lines, start = list(paragraph.words), list[Line](), 0
    while start < len(words) or not lines:
        slot = measure.slot(paragraph, top, words[start] if words else None)
        ems, end, pen, filled = measure.ems(slot), start, 0.0, 0.0
        while end < len(words) and pen + (word := words[end]).width <= ems:
            filled, pen, end = pen + word.width, pen + word.spaced_width, end + 1
        taken = words[start:end]
        if end < len(words):
            splits = list(words[end].splits())
            if fitting := [split for split in splits if pen + split[0].width <= ems] or ([] if taken else splits[:1]):
                head, words[end] = fitting[-1]
                taken, filled = [*taken, head], pen + head.width
            elif not taken:
                taken, filled, end = [words[end]], words[end].width, end + 1
        height = max([word.height for word in taken], default=1.0)
        lines.append(Line(taken, filled, paragraph, slot, height, not lines, end == len(words)))
        top, start = measure.bottom(lines[-1]), end
    return lines


class _Ending(NamedTuple):
    """One way to end a line. The next starts with `rest`, which is all or the end of the word numbered `next`."""

    words: list[Word]
    width: float
    spaces: float  # the width of those within it
    next: int
    rest: Word | None  # None at the end of the paragraph
    hyphen: bool


class _Way(NamedTuple):
    """The best known way to set the text up to some place."""

    cost: float
    line: Line | None = None
    hyphens: int = 0  # on its last lines, one after another
    before: _Way | None = None


def balance_lines(paragraph: Paragraph, measure: Measure, top: float, justified: bool, tight: bool) -> list[Line]:
    """The breaks that leave the paragraph most even, with the fewest hyphens, after Knuth and Plass. If it
    is `tight`, only the ways with the fewest lines count."""
    words = paragraph.words
    if not words:
        return fill_lines(paragraph, measure, top)
    leading = measure.line_height * measure.size
    start = (0, -len(words[0].cuts))  # a place in the text: a word, and how much of it is left
    places, rests, ways, whole = [start], {start: words[0]}, {start: {top: _Way(0.0)}}, list[_Way]()
    while places:
        place = heapq.heappop(places)
        for way in sorted(ways.pop(place).values(), key=lambda way: way.cost)[:_KEPT_DEPTHS]:
            above = measure.bottom(way.line) if way.line else top
            slot = measure.slot(paragraph, above, rests[place])
            ems = measure.ems(slot)
            for ending in _endings(words, place[0], rests[place], ems, _TIGHTEST if justified else 0.0):
                height = max([word.height for word in ending.words])
                line = Line(ending.words, ending.width, paragraph, slot, height, way.line is None, ending.rest is None)
                cost = way.cost + _cost(ending, ems, justified, way.hyphens) + _OVERFULL * slot.blocked
                cost += (_DEAR_LINE if tight else _LINE) * (measure.bottom(line) - above) / leading
                longer = _Way(cost, line, way.hyphens + 1 if ending.hyphen else 0, way)
                if ending.rest is None:
                    whole.append(longer)
                    continue
                if (reached := (ending.next, -len(ending.rest.cuts))) not in ways:
                    heapq.heappush(places, reached)
                    ways[reached], rests[reached] = {}, ending.rest
                below = round(measure.bottom(line), 3) if measure.region else 0.0  # only then does the depth matter
                if below not in ways[reached] or cost < ways[reached][below].cost:
                    ways[reached][below] = longer
    lines, best = list[Line](), min(whole, key=lambda way: way.cost)
    while best.line and best.before:
        lines, best = [best.line, *lines], best.before
    return lines


def _endings(words: list[Word], index: int, word: Word, ems: float, tightest: float) -> list[_Ending]:
    """Those that fit a line which starts with `word`. If none does, the shortest."""
    fitting: list[_Ending] = []
    for ending in _all_endings(words, index, word):
        give = tightest * ending.spaces if ending.rest else 0.0
        if ending.width - give <= ems:
            fitting.append(ending)
        elif not ending.hyphen or not fitting:  # a hyphen may be wider than the letters that it leaves over
            return fitting[-8:] or [ending]  # shorter lines than these are never the best
    return fitting[-8:]


def _all_endings(words: list[Word], index: int, word: Word | None) -> Iterator[_Ending]:
    taken, pen, spaces = list[Word](), 0.0, 0.0
    while word:
        for head, rest in word.splits():
            yield _Ending([*taken, head], pen + head.width, spaces, index, rest, True)
        taken, index = [*taken, word], index + 1
        following = words[index] if index < len(words) else None
        yield _Ending(taken, pen + word.width, spaces, index, following, False)
        pen, spaces, word = pen + word.spaced_width, spaces + word.spaced_width - word.width, following


def _cost(ending: _Ending, ems: float, justified: bool, hyphens: int) -> float:
    spare = ems - ending.width
    if spare < -_TIGHTEST * ending.spaces * justified - 1e-9:
        return _OVERFULL
    if ending.rest is None:
        return _LAST_HYPHEN * bool(hyphens) + _LONE_WORD * (len(ending.words) == 1)
    if not justified:
        looseness = spare / _RAGGED
    elif spare < 0:
        looseness = -spare / (_TIGHTEST * ending.spaces) * 0.8
    else:
        looseness = spare / (_LOOSE * max(ending.spaces, 0.2))
    return min(looseness, 50.0) ** 4 + ending.hyphen * _HYPHENS[min(hyphens, len(_HYPHENS) - 1)]
