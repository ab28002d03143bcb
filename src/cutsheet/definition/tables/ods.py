"""OpenDocument spreadsheets. They store each cell's displayed text, so there are no formats to apply."""

from __future__ import annotations

import zipfile
from xml.etree.ElementTree import Element, iterparse

from cutsheet.definition.tables.worksheet import UNCALCULATED, Budget, Sheet, formula_error

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_VALUES = ("string-value", "value", "date-value", "time-value", "boolean-value")
_SPACING = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def read_ods(archive: zipfile.ZipFile, budget: Budget) -> list[Sheet]:
    sheets: list[Sheet] = []
    hidden_styles = set()
    merges: list[tuple[range, range]] = []
    sheet, row = Sheet("", budget), 1
    with archive.open("content.xml") as content:
        for _, element in iterparse(content):
            if element.tag == f"{_STYLE}style" and any(e.get(f"{_TABLE}display") == "false" for e in element):
                hidden_styles.add(element.get(f"{_STYLE}name"))
            elif element.tag == f"{_TABLE}table-row":
                rows = range(row, row + _count(element, f"{_TABLE}number-rows-repeated"))
                merges += _read_row(element, rows, sheet)
                row = rows.stop
                element.clear()
            elif element.tag == f"{_TABLE}table":
                sheet.name = element.get(f"{_TABLE}name") or f"Sheet{len(sheets) + 1}"
                sheet.hidden = element.get(f"{_TABLE}style-name", "") in hidden_styles
                for merge in merges:
                    sheet.merge(*merge)
                sheets.append(sheet)
                sheet, row, merges = Sheet("", budget), 1, []
    return sheets


def _read_row(element: Element, rows: range, sheet: Sheet) -> list[tuple[range, range]]:
    """Put a row's cells in the sheet, and give those that are merged."""
    merges = []
    column = 1
    for cell in element:
        columns = range(column, column + _count(cell, f"{_TABLE}number-columns-repeated"))
        if cell.tag == f"{_TABLE}table-cell" and (text := _displayed(cell, sheet.budget)):
            sheet.budget.check(len(rows) * len(columns))
            for row in rows:
                for repeated in columns:
                    sheet.put(row, repeated, text)
            down, across = (_count(cell, f"{_TABLE}number-{axis}-spanned") for axis in ("rows", "columns"))
            if down * across > 1:
                merges.append((range(rows.start, rows.start + down), range(column, column + across)))
        column = columns.stop
    if rows.start in sheet.rows and element.get(f"{_TABLE}visibility") in ("collapse", "filter"):
        sheet.hidden_rows.update(rows)
    return merges


def _displayed(cell: Element, budget: Budget) -> str:
    paragraphs = cell.findall(f"{_TEXT}p")
    if paragraphs:
        text = "\n".join(_text(paragraph, budget) for paragraph in paragraphs)
        return formula_error(text) if cell.get(f"{_CALC}value-type") == "error" else text
    # Scripts may write a value and leave its display to the spreadsheet.
    value = next((cell.attrib[_OFFICE + name] for name in _VALUES if _OFFICE + name in cell.attrib), None)
    return UNCALCULATED if value is None and f"{_TABLE}formula" in cell.attrib else value or ""


def _text(element: Element, budget: Budget) -> str:
    parts = [element.text or ""]
    for child in element:
        if child.tag in _SPACING:
            repeats = _count(child, f"{_TEXT}c")
            budget.spend(0, repeats)
            parts.append(_SPACING[child.tag] * repeats)
        elif child.tag.startswith(_TEXT):
            parts.append(_text(child, budget))
        parts.append(child.tail or "")
    return "".join(parts)


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get(attribute, 1)))
