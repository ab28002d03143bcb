"""Edits to rows that a piece reads but that are not its own: those of `tables`, and of other components."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from cutsheet.changes.inputs import DRAWN_BY, LANGUAGE, was_read
from cutsheet.changes.row_inputs import ROWS, RowsRead, cell_digests, typed_in
from cutsheet.core.diagnostics import format_list, plural
from cutsheet.core.grouping import group_by
from cutsheet.definition.expressions import references_in, rules_among
from cutsheet.definition.naming import slug
from cutsheet.definition.values import as_text
from cutsheet.tables.data import Row

_MOST_NAMED = 3  # rows in one cause
_MOST_PAIRED = 30  # rows whose ids have changed, each of which is compared with each
_READ_BY_MAPS = frozenset({"id", "x", "y", "from", "to", "bend"})  # though no template names them
_RESULT = "worked out anew"
_NAMELESS = "a row"  # one that has gone, and whose id was only made up

_Rows = dict[str, dict[str, str]]  # digests, by id and column


class _Edit(NamedTuple):
    """`row` is empty for an edit of a whole column, and `column` for one of a whole row."""

    row: str
    column: str
    happened: str
    digests: tuple[str, str] = ("", "")  # of a cell, before and now


class RowEdits:
    """Between two sets of inputs of a component. `rows` gives those of a table as it is now, by id, and `others` has
    words for the other inputs that differ."""

    def __init__(
        self,
        old: Mapping[str, str],
        new: Mapping[str, str],
        rows: Callable[[str], Mapping[str, Row]],
        others: Mapping[str, str],
    ) -> None:
        self._rows, self._others, self._old, self._new = rows, others, old, new
        before, now = _tables(old), _tables(new)
        renames = {table: _renamed_columns(before[table], now[table]) for table in now if table in before}
        self._edits = {table: list(_edits(before[table], now[table], own)) for table, own in renames.items()}
        self.renamed = {column: name for own in renames.values() for column, name in own.items()}

    def causes(
        self, reads: Iterable[RowsRead], words: Collection[str], is_explained: bool, followed: Collection[str]
    ) -> list[str]:
        """Of a piece whose templates have those `words`. A loop may read any column of its rows, so one that no
        template names is blamed only if the change `is_explained` in no other way. Its templates have `followed`
        some columns to their new names."""
        read = {
            table: [
                edit
                for edit in self._edits.get(table, ())
                if edit.column not in followed and any(_concerns(edit, each) for each in own)
            ]
            for table, own in group_by(reads, lambda each: each.table).items()
        }
        read = _without_followers(read)
        named = {*words, *_READ_BY_MAPS, ""}
        likely = {table: [edit for edit in edits if edit.column in named] for table, edits in read.items()}
        blamed = likely if is_explained or any(likely.values()) else read
        causes = [cause for table in sorted(blamed) for cause in self._worded(table, blamed[table])]
        if not (causes or is_explained):
            return [cause for table in sorted(read) for cause in self._whole(table)]
        return [*causes, *self._newly_read(read)]

    def _newly_read(self, tables: Iterable[str]) -> Iterator[str]:
        """Only a record that has the rows of some table tells which were not read."""
        names = sorted(table.partition(".")[2] for table in tables if ROWS + table not in self._old)
        if names and any(key.startswith(ROWS) for key in self._old):
            yield f"it now reads the rows of {format_list(names)}"

    def _whole(self, table: str) -> Iterator[str]:
        """What may have happened to a table in which no edit was found."""
        name, was = table.partition(".")[2], self._old.get(ROWS + table)
        if was is None and DRAWN_BY in self._old:
            yield f"it reads {name}, whose earlier rows were not recorded"
        elif was and was != self._new.get(ROWS + table) and not self._edits.get(table):
            yield f"the rows of {name} were reordered"

    def _worded(self, table: str, edits: Iterable[_Edit]) -> Iterator[str]:
        """A formula with another result is put down to its rules. A row that has no name goes by its line."""
        rows, rules, told = self._rows(table), dict[str, None](), []
        edited = group_by(self._edits.get(table, ()), lambda edit: edit.row)
        for edit in edits:
            if row := rows.get(edit.row):
                columns = [each.column for each in edited[edit.row]]
                edit = edit._replace(column=typed_in(row, edit.column, self._new.get(LANGUAGE, ""), columns))
            read = rules_among(references_in(row.formulas[edit.column])) if row and edit.happened == _RESULT else ()
            if changed := [words for key, words in self._others.items() if was_read(read, key)]:
                rules |= dict.fromkeys(changed)
            elif row and row.pos.line and not _is_named(row.cells):
                told.append(edit._replace(row=f"line {row.pos.line}"))
            elif row and (name := _name_behind(row)):
                told.append(edit._replace(row=f"{edit.row} ({name})"))
            else:
                told.append(edit)
        yield from rules
        yield from _in_words(table.partition(".")[2], dict.fromkeys(told))


def _without_followers(edits: Mapping[str, list[_Edit]]) -> dict[str, list[_Edit]]:
    """Less those that only keep the end of a route on a place that was renamed."""
    renames = {edit.digests for own in edits.values() for edit in own if edit.row and edit.column in ("id", "name")}
    return {
        table: [edit for edit in own if edit.column not in ("from", "to") or edit.digests not in renames]
        for table, own in edits.items()
    }


def _name_behind(row: Row) -> str:
    """Its name, if its id is only a code such as `p9`."""
    name = as_text(row.cells.get("name", ""))
    return name if any(map(str.isdigit, row.id)) and slug(name) not in row.id else ""


def _is_named(columns: Collection[str]) -> bool:
    return "id" in columns or "name" in columns


def _concerns(edit: _Edit, read: RowsRead) -> bool:
    pairs = (edit.row, read.row), (edit.column, read.column)
    return all(not edited or not wanted or edited == wanted for edited, wanted in pairs)


def _tables(inputs: Mapping[str, str]) -> dict[str, _Rows]:
    tables: dict[str, _Rows] = defaultdict(dict)
    for key, cells in inputs.items():
        if key.startswith(ROWS):
            table, _, row = key.removeprefix(ROWS).partition("/")
            tables[table].update({row: cell_digests(cells)} if row else {})
    return tables


def _edits(old: _Rows, new: _Rows, renamed: Mapping[str, str]) -> Iterator[_Edit]:
    yield from (_Edit("", column, f"renamed {name}") for column, name in renamed.items())
    old = {row: {renamed.get(column, column): cell for column, cell in cells.items()} for row, cells in old.items()}
    had, has = _columns(old), _columns(new)
    if old and new:
        yield from (_Edit("", column, "added" if column in has else "removed") for column in sorted(had ^ has))
    earlier = _earlier_ids(old, new)
    yield from (_Edit(row, "", "added") for row in new if row not in earlier)
    for row in sorted(old.keys() - earlier.values()):
        yield _Edit(row if _is_named(old[row]) else _NAMELESS, "", "removed")
    for row, was in ((row, earlier[row]) for row in new if row in earlier):
        for column in sorted(had & has) if old[was] != new[row] else ():
            before, now = old[was].get(column, ""), new[row].get(column, "")
            if before != now:
                is_result = before.partition("=")[0] == now.partition("=")[0]
                yield _Edit(row, column, _RESULT if is_result else "edited", (before, now))


def _columns(rows: _Rows) -> set[str]:
    return {column for cells in rows.values() for column in cells}


def _renamed_columns(old: _Rows, new: _Rows) -> dict[str, str]:
    """Each column that has gone, if a new one holds most of its cells."""

    def cells(rows: _Rows, column: str) -> Counter[str]:
        return Counter(each[column] for each in rows.values() if column in each)

    come = {column: cells(new, column) for column in sorted(_columns(new) - _columns(old))}
    renamed = {}
    for column in sorted(_columns(old) - _columns(new)):
        held = cells(old, column)
        shared = {name: (held & others).total() for name, others in come.items()}
        if shared and 2 * shared[name := max(shared, key=shared.__getitem__)] > held.total():
            renamed[column] = name
            del come[name]
    return renamed


def _earlier_ids(old: _Rows, new: _Rows) -> dict[str, str]:
    """A row without an id is named for its content, so an edit may rename it and the rows after it. So rows are
    matched by their cells, then by their ids, and then by most of their cells."""
    earlier = {row: row for row in new if old.get(row) == new[row]}
    spare = group_by((row for row in old if row not in earlier), lambda row: frozenset(old[row].items()))
    for row in new:
        if row not in earlier and (same := spare.get(frozenset(new[row].items()))):
            earlier[row] = same.pop()
    left = old.keys() - earlier.values()
    earlier |= {row: row for row in new if row not in earlier and row in left}
    gone, come = sorted(old.keys() - earlier.values()), [row for row in new if row not in earlier]
    for row in come if len(come) <= _MOST_PAIRED >= len(gone) else ():
        shared = {was: len(old[was].items() & new[row].items()) for was in gone}
        if shared and 2 * shared[was := max(shared, key=shared.__getitem__)] >= len(new[row]):
            earlier[row] = was
            gone.remove(was)
    return earlier


def _in_words(table: str, edits: Iterable[_Edit]) -> Iterator[str]:
    for (column, happened), alike in group_by(edits, lambda edit: (edit.column, edit.happened)).items():
        rows = [edit.row for edit in alike]
        is_counted = len(rows) > (1 if _NAMELESS in rows else _MOST_NAMED)
        listed = plural(len(rows), "row") if is_counted else format_list(rows)
        if not rows[0]:
            yield f"column {column} of {table} was {happened}"
        elif column:
            yield f"cell {column} of {listed} in {table} was {happened}"
        else:
            is_plain = is_counted or rows[0] == _NAMELESS or rows[0].startswith("line ")
            subject = listed if is_plain else f"{'row' if len(rows) == 1 else 'rows'} {listed}"
            verb, where = "was" if len(rows) == 1 else "were", "to" if happened == "added" else "from"
            yield f"{subject} {verb} {happened} {where} {table}"
