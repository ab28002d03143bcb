"""Fits a table on to the one screen that all players see, above a bar with the hand and the buttons."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cutsheet.core.geometry import Matrix, Rect, enclosing, scale, translate
from cutsheet.core.outline import Outline
from cutsheet.game.setup.tabletop import Stack, Tabletop

Widget = dict[str, Any]  # its state, in the file's terms
Routine = Sequence[Widget | str]

SCREEN = Rect(0, 0, 1600, 1000)
PADDING = 6

_MARGIN = 14  # round the table, for the counts on piles
_BAR_HEIGHTS = 92, 200
_MAX_ZOOM = 2.0  # units to a millimetre


class Screen(NamedTuple):
    """`place` takes millimetres on the table to the screen's units."""

    zoom: float
    place: Matrix
    bar: Rect


def fitted(table: Tabletop, decks: Sequence[Stack]) -> Screen:
    """Each player sees only their own hand, so the hands take no room round the table. Their `decks` do."""
    lying = [stack.box for stack in (*table.stacks, *decks) if not stack.hand]
    used = enclosing([*lying, *filter(None, [table.surface])] or [table.extent])
    card = max((outline.height for outline in held_outlines(table)), default=0)
    width, height = SCREEN.width - 2 * _MARGIN, SCREEN.height - 2 * _MARGIN
    least, most = _BAR_HEIGHTS
    above_cards = max((height - 4 * PADDING) / (used.height + card), (height - most) / used.height)
    zoom = min(_MAX_ZOOM, width / used.width, (height - least) / used.height, above_cards)
    bar = min(max(card * zoom + 4 * PADDING, least), most)
    to_middle = translate(SCREEN.width / 2, (SCREEN.height - bar) / 2)
    place = translate(-used.center[0], -used.center[1]).then(scale(zoom)).then(to_middle)
    return Screen(zoom, place, Rect(0, SCREEN.height - bar, SCREEN.width, bar))


def held_outlines(table: Tabletop) -> list[Outline]:
    """Of the cards, and of whatever else starts in a hand."""
    held = (stack for stack in table.stacks if stack.hand or stack.component.kind.held_in_hand)
    return [outline for stack in held for outline in stack.outlines]


def at(box: Rect) -> Widget:
    return {name: round(value, 2) for name, value in zip(("x", "y", "width", "height"), box, strict=True)}
