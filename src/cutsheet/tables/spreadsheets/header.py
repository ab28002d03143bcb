"""Finds the rows of a sheet that are headers, and tells how sure that is."""

import itertools
import re
from collections.abc import Mapping

from cutsheet.definition.values import column_name, typed
from cutsheet.tables.spreadsheets.worksheet import TITLE_ROWS, Worksheet
from cutsheet.text.string_operations import styles_of

Cells = Mapping[int, str]

_USUAL_HEADERS = """id count qty quantity copies name title label card card_name text effect description rules ability
    type kind category suit rank cost value number points face front back image art picture icon color colour flavor
    flavour word phrase prompt question answer"""
_USUAL = frozenset(_USUAL_HEADERS.split())
_NEVER_A_PIECE = frozenset({"id", "name", "title", "text", "count", "qty", "card_name", "description", "effect"})
# These only confirm a header that was found by its place.
_OTHER_HEADERS = """term definition clue hint meaning translation item side deck file filename english french german
    result outcome symbol pips dots score price heading body quote illustration topic task challenge role character
    spanish italian nom titre texte effet carte mot réponse recto verso titel karte kartenname wirkung effekt
    beschreibung wort begriff frage antwort typ nombre título titulo texto efecto carta palabra pregunta respuesta
    descripción tipo nome titolo testo effetto parola domanda risposta descrizione efeito descrição naam tekst nazwa
    opis namn navn nimi название имя текст описание 名前 名称 效果 効果 이름"""
_HEADER_WORDS = _USUAL | frozenset(_OTHER_HEADERS.split())
_LONGEST_HEADER = 40  # characters: a longer cell is a sentence
_MOST_TITLES = 6  # more rows than this above a table are no mere heading
_FILE_NAME = re.compile(r".+\.[a-zA-Z]{3,4}")


def usual_headers(cells: Cells) -> int:
    """How many of the cells are headers that games often have. `Title:` is a label above the table, and is not."""
    return len(_USUAL & _names(cells))


def find_header(sheet: Worksheet) -> int:
    """The number of the first row that is not a title or a note above the table."""
    numbers = sorted(sheet.rows)[: 2 * TITLE_ROWS]
    for index, number in enumerate(numbers[:TITLE_ROWS]):
        if not _is_title(sheet, number, numbers[index + 1 :]):
            return number
    return numbers[0]


def later_headers(sheet: Worksheet, top: int) -> list[int]:
    """The rows below the first header that start another table. A repeat of a header does, if it has a caption."""
    numbers = [number for number in sorted(sheet.rows) if number >= top]
    tops, first = [top], _names(sheet.rows[top])
    for before, number in itertools.pairwise(numbers[:-1]):
        repeats = sheet.rows[number] == sheet.rows[tops[-1]] and not caption_of(sheet, number)
        if before != tops[-1] and not repeats and _starts_table(sheet, number, first):
            tops.append(number)
    return tops[1:]


def caption_of(sheet: Worksheet, top: int) -> int:
    """The row of one cell, after a blank row, that stands just above a header; else 0."""
    return top - 1 if len(sheet.rows.get(top - 1, {})) == 1 and top - 2 not in sheet.rows else 0


def is_table(sheet: Worksheet) -> bool:
    """Whether a sheet looks like rows of pieces, and not like notes."""
    header = find_header(sheet)
    return header < max(sheet.rows) and usual_headers(sheet.rows[header]) > 0


def is_sure_header(sheet: Worksheet, top: int) -> bool:
    """Whether the row is plainly a header, by its words or by how it differs from the rows below."""
    header = sheet.rows[top]
    against = sum(map(_is_content, header.values()))
    if usual := usual_headers(header):
        return not against or 4 * usual >= len(header)
    below = [cells for number, cells in sheet.rows.items() if number > top and cells != header]
    against += sum(any(cells.get(column) == text for cells in below) for column, text in header.items())
    worded = sum(map(_is_header_word, header.values()))
    stems = [re.sub(r"_?\d+$|_[a-z]$", "", name) for name in _names(header)]
    numbered = len(stems) > len(set(stems))  # Clue 1, Clue 2
    return worded + numbered + _contrasts(sheet, top, plainly=True) > 3 * against


def doubtful_titles(sheet: Worksheet, top: int) -> list[int]:
    """Those rows above the header that could be pieces as well as titles."""
    above, width = [number for number in sorted(sheet.rows) if number < top], _width(sheet.rows[top])
    words = [number for number in above if "".join(sheet.rows[number].values()).isalpha()]
    if len(above) > (_MOST_TITLES if width > 1 else 2) or len(words) > 2:
        return above

    def is_heading(number: int) -> bool:
        cells = sheet.rows[number]
        over_groups = number == top - 1 and _width(cells) < width and not any(map(_is_content, cells.values()))
        return _width(cells) == 1 or 2 * _width(cells) <= width or _is_label(cells) or over_groups

    return [number for number in above if not is_heading(number)]


def _is_title(sheet: Worksheet, number: int, below: list[int]) -> bool:
    cells = sheet.rows[number]
    usual, width = usual_headers(cells), _width(cells)
    if not below or usual == width:
        return False
    for between, later in enumerate(below[:TITLE_ROWS]):
        found, wide = usual_headers(sheet.rows[later]), _width(sheet.rows[later])
        has_rows = any(_width(sheet.rows[n]) > 1 and not _is_label(sheet.rows[n]) for n in below[:between])
        if found >= max(usual, 2) and wide > width and not (has_rows and _heads_rows(sheet, number)):
            return True
        if not usual and found == wide >= width and _stands_out(sheet, later, between):
            return True
    if usual > 1:
        return False
    typical = sorted(_width(sheet.rows[later]) for later in below)[len(below) // 2]
    set_apart = number + 1 not in sheet.rows or _is_label(cells)
    return width < typical and (set_apart or (not usual and 2 * width <= typical))


def _heads_rows(sheet: Worksheet, number: int) -> bool:
    """Whether the row is the header of a table of its own, though a wider table follows."""
    cells = sheet.rows[number]
    if len(cells) < 2 or len(_names(cells)) < len(cells) or number + 1 not in sheet.rows:
        return False
    return usual_headers(cells) > 1 or sum(map(_is_header_word, cells.values())) == len(cells)


def _stands_out(sheet: Worksheet, number: int, between: int) -> bool:
    """Whether a row of usual headers is more than a piece that happens to read so, as `Front,Back` may."""
    cells = sheet.rows[number]
    if _width(cells) == 1 or number - 1 not in sheet.rows:
        return number - 1 not in sheet.rows
    above = sheet.rows[number - 1]
    unlike = _width(above) < _width(cells) or _is_label(above)
    return not between or unlike or bool(_names(cells) & _NEVER_A_PIECE) or _contrasts(sheet, number) > 0


def _starts_table(sheet: Worksheet, number: int, first: set[str]) -> bool:
    """`first` are the names in the first header. A blank row above makes up for a weaker likeness."""
    cells = sheet.rows[number]
    if not _could_be_header(cells):
        return False
    names = _names(cells)
    shared, familiar, named = len(names & first), len(names & (_USUAL | first)), bool(names & _NEVER_A_PIECE)
    worded = sum(map(_is_header_word, cells.values()))
    if not (familiar or worded):
        return (
            _is_apart(sheet, number) and all(map(str.isalpha, cells.values())) and _alone_among_numbers(sheet, number)
        )
    if familiar >= 2 and 2 * familiar >= len(names) and (named or shared >= 2):
        return familiar == len(names) or number - 1 not in sheet.rows or _contrasts(sheet, number) > 0
    if not _is_apart(sheet, number):
        return False
    alike = named or shared > 0 or (2 * worded >= len(cells) and _heads_numbers(sheet, number))
    return (shared > 0 and worded == len(cells)) or (alike and _contrasts(sheet, number) > 0)


def _could_be_header(cells: Cells) -> bool:
    return len(cells) > 1 and not any(map(_is_content, cells.values())) and len(_names(cells)) == len(cells)


def _is_apart(sheet: Worksheet, number: int) -> bool:
    """Whether a blank row or a caption stands above the row."""
    return number - 1 not in sheet.rows or bool(caption_of(sheet, number))


def _heads_numbers(sheet: Worksheet, number: int) -> bool:
    """Whether a word in the row has a number below it."""
    below = sheet.rows.get(number + 1, {})
    return any(
        text.isalpha() and len(text) > 2 and below.get(at, "").isdecimal() for at, text in sheet.rows[number].items()
    )


def _alone_among_numbers(sheet: Worksheet, number: int) -> bool:
    """Whether the row has a word in a column that has only numbers, below the sheet's first header."""
    top = find_header(sheet)
    others = [cells for row, cells in sheet.rows.items() if top < row != number]
    return any(
        len(text) > 1
        and at in sheet.rows.get(number + 1, {})
        and all(cells.get(at, "0").isdecimal() for cells in others)
        for at, text in sheet.rows[number].items()
    )


def _contrasts(sheet: Worksheet, top: int, plainly: bool = False) -> int:
    """In how many columns most of the cells below are of another sort than this row's. They do not differ `plainly`
    from a short phrase by being sentences, or from a cost of X by being numbers."""
    rows = [sheet.rows[number] for number in range(top + 1, top + 5 * TITLE_ROWS) if number in sheet.rows]
    total = 0
    for column, text in sheet.rows[top].items():
        below = [cells[column] for cells in rows if column in cells]
        if below and not _is_content(text) and text not in below:
            content = 2 * sum(map(_is_content, below)) > len(below)
            is_phrase = len(sheet.rows[top]) == 1 or len(text.split()) > 2
            if plainly and (len(text) == 1 or (is_phrase and any(map(_is_sentence, below)))):
                content = False
            total += content or _is_typed_unlike(text, below)
    return total


def _is_typed_unlike(text: str, below: list[str]) -> bool:
    """Whether it is in lower case, in capitals or in bold, and the cells below it are not."""
    lower = text.islower() and not any(cell[0].islower() for cell in below) and below[0][0].isupper()
    upper = text.isupper() and len(text) > 4 and not any(cell.isupper() for cell in below)
    bold = bool(styles_of(text)[0].bold) and not any(styles_of(cell)[0].bold for cell in below)
    return lower or upper or bold


def _is_content(text: str) -> bool:
    """A number, a sentence or a file's name is seldom a header."""
    return _is_sentence(text) or isinstance(typed(text), int | float) or bool(_FILE_NAME.fullmatch(text))


def _is_sentence(text: str) -> bool:
    return len(text) > _LONGEST_HEADER or (text[-1] in ".!?。" and text.count(" ") > 0 and len(text) > 12)


def _is_header_word(text: str) -> bool:
    words = [word for word in column_name(text).split("_") if not word.isdecimal()]
    return bool(words) and all(word in _HEADER_WORDS or word.removesuffix("s") in _HEADER_WORDS for word in words)


def _is_label(cells: Cells) -> bool:
    return cells[min(cells)].endswith(":")


def _names(cells: Cells) -> set[str]:
    return {column_name(cell) for cell in cells.values() if len(cell) <= _LONGEST_HEADER and not cell.endswith(":")}


def _width(cells: Cells) -> int:
    return len(set(cells.values()))  # a merged cell counts once
