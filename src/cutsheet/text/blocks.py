"""Gives paragraphs their structure: the gaps between them, the indents and markers of lists, and rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby

from cutsheet.text.marked import LineKind
from cutsheet.text.words import ShapedParagraph, Word

MARKER_GAP = 0.4  # ems between a list's marker and its words
PARAGRAPH_GAP = 0.5  # ems, in rich text that sets none


def structured(
    paragraphs: Sequence[ShapedParagraph], blocks: Sequence[LineKind], gap: float, shape: Callable[[str], Word]
) -> list[ShapedParagraph]:
    """Blank lines become one `gap`, in ems. `shape` makes a list's marker."""
    count = max(len(paragraphs), len(blocks))
    paragraphs, blocks = [*paragraphs, *[ShapedParagraph([])] * count][:count], [*blocks, *[LineKind()] * count][:count]
    result: list[ShapedParagraph] = []
    after_blank = False
    for paragraph, block, indent in zip(paragraphs, blocks, _indents(blocks, shape), strict=True):
        if block.rule:
            result.append(ShapedParagraph([], rule=True))
        elif block.marker or any(word.parts for word in paragraph.words):
            spaced = after_blank and result and not result[-1].rule  # a rule has room of its own
            marker = shape(block.marker) if block.marker else None
            result.append(paragraph._replace(gap=gap if spaced else 0.0, indent=indent, marker=marker))
        else:
            after_blank = True
            continue
        after_blank = False
    return result


def _indents(blocks: Sequence[LineKind], shape: Callable[[str], Word]) -> list[float]:
    """The items of one list line up after its widest marker."""
    indents = []
    for _, group in groupby(blocks, lambda block: bool(block.depth)):
        items, steps = list(group), dict[int, float]()
        for item in items:
            if item.marker:
                steps[item.depth] = max(steps.get(item.depth, 0.0), shape(item.marker).width + MARKER_GAP)
        indents += [sum(step for depth, step in steps.items() if depth <= item.depth) for item in items]
    return indents
