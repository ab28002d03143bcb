"""Splits a board into overlapping parts: on few sheets, and then with the seams that do least harm."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Rect
from cutsheet.core.outline import Outline
from cutsheet.core.outline.contours import path_area
from cutsheet.core.piece import Piece, Seams
from cutsheet.core.units import format_mm
from cutsheet.impose.blocks import Batch, goes_in
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.imposition import MOST_PARTS, OVERLAP, SMALLEST_ROOM, Part
from cutsheet.impose.printable_area import PrintableArea
from cutsheet.impose.seams import TEXT, Axis, axes_of
from cutsheet.impose.tight import fewest_sheets

_MOST_PACKED = 24  # parts that are packed to count their sheets; a board of more has about one to a sheet
_LEEWAYS = (math.inf, 40.0, 20.0, 10.0, 5.0, 0.0)  # even parts may share a sheet where uneven ones cannot
_SKEWS = sorted(product((0.0, 0.5, 1.0, -1.0), repeat=2), key=lambda both: sum(map(abs, both)))  # the most even first

_Parts = tuple[Part, ...]


class _Grid(NamedTuple):
    """A number of parts across and down, and the room that each has."""

    room: tuple[float, float]
    counts: tuple[int, int]
    covers_band: bool  # that of the sheet's label
    skews: tuple[float, ...] = (0.0, 0.0)  # across and down, as `Axis.seams` takes them

    @property
    def parts(self) -> int:
        return math.prod(self.counts)


@lru_cache(maxsize=8)  # a board is split once to check it, and again for each way to fill the sheets
def board_parts(piece: Piece, batch: Batch, area: PrintableArea, with_back: bool) -> Sequence[Part]:
    """`batch` is of the whole board. There are none if the paper is too small for any. Seams that the piece gives
    are kept even if its parts then do not fit."""
    as_part = replace(batch, dieline=replace(batch.dieline, window=piece.outline.box()))
    rooms = [as_part.usable(choice.cuts, choice.ink) for choice in (*area.banded(), area)]
    given = piece.seams
    _check_widths(piece)
    if given.x is not None and given.y is not None:
        _check_count(piece, (len(given.x) + 1) * (len(given.y) + 1))
        return parts_between(piece.outline, given)
    axes = axes_of(piece, with_back)
    grids = [_grids(piece, axes, rooms, on_breaks) for on_breaks in (False, True)]
    if not grids[0]:
        return []
    _check_count(piece, min(grid.parts for grid in grids[0]))
    search = _Search(piece, axes, batch, area, rooms[-1])
    # A round board may leave out the corners of a larger grid.
    plain = [grid for some in grids for grid in _with_few_parts(some, 1 if piece.outline.rectangular else 2)]
    return search.with_strips(search.best_of(plain), grids[0])


class _Search:
    """Splits one board in many ways, and packs the parts of each. `room` is the most that a sheet holds."""

    def __init__(self, piece: Piece, axes: Sequence[Axis], batch: Batch, area: PrintableArea, room: Rect) -> None:
        self._piece, self._axes, self._batch, self._area, self._room = piece, axes, batch, area, room
        self._seams, self._parts, self._sheets = cache(self._along), cache(self._split), cache(self._packed)

    def best_of(self, grids: Sequence[_Grid]) -> _Parts:
        least = min(map(self._fewest, grids))
        ways = ((grid, self._least_harmful(grid, least)) for grid in grids if self._fewest(grid) <= least)
        return min(ways, key=lambda way: (way[0].covers_band, self._harm(way[1]), len(way[1])))[1]

    def with_strips(self, plain: _Parts, grids: Sequence[_Grid]) -> _Parts:
        """Most parts may be made larger, so that the rest are strips which share a sheet. That leaves the seams little
        choice, so it is done only if they cross no more places, spaces or text than the `plain` ones. A sheet that
        is saved is worth one more part."""
        best, harm = plain, self._harm(plain) // TEXT
        grids = [grid for grid in grids if grid.parts * self._batch.count <= _MOST_PACKED]
        for skews, grid in product(_SKEWS, grids):
            if not self._could_take_fewer(best):
                break
            skewed = grid._replace(skews=skews)
            sheets = self._sheets(self._parts(skewed, 0.0))
            extra = len(self._parts(skewed, 0.0)) - len(plain)
            while sheets < self._sheets(best) and sheets + extra <= self._sheets(plain):
                if self._harm(found := self._least_harmful(skewed, sheets)) // TEXT <= harm:
                    best = found
                sheets += 1
        return best

    def _could_take_fewer(self, parts: _Parts) -> bool:
        """Not if they do not fit at all, or if the board has more area than one sheet less would hold."""
        least = self._batch.count * path_area(self._piece.outline.cut) / (self._room.width * self._room.height)
        return least + 1 < self._sheets(parts) < math.inf

    def _fewest(self, grid: _Grid) -> float:
        return min(self._sheets(self._parts(grid, leeway)) for leeway in (math.inf, 0.0))

    def _least_harmful(self, grid: _Grid, sheets: float) -> _Parts:
        return next(parts for leeway in _LEEWAYS if self._sheets(parts := self._parts(grid, leeway)) <= sheets)

    def _harm(self, parts: _Parts) -> int:
        along = zip(self._axes, parts[0].seams[:2], strict=True)
        return sum(axis.harm(at) for axis, seams in along for at in seams or ())

    def _along(self, side: int, room: float, count: int, leeway: float, skew: float) -> tuple[float, ...]:
        given = (self._piece.seams.x, self._piece.seams.y)[side]
        return self._axes[side].seams(room, count, leeway, skew) if given is None else given

    def _split(self, grid: _Grid, leeway: float) -> _Parts:
        x, y = (self._seams(side, grid.room[side], grid.counts[side], leeway, grid.skews[side]) for side in (0, 1))
        return tuple(parts_between(self._piece.outline, Seams(x, y)))

    def _packed(self, parts: _Parts) -> float:
        """The sheets that they take."""
        batch = self._batch
        batches = [replace(batch, dieline=replace(batch.dieline, window=part.window)) for part in parts]
        if not all(goes_in(each.dieline.footprint, self._room) for each in batches):
            return math.inf
        if len(parts) * batch.count > _MOST_PACKED:
            return len(parts) * batch.count
        return len(fewest_sheets(batches, self._area)[1])


def _grids(piece: Piece, axes: Sequence[Axis], rooms: Sequence[Rect], on_breaks: bool) -> list[_Grid]:
    """With the paper either way round. The last of the `rooms` has no band."""
    given, grids = piece.seams, []
    for number, room in enumerate(rooms, 1):
        for size in (room[2:], room[:1:-1]) if min(room[2:]) >= SMALLEST_ROOM else ():
            sides = zip(given[:2], axes, size, strict=True)
            x, y = (axis.fewest_parts(most, on_breaks) if at is None else len(at) + 1 for at, axis, most in sides)
            grids.append(_Grid(size, (x, y), number == len(rooms)))
    return [grid for grid in grids if _holds_given(piece, grid)] or grids


def _with_few_parts(grids: Sequence[_Grid], times_the_fewest: float) -> list[_Grid]:
    return [grid for grid in grids if grid.parts <= times_the_fewest * min(other.parts for other in grids)]


def _holds_given(piece: Piece, grid: _Grid) -> bool:
    x, y = piece.seams[:2]
    boxes = [Dieline(piece.outline, part.window).footprint for part in parts_between(piece.outline, piece.seams)]
    fits_across = x is None or all(box.width <= grid.room[0] + 1e-6 for box in boxes)
    return fits_across and (y is None or all(box.height <= grid.room[1] + 1e-6 for box in boxes))


def _check_widths(piece: Piece) -> None:
    for name, seams, length in zip("xy", piece.seams[:2], piece.outline.box()[2:], strict=True):
        for start, end in pairwise([0.0, *seams, length]) if seams else ():
            if round(end - start, 6) < OVERLAP:
                part = f"the part from {name} = {format_mm(start)} to {format_mm(end)}"
                remedy = f"keep seams at least {format_mm(OVERLAP)} from each other and from the edges"
                raise error(f"{piece.component}: {part} is narrower than a glue flap", piece.seams.pos, remedy)


def _check_count(piece: Piece, count: int) -> None:
    if count > MOST_PARTS:
        message = f"{piece.component}: this board would be split into {count:,} parts, and {MOST_PARTS} is the most"
        raise error(message, piece.pos, "check its size, or use larger paper")


def parts_between(outline: Outline, seams: Seams) -> list[Part]:
    """Row by row. A round board has nothing in its corners, nor a ring in its middle."""
    xs, ys = (0.0, *(seams.x or ()), outline.width), (0.0, *(seams.y or ()), outline.height)
    parts = []
    for row, (top, bottom) in enumerate(pairwise(ys)):
        for column, (left, right) in enumerate(pairwise(xs)):
            if outline.rectangular or Dieline(outline, Rect(left, top, right - left, bottom - top)).line():
                window = Rect(left, top, min(right + OVERLAP, xs[-1]) - left, min(bottom + OVERLAP, ys[-1]) - top)
                parts.append(Part(column, row, len(xs) - 1, len(ys) - 1, window, seams=Seams(xs[1:-1], ys[1:-1])))
    return parts
