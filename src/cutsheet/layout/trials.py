"""What can only be found by trying: the size at which text fits together, and how tall it is once it avoids shapes.

A face is laid out, `Fitting.advance` learns from the result, and the face is laid out again until nothing changes.
Most faces ask for none of this, and are laid out once.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, Problem
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Group
from cutsheet.text.paragraphs import SHRINK_STEP

# A text's height depends on where it stands, and that on its height. For some rounds it is free to change; after
# that it may only grow, so that it cannot swing between two.
_FREE_ROUNDS, _MAX_ROUNDS = 5, 12
_SAME = 0.005  # millimetres

DeckScales = tuple[tuple[Pos, float], ...]  # by where `shrink: deck` is written


class Shrunk(NamedTuple):
    """Text that was set smaller than its `size`, to fit."""

    text: str
    size: float
    set_at: float


@dataclass(eq=False)
class ShrinkGroup:
    """Text that shrinks by one factor. It searches, by halving, for the fewest steps down at which all of it fits."""

    pos: Pos
    whole_deck: bool
    ceiling: float
    overflows: bool = False  # in the latest layout
    largest: float = 0.0  # of the sizes that can shrink
    floor: float = 1.0  # the factor at which none can shrink further
    _steps: int = 0
    _too_few: int = -1
    _enough: int = 0

    @property
    def scale(self) -> float:
        return self.ceiling - self._steps * SHRINK_STEP / self.largest if self._steps else self.ceiling

    def size_of(self, size: float, least: float | None) -> float:
        """The size at which one of its texts is set for now."""
        if least is None or least >= size:
            return size
        self.largest, self.floor = max(self.largest, size), min(self.floor, least / size)
        return max(size * self.scale, least)

    def advance(self) -> bool:
        """Whether there is another factor to try."""
        tried, most = self._steps, math.ceil((self.ceiling - self.floor) * self.largest / SHRINK_STEP - 1e-9)
        if not self.overflows:
            self._enough = tried
        elif tried < most:
            self._too_few = tried
            if self._enough <= tried:
                self._enough = most
        self._steps = (self._too_few + self._enough + 1) // 2 if self._enough - self._too_few > 1 else self._enough
        self.overflows = False
        return self._steps != tried


class Fitting:
    """What is kept from one layout of a face to the next. Its nodes are known by the order in which they are made."""

    def __init__(self, ceilings: DeckScales = ()) -> None:
        self.claimed: set[Problem] = set()  # by the innermost group that they arose in
        self.heights: dict[int, float] = {}  # of texts that avoid something
        self.later: Mapping[str, Sequence[Group]] | None = None  # what named nodes drew last time
        self.awaited: dict[str, Rect | None] = {}  # nodes that were named before they were drawn, and their boxes
        self._ceilings = dict(ceilings)
        self._groups: dict[int, ShrinkGroup] = {}
        self._numbers: Iterator[int] = count()
        self._rounds = 0
        self._settled = True
        self._is_final = self._left_rough = False

    @property
    def deck_scales(self) -> DeckScales:
        return tuple((group.pos, max(group.scale, group.floor)) for group in self._groups.values() if group.whole_deck)

    def number(self) -> int:
        return next(self._numbers)

    def group(self, pos: Pos, whole_deck: bool) -> ShrinkGroup:
        ceiling = self._ceilings.get(pos, 1.0) if whole_deck else 1.0
        return self._groups.setdefault(self.number(), ShrinkGroup(pos, whole_deck, ceiling))

    def note_height(self, text: int, measured: float, needed: float) -> None:
        """A text was given room for `measured`, and where it then stood it `needed` this."""
        if needed > measured + _SAME or (needed < measured - _SAME and self._rounds < _FREE_ROUNDS):
            self.heights[text], self._settled = needed, False

    def leave_rough(self) -> bool:
        """Whether slow polish can wait, since this layout may yet be thrown away. If so, a final one will follow."""
        self._left_rough = not self._is_final
        return self._left_rough

    def moved(self, boxes: Mapping[str, Rect]) -> list[str]:
        """The nodes that text was set round, and that then turned out to stand elsewhere."""
        return [name for name, box in self.awaited.items() if boxes.get(name) != box]

    def advance(self, drawn: Mapping[str, Sequence[Group]], boxes: Mapping[str, Rect]) -> bool:
        """Whether the face must be laid out again. It takes what the named nodes drew, and their boxes."""
        unsettled = not self._settled or bool(self.awaited and (self.later is None or self.moved(boxes)))
        if unsettled and self._rounds < _MAX_ROUNDS:
            self._rounds += 1
            for group in self._groups.values():
                group.overflows = False
        elif [group for group in self._groups.values() if group.advance()]:  # every group takes its step
            self._rounds, self.heights = 0, {}
        elif self._left_rough:
            self._is_final = True
        else:
            return False
        self.later, self.awaited = drawn, {name: boxes.get(name) for name in self.awaited}
        self.claimed, self._numbers, self._settled, self._left_rough = set(), count(), True, False
        return True
