"""The real outlines of what a node drew, for text to flow round, and the colour that reads on an icon."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from typing import TYPE_CHECKING

from cutsheet.core.geometry import Matrix, Path, Rect, Segment, flatten, rectangle, transformed
from cutsheet.core.scene import BLACK, WHITE, WHOLE, Art, Color, Group, Item, Page, Picture, Shape, Text
from cutsheet.core.visitor import is_original
from cutsheet.text.region import Contour, Obstacle

if TYPE_CHECKING:
    from PIL.Image import Image

_SIDE = 96  # pixels in which a picture's outline is found
_OPAQUE = re.compile(rb"[\x40-\xff]+")
_COVERED = 240  # of 255: the mean opacity behind a label that needs no halo
_LIGHT = 0.55  # on anything lighter, black reads better than white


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
            yield Obstacle(contour(_closed(item) if is_line else item.path, matrix, not is_line, reach), clips)


@lru_cache(maxsize=256)
def contour(path: Path, matrix: Matrix, filled: bool = True, reach: float = 0.0) -> Contour:
    return Contour(flatten(transformed(path, matrix)), filled, reach)


@lru_cache(maxsize=256)
def label_colors(picture: Picture) -> tuple[Color | None, Color | None]:
    """For a label on the picture: black or white, whichever reads on its middle, and a colour for a halo.

    There is no colour if the middle is clear, as in a ring. There is a halo, in the picture's own colour, only if the
    picture is too narrow to lie behind all of a label.
    """
    from PIL import Image

    middle, behind = (
        _pixels(picture, WHOLE.centered(side, side)).resize((1, 1), Image.Resampling.BOX).tobytes()
        for side in (0.4, 0.6)
    )
    if middle[3] < 128:
        return None, None
    color = Color(*(channel / 255 for channel in middle[:3]))
    return BLACK if color.luma > _LIGHT else WHITE, color if behind[3] < _COVERED else None


def _closed(shape: Shape) -> Path:
    """The path, with the line that closes each subpath drawn."""
    start: tuple[float, ...] = ()
    segments: list[Segment] = []
    for segment in shape.path:
        start = segment[1:] if segment[0] == "M" else start
        segments.append(("L", *start) if segment[0] == "Z" else segment)
    return tuple(segments)


@lru_cache(maxsize=256)
def _opaque_part(art: Art, matrix: Matrix) -> Contour:
    to_box = Matrix(art.box.width / _SIDE, 0, 0, art.box.height / _SIDE, art.box.x, art.box.y)
    return Contour(flatten(transformed(_opaque_rows(art.picture, art.crop), to_box.then(matrix))))


@lru_cache(maxsize=256)
def _opaque_rows(picture: Picture, crop: Rect) -> Path:
    """A rectangle for each run of opaque pixels."""
    alpha = _pixels(picture, crop).getchannel("A").tobytes()
    runs = ((row, run) for row in range(_SIDE) for run in _OPAQUE.finditer(alpha[row * _SIDE : (row + 1) * _SIDE]))
    return tuple(segment for row, run in runs for segment in rectangle(Rect(run.start(), row, len(run[0]), 1)))


def _pixels(picture: Picture, crop: Rect) -> Image:
    from cutsheet.core.pdfium import rasterize
    from cutsheet.render.pdf.writer import scratch_pdf

    page = Page(10.0, 10.0, Group((Art(picture, Rect(0.0, 0.0, 10.0, 10.0), crop),)))
    with closing(rasterize(scratch_pdf([page]), size=(_SIDE, _SIDE), transparent=True)) as images:
        return next(images)
