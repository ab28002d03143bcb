"""The bar below the table: seats, the hand, and the buttons, with the routines that make them work.

A routine replaces `${...}` in its own text. So words never stand in one: it reads them from a property.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import Rect
from cutsheet.core.grouping import group_by
from cutsheet.core.messages import Messages
from cutsheet.exports.vendors.vtt.screen import PADDING, SCREEN, Screen, Widget, at
from cutsheet.game.setup.tabletop import Tabletop

Routine = Sequence[Widget | str]

HAND = "hand"

_TURNING, _RULES = "turning", "rules"  # each is seen only by its `owner`s, the players who have chosen it
_COLUMN = 124  # the width of a seat or a button, with its padding
_ROWS = 2
_TAG_WIDTH, _TAG_HEIGHT, _TAG_TYPE = 64, 19, 13
_MOST_TAG_WIDTH = 240
_INK, _PALE, _CHOSEN = "#1d2b33", "#e9eef1", "#0b6e87"

CLICK_A_PIECE: Routine = [
    f"var isTurning = ${{PROPERTY owner OF {_TURNING}}} includes ${{playerName}}",
    {
        "func": "IF",
        "condition": "${isTurning}",
        "thenRoutine": [{"func": "ROTATE", "collection": "thisButton", "angle": "${PROPERTY step}"}],
        "elseRoutine": [{"func": "FLIP", "collection": "thisButton"}],
    },
]


def seat_id(number: int) -> str:
    """It also owns the cards of its hand while nobody sits there, which hides them from all."""
    return f"seat-{number}"


class Owed(NamedTuple):
    """Whoever first takes the `seat` gets so many cards of a `pool`. They lie in a `layer` of a deck's `holder`."""

    seat: int
    cards: int
    pool: int
    holder: str
    layer: tuple[int, ...]


class Fan(NamedTuple):
    """Cards lie side by side in the hand, `widest` apart, until the largest hand would need more than its `room`."""

    box: Rect
    seats: int
    widest: int
    room: int  # from its first card to its last
    gaps: int  # between the cards of the largest hand that is dealt

    @property
    def step(self) -> int:
        return min(self.widest, self.room // self.gaps)


def fan_of(table: Tabletop, screen: Screen) -> Fan:
    room, seats = screen.bar.grown(-PADDING / 2), len(table.hands)
    left = max((place.right for place in _cells(room.x, room, seats, across=True)), default=room.x) + PADDING / 2
    box = Rect(left, room.y, room.right - 3 * _COLUMN - left, room.height).grown(-PADDING / 2)
    cards = (outline for stack in table.stacks if stack.component.kind.held_in_hand for outline in stack.outlines)
    widest = max((outline.width * screen.zoom for outline in cards), default=60)
    dealt = max([2, *Counter(stack.hand for stack in table.stacks if stack.hand).values()])
    return Fan(box, seats, round(widest + 3), max(1, int(box.width - 2 * PADDING - widest)), dealt - 1)


def bar(
    screen: Screen, fan: Fan, decks: Mapping[str, str], has_dealt: bool, owed: Sequence[Owed], rules: str, say: Messages
) -> Iterator[Widget]:
    """`decks` has the title of each holder to deal from, and `rules` is the HTML of the rulebooks. `has_dealt` says
    whether hands start with cards that were dealt at random."""
    room, seats = screen.bar.grown(-PADDING / 2), fan.seats
    yield {"id": "bar", **at(screen.bar), "layer": -6, "movable": False, "css": f"background: {_INK}"}
    flip, turn, *cells = _cells(room.right - 3 * _COLUMN, room, 3 * _ROWS, across=False)
    yield from _tools(flip, turn, say)
    if decks:
        yield _shuffle_button(cells.pop(0), decks, seats if has_dealt else 0, say)
    if decks and seats:
        yield _draw_button(cells.pop(0), decks, say)
        yield _deal_button(cells.pop(0), decks, say)
    if rules:
        yield from _rules(cells.pop(0), rules, screen, say)
    for number, place in enumerate(_cells(room.x, room, seats, across=True), 1):
        yield _seat(number, place, [each for each in owed if each.seat == number], say)
    if seats:
        yield _hand(fan)


def start_routine(
    deals: Iterable[tuple[list[int], list[str]]], mixes: Iterable[list[int]], owed: Iterable[Owed]
) -> Routine:
    """Deals anew each time the game is loaded, by pools and card types: cards stay put, and swap their designs. Then
    the pools that are mixed in a pile swap their heights."""
    among = {"func": "SELECT", "relation": "in", "collection": "pool"}
    routine: list[Widget | str] = []
    for pools, types in deals:
        routine.append(among | {"property": "pool", "value": pools})
        routine += [among | {"property": "cardType", "value": types, "source": "pool"}, *_swapping("cardType")]
    for pools in mixes:
        routine += [among | {"property": "pool", "value": pools}, *_swapping("z")]
    for (holder, layer), own in group_by(owed, lambda each: (each.holder, each.layer)).items():
        routine += [*_selecting(holder, sorted({*layer, *(each.pool for each in own)})), *_swapping("z")]
    return routine


def _selecting(holder: str, pools: list[int], **limits: int) -> Routine:
    """Cards of those pools in a deck, as the collection `pool`. They go by the file's order, and not by the deck's."""
    select = {"func": "SELECT", "type": "card", "collection": "pool"}
    return [
        select | {"property": "_ancestor", "value": holder},
        select | {"source": "pool", "property": "pool", "relation": "in", "value": pools, **limits},
    ]


def _swapping(name: str) -> Routine:
    """The cards of the collection `pool` swap that property at random."""
    one = ["var value = ${values} pop", {"func": "SET", "property": name, "value": "${value}"}]
    return [
        {"func": "GET", "collection": "pool", "property": name, "aggregation": "array", "variable": "values"},
        "var values = ${values} shuffle",
        {"func": "FOREACH", "collection": "pool", "loopRoutine": one},
    ]


def name_tag(holder: str, title: str, deck: Rect, has_hand: bool) -> Widget:
    """At the foot of a deck. A click on it draws a card."""
    room = max(deck.width - 2 * _TAG_HEIGHT, _TAG_WIDTH)  # clear of the count, which may be at a lower corner
    ems = 0.6 + sum(0.58 if letter.isascii() and letter not in "mw" and not letter.isupper() else 1 for letter in title)
    width = max(room, min(ems * _TAG_TYPE, _MOST_TAG_WIDTH))
    top = deck.bottom + (PADDING if width > room else -PADDING)
    box = Rect(min(max(deck.center[0] - width / 2, 0), SCREEN.width - width), top, width, _TAG_HEIGHT)
    size = min(_TAG_TYPE, round(width / ems, 1))
    look = f"font-size: {size}px; white-space: nowrap; overflow: hidden; padding: 0; border-width: 0"
    draw = [{"func": "MOVE", "from": holder, "to": HAND, "count": 1}] if has_hand else []
    return _button(f"name-of-{holder}", box, title, draw) | {"layer": 2, "css": look}


def _cells(left: float, room: Rect, count: int, across: bool) -> list[Rect]:
    """Places in two rows, or for many seats in three. They are filled column by column, unless `across`."""
    rows = _ROWS if count <= 3 * _ROWS else _ROWS + 1
    columns, height = math.ceil(count / rows), room.height / rows
    width = min(_COLUMN, 3 * _COLUMN / max(1, columns))
    spots = (divmod(index, columns)[::-1] if across else divmod(index, rows) for index in range(count))
    return [Rect(left + x * width, room.y + y * height, width, height).grown(-PADDING / 2) for x, y in spots]


def _button(name: str, box: Rect, text: str, routine: Routine, chosen: bool = False) -> Widget:
    ground, ink = (_CHOSEN, "white") if chosen else (_PALE, _INK)
    look = {"backgroundColor": ground, "borderColor": ground, "textColor": ink, "borderRadius": 6}
    state = {"text": text, "clickRoutine": routine, "movable": False, "layer": -1, "css": "font-size: 16px"}
    return {"id": name, "type": "button", **at(box), **look, **state}


def _joining(widget: str, joins: bool) -> Routine:
    """Adds the player to a widget's owners, or takes them off."""
    leave = {"func": "IF", "operand1": "${index}", "relation": ">=", "operand2": 0}
    return [
        f"var players = ${{PROPERTY owner OF {widget}}}",
        "var index = ${players} indexOf ${playerName}",
        leave | {"thenRoutine": ["var players = remove ${index} 1"]},
        *(["var players = push ${playerName}"] if joins else []),
        {"func": "SET", "collection": [widget], "property": "owner", "value": "${players}"},
    ]


def _tools(flip: Rect, turn: Rect, say: Messages) -> Iterator[Widget]:
    """Each player chooses what their click does. Those who turn pieces see a second pair of buttons over the first."""
    flipping, turning = _joining(_TURNING, False), _joining(_TURNING, True)
    yield _button("flip", flip, say("vtt.flip"), flipping, chosen=True) | {"hotkey": "f"}
    yield _button("turn", turn, say("vtt.turn"), turning) | {"hotkey": "t"}
    yield _button(_TURNING, turn, say("vtt.turn"), turning, chosen=True) | {"owner": [], "z": 1}
    shown_with_it = {"inheritFrom": {_TURNING: ["owner"]}, "z": 1}
    yield _button("not-flipping", flip, say("vtt.flip"), flipping) | shown_with_it


def _asking(button: Widget, decks: Mapping[str, str], fields: Sequence[Widget], say: Messages) -> Widget:
    """The button with a routine that first asks for its `fields`, and for a `deck` if there are several."""
    options = [{"value": holder, "text": title} for holder, title in decks.items()]
    choice = [{"type": "select", "label": say("vtt.deck"), "variable": "deck", "options": options}]
    fields = [*(choice if len(decks) > 1 else []), *fields]
    ask = {"func": "INPUT", "header": "${PROPERTY text}", "fields": "${PROPERTY fields}"}
    ask |= {"confirmButtonText": "${PROPERTY text}", "cancelButtonText": "${PROPERTY cancel}"}
    start = [f"var deck = '{next(iter(decks))}'", *([ask] if fields else [])]
    return button | {"clickRoutine": [*start, *button["clickRoutine"]], "fields": fields, "cancel": say("vtt.cancel")}


def _shuffle_button(box: Rect, decks: Mapping[str, str], seats: int, say: Messages) -> Widget:
    """It offers to take back first what the deck has dealt to those of the `seats` that are empty."""
    routine: list[Widget | str] = [{"func": "SHUFFLE", "holder": "${deck}"}]
    fields: list[Widget] = []
    if seats:
        among = {"func": "SELECT", "relation": "in"}
        back = [
            among | {"property": "owner", "value": [seat_id(number + 1) for number in range(seats)]},
            among | {"property": "pool", "value": "${PROPERTY takesBack OF $deck}", "source": "DEFAULT"},
            {"func": "MOVE", "collection": "DEFAULT", "to": "${deck}"},
        ]
        routine.insert(0, {"func": "IF", "condition": "${back}", "thenRoutine": back})
        fields.append({"type": "checkbox", "label": say("vtt.take-back"), "variable": "back"})
    return _asking(_button("shuffle", box, say("vtt.shuffle"), routine), decks, fields, say)


def _how_many(label: str) -> Widget:
    return {"type": "number", "label": label, "variable": "cards", "value": 1, "min": 1, "max": 99}


def _draw_button(box: Rect, decks: Mapping[str, str], say: Messages) -> Widget:
    routine = [{"func": "MOVE", "from": "${deck}", "to": HAND, "count": "${cards}"}]
    return _asking(_button("draw", box, say("vtt.draw"), routine), decks, [_how_many(say("vtt.cards"))], say)


def _deal_button(box: Rect, decks: Mapping[str, str], say: Messages) -> Widget:
    """It deals round the seats that are taken. If none is, the player draws."""
    move = {"func": "MOVE", "from": "${deck}", "to": "${seats}", "count": 1}
    routine: Routine = [
        {"func": "SELECT", "type": "seat", "property": "player", "relation": "!=", "value": ""},
        {"func": "GET", "property": "id", "aggregation": "array", "variable": "seats"},
        {"func": "IF", "operand1": "${seats.length}", "operand2": 0, "thenRoutine": [f"var seats = '{HAND}'"]},
        {"func": "FOREACH", "range": [1, "${cards}"], "loopRoutine": [move]},
    ]
    return _asking(_button("deal", box, say("vtt.deal"), routine), decks, [_how_many(say("vtt.cards-each"))], say)


def _rules(box: Rect, pages: str, screen: Screen, say: Messages) -> Iterator[Widget]:
    """Each player opens and scrolls them for themselves."""
    yield _button("open-rules", box, say("vtt.rules"), _joining(_RULES, True))
    close = _button("close-rules", box, say("vtt.close"), _joining(_RULES, False), chosen=True)
    yield close | {"inheritFrom": {_RULES: ["owner"]}, "layer": 6}
    place = Rect(0, 0, SCREEN.width, screen.bar.y).centered(0.62 * SCREEN.width, screen.bar.y)
    look = f"display: block; overflow-y: auto; background: {_INK}; box-shadow: 0 0 0 999px #0008"
    state = {"owner": [], "html": pages, "css": {"default": look, ".foreign": "display: none"}}
    yield {"id": _RULES, **at(place), "layer": 5, "movable": False, "clickable": False, **state}


def _seat(number: int, box: Rect, owed: Sequence[Owed], say: Messages) -> Widget:
    """Whoever sits down takes its cards, and leaves them there on getting up."""
    first: list[Widget | str] = [{"func": "SET", "collection": [seat_id(number)], "property": "isDealt", "value": True}]
    for each in owed:
        first += _selecting(each.holder, [each.pool], max=each.cards)
        first.append({"func": "MOVE", "collection": "pool", "to": "${thisID}"})
    take = [
        {"func": "SELECT", "property": "owner", "value": "${thisID}"},
        {"func": "MOVE", "collection": "DEFAULT", "to": "${thisID}"},
        {"func": "IF", "condition": "${PROPERTY isDealt}", "elseRoutine": first},
    ]
    leave = [
        {"func": "SELECT", "property": "owner", "value": "${oldValue}"},
        {"func": "SET", "property": "owner", "value": "${thisID}"},
    ]
    change = [{"func": "IF", "condition": "${PROPERTY player}", "thenRoutine": take, "elseRoutine": leave}]
    look = "box-sizing: border-box; border-width: 4px; font-size: 16px; overflow: hidden"
    state = {"index": number, "displayEmpty": say("vtt.sit", number=number), "playerChangeRoutine": change}
    return {"id": seat_id(number), "type": "seat", **at(box), "hand": HAND, "css": look, **state}


def _hand(fan: Fan) -> Widget:
    """All hands share one step, which follows the largest."""
    spread: list[Widget | str] = [f"var gaps = {fan.gaps}"]
    for player in ["${playerName}", *(f"${{PROPERTY player OF {seat_id(n + 1)}}}" for n in range(fan.seats))]:
        count = {"func": "COUNT", "holder": HAND, "owner": player, "variable": "held"}
        spread += [count, "var held = ${held} - 1", "var gaps = max ${gaps} ${held}"]
    spread += [f"var step = {fan.room} / ${{gaps}}", f"var step = min ${{step}} {fan.widest}"]
    spread.append({"func": "SET", "collection": [HAND], "property": "stackOffsetX", "value": "${step}"})
    offsets = {"dropOffsetX": PADDING, "dropOffsetY": PADDING, "stackOffsetX": fan.step}
    state = {"childrenPerOwner": True, "hidePlayerCursors": True, "onEnter": {"activeFace": 1, "rotation": 0}}
    state |= {"enterRoutine": spread, "leaveRoutine": spread}
    look = "background: #ffffff22; border-color: transparent"
    return {"id": HAND, "type": "holder", **at(fan.box), "layer": -1, "css": look, **offsets, **state}
