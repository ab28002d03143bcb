"""Which sheet of a workbook is meant: by its name, which Google Sheets may have changed, or as it holds pieces."""

import re
from collections.abc import Sequence

from cutsheet.core.diagnostics import GameError, Pos, Problem, error, format_list, quoted, suggest
from cutsheet.core.questions import answer, unmatched
from cutsheet.definition.naming import column_name
from cutsheet.tables.data import DataKeys
from cutsheet.tables.doubts import Doubt, Uses, some_of
from cutsheet.tables.spreadsheets.cells import names_in
from cutsheet.tables.spreadsheets.decks import judge_sheets
from cutsheet.tables.spreadsheets.header import find_header
from cutsheet.tables.spreadsheets.worksheet import Worksheet

LONGEST_NAME = 31
RENAME = (
    f"rename the tabs so that their first {LONGEST_NAME} characters differ in a letter, and save or pull them again"
)

_FORBIDDEN = re.compile(r"[\\/?*:\[\]]")
_COUNTER = re.compile(r"\d+\)?$")  # which tells apart two names that have become one


def choose_sheet(sheets: list[Worksheet], data: DataKeys, component: str, uses: Uses) -> Worksheet:
    """The one that `sheet` names, else the one named like the component, else the only one that fits."""
    file, pos = quoted(sheets[0].budget.path.name), data.pos("file")
    if data.sheet and not sheets[0].name:
        raise error(f"{file} is not a workbook, so it has no sheets", pos, "remove `sheet`")
    named = sheets_called(sheets, data.sheet or component)
    if len(named) > 1 and data.sheet:
        names = format_list((quoted(sheet.name) for sheet in named), "or")
        message = f"{quoted(data.sheet, 100)} could be the sheet {names} of {file}"
        raise error(message, data.pos("sheet"), f"{RENAME}; or give the name that it has in the workbook")
    if len(named) == 1 or (named and column_name(named[0].name) == column_name(component)):
        return named[0]
    if data.sheet:
        hint = suggest(data.sheet, (sheet.name for sheet in sheets), "sheets")
        problem = Problem(f"{file} has no sheet called {quoted(data.sheet)} with cells in it", pos, hint)
        raise GameError(unmatched(problem, component, "sheet"))
    return _only_fitting(sheets, component, uses, pos)


def _only_fitting(sheets: list[Worksheet], component: str, uses: Uses, pos: Pos) -> Worksheet:
    """The visible one that has most of the columns that the game asks for, and holds pieces. Else it asks."""
    file = quoted(sheets[0].budget.path.name)
    visible = [sheet for sheet in sheets if not sheet.hidden] or sheets
    found = [len(names_in(sheet.rows[find_header(sheet, uses.columns)]) & uses.columns) for sheet in visible]
    fitting = {sheet.name: sheet for sheet, count in zip(visible, found, strict=True) if count == max(found)}
    verdicts = judge_sheets(list(fitting.values()))
    names = [name for wanted in (True, None) for name, verdict in verdicts.items() if verdict is wanted]
    if len(names) == 1:
        return fitting[names[0]]
    answers = [answer(f"The sheet {quoted(name)}", component, {"data.sheet": name}) for name in names]
    ask, remedy = f"Which holds the rows of {quoted(component)}?", "name another as the `sheet` of its `data`"
    raise GameError(Doubt(f"{file} has the sheets {some_of(names)}", ask, pos, answers, remedy).question())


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
