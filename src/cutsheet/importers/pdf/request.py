"""What the keys say of a PDF's cards, and the answer: a deck, and any doubts about it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from cutsheet.core.diagnostics import does_nothing, format_list
from cutsheet.core.geometry import Point
from cutsheet.core.grouping import number_runs
from cutsheet.core.units import format_size
from cutsheet.pictures.pdf.excerpt import CardPlace
from cutsheet.tables.guesses import KeyLocation

BACKS = ("duplex", "last-page", "first-page", "fold", "none")


class DeckRequest(NamedTuple):
    """What is None is detected."""

    settings: KeyLocation
    size: Point | None = None
    bleed: float | None = None
    grid: tuple[int, int] | None = None
    margin: Point | None = None
    gap: Point | None = None
    pages: tuple[int, ...] | None = None
    backs: str | None = None
    mirror: str | None = None
    has_common_back: bool = False


class FoundCard(NamedTuple):
    """One card. Each side is the number of a page, and a place on it."""

    id: str
    front: tuple[int, CardPlace]
    back: tuple[int, CardPlace] | None


class FoundDeck(NamedTuple):
    entries: list[FoundCard]
    found: str  # for the summary
    doubts: list[tuple[str, str]]  # each message, with its remedy


@dataclass
class Doubts:
    settings: KeyLocation
    found: list[tuple[str, str]] = field(default_factory=list)

    def add(self, message: str, remedy: str) -> None:
        self.found.append((message, remedy))

    def add_idle(self, key: str, why: str, otherwise: str) -> None:
        problem = does_nothing(key, why, None, otherwise)
        self.add(problem.message, problem.remedy)

    def give(self, key: str, value: object) -> str:
        return self.settings.give(key, value)


def describe_size(size: Point) -> str:
    return format_size(round(side, 2) for side in size)


def page_list(numbers: Iterable[int]) -> str:
    """`page 3`, or `pages 1 and 4 to 6`."""
    runs = number_runs(numbers)
    words = [word for a, b in runs for word in ([f"{a} to {b}"] if b > a + 1 else map(str, range(a, b + 1)))]
    return f"page{'s' * (runs[0][0] != runs[-1][1])} {format_list(words)}"


def page_key(numbers: Iterable[int]) -> str:
    """As the key `pages` takes them."""
    return ",".join(f"{first}..{last}" if last > first else str(first) for first, last in number_runs(numbers))
