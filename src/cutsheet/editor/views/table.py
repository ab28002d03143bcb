"""A component's rows as the table shows them: all that its file holds, with the reason for each that is no piece."""

from itertools import repeat

from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.rows import CsvRows, Rows
from cutsheet.editor.views.values import file_name


class ColumnView(Message):
    name: str  # as formulas spell it
    title: str
    locked: str  # why its cells cannot be changed


class RowView(Message, gc=False):
    """`note` says why it is not printed. It may be a `piece` all the same, which the canvas can show. One that is set
    `aside` is a total, a heading or a note."""

    id: str
    cells: tuple[str, ...]
    piece: bool
    note: str
    aside: bool = False


class TableView(Message):
    """`noun` is what a row makes, such as `card`. In a file that is `judged`, a row can be a total or a heading."""

    file: str
    locked: str
    pulled: bool
    noun: str
    judged: bool
    columns: list[ColumnView]
    rows: list[RowView]


def table_view(opened: OpenFace) -> TableView | None:
    if opened.kind is None or "data" not in opened.kind.table.keys:
        return None
    rows = opened.rows
    return TableView(
        file=file_name(opened, rows.file) if rows.file else "",
        locked=rows.locked,
        pulled=bool(rows.source.keys.url),
        noun=rows.source.noun,
        judged=isinstance(rows, CsvRows),
        columns=[ColumnView(name, title, rows.why_locked(name)) for name, title in rows.titles.items()],
        rows=_row_views(rows),
    )


def _row_views(rows: Rows) -> list[RowView]:
    listed, noun = rows.listed, rows.source.noun
    views = list(map(RowView, listed, rows.cells_of(listed), repeat(True), repeat("")))
    unprinted = {row for row, piece in zip(rows.ids, rows.rows, strict=True) if not piece.count}
    others = set() if listed == rows.ids else set(listed).difference(rows.ids)
    empty, zero = f"This row is empty, so it is no {noun}.", f"This {noun} has 0 copies, so it is not printed."
    filtered = f"Left out: {rows.source.name} has only the rows where {rows.filter.text}." if rows.filter else ""
    judged = f"This row is read as a total, a heading or a note, so it is no {noun}." if rows.rows else ""
    for view in views if unprinted or others else ():
        if view.id in others:
            view.piece = False
            view.note = empty if not any(view.cells) else judged if rows.is_wanted(view.id) else filtered
            view.aside = view.note == judged != ""
        elif view.id in unprinted:
            view.note = zero
    return views
