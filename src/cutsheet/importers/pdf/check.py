"""The one check of a proposal for a page: do its cuts follow edges or cross writing, does it leave ink outside, and are
its cards alike?"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from statistics import fmean
from typing import TypeVar

import numpy as np

from cutsheet.core.geometry import Rect
from cutsheet.importers.pdf.detail import Detail, Map, Vector, spread
from cutsheet.importers.pdf.grids import CARD_PAGE, STATED, Evidence, Grid, size_name, within

_T = TypeVar("_T")

_SAMPLE = 24  # cards of a page that are looked at
_BLEED = 4.0  # ink so near a card may be its bleed
_LEFT_OVER = 14.0  # anything as thick as this is more than a heading or a note
_MOST_CROSSED = 0.012
_SHAPES = {"circle": (1.0, 72, 0), "hex": (2 / math.sqrt(3), 6, 0), "pointy-hex": (math.sqrt(3) / 2, 6, 30)}


@dataclass(frozen=True)
class PageReading:
    """A proposal, and what the page says of it. Each number is a share, from 0 to 1."""

    grid: Grid
    filled: tuple[Rect, ...] = ()  # the cells that are not empty
    edged: float = 0.0  # of its cuts, that run along an edge
    inked: float = 0.0  # of its cuts, that run along an edge or through solid ink
    crossed: float = 0.0  # of its cuts, that go through writing or other detail
    stray: float = 1.0  # of the page's content, that lies on no card
    spill: float = 0.0  # of the page's fine detail, that lies just outside the cuts
    hollow: float = 0.0  # of its cards, that hold nothing but straight lines
    alike: float = 0.0  # how far neighbours have one layout
    page: int = 0
    layout: Vector | None = field(default=None, compare=False)  # that its cards have on average

    @property
    def passes(self) -> bool:
        """Text may run over a cut that is marked or drawn, and a heading may outweigh one such card."""
        if self.grid.evidence is Evidence.TRIM:
            return True
        is_loose = not self.grid.is_even and self.edged < 0.96 and self.grid.evidence is not Evidence.OTHER_PAGES
        if is_loose or (self.hollow > 0.9 and self.grid.from_pixels):
            return False
        is_drawn = self.grid.evidence in STATED or (self.edged > 0.9 and not self.grid.from_pixels)
        most_crossed, most_stray = (3 * _MOST_CROSSED, 0.9) if is_drawn else (_MOST_CROSSED, 0.6)
        return bool(self.filled) and self.crossed <= most_crossed and self.stray < most_stray

    @cached_property
    def is_shown(self) -> bool:
        """Whether the page shows where these cards end."""
        grid, is_usual = self.grid, bool(size_name(self.grid.size, 0.4))
        if grid.evidence in (*STATED, Evidence.PAGE):
            return grid.evidence in STATED or within(grid.size, CARD_PAGE) or self.inked > 0.9
        most_spill = 0.2 if grid.evidence is Evidence.OUTLINES and is_usual else 0.04  # a heading may lie close
        if (len(self.filled) == 1 and not is_usual and grid.from_pixels) or self.spill > most_spill:
            return False
        if not grid.from_pixels:
            is_set = self.alike > 0.45 and (max(grid.gap) < 2 or grid.evidence is Evidence.PICTURES)
            return self.inked > 0.7 or is_set or is_usual
        return self.edged > 0.8 or (self.alike > 0.45 and (self.inked > 0.85 or is_usual))

    @property
    def area(self) -> float:
        return sum(cell.width * cell.height for cell in self.filled)


def sample(items: Sequence[_T], most: int = _SAMPLE) -> Sequence[_T]:
    """Up to so many, spread evenly, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[round(n * (len(items) - 1) / (most - 1))] for n in range(most)]


def check(grid: Grid, detail: Detail) -> PageReading:
    is_page = grid.evidence in (Evidence.TRIM, Evidence.PAGE)
    filled = grid.cells if is_page else tuple(filter(detail.sheet.holds_card, grid.cells))
    if not filled and grid.evidence is Evidence.OTHER_PAGES and min(detail.sheet.paper[0]) < 200:
        filled = grid.cells  # a page of one colour is plain backs
    if not filled:
        return PageReading(grid)
    # Pictures meet along a drawn edge as a matter of course, so only text counts against one.
    is_drawn = not grid.from_pixels and grid.evidence is not Evidence.OTHER_PAGES
    sides = [side for cell in sample(filled) for side in _sides(cell, detail, is_drawn)]
    sides = sides or [(1.0, _rim_ink(detail), 0.0)]
    edged, inked, crossed = (fmean(each) for each in zip(*sides, strict=True))
    if edged < 0.7 and (shape := _shape_of(grid, sample(filled, 6), detail)):
        grid, edged, inked, crossed = replace(grid, shape=shape), 1.0, 1.0, 0.0
    elif not grid.shape:
        return PageReading(grid)
    near = detail.covering(filled, _BLEED)
    stray = max(_share(detail.content, ~near), _share(detail.fine, ~near) / 2)
    spill = _share(detail.fine, near & ~detail.covering(filled, 1.0))
    stray = 0.0 if grid.evidence is Evidence.TRIM else stray
    hollow = fmean(not detail.content[detail.window(cell.grown(-2))].any() for cell in sample(filled))
    cells = sorted(filled, key=lambda cell: (round(cell.y / filled[0].height), cell.x))[: 2 * _SAMPLE]
    layouts = np.array([detail.layout(cell) for cell in cells])
    alike, usual = _alike(cells, layouts, is_drawn and min(grid.gap) > 1.5), layouts.mean(axis=0)
    usual /= max(1e-6, np.linalg.norm(usual))
    return PageReading(
        grid, filled, edged, inked, crossed, stray, spill, hollow, alike, detail.sheet.page.number, usual
    )


def _share(marks: Map, part: Map) -> float:
    return int(np.count_nonzero(marks & part)) / max(1, int(np.count_nonzero(marks)))


def left_over(grid: Grid, detail: Detail) -> list[Rect]:
    """What lies beside these cards, but for marks, headings and a few lines of text."""
    if places := missed(grid, detail):
        return places
    rest = detail.content & ~detail.covering(grid.cells, _BLEED + 2)
    patches = detail.patches(rest, gap=round(4 * detail.per_mm))
    found = [box for box in patches if min(box[2:]) >= _LEFT_OVER and rest[detail.window(box)].mean() > 0.05]
    taken = detail.covering([*grid.cells, *found])
    for box in (box.rect for box in detail.sketch.boxes if box.is_outline and min(box.rect[2:]) > 20):
        inside = detail.window(box.grown(-2))
        if not taken[inside].any() and detail.sheet.holds_card(box):
            found.append(box)
            taken[inside] = True
    return found


def missed(grid: Grid, detail: Detail) -> list[Rect]:
    """The places next to these that hold the like of their cards."""
    taken, found = detail.covering(grid.cells), []
    for cell in grid.cells:
        for axis, way in product((0, 1), (-1, 1)):
            step = way * grid.pitch[axis]
            place = Rect(cell.x + step * (1 - axis), cell.y + step * axis, cell.width, cell.height)
            inside = detail.window(place.grown(-2))
            is_free = detail.sheet.page.box.contains(place, 3.0) and not taken[inside].any()
            if is_free and detail.sheet.holds_card(place) and detail.layout(place) @ detail.layout(cell) > 0.5:
                found.append(place.intersection(detail.sheet.page.box) or place)
                taken[inside] = True
    return found


def is_prose(detail: Detail) -> bool:
    """Whether a page is one of running text, whose long lines are together more than a centimetre high."""
    return bool(np.count_nonzero(detail.text.mean(axis=1) > 0.25) > 10 * detail.per_mm) and is_only_text(detail)


def is_only_text(detail: Detail) -> bool:
    """Whether a page has no table or picture to speak of."""
    texts = detail.covering([text.box for text in detail.sketch.texts], 1.5)
    pictures = sum(box.width * box.height for box in detail.patches(detail.content & ~texts, 4) if min(box[2:]) > 20)
    ruled = sum(line.length for line in detail.sketch.upright if line.length > 20)
    drawn = np.count_nonzero(detail.content & ~texts) / detail.per_mm**2  # as tokens are, however small each is
    return bool(detail.sketch.texts and pictures < 1500 and drawn < 800 and ruled < 100)


def _sides(cell: Rect, detail: Detail, only_text: bool) -> Iterator[tuple[float, float, float]]:
    """How much of each cut is edged, inked and crossed, clear of the corners. The page's own edge needs no cut."""
    middle = detail.window(cell.centered(0.8 * cell.width, 0.8 * cell.height))
    fine = detail.text if only_text else detail.fine
    for axis, places in enumerate(((cell.x, cell.right), (cell.y, cell.bottom))):
        straight, ink, marks = (each.T if axis else each for each in (detail.straight[axis], detail.ink, fine))
        along = middle[axis]
        for at in (round(place * detail.per_mm) for place in places):
            if 3 <= at <= ink.shape[1] - 3 and ink[along].size:
                edged = straight[along, at - 1 : at + 1].any(axis=1)
                crossed = marks[along, at - 3 : at - 1].any(axis=1) & marks[along, at + 1 : at + 3].any(axis=1)
                yield edged.mean(), (edged | ink[along, at]).mean(), (crossed if only_text else crossed & ~edged).mean()


def _rim_ink(detail: Detail) -> float:
    """How much of the page's edge is not white."""
    inner = detail.covering([detail.sheet.page.box], -1.0)
    return 1.0 if min(detail.sheet.paper[0]) < 235 else float(detail.ink[~inner].mean())


def _shape_of(grid: Grid, cells: Sequence[Rect], detail: Detail) -> str:
    """The shape whose outline runs along edges in all these cells, if there is one. Hexagons of one colour may meet
    with no edge between them."""
    corners_of_cells = [Rect(*corner, 0, 0).grown(0.5) for cell in cells for corner in cell.grown(-1.5).corners]
    if grid.shape == "rect" and fmean(detail.ink[detail.window(box)].any() for box in corners_of_cells) > 0.05:
        return ""
    for name, (aspect, corners, turn) in _SHAPES.items():
        if all(abs(cell.width / cell.height / aspect - 1) < 0.03 for cell in cells):
            ring = np.exp(1j * np.radians(turn + np.arange(corners + 1) * 360 / corners))
            ring = np.interp(np.linspace(0, corners, 72), np.arange(corners + 1), ring)
            points = np.concatenate([complex(*c.center) + ring * max(c[2:]) / 2 for c in cells]) * detail.per_mm
            rows, columns = points.imag.astype(int), points.real.astype(int)
            near = spread(detail.edges, 1).take(rows * detail.edges.shape[1] + columns, mode="clip")
            is_solid = grid.shape != "rect" or detail.ink[detail.window(cells[0])].mean() > 0.4
            if near.mean() > (0.65 if corners == 6 and is_solid else 0.92):
                return name
    return ""


def _alike(cells: Sequence[Rect], layouts: Vector, is_apart: bool) -> float:
    """Of neighbours across, or of neighbours down if those are less alike, as the parts of one card are. Cards
    that are drawn apart are no such parts, and their neighbours one way may be their backs."""
    middles = np.array([cell.center for cell in cells])
    steps = middles[np.newaxis] - middles[:, np.newaxis]
    means = []
    for axis in (0, 1):
        is_next = (steps[..., axis] > cells[0][2 + axis] / 2) & (abs(steps[..., 1 - axis]) < cells[0][3 - axis] / 2)
        nearest = np.where(is_next, steps[..., axis], np.inf).argmin(axis=1)
        if (has_next := is_next.any(axis=1)).any():
            means.append(float((layouts * layouts[nearest]).sum(axis=1)[has_next].mean()))
    return max(0.0, (max if is_apart else min)(means, default=0.4))
