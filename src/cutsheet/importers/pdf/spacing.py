"""Proposes cards from a page's pixels: patches of ink that lie apart, equal parts of a block, and whatever repeats."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from cutsheet.core.geometry import Interval, Point, Rect
from cutsheet.importers.pdf.detail import Detail, Vector, spread, thick
from cutsheet.importers.pdf.grids import CARD_SIZES, Evidence, Grid, crossed, from_boxes, size_name, spans
from cutsheet.importers.pdf.sketch import SMALLEST, Box

_NARROWEST = 18.0  # of a card that nothing is drawn round
_MOST_WAYS = 4  # of dividing a block, in each direction


def from_spacing(detail: Detail, counts: tuple[int, int] | None) -> Iterator[Grid]:
    """`counts` are the columns and rows, if they are known."""
    page, patches = detail.sheet.page.box, [_exact(detail, patch) for patch in detail.patches(detail.ink)]
    yield from (replace(grid, from_pixels=True) for grid in from_boxes([Box(patch) for patch in patches]))
    repeats = [_repeats(detail, axis) for axis in (0, 1)]
    for block in blocks(detail):
        ways = [[counts[axis]] if counts else _divisions(detail, block, axis, repeats[axis]) for axis in (0, 1)]
        is_exact = block == page or any(block == image.box for image in detail.sketch.images)
        for columns, rows in product(*ways):
            across, down = spans(block.x, columns, block.width / columns), spans(block.y, rows, block.height / rows)
            yield replace(crossed(across, down, Evidence.PARTS if is_exact else Evidence.EDGES), from_pixels=True)
    if content := detail.extent(detail.content):
        for pitch in map(_usual, product(*(_pitches(detail, each) for each in repeats))):
            needed = [math.ceil(length / step - 0.02) for length, step in zip(content[2:], pitch, strict=True)]
            for block in (page, content):
                yield centred(block, pitch, counts or (needed[0], needed[1]))


def blocks(detail: Detail) -> list[Rect]:
    """The boxes that may hold all the cards: the page, its ink, its ink but for marks and headings, or a picture."""
    solid = thick(spread(detail.content, 2), 10) & detail.ink
    ruled = spread(thick(detail.straight[0], 15, [0]), 1) & spread(thick(detail.straight[1], 15, [1]), 1) & detail.ink
    found = [detail.sheet.page.box]
    boxes = [_exact(detail, box) for marks in (detail.ink, solid, ruled) if (box := detail.extent(marks))]
    pictures = sorted((image.box for image in detail.sketch.images), key=lambda box: -box.width * box.height)
    for box in (*pictures[:1], *boxes):
        if min(box[2:]) >= SMALLEST and not any(box.contains(b, 0.4) and b.contains(box, 0.4) for b in found):
            found.append(box)
    return found


def centred(block: Rect, size: Point, counts: tuple[int, int] | None, gap: Point = (0.0, 0.0)) -> Grid:
    """So many cards, or as many as fit, about the middle of the block."""
    lines: list[list[Interval]] = []
    for axis in (0, 1):
        pitch = size[axis] + gap[axis]
        count = counts[axis] if counts else max(1, int((block[2 + axis] + gap[axis]) / pitch + 0.1))
        lines.append(spans(block.center[axis] - (count * pitch - gap[axis]) / 2, count, size[axis], gap[axis]))
    return replace(crossed(lines[0], lines[1], Evidence.SPACING), from_pixels=True)


def _exact(detail: Detail, box: Rect) -> Rect:
    """The box of the ink that it holds, to the pixels of the page, which are finer than those of the maps."""
    per_mm = detail.sheet.per_mm
    left, top, right, bottom = (round(edge * per_mm) for edge in (box.x, box.y, box.right, box.bottom))
    x0, y0, x1, y1 = detail.sheet.ink.crop((left, top, right, bottom)).getbbox() or (0, 0, right - left, bottom - top)
    found = Rect(*(pixels / per_mm for pixels in (left + x0, top + y0, x1 - x0, y1 - y0)))
    return found.grown(-0.5 / per_mm)  # on average, half of the last pixel is paper


def _repeats(detail: Detail, axis: int) -> Vector:
    """For each distance in pixels, across or down, how well the page's detail comes again that far on: 1 at best."""
    busy = np.sqrt(np.asarray(detail.busy, np.float32))
    lines = (busy if axis == 0 else busy.T)[::4]
    lines = lines - lines.mean(axis=1, keepdims=True)
    length = lines.shape[1]
    power = np.abs(np.fft.rfft(lines, 2 * length)) ** 2
    sums = np.fft.irfft(power.sum(axis=0))[:length]
    repeats: Vector = sums / np.maximum(np.arange(length, 0, -1) / length, 0.4) / max(sums[0], 1)
    return repeats


def _pitches(detail: Detail, repeats: Vector) -> list[float]:
    """The two distances at which it repeats best, of those that are no multiple of a better one."""
    steps = range(max(1, round(_NARROWEST * detail.per_mm)), round(0.6 * len(repeats)))
    peaks = [n for n in steps if repeats[n - 1] < repeats[n] >= repeats[n + 1] and repeats[n] > 0.15]
    found = []
    for step in sorted(peaks, key=lambda n: -repeats[n] * n**-0.2)[:2]:
        before, peak, after = repeats[step - 1 : step + 2]
        found.append(float(step + (after - before) / (4 * peak - 2 * before - 2 * after)) / detail.per_mm)
    return found


def _usual(pitch: tuple[float, ...]) -> Point:
    """Writing of different lengths repeats only roughly, so a size that is nearly a usual one is taken to be so."""
    across, down = pitch
    short, long = CARD_SIZES.get(size_name((across, down), 1.5), sorted(pitch))
    return (short, long) if across < down else (long, short)


def _divisions(detail: Detail, block: Rect, axis: int, repeats: Vector) -> list[int]:
    """The likeliest numbers of equal parts, going by the edges between them and by how well they repeat."""
    straight = detail.straight[axis][detail.window(block)].mean(axis=axis)
    worth = {}
    for count in range(2, int(block[2 + axis] / _NARROWEST) + 1):
        pitch = len(straight) / count
        edged = min(straight[max(0, round(n * pitch) - 1) : round(n * pitch) + 2].max() for n in range(1, count))
        worth[count] = edged + repeats[round(pitch)]
    likely = sorted((count for count in worth if worth[count] > 0.2), key=lambda count: -worth[count])
    return [1, *likely[:_MOST_WAYS]]
