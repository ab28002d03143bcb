"""A piece: one thing to cut out. It is laid out once, whatever the paper and bleed, and placed many times."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos
from cutsheet.core.geometry import Path, Rect
from cutsheet.core.grouping import group_by
from cutsheet.core.outline import Outline
from cutsheet.core.scene import Group


class Assembly(NamedTuple):
    """The guide's instructions for folding up a net, as names of messages. The caption is given `component`."""

    title: str
    steps: tuple[str, ...]
    caption: str
    figure_width: float

    @classmethod
    def named(cls, name: str, steps: int, figure_width: float) -> Assembly:
        """That whose messages in the topic `assembly` start with this name."""
        numbered = tuple(f"assembly.{name}-step-{number}" for number in range(1, steps + 1))
        return cls(f"assembly.{name}-title", numbered, "assembly.caption", figure_width)


class KeptWhole(NamedTuple):
    """A place on a map, which a seam should not cross."""

    box: Rect
    name: str


class Seams(NamedTuple):
    """Where the parts of a board meet, from its top left corner. Along a side that has None, they are chosen to suit
    the paper."""

    x: tuple[float, ...] | None = None
    y: tuple[float, ...] | None = None
    pos: Pos | None = None  # where they are written


class PieceKind:
    """What the later stages may ask about a kind of component. The defaults describe a flat piece, such as a tile.

    The kinds themselves are in `game.kinds`. An instance of this class is for a picture that only needs to pass
    for a piece.
    """

    name = "piece"
    flat = True  # cut out in one layer, with a front and perhaps a back
    held_in_hand = False  # shuffled and sleeved, and so expected to have a back
    splits = False  # may be larger than the paper, and is then printed in parts
    stacks = True  # copies are kept in a pile or a bag
    adjoins = False  # is laid edge to edge with its like
    rolls = False  # its rows are its faces. They go by number, and can be printed as stickers
    stands = False  # stands upright on a base, and shows a `front` and a `back` face
    is_packaging = False  # holds other components, and is no part of play
    has_separate_lid = False  # packaging in two pieces, `lid` and `base`
    is_page = False  # is printed in a file of its own, and not on the game's sheets
    is_document = False  # has pages and no pieces
    assembly: Assembly | None = None

    def exported_sides(self, piece: Piece) -> list[Face]:
        """The images that an export gives for a piece, each named as in its file's name."""
        return list(piece.sides.values())


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """One side of a piece, upright. For a die or a box, it is one panel before it is set into the net."""

    name: str
    outline: Outline
    scene: Group


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """Scenes have their origin at the trim's top left corner and are not clipped: whoever places one clips it
    to `outline.path(bleed)`. The back is drawn upright in `back_outline`, as seen after turning the piece over like
    a page."""

    component: str
    id: str
    count: int
    kind: PieceKind
    outline: Outline
    front: Group
    back: Group | None = None
    safe: float = 0.0  # how far the safe zone lies inside the cut
    stock: str = "cardstock"
    folds: Path = ()  # straight lines to score
    slits: Path = ()  # cuts that end inside the outline
    faces: tuple[Face, ...] = ()  # of a die, in row order; of a box, its panels; of a standee, its front and back
    breaks: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())  # x and y at which a board is best split
    rules: frozenset[str] = frozenset()  # what its row and templates read, such as `rules.weeks`
    pos: Pos | None = None  # of its row, else of its component
    kept_whole: tuple[KeptWhole, ...] = ()  # on its front
    kept_whole_behind: tuple[KeptWhole, ...] = ()  # and on its back
    seams: Seams = Seams()  # noqa: RUF009 - a tuple
    only_parts: tuple[str, ...] = ()  # the labels of those to print, if the table has the others
    bleed: float | None = None  # its component's own, at home

    @property
    def name(self) -> str:
        return f"{self.component}/{self.id}"

    @property
    def back_outline(self) -> Outline:
        return self.outline.mirrored

    @property
    def assembly(self) -> Assembly | None:
        """How to fold it up, if it has folds."""
        return self.kind.assembly if self.folds else None

    @property
    def sides(self) -> dict[str, Face]:
        """Its `front` and, if it has one, its `back`. The front of a die or a box is its whole net."""
        front = {"front": Face("front", self.outline, self.front)}
        return front | {"back": Face("back", self.back_outline, self.back)} if self.back else front

    @property
    def named_faces(self) -> dict[str, Face]:
        """The faces of a net, by the names that users give as a `side`."""
        return {str(number) if self.kind.rolls else face.name: face for number, face in enumerate(self.faces, 1)}


def by_component(pieces: Iterable[Piece]) -> dict[str, list[Piece]]:
    return group_by(pieces, lambda piece: piece.component)
