"""The cards in the places that were found on a page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from cutsheet.core.geometry import Rect
from cutsheet.importers.pdf.detail import Detail, Vector
from cutsheet.importers.pdf.grids import Evidence, Grid
from cutsheet.importers.pdf.sketch import Sketch, Writing, words_in
from cutsheet.pictures.pdf.excerpt import CardPlace

_UNSURE_EDGE = 0.3  # of a card that was found in pixels: it may hold paper, a cut line or a neighbour
_BLURRED_EDGE = 0.15  # of any card: viewers and printers round a clip outwards, to take in a pixel of its neighbour
_SAME = 60  # of 255, in any pixel of two small pictures of one design, whose edges fall on other pixels
_SAME_WITH_WORDS = 90


@dataclass(frozen=True, eq=False)
class CardOnPage:
    page: int
    place: int  # from 1, in reading order, empty places included
    cell: Rect
    cutout: CardPlace  # as it lies
    turn: int | None  # of its writing, if that is clear
    words: tuple[str, ...]
    content: Rect  # the box round its writing and other detail
    look: NDArray[np.uint8] = field(repr=False)
    layout: Vector = field(repr=False)

    def upright(self, turn: int) -> CardPlace:
        """As a card whose top is turned that far clockwise on the page."""
        _, _, width, height, skew, *_ = self.cutout
        width, height = (height, width) if turn % 180 else (width, height)
        return self.cutout._replace(width=width, height=height, turn=skew + turn % 360)

    def is_like(self, other: CardOnPage) -> bool:
        most = _SAME_WITH_WORDS if self.words else _SAME
        return self.words == other.words and np.abs(self.look.astype(np.int16) - other.look).max() <= most


@dataclass(eq=False)
class CardPage:
    """A blank page has no grid and no cards."""

    number: int
    box: Rect
    caption: tuple[str, ...] = ()  # the words beside its cards
    grid: Grid | None = None
    cards: list[CardOnPage] = field(default_factory=list)
    has_middle_line: bool = False  # that sticks out between its cards where no other does, as a fold's would

    @property
    def is_uniform(self) -> bool:
        return all(card.is_like(self.cards[0]) for card in self.cards[1:])


def cards_on(detail: Detail, grid: Grid, bleed: float | None) -> CardPage:
    """`bleed` is what the cards are said to have. Otherwise it is measured."""
    sheet, page, sketch = detail.sheet, detail.sheet.page, detail.sketch
    cells = in_reading_order(grid)
    is_whole = grid.evidence in (Evidence.TRIM, Evidence.PAGE)
    is_covered = is_whole or (min(sheet.paper[0]) < 200 and grid.evidence in (Evidence.OTHER_PAGES, Evidence.KEYS))
    *written, all_words = words_in(page, [*(cell.grown(-1) for cell in cells), page.box])
    cards = []
    for place, (cell, words) in enumerate(zip(cells, written, strict=True), 1):
        if not (is_covered or words or sheet.holds_card(cell)):
            continue
        own = _own_bleed(detail, grid, cell) if bleed is None else bleed
        if not own and not is_whole:
            own = -_UNSURE_EDGE if grid.from_pixels else -_cut_line(sketch, cell)
        radius = grid.radius + 0.5 if grid.radius > 0.5 and own <= 0 else 0.0
        cutout = CardPlace(*sheet.to_page.apply(cell.center), cell.width, cell.height, sheet.skew, own, radius)
        turn = _turn_in(sketch.texts, cell)
        turn = _image_turn(sketch, cell) if turn is None else turn
        content = detail.extent(detail.fine, cell.grown(-1.5)) or cell.centered(1, 1)
        looks = np.asarray(sheet.look(cell)), detail.layout(cell)
        cards.append(CardOnPage(page.number, place, cell, cutout, turn, tuple(sorted(words)), content, *looks))
    caption = Counter(all_words) - Counter(word for words in written for word in words)
    return CardPage(page.number, page.box, tuple(caption), grid, cards, _has_middle_line(sketch, grid.extent))


def _has_middle_line(sketch: Sketch, block: Rect) -> bool:
    offsets = [line.at - block.center[0] for line in sketch.upright if line.start < block.y - 2]
    offsets += [line.at - block.center[1] for line in sketch.level if line.start < block.x - 2]
    return len(offsets) == 1 and abs(offsets[0]) < 1


def in_reading_order(grid: Grid) -> list[Rect]:
    cells = sorted(grid.cells, key=lambda cell: cell.y)
    rows = {cell: next(c.y for c in cells if cell.y - c.y < grid.size[0] / 2) for cell in cells}
    return sorted(cells, key=lambda cell: (rows[cell], cell.x))


def _own_bleed(detail: Detail, grid: Grid, cell: Rect) -> float:
    page = detail.sheet.page
    if grid.evidence in (Evidence.TRIM, Evidence.PAGE):
        return page.bleed if page.trim else min(cell.x, cell.y)
    return max(0.0, detail.sheet.bleed(cell, grid.cells) - (_UNSURE_EDGE if grid.from_pixels else _BLURRED_EDGE))


def _cut_line(sketch: Sketch, cell: Rect) -> float:
    """How far a line that is drawn along the cut reaches into the card. It would show after any slip of the knife."""
    reaches = [_BLURRED_EDGE]
    for lines, low, high, middle in (
        (sketch.upright, cell.x, cell.right, cell.center[1]),
        (sketch.level, cell.y, cell.bottom, cell.center[0]),
    ):
        for line in lines:
            depth = min(line.at - low, high - line.at)
            if abs(depth) < 0.4 and line.start < middle < line.end:
                reaches.append(depth + max(line.width, 0.1) / 2 + 0.05)
    return max(reaches)


def _turn_in(writings: Sequence[Writing], cell: Rect) -> int | None:
    weights: Counter[int] = Counter()
    for box, turn in writings:
        if cell.holds(box.center):
            weights[turn] += round(box.width * box.height) + 1
    return next((turn for turn, weight in weights.items() if weight > 0.7 * weights.total()), None)


def _image_turn(sketch: Sketch, cell: Rect) -> int | None:
    """An image that is placed upright may have been drawn any way up, so only a turned one tells."""
    own = [image for image in sketch.images if image.box.width * image.box.height < 1.5 * cell.width * cell.height]
    return _turn_in(own, cell) or None
