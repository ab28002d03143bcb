"""Splits a board into overlapping parts: on the fewest sheets, and then with the seams that do least harm."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Rect
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece, Seams
from cutsheet.core.units import format_mm
from cutsheet.impose.blocks import Batch, goes_in
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.imposition import MOST_PARTS, OVERLAP, SMALLEST_ROOM, Part
from cutsheet.impose.printable_area import PrintableArea
from cutsheet.impose.seams import Axis, axes_of
from cutsheet.impose.tight import fewest_sheets

_MOST_PACKED = 24  # parts that are packed to count their sheets; a board of more has about one to a sheet
_LEEWAYS = (math.inf, 40.0, 20.0, 10.0, 5.0, 0.0)  # even parts may share a sheet where uneven ones cannot


class _Grid(NamedTuple):
    """A number of parts across and down, and the room that each has."""

    room: tuple[float, float]
    counts: tuple[int, int]
    covers_band: bool  # that of the sheet's label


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

    @cache
    def parts(grid: _Grid, leeway: float) -> tuple[Part, ...]:
        sides = zip(given[:2], axes, grid.room, grid.counts, strict=True)
        x, y = (axis.seams(room, count, leeway) if at is None else at for at, axis, room, count in sides)
        return tuple(parts_between(piece.outline, Seams(x, y)))

    @cache
    def sheets(some: tuple[Part, ...]) -> float:
        batches = [replace(batch, dieline=replace(batch.dieline, window=part.window)) for part in some]
        if not all(goes_in(each.dieline.footprint, rooms[-1]) for each in batches):
            return math.inf
        if len(some) * batch.count > _MOST_PACKED:
            return len(some) * batch.count
        return len(fewest_sheets(batches, area)[1])

    def harm(some: Sequence[Part]) -> int:
        return sum(axis.harm(at) for axis, seams in zip(axes, some[0].seams[:2], strict=True) for at in seams or ())

    grids = [grid for on_breaks in (False, True) for grid in _grids(piece, axes, rooms, on_breaks)]
    if not grids:
        return []
    least = min(sheets(parts(grid, leeway)) for grid in grids for leeway in (math.inf, 0.0))
    ways = []
    for grid in grids:
        if min(sheets(parts(grid, math.inf)), sheets(parts(grid, 0.0))) <= least:
            best = next(some for leeway in _LEEWAYS if sheets(some := parts(grid, leeway)) <= least)
            ways.append((grid.covers_band, harm(best), len(best), best))
    return min(ways, key=lambda way: way[:3])[3]


def _grids(piece: Piece, axes: Sequence[Axis], rooms: Sequence[Rect], on_breaks: bool) -> Iterator[_Grid]:
    """Those with the fewest parts, with the paper either way round. The last of the `rooms` has no band."""
    given, grids = piece.seams, []
    for number, room in enumerate(rooms, 1):
        for size in (room[2:], room[:1:-1]) if min(room[2:]) >= SMALLEST_ROOM else ():
            sides = zip(given[:2], axes, size, strict=True)
            x, y = (axis.fewest_parts(most, on_breaks) if at is None else len(at) + 1 for at, axis, most in sides)
            grids.append(_Grid(size, (x, y), number == len(rooms)))
    grids = [grid for grid in grids if _holds_given(piece, grid)] or grids
    if not grids:
        return
    fewest = min(math.prod(grid.counts) for grid in grids)
    if not on_breaks:
        _check_count(piece, fewest)
    # A round board may leave out the corners of a larger grid.
    yield from (g for g in grids if math.prod(g.counts) <= (fewest if piece.outline.rectangular else 2 * fewest))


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
