"""Excel workbooks, through openpyxl.

Its public readers either fill in every empty and merged cell, without bound, or hide merges, hidden rows and formulas
that have no result. Its sheet parser gives them all in one sparse pass, so this module alone uses that private part.
"""

from __future__ import annotations

import io
import re
import zipfile
from datetime import date, time, timedelta
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from cutsheet.tables.spreadsheets.formats import display
from cutsheet.tables.spreadsheets.worksheet import UNCALCULATED, Budget, Unreadable, Worksheet, formatted, formula_error
from cutsheet.tables.spreadsheets.xlsx_looks import Looks, pictures_over

_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")
_PICTURE_FORMULA = re.compile(r"\b(?:IMAGE|DISPIMG)\(", re.IGNORECASE)
_BUILT_IN = {
    # These follow the computer's region, so no one order of day and month is right for them.
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys(range(32, 36), "h:mm:ss"),
    22: "yyyy-mm-dd h:mm",
    # openpyxl has these two wrong.
    44: '"$"#,##0.00;"$"(#,##0.00);"$-"',
    47: "mm:ss.0",
}
_PICTURE = object()  # as the value of a cell


class _Parser(WorkSheetParser):
    placeholder: str | None = None  # what the program that wrote the file saves for a formula that it cannot work out

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        if (formula := element.find(FORMULA_TAG)) is not None:
            saved = element.findtext(VALUE_TAG) or None
            shows_nothing = saved in (None, "0") or cell["data_type"] == "e" or _PICTURE_FORMULA.search(saved or "")
            if shows_nothing and _PICTURE_FORMULA.search(formula.text or ""):
                return cell | {"value": _PICTURE}
            if saved == self.placeholder or (cell["value"] is None and element.get("t") != "str"):
                cell["value"] = UNCALCULATED if saved or element.get("t") != "str" else ""
        if cell["data_type"] == "e" and cell["value"] is not UNCALCULATED:
            cell["value"] = _PICTURE if element.get("vm") else formula_error(str(cell["value"]))
        return cell


def read_xlsx(data: bytes, archive: zipfile.ZipFile, budget: Budget) -> list[Worksheet]:
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False, rich_text=True)
    main = "xl/workbook.xml"
    uncalculated = main in archive.namelist() and b'fullCalcOnLoad="1"' in archive.read(main)
    looks, sheets = Looks(book), []
    source: Any
    for source in book.worksheets:
        sheets.append(_read_sheet(source, "0" if uncalculated else None, looks, budget))
        sheets[-1].pictures += pictures_over(archive, source._worksheet_path)
    return sheets


def _read_sheet(source: Any, placeholder: str | None, looks: Looks, budget: Budget) -> Worksheet:
    sheet = Worksheet(source.title, budget, hidden=source.sheet_state != "visible")
    with source._get_source() as stream:
        parser = _Parser(stream, source._shared_strings, data_only=True, rich_text=True)
        parser.placeholder = placeholder
        for _, cells in parser.parse():
            for cell in cells:
                if cell["value"] is _PICTURE:
                    sheet.pictures.append((cell["row"], cell["column"]))
                elif cell["value"] is not None:
                    sheet.put(cell["row"], cell["column"], _shown(ReadOnlyCell(source, **cell), looks))
    columns: Any = parser.column_dimensions
    sheet.hidden_columns = [
        range(int(details["min"]), int(details.get("max", details["min"])) + 1)
        for details in columns.values()
        if details.get("hidden") in ("1", "true")
    ]
    dimensions: Any = parser.row_dimensions
    sheet.hidden_rows = {int(row) for row, details in dimensions.items() if details.get("hidden") in ("1", "true")}
    for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
        left, top, right, bottom = area.bounds
        sheet.merge(range(top, bottom + 1), range(left, right + 1))
    return sheet


def _shown(cell: Any, looks: Looks) -> str:
    value, look = cell.value, looks.of_cell(cell)
    if isinstance(value, Unreadable):
        return value
    if not isinstance(value, CellRichText):
        return formatted([(_displayed(value, cell), look)])
    runs = [(run.text, looks.of_font(run.font, cell)) if isinstance(run, TextBlock) else (run, look) for run in value]
    return formatted([(_unescaped(str(text or "")), look) for text, look in runs])


def _unescaped(text: str) -> str:
    return _ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), text)


def _displayed(value: Any, cell: Any) -> str:
    epoch = cell.parent.parent.epoch
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        value = _unescaped(value)
    elif isinstance(value, date | time | timedelta):
        value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
    code = _BUILT_IN.get(cell.style_array.numFmtId, cell.number_format) if cell.has_style else "General"
    return display(value, code, epoch)
