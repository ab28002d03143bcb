"""A tuck box: one piece that is glued into a tube, with a flap to tuck in at each end."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from cutsheet.core.geometry import Path, Point, Rect, along, polar, polyline, rotate, transformed, translate
from cutsheet.core.piece import Assembly, Face, Piece
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.kind import Component, FaceMaker, Reader
from cutsheet.game.kinds.nets import Edge, Flap, Net, Panel, assemble
from cutsheet.game.kinds.packaging import Packaging, box_faces
from cutsheet.game.kinds.two_piece_box import TWO_PIECE_BOX

_NOTCH = 6.5  # radius
_SLIT = 4.0


class TuckBox(Packaging):
    """What `kind: box` is, unless its `style` says otherwise. Each style is a kind, with the same name and keys."""

    assembly = Assembly.named("tuck", steps=4, figure_width=54)

    def read(self, name: str, node: Map, reader: Reader) -> Component:
        settings, faces = self.read_keys(name, node, reader)
        return (TWO_PIECE_BOX if settings.style == "two-piece" else self).component(name, settings, faces, reader)

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        settings = self.settings(component)
        # The room that is left round a deck allows for flaps of cardstock already, unless the stock is said to differ.
        flaps = 2 * settings.wall if settings.size or settings.stated_wall is not None else 0.0
        width, height, depth = (length + flaps for length in self.inside(component, maker.components))
        faces, rules = box_faces(component, maker, width, height, depth)
        net, slits = _net(faces, width, height, depth, maker.messages("assembly.glue"))
        yield net.piece(component, component.rows[0], faces.values(), rules, slits)


BOX = TuckBox()


def _net(faces: Mapping[str, Face], width: float, height: float, depth: float, glue_label: str) -> tuple[Net, Path]:
    """The net and its slits. From left to right: a side, the front with the lid and base, a side, the notched back,
    and the glue flap."""

    def panel(name: str, box: Rect, turn: float = 0.0) -> Panel:
        face = faces[name]
        centred = translate(-face.outline.width / 2, -face.outline.height / 2)
        return Panel(face, centred.then(rotate(turn)).then(translate(*box.center)), box.corners)

    left, right = Rect(-depth, 0, depth, height), Rect(width, 0, depth, height)
    lid, base, back = Rect(0, -depth, width, depth), Rect(0, height, width, depth), Rect(right.right, 0, width, height)
    notch = [polar((back.center[0], 0.0), min(_NOTCH, width / 6), 270 - 15 * step) for step in range(13)]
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
    return net, tuple(segment for slit in slits for segment in slit)


def _flap(edge: Edge, free_corners: list[Point], text: str = "") -> Flap:
    """A flap on a panel's edge. Its other corners are given along that edge, with the outside above."""
    return Flap([edge[1], edge[0], *map(along(edge).apply, free_corners)], text)
