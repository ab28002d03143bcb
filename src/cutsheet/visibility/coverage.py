"""The things that a face paints, each with the groups round it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix
from cutsheet.core.scene import Group, Leaf
from cutsheet.core.visitor import is_original


class Mark(NamedTuple):
    """Something that is painted. `within` has the groups round it, each with the transform of its items."""

    leaf: Leaf
    matrix: Matrix
    within: tuple[tuple[Group, Matrix], ...]


def marks(group: Group, matrix: Matrix = IDENTITY, within: tuple[tuple[Group, Matrix], ...] = ()) -> Iterator[Mark]:
    """In painting order, without made bleed, shadows and halos."""
    for item in group.items:
        if not isinstance(item, Group):
            yield Mark(item, matrix, within)
        elif is_original(item) and item.role != "halo" and item.transform.magnification:
            inner = matrix if item.transform is IDENTITY else item.transform.then(matrix)
            yield from marks(item, inner, (*within, (item, inner)))
