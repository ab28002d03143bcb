"""A loaded game, and the keys at its top. Values are typed and rules are applied; templates wait for their rows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import Problem, readable_name
from cutsheet.core.files import Workspace
from cutsheet.core.messages import ENGLISH, Messages
from cutsheet.definition.glossary import Keyword, as_listed
from cutsheet.definition.keys import Record, key, required, translatable
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.languages import same_language, with_original
from cutsheet.definition.lookup import TABLES, GameTables
from cutsheet.definition.sources import UNWRITTEN, Source
from cutsheet.definition.templates import Templates
from cutsheet.definition.theme import Theme, ThemeKeys
from cutsheet.definition.types import TEXT, TREE, list_of, number, tree, whole_number
from cutsheet.definition.values import ComponentFacts
from cutsheet.definition.yamltree import Map, Node
from cutsheet.game.kinds.kind import Component
from cutsheet.game.locate import is_yaml
from cutsheet.tables.data import Row

FORMAT = 1


_TABLES = {"type": ["object", "string"], "additionalProperties": {"$ref": "#/$defs/data"}}


class GameKeys(ThemeKeys):
    format = key(
        whole_number(1, 1000),
        f"The version of this file format: {FORMAT}.",
        FORMAT,
        shown=rare("File format", control="none"),
    )
    title = translatable(
        key(
            TEXT,
            "The game's title. Without it, its name. `title_fr` is its translation.",
            shown=usual("Title", tip="The game's title."),
        )
    )
    description = translatable(
        key(
            TEXT,
            "One line about the game. `description_fr` is its translation.",
            "",
            shown=usual("Description", tip="One line about the game."),
        )
    )
    language = key(
        TEXT,
        "The language that it is written in, such as `de`. `--language` overrides it.",
        "",
        shown=rare("Language", tip="The language that it is written in, such as de."),
    )
    dpi = key(number(10, 10_000), "The pixels to an inch, for lengths in `px`.", 300.0, shown=rare("Pixels per inch"))
    from_ = key(
        tree("file or folder", {"type": "string"}),
        "A spreadsheet, PDF or folder of images: the game that it stands for, with this file's keys on top.",
    )
    answers = key(
        tree("list", {"type": "array"}), "With `from`: the answers to Cutsheet's questions, as it saves them."
    )
    forget = key(
        TEXT,
        "With `answers`: an edition whose answers on pages, places and sizes no longer hold.",
        "",
        shown=rare("Forgotten edition", control="none"),
    )
    rules = key(
        tree("mapping, file or list of those"),
        "The game's numbers. A rule may use the ones above it. In a list, later entries win.",
    )
    tables = key(
        tree("mapping of rows, file or list of those", {"anyOf": [_TABLES, {"type": "array", "items": _TABLES}]}),
        "Rows that are no pieces, by name. Each is written like a component's `data`, and read as `tables.NAME`. "
        "A base game's file gives its tables, and in a list, later entries win.",
    )
    constraints = key(tree("list", {"$ref": "#/$defs/constraints"}), "What must hold for the game to work.")
    theme = key(
        list_of(TEXT, 20),
        "YAML files with the keys `colors` to `templates`. The game's own win.",
        (),
        shown=rare("Theme files", control="none"),
    )
    components = required(
        tree("mapping of components", {"$ref": "#/$defs/components"}),
        "The things to print, by name. Each is a mapping, or the name of a YAML file that holds one.",
    )
    setup = key(TREE, "Where the pieces lie when play begins, for `[[setup]]` in a rulebook and for virtual tables.")
    playable = key(TREE, "A puzzle of rotating tiles, for `check --playable`.")
    vendors = key(TREE, "Print-on-demand vendors and products of your own.")
    release = key(TREE, "The version, papers, inks and languages that `cutsheet release` writes.")
    messages = key(TREE, "Your own words for the sheets' labels and the guide, by language.")


class ConstraintKeys(Record):
    check = required(TREE, "An expression over `rules`, `tables` and `components` that must be true.")
    message = key(TEXT, "What is wrong when it is not.")
    fix = key(TEXT, "What to do about it.", "change the rules or the components until it holds")


def game_facts(name: str, title: str, language: str, glossary: Sequence[Keyword] = ()) -> dict[str, Any]:
    """What expressions see as `game`. A game that states no language counts as English."""
    return {"name": readable_name(name), "title": title, "language": language or "en", "glossary": as_listed(glossary)}


class _SharedNames(Mapping[str, Any]):
    """`components` holds every row, and few templates read it. So it is worked out when one does."""

    def __init__(self, names: dict[str, Any], components: Mapping[str, Component]) -> None:
        self._names, self._components = names, components

    def __getitem__(self, name: str) -> Any:
        if name == "components" and self._names[name] is None:
            self._names[name] = ComponentFacts({key: each.facts for key, each in self._components.items()})
        return self._names[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A game as `cutsheet.load` gives it. `name`, `title`, `path` and `rules` are public."""

    name: str
    title: str
    path: Path  # the YAML file, spreadsheet or folder of images that it was loaded from
    rules: Mapping[str, Any]
    components: Mapping[str, Component]
    workspace: Workspace
    theme: Theme
    templates: Templates
    settings: GameKeys  # `playable`, `vendors`, `release` and `messages` stay unparsed, for the stages that own them
    language: str = ""  # of its text and labels: `translation`, else the key `language`; empty if neither is given
    warnings: tuple[Problem, ...] = ()  # from loading it
    translation: str = ""  # the language that it was asked for in, which chose its columns
    overrides: Mapping[str, object] = field(default_factory=dict)  # those that it was loaded with
    messages: Messages = ENGLISH  # our own words, in its language
    notes: tuple[str, ...] = ()  # what was found in its finished cards, and which saved answers were used
    tables: Mapping[str, tuple[Row, ...]] = field(default_factory=dict)
    listed_tables: GameTables = field(default_factory=GameTables)  # the same, as expressions see them

    @cached_property
    def shared(self) -> Mapping[str, Any]:
        """The names that every template, constraint and rulebook can use."""
        game = game_facts(
            self.name, with_original(self.title, self.settings.written, "title"), self.language, self.theme.glossary
        )
        tables = {TABLES: self.listed_tables} if self.tables else {}  # else a column may have that name
        return _SharedNames({"rules": self.rules, "game": game, "components": None, **tables}, self.components)

    @property
    def own_language(self) -> str:
        """The one that it is written in, whichever it was asked for in."""
        return self.settings.language or "en"

    @property
    def is_translated(self) -> bool:
        """Whether it was asked for in another language than its own."""
        return bool(self.translation) and not same_language(self.translation, self.own_language)

    @property
    def has_game_file(self) -> bool:
        """A bare spreadsheet, PDF or folder has none."""
        return is_yaml(self.path) and self.settings.from_ is None

    def title_of(self, component: str) -> str:
        """What players call the component of that name. One that the game no longer has keeps its name."""
        return self.components[component].title if component in self.components else component

    def source_of(self, *keys: str) -> Source:
        """Where a value of the game's YAML is written, such as that of `"rules", "hand"`."""
        node: Node = self.settings.node
        for name in keys:
            if not isinstance(node, Map):
                break  # a formula gave all of it
            if name not in node.entries:
                return UNWRITTEN
            node = node.entries[name]
        return node.source
