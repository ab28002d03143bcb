"""A box, in either style: the room inside it, its printed panels and its nets."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType

from cutsheet.core.diagnostics import GameError, Report, error, quoted
from cutsheet.core.geometry import Line, Point, Rect, along, edges, polar, polyline, rotate, transformed, translate
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.piece import Assembly, Face, Piece
from cutsheet.core.scene import Group
from cutsheet.core.stock import is_board, is_thin, thickness_in
from cutsheet.core.units import format_mm, format_size
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.box_keys import (
    CARD_THICKNESS,
    CLEARANCE,
    MIN_DEPTH,
    MIN_SIDE,
    SLEEVE,
    STOCK_THICKNESS,
    BoxKeys,
)
from cutsheet.game.kinds.kind import HOME, Component, Contents, FaceMaker, Inside, Kind, Reader
from cutsheet.game.kinds.nets import Flap, Net, Panel, assemble, wedge
from cutsheet.game.kinds.printed import printed_component, warn_idle
from cutsheet.tables.data import Row
from cutsheet.text.fonts import font_stack
from cutsheet.text.labels import label

MAX_STOCK = 5.0
LEAST_PLAY = 0.6  # between lid and base, both sides together. With less, a box that was cut by hand jams
PANELS = ("front", "back", "side", "top")

_LARGEST = 1000.0  # side of a box that is made to fit
_TUCK_NOTCH = 6.5  # radius
_SLIT = 4.0
_TAB = 15.0  # of a tray
_TAB_ANGLE = 78.0  # which leaves room for the knife between a tab and the wall beside it
_LID_NOTCH = 7.0  # radius


class BoxKind(Kind[BoxKeys], ABC):
    """Each `style` is a kind, with the same name and keys."""

    name = "box"
    table = BoxKeys
    flat = False
    stacks = False
    is_packaging = True

    def read(self, name: str, node: Map, reader: Reader) -> Component:
        settings, faces = self.read_keys(name, node, reader)
        kind = _TWO_PIECE_BOX if settings.style == "two-piece" else BOX
        _check_keys(name, settings, reader.report)
        if (kind.has_separate_lid or settings.size) and settings.stated_wall is None:
            _check_unknown_stock(settings, reader.report)
        faces |= {side: faces[other] for side, other in kind.repeats.items() if other in faces and side not in faces}
        if settings.lid_depth is not None and not kind.has_separate_lid:
            warn_idle("lid-depth", "this is a tuck box", "add `style: two-piece`", settings, reader.report)
        row = Row(name, settings.count, {}, settings.node.pos)
        return printed_component(name, kind, settings, faces, [row], None, reader)

    def exported_sides(self, piece: Piece) -> list[Face]:
        return [Face("outside", piece.outline, piece.front)]

    def contents(
        self, component: Component, components: Mapping[str, Component], output: str = HOME
    ) -> Contents | None:
        """For a box with a `size`, the largest deck that it could hold."""
        from cutsheet.game.kinds.holding.held import held_by

        settings = self.settings(component)
        if settings.size:
            *sides, depth = (length - CLEARANCE for length in settings.size)
            return Contents(math.floor(depth / CARD_THICKNESS), Rectangle(min(sides), max(sides)))
        held = held_by(component, components, output)
        if not all(_is_deck(other, settings) for other in held):
            return None
        outlines = [o for other in held for o in (other.outline, *(row.outline for row in other.rows)) if o]
        short, long = (max(pick(o.width, o.height) for o in outlines) for pick in (min, max))
        return Contents(max(sum(other.copies for other in held), settings.capacity), Rectangle(short, long))

    def inside(self, component: Component, components: Mapping[str, Component], output: str = HOME) -> Inside:
        """Cards alone lie in one pile."""
        from cutsheet.game.kinds.holding.held import held_things
        from cutsheet.game.kinds.holding.room import made_to_fit

        settings = self.settings(component)
        if settings.size:
            return Inside(*settings.size)
        if deck := self.contents(component, components, output):
            sleeve = SLEEVE if settings.sleeves else 0.0
            width, height = (side + CLEARANCE + sleeve for side in deck.largest.size)
            depth = max(deck.count * settings.card_thickness + CLEARANCE, MIN_DEPTH)
            if depth > _LARGEST:
                message = f"a box for {deck.count:,} cards is too deep"
                raise error(message, settings.pos("holds"), "split them among boxes")
            return Inside(width, height, depth)
        things = held_things(component, components, output)
        inside = made_to_fit(things) if things else Inside(MIN_SIDE, MIN_SIDE, MIN_DEPTH)
        if max(inside) > _LARGEST:
            message = f"a box for all this would be {format_size(map(round, inside))} inside, which is too large"
            raise error(message, settings.pos("holds"), "give large boards `folds`, or split it among boxes")
        return inside

    def would_hold(
        self, component: Component, components: Mapping[str, Component], fitted: Inside, is_glued: bool
    ) -> bool:
        """Whether all goes into a box that was once `fitted` to other contents. Backs may be glued on."""
        from cutsheet.game.kinds.holding.held import surely_holds

        if all(need <= has + 0.01 for need, has in zip(self.inside(component, components), fitted, strict=True)):
            return True
        flaps = self.flaps_within(self.settings(component))
        return surely_holds(component, components, Inside(*(side - flaps for side in fitted)), is_glued)

    def flaps_within(self, settings: BoxKeys) -> float:
        """How much of each length of its `inside` is taken up by its own flaps."""
        return 0.0

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        from cutsheet.game.kinds.holding.held import problems_of

        maker.report.add(*problems_of(component, maker.components))
        return self.nets(component, self.inside(component, maker.components), maker)

    @abstractmethod
    def nets(self, component: Component, inside: Inside, maker: FaceMaker) -> Iterator[Piece]: ...


def _is_deck(component: Component, box: BoxKeys) -> bool:
    """Cards of a thicker stock than usual are measured as tiles are, unless the box says how thick they are."""
    is_thicker = is_board(component.stock) or (thickness_in(component.stock) or 0.0) > box.card_thickness
    return component.kind.held_in_hand and bool(box.thickness or not is_thicker)


def _check_keys(name: str, settings: BoxKeys, report: Report) -> None:
    written = [key for key in ("holds", "size") if key in settings.node.entries]
    if not written:
        remedy = "name what goes in it with `holds`, or give its inside `size`, such as 95mm x 70mm x 30mm"
        raise error(f"the component {quoted(name)} has no `holds` or `size`", settings.node.pos, remedy)
    if not all(key in settings for key in written):
        raise GameError()  # reported with the keys
    if settings.size and (min(settings.size[:2]) < MIN_SIDE or settings.size[2] < MIN_DEPTH):
        least = format_size((MIN_SIDE, MIN_SIDE, MIN_DEPTH))
        raise error("this box is too small to fold", settings.pos("size"), f"make it at least {least}")
    if settings.wall > MAX_STOCK:
        remedy = f"give the thickness of one sheet, up to {format_mm(MAX_STOCK)}"
        raise error("stock as thick as this cannot be folded", settings.pos("stock-thickness"), remedy)
    for key_name in ("capacity", "thickness", "sleeves"):
        if not settings.holds and settings.given.get(key_name):
            remedy = "write `stock-thickness` for the box's own card" if key_name == "thickness" else "use `holds`"
            warn_idle(key_name, "it is about the cards inside, and this box names none", remedy, settings, report)
    if settings.thickness == 0:
        warn_idle("thickness", "no card is 0mm thick", "measure a stack of cards", settings, report)


def _check_unknown_stock(settings: BoxKeys, report: Report) -> None:
    remedy = "give its `stock-thickness`, so that the box fits"
    if is_board(settings.stock):
        report.error(f"the thickness of the stock {quoted(settings.stock)} is not known", settings.pos("stock"), remedy)
    elif settings.stock.strip() and not is_thin(settings.stock):
        message = f"the stock {quoted(settings.stock)} is taken to be {format_mm(STOCK_THICKNESS)} thick"
        report.warn(message, settings.pos("stock"), remedy)


def box_faces(
    component: Component,
    maker: FaceMaker,
    width: float,
    height: float,
    depth: float,
    least_safe: float = 0.0,
    names: Collection[str] = PANELS,
) -> tuple[dict[str, Face], frozenset[str]]:
    """The panels of a box of that size, and the rules that they read. A box with no faces shows the game's title."""
    sizes = {"front": (width, height), "back": (width, height), "side": (height, depth), "top": (width, depth)}
    faces, rules = {}, frozenset[str]()
    for name in names:
        outline, safe = Rectangle(*sizes[name]), max(least_safe, min(component.safe, min(sizes[name]) / 5))
        laid = maker.face(component, name, outline, safe, component.rows[0])
        items = () if component.faces else (_title(maker, outline, safe),)
        faces[name] = Face(name, outline, laid.scene or Group(items, role="face"))
        rules |= laid.reads.rules
    return faces, rules


def _title(maker: FaceMaker, outline: Outline, safe: float) -> Group:
    size, (x, y) = min(5.0, outline.height / 2), outline.box().center
    font, room = maker.theme.label_font, outline.width - 2 * safe
    if missing := font_stack(font, True).missing_from(maker.title):
        message = f"a box with no faces shows the game's title, and no font has its letters {quoted(''.join(missing))}"
        raise error(message, remedy="add a font that has them to the game's `fonts`, or give the box a `front`")
    return label(maker.title, x, y + size / 3, size, align="center", bold=True, max_width=room, family=font)


class _TuckBox(BoxKind):
    """One piece that is glued into a tube, with a flap to tuck in at each end."""

    assembly = Assembly.named("tuck", steps=4, figure_width=54)

    def outside(
        self, component: Component, components: Mapping[str, Component], output: str
    ) -> tuple[float, float, float]:
        width, height, depth = self.inside(component, components, output)
        walls = 4 * self.settings(component).wall
        return width + walls, height + walls, depth + walls

    def flaps_within(self, settings: BoxKeys) -> float:
        """The room that is left round a deck allows for flaps of cardstock, unless the stock is said to differ."""
        return 0.0 if settings.size or settings.stated_wall is not None else 2 * settings.wall

    def nets(self, component: Component, inside: Inside, maker: FaceMaker) -> Iterator[Piece]:
        settings = self.settings(component)
        flaps = 2 * settings.wall - self.flaps_within(settings)
        width, height, depth = (length + flaps for length in inside)
        faces, rules = box_faces(component, maker, width, height, depth)
        net = _tuck_net(faces, width, height, depth, maker.messages("assembly.glue"))
        yield net.piece(component, component.rows[0], faces.values(), rules)


BOX = _TuckBox()


def _tuck_net(faces: Mapping[str, Face], width: float, height: float, depth: float, glue_label: str) -> Net:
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


class _TwoPieceBox(BoxKind):
    """Two open trays: a lid that fits over a base. Lengths between folds run through the middle of the stock."""

    has_separate_lid = True
    repeats = MappingProxyType({"top": "side"})
    assembly = Assembly.named("two-piece", steps=4, figure_width=50)

    def outside(
        self, component: Component, components: Mapping[str, Component], output: str
    ) -> tuple[float, float, float]:
        wall, (width, height, depth) = self.settings(component).wall, self.inside(component, components, output)
        play = max(wall, LEAST_PLAY)
        return width + 8 * wall + play, height + 4 * wall + play, depth + 2 * wall

    def nets(self, component: Component, inside: Inside, maker: FaceMaker) -> Iterator[Piece]:
        settings = self.settings(component)
        wall, play = settings.wall, max(settings.wall, LEAST_PLAY)
        width, height, depth = inside.width + wall, inside.height + wall, inside.depth + wall / 2
        if settings.lid_depth is not None and not MIN_DEPTH <= settings.lid_depth <= inside.depth:
            remedy = f"give a length from {format_mm(MIN_DEPTH)} to {format_mm(inside.depth)}, the depth of the box"
            raise error("this lid does not suit its box", settings.pos("lid-depth"), remedy)
        lid_depth = depth if settings.lid_depth is None else settings.lid_depth + wall / 2
        # The tabs are glued behind the left and right walls, which are therefore twice as thick at the corners.
        lid = width + 4 * wall + play, height + 2 * wall + play, lid_depth
        yield _tray(component, maker, "lid", lid, notched=depth - lid_depth < _LID_NOTCH)
        yield _tray(component, maker, "base", (width, height, depth), notched=False)


_TWO_PIECE_BOX = _TwoPieceBox()


def _tray(component: Component, maker: FaceMaker, name: str, size: tuple[float, float, float], notched: bool) -> Piece:
    row, floor = replace(component.rows[0], id=name), "front" if name == "lid" else "back"
    faces, rules = box_faces(replace(component, rows=(row,)), maker, *size, names=(floor, "side", "top"))
    net = _tray_net(faces, floor, size[2], notched, maker.messages("assembly.glue"))
    return net.piece(component, row, faces.values(), rules)


def _tray_net(faces: Mapping[str, Face], floor: str, depth: float, notched: bool, glue: str) -> Net:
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
    radius = min(_LID_NOTCH, wall.width / 6, wall.height / 3)
    return [polar((wall.center[0], wall.y - radius / 2), radius, 240 - 10 * step) for step in range(13)]
