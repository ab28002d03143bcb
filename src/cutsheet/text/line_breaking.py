"""Breaks a paragraph into lines: one after another, or by weighing the paragraph as a whole."""

from __future__ import annotations

import heapq
from operator import attrgetter
from typing import NamedTuple

from cutsheet.text.direction import left_to_right
from cutsheet.text.region import Region
from cutsheet.text.shaping import ShapedParagraph, Word, WordPart

SLACK = 0.01  # millimetres by which text may overrun, for rounding

_LEAST_SLOT = 3.0  # ems; a narrower place beside an obstacle is left empty
TIGHTEST = 0.2  # the share of its spaces that a justified line may give up
_MOST_HYPHENS = 2  # on lines that follow one another, unless a word is longer than a line
_LOOSE = 0.9  # a justified line is loose once its spaces grow by this share, ...
_RAGGED = 3.0  # ... and any other once it falls this many ems short
# What else counts against a line. A loose line costs 1, and looser ones far more.
_LINE, _DEAR_LINE, _OVERFULL = 0.3, 1e8, 1e14
_HYPHENS = (1.0, 4.0, 60.0)  # the first, the second and any more on lines that follow one another
_LAST_HYPHEN, _LONE_WORD = 6.0, 0.5  # a last line that starts with the end of a word, or has only one word
_FAR_SHORT = 9.0  # ems; a line that falls this far short is not tried while there is another, ...
_BEARABLE = 1e4  # ... and nor is one that costs this many times the best
_KEPT_DEPTHS = 3  # ways to reach one place in the text, each at another depth in the box


class LineRoom(NamedTuple):
    """Where a line stands in its box, in millimetres. It is `blocked` if there was no free place for it."""

    top: float
    left: float
    width: float
    blocked: bool = False


class Line(NamedTuple):
    words: list[Word]
    width: float  # ems, with the tracking after its last letter
    paragraph: ShapedParagraph
    slot: LineRoom
    height: float  # ems, of its largest type
    first: bool  # of its paragraph
    last: bool

    @property
    def parts(self) -> list[WordPart]:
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
    give: float  # the share of their spaces that lines may give up; if any, they are justified
    region: Region | None

    def slot(self, paragraph: ShapedParagraph, top: float, word: Word | None) -> LineRoom:
        """The first place from `top` down for a line that starts with the word."""
        size = self.size
        indent, left, right, blocked = paragraph.indent * size, 0.0, self.width, False
        if region := self.region:
            middle = self.line_height / 2
            above, below = (middle - 0.5) * size, (middle + 0.55) * size * paragraph.height
            least = (
                max(word.least_width, min(_LEAST_SLOT, sum([w.width for w in paragraph.words[:8]]))) if word else 0.0
            )
            need = min((least - self.tracking) * size + indent, self.width) - SLACK
            lowered, step = top, max(self.line_height * size / 4, (region.bottom - top) / 400)
            while True:
                left, right = region.widest(lowered + above, lowered + below)
                if right - left >= need or lowered + above > region.bottom:
                    break
                lowered += step
            blocked = right - left < need
            top, left, right = (top, 0.0, self.width) if blocked else (lowered, left, right)
        return LineRoom(top, left if paragraph.rtl else left + indent, right - left - indent, blocked)

    def ems(self, slot: LineRoom) -> float:
        return (slot.width + SLACK) / self.size + self.tracking

    def bottom(self, slot: LineRoom, height: float) -> float:
        return slot.top + height * self.line_height * self.size


def fill_lines(paragraph: ShapedParagraph, measure: Measure, top: float) -> list[Line]:
    """Each line takes as much as it can."""
    lines: list[Line] = []
    words, start, hyphens = list(paragraph.words), 0, 0
    count, give = len(words), measure.give
    while start < count or not lines:
        slot = measure.slot(paragraph, top, words[start] if words else None)
        ems, end, pen, filled, spare = measure.ems(slot), start, 0.0, 0.0, 0.0
        for word in words[start:]:
            if pen + word.width > (ems + spare if end < count - 1 else ems):
                break
            filled, pen, end = pen + word.width, pen + word.spaced_width, end + 1
            if give:
                spare += give * (word.spaced_width - word.width)
        taken, hyphens, ladder = words[start:end], 0, hyphens
        if end < count and words[end].cuts and not (taken and ladder >= _MOST_HYPHENS):
            splits = list(words[end].splits())
            fitting = [split for split in splits if pen + split[0].width <= ems + spare]
            if not (fitting or taken):  # a line must take something
                fitting = splits[:1]
            if fitting:
                head, words[end] = fitting[-1]
                taken, filled, hyphens = [*taken, head], pen + head.width, ladder + 1
        if not taken and end < count:
            taken, filled, end = [words[end]], words[end].width, end + 1
        height = _height(paragraph, taken)
        lines.append(Line(taken, filled, paragraph, slot, height, not lines, end == count))
        top, start = measure.bottom(slot, height), end
    return lines


def _height(paragraph: ShapedParagraph, words: list[Word]) -> float:
    return paragraph.height if paragraph.is_even else max([word.height for word in words])


class _Ending(NamedTuple):
    """One way to end a line. The next starts with `rest`, which is all or the end of the word numbered `next`."""

    cost: float
    width: float
    next: int
    head: Word | None  # the start of that word, with its hyphen
    rest: Word | None  # None at the end of the paragraph


class _Way(NamedTuple):
    """The best known way to set the text up to some place."""

    cost: float
    bottom: float
    hyphens: int = 0  # on its last lines, one after another
    line: Line | None = None
    before: _Way | None = None

    def lines(self) -> list[Line]:
        lines, way = [], self
        while way.line and way.before:
            lines.append(way.line)
            way = way.before
        return lines[::-1]


def balance_lines(paragraph: ShapedParagraph, measure: Measure, top: float, tight: bool) -> list[Line]:
    """The breaks that leave the paragraph most even, with the fewest hyphens, after Knuth and Plass. If it must be
    `tight`, only the ways with the fewest lines count."""
    words = paragraph.words
    if not words:
        return fill_lines(paragraph, measure, top)
    depth_cost = (_DEAR_LINE if tight else _LINE) / (measure.line_height * measure.size)
    start = _place(0, words[0])
    places = [start]  # a heap of those that have been reached, and not yet left
    rests = {start: words[0]}  # what the next line starts with, at each
    ways = {start: {top: _Way(0.0, top)}}  # to each, by depth
    whole: list[_Way] = []  # to the end of the paragraph
    while places:
        place = heapq.heappop(places)
        index, first = place[0], rests[place]
        for way in sorted(ways.pop(place).values(), key=attrgetter("cost"))[:_KEPT_DEPTHS]:
            slot = measure.slot(paragraph, way.bottom, first)
            slot_cost = _OVERFULL if slot.blocked else 0.0
            for cost, width, end, head, rest in _endings(words, index, first, measure.ems(slot), measure, way.hyphens):
                taken = ([first, *words[index + 1 : end]] if end > index else []) + ([head] if head else [])
                height = _height(paragraph, taken)
                bottom = measure.bottom(slot, height)
                cost += way.cost + depth_cost * (bottom - way.bottom) + slot_cost
                reached, depth = _place(end, rest), round(bottom, 3) if measure.region else 0.0
                if rest and reached not in ways:
                    heapq.heappush(places, reached)
                    ways[reached], rests[reached] = {}, rest
                if rest and depth in ways[reached] and ways[reached][depth].cost <= cost:
                    continue
                line = Line(taken, width, paragraph, slot, height, way.line is None, rest is None)
                longer = _Way(cost, bottom, way.hyphens + 1 if head else 0, line, way)
                if rest:
                    ways[reached][depth] = longer
                else:
                    whole.append(longer)
    return min(whole, key=attrgetter("cost")).lines()


def _place(index: int, rest: Word | None) -> tuple[int, int]:
    """A place in the text, which sorts in reading order: the number of a word, and how much of it is left."""
    return index, -len(rest.cuts) if rest else 0


def _endings(words: list[Word], start: int, first: Word, ems: float, measure: Measure, hyphens: int) -> list[_Ending]:
    """The ways worth trying to end a line that starts with `first`. If none fits, the shortest."""
    found: list[_Ending] = []
    word, index, pen, spaces, give = first, start, 0.0, 0.0, measure.give
    hyphen_cost = _HYPHENS[min(hyphens, len(_HYPHENS) - 1)]
    while True:
        room, end = ems + give * spaces, pen + word.width
        following = words[index + 1] if index + 1 < len(words) else None
        if not following and end <= ems:
            cost = (_LAST_HYPHEN if hyphens else 0.0) + (_LONE_WORD if index == start else 0.0)
            return [_Ending(cost, end, index + 1, None, None)]
        for head, rest in word.splits() if end > ems - _FAR_SHORT else ():
            width = pen + head.width
            if width <= room:
                found.append(_Ending(_unevenness(ems - width, spaces, give) + hyphen_cost, width, index, head, rest))
        if not following or end > room:
            break
        if end + following.spaced_width > ems - _FAR_SHORT or index + 2 == len(words):
            found.append(_Ending(_unevenness(ems - end, spaces, give), end, index + 1, None, following))
        pen, spaces = pen + word.spaced_width, spaces + word.spaced_width - word.width
        word, index = following, index + 1
    if found:
        bearable = _BEARABLE * max(min(ending.cost for ending in found), 1.0)
        return [ending for ending in found if ending.cost <= bearable or ending is found[-1]]
    if split := next(word.splits(), None):
        return [_Ending(_OVERFULL, split[0].width, index, *split)]
    return [_Ending(_OVERFULL, word.width, index + 1, None, following)]


def _unevenness(spare: float, spaces: float, give: float) -> float:
    if not give:
        return (spare / _RAGGED) ** 4
    strain = spare / (_LOOSE * max(spaces, 0.2)) if spare >= 0 else 0.8 * -spare / (give * spaces)
    return min(strain, 50.0) ** 4
