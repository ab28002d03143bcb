"""Works rows out, each by itself: its formulas, `for`, `columns`, `where` and its translation."""

import copy
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted
from cutsheet.core.encoding import GARBLED
from cutsheet.definition.expressions import Scope, Trace, compile_value, condition, evaluate, expand
from cutsheet.definition.keys import as_map, parse_as
from cutsheet.definition.languages import Translator, is_twin, original_of, pairs
from cutsheet.definition.lookup import ListedRow
from cutsheet.definition.naming import column_name, near_misses, slug
from cutsheet.definition.originals import as_named
from cutsheet.definition.sources import Source
from cutsheet.definition.types import TRUTH, sequence
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import Map, Node, Scalar
from cutsheet.tables.data import DataKeys
from cutsheet.tables.drafts import RowDraft, RowYield
from cutsheet.tables.spreadsheets import MAX_ROWS

MAX_ROW_STEPS = 100_000  # hundreds of items made by the expressions in all of a component's data

_BARE_RULE = re.compile(r"\$(rules(?:\.\w+)+)")


class _Column(NamedTuple):
    name: str
    value: Any
    pos: Pos


class Drafter:
    """It takes some of a component's rows, of which there are `size`, through `read`, `choose` and `translate`.
    The others have taken `steps` already."""

    def __init__(self, data: DataKeys, shared: Mapping[str, Any], report: Report, size: int, steps: float = 0) -> None:
        self._data, self._shared, self._report, self._size, self._steps = data, shared, report, size, steps
        self._columns: list[_Column] = []
        self.rows: list[RowYield] = []
        self.sources: dict[str, Source] = {}  # of the columns that `for` and `columns` add

    @property
    def computed(self) -> set[str]:
        """The names in `columns`."""
        return {column.name for column in self._columns}

    def read(self, nodes: Sequence[Map], rules: frozenset[str] = frozenset()) -> None:
        """Each row gets every column. `rules` are those that the keys of `data` read."""
        self.rows = [RowYield({}, [RowDraft({}, rules)]) for _ in nodes]
        self._warn_of_misprints(nodes)
        for row, node in zip(self.rows, nodes, strict=True):
            self._read(row, node)
        self._warn_of_misspelt(nodes)
        blank = dict.fromkeys((name for row in self.rows for name in row.cells), "")
        check_size(self._size, self._data.node.pos, len(blank))
        for row in self.rows:
            row.cells = row.drafts[0].cells = blank | row.cells

    def choose(self) -> None:
        data = self._data
        if data.for_ is not None:
            self._generate(data.for_, data.node.entries["for"])
        self._add_columns()
        if data.where:
            self._filter(data.where)

    def translate(self, translator: Translator) -> None:
        """Work out `columns` again from the translated cells. They may be translations themselves."""
        names, translator = self.computed, copy.copy(translator)
        for row, draft in self._drafts():
            translator.used = False
            cells = self._with_columns(row, draft, translator.with_keywords(translator.cells(draft.written)))
            for name in (name for name in names if type(cells[name]) is str and cells[name] != draft.cells[name]):
                cells[name] = translator.standing_for(cells[name], draft.cells[name])
            draft.shown = cells | translator.cells({name: cells[name] for name in cells if name in names})
            translations, formulas = dict[str, str](), dict(draft.formulas)
            for name, stem in pairs(list(draft.cells), translator.language):
                if cells[name] != "" and (stem not in names or name in names):  # only `columns` translate `columns`
                    translations[stem] = name
                    formulas.pop(stem, None)
                    if name in formulas:
                        formulas[stem] = formulas[name]
            draft.translations, draft.formulas = translations, formulas
            row.is_translated |= translator.used

    def _drafts(self) -> list[tuple[RowYield, RowDraft]]:
        """In the order of the pieces."""
        return sorted(((row, draft) for row in self.rows for draft in row.drafts), key=lambda both: both[1].turn)

    def _warn_of_misspelt(self, nodes: Sequence[Map]) -> None:
        """Rows in YAML may leave columns out, so one row's `txet` would leave its `text` empty."""
        uses = Counter(name for row in self.rows for name in row.cells)
        usual = tuple(name for name, rows in uses.items() if rows == len(nodes) - 1)[:100]
        if not usual:
            return
        rows = list(zip(self.rows, nodes, strict=True))
        for row, node in rows[1:] if len(rows) == 2 else rows:  # of two rows, the first is taken to be right
            lacking = tuple(name for name in usual if name not in row.cells)
            for name, meant in near_misses(tuple(name for name in row.cells if uses[name] == 1), lacking):
                self._report.warn(f"only this row has {quoted(name)}", node.pos, f"did you mean '{meant}'?")

    def _warn_of_misprints(self, nodes: Sequence[Map]) -> None:
        rows = zip(self.rows, nodes, strict=True)
        cells = [(row, cell) for row, node in rows for cell in node.entries.values() if isinstance(cell, Scalar)]
        garbled = [(row, cell) for row, cell in cells if not cell.text.isascii() and GARBLED.search(cell.text)]
        for row, _ in garbled:
            row.is_sound = False
        for _, cell in garbled[:1]:
            message = f"{quoted(cell.text)} looks like text that was once read in another encoding"
            self._report.warn(message, cell.pos, "if it is not what you meant, type it again")
        for row, cell in cells:
            if "$" in cell.text and (rule := _BARE_RULE.search(cell.text)):
                row.is_sound = False
                self._report.warn(f"{quoted(rule[0])} is printed as it stands", cell.pos, f"write ${{{rule[1]}}}")

    def _read(self, row: RowYield, node: Map) -> None:
        cells, (draft,), computed = row.cells, row.drafts, dict[str, Node]()
        for header, cell in node.entries.items():
            name = column_name(header)
            if name in cells:
                raise error(f"two columns are both called {quoted(name)}", node.key_pos[header], "rename one")
            if isinstance(cell, Scalar) and "$" not in cell.text:
                cells[name] = typed(cell.text) if cell.plain else cell.text
            else:
                cells[name], computed[name] = "", cell
        if computed:
            texts = {name: str(cell.text) for name, cell in computed.items() if isinstance(cell, Scalar)}
            draft.formulas = {name: text for name, text in texts.items() if "${" in text}
            with self._scope(row, draft, {}) as scope:
                for name, cell in computed.items():
                    with self._catching(row, cell.pos):
                        cells[name] = expand(cell, scope)

    @contextmanager
    def _scope(self, row: RowYield, draft: RowDraft, cells: Mapping[str, Any]) -> Iterator[Scope]:
        """A row's work is carried over to the next. Past the limit this raises, so that it is reported only once."""
        trace = Trace(steps=self._steps, max_steps=MAX_ROW_STEPS)
        yield Scope(self._shared, cells, {"row": cells}, trace)
        if trace.rules:
            draft.rules |= trace.rules
        if reads := {(name, *path) for name, _, paths in trace.lookups if name in self._shared for path in paths}:
            row.reads |= reads
        row.steps, self._steps = row.steps + trace.steps - self._steps, trace.steps
        trace.spend(0)

    @contextmanager
    def _catching(self, row: RowYield, pos: Pos) -> Iterator[None]:
        with self._report.catching(pos):
            try:
                yield
            except GameError:
                row.is_sound = False
                raise

    def _generate(self, given: Mapping[str, Any], written: Node) -> None:
        axes, own = {column_name(name): _axis(v, written.pos) for name, v in given.items()}, self.rows[0].cells
        twins = [name for name in axes if is_twin(name, axes) and len(axes[name]) == len(axes[original_of(name)])]
        steps = {name: range(len(axis)) for name, axis in axes.items() if name not in twins}
        self._size *= math.prod(map(len, steps.values()))
        check_size(self._size, written.pos, len(axes) + len(own))
        if clash := axes.keys() & own.keys():
            raise error(f"`for` would replace the column {quoted(min(clash))}", written.pos, "rename one of them")
        nodes = written.entries if isinstance(written, Map) else dict.fromkeys(given, written)
        self.sources |= {column_name(name): node.source for name, node in nodes.items()}
        turns = []
        for each in itertools.product(*steps.values()):
            at = dict(zip(steps, each, strict=True))
            cells = {name: axis[at[original_of(name) if name in twins else name]] for name, axis in axes.items()}
            turns.append((cells, _suffix([cells[name] for name in steps])))
        for row in self.rows:
            row.drafts = [
                replace(row.drafts[0], cells=row.cells | cells, suffix=suffix, turn=turn)
                for turn, (cells, suffix) in enumerate(turns)
            ]

    def _add_columns(self) -> None:
        data = self._data
        added = as_map(data.columns, "`columns`").entries if data.columns else {}
        self._columns = [_Column(column_name(name), compile_value(node), node.pos) for name, node in added.items()]
        self.sources |= {column_name(name): node.source for name, node in added.items()}
        formulas = {column_name(name): n.text for name, n in added.items() if isinstance(n, Scalar) and "$" in n.text}
        names = self.computed
        check_size(self._size, data.pos("columns"), len(self._columns))
        for row, draft in self._drafts():
            draft.written = draft.cells
            draft.shown = draft.cells = self._with_columns(row, draft, draft.cells)
            if names:
                draft.formulas = {name: text for name, text in draft.formulas.items() if name not in names} | formulas
            if "id" in names:
                draft.suffix = ""

    def _with_columns(self, row: RowYield, draft: RowDraft, cells: dict[str, Any]) -> dict[str, Any]:
        if not self._columns:
            return cells
        cells = dict(cells)
        with self._scope(row, draft, cells) as scope:
            for name, value, pos in self._columns:
                with self._catching(row, pos):
                    cells[name] = evaluate(value, scope)
                cells.setdefault(name, "")
        return cells

    def _filter(self, written: Node) -> None:
        where, kept = condition(written), set[RowDraft]()
        for row, draft in self._drafts():
            with self._scope(row, draft, draft.cells) as scope, self._catching(row, written.pos):
                if parse_as("where", TRUTH, evaluate(where, scope)):
                    kept.add(draft)
        for row in self.rows:
            row.drafts = [draft for draft in row.drafts if draft in kept]


def _suffix(values: Sequence[Any]) -> str:
    words = [as_text(as_named(_telling(value))) for value in values]
    return "-".join(word if re.fullmatch(r"-\d+", word) else slug(word) or word[:8] for word in words)


def _telling(value: Any) -> Any:
    if isinstance(value, ListedRow):
        return value["id"]
    return next(iter(value.values()), "") if isinstance(value, dict) else value


def _axis(values: Any, pos: Pos) -> list[Any]:
    """The values of one name in `for`. A list may hold ranges, as in `[A, 2..10, J, Q, K]`."""
    items: list[Any] = []
    for value in sequence(values):
        items += sequence(value) if isinstance(value, str) and re.fullmatch(r"-?\d+ *\.\. *-?\d+", value) else [value]
        check_size(len(items), pos)
    if not items:
        raise error(f"{quoted(as_text(values))} in `for` has no values", pos, "give a list, or a rising range")
    return items


def check_size(rows: int, pos: Pos, columns: int = 1) -> None:
    if rows > MAX_ROWS:
        raise error(f"{rows:,} rows are too many for one component", pos, f"keep it to {MAX_ROWS:,}")
    if rows * columns > 100 * MAX_ROWS:
        raise error(f"{rows:,} rows of {columns:,} columns are too many", pos, "split the data")
