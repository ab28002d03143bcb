"""What a component's templates could read, found without laying anything out."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report
from cutsheet.core.files import BUNDLED
from cutsheet.definition import yamltree
from cutsheet.definition.expressions import Reference, columns_among, compile_value, condition, references
from cutsheet.definition.nodes import FaceSource, Node, Setting, Template
from cutsheet.definition.templates import Templates
from cutsheet.pictures.names import names_picture


class _Mention(NamedTuple):
    reference: Reference
    built_in: bool  # it stands in one of our templates, which take any column


class Mentions:
    """The names that come from outside: not those that a loop, a `let` or a partial's `with` gives."""

    def __init__(self, templates: Templates) -> None:
        self._templates = templates
        self._found: set[_Mention] = set()
        self._of_named: dict[int, set[_Mention] | None] = {}  # by the template's id; None while it is being searched
        self._knows_templates = True
        self.inputs: set[str] = set()  # that the named templates declare

    @property
    def names(self) -> set[str]:
        """Each as it is written, and as the column that it would find."""
        found = [mention.reference for mention in self._found]
        return {keys[0] if name == "row" and keys else name for name, *keys in found} | columns_among(found)

    @property
    def columns(self) -> set[str]:
        """Those that the game's own files name."""
        return columns_among(mention.reference for mention in self._found if not mention.built_in)

    @property
    def reads_parts(self) -> bool:
        return any(mention.reference[:2] in (("piece",), ("piece", "parts")) for mention in self._found)

    @property
    def complete(self) -> bool:
        """False if a template or a column is chosen by a formula."""
        return self._knows_templates and all(mention.reference != ("row",) for mention in self._found)

    def add_faces(self, faces: Iterable[FaceSource]) -> Mentions:
        for face in faces:
            self._found |= self._in_template(face.template) if face.template else self._in_named(face.name, face.pos)
        return self

    def add_component(self, written: yamltree.Map, faces: Mapping[str, FaceSource]) -> Mentions:
        for key, node in written.entries.items():
            if not (key in faces and faces[key].template):
                self._found |= _in_yaml(node, key)
        return self.add_faces(faces.values())

    def _in_named(self, name: object, pos: Pos) -> set[_Mention]:
        if not isinstance(name, str):
            self._knows_templates = False
            return set()
        if name.strip().lower() in ("", "none", "null", "~") or names_picture(name):
            return set()
        found = None
        with suppress(GameError, RecursionError):  # layout reports a template that is missing or nested too deeply
            template = self._templates.template(name.strip(), pos, Report())
            if id(template) not in self._of_named:
                self.inputs |= template.inputs.keys()
                self._of_named[id(template)] = None
                self._of_named[id(template)] = self._in_template(template)
            found = self._of_named[id(template)]
        if found is None:  # as also where it uses itself
            self._knows_templates = False
        return found or set()

    def _in_template(self, template: Template) -> set[_Mention]:
        if template.written is None:
            return set()
        found = self._in_nodes(template.nodes)
        for name, value in reversed(template.let.items()):
            found = _without(found, [name]) | _in_value(value, template.written.pos)
        return found | _in_value(template.inputs, template.written.pos)

    def _in_nodes(self, nodes: Sequence[Node]) -> set[_Mention]:
        return set().union(*map(self._in_node, nodes))

    def _in_node(self, node: Node) -> set[_Mention]:
        settings = dict(node.settings)
        loop, item = settings.pop("for", None), settings["as"].value if "as" in settings else "item"
        in_loop = ["item" if loop else item, "loop"]
        in_cells = {"track": in_loop, "places": [*in_loop, "place", "route"], "hexgrid": ["cell"]}.get(node.kind, [])
        found = _without(self._in_nodes(node.held), in_cells) | _in_settings(settings.values())
        if style := settings.get("style"):  # it comes from a formula, and so may be any
            for name in self._templates.style_names:
                found |= _in_settings(self._templates.style(name, style.pos).values())
        if use := settings.get("use"):
            given = settings["with"].value if "with" in settings else {}
            found |= _without(self._in_named(use.value, use.pos), given if isinstance(given, dict) else ())
        return _without(found, [item, "loop"]) | _in_settings([loop]) if loop else found


def _without(found: set[_Mention], names: Collection[object]) -> set[_Mention]:
    return {mention for mention in found if mention.reference[0] not in names}


def _in_settings(settings: Iterable[Setting]) -> set[_Mention]:
    return set().union(*(_in_value(setting.value, setting.pos) for setting in settings if not setting.fixed))


def _in_value(value: Any, pos: Pos) -> set[_Mention]:
    built_in = pos.file.is_relative_to(BUNDLED / "templates")
    return {_Mention(reference, built_in) for reference in references(value)}


def _in_yaml(node: yamltree.Node, key: str) -> set[_Mention]:
    """`key` is the one that it stands under."""
    if isinstance(node, yamltree.Map):
        return set().union(*(_in_yaml(value, name) for name, value in node.entries.items()))
    if isinstance(node, yamltree.Seq):
        return set().union(*(_in_yaml(item, key) for item in node.items))
    if key == "where" or "$" in node.text:
        with suppress(GameError):  # whoever reads the key reports it
            return _in_value(condition(node) if key == "where" else compile_value(node), node.pos)
    return set()
