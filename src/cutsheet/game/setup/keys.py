"""The keys of `setup`, and of the entries in its `pieces`."""

from typing import Any

from cutsheet.core.units import Length, parse_length
from cutsheet.definition.keys import Record, key, translatable
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import (
    ANGLE,
    DISTANCE,
    FLAG,
    SEQUENCE,
    TEXT,
    TRUTH,
    Type,
    choice,
    figures_of,
    list_of,
    text_of,
    tree,
    whole_number,
)
from cutsheet.definition.values import typed

MAX_HANDS = 10
EDGES = ("bottom", "top", "left", "right")
NOT_IN_A_HAND = ("x", "y", "rotate", "locked", "arrange", "columns", "gap", "mix")  # keys that then do nothing

_SOME_HANDS, _A_HAND = whole_number(0, MAX_HANDS), whole_number(1, MAX_HANDS)
_SEATS = list_of(choice(*EDGES), MAX_HANDS, words=True)


def seats_for(players: int) -> tuple[str, ...]:
    """The edges at which so many sit, clockwise from the bottom. The long edges fill first."""
    ends = min(2, max(0, players - 6))
    top = (players - ends) // 2
    return ("bottom",) * (players - ends - top) + ("left",) * (ends > 0) + ("top",) * top + ("right",) * (ends > 1)


def _seats(value: Any) -> tuple[str, ...]:
    is_number = not isinstance(value, list | dict) and isinstance(typed(text_of(value)), int | float)
    return seats_for(_SOME_HANDS.parse(value)) if is_number else _SEATS.parse(value)


def _coordinate(value: Any) -> Length:
    text = figures_of(value).strip()
    length = parse_length(f"{text}mm" if isinstance(typed(text), int | float) else text)
    return length if length.unit == "%" else Length(length.value if length.unit == "mm" else DISTANCE.parse(text))


_COORDINATE = Type("length", _coordinate, {"type": ["string", "number"]}, control="length")
_HANDS = Type("whole number, or list of edges", _seats, {"type": ["integer", "array", "string"]})
_HAND = Type(
    "whole number, or `each`",
    lambda value: "each" if value == "each" else _A_HAND.parse(value),
    {"type": ["integer", "string"]},
)
_ENTRIES = tree("list of entries", {"type": "array", "items": {"$ref": "#/$defs/setup-entry"}})


class SetupKeys(Record):
    size = key(SIZE, "The table's size.", (900.0, 600.0), shown=usual("Table size"))
    hands = key(
        _HANDS,
        "How many players hold cards, or the edge at which each sits: `bottom`, `top`, `left` or `right`. "
        "Without it, a game with cards has two hands.",
        shown=usual("Hands", tip="How many players hold cards."),
    )
    pieces = key(_ENTRIES, "What lies on the table. A later entry lies on an earlier one, and boards lie lowest.")
    diagram = key(
        choice("column", "wide"),
        "Whether `[[setup]]` fills a column or spans them all. Without it, it spans them if small pieces need that.",
        "",
        shown=rare("Diagram", tip="Whether the rulebook's diagram fills a column, or spans them all."),
    )


class EntryKeys(Record):
    piece = key(
        TEXT,
        "A component, or one design as `component/id` or `component/name`.",
        "",
        shown=usual("Piece", control="component"),
    )
    pieces = key(
        _ENTRIES, "In place of `piece`: entries that are placed from this one's `x` and `y`, and turn with it."
    )
    x = key(_COORDINATE, "Its centre, from the table's left edge. A bare number is millimetres.", shown=usual("X"))
    y = key(_COORDINATE, "Its centre, from the table's top edge.", shown=usual("Y"))
    hand = key(
        _HAND,
        "In place of `x` and `y`: the player who holds these cards, tiles or tokens, or `each`.",
        shown=rare("Hand"),
    )
    count = key(
        whole_number(0, 50_000),
        "How many copies. Without it, all that no other entry takes.",
        shown=usual("Copies", tip="Left empty, it is all that no other pile takes."),
    )
    where = key(TRUTH, "Takes only pieces whose row passes, as in `level == 1`.", shown=rare("Only where"))
    side = key(
        TEXT,
        "`front`, `back`, or a die's face: its `value`, its name, or else its number. "
        "Without it, shuffled cards lie face down.",
        "",
        shown=usual("Side up"),
    )
    rotate = key(ANGLE, "Turns it clockwise.", 0.0, shown=usual("Turn"))
    shuffle = key(
        FLAG,
        "Shuffles it. With `count`, the copies are dealt at random. Without it, a component of cards is shuffled.",
        shown=usual("Shuffled"),
    )
    mix = key(
        FLAG,
        "Whether it is shuffled together with the other shuffled entries of its pile. If not, it keeps its own layer.",
        True,
        shown=rare("Mixed in", tip="Turn it off to keep these as a layer of their own in a pile of several parts."),
    )
    locked = key(FLAG, "Fixes it to a virtual table. Without it, boards are locked.", shown=usual("Locked"))
    arrange = key(
        choice("pile", "piles", "row"),
        "One `pile`, `piles` of one design each, or a `row` of single copies. Without it, what suits the kind.",
        shown=usual("Arranged as"),
    )
    columns = key(whole_number(1, 1000), "How many lie side by side before a new row starts.", shown=rare("Columns"))
    gap = key(DISTANCE, "The room between those that lie side by side.", 5.0, shown=rare("Gap"))
    label = translatable(
        key(TEXT, "Its words in the diagram's legend. Without it, the component's title.", "", shown=usual("Label"))
    )
    mark = key(
        TEXT,
        "Its callout in the diagram, such as the number of a step, or `none`. Without it, a letter.",
        "",
        shown=rare("Callout"),
    )
    if_ = key(TRUTH, "Places it unless this is empty, 0, `no` or `false`.", True, shown=rare("Only if", "logic"))
    for_ = key(SEQUENCE, "Repeats it for each item; a number n means 1 to n.", shown=rare("Repeat for", "logic"))
    as_ = key(TEXT, "The name of the item in a `for`.", "item", shown=rare("Item name", "logic"))
