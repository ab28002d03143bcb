"""Boxes that are made to fit, and would now have another size. If the old one surely holds everything, it stays.

The record goes on listing the old box, with its size, and so does a release. Any other edit reprints all of it at the
new size, so that a lid always suits its base. A box in a box stays only if it goes into the outer one, old or new.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import chain

from cutsheet.changes.hashing import piece_hash
from cutsheet.changes.inputs import FITTED
from cutsheet.changes.inventory import Entry, Inventory, by_hash, unlisted_copies
from cutsheet.changes.owned_boxes import BoxSet, OwnedBoxes
from cutsheet.core.diagnostics import GameError, Report
from cutsheet.core.units import parse_mm
from cutsheet.game.kinds.box import BOX, BoxKind
from cutsheet.game.kinds.holding.held import held_by
from cutsheet.game.kinds.kind import HOME, Component, Inside
from cutsheet.game.layout import GameLayout
from cutsheet.layout.face_cache import LayoutCache

_SIZING = ("`capacity`", "`sleeves`", "`thickness`")  # whoever edits these asks for another box


def roomy_boxes(before: Inventory, now: Inventory, layout: GameLayout, replaced: Collection[str] = ()) -> set[str]:
    """Their components, apart from those that are `replaced` anyway. They stay for all who have `before`, or for none.
    If `now` is a release, nobody is left with boxes that it does not list."""
    then, fitted = before.boxes or _on_record(before, now), OwnedBoxes(fitted_boxes(now))
    is_glued = then.is_glued or bool(now.boxes and now.boxes.is_glued)
    kept = {
        name
        for name in fitted.own.keys() & then.own.keys() - set(replaced)
        if any(fitted.keeping([name], then)) and _looks_the_same(name, then, before, now, layout)
    }
    while kept:
        sets = [_known(each) for each in fitted.keeping(kept, then)]
        misfits = (_misfits(each, layout.game.components, is_glued) for each in sets if each)
        unlisted = (set(each) for each in sets if now.boxes and each not in map(_known, now.boxes.kept))
        if not (going := next(filter(None, chain(misfits, unlisted)), None)):
            break
        kept -= going
    return kept


def fitted_boxes(game: Inventory) -> dict[str, Inside]:
    """The room in each, by component."""
    rooms = {}
    for name, used in game.inputs.items():
        with suppress(KeyError, GameError, TypeError):  # no such box, or a record that was edited by hand
            rooms[name] = Inside(*map(parse_mm, used[FITTED].split(" x ")))
    return rooms


def _on_record(table: Inventory, now: Inventory) -> OwnedBoxes:
    """Those whose size has changed, and not on purpose. Copies of no known print may have been glued."""

    def differs(name: str, key: str) -> bool:
        return table.inputs[name].get(key) != now.inputs.get(name, {}).get(key)

    rooms = fitted_boxes(table)
    own = {n: room for n, room in rooms.items() if differs(n, FITTED) and not any(differs(n, key) for key in _SIZING)}
    is_glued = any(each.settings.get("layout") in ("fold", "glue") for each in table.prints)
    return OwnedBoxes(own, (), is_glued or bool(unlisted_copies(table.looks, table.prints)))


def _known(boxes: BoxSet) -> dict[str, Inside]:
    return {name: room for name, room in boxes.items() if room}


def _looks_the_same(name: str, then: OwnedBoxes, before: Inventory, now: Inventory, layout: GameLayout) -> bool:
    """Laid out at its old size, it must come out as the very pieces of `before`. One that players may have in a size
    that nobody knows stays only while it would be made no larger and no smaller."""
    box, old = layout.game.components[name], before.only([name]).looks
    if now.only([name]).looks == old:
        return True
    if any(name in each and not each[name] for each in then.kept):
        return False
    return by_hash(pieces_at(then.own[name], box, layout)) == old


def pieces_at(room: Inside, box: Component, layout: GameLayout) -> list[Entry]:
    """Those that it would have at that size, or none if it cannot be laid out so."""
    pictures = LayoutCache()
    pictures.resources = layout.resources
    with suppress(GameError):
        pieces = _kind(box).nets(box, room, GameLayout(layout.game, Report(), pictures))
        return [Entry(box.name, piece.id, piece.count, piece_hash(piece)) for piece in pieces]
    return []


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
