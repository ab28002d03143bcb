"""A box is the same in every layout, but `fold` and `glue` make what it holds of two layers."""

from collections.abc import Collection, Iterator, Mapping

from cutsheet.core.diagnostics import Problem, format_list, quoted
from cutsheet.core.units import format_mm, format_size
from cutsheet.game.kinds.box import BOX
from cutsheet.game.kinds.box_keys import TightBox
from cutsheet.game.kinds.holding.held import held_things
from cutsheet.game.kinds.holding.room import enlarged, misfit
from cutsheet.game.kinds.holding.things import with_backs
from cutsheet.game.kinds.kind import HOME, Component


def tight_boxes(components: Mapping[str, Component], printed: Collection[str], layout: str) -> Iterator[TightBox]:
    """Of the boxes that are `printed`, or hold something that is."""
    glued = with_backs(components)
    for box in components.values():
        if box.kind.is_packaging and box.copies and (HOME in box.outputs or box.name in printed):
            tight = _tight(box, components, glued, layout)
            if tight and any(name in printed for name in (box.name, *tight.contents)):
                yield tight


def _tight(box: Component, components: Mapping[str, Component], glued: Collection[str], layout: str) -> TightBox | None:
    thin, things, room = (
        held_things(box, components),
        held_things(box, components, HOME, glued),
        BOX.inside(box, components),
    )
    thicker = [thing for thing in things if thing not in thin]
    if not thicker or not (left := misfit(things, room)):
        return None
    names, settings = tuple(dict.fromkeys(thing.name for thing in thicker)), BOX.settings(box)
    if not settings.size and all(components[name].kind.held_in_hand for name in names):
        each = format_mm(max(thing.forms[0][2] for thing in thicker))
        key, remedy = "thickness", f"give the box `thickness: {each}`, or what one of your glued cards measures"
    else:
        key, remedy = "size", f"give the box `size: {format_size(enlarged(things, room))}`"
    verdict = "is too small for them" if left.is_sure else "holds them only if the card is thin"
    message = (
        f"the layout {quoted(layout)} makes the pieces of {format_list(map(quoted, names))} of two layers, "
        f"and the box {quoted(box.name)} {verdict}"
    )
    pos = settings.pos("size" if settings.size else "holds")
    return TightBox(
        box.name, names, key, Problem(message, pos, remedy, severity="error" if left.is_sure else "warning")
    )
