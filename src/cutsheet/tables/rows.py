"""A component's `data` as rows. They are read again only if something has changed that they come from."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, NotFound, Problem, Report, error, quoted
from cutsheet.definition.expressions import Scope
from cutsheet.definition.languages import Translator
from cutsheet.definition.lookup import RowList
from cutsheet.definition.yamltree import Node
from cutsheet.tables.data import DataKeys, Row, spelled_out
from cutsheet.tables.doubts import TABLE_USES, Asker, Doubt, Uses, about_table
from cutsheet.tables.memory import Kept
from cutsheet.tables.named import as_listed, row_of
from cutsheet.tables.reading import ComponentRows, RowsFile
from cutsheet.tables.spreadsheets import Spreadsheets
from cutsheet.tables.yields import spelling_of


class _Reading(NamedTuple):
    """A component's rows and all else that came of reading them, which holds while `given` stays the same."""

    given: object
    rows: tuple[Row, ...]
    problems: Sequence[Problem]
    doubts: list[Doubt]
    is_translated: bool


class RowReader:
    def __init__(
        self, spreadsheets: Spreadsheets, shared: Mapping[str, Any], translator: Translator, report: Report
    ) -> None:
        self._spreadsheets, self.memory = spreadsheets, spreadsheets.memory
        self._workspace = spreadsheets.workspace
        self._shared = shared
        self.translator, self.language = translator, translator.language
        self._report = report
        self.doubts: list[Doubt] = []  # the first of each component, as its answer may settle the others

    def read(self, node: Node, component: str, uses: Uses, copies: int | None = None) -> tuple[Row, ...]:
        """With `copies` of each, the rows are designs, and have their numbers."""
        self.memory.begin(component if uses.are_pieces else (RowList, component))
        scope = Scope(self._shared)
        data = DataKeys.read(spelled_out(node), "`data`", scope, self._report)
        source = self._source(data, component, uses)
        names = spelling_of(self._shared), self.translator.recipe
        given = source, data.node, names, uses, copies, self._spreadsheets.bare, self._report.failed
        last: Kept[_Reading] = self.memory.place(_Reading)
        if last.value is None or last.value.given != given:
            asker = Asker(component, data, uses, data.node.pos)
            reader = ComponentRows(
                self._spreadsheets, self._shared, self.translator, asker, copies, self._report.failed
            )
            try:
                rows = reader.read(source, frozenset(scope.trace.rules))
            finally:
                self._report.add(*reader.report.problems)
                self.doubts += reader.doubts
            last.value = _Reading(given, tuple(rows), reader.report.problems, reader.doubts, reader.is_translated)
        else:
            self._report.add(*last.value.problems)
            self.doubts += last.value.doubts
        self.translator.used |= last.value.is_translated
        return last.value.rows

    def read_table(self, node: Node, name: str) -> tuple[tuple[Row, ...], RowList]:
        """One of a game's `tables`: its rows, and the same as expressions see them."""
        own = RowReader(self._spreadsheets, self._shared, self.translator, Report())
        try:
            rows = own.read(node, name, TABLE_USES)
        except GameError as failure:
            raise type(failure)(*(about_table(problem, name) for problem in failure.problems)) from None
        finally:
            problems = [*own._report.problems, *(doubt.question() for doubt in own.doubts)]
            self._report.add(*(about_table(problem, name) for problem in problems))
        listed = as_listed(name, rows, self.memory)
        for first, other, *_ in listed.lookalikes():
            if first["id"] != other["id"] and (row := row_of(other)):
                ids = f"{quoted(str(first['id']))} and {quoted(str(other['id']))}"
                message = f"the table {quoted(name)} has the ids {ids}, which are easily taken for each other"
                self._report.warn(message, row.pos, "rename one, or remove it if they are the same")
        return rows, listed

    def _source(self, data: DataKeys, component: str, uses: Uses) -> RowsFile:
        if "url" in data and "file" not in data:
            remedy = "add one, such as file: cards.xlsx, and run `cutsheet pull`"
            raise error("`url` has no `file` to be saved as", data.pos("url"), remedy)
        if "file" in data and "rows" in data:
            raise error("`data` has both `file` and `rows`", data.pos("rows"), "keep one of them")
        if data.file is None:
            return None
        path = self._find(data.file, data)
        if path.suffix.lower() in (".yaml", ".yml", ".json"):
            return self._workspace.read_text(path, data.pos("file")), path
        return self._spreadsheets.sheet(path, data, component, uses)

    def _find(self, name: str, data: DataKeys) -> Path:
        pos = data.pos("file")
        if "://" in name:
            remedy = "write `data: {file: cards.xlsx, url: LINK}`, and run `cutsheet pull`"
            raise error(f"{quoted(name)} is a web address, and a build never uses the network", pos, remedy)
        try:
            return self._workspace.find(name, pos)
        except NotFound:
            if data.url:
                raise error(
                    f"{quoted(name)} has not been fetched yet", pos, "run `cutsheet pull`", "click “Pull”"
                ) from None
            raise
