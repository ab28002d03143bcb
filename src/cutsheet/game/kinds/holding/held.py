"""The components that a box names in `holds`, and what its designer is told when they do not go in."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence

from cutsheet.core.diagnostics import Problem, error, format_list, quoted, suggest
from cutsheet.core.units import format_mm, format_size
from cutsheet.game.kinds.box_keys import BoxKeys
from cutsheet.game.kinds.holding.room import Misfit, enlarged, made_to_fit, misfit
from cutsheet.game.kinds.holding.things import Thing, things_in
from cutsheet.game.kinds.kind import Component, Inside

_UNWIELDY = 310.0  # a board that is longer than this is seldom meant to lie flat in its box
_MOST_NAMED = 4
_MOST_NESTED = 8  # boxes, one in another


def _keys(box: Component) -> BoxKeys:
    assert isinstance(box.settings, BoxKeys)
    return box.settings


def held_by(box: Component, components: Mapping[str, Component]) -> list[Component]:
    """What lies loose in it, and so not what a box within it holds."""
    held, within = _contents(box, components, (), {})
    return [components[name] for name in held if name not in within]


def _contents(
    box: Component, components: Mapping[str, Component], outer: tuple[str, ...], seen: dict[str, set[str]]
) -> tuple[list[str], set[str]]:
    """The names that it holds, and those that the boxes among them hold. `outer` are the boxes that it lies in."""
    pos, around = box.settings.pos("holds"), (*outer, box.name)
    names, within = list(dict.fromkeys(_keys(box).holds)), set[str]()
    for name in names:
        if name not in components:
            others = [other for other in components if other != box.name]
            message = f"there is no component {quoted(name)} for the box to hold"
            raise error(message, pos, suggest(name, others, "components"))
        if name in around:
            raise error(f"the box {quoted(name)} would be inside itself", pos, f"take {quoted(name)} out of `holds`")
        if components[name].kind.is_packaging and name not in seen:
            if len(around) >= _MOST_NESTED:
                raise error(f"boxes lie more than {_MOST_NESTED} deep in each other", pos, "put some side by side")
            inner, deeper = _contents(components[name], components, around, seen)
            seen[name] = {*inner, *deeper}
        within |= seen.get(name, set())
    return names, within


def held_things(box: Component, components: Mapping[str, Component], glued: Collection[str] = ()) -> tuple[Thing, ...]:
    """Copies of a box with a `size` share them."""
    things = things_in(_keys(box), held_by(box, components), components, glued)
    boxes = max(1, box.count) if _keys(box).size else 1
    return tuple(thing._replace(copies=math.ceil(thing.copies / boxes)) for thing in things)


def problems_of(box: Component, components: Mapping[str, Component]) -> Iterator[Problem]:
    things, settings = held_things(box, components), _keys(box)
    if not things:
        return
    if not settings.size:
        for thing in things:
            if max(thing.forms[0]) > _UNWIELDY and (fold := _folding(thing, components)):
                inside = format_size(round(side) for side in made_to_fit(things))
                message = f"the box is {inside} inside, since {quoted(thing.name)} lies flat in it"
                remedy = f"{fold}; if it is meant to lie flat, give the box that `size`"
                yield Problem(message, settings.pos("holds"), remedy, severity="warning")
    elif left := misfit(things, room := Inside(*settings.size)):
        yield _too_small(box, left, enlarged(things, room), components)


def _too_small(box: Component, left: Misfit, enough: Inside, components: Mapping[str, Component]) -> Problem:
    pos = box.settings.pos("size")
    remedies = [f"make its `size` {format_size(enough)}", "remove `size` to have it made to fit"]
    held = components[left.thing.name]
    if not left.beside and (fold := _folding(left.thing, components)):
        remedies.append(fold)
    elif held.kind.is_document and "size" not in held.settings:
        remedies.append(f"give {quoted(held.name)} a smaller `size` than the paper's")
    elif held.kind.held_in_hand and "thickness" not in box.settings:
        remedies.append(f"give the cards' `thickness`, if it is less than {format_mm(left.thing.forms[0][2])}")
    what, remedy = describe(left), ", or ".join(remedies)
    if left.is_sure:
        return Problem(f"the box {quoted(box.name)} is too small for {what}", pos, remedy)
    message = f"the box {quoted(box.name)} has room for {what}, if at all, only when it is packed with great care"
    return Problem(message, pos, remedy, severity="warning")


def describe(left: Misfit) -> str:
    """Such as `'map' (210mm x 190mm x 8mm) as well as 'cards'`."""
    thing = left.thing
    size = format_size(round(side, 2) for side in thing.forms[0])
    words = f"{quoted(thing.name)} ({f'{thing.copies:,} of {size}' if thing.copies > 1 else size})"
    return f"{words} as well as {_few(left.beside)}" if left.beside else words


def _few(names: Sequence[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return format_list([*map(quoted, names[:_MOST_NAMED]), *more])


def _folding(thing: Thing, components: Mapping[str, Component]) -> str:
    """Advice for a board that could be folded."""
    held = components[thing.name]
    if not held.kind.splits:
        return ""
    if "folds" in held.settings:
        return "" if len(thing.forms) > 1 else f"give {quoted(held.name)} upright or level `folds`"
    return f"give {quoted(held.name)} `folds`, such as `folds: {{x: 50%, y: 50%}}`"
