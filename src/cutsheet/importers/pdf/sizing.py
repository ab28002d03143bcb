"""Settles the size of a deck's cards from a few of its pages, or asks."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.core.geometry import Point
from cutsheet.definition.sizes import TRIMS
from cutsheet.importers.pdf.asking import BY_HAND, DrawnAnswer, DrawnCut, question
from cutsheet.importers.pdf.check import PageReading, check, is_prose
from cutsheet.importers.pdf.choice import PageVerdict, judge, worth_of
from cutsheet.importers.pdf.given import at_size, borrowed, laid_over
from cutsheet.importers.pdf.grids import LARGEST, STATED, Evidence, Grid, is_oversize, same_size, within
from cutsheet.importers.pdf.reader import PageReader
from cutsheet.importers.pdf.request import DeckRequest, describe_size
from cutsheet.importers.pdf.spacing import blocks, centred
from cutsheet.pictures.pdf.source import PdfSource


class _Vote(NamedTuple):
    reader: PageReader
    verdict: PageVerdict

    @property
    def weight(self) -> float:
        return float(self.verdict.best.area * 2**self.verdict.worth)

    @property
    def is_torn(self) -> bool:
        """Whether the page draws two sets of boxes, either of which could be its cards."""
        rivals = self.verdict.rivals if self.verdict.best.is_shown else []
        return any(not each.grid.from_pixels and each.stray < 0.05 and len(each.filled) > 1 for each in rivals)


def model_page(
    source: PdfSource, readers: Sequence[PageReader], request: DeckRequest, fronts: Grid | None, pos: Pos
) -> PageReading:
    """The cards of one of these pages, which have the size that the deck's have. `fronts` are those of another file,
    if this one has their backs."""
    size = request.cut or request.size
    if size and (stated := _elected(readers, request, size)):
        return stated.verdict.best
    found = None if request.cut else _elected(readers, request, None)
    if found and request.bleed is None:
        found = _with_bleed_checked(found, readers)
    if found and found.verdict.is_sure and _can_scale(found, request):
        return _without_bleed(found.verdict.best, request.bleed)
    if fronts and not request.grid and (behind := borrowed(readers[0], [fronts], request.mirror)) and behind.filled:
        return behind
    if size and (laid := _laid_over(readers, size, request, pos)):
        return laid
    if request.grid:
        best = (
            found.verdict.best if found and request.grid != (1, 1) else _divided(readers[0], request.grid, request, pos)
        )
        return _without_bleed(best, request.bleed)
    raise _doubt(source, found, readers, request, fronts, pos)


def _laid_over(readers: Sequence[PageReader], size: Point, request: DeckRequest, pos: Pos) -> PageReading | None:
    """Cards of the size that is given, where nothing marks them."""
    ways = [way for reader in readers for way in laid_over(reader, size, request)[:1]]
    best = max(ways, key=lambda way: way.area * 2 ** worth_of(way), default=None)
    if request.cut and not best:
        raise error(f"no card of {describe_size(size)} fits on these pages", pos, "correct `cut`")
    is_scaled_page = best and request.grid == (1, 1) and best.stray > 0.2
    return best if request.cut or (best and best.passes and not is_scaled_page) else None


def _doubt(
    source: PdfSource,
    found: _Vote | None,
    readers: Sequence[PageReader],
    request: DeckRequest,
    fronts: Grid | None,
    pos: Pos,
) -> GameError:
    if request.gap:
        return error("no cards were found with that `gap` between them", pos, "correct it, or give `grid` too")
    is_document = 2 * sum(is_prose(reader.detail) for reader in readers) > len(readers)
    if is_document and not (found and found.verdict.worth > 2):
        return error(f"no cards were found in {source.name}", pos, BY_HAND)
    rivals = [found.verdict.best, *found.verdict.rivals] if found else []
    if found and len(rivals) == len(rivals[0].filled) == 1 and rivals[0].stray > 0.1:  # it may be a large card's panel
        rivals[:0] = [
            check(Grid((box,), Evidence.EDGES), found.reader.detail) for box in blocks(found.reader.detail)[1:][-1:]
        ]
    return _which_size(source, found.reader if found else readers[0], [each.grid for each in rivals], request, fronts)


def _elected(readers: Sequence[PageReader], request: DeckRequest, size: Point | None) -> _Vote | None:
    """The clearest page, of those that agree on the size that has most behind it."""
    votes = [_Vote(reader, verdict) for reader in readers if (verdict := _verdict(reader, request, size))]
    groups = ([other for other in votes if other.verdict.best.grid.agrees(vote.verdict.best.grid)] for vote in votes)
    group = max(groups, key=lambda group: sum(vote.weight for vote in group), default=[])
    sure = sum(vote.weight for vote in group if vote.verdict.is_sure)
    doubted = sum(vote.weight for vote in group if vote.verdict.rivals and vote.verdict.best.is_shown)
    is_sure = sure > 2 * doubted and not any(vote.is_torn for vote in group)
    return max(group, key=lambda vote: (vote.verdict.is_sure == is_sure, vote.weight), default=None)


def _verdict(reader: PageReader, request: DeckRequest, size: Point | None) -> PageVerdict | None:
    """Among the readings that the keys allow."""
    readings = [reading for reading in reader.readings if _has_grid(reading, reader, request.grid)]
    if not size:
        return judge([reading for reading in readings if _has_gap(reading.grid, request.gap)])
    sized = [each for reading in readings if reading.stray < 0.3 and (each := at_size(reading, size))]
    sized = [each for each in sized if _has_gap(each.grid, request.gap)]
    best = max(sized, key=lambda each: worth_of(each) + (1 if each in readings else 0), default=None)
    return PageVerdict(best, worth_of(best), [], True) if best else None


def _with_bleed_checked(vote: _Vote, readers: Sequence[PageReader]) -> _Vote:
    """What was taken for bleed from the cards' size alone is in doubt if there is text in it."""
    best, details = vote.verdict.best, (reader.detail for reader in readers)
    if best.grid.size[0] > min(best.filled[0][2:]) - 1:
        return vote
    if not any(
        (each.text & each.covering(best.filled) & ~each.covering(best.grid.cells, 0.5)).any() for each in details
    ):
        return vote
    whole = replace(best, grid=replace(best.grid, cells=best.filled))
    return _Vote(vote.reader, PageVerdict(whole, vote.verdict.worth, [best], False))


def _has_grid(reading: PageReading, reader: PageReader, counts: tuple[int, int] | None) -> bool:
    """A page that is not full has fewer cards, which plainly show, and room for the rest."""
    grid = reading.grid
    if not counts or grid.counts == counts:
        return True
    has_room = all(counts[axis] * grid.pitch[axis] - grid.gap[axis] < reader.page.box[2 + axis] + 1 for axis in (0, 1))
    return has_room and reading.is_shown and reading.stray < 0.1


def _has_gap(grid: Grid, gap: Point | None) -> bool:
    return not gap or all(grid.counts[axis] == 1 or abs(grid.gap[axis] - gap[axis]) < 0.6 for axis in (0, 1))


def _can_scale(vote: _Vote, request: DeckRequest) -> bool:
    """Cards of another size than the one given are scaled to it. If the grid is given too, they must have its shape.
    Large cards on a vast page are likely to need scaling."""
    size, (short, long) = request.size, vote.verdict.best.grid.size
    if not size:
        return not (short > 100 and is_oversize(vote.reader.page.box[2:]))
    return not request.grid or abs(short / long * max(size) / min(size) - 1) < 0.04


def _without_bleed(reading: PageReading, bleed: float | None) -> PageReading:
    """Less the bleed that the cards are said to have, if that lies within what was found."""
    short, long = sorted(reading.filled[0][2:])  # as it was before any usual bleed was taken off
    if bleed is None or reading.grid.evidence in (*STATED, Evidence.OUTLINES) or short <= 3 * bleed:
        return reading
    return replace(reading, grid=reading.grid.resized((short - 2 * bleed, long - 2 * bleed)))


def _divided(reader: PageReader, counts: tuple[int, int], request: DeckRequest, pos: Pos) -> PageReading:
    """The grid that is given, on a page that does not bear it out. Only text counts against it."""
    if counts == (1, 1):
        return check(Grid((reader.page.box,), Evidence.PAGE), reader.detail)
    grids, gap = [], request.gap or (0.0, 0.0)
    for block in blocks(reader.detail):
        across, down = ((block[2 + axis] + gap[axis]) / counts[axis] - gap[axis] for axis in (0, 1))
        if min(across, down) > 5:
            grids.append(
                replace(centred(block, (across, down), counts, gap), evidence=Evidence.PARTS, from_pixels=False)
            )
    if not (ways := [way for way in reader.checked(grids) if way.crossed < 0.004]):
        message = f"a grid of {counts[0]} x {counts[1]} would cut through the text on page {reader.page.number}"
        raise error(message, pos, "correct `grid`, or give `margin` too, to place the cards yourself")
    return max(ways, key=worth_of)


def _which_size(
    source: PdfSource, reader: PageReader, rivals: Sequence[Grid], request: DeckRequest, fronts: Grid | None
) -> GameError:
    page, place = reader.page.box, (source, reader.page.number)
    grids: list[Grid] = []
    for grid in rivals:
        if len(grids) < 3 and not any(same_size(grid.size, other.size, 1.2) for other in grids):
            grids.append(grid)
    options = []
    for grid in grids:
        size = describe_size(grid.size if grid.cells[0].width < grid.cells[0].height else grid.size[::-1])
        keys = {"data.backs-grid": "{}x{}".format(*grid.counts)} if fronts else {"data.cut": size}
        options.append(DrawnAnswer(f"{size}, {grid.describe()} to a page", keys, {place: [*map(DrawnCut, grid.cells)]}))
    if grids and is_oversize(page[2:]) and not fronts:
        size = _like_poker(grids[0].cells[0][2:])
        words = f"{grids[0].describe()} to a page, to be scaled to {size}"
        options.insert(0, DrawnAnswer(words, {**options[0].keys, "size": size}, options[0].shown))
    elif len(grids) < 2:
        whole, shown = {"data.backs-grid" if fronts else "data.grid": "1x1"}, {place: [DrawnCut(page)]}
        if not grids or (within(page[2:], LARGEST) and not same_size(grids[0].size, page[2:], 1.2)):
            options.append(DrawnAnswer(f"Each page is one card, of {describe_size(page[2:])}", whole, shown))
        size = _like_poker(page[2:])
        options.append(DrawnAnswer(f"Each page is one card, to be scaled to {size}", whole | {"size": size}, shown))
    return question(source, request, f"what size are the cards in {source.name}?", options, BY_HAND)


def _like_poker(size: Point) -> str:
    """That shape, about as large as a poker card."""
    zoom = math.sqrt(math.prod(TRIMS["poker"]) / math.prod(size))
    return describe_size((round(size[0] * zoom), round(size[1] * zoom)))
