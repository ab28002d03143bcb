"""Which sheet of a workbook is meant: by its name, which Google Sheets may have changed, or as it holds pieces."""

import re
from collections.abc import Sequence

from cutsheet.core.diagnostics import Report, error, format_list, quoted, suggest
from cutsheet.definition.values import column_name
from cutsheet.tables.data import DataKeys
from cutsheet.tables.guesses import KeyLocation
from cutsheet.tables.spreadsheets.header import find_header, is_sure_header, is_table
from cutsheet.tables.spreadsheets.table import SKIPPED
from cutsheet.tables.spreadsheets.worksheet import Worksheet

_ASIDES = """tally tallies stats statistics summary totals counts analysis balance balancing distribution pivot lookup
    lookups validation dropdowns settings config changelog changes history todo to_do readme read_me instructions
    notes feedback playtests playtest_log budget"""
_ASIDE_NAMES = frozenset(_ASIDES.split())
_SPARE = re.compile(r"^(copy_of|kopie_von|copie_de)_|(^|_)(old|copy|backup|archived?|unused|cut|drafts?|ideas)(_\d+)?$")
_FIGURES = frozenset({"total", "sum", "average", "avg", "mean", "percent", "percentage", "share", "ratio"})
LONGEST_NAME = 31
RENAME = (
    f"rename the tabs so that their first {LONGEST_NAME} characters differ in a letter, and save or pull them again"
)

_FORBIDDEN = re.compile(r"[\\/?*:\[\]]")
_COUNTER = re.compile(r"\d+\)?$")  # which tells apart two names that have become one


def choose_sheet(sheets: list[Worksheet], data: DataKeys, settings: KeyLocation, report: Report) -> Worksheet:
    """The one that `sheet` names, else the one named like the component, else the only one that holds pieces."""
    file, pos = quoted(sheets[0].budget.path.name), data.pos("file")
    if data.sheet and not sheets[0].name:
        raise error(f"{file} is not a workbook, so it has no sheets", pos, "remove `sheet`")
    named = sheets_called(sheets, data.sheet or settings.component)
    if len(named) > 1 and data.sheet:
        names = format_list((quoted(sheet.name) for sheet in named), "or")
        message = f"{quoted(data.sheet, 100)} could be the sheet {names} of {file}"
        raise error(message, data.pos("sheet"), f"{RENAME}; or give the name that it has in the workbook")
    if len(named) == 1 or (named and column_name(named[0].name) == column_name(settings.component)):
        return named[0]
    if data.sheet:
        hint = suggest(data.sheet, (sheet.name for sheet in sheets), "sheets")
        raise error(f"{file} has no sheet called {quoted(data.sheet)} with cells in it", pos, hint)
    if len(visible := visible_sheets(sheets)) == 1:
        return visible[0]
    tables = [sheet for sheet in visible if is_table(sheet)]
    tables = tables if len(tables) == 1 else piece_sheets(visible)
    message = f"{file} has the sheets {format_list(quoted(sheet.name) for sheet in visible)}"
    remedy = f"say which to read: {settings.give('data.sheet', tables[0].name)}"
    if len(tables) > 1:
        raise error(message, pos, remedy)
    report.warn(f"{message}; {quoted(tables[0].name)} was read", pos, remedy)
    return tables[0]


def visible_sheets(sheets: list[Worksheet]) -> list[Worksheet]:
    return [sheet for sheet in sheets if not sheet.hidden] or sheets


def piece_sheets(sheets: list[Worksheet]) -> list[Worksheet]:
    """Those that look most like tables of pieces. Each test is applied only if some sheet passes it."""
    for test in (_has_rows, is_table, _has_sure_header, _has_distinct_headers, _is_no_aside):
        sheets = list(filter(test, sheets)) or sheets
    return sheets


def may_be_figures(sheet: Worksheet) -> bool:
    """Whether a table could be figures about the pieces: it has sums, or nothing but kinds and their numbers."""
    names = set(map(column_name, sheet.rows[find_header(sheet)].values()))
    summed = any(_FIGURES.intersection(name.split("_")) for name in names) and not names & {"text", "effect", "front"}
    return summed or names <= {"type", "kind", "category", "cost", "suit", "color", "colour", "count", "qty", "number"}


def may_be_spare(sheet: Worksheet) -> bool:
    """Whether a table's name says that it is a copy or an old one, or it lists people."""
    names = set(map(column_name, sheet.rows[find_header(sheet)].values()))
    return bool(_SPARE.search(column_name(sheet.name)) or names & {"email", "e_mail", "phone"})


def _has_rows(sheet: Worksheet) -> bool:
    return find_header(sheet) < max(sheet.rows)


def _has_sure_header(sheet: Worksheet) -> bool:
    return is_table(sheet) or is_sure_header(sheet, find_header(sheet))


def _has_distinct_headers(sheet: Worksheet) -> bool:
    names = [column_name(text) for text in sheet.rows[find_header(sheet)].values() if not text.startswith(SKIPPED)]
    return len(set(names)) == len(names)


def _is_no_aside(sheet: Worksheet) -> bool:
    name = column_name(sheet.name)
    return name not in _ASIDE_NAMES and name.rpartition("_")[2] not in ("stats", "tally", "summary", "totals")


def sheets_called(sheets: Sequence[Worksheet], name: str) -> list[Worksheet]:
    """The sheets that a name may mean. Its exact spelling comes first, then its words, and last what is left of it
    when it is cut short and loses the characters that a workbook cannot hold."""
    if exact := [sheet for sheet in sheets if sheet.name == name]:
        return exact
    if alike := [sheet for sheet in sheets if column_name(sheet.name) == column_name(name)]:
        return alike
    if len(name.encode("utf-16-le", "ignore")) <= 2 * LONGEST_NAME and not _FORBIDDEN.search(name):
        return []
    spellings = name, _FORBIDDEN.sub("", name)  # such characters are replaced by another, or dropped
    left = {letters(cut) for spelling in spellings for cut in _cuts(spelling)}
    found = [sheet for sheet in sheets if letters(sheet.name) in left]
    if len(found) == 1 and not _COUNTER.search(found[0].name):
        found += [sheet for sheet in sheets if _is_numbered_twin(sheet.name, name)]
    return found


def letters(name: str) -> str:
    return column_name(name).replace("_", "")


def _cuts(name: str) -> tuple[str, str]:
    """A program may count an emoji as one character, or as two."""
    return name[:LONGEST_NAME], name.encode("utf-16-le", "ignore")[: 2 * LONGEST_NAME].decode("utf-16-le", "ignore")


def _is_numbered_twin(other: str, name: str) -> bool:
    is_cut = min(len(other), len(name)) >= LONGEST_NAME
    return is_cut and bool(_COUNTER.search(other)) and letters(name).startswith(letters(_COUNTER.sub("", other)))
