"""Which rows of a sheet are headers. Each of the first rows is tried, and judged by how unlike a piece it is."""

import re
from collections.abc import Iterable, Sequence, Set

from cutsheet.definition.naming import column_name
from cutsheet.tables.parts import DESCRIBING, NAMING, PART_COLUMNS
from cutsheet.tables.spreadsheets.cells import Cells, folded, is_content, is_number, is_sentence, names_in, width
from cutsheet.tables.spreadsheets.worksheet import TITLE_ROWS, Worksheet
from cutsheet.text.string_operations import styles_of

_NEVER_A_PIECE = frozenset({"id", "text", "count", "qty", "quantity", "copies", "description", "effect"})
_OTHERS = {"face", "side", "item", "clue", "file", "english", "french", "german", "spanish", "typ", "tipo", "anzahl"}
_KNOWN = NAMING | DESCRIBING | _NEVER_A_PIECE | _OTHERS | PART_COLUMNS
_MOST_TITLES = 6  # more rows than this above a table are no mere heading


def header_words(text: str) -> list[str]:
    """`CardNames 2` is `card` and `name`."""
    words = column_name(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", text[:100])).split("_")
    return [word if word in _KNOWN else word.removesuffix("s") for word in words if not word.isdecimal()]


def known_headers(cells: Cells) -> int:
    """How many of the cells are headers that games often have."""
    worded = (header_words(text) for text in set(cells.values()) if not text.endswith(":") and not is_content(text))
    return sum(bool(words) and _KNOWN.issuperset(words) for words in worded)


def find_header(sheet: Worksheet, named: Set[str] = frozenset()) -> int:
    """The number of the first row that passes for the header of the rows below it; else of the first that is as wide
    as they are. `named` are the columns that the game asks for."""
    numbers = sorted(sheet.rows)[: 2 * TITLE_ROWS]
    widths = [width(sheet.rows[number]) for number in numbers]
    typical = sorted(widths)[len(widths) // 2]
    full = [number for number in numbers if _is_full(sheet.rows[number], typical)]
    for index, number in enumerate(numbers[: min(TITLE_ROWS, len(numbers) - 1)]):
        if (found := support(sheet, number, named)) > 0 and (number in full or sheet.after(number)):
            as_wide = (n for n in numbers[index + 1 :] if n in full or width(sheet.rows[n]) >= widths[index] > 1)
            first_piece = next((n for n in as_wide if not _is_label(sheet.rows[n])), numbers[-1])
            rivals = (n for n in numbers[index + 1 : -1] if n <= first_piece and width(sheet.rows[n]) >= widths[index])
            if all(support(sheet, rival, named) + (number not in full) <= found for rival in rivals):
                return _below_tally(sheet, number, numbers[index + 1 : TITLE_ROWS]) or number
    return next(iter(full), numbers[0])


def _below_tally(sheet: Worksheet, top: int, numbers: list[int]) -> int:
    """A header that names pieces, after a blank row, if the one at `top` names none; else 0."""
    if not names_in(sheet.rows[top]).isdisjoint(NAMING | DESCRIBING):
        return 0
    headers = (n for n in numbers if not sheet.before(n) and sheet.after(n) and is_telling(sheet.rows[n]))
    return next((number for number in headers if names_in(sheet.rows[number]) & NAMING), 0)


def _is_full(cells: Cells, typical: int) -> bool:
    """As a header or a piece is, and a title is not."""
    return (2 * width(cells) > typical or known_headers(cells) == len(cells) > 1) and not _is_label(cells)


def support(sheet: Worksheet, top: int, named: Set[str] = frozenset()) -> int:
    """The evidence that a row is a header, less the evidence that it is a piece."""
    cells, below = sheet.rows[top], _below(sheet, top)
    against = sum(map(is_content, cells.values()))
    known = max(known_headers(cells), len(names_in(cells) & named))
    if any(_is_in_series(text, (row.get(column, "") for row in below)) for column, text in cells.items()):
        known -= bool(known)
    if not known:
        against += sum(any(row.get(column) == text for row in below) for column, text in cells.items())
    stems = [re.sub(r"_?\d+$|_[a-z]$", "", name) for name in names_in(cells)]
    numbered = len(stems) > len(set(stems))  # Clue 1, Clue 2
    found = 2 * known + numbered + contrasts(cells, below)
    return found - (1 if known > 1 or names_in(cells) & (named | _NEVER_A_PIECE) else 3) * against


def _is_in_series(text: str, others: Iterable[str]) -> bool:
    """As `Card 1` is, above `Card 2`."""
    stem = text.rstrip("0123456789")
    return stem not in (text, "") and any(other.rstrip("0123456789") == stem for other in others)


def contrasts(cells: Cells, below: Sequence[Cells]) -> int:
    """In how many columns most of the cells below are of another sort than this row's. A phrase is like a sentence,
    and a cost of X is like a number."""
    total = 0
    for column, text in cells.items():
        others = [row[column] for row in below if column in row]
        if others and not is_content(text) and text not in others:
            is_phrase = len(cells) == 1 or len(text.split()) > 2
            is_alike = len(text) == 1 or (is_phrase and any(map(is_sentence, others)))
            total += (not is_alike and 2 * sum(map(is_content, others)) > len(others)) or stands_out(text, others)
    return total


def stands_out(text: str, others: Sequence[str]) -> bool:
    """Whether it is in lower case, in capitals or in bold, and the others are not."""
    lower = text.islower() and not any(cell[0].islower() for cell in others) and others[0][0].isupper()
    upper = text.isupper() and len(text) > 3 and not any(cell.isupper() for cell in others)
    bold = bool(styles_of(text)[0].bold) and not any(styles_of(cell)[0].bold for cell in others)
    return lower or upper or bold


def doubtful_titles(sheet: Worksheet, top: int) -> list[int]:
    """Those rows above the header that could be pieces as well as titles."""
    header, above = sheet.rows[top], [number for number in sorted(sheet.rows) if number < top]
    words = [number for number in above if "".join(sheet.rows[number].values()).isalpha()]
    is_apart = not sheet.before(top)
    is_plain = is_apart or (len(header) > 1 and (known_headers(header) or support(sheet, top) > 1))
    if not is_plain or len(above) > (_MOST_TITLES if len(header) > 1 else 2) or len(words) > 2:
        return above

    wider = [number for number in above if width(sheet.rows[number]) > 1 and not _is_label(sheet.rows[number])]

    def is_title(number: int) -> bool:
        cells = sheet.rows[number]
        over_groups = (
            number == sheet.before(top) and width(cells) < len(header) and not any(map(is_content, cells.values()))
        )
        is_narrow = width(cells) == 1 or (2 * width(cells) <= width(header) and wider == [number])
        return is_narrow or _is_label(cells) or over_groups or (is_apart and len(above) == 1 and is_telling(header))

    return [number for number in above if not is_title(number)]


def is_telling(cells: Cells) -> bool:
    """Whether the row has several headers, of which one would never be the words of a piece."""
    return known_headers(cells) > 1 and not _NEVER_A_PIECE.isdisjoint(names_in(cells))


def is_sideways(sheet: Worksheet, top: int) -> bool:
    """Whether the headers run down the first column, with a piece in each of the others."""
    header = sheet.rows[top]
    if len(header) < 3 or known_headers(header) > 1:
        return False
    down = {number: cells[min(header)] for number, cells in sheet.rows.items() if min(header) in cells}
    known = known_headers(down) if len(down) <= 2 * TITLE_ROWS else 0
    return known > 1 and (3 if is_telling(down) else 1.5) * known >= len(down)


def starts_table(sheet: Worksheet, number: int, header: Cells) -> bool | None:
    """Whether a row further down is the header of another table of pieces; None if that is in doubt."""
    cells = sheet.rows[number]
    if len(cells) < 2 or any(map(is_content, cells.values())) or not sheet.after(number):
        return False
    names, first = names_in(cells), names_in(header)
    shared, is_apart = len(names & first), not sheet.before(number) or bool(caption_of(sheet, number))
    is_familiar = all(column_name(text) in first or known_headers({0: text}) for text in cells.values())
    if not (is_apart or is_familiar):
        return False
    is_unlike = is_telling(cells) or _heads_numbers(sheet, number)
    if shared > 1 and is_unlike and names >= (first & (NAMING | DESCRIBING) or first):  # as a tally's header is not
        return True
    return None if is_unlike or (is_familiar and shared + is_apart > 1) else False


def own_name(cells: Cells) -> str | bool:
    """A column that the row would name, and that games seldom have. False if it cannot be a header at all, and True
    if all its names are common. With it, `starts_table` need be asked of few rows."""
    if len(cells) < 2 or any(map(is_content, cells.values())):
        return False
    return next((column_name(text) for text in cells.values() if not known_headers({0: text})), True) or True


def _heads_numbers(sheet: Worksheet, number: int) -> bool:
    """Whether one of the row's words has only numbers below it."""
    rows = [number]
    while len(rows) < TITLE_ROWS and (row := sheet.after(rows[-1])):
        rows.append(row)
    columns = ([sheet.rows[row][at] for row in rows if at in sheet.rows[row]] for at in sheet.rows[number])
    return any(len(word) > 1 and below and all(map(is_number, below)) for word, *below in columns)


def caption_of(sheet: Worksheet, top: int) -> int:
    """The row of one cell, after a blank row, that stands just above a header; else 0."""
    row = sheet.before(top)
    return row if row and len(sheet.rows[row]) == 1 and not sheet.before(row) else 0


def row_with(sheet: Worksheet, text: str) -> int:
    """The first row that has this cell; else 0."""
    return next((n for n in sorted(sheet.rows) if folded(text) in map(folded, sheet.rows[n].values())), 0)


def _below(sheet: Worksheet, top: int) -> list[Cells]:
    rows = (sheet.rows.get(number) for number in range(top + 1, top + 5 * TITLE_ROWS))
    return [row for row in rows if row and row != sheet.rows[top]]


def _is_label(cells: Cells) -> bool:
    return cells[min(cells)].endswith(":")
