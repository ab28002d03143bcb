"""Finds the cards on every page. What is plain on one page settles what is unclear on another, and what stays
doubtful gives a warning that names its key."""

from collections.abc import Sequence
from statistics import median

from cutsheet.core.diagnostics import Pos, error
from cutsheet.core.geometry import Point, Rect, bounds, edges
from cutsheet.core.units import INCH, format_mm
from cutsheet.importers.pdf.cards import CardPage, cards_on
from cutsheet.importers.pdf.detect import LARGEST, Choice, Detector, Wanted, is_sure, size_name, within
from cutsheet.importers.pdf.grids import STATED, Evidence, Grid, crossed, same_size, spans
from cutsheet.importers.pdf.page_image import PageImage
from cutsheet.importers.pdf.request import DeckRequest, Doubts, describe_size, page_key, page_list
from cutsheet.pictures.pdf.source import PdfSource

_THIN_BLEEDS = (2.0, INCH / 16, 1.5, 1.0, 2.5)  # too rare to be cut off without asking


def survey(
    source: PdfSource, request: DeckRequest, doubts: Doubts, pos: Pos, like: Sequence[CardPage] = ()
) -> list[CardPage]:
    """The pages that hold cards, and the blank ones. `like` are the pages of fronts, if this file has their backs."""
    numbers = request.pages or range(1, source.count + 1)
    detectors = [Detector(page) for page in [source.page(number, pos) for number in numbers]]
    size = request.size and (min(request.size), max(request.size))
    wanted = Wanted(size, request.grid, request.bleed)
    own = [None if detector.sheet.is_blank else _on_its_own(detector, request, wanted, pos) for detector in detectors]
    known = [page.grid for page in like if page.grid]
    usual = _usual(known or [choice.grid for choice in own if choice])
    pages: list[CardPage] = []
    grid_doubts = _GridDoubts(request, doubts)
    for index, (detector, choice) in enumerate(zip(detectors, own, strict=True)):
        page = detector.page
        if detector.sheet.is_blank:  # it may stand for backs, but not before the first fronts
            pages += [CardPage(page.number, page.box, "")] * bool(pages or like)
            continue
        if usual and not _is_believed(choice, usual):
            before = like[index : index + 1] or pages[-1:]
            are_backs = bool(like) or _is_stated_back(request, len(pages), detector is detectors[-1])
            choice = _like_the_others(detector, choice, usual, before[0] if before else None, request, are_backs)
        if not choice and (request.grid or not usual):
            choice = detector.guess(wanted, _gap(request))
        if choice and usual and same_size(choice.grid.size, usual.size, 1.0):
            choice = choice._replace(grid=_evened(choice.grid, usual.size))
        grid_doubts.note(detector, choice)
        pages += [cards_on(detector, choice, request.bleed)] if choice else []
    if not (usual := _usual([page.grid for page in pages if page.grid and page.cards])):
        remedy = f"{doubts.give('data.grid', '3x3')} and {doubts.give('size', '63mm x 88mm')}, or whatever they are"
        raise error(f"no cards were found in {source.name}", pos, remedy)
    grid_doubts.tell(usual, [page.number for page in pages])
    return pages


def _is_stated_back(request: DeckRequest, pages_before: int, is_last: bool) -> bool:
    """Whether the keys say that this page holds backs."""
    places = {"duplex": pages_before % 2 == 1, "last-page": is_last, "first-page": pages_before == 0}
    return places.get(request.backs or "", False)


def _is_believed(choice: Choice | None, usual: Grid) -> bool:
    if choice is None:
        return False
    return same_size(choice.grid.size, usual.size, 1.0) or (_stands_alone(choice) and not choice.from_pixels)


def _on_its_own(detector: Detector, request: DeckRequest, wanted: Wanted, pos: Pos) -> Choice | None:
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


def _gap(request: DeckRequest) -> Point:
    return request.gap or (2 * (request.bleed or 0.0),) * 2


def _stands_alone(choice: Choice) -> bool:
    """Whether it is believed although most cards have another size. Marks must then account for the whole page."""
    grid = choice.grid
    if grid.evidence is Evidence.MARKS and not size_name(grid.size):
        return within(grid.size, LARGEST) and _is_regular(choice)
    return is_sure(grid)


def _is_regular(choice: Choice) -> bool:
    """Whether cards of one size account for the whole page."""
    grid, sheet, _ = choice
    alike = [cell for cell in grid.cells if same_size(cell[2:], grid.size)]
    return len(alike) == len(grid.cells) and sheet.coverage(alike) > 0.9


def _usual(grids: Sequence[Grid]) -> Grid | None:
    """The fullest grid of the size that most cards have, with the middle one of their measured sizes."""

    def votes(grid: Grid) -> float:
        return len(grid.cells) * (30 if grid.evidence in STATED else 10 if size_name(grid.size) else 1)

    groups: list[list[Grid]] = []
    for grid in grids:
        group = next((group for group in groups if same_size(group[0].size, grid.size, 1.0)), None)
        if group is None:
            groups.append(group := [])
        group.append(grid)
    if not groups:
        return None
    alike = max(groups, key=lambda group: sum(map(votes, group)))
    best = [grid for grid in alike if grid.evidence in STATED] or alike
    size = median(grid.size[0] for grid in best), median(grid.size[1] for grid in best)
    return _evened(max(alike, key=lambda grid: len(grid.cells)), size)


def _evened(grid: Grid, size: Point) -> Grid:
    """With one size for the cards that differ from it only by the errors of measuring."""
    resized = grid.resized(size).cells
    cells = (new if same_size(old[2:], size, 1.0) else old for old, new in zip(grid.cells, resized, strict=True))
    return grid._replace(cells=tuple(cells))


def _like_the_others(
    detector: Detector, own: Choice | None, usual: Grid, before: CardPage | None, request: DeckRequest, are_backs: bool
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
        as_many = len(cards.cards) > 1 or (before and len(cards.cards) == len(before.cards))
        if are_backs or request.grid or (as_many and (cards.is_uniform or _cuts_are_clear(sheet, cells))):
            return borrowed
    return own if own and (_stands_alone(own) or (len(own.grid.cells) > 1 and _is_regular(own))) else None


def _cuts_are_clear(sheet: PageImage, cells: Sequence[Rect]) -> bool:
    """Whether no knife would go through ink, as it would on a page of rules."""
    cuts = [bounds(side).grown(0.5) for cell in cells for side in edges(cell.corners)]
    return sheet.coverage(cells) > 0.8 and max(map(sheet.inked, cuts)) < 0.02


class _GridDoubts:
    """Gathers them page by page, so that each kind gives one warning."""

    def __init__(self, request: DeckRequest, doubts: Doubts) -> None:
        self._request, self._doubts = request, doubts
        self._left_out: list[int] = []
        self._crowded: list[int] = []
        self._unaligned: list[int] = []
        self._other_size: tuple[Point, str] | None = None

    def note(self, detector: Detector, choice: Choice | None) -> None:
        number = detector.page.number
        if choice is None:
            self._left_out.append(number)
            return
        grid, sheet, from_pixels = choice
        if grid.evidence is Evidence.OTHER_PAGES and from_pixels:
            self._unaligned.append(number)
        if grid.evidence is not Evidence.TRIM and not self._request.grid and sheet.left_over(grid.cells):
            self._crowded.append(number)
        if not (self._other_size or is_sure(grid)):
            self._other_size = _other_reading(grid, detector)

    def tell(self, usual: Grid, kept: Sequence[int]) -> None:
        """`usual` is the grid that most cards lie in, and `kept` are the pages that are used."""
        add, give = self._doubts.add, self._doubts.give
        grid = give("data.grid", "{}x{}".format(*usual.shape))
        if self._left_out:
            remedy = f"if that is right, {give('data.pages', page_key(kept))}; if not, {grid}"
            add(f"no cards like the others were found on {page_list(self._left_out)}, so that is left out", remedy)
        if self._crowded:
            remedy = f"if it is not wanted, {grid}; if it is, print that page from the PDF itself"
            add(f"something beside the cards on {page_list(self._crowded)} is left out", remedy)
        if self._unaligned:
            scan = f"the scan of {page_list(self._unaligned)}"
            remedy = f"if `cutsheet preview` shows them off centre, {give('data.margin', '10mm 16mm')}"
            add(f"{scan} shows no edges, so its cards are taken to lie as on the others", remedy)
        self._tell_of_size(usual, grid)

    def _tell_of_size(self, usual: Grid, give_grid: str) -> None:
        request, add, size = self._request, self._doubts.add, describe_size(usual.cells[0][2:])
        taken, settle = f"the cards are taken to be {size}", self._doubts.give("size", size)
        if usual.evidence is Evidence.GUESS:
            if not (request.size and request.grid):
                remedy = f"if that is right, {settle} and {give_grid}; if not, give `margin` and `gap` too"
                add(f"{taken}, though nothing shows where they end", remedy)
        elif request.size or request.bleed is not None or is_sure(usual):
            return
        elif self._other_size:
            other, why = describe_size(self._other_size[0]), self._other_size[1]
            remedy = f"if they are, {self._doubts.give('size', other)}; if not, {settle}"
            add(f"{taken}, but {why}, so they may be {other}", remedy)
        elif len(usual.cells) == 1 and usual.evidence is not Evidence.PAGE and not request.grid:
            add(f"{taken}, one to a page, which is no usual size", f"if that is right, {settle}")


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
    if size_name((across, down), 0.15) and abs(across - first.width - down + first.height) < 0.5:
        return (across, down), "they may have white borders that touch"
    for bleed in _THIN_BLEEDS:
        if size_name((grid.size[0] - 2 * bleed, grid.size[1] - 2 * bleed), 0.15):
            return first.grown(-bleed)[2:], f"that is a usual size with {format_mm(round(bleed, 1))} of bleed"
    return None
