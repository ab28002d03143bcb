"""The cards in the places that were found on a page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from PIL import Image, ImageChops, ImageFilter, ImageStat

from cutsheet.core.geometry import Rect
from cutsheet.importers.pdf.detect import Choice, Detector
from cutsheet.importers.pdf.grids import Evidence, Grid
from cutsheet.importers.pdf.sketch import Sketch, Writing, words_in
from cutsheet.pictures.pdf.excerpt import CardPlace

_UNSURE_EDGE = 0.3  # of a card that was found in pixels: it may hold paper, a cut line or a neighbour
_BLURRED_EDGE = 0.15  # of any card: viewers and printers round a clip outwards, to take in a pixel of its neighbour
_SAME = 36  # of 255, in any pixel of two small pictures of one design


@dataclass(frozen=True, eq=False)
class CardOnPage:
    page: int
    place: int  # from 1, in reading order, empty places included
    cell: Rect
    cutout: CardPlace  # as it lies
    turn: int | None  # of its writing, if that is clear
    words: str
    look: Image.Image = field(repr=False)

    def upright(self, turn: int) -> CardPlace:
        """As a card whose top is turned that far clockwise on the page."""
        _, _, width, height, skew, *_ = self.cutout
        width, height = (height, width) if turn % 180 else (width, height)
        return self.cutout._replace(width=width, height=height, turn=skew + turn % 360)

    def differs_from(self, other: CardOnPage) -> float:
        """On average, from 0 to 255."""
        return sum(ImageStat.Stat(self._difference(other)).mean) / 3

    def differs_in_layout(self, other: CardOnPage) -> float:
        """The same for where they have edges, whatever their colours."""
        return ImageStat.Stat(ImageChops.difference(self._edges, other._edges.resize(self._edges.size))).mean[0]

    @cached_property
    def _edges(self) -> Image.Image:
        edges = self.look.filter(ImageFilter.FIND_EDGES).convert("L").point(lambda level: 255 * (level > 24))
        return edges.crop((1, 1, edges.width - 1, edges.height - 1))

    def is_like(self, other: CardOnPage) -> bool:
        return sorted(self.words) == sorted(other.words) and max(self._difference(other).tobytes()) <= _SAME

    def _difference(self, other: CardOnPage) -> Image.Image:
        return ImageChops.difference(self.look, other.look.resize(self.look.size))


@dataclass(eq=False)
class CardPage:
    """A blank page has no grid and no cards."""

    number: int
    box: Rect
    words: str
    grid: Grid | None = None
    cards: list[CardOnPage] = field(default_factory=list)

    @cached_property
    def is_uniform(self) -> bool:
        return all(card.is_like(self.cards[0]) for card in self.cards[1:])


def cards_on(detector: Detector, choice: Choice, bleed: float | None) -> CardPage:
    """`bleed` is what the cards are said to have. Otherwise it is measured."""
    (grid, sheet, from_pixels), page, sketch = choice, detector.page, detector.sketch
    cells = sorted(grid.cells, key=lambda cell: cell.y)
    rows = {cell: next(c.y for c in cells if cell.y - c.y < grid.size[0] / 2) for cell in cells}
    is_whole = grid.evidence in (Evidence.TRIM, Evidence.PAGE)
    is_covered = is_whole or (
        min(sheet.paper[0]) < 200 and grid.evidence in (Evidence.OTHER_PAGES, Evidence.KEYS, Evidence.GUESS)
    )
    cards, words = [], dict(zip(cells, words_in(page, [cell.grown(-1) for cell in cells]), strict=True))
    for place, cell in enumerate(sorted(cells, key=lambda cell: (rows[cell], cell.x)), 1):
        if not (is_covered or sheet.holds_card(cell)):
            continue
        if is_whole:
            own = page.bleed if page.trim else min(cell.x, cell.y)
        else:
            own = max(0.0, sheet.bleed(cell, cells) - (_UNSURE_EDGE if from_pixels else _BLURRED_EDGE))
        own = own if bleed is None else bleed
        if not own and not is_whole:
            own = -_UNSURE_EDGE if from_pixels else -_cut_line(sketch, cell)
        radius = grid.radius + 0.5 if grid.radius > 0.5 and own <= 0 else 0.0
        cutout = CardPlace(*sheet.to_page.apply(cell.center), cell.width, cell.height, sheet.skew, own, radius)
        turn = _turn_in(sketch.texts, cell)
        turn = _image_turn(sketch, cell) if turn is None else turn
        cards.append(CardOnPage(page.number, place, cell, cutout, turn, words[cell], sheet.look(cell)))
    return CardPage(page.number, page.box, sketch.words, grid, cards)


def designs(cards: Sequence[CardOnPage], most: int = 40) -> list[CardOnPage]:
    """One card of each design, up to so many."""
    found: list[CardOnPage] = []
    for card in cards:
        if len(found) < most and not any(card.is_like(other) for other in found):
            found.append(card)
    return found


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
    for writing in writings:
        if cell.contains(Rect(*writing.middle, 0, 0)):
            weights[writing.turn] += round(writing.weight) + 1
    return next((turn for turn, weight in weights.items() if weight > 0.7 * weights.total()), None)


def _image_turn(sketch: Sketch, cell: Rect) -> int | None:
    """An image that is placed upright may have been drawn any way up, so only a turned one tells."""
    return _turn_in([image for image in sketch.images if image.weight < 1.5 * cell.width * cell.height], cell) or None
