"""The keys of `data` for cards that are finished already: a folder of images, or a PDF of cards."""

from __future__ import annotations

import re
from typing import Any

from cutsheet.core.diagnostics import error, quoted
from cutsheet.definition.keys import Record, key
from cutsheet.definition.types import DISTANCE, TEXT, Type, choice, text_of

MAX_PAGES = 2000
FOLDER_KEYS = ("fronts", "backs", "common-back")


def _grid(value: Any) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([1-9][0-9]?)\s*[xX\u00d7]\s*([1-9][0-9]?)\s*", text_of(value))):
        raise error(f"{quoted(text_of(value))} is not a grid", remedy="give columns x rows, such as 3x3")
    return int(match[1]), int(match[2])


def _pages(value: Any) -> tuple[int, ...]:
    pages: list[int] = []
    for part in map(text_of, value) if isinstance(value, list | range) else text_of(value).split(","):
        match = re.fullmatch(r"\s*([0-9]{1,4})\s*(?:(?:\.\.|-)\s*([0-9]{1,4})\s*)?", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last or len(pages) + last - first >= MAX_PAGES:
            raise error(f"{quoted(part)} is not a page or a range of pages", remedy="write it like 2..7, or 1,3,5..8")
        pages += range(first, last + 1)
    return tuple(dict.fromkeys(pages))


_BETWEEN = re.compile(r"\s*(?:(?<!p)[x×]|,(?!\d)|(?<!\d),)\s*|\s+")  # not the x of px, or a decimal comma


def _pair(value: Any) -> tuple[float, float]:
    """One length for both directions, or one for each."""
    parts = value if isinstance(value, list) else _BETWEEN.split(text_of(value).strip())
    if len(parts) not in (1, 2):
        raise error(f"{quoted(text_of(value))} is not one or two lengths", remedy="write it like 3mm, or 10mm 16mm")
    return DISTANCE.parse(parts[0]), DISTANCE.parse(parts[-1])


GRID = Type("columns x rows", _grid, {"type": "string"})
PAGES = Type("pages", _pages, {"type": ["string", "integer", "array"]})
PAIR = Type("one or two lengths", _pair, {"type": ["string", "number", "array"]})


class FinishedKeys(Record):
    grid = key(GRID, "The cards on each page of a PDF, such as `3x3`.")
    pages = key(PAGES, "The pages of a PDF to read, such as `2..7` or `1,3,5..8`.")
    margin = key(PAIR, "From the left and the top of a PDF's page to the cut of its first card.")
    gap = key(PAIR, "Between the cuts of neighbouring cards in a PDF, across and down.")
    fronts = key(TEXT, "How the fronts in a folder of images are named, such as `*-a`.")
    backs = key(
        TEXT,
        "In a PDF: `duplex`, `last-page`, `first-page`, `fold`, `none` or a second PDF. "
        "In a folder: `none`, or e.g. `*-b`.",
    )
    mirror = key(choice("columns", "rows", "none"), "What runs the other way on a PDF's pages of backs.")
    common_back = key(TEXT, "A picture for the back of each finished card that has none of its own.")
