"""Finds the cards on every page. What is plain on one page settles what is unclear on another."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median

from cutsheet.assets.pdf.source import PdfSource
from cutsheet.diagnostics import Pos, error
from cutsheet.game.pdfcards.blocks import spans
from cutsheet.game.pdfcards.cards import CardPage, cards_on
from cutsheet.game.pdfcards.detect import LARGEST, Choice, Detector, Wanted, size_name, within
from cutsheet.game.pdfcards.grids import Evidence, Grid, crossed, same_size
from cutsheet.game.pdfcards.request import Doubts, Request, page_key, page_list
from cutsheet.game.pdfcards.sheet import Sheet
from cutsheet.geometry import Point, Rect, bounds, edges
from cutsheet.units import format_mm

_STATED = (Evidence.KEYS, Evidence.TRIM, Evidence.MARKS)  # the file or the user says where to cut


def survey(
    source: PdfSource, request: Request, doubts: Doubts, pos: Pos, like: Sequence[CardPage] = ()
) -> list[CardPage]:
    """The pages that hold cards, and the blank ones. `like` are the pages of fronts, if this file has their backs."""
    numbers = request.pages or range(1, source.count + 1)
    detectors = [Detector(page) for page in [source.page(number, pos) for number in numbers]]
    size = request.size and (min(request.size), max(request.size))
    wanted = Wanted(size, request.grid, request.bleed)
    own = [None if detector.sheet.is_blank else _on_its_own(detector, request, wanted, pos) for detector in detectors]
    known = [page.grid for page in like if page.grid]
    usual = _usual(known or [choice.grid for choice in own if choice])
    pages, left_out, crowded, unaligned = [], [], [], []
    for index, (detector, choice) in enumerate(zip(detectors, own, strict=True)):
        if detector.sheet.is_blank:
            pages.append(CardPage(detector.page.number, detector.page.box, ""))
            continue
        if usual and not (
            choice
            and ((_stands_alone(choice) and not choice.from_pixels) or same_size(choice.grid.size, usual.size, 1.0))
        ):
            before = like[index : index + 1] or pages[-1:]
            choice = _like_the_others(detector, choice, usual, before[0] if before else None, request, bool(like))
        choice = choice or (None if usual and not request.grid else detector.guess(wanted, _gap(request)))
        if choice and usual and same_size(choice.grid.size, usual.size, 1.0):
            choice = choice._replace(grid=_evened(choice.grid, usual.size))
        if choice and (page := cards_on(detector, choice, request.bleed)).grid:
            pages.append(page)
            unaligned += [page.number] * (choice.grid.evidence is Evidence.OTHER_PAGES and choice.from_pixels)
            crowded += [page.number] * (
                choice.sheet.left_over(choice.grid.cells) and choice.grid.evidence is not Evidence.TRIM
            )
        else:
            left_out.append(detector.page.number)
    if not (with_cards := [page for page in pages if page.cards]):
        remedy = f"{doubts.give('data.grid', '3x3')} and {doubts.give('size', '63mm x 88mm')}, or whatever they are"
        raise error(f"no cards were found in {source.name}", pos, remedy)
    if left_out:
        kept = doubts.give("data.pages", page_key(page.number for page in pages))
        remedy = f"if that is right, {kept}; if not, {doubts.give('data.grid', _shape(with_cards))}"
        doubts.add(f"no cards like the others were found on {page_list(left_out)}, so that is left out", remedy)
    if crowded and not request.grid:
        remedy = f"if it is not wanted, {doubts.give('data.grid', _shape(with_cards))}; else print that page as it is"
        doubts.add(f"something beside the cards on {page_list(crowded)} is left out", remedy)
    if unaligned:
        message = f"the scan of {page_list(unaligned)} shows no edges, so its cards are taken to lie as on the others"
        doubts.add(
            message,
            f"if `cutsheet preview` shows them off centre, {doubts.give('data.margin', '10mm 16mm')}",
        )
    _doubt_the_size(with_cards, detectors, request, doubts)
    return pages


def _on_its_own(detector: Detector, request: Request, wanted: Wanted, pos: Pos) -> Choice | None:
    if not request.margin:
        return detector.find(wanted)
    page, (left, top), gap = detector.page, request.margin, _gap(request)
    if not (request.size or request.grid):
        raise error("`margin` needs a `grid` or a `size`", pos, request.settings.give("data.grid", "3x3"))
    lines = []
    for axis, start in enumerate((left, top)):
        room = page.box[2 + axis] - start + gap[axis]
        if request.size:
            count = request.grid[axis] if request.grid else int((room + 0.01) / (request.size[axis] + gap[axis]))
            lines.append(spans(start, count, request.size[axis], gap[axis]))
        elif request.grid:  # the margins on the right and below are taken to be the same
            lines.append(spans(start, request.grid[axis], (room - start) / request.grid[axis] - gap[axis], gap[axis]))
    grid = crossed(lines[0], lines[1], Evidence.KEYS)
    if not grid.cells or min(grid.size) < 5 or not all(page.box.contains(cell, 1.0) for cell in grid.cells):
        size = f"{format_mm(page.width)} x {format_mm(page.height)}"
        remedy = "check `margin`, `gap`, `grid` and `size`"
        raise error(f"these cards do not fit on page {page.number}, which is {size}", pos, remedy)
    return Choice(grid, detector.sheet)


def _gap(request: Request) -> Point:
    return request.gap or (2 * (request.bleed or 0.0),) * 2


def _is_sure(grid: Grid) -> bool:
    return grid.evidence in _STATED or bool(size_name(grid.size))


def _stands_alone(choice: Choice) -> bool:
    """Whether it is believed although most cards have another size. Marks must then account for the whole page."""
    grid = choice.grid
    if grid.evidence is Evidence.MARKS and not size_name(grid.size):
        return within(grid.size, LARGEST) and _is_regular(choice)
    return _is_sure(grid)


def _is_regular(choice: Choice) -> bool:
    """Whether cards of one size account for the whole page."""
    grid, sheet, _ = choice
    alike = [cell for cell in grid.cells if same_size(cell[2:], grid.size)]
    return len(alike) == len(grid.cells) and sheet.coverage(alike) > 0.9


def _usual(grids: Sequence[Grid]) -> Grid | None:
    """The fullest grid of the size that most cards have, with the middle one of their measured sizes."""

    def votes(grid: Grid) -> float:
        return len(grid.cells) * (30 if grid.evidence in _STATED else 10 if size_name(grid.size) else 1)

    groups: list[list[Grid]] = []
    for grid in grids:
        group = next((group for group in groups if same_size(group[0].size, grid.size, 1.0)), None)
        groups.append([grid]) if group is None else group.append(grid)
    if not groups:
        return None
    alike = max(groups, key=lambda group: sum(map(votes, group)))
    best = [grid for grid in alike if grid.evidence in _STATED] or alike
    size = median(grid.size[0] for grid in best), median(grid.size[1] for grid in best)
    return _evened(max(alike, key=lambda grid: len(grid.cells)), size)


def _evened(grid: Grid, size: Point) -> Grid:
    """With one size for the cards that differ from it only by the errors of measuring."""
    resized = grid.resized(size).cells
    cells = (new if same_size(old[2:], size, 1.0) else old for old, new in zip(grid.cells, resized, strict=True))
    return grid._replace(cells=tuple(cells))


def _like_the_others(
    detector: Detector, own: Choice | None, usual: Grid, before: CardPage | None, request: Request, are_backs: bool
) -> Choice | None:
    """For a page that shows no cards, or doubtful ones. Backs seldom have marks, and may have no edges."""
    found = detector.find(Wanted(usual.size, request.grid, request.bleed, only=True))
    if found and same_size(found.grid.size, usual.size, 1.0):
        return found
    page, sheet = detector.page.box, detector.straightened
    model = before.grid if before and before.grid and same_size(before.box[2:], page[2:], 3.0) else usual
    ways = [
        tuple(Rect(page.width - c.right, *c[1:]) for c in model.cells),
        model.cells,
        tuple(Rect(c.x, page.height - c.bottom, *c[2:]) for c in model.cells),
    ]
    cells = max(ways[::-1] if request.mirror == "rows" else ways, key=lambda cells: round(sheet.coverage(cells), 2))
    borrowed = Choice(Grid(cells, Evidence.OTHER_PAGES), sheet, bool(sheet.paper[1] or sheet.skew))
    if all(page.contains(cell, 1.0) for cell in cells):
        cards = cards_on(detector, borrowed, 0.0)
        is_asked = are_backs or request.grid or (request.backs not in (None, "none") and request.pages)
        as_many = len(cards.cards) > 1 or (before and len(cards.cards) == len(before.cards))
        if is_asked or (as_many and (cards.is_uniform or _cuts_are_clear(sheet, cells))):
            return borrowed
    return own if own and (_stands_alone(own) or (len(own.grid.cells) > 1 and _is_regular(own))) else None


def _cuts_are_clear(sheet: Sheet, cells: Sequence[Rect]) -> bool:
    """Whether no knife would go through ink, as it would on a page of rules."""
    cuts = [bounds(side).grown(0.5) for cell in cells for side in edges(cell.corners)]
    return sheet.coverage(cells) > 0.8 and max(map(sheet.inked, cuts)) < 0.02


def _shape(pages: Sequence[CardPage]) -> str:
    return "{}x{}".format(*max((page.grid for page in pages if page.grid), key=lambda grid: len(grid.cells)).shape)


def _doubt_the_size(pages: Sequence[CardPage], detectors: Sequence[Detector], request: Request, doubts: Doubts) -> None:
    grid = _usual([page.grid for page in pages if page.grid])
    assert grid
    taken = f"the cards are taken to be {describe_size(grid.cells[0][2:])}"
    settle = doubts.give("size", describe_size(grid.cells[0][2:]))
    if grid.evidence is Evidence.GUESS and not (request.size and request.grid):
        keys = f"{settle} and {doubts.give('data.grid', _shape(pages))}"
        remedy = f"if that is right, {keys}; if not, give `margin` and `gap` too"
        doubts.add(f"{taken}, {_shape(pages)} to a page, though nothing shows where they end", remedy)
    if request.size or request.bleed is not None or _is_sure(grid) or grid.evidence is Evidence.GUESS:
        return
    if other := _other_reading(grid, next(d for d in detectors if d.page.number == pages[0].number)):
        size, why = other
        remedy = f"if they are, {doubts.give('size', describe_size(size))}; if not, {settle}"
        doubts.add(f"{taken}, but {why}, so they may be {describe_size(size)}", remedy)
    elif len(grid.cells) == 1 and grid.evidence is not Evidence.PAGE and not request.grid:
        doubts.add(f"{taken}, one to a page, which is no usual size", f"if that is right, {settle}")


def _other_reading(grid: Grid, detector: Detector) -> tuple[Point, str] | None:
    """Another size that cards of an unusual one may really have, and why."""
    first = grid.cells[0]
    for box in detector.sketch.boxes:
        margins = (
            box.rect.x - first.x,
            box.rect.y - first.y,
            first.right - box.rect.right,
            first.bottom - box.rect.bottom,
        )
        if box.is_outline and 2.9 < min(margins) <= max(margins) < 3.3 and grid.evidence is not Evidence.OUTLINES:
            return box.rect[2:], "each has a line inside it where a cut would leave bleed"
    steps = [[abs(cell[axis] - first[axis]) for cell in grid.cells] for axis in (0, 1)]
    across, down = (min((step for step in each if step > 5), default=0.0) for each in steps)
    if (
        size_name((min(across, down), max(across, down)), 0.15)
        and abs(across - first.width - down + first.height) < 0.5
    ):
        return (across, down), "they may have white borders that touch"
    return None


def describe_size(size: Point) -> str:
    return " x ".join(format_mm(round(side, 2)) for side in size)
