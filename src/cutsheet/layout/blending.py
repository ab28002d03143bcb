"""Gives blend modes something to blend with."""

from __future__ import annotations

from collections.abc import Sequence

from cutsheet.core.outline import Outline
from cutsheet.core.piece import MAX_BLEED
from cutsheet.core.scene import WHITE, Item, Shape
from cutsheet.core.visitor import blends


def on_paper(items: Sequence[Item], outline: Outline) -> tuple[Item, ...]:
    """A face's items, on white if any of them blends. Viewers disagree about what a bare page is, and a face must look
    the same whatever it is placed on."""
    return (Shape(outline.path(MAX_BLEED), WHITE), *items) if any(map(blends, items)) else tuple(items)
