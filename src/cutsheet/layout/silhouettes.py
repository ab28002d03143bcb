"""The real outlines of what a node drew, for text to flow round, and the colour that reads on an icon."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from cutsheet.core.geometry import Matrix, Path, Rect, flatten, one_path, polylines, rectangle, transformed
from cutsheet.core.scene import BLACK, WHITE, WHOLE, Art, Color, Group, Item, Picture, Text
from cutsheet.core.visitor import is_original
from cutsheet.pictures.effects.derived import snapshot
from cutsheet.text.region import Contour, Obstacle

if TYPE_CHECKING:
    from PIL.Image import Image

_COVERED = 240 / 255  # the mean opacity behind a label that needs no halo
_LIGHT = 0.55  # on anything lighter, black reads better than white
_SIDE = 96  # pixels
_PRINTED = Rect(0.0, 0.0, 10.0, 10.0)  # millimetres
_OPAQUE = re.compile(rb"[\x40-\xff]+")


def obstacles(item: Item, matrix: Matrix, clips: tuple[Contour, ...] = ()) -> Iterator[Obstacle]:
    """All that the item paints, but for its shadows, where `matrix` puts it."""
    if isinstance(item, Group):
        inner = item.transform.then(matrix)
        clips = clips if item.clip is None else (*clips, contour(item.clip, inner))
        for child in item.items if is_original(item) else ():
            yield from obstacles(child, inner, clips)
    elif isinstance(item, Art):
        yield Obstacle(_opaque_part(item, matrix), clips)
    else:
        reach = item.stroke.width / 2 * matrix.magnification if item.stroke else 0.0
        if isinstance(item, Text):
            yield Obstacle(contour(item.outlines(), matrix, True, reach), clips)
        elif item.fill or item.stroke:
            is_line = bool(item.stroke) and not (item.fill and item.fill.alpha)
            yield Obstacle(contour(item.path, matrix, not is_line, reach), clips)


@lru_cache(maxsize=256)
def contour(path: Path, matrix: Matrix, filled: bool = True, reach: float = 0.0) -> Contour:
    placed = transformed(path, matrix)
    return Contour(flatten(placed) if filled else polylines(placed), filled, reach)


@lru_cache(maxsize=256)
def label_colors(picture: Picture) -> tuple[Color | None, Color | None]:
    """For a label on the picture: black or white, whichever reads on its middle, and a colour for a halo.

    There is no colour if the middle is clear, as in a ring. There is a halo, in the picture's own colour, only if the
    picture is too narrow to lie behind all of a label.
    """
    middle = _middle_color(picture, 0.4)
    if middle.alpha < 0.5:
        return None, None
    needs_halo = _middle_color(picture, 0.6).alpha < _COVERED
    return BLACK if middle.luma > _LIGHT else WHITE, middle._replace(alpha=1.0) if needs_halo else None


@lru_cache(maxsize=256)
def _opaque_part(art: Art, matrix: Matrix) -> Contour:
    x, y, width, height = art.box
    path, to_box = _opaque_runs(art.picture, art.crop), Matrix(width / _SIDE, 0, 0, height / _SIDE, x, y)
    return Contour(flatten(transformed(path, to_box.then(matrix))))


def _middle_color(picture: Picture, share: float) -> Color:
    """The mean over that share of its width and of its height."""
    from PIL.Image import Resampling

    pixel = _printed(picture, WHOLE.centered(share, share)).resize((1, 1), Resampling.BOX)
    return Color(*(level / 255 for level in pixel.tobytes()))


@lru_cache(maxsize=256)
def _opaque_runs(picture: Picture, crop: Rect) -> Path:
    """A rectangle for each run of opaque pixels."""
    alpha = _printed(picture, crop).getchannel("A").tobytes()
    runs = ((row, run) for row in range(_SIDE) for run in _OPAQUE.finditer(alpha[row * _SIDE : (row + 1) * _SIDE]))
    return one_path(rectangle(Rect(run.start(), row, len(run[0]), 1)) for row, run in runs)


def _printed(picture: Picture, crop: Rect) -> Image:
    """These pixels place and colour text, and so pieces' hashes depend on each of them."""
    return snapshot(Art(picture, _PRINTED, crop), _PRINTED).rgba((_SIDE, _SIDE))
