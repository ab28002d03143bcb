"""A component's rows as the table shows them."""

from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.rows import data_keys
from cutsheet.editor.views.values import (
    file_name,
)


class ColumnView(Message):
    name: str  # as formulas spell it
    title: str
    locked: str  # why its cells cannot be changed


class RowView(Message):
    id: str
    cells: tuple[str, ...]


class TableView(Message):
    file: str
    locked: str
    pulled: bool
    columns: list[ColumnView]
    rows: list[RowView]


def table_view(opened: OpenFace) -> TableView | None:
    if opened.loaded is None or "data" not in opened.loaded.kind.table.keys:
        return None
    rows, has_data = opened.rows, "data" in opened.loaded.settings.node.entries
    return TableView(
        file=file_name(opened, rows.rows[0].pos.file) if has_data and rows.rows else "",
        locked=rows.locked if has_data else "",
        pulled="url" in data_keys(opened.loaded),
        columns=[ColumnView(name, title, rows.why_locked(name)) for name, title in rows.titles.items()],
        rows=[RowView(row, tuple(rows.get(row, name) for name in rows.titles)) for row in rows.ids],
    )
