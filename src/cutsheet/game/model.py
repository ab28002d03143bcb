"""A loaded game. Values are typed and rules are applied; templates wait for their rows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import Problem, readable_name
from cutsheet.core.files import Workspace
from cutsheet.core.messages import ENGLISH, Messages
from cutsheet.definition.sources import UNWRITTEN, Source
from cutsheet.definition.templates import Templates
from cutsheet.definition.theme import Theme
from cutsheet.definition.yamltree import Map, Node
from cutsheet.game.game_keys import GameKeys
from cutsheet.game.kinds.kind import Component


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
    notes: tuple[str, ...] = ()  # what was found in its PDFs and folders of finished cards

    @cached_property
    def shared(self) -> Mapping[str, Any]:
        """The names that every template, constraint and rulebook can use."""
        facts = {name: component.facts for name, component in self.components.items()}
        game = {"name": readable_name(self.name), "title": self.title, "language": self.language}
        return {"rules": self.rules, "game": game, "components": facts}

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
