"""What a cell or a row is, by its look alone, and how a key names a row."""

import re
from collections.abc import Mapping
from functools import lru_cache

from cutsheet.definition.naming import column_name
from cutsheet.tables.spreadsheets.worksheet import Unreadable
from cutsheet.text.styled import StyledText

Cells = Mapping[int, str]  # the filled cells of a row, by column
Rows = Mapping[int, Cells]  # by number, from the top down

SKIPPED = "//"  # starts the header of a column that is only for the designer
LONGEST_HEADER = 40  # characters: a longer cell is a sentence

_NUMBER = re.compile(r"(?!x.*x)[x×$€£]? ?([-+−]?\d{1,15}(?:[.,]\d{1,20})?) ?[x×%$€£]?")
_FILE_NAME = re.compile(r".+\.[a-zA-Z]{3,4}")
_UNSAFE = re.compile(r'[\s$"`\\!%]+')  # in YAML or a shell


@lru_cache(maxsize=4096)
def _number(text: str) -> float | None:
    match = _NUMBER.fullmatch(text)
    return float(match[1].replace(",", ".").replace("−", "-")) if match else None


def numbers_in(cells: Cells) -> dict[int, float]:
    """A formula that has no result counts as 0."""
    found = {column: 0.0 if isinstance(text, Unreadable) else _number(text) for column, text in cells.items()}
    return {column: number for column, number in found.items() if number is not None}


def is_number(text: str) -> bool:
    return isinstance(text, Unreadable) or _number(text) is not None


def words_in(cells: Cells) -> dict[int, str]:
    return {column: text for column, text in cells.items() if not is_number(text)}


def is_sentence(text: str) -> bool:
    return len(text) > LONGEST_HEADER or (text[-1] in ".!?。" and " " in text and len(text) > 9)


def is_content(text: str) -> bool:
    """A number, a sentence or a file's name is seldom a header."""
    return is_number(text) or is_sentence(text) or bool(_FILE_NAME.fullmatch(text))


def names_in(cells: Cells) -> set[str]:
    """The columns that the row would name. `Title:` is a label, and names none."""
    return {column_name(text) for text in cells.values() if len(text) <= LONGEST_HEADER and not text.endswith(":")}


def is_struck(cells: Cells) -> bool:
    """Whether a line runs through all its words."""
    texts = (words_in(cells) or cells).values()
    return all(isinstance(text, StyledText) and all(span.style.strike for span in text.spans) for text in texts)


def width(cells: Cells) -> int:
    return len(set(cells.values()))  # a merged cell counts once


def as_typed(cells: Cells, any_number: bool = False) -> str:
    """A row by what it holds: `Total, 5`, or with `any_number` `Total, #`."""
    texts = (text for _, text in sorted(cells.items()))
    return ", ".join("#" if (any_number and is_number(t)) or isinstance(t, Unreadable) else t[:60] for t in texts)


def label(cells: Cells, any_number: bool = False) -> str:
    """The same as `skip` and `keep` name it, which is safe in any shell."""
    return _UNSAFE.sub(" ", as_typed(cells, any_number)).strip() or "?"


def folded(name: str) -> str:
    """A row's label, as it is compared."""
    return _UNSAFE.sub("", name).casefold()
