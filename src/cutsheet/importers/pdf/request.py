"""What the keys say of a PDF's cards, and the deck that is found."""

from collections.abc import Iterable
from typing import NamedTuple

from cutsheet.core.diagnostics import format_list
from cutsheet.core.geometry import Point
from cutsheet.core.grouping import number_runs
from cutsheet.core.units import format_size
from cutsheet.pictures.pdf.excerpt import CardPlace
from cutsheet.tables.guesses import KeyLocation
from cutsheet.tables.page_keys import PageChoice

BACKS = {
    "none": "Every card is a front",
    "duplex": "Every second page holds backs",
    "backs-first": "Each page of backs comes before its fronts",
    "last-page": "The last page holds the backs",
    "first-page": "The first page holds the backs",
    "second-half": "The second half of the file holds the backs, in the same order",
    "second-half-reversed": "The second half of the file holds the backs, from last to first",
    "fold": "Half of each page holds backs",
    "beside": "Each back lies to the right of its front",
    "below": "Each back lies below its front",
}


class DeckRequest(NamedTuple):
    """What is None is detected."""

    settings: KeyLocation
    size: Point | None = None
    bleed: float | None = None
    grid: tuple[int, int] | None = None
    margin: Point | None = None
    gap: Point | None = None
    pages: tuple[int, ...] | None = None
    backs: str | PageChoice | None = None
    mirror: str | None = None
    has_common_back: bool = False
    cut: Point | None = None
    skip: PageChoice = PageChoice()
    rest: str | None = None
    cuts: tuple[tuple[float, ...], tuple[float, ...]] | None = None
    backs_grid: tuple[int, int] | None = None


class FoundCard(NamedTuple):
    """One card. Each side is the number of a page, and a place on it. It is printed at `size`."""

    id: str
    front: tuple[int, CardPlace]
    back: tuple[int, CardPlace] | None
    size: Point
    shape: str


class FoundDeck(NamedTuple):
    entries: list[FoundCard]
    found: str  # for the summary


def describe_size(size: Point) -> str:
    return format_size(round(side, 2) for side in size)


def page_list(numbers: Iterable[int]) -> str:
    """`page 3`, or `pages 1 and 4 to 6`."""
    runs = number_runs(numbers)
    words = [word for a, b in runs for word in ([f"{a} to {b}"] if b > a + 1 else map(str, range(a, b + 1)))]
    if len(words) > 8:
        words = [*words[:6], "others"]
    return f"{'page' if runs[0][0] == runs[-1][1] else 'pages'} {format_list(words)}"
