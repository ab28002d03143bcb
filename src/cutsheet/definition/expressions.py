"""`$column` and `${expression}` in a user's values, and the scope that they are worked out in."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from cutsheet.core.diagnostics import GameError, LimitError, Problem, did_you_mean, error, quoted, suggest
from cutsheet.definition.formatted import DisplayedNumber, Formatted, unformatted, with_figures
from cutsheet.definition.former_names import RenamedId, column_called, with_former_names
from cutsheet.definition.lookup import ANY_ROW, TABLES, GameTables, RowFinder, RowList, part_of
from cutsheet.definition.naming import column_name, is_mark
from cutsheet.definition.originals import as_named, in_own_language, is_translated
from cutsheet.definition.values import Translated, as_shown, as_text, formatted_as, size_of, translated, typed
from cutsheet.definition.yamltree import Node, Scalar, Seq
from cutsheet.text.string_operations import in_place_of, slicer
from cutsheet.text.styled import StyledText, joined

MAX_EXPRESSION = 2_000  # characters
MAX_TEXT = 200_000
MAX_STEPS = 20_000  # in one face: a node is a step, and so are some dozens of items made by expressions

_REFERENCE = re.compile(r"\$\$(?=[{$]|[^\W\d])|\$\{|\$([^\W\d]\w*(?:\.[^\W\d]\w*){0,20})")
_REST_OF_NAME = re.compile(r"\w+(?:\.[^\W\d]\w*){0,20}|(?:\.[^\W\d]\w*){1,20}")  # after a vowel sign
_DATA_REFERENCE = re.compile(r"\$\$(?=\{)|\$\{")
_BRACE_OR_STRING = re.compile(r"""[{}]|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_DOTTED = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")
_QUOTED_REFERENCE = re.compile(r"""(['"])(\$[^\W\d][\w.]*|\$\{[\w. ]*\})\1""")
IN_NAME = (
    r"[\w\u0300-\u1dff\u3099\u309a\ua800-\uabff]"  # with the blocks of vowel signs and other marks, which \w lacks
)
MISSING: Any = object()

KeyPath = tuple[str, ...]  # the keys that follow a name: `damage` and `fire` in `rules.damage.fire`
Reference = tuple[str, ...]  # a name that a formula reads, and its KeyPath
Lookup = tuple[str, bool, tuple[KeyPath, ...]]  # the name, `columns_first` and `paths` of a call to `Scope.get`


@dataclass(slots=True)
class Trace:
    """What one face, or one row, has read and spent."""

    rules: set[str] = field(default_factory=set)
    read_row: bool = False
    lookups: set[Lookup] = field(default_factory=set)
    steps: float = 0
    max_steps: int = MAX_STEPS
    reads_ink: bool = False
    aside_lookups: set[Lookup] = field(default_factory=set)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """What is read meanwhile is printed, but is no part of the piece's hash, and so never the cause of a change."""
        kept = self.rules, self.lookups
        self.rules, self.lookups = set(), self.aside_lookups
        try:
            yield
        finally:
            self.rules, self.lookups = kept

    def spend(self, steps: float) -> None:
        self.steps += steps
        if self.steps > self.max_steps:
            remedy = "use fewer or shorter loops, or draw the detail in an SVG file"
            raise LimitError(Problem(f"this takes more than {self.max_steps:,} nodes or loop steps", remedy=remedy))


@dataclass(frozen=True, slots=True)
class Scope:
    """Names are looked for in `local` (loops and inputs), then in the row, then in `shared` (`rules`, `game`) and
    `facts` (`piece`, `row`). Within `${...}` the last two come before the row, so that no column can hide them."""

    shared: Mapping[str, Any]
    row: Mapping[str, Any] = field(default_factory=dict)
    local: Mapping[str, Any] = field(default_factory=dict)
    trace: Trace = field(default_factory=Trace)
    facts: Mapping[str, Any] = field(default_factory=dict)
    ink: str = ""  # `full` or `low` while a face is laid out

    def within(self, names: Mapping[str, Any]) -> Scope:
        return Scope(self.shared, self.row, {**self.local, **names}, self.trace, self.facts, self.ink)

    def get(
        self, name: str, default: Any = MISSING, columns_first: bool = True, paths: tuple[KeyPath, ...] = ((),)
    ) -> Any:
        """`paths` are the parts of the value that the caller will use. The empty path is all of it."""
        if name in self.local:
            return with_former_names(self.local[name], paths) if name == "row" else self.local[name]
        if name == "print" and self.ink and ("ink",) in paths:  # a column called `print` stays what it is
            self.trace.reads_ink = True
            return {"ink": self.ink}
        self.trace.lookups.add((name, columns_first, paths))
        ours = not (columns_first and name in self.row)
        if ours and name in self.shared:
            return self.shared[name]
        self.trace.read_row = True
        if ours and name in self.facts:
            return with_former_names(self.facts[name], paths) if name == "row" else self.facts[name]
        value = self.row.get(name, default)
        return self.row.get(column_called(name, self.row), default) if value is default else value

    def unknown(self, name: str, compared: bool = False) -> GameError:
        hint = suggest(name, {*self.local, *self.row}, "columns")
        if compared and not did_you_mean(name, {*self.local, *self.row}):
            hint = f"if it is text, write {quoted(name)} with its quotes; {hint}"
        if name == TABLES and "game" in self.shared:
            remedy = "name it under `tables`. An expansion gets its base game's with `tables: ../base/game.yaml`"
            return error("no table is known here", remedy=remedy)
        if name == TABLES:
            return error("no table can be read here", remedy="name it under `tables`, which `rules` cannot read")
        return error(f"unknown column {quoted(name)}", remedy=hint if self.row else "only `rules` can be used here")


@dataclass(frozen=True)
class _Expression:
    source: str
    references: frozenset[Reference]
    path: Reference = ()  # of a plain dotted name, which needs no Jinja
    dollar: str = ""  # its `$`, if that has formatting in its cell. The result takes that formatting

    @cached_property
    def _rules(self) -> set[str]:
        return rules_among(self.references)

    @cached_property
    def _paths(self) -> dict[str, tuple[KeyPath, ...]]:
        by_name = itertools.groupby(sorted(self.references), lambda reference: reference[0])
        return {name: tuple(reference[1:] for reference in own) for name, own in by_name}

    @cached_property
    def _searched(self) -> set[str]:
        """The tables that it only picks rows from, by ids that are worked out."""
        paths = self._paths.get(TABLES, ())
        if () in paths:
            return set()
        whole = {path[0] for path in paths if path[1:2] != (ANY_ROW,)}
        return {path[0] for path in paths} - whole

    def evaluate(self, scope: Scope) -> Any:
        scope.trace.rules |= self._rules
        if self.path:
            value = scope.get(self.path[0], MISSING, False, (self.path[1:],))
            for key in self.path[1:]:
                value = value.get(key, MISSING) if isinstance(value, Mapping) else MISSING
            if value is not MISSING:
                return value
        if self._searched and TABLES not in scope.local and isinstance(tables := scope.shared.get(TABLES), GameTables):
            return self._search(tables, scope)
        return self._run({name: scope.get(name, MISSING, False, paths) for name, paths in self._paths.items()}, scope)

    def _search(self, tables: GameTables, scope: Scope) -> Any:
        """Only the rows that it finds count as read, so that an edit of another row leaves its result standing."""
        finders = {name: RowFinder(tables[name], set()) for name in self._searched if name in tables}
        values = {name: scope.get(name, MISSING, False, paths) for name, paths in self._paths.items() if name != TABLES}
        result = self._run(values | {TABLES: GameTables(tables | finders)}, scope)  # type: ignore[arg-type]
        for name, *keys in self._paths[TABLES]:
            found = (
                [(name, key, *keys[1:]) for key in sorted(finders[name].keys)] if name in finders else [(name, *keys)]
            )
            scope.get(TABLES, MISSING, False, tuple(found))
        return result

    def _reads_translation(self, values: Mapping[str, Any]) -> bool:
        for name, value in values.items():
            if isinstance(value, dict):
                for path in self._paths[name]:
                    if is_translated(part_of(value, path)):
                        return True
            elif is_translated(value):
                return True
        return False

    def _run(self, values: Mapping[str, Any], scope: Scope) -> Any:
        from cutsheet.definition import sandbox

        values = {name: value for name, value in values.items() if value is not MISSING}
        if self._reads_translation(values):
            from cutsheet.definition import bilingual

            function = bilingual.compile_expression(self.source).run
        else:
            function = sandbox.compile_expression(self.source).run
        try:
            result, work = function(values)
        except sandbox.UnknownName as failure:
            raise scope.unknown(str(failure), compared="=" in self.source) from None
        scope.trace.spend(work / 30)
        if type(result) in (str, StyledText) and RenamedId in map(type, values.values()):
            former = {name: value.original for name, value in values.items() if type(value) is RenamedId}
            with suppress(GameError):  # a picture may be called by the former id
                return translated(result, function(values | former)[0])
        return result


@dataclass(frozen=True, slots=True)
class _Column:
    """What follows a dot is a key if it follows a mapping, as in `$rules.hand`, and else text, as in `$name.png`."""

    path: Reference
    dollar = ""  # a cell cannot hold one

    @property
    def references(self) -> frozenset[Reference]:
        return frozenset({self.path})

    def evaluate(self, scope: Scope) -> Any:
        path = self.path
        value = scope.get(path[0], paths=(path[1:],))
        if value is MISSING:
            raise scope.unknown(path[0])
        for index in range(1, len(path)):
            if not isinstance(value, Mapping | RowList):
                return _joined([value, *(f".{word}" for word in path[index:])])
            value = _expression(".".join(path[: index + 1])).evaluate(scope)
        return value


@dataclass(frozen=True, slots=True)
class Formula:
    """A value with references in it. One that is a single reference keeps its type; any other is text."""

    parts: tuple[str | _Column | _Expression, ...]

    def evaluate(self, scope: Scope) -> Any:
        if len(self.parts) == 1 and not isinstance(only := self.parts[0], str):
            value = only.evaluate(scope)
            return formatted_as(only.dollar, value) if only.dollar else value
        return _joined([part if isinstance(part, str) else _within_text(part, scope) for part in self.parts])


def _within_text(part: _Column | _Expression, scope: Scope) -> Any:
    value = part.evaluate(scope)
    return in_place_of(part.dollar, as_shown(value)) if part.dollar else value


def _joined(values: list[Any]) -> str:
    if sum(len(as_text(value)) for value in values) > MAX_TEXT:
        raise LimitError(Problem(f"this makes more than {MAX_TEXT:,} characters", remedy="shorten it"))
    texts = list(map(as_shown, values))
    if not any(isinstance(value, Translated) for value in values):
        text = joined(texts)
        if any(isinstance(value, Formatted) for value in values):
            text = with_figures(text, "".join(as_text(unformatted(value)) for value in values))
        return text
    originals = [as_text(as_named(value)) for value in values]
    for index, before in enumerate(values[:-1], 1):
        if type(before) is str and before.endswith("{") and not before.endswith("\\{"):
            texts[index] = originals[index]  # in `{$type}` the cell names an icon or a style
    made = translated(joined(texts), "".join(originals))
    made.written = "".join(as_text(in_own_language(value)) for value in values)
    return made


def reference_spans(text: str, columns: bool = True, at: int = 0) -> Iterator[tuple[int, int]]:
    """Where each `$name`, `${...}` and `$$` starts and ends, from `at` on."""
    while match := (_REFERENCE if columns else _DATA_REFERENCE).search(text, at):
        at = _closing_brace(text, match.end()) + 1 if match[0] == "${" else match.end()
        while match[0][-1] not in "${" and not text[at - 1].isascii() and at < len(text) and is_mark(text[at]):
            at = rest.end() if (rest := _REST_OF_NAME.match(text, at + 1)) else at + 1
        yield match.start(), at


def _parse(text: str, columns: bool = True) -> str | Formula:
    """Find the references in text. In data (`columns` false) only `${...}` is one."""
    parts: list[str | _Column | _Expression] = []
    cut, at = slicer(text), 0
    for start, end in reference_spans(text, columns):
        parts.append(cut(slice(at, start)))
        at, dollar = end, cut(slice(start, start + 1))
        if text[start + 1] == "$":
            parts.append(dollar)
        elif text[start + 1] == "{":
            found = _expression(text[start + 2 : end - 1])
            parts.append(replace(found, dollar=dollar) if isinstance(dollar, StyledText) else found)
        else:
            parts.append(_Column(tuple(str(text)[start + 1 : end].split("."))))
    parts = [part for part in (*parts, cut(slice(at, None))) if part != ""]
    texts = [part for part in parts if isinstance(part, str)]
    return joined(texts) if len(texts) == len(parts) else Formula(tuple(parts))


parse_text = lru_cache(maxsize=4096)(_parse)  # not for a cell with formatting, which equals the same text without


@lru_cache(maxsize=4096)
def _expression(source: str) -> _Expression:
    source = source.strip()
    if len(source) > MAX_EXPRESSION:
        raise error(f"an expression is longer than {MAX_EXPRESSION:,} characters", remedy="move its data to `rules`")
    if _DOTTED.fullmatch(source):
        path = tuple(source.split("."))
        return _Expression(source, frozenset({path}), path)
    from cutsheet.definition import sandbox

    return _Expression(source, sandbox.compile_expression(source).references)


def parse_condition(text: str) -> Formula:
    """All of it is one expression: `cost > 2`, `$cost > 2` or `${cost} > 2`. As text, each would always be true."""
    parsed = parse_text(_QUOTED_REFERENCE.sub(r"\2", text.strip()))
    parts = (parsed,) if isinstance(parsed, str) else parsed.parts
    if len(parts) == 1 and not isinstance(parts[0], str):
        return Formula(parts)
    return Formula((_expression("".join(map(_as_source, parts))),))


def condition_source(text: str) -> str:
    """A condition as one expression, in which each name stands where it does in the text."""
    text = _QUOTED_REFERENCE.sub(r" \2 ", text)
    for start, end in list(reference_spans(text)):
        inner = f" ({text[start + 2 : end - 1]})" if text[start + 1] == "{" else f" {text[start + 1 : end]}"
        text = text[:start] + inner + text[end:]
    return text


def _as_source(part: str | _Column | _Expression) -> str:
    if isinstance(part, _Column):
        return ".".join(part.path)
    return part if isinstance(part, str) else f"({part.source})"


def condition(node: Node) -> Any:
    if isinstance(node, Scalar) and not re.fullmatch(r"yes|no|\s*", node.text, re.IGNORECASE):
        try:
            return parse_condition(node.text)
        except GameError as failure:
            raise type(failure)(*failure.at(node.pos)) from None
    return compile_value(node)


def _closing_brace(text: str, start: int) -> int:
    depth = 1
    for token in _BRACE_OR_STRING.finditer(text, start, start + 2 * MAX_EXPRESSION):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0:
            return token.start()
    remedy = f"close it within {MAX_EXPRESSION:,} characters, or write $${{ for a plain ${{"
    raise error(f"the expression in {quoted(text[start - 2 :])} has no closing brace", remedy=remedy)


def compile_value(node: Node, columns: bool = True) -> Any:
    """A YAML tree as dicts, lists and typed values, with a Formula wherever there is a reference."""
    if isinstance(node, Scalar):
        if "$" not in node.text or isinstance(node.text, DisplayedNumber):
            return typed(node.text) if node.plain else node.text
        try:
            return (_parse if isinstance(node.text, StyledText) else parse_text)(node.text, columns)
        except GameError as failure:
            raise failure.retold(pos=node.pos) from None
    if isinstance(node, Seq):
        return [compile_value(item, columns) for item in node.items]
    return {key: compile_value(item, columns) for key, item in node.entries.items()}


def references(value: Any) -> set[Reference]:
    """What the formulas in a compiled value read, whichever of their branches a row would take."""
    if isinstance(value, Formula):
        return {reference for part in value.parts if not isinstance(part, str) for reference in part.references}
    if isinstance(value, dict | list):
        return set().union(*map(references, value.values() if isinstance(value, dict) else value))
    return set()


def references_in(text: str) -> set[Reference]:
    """Those of a value as it is written. A formula that cannot be read has none."""
    try:
        return references(parse_text(text))
    except GameError:
        return set()


def rules_among(references: Iterable[Reference]) -> set[str]:
    """Such as `rules.weeks`."""
    return {".".join(reference) for reference in references if reference[0] == "rules"}


def columns_among(references: Iterable[Reference]) -> set[str]:
    """The names that could be columns: `cost` for `cost`, `Cost` and `row.cost`."""
    return {column_name(keys[0] if name == "row" and keys else name) for name, *keys in references}


def lone_name(text: str) -> str:
    """`art` for `$art` or `${art}`. It is empty if the text is anything more than one name."""
    try:
        parsed = parse_text(text)
    except GameError:
        return ""
    match parsed:
        case Formula(parts=[_Column(path=[name]) | _Expression(path=[name])]):
            return name
    return ""


def is_fixed(value: Any) -> bool:
    if isinstance(value, dict | list):
        return all(map(is_fixed, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, Formula)


def evaluate(value: Any, scope: Scope) -> Any:
    """Work out every Formula in a compiled value."""
    if isinstance(value, Formula):
        return value.evaluate(scope)
    if not isinstance(value, list | dict):
        return value
    return bounded(_evaluate_within(value, scope), scope)


def bounded(value: Any, scope: Scope) -> Any:
    """The value, unless it is too large: references can double a list at every step."""
    if (size := size_of(value, MAX_TEXT)) > MAX_TEXT:
        raise LimitError(Problem("this value is too large", remedy=f"keep it to {MAX_TEXT:,} characters or items"))
    scope.trace.spend(size / 100)
    return value


def _evaluate_within(value: Any, scope: Scope) -> Any:
    if isinstance(value, list):
        return [_evaluate_within(item, scope) for item in value]
    if isinstance(value, dict):
        return {key: _evaluate_within(item, scope) for key, item in value.items()}
    return evaluate(value, scope)


def expand(node: Node, scope: Scope) -> Any:
    """A piece of data, with `${...}` worked out once."""
    return evaluate(compile_value(node, columns=False), scope)
