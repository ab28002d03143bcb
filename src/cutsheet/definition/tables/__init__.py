"""Rows from spreadsheets, as people save them. Each format gives sheets of displayed text; `header` does the rest."""

from __future__ import annotations

from pathlib import Path

from cutsheet.definition.tables.delimited import read_delimited
from cutsheet.definition.tables.header import Table, is_table, to_table
from cutsheet.definition.tables.worksheet import MAX_ROWS, Sheet
from cutsheet.definition.values import column_name
from cutsheet.diagnostics import Pos, Report, error, format_list, quoted, suggest
from cutsheet.files import Workspace

__all__ = ["MAX_ROWS", "TABLE_SUFFIXES", "Table", "is_table", "read_sheets", "read_table", "to_table"]

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".ods")


def read_sheets(workspace: Workspace, path: Path, pos: Pos | None) -> list[Sheet]:
    """The sheets that have cells. The content tells the format, as a file's name is often wrong."""
    data = workspace.read(path, pos)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        remedy = "save it as .xlsx, .ods or .csv, with no password"
        raise error("this is an old Excel file, or one with a password", Pos(path), remedy)
    if data.startswith(b"PK\x03\x04") or path.suffix.lower() in (".xlsx", ".xlsm", ".ods"):
        from cutsheet.definition.tables.workbook import read_workbook

        sheets = read_workbook(data, path)
    else:
        sheets = [read_delimited(workspace.read_text(path, pos), path)]
    if not any(sheet.rows for sheet in sheets):
        raise error("this file is empty", Pos(path), "add a row of headers, such as name and text, and rows below it")
    return [sheet for sheet in sheets if sheet.rows]


def read_table(workspace: Workspace, path: Path, pos: Pos, report: Report, sheet: str | None, component: str) -> Table:
    """The rows of one sheet. `pos` is where the file is named."""
    sheets = read_sheets(workspace, path, pos)
    if sheet and not sheets[0].name:
        raise error(f"{quoted(path.name)} is not a workbook, so it has no sheets", pos, "remove `sheet`")
    chosen = _named(sheets, sheet or component)
    if sheet and chosen is None:
        hint = suggest(sheet, (s.name for s in sheets), "sheets")
        raise error(f"{quoted(path.name)} has no sheet called {quoted(sheet)} with cells in it", pos, hint)
    return to_table(chosen or _only_table(sheets, path, pos, report), report)


def _named(sheets: list[Sheet], name: str) -> Sheet | None:
    alike = (sheet for sheet in sheets if column_name(sheet.name) == column_name(name))
    return next((sheet for sheet in sheets if sheet.name == name), None) or next(alike, None)


def _only_table(sheets: list[Sheet], path: Path, pos: Pos, report: Report) -> Sheet:
    visible = [sheet for sheet in sheets if not sheet.hidden] or sheets
    if len(visible) == 1:
        return visible[0]
    tables = list(filter(is_table, visible))
    message = f"{quoted(path.name)} has the sheets {format_list(quoted(sheet.name) for sheet in visible)}"
    remedy = f"say which to read: data: {{file: {path.name}, sheet: {(tables or visible)[0].name}}}"
    if len(tables) != 1:
        raise error(message, pos, remedy)
    report.warn(f"{message}; {quoted(tables[0].name)} was read", pos, remedy)
    return tables[0]
