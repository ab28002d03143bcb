"""Reads a game's styles and templates, each once, into trees of nodes."""

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos, Report, did_you_mean, error, format_list, quoted, suggest
from cutsheet.core.files import Workspace
from cutsheet.core.units import current_dpi, resolution
from cutsheet.definition import yamltree
from cutsheet.definition.colors import Themed
from cutsheet.definition.expressions import Scope, compile_value, condition, is_fixed
from cutsheet.definition.keys import Keys, Record, as_map, key, known_entries, parse_as, required, with_translations
from cutsheet.definition.languages import Translator, original_of
from cutsheet.definition.nodes import FaceSource, Node, NodeKeys, Setting, Template
from cutsheet.definition.originals import as_named, has_other_name
from cutsheet.definition.sources import Via
from cutsheet.definition.theme import Theme, ThemeKeys, named_entries
from cutsheet.definition.types import NODES, TRUTH, Type, tree
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Scalar, items_of, parse_yaml
from cutsheet.pictures.names import names_picture, split_name

NodeKinds = Mapping[str, type[NodeKeys]]


class TemplateKeys(Record):
    inputs = key(tree("mapping", {"type": "object"}), "Names that `with` may give, and their defaults.")
    let = key(tree("mapping", {"type": "object"}), "Its own names, each worked out from those before it.")
    nodes = required(NODES, "What it draws.")


def style_keys(kinds: NodeKinds) -> Keys:
    """What a style may set. Where kinds differ about a key, the first kind that has it decides its type."""
    excluded = {*kinds, "each", "for", "as", "if", "id", "name", "hidden", "locked"}
    excluded.update(name for kind in kinds.values() for name in kind.parts)
    keys = (spec for kind in reversed(list(kinds.values())) for spec in kind.keys.values())
    return {spec.name: spec for spec in keys if spec.name not in excluded}


class Templates:
    """A game's styles and templates. Files are read when they are first named."""

    def __init__(
        self,
        themes: Sequence[ThemeKeys],
        theme: Theme,
        kinds: NodeKinds,
        workspace: Workspace,
        report: Report,
        translator: Translator,
    ) -> None:
        self.theme, self._translator = theme, translator
        self.dpi = current_dpi()
        self._kinds = kinds
        self._style_keys = style_keys(kinds)
        self.workspace = workspace
        self._styles: dict[str, dict[str, Setting]] = {}
        self._written = dict(named_entries(themes, ThemeKeys.templates, report))
        self._parsed: dict[tuple[Type[Any], str], Any] = {}  # row after row has the same colours and lengths
        self.all_nodes: list[Node] = []  # those read so far
        self._compiled: dict[str | Path, tuple[Template, Report]] = {}
        self._written_styles = list(named_entries(themes, ThemeKeys.styles, report))
        for name, node in self._written_styles:
            self._styles[name] = {}
            with report.catching(node.pos):
                written = as_map(node, "a style")
                settings = self._settings(written, self._style_keys, f"the style {quoted(name)}", report)
                self._styles[name] = self._styled(settings, self._style_keys)
        for name, node in self._written.items():
            self.template(name, node.pos, report)

    @cached_property
    def digest(self) -> bytes:
        """A digest of what any template may depend on: the styles, colours and names of icons."""
        shared = self._written_styles, self.theme.colors, list(self.theme.icons), self.dpi, self._translator.language
        return hashlib.sha256(ascii(shared).encode()).digest()

    @property
    def style_names(self) -> Collection[str]:
        return self._styles.keys()

    def styles(self, names: Sequence[str], pos: Pos, keys: Keys) -> dict[str, Setting]:
        """Those of `keys` that the styles named at `pos` set. Later styles win."""
        return {
            name: setting._replace(source=setting.source.through(Via("style", style, pos)))
            for style in names
            for name, setting in self.style(style, pos).items()
            if name in keys
        }

    def style(self, name: str, pos: Pos) -> dict[str, Setting]:
        if name not in self._styles:
            raise error(f"unknown style {quoted(name)}", pos, suggest(name, self._styles, "styles"))
        return self._styles[name]

    def written_styles(self, names: Sequence[str]) -> list[yamltree.Node]:
        """Those of these names, as they stand in the YAML."""
        return [node for name, node in self._written_styles if name in names]

    def template(self, name: str, pos: Pos, report: Report, also: Pos | None = None) -> Template:
        """The template of that name in `templates`, else in a file `name.yaml`."""
        key: str | Path = name
        if name not in self._written:
            try:
                key = self.workspace.find(name if name.endswith((".yaml", ".yml")) else f"{name}.yaml", pos, also)
            except GameError as failure:
                if hint := did_you_mean(name, self._written):
                    raise error(f"unknown template {quoted(name)}", pos, hint) from None
                raise failure from None
        if key not in self._compiled:
            own = Report()
            self._compiled[key] = Template(None), own
            with own.catching():
                node = self._written[name] if isinstance(key, str) else parse_yaml(self.workspace.read_text(key), key)
                self._compiled[key] = self._template(node, own), own
        template, own = self._compiled[key]
        report.add(*own.problems)
        return template

    def default(self, name: str, report: Report) -> Template:
        """A template that the user did not name, which is therefore not looked for beside the user's files."""
        return self.template(name, Pos(self.workspace.root / "templates" / name), report)

    def face(self, node: yamltree.Node, report: Report) -> FaceSource:
        if isinstance(node, Scalar):
            return FaceSource(node.pos, name=compile_value(node))
        return FaceSource(node.pos, Template(node, self.nodes(node, report)))

    def nodes(self, node: yamltree.Node, report: Report) -> tuple[Node, ...]:
        """A list of nodes, or a single one. Those that cannot be read are reported and left out."""
        nodes = []
        for item in items_of(node):
            own = Report() if is_set(item, "hidden") else report  # what is not printed stops nothing
            with own.catching(item.pos):
                nodes.append(self._node(item, own))
        return tuple(nodes)

    def parse(self, name: str, type: Type[Any], value: Any) -> Any:
        """The value of a node's key, with any colours looked up in the theme."""
        if value.__class__ is not str:
            return self._parse(name, type, self._translator.within(value))
        if (type, value) not in self._parsed:
            self._parsed[type, value] = self._parse(name, type, value)
        return self._parsed[type, value]

    def _parse(self, name: str, type: Type[Any], value: Any) -> Any:
        with resolution(self.dpi):
            parsed = parse_as(name, type, value)
        return parsed.resolve(self.theme.colors) if isinstance(parsed, Themed) else parsed

    def or_original(self, name: str, type: Type[Any], value: Any, *places: Pos) -> Any:
        """The value for a key, or its original if it is a translation and only that names a colour, an icon, a style
        or the like. Files are looked for beside `places`. A face's name counts as the key `use`."""
        if not has_other_name(value) or self._accepts(name, type, value, places):
            return value
        return original if self._accepts(name, type, original := as_named(value), places) else value

    def _accepts(self, name: str, type: Type[Any], value: Any, places: Sequence[Pos]) -> bool:
        text = as_text(value)
        try:
            parsed = self.parse(name, type, value)
            if name == "image" or (name in ("use", "mask") and names_picture(text)):
                self.workspace.find(split_name(text)[0], *places)
            elif name == "use":
                self.template(text.strip(), places[0], Report(), places[-1])
            elif name == "font":
                self.theme.family(text, places[0])
            elif name == "style":
                return all(style in self._styles for style in parsed)
        except GameError:
            return False
        return name != "icon" or text.strip().strip("{}") in self.theme.icons

    def _template(self, node: yamltree.Node, report: Report) -> Template:
        if not isinstance(node, Map) or not node.entries.keys() & TemplateKeys.keys.keys():
            return Template(node, self.nodes(node, report))
        record = TemplateKeys.read(node, "a template", Scope({}), report)
        inputs = compile_value(as_map(record.inputs, "`inputs`")) if record.inputs else {}
        let = compile_value(as_map(record.let, "`let`")) if record.let else {}
        nodes = self.nodes(record.nodes, report) if record.complete else ()
        return Template(node, nodes, self._translator.within(inputs), self._translator.within(let))

    def _node(self, node: yamltree.Node, report: Report) -> Node:
        if not isinstance(node, Map):
            raise error("a node must be a mapping", node.pos, "write one such as {text: Hello} or {use: my-template}")
        kinds = [name for name in node.entries if name in self._kinds]
        if len(kinds) > 1:
            remedy = "make it two nodes: each starts with its own '- '"
            raise error(f"a node has one kind, and this has `{kinds[0]}` and `{kinds[1]}`", node.pos, remedy)
        if not kinds:
            stray = next((name for name in node.entries if name not in self._style_keys), "")
            message = f"unknown key {quoted(stray)}, and the node has no kind" if stray else "this node has no kind"
            original = original_of(stray)
            remedy = f"add the `{original}` that it translates" if original in self._kinds else ""
            raise error(message, node.key_pos.get(stray, node.pos), remedy or suggest(stray, self._kinds, "kinds"))
        kind = self._kinds[kinds[0]]
        keys = kind.keys
        own = node.entries.get("text")
        node, twins = with_translations(node, keys, self._translator.language)
        own_text = own.text if "text" in twins and isinstance(own, Scalar) else None
        self._translator.used |= bool(twins)
        node = kind.spelled_out(node)
        kind.check_written(node)
        settings = self._settings(named_loop(node), keys, f"a `{kind.kind}` node", report)
        children, parts = self._held(node, kind, report)
        essential = (name for name in (kind.kind, "for") if name in node.entries and not keys[name].type.is_tree)
        if any(name not in settings for name in essential):
            raise GameError()  # reported above
        kind.check_settings(settings, node, report)
        with report.catching():
            settings = self._styled(settings, keys)
        if kind.names_template and (named := settings[kind.kind]).fixed:
            self.template(named.value, named.pos, report)
        made = Node(kind.kind, node.pos, settings, children, node.source, node, parts, frozenset(twins), own_text)
        made = self._with_keywords(made, node)
        self.all_nodes.append(made)
        return made

    def _with_keywords(self, node: Node, written: Map) -> Node:
        """A text that has only keywords takes their names in the language for its twin, as a cell does."""
        own, settings = written.entries.get("text"), node.settings
        if not isinstance(own, Scalar) or "text" not in settings or "text" in node.translated:
            return node
        is_kept = "translate" in settings and settings["translate"].value is not True
        if is_kept or (renamed := self._translator.renamed(own.text)) is own.text:
            return node
        twin = replace(own, text=as_text(renamed))
        return replace(
            node,
            settings=settings | {"text": settings["text"]._replace(value=twin.text)},
            written=replace(written, entries=written.entries | {"text": twin}),
            translated=node.translated | {"text"},
            original_text=own.text,
        )

    def _held(
        self, node: Map, kind: type[NodeKeys], report: Report
    ) -> tuple[tuple[Node, ...] | None, dict[str, tuple[Node, ...]]]:
        """Its children, and its parts."""
        parts = {name: self.nodes(node.entries[name], report) for name in kind.parts if name in node.entries}
        holder = next((name for name in kind.holders_in(node) if name not in parts), None)
        return self.nodes(node.entries[holder], report) if holder else None, parts

    def _settings(self, node: Map, keys: Keys, what: str, report: Report) -> dict[str, Setting]:
        settings = {}
        for name, spec, item in known_entries(node, keys, what, report, self._kinds_with_key):
            if not spec.type.is_tree:
                with report.catching(item.pos):
                    value = condition(item) if spec.type is TRUTH else compile_value(item)
                    fixed = is_fixed(value)
                    value = self.parse(name, spec.type, value) if fixed else value
                    settings[name] = Setting(name, spec.attribute, spec.type, value, item.pos, fixed, item.source)
        return settings

    def _kinds_with_key(self, name: str) -> str:
        kinds = [f"`{kind}`" for kind, table in self._kinds.items() if name in table.keys and name != kind]
        return f"`{name}` is a key of {format_list(kinds)} nodes" if kinds else ""

    def _styled(self, settings: dict[str, Setting], keys: Keys) -> dict[str, Setting]:
        """Fold in the styles, where their names are known already."""
        style = settings.get("style")
        if style is None or not style.fixed:
            return settings
        del settings["style"]
        return self.styles(style.value, style.pos, keys) | settings


def is_set(node: yamltree.Node | None, flag: str) -> bool:
    """Whether a node, as it is written, has that flag on for every row."""
    value = node.entries.get(flag) if isinstance(node, Map) else None
    return isinstance(value, Scalar) and value.text.strip().lower() in ("true", "yes", "1")


def named_loop(node: Map) -> Map:
    """`for: x in items` is short for `for: ${items}` with `as: x`, and `for: items` for `for: ${items}`."""
    loop = node.entries.get("for")
    if isinstance(loop, Scalar) and re.fullmatch(r"[^\W\d]\w*(?:\.\w+)*", loop.text):
        return replace(node, entries=node.entries | {"for": replace(loop, text=f"${{{loop.text}}}")})
    if not isinstance(loop, Scalar) or not (match := re.fullmatch(r"(\w+) in +(.+)", loop.text.strip(), re.DOTALL)):
        return node
    items = match[2] if "$" in match[2] or ".." in match[2] else f"${{{match[2]}}}"
    entries = {"for": replace(loop, text=items, plain=True), "as": replace(loop, text=match[1], plain=True)}
    return replace(node, entries=node.entries | entries, key_pos=node.key_pos | {"as": loop.pos})
