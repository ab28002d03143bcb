"""The cells of a `table` node, however its rows are written."""

from typing import Any

from cutsheet.editor.edits.arranging.node_data import data_of_tree, kind_of
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import Message


class TableCellView(Message):
    text: str  # as it is written
    kind: str = ""  # the label of a node that is no text
    is_fixed: bool = False  # it holds other nodes, and so has no words of its own


def written_rows(layer: Layer) -> Any:
    """A list, or else a formula that gives all the rows."""
    return data_of_tree(layer.entries["table"]) or []


def cell_views(layer: Layer) -> list[list[TableCellView]] | None:
    """None unless it is a table."""
    if not layer.kind or layer.kind.kind != "table":
        return None
    rows = written_rows(layer)
    return [list(map(cell_view, cells_of(row) or [row])) for row in (rows if isinstance(rows, list) else [rows])]


def cells_of(row: Any) -> list[Any] | None:
    """None for one node that spans the table."""
    cells = row.get("row") if isinstance(row, dict) else row
    return cells if isinstance(cells, list) else None


def cell_view(cell: Any) -> TableCellView:
    if isinstance(cell, str):
        return TableCellView(str(cell))
    if (kind := kind_of(cell)) is None:
        return TableCellView("", is_fixed=True)
    label, content = "" if kind.kind == "text" else kind.keys[kind.kind].label, cell[kind.kind]
    return TableCellView(str(content), label) if isinstance(content, str) else TableCellView("", label, True)
