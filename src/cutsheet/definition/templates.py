"""Templates, checked and parsed once. What depends on a row stays a formula until layout."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.definition import yamltree
from cutsheet.definition.colors import ColorName, Ramp
from cutsheet.definition.expressions import Scope, compile_value, is_fixed, parse_condition
from cutsheet.definition.keys import NODES, TEMPLATE_KEYS
from cutsheet.definition.nodekeys import NODE_KEYS, OWN_KEYS, SHAPES_WITH, STYLE_KEYS
from cutsheet.definition.schema import Key, Keys, Record, as_map, known_entries, parse_key, read_record
from cutsheet.definition.theme import Theme, named_entries
from cutsheet.definition.yamltree import Map, Scalar, Seq, parse_yaml
from cutsheet.diagnostics import GameError, Pos, Report, error, quoted, suggest
from cutsheet.files import Workspace

IMAGE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".gif", ".bmp")


class Setting(NamedTuple):
    """A key of a node. A `fixed` value is parsed already; any other still holds formulas."""

    key: Key
    value: Any
    pos: Pos
    fixed: bool


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    kind: str
    pos: Pos
    settings: dict[str, Setting]
    children: tuple[Node, ...] | None = None  # of a track or hexgrid, its `each`


@dataclass(frozen=True, slots=True, eq=False)
class Template:
    nodes: tuple[Node, ...]
    inputs: dict[str, Any] = field(default_factory=dict)  # defaults, which may hold formulas
    let: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, eq=False)
class FaceSource:
    """A face as written: its nodes, or the name of a template or image, which may be a formula."""

    pos: Pos
    template: Template | None = None
    name: Any = ""


class Templates:
    """A game's styles and templates. Files are read when they are first named."""

    def __init__(self, sources: Sequence[Record], theme: Theme, workspace: Workspace, report: Report) -> None:
        self.theme = theme
        self._workspace = workspace
        self._styles: dict[str, dict[str, Setting]] = {}
        self._written = dict(named_entries(sources, "templates", report))
        self._compiled: dict[str | Path, tuple[Template, Report]] = {}
        for name, node in named_entries(sources, "styles", report):
            self._styles[name] = {}
            with report.catching(node.pos):
                settings = self._settings(as_map(node, "a style"), STYLE_KEYS, f"the style {quoted(name)}", report)
                self._styles[name] = self._styled(settings, STYLE_KEYS)
        for name, node in self._written.items():
            self.template(name, node.pos, report)

    def style(self, name: str, pos: Pos) -> dict[str, Setting]:
        if name not in self._styles:
            raise error(f"unknown style {quoted(name)}", pos, suggest(name, self._styles, "styles"))
        return self._styles[name]

    def template(self, name: str, pos: Pos, report: Report, also: Pos | None = None) -> Template:
        """The template of that name in `templates`, else in a file `name.yaml`."""
        key: str | Path = name
        if name not in self._written:
            try:
                key = self._workspace.find(name if name.endswith((".yaml", ".yml")) else f"{name}.yaml", pos, also)
            except GameError as failure:
                if (hint := suggest(name, self._written)).endswith("?"):
                    raise error(f"unknown template {quoted(name)}", pos, hint) from None
                raise failure from None
        if key not in self._compiled:
            own = Report()
            self._compiled[key] = Template(()), own
            with own.catching():
                node = self._written[name] if isinstance(key, str) else parse_yaml(self._workspace.read_text(key), key)
                self._compiled[key] = self._template(node, own), own
        template, own = self._compiled[key]
        report.add(*own.problems)
        return template

    def default(self, name: str, report: Report) -> Template:
        """A template that the user did not name, which is therefore not looked for beside the user's files."""
        return self.template(name, Pos(self._workspace.root / "templates" / name), report)

    def face(self, node: yamltree.Node, report: Report) -> FaceSource:
        if isinstance(node, Scalar):
            return FaceSource(node.pos, name=compile_value(node))
        return FaceSource(node.pos, Template(self.nodes(node, report)))

    def nodes(self, node: yamltree.Node, report: Report) -> tuple[Node, ...]:
        """A list of nodes, or a single one. Those that cannot be read are reported and left out."""
        nodes = []
        for item in node.items if isinstance(node, Seq) else [node]:
            with report.catching(item.pos):
                nodes.append(self._node(item, report))
        return tuple(nodes)

    def parse(self, name: str, key: Key, value: Any) -> Any:
        parsed = parse_key(name, key, value)
        return parsed.resolve(self.theme.colors) if isinstance(parsed, ColorName | Ramp) else parsed

    def _template(self, node: yamltree.Node, report: Report) -> Template:
        if not isinstance(node, Map) or not node.entries.keys() & TEMPLATE_KEYS.keys():
            return Template(self.nodes(node, report))
        record = read_record(node, TEMPLATE_KEYS, "a template", Scope({}), report)
        inputs: dict[str, Any]
        let: dict[str, Any]
        inputs, let = (compile_value(as_map(record[k], f"`{k}`")) if k in record else {} for k in ("inputs", "let"))
        return Template(self.nodes(record["nodes"], report) if "nodes" in record else (), inputs, let)

    def _node(self, node: yamltree.Node, report: Report) -> Node:
        if not isinstance(node, Map):
            raise error("a node must be a mapping", node.pos, "write one such as {text: Hello} or {use: my-template}")
        kinds = [name for name in node.entries if name in OWN_KEYS]
        if len(kinds) > 1:
            remedy = "make it two nodes: each starts with its own '- '"
            raise error(f"a node has one kind, and this has `{kinds[0]}` and `{kinds[1]}`", node.pos, remedy)
        if not kinds:
            stray = next((name for name in node.entries if name not in STYLE_KEYS), "")
            message = f"unknown key {quoted(stray)}, and the node has no kind" if stray else "this node has no kind"
            raise error(message, node.key_pos.get(stray, node.pos), suggest(stray, OWN_KEYS, "kinds"))
        kind, keys = kinds[0], NODE_KEYS[kinds[0]]
        if kind == "track" and "each" not in node.entries and _holds_mapping(node.entries[kind]):
            raise error("`track` takes its spaces, not keys or nodes", node.pos, "write {track: 10, each: [NODES]}")
        settings = self._settings(named_loop(node), keys, f"a `{kind}` node", report)
        nested = [
            self.nodes(v, report) for name, v in node.entries.items() if name in keys and keys[name].type is NODES
        ]
        if any(name in node.entries and name not in settings for name in (kind, "for") if keys[name].type.parse):
            raise GameError()  # reported above
        if kind == "shape" and settings[kind].fixed:
            _refuse_idle_keys(settings[kind].value, node, report)
        with report.catching():
            settings = self._styled(settings, keys)
        if kind == "use" and settings[kind].fixed:
            self.template(settings[kind].value, settings[kind].pos, report)
        return Node(kind, node.pos, settings, nested[0] if nested else None)

    def _settings(self, node: Map, keys: Keys, what: str, report: Report) -> dict[str, Setting]:
        settings = {}
        for name, key, item in known_entries(node, keys, what, report):
            if key.type.parse:
                with report.catching(item.pos):
                    value = condition(item) if name == "if" else compile_value(item)
                    fixed = is_fixed(value)
                    settings[name] = Setting(key, self.parse(name, key, value) if fixed else value, item.pos, fixed)
        return settings

    def _styled(self, settings: dict[str, Setting], keys: Keys) -> dict[str, Setting]:
        """Fold in the styles, where their names are known already."""
        style = settings.get("style")
        if style is None or not style.fixed:
            return settings
        del settings["style"]
        styled = {k: v for name in style.value for k, v in self.style(name, style.pos).items() if k in keys}
        return styled | settings


def _holds_mapping(node: yamltree.Node) -> bool:
    return any(isinstance(item, Map) for item in (node.items if isinstance(node, Seq) else [node]))


def _refuse_idle_keys(shape: str, node: Map, report: Report) -> None:
    """A circle with a `radius` would fill its box all the same."""
    for name, shapes in SHAPES_WITH.items():
        if name in node.entries and shape not in shapes:
            remedy = f"a shape's size is its `width` and `height`, and `{name}` is for a {' or '.join(shapes)}"
            report.error(f"the shape {quoted(shape)} has no `{name}`", node.key_pos[name], remedy)


def condition(node: yamltree.Node) -> Any:
    if isinstance(node, Scalar) and not re.fullmatch(r"yes|no|\s*", node.text, re.IGNORECASE):
        try:
            return parse_condition(node.text)
        except GameError as failure:
            raise type(failure)(*failure.at(node.pos)) from None
    return compile_value(node)


def named_loop(node: Map) -> Map:
    """`for: x in items` is short for `for: ${items}` with `as: x`, and `for: items` for `for: ${items}`."""
    loop = node.entries.get("for")
    if isinstance(loop, Scalar) and re.fullmatch(r"[^\W\d]\w*(?:\.\w+)*", loop.text):
        return Map(node.entries | {"for": Scalar(f"${{{loop.text}}}", loop.pos)}, node.pos, node.key_pos)
    if not isinstance(loop, Scalar) or not (match := re.fullmatch(r"(\w+) in +(.+)", loop.text.strip(), re.DOTALL)):
        return node
    items = match[2] if "$" in match[2] or ".." in match[2] else f"${{{match[2]}}}"
    entries = {"for": Scalar(items, loop.pos), "as": Scalar(match[1], loop.pos)}
    return Map(node.entries | entries, node.pos, node.key_pos | {"as": loop.pos})
