"""A piece's name and text in plain words, for players to search by."""

from __future__ import annotations

from typing import NamedTuple

from cutsheet.definition.data import Row
from cutsheet.definition.parts import COLUMNS
from cutsheet.definition.values import as_text
from cutsheet.scene import Group, Text
from cutsheet.text.rich import plain_words
from cutsheet.visitor import leaves


class Caption(NamedTuple):
    name: str
    text: str = ""


def caption(row: Row, face: Group, markup: str) -> Caption:
    """The name is the row's, or else its id. The text is its other cells, but only those that the face prints: a
    designer's notes, and columns in other languages, are not for players."""
    cells = {
        column: plain_words(as_text(value), markup).strip() for column, value in row.cells.items() if column != "id"
    }
    name = next((cells.pop(column) for column in COLUMNS["name"] if cells.get(column)), row.id)
    printed = _letters("".join(item.text for item, _ in leaves(face) if isinstance(item, Text)))
    shown = (text for text in cells.values() if text != name and _is_printed(text, printed))
    return Caption(" ".join(name.split()), "\n".join(dict.fromkeys(shown)))


def _is_printed(text: str, printed: str) -> bool:
    """Half of its letters are enough, since an icon's name is in the text and not in the print."""
    words = [_letters(word) for word in text.split()]
    found = sum(len(word) for word in words if word in printed)
    return found > 0 and 2 * found >= sum(map(len, words))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))
