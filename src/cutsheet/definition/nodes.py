"""Templates as trees of nodes, checked and parsed. What depends on a row stays a formula until layout."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from cutsheet.core.diagnostics import Pos, Report, quoted
from cutsheet.definition import yamltree
from cutsheet.definition.expressions import Scope, evaluate
from cutsheet.definition.keys import Keyed, Need
from cutsheet.definition.languages import is_twin, original_of
from cutsheet.definition.naming import near_misses
from cutsheet.definition.sources import Source
from cutsheet.definition.types import NODES, Type


class Setting(NamedTuple):
    """A key of a node. A `fixed` value is parsed already; any other still holds formulas."""

    name: str
    attribute: str
    type: Type[Any]
    value: Any
    pos: Pos
    fixed: bool
    source: Source


class NodeKeys(Keyed):
    """What the reader of templates needs to know of a kind of node. The kinds are in `layout.nodes`."""

    kind: ClassVar[str]  # the key that makes a node one of this kind
    names_template: ClassVar[bool] = False  # whether the value of that key is the name of a template
    is_flow: ClassVar[bool] = False  # whether it sets its children one after another
    parts: ClassVar[tuple[str, ...]] = ()  # the keys that hold nodes besides its children
    needs: ClassVar[Mapping[str, Need]] = {}  # what keys that it inherits need on this kind, by their names

    @classmethod
    def needs_of(cls, name: str) -> list[Need]:
        """Those that the key declares, and those that this kind and its bases add."""
        if name not in cls.keys:  # it is misspelt, which is reported where the template is used
            return []
        added = (vars(base).get("needs", {}) for base in cls.__mro__)
        return [*cls.keys[name].needs, *(needs[name] for needs in added if name in needs)]

    @classmethod
    def holders_in(cls, node: yamltree.Map) -> list[str]:
        """The keys under which the node has other nodes: its children, and its parts."""
        return [name for name in node.entries if name in cls.keys and cls.keys[name].type.name == NODES.name]

    @classmethod
    def spelled_out(cls, node: yamltree.Map) -> yamltree.Map:
        """The node with any shorthand of this kind written in full."""
        return node

    @classmethod
    def check_written(cls, node: yamltree.Map) -> None:
        """Raises GameError for a mistake that its keys alone would explain badly."""

    @classmethod
    def check_settings(cls, settings: Mapping[str, Setting], node: yamltree.Map, report: Report) -> None:
        """Reports keys that do not go together."""


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    kind: str
    pos: Pos
    settings: dict[str, Setting]
    children: tuple[Node, ...] | None  # of a track or hexgrid, its `each`
    source: Source
    written: yamltree.Map | None = None
    parts: Mapping[str, tuple[Node, ...]] = field(default_factory=dict)  # such as a map's `on-route`, by key
    translated: frozenset[str] = frozenset()  # the keys whose value is a twin's
    original_text: str | None = None  # as it is written, if `text` is one of those

    @property
    def held(self) -> list[Node]:
        """Its children, and the nodes of its parts."""
        return [*(self.children or ()), *(node for part in self.parts.values() for node in part)]


class NodeView(NamedTuple):
    """A node in its template, before any row is known: what a `Need` judges."""

    node: Node
    kinds: Mapping[str, type[NodeKeys]]
    parent: NodeView | None = None

    @property
    def kind(self) -> type[NodeKeys]:
        return self.kinds[self.node.kind]

    @property
    def children(self) -> list[NodeView]:
        return [NodeView(child, self.kinds, self) for child in self.node.held]

    def has(self, *names: str) -> bool:
        """Whether it has any of these keys, of its own or from a style."""
        return not self.node.settings.keys().isdisjoint(names)

    def fixed(self, name: str) -> Any:
        """None unless the key has the same value for every row."""
        setting = self.node.settings.get(name)
        return setting.value if setting and setting.fixed else None


@dataclass(frozen=True, eq=False)
class Template:
    """Templates are equal if they were written alike, in the same place."""

    written: yamltree.Node | None
    nodes: tuple[Node, ...] = ()
    inputs: dict[str, Any] = field(default_factory=dict)  # defaults, which may hold formulas
    let: dict[str, Any] = field(default_factory=dict)

    def scope(self, outer: Scope, given: Mapping[str, Any]) -> Scope:
        """The names that its nodes see. An input takes its value from `given`, else from `outer`, else its default."""
        scope = supplied = outer.within(given) if given else outer
        for name, default in self.inputs.items():
            if scope.get(name, None) is None:
                # The default of `label_fr` translates the default of `label`, and no other label.
                other = supplied.get(original_of(name), None) if is_twin(name, self.inputs) else None
                scope = scope.within({name: evaluate(default, scope) if other is None else other})
        for name, value in self.let.items():
            scope = scope.within({name: evaluate(value, scope)})
        return scope

    def warn_of_misspelt(self, given: Iterable[str], pos: Pos, report: Report) -> None:
        """`with` may give names that are not inputs, so a misspelt input would quietly keep its default."""
        for name, meant in near_misses(tuple(given), tuple(self.inputs))[:5]:
            report.warn(f"the template has no input {quoted(name)}", pos, f"did you mean '{meant}'?")

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(ascii(self.written).encode()).digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Template) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


@dataclass(frozen=True, slots=True)
class FaceSource:
    """A face as written: its nodes, or the name of a template or image, which may be a formula."""

    pos: Pos
    template: Template | None = None
    name: Any = ""
