"""A template and a row become elements: loops unrolled, conditions decided, partials and styles applied."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cutsheet.definition.expressions import Scope, evaluate
from cutsheet.definition.model import Game
from cutsheet.definition.nodekeys import NODE_KEYS, TYPE_KEYS
from cutsheet.definition.templates import Node, Setting, Template
from cutsheet.definition.values import slips
from cutsheet.diagnostics import GameError, LimitError, Pos, Problem, Report, quoted
from cutsheet.layout.hexes import hex_cells

MAX_NESTING = 40
_HANDED_DOWN = {"text": tuple(TYPE_KEYS), "icon": ("size", "color"), "image": ("color",)}


@dataclass(slots=True, eq=False)
class Element:
    kind: str
    node: Node
    values: dict[str, Any]
    children: Sequence[Element] = ()
    cache: dict[object, Any] = field(default_factory=dict)  # what layout has worked out about it

    def __getitem__(self, key: str) -> Any:
        value = self.values.get(key)
        return NODE_KEYS[self.kind][key].default if value is None else value

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def pos(self, key: str = "") -> Pos:
        setting = self.node.settings.get(key)
        return setting.pos if setting else self.node.pos


class Resolver:
    """Makes the elements of one face. A node that fails is reported and left out."""

    def __init__(self, game: Game, report: Report, row: Pos | None) -> None:
        self._game = game
        self._report = report
        self._row = row

    def template(
        self, template: Template, scope: Scope, given: Mapping[str, Any], type_: dict[str, Any], depth: int = 0
    ) -> list[Element]:
        """An input takes its value from `with`, else from a name already in scope, else its default."""
        scope = scope.within(given) if given else scope
        for name, default in template.inputs.items():
            if scope.get(name, None) is None:
                scope = scope.within({name: evaluate(default, scope)})
        for name, value in template.let.items():
            scope = scope.within({name: evaluate(value, scope)})
        return self.nodes(template.nodes, scope, type_, depth)

    def warn_of_misspelt(self, template: Template, given: Mapping[str, Any], pos: Pos) -> None:
        """`with` may give names that are not inputs, so a misspelt input would quietly keep its default."""
        for name, meant in slips(tuple(given), tuple(template.inputs))[:5]:
            self._report.warn(f"the template has no input {quoted(name)}", pos, f"did you mean '{meant}'?")

    def nodes(self, nodes: Sequence[Node], scope: Scope, type_: dict[str, Any], depth: int) -> list[Element]:
        """`type_` holds the type settings that containers above have handed down."""
        elements = []
        for node in nodes:
            with self._report.catching(node.pos):
                if depth > MAX_NESTING:
                    message = f"nodes and partials are nested more than {MAX_NESTING} deep"
                    raise LimitError(Problem(message, remedy="check that no partial uses itself"))
                for inner in self._repeats(node, "for", scope) if "for" in node.settings else (scope,):
                    scope.trace.spend(1)
                    if "if" not in node.settings or self._value("if", node.settings["if"], inner):
                        elements.append(self._element(node, inner, type_, depth))
        return elements

    def _value(self, name: str, setting: Setting, scope: Scope) -> Any:
        if setting.fixed:
            return setting.value
        try:
            value = evaluate(setting.value, scope)
            if value == "" and name not in NODE_KEYS and name not in ("if", "for", "fill", "stroke"):
                return None  # an empty cell leaves the default
            return self._game.templates.parse(name, setting.key, value)
        except GameError as failure:
            raise type(failure)(*failure.at(setting.pos)) from None

    def _repeats(self, node: Node, key: str, scope: Scope) -> Iterator[Scope]:
        items = self._value(key, node.settings[key], scope)
        named = "as" in node.settings and (key == "for" or "for" not in node.settings)  # of two loops, the outer
        name = self._value("as", node.settings["as"], scope) if named else "item"
        for index, item in enumerate(items):
            ends = {"first": index == 0, "last": index == len(items) - 1}
            yield scope.within(
                {name: item, "loop": {"index": index + 1, "index0": index, "length": len(items), **ends}}
            )

    def _element(self, node: Node, scope: Scope, type_: dict[str, Any], depth: int) -> Element:
        kind, settings = node.kind, node.settings
        if "style" in settings:
            names, pos = self._value("style", settings["style"], scope) or (), settings["style"].pos
            styled = {
                k: v for n in names for k, v in self._game.templates.style(n, pos).items() if k in NODE_KEYS[kind]
            }
            settings = styled | settings
        values, problems = {}, list[Problem]()
        for name, setting in settings.items():
            try:
                value = setting.value if setting.fixed or name in ("if", "for") else self._value(name, setting, scope)
                if value is not None:
                    values[name] = self._game.theme.family(value, setting.pos) if name == "font" else value
            except LimitError:
                raise
            except GameError as failure:
                problems += failure.problems
        if problems:
            raise GameError(*problems)
        if kind in ("shape", "traces", "piece") or kind in _HANDED_DOWN:
            return Element(kind, node, {k: type_[k] for k in _HANDED_DOWN.get(kind, ()) if k in type_} | values)
        type_ = type_ | {key: values[key] for key in TYPE_KEYS if key in values}
        if kind in ("row", "column"):
            type_.setdefault("size", TYPE_KEYS["size"].default)  # so that an icon in a line is as tall as type
        element = Element(kind, node, type_ | values)
        element.children = self._children(element, scope, type_, depth + 1)
        return element

    def _children(self, element: Element, scope: Scope, type_: dict[str, Any], depth: int) -> list[Element]:
        node = element.node
        if node.kind == "use":
            if not element["use"]:
                return []
            also = None if node.settings["use"].fixed else self._row
            template = self._game.templates.template(element["use"], element.pos("use"), self._report, also)
            given = element["with"]
            if given and (piece := scope.facts.get("piece")):
                self.warn_of_misspelt(template, given, element.pos("with"))
                scope = replace(scope, facts={**scope.facts, "piece": piece | {"parts": piece["parts"].given(given)}})
            return self.template(template, scope, given, type_, depth)
        if node.kind == "track":
            scopes = list(self._repeats(node, "track", scope))
        elif node.kind == "hexgrid":
            scopes = [scope.within({"cell": cell._asdict()}) for cell in hex_cells(element["hexgrid"])]
        else:
            return self.nodes(node.children or (), scope, type_, depth)
        scope.trace.spend(len(scopes))
        return [Element("layers", node, {}, self.nodes(node.children or (), inner, type_, depth)) for inner in scopes]
