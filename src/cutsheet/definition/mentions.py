"""The names that a component's templates mention, found without laying anything out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from cutsheet.core.diagnostics import GameError, Pos, Report
from cutsheet.core.files import BUNDLED
from cutsheet.definition.nodes import FaceSource
from cutsheet.definition.templates import Templates
from cutsheet.definition.values import column_name
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.pictures.names import names_picture

_EXPRESSION_KEYS = ("if", "for", "where")  # these need no $
_REFERENCE = re.compile(r"\$\{(.*)\}|\$(\w+)", re.DOTALL)
_ANY_COLUMN = re.compile(r"\brow\b(?!\.\w+\b(?!\())")


class Mentions:
    """`names` has every word of every formula, so it may have too many. It is `complete` unless a template or a
    column is chosen by a formula."""

    def __init__(self, templates: Templates) -> None:
        self._templates = templates
        self._seen: set[int] = set()
        self.names: set[str] = set()
        self.columns: set[str] = set()  # the same, but for those of the built-in templates, which take any column
        self.inputs: set[str] = set()  # that the named templates declare
        self.complete = True

    def add_faces(self, faces: Sequence[FaceSource]) -> Mentions:
        for face in faces:
            if face.template:
                self.add(face.template.written)
            else:
                self.add_template(face.name, face.pos)
        return self

    def add_template(self, name: object, pos: Pos) -> Mentions:
        if not isinstance(name, str) or "$" in name:
            self.complete = False
        elif name.strip().lower() not in ("", "none", "null", "~") and not names_picture(name):
            try:
                template = self._templates.template(name.strip(), pos, Report())
                self.inputs |= template.inputs.keys()
                self.add(template.written)
            except GameError:  # layout reports it
                self.complete = False
        return self

    def add(self, node: Node | None) -> Mentions:
        if node is not None and id(node) not in self._seen:
            self._seen.add(id(node))
            for key, scalar in _scalars(node, ""):
                self._add_scalar(key, scalar)
        return self

    def _add_scalar(self, key: str, scalar: Scalar) -> None:
        found = (match[1] or match[2] or "" for match in _REFERENCE.finditer(scalar.text))
        formulas = scalar.text if key in _EXPRESSION_KEYS or "${" in scalar.text else " ".join(found)
        words = {spelling for word in re.findall(r"\w+", formulas) for spelling in (word, column_name(word))}
        self.names |= words
        if not scalar.pos.file.is_relative_to(BUNDLED / "templates"):
            self.columns |= words
        if _ANY_COLUMN.search(formulas):
            self.complete = False
        if key == "use":
            self.add_template(scalar.text, scalar.pos)
        elif key == "style":
            for style in self._templates.written_styles(None if "$" in scalar.text else scalar.text.split()):
                self.add(style)


def _scalars(node: Node, key: str) -> Iterator[tuple[str, Scalar]]:
    """Each with the key that it stands under."""
    if isinstance(node, Map):
        for name, value in node.entries.items():
            yield from _scalars(value, name)
    elif isinstance(node, Seq):
        for item in node.items:
            yield from _scalars(item, key)
    else:
        yield key, node
