"""Splits a board that is larger than the paper into parts that overlap."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Rect
from cutsheet.core.piece import Piece
from cutsheet.impose.dieline import CAPTION, Dieline
from cutsheet.impose.imposition import OVERLAP, Part
from cutsheet.impose.lattice import SLACK

MOST_PARTS = 400
SMALLEST_ROOM = 3 * (OVERLAP + CAPTION)
_SHORTEST_SHARE = 0.3  # of what a sheet could hold: a break nearer than that is not worth a part of its own


def split(piece: Piece, width: float, height: float) -> list[Part]:
    """The fewest parts whose footprints fit in `width` by `height`, either way round."""
    outline = piece.outline
    ways = []
    for across, down in ((width, height), (height, width)):
        xs = _joins(outline.width, across, piece.breaks[0])
        ys = _joins(outline.height, down, piece.breaks[1])
        if (count := (len(xs) - 1) * (len(ys) - 1)) > MOST_PARTS:
            message = f"{piece.component}: this board would be split into {count:,} parts, and {MOST_PARTS} is the most"
            raise error(message, piece.pos, "check its size, or use larger paper")
        parts = [part for part in _parts(xs, ys) if _needed(piece, part, xs, ys)]
        forced = len({*xs[1:-1]} - {*piece.breaks[0]}) + len({*ys[1:-1]} - {*piece.breaks[1]})
        ways.append((len(parts), forced, parts))
    return min(ways, key=lambda way: way[:2])[2]


def _joins(length: float, room: float, breaks: Sequence[float]) -> list[float]:
    """Where each part starts, and the last one ends. Joins fall on breaks where they can, and as evenly as they can."""

    def reach(start: float) -> float:
        return start + room - (CAPTION if start else 0.0)

    def breaks_after(start: float) -> list[float]:
        last = min(reach(start), length) - OVERLAP
        return [at for at in breaks if start + _SHORTEST_SHARE * room <= at <= last + SLACK]

    @cache
    def parts_from(start: float) -> int:
        parts = 1
        while reach(start) + SLACK < length:
            start, parts = max(breaks_after(start), default=reach(start) - OVERLAP), parts + 1
        return parts

    joins = [0.0]
    while (parts := parts_from(start := joins[-1])) > 1:
        furthest = reach(start) - OVERLAP
        even = min(start + (length - start) / parts, furthest)
        choices = [at for at in breaks_after(start) or (even, furthest) if parts_from(at) < parts]
        joins.append(min(choices, key=lambda at: abs(at - even)))
    return [*joins, length]


def _parts(xs: Sequence[float], ys: Sequence[float]) -> list[Part]:
    columns, rows = len(xs) - 1, len(ys) - 1
    return [
        Part(column, row, columns, rows, Rect(x, y, min(right + OVERLAP, xs[-1]) - x, min(low + OVERLAP, ys[-1]) - y))
        for row, (y, low) in enumerate(pairwise(ys))
        for column, (x, right) in enumerate(pairwise(xs))
    ]


def _needed(piece: Piece, part: Part, xs: Sequence[float], ys: Sequence[float]) -> bool:
    """A round board has nothing in its corners, nor a ring in its middle."""
    x, y = part.window[:2]
    shown = Rect(x, y, xs[part.column + 1] - x, ys[part.row + 1] - y)
    return piece.outline.rectangular or bool(Dieline(piece.outline, shown).line())
