"""Whether an image looks like a sheet of many cards, and in what grid."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import StatisticsError, correlation
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.core.geometry import Point
from cutsheet.core.scene import Picture
from cutsheet.definition.sizes import TRIMS
from cutsheet.importers.cardsize import ImageSize, readings
from cutsheet.importers.looks import fitted

if TYPE_CHECKING:
    from PIL.Image import Image

_SIDE = 600  # pixels along the longer side of a sheet, as it is looked at
_MOST = 12  # cards in a row or a column
_STEP = 24  # of 255, between neighbouring pixels at an edge
_REPEATS = 0.6  # the correlation of a sheet's edges with those one card further on
_SMALLEST_PAGE = 250.0  # mm
_LONG = 0.4  # the share of a sheet that an edge between cards runs across


class SeenGrid(NamedTuple):
    """`box` is where the cards lie, in fractions of the image: left, top, right and bottom."""

    columns: int
    rows: int
    box: tuple[float, float, float, float] = (0.0, 0.0, 1.0, 1.0)

    @property
    def key(self) -> str:
        return f"{self.columns}x{self.rows}"


def seen_grid(picture: Picture, image: ImageSize) -> SeenGrid | None:
    """The grid in which the edges of a picture repeat, if its places have the shape of cards."""
    look = fitted(picture, _SIDE).convert("L")
    edges, ink = [_edges(look, axis) for axis in (0, 1)], _ink(look)
    ways = []
    for box in dict.fromkeys(((0, 0, *look.size), ink)):
        across, down = (_counts(edges[axis][box[axis] : box[axis + 2]]) for axis in (0, 1))
        width, height = box[2] - box[0], box[3] - box[1]
        for columns, rows in ((c, r) for c in across for r in down if 0.45 < width / c / height * r < 2.2):
            # One card may well have two halves, so a single row must not have the shape of a card.
            if min(columns, rows) > 1 or (columns * rows > 1 and len(readings(image)) > 1):
                left, top, right, bottom = (edge / side for edge, side in zip(box, look.size * 2, strict=True))
                ways.append((columns * rows, across[columns] + down[rows], columns, rows, (left, top, right, bottom)))
    return SeenGrid(*max(ways)[2:]) if ways else _by_pixels(image)


def _by_pixels(image: ImageSize) -> SeenGrid | None:
    """Cards that show no edges still betray themselves if the pixels are those of a whole number of poker cards."""
    columns, rows = (side / card for side, card in zip(image.at(300), TRIMS["poker"], strict=True))
    is_whole = all(abs(count - round(count)) < 1e-6 for count in (columns, rows)) and not image.vector
    is_finer_card = round(columns) == round(rows) and round(rows) in (1, 2, 4)
    return SeenGrid(round(columns), round(rows)) if is_whole and not is_finer_card else None


def is_page(picture: Picture, image: ImageSize) -> bool:
    """Whether it is like a printed page: as large as one, and with margins."""
    is_large = max(image.at(image.dpi)) > _SMALLEST_PAGE if image.dpi else image.paper_width is not None
    return is_large and any(margins_of(picture))


def margins_of(picture: Picture) -> Point:
    """The white on the left and at the top, in fractions of the picture, if it has a margin on both."""
    look = fitted(picture, _SIDE).convert("L")
    left, top, _, _ = _ink(look)
    return (left / look.width, top / look.height) if min(left, top) > _SIDE / 100 else (0.0, 0.0)


def _ink(look: Image) -> tuple[int, int, int, int]:
    """The box within white margins. Crop marks and a heading are too thin to count."""
    inked = look.point(lambda level: 255 * (level < 240))
    ends = []
    for axis in (0, 1):
        shares = _shares(inked, axis)
        solid = [place for place, share in enumerate(shares) if share > 0.4 * max(shares)] or [0, len(shares) - 1]
        ends.append((solid[0], solid[-1] + 1))
    return ends[0][0], ends[1][0], ends[0][1], ends[1][1]


def _shares(mask: Image, axis: int) -> list[float]:
    from PIL.Image import Resampling

    line = mask.resize((1, mask.height) if axis else (mask.width, 1), Resampling.BOX)
    return [level / 255 for level in line.tobytes()]


def _edges(look: Image, axis: int) -> list[float]:
    """For each column of pixels, or each row, how much of it is at or beside an edge that runs along it."""
    from PIL import ImageChops

    steps = ImageChops.difference(look, ImageChops.offset(look, 2 * (1 - axis), 2 * axis))
    return _shares(steps.point(lambda level: 255 * (level > _STEP)), axis)


def _counts(edges: Sequence[float]) -> dict[int, float]:
    """The numbers of cards in which the edges repeat, each with how well. A gap makes the step a little longer."""
    counts = {1: 0.0}
    for count in range(2, _MOST + 1):
        for step in range(max(20, len(edges) // count), round(1.05 * len(edges) / count) + 1):
            here, further = edges[:-step], edges[step:]
            try:
                likeness = correlation(here, further)
            except StatisticsError:  # it has no edges
                continue
            if likeness > max(_REPEATS, counts.get(count, 0)) and max(map(min, here, further)) > _LONG:
                counts[count] = likeness
    return counts


def drawn_on(picture: Picture, grid: SeenGrid) -> bytes:
    """A PNG of the picture, with the cuts of that grid."""
    from PIL import ImageDraw

    from cutsheet.render.png import encode_png

    look = fitted(picture, _SIDE)
    left, top, right, bottom = (edge * (side - 1) for edge, side in zip(grid.box, look.size * 2, strict=True))
    pen = ImageDraw.Draw(look)
    for x in (left + (right - left) * column / grid.columns for column in range(grid.columns + 1)):
        pen.line((x, top, x, bottom), "magenta", 2)
    for y in (top + (bottom - top) * row / grid.rows for row in range(grid.rows + 1)):
        pen.line((left, y, right, y), "magenta", 2)
    return encode_png(look)
