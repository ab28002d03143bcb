"""What all tables of rows have in common, wherever they are written."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from cutsheet.core.diagnostics import error, quoted, short_path
from cutsheet.definition.naming import column_name, slug
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map
from cutsheet.editor.messages import Gone
from cutsheet.editor.rows.source import RowSource
from cutsheet.editor.rows.where import RowFilter
from cutsheet.tables.data import Row

CellTexts = Mapping[tuple[str, str], str]  # by row and column

NAMING = ("id", "name", "title")  # a piece has its id from the first of these that it has

_WORKED_OUT = {"columns": "This column is worked out by a formula", "for": "This column is filled from a list"}


class Rows:
    """Rows that can be read and not written; `locked` says why. Subclasses write them.

    `rows` are those that became pieces, and `ids` has the identity of each. `listed` has the ids of all that the table
    shows, whether pieces or not. `titles` has the columns, by the names that templates use.
    """

    def __init__(self, source: RowSource, locked: str = "") -> None:
        self.source, self.locked, self.rows = source, locked, source.pieces
        self.file: Path | None = self.rows[0].pos.file if self.rows and source.data else None
        self.titles = {name: name for name in (self.rows[0].cells if self.rows else ())}
        self.worked_out: dict[str, str] = {}
        for key, reason in _WORKED_OUT.items():
            if isinstance(made := source.keys.node.entries.get(key), Map):
                why = f"{reason}, in {short_path(made.pos.file)}."
                self.worked_out |= dict.fromkeys(map(column_name, made.entries), why)

    @cached_property
    def ids(self) -> list[str]:
        return numbered_ids(self._marks_of_pieces())

    @cached_property
    def by_id(self) -> dict[str, Row]:
        return dict(zip(self.ids, self.rows, strict=True))

    @property
    def marks(self) -> list[str]:
        """Of the rows as they are written now, in their order."""
        return list(dict.fromkeys(map(mark_of, self.ids)))

    @property
    def listed(self) -> list[str]:
        """A written row from which several are made is there once for each."""
        if "for" not in self.source.keys:
            return self.marks
        made: dict[str, list[str]] = {}
        for row in self.ids:
            made.setdefault(mark_of(row), []).append(row)
        return [row for mark in self.marks for row in made.get(mark, [mark])]

    def number_of(self, row: str) -> int:
        """As the table numbers it, from 1."""
        return self._places.get(row) or self._places[mark_of(row)]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {row: number for number, row in enumerate(self.listed, 1)}

    @cached_property
    def filter(self) -> RowFilter | None:
        where = self.source.keys.where
        return RowFilter(self.source, where, self.titles) if where else None

    def get(self, row: str, column: str) -> str:
        return as_text(self.by_id[row].cells.get(column)) if row in self.by_id else ""

    def cells_of(self, rows: Sequence[str]) -> list[tuple[str, ...]]:
        """In the order of `titles`."""
        return [tuple(self.get(row, column) for column in self.titles) for row in rows]

    def is_blank(self, row: str) -> bool:
        return not any(self.get(row, column) for column in self.titles if column not in self.worked_out)

    def has_row(self, row: str) -> bool:
        return row in self.by_id

    def can_set(self, column: str) -> bool:
        return not self.locked and column in self.titles and column not in self.worked_out

    def why_locked(self, column: str) -> str:
        """Empty if its cells can be set."""
        return "" if self.can_set(column) else self.locked or self.worked_out.get(column, "This column is worked out.")

    def require_settable(self, column: str) -> None:
        if column not in self.titles:
            raise Gone(f"the column {quoted(column)}")
        if not self.can_set(column):
            raise error(self.why_locked(column))

    def require_row(self, row: str) -> None:
        if not self.has_row(row):
            raise Gone("that row")

    def marks_of(self, rows: Collection[str]) -> list[str]:
        """The written rows behind these, in the order of the file."""
        for row in rows:
            self.require_row(row)
        wanted = set(map(mark_of, rows))
        return [mark for mark in self.marks if mark in wanted]

    def set(self, row: str, column: str, value: str) -> None:
        self.set_cells({(row, column): value})

    def set_cells(self, texts: CellTexts) -> None:
        for row, column in texts:
            self.require_row(row)
            self.require_settable(column)
        changed = {cell: text for cell, text in texts.items() if text != self.get(*cell)}
        for (row, column), text in changed.items():
            if column in NAMING or not self._is_plainly_named(row):
                self.note_retyped(row, text)
        self._set_cells(changed)

    def note_retyped(self, row: str, text: str = "") -> None:
        """Its id may change, and so may those of its namesakes and of any that are called `text`."""
        self.source.files.retyped.setdefault(self.source.name, {}).setdefault(mark_of(row), set()).add(text)

    def note_namesakes(self) -> None:
        """They are numbered by their cells, so they may swap ids when a row or a column comes, goes or moves."""
        for row, piece in self.by_id.items():
            if piece.id.endswith("-2"):
                self.note_retyped(row)

    def insert(self, index: int, new: Sequence[str], texts: CellTexts) -> None:
        """Adds rows with these marks at that place in `marks`. `texts` are their cells."""
        raise error(self.locked)

    def copy_rows(self, copies: Mapping[str, str]) -> None:
        """Puts a copy of each, with its new mark, below the last of them."""
        raise error(self.locked)

    def arrange(self, marks: Sequence[str]) -> None:
        """Leaves just these rows, in this order."""
        raise error(self.locked)

    def add_column(self, title: str) -> None:
        raise error(self.locked)

    def rename_column(self, column: str, title: str) -> None:
        """Changes its header alone."""
        raise error(self.locked)

    def remove_column(self, column: str) -> None:
        raise error(self.locked)

    def _set_cells(self, texts: CellTexts) -> None:
        raise error(self.locked)

    def _is_plainly_named(self, row: str) -> bool:
        """Whether its other cells have no say in its id, as they have if it has no name, or a namesake."""
        name = next(filter(None, (self.get(row, column) for column in NAMING if self.can_set(column))), "")
        own = self.by_id[row].id if row in self.by_id else name
        return bool(name) and own in (name, slug(name)) and f"{own}-2" not in self._piece_ids

    @cached_property
    def _piece_ids(self) -> Collection[str]:
        return {row.id for row in self.rows}

    def _marks_of_pieces(self) -> list[str]:
        return [row.id.replace("/", "-") for row in self.rows]


def numbered_ids(marks: list[str]) -> list[str]:
    """`for` and a die's `count` make several rows from one that is written."""
    if len(set(marks)) == len(marks):
        return marks
    ids, uses = [], Counter[str]()
    for mark in marks:
        ids.append(f"{mark}/{uses[mark]}" if mark in uses else mark)
        uses[mark] += 1
    return ids


def mark_of(row: str) -> str:
    return row.partition("/")[0]


def renamed(names: Iterable[tuple[str, str]], column: str, title: str) -> dict[str, str]:
    """Titles by their names, with one of them changed in its place."""
    return dict((column_name(title), title) if name == column else (name, old) for name, old in names)
