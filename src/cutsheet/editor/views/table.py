"""A component's rows as the table shows them: all that its file holds, with the reason for each that is no piece."""

from itertools import compress, repeat
from operator import attrgetter, not_

from cutsheet.core.diagnostics import format_list
from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.owners import owner_name
from cutsheet.editor.rows import CsvRows, Rows, mark_of
from cutsheet.editor.rows.decks import other_decks
from cutsheet.editor.views.values import file_name


class ColumnView(Message):
    name: str  # as formulas spell it
    title: str
    locked: str  # why its cells cannot be changed


class RowView(Message, gc=False):
    """`note` says why it is not printed. It may be a `piece` all the same, which the canvas can show. One that is set
    `aside` is a total, a heading or a note. `elsewhere` names the other components that print it."""

    id: str
    cells: tuple[str, ...]
    piece: bool
    note: str
    aside: bool = False
    elsewhere: str = ""


class TableView(Message):
    """`noun` is what a row makes, such as `card`. In a file that is `judged`, a row can be a total or a heading."""

    file: str
    locked: str
    pulled: bool
    noun: str
    judged: bool
    columns: list[ColumnView]
    rows: list[RowView]


def table_view(opened: OpenFace, table: str = "") -> TableView | None:
    """Of one of the game's `tables`, or else of the component."""
    if not table and (opened.kind is None or "data" not in opened.kind.table.keys):
        return None
    rows = opened.table(table) if table else opened.rows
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
    listed = rows.listed
    views = list(map(RowView, listed, rows.cells_of(listed), repeat(True), repeat("")))
    if listed != rows.ids:
        pieces = set(rows.ids)
        _explain(rows, [view for view in views if view.id not in pieces])
    if rows.source.component and (unprinted := set(compress(rows.ids, map(not_, map(attrgetter("count"), rows.rows))))):
        for view in (view for view in views if view.id in unprinted):
            view.note = f"This {rows.source.noun} has 0 copies, so it is not printed."
    return views


def _explain(rows: Rows, others: list[RowView]) -> None:
    """Says why each is no piece. If there are none at all, the list of problems tells why."""
    noun, where = rows.source.noun, rows.filter
    read = [list(rows.titles).index(column) for column in where.columns] if where else []
    filtered = f"Left out: {owner_name(rows.source.name)} has only the rows where {where.text}." if where else ""
    decks = other_decks(rows) if where else {}
    for view in others:
        view.piece = False
        if not any(view.cells):
            view.note = f"This row is empty, so it is no {noun}."
        elif names := decks.get(mark_of(view.id)):
            view.elsewhere = format_list(map(owner_name, names))
            view.note = f"This row is printed in {view.elsewhere}. {filtered.removeprefix('Left out: ')}"
        elif where and not where.keeps(tuple(map(view.cells.__getitem__, read))):
            view.note = filtered
        elif rows.rows:
            view.note, view.aside = f"This row is read as a total, a heading or a note, so it is no {noun}.", True
