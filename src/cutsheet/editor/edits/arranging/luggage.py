"""Brings along what pasted nodes need and their new game lacks: columns, named things and files."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos, Report
from cutsheet.definition.expressions import Reference, columns_among, compile_value, condition, lone_name, references
from cutsheet.definition.keys import as_map
from cutsheet.definition.languages import is_twin, original_of
from cutsheet.definition.mentions import Mentions
from cutsheet.definition.naming import column_name
from cutsheet.definition.nodes import FaceSource
from cutsheet.definition.templates import named_loop
from cutsheet.definition.types import DISTANCE
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, from_python
from cutsheet.editor.edits.arranging.clipping import CopiedLayers
from cutsheet.editor.edits.arranging.node_data import NodeData, data_of_tree, nodes_in, spelled
from cutsheet.editor.edits.formulas import binding_in
from cutsheet.editor.edits.keys import is_formula
from cutsheet.editor.edits.uploads import add_file, define
from cutsheet.editor.layers import Layer, value_of
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.store import FONT_SUFFIXES
from cutsheet.game.model import Game
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.pictures.names import names_picture, split_name

_EVERYWHERE = {"row", "rules", "piece", "components", "tables", "game", "print"}  # names that every face has
_SECTIONS = ("rules", "colors", "fonts", "styles")
_WORD = re.compile(r"[\w-]+|[^\w\s]")
_MOST_ROWS = 500  # that get a new column; with more, this row's value is written into the node


class Luggage:
    """`nodes` are changed in place. What the target has under the same name is taken to be what is meant."""

    def __init__(self, opened: OpenFace, source: CopiedLayers, nodes: list[NodeData]) -> None:
        self._opened, self._source, self._nodes = opened, source, nodes
        self._cells = dict(source.row.cells) if source.row else {}
        self._is_abroad = source.game.path != opened.game.path
        self._columns: dict[str, str] = {}
        self._brought: dict[str, dict[str, Any]] = {}
        self._seen: set[str] = set()  # of partials
        self._here = Pos(opened.side.root.holder.pos.file if opened.side.root.holder else opened.game.path)

    def unpack(self) -> list[str]:
        """Gives what it has added to the game, in words. Reload afterwards."""
        for node, layer in zip(self._nodes, self._source.layers, strict=True):
            self._resolve(node, layer, set())
        self._pack([*self._nodes, *self._columns.values()], self._source.game.settings.node.pos)
        for column, text in self._columns.items():
            self._add_column(column, text)
        for section, entries in self._brought.items():
            for name, value in entries.items():
                define(self._opened, section, name, value)
        return [
            *(f"the column {name}" for name in self._columns),
            *(n for each in self._brought.values() for n in each),
        ]

    # Formulas.

    def _resolve(self, node: NodeData, layer: Layer, bound: set[str]) -> None:
        """A formula that cannot be worked out in its new place gives way to its value."""
        outer, is_loop = bound, "for" in node
        bound = bound | ({_item_name(node), "loop"} if is_loop else set())
        keys = layer.kind.keys.keys() - {layer.children_key, "name", *layer.kind.parts} if layer.kind else set()
        self._leave_exceptions(node)
        for key in [key for key in node if key in keys or original_of(key) in keys]:
            names = self._names_in(node, key, layer) - (outer if "for" in (key, original_of(key)) else bound)
            if names and not self._can_work_out(node[key], key, names):
                _write_value(node, key, layer)
        self._give_surroundings(node, layer, bound)
        self._move_files(node, layer)
        in_cells = {"item" if is_loop else _item_name(node), "loop", "cell", "place"} if "each" in node else set()
        inside = node.get(layer.children_key or "", [])
        for child, inner in zip(inside if isinstance(inside, list) else [inside], layer.children, strict=False):
            if isinstance(child, dict):
                self._resolve(child, inner, bound | in_cells)

    def _leave_exceptions(self, node: NodeData) -> None:
        """What single cards have of their own stays with them. Other cards get the usual value, and are shown it."""
        is_home = not self._is_abroad and self._source.component == self._opened.name
        for key, value in [] if is_home else list(node.items()):
            if isinstance(value, str) and (binding := binding_in(value)) and binding.has_fallback:
                if binding.usual is not None and key != "hidden":
                    node[key] = binding.usual
                elif key not in NODE_KINDS:
                    del node[key]

    def _give_surroundings(self, node: NodeData, layer: Layer, bound: set[str]) -> None:
        """What it read from a track round it, and the way in which its game reads text."""
        if isinstance(node.get("use"), str) and (items := _first_items(layer, bound)):
            read = Mentions(self._source.game.templates).add_faces([FaceSource(self._here, name=node["use"])]).names
            if given := {name: item for name, item in items.items() if name in read} | node.get("with", {}):
                node["with"] = given
        if "text" in node and self._source.game.theme.markup == "rich" != self._opened.game.theme.markup:
            node.setdefault("markup", "rich")

    def _names_in(self, node: NodeData, key: str, layer: Layer) -> set[str]:
        """Those that one key reads from outside, with the columns that its partial or its styles read."""
        assert layer.written
        templates, pos = self._source.game.templates, layer.written.pos
        written = named_loop(as_map(from_python({key: node[key]}, pos), key)).entries[key]
        found: set[Reference] = set()
        with suppress(GameError):  # it is a mistake wherever it stands
            found |= references(condition(written) if key == "if" else compile_value(written))
            for style in str(node[key]).split() if key == "style" and not found else ():
                found |= references([setting.value for setting in templates.style(style, pos).values()])
        names = {column_name(name) or name for name, *_ in found} - _EVERYWHERE
        if key == "use" and not found:
            read = Mentions(templates).add_faces([FaceSource(pos, name=node[key])]).names
            return (read & self._cells.keys()) - set(node.get("with", ()))
        return names | (columns_among(found) & self._cells.keys())

    def _can_work_out(self, value: Any, key: str, names: set[str]) -> bool:
        """If it can with columns that the target has yet to get, those are noted."""
        opened = self._opened
        known = opened.row.cells.keys() if opened.row else set()
        is_home = not self._is_abroad and self._source.component == opened.name
        if key in ("image", "mask") and not (is_home or lone_name(str(value))):
            return False  # another component's rows would name files that are not there
        lacking = names - known
        if not lacking <= self._cells.keys():
            return False
        if lacking and (opened.rows.locked or len(opened.component.rows) > _MOST_ROWS):
            return key == "use"
        twins = (name for name in self._cells if is_twin(name, self._cells) and original_of(name) in lacking)
        for name in sorted({*lacking, *twins} - known):
            self._columns.setdefault(name, as_text(self._cells[name]))
        return True

    def _add_column(self, column: str, text: str) -> None:
        """Every row starts with what the copied one had."""
        opened, row = self._opened, self._source.row
        opened.rows.add_column(column)
        opened.reload()
        text = self._file(text, row.pos) if row and row.pos and names_picture(text) else text
        opened.rows.set_cells({(each, column): text for each in opened.rows.ids})

    # Files.

    def _move_files(self, node: NodeData, layer: Layer) -> None:
        assert layer.written
        row = self._source.row
        for key in ("image", "mask", "font"):
            if _is_file(node.get(key)):
                node[key] = self._file(node[key], layer.written.pos, row.pos if row else None)

    def _file(self, name: str, pos: Pos, also: Pos | None = None) -> str:
        """The name by which the target finds the same file. It gets a copy, if it has none."""
        stem, target = split_name(name)[0], self._opened.game.workspace
        workspace = self._source.game.workspace
        try:
            content = workspace.read(path := workspace.find(stem, pos, also))
        except GameError:  # it was missing there too
            return name
        with suppress(GameError):
            if all(target.read(target.find(stem, at)) == content for at in (self._here, Pos(self._opened.game.path))):
                return name
        return add_file(self._opened, path.name, content, self._opened.side.root) + name.removeprefix(stem)

    def _with_files(self, data: Any, pos: Pos) -> Any:
        if isinstance(data, dict):
            return {key: self._with_files(value, pos) for key, value in data.items()}
        if isinstance(data, list):
            return [self._with_files(value, pos) for value in data]
        return self._file(data, pos) if _is_file(data) else data

    # Named things.

    def _pack(self, data: Any, pos: Pos) -> None:
        """Notes all that it names, and all that those name."""
        for _, node in nodes_in(data.get("nodes", data) if isinstance(data, dict) else data):
            if isinstance(name := node.get("use"), str) and not is_formula(name):
                self._pack_partial(name, pos)
        words = {word for text in _texts(data) for word in (text, *_WORD.findall(text))} if self._is_abroad else set()
        for section in _SECTIONS if words else ():
            theirs, ours = _entries(self._source.definitions, section), _entries(self._opened.definitions, section)
            for name in (name for name in theirs if name in words and name not in ours):
                self._take(section, name, theirs[name])
        self._pack_icons(words)
        self._pack_tables(words)

    def _pack_tables(self, words: set[str]) -> None:
        """Their rows are written into the game, as they are worked out."""
        for name, rows in self._source.game.tables.items() if "tables" in words else ():
            if name in words and name not in self._opened.game.tables:
                self._brought.setdefault("tables", {})[name] = [
                    {column: as_text(cell) for column, cell in row.cells.items()} for row in rows
                ]

    def _pack_icons(self, words: set[str]) -> None:
        letters = {letter for word in words if word.isupper() or word[:1].isdigit() for letter in word}  # as in 2RR
        for name, (file, at) in self._source.game.theme.icons.items():
            if name in words | letters and name not in self._opened.game.theme.icons:
                self._brought.setdefault("icons", {})[name] = self._file(file, at)

    def _pack_partial(self, name: str, pos: Pos) -> None:
        """One that the target finds may still name colours and styles of the game that it was made for."""
        places = [pos, *(layer.written.pos for layer in self._source.layers if layer.written)]
        written = _partial(self._source.game, name, places)
        if written is None or name in self._seen:
            return
        self._seen.add(name)
        if (found := _partial(self._opened.game, name, [self._here])) is None:
            self._take("templates", name, written)
        elif found.pos == written.pos:
            self._pack(data_of_tree(written), written.pos)

    def _take(self, section: str, name: str, written: Node) -> None:
        entries = self._brought.setdefault(section, {})
        if name not in entries:
            data = entries[name] = self._with_files(data_of_tree(written), written.pos)
            self._pack(data, written.pos)
            entries[name] = entries.pop(name)  # a colour or a style must come after those that it is made from


def _partial(game: Game, name: str, places: Sequence[Pos]) -> Node | None:
    for pos in places:
        with suppress(GameError):
            return game.templates.template(name, pos, Report()).written
    return None


def _write_value(node: NodeData, key: str, layer: Layer) -> None:
    assert layer.kind
    if key not in layer.kind.keys:  # a twin, whose value for this row is not known
        del node[key]
        return
    json = layer.kind.keys[key].type.json
    value = spelled(value_of(layer, key), json == DISTANCE.json) if layer.boxes and key != "if" else None
    if key == "for" and layer.boxes:
        node[key] = str(len(layer.boxes))
    elif value is not None:
        node[key] = value
    elif key != layer.kind.kind:
        del node[key]


def _first_items(layer: Layer, bound: set[str]) -> dict[str, Any]:
    """What the first space of each track that it leaves gave it."""
    tracks = [outer for outer in reversed(layer.ancestors) if value_of(outer, "track")]
    items = {value_of(track, "as"): spelled(value_of(track, "track")[0]) for track in tracks}
    return {name: item for name, item in items.items() if name not in bound and item is not None}


def _item_name(node: NodeData) -> str:
    named = re.match(r"(\w+) in ", str(node.get("for", "")))
    return named[1] if named else str(node.get("as", "item"))


def _is_file(value: object) -> bool:
    if not isinstance(value, str) or is_formula(value):
        return False
    return names_picture(value) or Path(value).suffix.lower() in FONT_SUFFIXES


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    for value in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _texts(value)


def _entries(definitions: Sequence[Map], section: str) -> dict[str, Node]:
    sections = (tree.entries.get(section) for tree in definitions)
    return {name: node for found in sections if isinstance(found, Map) for name, node in found.entries.items()}
