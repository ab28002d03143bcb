"""The names in a formula: where each stands in its text, and what it means there."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

import jinja2
from jinja2 import nodes

from cutsheet.core.diagnostics import GameError
from cutsheet.definition.expressions import IN_NAME, condition_source, reference_spans
from cutsheet.definition.naming import column_name
from cutsheet.definition.syntax import Percentages
from cutsheet.definition.values import as_text
from cutsheet.editor.owners import table_owner

# Such as ("rules", "damage", "fire") or ("components", "spells"). A column is ("row", component, name), however a
# formula gets at it. A piece is ("pieces", component, id). A table's row is ("tables", table, id), and a column whose
# cells name such rows is ("naming", table, component, name). A table takes a component's place as `owners` spells it.
Meaning = tuple[str, ...]
Meanings = tuple[Meaning, ...]  # a value may come from one of several places

ITEM = "[]"  # the key of any item of a list
LOCAL: Meanings = (("local",),)  # what a template has worked out for itself
GAME_NAMES = ("rules", "components", "tables", "game", "piece", "row")

_JINJA = jinja2.Environment(extensions=[Percentages])
_KEEPS_ITEMS = ("list", "reject", "rejectattr", "reverse", "select", "selectattr", "sort", "unique", "default", "d")
_PICKS_ITEM = ("first", "last", "max", "min")
_NAMES_KEY_FIRST = ("groupby", "rejectattr", "selectattr", "sum")


class Naming(NamedTuple):
    """One name in a text. A `bare` one stands alone in a formula, where the names in `hidden` would mean something
    else. A `key` follows a dot, and a `word` is in quotes or in no formula. A `link` is in the address of a picture.

    `dollar` is the whole of the `$a.b` that it is part of."""

    start: int
    end: int
    meaning: Meaning
    form: Literal["bare", "key", "word", "link"]
    hidden: Collection[str] = ()
    dollar: tuple[int, int] | None = None


class NamesInScope(NamedTuple):
    """What names mean at one place. `component` is the one whose row is there, if any is."""

    component: str = ""
    columns: Collection[str] = ()
    local: Mapping[str, Meanings] = {}

    def within(self, local: Mapping[str, Meanings]) -> NamesInScope:
        return self._replace(local={**self.local, **{name: meanings or LOCAL for name, meanings in local.items()}})

    def column(self, name: str) -> Meaning:
        return "row", self.component, column_name(name)

    def get(self, name: str, columns_first: bool) -> Meanings:
        """As `Scope.get` finds it."""
        if name in self.local:
            return self.local[name]
        if name in GAME_NAMES and not (columns_first and name in self.columns):
            return ((name,),) if name != "row" else (("row", self.component),) if self.component else ()
        return (self.column(name),) if self.component else ()


def part_of(owners: Meanings, key: str) -> Meanings:
    def part(owner: Meaning) -> Meaning:
        match owner:
            case ("components", name, "rows", "[]") if key not in ("id", "count"):  # those two are no cells there
                return "row", name, key
            case ("tables", name, _):
                return "row", table_owner(name), key
            case ("route", *places) if key in ("from", "to"):
                return *places, ITEM
        return *owner, key

    return tuple(map(part, owners))


def naming_columns(tables: Meanings, columns: Meanings) -> list[Naming]:
    """Notes that cells of these columns name rows of these tables. No text says so."""
    pairs = ((table, column) for table in tables for column in columns if (len(table), len(column)) == (2, 3))
    found = (("naming", table[1], *column[1:]) for table, column in pairs if (table[0], column[0]) == ("tables", "row"))
    return [Naming(-1, -1, meaning, "word") for meaning in found]


class FormulaReader:
    """Reads one text. Each method gives what its value means, and adds to `found`. A broken formula names nothing."""

    def __init__(self, text: str, names: NamesInScope) -> None:
        self.found: list[Naming] = []
        self._text, self._names = text, names
        self._starts: list[int] = []

    def value(self, columns: bool = True, start: int = 0) -> Meanings:
        """Without `columns`, as in data, only `${...}` is a formula."""
        meanings: Meanings = ()
        with suppress(GameError):
            for first, last in reference_spans(self._text, columns, start):
                if self._text[first + 1] == "{":
                    inner = self.expression(first + 2, last - 1)
                else:
                    inner = self._dollar(first, last) if self._text[first + 1] != "$" else ()
                meanings = inner if (first, last) == (start, len(self._text)) else ()
        return meanings

    def condition(self) -> None:
        if re.fullmatch(rf"\s*\$(?:{IN_NAME}|\.)+\s*", self._text):
            self.value()
        elif not re.fullmatch(r"yes|no", self._text, re.IGNORECASE):
            with suppress(GameError):
                self._read(condition_source(self._text), 0)

    def loop(self) -> tuple[str, Meanings]:
        """The value of `for`, with the name that it gives its item, if it gives one. See `named_loop`."""
        if re.fullmatch(r"[^\W\d]\w*(?:\.\w+)*", self._text):
            return "", self.expression(0, len(self._text))
        if not (match := re.fullmatch(r"\s*(\w+) in +(.+)", self._text, re.DOTALL)):
            return "", self.value()
        is_text = "$" in match[2] or ".." in match[2]
        return match[1], self.value(start=match.start(2)) if is_text else self.expression(*match.span(2))

    def expression(self, start: int, end: int) -> Meanings:
        return self._read(self._text[start:end], start)

    def _read(self, source: str, offset: int) -> Meanings:
        if (parsed := _parsed(source)) is None:
            return ()
        self._starts = [offset + start for start in parsed[1]]
        return self._visit(parsed[0])

    def _dollar(self, start: int, end: int) -> Meanings:
        first, *keys = self._text[start + 1 : end].split(".")
        meanings, at = self._names.get(first, columns_first=True), start + 1 + len(first)
        self._bare(start + 1, first, meanings)
        for key in keys:
            meanings = part_of(meanings, key)
            self.found += [Naming(at + 1, at + 1 + len(key), each, "key", dollar=(start, end)) for each in meanings]
            at += 1 + len(key)
        return meanings

    def _bare(self, start: int, name: str, meanings: Meanings) -> None:
        """A template's own name stays, whatever it stands for."""
        own = LOCAL if name in self._names.local else meanings
        self.found += [Naming(start, start + len(name), each, "bare", tuple(self._names.local)) for each in own]

    def _visit(self, node: nodes.Node) -> Meanings:
        match node:
            case nodes.Name(name=name):
                meanings = self._names.get(name, columns_first=False)
                self._bare(self._start(node), name, meanings)
                return meanings
            case nodes.Getattr(node=owner, attr=key):
                meanings, start = part_of(self._visit(owner), key), self._start(node, after=1)
                self.found += [Naming(start, start + len(key), each, "key") for each in meanings]
                return meanings
            case nodes.Getitem(node=owner, arg=key):
                return self._picked(self._visit(owner), key)
            case nodes.Call():
                return self._call(node)
            case nodes.Filter(node=nodes.Expr() as subject):
                return self._filter(node, self._visit(subject))
            case nodes.Compare(expr=nodes.Const() as key, ops=[nodes.Operand(op="in" | "notin", expr=owner)]):
                self._quoted(self._visit(owner), key)
                return ()
            case nodes.Compare(expr=left, ops=[nodes.Operand(op="eq" | "ne" | "in" | "notin", expr=right)]):
                self._compared(left, right)
                self._compared(right, left)
        return self._visit_parts(node)

    def _visit_parts(self, node: nodes.Node) -> Meanings:
        parts = [self._visit(child) for child in node.iter_child_nodes()]
        passed_on = parts[1:] if isinstance(node, nodes.CondExpr) else parts
        passes = isinstance(node, nodes.CondExpr | nodes.Or | nodes.Add)
        return tuple(dict.fromkeys(each for part in passed_on for each in part)) if passes else ()

    def _compared(self, subject: nodes.Node, other: nodes.Node) -> None:
        """Notes each quoted word as ("compared", word, subject). It may be the name of something."""
        for word in other.items if isinstance(other, nodes.List | nodes.Tuple) else [other]:
            if isinstance(word, nodes.Const) and isinstance(text := word.value, str):
                start = self._start(word) + 1
                if self._text.startswith(text, start):
                    self.found.append(Naming(start, start + len(text), ("compared", text, _dotted(subject)), "word"))

    def _picked(self, owners: Meanings, key: nodes.Node) -> Meanings:
        if isinstance(key, nodes.Const) and isinstance(key.value, str):
            return self._quoted(owners, key)
        self.found += naming_columns(owners, self._visit(key))
        return owners if isinstance(key, nodes.Slice) else part_of(owners, ITEM)

    def _call(self, call: nodes.Call) -> Meanings:
        """Neither a function's name nor a method's is a key."""
        owners = self._visit(call.node.node) if isinstance(call.node, nodes.Getattr) else ()
        arguments = list(call.iter_child_nodes(exclude=("node",)))
        gets = isinstance(call.node, nodes.Getattr) and call.node.attr == "get" and arguments
        meanings = self._picked(owners, arguments.pop(0)) if gets else ()
        for argument in arguments:
            self._visit(argument)
        return meanings

    def _filter(self, node: nodes.Filter, subjects: Meanings) -> Meanings:
        items = part_of(subjects, ITEM)
        keys = [keyword.value for keyword in node.kwargs if keyword.key == "attribute"]
        for key in [*keys, *(node.args[:1] if node.name in _NAMES_KEY_FIRST else ())]:
            if isinstance(key, nodes.Const):
                self._quoted(items, key, dotted=True)
        for argument in node.iter_child_nodes(exclude=("node",)):
            self._visit(argument)
        return subjects if node.name in _KEEPS_ITEMS else items if node.name in _PICKS_ITEM else ()

    def _quoted(self, owners: Meanings, key: nodes.Const, dotted: bool = False) -> Meanings:
        text, start = as_text(key.value), self._start(key) + 1
        is_verbatim = self._text.startswith(text, start)
        for name in text.split(".") if dotted else [text]:
            owners = part_of(owners, name)
            self.found += [Naming(start, start + len(name), each, "word") for each in owners if is_verbatim]
            start += len(name) + 1
        return owners

    def _start(self, node: nodes.Node, after: int = 0) -> int:
        return self._starts[node.lineno - 1 + after]


def _dotted(node: nodes.Node) -> str:
    """As in `piece.component`. Empty if it is no plain name."""
    if isinstance(node, nodes.Getattr):
        return f"{_dotted(node.node)}.{node.attr}"
    return node.name if isinstance(node, nodes.Name) else ""


@lru_cache(maxsize=4096)
def _parsed(source: str) -> tuple[nodes.Node, list[int]] | None:
    """An expression's tree, and where each of its tokens starts. Jinja's nodes know only their line, so each token is
    put on a line of its own."""
    source, starts, at = re.sub(r"[\r\n]", " ", source), [], 0
    try:
        tokens = [text for _, kind, text in _JINJA.lex(f"{{{{ {source} }}}}") if kind != "whitespace"][1:-1]
        for token in tokens:
            starts.append(source.index(token, at))
            at = starts[-1] + len(token)
        return next(_JINJA.parse("{{ " + "\n".join(tokens) + " }}").find_all(nodes.Expr)), starts
    except (jinja2.TemplateError, RecursionError, ValueError):
        return None
