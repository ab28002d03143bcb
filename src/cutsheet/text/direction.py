"""Which way text runs, by the Unicode bidirectional algorithm. Odd embedding levels run from right to left."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

_T = TypeVar("_T")

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\u202b\u202e\ufb1d-\ufdff\ufe70-\ufefc]")
# The library predates isolates and stumbles on unassigned characters, so any other class counts as neutral.
_KNOWN_CLASSES = frozenset({"L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "BN", "WS", "ON"})


def has_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def embedding_levels(text: str, base: int | None = None) -> tuple[int, list[int]]:
    """The level of the paragraph, and of each character. Without `base`, the first letter decides the paragraph's."""
    from bidi import algorithm

    text = "".join(c if unicodedata.bidirectional(c) in _KNOWN_CLASSES else "!" for c in text)
    base = algorithm.get_base_level(text) if base is None else base
    storage = algorithm.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    algorithm.get_embedding_levels(text, storage)
    characters = list(storage["chars"])
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    levels: list[int] = []
    for entry in characters:  # joiners are left out of the algorithm, and go with what they follow
        levels.append(levels[-1] if entry["orig"] == "BN" and levels else entry["level"])
    return base, levels


def left_to_right(runs: Sequence[_T], level_of: Callable[[_T], int]) -> list[_T]:
    """The runs of one line, given in reading order, in the order in which they stand on the page."""
    ordered = list(runs)
    for level in range(max(map(level_of, runs), default=0), 0, -1):
        marked = [(level_of(run) >= level, run) for run in ordered]
        groups = [(deep, [run for _, run in group]) for deep, group in groupby(marked, lambda pair: pair[0])]
        ordered = [run for deep, group in groups for run in (group[::-1] if deep else group)]
    return ordered
