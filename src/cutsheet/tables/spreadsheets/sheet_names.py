"""Finds a sheet by its name, which may have changed on its way from Google Sheets into a workbook."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cutsheet.definition.values import column_name
from cutsheet.tables.spreadsheets.worksheet import Worksheet

LONGEST_NAME = 31
RENAME = (
    f"rename the tabs so that their first {LONGEST_NAME} characters differ in a letter, and save or pull them again"
)

_FORBIDDEN = re.compile(r"[\\/?*:\[\]]")
_COUNTER = re.compile(r"\d+\)?$")  # which tells apart two names that have become one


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
