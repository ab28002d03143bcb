"""Where in the editor a problem shows: its component, side, row and cell, or its setting, or its line of a rulebook."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from cutsheet.core.diagnostics import GameError, Pos, Problem, quoted
from cutsheet.definition.expressions import columns_among, references_in
from cutsheet.definition.languages import ENDING
from cutsheet.definition.sources import TextRange
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Seq
from cutsheet.editor.book_texts import text_file
from cutsheet.editor.draft import Draft
from cutsheet.editor.identities import Identities
from cutsheet.editor.languages import offered_languages
from cutsheet.editor.layers import side_names
from cutsheet.editor.messages import Message
from cutsheet.editor.open_files import OpenFiles
from cutsheet.editor.owners import rows_of, table_in, table_owner
from cutsheet.editor.rows import CsvRows, Rows, RowSource, rows_from, source_of_rows
from cutsheet.editor.uses.walk import data_file
from cutsheet.game.kinds.numbering import as_written
from cutsheet.game.model import Game
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.tables.data import Row

# As `Canvas.cell_with` ends a message.
NAMED_CELL = re.compile(r", in (?:the cell in column \w+|cell \w+ of the sheet '.*'|the column) \(?'([^']+)'\)?")
_TWIN = re.compile(rf"`(([\w-]+?){ENDING})`")  # it is not written yet, so its warning stands at its original
_TWIN_COLUMN = re.compile(r"(?:fill in|add a column) '([^']+)'")
_UNTRANSLATED_COLUMN = re.compile(r"the column '(\w+)'.* is not translated")
_NAMED_FIRST = re.compile(r"`(\w+)`: ")
_MOST_NAME = 40  # characters
_HOLD_NODES = ("styles", "templates")


class ProblemSpot(Message):
    """Where a problem shows, as far as that is known. `piece` is the piece's id, `row` the identity of its row, and
    `number` that row's place in the table, from 1. `column` is that of the cell which caused it. `setting` is the way
    from the top of the game to a setting, and `line` is a rulebook's. Only the call `locate` fills in `layer`.
    With a `table`, the row is one of that table of the game. `twin` is the column in which the cell's translation is
    wanted, though the table may not have it yet."""

    component: str = ""
    side: str = ""
    piece: str = ""
    row: str = ""
    number: int = 0
    name: str = ""
    column: str = ""
    twin: str = ""
    layer: str = ""
    key: str = ""
    setting: list[str] = []
    line: int = 0
    table: str = ""
    language: str = ""  # of a rulebook's text, as in a `Place`


class _Written(NamedTuple):
    """What stands at a problem's place in a template: the key, if it is a value, and the columns that it reads."""

    key: str = ""
    columns: frozenset[str] = frozenset()


def piece_spot(problem: Problem) -> ProblemSpot:
    """What a problem says by itself."""
    component, _, piece = problem.piece.partition("/")
    return ProblemSpot(component, problem.side, piece)


class SpotFinder:
    """For the problems of one version of a game. It lays nothing out. `tables` are those that are open already."""

    def __init__(self, game: Game, files: OpenFiles, tables: Mapping[str, Rows] = {}) -> None:
        self._game, self._files, self._tables = game, files, dict(tables)
        self._numbers: dict[str, dict[str, int]] = {}
        self._places: dict[tuple[Path, bool], dict[Pos, list[tuple[str, int, str]]]] = {}
        self._written: dict[Pos | None, _Written] = {}

    def spots(self, problem: Problem) -> list[ProblemSpot]:
        """A bad cell has one in each component that reads its file."""
        spot, pos = piece_spot(problem), problem.pos
        if pos and pos != problem.row and (found := self._in_tables(problem, pos)):
            return [msgspec.structs.replace(found, component=spot.component, side=spot.side)]
        if spot.component in self._game.components:
            return [self._of_piece(problem, spot)]
        return self._of_place(problem, pos) if pos else []

    def _in_tables(self, problem: Problem, pos: Pos) -> ProblemSpot | None:
        for owner, index, column in self._cells_in(pos.file, of_tables=True).get(pos, [])[:1]:
            return msgspec.structs.replace(self._of_row(problem, owner, index, column), piece="", table=table_in(owner))
        for name, file in self._table_files.items():
            if file == pos.file and file not in self._data_files.values():
                return msgspec.structs.replace(self._of_line(problem, table_owner(name), pos.line), table=name)
        return None

    def _of_place(self, problem: Problem, pos: Pos) -> list[ProblemSpot]:
        if book := self._books.get(pos.file):
            return [msgspec.structs.replace(book, line=pos.line or 1)]
        if cells := self._cells_in(pos.file).get(pos):
            return [self._of_row(problem, name, index, column) for name, index, column in cells]
        if path := self._settings.get(pos):
            return [self._on_twin(problem, self._of_setting(path, pos))]
        if readers := [name for name, file in self._data_files.items() if file == pos.file]:
            return [self._of_line(problem, name, pos.line) for name in readers]
        is_of_the_game = pos == Pos(self._game.path)
        return [] if is_of_the_game else [self._on_twin(problem, ProblemSpot(key=self._at(pos).key))]

    def _on_twin(self, problem: Problem, spot: ProblemSpot) -> ProblemSpot:
        """A text that lacks a translation leads to the box for that."""
        twins, path = {stem: twin for twin, stem in _TWIN.findall(problem.remedy)}, spot.setting
        if not path:
            return msgspec.structs.replace(spot, key=twins.get(spot.key, spot.key))
        if path[0] == "setup":
            return msgspec.structs.replace(spot, key=twins.get("label", ""))
        if "source" in twins and path[2:] == ["source"]:
            return ProblemSpot(spot.component, line=1, language=twins["source"].removeprefix("source_"))
        if path[-1] in twins:
            path = [*path[:-1], twins[path[-1]]]
        elif unwritten := twins.get({"components": "title", "keywords": "name"}.get(path[0], "")):
            path = [*path[:2], unwritten]
        return msgspec.structs.replace(spot, setting=path)

    def _of_piece(self, problem: Problem, spot: ProblemSpot) -> ProblemSpot:
        component = self._game.components[spot.component]
        index = self._numbers_of(spot.component).get(spot.piece)
        found = ProblemSpot(spot.component) if index is None else self._of_row(problem, spot.component, index)
        found.piece, found.side = spot.piece, spot.side if spot.side in side_names(component) else ""
        found.key = self._at(problem.pos).key
        path = self._settings.get(problem.pos, []) if problem.pos else []
        if problem.pos and path[:1] == ["components"] and path[2:3] not in ([], ["data"]):
            found.setting = self._of_setting(path, problem.pos).setting
        return found

    def _of_row(self, problem: Problem, component: str, index: int, column: str = "") -> ProblemSpot:
        table = self._table(component)
        row = table.rows[index]
        if not row.cells:
            return ProblemSpot(component, piece=row.id, row=table.ids[index])
        name = next(filter(None, (as_text(row.cells.get(key)).strip() for key in ("name", "title"))), row.id)
        mark = table.ids[index]
        typed = {each: table.get(mark, each) for each in table.titles} if problem.pos == row.pos else {}
        column = column or self._cause(problem, row) or _formula_in(problem, typed)
        twin = _twin_column(problem)
        return ProblemSpot(component, "", row.id, mark, table.number_of(mark), _short(name), column, twin)

    def _of_line(self, problem: Problem, component: str, line: int) -> ProblemSpot:
        """A row of a CSV file that became no piece, perhaps through this very problem."""
        table = self._table(component)
        if isinstance(table, CsvRows):
            with suppress(KeyError):  # the header, or a title above it
                mark = table.text.by_line()[line].mark
                number, cells = table.number_of(mark), {column: table.get(mark, column) for column in table.titles}
                name = _short(cells.get("name") or next(filter(None, cells.values()), ""))
                column = _quoted_in(problem, cells) or _formula_in(problem, cells)
                return ProblemSpot(
                    component, row=mark, number=number, name=name, column=column, twin=_twin_column(problem)
                )
        return ProblemSpot(component)

    def _of_setting(self, path: list[str], pos: Pos) -> ProblemSpot:
        name = path[1] if path[0] == "components" and path[1:] else ""
        component = self._game.components.get(name)
        side = path[2] if component and path[2:] and path[2] in side_names(component) else ""
        if path[0] in _HOLD_NODES or (side and self._at(pos).key != side):
            return ProblemSpot(name, side, key=self._at(pos).key)
        return ProblemSpot(name, side, setting=path)

    def _cause(self, problem: Problem, row: Row) -> str:
        """The column that the message names, or whose cell it is about, or else the only one that its value reads."""
        message, read = problem.message, self._at(problem.pos).columns & row.cells.keys()
        if (named := _UNTRANSLATED_COLUMN.match(message) or NAMED_CELL.search(message)) and named[1] in row.cells:
            return named[1]
        if problem.pos == row.pos and (named := _NAMED_FIRST.match(message)) and named[1] in row.cells:
            return named[1]
        if len(read) == 1:
            return min(read)
        return _quoted_in(problem, {name: as_text(row.cells[name]) for name in sorted(read) or row.cells})

    def _at(self, pos: Pos | None) -> _Written:
        if pos not in self._written:
            self._written[pos] = _Written()
            with suppress(GameError):  # such as in a file that is no YAML
                self._written[pos] = self._read(pos) if pos and pos.column else _Written()
        return self._written[pos]

    def _read(self, pos: Pos) -> _Written:
        """A problem of a whole node, such as text that does not fit, is one of what the node shows."""
        file = self._files.yaml(pos.file)
        if (steps := file.locate(pos)) is None:
            return _Written()
        written = file.at(steps)
        kind = next((str(name) for name in written.steps if name in NODE_KINDS), "")
        value = file.at((*steps, kind)) if kind else written
        key = kind or next((step for step in reversed(steps) if isinstance(step, str)), "")
        return _Written(key, frozenset(columns_among(references_in(value.text))))

    def _table(self, name: str) -> Rows:
        if name not in self._tables and table_in(name):
            self._tables[name] = rows_from(source_of_rows(self._game, name, self._files))
        elif name not in self._tables:
            component = self._game.components.get(name)
            written = component and replace(component, rows=as_written(component.rows))
            self._tables[name] = rows_from(RowSource(self._game, name, written, self._files))
        return self._tables[name]

    def _numbers_of(self, name: str) -> dict[str, int]:
        """The index of each piece's row. Numbered copies share one."""
        if name not in self._numbers:
            rows = enumerate(self._game.components[name].rows, 1)
            self._numbers[name] = {row.id: row.numbers.get("number", number) - 1 for number, row in rows}
        return self._numbers[name]

    def _readers(self, file: Path, of_tables: bool) -> list[str]:
        names = map(table_owner, self._game.tables) if of_tables else self._game.components
        firsts = ((name, row) for name in names for row in rows_of(self._game, name)[:1])
        return [name for name, row in firsts if row.sources and row.pos.file == file]

    def _cells_in(self, file: Path, of_tables: bool = False) -> dict[Pos, list[tuple[str, int, str]]]:
        """The component or the table, the row's index and the column, by the place of a row or of a cell in YAML."""
        if (file, of_tables) not in self._places:
            places = self._places[file, of_tables] = {}
            for name in self._readers(file, of_tables):
                own: dict[Pos, tuple[str, int, str]] = {}
                table = self._table(name)
                for index, row in enumerate(table.rows):
                    own.setdefault(row.pos, (name, index, ""))
                    for column, (place, _) in row.sources.items() if row.pos.column else ():
                        if isinstance(place, TextRange) and column not in table.worked_out:
                            own.setdefault(place.start, (name, index, column))
                for pos, found in own.items():
                    places.setdefault(pos, []).append(found)
        return self._places[file, of_tables]

    @cached_property
    def _table_files(self) -> dict[str, Path | None]:
        return {name: data_file(self._game, table_owner(name)) for name in self._game.tables}

    @cached_property
    def _data_files(self) -> dict[str, Path | None]:
        listed = self._game.settings.components
        return {name: data_file(self._game, name) for name in (listed.entries if isinstance(listed, Map) else ())}

    @cached_property
    def _books(self) -> dict[Path | None, ProblemSpot]:
        """A text that serves several languages is opened in the first."""
        books = [each for each in self._game.components.values() if each.kind.is_document]
        codes = list(enumerate(offered_languages(self._game)))
        return {
            text_file(self._game, book, code): ProblemSpot(book.name, language=code if number else "")
            for book in books
            for number, code in reversed(codes)
        }

    @cached_property
    def _settings(self) -> dict[Pos, list[str]]:
        """A mapping starts where its first key does, and then that key is meant."""
        return dict(_paths(self._game.settings.node, []))


def _short(name: str) -> str:
    return quoted(name, _MOST_NAME)[1:-1]


def _twin_column(problem: Problem) -> str:
    named = _UNTRANSLATED_COLUMN.match(problem.message) and _TWIN_COLUMN.match(problem.remedy)
    return named[1] if named else ""


def _quoted_in(problem: Problem, cells: Mapping[str, str]) -> str:
    """The column of the cell whose text the message quotes."""
    return next((name for name, text in cells.items() if text and quoted(text)[:_MOST_NAME] in problem.message), "")


def _formula_in(problem: Problem, cells: Mapping[str, str]) -> str:
    """The column of the only cell with a formula, or of the one whose formula has a word that the message quotes."""
    formulas = {name: text[text.index("${") :] for name, text in cells.items() if "${" in text}
    words = re.findall(r"'(\w+)'", problem.message)[:1]
    naming = [name for name, text in formulas.items() if set(words).intersection(re.findall(r"\w+", text))]
    return next(iter(naming or formulas), "") if naming or len(formulas) == 1 else ""


def finder_for(draft: Draft, identities: Identities) -> SpotFinder | None:
    """Use it within a turn of the engine."""
    return SpotFinder(draft.game, OpenFiles(draft, identities)) if draft.game else None


def _paths(node: Node, path: list[str], in_list: bool = False) -> Iterator[tuple[Pos, list[str]]]:
    """What lies within a list is part of the list's own setting. Rows are no settings."""
    if path:
        yield node.pos, path
    if isinstance(node, Map):
        for key, value in node.entries.items():
            inner = path if in_list else [*path, key]
            yield node.key_pos[key], inner
            yield from _paths(value, inner, in_list)
    elif isinstance(node, Seq) and path[2:] not in (["data"], ["data", "rows"]):
        for item in node.items:
            yield from _paths(item, path, in_list=True)
