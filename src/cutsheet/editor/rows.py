"""A component's rows as a table to edit, wherever they are written."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, error, quoted, short_path
from cutsheet.definition.sources import Cell, TextRange
from cutsheet.definition.values import as_text, column_name
from cutsheet.definition.yamltree import Map
from cutsheet.editor.messages import Gone
from cutsheet.editor.open_files import OpenFiles, spelling
from cutsheet.editor.splice.csv_text import CsvText
from cutsheet.editor.splice.yaml_syntax import Steps, read_written
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.game.kinds.kind import Component
from cutsheet.tables.data import Row
from cutsheet.tables.spreadsheets.cells import SKIPPED

_WORKED_OUT = {"columns": "This column is worked out by `columns`", "for": "This column is made by `for`"}


class Rows:
    """Rows that can be read and not written; `locked` says why. Subclasses write them.

    `ids` has the identity of each of `rows`. `titles` has the columns, by the names that templates use.
    """

    def __init__(self, component: Component, locked: str = "") -> None:
        self.locked = locked
        self.rows = list(component.rows)
        self.ids = [row.id for row in self.rows]
        self.titles = {name: name for name in (self.rows[0].cells if self.rows else ())}
        data = data_keys(component)
        self.worked_out: dict[str, str] = {}
        for key, reason in _WORKED_OUT.items():
            if isinstance(made := data.get(key), Map):
                why = f"{reason}, in {short_path(made.pos.file)}."
                self.worked_out |= dict.fromkeys(map(column_name, made.entries), why)

    @cached_property
    def by_id(self) -> dict[str, Row]:
        return dict(zip(self.ids, self.rows, strict=True))

    def get(self, row: str, column: str) -> str:
        return as_text(self.by_id[row].cells.get(column))

    def can_set(self, column: str) -> bool:
        return not self.locked and column in self.titles and column not in self.worked_out

    def why_locked(self, column: str) -> str:
        """Empty if its cells can be set."""
        return "" if self.can_set(column) else self.locked or self.worked_out.get(column, "This column is worked out.")

    def require_settable(self, column: str) -> None:
        if column not in self.titles:
            raise Gone(f"the column {quoted(column)}")
        if not self.can_set(column):
            raise error(self.why_locked(column))

    def require_row(self, row: str) -> None:
        if row not in self.by_id:
            raise Gone("that row")

    def set(self, row: str, column: str, value: str) -> None:
        self.require_row(row)
        self.require_settable(column)
        self._set(row, column, value)

    def add_column(self, title: str) -> None:
        raise error(self.locked)

    def rename_column(self, column: str, title: str) -> None:
        raise error(self.locked)

    def _set(self, row: str, column: str, value: str) -> None:
        raise error(self.locked)


class _CsvRows(Rows):
    def __init__(self, component: Component, file: CsvText, header_row: int) -> None:
        super().__init__(component)
        by_line = file.by_line()
        self._file, self._header = file, by_line.get(header_row)
        self.ids = _ids(by_line[row.pos.line].mark for row in self.rows)
        self._numbers = {name: cell.column - 1 for name, cell in _cells(self.rows[0]).items()}
        for number, title in enumerate(self._header.values if self._header else ()):
            if column_name(title) in self._numbers and not title.startswith(SKIPPED):
                self._numbers[column_name(title)], self.titles[column_name(title)] = number, title.strip()

    def get(self, row: str, column: str) -> str:
        if column not in self._numbers:
            return super().get(row, column)
        return self._file.get(_mark(row), self._numbers[column])

    def can_set(self, column: str) -> bool:
        return column in self._numbers

    def _set(self, row: str, column: str, value: str) -> None:
        self._file.set(_mark(row), self._numbers[column], value)

    def add_column(self, title: str) -> None:
        if self._header is None:
            raise error("this file has no row of headers", remedy="add the column in a spreadsheet program")
        self._numbers[column_name(title)] = self._file.add_column(self._header.mark, title)
        self.titles[column_name(title)] = title


class _YamlRows(Rows):
    def __init__(self, component: Component, file: YamlText, places: list[Steps], open_files: OpenFiles) -> None:
        super().__init__(component)
        self._file, self._open_files = file, open_files
        self.ids = _ids(map(file.mark_at, places))
        self._places = dict(zip(self.ids, places, strict=True))
        for place in places:
            self.titles |= {name: title for name, title in self._keys(place).items() if name in self.titles}

    def get(self, row: str, column: str) -> str:
        if column in self.worked_out:
            return super().get(row, column)
        if key := self._keys(self._places[row]).get(column):
            written = self._file.at((*self._places[row], key))
            if written.kind != "alias":
                return spelling(written.data)
        source = self.by_id[row].sources.get(column)
        return self._open_files.spelling(source) if source and isinstance(source.place, TextRange) else ""

    def _set(self, row: str, column: str, value: str) -> None:
        place = self._places[row]
        if value != self.get(row, column):
            is_list = any(isinstance(each.cells.get(column), list | dict) for each in self.rows)
            key = self._keys(place).get(column, self.titles[column])
            self._file.set((*place, key), structured(value) if is_list else value)

    def add_column(self, title: str) -> None:
        for place in dict.fromkeys(self._places.values()):
            self._file.set((*place, title), "")
        self.titles[column_name(title)] = title

    def _keys(self, place: Steps) -> dict[str, str]:
        return {column_name(key.text): key.text for key in self._file.at(place).keys}


def _ids(marks: Iterable[str]) -> list[str]:
    """`for` makes several rows from one that is written."""
    ids, uses = [], Counter[str]()
    for mark in marks:
        ids.append(f"{mark}/{uses[mark]}" if mark in uses else mark)
        uses[mark] += 1
    return ids


def _mark(row: str) -> str:
    return row.partition("/")[0]


def open_rows(component: Component, open_files: OpenFiles) -> Rows:
    if reason := _why_read_only(component):
        return Rows(component, reason)
    first = component.rows[0]
    if all(row.pos.file == first.pos.file for row in component.rows):
        try:
            if cell := next(iter(_cells(first).values()), None):
                return _CsvRows(component, open_files.csv(cell.file), cell.header_row)
            if all(row.pos.column for row in component.rows):
                file = open_files.yaml(first.pos.file)
                found = filter(None, (file.locate(row.pos) for row in component.rows))
                places = [place for place in found if isinstance(place[-1], int)]
                if len(places) == len(component.rows):
                    return _YamlRows(component, file, places, open_files)
        except GameError as failure:
            return Rows(component, f"These rows are read-only: {failure.problems[0].message}.")
    return Rows(component, "These rows are made from a formula or from files, so they are read-only here.")


def _why_read_only(component: Component) -> str:
    """What can be told without opening its file."""
    if "data" not in component.settings.node.entries or not component.rows:
        return "This component has no rows."
    name, cells = component.rows[0].pos.file.name, _cells(component.rows[0]).values()
    if "url" in data_keys(component):
        return f"{name} is pulled from an online sheet. Edit it there, and pull it again."
    if cells and next(iter(cells)).sheet:
        reason = "a workbook's formulas and formats would not survive"
        return f"{name} is read-only here, as {reason}. Save it in its own program, and this follows."
    if cells and len({(c.header_row, c.column) for row in component.rows for c in _cells(row).values()}) > len(cells):
        return f"{name} holds several tables, so it is read-only here. Save it in its own program."
    return ""


def data_keys(component: Component) -> dict[str, Any]:
    """Its `data` as written, if that is a mapping."""
    data = component.settings.node.entries.get("data")
    return data.entries if isinstance(data, Map) else {}


def structured(text: str) -> Any:
    """Text in brackets is a list or a mapping, as it is in YAML."""
    return read_written(text, Path("the value")).data if text.lstrip().startswith(("[", "{")) else text


def _cells(row: Row) -> dict[str, Cell]:
    return {name: source.place for name, source in row.sources.items() if isinstance(source.place, Cell)}
