"""The cells of a `table` node, however its rows are written."""

from collections.abc import Iterator
from typing import Any

from cutsheet.core.diagnostics import Pos
from cutsheet.definition import table_text
from cutsheet.definition.languages import all_twins, original_of
from cutsheet.definition.yamltree import Map, Seq
from cutsheet.editor.edits.arranging.node_data import data_of_tree, kind_of
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import Message
from cutsheet.editor.open_files import spelling


class TableCellView(Message):
    text: str  # as it is written
    kind: str = ""  # the label of a node that is no plain text
    is_fixed: bool = False  # it holds other nodes, and so has no words of its own


class TableLoopView(Message):
    """A key of a row or a cell that has boxes below the table: the list that it is repeated for, or what it shows if
    that has twins of its own. `values` are those of the key and its twins."""

    name: str
    key: str
    place: tuple[int, ...]  # the row's index, and then any cell's
    values: dict[str, str]


def written_rows(layer: Layer) -> Any:
    """A list, or else a formula that gives all the rows."""
    return data_of_tree(layer.entries["table"]) or []


def cell_views(layer: Layer) -> list[list[TableCellView]] | None:
    """None unless it is a table."""
    if not layer.kind or layer.kind.kind != "table":
        return None
    rows = written_rows(layer)
    return [list(map(cell_view, cells_of(row) or [row])) for row in (rows if isinstance(rows, list) else [rows])]


def loop_views(layer: Layer) -> list[TableLoopView]:
    return [view for view, _ in _loops(layer)]


def box_in_table(layer: Layer, pos: Pos, key: str) -> str:
    """The name of the box for a key that is written, or is wanted, at that place among the rows."""
    stem = original_of(key) or key
    for view, node in _loops(layer):
        if stem == view.key and any(node.entries[name].source.holds(pos) for name in view.values):
            return f"{view.name} {key}"
    return "table" + key.removeprefix(stem)


def _loops(layer: Layer) -> Iterator[tuple[TableLoopView, Map]]:
    rows = layer.entries.get("table")
    for at, row in enumerate(rows.items if isinstance(rows, Seq) else ()):
        cells = [((at, column), cell) for column, cell in enumerate(table_text.cells_of(row)) if cell is not row]
        for place, node in [((at,), row), *cells]:
            if isinstance(node, Map):
                name = ", cell ".join(str(index + 1) for index in place)
                yield from ((TableLoopView(name, key, place, values), node) for key, values in _with_boxes(node))


def _with_boxes(node: Map) -> Iterator[tuple[str, dict[str, str]]]:
    for key in (key for key in ("for", "text", "image", "qr") if key in node.entries):
        twins = all_twins(key, node.entries)
        values = {name: spelling(data_of_tree(node.entries[name])) for name in (key, *twins)}
        if twins or (key == "for" and ("[" in values[key] or "{" in values[key].replace("${", ""))):
            yield key, values


def cells_of(row: Any) -> list[Any] | None:
    """None for one node that spans the table."""
    cells = row.get("row") if isinstance(row, dict) else row
    return cells if isinstance(cells, list) else None


def cell_view(cell: Any) -> TableCellView:
    if isinstance(cell, str):
        return TableCellView(str(cell))
    if (kind := kind_of(cell)) is None:
        return TableCellView("", is_fixed=True)
    of_text = "Repeated" if "for" in cell else ""
    label, content = of_text if kind.kind == "text" else kind.keys[kind.kind].label, cell[kind.kind]
    return TableCellView(str(content), label) if isinstance(content, str) else TableCellView("", label, True)
