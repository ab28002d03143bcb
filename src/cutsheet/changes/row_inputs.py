"""Digests of cells: those of a piece's own row, and those of the tables that it reads."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from cutsheet.changes.hashing import short_digest, tuple_text
from cutsheet.core.progress import paced
from cutsheet.definition.languages import pairs
from cutsheet.definition.lookup import TABLES, part_at
from cutsheet.definition.values import Translated, as_text
from cutsheet.game.kinds.numbering import as_written
from cutsheet.game.model import Game
from cutsheet.tables.data import Row
from cutsheet.text.styled import StyledText

ROWS = "rows of "  # before `tables.NAME` or `components.NAME`, which is an input along with each `/ID` of it
DIGITS = 4  # of a digest
SURE_DIGITS = 14  # of one that `stats` knows a piece's cell by. It starts with the short one, which older records have


class RowsRead(NamedTuple):
    """Of `tables.NAME` or `components.NAME`, the row with that id and that column. One that is empty stands for all."""

    table: str
    row: str = ""
    column: str = ""


class TableRows:
    """The tables and components of a game, as rows that any piece may read."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.by_id, self.inputs = cache(self._table_rows), cache(self._listed_rows)

    def read_by(self, name: str, *path: str) -> Iterator[RowsRead]:
        """Those that a reference with this name and path reads."""
        if name == "components" and path[1:2] in ((), ("rows",)):
            wanted = (each for each in self._game.components if path[:1] in ((), (each,)))
            yield from (RowsRead(f"{name}.{each}") for each in wanted)
        for table, rows in self._game.listed_tables.items() if name == TABLES else ():
            if path[:1] in ((), (table,)):
                row = part_at(rows, path[1]) if path[1:] else None
                yield RowsRead(f"{name}.{table}", as_text(row["id"]) if row else "", "".join(path[2:3]))

    def _table_rows(self, table: str) -> dict[str, Row]:
        """By id, for a name such as `RowsRead` has."""
        name, _, own = table.partition(".")
        rows = self._game.tables[own] if name == TABLES else as_written(self._game.components[own].rows)
        return {row.id: row for row in rows}

    def _listed_rows(self, table: str) -> dict[str, str]:
        """Each row as `Inputs.cells` has those of a piece, and a digest of them all in their order."""
        listed = {}
        for row in paced(self.by_id(table).values()):
            listed[f"{ROWS}{table}/{row.id}"] = " ".join(f"{c}:{_cell_digest(row, c)}" for c in sorted(row.cells))
        return {ROWS + table: short_digest("\n".join(listed.values()), DIGITS)} | listed


def twin_columns(row: Row, language: str) -> dict[str, str]:
    """By the columns that they translate, though their cells be empty."""
    return {stem: name for name, stem in pairs(row.cells, language) if stem in row.cells}


def typed_in(row: Row, column: str, language: str, edited: Collection[str]) -> str:
    """The column in which a cell was changed. That is its twin, if the twin stands in for it, or was `edited` too and
    so stood in until now."""
    twins = [name for name, stem in pairs(row.cells, language) if stem == column]
    return next((name for name in reversed(twins) if row.cells[name] != "" or name in edited), column)


def stored_digests(cells: str) -> dict[str, str]:
    """What `Inputs.cells` gave, by column."""
    parts = (cell.rpartition(":") for cell in cells.split())
    return {column: digests for column, _, digests in parts}


def cell_digests(cells: str) -> dict[str, str]:
    """The same, as short as any record has them."""
    by_column = stored_digests(cells).items()
    return {column: "=".join(digest[:DIGITS] for digest in digests.split("=")) for column, digests in by_column}


def written_digest(cells: Sequence[Any], digits: int = DIGITS) -> str:
    return short_digest(f"[{', '.join(map(_encoded_cell, cells))}]", digits)


def result_digest(cells: Sequence[Any], digits: int = DIGITS) -> str:
    """Of cells that formulas give."""
    return "=" + short_digest(ascii(list(map(as_text, cells))), digits)


def written_cell(row: Row, column: str) -> Any:
    """As it was typed, or as its twin was: before a formula is worked out, or a keyword takes its translated name."""
    return row.formulas.get(column) or _with_own_keywords(row.cells[column])


def is_worked_out(row: Row, column: str) -> bool:
    return column in row.formulas or as_text(written_cell(row, column)) != as_text(row.cells[column])


def _with_own_keywords(cell: Any) -> Any:
    if type(cell) is list:
        return list(map(_with_own_keywords, cell))
    return cell.original if isinstance(cell, Translated) and cell.is_of_keywords else cell


def _cell_digest(row: Row, column: str) -> str:
    written = written_digest([written_cell(row, column)])
    return written + result_digest([row.cells[column]]) if column in row.formulas else written


def value_digest(value: object) -> str:
    """Of plain lists, tuples, text and numbers alone: the name of a class must never get into it."""
    return short_digest(ascii(value), DIGITS)


def _encoded_cell(cell: object) -> str:
    """Its text, and any formatting that a spreadsheet gave it. This encoding is frozen."""
    if not isinstance(cell, StyledText):
        return f"({as_text(cell)!a}, None)"
    runs = [
        f"({text!a}, Format(bold={bool(style.bold)}, italic={bool(style.italic)}, "
        f"underline={bool(style.underline)}, strike={bool(style.strike)}, "
        f"script={style.script!a}, color={style.color.hex if style.color else ''!a}))"
        for text, style, *_ in cell.spans
    ]
    return f"({as_text(cell)!a}, {tuple_text(runs)})"
