"""Words for how two versions of a spreadsheet differ, row by row."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Report, plural, quoted
from cutsheet.definition.naming import column_name
from cutsheet.definition.sources import column_letters
from cutsheet.definition.yamltree import Map
from cutsheet.tables.data import DataKeys
from cutsheet.tables.doubts import Uses
from cutsheet.tables.parts import COLUMNS
from cutsheet.tables.spreadsheets.choice import sheets_called
from cutsheet.tables.spreadsheets.table import TableReader
from cutsheet.tables.spreadsheets.worksheet import Worksheet
from cutsheet.text.string_operations import styles_of

_MOST_COMPARED = 300  # unmatched rows, each of which is compared with each other
_CONTEXT = 16  # characters shown before the first that differs


class _Row(NamedTuple):
    number: int
    cells: Mapping[str, str]  # by header

    @property
    def name(self) -> str:
        named = {column_name(header): cell for header, cell in self.cells.items() if cell}
        return next((named[column] for column in COLUMNS["name"] if column in named), next(iter(named.values()), ""))


def row_changes(before: Sequence[Worksheet], after: Sequence[Worksheet], readers: Mapping[str, DataKeys]) -> list[str]:
    """One line for each change. `readers` are the components that read the file, which may say where its header is."""
    old, lines = {sheet.name: sheet for sheet in before}, []
    for sheet in after:
        rows, where = _rows(sheet, readers), f"{sheet.name}: " if len(after) > 1 else ""
        if earlier := old.pop(sheet.name, None):
            lines += [where + line for line in _changes(_rows(earlier, readers), rows)]
        elif sheet.name:
            lines.append(f"added the sheet {quoted(sheet.name)}, with {plural(len(rows), 'row')}")
        else:
            lines.append(f"added {plural(len(rows), 'row')}")
    return lines + [f"removed the sheet {quoted(name)}" for name in old]


def _rows(sheet: Worksheet, readers: Mapping[str, DataKeys]) -> list[_Row]:
    """By header; or by the columns' letters, if the sheet is no table."""
    own = (data for data in readers.values() if sheets_called([sheet], data.sheet or sheet.name))
    data = next(own, DataKeys(Map({}, sheet.pos(0), {}), {}))
    try:
        table = TableReader(sheet, data, "", Uses(), Report()).read()
        rows = [*table.rows, *(suspect.row for suspect in table.suspects)]
        return [_Row(row.pos.line, row.cells) for row in sorted(rows, key=lambda row: row.pos.line)]
    except GameError:
        return [
            _Row(n, {column_letters(c): cell for c, cell in cells.items()}) for n, cells in sorted(sheet.rows.items())
        ]


def _changes(before: list[_Row], after: list[_Row]) -> Iterator[str]:
    old, new = (dict.fromkeys(header for row in rows for header in row.cells) for rows in (before, after))
    if before and after:
        yield from (f"added the column {quoted(header)}" for header in new if header not in old)
        yield from (f"removed the column {quoted(header)}" for header in old if header not in new)
    shared = [header for header in new if header in old]
    earlier = _paired(before, after, shared)
    for row in after:
        if row.number not in earlier:
            yield f"added row {row.number}, {quoted(row.name)}"
        elif edits := [edit for header in shared if (edit := _edit(header, earlier[row.number], row))]:
            yield f"changed row {row.number}, {quoted(row.name)}: {'; '.join(edits)}"
    kept = {row.number for row in earlier.values()}
    yield from (f"removed {quoted(row.name)}, which was row {row.number}" for row in before if row.number not in kept)


def _paired(before: list[_Row], after: list[_Row], headers: list[str]) -> dict[int, _Row]:
    """The earlier version of each row that has one, by its new number: the row that is the same, else has the same
    id or name, else has at least half of its cells."""
    ids = [header for header in headers if column_name(header) == "id"]
    keys: list[Callable[[_Row], Hashable]] = [
        lambda row: tuple(row.cells.get(header) for header in headers),
        lambda row: tuple(filter(None, (row.cells.get(header) for header in ids))),
        lambda row: row.name,
    ]
    earlier: dict[int, _Row] = {}
    for key in keys:
        waiting: dict[Hashable, deque[_Row]] = defaultdict(deque)
        for row in before:
            waiting[key(row)].append(row)
        earlier |= {row.number: alike.popleft() for row in after if key(row) and (alike := waiting[key(row)])}
        before = [row for rows in waiting.values() for row in rows]
        after = [row for row in after if row.number not in earlier]
    if len(before) + len(after) > _MOST_COMPARED:
        return earlier
    for row in after:
        scores = [sum(old.cells.get(h) == cell != "" for h, cell in row.cells.items()) for old in before]
        if scores and 2 * max(scores) >= sum(map(bool, row.cells.values())):
            earlier[row.number] = before.pop(scores.index(max(scores)))
    return earlier


def _edit(header: str, before: _Row, after: _Row) -> str:
    old, new = before.cells.get(header, ""), after.cells.get(header, "")
    if old == new:
        return "" if styles_of(old) == styles_of(new) else f"the formatting of {header}"
    same = next((at for at, letter in enumerate(old) if new[at : at + 1] != letter), len(old))
    if same > 2 * _CONTEXT:
        old, new = (f"...{text[same - _CONTEXT :]}" for text in (old, new))
    return f"{header} {quoted(old, 60)} -> {quoted(new, 60)}"
