"""Pieces to a plan of sheets: the fewest sheets first, then room for a label, then as much bleed as is left."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from cutsheet.diagnostics import GameError, Problem, error
from cutsheet.geometry import Point
from cutsheet.impose.cutouts import LEAST_BLEED, cutouts, fitted, least_batch
from cutsheet.impose.cuts import find_cuts
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.imposition import Cutout, Forme, Plan, Sheet
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.packing import TACTICS, Bin, Block, first_block, pack
from cutsheet.impose.printable_area import PrintableArea, flat_area, folded_areas
from cutsheet.impose.step_repeat import Batch, slots
from cutsheet.outline import Outline
from cutsheet.piece import BLEED, Piece

MOST_CUTOUTS = 200_000
_BLEED_STEP = 0.025
_FURTHEST_SHIFT = 15.0  # a part-filled sheet is not centred, so that its offcut is large enough to use

_Filled = tuple[Forme, tuple[Cutout, ...]]
_Route = Callable[[Cutout], Sequence[PrintableArea]]  # the areas that a cutout may go in, best first


def impose(pieces: Iterable[Piece], options: PrintOptions) -> Plan:
    """Place every piece `count` times for each copy of the game, or raise a GameError that says what would fit."""
    pieces = [piece for piece in pieces if piece.count]
    stocks: dict[str, list[Cutout]] = defaultdict(list)
    for piece in pieces:
        for cutout in cutouts(piece, options):
            stocks[cutout.stock].append(cutout)
    _check(stocks.values(), options)
    order = {outline: index for index, outline in enumerate(dict.fromkeys(piece.outline for piece in pieces))}
    sheets: list[Sheet] = []
    for stock, some in stocks.items():
        filled = min((_fill(some, route, options) for route in _routes(some, options)), key=len)
        filled.sort(key=lambda sheet: _place_in_game(sheet[1][0], order))
        sheets += [Sheet(number, stock, *sheet) for number, sheet in enumerate(filled, len(sheets) + 1)]
    return Plan(options, tuple(sheets))


def _place_in_game(cutout: Cutout, order: dict[Outline, int]) -> tuple[int, ...]:
    """Sheets are packed largest piece first, but printed in the game's order."""
    return order[cutout.piece.outline], *((cutout.part.row, cutout.part.column) if cutout.part else ())


def _check(stocks: Iterable[Sequence[Cutout]], options: PrintOptions) -> None:
    """Raises one error for each component that does not fit the paper."""
    problems: dict[str, Problem] = {}
    total = 0
    for some in stocks:
        route = _routes(some, options)[0]
        for cutout in some:
            try:
                total += len(fitted(cutout, route(cutout), options)[1]) * cutout.piece.count * options.copies
            except GameError as failure:
                problems.setdefault(failure.problems[0].message, failure.problems[0])
    if problems:
        raise GameError(*problems.values())
    if total > MOST_CUTOUTS:
        remedy = f"print at most {MOST_CUTOUTS:,} at a time: lower the counts or --copies, or use --only"
        raise error(f"that would be {total:,} pieces to cut out", remedy=remedy)


def _routes(some: Sequence[Cutout], options: PrintOptions) -> list[_Route]:
    """The ways to share out one stock between flat and folded sheets."""
    flat = (flat_area(options),)
    backed = {cutout.piece.component for cutout in some if cutout.back} if options.layout == "fold" else set()
    if not backed:
        return [lambda _: flat]

    def route(halves: Sequence[PrintableArea], mixed: bool) -> _Route:
        """A component with any back is folded throughout, so that its pieces are equally thick. If `mixed`, pieces
        without backs may join it, which can save a sheet. Nets never do, as they are too stiff when doubled."""
        allowed = (*halves, *flat) if mixed else flat
        return lambda cutout: halves if cutout.piece.component in backed else flat if cutout.dieline.folds else allowed

    halves, others = folded_areas(options), any(cutout.piece.component not in backed for cutout in some)
    return [route(order, mixed) for mixed in (False, True)[: 1 + others] for order in (halves, halves[::-1])]


def _fill(some: Sequence[Cutout], route: _Route, options: PrintOptions) -> list[_Filled]:
    areas: dict[PrintableArea, dict[Dieline, list[Cutout]]] = defaultdict(lambda: defaultdict(list))
    for cutout in some:
        area, parts = fitted(cutout, route(cutout), options)
        for part in parts:
            areas[area][part.dieline] += [part] * cutout.piece.count
    filled = []
    for area, groups in areas.items():
        queues = {dieline: iter(group * options.copies) for dieline, group in groups.items()}
        batches = [least_batch(dieline, len(group) * options.copies, options) for dieline, group in groups.items()]
        bins = _packed(batches, area, automatic=options.bleed is None)
        # A batch fills its own sheets before the gaps in others, so that it comes off the printer in order.
        filled_first = [list(_taken_for(one.blocks[:1], queues)) for one in bins]
        formes = _formes(bins, area)
        filled += [
            (formes[one], (*own, *_taken_for(one.blocks[1:], queues)))
            for one, own in zip(bins, filled_first, strict=True)
        ]
    return filled


def _taken_for(blocks: Sequence[Block], queues: dict[Dieline, Iterator[Cutout]]) -> Iterator[Cutout]:
    for block in blocks:
        yield from islice(queues[block.batch.dieline], len(block.spots))


def _packed(batches: Sequence[Batch], area: PrintableArea, automatic: bool) -> list[Bin]:
    """Packs on the fewest sheets. Of the tactics that need that few, the tidiest is taken."""
    tactic, bins = TACTICS[0], pack(batches, area, TACTICS[0])
    for other in TACTICS[1:] if len(batches) > 1 and len(bins) > 1 else ():
        if len(fuller := pack(batches, area, other)) < len(bins):
            tactic, bins = other, fuller
    if not automatic:
        return bins
    widest = [_widest(batch, area) for batch in batches]

    def up_to(bleed: float) -> list[Bin]:
        bled = [_with_bleed(batch, min(bleed, batch.bleed)) for batch in widest]
        return pack(bled, area, tactic)

    return up_to(_most_bleed(lambda bleed: len(up_to(bleed)) <= len(bins)))


def _widest(batch: Batch, area: PrintableArea) -> Batch:
    """The batch with as much bleed as it can have before a full sheet loses a piece or the room for its label."""

    def worth(bleed: float) -> tuple[int, bool]:
        chosen, block = first_block(_with_bleed(batch, bleed), area)
        return len(block.spots), chosen != area

    best = _, labelled = worth(LEAST_BLEED)
    return _with_bleed(batch, _most_bleed(lambda bleed: worth(bleed) >= best)) if labelled else batch


def _with_bleed(batch: Batch, bleed: float) -> Batch:
    """A net gets either the full bleed or the least. Trying those between is slow, and a net has no back that could
    drift."""
    return replace(batch, bleed=LEAST_BLEED if batch.nested and bleed < BLEED else bleed)


def _most_bleed(works: Callable[[float], bool]) -> float:
    if works(BLEED):
        return BLEED
    low, high = round(LEAST_BLEED / _BLEED_STEP), round(BLEED / _BLEED_STEP)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if works(round(middle * _BLEED_STEP, 3)) else (low, middle)
    return round(low * _BLEED_STEP, 3)


def _formes(bins: Sequence[Bin], area: PrintableArea) -> dict[Bin, Forme]:
    formes: dict[Bin, Forme] = {}
    shifts: dict[Batch, Point] = {}
    for sheet in dict.fromkeys(bins):
        x, y = _centring(sheet, area)
        if len(sheet.blocks) == 1:  # a batch's last sheet lines up with its full ones, to be cut in one stack
            x, y = shifts.setdefault(sheet.blocks[0].batch, (x, y))
        placed = tuple(s for b in sheet.blocks for s in slots(b.batch, b.spots, (b.origin[0] + x, b.origin[1] + y)))
        formes[sheet] = Forme(placed, area.cuts, area.reflection, area.fold, *find_cuts(placed))
    return formes


def _centring(sheet: Bin, area: PrintableArea) -> Point:
    """How far to move everything right and down to centre it, without entering the label's band."""
    right = down = _FURTHEST_SHIFT
    for block in sheet.blocks:
        box = block.box
        whole, own = (block.batch.usable(r.cuts, r.ink) for r in (area, sheet.area))
        right = min(right, (whole.right - box.right) / 2, own.right - box.right)
        down = min(down, (whole.bottom - box.bottom) / 2, own.bottom - box.bottom)
    return right, down
