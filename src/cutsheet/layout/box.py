"""A tuck box, sized from the cards that it holds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cutsheet.definition.model import Component, Game
from cutsheet.diagnostics import error, quoted, suggest
from cutsheet.geometry import Point, Rect, polar, polyline, rotate, transformed, translate
from cutsheet.layout.nets import Edge, Flap, Panel, along, assemble
from cutsheet.outline import Outline, Rectangle
from cutsheet.piece import Face, Piece
from cutsheet.scene import Group
from cutsheet.text.labels import label

if TYPE_CHECKING:
    from cutsheet.layout.studio import Studio

CARD_THICKNESS = 0.33  # of commercial cards in a stack; home cardstock is a little thinner
SLEEVED_THICKNESS = 0.53  # in thick sleeves
SLEEVE = 3.0  # what a sleeve adds to a card's width and height
CLEARANCE = 1.5
MIN_DEPTH = 8.0  # anything thinner cannot be folded
_NOTCH = 6.5  # radius
_SLIT = 4.0


def cards_held(game: Game, component: Component) -> tuple[int, float, float]:
    """How many cards a box has room for, and the largest card's short and long sides."""
    settings, flat = component.settings, ("card", "tile", "token", "board")
    known = {name: other for name, other in game.components.items() if other.kind in flat}
    for name in settings["holds"]:
        if name not in known:
            hint = suggest(name, known, "components")
            raise error(f"there are no cards called {quoted(name)} for the box to hold", settings.pos("holds"), hint)
    held = [known[name] for name in settings["holds"]]
    outlines = [o for other in held for o in (other.outline, *(row.outline for row in other.rows)) if o]
    count = max(sum(other.copies for other in held), settings["capacity"])
    return count, max(min(o.width, o.height) for o in outlines), max(max(o.width, o.height) for o in outlines)


def box_face(
    studio: Studio, component: Component, name: str, outline: Outline, safe: float
) -> tuple[Face, frozenset[str]]:
    """One panel, and the rules that it read. A box with no faces at all shows the game's title."""
    laid = studio.face(component.faces.get(name), outline, safe, component, component.rows[0])
    scene = laid.scene or Group((), role="face")
    if not component.faces:
        size, (x, y) = min(5.0, outline.height / 2), outline.box().center
        font, room = studio.game.theme.label_font, outline.width - 2 * safe
        title = label(studio.game.title, x, y + size / 3, size, align="center", bold=True, max_width=room, family=font)
        scene = Group((title,), role="face")
    return Face(name, outline, scene), laid.rules


def box_piece(studio: Studio, component: Component) -> Piece:
    """From left to right: a side, the front with the lid and base, a side, the notched back, the glue flap."""
    settings = component.settings
    count, short, long = cards_held(studio.game, component)
    thickness = settings["thickness"] or (SLEEVED_THICKNESS if settings["sleeves"] else CARD_THICKNESS)
    width, height = (side + CLEARANCE + SLEEVE * settings["sleeves"] for side in (short, long))
    depth = max(count * thickness + CLEARANCE, MIN_DEPTH)
    if depth > 1000:
        raise error(f"a box for {count:,} cards is too deep", settings.pos("holds"), "split them among boxes")
    sizes = {"front": (width, height), "back": (width, height), "side": (height, depth), "top": (width, depth)}
    laid = {
        name: box_face(studio, component, name, Rectangle(*size), min(component.safe, min(size) / 5))
        for name, size in sizes.items()
    }

    def panel(name: str, box: Rect, turn: float = 0.0) -> Panel:
        face = laid[name][0]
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
    return Piece(
        component.name,
        component.name,
        component.count,
        "box",
        net.outline,
        net.scene,
        safe=component.safe,
        stock=component.stock,
        folds=net.folds,
        slits=tuple(segment for slit in slits for segment in slit),
        faces=tuple(face for face, _ in laid.values()),
        rules=component.rules.union(*(rules for _, rules in laid.values())),
        pos=component.pos,
    )


def _flap(edge: Edge, free_corners: list[Point], text: str = "") -> Flap:
    """A flap on a panel's edge. Its other corners are given along that edge, with the outside above."""
    return Flap([edge[1], edge[0], *map(along(edge).apply, free_corners)], text)
