"""A component's rows as a table to edit, wherever they are written."""

from itertools import pairwise
from pathlib import Path

from cutsheet.core.diagnostics import GameError
from cutsheet.definition.yamltree import Scalar
from cutsheet.editor.open_files import OpenFiles
from cutsheet.editor.rows.base import Rows, mark_of
from cutsheet.editor.rows.csv_rows import CsvRows, spreadsheet_cells
from cutsheet.editor.rows.source import RowSource, source_of_rows
from cutsheet.editor.rows.yaml_rows import YamlRows, structured
from cutsheet.editor.splice.yaml_list import YamlList
from cutsheet.game.kinds.kind import Component
from cutsheet.tables.spreadsheets import TABLE_SUFFIXES
from cutsheet.tables.spreadsheets.blocks import find_blocks
from cutsheet.tables.spreadsheets.delimited import read_delimited
from cutsheet.tables.spreadsheets.header import is_telling

__all__ = ["CsvRows", "RowSource", "Rows", "mark_of", "open_rows", "rows_from", "source_of_rows", "structured"]

_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_YAML = (".yaml", ".yml", ".json")
_MADE = "These rows are made from a formula or from files, so they are read-only here."


def open_rows(component: Component, open_files: OpenFiles) -> Rows:
    return rows_from(RowSource(open_files.game, component.name, component, open_files))


def rows_from(source: RowSource) -> Rows:
    try:
        if source.data is None or (set(source.keys.given) <= {"for", "columns", "where"} and source.keys.for_):
            return YamlRows(source, None)
        if reason := _why_read_only(source):
            return Rows(source, reason)
        if source.path and source.path.suffix.lower() not in _YAML:
            return _csv_rows(source, source.path)
        items = _yaml_list(source)
        return YamlRows(source, items) if items else Rows(source, _MADE)
    except GameError as failure:
        return Rows(source, f"These rows are read-only: {failure.problems[0].message}.")


def _why_read_only(source: RowSource) -> str:
    """What can be told without opening its file."""
    name, pieces = Path(source.keys.file or "").name, source.pieces
    first, last = (spreadsheet_cells(pieces[0]), spreadsheet_cells(pieces[-1])) if pieces else ({}, {})
    if isinstance(rows := source.keys.rows, Scalar):
        return f"These rows come from {rows.text}. Edit them in that table, and they follow."
    if source.keys.url:
        return f"{name} is pulled from an online sheet. Edit it there, and pull it again."
    if name.lower().endswith(_WORKBOOKS) or any(cell.sheet for cell in first.values()):
        reason = "a workbook's formulas and formats would not survive"
        return f"{name} is read-only here, as {reason}. Save it in its own program, and this follows."
    if name and not first and not name.lower().endswith((*TABLE_SUFFIXES, *_YAML)):
        return _MADE
    tables = [{(cell.header_row, cell.column) for cell in cells.values()} for cells in (first, last)]
    if first and tables[0].isdisjoint(tables[1]):
        return _several(name)
    return ""


def _csv_rows(source: RowSource, path: Path) -> Rows:
    """A filter may leave the pieces of just one table, in a file that has several."""
    rows = CsvRows(source, path)
    if source.keys.where and rows.header:
        header, records = rows.text.row(rows.header).values, rows.text.below(rows.header)
        after_gaps = (row.values for gap, row in pairwise(records) if not any(gap.values))
        if any(values != header and is_telling(dict(enumerate(filter(None, values)))) for values in after_gaps):
            sheet = read_delimited(rows.text.text, path)
            if len(find_blocks(sheet, source.keys, source.name, source.uses.columns)) > 1:
                return Rows(source, _several(path.name))
    return rows


def _several(name: str) -> str:
    return f"{name} holds several tables, so it is read-only here. Save it in its own program."


def _yaml_list(source: RowSource) -> YamlList | None:
    if source.path:
        file = source.files.yaml(source.path)
        return YamlList(file, ()) if file.at(()).kind == "list" else None
    if source.keys.rows is None or not all(row.pos.column for row in source.pieces[:1]):
        return None
    try:
        items = YamlList(*source.files.find(source.keys.rows.source))
    except GameError:  # they are made from pictures, or were given with the command
        return None
    return items if items.file.at(items.steps).kind == "list" else None
