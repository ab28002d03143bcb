"""A die: a face for each row, set into a net with numbered glue tabs."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, cycle, product
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Report, error, format_list, plural
from cutsheet.core.geometry import (
    Line,
    Matrix,
    Point,
    Rect,
    along,
    bounds,
    edges,
    heading,
    polygon,
    rotate,
    scale,
    translate,
)
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.piece import Assembly, Face, Piece
from cutsheet.core.scene import Group
from cutsheet.core.units import BLEED, MAX_BLEED
from cutsheet.definition.keys import key
from cutsheet.definition.labels import usual
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import whole_number
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.kind import Component, FaceMaker, Kind, Reader
from cutsheet.game.kinds.nets import Flap, Panel, assemble, rim_gaps, wedge
from cutsheet.game.kinds.printed import DATA, PrintedKeys, default_front, printed_component, read_rows, require_one_size
from cutsheet.tables.data import Row

SIDES = (4, 6, 8, 10, 12, 20)

_MOST_FACES = 100  # of a die that is kept although it cannot be made
_TAB_ANGLE = 45.0
_TAB_CLEARANCE = 8.0  # degrees left for the knife beside a tab
_SQUARE = 1.7  # a face that is not square is laid out in a square of this many inradii, whose safe box it contains
_PHI = (1 + math.sqrt(5)) / 2

# For each solid, how far its net is turned, and each face's parent in the unfolding, by its place in `_hull`; the
# root is its own. Of the unfoldings that leave room for tabs, these were picked for their small bounding boxes.
_NETS = {
    4: (120, (1, 1, 0, 1)),
    6: (90, (4, 3, 4, 3, 3, 1)),
    8: (30, (0, 0, 0, 2, 5, 1, 4, 3)),
    10: (78, (2, 9, 9, 1, 0, 7, 8, 9, 2, 9)),
    12: (108, (1, 2, 2, 10, 2, 1, 1, 6, 10, 1, 4, 6)),
    20: (0, (5, 6, 8, 16, 1, 7, 7, 11, 13, 14, 6, 14, 11, 15, 14, 14, 13, 10, 16, 15)),
}

_Vector = tuple[float, ...]


class _Facet(NamedTuple):
    """A face of a solid whose longest edge is 1."""

    vertices: tuple[int, ...]  # clockwise, seen from outside
    corners: tuple[Point, ...]  # of the face drawn upright about its incentre
    to_net: Matrix
    depth: int  # folds between it and the root


class Seat(NamedTuple):
    """A face is laid out in a `square`, which `centring` moves into its `outline`. `box` lies round its incentre."""

    outline: Outline
    square: Outline
    centring: Matrix
    box: Rect


class DieKeys(PrintedKeys):
    data = DATA
    size = key(SIZE, "The length of its longest edge.", (16.0, 16.0), shown=usual("Edge length", control="length"))
    sides = key(
        whole_number(4, 20),
        "4, 6, 8, 10, 12 or 20. Without it, the number of rows, or 6.",
        shown=usual("Sides", control="choice", choices={str(sides): f"{sides} (d{sides})" for sides in SIDES}),
    )


class Die(Kind[DieKeys]):
    name = "die"
    table = DieKeys
    flat = False
    rolls = True
    assembly = Assembly.named("die", steps=3, figure_width=46)

    def read(self, name: str, node: Map, reader: Reader) -> Component:
        settings, faces = self.read_keys(name, node, reader)
        if "front" not in faces:
            faces["front"] = default_front("die-face", name, node.pos, reader)
        rows = _row_for_each_face(read_rows(name, settings.data, node, faces, reader), settings, reader.report)
        if "size" in node.entries and "size" not in settings:
            raise GameError()  # reported with the keys
        require_one_size(self.name, *settings.size, settings)
        return printed_component(name, self, settings, faces, rows, Rectangle(*settings.size), reader)

    def exported_sides(self, piece: Piece) -> list[Face]:
        return [Face(f"side{number}", face.outline, face.scene) for number, face in piece.named_faces.items()]

    def product_outline(self, component: Component, piece: Piece | None) -> Outline | None:
        """Its faces are scaled to the product."""
        return None

    def seat(self, component: Component) -> Seat:
        edge, facets = self.settings(component).size[0], _unfold(solid_for(len(component.rows)))
        corners = [(x * edge, y * edge) for x, y in facets[0].corners]
        box, is_square = bounds(corners), len(facets) == 6
        side = edge if is_square else _SQUARE * along((corners[0], corners[1])).inverse().apply((0, 0))[1]
        square, centring = Rectangle(side, side), translate(-box.x - side / 2, -box.y - side / 2)
        return Seat(square if is_square else Outline(polygon(corners)), square, centring, box)

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        edge, safe = self.settings(component).size[0], component.safe
        rows = component.rows[: SIDES[-1]]
        facets = _unfold(solid_for(len(rows)))
        outline, square, centring, box = self.seat(component)
        side, is_square = square.width, outline is square
        if max(-box.y, box.bottom) - side / 2 > MAX_BLEED:
            raise error(
                f"this is too large for a d{len(facets)}", component.settings.pos("size"), "make it 70mm or less"
            )
        stretch = scale(edge)
        bleeds_from = BLEED if is_square else 0.0  # the square's background must fill the corners of any other face
        panels, rules = [], set[str]()
        for number, (row, facet) in enumerate(zip(cycle(rows), facets, strict=False), 1):
            laid = maker.face(component, "front", square, safe * side / edge, row, number, bleeds_from)
            scene = laid.scene or Group((), role="face")
            if not is_square:
                scene = Group((Group(scene.items, centring, outline=square),), role="face")
            to_net = stretch.inverse().then(facet.to_net).then(stretch)
            placed = [to_net.apply((x * edge, y * edge)) for x, y in facet.corners]
            panels.append(Panel(Face(row.id, outline, scene), translate(box.x, box.y).then(to_net), placed))
            rules |= row.rules | laid.reads.rules
        net = assemble(panels, _tabs(facets, panels, min(0.3 * edge, 8.0)))
        whole = Row(component.name, component.count, {}, component.pos)
        yield net.piece(component, whole, (panel.face for panel in panels), rules)


DIE = Die()


def solid_for(faces: int) -> int:
    """The sides of the smallest die that has room for so many faces, or of the largest."""
    return next((sides for sides in SIDES if sides >= faces), SIDES[-1])


def _row_for_each_face(rows: list[Row], settings: DieKeys, report: Report) -> list[Row]:
    """A row's `count` repeats a face. A wrong number of faces stops the print, but each can still be designed."""
    if not settings.data:
        rows = [replace(rows[0], id=str(face + 1)) for face in range(settings.sides or 6)]
    if not rows:
        raise GameError()  # reported with the data
    faces = sum(row.count for row in rows)
    if faces not in SIDES or faces != (settings.sides or faces):
        wanted = settings.sides if settings.sides in SIDES else format_list(map(str, SIDES), "or")
        on_page = f"add or remove rows, or choose its `sides`: a die has {format_list(map(str, SIDES), 'or')}"
        report.error(f"this die has {plural(faces, 'face')}", settings.pos("data"), f"give it {wanted}", on_page)
        if not 0 < faces <= _MOST_FACES:
            raise GameError()
    return [replace(row, count=1) for row in rows for _ in range(row.count)]


def _tabs(facets: tuple[_Facet, ...], panels: list[Panel], depth: float) -> list[Flap]:
    """One tab for each edge that was cut, numbered in the order of gluing. It goes on the face nearer the root, so
    that the last face has none and closes the die like a lid."""
    gaps = rim_gaps([panel.corners for panel in panels])
    order = sorted(range(len(facets)), key=lambda index: (facets[index].depth, index))
    waiting: dict[frozenset[int], Line] = {}
    tabbed: list[Line] = []
    for index in order:
        vertices = facets[index].vertices
        for at, edge in enumerate(edges(panels[index].corners)):
            seam = frozenset((vertices[at], vertices[(at + 1) % len(vertices)]))
            if seam in waiting and edge in gaps:
                tabbed.append(waiting[seam])
            waiting[seam] = edge

    def angle(corner: Point, gap: float) -> float:
        """Two tabs that meet at a corner share the gap there."""
        sharing = sum(math.dist(end, corner) < 1e-6 for edge in tabbed for end in edge)
        return min(_TAB_ANGLE, (gap - _TAB_CLEARANCE) / sharing)

    flaps = []
    for number, edge in enumerate(tabbed, 1):
        start, end = map(angle, edge, gaps[edge])
        flaps.append(Flap(wedge(edge, (start, end), depth), str(number)))
    return flaps


def _cyclic(*points: _Vector) -> list[_Vector]:
    return [(p[i], p[(i + 1) % 3], p[(i + 2) % 3]) for p in points for i in range(3)]


def _vertices(sides: int) -> list[_Vector]:
    cube: list[_Vector] = list(product((-1.0, 1.0), repeat=3))
    signs = list(product((-1, 1), repeat=2))
    if sides == 10:  # a zigzag belt, at the height that makes each kite flat, and two poles
        rise = (1 - math.cos(math.pi / 5)) / (1 + math.cos(math.pi / 5))
        belt = [(math.cos(i * math.pi / 5), math.sin(i * math.pi / 5), rise * (-1) ** i) for i in range(10)]
        return [*belt, (0, 0, 1), (0, 0, -1)]
    return {
        4: [v for v in cube if math.prod(v) > 0],
        6: cube,
        8: _cyclic((1, 0, 0), (-1, 0, 0)),
        12: cube + _cyclic(*((0, a / _PHI, b * _PHI) for a, b in signs)),
        20: _cyclic(*((0, a, b * _PHI) for a, b in signs)),
    }[sides]


def _minus(a: _Vector, b: _Vector) -> _Vector:
    return tuple(x - y for x, y in zip(a, b, strict=True))


def _dot(a: _Vector, b: _Vector) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


def _cross(a: _Vector, b: _Vector) -> _Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _unit(a: _Vector) -> _Vector:
    return tuple(x / math.hypot(*a) for x in a)


def _hull(points: list[_Vector]) -> list[tuple[tuple[int, ...], _Vector]]:
    """Each face's vertices and outward normal."""
    faces = {}
    for a, b, c in combinations(points, 3):
        normal = _unit(_cross(_minus(b, a), _minus(c, a)))
        normal = normal if _dot(normal, a) > 0 else _minus((0, 0, 0), normal)
        heights = [_dot(normal, _minus(point, a)) for point in points]
        if max(heights) < 1e-9:
            faces[tuple(index for index, height in enumerate(heights) if height > -1e-9)] = normal
    return sorted(faces.items())


def _upright(points: list[_Vector], face: tuple[int, ...], normal: _Vector, square: bool) -> dict[int, Point]:
    """A face's corners about the point where the insphere touches it, clockwise. Its last vertex, which is a kite's
    pole, is at the top; a square stands on an edge."""
    offsets = {index: _minus(points[index], tuple(n * _dot(normal, points[index]) for n in normal)) for index in face}
    up = _unit(offsets[face[-1]])
    turn = rotate(45 if square else 0)
    flat = {
        index: turn.apply((_dot(offset, _cross(up, normal)), -_dot(offset, up))) for index, offset in offsets.items()
    }
    return dict(sorted(flat.items(), key=lambda item: (math.atan2(item[1][0], -item[1][1]) + 1e-6) % math.tau))


def _hinge(source: Line, target: Line) -> Matrix:
    """The turn and shift that lays one edge on another."""
    turn = rotate(heading(*target) - heading(*source))
    return translate(-source[0][0], -source[0][1]).then(turn).then(translate(*target[0]))


@cache
def _unfold(sides: int) -> tuple[_Facet, ...]:
    """The faces in the order of their numbers: the first is opposite the last, and so on inwards."""
    points, (turn, parents) = _vertices(sides), _NETS[sides]
    hull = _hull(points)
    flats = [_upright(points, face, normal, sides == 6) for face, normal in hull]
    longest = max(math.dist(*edge) for edge in edges(list(flats[0].values())))
    flats = [{index: (x / longest, y / longest) for index, (x, y) in flat.items()} for flat in flats]

    def place(face: int) -> tuple[Matrix, int]:
        if (parent := parents[face]) == face:
            return rotate(turn), 0
        outer, depth = place(parent)
        a, b = sorted(flats[face].keys() & flats[parent].keys())
        return _hinge((flats[face][a], flats[face][b]), (flats[parent][a], flats[parent][b])).then(outer), depth + 1

    low, high = list[int](), list[int]()
    for face, (_, normal) in enumerate(hull):
        if face not in low + high:
            pair = [face, *(other for other, (_, n) in enumerate(hull) if _dot(n, normal) < -0.999)]
            first, *opposite = reversed(pair) if len(low) % 2 else pair  # spreads high and low numbers
            low, high = [*low, first], opposite + high
    return tuple(_Facet(tuple(flats[face]), tuple(flats[face].values()), *place(face)) for face in low + high)
