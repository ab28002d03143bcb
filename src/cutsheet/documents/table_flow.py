"""A table as book.typ takes it, with the widths of its columns settled."""

from collections.abc import Sequence
from dataclasses import replace

from cutsheet.core.diagnostics import Report
from cutsheet.core.units import PT, format_mm
from cutsheet.documents import tree
from cutsheet.documents.design import ParagraphStyle, Stylesheet
from cutsheet.documents.tree import Line
from cutsheet.documents.typst_lines import Json, LineEncoder, most_height

_LEAST_TABLE = 5 * PT


def encode_table(lines: LineEncoder, table: tree.Table, room: float, report: Report) -> Json:
    text = lines.setup.scaled(lines.styles, "table")
    least, most = _column_widths(lines, table, text, room)
    while sum(least) > room and text.size > _LEAST_TABLE:
        text = replace(text, size=max(_LEAST_TABLE, text.size * 0.93))
        least, most = _column_widths(lines, table, text, room)
    if sum(least) > room:
        message = f"this table needs {format_mm(round(sum(least)))}, and its column has {format_mm(round(room))}"
        remedy = "give it fewer columns or shorter words, or give the book fewer columns"
        report.error(message, table.pos, remedy)
    columns = _shared(least, most, room)

    def cells(row: Sequence[Line], style: ParagraphStyle) -> list[Json]:
        aligns = table.aligns or [""] * len(row)
        return [lines.line(c, replace(style, align=a), room / 2) for c, a in zip(row, aligns, strict=True)]

    def tall(row: Sequence[Json]) -> bool:
        return max(map(most_height, row, columns)) > lines.setup.depth / 2

    rows = [cells(row, text) for row in table.rows]
    return {
        "kind": "table",
        "width": room,
        "columns": columns,
        "padding": text.size / 2,
        "header": cells(table.header, _header(lines.styles, text)) if any(table.header) else None,
        "rows": [{"cells": row, "tall": tall(row)} for row in rows],
    }


def _header(styles: Stylesheet, text: ParagraphStyle) -> ParagraphStyle:
    heading = styles.roles["table-heading"]
    return replace(heading, size=text.size * heading.size / styles.roles["table"].size)


def _column_widths(
    lines: LineEncoder, table: tree.Table, text: ParagraphStyle, room: float
) -> tuple[list[float], list[float]]:
    """The least and the most that each column can use, with its padding."""
    rows = [(table.header, _header(lines.styles, text)), *((row, text) for row in table.rows)]
    widths = [[lines.widths(cell, style, room / 2) for cell in row] for row, style in rows]
    columns = list(zip(*widths, strict=True))
    padding = 1.1 * text.size  # a little more than typst is told, in case it shapes a word differently
    least = [max(longest for longest, _ in column) + padding for column in columns]
    most = [max(whole for _, whole in column) + padding for column in columns]
    return least, most


def _shared(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    """Column widths that fill the room. Short columns stay on one line, and the others share what is left."""
    if sum(most) <= room:
        return [width * room / sum(most) for width in most]
    short = [high if high < room / len(most) else low for low, high in zip(least, most, strict=True)]
    floor = short if sum(short) <= room else least
    share = max(0.0, room - sum(floor)) / max(sum(most) - sum(floor), 1e-9)
    return [low + (high - low) * share for low, high in zip(floor, most, strict=True)]
