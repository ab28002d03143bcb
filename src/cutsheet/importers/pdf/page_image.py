"""A page as it looks: where it has ink, and its straight edges. A scan that lies askew is seen straightened."""

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

from cutsheet.core.geometry import Rect, bounds, rotate, scale
from cutsheet.importers.pdf.sketch import Sketch, StraightLine, joined
from cutsheet.pictures.pdf.page import SourcePage

_PER_MM = 4.0
_MAX_PIXELS = 3_000_000  # at that many to the millimetre
_INSET = 4.0  # a neighbour's bleed may reach so far into an empty place
_LEAST_INK = 1.5  # mm² on a card that is not blank
_MOST_BLEED = 5.0
_STEP = 0.25
_MOST_SKEW = 4.0  # degrees
_LEAST_SKEW = 0.03
_SMOOTHED = 4  # pixels along an edge that are averaged, against noise
_BAND = 4  # rows on either side of an edge's strongest that are part of it
_RUN = re.compile(rb"[^\0]{4,}")
_MAX_RUNS = 20_000


class PageImage:
    """`skew` is how far its content is turned clockwise, in degrees."""

    def __init__(self, page: SourcePage, skew: float = 0.0) -> None:
        self.page, self.skew = page, skew
        self.per_mm = min(_PER_MM, math.sqrt(_MAX_PIXELS / (page.width * page.height)))
        self.to_page = rotate(skew, page.box.center)

    def pixels(self, per_mm: float) -> Image.Image:
        """Pillow straightens them, as pdfium turns an image only in steps of a fifth of a degree."""
        image = self._as_it_lies(per_mm)
        return image.rotate(self.skew, Image.Resampling.BILINEAR, fillcolor=self.paper[0]) if self.skew else image

    def _as_it_lies(self, per_mm: float) -> Image.Image:
        size = max(1, round(self.page.width * per_mm)), max(1, round(self.page.height * per_mm))
        return self.page.draw(scale(per_mm), size)

    @cached_property
    def image(self) -> Image.Image:
        return self.pixels(self.per_mm)

    @cached_property
    def ink(self) -> Image.Image:
        color, spread = self.paper
        smooth = self.image.filter(ImageFilter.BoxBlur(0.7)) if spread else self.image
        floor = 6 + 2.5 * spread + 8 * bool(spread)
        return _difference(smooth, Image.new("RGB", smooth.size, color)).point(lambda level: 255 * (level > floor))

    @cached_property
    def paper(self) -> tuple[tuple[int, ...], float]:
        """The colour of the margins, or white if there are none, and how much it varies."""
        image = self._as_it_lies(self.per_mm / 2) if self.skew else self.image.reduce(2)
        rim, inset = Image.new("L", image.size), round(self.per_mm / 2)
        if min(image.size) > 4 * inset:
            ImageDraw.Draw(rim).rectangle((inset, inset, rim.width - inset, rim.height - inset), None, 255, inset + 1)
        if not rim.getbbox():
            return (255, 255, 255), 0.0
        color = tuple(ImageStat.Stat(image, rim).median)
        counts = _difference(image, Image.new("RGB", image.size, color)).histogram(rim)
        spread = next(level for level in range(256) if sum(counts[: level + 1]) >= 0.8 * sum(counts))
        return (color, float(spread)) if spread <= 20 else ((255, 255, 255), 0.0)

    @property
    def is_blank(self) -> bool:
        return min(self.paper[0]) > 200 and sum(self.ink.reduce(8).histogram()[13:]) < 2

    def inked(self, box: Rect) -> float:
        """The share of the box that has ink."""
        part = self.ink.crop(self._place(box))
        return part.histogram()[255] / max(1, part.width * part.height)

    def holds_card(self, cell: Rect) -> bool:
        """Whether it has ink in its middle, or a frame within all its sides."""
        inner, rim = cell.grown(-min(_INSET, cell.width / 4, cell.height / 4)), cell.grown(-1.5)
        if self.inked(inner) * inner.width * inner.height > _LEAST_INK:
            return True
        sides = (bounds([rim.corners[n], inner.corners[(n + 1) % 4]]) for n in range(4))
        return all(self.inked(side.centered(0.8 * side.width, 0.8 * side.height)) > 0.08 for side in sides)

    def bleed(self, cell: Rect, others: Sequence[Rect]) -> float:
        """How far the ink at a card's edge carries on past every side, short of its neighbours' halves."""
        page = self.page.box
        gaps = (
            max(other.x - cell.right, cell.x - other.right, other.y - cell.bottom, cell.y - other.bottom) / 2
            for other in others
            if other != cell
        )
        room = min(_MOST_BLEED, cell.x, cell.y, page.right - cell.right, page.bottom - cell.bottom, *gaps)
        inside = self._rim(cell, -0.75)
        sides = [
            index for index, strip in enumerate(inside) if strip.histogram()[255] > strip.width * strip.height / 10
        ]
        bleed = 0.0
        while sides and bleed + _STEP <= room + 0.01:
            outside = self._rim(cell, bleed + _STEP)
            shared = (
                ImageChops.darker(inside[n], outside[n]).histogram()[255] / inside[n].histogram()[255] for n in sides
            )
            if min(shared) < 0.8:
                break
            bleed += _STEP
        return bleed if bleed >= 1 else 0.0

    def look(self, cell: Rect) -> Image.Image:
        """A small picture of a card, to compare with others."""
        inner = cell.grown(-1.5).intersection(self.page.box.grown(-0.3)) or self.page.box.grown(-0.3)
        edges = (inner.x * self.per_mm, inner.y * self.per_mm, inner.right * self.per_mm, inner.bottom * self.per_mm)

        return self.image.resize((48, 48), Image.Resampling.BILINEAR, edges)

    def _rim(self, cell: Rect, out: float) -> list[Image.Image]:
        """The last row of pixels within that distance of each side, clear of the corners."""
        left, top, right, bottom = self._place(cell.centered(0.8 * cell.width, 0.8 * cell.height))
        x0, y0, x1, y1 = self._place(cell.grown(out - 0.05))
        rows = (
            (left, y0, right, y0 + 1),
            (left, y1 - 1, right, y1),
            (x0, top, x0 + 1, bottom),
            (x1 - 1, top, x1, bottom),
        )
        return [self.ink.crop(row) for row in rows]

    def _place(self, box: Rect) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(edge * self.per_mm) for edge in (box.x, box.y, box.right, box.bottom))
        return left, top, max(right, left + 1), max(bottom, top + 1)


def _difference(one: Image.Image, other: Image.Image) -> Image.Image:
    """In the channel that differs most."""
    return reduce(ImageChops.lighter, ImageChops.difference(one, other).split())


def slopes(image: Image.Image, across: bool = False) -> Image.Image:
    """How much each pixel's neighbours above and below differ, or else those to its left and right."""
    (width, height), (x, y) = image.size, (1, 0) if across else (0, 1)
    before, after = image.crop((0, 0, width - 2 * x, height - 2 * y)), image.crop((2 * x, 2 * y, width, height))
    return _difference(before, after).crop((-x, -y, width - x, height - y))


def skew_of(sheet: PageImage) -> float:
    """The turn at which edges line up best in rows and columns."""
    border = round(3 * sheet.per_mm)  # the scan's own edge is always straight
    if min(sheet.image.size) < 8 * border:
        return 0.0
    image = sheet.image.crop((border, border, sheet.image.width - border, sheet.image.height - border))
    edges = ImageChops.lighter(slopes(image), slopes(image, across=True))
    fine = edges.point(lambda level: min(level, 60) * (level > 12)).convert("F")

    def sharpness(edges: Image.Image, angle: float) -> float:
        turned = edges.rotate(angle)
        sums = (turned.reduce(by).tobytes() for by in ((1, turned.height), (turned.width, 1)))
        return sum((a - b) ** 2 for profile in sums for a, b in pairwise(array("f", profile)))

    coarse = fine.reduce(3)
    best = max(
        (n / 5 for n in range(-round(5 * _MOST_SKEW), round(5 * _MOST_SKEW) + 1)), key=lambda a: sharpness(coarse, a)
    )
    scores = {angle: sharpness(fine, angle) for angle in (best + n / 30 for n in range(-7, 8))}
    # The peak is flat, as pixels are whole, so its middle is taken.
    floor = min(scores.values()) + 0.7 * (max(scores.values()) - min(scores.values()))
    weights = {angle: score - floor for angle, score in scores.items() if score > floor}
    skew = sum(angle * weight for angle, weight in weights.items()) / sum(weights.values()) if weights else 0.0
    return round(skew, 3) if abs(skew) >= _LEAST_SKEW else 0.0


def edges_of(sheet: PageImage) -> Sketch:
    """A thin line counts as one edge."""
    per_mm = 2 * sheet.per_mm
    image, floor = sheet.pixels(per_mm), 10 + 2 * sheet.paper[1]
    upright, level = (_lines(seen, per_mm, floor) for seen in (image.transpose(Image.Transpose.TRANSPOSE), image))
    return Sketch(upright, level)


def _lines(image: Image.Image, per_mm: float, floor: float) -> list[StraightLine]:
    """The level ones. Each is a band of rows in which the colour changes, and lies at the middle of that change."""
    if min(image.size) < 2 * _SMOOTHED:
        return []
    steep = slopes(image.reduce((_SMOOTHED, 1))).point(lambda level: level * (level > floor))
    data, width = steep.crop((0, 0, steep.width + 1, steep.height)).tobytes(), steep.width + 1
    runs = sorted(
        ((sum(run[0]), *divmod(run.start(), width), len(run[0])) for run in _RUN.finditer(data)), reverse=True
    )
    bands: dict[int, list[list[float]]] = defaultdict(list)  # by row: start, end, weight, and weight times row
    for weight, row, start, length in runs[:_MAX_RUNS]:
        near = (band for other in range(row - _BAND, row + _BAND + 1) for band in bands.get(other, ()))
        band = next((b for b in near if min(b[1], start + length) - max(b[0], start) > length / 2), None)
        if band is None:
            bands[row].append([start, start + length, weight, weight * row])
        else:
            band[2:] = band[2] + weight, band[3] + weight * row
    step = _SMOOTHED / per_mm
    found = (band for row in bands.values() for band in row)
    return joined(
        [StraightLine((rows / weight + 0.5) / per_mm, a * step, b * step) for a, b, weight, rows in found], 0.25
    )
