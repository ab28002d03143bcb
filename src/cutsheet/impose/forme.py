"""A forme: the geometry of one sheet. It has a slot for each piece, and the cuts that free them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cutsheet.core.geometry import Line, Matrix, Path, Point, Rect, turned_over
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.options import Marking


class Slot(NamedTuple):
    """A place for a dieline. `clip` bounds its art, and `matrix` takes the piece's coordinates to the front page."""

    dieline: Dieline
    matrix: Matrix
    bleed: float
    clip: Path
    straight: bool  # whether its edges are meant for a knife and a ruler
    shared: bool = False  # whether it touches its neighbours, whose plain edges then serve as its bleed

    @property
    def box(self) -> Rect:
        return self.dieline.box.moved(self.matrix)

    @property
    def is_butted(self) -> bool:
        """Whether its component asks for no bleed, so that one cut serves it and its neighbour."""
        return self.straight and self.dieline.own_bleed == 0

    def hull(self, offset: float = 0.0) -> list[Point]:
        """Its outer edge on the front page, moved outwards, as a polygon."""
        return [self.matrix.apply(point) for point in self.dieline.hull(offset)]


class Cut(NamedTuple):
    """A straight cut right across a block, from the first piece that it touches to the last."""

    start: Point
    end: Point
    gaps: tuple[Line, ...]  # its stretches between pieces
    flanks: tuple[Line, ...]  # its stretches with a piece on one side only, clockwise round that piece
    block: Rect  # the paper that it crosses: the whole page, unless that is first cut into blocks
    shared: bool  # whether pieces on both sides of it leave no room for a line between them


class Cutting(NamedTuple):
    """The work for a knife and a ruler."""

    dividers: tuple[Line, ...] = ()  # cuts through the waste, which part the sheet into blocks
    cuts: tuple[Cut, ...] = ()
    edges: tuple[Line, ...] = ()  # to draw beside a piece, clockwise, where a cut right across would hit another
    stopped: int = 0  # how many cuts those edges take

    @property
    def ruler_cuts(self) -> int:
        return len(self.dividers) + len(self.cuts) + self.stopped


@dataclass(frozen=True, eq=False)
class Forme:
    """It is shared by all sheets that are cut alike."""

    slots: tuple[Slot, ...]
    page: Rect  # the paper, less what a printer's offset pushes off the back page
    area: Rect  # holds every cut line
    reflection: Matrix  # takes a point of the front page to the point behind it on the back page
    fold: Line | None = None
    cutting: Cutting = field(default_factory=Cutting)
    marking: Marking = field(default_factory=Marking)
    precut: tuple[Rect, ...] = ()  # on stock that comes cut, all of its slots, filled or not

    @cached_property
    def widest_bleed(self) -> float:
        return max(slot.bleed for slot in self.slots)

    @property
    def outlined(self) -> list[Slot]:
        """The slots whose pieces are cut out with scissors."""
        return [] if self.precut else [slot for slot in self.slots if not slot.straight]


def behind(slot: Slot, reflection: Matrix) -> Matrix:
    """Where a back goes, for every shape and layout. The two mirrorings cancel, so it is turned but never mirrored."""
    return turned_over(slot.dieline.outline.width).then(slot.matrix).then(reflection)
