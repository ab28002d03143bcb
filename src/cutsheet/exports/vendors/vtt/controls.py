"""The bar below the table: seats, the hand, and the buttons, with the routines that make them work.

A routine replaces `${...}` in its own text. So words never stand in one: it reads them from a property.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import Rect
from cutsheet.core.messages import Messages
from cutsheet.exports.vendors.vtt.dealing import Owed, dealt_at_first, hand_routine, take_back_routine
from cutsheet.exports.vendors.vtt.screen import PADDING, SCREEN, Routine, Screen, Widget, at, held_outlines
from cutsheet.game.setup.tabletop import Tabletop

HAND = "hand"

_TURNING, _RULES, _SHORT = "turning", "rules", "short-hand"  # each is seen only by the players who are its `owner`s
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
    widest = max((outline.width * screen.zoom for outline in held_outlines(table)), default=60)
    dealt = max([2, *Counter(stack.hand for stack in table.stacks if stack.hand).values()])
    return Fan(box, seats, round(widest + 3), max(1, int(box.width - 2 * PADDING - widest)), dealt - 1)


def bar(
    screen: Screen, fan: Fan, decks: Mapping[str, str], owed: Sequence[Owed], rules: str, say: Messages
) -> Iterator[Widget]:
    """`decks` has the title of each holder to deal from, and `rules` is the HTML of the rulebooks."""
    room, seats = screen.bar.grown(-PADDING / 2), fan.seats
    yield {"id": "bar", **at(screen.bar), "layer": -6, "movable": False, "css": f"background: {_INK}"}
    flip, turn, *cells = _cells(room.right - 3 * _COLUMN, room, 3 * _ROWS, across=False)
    yield from _tools(flip, turn, say)
    if decks:
        yield _shuffle_button(cells.pop(0), decks, seats if owed else 0, say)
    if decks and seats:
        yield _draw_button(cells.pop(0), decks, say)
        yield _deal_button(cells.pop(0), decks, say)
    if rules:
        yield from _rules(cells.pop(0), rules, screen, say)
    for number, place in enumerate(_cells(room.x, room, seats, across=True), 1):
        yield _seat(number, place, [each for each in owed if each.seat == number], say)
    if seats:
        yield _hand(fan)
    if owed:
        place = Rect(0, screen.bar.y - 64, SCREEN.width, 64).centered(SCREEN.width / 2, 52)
        notice = _button(_SHORT, place, say("vtt.short-hand"), _joining(_SHORT, False), chosen=True)
        yield notice | {"owner": [], "layer": 4}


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
    """It offers to take back what the deck has dealt to those of the `seats` that are empty, which leaves a stacked
    deck in its order."""
    routine: list[Widget | str] = [{"func": "SHUFFLE", "holder": "${deck}"}]
    fields: list[Widget] = []
    if seats:
        back = take_back_routine([seat_id(number + 1) for number in range(seats)])
        back = [*back, {"func": "IF", "condition": "${PROPERTY isStacked OF $deck}", "elseRoutine": routine}]
        routine = [{"func": "IF", "condition": "${back}", "thenRoutine": back, "elseRoutine": routine}]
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
    take = [
        {"func": "SELECT", "property": "owner", "value": "${thisID}"},
        {"func": "MOVE", "collection": "DEFAULT", "to": "${thisID}"},
        *(_joining(_SHORT, False) if owed else ()),
        *(step for each in owed for step in hand_routine(each, _joining(_SHORT, True))),
    ]
    leave = [
        {"func": "SELECT", "property": "owner", "value": "${oldValue}"},
        {"func": "SET", "property": "owner", "value": "${thisID}"},
    ]
    change = [{"func": "IF", "condition": "${PROPERTY player}", "thenRoutine": take, "elseRoutine": leave}]
    look = "box-sizing: border-box; border-width: 4px; font-size: 16px; overflow: hidden"
    state = {"index": number, "displayEmpty": say("vtt.sit", number=number), "playerChangeRoutine": change}
    return {
        "id": seat_id(number),
        "type": "seat",
        **at(box),
        "hand": HAND,
        "css": look,
        **state,
        **dealt_at_first(owed),
    }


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
