"""Boxes that are made to fit, and would now have another size. If the old one surely holds everything, it stays.

The record goes on listing the old box, with its size. Any other edit reprints all of it at the new size, so that a lid
always suits its base.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from cutsheet.changes.hashing import piece_hash
from cutsheet.changes.inputs import FITTED
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.core.diagnostics import GameError, Report
from cutsheet.core.units import parse_mm
from cutsheet.game.kinds.box import BoxKind
from cutsheet.game.kinds.kind import Inside
from cutsheet.game.layout import GameLayout
from cutsheet.layout.face_cache import LayoutCache

_SIZING = ("`capacity`", "`sleeves`", "`thickness`")  # whoever edits these asks for another box


def roomy_boxes(before: Inventory, now: Inventory, layout: GameLayout) -> Iterator[str]:
    """Their components. Each is laid out at its old size, and must come out as the very pieces of `before`."""
    is_glued = any(each.settings.get("layout") in ("fold", "glue") for each in before.prints)
    for name, inputs in now.inputs.items():
        if FITTED in inputs and (room := _earlier_room(before.inputs.get(name, {}), inputs)):
            component, pictures = layout.game.components[name], LayoutCache()
            box = component.kind
            assert isinstance(box, BoxKind)
            pictures.resources = layout.resources
            with suppress(GameError):
                if box.would_hold(component, layout.game.components, room, is_glued):
                    pieces = box.nets(component, room, GameLayout(layout.game, Report(), pictures))
                    entries = {Entry(name, piece.id, piece.count, piece_hash(piece)) for piece in pieces}
                    if entries == set(before.only([name]).pieces):
                        yield name


def _earlier_room(then: Mapping[str, str], now: Mapping[str, str]) -> Inside | None:
    """None if it is the same, unknown, or changed on purpose."""
    if then.get(FITTED) in (None, now[FITTED]) or any(then.get(key) != now.get(key) for key in _SIZING):
        return None
    with suppress(GameError, TypeError):  # in a record that was edited by hand
        return Inside(*map(parse_mm, then[FITTED].split(" x ")))
    return None
