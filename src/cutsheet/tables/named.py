"""The rows of a game's `tables` as expressions get them, and the way back from those to where they are written."""

from collections.abc import Sequence

from cutsheet.definition.lookup import ListedRow, RowList, folded_id, id_text
from cutsheet.definition.values import as_text
from cutsheet.tables.data import Row
from cutsheet.tables.memory import Kept, TableMemory


class _Item(ListedRow):
    def __init__(self, row: Row, table: str) -> None:
        given = row.cells.get("id", "")
        super().__init__(row.cells, id=given if as_text(given) == row.id else row.id)
        self.unshown = row.private if "id" in row.cells else row.private | {"id"}
        self.row, self.table = row, table
        self.place, self.has_own_id = row.pos, bool(as_text(given).strip())


def row_of(item: object) -> Row | None:
    """The row that an item of `tables.NAME` stands for, also after a filter. None for any other value."""
    return item.row if isinstance(item, _Item) else None


def table_of(item: object) -> str:
    """The name of the table that `row_of` finds the item in. Empty for any other value."""
    return item.table if isinstance(item, _Item) else ""


def id_called(name: str, rows: Sequence[Row]) -> str:
    """The id of the row that has this id, or alone has this name. If there is none, it is the name as given."""
    ids = {row.former_id: row.id for row in rows if row.former_id} | {row.id: row.id for row in rows}
    if not name or name in ids:
        return ids.get(name, name)
    wanted, designs = folded_id(name), [row for row in rows if row.numbers.get("copy", 1) == 1]
    named = {row.id for row in designs if folded_id(id_text(row.cells.get("name") or row.cells.get("title"))) == wanted}
    alike = named or {row.id for row in designs if folded_id(row.id) == wanted}
    return alike.pop() if len(alike) == 1 else name


def as_listed(name: str, rows: Sequence[Row], memory: TableMemory) -> RowList:
    """While the rows are the very same, so is the list, along with its index."""
    last: Kept[tuple[Sequence[Row], RowList]] = memory.place(RowList)
    if last.value is None or last.value[0] is not rows:
        last.value = rows, RowList(name, memory.each(_Item, rows, name))
    return last.value[1]
