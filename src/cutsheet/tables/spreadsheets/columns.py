"""Which columns of a sheet belong to its table. Beside it may stand a tally, a second table or stray text."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from cutsheet.core.grouping import group_by
from cutsheet.definition.naming import column_name
from cutsheet.tables.memory import TableMemory
from cutsheet.tables.spreadsheets.cells import SKIPPED, Cells, Rows, names_in, numbers_in, width
from cutsheet.tables.spreadsheets.figures import Tallies
from cutsheet.tables.spreadsheets.worksheet import FormulaKind, Worksheet


class Columns(NamedTuple):
    tables: list[dict[int, str]]  # the header of each table. No two of its names are alike
    beside: list[str]  # those in the first table that may be no part of it
    unheaded: list[int]  # those with no header, whose text may be meant for the pieces


def within(rows: Rows, columns: Sequence[int] | Cells, memory: TableMemory) -> Rows:
    """The rows that have something in these columns, and only that."""
    wanted = set(columns)
    if wanted.issuperset(set[int]().union(*rows.values())):
        return rows
    return {
        number: cells for number, cells in zip(rows, memory.each(_cut, rows.values(), wanted), strict=True) if cells
    }


def _cut(cells: Cells, columns: Set[int]) -> Cells:
    return {column: text for column, text in cells.items() if column in columns}


def sort_columns(sheet: Worksheet, top: int, header: Cells, rows: Rows, memory: TableMemory) -> Columns:
    """Empty columns part a sheet into runs. The fullest is the table, and each other is judged against it."""
    used = set(header).union(*rows.values())
    runs = [part for run in _runs(sorted(used), header) for part in _without_tally(run, header, rows, memory)]
    filled = Counter(itertools.chain(header, *rows.values()) if runs[1:] else ())
    main = max(runs, key=lambda run: (run[0] in header, sum(filled[column] for column in run)))
    own, pieces = _headed(header, main), within(rows, main, memory) if runs[1:] else rows
    tallies = Tallies(own, pieces.values() if runs[1:] else ())
    joined, twins, beside, unheaded = dict(own), list[dict[int, str]](), list[int](), list[int]()
    for run in (run for run in runs if run is not main):
        names, cells = _headed(header, run), within(rows, run, memory)
        if len(names) > 1 and names_in(names) == names_in(own):
            twins.append(names)
        elif (belongs := _belongs(sheet, run[0] in header, cells, pieces, tallies)) is not False:
            joined |= names
            (beside if run[0] in header else unheaded).extend([] if belongs else run)
    first, *others = (_told_apart(sheet, top, each, rows, own) for each in (joined, *twins))
    return Columns([first, *others], [first[column] for column in beside if column in first], unheaded)


def _belongs(sheet: Worksheet, has_header: bool, cells: Rows, pieces: Rows, tallies: Tallies) -> bool | None:
    """Whether a run's cells are part of the pieces in the same rows; None if that is in doubt."""
    formulas = [kind for n in cells for column, kind in sheet.formulas.get(n, {}).items() if column in cells[n]]
    runs_over = not cells.keys() <= pieces.keys()
    lines_up = has_header and not runs_over and 5 * len(cells) >= 4 * len(pieces)
    if tallies.are_in(cells.values()) or (set(formulas) - {FormulaKind.PLAIN} and not lines_up):
        return False
    numbers = sum(len(numbers_in(row)) for row in cells.values())
    if not has_header:
        is_worked_out = len(formulas) == numbers == sum(map(len, cells.values()))
        return False if is_worked_out or _numbers_the_rows(cells) else None
    return None if runs_over or (numbers and not lines_up) or tallies.are_named_in(cells.values()) else True


def _runs(columns: list[int], header: Cells) -> Iterator[list[int]]:
    """Neighbours that all have a header, or of which none has."""
    for _, run in itertools.groupby(enumerate(columns), lambda each: (each[1] - each[0], each[1] in header)):
        yield [column for _, column in run]


def _without_tally(run: list[int], header: Cells, rows: Rows, memory: TableMemory) -> list[list[int]]:
    """A tally may touch the table, and then starts with the name of the column that it counts."""
    first: dict[str, int] = {}
    at = next((at for at, c in enumerate(run) if c in header and first.setdefault(column_name(header[c]), c) != c), 0)
    own, rest = run[:at], run[at:]
    tallies = Tallies(_headed(header, own), within(rows, own, memory).values()) if at else None
    return [own, rest] if tallies and tallies.are_named_in(within(rows, rest, memory).values()) else [run]


def _headed(header: Cells, run: list[int]) -> dict[int, str]:
    return {column: header[column] for column in run if column in header and not header[column].startswith(SKIPPED)}


def _told_apart(sheet: Worksheet, top: int, header: Cells, rows: Rows, main: Cells) -> dict[int, str]:
    """Columns with one name are called after the headings above them, as `Gives Rope`, or else `Rope` and `Rope 2`.
    A column that only repeats another, as merged cells do, is left out."""
    above, names = sheet.rows.get(top - 1, {}), dict[int, str]()
    taken = set(map(column_name, header.values()))
    order = sorted(header, key=lambda column: (column not in main, column))
    for first, *rest in group_by(order, lambda column: column_name(header[column])).values():
        rest = [column for column in rest if any(row.get(column) != row.get(first) for row in rows.values())]
        alike = [first, *rest]
        groups = [above.get(max((c for c in above if c <= column), default=0), "") for column in alike] if rest else []
        if rest and all(groups) and width(dict(enumerate(groups))) == len(alike):
            names |= {column: f"{group} {header[column]}" for column, group in zip(alike, groups, strict=True)}
        else:
            free = (n for n in itertools.count(2) if column_name(f"{header[first]} {n}") not in taken)
            names |= {first: header[first]} | {c: f"{header[c]} {n}" for c, n in zip(rest, free, strict=False)}
    return dict(sorted(names.items()))


def _numbers_the_rows(rows: Rows) -> bool:
    """Data tools write a first column of row numbers, with no header."""
    return any(list(rows.values()) == [{1: str(start + i)} for i in range(len(rows))] for start in (0, 1))
