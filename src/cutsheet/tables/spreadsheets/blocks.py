"""Where the tables of a sheet start: as `header` says, or as is plain, or else the user is asked."""

import itertools
from bisect import bisect_left
from collections.abc import Set
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Problem, error, quoted
from cutsheet.core.questions import Answer, answer, unmatched
from cutsheet.definition.sources import column_letters
from cutsheet.tables.data import NO_HEADER, DataKeys
from cutsheet.tables.doubts import Doubt, as_list, some_of
from cutsheet.tables.memory import TableMemory
from cutsheet.tables.spreadsheets.cells import Cells, folded, is_content, is_number, label, names_in, words_in
from cutsheet.tables.spreadsheets.header import (
    caption_of,
    doubtful_titles,
    find_header,
    is_sideways,
    known_headers,
    own_name,
    row_with,
    starts_table,
    support,
)
from cutsheet.tables.spreadsheets.worksheet import Worksheet


class HeadedRows(NamedTuple):
    """One header and its rows. A sheet may have several, one below another."""

    top: int  # 0 if the header is not in the sheet
    header: Cells
    body: list[int]
    titles: Set[int] = frozenset()  # the rows of `body` that stand above the header
    may_start_tables: Set[int] = frozenset()


def find_blocks(
    sheet: Worksheet, data: DataKeys, component: str, named: Set[str], memory: TableMemory | None = None
) -> list[HeadedRows]:
    """`named` are the columns that the game asks for. Raises a question if the header is in doubt."""
    memory = memory or TableMemory()
    if isinstance(data.header, tuple):
        tops = sorted({row for row in data.header if isinstance(row, int)})
        if empty := [top for top in tops if top not in sheet.rows]:
            message = f"`header` names row {empty[0]} of {sheet.budget.path.name}, which is empty"
            raise error(message, data.pos("header"), f"the header seems to be row {find_header(sheet)}")
        return _split(sheet, tops, data, False, memory) if tops else [_headless(sheet, list(map(str, data.header)))]
    top = row_with(sheet, data.header) if data.header else find_header(sheet, named)
    if not top:
        remedy = "give a cell of the header, the number of its row, or `none`"
        message = f"no row of {sheet.budget.path.name} has the cell {quoted(data.header)}"
        raise GameError(unmatched(Problem(message, data.pos("header"), remedy), component, "header"))
    if not data.header and is_sideways(sheet, top):
        message = f"the headers{sheet.of_sheet} run down the first column, and each piece must be a row"
        remedy = "copy the table, and paste it with Paste Special and Transpose; or if it is right, give `header`"
        raise error(message, sheet.pos(top), f"{remedy} under `data` this row's number, {top}")
    titles = [] if names_in(sheet.rows[top]) >= named and len(named) > 1 else doubtful_titles(sheet, top)
    if not data.header and len(sheet.rows) > 1 and (titles or support(sheet, top, named) <= 0):
        raise GameError(_doubt(sheet, top, titles, data, component).question())
    first, *others = _split(sheet, [top], data, True, memory)
    return [first._replace(body=titles + first.body, titles=set(titles)), *others]


def _split(sheet: Worksheet, tops: list[int], data: DataKeys, guessing: bool, memory: TableMemory) -> list[HeadedRows]:
    blocks, first = list[HeadedRows](), sheet.rows[tops[0]]
    more, kept = set(map(folded, data.more_headers)), set(map(folded, data.keep))
    numbers = sorted(sheet.rows)
    numbers, done = numbers[bisect_left(numbers, tops[0]) :], 0
    for number in sorted({*tops, *(numbers if more else _like_headers(sheet, numbers, memory) if guessing else ())}):
        at = bisect_left(numbers, number)
        if blocks:
            blocks[-1].body.extend(numbers[done:at])
        done = at + 1
        cells, starts = sheet.rows[number], None if guessing else False
        if number in tops or (more and folded(label(cells)) in more):
            starts = True
        elif guessing:
            is_new = cells != blocks[-1].header or caption_of(sheet, number)
            is_open = is_new and blocks[-1].body and not (kept and folded(label(cells)) in kept)
            starts = starts_table(sheet, number, first) if is_open else False
        if starts:
            if blocks and blocks[-1].body[-1:] == [caption_of(sheet, number)]:
                blocks[-1].body.pop()
            blocks.append(HeadedRows(number, cells, [], may_start_tables=(doubted := set[int]())))
        else:
            blocks[-1].body.append(number)
            doubted.update([number] if starts is None else [])
    blocks[-1].body.extend(numbers[done:])
    return blocks


def _like_headers(sheet: Worksheet, numbers: list[int], memory: TableMemory) -> list[int]:
    """The rows that could start another table, under the first, which is a header."""
    names, own = names_in(sheet.rows[numbers[0]]), memory.each(own_name, map(sheet.rows.__getitem__, numbers))
    return [
        number
        for number, name in itertools.compress(zip(numbers, own, strict=True), own)
        if name is True or name in names or not sheet.before(number) or caption_of(sheet, number)
    ]


def _headless(sheet: Worksheet, names: list[str]) -> HeadedRows:
    used = _used(sheet)
    used += range(used[-1] + 1, used[-1] + 1 + len(names) - len(used))
    return HeadedRows(0, dict(zip(used, names or _usual_names(len(used)), strict=False)), sorted(sheet.rows))


def _used(sheet: Worksheet) -> list[int]:
    return sorted({column for cells in sheet.rows.values() for column in cells})


def _usual_names(count: int) -> list[str]:
    return ["name", "text", *(f"column_{number}" for number in range(3, count + 1))][:count]


def _doubt(sheet: Worksheet, top: int, titles: list[int], data: DataKeys, component: str) -> Doubt:
    def headed(number: int, above: list[int]) -> Answer:
        cells = sheet.rows[number]
        plain = (label({0: text}) for text in words_in(cells).values() if text[0].isalpha() and len(text) < 60)
        names = (text for text in plain if text.lower() not in NO_HEADER and row_with(sheet, text) == number)
        keys = {"data.header": next(names, str(number))}
        keys |= {"data.skip": as_list(data.skip, (label(sheet.rows[row]) for row in above))} if above else {}
        rest = ", and the rows above it are no pieces" if number > min(sheet.rows) else ""
        return answer(f"{quoted(label(cells))} names the columns{rest}", component, keys)

    first = titles[0] if titles else top
    with_header = [headed(top, titles), *([headed(first, [])] if titles else [])]
    without = [answer(words, component, {"data.header": names}) for words, names in _ways_without(sheet).items()]
    is_likely = known_headers(sheet.rows[top]) > 1
    answers = with_header + without if is_likely else without + with_header
    finding = f"{sheet.row_name(first)}, {some_of([label(sheet.rows[first])])}, could be a piece"
    remedy = "put a row that names the columns, such as name and text, at the top"
    return Doubt(finding, "Which row is the header?", sheet.pos(first), answers, remedy)


def _ways_without(sheet: Worksheet) -> dict[str, str]:
    """What `header` could be if there is none. A column of small numbers may hold the copies."""
    used = _used(sheet)
    columns = [[cells[column] for cells in sheet.rows.values() if column in cells] for column in used]
    worded = [at for at, cells in enumerate(columns) if 2 * sum(map(is_number, cells)) < len(cells)]
    names = [f"column_{number}" for number in range(1, len(used) + 1)]
    longest = sorted(worded[1:], key=lambda at: -sum(map(is_content, columns[at])))
    for at, name in zip(worded[:1] + longest, ("name", "text"), strict=False):
        names[at] = name
    ways = {"There is no header": "none" if names == _usual_names(len(used)) or not worded else as_list(names)}
    counts = (at for at, cells in enumerate(columns) if all(cell.isdecimal() and len(cell) < 3 for cell in cells))
    for at in itertools.islice(counts, 2 if worded else 0):
        words = f"There is no header, and column {column_letters(used[at])} holds the copies"
        ways[words] = as_list([*names[:at], "count", *names[at + 1 :]])
    return ways
