"""The keys that every node has."""

from typing import Any

from cutsheet.core.scene import BLEND_MODES
from cutsheet.core.units import Length
from cutsheet.definition.keys import Need, key, translatable
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.nodes import NodeKeys
from cutsheet.definition.table_text import filled_in
from cutsheet.definition.types import (
    ANGLE,
    EXTENT,
    FLAG,
    OFFSET,
    SEQUENCE,
    TEXT,
    TRUTH,
    Type,
    choice,
    list_of,
    number,
    text_of,
)
from cutsheet.layout.effects import MASK, SHADOW, SHADOW_SAMPLE

ANCHORS = {
    "-".join(filter(None, (vertical, horizontal))) or "center": (x, y)
    for vertical, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for horizontal, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
}
_SIDES = {f"{side}-center": side for side in ("top", "bottom")} | {f"center-{side}": side for side in ("left", "right")}
ANCHOR = choice(*ANCHORS, **_SIDES, centre="center", middle="center")
NO_LENGTH = Length(0.0)


def _fraction(value: Any) -> float:
    text = text_of(value).strip()
    whole = 100 if text.endswith("%") else 1
    return number(0, whole).parse(text.removesuffix("%")) / whole


FRACTION = Type("0 to 1, or %", _fraction, control="percent")
_LABEL = Type("text", lambda node: node, TEXT.json, is_tree=True)  # as typed: a $ in it is no formula
_MIRROR = choice("none", "x", "y", "both", horizontal="x", vertical="y", xy="both", false="none")
_PLACES_ITSELF = Need(
    lambda node: node.has("in") or not (node.parent and node.parent.kind.is_flow),
    "the `{parent}` places its nodes",
    "give this node an `in` to place it yourself",
)
_AREAS = {"bleed": "Bleed", "trim": "Trim", "safe": "Safe zone"}
_LOOP = Need(lambda node: node.has("for", "track", "places"), "the node has no `for`", "add the loop")


class ElementKeys(NodeKeys):
    in_ = key(
        TEXT,
        "Its box: `bleed`, `trim`, `safe`, or another node's `id`. Without it, the parent's.",
        shown=usual(
            "Inside", "place", control="link", choices=_AREAS, tip="The area, or the layer, that it is placed in."
        ),
    )
    x = key(OFFSET, "Moves it right.", NO_LENGTH, shown=usual("X", "place"))
    y = key(OFFSET, "Moves it down.", NO_LENGTH, shown=usual("Y", "place"))
    width = key(
        EXTENT,
        "Without it, the rest of the box, or with `at` its natural width. `fr` shares out a row.",
        shown=usual("Width", "place", tip="Leave it empty for the width that it needs, or that is left."),
    )
    height = key(
        EXTENT,
        "Like `width`. `fr` shares out a column.",
        shown=usual("Height", "place", tip="Leave it empty for the height that it needs, or that is left."),
    )
    at = key(ANCHOR, "The point of the box that it is placed at.", shown=usual("Pin to", "place", control="anchor"))
    anchor = key(
        ANCHOR,
        "Which of its own points goes there. Without it, the same as `at`.",
        needs=[_PLACES_ITSELF],
        shown=rare("Own anchor", "place", control="anchor"),
    )
    id = key(
        TEXT,
        "A name for other nodes to use.",
        shown=rare(
            "Link name", "logic", control="link-name", tip="The name by which other layers are placed against it."
        ),
    )
    below = key(
        TEXT,
        "Another node's `id`: the box starts below it.",
        needs=[_PLACES_ITSELF],
        shown=rare("Below", "place", control="link", tip="It starts below this layer."),
    )
    above = key(
        TEXT,
        "Another node's `id`: the box ends above it.",
        needs=[_PLACES_ITSELF],
        shown=rare("Above", "place", control="link", tip="It ends above this layer."),
    )
    right_of = key(
        TEXT,
        "Another node's `id`: the box starts at its right.",
        needs=[_PLACES_ITSELF],
        shown=rare("Right of", "place", control="link", tip="It starts at the right of this layer."),
    )
    left_of = key(
        TEXT,
        "Another node's `id`: the box ends at its left.",
        needs=[_PLACES_ITSELF],
        shown=rare("Left of", "place", control="link", tip="It ends at the left of this layer."),
    )
    rotate = key(ANGLE, "Turns it clockwise about its centre.", 0.0, shown=usual("Rotation", "place"))
    opacity = key(FRACTION, "Of the node as a whole.", 1.0, shown=usual("Opacity", "effects"))
    mask = key(
        MASK,
        "Lets it show only where this is opaque or, if this has no transparency, where it is white.",
        shown=rare("Mask", "effects", control="picture"),
    )
    shadow = key(
        SHADOW,
        "A shadow of all that it draws, such as `{x: 0.5mm, y: 0.5mm, blur: 1mm, color: black 50%}`.",
        shown=usual("Shadow", "effects", tip="A shadow of all that it draws.", sample=SHADOW_SAMPLE),
    )
    blend = key(
        choice(*BLEND_MODES),
        "How its colours mix with those beneath it.",
        "normal",
        shown=rare("Blend mode", "effects"),
    )
    mirror = key(
        _MIRROR,
        "Flips it in its box: `x` swaps left and right, and `y` top and bottom.",
        "none",
        shown=rare(
            "Flip", "effects", tip="Mirrors it in its box.", choices={"x": "Left to right", "y": "Top to bottom"}
        ),
    )
    stamp = key(
        FLAG,
        "It is printed, but a change to it alone reprints nothing. For a version or a number.",
        False,
        shown=rare("Never reprint for this", "logic"),
    )
    style = key(
        list_of(TEXT, 20, words=True),
        "Names from `styles`. Later ones win, and its own keys win over all.",
        shown=usual("Shared style", "logic", control="style", tip="Takes its look from one of the game's styles."),
    )
    if_ = key(
        TRUTH,
        "Draws it unless this is empty, 0, `no` or `false`.",
        True,
        shown=rare("Show only if", "logic", tip="It is left out where this is empty, 0 or no."),
    )
    for_ = translatable(
        key(
            SEQUENCE,
            "Repeats it for each item; a number n means 1 to n. `loop.index` counts from 1.",
            shown=rare("Repeat for", "logic", tip="Draws it once for each item of a list, or so many times."),
        ),
        over=filled_in,
    )
    as_ = key(
        TEXT,
        "The name of the item in a `for`, a `track` or `places`.",
        "item",
        needs=[_LOOP],
        shown=rare("Item name", "logic", tip="What formulas call the item, where it is repeated."),
    )
    name = key(
        _LABEL, "What the editor calls it. It is not printed.", shown=rare("Layer name", "logic", control="none")
    )
    hidden = key(
        FLAG,
        "It is not printed, and its own mistakes stop nothing. It keeps its room and its links, so nothing moves.",
        False,
        shown=rare("Hidden", "logic", tip="It is not printed, but keeps its room."),
    )
    locked = key(FLAG, "The editor will not move, resize or delete it.", False, shown=rare("Locked", "logic"))
