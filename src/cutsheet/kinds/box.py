"""A tuck box, sized from the cards that it holds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from cutsheet.definition.data import COUNT, Row
from cutsheet.definition.keys import key, required
from cutsheet.definition.types import DISTANCE, FACE, FLAG, TEXT, list_of
from cutsheet.definition.yamltree import Map
from cutsheet.diagnostics import error, quoted, suggest
from cutsheet.geometry import Path, Point, Rect, polar, polyline, rotate, transformed, translate
from cutsheet.kinds.kind import Component, Contents, FaceMaker, Kind, Reader
from cutsheet.kinds.nets import Edge, Flap, Net, Panel, along, assemble
from cutsheet.kinds.printed import PrintedKeys, printed_component
from cutsheet.outline import Outline, Rectangle
from cutsheet.piece import Assembly, Face, Piece
from cutsheet.scene import Group
from cutsheet.text.labels import label

CARD_THICKNESS = 0.33  # of commercial cards in a stack; home cardstock is a little thinner
SLEEVED_THICKNESS = 0.53  # in thick sleeves
SLEEVE = 3.0  # what a sleeve adds to a card's width and height
CLEARANCE = 1.5
MIN_DEPTH = 8.0  # anything thinner cannot be folded
_NOTCH = 6.5  # radius
_SLIT = 4.0


class BoxKeys(PrintedKeys):
    holds = required(list_of(TEXT, 100, 1), "The card components that go in it.")
    capacity = key(COUNT, "Makes room for at least this many cards.", 0)
    thickness = key(DISTANCE, "Of one card, with its sleeve if it has one.")
    sleeves = key(FLAG, "Whether the cards are sleeved.", False)
    back = key(FACE, "The large panel opposite the front.")
    side = key(FACE, "The two long narrow panels, drawn lying down.")
    top = key(FACE, "The lid and the base.")


class Box(Kind[BoxKeys]):
    name = "box"
    table = BoxKeys
    flat = False
    stacks = False
    is_packaging = True
    assembly = Assembly(
        "Box",
        (
            "Crease every scored line, with the print on the outside.",
            "Glue the long flap marked “glue” inside the far side panel, to make a tube. Hold it until it grips.",
            "At the base, fold in the two small flaps, and then tuck the large one in.",
            "Put the cards in, and close the lid in the same way. The notch is for your thumb.",
        ),
        caption="Dashed lines are folds.",
        figure_width=54,
    )

    def read(self, name: str, node: Map, reader: Reader) -> Component:
        settings, faces = self.read_keys(name, node, reader)
        return printed_component(name, self, settings, faces, [Row(name, settings.count, {}, node.pos)], None, reader)

    def exported_sides(self, piece: Piece) -> list[Face]:
        return [Face("outside", piece.outline, piece.front)]

    def contents(self, component: Component, components: Mapping[str, Component]) -> Contents:
        settings = self.settings(component)
        known = {name: other for name, other in components.items() if other.kind.flat}
        for name in settings.holds:
            if name not in known:
                message = f"there are no cards called {quoted(name)} for the box to hold"
                raise error(message, settings.pos("holds"), suggest(name, known, "components"))
        held = [known[name] for name in settings.holds]
        outlines = [o for other in held for o in (other.outline, *(row.outline for row in other.rows)) if o]
        short, long = (max(pick(o.width, o.height) for o in outlines) for pick in (min, max))
        return Contents(max(sum(other.copies for other in held), settings.capacity), Rectangle(short, long))

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        settings, (count, card) = self.settings(component), self.contents(component, maker.components)
        thickness = settings.thickness or (SLEEVED_THICKNESS if settings.sleeves else CARD_THICKNESS)
        width, height = (side + CLEARANCE + SLEEVE * settings.sleeves for side in card.size)
        depth = max(count * thickness + CLEARANCE, MIN_DEPTH)
        if depth > 1000:
            raise error(f"a box for {count:,} cards is too deep", settings.pos("holds"), "split them among boxes")
        faces, rules = box_faces(component, maker, width, height, depth)
        net, slits = _net(faces, width, height, depth)
        yield net.piece(component, faces.values(), rules, slits)


BOX = Box()


def box_faces(
    component: Component, maker: FaceMaker, width: float, height: float, depth: float, least_safe: float = 0.0
) -> tuple[dict[str, Face], frozenset[str]]:
    """The panels of a box of that size, and the rules that they read. A box with no faces shows the game's title."""
    sizes = {"front": (width, height), "back": (width, height), "side": (height, depth), "top": (width, depth)}
    faces, rules = {}, frozenset[str]()
    for name, size in sizes.items():
        outline, safe = Rectangle(*size), max(least_safe, min(component.safe, min(size) / 5))
        laid = maker.face(component, name, outline, safe, component.rows[0])
        items = () if component.faces else (_title(maker, outline, safe),)
        faces[name] = Face(name, outline, laid.scene or Group(items, role="face"))
        rules |= laid.reads.rules
    return faces, rules


def _title(maker: FaceMaker, outline: Outline, safe: float) -> Group:
    size, (x, y) = min(5.0, outline.height / 2), outline.box().center
    font, room = maker.theme.label_font, outline.width - 2 * safe
    return label(maker.title, x, y + size / 3, size, align="center", bold=True, max_width=room, family=font)


def _net(faces: Mapping[str, Face], width: float, height: float, depth: float) -> tuple[Net, Path]:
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
        _flap(back.corners[1:3], [(glue / 2, -glue), (height - glue / 2, -glue)], "glue"),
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
