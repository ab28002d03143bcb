"""Where an `image` node puts its picture in its box: by `focus` and `zoom`, or in nine slices."""

from __future__ import annotations

from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, error, quoted
from cutsheet.core.geometry import Point, Rect
from cutsheet.core.scene import Picture, RasterPicture
from cutsheet.core.units import INCH, Length, current_dpi, format_mm
from cutsheet.definition.types import Type, text_of
from cutsheet.definition.values import as_text
from cutsheet.layout.element import ANCHOR, ANCHORS, FRACTION
from cutsheet.layout.shared_keys import SIDES, four_sides

MIDDLE = (0.5, 0.5)


def _focus(value: Any) -> Point:
    words = list(map(text_of, value)) if isinstance(value, list | tuple) else text_of(value).replace(", ", " ").split()
    try:
        if len(words) == 2 and not words[0].isalpha():
            return FRACTION.parse(words[0]), FRACTION.parse(words[1])
        return ANCHORS[ANCHOR.parse(" ".join(sorted(words, key=lambda word: word.lower() in ("left", "right"))))]
    except GameError:
        remedy = "write how far across and how far down it is, such as 80% 30%, or a place such as top-left"
        raise error(f"{quoted(as_text(value))} is not a point of the picture", remedy=remedy) from None


FOCUS = Type("two percentages, or a place", _focus, {"type": ["string", "array"]})


def focused(fitted: Rect, box: Rect, focus: Point, zoom: float) -> Rect:
    """Where the whole picture lies, once it is enlarged from the size of `fitted`. Its `focus` is as near the box's
    centre as it can be without opening a gap."""

    def start(low: float, room: float, length: float, share: float) -> float:
        if length <= room:
            return low + (room - length) / 2
        return min(low, max(low + room - length, low + room / 2 - share * length))

    width, height = fitted.width * zoom, fitted.height * zoom
    return Rect(start(box.x, box.width, width, focus[0]), start(box.y, box.height, height, focus[1]), width, height)


class Slices(NamedTuple):
    """How far in from each edge a picture is cut. `dpi` gives a bitmap its size."""

    top: Length
    right: Length
    bottom: Length
    left: Length
    dpi: float

    def stretched(self, picture: Picture, box: Rect, zoom: float) -> Picture:
        """The picture as it fills the box. Its corners shrink only if they would not fit."""
        from cutsheet.pictures.effects.slices import Cuts, sliced

        unit = INCH / self.dpi if isinstance(picture, RasterPicture) else 1.0
        width, height = picture.width * unit, picture.height * unit
        left, right = self.left.of(width), self.right.of(width)
        top, bottom = self.top.of(height), self.bottom.of(height)
        if left + right > width * 0.999 or top + bottom > height * 0.999:
            size = f"{format_mm(width)} x {format_mm(height)}"
            if isinstance(picture, RasterPicture):
                size += f" at {self.dpi:g} dpi"
            remedy = "cut less than half of it from each edge, such as 25%; `zoom` then enlarges the corners"
            raise error(f"`slice` leaves nothing to stretch: {picture.name} is {size}", remedy=remedy)
        zoom = min(zoom, box.width / max(left + right, 1e-9), box.height / max(top + bottom, 1e-9))
        across = Cuts((left / width, 1 - right / width), (left * zoom / box.width, 1 - right * zoom / box.width))
        down = Cuts((top / height, 1 - bottom / height), (top * zoom / box.height, 1 - bottom * zoom / box.height))
        return sliced(picture, box.width, box.height, across, down, 1 / (unit * zoom))


def _slices(value: Any) -> Slices:
    return Slices(*four_sides(SIDES.parse(value)), current_dpi())


SLICES = Type(SIDES.name, _slices, SIDES.json, control="length")
