"""Who uses what: the sides that each written node, value and template serves, in a game and in its neighbours.

It is read from the templates alone. Nothing is laid out.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

from cutsheet.core.diagnostics import GameError, Pos, Report
from cutsheet.core.files import BUNDLED
from cutsheet.definition.expressions import Scope, columns_among, compile_value, evaluate, is_fixed, references
from cutsheet.definition.nodes import Template
from cutsheet.definition.sources import Source, TextRange
from cutsheet.definition.types import NODES
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, items_of
from cutsheet.editor.homes import games_beside, is_outside, lent_sections
from cutsheet.editor.store import own_path
from cutsheet.editor.watch import files_behind
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.numbering import as_written
from cutsheet.game.load import load_game
from cutsheet.game.locate import game_file
from cutsheet.game.model import Game
from cutsheet.layout.face_cache import LayoutCache
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.pictures.names import names_picture
from cutsheet.tables.data import Row

# How a side has a thing: as a node or a value that is drawn, as a list of nodes, from a group, or as a whole template.
Role = Literal["drawn", "list", "inherited", "template"]

_MAX_NODES = 20_000  # of one side: partials that use partials could make very many
_DIAGRAM_USE = re.compile(r"""\buse: *["']?([\w./-]+)""")


class SideUser(NamedTuple):
    """One side of one component. `game` is the title of another game, and empty for the open one."""

    game: str
    component: str
    side: str
    designs: int
    noun: str


def row_name(row: Row) -> str:
    """What the user calls a card."""
    names = (" ".join(as_text(row.cells.get(column)).split()) for column in ("name", "title", "label"))
    return next(filter(None, names), row.id)


def noun_of(component: Component) -> str:
    """What one of its rows is."""
    return "face" if component.kind.rolls else component.kind.name


def side_user(component: Component, side: str, game: str = "") -> SideUser:
    return SideUser(game, component.name, side, len(as_written(component.rows)), noun_of(component))


class Usage:
    """Of one game. `files` are those that it reads, and those that it would read if they were there."""

    def __init__(self, game: Game, root: Path, title: str = "") -> None:
        self.title = title
        self.shown_by: dict[str, set[str]] = defaultdict(set)  # the components that have pictures of each
        self._real = cache(lambda path: real_path(path, root))
        self._users: dict[object, Counter[SideUser]] = defaultdict(Counter)
        for component in game.components.values():
            _Survey(self, game, component).run()
        self.files = {self._real(path) for path in files_behind(game)} if title else set()

    def add(self, role: Role, source: Source, user: SideUser) -> None:
        if isinstance(source.place, TextRange):
            self._users[self._key(role, source.place)][user] += 1

    def users(self, role: Role, source: Source) -> Counter[SideUser]:
        """With how many times each has it."""
        is_written = isinstance(source.place, TextRange)
        return Counter(self._users.get(self._key(role, source.place), ())) if is_written else Counter()

    def _key(self, role: Role, place: Any) -> object:
        return role, self._real(place.start.file), place.start.line, place.start.column, *place[1:]


class _Survey:
    """Notes all that one component's faces are made of."""

    def __init__(self, usage: Usage, game: Game, component: Component) -> None:
        self._usage, self._game, self._component = usage, game, component
        self._user, self._room = side_user(component, ""), 0

    def run(self) -> None:
        component = self._component
        for side, face in component.faces.items():
            self._begin(side)
            if face.template:
                self._template(face.template, {}, ())
            for name in () if face.template else self._texts(face.name):
                self._named(name, face.pos, {}, ())
        if component.kind.is_document:
            self._begin("text")
            with suppress(GameError):
                pos, workspace = component.settings.pos("source"), self._game.workspace
                path = workspace.find(str(component.settings.given["source"]), pos)
                for name in _DIAGRAM_USE.findall(workspace.read_text(path)):
                    self._named(name, Pos(path), {}, ())

    def _begin(self, side: str) -> None:
        self._user, self._room = side_user(self._component, side, self._usage.title), _MAX_NODES

    def _texts(self, value: Any) -> set[str]:
        """What a value comes to, for any row. If it needs more than a row, any of the cells could be it."""
        if is_fixed(value):
            return set(map(as_text, value if isinstance(value, list) else [value]))
        found: set[str] = set()
        read, rows = sorted(columns_among(references(value))), self._component.rows
        unlike = {repr([row.cells.get(name, row.id) for name in read]): row for row in rows}
        for row in unlike.values():
            cells = {**self._component.given, **row.cells}
            try:
                result = evaluate(value, Scope(self._game.shared, {"id": row.id} | cells, facts={"row": cells}))
                found.update(map(as_text, result if isinstance(result, list) else [result]))
            except GameError:
                found.update(cell for cell in cells.values() if isinstance(cell, str) and len(cell) < 60)
        return found

    def _written_texts(self, node: Node | None) -> set[str]:
        with suppress(GameError):
            return self._texts(compile_value(node)) if node else set()
        return set()

    def _named(self, name: str, pos: Pos, handed: Mapping[str, Source], within: tuple[int, ...]) -> None:
        if name.strip() and not names_picture(name):
            with suppress(GameError):  # layout reports it
                self._template(self._game.templates.template(name.strip(), pos, Report()), handed, within)

    def _template(self, template: Template, handed: Mapping[str, Source], within: tuple[int, ...]) -> None:
        if (written := template.written) is not None:
            self._usage.add("template", written.source, self._user)
            if id(template) not in within:
                nodes = written.entries.get("nodes", written) if isinstance(written, Map) else written
                self._nodes(nodes, handed, (*within, id(template)))

    def _nodes(self, holder: Node, handed: Mapping[str, Source], within: tuple[int, ...]) -> None:
        self._usage.add("list", holder.source, self._user)
        for node in items_of(holder):
            self._room -= 1
            if isinstance(node, Map) and self._room > 0:
                self._node(node, handed, within)
            elif isinstance(node, Seq):  # a row of a table
                self._nodes(node, handed, within)

    def _node(self, node: Map, handed: Mapping[str, Source], within: tuple[int, ...]) -> None:
        self._usage.add("drawn", node.source, self._user)
        if (kind := next((NODE_KINDS[name] for name in node.entries if name in NODE_KINDS), None)) is None:
            return
        holder = next((name for name, key in kind.keys.items() if key.type is NODES and name in node.entries), None)
        own = {name: value.source for name, value in node.entries.items() if name != holder}
        sources = {name: source for name, source in self._styled(node) if name in kind.keys} | own
        for source in sources.values():
            self._usage.add("drawn", source, self._user)
        for name in kind.holders_in(node):
            self._nodes(node.entries[name], {**handed, **sources}, within)
        if kind.names_template:
            for name in self._written_texts(named := node.entries[kind.kind]):
                self._named(name, named.pos, {**handed, **sources}, within)
        elif not holder:
            for name in handed.keys() & set(kind.inherits) - sources.keys():
                self._usage.add("inherited", handed[name], self._user)
        if isinstance(piece := node.entries.get("piece"), Scalar):
            for name in self._written_texts(piece):
                self._usage.shown_by[name.partition("/")[0]].add(self._component.name)

    def _styled(self, node: Map) -> Iterator[tuple[str, Source]]:
        templates, style = self._game.templates, node.entries.get("style")
        if style is None:
            return
        written = [item.text for item in items_of(style) if isinstance(item, Scalar)]
        texts = sorted(self._written_texts(style)) if any("$" in text for text in written) else written
        for name in (word for text in texts for word in text.split() if word in templates.style_names):
            yield from ((key, setting.source) for key, setting in templates.style(name, style.pos).items())


_USAGES: WeakKeyDictionary[Game, Usage] = WeakKeyDictionary()


def usage_of(game: Game, root: Path) -> Usage:
    if game not in _USAGES:
        _USAGES[game] = Usage(game, root)
    return _USAGES[game]


class Neighbour(NamedTuple):
    """Another game. It has no `usage` if it cannot be loaded. Of a base game's file, it takes only some `sections`."""

    path: Path
    title: str
    files: set[Path]
    sections: Mapping[Path, frozenset[str]]
    usage: Usage | None
    stamps: Mapping[Path, object]
    layouts: LayoutCache


_NEIGHBOURS: dict[Path, Neighbour] = {}


def neighbours(game: Game, root: Path) -> list[Neighbour]:
    """Each is loaded once, and again only after one of its own files has changed."""
    others = games_beside(game.path, root)
    for path in others:
        known = _NEIGHBOURS.get(path)
        if known is None or any(_stamp(file) != stamp for file, stamp in known.stamps.items()):
            _NEIGHBOURS[path] = _load_neighbour(path, root, known.layouts if known else LayoutCache())
    return [_NEIGHBOURS[path] for path in others]


def _load_neighbour(path: Path, root: Path, layouts: LayoutCache) -> Neighbour:
    read: dict[Path, bytes] = {}
    sections = {}
    try:
        game = load_game(path, Report(), held=read)
        usage = Usage(game, root, game.title)
        title, files = game.title, usage.files
        lent = lent_sections(game).items()
        sections = {real_path(file, root): names for file, names in lent if path != file == game_file(file.parent)}
    except GameError:
        usage, title, files = None, path.parent.name, {real_path(file, root) for file in (path, *read)}
    return Neighbour(path, title, files, sections, usage, {file: _stamp(file) for file in files}, layouts)


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def real_path(path: Path, root: Path) -> Path:
    """One name for a file, however it was reached. A bundled file goes by that of its copy."""
    return Path(os.path.realpath(own_path(path, root)))


def is_built_in(path: Path, game: Game) -> bool:
    """Whether it comes with Cutsheet, and is no part of this game. A bundled game's files are its own."""
    inside = [
        BUNDLED / folder for folder in ("components", "templates", "art") if path.is_relative_to(BUNDLED / folder)
    ]
    is_bundled_game = game.path.is_relative_to(BUNDLED / "components")
    return bool(inside) and not (is_bundled_game and path.is_relative_to(inside[0] / game.name))


def is_read_only(path: Path, game: Game) -> bool:
    """To change what such a file holds, the game needs a copy."""
    return is_built_in(path, game) or is_outside(path, game)
