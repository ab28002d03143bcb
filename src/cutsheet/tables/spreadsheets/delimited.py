"""CSV and its kin. The separator is the one that makes the best table of the first rows."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.tables.spreadsheets.header import find_header, known_headers
from cutsheet.tables.spreadsheets.worksheet import TITLE_ROWS, Budget, Worksheet

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # for a list of one column, whose commas are text
_SAMPLE = 200_000  # characters that the separator is chosen on
_MAX_LINES = 1_100_000  # a spreadsheet may save all of its 1,048,576 rows, though they are empty
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
_FENCE = re.compile(r"```\w*(?=[\r\n])")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how exporters stop Excel from making 7 of 007


@lru_cache(maxsize=3)  # the editor asks for the same sheet after the loader, so neither may change it
def read_delimited(text: str, path: Path) -> Worksheet:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if fenced := _FENCE.match(text):  # pasted from a chat or a wiki
        text = text[fenced.end() :].rstrip().removesuffix("```")
    if re.match(r"\s*<(!doctype|html|\?xml)", text[:200], re.IGNORECASE):
        raise error("this is a web page or XML, not a table", Pos(path), "download or save the sheet as CSV")
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise error(f"this file has more than {_MAX_LINES:,} lines", Pos(path), "split it")
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _choose_separator(text[:_SAMPLE], path)
    try:
        sheet = _sheet(_records(text, separator, path, strict=True), path)
    except _BadQuotes:
        if separator not in ("\t", _NO_SEPARATOR):
            raise
        # Online spreadsheets write tabs, and people write lists, with no quoting at all.
        sheet = _sheet(_records(text, separator, path, quoted=False), path)
        sheet.quoted = False
    sheet.separator = "" if separator == _NO_SEPARATOR else separator
    return sheet


class _BadQuotes(GameError):
    pass


def _records(
    text: str, separator: str, path: Path, strict: bool = False, quoted: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the line that it starts on."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(
        lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict, quotechar='"' if quoted else None
    )
    line = 1
    try:
        for cells in reader:
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as failure:
        if "field larger" in str(failure):
            message = f"a cell here is longer than {csv.field_size_limit():,} characters"
            raise error(message, Pos(path, line), "shorten it, or close the quote that opens it") from None
        cause = "never closes" if "end of data" in str(failure) else "closes before the end of its cell"
        remedy = 'put the whole cell in quotes, and double those within it: """Run,"" she said."'
        raise _BadQuotes(*error(f"a quote opens in this row and {cause}", Pos(path, line), remedy).problems) from None


def _sheet(records: Iterator[tuple[int, list[str]]], path: Path) -> Worksheet:
    sheet = Worksheet("", Budget(path))
    for line, cells in records:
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
        sheet = _sheet(itertools.islice(_records(sample, separator, path), 5 * TITLE_ROWS), path)
    except GameError:
        sheet = _sheet(iter([(1, sample.partition("\n")[0].split(separator))]), path)  # the error shows when it is read
    if not sheet.rows:
        return True, 0, 0.0, 0
    top = find_header(sheet)
    widths = [width for line, width in sheet.widths.items() if line >= top]
    return widths[0] > 1, known_headers(sheet.rows[top]), widths.count(widths[0]) / len(widths), widths[0]
