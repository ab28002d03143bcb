"""A die: a face for each row, set into a net with numbered glue tabs."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from cutsheet.core.diagnostics import GameError, error, format_list, plural
from cutsheet.core.geometry import Point, along, bounds, edges, polygon, scale, translate
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.piece import Assembly, Face, Piece
from cutsheet.core.scene import Group
from cutsheet.core.units import BLEED, MAX_BLEED
from cutsheet.definition.keys import key
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import whole_number
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.kind import Component, FaceMaker, Kind, Reader
from cutsheet.game.kinds.nets import Edge, Flap, Panel, assemble, rim_gaps, wedge
from cutsheet.game.kinds.printed import DATA, PrintedKeys, default_front, printed_component, read_rows, require_one_size
from cutsheet.game.kinds.solids import Facet, unfold
from cutsheet.tables.data import Row

SIDES = (4, 6, 8, 10, 12, 20)

_TAB_ANGLE = 45.0
_TAB_CLEARANCE = 8.0  # degrees left for the knife beside a tab
_SQUARE = 1.7  # a face that is not square is laid out in a square of this many inradii, whose safe box it contains


class DieKeys(PrintedKeys):
    data = DATA
    size = key(SIZE, "The length of its longest edge.", (16.0, 16.0))
    sides = key(whole_number(4, 20), "4, 6, 8, 10, 12 or 20. Without it, the number of rows, or 6.")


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
        rows = _row_for_each_face(read_rows(name, settings.data, node.pos, reader), settings)
        if "size" in node.entries and "size" not in settings:
            raise GameError()  # reported with the keys
        require_one_size(self.name, *settings.size, settings)
        return printed_component(name, self, settings, faces, rows, Rectangle(*settings.size), reader)

    def exported_sides(self, piece: Piece) -> list[Face]:
        return [Face(f"side{number}", face.outline, face.scene) for number, face in piece.named_faces.items()]

    def product_outline(self, component: Component, piece: Piece | None) -> Outline | None:
        """Its faces are scaled to the product."""
        return None

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        edge, safe = self.settings(component).size[0], component.safe
        facets = unfold(len(component.rows))
        corners = [(x * edge, y * edge) for x, y in facets[0].corners]
        box, is_square = bounds(corners), len(facets) == 6
        side = edge if is_square else _SQUARE * along((corners[0], corners[1])).inverse().apply((0, 0))[1]
        if max(-box.y, box.bottom) - side / 2 > MAX_BLEED:
            raise error(
                f"this is too large for a d{len(facets)}", component.settings.pos("size"), "make it 70mm or less"
            )
        square = Rectangle(side, side)
        outline = square if is_square else Outline(polygon(corners))
        centring = translate(-box.x - side / 2, -box.y - side / 2)
        stretch = scale(edge)
        bleeds_from = BLEED if is_square else 0.0  # the square's background must fill the corners of any other face
        panels, rules = [], set[str]()
        for number, (row, facet) in enumerate(zip(component.rows, facets, strict=True), 1):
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


def _row_for_each_face(rows: list[Row], settings: DieKeys) -> list[Row]:
    """A row's `count` repeats a face."""
    if not settings.data:
        rows = [replace(rows[0], id=str(face + 1)) for face in range(settings.sides or 6)]
    if not rows:
        raise GameError()  # reported with the data
    faces = sum(row.count for row in rows)
    if faces not in SIDES or faces != (settings.sides or faces):
        wanted = settings.sides if settings.sides in SIDES else format_list(map(str, SIDES), "or")
        raise error(f"this die has {plural(faces, 'face')}", settings.pos("data"), f"give it {wanted}")
    return [replace(row, count=1) for row in rows for _ in range(row.count)]


def _tabs(facets: tuple[Facet, ...], panels: list[Panel], depth: float) -> list[Flap]:
    """One tab for each edge that was cut, numbered in the order of gluing. It goes on the face nearer the root, so
    that the last face has none and closes the die like a lid."""
    gaps = rim_gaps([panel.corners for panel in panels])
    order = sorted(range(len(facets)), key=lambda index: (facets[index].depth, index))
    waiting: dict[frozenset[int], Edge] = {}
    tabbed: list[Edge] = []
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
