"""CSV and its kin. The separator is the one that makes the best table of the first rows."""

import csv
import itertools
import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.core.differences import common_ends
from cutsheet.tables.spreadsheets.header import find_header, known_headers
from cutsheet.tables.spreadsheets.worksheet import MAX_CELLS, MAX_CHARACTERS, MAX_ROWS, TITLE_ROWS, Budget, Worksheet

T = TypeVar("T")

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # for a list of one column, whose commas are text
_SAMPLE = 200_000  # characters that the separator is chosen on
_MAX_LINES = 1_100_000  # a spreadsheet may save all of its 1,048,576 rows, though they are empty
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
_LINE = re.compile(r"(?=.)[^\r\n]*(?:\r\n?|\n)?", re.DOTALL)
_FENCE = re.compile(r"```\w*(?=[\r\n])")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how exporters stop Excel from making 7 of 007


class _Record(NamedTuple):
    line: int
    cells: list[str]
    start: int = 0  # in the text


class DelimitedFile(NamedTuple):
    """A sheet, with what it takes to read the next version of its file quickly."""

    sheet: Worksheet
    text: str
    separator: str
    starts: list[int]  # of the rows in `sheet.widths`
    whole: str = ""  # the text with any marks and fences round it


_LATEST: deque[tuple[tuple[Path, str], Worksheet]] = deque(maxlen=3)


def read_delimited(text: str, path: Path) -> Worksheet:
    """The editor asks for the same sheet after the loader, so neither may change it."""
    known = (sheet for asked, sheet in list(_LATEST) if asked == (path, text))
    return next(known, None) or read_delimited_file(text, path).sheet


def read_delimited_file(text: str, path: Path, earlier: DelimitedFile | None = None) -> DelimitedFile:
    """The rows before and after what has changed since `earlier` are not read again, but shared with it."""
    file = earlier if earlier and earlier.whole == text else _read(text, path, earlier)._replace(whole=text)
    _LATEST.append(((path, text), file.sheet))
    return file


def _read(text: str, path: Path, earlier: DelimitedFile | None) -> DelimitedFile:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if fenced := _FENCE.match(text):  # pasted from a chat or a wiki
        text = text[fenced.end() :].rstrip().removesuffix("```")
    if re.match(r"\s*<(!doctype|html|\?xml)", text[:200], re.IGNORECASE):
        raise error("this is a web page or XML, not a table", Pos(path), "download or save the sheet as CSV")
    if len(text) > _MAX_LINES and max(text.count(end) if end in text else 0 for end in "\r\n") > _MAX_LINES:
        raise error(f"this file has more than {_MAX_LINES:,} lines", Pos(path), "split it")
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _choose_separator(text[:_SAMPLE], path)
    if earlier and earlier.separator == separator and earlier.sheet.quoted:
        with suppress(GameError):  # a reading from the top tells what is wrong, or finds that quotes are plain text
            if file := _with_changes(earlier, text, path):
                return file
    starts: list[int] = []
    try:
        sheet = _sheet(_records(text, separator, path, strict=True), path, starts)
    except _BadQuotes:
        if separator not in ("\t", _NO_SEPARATOR):
            raise
        # Online spreadsheets write tabs, and people write lists, with no quoting at all.
        sheet = _sheet(_records(text, separator, path, quoted=False), path, starts := [])
        sheet.quoted = False
    sheet.separator = "" if separator == _NO_SEPARATOR else separator
    return DelimitedFile(sheet, text, separator, starts)


def _with_changes(earlier: DelimitedFile, text: str, path: Path) -> DelimitedFile | None:
    """Reads from the row in which the texts part, until a row starts where one did in their common end. None if the
    file may be past a limit."""
    old, starts, lines = earlier.sheet, earlier.starts, list(earlier.sheet.widths)
    same_start, same_end = common_ends(earlier.text, text)
    first = max(bisect_left(starts, same_start) - 1, 0)
    start, line = (starts[first], lines[first]) if first else (0, 1)
    changed, last, growth, shift = list[_Record](), len(starts), len(text) - len(earlier.text), 0
    for record in _records(text, earlier.separator, path, strict=True, start=start, line=line):
        at = bisect_left(starts, record.start - growth)
        if record.start >= len(text) - same_end and starts[at : at + 1] == [record.start - growth]:
            last, shift = at, record.line - lines[at]
            break
        changed.append(record)
    new_starts: list[int] = []
    new, replaced = _sheet(changed, path, new_starts), range(line, lines[last] if lines[last:] else 2**62)
    sheet = Worksheet("", old.budget, separator=old.separator, known_positions=old.known_positions)
    sheet.rows = _spliced(old.rows, replaced, new.rows, shift)
    sheet.widths = _spliced(old.widths, replaced, new.widths, shift)
    run_on = {number: row + shift if row >= replaced.stop else row for number, row in old.run_on.items()}
    sheet.run_on = _spliced(run_on, replaced, new.run_on, shift)
    if len(sheet.rows) > MAX_ROWS or sum(sheet.widths.values()) > MAX_CELLS or len(text) > MAX_CHARACTERS:
        return None
    later = [start + growth for start in starts[last:]]
    return DelimitedFile(sheet, text, earlier.separator, starts[:first] + new_starts + later)


def _spliced(by_line: dict[int, T], replaced: range, new: dict[int, T], shift: int) -> dict[int, T]:
    """With the `new` lines in the place of some, and those after them moved by `shift`."""
    lines, values = list(by_line), list(by_line.values())
    first, last = bisect_left(lines, replaced.start), bisect_left(lines, replaced.stop)
    if not shift and lines[first:last] == list(new):
        return by_line | new
    lines[first:] = [*new, *[line + shift for line in lines[last:]]]
    values[first:last] = new.values()
    return dict(zip(lines, values, strict=True))


class _BadQuotes(GameError):
    pass


def _records(
    text: str, separator: str, path: Path, strict: bool = False, quoted: bool = True, start: int = 0, line: int = 1
) -> Iterator[_Record]:
    """Each row that is not blank, from `start` on, which is on `line`."""
    first_line, end = line, start

    def lines() -> Iterator[str]:
        nonlocal end
        for match in _LINE.finditer(text, end):
            end = match.end()
            yield match[0]

    reader = csv.reader(
        lines(),
        delimiter=separator,
        skipinitialspace=separator != " ",
        strict=strict,
        quotechar='"' if quoted else None,
    )
    try:
        for cells in reader:
            if any(cells):
                yield _Record(line, cells, start)
            line, start = first_line + reader.line_num, end
    except csv.Error as failure:
        if "field larger" in str(failure):
            message = f"a cell here is longer than {csv.field_size_limit():,} characters"
            raise error(message, Pos(path, line), "shorten it, or close the quote that opens it") from None
        cause = "never closes" if "end of data" in str(failure) else "closes before the end of its cell"
        remedy = 'put the whole cell in quotes, and double those within it: """Run,"" she said."'
        raise _BadQuotes(*error(f"a quote opens in this row and {cause}", Pos(path, line), remedy).problems) from None


def _sheet(records: Iterable[_Record], path: Path, starts: list[int]) -> Worksheet:
    """It adds to `starts`."""
    sheet = Worksheet("", Budget(path))
    for line, cells, start in records:
        starts.append(start)
        sheet.budget.check(len(cells))
        sheet.widths[line] = len(cells)
        for column, cell in enumerate(cells, 1):
            if cell:
                sheet.put(line, column, kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell)
        if line in sheet.rows:
            sheet.run_on.update((line + n, line) for n, _ in enumerate(_LINE_END.finditer(",".join(cells)), 1))
    return sheet


def _choose_separator(sample: str, path: Path) -> str:
    scores = {separator: _score(sample, separator, path) for separator in _SEPARATORS if separator in sample}
    best = max(scores, key=scores.__getitem__, default=_NO_SEPARATOR)
    return best if scores and scores[best][0] else _NO_SEPARATOR


def _score(sample: str, separator: str, path: Path) -> tuple[bool, int, float, int]:
    """Whether it splits the header, the usual headers that it finds, the share of rows that match, and the width."""
    try:
        sheet = _sheet(itertools.islice(_records(sample, separator, path), 5 * TITLE_ROWS), path, [])
    except GameError:  # which shows when it is read
        sheet = _sheet([_Record(1, sample.partition("\n")[0].split(separator))], path, [])
    if not sheet.rows:
        return True, 0, 0.0, 0
    top = find_header(sheet)
    widths = [width for line, width in sheet.widths.items() if line >= top]
    return widths[0] > 1, known_headers(sheet.rows[top]), widths.count(widths[0]) / len(widths), widths[0]
