"""Excel workbooks, through openpyxl.

Its public readers either fill in every empty and merged cell, without bound, or hide merges, hidden rows and formulas
that have no result. Its sheet parser gives them all in one sparse pass, so this module alone uses that private part.
"""

from __future__ import annotations

import colorsys
import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any
from xml.etree.ElementTree import fromstring

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from cutsheet.tables.spreadsheets.formats import display, is_for_dates
from cutsheet.tables.spreadsheets.worksheet import (
    UNCALCULATED,
    Budget,
    FormulaKind,
    Unreadable,
    Worksheet,
    formatted,
    formula_error,
    ink,
)
from cutsheet.text.styled import PLAIN, Style

_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")
_PICTURE_FORMULA = re.compile(r"\b(?:IMAGE|DISPIMG)\(", re.IGNORECASE)
_STRICT = re.compile(rb"""(=["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_BUILT_IN = {
    # These follow the computer's region, so no one order of day and month is right for them.
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys(range(32, 36), "h:mm:ss"),
    22: "yyyy-mm-dd h:mm",
    # openpyxl has these two wrong.
    44: '"$"#,##0.00;"$"(#,##0.00);"$-"',
    47: "mm:ss.0",
}
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")
_PICTURE = object()  # as the value of a cell


class _Parser(WorkSheetParser):
    placeholder: str | None = None  # what the program that wrote the file saves for a formula that it cannot work out
    shared: dict[str | None, FormulaKind]  # a formula that was filled across cells is written in the first alone

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        if (formula := element.find(FORMULA_TAG)) is not None:
            if formula.text:
                self.shared[formula.get("si")] = FormulaKind.of(formula.text, cell["column"])
            cell["formula"] = self.shared.get(formula.get("si"), FormulaKind.PLAIN)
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
    if "_rels/.rels" in archive.namelist() and _STRICT.search(archive.read("_rels/.rels")):
        archive = zipfile.ZipFile(io.BytesIO(data := _transitional(archive)))
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False, rich_text=True)
    main = "xl/workbook.xml"
    uncalculated = main in archive.namelist() and b'fullCalcOnLoad="1"' in archive.read(main)
    styles, sheets = _Styles(book), []
    source: Any
    for source in book.worksheets:
        sheets.append(_read_sheet(source, "0" if uncalculated else None, styles, budget))
        sheets[-1].pictures += _pictures_over(archive, source._worksheet_path)
    return sheets


def _transitional(strict: zipfile.ZipFile) -> bytes:
    """openpyxl knows only the usual form of a workbook. In what we read, Strict Open XML just has other namespaces."""
    with zipfile.ZipFile(result := io.BytesIO(), "w") as archive:
        for name in strict.namelist():
            if name.endswith((".xml", ".rels")):
                archive.writestr(name, _STRICT.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/", strict.read(name)))
    return result.getvalue()


def _read_sheet(source: Any, placeholder: str | None, styles: _Styles, budget: Budget) -> Worksheet:
    sheet = Worksheet(source.title, budget, hidden=source.sheet_state != "visible")
    with source._get_source() as stream:
        parser = _Parser(stream, source._shared_strings, data_only=True, rich_text=True)
        parser.placeholder, parser.shared = placeholder, {}
        for _, cells in parser.parse():
            for cell in cells:
                if formula := cell.pop("formula", None):
                    sheet.formulas.setdefault(cell["row"], {})[cell["column"]] = formula
                if cell["value"] is _PICTURE:
                    sheet.pictures.append((cell["row"], cell["column"]))
                elif cell["value"] is not None:
                    read = ReadOnlyCell(source, **cell)
                    sheet.put(cell["row"], cell["column"], _shown(read, styles), _number(read))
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


def _shown(cell: Any, styles: _Styles) -> str:
    value, style = cell.value, styles.of_cell(cell)
    if isinstance(value, Unreadable):
        return value
    if not isinstance(value, CellRichText):
        return formatted([(_displayed(value, cell), style)])
    runs = [(run.text, styles.of_font(run.font, cell)) if isinstance(run, TextBlock) else (run, style) for run in value]
    return formatted([(_unescaped(str(text or "")), style) for text, style in runs])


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
    return display(value, _format_code(cell), epoch)


def _format_code(cell: Any) -> str:
    return str(_BUILT_IN.get(cell.style_array.numFmtId, cell.number_format)) if cell.has_style else "General"


def _number(cell: Any) -> float | None:
    """That of a cell which has a format for numbers."""
    is_formatted = type(cell.value) in (int, float) and (code := _format_code(cell)) != "General"
    return cell.value if is_formatted and not is_for_dates(code) else None


class _Styles:
    """Turns one workbook's fonts into styles."""

    def __init__(self, book: Any) -> None:
        scheme = fromstring(book.loaded_theme).find(".//{*}clrScheme") if book.loaded_theme else None
        colors = [None if scheme is None else scheme.find(f"{{*}}{name}/*") for name in _THEME_ORDER]
        self._theme = ["" if color is None else color.get("lastClr", color.get("val", "")) for color in colors]
        self._indexed = list(book._colors or COLOR_INDEX)
        self._of_style: dict[int, Style] = {}

    def of_cell(self, cell: Any) -> Style:
        if cell._style_id not in self._of_style:
            try:
                self._of_style[cell._style_id] = self.of_font(cell.font, cell)
            except IndexError:  # a script may write no styles at all
                self._of_style[cell._style_id] = PLAIN
        return self._of_style[cell._style_id]

    def of_font(self, font: Any, cell: Any) -> Style:
        script: Any = {"superscript": "super", "subscript": "sub"}.get(font.vertAlign, "")
        on_fill = cell.has_style and cell.style_array.fillId > 0
        color = ink(self._color(font.color), on_fill) if font.color else None
        bold, italic, underline, strike = (bool(flag) or None for flag in (font.b, font.i, font.u, font.strike))
        return Style(bold=bold, italic=italic, underline=underline, strike=strike, color=color, script=script)

    def _from_palette(self, color: Any) -> str:
        palette = {"theme": self._theme, "indexed": self._indexed[:64]}.get(color.type, [])
        return str(palette[color.value]) if 0 <= color.value < len(palette) else ""

    def _color(self, color: Any) -> str:
        code = color.value if color.type == "rgb" else self._from_palette(color)
        if len(code) < 6 or not color.tint:
            return f"#{code[-6:]}"
        hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(code[-6:])))
        light += color.tint * (light if color.tint < 0 else 1 - light)
        return "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, light, saturation)).hex()


def _pictures_over(archive: zipfile.ZipFile, sheet_part: str) -> Iterator[tuple[int, int]]:
    """The row and column under the top left corner of each."""
    parts, links = set(archive.namelist()), get_rels_path(sheet_part)  # type: ignore[no-untyped-call]
    for link in get_dependents(archive, links) if links in parts else ():
        if link.Type.endswith("/drawing") and link.target in parts:
            for anchor in fromstring(archive.read(link.target)):
                if anchor.find(".//{*}pic") is not None:
                    row, column = (int(anchor.findtext(f"{{*}}from/{{*}}{axis}") or -1) for axis in ("row", "col"))
                    yield row + 1, column + 1
