"""The keys of a game and of its components."""

from __future__ import annotations

from typing import Any

from cutsheet.definition.schema import (
    ANY,
    DISTANCE,
    FLAG,
    TEXT,
    TREE,
    Key,
    Keys,
    Type,
    choice,
    list_of,
    map_of,
    number,
    text_of,
)
from cutsheet.diagnostics import error, quoted, suggest
from cutsheet.outline import SHAPES
from cutsheet.units import parse_size

FORMAT = 1
MAX_COPIES = 10_000  # of one piece

SIZES = {
    "poker": "2.5in x 3.5in",
    "bridge": "2.25in x 3.5in",
    "euro-poker": "63mm x 88mm",
    "euro": "59mm x 92mm",
    "us-game": "56mm x 87mm",
    "tarot": "2.75in x 4.75in",
    "jumbo": "3.5in x 5.5in",
    "square": "3.5in",
    "small-square": "2.5in",
    "domino": "1.75in x 3.5in",
    "business": "2in x 3.5in",
    "mini": "1.75in x 2.5in",
    "mini-american": "41mm x 63mm",
    "mini-euro": "44mm x 67mm",
    "micro": "1.25in x 1.75in",
    "a4": "210mm x 297mm",
    "a5": "148mm x 210mm",
    "a6": "105mm x 148mm",
    "letter": "8.5in x 11in",
    "half-letter": "5.5in x 8.5in",
}


def _size(value: Any) -> tuple[float, float]:
    text = (" x ".join(map(text_of, value)) if isinstance(value, list) else text_of(value)).strip().lower()
    name = text.removesuffix("landscape").strip()
    if name[:1].isalpha() and name not in SIZES:
        raise error(f"unknown size {quoted(name)}", remedy=suggest(name, SIZES, "sizes") + " (or write 63mm x 88mm)")
    width, height = parse_size(SIZES.get(name, name))
    return (width, height) if name == text else (max(width, height), min(width, height))


def _art_bleed(value: Any) -> float | None:
    assert DISTANCE.parse
    return None if value == "auto" else float(DISTANCE.parse(value))


SIZE = Type("size", _size, {"anyOf": [{"enum": list(SIZES)}, {"type": "string"}]})
ART_BLEED = Type("absolute length or `auto`", _art_bleed, {"type": ["string", "number"]})
COUNT = number(0, MAX_COPIES, whole=True)
FACE = Type("face", json={"$ref": "#/$defs/face"})
NODES = Type("nodes", json={"$ref": "#/$defs/nodes"})

FONT_KEYS: Keys = {
    "regular": Key(TEXT, "A TTF or OTF file. A variable font gives its own bold and italic.", required=True),
    "bold": Key(TEXT, "The bold file. Without one, bold is imitated."),
    "italic": Key(TEXT, "The italic file. Without one, italic is imitated."),
    "bold-italic": Key(TEXT, "The bold italic file."),
    "axes": Key(map_of(number(-10_000, 10_000)), "Settings of a variable font, such as `{wght: 500, wdth: 80}`.", {}),
    "fallback": Key(list_of(TEXT, 20), "Files, or names of earlier fonts, to try for missing characters.", ()),
}

THEME_KEYS: Keys = {
    "colors": Key(Type("mapping of colours", json={"type": "object"}), "Named colours."),
    "fonts": Key(Type("mapping of fonts", json={"$ref": "#/$defs/fonts"}), "Named fonts: each a file, or font keys."),
    "font": Key(TEXT, "The name of the font that text has unless it says otherwise."),
    "icons": Key(Type("mapping of files", json={"type": "object"}), "Pictures for `{name}` in text and `icon` nodes."),
    "styles": Key(Type("mapping of styles", json={"$ref": "#/$defs/styles"}), "Named sets of node keys."),
    "templates": Key(Type("mapping of templates", json={"$ref": "#/$defs/templates"}), "Templates that need no file."),
}

GAME_KEYS: Keys = {
    "format": Key(number(1, 1000, whole=True), f"The version of this file format: {FORMAT}.", FORMAT),
    "title": Key(TEXT, "The game's title. Without it, its name."),
    "description": Key(TEXT, "One line about the game.", ""),
    "rules": Key(Type("mapping or file"), "The game's numbers. A rule may use the ones above it."),
    "constraints": Key(Type("list", json={"$ref": "#/$defs/constraints"}), "What must hold for the game to work."),
    "theme": Key(list_of(TEXT, 20), "YAML files with the keys `colors` to `templates`. The game's own win.", ()),
    **THEME_KEYS,
    "components": Key(
        Type("mapping of components", json={"$ref": "#/$defs/components"}),
        "The things to print, by name. Each is a mapping, or the name of a YAML file that holds one.",
        required=True,
    ),
    "playable": Key(TREE, "A puzzle of rotating tiles, for `check --playable`."),
    "vendors": Key(TREE, "Print-on-demand vendors and products of your own."),
}

CONSTRAINT_KEYS: Keys = {
    "check": Key(TREE, "An expression over `rules` and `components` that must be true.", required=True),
    "message": Key(TEXT, "What is wrong when it is not."),
    "fix": Key(TEXT, "What to do about it.", "change the rules or the components until it holds"),
}

DATA_KEYS: Keys = {
    "file": Key(TEXT, "A CSV, TSV, XLSX, ODS or YAML file of rows."),
    "sheet": Key(TEXT, "Which sheet of a workbook, by name."),
    "rows": Key(Type("list", json={"type": "array"}), "Rows, written here."),
    "for": Key(map_of(ANY), "Makes each row once for every combination: `{suit: [a, b], rank: 1..13}`."),
    "columns": Key(Type("mapping", json={"type": "object"}), "Columns to add, from `$name` and `${...}` over the row."),
    "where": Key(Type("condition"), "Keeps only the rows for which this is true."),
}

TEMPLATE_KEYS: Keys = {
    "inputs": Key(Type("mapping", json={"type": "object"}), "Names that `with` may give, and their defaults."),
    "let": Key(Type("mapping", json={"type": "object"}), "Its own names, each worked out from those before it."),
    "nodes": Key(NODES, "What it draws.", required=True),
}

KINDS = ("card", "tile", "token", "board", "die", "box", "rulebook")
_KIND = {"kind": Key(choice(*KINDS), "What it is.", required=True)}
_PRINTED: Keys = {
    **_KIND,
    "count": Key(COUNT, "Copies of each row; for a die, the number of dice.", 1),
    "front": Key(FACE, "A list of nodes, a template's name or an image file. It may come from a column."),
    "with": Key(map_of(ANY), "Values that its templates can use like columns.", {}),
    "safe": Key(DISTANCE, "How far the safe box lies inside the cut: 0.125in, or a tenth of a small piece."),
    "art-bleed": Key(ART_BLEED, "The bleed that its image faces already have. `auto` knows the usual ones."),
    "stock": Key(TEXT, "What it is printed on. Different stocks never share a sheet.", "cardstock"),
    "product": Key(map_of(TEXT), "Its product at each vendor, such as `{gamecrafter: PokerDeck}`.", {}),
}
_DATA = {"data": Key(Type("rows", json={"$ref": "#/$defs/data"}), "Its rows: a list, a file, or data keys.")}
_FLAT: Keys = {
    **_PRINTED,
    **_DATA,
    "size": Key(SIZE, "A name, `width x height`, or one length; `landscape` may follow. It may come from a column."),
    "shape": Key(choice(*SHAPES), "A hex is flat-topped, and sized flat to flat.", "rect"),
    "hole": Key(DISTANCE, "A ring's inner diameter. Without it, 60% of the size."),
    "radius": Key(DISTANCE, "The radius of a rect's cut corners.", 0.0),
    "back": Key(FACE, "Like `front`. A row whose back is empty has none."),
}
COMPONENT_KEYS: dict[str, Keys] = {
    **dict.fromkeys(("card", "tile", "token", "board"), _FLAT),
    "die": {
        **_PRINTED,
        **_DATA,
        "size": Key(SIZE, "The length of its longest edge.", (16.0, 16.0)),
        "sides": Key(number(4, 20, whole=True), "4, 6, 8, 10, 12 or 20. Without it, the number of rows, or 6."),
    },
    "box": {
        **_PRINTED,
        "holds": Key(list_of(TEXT, 100, 1), "The card components that go in it.", required=True),
        "capacity": Key(COUNT, "Makes room for at least this many cards.", 0),
        "thickness": Key(DISTANCE, "Of one card, with its sleeve if it has one."),
        "sleeves": Key(FLAG, "Whether the cards are sleeved.", False),
        "back": Key(FACE, "The large panel opposite the front."),
        "side": Key(FACE, "The two long narrow panels, drawn lying down."),
        "top": Key(FACE, "The lid and the base."),
    },
    "rulebook": {
        **_KIND,
        "source": Key(TEXT, "Its Markdown file.", required=True),
        "size": Key(SIZE, "Its page size. Without it, the paper's."),
        "margin": Key(DISTANCE, "Its page margin."),
        "columns": Key(number(1, 3, whole=True), "Columns of text on a page.", 1),
        "cover": Key(FACE, "A face that fills the first page."),
        "styles": Key(
            map_of(TEXT), "Named styles for `body`, `title`, `heading`, `subheading`, `caption` and `callout`.", {}
        ),
        "product": _PRINTED["product"],
    },
}
