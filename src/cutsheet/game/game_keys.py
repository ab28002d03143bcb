"""The keys at the top of a game."""

from __future__ import annotations

from cutsheet.definition.keys import Record, key, required, translatable
from cutsheet.definition.theme_keys import ThemeKeys
from cutsheet.definition.types import TEXT, TREE, list_of, number, tree, whole_number

FORMAT = 1


class GameKeys(ThemeKeys):
    format = key(whole_number(1, 1000), f"The version of this file format: {FORMAT}.", FORMAT)
    title = translatable(key(TEXT, "The game's title. Without it, its name. `title_fr` is its translation."))
    description = translatable(key(TEXT, "One line about the game. `description_fr` is its translation.", ""))
    language = key(TEXT, "The language that it is written in, such as `de`. `--language` overrides it.", "")
    dpi = key(number(10, 10_000), "The pixels to an inch, for lengths in `px`.", 300.0)
    rules = key(tree("mapping or file"), "The game's numbers. A rule may use the ones above it.")
    constraints = key(tree("list", {"$ref": "#/$defs/constraints"}), "What must hold for the game to work.")
    theme = key(list_of(TEXT, 20), "YAML files with the keys `colors` to `templates`. The game's own win.", ())
    components = required(
        tree("mapping of components", {"$ref": "#/$defs/components"}),
        "The things to print, by name. Each is a mapping, or the name of a YAML file that holds one.",
    )
    playable = key(TREE, "A puzzle of rotating tiles, for `check --playable`.")
    vendors = key(TREE, "Print-on-demand vendors and products of your own.")
    release = key(TREE, "The version, papers, inks and languages that `cutsheet release` writes.")
    messages = key(TREE, "Your own words for the sheets' labels and the guide, by language.")


class ConstraintKeys(Record):
    check = required(TREE, "An expression over `rules` and `components` that must be true.")
    message = key(TEXT, "What is wrong when it is not.")
    fix = key(TEXT, "What to do about it.", "change the rules or the components until it holds")
