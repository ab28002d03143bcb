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
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from cutsheet.definition.tables.formats import display
from cutsheet.definition.tables.worksheet import UNCALCULATED, Budget, Sheet, Unreadable, formula_error

_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")
_BUILT_IN = {
    # These follow the computer's region, so no one order of day and month is right for them.
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys(range(32, 36), "h:mm:ss"),
    22: "yyyy-mm-dd h:mm",
    # openpyxl has these two wrong.
    44: '"$"#,##0.00;"$"(#,##0.00);"$-"',
    47: "mm:ss.0",
}
_PICTURE = Unreadable("holds a picture", "save the picture as a file, and put the file's name in the cell")


class _Parser(WorkSheetParser):
    placeholder: str | None = None  # what the program that wrote the file saves for a formula that it cannot work out

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        if element.find(FORMULA_TAG) is not None:
            saved = element.findtext(VALUE_TAG) or None
            if saved == self.placeholder or (cell["value"] is None and element.get("t") != "str"):
                cell["value"] = UNCALCULATED if saved or element.get("t") != "str" else ""
        if cell["data_type"] == "e" and cell["value"] is not UNCALCULATED:
            cell["value"] = _PICTURE if element.get("vm") else formula_error(str(cell["value"]))
        return cell


def read_xlsx(data: bytes, archive: zipfile.ZipFile, budget: Budget) -> list[Sheet]:
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    main = "xl/workbook.xml"
    uncalculated = main in archive.namelist() and b'fullCalcOnLoad="1"' in archive.read(main)
    return [_read_sheet(source, "0" if uncalculated else None, budget) for source in book.worksheets]


def _read_sheet(source: Any, placeholder: str | None, budget: Budget) -> Sheet:
    sheet = Sheet(source.title, budget, hidden=source.sheet_state != "visible")
    with source._get_source() as stream:
        parser = _Parser(stream, source._shared_strings, data_only=True)
        parser.placeholder = placeholder
        for _, cells in parser.parse():
            for cell in cells:
                if cell["value"] is not None:
                    sheet.put(
                        cell["row"], cell["column"], _displayed(ReadOnlyCell(source, **cell), source.parent.epoch)
                    )
    dimensions: Any = parser.row_dimensions
    sheet.hidden_rows = {int(row) for row, details in dimensions.items() if details.get("hidden") in ("1", "true")}
    for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
        left, top, right, bottom = area.bounds
        sheet.merge(range(top, bottom + 1), range(left, right + 1))
    return sheet


def _displayed(cell: Any, epoch: Any) -> str:
    value = cell.value
    if isinstance(value, Unreadable):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        value = _ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), value)
    elif isinstance(value, date | time | timedelta):
        value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
    code = _BUILT_IN.get(cell.style_array.numFmtId, cell.number_format) if cell.has_style else "General"
    return display(value, code, epoch)
