"""Turns nodes into elements for one row: loops unrolled, conditions decided, styles and partials applied."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

from cutsheet.core.diagnostics import GameError, LimitError, Pos, Problem, Report
from cutsheet.definition.expressions import Scope, evaluate
from cutsheet.definition.house_style import plain_style
from cutsheet.definition.nodes import Node, Setting
from cutsheet.definition.originals import has_other_name
from cutsheet.definition.sources import Via
from cutsheet.definition.templates import Templates
from cutsheet.layout.adjustable import AdjustableElement
from cutsheet.layout.canvas import Canvas, Origin, Surroundings
from cutsheet.layout.container import Container, loop_scopes
from cutsheet.layout.element import Element
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.layout.nodes.layers import LayersNode
from cutsheet.layout.resources import Resources
from cutsheet.layout.shared_keys import FONT, TypeKeys
from cutsheet.layout.text_element import SPAN_KEYS, TextElement

MAX_NESTING = 40

# An empty cell gives any other key its default.
_EMPTY_MEANS_NOTHING = frozenset({*NODE_KINDS, "if", "for", "fill", "stroke"})
_AS_USUAL = nullcontext()
_TYPE_NAMES = {spec.attribute: name for name, spec in TypeKeys.keys.items()}
_FITTING_KEYS = frozenset(spec.attribute for name, spec in AdjustableElement.keys.items() if name not in Element.keys)


class Resolver:
    """Makes the elements of one face. A node that fails is reported and left out."""

    def __init__(self, canvas: Canvas, templates: Templates) -> None:
        self._canvas = canvas
        self._templates = templates

    def elements(self, nodes: Sequence[Node], scope: Scope, around: Surroundings) -> list[Element]:
        elements: list[Element] = []
        for node in nodes:
            is_hidden = around.hidden or ("hidden" in node.settings and node.settings["hidden"].value is True)
            is_made = False
            with (Report() if is_hidden else self._canvas.report).catching(node.pos):
                if around.depth > MAX_NESTING:
                    message = f"nodes and partials are nested more than {MAX_NESTING} deep"
                    raise LimitError(Problem(message, remedy="check that no partial uses itself"))
                stamp = node.settings.get("stamp")
                count = len(elements)
                for inner in self._repeats(node.settings, scope) if "for" in node.settings else (scope,):
                    scope.trace.spend(1)
                    with scope.trace.aside() if stamp and self._value(stamp, inner) else _AS_USUAL:
                        if "if" not in node.settings or self._value(node.settings["if"], inner):
                            elements.append(self._element(node, inner, around))
                if len(elements) == count:
                    self._canvas.left_out.append(node)
                is_made = True
            if not is_made:
                self._canvas.failed.append(node)
        return elements

    def _value(self, setting: Setting, scope: Scope) -> Any:
        """None where the key is to keep its default."""
        if setting.fixed:
            return setting.value
        try:
            value = evaluate(setting.value, scope)
            if value == "" and setting.name not in _EMPTY_MEANS_NOTHING:
                return None
            if has_other_name(value):
                value = self._templates.or_original(
                    setting.name, setting.type, value, *self._canvas.places(setting.pos, False)
                )
            return self._templates.parse(setting.name, setting.type, value)
        except GameError as failure:
            raise type(failure)(*failure.at(setting.pos)) from None

    def _repeats(self, settings: Mapping[str, Setting], scope: Scope) -> Iterator[Scope]:
        items = self._value(settings["for"], scope)
        name = self._value(settings["as"], scope) if "as" in settings else Element.as_.default
        return loop_scopes(scope, name, items)

    def _element(self, node: Node, scope: Scope, around: Surroundings) -> Element:
        """A hidden node with a mistake in its keys still has its box, for others to be placed by."""
        if not (around.hidden or ("hidden" in node.settings and self._value(node.settings["hidden"], scope))):
            return self._made(node, scope, around)
        around = around._replace(hidden=True)
        with self._canvas.unprinted() as report:
            with report.catching():
                return self._made(node, scope, around)
            values: dict[str, Any] = {}
            for name in node.settings.keys() & Element.keys.keys():
                with report.catching():
                    values |= self._values({name: node.settings[name]}, scope)
            return LayersNode(Origin(node, node.settings, around, (), values), values)

    def _made(self, node: Node, scope: Scope, around: Surroundings) -> Element:
        kind, settings = NODE_KINDS[node.kind], node.settings
        if style := settings.get("style"):
            settings = self._templates.styles(self._value(style, scope) or (), style.pos, kind.keys) | settings
        values = self._values(settings, scope)
        if len(values) < len(settings):
            settings = {name: setting for name, setting in settings.items() if setting.attribute in values}
        for attribute, value in around.type_values.items() if kind.inherits else ():
            if _TYPE_NAMES[attribute] in kind.inherits:
                values.setdefault(attribute, value)
        if around.avoided or not _FITTING_KEYS.isdisjoint(values):
            around = AdjustableElement.surroundings(self._canvas, around, settings, values)
        element = kind(Origin(node, settings, around, kind.inherits, values), values)
        if isinstance(element, Container):
            element.children = self._children(element, values, scope)
        elif isinstance(element, TextElement):
            element.read_style = partial(self._span_style, scope)
        return element

    def _span_style(self, scope: Scope, name: str, pos: Pos) -> Mapping[str, Any]:
        """The keys that a style or a colour gives a span of text, by attribute."""
        templates = self._templates
        if name not in templates.style_names:
            return plain_style(name, templates.theme.colors, templates.style_names, templates.theme.icons)
        return self._values(templates.styles([name], pos, SPAN_KEYS), scope)

    def _values(self, settings: Mapping[str, Setting], scope: Scope) -> dict[str, Any]:
        """By attribute. It raises the mistakes in all of them together."""
        values = {}
        problems: list[Problem] = []
        for name, setting in settings.items():
            try:
                value = setting.value if setting.fixed or name in ("if", "for") else self._value(setting, scope)
                if value is not None:
                    if setting.type is FONT:
                        value = self._canvas.fetch(Resources.family, value, setting.pos)
                    values[setting.attribute] = value
            except LimitError:
                raise
            except GameError as failure:
                problems += failure.problems
        if problems:
            raise GameError(*problems)
        return values

    def _children(self, container: Container, values: Mapping[str, Any], scope: Scope) -> Sequence[Element]:
        origin, step = container.origin, Via("container", container.kind, container.node.pos)
        around = origin.surroundings
        handed = {attribute: value for attribute, value in values.items() if attribute in _TYPE_NAMES}
        sources = {name: origin.source_of(name).through(step) for name in origin.settings if name in TypeKeys.keys}
        inside = around._replace(
            type_values={**container.type_defaults, **handed},
            type_sources={**around.type_sources, **sources},
            depth=around.depth + 1,
        )

        def expand(nodes: Sequence[Node], scope: Scope, partial: Via | None = None) -> list[Element]:
            within = inside._replace(partials=(partial, *inside.partials)) if partial else inside
            return self.elements(nodes, scope, within)

        return container.make_children(self._canvas, scope, expand)
