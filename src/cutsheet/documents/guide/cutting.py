"""The guide's section on cutting: numbered steps, and drawings of the sheets that carry the same numbers."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from cutsheet.core.geometry import (
    IDENTITY,
    Matrix,
    Path,
    Point,
    Rect,
    flatten,
    polygon,
    polyline,
    rectangle,
    transformed,
)
from cutsheet.core.outline import Outline
from cutsheet.core.outline.contours import area
from cutsheet.core.scene import WHITE, Color, Group, Item, Shape, Stroke
from cutsheet.core.units import Length
from cutsheet.documents.design import ACCENT, INK
from cutsheet.documents.guide.diagrams import PALE, RED, badge
from cutsheet.documents.guide.print_job import GuideWriter, PrintJob
from cutsheet.documents.tree import Block, Drawing, Figure, Figures, Gallery, Inset, Line, Paragraph
from cutsheet.documents.writer import plain, short, steps
from cutsheet.impose.forme import Forme, Slot
from cutsheet.impose.imposition import Sheet
from cutsheet.impose.paper import Paper
from cutsheet.text.styled import Span

_MOST_SHEETS_DRAWN = 24
_DRAWN_WIDTH = 38.0
_WITH_THE_STEPS = 8  # drawings, which share their page. Any more follow as there is room
# In the order of the work. What lies within a piece is done while the whole sheet still holds it.
STEPS = {
    "score": Color(0.6, 0.42, 0.0),
    "holes": Color(0.0, 0.5, 0.55),
    "slits": Color(0.45, 0.3, 0.2),
    "blocks": Color(0.4, 0.4, 0.4),
    "down": ACCENT,
    "slant": Color(0.1, 0.48, 0.28),
    "across": RED,
    "edges": Color(0.8, 0.2, 0.55),
    "outlines": Color(0.45, 0.25, 0.65),
    "precut": Color(0.1, 0.1, 0.1),
}
_UNMARKED = ("score", "slits", "precut")  # the steps that can be followed on a sheet without cut marks
_BADGE = 1 / 20  # a badge's radius, as a share of the paper's width


class _CutPattern(NamedTuple):
    """Sheets of one pattern are cut alike, though some may be less full."""

    steps: frozenset[str]
    outlines: frozenset[Outline]
    from_back: bool


def cutting(job: PrintJob, cut_files: Sequence[str], write: GuideWriter) -> list[Block]:
    if not job.plan.sheets:
        return []
    taken = {forme: frozenset(step_lines(forme)) for forme in job.formes}
    order = [step for step in STEPS if any(step in some for some in taken.values())]
    blocks: list[Block] = [write.heading("guide.cut"), Paragraph(_introduction(job, bool(order), write))]
    if order:
        lines = [(Inset(_swatch(step), 0.8), *plain(" "), *write.say(f"guide.step-{step}")) for step in order]
        patterns = defaultdict(list)
        for sheet in job.plan.sheets:
            outlines = frozenset(slot.dieline.outline for slot in sheet.forme.slots)
            from_back = "front" not in job.plan.marked_sides(sheet)
            patterns[_CutPattern(taken[sheet.forme], outlines, from_back)].append(sheet)
        numbers, figures = {step: number for number, step in enumerate(order, 1)}, []
        drawn = _worth_drawing({pattern: len(sheets) for pattern, sheets in patterns.items()})
        for pattern in drawn:
            forme = max(patterns[pattern], key=lambda sheet: len(sheet.cutouts)).forme
            drawing = _cut_order(job.options.paper, forme, numbers, forme.reflection if pattern.from_back else IDENTITY)
            names = write.sheets(patterns[pattern])
            caption = (*plain(names[0].upper() + names[1:], bold=True), Span("\n"))
            figures.append(
                Figure(drawing, Length(_DRAWN_WIDTH), caption + plain(short(write.contents(patterns[pattern]), 90)))
            )
        left = [sheet for each, sheets in patterns.items() if each.steps and each not in drawn for sheet in sheets]
        blocks += [steps(lines), *_drawings(figures, left, write)]
    return blocks + list(_machine(job, cut_files, write))


def _drawings(figures: Sequence[Figure], undrawn: Sequence[Sheet], write: GuideWriter) -> Iterator[Block]:
    yield Figures(tuple(figures[:_WITH_THE_STEPS]))
    if more := tuple((figure.drawing, figure.caption) for figure in figures[_WITH_THE_STEPS:]):
        yield Gallery(more, _DRAWN_WIDTH, _DRAWN_WIDTH / figures[0].drawing.aspect, "caption")
    if undrawn:
        yield write.paragraph("guide.not-drawn", sheets=write.sheets(undrawn))


def _introduction(job: PrintJob, has_steps: bool, write: GuideWriter) -> Line:
    say, options, names = write.messages, job.options, []
    work = [say("guide.ruler-cuts", count=job.ruler_cuts)] if job.ruler_cuts else []
    work += [say("guide.scissor-pieces", count=job.scissor_pieces)] if job.scissor_pieces else []
    if work:
        names.append("guide.work")
        if options.marks == "none":
            names.append("guide.marks-none")
        else:
            is_backed = any(sheet.has_backs for sheet in job.plan.sheets)
            names.append(f"guide.marks-on-{options.marks_on if is_backed else 'fronts'}")
            if job.ruler_cuts:
                names.append("guide.marks-ends" if options.marks == "ends" else "guide.marks-lines")
    if any(slot.shared or slot.is_butted for forme in job.formes for slot in forme.slots):
        names.append("guide.shared-cuts")
    return write.sentences(*names, "guide.numbered" if has_steps else "", work=say.listed(work))


def _worth_drawing(counts: dict[_CutPattern, int]) -> list[_CutPattern]:
    """Enough patterns to show every step, and then the commonest. They stay in the order of the sheets."""
    commonest = sorted((pattern for pattern in counts if pattern.steps), key=lambda pattern: -counts[pattern])
    chosen: list[_CutPattern] = []
    for step in STEPS:
        if not any(step in pattern.steps for pattern in chosen):
            chosen += [pattern for pattern in commonest if step in pattern.steps][:1]
    chosen += [pattern for pattern in commonest if pattern not in chosen][: max(0, _MOST_SHEETS_DRAWN - len(chosen))]
    return [pattern for pattern in counts if pattern in chosen]


def _machine(job: PrintJob, cut_files: Sequence[str], write: GuideWriter) -> Iterator[Paragraph]:
    if not cut_files:
        return
    marks = "guide.machine-marks" if job.options.registration else ""
    names = "guide.machine", "guide.machine-place", marks, "guide.machine-fixed" if job.options.slots == "fixed" else ""
    size = write.size(job.options.paper.width, job.options.paper.height)
    yield Paragraph(write.sentences(*names, file=cut_files[0], size=size))


def step_lines(forme: Forme) -> dict[str, list[Path]]:
    """The steps that a sheet takes, in order, each with its lines on the front page."""
    lines: dict[str, list[Path]] = {step: [] for step in STEPS}
    lines["score"] = [transformed(slot.dieline.scores, slot.matrix) for slot in forme.slots if slot.dieline.scores]
    lines["slits"] = [transformed(slot.dieline.slits, slot.matrix) for slot in forme.slots if slot.dieline.slits]
    lines["blocks"] = list(map(polyline, forme.cutting.dividers))
    lines["edges"] = list(map(polyline, forme.cutting.edges))
    lines["precut"] = [_cut_line(slot) for slot in forme.slots] if forme.precut else []
    for start, end, *_ in forme.cutting.cuts:
        lines[_direction(start, end)].append(polyline((start, end)))
    for slot in forme.outlined:
        for contour in flatten(_cut_line(slot), 6):
            lines["outlines" if area(contour) > 0 else "holes"].append(polygon(contour))
    is_marked = forme.marking.style != "none"
    return {step: paths for step, paths in lines.items() if paths and (is_marked or step in _UNMARKED)}


def _direction(start: Point, end: Point) -> str:
    if abs(start[0] - end[0]) < 1e-3:
        return "down"
    return "across" if abs(start[1] - end[1]) < 1e-3 else "slant"


def _cut_line(slot: Slot) -> Path:
    return transformed(slot.dieline.line(), slot.matrix)


def _swatch(step: str) -> Drawing:
    """A sample of a step's line, to set in its text."""
    return Drawing(Group((Shape(polyline([(0, 1.5), (5, 1.5)]), stroke=_pen(step, 2.4)),)), 5.0, 3.0)


def _pen(step: str, unit: float) -> Stroke:
    width = unit / (2.5 if step == "blocks" else 4.5)
    return Stroke(STEPS[step], width, (unit * 0.6, unit * 0.4) if step == "score" else ())


def _cut_order(paper: Paper, forme: Forme, numbers: Mapping[str, int], seen: Matrix) -> Drawing:
    """A sheet, with the number of each step on one of its lines. `seen` mirrors it, if it is cut from the back."""
    page, unit, lines = Rect(0, 0, paper.width, paper.height), paper.width / 40, step_lines(forme)
    items: list[Item] = [Shape(_cut_line(slot), PALE) for slot in forme.slots]
    items += [Shape(path, stroke=_pen(step, unit)) for step, paths in lines.items() for path in paths]
    radius = _BADGE * paper.width
    centers = badge_centers(lines, page, radius)
    badges = [badge(str(numbers[step]), seen.apply(center), radius, STEPS[step]) for step, center in centers.items()]
    sheet = Shape(rectangle(page), WHITE, Stroke(INK, unit / 4))
    return Drawing(Group((sheet, Group(tuple(items), seen), *badges)), paper.width, paper.height)


def badge_centers(lines: Mapping[str, Sequence[Path]], page: Rect, radius: float) -> dict[str, Point]:
    """For each step, a place on its lines that is clear of the other badges, and as far from other steps' lines as
    can be. If its lines have no such place, it is the nearest that is clear."""
    inside, apart = page.grown(-1.1 * radius), 2.2 * radius
    points = {step: _along(paths, radius) for step, paths in lines.items()}
    crowding: dict[tuple[int, int], set[str]] = {}
    for step, along in points.items():
        for x, y in along:
            crowding.setdefault((round(x / radius), round(y / radius)), set()).add(step)

    def crowd(point: Point) -> int:
        x, y = round(point[0] / radius), round(point[1] / radius)
        return sum(len(crowding.get((x + i, y + j), ())) for i in (-1, 0, 1) for j in (-1, 0, 1))

    centers: dict[str, Point] = {}

    def clear(places: Sequence[Point]) -> list[Point]:
        return [place for place in places if all(math.dist(place, other) >= apart for other in centers.values())]

    for step in sorted(points, key=lambda step: len(points[step])):  # those with least choice go first
        own = [(min(max(x, inside.x), inside.right), min(max(y, inside.y), inside.bottom)) for x, y in points[step]]
        if free := clear(own):
            centers[step] = min(free, key=crowd)
        else:
            centers[step] = min(clear(list(_grid(inside, radius / 2))), key=lambda place: math.dist(place, own[0]))
    return centers


def _along(paths: Sequence[Path], spacing: float) -> list[Point]:
    """Points on the lines, at most one to each square of that size."""
    points = []
    for (x0, y0), (x1, y1) in (pair for path in paths for line in flatten(path) for pair in pairwise(line)):
        count = max(1, round(math.hypot(x1 - x0, y1 - y0) / spacing))
        points += [(x0 + (x1 - x0) * (n + 0.5) / count, y0 + (y1 - y0) * (n + 0.5) / count) for n in range(count)]
    return list({(x // spacing, y // spacing): (x, y) for x, y in points}.values())


def _grid(box: Rect, step: float) -> Iterator[Point]:
    for column in range(int(box.width / step) + 1):
        yield from ((box.x + column * step, box.y + row * step) for row in range(int(box.height / step) + 1))
