"""Where a component's rows are written, which can be told even if they cannot be loaded."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, Report
from cutsheet.definition.expressions import Scope
from cutsheet.definition.lookup import TABLES
from cutsheet.definition.mentions import Mentions
from cutsheet.definition.yamltree import Map
from cutsheet.editor.answers import keep_as_answers
from cutsheet.editor.open_files import OpenFiles
from cutsheet.editor.owners import owners, table_in, written_data
from cutsheet.editor.splice.yaml_syntax import Steps, YamlFragment, entry_lines
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layers import layer_with
from cutsheet.game.locate import is_yaml
from cutsheet.game.model import Game
from cutsheet.tables.data import DataKeys, spelled_out
from cutsheet.tables.doubts import TABLE_USES, Uses


class RowSource:
    """`component` is None if it could not be loaded."""

    data_key = "data"  # under which `node` has it

    def __init__(self, game: Game, name: str, component: Component | None, files: OpenFiles) -> None:
        self.game, self.name, self.component, self.files = game, name, component, files
        self.pieces = list(component.rows) if component else []
        self.noun = component.kind.name if component and not component.kind.rolls else "piece"
        listed = game.settings.components
        written = listed.entries.get(name) if isinstance(listed, Map) else None
        node = component.settings.node if component else written
        self.node = node if isinstance(node, Map) else Map({}, game.settings.node.pos, {})
        self.data = self.node.entries.get("data")

    @property
    def shared(self) -> dict[str, Any]:
        """What the formulas in its data can read, besides a row."""
        game = self.game
        return {"rules": game.rules, "game": {"title": game.title, "name": game.name}, TABLES: game.listed_tables}

    @cached_property
    def keys(self) -> DataKeys:
        """Their mistakes are reported with the game."""
        data = spelled_out(self.data) if self.data else Map({}, self.node.pos, {})
        return DataKeys.read(data, "`data`", Scope(self.shared), Report())

    @cached_property
    def path(self) -> Path | None:
        """Of its file of rows. Raises GameError if that is not found."""
        return self.game.workspace.find(self.keys.file, self.keys.pos("file")) if self.keys.file else None

    @cached_property
    def sharers(self) -> list["RowSource"]:
        """The other components and tables that read the same file."""
        found = []
        for name in owners(self.game):
            other = source_of_rows(self.game, name, self.files)
            with suppress(GameError):  # reported with the game
                if name != self.name and self.path and other.path == self.path and not other.keys.url:
                    found.append(other)
        return found

    @property
    def is_implied(self) -> bool:
        """Whether its `data` follows from the spreadsheet that the game is made from, and no YAML states it."""
        with suppress(GameError):
            file, steps = self.written()
            if self.data_key in file.at(steps).steps:
                return False
        return not is_yaml(self.game.path) or "from" in self.game.settings.node.entries

    @cached_property
    def uses(self) -> Uses:
        if self.component is None:
            return Uses()
        mentions = Mentions(self.game.templates).add_component(self.node, self.component.faces)
        return Uses(mentions.columns, mentions.reads_parts or not mentions.complete)

    def written(self) -> tuple[YamlText, Steps]:
        """The component's own mapping."""
        return self.files.find(self.node.source)

    def set_keys(self, values: dict[str, Any]) -> None:
        """Sets keys of its `data`, and removes those that are empty. Keys that an anchor may share are left alone."""
        if self.is_implied:
            keep_as_answers(self.files, self.name, values)
            return
        file, steps = self.written()
        place = (*steps, self.data_key)
        if place[-1] not in file.at(steps).steps or (data := file.at(place)).kind == "alias" or data.start != data.body:
            return
        if data.kind == "list":  # the rows keep their spelling and their marks
            rows = file.copy(place, moving=True)
            marks = {("rows", *inner): mark for inner, mark in rows.marks.items()}
            lines = [line for key, value in (values | {"rows": rows}).items() for line in entry_lines(key, value)]
            file.set(place, YamlFragment(values | {"rows": rows.data}, tuple(lines), marks=marks))
            return
        before = data.data if data.kind == "mapping" else {"file": data.data}
        after = {key: value for key, value in (before | values).items() if value or key not in values}
        if list(after) == ["file"] and not data.is_block:
            file.set(place, after["file"])
        elif data.kind != "mapping":
            file.set(place, after)
        else:
            for key in values:
                if key in after:
                    file.set((*place, key), after[key])
                elif key in before:
                    file.remove((*place, key))


class TableSource(RowSource):
    """For one of the game's `tables`."""

    def __init__(self, game: Game, name: str, files: OpenFiles) -> None:
        super().__init__(game, name, None, files)
        self.data_key, self.noun = table_in(name), "record"
        self.pieces, self.data = list(game.tables.get(self.data_key, ())), written_data(game, name)
        self.node = layer_with(game.settings.tables, self.data_key) or self.node

    @cached_property
    def uses(self) -> Uses:
        return TABLE_USES


def source_of_rows(game: Game, owner: str, files: OpenFiles) -> RowSource:
    if table_in(owner):
        return TableSource(game, owner, files)
    return RowSource(game, owner, game.components.get(owner), files)
