"""The components that a box names in `holds`, and what its designer is told when they do not go in."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from cutsheet.core.diagnostics import Problem, error, format_list, quoted, suggest
from cutsheet.core.stock import is_board, is_thin, thickness_in
from cutsheet.core.units import format_mm, format_size
from cutsheet.game.kinds.box_keys import BoxKeys
from cutsheet.game.kinds.holding.packing import goes_in
from cutsheet.game.kinds.holding.room import Misfit, enlarged, made_to_fit, misfit
from cutsheet.game.kinds.holding.things import ANY_PAPER, HOME_PAPERS, Thing, cards_among, things_in, with_backs
from cutsheet.game.kinds.kind import HOME, VENDOR, Component, Inside

_UNWIELDY = 310.0  # a board that is longer than this is seldom meant to lie flat in its box
_MOST_NAMED = 4
_MOST_NESTED = 8  # boxes, one in another


def _keys(box: Component) -> BoxKeys:
    assert isinstance(box.settings, BoxKeys)
    return box.settings


def held_by(box: Component, components: Mapping[str, Component], output: str = HOME) -> list[Component]:
    """What lies loose in it as it is made for that output, and so not what a box within it holds."""
    held, within = _contents(box, components, output, (), {})
    return [components[name] for name in held if name not in within]


def _goes_elsewhere(component: Component, box: Component, output: str) -> bool:
    """Whether it belongs only in the box that is made for another output. A box that is for home alone has room for
    cards from a vendor, and every box has room for what is never printed."""
    return box.is_for(output) and not component.is_for(output) and not component.outputs.isdisjoint(box.outputs)


def _contents(
    box: Component,
    components: Mapping[str, Component],
    output: str,
    outer: tuple[str, ...],
    seen: dict[str, tuple[list[str], set[str]]],
) -> tuple[list[str], set[str]]:
    """The names that it holds, and those that the boxes among them hold. `outer` are the boxes that it lies in."""
    pos, around = box.settings.pos("holds"), (*outer, box.name)
    names, within = list[str](), set[str]()
    for name in dict.fromkeys(_keys(box).holds):
        if name not in components:
            others = [other for other in components if other != box.name]
            message = f"there is no component {quoted(name)} for the box to hold"
            raise error(message, pos, suggest(name, others, "components"))
        if name in around:
            raise error(f"the box {quoted(name)} would be inside itself", pos, f"take {quoted(name)} out of `holds`")
        if components[name].kind.is_packaging and name not in seen:
            if len(around) >= _MOST_NESTED:
                raise error(f"boxes lie more than {_MOST_NESTED} deep in each other", pos, "put some side by side")
            seen[name] = _contents(components[name], components, output, around, seen)
        inner, deeper = seen.get(name, ([], set()))
        if _goes_elsewhere(components[name], box, output):  # without their own box, its contents lie loose
            names += [each for each in inner if not _goes_elsewhere(components[each], box, output)]
            within |= deeper
        else:
            names.append(name)
            within |= {*inner, *deeper}
    return list(dict.fromkeys(names or _keys(box).holds)), within  # nobody means an empty box


def without_room(box: Component, components: Mapping[str, Component]) -> list[str]:
    """What a box that is made to fit at home names, and is not made for."""
    held, within = _contents(box, components, HOME, (), {})
    return [] if _keys(box).size else [name for name in _keys(box).holds if name not in held and name not in within]


def held_things(
    box: Component,
    components: Mapping[str, Component],
    output: str = HOME,
    glued: Collection[str] = (),
    paper: tuple[float, float] = ANY_PAPER,
) -> tuple[Thing, ...]:
    """Copies of a box with a `size` share them."""
    things = things_in(_keys(box), held_by(box, components, output), components, output, glued, paper)
    boxes = max(1, box.count) if _keys(box).size else 1
    return tuple(thing._replace(copies=math.ceil(thing.copies / boxes)) for thing in things)


def problems_of(box: Component, components: Mapping[str, Component]) -> Iterator[Problem]:
    settings, outputs = _keys(box), [each for each in (HOME, VENDOR) if box.is_for(each)] or [HOME]
    doubts = [doubt for output in outputs for doubt in _unknown_stocks(box, held_by(box, components, output))]
    yield from doubts
    if any(doubt.severity == "error" for doubt in doubts):
        return
    if settings.size:
        for output in {held_things(box, components, output): output for output in outputs}.values():
            if problem := _on_any_paper(box, components, output):
                yield problem
        return
    for thing in (things := held_things(box, components)):
        if max(thing.forms[0]) > _UNWIELDY and (fold := _folding(thing, components)):
            inside = format_size(round(side) for side in made_to_fit(things))
            message = f"the box is {inside} inside, since {quoted(thing.name)} lies flat in it"
            remedy = f"{fold}; if it is meant to lie flat, give the box that `size`"
            yield Problem(message, settings.pos("holds"), remedy, severity="warning")


def problems_on(
    paper: tuple[float, float], components: Mapping[str, Component], printed: Collection[str]
) -> Iterator[Problem]:
    """Of boxes with a `size` that have room for pages on some other paper, if they or what they hold are `printed`."""
    for box in components.values():
        if box.kind.is_packaging and box.copies and _keys(box).size and box.is_for(HOME):
            is_printed = any(each.name in printed for each in (box, *held_by(box, components)))
            problem = _misfit_on(paper, box, components, HOME) if is_printed else None
            if problem and not _on_any_paper(box, components, HOME):
                yield replace(problem, severity="warning")


def _on_any_paper(box: Component, components: Mapping[str, Component], output: str) -> Problem | None:
    """What is wrong with a box's `size`, whether the game is printed on A4 or on Letter."""
    on_a4, on_letter = (_misfit_on(paper, box, components, output) for paper in HOME_PAPERS)
    return on_a4 and on_letter and (on_letter if on_a4.severity == "error" else on_a4)


def _misfit_on(
    paper: tuple[float, float], box: Component, components: Mapping[str, Component], output: str
) -> Problem | None:
    """The size that it advises suits A4 and Letter as well."""
    size, things = _keys(box).size, held_things(box, components, output, paper=paper)
    if not size or not things or not (left := misfit(things, room := Inside(*size))):
        return None
    widest = max(paper[0], ANY_PAPER[0]), max(paper[1], ANY_PAPER[1])
    return _too_small(box, left, enlarged(held_things(box, components, output, paper=widest), room), components)


def surely_holds(box: Component, components: Mapping[str, Component], room: Inside, is_glued: bool) -> bool:
    """Whether that room would pass as its `size`, with no warning."""
    things = held_things(box, components, HOME, with_backs(components) if is_glued else ())
    return not any(_unknown_stocks(box, held_by(box, components))) and not misfit(things, room)


def _unknown_stocks(box: Component, held: Sequence[Component]) -> Iterator[Problem]:
    """Board comes in any thickness, so it is asked for. Other names may be mere colours, and are taken for card."""
    measured = {each.name for each in cards_among(held)} if _keys(box).thickness else set()
    for each in held:
        stock, is_sheet = each.stock, each.kind.flat or each.kind.is_page
        if not is_sheet or not each.copies or each.name in measured or thickness_in(stock) or is_thin(stock):
            continue
        pos, holds = each.settings.pos("stock"), f"the box {quoted(box.name)} holds {quoted(each.name)}"
        remedy = (
            f"write the thickness of one sheet in its name, as in `{'2mm' if is_board(stock) else '0.3mm'} {stock}`"
        )
        if is_board(stock):
            yield Problem(f"{holds}, and the thickness of its stock {quoted(stock)} is not known", pos, remedy)
        else:
            yield Problem(
                f"{holds}, whose stock {quoted(stock)} is taken to be thin card", pos, remedy, severity="warning"
            )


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
    how = "only when it is packed with great care"
    if (held.kind.is_page or held.kind.is_document) and _must_be_folded(left.thing, _keys(box)):
        how = "only when it is folded" + ("" if "size" in held.settings else ", or printed on smaller paper")
    message = f"the box {quoted(box.name)} has room for {what}, if at all, {how}"
    return Problem(message, pos, remedy, severity="warning")


def _must_be_folded(paper: Thing, box: BoxKeys) -> bool:
    return bool(box.size and not goes_in((*paper.forms[0][:2], 0.0), box.size))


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
