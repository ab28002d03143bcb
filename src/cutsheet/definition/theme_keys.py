"""The keys of a theme file. A game has them too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cutsheet.core.diagnostics import Report
from cutsheet.definition.keys import Key, Record, as_map, key, required
from cutsheet.definition.types import TEXT, choice, list_of, map_of, number, tree
from cutsheet.definition.yamltree import Node

MARKUP = choice("basic", "rich", "none")


class ThemeKeys(Record):
    colors = key(tree("mapping of colours", {"type": "object"}), "Named colours.")
    fonts = key(tree("mapping of fonts", {"$ref": "#/$defs/fonts"}), "Named fonts: each a file, or font keys.")
    font = key(TEXT, "The name of the font that text has unless it says otherwise.")
    icons = key(
        tree("mapping of files, a folder, or a list of these", {"type": ["object", "string", "array"]}),
        "Pictures for `{name}` in text and `icon` nodes. In a folder, each has the name of its file.",
    )
    markup = key(MARKUP, "`rich` adds spans, lists and more to text. `none` prints all as typed. Without it, `basic`.")
    keywords = key(tree("mapping", {"type": "object"}), "Whole words, each with the style or colour that it takes.")
    styles = key(tree("mapping of styles", {"$ref": "#/$defs/styles"}), "Named sets of node keys.")
    templates = key(tree("mapping of templates", {"$ref": "#/$defs/templates"}), "Templates that need no file.")


class FontKeys(Record):
    regular = required(TEXT, "A TTF or OTF file. A variable font gives its own bold and italic.")
    bold = key(TEXT, "The bold file. Without one, bold is imitated.")
    italic = key(TEXT, "The italic file. Without one, italic is imitated.")
    bold_italic = key(TEXT, "The bold italic file.")
    axes = key(map_of(number(-10_000, 10_000)), "Settings of a variable font, such as `{wght: 500, wdth: 80}`.", {})
    fallback = key(list_of(TEXT, 20), "Files, or names of earlier fonts, to try for missing characters.", ())


def named_entries(themes: Sequence[ThemeKeys], section: Key[Node | None], report: Report) -> Iterator[tuple[str, Node]]:
    """The entries of one section, such as `ThemeKeys.colors`, in each theme file and then in the game."""
    for theme in themes:
        if section.name in theme:
            entries: dict[str, Node] = {}
            with report.catching():
                entries = as_map(theme.node.entries[section.name], f"`{section.name}`").entries
            yield from entries.items()
