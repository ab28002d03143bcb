"""Chooses among the grids that are proposed for one page."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from cutsheet.core.geometry import Point, Rect
from cutsheet.definition.sizes import TRIMS, is_own_size, match_size
from cutsheet.importers.pdf.grids import (
    STATED,
    Evidence,
    Grid,
    block_of,
    crossed,
    divisions,
    from_boxes,
    from_lines,
    multiples,
    overlap,
    same_size,
    spans,
)
from cutsheet.importers.pdf.page_image import PageImage, edges_of, skew_of
from cutsheet.importers.pdf.sketch import SMALLEST, sketch_of
from cutsheet.pictures.pdf.page import SourcePage

_CARD_SIZES = {name: trim for name, trim in TRIMS.items() if max(trim) < 145}
LARGEST = (155.0, 220.0)  # of a card that has no marks
_CARD_PAGE = (130.0, 185.0)  # a page that is no larger is one card, unless it clearly holds more
_MOST_MARGIN = 7.0  # between a box and the card of a known size that it stands for: its bleed, or a white border
_SLIMMEST = 1.85  # of the cards of no usual size that are looked for in pixels; anything longer is a row of them
_ROUGHLY = 0.8  # millimetres by which a cut, found from marks, lines or pixels, may miss a size and still count as one
_MAX_SCORED = 60
# How much more a proposal is worth than the area of its cards. Marks must outweigh the larger box of the bleed.
_MARKED, _KNOWN, _CARD_LIKE, _LONE = 1.8, 1.35, 1.12, 0.6
_VAST = 0.05  # marks round most of a page are more likely to be for registration


class Wanted(NamedTuple):
    """What is known of the cards beforehand, from the keys or from other pages."""

    size: Point | None = None  # shorter side first
    shape: tuple[int, int] | None = None
    bleed: float | None = None
    only: bool = False  # whether cards of any other size are passed over


class Choice(NamedTuple):
    grid: Grid
    sheet: PageImage
    from_pixels: bool = False


def size_name(size: Point, tolerance: float = _ROUGHLY) -> str:
    """The nearest usual size of card, for a cut that was measured to within `tolerance`."""
    match = match_size(size, _CARD_SIZES, bleeds=[0.0], within=tolerance)
    return match.name if match else ""


def is_sure(grid: Grid) -> bool:
    return grid.evidence in STATED or bool(size_name(grid.size))


class Detector:
    def __init__(self, page: SourcePage) -> None:
        self.page, self.sketch, self.sheet = page, sketch_of(page), PageImage(page)

    def find(self, wanted: Wanted) -> Choice | None:
        """The cards that the page itself shows."""
        page, whole = self.page, self.page.trim or self.page.box
        one = Grid((whole,), Evidence.TRIM if page.trim else Evidence.PAGE)
        is_small = within(one.size, _CARD_PAGE)
        may_be_one = wanted.shape in (None, (1, 1))
        if page.trim and is_small and may_be_one:
            return Choice(one, self.sheet)
        if is_small and may_be_one:
            return self._on_small_page(one, wanted)
        choice = self._best(self._drawn, self.sheet, wanted)
        if not (choice and _is_settled(choice.grid, wanted)):
            seen = self._seen(wanted)
            if seen and (not choice or seen.sheet.skew or _worth(seen, wanted) > 1.04 * _worth(choice, wanted)):
                choice = seen
        if not choice and may_be_one and (page.trim or (wanted.size and _trimmed(one, wanted).size != one.size)):
            return Choice(one if page.trim else _trimmed(one, wanted), self.sheet)
        return choice

    def guess(self, wanted: Wanted, gap: Point) -> Choice | None:
        """For a page that shows no cards: as many as are wanted, or as fit, over its ink."""
        sheet, page = self.straightened, self.page.box
        solid = sheet.solid_box()
        block = solid if solid and sheet.inked(solid) > 0.6 else page
        if wanted.shape == (1, 1) and not (wanted.size and self._fits_within(wanted.size)):
            return Choice(Grid((page,), Evidence.PAGE), self.sheet)
        if wanted.size:
            sizes = (wanted.size, wanted.size[::-1])
            ways = [_centred(box, size, wanted.shape, gap) for box in (block, page) for size in sizes]
            if wanted.shape and not any(same_size(block[2:], grid.extent[2:], 2 * _MOST_MARGIN) for grid in ways):
                ways = ways[2:]  # the page is part-filled, or its cards are white
            fitting = [grid for grid in ways if all(page.contains(cell, 1.0) for cell in grid.cells)]
            return Choice(max(fitting, key=lambda grid: sheet.coverage(grid.cells)), sheet) if fitting else None
        if not wanted.shape:
            return None
        columns, rows = wanted.shape
        size = (block.width - gap[0] * (columns - 1)) / columns, (block.height - gap[1] * (rows - 1)) / rows
        return Choice(_centred(block, size, wanted.shape, gap), sheet) if min(size) > 5 else None

    @cached_property
    def straightened(self) -> PageImage:
        is_scan = sum(image.weight for image in self.sketch.images) > self.page.width * self.page.height / 2
        return PageImage(self.page, skew) if is_scan and (skew := skew_of(self.sheet)) else self.sheet

    def _fits_within(self, size: Point) -> bool:
        """Whether a card of that size in the middle of the page would hold its ink. If not, the page is the card."""
        ways = (self.page.box.centered(*way) for way in (size, size[::-1]))
        return min(self.sheet.paper[0]) > 200 and any(self.sheet.coverage([way]) > 0.8 for way in ways)

    def _on_small_page(self, one: Grid, wanted: Wanted) -> Choice:
        """The page is the card, with any bleed, unless it has marks or a card of a known size on it."""
        whole = _trimmed(one, wanted)
        found = self._best(self._drawn, self.sheet, wanted)
        if found and found.grid.evidence is Evidence.MARKS and self.sheet.coverage(found.grid.cells) > 0.5:
            area = sum(cell.width * cell.height for cell in found.grid.cells)
            if area > (0.7 if _is_known(whole, wanted) else 0.35) * self.page.width * self.page.height:
                return found
        if _is_known(whole, wanted):
            return Choice(whole, self.sheet)
        found = found if found and _is_known(found.grid, wanted) else self._seen(wanted)
        return found if found and _is_known(found.grid, wanted) else Choice(whole, self.sheet)

    @cached_property
    def _drawn(self) -> list[Grid]:
        grids = [*from_boxes(self.sketch.boxes), *from_lines(self.sketch, Evidence.OUTLINES, lambda _: True)]
        return [_tidied(grid) if grid.evidence is Evidence.OUTLINES else grid for grid in grids]

    def _seen(self, wanted: Wanted) -> Choice | None:
        """The best that the pixels show."""
        grids, blocks = self._in_pixels
        whole = [grid for block in blocks for grid in multiples(block, wanted.size)] if wanted.size else []
        return self._best([*grids, *whole], self.straightened, wanted, from_pixels=True)

    @cached_property
    def _in_pixels(self) -> tuple[list[Grid], list[Rect]]:
        """Grids, and the boxes that may hold all the cards."""
        sheet = self.straightened
        sketch = edges_of(sheet)

        def is_bare(point: Point) -> bool:
            """Marks that are drawn as paths have been seen already, and the stems of letters would pass for more."""
            return bool(self.sketch.images) and not sheet.inked(Rect(*point, 0, 0).grown(0.25))

        block, solid = block_of(sketch, self.page.box), sheet.solid_box()
        if solid and (sheet.inked(solid) < 0.6 or (block and block.grown(1).contains(solid))):
            solid = None
        blocks = [box for box in (block, solid) if box]
        grids = [*from_lines(sketch, Evidence.EDGES, is_bare), *(g for box in blocks for g in divisions(box, sketch))]
        return [g for g in map(_tidied, grids) if g.size[1] < _SLIMMEST * g.size[0] or size_name(g.size)], blocks

    def _best(
        self, grids: Iterable[Grid], sheet: PageImage, wanted: Wanted, from_pixels: bool = False
    ) -> Choice | None:
        proposed = [Choice(grid, sheet, from_pixels) for grid in _plausible(grids, wanted)]
        proposed.sort(key=lambda choice: -_prior(choice.grid, choice.grid.cells, wanted))
        scored = sorted(proposed[:_MAX_SCORED], key=lambda choice: -_worth(choice, wanted))
        if not scored or not _worth(scored[0], wanted):
            return None
        grid = scored[0].grid
        for other in () if from_pixels or wanted.shape else (choice.grid for choice in scored[1:]):
            are_cards = size_name(other.size) or (len(other.cells) > 1 and other.evidence is Evidence.OUTLINES)
            is_apart = are_cards and not any(overlap(a, b) for a in grid.cells for b in other.cells)
            if is_apart and not self._cuts_an_outline(other):  # cards of a second size
                grid = grid._replace(cells=(*grid.cells, *other.cells))
        is_plain = not from_pixels and grid.evidence is not Evidence.EDGES and _is_settled(grid, wanted)
        is_enough = sheet.coverage(grid.cells) > (0.25 if is_plain or wanted.only else 0.6)
        if from_pixels and grid.evidence is Evidence.EDGES and not size_name(grid.size) and sheet.is_ragged(grid.cells):
            grid = grid._replace(evidence=Evidence.GUESS)
        return Choice(grid, sheet, from_pixels) if is_enough else None

    def _cuts_an_outline(self, grid: Grid) -> bool:
        """Whether a box that is drawn on the page lies across the edge of one of these cards."""
        boxes = [box.rect for box in self.sketch.boxes if box.is_outline and min(box.rect[2:]) >= SMALLEST]
        return any(
            overlap(cell, box) and not (cell.contains(box, _MOST_MARGIN) or box.contains(cell, _MOST_MARGIN))
            for cell in grid.cells
            for box in boxes
        )


def _plausible(grids: Iterable[Grid], wanted: Wanted) -> Iterator[Grid]:
    seen = set()
    for found in grids:
        grid = _trimmed(found, wanted)
        columns, rows = grid.shape
        fits = not wanted.shape or (columns <= wanted.shape[0] and rows <= wanted.shape[1])
        fits &= not wanted.only or _is_known(grid, wanted)
        if wanted.size and wanted.shape:  # cards of another size are scaled, but they must have that shape
            fits &= abs(grid.size[0] / grid.size[1] * wanted.size[1] / wanted.size[0] - 1) < 0.04
        key = grid.evidence, tuple(round(4 * length) for cell in grid.cells for length in cell)
        could_be_cards = within(grid.size, LARGEST) and (grid.size[1] < 3.5 * grid.size[0] or wanted.size is not None)
        if fits and key not in seen and (could_be_cards or grid.evidence is Evidence.MARKS):
            seen.add(key)
            yield grid


def _tidied(grid: Grid) -> Grid:
    """Pixels are not exact, and an outline may run beside the cut. So a size that is nearly a usual one, or nearly
    square, is taken to be so."""
    short, long = grid.size
    if name := size_name(grid.size, 0.4 if grid.evidence is Evidence.OUTLINES else 0.25):
        return grid.resized(_CARD_SIZES[name])
    return grid.resized(((short + long) / 2,) * 2) if long - short < 0.4 else grid


def _trimmed(grid: Grid, wanted: Wanted) -> Grid:
    """The cards that these boxes stand for: a box may take in the bleed, or leave out a white border."""
    short, long = grid.size
    if grid.evidence is Evidence.MARKS or (wanted.size and same_size(grid.size, wanted.size)):
        return grid
    if wanted.size and abs((margin := short - wanted.size[0]) - (long - wanted.size[1])) < 0.8:
        resized = grid.resized(wanted.size)
        crowded = margin < 0 and any(resized.cells[0].grown(-0.2).intersection(other) for other in resized.cells[1:])
        if abs(margin) <= 2 * _MOST_MARGIN and not crowded and (margin > 0 or grid.evidence is not Evidence.PAGE):
            return resized
    if wanted.bleed is not None:
        return grid.resized((short - 2 * wanted.bleed, long - 2 * wanted.bleed)) if short > 3 * wanted.bleed else grid
    match = None if size_name(grid.size) else match_size(grid.size, _CARD_SIZES)
    return grid.resized(match.trim) if match and not is_own_size(grid.size, match) else grid


def _is_known(grid: Grid, wanted: Wanted) -> bool:
    return same_size(grid.size, wanted.size) if wanted.size else bool(size_name(grid.size))


def _is_settled(grid: Grid, wanted: Wanted) -> bool:
    """Whether the page's pixels need not be looked at."""
    return _is_known(grid, wanted) or (grid.evidence is Evidence.MARKS and within(grid.size, LARGEST))


def _prior(grid: Grid, cells: Iterable[Rect], wanted: Wanted) -> float:
    areas = [cell.width * cell.height for cell in cells]
    short, long = grid.size
    worth = sum(areas) * len(areas) ** 0.02 * (1.01 if grid.evidence is Evidence.OUTLINES else 1.0)
    if grid.evidence is Evidence.MARKS:
        worth *= _MARKED
    if wanted.shape == grid.shape or (wanted.size and same_size(grid.size, wanted.size)):
        worth *= _KNOWN**2
    if size_name(grid.size):
        return float(worth * _KNOWN)
    worth *= _CARD_LIKE if long < min(1.8 * short, 125) else 1.0 if within(grid.size, LARGEST) else _VAST
    return float(worth * (_LONE if len(grid.cells) == 1 else 1.0))


def _worth(choice: Choice, wanted: Wanted) -> float:
    """Mostly the area of the cards, so that a card is preferred to the frames within it."""
    grid, sheet, _ = choice
    return _prior(grid, filter(sheet.holds_card, grid.cells), wanted) * sheet.coverage(grid.cells) ** 2


def within(size: Point, limit: Point) -> bool:
    return size[0] <= limit[0] and size[1] <= limit[1]


def _centred(block: Rect, size: Point, shape: tuple[int, int] | None, gap: Point) -> Grid:
    lines = []
    for axis in (0, 1):
        pitch = size[axis] + gap[axis]
        count = shape[axis] if shape else max(1, int((block[2 + axis] + gap[axis]) / pitch + 0.1))
        lines.append(spans(block.center[axis] - (count * pitch - gap[axis]) / 2, count, size[axis], gap[axis]))
    return crossed(lines[0], lines[1], Evidence.GUESS)
