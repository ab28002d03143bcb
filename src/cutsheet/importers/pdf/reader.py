"""One page: its proposals, and those that pass the check. Each is worked out only if it is asked for."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from cutsheet.core.geometry import Rect
from cutsheet.importers.pdf.check import PageReading, check
from cutsheet.importers.pdf.choice import judge
from cutsheet.importers.pdf.detail import Detail
from cutsheet.importers.pdf.grids import (
    CARD_PAGE,
    LARGEST,
    STATED,
    Evidence,
    Grid,
    folded,
    from_boxes,
    from_lines,
    is_oversize,
    within,
)
from cutsheet.importers.pdf.page_image import PageImage, edges_of, skew_of
from cutsheet.importers.pdf.sketch import SMALLEST, sketch_of
from cutsheet.importers.pdf.spacing import from_spacing
from cutsheet.pictures.pdf.page import SourcePage

_MOST_CHECKED = 70  # proposals of each kind


class PageReader:
    """`counts` are the columns and rows of a full page, if they are given. It is slow to tell whether a picture of a
    page lies askew, so on clean paper that is done only if it `may_be_askew`."""

    def __init__(self, page: SourcePage, counts: tuple[int, int] | None = None, may_be_askew: bool = True) -> None:
        self._may_be_askew = may_be_askew
        self.page, self.counts, self.sheet = page, counts, PageImage(page)
        self._is_trimmed = page.trim is not None and within(page.trim[2:], CARD_PAGE) and counts in (None, (1, 1))
        self.sketch = sketch_of(page, with_paths=not self._is_trimmed)

    @property
    def is_scan(self) -> bool:
        return self._is_picture and bool(self.sheet.paper[1] or self.detail.sheet.skew)

    @cached_property
    def _is_picture(self) -> bool:
        is_covered = any(math.prod(image.box[2:]) > math.prod(self.page.box[2:]) / 2 for image in self.sketch.images)
        return is_covered and not within(self.page.box[2:], CARD_PAGE)

    @cached_property
    def detail(self) -> Detail:
        """A scan that lies askew is straightened first."""
        skew = skew_of(self.sheet) if self._is_picture and (self._may_be_askew or self.sheet.paper[1]) else 0.0
        return Detail(PageImage(self.page, skew) if skew else self.sheet, self.sketch)

    @cached_property
    def drawn(self) -> list[Grid]:
        """What the page's own boxes, paths and marks propose."""
        whole = Grid((self.page.trim or self.page.box,), Evidence.TRIM if self.page.trim else Evidence.PAGE)
        grids = [whole] if within(whole.size, LARGEST) else []
        if not (self._is_trimmed or self.detail.sheet.skew):
            grids += [*from_boxes(self.sketch.boxes), *from_lines(self.sketch, Evidence.OUTLINES, lambda _: True)]
        return self._plausible([*grids, *(half for grid in grids if (half := folded(grid, self.sketch)))])

    @cached_property
    def spaced(self) -> list[Grid]:
        return self._plausible(from_spacing(self.detail, self.counts))

    @cached_property
    def readings(self) -> list[PageReading]:
        """All that pass. Lines are looked for in the pixels only if nothing else is sure, as that is slow."""
        if self._is_trimmed:
            return [check(self.drawn[0], self.detail)]
        found = self.checked([*self.drawn, *self.spaced])
        verdict = judge(found)
        if self.sketch.images and not (verdict and verdict.is_sure and not verdict.best.grid.from_pixels):
            found += self.checked(self._plausible(self._from_pixel_lines()))
        return found

    def checked(self, grids: Iterable[Grid]) -> list[PageReading]:
        return [reading for grid in grids if (reading := check(grid, self.detail)).passes]

    def _from_pixel_lines(self) -> Iterator[Grid]:
        sheet = self.detail.sheet
        for grid in from_lines(
            edges_of(sheet), Evidence.EDGES, lambda at: not sheet.inked(Rect(*at, 0, 0).grown(0.25))
        ):
            yield replace(grid, from_pixels=True)

    def _plausible(self, grids: Iterable[Grid]) -> list[Grid]:
        """Each once, and those that cover the most first."""
        found: dict[object, Grid] = {}
        zoom = max(self.page.box[2:]) / 297 if is_oversize(self.page.box[2:]) else 1.0
        largest = LARGEST[0] * zoom, LARGEST[1] * zoom
        for grid in map(Grid.tidied, grids):
            fits = all(self.page.box.contains(cell, 1.5) for cell in grid.cells) and grid.size[0] >= SMALLEST
            if self.counts:
                fits = fits and grid.counts[0] <= self.counts[0] and grid.counts[1] <= self.counts[1]
            if fits and (self.counts or grid.evidence in STATED or within(grid.size, largest)):
                found.setdefault((grid.evidence, *(round(4 * side) for cell in grid.cells for side in cell)), grid)
        return sorted(found.values(), key=lambda grid: -len(grid.cells) * math.prod(grid.size))[:_MOST_CHECKED]
