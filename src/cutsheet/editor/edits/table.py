"""Edits of a component's rows."""

import re

from cutsheet.core.diagnostics import error, plural, quoted
from cutsheet.definition.values import column_name
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.request import BadRequest, Outcome, Request
from cutsheet.editor.rows import Rows
from cutsheet.editor.starters import unused_name

_NAMING = ("id", "name", "title")  # a new row gets a fresh value in the first of these that the table has


def set_cells(opened: OpenFace, request: Request) -> Outcome:
    """Writes a block of `values`, whose top left cell is at `row` and `column`. Rows are added if it needs them."""
    rows, top, first = opened.rows, request.get("row", int), request.get("column", str)
    block = [Request({"values": line}).items("values", str) for line in request.items("values", list)]
    if first not in rows.titles or not 0 <= top < len(rows.rows):
        raise BadRequest("cell")
    columns = list(rows.titles)[list(rows.titles).index(first) :]
    if (wide := max(map(len, block), default=0)) > len(columns):
        message = f"this is {plural(wide, 'column')} wide, and there is room for {len(columns)}"
        raise error(message, remedy="add the missing columns first, or paste further left")
    last = len(rows.rows) - 1
    for number, values in enumerate(block, top):
        if number >= len(rows.rows):
            last = rows.copy_row(last)
            for column in filter(rows.can_set, rows.titles):
                rows.set(last, column, "")
        for column, value in zip(columns, values, strict=False):
            index = number if number < len(rows.rows) else last
            if value != rows.get(index, column):
                rows.set(index, column, value)
    return Outcome("the change of cells" if len(block) * wide > 1 else f"the change of {first}")


def add_row(opened: OpenFace, request: Request) -> Outcome:
    """It is a copy of the row above, under a new name, since a template can seldom draw an empty row."""
    rows = opened.rows
    if "data" not in opened.component.settings.node.entries:
        return _first_rows(opened, [{"name": "First"}, {"name": "Second"}])
    new = rows.copy_row(opened.index)
    if column := next((name for name in _NAMING if rows.can_set(name) and rows.get(opened.index, name)), None):
        rows.set(new, column, _fresh(rows, column, rows.get(opened.index, column)))
    return Outcome("the new row", place={"row": opened.index + 1, "id": ""})


def remove_rows(opened: OpenFace, request: Request) -> Outcome:
    rows, indexes = opened.rows, request.items("rows", int)
    if not indexes or not all(0 <= index < len(rows.rows) for index in indexes):
        raise BadRequest("rows")
    if {rows.rows[index].pos for index in indexes} == {row.pos for row in rows.rows}:
        raise error("a component needs at least one row", remedy="add another first, or delete the component")
    rows.remove_rows(indexes)
    return Outcome(f"the removal of {plural(len(indexes), 'row')}", place={"row": min(indexes), "id": ""})


def add_column(opened: OpenFace, request: Request) -> Outcome:
    title = " ".join(request.get("title", str).split())
    if not re.match(r"[^\W\d]", title):
        raise error("a column's name must start with a letter")
    if "data" not in opened.component.settings.node.entries:
        return _first_rows(opened, [{title: ""}])
    if column_name(title) in opened.rows.titles:
        raise error(f"there is a column called {quoted(title)} already")
    opened.rows.add_column(title)
    return Outcome("the new column")


def remove_column(opened: OpenFace, request: Request) -> Outcome:
    rows, column = opened.rows, request.get("column", str)
    rows.require_settable(column)
    if sum(map(rows.can_set, rows.titles)) == 1:
        raise error("a table needs at least one column")
    if opened.laid and column in opened.laid.face.reads.columns:
        request.ask("used", f"This side of the piece uses the column {quoted(column)}.", {"yes": "Remove it anyway"})
    rows.remove_column(column)
    return Outcome("the removal of the column")


def _first_rows(opened: OpenFace, rows: list[dict[str, str]]) -> Outcome:
    if "data" not in opened.component.kind.table.keys:
        raise error(f"a {opened.component.kind.name} has no rows")
    file, steps = opened.files.find(opened.component.settings.node.source)
    faces = len(opened.component.rows) if opened.component.kind.rolls else 0
    file.set((*steps, "data"), [dict.fromkeys(rows[0], str(n + 1)) for n in range(faces)] or rows)
    return Outcome("the new table")


def _fresh(rows: Rows, column: str, old: str) -> str:
    taken = {rows.get(index, column) for index in range(len(rows.rows))}
    joint = "-" if column == "id" else " "
    stem = re.sub(rf"{joint}[0-9]+$", "", old)
    return unused_name(stem, {stem, *taken}, joint)
