"""Dials and spinners, known by their holes: a disc with a pinhole at its centre, and another shape with one like it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import Rect, bounds
from cutsheet.core.outline import Outline
from cutsheet.core.outline.contours import area
from cutsheet.core.piece import Piece

_WIDEST_PIN = 5.2  # a wider hole is a window, or is for a peg or a ring
_LEAST_DISC = 35.0  # a smaller one with a hole is a coin
_OFF_CENTRE = 1.0


class Dials(NamedTuple):
    """Pieces that are pinned together through holes of one size."""

    pieces: list[Piece]
    hole: float
    pins: int  # for one copy of the game


def dials_among(pieces: Sequence[Piece]) -> Iterator[Dials]:
    holes: dict[float, Counter[Piece]] = defaultdict(Counter)
    hubs = set()
    for piece in pieces:
        for hole in _pinholes(piece.outline) if piece.kind.flat else ():
            size = round(2 * hole.width) / 2
            holes[size][piece] += piece.count
            is_central = math.dist(hole.center, piece.outline.box().center) < _OFF_CENTRE
            if is_central and max(piece.outline.size) >= _LEAST_DISC:
                hubs.add(size)
    for size, pierced in holes.items():
        if size in hubs and len({piece.outline for piece in pierced}) > 1:
            yield Dials(list(pierced), size, math.ceil(pierced.total() / 2))


def _pinholes(outline: Outline) -> Iterator[Rect]:
    for hole in outline.holes:
        box = bounds(hole)
        side = max(box.width, box.height)
        if side <= _WIDEST_PIN and math.isclose(-area(hole), math.pi * side**2 / 4, rel_tol=0.05):
            yield box
