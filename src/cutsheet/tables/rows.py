"""A component's `data` as rows: read, generated, translated, filtered, counted and named."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import replace
from operator import methodcaller
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, NotFound, Pos, Report, does_nothing, error, plural, quoted
from cutsheet.core.encoding import GARBLED
from cutsheet.definition.expressions import Scope, Trace, compile_value, condition, evaluate, expand
from cutsheet.definition.keys import as_map, parse_as
from cutsheet.definition.languages import Translator
from cutsheet.definition.sources import Cell, Source
from cutsheet.definition.types import TRUTH
from cutsheet.definition.values import as_text, column_name, near_misses, sequence, slug, typed
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, parse_yaml
from cutsheet.tables.counts import count_column
from cutsheet.tables.data import COUNT, COUNT_COLUMNS, SPREADSHEET_KEYS, DataKeys, Row, spelled_out
from cutsheet.tables.doubts import Asker, Doubt, Uses
from cutsheet.tables.drafts import RowDraft, name_drafts
from cutsheet.tables.private import private_columns, private_doubt
from cutsheet.tables.spreadsheets import MAX_ROWS, SheetTable, Spreadsheets
from cutsheet.tables.spreadsheets.suspects import row_doubt
from cutsheet.tables.spreadsheets.table import Suspect
from cutsheet.tables.switches import switch_doubt

MAX_ROW_STEPS = 100_000  # hundreds of items made by the expressions in all of a component's data

_ADD_A_ROW = "add a row below the header, or remove `data`"
_TIMES = re.compile(r"^[xX×] ?(?=\d+$)|(?<=\d) ?[xX×]$")  # x3 and 3x
_BARE_RULE = re.compile(r"\$(rules(?:\.\w+)+)")


class _Column(NamedTuple):
    name: str
    value: Any
    pos: Pos
    source: Source


class RowReader:
    def __init__(
        self, spreadsheets: Spreadsheets, shared: Mapping[str, Any], translator: Translator, report: Report
    ) -> None:
        self._spreadsheets = spreadsheets
        self._workspace = spreadsheets.workspace
        self._shared = shared
        self.translator, self.language = translator, translator.language
        self._report = report
        self._steps = 0.0
        self.doubts: list[Doubt] = []  # the first of each component, as its answer may settle the others

    def read(self, node: Node, component: str, uses: Uses) -> list[Row]:
        self._steps = 0.0
        scope = Scope(self._shared)
        data = DataKeys.read(spelled_out(node), "`data`", scope, self._report)
        written, table = self._source(data, component, uses)
        drafts = self._written(written, data, scope.trace.rules)
        suspects = self._wanted(table.suspects, data)
        about_rows = row_doubt(suspects, data, component) if suspects else None
        if not drafts:
            no_rows = error(f"{quoted(component)} has no rows", data.node.pos, _ADD_A_ROW)
            raise GameError(about_rows.question()) if about_rows else no_rows
        self._warn_of_idle_keys(data, drafts)
        every = [draft.cells for draft in drafts]
        drafts, columns = self._chosen(drafts, data)
        hidden = table.private - {column.name for column in columns}
        cells = {name: map(methodcaller("get", name, ""), every) for name in (drafts[0].cells if drafts else ())}
        private = frozenset(private_columns(cells, hidden, data))
        titles = {column_name(header): header for row in table.rows[:1] for header in row.cells}
        asker = Asker(component, data, uses, data.node.pos, titles)
        # Rows are chosen and named before they are translated, so that every language has the same pieces.
        counted, about_columns = _judge_columns(drafts, private, asker) if drafts else ("", None)
        self.doubts += [doubt for doubt in (*table.doubts, about_columns, about_rows) if doubt][:1]
        unnaming = {counted, *private, *(() if data.count_column else COUNT_COLUMNS)}
        ids = name_drafts(drafts, component, unnaming, self._report)
        if self.language:
            self._translate(drafts, columns)
        shared: dict[str, Any] = {"count_column": counted, "private": private}
        return [
            Row(name, count, d.cells, d.pos, frozenset(d.rules), d.sources, formulas=d.formulas, **shared)
            for d, name, count in zip(drafts, ids, self._counts(drafts, counted), strict=True)
        ]

    def _source(self, data: DataKeys, component: str, uses: Uses) -> tuple[Node | None, SheetTable]:
        """The rows as they are written, and the table that they come from, which is empty if there is none."""
        if "url" in data and "file" not in data:
            remedy = "add one, such as file: cards.xlsx, and run `cutsheet pull`"
            raise error("`url` has no `file` to be saved as", data.pos("url"), remedy)
        if "file" in data and "rows" in data:
            raise error("`data` has both `file` and `rows`", data.pos("rows"), "keep one of them")
        table = SheetTable([], [], [], set())
        if data.file is None:
            return data.rows, table
        pos, path = data.pos("file"), self._find(data.file, data)
        if path.suffix.lower() in (".yaml", ".yml", ".json"):
            return parse_yaml(self._workspace.read_text(path, pos), path), table
        table = self._spreadsheets.table(path, data, component, uses, self._report)
        return Seq([row.as_node() for row in table.rows], pos), table

    def _written(self, rows: Node | None, data: DataKeys, rules: Set[str]) -> list[RowDraft]:
        """The rows as given, each with every column. `for` needs none: it then starts from one empty row."""
        drafts = [RowDraft({}, data.node.pos)] if "for" in data else []
        if rows is not None:
            if not isinstance(rows, Seq):
                raise error("rows must be a list", rows.pos, "start each row with '- '")
            _check_size(len(rows.items), rows.pos)
            maps = [as_map(item, "a row") for item in rows.items]
            self._warn_of_misprints([cell for row in maps for cell in row.entries.values() if isinstance(cell, Scalar)])
            drafts = [self._draft(row) for row in maps]
            self._warn_of_misspelt(drafts)
        blank = dict.fromkeys((name for draft in drafts for name in draft.cells), "")
        _check_size(len(drafts), data.node.pos, len(blank))
        for draft in drafts:
            draft.cells = blank | draft.cells
            draft.rules |= rules
        return drafts

    def _chosen(self, drafts: list[RowDraft], data: DataKeys) -> tuple[list[RowDraft], list[_Column]]:
        if data.for_ is not None:
            drafts = self._generate(drafts, data.for_, data.node.entries["for"])
        columns = self._add_columns(drafts, data)
        return self._filter(drafts, data.where) if data.where else drafts, columns

    def _wanted(self, suspects: list[Suspect], data: DataKeys) -> list[Suspect]:
        """Nobody need be asked about a row that `where` or a count of 0 would leave out."""
        trial = RowReader(self._spreadsheets, self._shared, self.translator, Report())
        rows, lines = Seq([suspect.row.as_node() for suspect in suspects], data.node.pos), set[int]()
        with trial._report.catching():
            drafts = trial._chosen(trial._written(rows, data, set()), data)[0] if suspects else []
            counts = [column_name(data.count_column)] if data.count_column else COUNT_COLUMNS
            lines = {draft.pos.line for draft in drafts if all(draft.cells.get(name) != 0 for name in counts)}
        return [suspect for suspect in suspects if trial._report.failed or suspect.row.pos.line in lines]

    def _warn_of_idle_keys(self, data: DataKeys, drafts: list[RowDraft]) -> None:
        cells = [source.place for source in drafts[0].sources.values() if isinstance(source.place, Cell)]
        idle = dict.fromkeys(() if cells else SPREADSHEET_KEYS, "the rows do not come from a spreadsheet")
        if cells and not cells[0].sheet:
            idle |= dict.fromkeys(("hidden", "hidden-rows"), "a CSV file hides nothing")
        if not self._spreadsheets.bare:
            idle["skip-sheets"] = "a component reads one sheet"
        self._report.add(*(does_nothing(key, why, data.pos(key)) for key, why in idle.items() if key in data))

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

    def _warn_of_misspelt(self, drafts: list[RowDraft]) -> None:
        """Rows in YAML may leave columns out, so one row's `txet` would leave its `text` empty."""
        uses = Counter(name for draft in drafts for name in draft.cells)
        usual = tuple(name for name, rows in uses.items() if rows == len(drafts) - 1)[:100]
        if not usual:
            return
        suspects = drafts[1:] if len(drafts) == 2 else drafts  # of two rows, the first is taken to be right
        for draft in suspects:
            lacking = tuple(name for name in usual if name not in draft.cells)
            for name, meant in near_misses(tuple(name for name in draft.cells if uses[name] == 1), lacking):
                self._report.warn(f"only this row has {quoted(name)}", draft.pos, f"did you mean '{meant}'?")

    def _warn_of_misprints(self, cells: list[Scalar]) -> None:
        if cell := next((c for c in cells if not c.text.isascii() and GARBLED.search(c.text)), None):
            message = f"{quoted(cell.text)} looks like text that was once read in another encoding"
            self._report.warn(message, cell.pos, "if it is not what you meant, type it again")
        for cell in cells:
            if "$" in cell.text and (rule := _BARE_RULE.search(cell.text)):
                self._report.warn(f"{quoted(rule[0])} is printed as it stands", cell.pos, f"write ${{{rule[1]}}}")

    def _draft(self, node: Map) -> RowDraft:
        draft = RowDraft({}, node.pos)
        computed = []
        for header, cell in node.entries.items():
            name = column_name(header)
            if name in draft.cells:
                raise error(f"two columns are both called {quoted(name)}", node.key_pos[header], "rename one")
            draft.cells[name], draft.sources[name] = "", cell.source
            if isinstance(cell, Scalar) and "$" not in cell.text:
                draft.cells[name] = typed(cell.text) if cell.plain else cell.text
            else:
                computed.append((name, cell))
        if computed:
            scope = self._scope(draft, {})
            for name, cell in computed:
                if isinstance(cell, Scalar) and "${" in cell.text:
                    draft.formulas[name] = str(cell.text)
                with self._report.catching(cell.pos):
                    draft.cells[name] = expand(cell, scope)
            self._carry_steps(scope)
        return draft

    def _scope(self, draft: RowDraft, row: Mapping[str, Any]) -> Scope:
        return Scope(self._shared, row, {"row": row}, Trace(draft.rules, steps=self._steps, max_steps=MAX_ROW_STEPS))

    def _carry_steps(self, scope: Scope) -> None:
        """Carry a row's work over to the next. Past the limit this raises, so that it is reported only once."""
        self._steps = scope.trace.steps
        scope.trace.spend(0)

    def _generate(self, drafts: list[RowDraft], given: Mapping[str, Any], written: Node) -> list[RowDraft]:
        axes = {column_name(name): _axis(values, written.pos) for name, values in given.items()}
        _check_size(len(drafts) * math.prod(map(len, axes.values())), written.pos, len(axes) + len(drafts[0].cells))
        if clash := axes.keys() & drafts[0].cells.keys():
            raise error(f"`for` would replace the column {quoted(min(clash))}", written.pos, "rename one of them")
        nodes = written.entries if isinstance(written, Map) else dict.fromkeys(given, written)
        sources, made = {column_name(name): node.source for name, node in nodes.items()}, []
        for values, draft in itertools.product(itertools.product(*axes.values()), drafts):
            words = [as_text(next(iter(v.values()), "") if isinstance(v, dict) else v) for v in values]
            suffix = "-".join(word if re.fullmatch(r"-\d+", word) else slug(word) or word[:8] for word in words)
            cells = draft.cells | dict(zip(axes, values, strict=True))
            made.append(
                replace(draft, cells=cells, rules=set(draft.rules), suffix=suffix, sources=draft.sources | sources)
            )
        return made

    def _add_columns(self, drafts: list[RowDraft], data: DataKeys) -> list[_Column]:
        added = as_map(data.columns, "`columns`").entries if data.columns else {}
        columns = [_Column(column_name(name), compile_value(n), n.pos, n.source) for name, n in added.items()]
        names = {column.name for column in columns}
        formulas = {column_name(name): n.text for name, n in added.items() if isinstance(n, Scalar) and "$" in n.text}
        _check_size(len(drafts), data.pos("columns"), len(columns))
        for draft in drafts:
            draft.written, draft.cells = draft.cells, self._with_columns(draft, draft.cells, columns)
            draft.sources.update((column.name, column.source) for column in columns)
            draft.formulas = {name: text for name, text in draft.formulas.items() if name not in names} | formulas
            if "id" in names:
                draft.suffix = ""
        return columns

    def _with_columns(self, draft: RowDraft, cells: dict[str, Any], columns: list[_Column]) -> dict[str, Any]:
        cells = dict(cells)
        if not columns:
            return cells
        scope = self._scope(draft, cells)
        for name, value, pos, _ in columns:
            with self._report.catching(pos):
                cells[name] = evaluate(value, scope)
            cells.setdefault(name, "")
        self._carry_steps(scope)
        return cells

    def _filter(self, drafts: list[RowDraft], written: Node) -> list[RowDraft]:
        where, kept = condition(written), []
        for draft in drafts:
            scope = self._scope(draft, draft.cells)
            with self._report.catching(written.pos):
                if parse_as("where", TRUTH, evaluate(where, scope)):
                    kept.append(draft)
            self._carry_steps(scope)
        if not kept and not self._report.failed:
            self._report.warn("`where` keeps no row", written.pos, "check its spelling and its capitals")
        return kept

    def _translate(self, drafts: list[RowDraft], columns: list[_Column]) -> None:
        """Work out `columns` again from the translated cells. They may be translations themselves."""
        names, translator = {column.name for column in columns}, self.translator
        for draft in drafts:
            cells = self._with_columns(draft, translator.cells(draft.written), columns)
            draft.cells = cells | translator.cells({name: cells[name] for name in cells if name in names})
            for name, stem in translator.pairs(list(draft.sources)):
                if cells[name] != "" and (stem not in names or name in names):  # only `columns` translate `columns`
                    draft.sources[stem] = draft.sources[name]
                    draft.formulas.pop(stem, None)
                    if name in draft.formulas:
                        draft.formulas[stem] = draft.formulas[name]
        lacking = [(name, draft.pos) for draft in drafts for name in translator.lacking(draft.written, draft.cells)]
        if lacking:
            name, pos = lacking[0]
            message = f"{quoted(name)} is not translated here ({plural(len(lacking), 'cell')} in all)"
            self._report.warn(f"{message}, so the original is printed", pos, f"fill in its {self.language} column")

    def _counts(self, drafts: list[RowDraft], column: str) -> list[int]:
        counts = [1] * len(drafts)
        for index, draft in enumerate(drafts):
            if column and (text := as_text(draft.cells[column]).strip()):
                with self._report.catching(draft.pos):
                    counts[index] = parse_as(column, COUNT, _TIMES.sub("", text))
        return counts


def _judge_columns(drafts: list[RowDraft], private: Set[str], asker: Asker) -> tuple[str, Doubt | None]:
    """The column that holds the copies, and any doubt about that or about what is private."""
    rows, sources = [draft.cells for draft in drafts], drafts[0].sources
    cells = {name: source.place for name, source in sources.items() if isinstance(source.place, Cell)}
    asker = asker._replace(pos=next((Pos(cell.file, cell.header_row) for cell in cells.values()), drafts[0].pos))
    skipped = set(map(column_name, asker.data.skip_columns))
    counted, doubt = count_column(rows, [name for name in rows[0] if name not in skipped], asker)
    printed = [name for name in cells if name not in private and name != counted]
    return counted, doubt or switch_doubt(rows, printed, asker) or private_doubt(rows, printed, asker)


def _axis(values: Any, pos: Pos) -> list[Any]:
    """The values of one name in `for`. A list may hold ranges, as in `[A, 2..10, J, Q, K]`."""
    items: list[Any] = []
    for value in sequence(values):
        items += sequence(value) if isinstance(value, str) and re.fullmatch(r"-?\d+ *\.\. *-?\d+", value) else [value]
        _check_size(len(items), pos)
    if not items:
        raise error(f"{quoted(as_text(values))} in `for` has no values", pos, "give a list, or a rising range")
    return items


def _check_size(rows: int, pos: Pos, columns: int = 1) -> None:
    if rows > MAX_ROWS:
        raise error(f"{rows:,} rows are too many for one component", pos, f"keep it to {MAX_ROWS:,}")
    if rows * columns > 100 * MAX_ROWS:
        raise error(f"{rows:,} rows of {columns:,} columns are too many", pos, "split the data")
