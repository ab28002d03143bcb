"""The values of the keys that say where cards lie in a PDF: grids, lengths, and choices of pages and places."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.grouping import number_runs
from cutsheet.definition.types import DISTANCE, Type, text_of

MAX_PAGES = 2000

_BETWEEN = re.compile(r"\s*(?:(?<!p)[x×]|,(?!\d)|(?<!\d),)\s*|\s+")  # not the x of px, or a decimal comma


class PageChoice(NamedTuple):
    """Pages by their numbers, every so many pages, and single places, each as its page and its number there."""

    pages: tuple[int, ...] = ()
    every: int = 0
    places: tuple[tuple[int, int], ...] = ()

    def has(self, page: int) -> bool:
        return page in self.pages or (self.every > 0 and page % self.every == 0)

    def plus(self, pages: Iterable[int] = (), places: Iterable[tuple[int, int]] = ()) -> "PageChoice":
        return PageChoice(tuple(sorted({*self.pages, *pages})), self.every, (*self.places, *places))

    def __str__(self) -> str:
        """As a key takes it."""
        parts = [f"every-{self.every}"] if self.every else []
        parts += [f"{first}..{last}" if last > first else str(first) for first, last in number_runs(self.pages)]
        return ",".join([*parts, *(f"page{page}-{place}" for page, place in self.places)])


def _grid(value: Any) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([1-9][0-9]?)\s*[xX\u00d7]\s*([1-9][0-9]?)\s*", text_of(value))):
        raise error(f"{quoted(text_of(value))} is not a grid", remedy="give columns x rows, such as 3x3")
    return int(match[1]), int(match[2])


def _parts(value: Any) -> list[str]:
    return [*map(text_of, value)] if isinstance(value, list | range) else text_of(value).split(",")


def _pages(value: Any) -> tuple[int, ...]:
    pages: list[int] = []
    for part in _parts(value):
        match = re.fullmatch(r"\s*(?:page ?)?([0-9]{1,4})\s*(?:(?:\.\.|-)\s*([0-9]{1,4})\s*)?", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last or len(pages) + last - first >= MAX_PAGES:
            raise error(f"{quoted(part)} is not a page or a range of pages", remedy="write it like 2..7, or 1,3,5..8")
        pages += range(first, last + 1)
    return tuple(dict.fromkeys(pages))


def _choice(value: Any) -> PageChoice:
    pages, every, places = [], 0, []
    for part in _parts(value):
        if match := re.fullmatch(r"\s*every[ -]([2-9]|[1-9][0-9])\s*", part):
            every = int(match[1])
        elif match := re.fullmatch(r"\s*page([0-9]{1,4})-([0-9]{1,4})\s*", part):
            places.append((int(match[1]), int(match[2])))
        else:
            pages.append(part)
    return PageChoice(tuple(sorted(_pages(pages))), every, tuple(places))


def _lengths(value: Any) -> tuple[float, ...]:
    parts = value if isinstance(value, list) else _BETWEEN.split(text_of(value).strip())
    return tuple(map(DISTANCE.parse, parts))


def _pair(value: Any) -> tuple[float, float]:
    """One length for both directions, or one for each."""
    if len(lengths := _lengths(value)) not in (1, 2):
        raise error(f"{quoted(text_of(value))} is not one or two lengths", remedy="write it like 3mm, or 10mm 16mm")
    return lengths[0], lengths[-1]


def _cuts(value: Any) -> tuple[float, ...]:
    if not 2 <= len(lengths := sorted(set(_lengths(value)))) <= 100:
        raise error("give the place of every cut, from the first to the last", remedy="write it like 8mm 101mm 196mm")
    return tuple(lengths)


GRID = Type("columns x rows", _grid, {"type": "string"})
PAGES = Type("pages", _pages, {"type": ["string", "integer", "array"]})
PAGE_CHOICE = Type("pages or places", _choice, {"type": ["string", "integer", "array"]})
PAIR = Type("one or two lengths", _pair, {"type": ["string", "number", "array"]})
CUTS = Type("lengths", _cuts, {"type": ["string", "array"]})
