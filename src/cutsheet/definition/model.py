"""A loaded game. Values are typed and rules are applied; templates wait for their rows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutsheet.diagnostics import Pos, Problem
from cutsheet.files import Workspace
from cutsheet.outline import Outline

if TYPE_CHECKING:
    from cutsheet.definition.schema import Record
    from cutsheet.definition.templates import FaceSource, Templates
    from cutsheet.definition.theme import Theme
    from cutsheet.definition.yamltree import Node


@dataclass(frozen=True, slots=True)
class Row:
    """One piece's data, or one face's of a die. A cell prints as it was typed; one that reads as a number is one."""

    id: str
    count: int  # copies, with the component's own count applied
    cells: Mapping[str, Any]
    pos: Pos
    rules: frozenset[str] = frozenset()  # what its cells read, such as `rules.weeks`
    outline: Outline | None = None  # with `safe`, where the size or shape comes from a column
    safe: float = 0.0


@dataclass(frozen=True, slots=True)
class Component:
    name: str
    kind: str
    pos: Pos
    outline: Outline | None  # its first row's; a square for a die; None for a box or a rulebook
    safe: float
    count: int  # copies of each row; of a die, the number of dice
    stock: str
    rows: tuple[Row, ...]  # never empty but for a filter; a die has one for each face
    faces: Mapping[str, FaceSource]  # `front` and `back`; a box may have `side` and `top` too
    settings: Record  # every key as typed by `keys.py`: `settings["holds"]`, `settings.pos("holds")`
    rules: frozenset[str] = frozenset()  # what its own keys read

    @property
    def copies(self) -> int:
        return self.count if self.kind == "die" else sum(row.count for row in self.rows)

    @property
    def facts(self) -> dict[str, Any]:
        """What expressions see as `components.NAME`."""
        rows = [{**row.cells, "id": row.id, "count": row.count} for row in self.rows]
        size = {"width": self.outline.width, "height": self.outline.height} if self.outline else {}
        return {"count": self.copies, "rows": rows, **size}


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
    sections: Mapping[str, Node]  # `playable` and `vendors`, unparsed, for the stages that own them
    language: str = ""
    warnings: tuple[Problem, ...] = ()  # from loading it

    @cached_property
    def shared(self) -> Mapping[str, Any]:
        """The names that every template, constraint and rulebook can use."""
        facts = {name: component.facts for name, component in self.components.items()}
        game = {"name": self.name, "title": self.title, "language": self.language}
        return {"rules": self.rules, "game": game, "components": facts}
