"""Makes styled text ready to be broken into lines: shaped, with the gaps between paragraphs, and lists and rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from cutsheet.text.line_breaking import TIGHTEST
from cutsheet.text.lines import Copy
from cutsheet.text.markup import LineKind
from cutsheet.text.shaping import Shaper
from cutsheet.text.styled import Span, Style
from cutsheet.text.words import ShapedParagraph, Word

MARKER_GAP = 0.4  # ems between a list's marker and its words
PARAGRAPH_GAP = 0.5  # ems, in text that sets none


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

    paragraphs = _structured(shaper.paragraphs(spans, typography.patterns), lines, typography.paragraph_gap, marker)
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
        elif kind.marker or any(word.parts for word in paragraph.words):
            spaced = after_blank and result and not result[-1].rule  # a rule has room of its own
            marker = shape(kind.marker) if kind.marker else None
            result.append(paragraph._replace(gap=gap if spaced else 0.0, indent=indent, marker=marker))
        else:
            after_blank = True
            continue
        after_blank = False
    return result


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
