"""Makes styled text ready to be broken into lines."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from cutsheet.text.blocks import structured
from cutsheet.text.hyphenation import needs_dictionary
from cutsheet.text.line_breaking import TIGHTEST
from cutsheet.text.lines import Copy
from cutsheet.text.looks import Look, Styled
from cutsheet.text.marked import LineKind
from cutsheet.text.shaping import SOFT_HYPHEN, Breaks, Shaper


class Typography(NamedTuple):
    """How a whole text is set. Lengths are in ems."""

    look: Look  # of its plain text
    tracking: float
    line_height: float
    max_lines: int | None
    breaks: Breaks
    paragraph_gap: float | None  # without one, a blank line is a line
    evenly_justified: bool


@lru_cache(maxsize=512)  # the cards of a deck share many texts, and a face may be laid out more than once
def copy_of(shaper: Shaper, styled: Sequence[Styled], blocks: Sequence[LineKind], typography: Typography) -> Copy:
    """It raises MissingCharacters."""
    look, tracking, line_height, max_lines, breaks, gap, justified = typography
    paragraphs, finer = shaper.paragraphs(styled, breaks), None
    if gap is not None:
        marker = partial(shaper.word, look=look.inked(underline=False, strike=False))
        paragraphs = structured(paragraphs, blocks, gap, marker)
    texts = (content for content, _ in styled if isinstance(content, str) and not content.isascii())
    if not breaks.within_words and any(SOFT_HYPHEN in text or needs_dictionary(text) for text in texts):
        # Such text breaks within words only if it must, so that what fitted before it could keeps its look.
        finer = copy_of(shaper, styled, blocks, typography._replace(breaks=Breaks(within_words=True)))
    return Copy(paragraphs, tracking, line_height, max_lines, TIGHTEST if justified else 0.0, finer)
