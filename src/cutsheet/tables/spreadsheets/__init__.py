"""Rows from spreadsheets, as people save them. Each format gives sheets of displayed text; `table` does the rest."""

from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, Report, error, quoted
from cutsheet.core.encoding import decode_text
from cutsheet.core.files import MAX_TEXT_BYTES, MEGABYTE, Workspace
from cutsheet.tables.data import DataKeys
from cutsheet.tables.doubts import Uses
from cutsheet.tables.memory import Kept, TableMemory
from cutsheet.tables.spreadsheets.choice import LONGEST_NAME, RENAME, choose_sheet, letters
from cutsheet.tables.spreadsheets.delimited import DelimitedFile, read_delimited_file
from cutsheet.tables.spreadsheets.table import SheetTable, TableReader
from cutsheet.tables.spreadsheets.worksheet import MAX_ROWS, Worksheet

__all__ = ["MAX_ROWS", "TABLE_SUFFIXES", "SheetTable", "Spreadsheets", "parse_sheets", "revised_sheet"]

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".ods")


class _Parsed(NamedTuple):
    content: bytes | None  # None for a text that is not saved yet
    sheets: list[Worksheet]
    delimited: DelimitedFile | None = None


class Spreadsheets:
    """The spreadsheets of one game, each read once. A `bare` game is a spreadsheet itself, and has no YAML."""

    def __init__(self, workspace: Workspace, bare: bool = False, memory: TableMemory | None = None) -> None:
        self.workspace, self.bare, self.memory = workspace, bare, memory or TableMemory()
        self._sheets: dict[Path, list[Worksheet]] = {}
        self._names: dict[tuple[Path, str], str] = {}  # the `sheet` by which each sheet was first asked for

    def sheets(self, path: Path, pos: Pos | None) -> list[Worksheet]:
        """`pos` is where the file is named."""
        if path not in self._sheets:
            content = self.workspace.read(path, pos)
            kept: Kept[_Parsed] = self.memory.file(path)
            if kept.value is None or kept.value.content != content:
                kept.value = _parse(content, path, kept.value.delimited if kept.value else None)
            self._sheets[path] = kept.value.sheets
        return self._sheets[path]

    def table(self, path: Path, data: DataKeys, component: str, uses: Uses, report: Report) -> SheetTable:
        """That of the sheet that a component's `data` means."""
        return TableReader(self.sheet(path, data, component, uses), data, component, uses, report, self.memory).read()

    def sheet(self, path: Path, data: DataKeys, component: str, uses: Uses) -> Worksheet:
        sheet = choose_sheet(self.sheets(path, data.pos("file")), data, component, uses)
        first = self._names.setdefault((path, sheet.name), data.sheet) if data.sheet else ""
        if data.sheet and letters(first) != letters(data.sheet):
            names = f"{quoted(first, 100)} and {quoted(data.sheet, 100)}"
            message = f"{names} are both {quoted(sheet.name)} in a workbook, where a name has {LONGEST_NAME} characters"
            raise error(message, data.pos("sheet"), f"{RENAME}; if they are one tab, give it one name")
        return sheet


def revised_sheet(text: str, path: Path, memory: TableMemory) -> Worksheet:
    """That of a CSV file as it would be with this text. It shares rows with the one that the game has read, and
    the next load takes it over if the text is saved."""
    kept: Kept[_Parsed] = memory.file(path)
    file = read_delimited_file(text, path, kept.value.delimited if kept.value else None)
    kept.value = _Parsed(None, [], file)
    return file.sheet


def parse_sheets(data: bytes, path: Path) -> list[Worksheet]:
    """The sheets that have cells. The content tells the format, as a file's name is often wrong."""
    return _parse(data, path).sheets


def _parse(data: bytes, path: Path, earlier: DelimitedFile | None = None) -> _Parsed:
    delimited = None
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise error("this workbook has a password", Pos(path), "save a copy with no password, and use that")
        remedy = "save it as .xlsx, .ods or .csv"
        raise error("this is an old Excel file", Pos(path), remedy)
    if data.startswith(b"PK\x03\x04") or path.suffix.lower() in (".xlsx", ".xlsm", ".ods"):
        from cutsheet.tables.spreadsheets.workbook import read_workbook

        sheets = read_workbook(data, path)
    elif len(data) > MAX_TEXT_BYTES:
        raise error("this file is too large", Pos(path), f"keep it under {MAX_TEXT_BYTES // MEGABYTE} MB")
    else:
        delimited = read_delimited_file(decode_text(data, path), path, earlier)
        sheets = [delimited.sheet]
    if not any(sheet.rows for sheet in sheets):
        raise error("this file is empty", Pos(path), "add a row of headers, such as name and text, and rows below it")
    return _Parsed(data, [sheet for sheet in sheets if sheet.rows], delimited)
