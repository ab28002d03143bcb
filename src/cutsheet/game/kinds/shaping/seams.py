"""`seams`: where the parts of a board are joined."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import Pos, error, quoted, suggest
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Seams
from cutsheet.core.units import Length, format_mm
from cutsheet.definition.types import OFFSET, Type, list_of
from cutsheet.game.kinds.shaping.folds import place_along

_PLACES = list_of(OFFSET, 100, words=True)
_AXES = ("x", "y")


class WrittenSeams(NamedTuple):
    x: tuple[Length, ...] | None = None
    y: tuple[Length, ...] | None = None

    def on(self, outline: Outline, pos: Pos) -> Seams:
        x = None if self.x is None else _along(self.x, outline.width, "x", pos)
        y = None if self.y is None else _along(self.y, outline.height, "y", pos)
        return Seams(x, y, pos)


def _along(written: Sequence[Length], whole: float, axis: str, pos: Pos) -> tuple[float, ...]:
    places = sorted({round(place_along(length, whole), 6) for length in written})
    for at in places:
        if not 0 < at < whole:
            size = f"{format_mm(whole)} {'wide' if axis == 'x' else 'high'}"
            message = f"the seam at {axis} = {format_mm(at)} is not on this board, which is {size}"
            raise error(message, pos, "measure it from the top left corner of the board")
    return tuple(places)


def _seams(value: Any) -> WrittenSeams:
    if not isinstance(value, dict):
        raise error("seams need an `x` or a `y`", remedy="write {x: [150mm, 290mm]}, {y: 50%} or both")
    if unknown := next((name for name in value if name not in _AXES), None):
        raise error(f"unknown key {quoted(unknown)}", remedy=suggest(unknown, _AXES, "keys"))
    return WrittenSeams(*(tuple(_PLACES.parse(value[axis])) if axis in value else None for axis in _AXES))


SEAMS = Type("`x` and `y`", _seams, {"type": "object", "properties": {"x": {}, "y": {}}, "additionalProperties": False})
