"""The room in a fitted box that Cutsheet 0.2.0 made, which it did not note.

It made a box for one pile of all that it holds, and it did note their counts. A size that is worked out from those is
believed only if the box, laid out at that size, has the hash that was stored.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from cutsheet.changes.inputs import FITTED, lacks_room, room_text
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.roomy_boxes import pieces_at
from cutsheet.core.outline import Outline
from cutsheet.game.kinds.box import BOX, room_for_pile
from cutsheet.game.kinds.kind import Component, Inside
from cutsheet.game.layout import GameLayout


def with_former_rooms(stored: Inventory, layout: GameLayout, outlines: Mapping[str, Outline]) -> Inventory:
    """As it would be stored today, as far as that can be told. Its pieces had those `outlines`, by name."""
    inputs = dict(stored.inputs)
    for name, box in layout.game.components.items():
        if lacks_room(box, stored.inputs.get(name, {})):
            rooms = dict.fromkeys(_likely_rooms(box, stored, layout, outlines))
            if room := next((room for room in rooms if _was_made_with(room, box, stored, layout)), None):
                inputs[name] = {**inputs[name], FITTED: room_text(room)}
    return replace(stored, inputs=inputs)


def _likely_rooms(
    box: Component, stored: Inventory, layout: GameLayout, outlines: Mapping[str, Outline]
) -> Iterator[Inside]:
    """It may also have held what the game has since lost or renamed."""
    settings, components = BOX.settings(box), layout.game.components
    held = [components[name] for name in settings.holds if name in components]
    today = [each for other in held for each in (other.outline, *(row.outline for row in other.rows)) if each]
    for names in ({*settings.holds}, {*settings.holds, *(stored.components - components.keys())}):
        then = stored.only(names)
        known = [outlines[entry.name] for entry in then.pieces if entry.name in outlines]
        for shapes in filter(None, (known, today)):
            short, long = (max(pick(each.size) for each in shapes) for pick in (min, max))
            yield room_for_pile(max(then.copies, settings.capacity), (short, long), settings)


def _was_made_with(room: Inside, box: Component, stored: Inventory, layout: GameLayout) -> bool:
    """One half is enough, as the other may have new art. But a lid with a depth of its own does not tell the base's."""
    pieces = pieces_at(room, box, layout)
    telling = pieces if BOX.settings(box).lid_depth is None else pieces[-1:]
    return any(entry.hash in stored.only([box.name]).looks for entry in telling)
