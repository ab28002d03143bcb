"""Pieces to a plan of sheets: each stock is shared between flat and folded sheets, filled, and put in order."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import filterfalse, islice
from operator import attrgetter

from cutsheet.core.diagnostics import GameError, Problem, error
from cutsheet.core.geometry import Point
from cutsheet.core.grouping import group_by
from cutsheet.core.outline import Outline, Packing
from cutsheet.core.piece import Piece
from cutsheet.impose.blocks import Batch, Block, first_block, slots, with_widest_bleed
from cutsheet.impose.cut_marks import unmarked_warnings
from cutsheet.impose.cutouts import cutouts, least_batch, whole_or_split
from cutsheet.impose.cuts import Island, divided, find_cuts
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.easy import SheetContents, pack_easy
from cutsheet.impose.forme import Forme
from cutsheet.impose.imposition import Cutout, Filled, Plan, Sheet
from cutsheet.impose.lots import Assortment, sorted_into_runs
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.printable_area import (
    PrintableArea,
    back_allowance,
    back_correction,
    flat_area,
    folded_areas,
)
from cutsheet.impose.tight import Bin, Tactic, fewest_sheets, with_most_bleed

_MOST_CUTOUTS = 200_000
_ALLOWANCE = 1  # the sheets of each stock that easy packing may spend

_Route = Callable[[Cutout], Sequence[PrintableArea]]  # the areas that a cutout may go in, best first
_FURTHEST_SHIFT = 15.0  # a part-filled sheet is not centred, so that its offcut is large enough to use
_ENDLESS = 1_000_000  # more pieces than any sheet holds


def impose(pieces: Iterable[Piece], options: PrintOptions) -> Plan:
    """Place every piece `count` times for each copy of the game, or raise a GameError that says what would fit.
    Pages are left to `impose_pad`."""
    pieces, stock_sheet = as_printed(filterfalse(attrgetter("kind.is_page"), pieces), options), options.stock_sheet
    stocks, precut = _by_stock(pieces, options)
    _check(stocks.values(), precut, options)
    filled: list[tuple[str, Filled]] = []
    warnings: list[Problem] = []
    if stock_sheet:
        from cutsheet.impose.precut import fill_slots, precut_warnings

        warnings += precut_warnings(precut, [cutout for some in stocks.values() for cutout in some], stock_sheet)
        name = f"{stock_sheet.name} (pre-cut)" if stock_sheet.name in stocks else stock_sheet.name
        filled += [(name, sheet) for sheet in fill_slots(precut, stock_sheet, options)]
    order = {outline: index for index, outline in enumerate(dict.fromkeys(piece.outline for piece in pieces))}
    saving = 0
    for stock, some in stocks.items():
        fills = (_fill(some, route, options) for route in _routes(some, options))
        fewest, spent = min(fills, key=lambda fill: len(fill[0]))
        saving += spent
        filled += [(stock, sheet) for sheet in sorted(fewest, key=lambda sheet: _place_in_game(sheet[1][0], order))]
    if options.pack == "easy":
        filled.sort(key=lambda sheet: not any(cutout.back for cutout in sheet[1][1]))
    sheets = tuple(Sheet(number, stock, *sheet) for number, (stock, sheet) in enumerate(filled, 1))
    _check_fixed_backs(sheets, options)
    warnings += unmarked_warnings(dict.fromkeys(sheet.forme for sheet in sheets))
    return Plan(options, sheets, tuple(warnings), saving)


def check_fit(pieces: Iterable[Piece], options: PrintOptions) -> tuple[Problem, ...]:
    """Raises what `impose` would raise, and gives its warnings. It packs sheets only for options that need that."""
    if options.slots != "auto" or options.mark_gap:
        return impose(pieces, options).warnings
    stocks, precut = _by_stock([piece for piece in pieces if piece.count and not piece.kind.is_page], options)
    _check(stocks.values(), precut, options)
    return ()


def _by_stock(pieces: Iterable[Piece], options: PrintOptions) -> tuple[dict[str, list[Cutout]], list[Cutout]]:
    """The cutouts of each stock, and those that go on stock which comes cut."""
    precut: list[Cutout] = []
    stocks: dict[str, list[Cutout]] = defaultdict(list)
    stock_sheet = options.stock_sheet
    for piece in pieces:
        for cutout in cutouts(piece, options):
            (precut if stock_sheet and stock_sheet.suits(cutout.dieline) else stocks[cutout.stock]).append(cutout)
    return stocks, precut


def as_printed(pieces: Iterable[Piece], options: PrintOptions) -> list[Piece]:
    """Those that have copies, in the ink that was asked for."""
    wanted = [piece for piece in pieces if piece.count]
    if options.ink == "full":
        return wanted
    from cutsheet.pictures.ink import low_ink

    return list(map(low_ink, wanted))


def _place_in_game(cutout: Cutout, order: dict[Outline, int]) -> tuple[int, ...]:
    """Sheets are packed largest piece first, but printed in the game's order."""
    return order[cutout.piece.outline], *((cutout.part.row, cutout.part.column) if cutout.part else ())


def _check(stocks: Iterable[Sequence[Cutout]], precut: Sequence[Cutout], options: PrintOptions) -> None:
    """Raises one error for each component that does not fit the paper."""
    problems: dict[str, Problem] = {}
    total = sum(cutout.piece.count for cutout in precut) * options.copies
    for some in stocks:
        route = _routes(some, options)[0]
        for cutout in some:
            try:
                total += len(whole_or_split(cutout, route(cutout), options)[1]) * cutout.piece.count * options.copies
            except GameError as failure:
                problems.setdefault(failure.problems[0].message, failure.problems[0])
    if problems:
        raise GameError(*problems.values())
    if total > _MOST_CUTOUTS:
        fewer = f"print at most {_MOST_CUTOUTS:,} at a time: lower the counts or --copies"
        raise error(f"that would be {total:,} pieces to cut out", remedy=f"{fewer}, or use --only", on_page=fewer)


def _check_fixed_backs(sheets: Sequence[Sheet], options: PrintOptions) -> None:
    """Slots that are fixed cannot move in to make room for a printer's offset, so one that is too large is refused."""
    if options.slots == "auto" or options.layout not in ("duplex", "manual"):
        return
    allowed = options.paper.box if options.stock_sheet else back_allowance(options)
    for forme in dict.fromkeys(sheet.forme for sheet in sheets if sheet.has_backs):
        to_back = forme.reflection.then(back_correction(options))
        if not all(allowed.contains(slot.box.moved(to_back), 0.1) for slot in forme.slots):
            remedy = "print one side at a time from a tray that feeds true, with --layout manual and a smaller offset"
            if not options.stock_sheet:
                remedy = "raise --margin by as much as the offset, or use --slots auto"
            raise error("the offset moves backs to the paper's edge or off it, and these slots are fixed", None, remedy)


def _routes(some: Sequence[Cutout], options: PrintOptions) -> list[_Route]:
    """The ways to share out one stock between flat and folded sheets."""
    flat = (flat_area(options, backed=options.slots != "fixed" and any(cutout.back for cutout in some)),)
    backed = {cutout.piece.component for cutout in some if cutout.back} if options.layout == "fold" else set()
    if not backed:
        return [lambda _: flat]

    def route(halves: Sequence[PrintableArea], mixed: bool) -> _Route:
        """A component with any back is folded throughout, so that its pieces are equally thick. If `mixed`, pieces
        without backs may join it, which can save a sheet. Nets never do, as they are too stiff when doubled."""

        def areas(cutout: Cutout) -> Sequence[PrintableArea]:
            if cutout.piece.component in backed:
                return halves
            return (*halves, *flat) if mixed and not cutout.dieline.folds else flat

        return areas

    halves = folded_areas(options)
    mixings = (False,) if all(cutout.piece.component in backed for cutout in some) else (False, True)
    return [route(order, mixed) for mixed in mixings for order in (halves, halves[::-1])]


def _fill(some: Sequence[Cutout], route: _Route, options: PrintOptions) -> tuple[list[Filled], int]:
    """The sheets, and how many of them went on keeping decks apart."""
    areas: dict[PrintableArea, list[Cutout]] = defaultdict(list)
    for cutout in some:
        area, parts = whole_or_split(cutout, route(cutout), options)
        areas[area] += parts
    *others, last = (_Filling(parts, area, options) for area, parts in areas.items())
    filled, allowance = [], _ALLOWANCE
    for filling in others:
        filled += (sheets := filling.sheets(allowance))
        allowance = max(0, allowance - len(sheets) + filling.fewest)
    filled += last.sheets(allowance)
    return filled, sum(filling.spent for filling in (*others, last))


def _least(fillings: Iterable["_Filling"]) -> int:
    return sum(filling.fewest for filling in fillings)


class _Filling:
    """Fills the sheets of one stock and one printable area, in the way that the options ask for.

    `cutouts` all fit the area, and each stands for all of its copies.
    """

    def __init__(self, cutouts: Sequence[Cutout], area: PrintableArea, options: PrintOptions) -> None:
        self._cutouts, self._area, self._options = cutouts, area, options
        self._automatic = options.bleed is None
        self.spent = 0  # by `sheets`, beyond the fewest, if it has kept decks apart
        self._queues: dict[Dieline, list[Cutout]] = defaultdict(list)
        for cutout in cutouts:
            self._queues[cutout.dieline] += [cutout] * cutout.piece.count
        self._batches = [least_batch(one, len(queue) * options.copies, options) for one, queue in self._queues.items()]

    @cached_property
    def _tightest(self) -> tuple[Tactic, list[Bin]]:
        return fewest_sheets(self._batches, self._area)

    @property
    def fewest(self) -> int:
        """How many sheets tight packing takes."""
        return len(self._tightest[1])

    def sheets(self, allowance: int) -> list[Filled]:
        """Easy packing may take `allowance` more than the fewest."""
        if self._options.slots == "fixed":
            return [sheet for batch in self._batches for sheet in self._fixed(batch)]
        if self._options.pack != "easy":
            return self._with_formes(self._tight())
        if all(cutout.part for cutout in self._cutouts):
            allowance = 0  # the parts of a box or a board are no easier to cut out for lying on more sheets
        *decks, rest = groups = self._decks_apart(allowance)
        spare = max(0, self.fewest + allowance - _least(groups)) if decks else allowance
        loads = [deck._easy(0) or deck._tight() for deck in decks]
        loads.append(rest._easy(spare) or (rest._easy(allowance) if spare < allowance else None) or rest._tight())
        self.spent = max(0, sum(map(len, loads)) - self.fewest) if decks else 0
        return [sheet for group, own in zip(groups, loads, strict=True) for sheet in group._with_formes(own)]

    def _decks_apart(self, allowance: int) -> list["_Filling"]:
        """Each deck of more than a sheet, and last the rest. Where that would take more than the allowance, cards of
        one size share their sheets, as those are cut alike. They never lie among other pieces."""
        components = group_by(self._cutouts, lambda cutout: cutout.piece.component)
        if len(components) == 1:
            return [self]
        cards = {name: some for name, some in components.items() if some[0].piece.kind.held_in_hand}
        single = replace(self._options, copies=1) if self._options.copies > 1 else self._options
        large = {name for name, some in cards.items() if _Filling(some, self._area, single).fewest > 1}
        if not large:
            return [self]
        sizes = {cutout.dieline for name in large for cutout in cards[name]}
        own = self._divided(lambda cutout: cutout.piece.component if cutout.piece.component in large else None)
        pooled = self._divided(lambda c: c.dieline if c.piece.component in cards and c.dieline in sizes else None)
        return own if _least(own) <= _least(pooled) + allowance else pooled

    def _divided(self, deck_of: Callable[[Cutout], object]) -> list["_Filling"]:
        """The cutouts of no deck come last."""
        groups = group_by(self._cutouts, deck_of)
        order = sorted(groups, key=lambda deck: deck is None)
        return [_Filling(groups[deck], self._area, self._options) for deck in order]

    def _easy(self, allowance: int) -> list[SheetContents] | None:
        def affordable(count: int) -> bool:
            return count - allowance <= least or count - allowance <= self.fewest

        # A bound that often spares the work of packing tightly, only to count the sheets.
        covered = sum(b.count * b.footprint_area for b in self._batches if b.dieline.outline.rectangular)
        least = max(1, math.ceil(covered / (self._area.cuts.width * self._area.cuts.height) - 1e-6))
        return pack_easy(
            sorted_into_runs(self._cutouts, self._area, self._options), self._area, affordable, self._automatic
        )

    def _tight(self) -> list[SheetContents]:
        tactic, bins = self._tightest
        bins = with_most_bleed(self._batches, self._area, tactic, bins) if self._automatic else bins
        queues = {dieline: iter(queue * self._options.copies) for dieline, queue in self._queues.items()}

        def taken(blocks: Sequence[Block]) -> list[Cutout]:
            return [cutout for block in blocks for cutout in islice(queues[block.batch.dieline], len(block.spots))]

        # A batch fills its own sheets before the gaps in others, so that it comes off the printer in order.
        firsts = [taken(one.blocks[:1]) for one in bins]
        loads = [
            SheetContents(b.area, b.blocks, (*own, *taken(b.blocks[1:]))) for b, own in zip(bins, firsts, strict=True)
        ]
        return min(loads, self._nested_together() or loads, key=len)

    def _nested_together(self) -> list[SheetContents] | None:
        """Tight packing nests only like with like, so an assortment of shapes may take fewer sheets in blocks."""
        if sum(batch.packing is Packing.NESTED for batch in self._batches) < 2:
            return None
        runs = sorted_into_runs(self._cutouts, self._area, self._options)
        if not any(isinstance(run, Assortment) for run in runs):
            return None
        return pack_easy(runs, self._area, lambda count: count < self.fewest, self._automatic)

    def _fixed(self, batch: Batch) -> Iterator[Filled]:
        """The places and the bleed are those of a full sheet, however few the pieces."""
        endless = replace(batch, count=_ENDLESS)
        area, full = first_block(with_widest_bleed(endless, self._area) if self._automatic else endless, self._area)
        shift, size = self._centring(area, [full]), len(full.spots)
        forme = cache(lambda count: self._forme([full._replace(spots=full.spots[:count])], shift))
        queue = self._queues[batch.dieline] * self._options.copies
        if self._options.pack == "easy":
            queue.sort(key=lambda cutout: cutout.back is None)
        for start in range(0, len(queue), size):
            yield forme(min(size, len(queue) - start)), tuple(queue[start : start + size])

    def _with_formes(self, loads: Sequence[SheetContents]) -> list[Filled]:
        formes: dict[int, Forme] = {}  # by the identity of their blocks, which sheets that lie alike have in common
        shifts: dict[object, Point] = {}
        for area, blocks, _ in sorted(loads, key=lambda load: -len(load.cutouts)):
            if id(blocks) not in formes:
                shift = self._centring(area, blocks)
                if len(blocks) == 1:  # a batch's last sheet lines up with its full ones, to be cut in one stack
                    shift = shifts.setdefault((blocks[0].batch, blocks[0].spots[0], area), shift)
                formes[id(blocks)] = self._forme(blocks, shift)
        return [(formes[id(load.blocks)], load.cutouts) for load in loads]

    def _forme(self, blocks: Sequence[Block], shift: Point) -> Forme:
        area, paper = self._area, self._options.paper.box
        blocks = [block._replace(origin=(block.origin[0] + shift[0], block.origin[1] + shift[1])) for block in blocks]
        islands = [Island(block.box.grown(block.batch.divider_clearance), slots(*block)) for block in blocks]
        placed = tuple(slot for island in islands for slot in island.slots)
        cutting = divided(islands, paper) if self._options.pack == "easy" else find_cuts(placed, paper)
        return Forme(placed, area.page, area.cuts, area.reflection, area.fold, cutting, self._options.marking)

    def _centring(self, own: PrintableArea, blocks: Sequence[Block]) -> Point:
        """How far to move everything right and down to centre it, without entering the label's band."""
        right = down = _FURTHEST_SHIFT
        for block in blocks:
            box = block.box
            whole, banded = (block.batch.usable(area.cuts, area.ink) for area in (self._area, own))
            right = min(right, (whole.right - box.right) / 2, banded.right - box.right)
            down = min(down, (whole.bottom - box.bottom) / 2, banded.bottom - box.bottom)
        return right, down
