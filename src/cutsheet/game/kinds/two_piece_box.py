"""A two-piece box: two open trays, of which the lid fits over the base."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Point, Rect, along, edges, polar, rotate, translate
from cutsheet.core.piece import Assembly, Face, Piece
from cutsheet.core.units import format_mm
from cutsheet.game.kinds.kind import Component, FaceMaker
from cutsheet.game.kinds.nets import Flap, Net, Panel, assemble, wedge
from cutsheet.game.kinds.packaging import MIN_DEPTH, Packaging, box_faces

LEAST_PLAY = 0.6  # between lid and base, both sides together. With less, a box that was cut by hand jams
_TAB = 15.0
_TAB_ANGLE = 78.0  # which leaves room for the knife between a tab and the wall beside it
_NOTCH = 7.0  # radius


class TwoPieceBox(Packaging):
    """Lengths between folds run through the middle of the stock."""

    has_separate_lid = True
    assembly = Assembly.named("two-piece", steps=4, figure_width=50)

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        settings, inside = self.settings(component), self.inside(component, maker.components)
        wall, play = settings.wall, max(settings.wall, LEAST_PLAY)
        width, height, depth = inside.width + wall, inside.height + wall, inside.depth + wall / 2
        if settings.lid_depth is not None and not MIN_DEPTH <= settings.lid_depth <= inside.depth:
            remedy = f"give a length from {format_mm(MIN_DEPTH)} to {format_mm(inside.depth)}, the depth of the box"
            raise error("this lid does not suit its box", settings.pos("lid-depth"), remedy)
        lid_depth = depth if settings.lid_depth is None else settings.lid_depth + wall / 2
        # The tabs are glued behind the left and right walls, which are therefore twice as thick at the corners.
        lid = width + 4 * wall + play, height + 2 * wall + play, lid_depth
        yield _tray(component, maker, "lid", lid, notched=depth - lid_depth < _NOTCH)
        yield _tray(component, maker, "base", (width, height, depth), notched=False)


TWO_PIECE_BOX = TwoPieceBox()


def _tray(component: Component, maker: FaceMaker, name: str, size: tuple[float, float, float], notched: bool) -> Piece:
    row, floor = replace(component.rows[0], id=name), "front" if name == "lid" else "back"
    faces, rules = box_faces(replace(component, rows=(row,)), maker, *size, names=(floor, "side", "top"))
    net = _net(faces, floor, size[2], notched, maker.messages("assembly.glue"))
    return net.piece(component, row, faces.values(), rules)


def _net(faces: Mapping[str, Face], floor: str, depth: float, notched: bool, glue: str) -> Net:
    """A wall on each side of the floor, clockwise from the top. Walls hang from a lid and rise from a base."""
    box = faces[floor].outline.box()
    panels, flaps = [Panel(faces[floor], translate(0, 0), box.corners)], []
    for name, edge in zip(("top", "side") * 2, edges(box.corners), strict=True):
        face, frame = faces[name], along(edge)
        wall = Rect(0, -depth, face.outline.width, depth)
        upright = rotate(180 if floor == "front" else 0, wall.center)
        notch = _notch(wall) if notched and name == ("top" if box.width >= box.height else "side") else []
        corners = [frame.apply(corner) for corner in (wall.corners[0], *notch, *wall.corners[1:])]
        panels.append(Panel(face, translate(0, -depth).then(upright).then(frame), corners))
        if name == "top":
            for end in ((corners[-3], corners[-2]), (corners[-1], corners[0])):
                flaps.append(Flap(wedge(end, (_TAB_ANGLE, _TAB_ANGLE), min(_TAB, depth, 0.45 * box.height)), glue))
    return assemble(panels, flaps)


def _notch(wall: Rect) -> list[Point]:
    """A shallow bite out of a wall's free edge, where a thumb can hold the base."""
    radius = min(_NOTCH, wall.width / 6, wall.height / 3)
    return [polar((wall.center[0], wall.y - radius / 2), radius, 240 - 10 * step) for step in range(13)]
