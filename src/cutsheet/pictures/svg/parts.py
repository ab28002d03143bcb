"""One part of a drawing, as in `sheet.svg#wood`: an element where its layers put it, a symbol, or a view."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from cutsheet.core.diagnostics import Pos, error, quoted, suggest
from cutsheet.core.geometry import IDENTITY, Matrix, Point, Rect, bounds, enclosing, polylines
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.reach import filter_region
from cutsheet.pictures.svg.tree import SvgElement
from cutsheet.pictures.svg.validate import RESOURCES, SHAPES, TEXT_TAGS, UNSEEN
from cutsheet.pictures.svg.walk import MARKERS, PlacedElement, is_in_box_units, walk

_FRAMES = ("symbol", "svg", "view")  # these state the box that they show
_PLACING = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "overflow")


def find_part(root: SvgElement, part: str, pos: Pos) -> list[SvgElement]:
    """The element with that id, and then each one round it, up to the root. The file is named at `pos`."""
    ids = root.ids()
    drawn = [name for name, node in ids.items() if node.tag in _FRAMES or node.tag not in RESOURCES | UNSEEN]
    if part not in drawn:
        raise error(f"{root.pos.file.name} has no drawing with the id {quoted(part)}", pos, suggest(part, drawn, "ids"))
    parents = {child: node for node in root.walk() for child in node.children}
    lineage = [ids[part]]
    while lineage[-1] is not root:
        lineage.append(parents[lineage[-1]])
    return lineage


def show_only(lineage: list[SvgElement]) -> None:
    """Shows a part even if its layer is hidden. The rest of the drawing stays for it to refer to."""
    for node in lineage:
        for name, hiding in (("display", "none"), ("visibility", "hidden")):
            if node.get(name) == hiding:
                del node.attrib[name]
    for node, parent in pairwise(lineage):
        if parent.tag not in TEXT_TAGS:
            shelf = SvgElement("defs", {}, node.pos)
            shelf.extend([child for child in parent.children if child is not node])
            parent[:] = [shelf, node]


def isolate(root: SvgElement, part: str, pos: Pos) -> Rect | None:
    """Makes the drawing a picture of that part. Gives the part's box, if it states one."""
    lineage = find_part(root, part, pos)
    if "viewBox" not in root.attrib and not values.length(root.get("width", "")):  # a sheet of symbols needs no size
        root.attrib.update(viewBox="0 0 100 100", width="100", height="100")
    chosen = lineage[0]
    frame = values.view_box(chosen) if chosen.tag in _FRAMES else None
    if chosen.tag == "view":
        return frame
    show_only(lineage)
    for node in lineage[:-1]:
        if node.tag in ("symbol", "defs", "switch") or (frame and node.tag == "svg"):
            node.tag, node.attrib = "g", {name: value for name, value in node.items() if name not in _PLACING}
        if frame:
            node.attrib.pop("transform", None)
    root.attrib.pop("background-color", None)
    return frame


def crop(root: SvgElement, frame: Rect | None, part: str, pos: Pos) -> tuple[float, float]:
    """Makes the page the part's frame, or else the box round what it paints. Gives its size in user units."""
    page = values.page(root)
    box = frame or _extent(walk(root, page))
    if box is None or not 0 < max(box[2:]) <= 1e4 * min(box[2:]):
        raise error(f"{quoted(part)} in {root.pos.file.name} draws nothing", pos, "give it a fill or a stroke")
    zoom = min(float(root.attrib["width"]) / page.width, float(root.attrib["height"]) / page.height)
    width, height = box.width * zoom, box.height * zoom
    root.attrib.pop("preserveAspectRatio", None)
    root.attrib.update(viewBox=values.spell(*box, places=6), width=values.spell(width), height=values.spell(height))
    return width, height


def _extent(parent: PlacedElement) -> Rect | None:
    """The box round what its children paint: with strokes, markers and the room that filters ask for, within clips.

    It is worked out, not drawn, so that it is the same on every machine. A part's digest depends on every rule here.
    """
    boxes = list(filter(None, map(_with_effects, parent.children())))
    return enclosing(boxes) if boxes else None


def _with_effects(placed: PlacedElement) -> Rect | None:
    links = placed.node.links
    if "filter" in links:
        inside = _content(replace(placed, matrix=IDENTITY))
        box = inside and filter_region(placed, inside).moved(placed.matrix)
    else:
        box = _content(placed)
    if box and "clip-path" in links and not is_in_box_units(links["clip-path"]):
        window = _extent(placed.limit(links["clip-path"], {}))
        return window and box.intersection(window)
    return box


def _content(placed: PlacedElement) -> Rect | None:
    if placed.node.tag in SHAPES:
        return _shape(placed)
    if placed.node.tag == "image":
        return placed.rect(placed.node.attrib).moved(placed.matrix)
    if not (frame := placed.frame()):
        return _extent(placed)
    if values.view_box(placed.node):  # the whole window, wherever the view is aligned within it
        return frame.moved(placed.matrix)
    inside = _extent(placed)
    return inside and inside.intersection(frame.moved(placed.matrix))


def _shape(placed: PlacedElement) -> Rect | None:
    """A clear fill counts, which is how users give a part its margin."""
    style, matrix, lines = placed.style, placed.matrix, polylines(placed.path(), values.CURVE_STEPS)
    is_stroked = style.get("stroke", "none") != "none"
    counts = is_stroked or style.get("fill") != "none" or placed.lineage()[0].node.tag == "clipPath"
    if not (lines and placed.is_visible and counts):
        return None
    width = placed.measure("stroke-width", style.get("stroke-width", "1"))
    points, first, last = [point for line in lines for point in line], lines[0][0], lines[-1][-1]
    boxes = list(_stroke(placed, lines, width / 2)) if is_stroked and width else [_round(points, 0, matrix)]
    for name, places in zip(MARKERS, ([first], points, [last]), strict=True):
        if (marker := placed.node.links.get(name)) is not None:
            boxes.append(_round(places, _marker_reach(placed, marker, width), matrix))
    return enclosing(boxes)


def _stroke(placed: PlacedElement, lines: list[list[Point]], reach: float) -> Iterator[Rect]:
    style, matrix = placed.style, placed.matrix
    yield _round((point for line in lines for point in line), reach, matrix)
    if style.get("stroke-linejoin", "miter") == "miter":
        limit = values.length(style.get("stroke-miterlimit", "4")) or 4.0
        yield from (_round([tip], 0, matrix) for line in lines for tip in _mitres(line, reach, limit))
    if style.get("stroke-linecap") == "square":
        yield _round([lines[0][0], lines[-1][-1]], reach * math.sqrt(2), matrix)


def _marker_reach(shape: PlacedElement, marker: SvgElement, stroke_width: float) -> float:
    """How far it can reach from its place, whichever way it is turned."""
    zoom = 1.0 if marker.get("markerUnits") == "userSpaceOnUse" else stroke_width
    if view := values.view_box(marker):
        zoom *= (values.length(marker.get("markerWidth", "3")) or 3.0) / view.width
    placed = shape.definition(marker, IDENTITY, {})
    box, place = _extent(placed), placed.lengths("refX", "refY")
    return zoom * max(math.dist(corner, place) for corner in box.corners) if box else 0


def _round(points: Iterable[Point], reach: float, matrix: Matrix) -> Rect:
    """The box round circles about the points."""
    x, y, width, height = bounds(map(matrix.apply, points))
    across, down = reach * math.hypot(matrix.a, matrix.c), reach * math.hypot(matrix.b, matrix.d)
    return Rect(x - across, y - down, width + 2 * across, height + 2 * down)


def _mitres(line: list[Point], reach: float, limit: float) -> Iterator[Point]:
    """The tips of a stroke's pointed corners."""
    points = [point for point, before in zip(line, [None, *line], strict=False) if point != before]
    if points[0] == points[-1]:
        points += points[1:2]
    for before, (x, y), after in zip(points, points[1:], points[2:], strict=False):
        (ax, ay), (bx, by) = _heading(before, (x, y)), _heading(after, (x, y))
        half_sine, out = math.hypot(ax - bx, ay - by) / 2, math.hypot(ax + bx, ay + by)
        if half_sine * limit >= 1 and out > 0.1:
            yield x + (ax + bx) / out * reach / half_sine, y + (ay + by) / out * reach / half_sine


def _heading(start: Point, end: Point) -> Point:
    across, down = end[0] - start[0], end[1] - start[1]
    return across / math.hypot(across, down), down / math.hypot(across, down)
