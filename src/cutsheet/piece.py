"""A piece: one thing to cut out. It is laid out once, whatever the paper and bleed, and placed many times."""

from __future__ import annotations

from dataclasses import dataclass

from cutsheet.diagnostics import Pos
from cutsheet.geometry import Path
from cutsheet.outline import Outline
from cutsheet.scene import Group

BLEED = 3.175  # the `bleed` box of templates: an eighth of an inch, the most that vendors ask for
MAX_BLEED = 25.0  # backgrounds that reach the bleed box are carried on to here


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """One side of a die or one panel of a box, upright, before it is set into the net."""

    name: str
    outline: Outline
    scene: Group


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """Scenes have their origin at the trim's top left corner and are not clipped: whoever places one clips it
    to `outline.path(bleed)`. The back is drawn upright, as seen after turning the piece over like a page."""

    component: str
    id: str
    count: int
    kind: str  # card, tile, token, board, die or box
    outline: Outline
    front: Group
    back: Group | None = None
    safe: float = 0.0  # how far the safe zone lies inside the cut
    stock: str = "cardstock"
    folds: Path = ()  # straight lines to score
    slits: Path = ()  # cuts that end inside the outline
    faces: tuple[Face, ...] = ()  # of a die, in row order; of a box, its panels
    breaks: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())  # x and y at which a board is best split
    rules: frozenset[str] = frozenset()  # what its row and templates read, such as `rules.weeks`
    pos: Pos | None = None  # of its row, else of its component

    @property
    def name(self) -> str:
        return f"{self.component}/{self.id}"
