"""The steps of cutting out a sheet, and the drawing that numbers them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from cutsheet.core.geometry import Matrix, Path, Point, Rect, flatten, polygon, polyline, rectangle, transformed
from cutsheet.core.outline.contours import area
from cutsheet.core.scene import WHITE, Color, Group, Item, Shape, Stroke
from cutsheet.documents.guide.diagrams import PALE, RED, badge
from cutsheet.documents.styles import ACCENT, INK
from cutsheet.documents.tree import Drawing
from cutsheet.impose.forme import Forme, Slot
from cutsheet.impose.paper import Paper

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


def step_lines(forme: Forme) -> dict[str, list[Path]]:
    """The steps that a sheet takes, in order, each with its lines on the front page."""
    lines: dict[str, list[Path]] = {step: [] for step in STEPS}
    lines["score"] = [transformed(slot.dieline.scores, slot.matrix) for slot in forme.slots if slot.dieline.scores]
    lines["slits"] = [transformed(slot.dieline.slits, slot.matrix) for slot in forme.slots if slot.dieline.slits]
    lines["blocks"] = list(map(polyline, forme.cutting.dividers))
    lines["edges"] = list(map(polyline, forme.cutting.edges))
    lines["precut"] = [_cut_line(slot) for slot in forme.slots] if forme.precut else []
    for start, end, *_ in forme.cutting.cuts:
        is_down, is_across = (abs(one - other) < 1e-3 for one, other in zip(start, end, strict=True))
        lines["down" if is_down else "across" if is_across else "slant"].append(polyline((start, end)))
    for slot in forme.outlined:
        for contour in flatten(_cut_line(slot), 6):
            lines["outlines" if area(contour) > 0 else "holes"].append(polygon(contour))
    is_marked = forme.marking.style != "none"
    return {step: paths for step, paths in lines.items() if paths and (is_marked or step in _UNMARKED)}


def _cut_line(slot: Slot) -> Path:
    return transformed(slot.dieline.line(), slot.matrix)


def swatch(step: str) -> Drawing:
    """A sample of a step's line, to set in its text."""
    return Drawing(Group((Shape(polyline([(0, 1.5), (5, 1.5)]), stroke=_pen(step, 2.4)),)), 5.0, 3.0)


def _pen(step: str, unit: float) -> Stroke:
    width = unit / (2.5 if step == "blocks" else 4.5)
    return Stroke(STEPS[step], width, (unit * 0.6, unit * 0.4) if step == "score" else ())


def cut_order(paper: Paper, forme: Forme, numbers: Mapping[str, int], seen: Matrix) -> Drawing:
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
