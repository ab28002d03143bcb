"""Rows that are written in YAML, in the game or in a file of their own. A component with no rows gets such ones."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import error
from cutsheet.definition.naming import column_name
from cutsheet.definition.sources import TextRange
from cutsheet.definition.values import typed
from cutsheet.editor.open_files import spelling
from cutsheet.editor.rows.base import CellTexts, Rows, mark_of, renamed
from cutsheet.editor.rows.source import RowSource
from cutsheet.editor.splice.marks import new_mark
from cutsheet.editor.splice.yaml_list import YamlList
from cutsheet.editor.splice.yaml_syntax import as_fragment, read_written


class YamlRows(Rows):
    """Without `items` nothing is written yet. Its pieces then have the marks that their rows will get, so that they
    keep their identity when the first column is added."""

    def __init__(self, source: RowSource, items: YamlList | None) -> None:
        super().__init__(source)
        self._items = items
        if items:
            self.file = items.file.path
            self._pieces = [items.file.mark_at(items.file.locate(row.pos) or ()) for row in self.rows]
            if not all(map(items.has, self._pieces)):
                raise error("some of them are written elsewhere")
            written = {name: key for mark in items.marks for name, key in self._keys(mark).items()}
            self.titles = self.titles | written | {name: name for name in self.worked_out if name not in written}
        else:
            count = 1 if source.data else len(self.rows)
            marks = [hashlib.sha256(f"{source.name} {at}".encode()).hexdigest()[:12] for at in range(count)]
            self._pieces = marks * len(self.rows) if source.data else marks

    @property
    def marks(self) -> list[str]:
        return self._items.marks if self._items else super().marks

    def get(self, row: str, column: str) -> str:
        if self._items is None or column in self.worked_out:
            return super().get(row, column)
        item = self._items.item(mark_of(row))
        for key, value in zip(item.keys, item.values, strict=True):
            if column_name(key.text) == column and value.kind != "alias":
                return value.text if value.kind == "scalar" else spelling(value.data)
        source = self.by_id[row].sources.get(column) if row in self.by_id else None
        return self.source.files.spelling(source) if source and isinstance(source.place, TextRange) else ""

    def has_row(self, row: str) -> bool:
        return row in self.by_id if "/" in row or self._items is None else self._items.has(row)

    def insert(self, index: int, new: Sequence[str], texts: CellTexts) -> None:
        for column in {column for _, column in texts}:
            self.require_settable(column)
        columns, lists = {name: key for name, key in self.titles.items() if self.can_set(name)}, self._lists()
        items = {
            mark: {key: _value(texts.get((mark, name), ""), name in lists) for name, key in columns.items()}
            for mark in new
        }
        self._written().insert(index, items)

    def copy_rows(self, copies: Mapping[str, str]) -> None:
        items = self._written()
        fragments = {new: items.file.copy(items.steps_to(mark)) for mark, new in copies.items()}
        items.insert(items.marks.index(list(copies)[-1]) + 1, fragments)

    def arrange(self, marks: Sequence[str]) -> None:
        if not marks:  # the columns are written nowhere but in the rows
            self.insert(0, marks := [new_mark()], {})
        self._written().arrange(marks)

    def add_column(self, title: str) -> None:
        if self._items is None:
            self._start(title)
        elif self._items.marks:
            self._items.update({mark: {title: ""} for mark in self._items.marks})
        else:
            self._items.insert(0, {new_mark(): {title: ""}})
        self.titles[column_name(title)] = title

    def rename_column(self, column: str, title: str) -> None:
        self.require_settable(column)
        self._written().rename(self._holding(column), title)
        self.titles = renamed(self.titles.items(), column, title)

    def remove_column(self, column: str) -> None:
        self._written().update({mark: {key: None} for mark, key in self._holding(column).items()})
        del self.titles[column]

    def _set_cells(self, texts: CellTexts) -> None:
        changes, lists = dict[str, dict[str, Any]](), self._lists()
        for (row, column), text in texts.items():
            key, old = self._keys(mark_of(row)).get(column, self.titles[column]), self.get(row, column)
            value = _value(text, column in lists)
            # Quotes that were there for an empty cell or for words would make text of a number.
            is_plain = value is text and (not old or (_is_number(text) and not _is_number(old)))
            changes.setdefault(mark_of(row), {})[key] = as_fragment(text) if is_plain else value
        self._written().update(changes)

    def _marks_of_pieces(self) -> list[str]:
        return self._pieces

    def _start(self, title: str) -> None:
        file, steps = self.source.written()
        place = (*steps, self.source.data_key, *(["rows"] if self.source.data else []))
        marks = self.marks
        file.set(place, [])
        self._items = YamlList(file, place)
        self._items.insert(0, {mark: {title: ""} for mark in marks})

    def _written(self) -> YamlList:
        if self._items is None:
            raise error("this component has no table yet", remedy="add a column first")
        return self._items

    def _keys(self, mark: str) -> dict[str, str]:
        return {column_name(key.text): key.text for key in self._written().item(mark).keys if key.text != "<<"}

    def _holding(self, column: str) -> dict[str, str]:
        """The column's key in each row that has it."""
        keys = {mark: key for mark in self.marks if (key := self._keys(mark).get(column))}
        if any(column in row.sources and mark_of(row_id) not in keys for row_id, row in self.by_id.items()):
            raise error("some rows take this column from another place", remedy="change it in a text editor")
        return keys

    def _lists(self) -> frozenset[str]:
        """The columns in which a row has a list or a mapping."""
        items = map(self._written().item, self.marks)
        pairs = (pair for item in items for pair in zip(item.keys, item.values, strict=True))
        return frozenset(column_name(key.text) for key, value in pairs if value.kind in ("list", "mapping"))


def _is_number(text: str) -> bool:
    return isinstance(typed(text), int | float)


def _value(text: str, is_list: bool) -> Any:
    return structured(text) if is_list else text


def structured(text: str) -> Any:
    """Text in brackets is a list or a mapping, as it is in YAML."""
    return read_written(text, Path("the value")).data if text.lstrip().startswith(("[", "{")) else text
