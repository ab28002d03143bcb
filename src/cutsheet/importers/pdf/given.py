"""Places for cards that follow from what is known beforehand: the keys, or the cards of another page."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product

from cutsheet.core.diagnostics import Pos, error
from cutsheet.core.geometry import Point, Rect, enclosing
from cutsheet.core.units import format_size
from cutsheet.importers.pdf.check import PageReading, check
from cutsheet.importers.pdf.choice import worth_of
from cutsheet.importers.pdf.detail import Detail, Vector, thick
from cutsheet.importers.pdf.grids import STATED, Evidence, Grid, crossed, overlap, same_size, spans
from cutsheet.importers.pdf.reader import PageReader
from cutsheet.importers.pdf.request import DeckRequest
from cutsheet.importers.pdf.spacing import blocks, centred
from cutsheet.pictures.pdf.page import SourcePage

_MOST_MARGIN = 7.0  # between a box and the card that it stands for: its bleed, or a white border


def gap_of(request: DeckRequest) -> Point:
    return request.gap or (2 * (request.bleed or 0.0),) * 2


def placed(page: SourcePage, request: DeckRequest, pos: Pos) -> Grid:
    """By the places of the cuts, or by `margin`."""
    size, gap = request.cut or request.size, gap_of(request)
    lines = [list(pairwise(cuts)) for cuts in request.cuts or ()]
    for axis, start in enumerate(() if lines else request.margin or ()):
        room = page.box[2 + axis] - start + gap[axis]
        if size:
            count = request.grid[axis] if request.grid else int((room + 0.01) / (size[axis] + gap[axis]))
            lines.append(spans(start, count, size[axis], gap[axis]))
        elif request.grid:  # the margins on the right and below are taken to be the same
            lines.append(spans(start, request.grid[axis], (room - start) / request.grid[axis] - gap[axis], gap[axis]))
        else:
            raise error("`margin` needs a `grid` or a `size`", pos, request.settings.give("data.grid", "3x3"))
    if request.cuts:  # a narrow space is a gap
        lines = [[(a, b) for a, b in each if b - a > max(d - c for c, d in each) / 3] for each in lines]
    grid = crossed(lines[0], lines[1], Evidence.KEYS)
    if not grid.cells or grid.size[0] < 5 or not all(page.box.contains(cell, 1.0) for cell in grid.cells):
        message = f"these cards do not fit on page {page.number}, which is {format_size(page.box[2:])}"
        raise error(
            message, pos, "check `x-cuts` and `y-cuts`" if request.cuts else "check `margin`, `gap`, `grid` and `size`"
        )
    return grid


def at_size(reading: PageReading, size: Point) -> PageReading | None:
    """The cards of that size which a reading stands for: its boxes may take in bleed, or leave out a white border."""
    grid, (short, long) = reading.grid, sorted(size)
    if same_size(grid.size, size):
        return reading
    margin, resized = grid.size[0] - short, grid.resized((short, long))
    if grid.evidence in (Evidence.MARKS, Evidence.TRIM) or abs(margin - (grid.size[1] - long)) > 0.8:
        return None
    is_crowded = grid.evidence is Evidence.PAGE or any(overlap(resized.cells[0], c, 0.2) for c in resized.cells[1:])
    if abs(margin) > 2 * _MOST_MARGIN or (margin < 0 and is_crowded) or not grid.is_even:
        return None
    return replace(reading, grid=resized)


def laid_over(reader: PageReader, size: Point, request: DeckRequest) -> list[PageReading]:
    """Cards of that size about the middle of the page or of its ink, the likeliest first."""
    ways = (size, size[::-1])
    grids = (centred(box, way, request.grid, gap_of(request)) for box in blocks(reader.detail) for way in ways)
    fitting = [grid for grid in grids if all(reader.page.box.contains(cell, 1.0) for cell in grid.cells)]
    readings = [reading for grid in fitting if (reading := check(grid, reader.detail)).filled]
    return sorted(readings, key=lambda reading: -round(worth_of(reading), 1))


def in_block(reader: PageReader, size: Point) -> list[PageReading]:
    """Cards of that size that touch, if a block whose edges show is a whole number of them."""
    seen = [each.grid.extent for each in reader.readings if each.edged > 0.7 and each.stray < 0.1]
    grids = ((block, centred(block, way, None)) for block in seen for way in (size, size[::-1]))
    misses = sorted((math.dist(block[2:], grid.extent[2:]), n, grid) for n, (block, grid) in enumerate(grids))
    return reader.checked(grid for miss, _, grid in misses[:1] if miss < 2)


def borrowed(
    reader: PageReader, models: Sequence[Grid], mirror: str | None, layout: Vector | None = None
) -> PageReading | None:
    """The cards of another page, as they lie there or in a mirror. Backs seldom have marks, and may have no edges.
    `layout` is that of a front."""
    page, readings = reader.page.box, []
    for model in models:
        ways = [
            tuple(Rect(page.width - cell.right, *cell[1:]) for cell in model.cells),
            model.cells,
            tuple(Rect(cell.x, page.height - cell.bottom, *cell[2:]) for cell in model.cells),
        ]
        like = Grid((), Evidence.OTHER_PAGES, 0.0, model.from_pixels or reader.is_scan, model.shape)
        for cells in ways[::-1] if mirror == "rows" else ways:
            if all(page.contains(cell, 1.0) for cell in cells):
                readings.append(check(replace(like, cells=cells), reader.detail))
    solid = reader.detail.extent(thick(reader.detail.ink, 10))
    return max(readings, key=lambda reading: _fit(reading, reader.detail, solid, layout), default=None)


def _fit(reading: PageReading, detail: Detail, solid: Rect | None, layout: Vector | None) -> float:
    """Rounded, so that the order of the tries decides between those that fit about as well."""
    fit = (reading.edged + reading.alike) / 4 - reading.stray - reading.spill - 9 * reading.crossed
    if reading.edged > 0.7:  # a slip of half a millimetre leaves ink just outside
        rim = detail.covering(reading.filled, 1.0) & ~detail.covering(reading.filled, 0.25)
        fit -= float(detail.ink[rim].mean()) if rim.any() else 0.0
    elif solid and reading.inked > 0.8:  # bleed hides a slip from all of that
        fit -= min(0.5, math.dist(solid.center, enclosing(reading.filled).center) / 8)
    if layout is not None and reading.layout is not None:
        fit += 2 * max(0.0, float(layout @ reading.layout) - 0.6)
    return round(fit, 2 if reading.edged > 0.7 else 1)


def suits(reading: PageReading, model: PageReading, reader: PageReader) -> bool:
    """Whether another page's cuts suit this one. They may cross a pattern that every card repeats, but no box or
    picture. One flat colour that runs over some of the places is no cards."""
    is_pattern = reading.alike > 0.8 and reading.inked > 0.9
    if not (reading.passes or is_pattern) or reading.spill > model.spill + (
        0.2 if model.grid.evidence in STATED else 0.05
    ):
        return False
    if reader.is_scan and reading.edged < 0.5:  # it may lie anywhere on the glass
        return False
    if model.edged > 0.8 and reading.edged < 0.5 and 0.15 < reading.inked < 0.8:  # the cuts run through other things
        return False
    if reading.edged < 0.9 and _cuts_a_box(reading.filled, reader):
        return False
    has_detail = (reader.detail.fine & reader.detail.covering(reading.filled, -2)).any()
    return len(reading.filled) == len(reading.grid.cells) or reading.edged > 0.7 or bool(has_detail)


def _cuts_a_box(cells: Sequence[Rect], reader: PageReader) -> bool:
    boxes = [box.rect for box in reader.sketch.boxes[:500] if box.is_rectangle]
    return any(
        overlap(cell, box, 4.0) and not (cell.contains(box, _MOST_MARGIN) or box.contains(cell, _MOST_MARGIN))
        for cell, box in product(cells[:30], boxes)
    )
