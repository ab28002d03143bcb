"""What an export consists of: each printed side of each piece, and then the files that carry them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from cutsheet.diagnostics import Pos
from cutsheet.geometry import Matrix, Rect
from cutsheet.kinds.kind import Component
from cutsheet.outline import Outline
from cutsheet.render.appearance import appearance
from cutsheet.scene import Group, Page
from cutsheet.vendors.catalog import Product

BLANK = Group(())


class Zone(NamedTuple):
    """A face as it lies on a page. All but `place` is in the face's own coordinates."""

    name: str
    scene: Group
    outline: Outline
    safe: float
    bleed: float
    place: Matrix
    notch: Rect | None = None  # cut away, though inside the outline


class Side(NamedTuple):
    """One image or page. It has one zone, unless it is a box."""

    name: str  # front, back, side1, page1 or outside
    page: Page
    zones: tuple[Zone, ...]

    @property
    def is_blank(self) -> bool:
        """Whether it is a back that the piece lacks, and the vendor wants all the same."""
        return self.name == "back" and self.zones[0].scene is BLANK


@dataclass(frozen=True, eq=False)
class Entry:
    """A piece, or a rulebook."""

    id: str
    stem: str  # of its files' names; distinct within its line
    count: int
    pos: Pos | None
    sides: tuple[Side, ...]
    figures: tuple[Group, ...] = ()  # a rulebook's pictures, at their printed size

    @property
    def outline(self) -> Outline:
        """Of its first face."""
        return self.sides[0].zones[0].outline

    def side(self, name: str) -> Side | None:
        return next((side for side in self.sides if side.name == name), None)


@dataclass(frozen=True, eq=False)
class Line:
    """The pieces of one component that are ordered as one product, or exported at their own size."""

    component: Component
    folder: str  # the component's, with a subfolder if it has several lines
    product: Product | None
    entries: tuple[Entry, ...]

    @property
    def copies(self) -> int:
        return sum(entry.count for entry in self.entries)

    def common_back(self) -> Side | None:
        """The back that all its pieces have, if there are several and they do."""
        backs = [side for entry in self.entries if (side := entry.side("back"))]
        alike = len(backs) == len(self.entries) > 1 and len({appearance(back.page) for back in backs}) == 1
        return backs[0] if alike else None


class Document(NamedTuple):
    pages: list[Page]
    write: Callable[[Iterable[Page]], bytes]


@dataclass
class Shipment:
    """An export's files, by their names within its folder, before they are drawn."""

    steps: list[str]
    dpi: float
    images: dict[str, Page] = field(default_factory=dict)  # PNG on white
    cutouts: dict[str, Page] = field(default_factory=dict)  # PNG on transparency
    documents: dict[str, Document] = field(default_factory=dict)
    ready: dict[str, bytes] = field(default_factory=dict)
    carried_in: dict[Entry, list[str]] = field(default_factory=dict)  # for the order sheet

    def carry(self, entry: Entry, name: str) -> str:
        self.carried_in.setdefault(entry, []).append(name)
        return name
