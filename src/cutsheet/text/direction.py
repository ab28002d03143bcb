"""Which way text runs, by the Unicode bidirectional algorithm. Odd embedding levels run from right to left."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import accumulate, groupby, islice
from typing import TypeVar

_T = TypeVar("_T")

_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
# Breaks of paragraphs and of tabulated text, and halves of characters. All count as neutral.
_NEUTRALISED = re.compile("[\t\n\x0b\r\x1c-\x1f\x85\u2029\ud800-\udfff]")
_CONTROL = re.compile("[\u202a-\u202e\u2066-\u2069]")  # of embeddings, overrides and isolates
_ISOLATE = re.compile("[\u2066-\u2068][^\u2069]*\u2069?")


def has_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def isolated(name: str) -> str:
    """A name to put in a line of other words. It keeps its own direction, and does not reorder them."""
    return f"\u2068{name}\u2069" if has_right_to_left(name) else name


def base_level(text: str) -> int:
    """That of the first letter. Those of an isolate count only if there are no others."""
    classes = map(unicodedata.bidirectional, _ISOLATE.sub("", text) + text)
    first = next((name for name in classes if name in ("L", "R", "AL")), "L")
    return 0 if first == "L" else 1


def embedding_levels(text: str, base: int | None = None) -> tuple[int, list[int]]:
    """The level of the paragraph, and of each character. Without `base`, the first letter decides the paragraph's."""
    text = _NEUTRALISED.sub("!", text)
    base = base_level(text) if base is None else base
    levels = _levels(text, base)
    if _CONTROL.search(text):
        # Controls that move nothing count as neutral. Their blank glyphs are in a piece's hash, and so must stay put.
        unheeded = _levels(_CONTROL.sub("!", text), base)
        if _look(text, unheeded) == _look(text, levels):
            return base, unheeded
    return base, levels


def _levels(text: str, base: int) -> list[int]:
    from bidi import get_display

    # The library gives its levels only in this listing, with one for each byte of UTF-8.
    listing = get_display(text, base_dir="R" if base else "L", debug=True)
    by_byte = re.findall(r"\d+", listing.partition("\n    levels: [")[2].partition("]")[0])
    starts = accumulate((len(character.encode()) for character in text), initial=0)
    return [int(by_byte[start]) for start in islice(starts, len(text))]


def _look(text: str, levels: list[int]) -> list[tuple[str, int]]:
    """The characters that show, from left to right, each with its direction."""
    shown = [pair for pair in zip(text, levels, strict=True) if unicodedata.category(pair[0]) != "Cf"]
    return [(character, level % 2) for character, level in left_to_right(shown, lambda pair: pair[1])]


def left_to_right(runs: Sequence[_T], level_of: Callable[[_T], int]) -> list[_T]:
    """The runs of one line, given in reading order, in the order in which they stand on the page."""
    ordered = list(runs)
    for level in range(max(map(level_of, runs), default=0), 0, -1):
        marked = [(level_of(run) >= level, run) for run in ordered]
        groups = [(deep, [run for _, run in group]) for deep, group in groupby(marked, lambda pair: pair[0])]
        ordered = [run for deep, group in groups for run in (group[::-1] if deep else group)]
    return ordered
