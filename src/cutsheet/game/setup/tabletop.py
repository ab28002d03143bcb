"""The table at the start of play: what `setup` places, the hands, and everything else laid beside them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from cutsheet.core.diagnostics import Report, quoted, suggest
from cutsheet.core.geometry import Point, Rect, enclosing, rotate, translate
from cutsheet.core.grouping import group_by
from cutsheet.core.units import format_mm
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.kind import TABLE, Component
from cutsheet.game.layout import GameLayout
from cutsheet.game.model import Game
from cutsheet.game.setup.dealing import Deal, Supply, in_serving_order
from cutsheet.game.setup.entries import Setup, SetupEntry, read_setup
from cutsheet.game.setup.joining import joined
from cutsheet.game.setup.room import MARGIN, beside, hands_round
from cutsheet.game.setup.stacks import Stack, face_of, held, stacked

__all__ = ["Stack", "Tabletop", "face_of", "goes_on_table", "lay_table", "set_table"]

_USUAL_CARD = 63.5, 88.9
_SLACK = 0.05  # millimetres by which a piece may overhang, for the rounding of a typed place


@dataclass(frozen=True)
class Tabletop:
    """In millimetres, with y down. The surface has its top left corner at the origin."""

    surface: Rect | None
    extent: Rect  # holds the surface, the hands and all that lies beside them
    stacks: tuple[Stack, ...]  # the lowest first. Every copy is in exactly one
    hands: tuple[Rect, ...]
    seats: tuple[str, ...] = ()  # for each hand, its edge: `bottom`, `top`, `left` or `right`
    extras: tuple[Rect, ...] = ()  # the room that was asked for
    deals: tuple[Deal, ...] = ()  # in this order, they give any other table that the shuffles could have given
    mixes: tuple[Deal, ...] = ()  # they come after those, and each shuffles the parts of one pile together


def goes_on_table(component: Component) -> bool:
    """Whether its pieces are played with, at home or elsewhere."""
    return bool(component.outputs) and not (component.kind.is_packaging or component.kind.is_document)


def set_table(
    layout: GameLayout, components: Sequence[Component], extras: Sequence[Point] = (), room_for_hands: bool = True
) -> Tabletop:
    """The table for those of these components that go on one. Entries for the game's others are passed over.

    `extras` are the sizes of other things that need room beside it, such as a rulebook. Without `room_for_hands`, spare
    pieces may lie where the hands are. Mistakes go into the layout's report, and the copies of an entry that has one
    lie beside the table.
    """
    setup = read_setup(layout.game, layout.report)
    return lay_table(layout, setup, components, extras, room_for_hands)


def lay_table(
    layout: GameLayout,
    setup: Setup,
    components: Sequence[Component],
    extras: Sequence[Point] = (),
    room_for_hands: bool = True,
) -> Tabletop:
    """As `set_table`, for a set-up that has been read."""
    game, report, card = layout.game, layout.report, _largest_card(layout.game)
    hands = hands_round(setup.surface, setup.seats, card) if setup.surface else ()
    entries = group_by(_known(setup.entries, game, report), lambda entry: entry.component)
    placed: dict[SetupEntry, list[Stack]] = {}
    blocks: list[list[Stack]] = []
    deals: list[Deal] = []
    for component in filter(goes_on_table, components):
        if not layout.pieces(component) and component.copies:
            continue  # its layout failed, which has been told
        supply = Supply(layout, component, entries.get(component.name, ()))
        for entry in in_serving_order(entries.get(component.name, [])):
            with report.catching(entry.pos), supply.dealing(entry) as share:
                placed[entry] = _placed(stacked(supply, share, entry), entry, setup, report)
        blocks += _spare(supply, stays_put=not setup.surface)
        deals += supply.deals()

    boxes = [enclosing(stack.box for stack in block) for block in blocks]
    sizes = [*((box.width, box.height) for box in boxes), *extras]
    taken, seats = [setup.surface, *hands] if setup.surface else [], setup.seats if room_for_hands else ()
    kept_clear = enclosing(taken) if taken and room_for_hands else setup.surface
    rooms = beside(kept_clear, sizes) if kept_clear else beside(None, sizes, _room_for(seats, card))
    spare = [
        stack.moved(translate(room.x - box.x, room.y - box.y))
        for block, box, room in zip(blocks, boxes, rooms, strict=False)
        for stack in block
    ]
    if not setup.surface:
        hands = hands_round(_with_room_for(setup.seats, card, rooms), setup.seats, card)
    extent = enclosing([*taken, *hands, *rooms] or [Rect(0, 0, *card)]).grown(MARGIN / 2)
    lying, deals, mixes = joined([*_lowest_first(placed, setup, hands), *spare], deals)
    return Tabletop(
        setup.surface,
        extent,
        tuple(lying),
        hands,
        setup.seats,
        tuple(rooms[len(blocks) :]),
        tuple(deals),
        tuple(mixes),
    )


def _lowest_first(placed: Mapping[SetupEntry, list[Stack]], setup: Setup, hands: Sequence[Rect]) -> list[Stack]:
    """Boards, then the rest as written, then the cards of each hand."""
    stacks = (stack for entry in setup.entries for stack in placed.get(entry, ()))
    holders = group_by(stacks, lambda stack: stack.entry.hand if stack.entry else 0)
    ordered = sorted(holders.pop(0, []), key=lambda stack: not stack.component.kind.splits)
    for number, cards in sorted(holders.items()):
        ordered += held(cards, number, hands[number - 1], setup.seats[number - 1])
    return ordered


def _known(entries: Sequence[SetupEntry], game: Game, report: Report) -> Iterator[SetupEntry]:
    written = game.settings.components
    declared: Mapping[str, object] = written.entries if isinstance(written, Map) else {}
    for entry in entries:
        name, pos = entry.component, entry.keys.pos("piece")
        if (component := game.components.get(name)) is None:
            if name not in declared or not report.failed:  # or else it could not be loaded, which has been told
                known = [name for name, each in game.components.items() if goes_on_table(each)]
                report.error(f"unknown component {quoted(name)}", pos, suggest(name, known, "components"))
        elif not component.outputs:
            report.warn(
                f"{quoted(name)} has no `outputs`, so no set-up shows it", pos, "give it one, or remove this entry"
            )
        elif not goes_on_table(component):
            report.error(f"a {component.kind.name} has no place in the set-up", pos, "remove this entry")
        else:
            yield entry


def _placed(stacks: list[Stack], entry: SetupEntry, setup: Setup, report: Report) -> list[Stack]:
    """What is off the table stays where it was put, so that the editor can show it."""
    assert setup.surface
    if entry.hand:
        return stacks
    turn = entry.frame.turn + entry.keys.rotate
    stacks = [stack.moved(rotate(turn).then(translate(*entry.center)), turn) for stack in stacks]
    box, table = enclosing(stack.box for stack in stacks), setup.surface
    over = {"left": -box.x, "top": -box.y, "right": box.right - table.right, "bottom": box.bottom - table.bottom}
    edge = max(over, key=over.__getitem__)
    if over[edge] > _SLACK:
        message = f"{quoted(entry.keys.piece)} is {format_mm(round(over[edge], 1))} over the table's {edge} edge"
        remedy = "move it (`x` and `y` are its centre), or give the table a larger `size`"
        report.error(message, entry.pos, remedy, on_page="Move it, or make the table larger.")
    return stacks


def _spare(supply: Supply, stays_put: bool) -> Iterator[list[Stack]]:
    """What is left of a component, as blocks that are kept together. A board that waits to be used is not locked."""
    for share in supply.rest():
        stacks = [replace(stack, locked=stack.locked and stays_put) for stack in stacked(supply, share, None)]
        yield from ([stack] for stack in stacks) if supply.component.kind.splits else [stacks]


def _largest_card(game: Game) -> Point:
    decks = [each for each in game.components.values() if each.kind.held_in_hand and each.outputs]
    decks = [each for each in decks if each.is_for(TABLE)] or decks
    outlines = [outline for deck in decks for _, _, outline, _ in deck.printed_rows()]
    return (max(o.width for o in outlines), max(o.height for o in outlines)) if outlines else _USUAL_CARD


def _room_for(seats: Sequence[str], card: Point) -> Point:
    """The width and the height that hands add to a table."""
    depth = card[1] + 1.5 * MARGIN
    return len({"left", "right"} & set(seats)) * depth, len({"top", "bottom"} & set(seats)) * depth


def _with_room_for(seats: Sequence[str], card: Point, rooms: Sequence[Rect]) -> Rect:
    """The box round all that is laid out, with edges long enough for each hand to hold four cards."""
    box, hand = enclosing(rooms or [Rect(0, 0, *card)]), 4 * card[0] + MARGIN
    across, down = (hand * max(map(seats.count, edges)) for edges in (("top", "bottom"), ("left", "right")))
    return box.centered(max(box.width, across), max(box.height, down))
