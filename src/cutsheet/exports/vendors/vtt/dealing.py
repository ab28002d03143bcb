"""The routines that shuffle the table when the game is loaded, and deal a hand when its seat is taken."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cutsheet.core.grouping import group_by
from cutsheet.exports.vendors.vtt.screen import Routine, Widget

_DESIGN = ("deck", "cardType", "pool")


class Owed(NamedTuple):
    """Whoever takes the `seat` gets so many cards of these `types` of a `deck` widget, from a `holder`. Enough of them
    start there in a `pool` of their own, mixed with the pools of a `layer`. One that `is_held` starts at the seat."""

    seat: int
    cards: int
    deck: str
    types: list[str]
    holder: str
    pool: int
    layer: tuple[int, ...]
    is_held: bool


def start_routine(
    deals: Iterable[tuple[list[int], list[str]]], mixes: Iterable[list[int]], owed: Iterable[Owed]
) -> Routine:
    """Deals anew each time the game is loaded, by pools and card types, and then mixes the pools that share a pile.

    Cards stay put, and swap their designs: the server drops the whole routine if it sets anything that another player
    has just changed in the game before, such as a card's height. It always changes something, since the server shows
    the new game to the others only after a change."""
    routine: list[Widget | str] = [{"func": "SET", "collection": "thisButton", "property": "isSet", "value": True}]
    for pools, types in deals:
        routine += [_select("pool", pools), _select("cardType", types, "cards"), *_swapping(["cardType"])]
    for pools in mixes:
        routine += [_select("pool", pools), *_swapping(_DESIGN)]
    waiting = (each for each in owed if not each.is_held)
    for (holder, layer), own in group_by(waiting, lambda each: (each.holder, each.layer)).items():
        if len(pools := sorted({*layer, *(each.pool for each in own)})) > len(layer):
            routine += [_select("_ancestor", [holder]), _select("pool", pools, "cards"), *_swapping(_DESIGN)]
    return routine


def hand_routine(owed: Owed, if_short: Routine) -> Routine:
    """For a seat, which counts what it has been dealt. Others may have drawn the cards of its own pool by now. It then
    takes others that suit, and last of all those that wait for another hand."""
    dealt = _dealt(owed.pool)
    routine: list[Widget | str] = [f"var due = {owed.cards} - ${{PROPERTY {dealt}}}"]
    sources = [_select("pool", list(pools), "cards") for pools in dict.fromkeys([(owed.pool,), owed.layer])]
    for source in [*sources, _select("pool", 0, "cards") | {"relation": ">"}]:
        take = [
            _select("_ancestor", [owed.holder]),
            _select("deck", [owed.deck], "cards"),
            _select("cardType", owed.types, "cards"),
            source,
            _listing("id"),
            "var id = ${id} shuffle",
            "var id = ${id} slice 0 ${due}",
            "var due = ${due} - ${id.length}",
            _select("id", "${id}", "cards"),
            {"func": "MOVE", "collection": "cards", "to": "${thisID}"},
        ]
        routine.append({"func": "IF", "condition": "${due}", "thenRoutine": take})
    return [
        *routine,
        f"var dealt = {owed.cards} - ${{due}}",
        {"func": "SET", "collection": "thisButton", "property": dealt, "value": "${dealt}"},
        {"func": "IF", "condition": "${due}", "thenRoutine": if_short},
    ]


def dealt_at_first(owed: Iterable[Owed]) -> Widget:
    """A seat's counts of what it starts with."""
    return {_dealt(each.pool): each.cards for each in owed if each.is_held}


def take_back_routine(seats: Sequence[str]) -> Routine:
    """Shuffles the cards that the holder `deck` has dealt to empty seats into their layers there. Those seats are then
    owed a hand. A card that is moved lands on top, so what lay above its layer is moved after it."""
    pools = "${PROPERTY takesBack OF $deck}"
    forget = {"func": "SET", "collection": "empty", "property": _dealt("${value}"), "value": 0}
    in_deck = _select("_ancestor", "${deck}") | {"relation": "=="}
    in_layer = [in_deck, _select("pool", "${value}", "cards")]
    above = _select("z", "${top}", "cards") | {"relation": ">", "sortBy": "z", "collection": "above"}
    put_back = {"func": "MOVE", "collection": "back", "to": "${deck}"}
    under = [
        _listing("z", "top") | {"aggregation": "max"},
        in_deck,
        above,
        put_back,
        put_back | {"collection": "above"},
    ]
    into_layer = [
        *in_layer,
        _listing("id"),
        {"func": "IF", "condition": "${id.length}", "thenRoutine": under, "elseRoutine": [put_back]},
        *in_layer,
        *_swapping(["z"]),
    ]
    each_layer = [
        _select("owner", list(seats)),
        _select("pool", "${value}", "cards") | {"collection": "back"},
        _listing("id") | {"collection": "back"},
        {"func": "IF", "condition": "${id.length}", "thenRoutine": into_layer},
    ]
    return [
        {"func": "FOREACH", "in": "${PROPERTY layers OF $deck}", "loopRoutine": each_layer},
        {"func": "SELECT", "type": "seat", "property": "player", "value": "", "collection": "empty"},
        {"func": "FOREACH", "in": pools, "loopRoutine": [forget]},
    ]


def _dealt(pool: int | str) -> str:
    return f"dealt{pool}"


def _select(name: str, values: object, source: str = "all") -> Widget:
    """Those with one of these values, as the collection `cards`."""
    step = {"func": "SELECT", "type": "card", "source": source, "collection": "cards"}
    return step | {"property": name, "relation": "in", "value": values}


def _listing(name: str, variable: str = "") -> Widget:
    return {
        "func": "GET",
        "collection": "cards",
        "property": name,
        "aggregation": "array",
        "variable": variable or name,
    }


def _swapping(names: Sequence[str]) -> Routine:
    """The `cards` swap these properties at random, all together."""
    one: list[Widget | str] = ["var other = ${others} pop", "var at = ${id} indexOf ${other}"]
    for name in names:
        one += [f"var own = ${{{name}}} getIndex ${{at}}", {"func": "SET", "property": name, "value": "${own}"}]
    return [
        *map(_listing, ["id", *names]),
        _listing("id", "others"),
        "var others = ${others} shuffle",
        {"func": "FOREACH", "collection": "cards", "loopRoutine": one},
    ]
