"""Which way a document and its lines run. typst orders the letters, once it is told that."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from cutsheet.core.messages import base_language
from cutsheet.documents.tree import Block, Heading, Paragraph, Title, plain
from cutsheet.text.breaking import MAY_BREAK
from cutsheet.text.direction import base_level

_RIGHT_TO_LEFT_LANGUAGES = ("ar", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi")
_MARKS = "\u200e\u200f"  # they count as a letter that runs from the left, and as one that runs from the right
_GAP = re.compile(f"([ \n{MAY_BREAK}])")


def runs_from_right(blocks: Sequence[Block], language: str) -> bool:
    """The document's language decides. Without one, most of its headings and paragraphs do."""
    if language:
        return base_language(language) in _RIGHT_TO_LEFT_LANGUAGES
    levels = [base_level(plain(block.line)) for block in blocks if isinstance(block, Title | Heading | Paragraph)]
    return 2 * sum(levels) > len(levels)


def boxed_words(text: str, levels: Sequence[int], base: int) -> list[dict[str, object]]:
    """Text whose italics are imitated, in words of one direction and the gaps between them.

    Each word is slanted in a box, and a box has no direction. So it stands between two marks that give it one.
    """
    words: list[dict[str, object]] = []
    for level, letters in groupby(zip(text, levels, strict=True), lambda pair: pair[1]):
        is_rtl = level % 2 == 1
        mark = _MARKS[is_rtl or level > base + 1]  # a number within right-to-left words moves as they do
        for word in filter(None, _GAP.split("".join(letter for letter, _ in letters))):
            words.append({"gap": word} if _GAP.fullmatch(word) else {"text": word, "rtl": is_rtl, "mark": mark})
    return words
