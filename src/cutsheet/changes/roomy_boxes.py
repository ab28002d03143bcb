"""Boxes that are made to fit, and would now have another size. If the old one surely holds everything, it stays.

The record goes on listing the old box, with its size. Any other edit reprints all of it at the new size, so that a lid
always suits its base. A box in a box stays only if it goes into the outer one, whether that is old or new.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace

from cutsheet.changes.hashing import piece_hash
from cutsheet.changes.inputs import FITTED
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.core.diagnostics import GameError, Report
from cutsheet.core.units import parse_mm
from cutsheet.game.kinds.box import BOX, BoxKind
from cutsheet.game.kinds.holding.held import held_by
from cutsheet.game.kinds.kind import HOME, Component, Inside
from cutsheet.game.layout import GameLayout
from cutsheet.layout.face_cache import LayoutCache

_SIZING = ("`capacity`", "`sleeves`", "`thickness`")  # whoever edits these asks for another box


def roomy_boxes(before: Inventory, now: Inventory, layout: GameLayout, replaced: Collection[str]) -> set[str]:
    """Their components, apart from those that are `replaced` anyway."""
    components = layout.game.components
    is_glued = any(each.settings.get("layout") in ("fold", "glue") for each in before.prints)
    kept = {
        name: room
        for name, inputs in now.inputs.items()
        if FITTED in inputs and name not in replaced
        if (room := _earlier_room(before.inputs.get(name, {}), inputs))
        if _looks_the_same(components[name], room, before, layout)
    }
    while kept and (misfits := _misfits(kept, components, is_glued)):
        kept = {name: room for name, room in kept.items() if name not in misfits}
    return set(kept)


def _looks_the_same(box: Component, room: Inside, before: Inventory, layout: GameLayout) -> bool:
    """Laid out at its old size, it must come out as the very pieces of `before`."""
    pictures = LayoutCache()
    pictures.resources = layout.resources
    with suppress(GameError):
        pieces = _kind(box).nets(box, room, GameLayout(layout.game, Report(), pictures))
        entries = {Entry(box.name, piece.id, piece.count, piece_hash(piece)) for piece in pieces}
        return entries == set(before.only([box.name]).pieces)
    return False


def _misfits(kept: Mapping[str, Inside], components: Mapping[str, Component], is_glued: bool) -> set[str]:
    """Some of the `kept` boxes that cannot stay: one that is too small, or those that are too large for the box that
    they lie in. There are none only if all can."""
    on_table = {**components, **{name: _with_size(components[name], room) for name, room in kept.items()}}
    try:
        larger = {name for name in kept if not BOX.inside(components[name], components).takes(kept[name])}
        for box in components.values():
            if not box.kind.is_packaging or not (box.name in kept or (box.copies and box.is_for(HOME))):
                continue
            inner = larger.intersection(each.name for each in held_by(box, components))
            if not inner and box.name not in kept:
                continue
            room, kind = kept.get(box.name) or BOX.inside(box, components), _kind(box)
            if not kind.would_hold(box, on_table, room, is_glued):
                is_their_fault = box.name not in kept or kind.would_hold(box, components, room, is_glued)
                return inner if inner and is_their_fault else {box.name}
    except GameError:  # which the build reports, unless it leaves that box out
        return set(kept)
    return set()


def _kind(box: Component) -> BoxKind:
    assert isinstance(box.kind, BoxKind)
    return box.kind


def _with_size(box: Component, room: Inside) -> Component:
    settings = copy(box.settings)
    vars(settings)["size"] = tuple(room)
    return replace(box, settings=settings)


def _earlier_room(then: Mapping[str, str], now: Mapping[str, str]) -> Inside | None:
    """None if it is the same, unknown, or changed on purpose."""
    if then.get(FITTED) in (None, now[FITTED]) or any(then.get(key) != now.get(key) for key in _SIZING):
        return None
    with suppress(GameError, TypeError):  # in a record that was edited by hand
        return Inside(*map(parse_mm, then[FITTED].split(" x ")))
    return None
