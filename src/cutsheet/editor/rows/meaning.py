"""Keeps what each row of a CSV file means through an edit.

The reader judges rows by their look, so one change could make a total of a piece, a piece of a total, or a header of
either. After an edit the file is judged again, and where the reader now differs, the component's `data` says what is
meant. What it said of a row that has changed is taken back, so those keys do not pile up.
"""

from collections.abc import Collection, Set
from contextlib import suppress
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Report, quoted
from cutsheet.editor.messages import PromptChoice, ask
from cutsheet.editor.rows import CsvRows, Rows, RowSource, mark_of
from cutsheet.editor.rows.where import RowFilter
from cutsheet.editor.splice.csv_text import CsvRow, CsvText
from cutsheet.tables.data import NO_HEADER, DataKeys
from cutsheet.tables.spreadsheets import revised_sheet
from cutsheet.tables.spreadsheets.cells import Cells, folded, is_number, label, words_in
from cutsheet.tables.spreadsheets.figures import hints_at_total
from cutsheet.tables.spreadsheets.header import find_header, known_headers, row_with
from cutsheet.tables.spreadsheets.table import SheetTable, TableReader
from cutsheet.tables.spreadsheets.worksheet import TITLE_ROWS

_ROUNDS = 4  # a row that is kept or skipped may change the verdict on its neighbours


class _Reading(NamedTuple):
    """The marks of the rows that are pieces, and of those that the reader would ask about."""

    pieces: Set[str]
    doubtful: Set[str]


def keep_meaning(rows: Rows, pieces: Collection[str] = (), others: Collection[str] = ()) -> str:
    """Call after the rows are changed. `pieces` and `others` are the marks of rows of which the user has said what
    they are. Gives a note for the user, or nothing."""
    if not isinstance(rows, CsvRows):
        return ""
    changed = _Change(rows.before, rows.text)
    if not (pieces or others) and changed.is_plain(rows):
        return ""
    readers = rows.source, *rows.source.sharers
    notes = [_Judge(each, rows, changed).settle(set(pieces), set(others)) for each in readers]
    return notes[0]


class _Change:
    def __init__(self, before: CsvText, after: CsvText) -> None:
        self.before, self.after = before, after

    @cached_property
    def pairs(self) -> list[tuple[CsvRow | None, CsvRow | None]]:
        """Each row that differs, as it was and as it is."""
        old, new = ({row.mark: row for row in file.records} for file in (self.before, self.after))
        return [(old.get(mark), new.get(mark)) for mark in old | new if old.get(mark) is not new.get(mark)]

    def is_plain(self, rows: CsvRows) -> bool:
        """Whether words and numbers have only given way to their like, in pieces that look like nothing else. Most
        edits are such, and need not wait for a long file to be judged."""
        old, new = self.before.records, self.after.records
        if len(old) != len(new) or len(old) <= 5 * TITLE_ROWS:
            return False
        pairs = [(was, now) for was, now in zip(old, new, strict=True) if was is not now]
        kept = set(map(folded, rows.source.keys.keep))
        if kept and any(kept & {*_names(was), *map(folded, was.values)} for was, _ in pairs):
            return False
        return all(was.mark == now.mark and was.mark in rows.by_id and _is_alike(was, now) for was, now in pairs)


def _is_alike(was: CsvRow, now: CsvRow) -> bool:
    before, after = _cells(was), _cells(now)
    words = words_in(after)
    if not before.keys() <= after.keys() or not words_in(before).keys() <= words.keys():
        return False
    is_reworded = all(before.get(column) == text or not is_number(text) for column, text in after.items())
    is_telling = any(map(hints_at_total, words.values())) or known_headers(words) > 1
    return len(after) > 1 and (is_reworded or len(words) > 1) and not is_telling


class _Judge:
    """For one component that reads the file."""

    def __init__(self, source: RowSource, rows: CsvRows, change: _Change) -> None:
        self._source, self._rows, self._change = source, rows, change
        self._keys: dict[str, Any] = {}

    def settle(self, pieces: set[str], others: set[str]) -> str:
        with suppress(GameError):  # the file was in doubt before, or no YAML can hold the keys: the page will ask
            if not (pieces or others) and self._are_all_pieces():
                return ""
            was, self._keys = self._reading_before(), self._still_true(pieces | others)
            now = self._reading_now()
            wanted, unwanted, note = self._meant(was, now, pieces, others)
            for _ in range(_ROUNDS):
                lost, strays = wanted - now.pieces, unwanted & (now.pieces | now.doubtful)
                if not (lost or strays):
                    break
                self._name(lost, strays, wanted)
                now = self._reading_now()
            given = self._source.keys.given
            if keys := {key: value for key, value in self._keys.items() if _differs(value, given.get(key))}:
                self._source.set_keys(keys)
            return note
        return ""

    def _are_all_pieces(self) -> bool:
        """Whether every row with something in it was a piece and is one now, under the same header. To count them is
        enough, and spares most edits of a long file the rest."""
        rows, source = self._rows, self._source
        is_plain = source is rows.source and (source.pieces or source.component) and not _rolls(source)
        if not (is_plain and rows.header and set(source.keys.given) <= {"file", "columns", "count-column"}):
            return False
        texts = self._change.before, rows.text
        was, now = (sum(map(any, map(attrgetter("values"), text.below(rows.header)))) for text in texts)
        with suppress(GameError):  # the header is in doubt
            parts = self._table(rows.text, source.keys).parts if was == len(rows.rows) else []
            tops = [rows.text.by_line().get(part.top) for part in parts]
            return tops == [rows.text.row(rows.header)] and len(parts[0].numbers) == now
        return False

    def _meant(
        self, was: _Reading, now: _Reading, pieces: set[str], others: set[str]
    ) -> tuple[set[str], set[str], str]:
        """The rows that are to be pieces, those that are to be none, and a note on any that has become one."""
        rows, before = self._rows, self._change.before
        filled = {row.mark: row for row in rows.text.below(rows.header) if any(row.values)}
        fresh = filled.keys() - {row.mark for row in before.records if any(row.values)}
        rest = filled.keys() - was.pieces - was.doubtful - fresh - pieces - others
        turned = rest & (now.pieces | now.doubtful)
        new, note = self._now_pieces([row for row in filled.values() if row.mark in turned] if turned else [], now)
        wanted = fresh.union(was.pieces, pieces, new).intersection(filled) - others
        return wanted - self._filtered_out(wanted & now.doubtful), (rest - new) | others, note

    def _now_pieces(self, turned: list[CsvRow], now: _Reading) -> tuple[set[str], str]:
        """Which of these, that were no pieces and now look like them, the user has made pieces by typing in them."""
        pairs = [(row.mark, _cells(self._change.before.row(row.mark)), _cells(row)) for row in turned]
        retyped = [(mark, was, cells) for mark, was, cells in pairs if words_in(was) != words_in(cells)]
        grown = {mark for mark, was, cells in retyped if mark in now.pieces and len(cells) > len(was)}
        unclear = [was for mark, was, _ in retyped if mark not in grown]
        if unclear and self._is_piece_now(unclear[0]):
            return {mark for mark, _, _ in retyped}, ""
        return grown, f"That row was no {self._source.noun} before, and is one now." if grown else ""

    def _filtered_out(self, marks: Set[str]) -> set[str]:
        """Nobody is asked about these, so nothing need be said of them."""
        if not (where := self._source.keys.where):
            return set()
        kept = RowFilter(self._source, where, self._rows.titles)
        return {mark for mark in marks if not kept.keeps(tuple(self._rows.get(mark, name) for name in kept.columns))}

    def _is_piece_now(self, was: Cells) -> bool:
        noun = self._source.noun
        text = f"The row {quoted(label(was))} was a total, a heading or a note. Is it a {noun} now?"
        choices = PromptChoice("piece", f"It is a {noun} now"), PromptChoice("other", f"It is still no {noun}")
        return ask(self._source.files.answers, "meaning of the row", text, *choices) == "piece"

    def _name(self, lost: Set[str], strays: Set[str], wanted: Set[str]) -> None:
        """A total is named with `#` for its numbers, unless a piece would have that name too."""
        text = self._rows.text
        taken = {label(_cells(row), True) for row in text.rows(wanted)} if strays else set()
        for row in text.records:
            if row.mark in lost:
                self._keys["keep"].append(label(_cells(row)))
            elif row.mark in strays:
                self._keys["skip"].append(label(cells := _cells(row), label(cells, True) not in taken))
        self._keys |= {key: list(dict.fromkeys(self._keys[key])) for key in ("keep", "skip")}

    def _still_true(self, stated: Set[str]) -> dict[str, Any]:
        """`keep` and `skip`, without the names of rows that have changed or gone, or are `stated` anew."""
        keys, text, header = self._source.keys, self._rows.text, self._rows.header
        stale: set[str] = set()
        if keys.keep or keys.skip:
            stale = {name for was, _ in self._change.pairs if was for name in _names(was)}
            stale -= {name for row in text.records if row.mark != header for name in _names(row)}
            stale |= {name for row in text.rows(stated) for name in _names(row)}
        return {key: [name for name in getattr(keys, key) if folded(name) not in stale] for key in ("keep", "skip")}

    def _reading_before(self) -> _Reading:
        """If every row with something in it is a piece, the game has said all that there is to know."""
        rows, before = self._rows, self._change.before
        if self._source is rows.source and rows.rows and not self._source.keys.where:
            pieces = set(map(mark_of, rows.ids))
            if all(row.mark in pieces or not any(row.values) for row in before.below(rows.header)):
                return _Reading(pieces, set())
        return self._read(before, self._source.keys)

    def _reading_now(self) -> _Reading:
        """If the header is no longer plain, the keys name it."""
        rows, keys = self._rows, self._with_keys()
        if rows.header and not isinstance(keys.header, tuple):
            sheet = revised_sheet(rows.text.text, rows.text.path, rows.source.files.table_memory(self._source.name))
            line = next(line for line, row in rows.text.by_line().items() if row.mark == rows.header)
            top = row_with(sheet, keys.header) if keys.header else find_header(sheet, self._source.uses.columns)
            if top == line:
                with suppress(GameError):
                    return self._read(rows.text, keys)
            titles = (label({0: title}) for title in words_in(sheet.rows[line]).values() if title[0].isalpha())
            names = (name for name in titles if name.lower() not in NO_HEADER and row_with(sheet, name) == line)
            self._keys["header"] = next(names, str(line))
        return self._read(rows.text, self._with_keys())

    def _with_keys(self) -> DataKeys:
        keys = self._source.keys
        values = {key: DataKeys.keys[key].parse(value) for key, value in self._keys.items()}
        return DataKeys(keys.node, keys.given | values)

    def _read(self, text: CsvText, keys: DataKeys) -> _Reading:
        table, lines = self._table(text, keys), text.by_line()
        doubtful = {lines[suspect.row.pos.line].mark for suspect in table.suspects}
        return _Reading({lines[number].mark for part in table.parts for number in part.numbers}, doubtful)

    def _table(self, text: CsvText, keys: DataKeys) -> SheetTable:
        source = self._source
        sheet = revised_sheet(text.text, text.path, memory := source.files.table_memory(source.name))
        return TableReader(sheet, keys, source.name, source.uses, Report(), memory).read()


def _rolls(source: RowSource) -> bool:
    return source.component is not None and source.component.kind.rolls


def _differs(value: Any, given: Any) -> bool:
    return bool(value != (list(given or ()) if isinstance(value, list) else given))


def _cells(row: CsvRow) -> Cells:
    return {column: text for column, text in enumerate(row.values, 1) if text}


def _names(row: CsvRow) -> set[str]:
    return {folded(label(_cells(row), any_number)) for any_number in (False, True)}
