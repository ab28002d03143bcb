"""Divides a sheet into blocks, by straight cuts through the waste, so that each block can be cut right across."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import Rect
from cutsheet.impose.cuts import find_cuts
from cutsheet.impose.forme import Cutting, Line, Slot
from cutsheet.impose.lattice import SLACK

_FEW = 20  # slots that are worth trying to cut without dividing them


class Island(NamedTuple):
    """A block's slots, in the box that it needs to itself."""

    box: Rect
    slots: Sequence[Slot]


class _Division(NamedTuple):
    axis: int  # 0 for a cut down the sheet, 1 for one across it
    at: float
    width: float  # of the waste that it runs through
    before: Sequence[Island]
    after: Sequence[Island]


def divided(islands: Sequence[Island], paper: Rect) -> Cutting:
    """Dividing cuts come in an order in which they can be made. Pieces for scissors are not parted from each other."""
    slots = [slot for island in islands for slot in island.slots]
    if len(slots) <= _FEW and not (whole := find_cuts(slots, paper)).stopped:
        return whole
    best = None if _is_done(islands) else max(_divisions(islands), key=_merit, default=None)
    if not best:
        return find_cuts(slots, paper)
    before, line, after = _split(paper, best.axis, best.at)
    first, second = divided(best.before, before), divided(best.after, after)
    return Cutting(
        (line, *first.dividers, *second.dividers),
        first.cuts + second.cuts,
        first.edges + second.edges,
        first.stopped + second.stopped,
    )


def _is_done(islands: Sequence[Island]) -> bool:
    return len(islands) == 1 or not any(island.slots[0].straight for island in islands)


def _merit(division: _Division) -> tuple[int, float]:
    """The blocks that need no more dividing after it, and then the room for the knife."""
    return sum(len(side) for side in (division.before, division.after) if _is_done(side)), division.width


def _divisions(islands: Sequence[Island]) -> Iterator[_Division]:
    for axis in (0, 1):
        ordered = sorted(islands, key=lambda island: island.box[axis])
        reach = ordered[0].box[axis] + ordered[0].box[axis + 2]
        for index, (box, _) in enumerate(ordered[1:], 1):
            if box[axis] >= reach - 10 * SLACK:
                yield _Division(axis, (reach + box[axis]) / 2, box[axis] - reach, ordered[:index], ordered[index:])
            reach = max(reach, box[axis] + box[axis + 2])


def _split(paper: Rect, axis: int, at: float) -> tuple[Rect, Line, Rect]:
    x, y, width, height = paper
    if axis:
        return Rect(x, y, width, at - y), ((x, at), (paper.right, at)), Rect(x, at, width, paper.bottom - at)
    return Rect(x, y, at - x, height), ((at, y), (at, paper.bottom)), Rect(at, y, paper.right - at, height)
