"""The maps on a face, and the rows of the game's tables that their places and routes come from."""

from collections.abc import Iterator
from typing import NamedTuple

from cutsheet.core.diagnostics import quoted
from cutsheet.definition.expressions import references
from cutsheet.definition.lookup import TABLES
from cutsheet.editor.layers import LaidSide, Layer
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.rows import Rows
from cutsheet.layout.network import DrawnMap, MapEntry
from cutsheet.tables.named import row_of, table_of


def maps_on(side: LaidSide) -> Iterator[tuple[Layer, DrawnMap]]:
    """A layer that is repeated has several."""
    layers = {id(box.origin): layer for layer in side.root.walk() if "places" in layer.entries for box in layer.boxes}
    return ((layers[id(drawn.origin)], drawn) for drawn in side.face.maps if id(drawn.origin) in layers)


def table_named(opened: OpenFace, layer: Layer, key: str) -> str:
    """The table that a map's `places` or `routes` are from, which may have no rows yet. Empty if there is none."""
    origin = layer.boxes[0].origin
    if table := next(filter(None, map(table_of, origin.values.get(key, ()))), ""):
        return table
    read = references(origin.settings[key].value) if key in origin.settings else set()
    names = {path[1] for path in read if path[0] == TABLES and path[1:]} & opened.game.tables.keys()
    return names.pop() if len(names) == 1 else ""


class RowAddress(NamedTuple):
    """Both are empty for what comes from no table."""

    table: str = ""
    row: str = ""


class RowLocator:
    """A face may have been kept from an earlier version of the game, so its rows are found by their ids."""

    def __init__(self, opened: OpenFace) -> None:
        self._opened = opened
        self._rows: dict[str, dict[str, str]] = {}

    def find(self, entry: MapEntry) -> RowAddress:
        if (row := row_of(entry.item)) is None or (table := table_of(entry.item)) not in self._opened.game.tables:
            return RowAddress()
        if table not in self._rows:
            self._rows[table] = {each.id: name for name, each in self._opened.table(table).by_id.items()}
        return RowAddress(table, self._rows[table].get(row.id, ""))

    def why_fixed(self, found: RowAddress) -> str:
        """Why that place cannot be dragged. Empty if it can."""
        if not found.row:
            return "This place is in none of the game's tables, so it cannot be dragged. Change it in the game's file."
        rows = self._opened.table(found.table)
        return next(filter(None, (_why_fixed(rows, found.row, column) for column in "xy")), "")


def _why_fixed(rows: Rows, row: str, column: str) -> str:
    if reason := rows.why_locked(column):
        return reason
    if "for" in rows.source.keys:
        return "Several places are made from this one row, so it cannot be dragged."
    if "${" in (text := rows.get(row, column)):
        return f"Its {column} is the formula {quoted(text)}, which a drag would overwrite. Change it in the table."
    return ""
