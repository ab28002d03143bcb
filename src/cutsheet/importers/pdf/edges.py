"""The skew and the straight edges of a page, from its pixels. A thin line counts as one edge."""

from __future__ import annotations

import re
from array import array
from collections import defaultdict
from itertools import pairwise

from PIL import Image, ImageChops

from cutsheet.importers.pdf.page_image import PageImage, slopes
from cutsheet.importers.pdf.sketch import Sketch, StraightLine, joined

_MOST_SKEW = 4.0  # degrees
_LEAST_SKEW = 0.03
_SMOOTHED = 4  # pixels along an edge that are averaged, against noise
_BAND = 4  # rows on either side of an edge's strongest that are part of it
_RUN = re.compile(rb"[^\0]{4,}")
_MAX_RUNS = 20_000


def skew_of(sheet: PageImage) -> float:
    """The turn at which edges line up best in rows and columns."""
    border = round(3 * sheet.per_mm)  # the scan's own edge is always straight
    if min(sheet.image.size) < 8 * border:
        return 0.0
    image = sheet.image.crop((border, border, sheet.image.width - border, sheet.image.height - border))
    across = slopes(image.transpose(Image.Transpose.TRANSPOSE)).transpose(Image.Transpose.TRANSPOSE)
    fine = ImageChops.lighter(slopes(image), across).point(lambda level: min(level, 60) * (level > 12)).convert("F")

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
