"""A file of keywords: a spreadsheet with a row for each, or YAML."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, Problem, Report, closest, error, quoted
from cutsheet.core.questions import Question
from cutsheet.definition.expressions import Scope
from cutsheet.definition.glossary import KeywordKeys, written_keywords
from cutsheet.definition.keys import as_map
from cutsheet.definition.languages import original_of
from cutsheet.definition.naming import column_name
from cutsheet.definition.theme import is_game, read_themes
from cutsheet.definition.yamltree import Map, Node, read_yaml
from cutsheet.tables.data import SPREADSHEET_KEYS, DataKeys, spelled_out
from cutsheet.tables.doubts import Uses
from cutsheet.tables.spreadsheets import Spreadsheets
from cutsheet.tables.spreadsheets.table import TableRow

_WORD_COLUMNS = ("keyword", "keywords", "word", "term", "name")  # the first that a sheet has holds the keywords
_ALSO_CALLED = {"reminder_text": "reminder", "plural": "forms"}
_KEYS = {**{name: name for name in KeywordKeys.keys}, **_ALSO_CALLED}
_USES = Uses(frozenset({*_WORD_COLUMNS, *_KEYS}), every_column=False, are_pieces=False)
_SETTING = re.compile(r"components\.keywords\.data\.")


def keywords_in_file(
    spreadsheets: Spreadsheets, scope: Scope, report: Report, named: Node, games: set[Path] | None = None
) -> Iterator[tuple[str, Node]]:
    """Each keyword with its keys. A row's are its cells that are filled in. Other columns are the designer's own."""
    data = DataKeys.read(spelled_out(named), "a file of keywords", scope, report)
    if stray := next((name for name in data.given if name not in ("file", *SPREADSHEET_KEYS)), None):
        raise error(f"a file of keywords takes no `{stray}`", data.pos(stray), "remove it")
    assert data.file
    spreadsheets.workspace.borrow(data.file, data.pos("file"))
    if data.file.lower().endswith((".yaml", ".yml")):
        content = as_map(read_yaml(data.file, data.pos("file"), spreadsheets.workspace), "`keywords`")
        if not is_game(content):
            yield from content.entries.items()
            return
        games = set() if games is None else games  # each is read once, even if two name each other
        read_file = partial(keywords_in_file, spreadsheets, scope, report, games=games)
        for theme in read_themes(data.file, data.pos("file"), spreadsheets.workspace, games):
            if section := as_map(theme, "a theme").entries.get("keywords"):
                yield from written_keywords(section, read_file, report)
        return
    rows, seen = _rows(spreadsheets, data, report), dict[str, Pos]()
    word_header, keys = header_keys(list(rows[0].cells), rows[0].pos, report) if rows else ("", {})
    for row in rows:
        cells, word = row.as_node(), row.cells.get(word_header, "").strip()
        entries = {keys[h]: cell for h, cell in cells.entries.items() if h in keys and row.cells[h].strip()}
        if word in seen:
            report.error(f"the keyword {quoted(word)} is at {seen[word]} too", row.pos, "remove one of them")
        elif word:
            seen[word] = row.pos
            yield word, Map(entries, row.pos, dict.fromkeys(entries, row.pos), cells.entries[word_header].source)
        elif entries:
            report.error("this row has no keyword", row.pos, f"fill in its {quoted(word_header)}")


def header_keys(headers: Sequence[str], pos: Pos, report: Report) -> tuple[str, Mapping[str, str]]:
    """The header of the keywords themselves, and the key that each other header stands for."""
    columns = {column_name(header): header for header in headers}
    word = next((name for name in _WORD_COLUMNS if name in columns), None)
    if word is None:
        remedy = "call its columns keyword, style and reminder, in a first row"
        raise error("this file of keywords has no column called 'keyword'", Pos(pos.file), remedy)
    keys, known = {}, {**_KEYS, word: "name"}
    for column, header in columns.items():
        stem = column if column in known else original_of(column) or column
        if column != word and stem in known:
            keys[header] = known[stem] + column.removeprefix(stem)
        elif column != word and (meant := closest(stem, known)):
            hint = f"did you mean {quoted(meant + column.removeprefix(stem))}?"
            report.warn(f"the column {quoted(header)} is not read", Pos(pos.file), hint)
    return columns[word], keys


def _rows(spreadsheets: Spreadsheets, data: DataKeys, report: Report) -> list[TableRow]:
    assert data.file
    path, own = spreadsheets.workspace.find(data.file, data.pos("file")), Report()
    spreadsheets.memory.begin((KeywordKeys, path, data.sheet))
    try:
        table = spreadsheets.table(path, data, "keywords", _USES, own)
    except GameError as failure:
        raise type(failure)(*(_told(problem, data) for problem in failure.problems)) from None
    finally:
        report.add(*(_told(problem, data) for problem in own.problems))
    report.add(*(_told(doubt.question(), data) for doubt in table.doubts))
    return table.rows


def _told(problem: Problem, data: DataKeys) -> Problem:
    """A question's answers are keys of a component, so here they are spelt out as what to write."""
    if not isinstance(problem, Question):
        return problem
    keys = (", ".join(f"{_SETTING.sub('', key)}: {value}" for key, value in each.settings) for each in problem.answers)
    remedy = "in `keywords`, write " + " or ".join(f"{{file: {data.file}, {each}}}" for each in keys)
    return Problem(problem.message, problem.pos, remedy)
