"""Finds the cards on every page, by holding each against a model page. Nothing but text is left out unasked."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from cutsheet.core.diagnostics import Pos, error, plural
from cutsheet.core.geometry import Point, Rect
from cutsheet.core.progress import report_reading
from cutsheet.importers.pdf.asking import BY_HAND, LEFT_OUT, DrawnAnswer, DrawnCut, question
from cutsheet.importers.pdf.cards import CardPage, cards_on, in_reading_order
from cutsheet.importers.pdf.check import PageReading, check, is_only_text, is_prose, left_over, missed, sample
from cutsheet.importers.pdf.choice import judge, worth_of
from cutsheet.importers.pdf.given import at_size, borrowed, in_block, laid_over, placed, suits
from cutsheet.importers.pdf.grids import (
    LARGEST,
    STATED,
    Evidence,
    Grid,
    near_size,
    overlap,
    same_size,
    size_name,
    within,
)
from cutsheet.importers.pdf.reader import PageReader
from cutsheet.importers.pdf.request import DeckRequest, page_list
from cutsheet.importers.pdf.sizing import model_page
from cutsheet.pictures.pdf.source import PdfSource
from cutsheet.tables.page_keys import PageChoice

_SAMPLE = 5  # pages on which every reading is tried


class PageSurvey:
    """`fronts` are the pages of fronts, if this file has their backs."""

    def __init__(self, source: PdfSource, request: DeckRequest, pos: Pos, fronts: Sequence[CardPage] = ()) -> None:
        self._source, self._request, self._pos, self._fronts = source, request, pos, fronts
        for number in (*request.skip.pages, *(page for page, _ in request.skip.places)):
            source.page(number, pos)  # which refuses one that is not there
        self._numbers = [n for n in request.pages or range(1, source.count + 1) if not request.skip.has(n)]
        self._unlike: dict[int, Grid | None] = {}  # pages, each with any pieces of its own
        self._beside: dict[int, list[Rect]] = {}
        self.pages: list[CardPage] = []  # those that hold cards, and the blank ones
        self.prose: list[int] = []
        self.evidence = Evidence.KEYS

    def read(self) -> list[CardPage]:
        request = self._request
        readers = {n: self._reader(n) for n in dict.fromkeys((*self._numbers[:2], *sample(self._numbers, _SAMPLE)))}
        model = None if request.margin or request.cuts else self._model(readers.values())
        has_scans = any(reader.is_scan for reader in readers.values())
        for done, number in enumerate(self._numbers):
            report_reading(done, len(self._numbers))
            reader = readers.pop(number, None) or self._reader(number, has_scans)
            if reader.sheet.is_blank:  # it may stand for backs, but not before the first fronts
                self.pages += [CardPage(number, reader.page.box)] if self.pages or self._fronts else []
            elif grid := self._on_page(reader, model) if model else placed(reader.page, request, self._pos):
                self.pages.append(self._cards(reader, grid))
        if not any(page.cards for page in self.pages):
            raise error(f"no cards were found in {self._source.name}", self._pos, BY_HAND)
        if model:
            self._ask_of_pages(model.grid)
            self._ask_of_the_rest()
        return self.pages

    def _reader(self, number: int, may_be_askew: bool = True) -> PageReader:
        return PageReader(self._source.page(number, self._pos), self._request.grid, may_be_askew)

    def _cards(self, reader: PageReader, grid: Grid) -> CardPage:
        page = cards_on(reader.detail, grid, self._request.bleed)
        skipped = [place for number, place in self._request.skip.places if number == page.number]
        if max(skipped, default=0) > len(grid.cells):
            raise error(f"page {page.number} has no place {max(skipped)}", self._pos, "correct `skip-pages`")
        return replace(page, cards=[card for card in page.cards if card.place not in skipped])

    def _model(self, readers: Iterable[PageReader]) -> PageReading:
        if not (inked := [reader for reader in readers if not reader.sheet.is_blank]):
            raise error(f"no cards were found in {self._source.name}", self._pos, BY_HAND)
        fronts = next((page.grid for page in self._fronts if page.grid), None)
        model = model_page(self._source, inked, self._request, fronts, self._pos)
        self.evidence = model.grid.evidence
        return model

    def _on_page(self, reader: PageReader, model: PageReading) -> Grid | None:
        """None for a page that holds no cards like the model's."""
        best, whole = None, self._source.page(model.page).box
        if model.grid.evidence is Evidence.PAGE and math.dist(whole, reader.page.box) < 0.1:
            return model.grid
        for reading in self._tries(reader, model):
            if reading.grid.evidence is Evidence.TRIM or not left_over(reading.grid, reader.detail):
                return _evened(reading.grid, model.grid)
            if not best or reading.stray < best.stray - 0.1:
                best = reading
        if not best:
            return self._on_unlike_page(reader, model)
        grid, is_told = _evened(best.grid, model.grid), self._request.grid or self._request.rest == "skip"
        return grid if is_told or self._fronts else self._with_the_rest(reader, grid)

    def _tries(self, reader: PageReader, model: PageReading) -> Iterator[PageReading]:
        """The readings of a page that pass, from the likeliest and quickest on."""
        if reader.page.number == model.page:
            yield model
        drawn = [grid for grid in reader.drawn if grid.agrees(model.grid) or grid.evidence is model.grid.evidence]
        yield from _like(model, reader.checked(drawn))
        behind = borrowed(reader, self._models(reader, model.grid), self._request.mirror, model.layout)
        behind = (
            behind if behind and suits(behind, model, reader) and self._fills_in_order(behind, model, reader) else None
        )
        may_shift = reader.is_scan or (model.grid.from_pixels and model.grid.evidence in STATED)
        if behind and not may_shift and behind.edged >= 0.8 * model.edged and behind.alike > 0.3:
            yield behind
        if behind or not is_prose(reader.detail):
            yield from self._slow_tries(reader, model, behind)

    def _fills_in_order(self, reading: PageReading, model: PageReading, reader: PageReader) -> bool:
        """Where the model's marks or edges are missing, the title on a cover must not pass for cards."""
        places = in_reading_order(reading.grid)
        before = self._fronts[len(self.pages) :][:1] or self.pages[-1:]
        is_behind = any(len(page.cards) == len(reading.filled) for page in before)
        is_first = len(reading.filled) > 1 and set(places[: len(reading.filled)]) == set(reading.filled)
        if reading.inked > 0.3 or is_behind or len(reading.filled) == len(places):
            return True
        is_unmarked = model.inked < 0.8 and model.grid.evidence not in STATED
        return min(reader.sheet.paper[0]) >= 200 and (is_first or is_unmarked)

    def _slow_tries(self, reader: PageReader, model: PageReading, behind: PageReading | None) -> Iterator[PageReading]:
        """Cards like the model's are not believed on a page that plainly shows others."""
        verdict = None if self._request.grid or self._request.cut else judge(reader.readings)
        own = verdict.best if verdict and verdict.is_sure else None
        found, before = _like(model, reader.readings), [behind] if behind else []
        found += in_block(reader, model.grid.size) if reader.is_scan else []  # which lies anywhere on the glass
        is_exact = bool(found) and (reader.is_scan or found[0] in reader.readings)
        for reading in [*found, *before] if is_exact else [*before, *found]:
            if not own or _frames(own, reading):
                yield reading
        if own and _stands_alone(own, model.grid.size):
            yield own

    def _on_unlike_page(self, reader: PageReader, model: PageReading) -> Grid | None:
        request, page, detail = self._request, reader.page, reader.detail
        if not detail.content[detail.window(page.box.grown(-10))].any():
            self.pages.append(CardPage(page.number, page.box))  # it has only the lines round empty places
            return None
        if request.rest == "keep" and (own := _own_pieces(reader)):
            return self._with_the_rest(reader, own)
        if request.pages or (self._is_stated_back(page.number) and not is_prose(detail)):
            forced = borrowed(reader, self._models(reader, model.grid), request.mirror)
            ways = [forced] if forced else laid_over(reader, model.grid.size, request)
            return ways[0].grid if ways else Grid((page.box,), Evidence.PAGE)
        written = detail.extent(detail.content) or page.box
        fits_a_card = within(written[2:], model.grid.size) and self.pages  # as the last card of a deck would
        if is_prose(detail) or (model.edged > 0.8 and is_only_text(detail) and not fits_a_card):
            self.prose.append(page.number)
        else:
            self._unlike[page.number] = _own_pieces(reader)
        return None

    def _models(self, reader: PageReader, model: Grid) -> list[Grid]:
        """The cards of this page's fronts, or of the page before, and then the model's."""
        for page in self._fronts[len(self.pages) :][:1] or self.pages[-1:]:
            if page.grid and page.grid.agrees(model) and same_size(page.box[2:], reader.page.box[2:], 3.0):
                return [page.grid] if len(page.grid.cells) >= len(model.cells) else [page.grid, model]
        return [model]

    def _is_stated_back(self, number: int) -> bool:
        backs, index = self._request.backs, len(self.pages)
        if isinstance(backs, PageChoice):
            return backs.has(number)
        places = {"duplex": index % 2 == 1, "last-page": number == self._numbers[-1], "first-page": index == 0}
        return bool(self._fronts) or places.get(backs or "", False)

    def _with_the_rest(self, reader: PageReader, grid: Grid) -> Grid:
        """With any cards of other sizes that lie beside these. Anything else is kept if that is given, or noted."""
        is_kept = self._request.rest == "keep"
        grid = replace(grid, cells=(*grid.cells, *missed(grid, reader.detail)))
        if left_over(grid, reader.detail):
            cells = _with_boxes(grid.cells, reader, lambda each: is_kept or _stands_alone(each, grid.size))
            grid = replace(grid, cells=cells)
        if (rest := left_over(grid, reader.detail)) and not is_kept:
            self._beside[reader.page.number] = rest
        return replace(grid, cells=(*grid.cells, *rest)) if is_kept else grid

    def _ask_of_pages(self, model: Grid) -> None:
        if not self._unlike:
            return
        source, pages = self._source, page_list(self._unlike)
        crossed_out = {(source, n): [DrawnCut(source.page(n).box, "left out", LEFT_OUT)] for n in self._unlike}
        options = [
            DrawnAnswer(f"Leave out {pages}", {"data.skip-pages": self._request.skip.plus(self._unlike)}, crossed_out)
        ]
        if own := {(source, n): [*map(DrawnCut, grid.cells)] for n, grid in self._unlike.items() if grid}:
            words = f"Cut {page_list(n for _, n in own)} into pieces of their own size"
            options.append(DrawnAnswer(words, {"data.rest": "keep"}, own))
        kept = PageChoice().plus([*self._unlike, *(page.number for page in self.pages)])
        cut = {(source, n): [*map(DrawnCut, model.cells)] for n in self._unlike}
        options.append(DrawnAnswer(f"Cut {pages} like the others", {"data.pages": kept}, cut))
        message = f"no cards like the others were found on {pages}. What is to be done?"
        raise question(source, self._request, message, options, "give those pages a component of their own")

    def _ask_of_the_rest(self) -> None:
        if not self._beside:
            return
        beside = {(self._source, number): boxes for number, boxes in self._beside.items()}
        crossed_out = {page: [DrawnCut(box, "left out", LEFT_OUT) for box in boxes] for page, boxes in beside.items()}
        cut = {page: [*map(DrawnCut, boxes)] for page, boxes in beside.items()}
        options = [
            DrawnAnswer("No, leave it out", {"data.rest": "skip"}, crossed_out),
            DrawnAnswer(f"Yes, as {plural(sum(map(len, cut.values())), 'more piece')}", {"data.rest": "keep"}, cut),
        ]
        message = f"something lies beside the cards on {page_list(self._beside)}. Is it to be printed?"
        raise question(self._source, self._request, message, options, BY_HAND)


def _like(model: PageReading, readings: Sequence[PageReading]) -> list[PageReading]:
    """The best two that have the model's size, or stand for cards that do."""
    size, is_uneven = model.grid.size, not model.grid.is_even
    readings = [each for each in readings if each.grid.evidence is not Evidence.SPACING]  # which shows no place
    sized = (each if is_uneven and near_size(each.grid.size, size) else at_size(each, size) for each in readings)
    shown = [each for each in sized if each and (not each.grid.from_pixels or each.edged >= 0.8 * model.edged)]
    return sorted(shown, key=lambda each: (each not in readings, -len(each.filled), -worth_of(each)))[:2]


def _frames(own: PageReading, other: PageReading) -> bool:
    """Whether what a page shows of itself is just a frame within each of the other's cards, or round it. Backs
    that run into one another may show as fewer cards."""
    if other.alike > 0.8 and own.grid.from_pixels and len(own.filled) < len(other.filled):
        return True
    is_framed = (any(a.contains(b, 3.0) or b.contains(a, 3.0) for b in other.filled) for a in own.filled)
    return len(own.filled) == len(other.filled) and all(is_framed)


def _stands_alone(reading: PageReading, usual: Point) -> bool:
    """Whether these are surely cards, although the deck's have another size. A table in the rules is not."""
    grid = reading.grid
    if grid.evidence in (*STATED, Evidence.PAGE):
        return grid.evidence is not Evidence.MARKS or (reading.stray < 0.1 and within(grid.size, LARGEST))
    return near_size(grid.size, usual) or (bool(size_name(grid.size, 1.1)) and not grid.from_pixels)


def _with_boxes(cells: Sequence[Rect], reader: PageReader, is_card: Callable[[PageReading], bool]) -> tuple[Rect, ...]:
    """These cells, and then the boxes that are drawn clear of them, from the largest on."""
    found = list(cells)
    for grid in sorted(reader.drawn, key=lambda grid: -math.prod(grid.size)):
        reading = check(grid, reader.detail)
        if reading.edged > 0.9 and grid.shape == "rect" and grid.size[0] > 20 and is_card(reading):
            found += [cell for cell in reading.filled if not any(overlap(cell, other, 1.0) for other in found)]
    return tuple(found)


def _own_pieces(reader: PageReader) -> Grid | None:
    """What a page that is unlike the others may be cut into."""
    if (verdict := judge(reader.readings)) and verdict.is_sure and verdict.best.stray < 0.15:
        return verdict.best.grid
    grid = Grid(_with_boxes([], reader, lambda each: within(each.grid.size, LARGEST)), Evidence.EDGES)
    return grid if grid.cells and check(grid, reader.detail).stray < 0.15 else None


def _evened(grid: Grid, model: Grid) -> Grid:
    """With one size for the cards that differ from it only by the errors of measuring."""
    resized = grid.resized(model.size).cells
    cells = (new if same_size(old[2:], model.size, 1.0) else old for old, new in zip(grid.cells, resized, strict=True))
    return replace(grid, cells=tuple(cells))
