"""The kinds of node that templates are made of, and the keys of each."""

from __future__ import annotations

import re
from typing import Any

from cutsheet.definition.colors import COLOR, PAINT
from cutsheet.definition.keys import ART_BLEED, NODES
from cutsheet.definition.schema import (
    ANGLE,
    ANY,
    DISTANCE,
    EXTENT,
    FLAG,
    OFFSET,
    TEXT,
    TRUTH,
    Key,
    Keys,
    Type,
    choice,
    list_of,
    map_of,
    number,
    text_of,
)
from cutsheet.definition.values import as_text
from cutsheet.diagnostics import error, quoted
from cutsheet.units import PT, Length

MAX_LOOP = 10_000
EDGES = ("n", "ne", "se", "s", "sw", "nw")
ANCHORS = {
    "-".join(filter(None, (vertical, horizontal))) or "center": (x, y)
    for vertical, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for horizontal, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
}


def sequence(value: Any) -> list[Any]:
    """What a loop runs over: a list, a mapping's keys, `3..7`, or a number n for 1 to n."""
    if isinstance(value, list | tuple | dict):
        return list(value)
    text = as_text(value).strip()
    if not (span := re.fullmatch(r"(?:(-?[0-9]{1,15}) *\.\. *)?(-?[0-9]{1,15})|", text)):
        raise error(f"cannot loop over {quoted(text)}", remedy="give a list, a number, or a range such as 1..6")
    numbers = range(int(span[1] or 1), int(span[2] or 0) + 1)
    if len(numbers) > MAX_LOOP:
        raise error(f"a loop of {len(numbers):,} steps is too long", remedy=f"keep it to {MAX_LOOP:,}")
    return list(numbers)


def edge_groups(value: Any) -> tuple[tuple[int, ...], ...]:
    """The traces of a hex: groups of joined edges, numbered clockwise from 0 at the top."""
    groups = value if isinstance(value, list | tuple) else re.split(r"[\s,;]+", as_text(value).strip())
    if groups and isinstance(value, list | tuple) and all(isinstance(edge, int) for edge in groups):
        groups = [groups]
    numbered = {name: index for index, edge in enumerate(EDGES) for name in (edge, str(index))}
    found = []
    for group in groups:
        names = [as_text(e) for e in group] if isinstance(group, list | tuple) else as_text(group).lower().split("-")
        if names == [""]:
            continue
        if not names or not numbered.keys() >= set(names):
            remedy = f"join edges with '-', as in 'n-s ne-se-sw'; they are {', '.join(EDGES)}, or 0 to 5"
            raise error(f"{quoted(as_text(group))} is not a group of edges", remedy=remedy)
        found.append(tuple(sorted({numbered[name] for name in names})))
    return tuple(found)


def _type_size(value: Any) -> float:
    assert DISTANCE.parse
    size: float = DISTANCE.parse(value)
    if not 0.5 * PT <= size <= 2000 * PT:
        raise error(f"{quoted(as_text(value))} is no size for type", remedy="give 0.5pt to 2000pt")
    return size


def _fraction(value: Any) -> float:
    text = text_of(value).strip()
    parse = number(0, 100 if text.endswith("%") else 1).parse
    assert parse
    return float(parse(text.removesuffix("%")) / (100 if text.endswith("%") else 1))


_SEQUENCE = Type("list, number or range", sequence)
_TYPE_SIZE = Type("absolute length", _type_size, DISTANCE.json)
_SIDES = {f"{side}-center": side for side in ("top", "bottom")} | {f"center-{side}": side for side in ("left", "right")}
_ANCHOR = choice(*ANCHORS, **_SIDES, centre="center", middle="center")
_POINT = list_of(OFFSET, 2, 2, words=True)
_NONE = Length(0.0)

COMMON_KEYS: Keys = {
    "in": Key(TEXT, "Its box: `bleed`, `trim`, `safe`, or an earlier node's `id`. Without it, the parent's."),
    "x": Key(OFFSET, "Moves it right.", _NONE),
    "y": Key(OFFSET, "Moves it down.", _NONE),
    "width": Key(EXTENT, "Without it, the rest of the box, or with `at` its natural width. `fr` shares out a row."),
    "height": Key(EXTENT, "Like `width`. `fr` shares out a column."),
    "at": Key(_ANCHOR, "The point of the box that it is placed at."),
    "anchor": Key(_ANCHOR, "Which of its own points goes there. Without it, the same as `at`."),
    "id": Key(TEXT, "A name for later nodes to use."),
    "below": Key(TEXT, "An earlier node's `id`: the box starts below it."),
    "above": Key(TEXT, "An earlier node's `id`: the box ends above it."),
    "right-of": Key(TEXT, "An earlier node's `id`: the box starts at its right."),
    "left-of": Key(TEXT, "An earlier node's `id`: the box ends at its left."),
    "rotate": Key(ANGLE, "Turns it clockwise about its centre.", 0.0),
    "opacity": Key(Type("0 to 1, or %", _fraction), "Of the node as a whole.", 1.0),
    "style": Key(list_of(TEXT, 20, words=True), "Names from `styles`. Later ones win, and its own keys win over all."),
    "if": Key(TRUTH, "Draws it unless this is empty, 0, `no` or `false`.", True),
    "for": Key(_SEQUENCE, "Repeats it for each item; a number n means 1 to n. `loop.index` counts from 1."),
    "as": Key(TEXT, "The name of the item in a `for` or `track`.", "item"),
}

# Containers take these too, and hand them down.
TYPE_KEYS: Keys = {
    "font": Key(TEXT, "A name from `fonts`, or a font file."),
    "size": Key(_TYPE_SIZE, "The size of the type.", 10 * PT),
    "color": Key(COLOR, "Of the type, and of `currentColor` in icons. Black without it."),
    "bold": Key(FLAG, "Bold type.", False),
    "italic": Key(FLAG, "Italic type.", False),
    "case": Key(choice("none", "upper", "lower"), "Changes the case of the letters.", "none"),
    "tracking": Key(number(-0.2, 2), "Extra space between letters, in ems.", 0.0),
    "line-height": Key(number(0.5, 5), "In ems.", 1.2),
    "align": Key(choice("left", "center", "right", "justify", centre="center"), "Of lines, and of narrow children."),
}

_PEN: Keys = {
    "stroke": Key(COLOR, "The colour of its line."),
    "stroke-width": Key(DISTANCE, "The width of its line.", 0.3),
    "dash": Key(list_of(DISTANCE, 8, words=True), "Lengths of dashes and gaps.", ()),
    "cap": Key(choice("butt", "round", "square"), "The ends of its line.", "butt"),
    "join": Key(choice("miter", "round", "bevel"), "The corners of its line.", "miter"),
}
_PADDING = Key(list_of(EXTENT, 4, 1, words=True), "Room inside its edges: one to four lengths, as in CSS.")
_VALIGN = Key(choice("top", "center", "bottom", middle="center", centre="center"), "Of its content.")
_RADIUS = Key(EXTENT, "Of its corners.", _NONE)
BOX_KEYS: Keys = {
    "fill": Key(PAINT, "Its background."),
    "stroke": _PEN["stroke"],
    "stroke-width": _PEN["stroke-width"],
    "radius": _RADIUS,
    "padding": _PADDING,
    "clip": Key(choice("none", "rect", "circle", "hex", true="rect", false="none"), "Cuts its content.", "none"),
}
_GAP = {"gap": Key(EXTENT, "Between its children.", _NONE)}
_EACH = Key(NODES, "What to draw in each cell. Without it, an outline.")

OWN_KEYS: dict[str, Keys] = {
    "text": {
        "text": Key(TEXT, "Text, with `**bold**`, `*italic*` and `{icon}`. A backslash keeps `*` or `{` plain."),
        "shrink-to": Key(_TYPE_SIZE, "The least size that it may shrink to, to fit."),
        "max-lines": Key(number(1, 1000, whole=True), "More lines than this do not fit."),
        "valign": _VALIGN,
        "padding": _PADDING,
        "stroke": Key(COLOR, "The colour of a halo round the letters."),
        "stroke-width": Key(DISTANCE, "How far the halo reaches.", 0.3),
        "arc": Key(OFFSET, "Sets one line on a circle of this radius: over the top, or if negative, under."),
    },
    "image": {
        "image": Key(TEXT, "An SVG, PNG, JPEG, WebP or TIFF file. Nothing is drawn if this is empty."),
        "fit": Key(choice("contain", "cover", "stretch"), "`contain`, but `cover` for an image `in: bleed`."),
        "art-bleed": Key(ART_BLEED, "Bleed that the picture has, which is to lie outside the node's box."),
        "color": Key(COLOR, "Of `currentColor` in an SVG."),
        "radius": _RADIUS,
        "clip": BOX_KEYS["clip"],
        "rasterize": Key(FLAG, "Draws an SVG as pixels, for features that cannot stay vector.", False),
    },
    "icon": {
        "icon": Key(TEXT, "A name from `icons`. Nothing is drawn if this is empty."),
        "size": Key(_TYPE_SIZE, "Its height, if it has no `width` or `height`."),
        "color": Key(COLOR, "Of `currentColor` in an SVG."),
    },
    "shape": {
        "shape": Key(
            choice("rect", "circle", "ellipse", "hex", "ring", "polygon", "star", "line", "path", "outline"),
            "A shape that fits its box. `outline` is the piece's own, and follows `in` and `inset`.",
        ),
        "fill": Key(PAINT, "Its colour. A shape with neither `fill` nor `stroke` is black."),
        **_PEN,
        "radius": _RADIUS,
        "inset": Key(OFFSET, "Moves every edge inwards.", _NONE),
        "hole": Key(EXTENT, "The inner diameter of a ring or star.", Length(60.0, "%")),
        "sides": Key(number(3, 360, whole=True), "Of a regular polygon; the points of a star.", 5),
        "points": Key(list_of(_POINT, least=2), "Of a line or polygon, each as `x y` within the box."),
        "d": Key(TEXT, "SVG path data (M, L, H, V, C, Q, Z), in millimetres from the box's top left corner."),
    },
    "row": {"row": Key(NODES, "Nodes side by side."), **_GAP, "valign": _VALIGN},
    "column": {"column": Key(NODES, "Nodes one below another."), **_GAP, "valign": _VALIGN},
    "layers": {"layers": Key(NODES, "Nodes on top of one another, in one box.")},
    "grid": {
        "grid": Key(NODES, "Nodes in equal cells, row by row."),
        "columns": Key(number(1, 1000, whole=True), "Without it, as many as make the grid square."),
        "rows": Key(number(1, 1000, whole=True), "Without it, as many as the nodes need."),
        **_GAP,
    },
    "track": {
        "track": Key(_SEQUENCE, "Equal spaces in a line, one for each item. A large board splits between them."),
        "each": _EACH,
        "direction": Key(choice("right", "left", "down", "up"), "The way that it runs.", "right"),
        "columns": Key(number(1, 1000, whole=True), "Spaces before it turns back on itself."),
        **_GAP,
    },
    "ring": {
        "ring": Key(NODES, "Nodes centred on a circle."),
        "radius": Key(EXTENT, "Of the circle.", Length(40.0, "%")),
        "start": Key(ANGLE, "The bearing of the first, clockwise from the top.", 0.0),
        "sweep": Key(ANGLE, "The angle from first to last; a full circle spaces them evenly.", 360.0),
        "turn": Key(FLAG, "Turns each so that its top faces outwards.", False),
    },
    "hexgrid": {
        "hexgrid": Key(
            number(0, 40, whole=True),
            "Flat-topped hexes in this many rings round a centre. Each has `cell.ring`, `cell.step` "
            "(from 0, clockwise from the top), `cell.index` (from 0), `cell.q` and `cell.r`.",
        ),
        "each": _EACH,
        **_GAP,
    },
    "traces": {
        "traces": Key(
            Type("edge groups", edge_groups),
            "Lines that join the middles of a hex's edges, such as `n-s ne-se-sw`. Edges are n, ne, se, s, sw, nw, "
            "or 0 to 5. Each line meets its edge squarely and runs on into the bleed.",
        ),
        **_PEN,
        "stroke-width": Key(DISTANCE, "The width of the lines.", 2.0),
        "curve": Key(FLAG, "Joins two edges by an arc, and not through the centre.", True),
        "casing": Key(COLOR, "The colour of a border to each line, which shows where one crosses another."),
        "casing-width": Key(DISTANCE, "The width of that border.", 0.6),
    },
    "use": {
        "use": Key(TEXT, "A template, drawn in this node's box."),
        "with": Key(map_of(ANY), "Values that the template can use like columns.", {}),
    },
    "piece": {
        "piece": Key(TEXT, "A picture of a real piece, as `component` or `component/id`."),
        "side": Key(TEXT, "`front` or `back`; for a die, the number of a face.", "front"),
        "stroke": _PEN["stroke"],
        "stroke-width": _PEN["stroke-width"],
    },
}

SHAPES_WITH = {
    "radius": ("rect",),
    "hole": ("ring", "star"),
    "sides": ("polygon", "star"),
    "points": ("line", "polygon"),
    "d": ("path",),
}
CONTAINERS = ("row", "column", "layers", "grid", "track", "ring", "hexgrid", "use")
NODE_KEYS: dict[str, Keys] = {
    kind: {
        **COMMON_KEYS,
        **(TYPE_KEYS if kind == "text" or kind in CONTAINERS else {}),
        **(BOX_KEYS if kind in CONTAINERS else {}),
        **own,
    }
    for kind, own in OWN_KEYS.items()
}
STYLE_KEYS: Keys = {
    name: key
    for keys in reversed(NODE_KEYS.values())
    for name, key in keys.items()
    if name not in OWN_KEYS and name not in ("each", "for", "as", "if", "id")
}
