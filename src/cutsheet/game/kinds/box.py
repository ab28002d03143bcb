"""A box, in either style: its keys, the room inside it and the sizes of its pieces."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType

from cutsheet.core.diagnostics import GameError, Report, error, quoted
from cutsheet.core.outline import Rectangle
from cutsheet.core.piece import Assembly, Face, Piece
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
from cutsheet.game.kinds.box_nets import LID_NOTCH, tray_net, tuck_net
from cutsheet.game.kinds.box_panels import box_faces, panel_safe
from cutsheet.game.kinds.kind import HOME, Component, Contents, FaceMaker, Inside, Kind, Reader
from cutsheet.game.kinds.nets import Net
from cutsheet.game.kinds.printed import printed_component, warn_idle
from cutsheet.tables.data import Row

MAX_STOCK = 5.0
LEAST_PLAY = 0.6  # between lid and base, both sides together. With less, a box that was cut by hand jams

_LARGEST = 1000.0  # side of a box that is made to fit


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
            inside = room_for_pile(deck.count, deck.largest.size, settings)
            if inside.depth > _LARGEST:
                message = f"a box for {deck.count:,} cards is too deep"
                raise error(message, settings.pos("holds"), "split them among boxes")
            return inside
        things = held_things(component, components, output)
        inside = made_to_fit(things) if things else Inside(MIN_SIDE, MIN_SIDE, MIN_DEPTH)
        if max(inside) > _LARGEST:
            message = f"a box for all this would be {format_size(map(round, inside))} inside, which is too large"
            raise error(message, settings.pos("holds"), "give large boards `folds`, or split it among boxes")
        return inside

    def would_hold(
        self, component: Component, components: Mapping[str, Component], fitted: Inside, is_glued: bool
    ) -> bool:
        """Whether all goes into a box of its `size`, or one once `fitted` to other contents. Backs may be glued on."""
        from cutsheet.game.kinds.holding.held import surely_holds

        if not self.settings(component).size and fitted.takes(self.inside(component, components)):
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


def room_for_pile(count: int, card: tuple[float, ...], box: BoxKeys) -> Inside:
    sleeve = SLEEVE if box.sleeves else 0.0
    width, height = (side + CLEARANCE + sleeve for side in card)
    return Inside(width, height, max(count * box.card_thickness + CLEARANCE, MIN_DEPTH))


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


def _piece(net: Net, component: Component, row: Row, faces: Mapping[str, Face], rules: frozenset[str]) -> Piece:
    """Its safe zone is that of its narrowest panel, so that whatever is placed `in: safe` lies within it."""
    safe = min(panel_safe(component, face.outline) for face in faces.values())
    return replace(net.piece(component, row, faces.values(), rules), safe=safe)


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
        net = tuck_net(faces, width, height, depth, maker.messages("assembly.glue"))
        yield _piece(net, component, component.rows[0], faces, rules)


BOX = _TuckBox()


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
        yield _tray(component, maker, "lid", lid, notched=depth - lid_depth < LID_NOTCH)
        yield _tray(component, maker, "base", (width, height, depth), notched=False)


_TWO_PIECE_BOX = _TwoPieceBox()


def _tray(component: Component, maker: FaceMaker, name: str, size: tuple[float, float, float], notched: bool) -> Piece:
    row, floor = replace(component.rows[0], id=name), "front" if name == "lid" else "back"
    faces, rules = box_faces(replace(component, rows=(row,)), maker, *size, names=(floor, "side", "top"))
    net = tray_net(faces, floor, size[2], notched, maker.messages("assembly.glue"))
    return _piece(net, component, row, faces, rules)
