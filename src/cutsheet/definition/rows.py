"""A component's `data` as rows: read, generated, translated, filtered, counted and named."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cutsheet.definition.expressions import Scope, Trace, compile_value, evaluate, expand
from cutsheet.definition.keys import COUNT, DATA_KEYS
from cutsheet.definition.model import Row
from cutsheet.definition.nodekeys import sequence
from cutsheet.definition.schema import TRUTH, Key, Record, as_map, parse_key, read_record
from cutsheet.definition.tables import read_table
from cutsheet.definition.templates import condition
from cutsheet.definition.values import as_text, column_name, slug
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, from_python, parse_yaml
from cutsheet.diagnostics import Pos, Report, error, quoted
from cutsheet.files import Workspace

MAX_ROWS = 20_000
MAX_ROW_STEPS = 100_000  # hundreds of items made by the expressions in all of a component's data
COUNT_COLUMNS = ("count", "qty", "quantity", "copies")


@dataclass(slots=True)
class _Draft:
    cells: dict[str, Any]
    pos: Pos
    rules: set[str] = field(default_factory=set)
    suffix: str = ""  # tells generated rows apart


class RowReader:
    def __init__(self, workspace: Workspace, shared: Mapping[str, Any], language: str, report: Report) -> None:
        self._workspace = workspace
        self._shared = shared
        self._language = column_name(language)
        self._report = report
        self._steps = 0.0
        self.translated = False  # whether any column was in the language

    def read(self, node: Node, component: str) -> list[Row]:
        self._steps = 0.0
        short = {"file": node} if isinstance(node, Scalar) else {"rows": node}
        spec = node if isinstance(node, Map) else from_python(short, node.pos)
        scope = Scope(self._shared)
        data = read_record(spec, DATA_KEYS, "`data`", scope, self._report)
        drafts = [_Draft({}, node.pos)] if "for" in data else []
        if "file" in data or "rows" in data:
            drafts = self._source(data)
        if not drafts:
            raise error(f"{quoted(component)} has no rows", node.pos, "add a row below the header, or remove `data`")
        blank = dict.fromkeys((name for draft in drafts for name in draft.cells), "")
        if len(blank) * len(drafts) > 100 * MAX_ROWS:
            raise error(f"{len(drafts):,} rows of {len(blank):,} columns are too many", node.pos, "split the data")
        for draft in drafts:
            draft.cells = self._translate(blank | draft.cells)
            draft.rules |= scope.trace.rules
        if "for" in data:
            drafts = self._generate(drafts, data)
        return self._finish(self._refine(drafts, data), component)

    def _source(self, data: Record) -> list[_Draft]:
        if "file" in data and "rows" in data:
            raise error("`data` has both `file` and `rows`", data.pos("rows"), "keep one of them")
        rows = data["rows"]
        if "file" in data:
            pos = data.pos("file")
            path = self._workspace.find(data["file"], pos)
            if path.suffix.lower() in (".yaml", ".yml", ".json"):
                rows = parse_yaml(self._workspace.read_text(path, pos), path)
            else:
                table = read_table(self._workspace, path, pos, data["sheet"])
                rows = Seq([from_python(cells, at) for at, cells in table], pos)
        if not isinstance(rows, Seq):
            raise error("rows must be a list", rows.pos, "start each row with '- '")
        _check_size(len(rows.items), rows.pos)
        return [self._draft(as_map(item, "a row")) for item in rows.items]

    def _draft(self, node: Map) -> _Draft:
        draft = _Draft({}, node.pos)
        scope = self._scope(draft, {})
        for header, cell in node.entries.items():
            name = column_name(header)
            if name in draft.cells:
                raise error(f"two columns are both called {quoted(name)}", node.key_pos[header], "rename one")
            draft.cells[name] = ""
            with self._report.catching(cell.pos):
                draft.cells[name] = expand(cell, scope)
        self._steps = scope.trace.steps
        if self._steps > MAX_ROW_STEPS:
            scope.trace.spend(0)
        return draft

    def _scope(self, draft: _Draft, row: Mapping[str, Any]) -> Scope:
        return Scope(self._shared, row, {"row": row}, Trace(draft.rules, steps=self._steps, max_steps=MAX_ROW_STEPS))

    def _translate(self, cells: dict[str, Any]) -> dict[str, Any]:
        """With the language `fr`, `name_fr` stands in for `name`, unless it is empty."""
        if not self._language:
            return cells
        ending = f"_{self._language}"
        translations = {name.removesuffix(ending): value for name, value in cells.items() if name.endswith(ending)}
        self.translated |= bool(translations)
        return cells | {name: value for name, value in translations.items() if value != "" or name not in cells}

    def _generate(self, drafts: list[_Draft], data: Record) -> list[_Draft]:
        axes = {column_name(name): sequence(values) for name, values in data["for"].items()}
        _check_size(len(drafts) * math.prod(map(len, axes.values())), data.pos("for"))
        made = []
        for values, draft in itertools.product(itertools.product(*axes.values()), drafts):
            cells = dict(draft.cells)
            for name, value in zip(axes, values, strict=True):
                cells[name] = value
            words = (next(iter(v.values()), "") if isinstance(v, dict) else v for v in values)
            made.append(_Draft(cells, draft.pos, set(draft.rules), slug(" ".join(map(as_text, words)))))
        return made

    def _refine(self, drafts: list[_Draft], data: Record) -> list[_Draft]:
        """Add `columns`, and keep the rows that pass `where`."""
        added = as_map(data["columns"], "`columns`").entries if "columns" in data else {}
        columns = [(column_name(name), compile_value(node), node.pos) for name, node in added.items()]
        where = condition(data["where"]) if "where" in data else True
        kept = []
        for draft in drafts:
            scope = self._scope(draft, draft.cells)
            for name, value, pos in columns:
                draft.cells.setdefault(name, "")
                with self._report.catching(pos):
                    draft.cells[name] = evaluate(value, scope)
                    draft.suffix *= name != "id"
            with self._report.catching(data.pos("where")):
                if parse_key("where", Key(TRUTH, ""), evaluate(where, scope)):
                    kept.append(draft)
            self._steps = scope.trace.steps
            if self._steps > MAX_ROW_STEPS:
                scope.trace.spend(0)
        return kept

    def _finish(self, drafts: list[_Draft], component: str) -> list[Row]:
        counts = [name for name in COUNT_COLUMNS if drafts and name in drafts[0].cells]
        if len(counts) > 1 and counts[0] != "count":
            remedy = "call the one that holds the copies `count`"
            raise error(f"both {quoted(counts[0])} and {quoted(counts[1])} could be the copies", drafts[0].pos, remedy)
        rows = []
        for draft, name in zip(drafts, self._ids(drafts, component), strict=True):
            count, cell = 1, draft.cells[counts[0]] if counts else ""
            if as_text(cell).strip():
                with self._report.catching(draft.pos):
                    count = parse_key(counts[0], Key(COUNT, ""), cell)
            rows.append(Row(name, count, draft.cells, draft.pos, frozenset(draft.rules)))
        return rows

    def _ids(self, drafts: list[_Draft], component: str) -> list[str]:
        """A row without an `id` is named for its content, never its place, so that reordering renames nothing."""
        ids: dict[int, str] = {}
        taken: dict[str, Pos] = {}
        for index, draft in enumerate(drafts):
            if given := as_text(draft.cells.get("id")).strip():
                name = ids[index] = "-".join(filter(None, (given, draft.suffix)))
                if name in taken:
                    self._report.error(f"the id {quoted(name)} is used at {taken[name]} too", draft.pos, "rename one")
                taken[name] = draft.pos
        seen: Counter[str] = Counter()
        unnamed = [(_stem(draft) or component, _content(draft), i) for i, draft in enumerate(drafts) if i not in ids]
        for stem, _, index in sorted(unnamed):
            name = stem
            while name in taken:
                seen[stem] += 1
                name = f"{stem}-{seen[stem] + 1}"
            ids[index], taken[name] = name, drafts[index].pos
        return [ids[index] for index in range(len(drafts))]


def _stem(draft: _Draft) -> str:
    cells = draft.cells
    first = (value for name, value in cells.items() if name not in COUNT_COLUMNS and not draft.suffix)
    words = (slug(as_text(value)) for value in itertools.chain((cells.get("name"), cells.get("title")), first))
    stem = next(filter(None, words), "")
    return "-".join(dict.fromkeys(filter(None, (stem, draft.suffix))))


def _content(draft: _Draft) -> list[str]:
    return [as_text(value) for name, value in sorted(draft.cells.items()) if name not in COUNT_COLUMNS]


def _check_size(rows: int, pos: Pos) -> None:
    if rows > MAX_ROWS:
        raise error(f"{rows:,} rows are too many for one component", pos, f"keep it to {MAX_ROWS:,}")
