"""The backdrop: the colour that the full-ink face has at a point, from all that has been painted so far."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cutsheet.core.geometry import Matrix, Path, Point, Rect, flatten
from cutsheet.core.scene import WHITE, Color
from cutsheet.pictures.ink import tones
from cutsheet.pictures.ink.line_art import PrintedPart, thumbnail
from cutsheet.visibility.flat_path import FlatPath

_FIRST, _LATEST = 20, 400  # only these layers are looked at: a board can have many thousand shapes


@lru_cache(maxsize=4096)
def placed_path(path: Path, matrix: Matrix) -> FlatPath:
    """Roughly, in the coordinates of its face."""
    return FlatPath([[matrix.apply(point) for point in line] for line in flatten(path, 4)])


class GroupState(NamedTuple):
    """What the groups round an item do to it."""

    matrix: Matrix
    opacity: float = 1.0
    clips: tuple[FlatPath, ...] = ()
    shadowed: bool = False


class _Layer(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    color_at: Callable[[Point], Color | None]
    state: GroupState


class Backdrop:
    def __init__(self) -> None:
        self._layers: list[_Layer] = []

    def __bool__(self) -> bool:
        return bool(self._layers)

    def add_shape(self, figure: FlatPath, color: Color, state: GroupState) -> None:
        self._add(figure.box, lambda point: color if figure.contains(point) else None, state)

    def add_picture(self, part: PrintedPart, box: Rect, state: GroupState) -> None:
        to_art = state.matrix.inverse()

        def color_at(point: Point) -> Color | None:
            x, y = to_art.apply(point)
            across, down = (x - box.x) / box.width, (y - box.y) / box.height
            if not (0 <= across < 1 and 0 <= down < 1):
                return None
            image = thumbnail(part)
            pixel = image.getpixel((int(across * image.width), int(down * image.height)))
            assert isinstance(pixel, tuple)
            return Color(*(channel / 255 for channel in pixel))

        self._add(box.moved(state.matrix), color_at, state)

    def _add(self, box: Rect, color_at: Callable[[Point], Color | None], state: GroupState) -> None:
        self._layers.append(_Layer(box.x, box.y, box.right, box.bottom, color_at, state))
        del self._layers[_FIRST:-_LATEST]

    def at(self, point: Point) -> Color:
        (x, y), found = point, []
        for left, top, right, bottom, color_at, state in reversed(self._layers):
            if not (left <= x <= right and top <= y <= bottom):
                continue
            if (color := color_at(point)) and all(clip.contains(point) for clip in state.clips):
                found.append((color, color.alpha * state.opacity))
                if found[-1][1] >= 1:
                    break
        seen = WHITE
        for color, opacity in reversed(found):
            seen = tones.mix(seen, color, opacity)
        return seen
