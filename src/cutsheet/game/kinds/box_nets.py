"""The nets of boxes: where the panels lie, with their flaps, slits and notches."""

from collections.abc import Mapping

from cutsheet.core.geometry import Line, Point, Rect, along, edges, polar, polyline, rotate, transformed, translate
from cutsheet.core.piece import Face
from cutsheet.game.kinds.nets import Flap, Net, Panel, assemble, wedge

_TUCK_NOTCH = 6.5  # radius
_SLIT = 4.0
_TAB = 15.0  # of a tray
_TAB_ANGLE = 78.0  # which leaves room for the knife between a tab and the wall beside it
LID_NOTCH = 7.0  # radius


def tuck_net(faces: Mapping[str, Face], width: float, height: float, depth: float, glue_label: str) -> Net:
    """From left to right: a side, the front with the lid and base, a side, the notched back, and the glue flap."""

    def panel(name: str, box: Rect, turn: float = 0.0) -> Panel:
        face = faces[name]
        centred = translate(-face.outline.width / 2, -face.outline.height / 2)
        return Panel(face, centred.then(rotate(turn)).then(translate(*box.center)), box.corners)

    left, right = Rect(-depth, 0, depth, height), Rect(width, 0, depth, height)
    lid, base, back = Rect(0, -depth, width, depth), Rect(0, height, width, depth), Rect(right.right, 0, width, height)
    notch = [polar((back.center[0], 0.0), min(_TUCK_NOTCH, width / 6), 270 - 15 * step) for step in range(13)]
    panels = [
        panel("side", left, -90),
        panel("front", Rect(0, 0, width, height)),
        panel("side", right, 90),
        panel("back", back)._replace(corners=[back.corners[0], *notch, *back.corners[1:]]),
        panel("top", lid),
        panel("top", base),
    ]
    tucks = [(lid.corners[0], lid.corners[1]), (base.corners[2], base.corners[3])]
    tuck, dust, glue = min(14.0, height / 4, width / 3), min(depth, 0.4 * width), min(depth - 1.5, 12.0)
    rounded = [polar((0.5 + 0.7 * tuck, -0.3 * tuck), 0.7 * tuck, 270 + 15 * step) for step in range(7)]
    flaps = [
        *(_flap(edge, [*rounded, *((width - x, y) for x, y in reversed(rounded))]) for edge in tucks),
        *(
            _flap(edge, [(min(2.0, depth / 5), -dust), (depth - min(2.0, depth / 5), -dust)])
            for side in (left, right)
            for edge in (side.corners[:2], side.corners[2:])
        ),
        _flap(back.corners[1:3], [(glue / 2, -glue), (height - glue / 2, -glue)], glue_label),
    ]
    net = assemble(panels, flaps)
    # Short cuts at the ends of each tuck flap's fold catch on the dust flaps, and keep the box shut.
    slits = [
        transformed(polyline([(x, 0), (x + _SLIT, 0)]), along(e).then(net.shift))
        for e in tucks
        for x in (0, width - _SLIT)
    ]
    return net._replace(slits=tuple(segment for slit in slits for segment in slit))


def _flap(edge: Line, free_corners: list[Point], text: str = "") -> Flap:
    """A flap on a panel's edge. Its other corners are given along that edge, with the outside above."""
    return Flap([edge[1], edge[0], *map(along(edge).apply, free_corners)], text)


def tray_net(faces: Mapping[str, Face], floor: str, depth: float, notched: bool, glue: str) -> Net:
    """A wall on each side of the floor, clockwise from the top. Walls hang from a lid and rise from a base."""
    box = faces[floor].outline.box()
    panels, flaps = [Panel(faces[floor], translate(0, 0), box.corners)], []
    for name, edge in zip(("top", "side") * 2, edges(box.corners), strict=True):
        face, frame = faces[name], along(edge)
        wall = Rect(0, -depth, face.outline.width, depth)
        upright = rotate(180 if floor == "front" else 0, wall.center)
        notch = _lid_notch(wall) if notched and name == ("top" if box.width >= box.height else "side") else []
        corners = [frame.apply(corner) for corner in (wall.corners[0], *notch, *wall.corners[1:])]
        panels.append(Panel(face, translate(0, -depth).then(upright).then(frame), corners))
        if name == "top":
            for end in ((corners[-3], corners[-2]), (corners[-1], corners[0])):
                flaps.append(Flap(wedge(end, (_TAB_ANGLE, _TAB_ANGLE), min(_TAB, depth, 0.45 * box.height)), glue))
    return assemble(panels, flaps)


def _lid_notch(wall: Rect) -> list[Point]:
    """A shallow bite out of a wall's free edge, where a thumb can hold the base."""
    radius = min(LID_NOTCH, wall.width / 6, wall.height / 3)
    return [polar((wall.center[0], wall.y - radius / 2), radius, 240 - 10 * step) for step in range(13)]
