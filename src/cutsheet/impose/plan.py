"""Pieces to a plan of sheets: each stock is shared between flat and folded sheets, filled, and put in order."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import filterfalse
from operator import attrgetter

from cutsheet.core.diagnostics import GameError, Problem, error
from cutsheet.core.grouping import group_by
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece
from cutsheet.core.stock import is_board
from cutsheet.impose.cut_marks import unmarked_warnings
from cutsheet.impose.cutouts import cutouts, whole_or_split
from cutsheet.impose.filling import SheetFiller
from cutsheet.impose.imposition import Cutout, Filled, Plan, Sheet
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.printable_area import (
    PrintableArea,
    back_allowance,
    back_correction,
    flat_area,
    folded_areas,
)

_MOST_CUTOUTS = 200_000
_ALLOWANCE = 1  # the sheets of each stock that easy packing may spend

_Route = Callable[[Cutout], Sequence[PrintableArea]]  # the areas that a cutout may go in, best first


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
    for stock, some in _laid_together(stocks):
        fills = (_fill(some, route, options) for route in _routes(some, options))
        fewest, spent = min(fills, key=lambda fill: len(fill[0]))
        saving += spent
        filled += [(stock, sheet) for sheet in sorted(fewest, key=lambda sheet: _place_in_game(sheet[1][0], order))]
    if options.pack == "easy":
        filled.sort(key=lambda sheet: _place_in_print(sheet[0], sheet[1][1]))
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


def _laid_together(stocks: dict[str, list[Cutout]]) -> Iterator[tuple[str, list[Cutout]]]:
    """A sheet with backs is mounted before it is cut, but a net or a board with no back only once it is joined. So on
    board they share no sheet."""

    def is_joined_first(cutout: Cutout) -> bool:
        return not cutout.back and (cutout.piece.kind.splits or cutout.piece.kind.is_packaging)

    for stock, some in stocks.items():
        if is_board(stock) and any(cutout.back for cutout in some):
            yield from ((stock, group) for group in group_by(some, is_joined_first).values())
        else:
            yield stock, some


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


def _place_in_print(stock: str, some: Sequence[Cutout]) -> int:
    """Sheets with backs come first, and of those, last the ones whose backs are glued to board."""
    return int(is_board(stock)) if any(cutout.back for cutout in some) else 2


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
    if not backed or is_board(some[0].stock):  # which is too thick to fold a sheet round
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
    *others, last = (SheetFiller(parts, area, options) for area, parts in areas.items())
    filled, allowance = [], _ALLOWANCE
    for filling in others:
        filled += (sheets := filling.sheets(allowance))
        allowance = max(0, allowance - len(sheets) + filling.fewest)
    filled += last.sheets(allowance)
    return filled, sum(filling.spent for filling in (*others, last))
