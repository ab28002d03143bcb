"""A die: its faces, set into a net with numbered glue tabs."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cutsheet.definition.model import Component
from cutsheet.diagnostics import error
from cutsheet.geometry import bounds, edges, polygon, scale, translate
from cutsheet.layout.nets import Edge, Flap, Panel, along, assemble, rim_gaps, wedge
from cutsheet.layout.solids import Facet, unfold
from cutsheet.outline import Outline, Rectangle
from cutsheet.piece import MAX_BLEED, Face, Piece
from cutsheet.scene import Group

if TYPE_CHECKING:
    from cutsheet.layout.studio import Studio

_TAB_ANGLE = 45.0
_TAB_CLEARANCE = 8.0  # degrees left for the knife beside a tab
_SQUARE = 1.7  # a face that is not square is laid out in a square of this many inradii, whose safe box it contains


def die_piece(studio: Studio, component: Component, edge: float, safe: float) -> Piece:
    """`edge` is the length of the solid's longest edge."""
    facets = unfold(len(component.rows))
    corners = [(x * edge, y * edge) for x, y in facets[0].corners]
    box, is_square = bounds(corners), len(facets) == 6
    side = edge if is_square else _SQUARE * along((corners[0], corners[1])).inverse().apply((0, 0))[1]
    if max(-box.y, box.bottom) - side / 2 > MAX_BLEED:
        raise error(f"this is too large for a d{len(facets)}", component.settings.pos("size"), "make it 70mm or less")
    square = Rectangle(side, side)
    outline = square if is_square else Outline(polygon(corners))
    centring = translate(-box.x - side / 2, -box.y - side / 2)
    stretch = scale(edge)
    panels, rules = [], set(component.rules)
    for number, (row, facet) in enumerate(zip(component.rows, facets, strict=True), 1):
        laid = studio.face(
            component.faces["front"], square, safe * side / edge, component, row, number, bleed_from_trim=not is_square
        )
        scene = laid.scene or Group((), role="face")
        face = Face(row.id, outline, scene if is_square else Group((Group(scene.items, centring),), role="face"))
        to_net = stretch.inverse().then(facet.to_net).then(stretch)
        placed = [to_net.apply((x * edge, y * edge)) for x, y in facet.corners]
        panels.append(Panel(face, translate(box.x, box.y).then(to_net), placed))
        rules |= row.rules | laid.rules
    net = assemble(panels, _tabs(facets, panels, min(0.3 * edge, 8.0)))
    return Piece(
        component.name,
        component.name,
        component.count,
        "die",
        net.outline,
        net.scene,
        safe=safe,
        stock=component.stock,
        folds=net.folds,
        faces=tuple(panel.face for panel in panels),
        rules=frozenset(rules),
        pos=component.pos,
    )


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
    flaps = []
    for number, edge in enumerate(tabbed, 1):
        start, end = (
            min(
                _TAB_ANGLE, (gap - _TAB_CLEARANCE) / sum(math.dist(p, corner) < 1e-6 for other in tabbed for p in other)
            )
            for corner, gap in zip(edge, gaps[edge], strict=True)
        )
        flaps.append(Flap(wedge(edge, (start, end), depth), str(number)))
    return flaps
