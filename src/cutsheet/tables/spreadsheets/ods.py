"""OpenDocument spreadsheets. They store each cell's displayed text, so there are no number formats to apply."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal
from xml.etree.ElementTree import Element, iterparse

from cutsheet.tables.spreadsheets.worksheet import (
    UNCALCULATED,
    Budget,
    FormulaKind,
    Worksheet,
    formatted,
    formula_error,
    ink,
)
from cutsheet.text.styled import PLAIN, Style

_OFFICE, _STYLE, _TABLE, _TEXT, _DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text", "drawing")
)
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_VALUES = ("string-value", "value", "date-value", "time-value", "boolean-value")
_SPACING = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_MAX_COLUMNS = 16_384

Properties = dict[str, str]


def read_ods(archive: zipfile.ZipFile, budget: Budget) -> list[Worksheet]:
    reader = _Reader(budget)
    for part in ("styles.xml", "content.xml"):
        if part in archive.namelist():
            with archive.open(part) as content:
                for _, element in iterparse(content):
                    reader.take(element)
    return reader.sheets


class _Reader:
    """Takes each element as it ends, so a sheet's styles, columns and rows come before the sheet itself."""

    _row: int  # the number of the next

    def __init__(self, budget: Budget) -> None:
        self.sheets: list[Worksheet] = []
        self._budget = budget
        self._styles: dict[str, Properties] = {}
        self._start_sheet()

    def take(self, element: Element) -> None:
        sheet = self._sheet
        if element.tag == f"{_STYLE}style":
            inherited = self._styles.get(element.get(f"{_STYLE}parent-style-name", ""), {})
            own = {name: value for properties in element for name, value in properties.attrib.items()}
            for line in ("underline", "line-through"):  # programs state its style, its type or both
                if stated := {own.get(f"{_STYLE}text-{line}-{part}") for part in ("style", "type")} - {None}:
                    own[line] = "" if "none" in stated else "drawn"
            self._styles[element.get(f"{_STYLE}name", "")] = inherited | own
        elif element.tag == f"{_TABLE}table-column":
            first = len(self._column_styles) + 1
            repeats = min(_count(element, f"{_TABLE}number-columns-repeated"), _MAX_COLUMNS + 1 - first)
            self._column_styles += [element.get(f"{_TABLE}default-cell-style-name", "")] * repeats
            if _is_hidden(element):
                sheet.hidden_columns.append(range(first, first + repeats))
        elif element.tag == f"{_TABLE}shapes":
            sheet.pictures += [(0, 0) for shape in element if _has_picture(shape)]
        elif element.tag == f"{_TABLE}table-row":
            rows = range(self._row, self._row + _count(element, f"{_TABLE}number-rows-repeated"))
            self._read_row(element, rows)
            self._row = rows.stop
            element.clear()
        elif element.tag == f"{_TABLE}table":
            sheet.name = element.get(f"{_TABLE}name") or f"Sheet{len(self.sheets) + 1}"
            style = self._styles.get(element.get(f"{_TABLE}style-name", ""), {})
            sheet.hidden = style.get(f"{_TABLE}display") == "false"
            for merge in self._merges:
                sheet.merge(*merge)
            self.sheets.append(sheet)
            self._start_sheet()

    def _start_sheet(self) -> None:
        self._sheet = Worksheet("", self._budget)
        self._row = 1
        self._merges: list[tuple[range, range]] = []
        self._column_styles: list[str] = []

    def _read_row(self, element: Element, rows: range) -> None:
        sheet, column = self._sheet, 1
        for cell in element:
            columns = range(column, column + _count(cell, f"{_TABLE}number-columns-repeated"))
            if len(cell) and _has_picture(cell):
                sheet.pictures.append((rows.start, column))
            style = self._style_of(cell, element, column)
            if cell.tag == f"{_TABLE}table-cell" and (text := self._shown(cell, style)):
                sheet.budget.check(len(rows) * len(columns))
                for repeated in columns:
                    if (own := self._style_of(cell, element, repeated)) != style:
                        text, style = self._shown(cell, own), own
                    for row in rows:
                        sheet.put(row, repeated, text, _number(cell))
                        if formula := cell.get(f"{_TABLE}formula"):
                            sheet.formulas.setdefault(row, {})[repeated] = FormulaKind.of(formula, repeated)
                down, across = (_count(cell, f"{_TABLE}number-{axis}-spanned") for axis in ("rows", "columns"))
                if down * across > 1:
                    self._merges.append((range(rows.start, rows.start + down), range(column, column + across)))
            column = columns.stop
        if rows.start in sheet.rows and _is_hidden(element):
            sheet.hidden_rows.update(rows)

    def _style_of(self, cell: Element, row: Element, column: int) -> Properties:
        name = cell.get(f"{_TABLE}style-name") or row.get(f"{_TABLE}default-cell-style-name")
        return self._styles.get(name or "".join(self._column_styles[column - 1 : column]), {})

    def _shown(self, cell: Element, style: Properties) -> str:
        runs: list[tuple[str, Style]] = []
        for paragraph in cell.findall(f"{_TEXT}p"):
            runs += [("\n", _format(style)), *self._runs(paragraph, style)]
        if runs:
            text = formatted(runs[1:])
            return formula_error(text) if cell.get(f"{_CALC}value-type") == "error" else text
        # Scripts may write a value and leave its display to the spreadsheet.
        value = next((cell.attrib[_OFFICE + name] for name in _VALUES if _OFFICE + name in cell.attrib), None)
        if value is None:
            return UNCALCULATED if f"{_TABLE}formula" in cell.attrib else ""
        return formatted([(value, _format(style))])

    def _runs(self, element: Element, around: Properties) -> Iterator[tuple[str, Style]]:
        own = self._styles.get(element.get(f"{_TEXT}style-name", ""))
        look = _format(style := around | own if own else around)
        yield element.text or "", look
        for child in element:
            if child.tag in _SPACING:
                repeats = _count(child, f"{_TEXT}c")
                self._budget.spend(0, repeats)
                yield _SPACING[child.tag] * repeats, look
            elif child.tag.startswith(_TEXT):
                yield from self._runs(child, style)
            yield child.tail or "", look


def _number(cell: Element) -> float | None:
    """Dates, times and truths have their values under other names."""
    is_number = cell.get(f"{_OFFICE}value-type") in ("float", "percentage", "currency")
    with suppress(ValueError):
        return float(cell.get(f"{_OFFICE}value", "")) if is_number else None
    return None


def _format(style: Properties) -> Style:
    if not style:
        return PLAIN
    automatic = style.get(f"{_STYLE}use-window-font-color") == "true"
    on_fill = style.get(f"{_FO}background-color", "transparent") != "transparent"
    return Style(
        bold=style.get(f"{_FO}font-weight") in ("bold", "600", "700", "800", "900") or None,
        italic=style.get(f"{_FO}font-style") in ("italic", "oblique") or None,
        underline=bool(style.get("underline")) or None,
        strike=bool(style.get("line-through")) or None,
        script=_script(style.get(f"{_STYLE}text-position", "0")),
        color=None if automatic else ink(style.get(f"{_FO}color", ""), on_fill),
    )


def _script(position: str) -> Literal["", "super", "sub"]:
    if re.match("sub|-", position):
        return "sub"
    return "" if re.match(r"0+(?![.\d])", position) else "super"


def _has_picture(element: Element) -> bool:
    """A chart has an image too, which stands in for it."""
    return element.find(f".//{_DRAW}image") is not None and element.find(f".//{_DRAW}object") is None


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility") in ("collapse", "filter")


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get(attribute, 1)))
