"""Sizes and places on the table, and how the set-up spells them."""

import math
import re
from itertools import product

from cutsheet.core.geometry import Point, Rect, enclosing, rotate
from cutsheet.core.units import parse_length
from cutsheet.editor.open_setup import OpenSetup, WrittenEntry
from cutsheet.game.model import Game
from cutsheet.game.setup.keys import EntryKeys
from cutsheet.game.setup.tabletop import Stack, Tabletop, goes_on_table

_ROUND_THE_BOARD, _GAP = 200.0, 8.0
_UNIT = re.compile(r"[a-z%]*$")


def table_size(game: Game) -> str:
    outlines = [each.outline for each in game.components.values() if each.outline and goes_on_table(each)]
    needed = enclosing(
        [Rect(0, 0, 600, 400), *(each.box().grown(_ROUND_THE_BOARD / 2)._replace(x=0, y=0) for each in outlines)]
    )
    return " x ".join(f"{math.ceil(length / 50) * 50}mm" for length in needed[2:])


def in_mm(length: float) -> str:
    return f"{round(length, 1) + 0:g}mm"


def shift_entry(setup: OpenSetup, entry: WrittenEntry, shift: Point, turn: float) -> None:
    """`shift` is on the table, and `turn` is that of the groups that it stands in."""
    surface = setup.setup.surface or Rect(0, 0, 1, 1)
    for key, by, whole in zip("xy", rotate(-turn).apply(shift), surface[2:], strict=True):
        if abs(by) > 0.01:
            entry.write({key: _shifted(entry.plain(key) or "0", by, whole)})


def turn_entry(entry: WrittenEntry, by: float) -> None:
    turn = round((EntryKeys.rotate.parse(entry.plain("rotate") or 0) + by) % 360, 2)
    entry.write({"rotate": f"{turn:g}" if turn else None})


def _shifted(text: str, by: float, whole: float) -> str:
    """A bare number is millimetres."""
    found = _UNIT.search(text := text.strip().lower())
    unit = found[0] if found else ""
    length = EntryKeys.x.parse(text)
    assert length
    if length.unit == "%":
        return f"{round(length.value + 100 * by / whole, 2):g}%"
    if unit in ("cm", "in"):
        return f"{round((length.value + by) / parse_length(f'1{unit}').value, 3):g}{unit}"
    moved = in_mm(length.value + by)
    return moved.removesuffix("mm") if text[-1:].isdigit() and length.value else moved


def next_to(stacks: list[Stack], table: Tabletop) -> Point:
    """The nearest place for one more pile that is still on the table. If it can be, it is clear of the other piles,
    and of any board but the one that these lie on."""
    assert table.surface
    box, (_, _, width, height) = enclosing(stack.box for stack in stacks), stacks[0].box
    (x, y), across, down = box.center, (box.width + width) / 2 + _GAP, (box.height + height) / 2 + _GAP
    piles = [stack.box for stack in table.stacks if not stack.component.kind.splits or stack.box == box]
    boards = [stack.box for stack in table.stacks if stack.component.kind.splits and not stack.box.holds(box.center)]
    steps = sorted(product(range(-9, 10), repeat=2), key=lambda step: (math.hypot(*step), abs(step[1]), -sum(step)))
    rooms = (Rect(x + i * across, y + j * down, 0, 0).centered(width, height) for i, j in steps[1:])

    def crowding(room: Rect) -> tuple[bool, bool]:
        return any(map(room.overlaps, piles)), any(map(room.overlaps, boards))

    return min(filter(table.surface.contains, rooms), key=crowding, default=box).center
