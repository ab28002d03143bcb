"""One side of one piece as a tree of layers: its nodes as they are written, each with the boxes it was drawn in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Problem, quoted
from cutsheet.core.outline import Outline
from cutsheet.core.scene import Group
from cutsheet.definition.keys import Key, key_for
from cutsheet.definition.nodes import Template
from cutsheet.definition.sources import UNWRITTEN, Source, Via
from cutsheet.definition.types import FACE, NODES
from cutsheet.definition.yamltree import Map, Node, Seq, items_of
from cutsheet.editor.engine import reporting_faults
from cutsheet.editor.lone_piece import LonePiece
from cutsheet.editor.open_files import OpenFiles
from cutsheet.game.kinds.die import DIE, Seat
from cutsheet.game.kinds.kind import Component
from cutsheet.game.model import Game
from cutsheet.layout.canvas import NodeBox
from cutsheet.layout.element import Element
from cutsheet.layout.face import NO_FACE, LaidFace
from cutsheet.layout.face_cache import LayoutCache
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.layout.resources import Resources
from cutsheet.tables.data import Row

_MAX_LAYERS = 2000  # partials that use partials could make very many


@dataclass(eq=False)
class Layer:
    """`id` lasts as long as the node does. It is the node's mark, after those of any partials and aliases that bring
    it in. `address` is its place in each list now, from the face down. The face itself has neither."""

    id: str
    address: tuple[int, ...]
    written: Node | None
    parent: Layer | None = None
    kind: type[Element] | None = None
    holder: Node | None = None  # where its children are written: a list, or one node
    children: list[Layer] = field(default_factory=list)
    boxes: list[NodeBox] = field(default_factory=list)

    @property
    def mark(self) -> str:
        return self.id.rpartition(".")[2]

    @property
    def entries(self) -> dict[str, Node]:
        return self.written.entries if isinstance(self.written, Map) else {}

    @property
    def children_key(self) -> str | None:
        """The key under which it has nodes of its own, or could have."""
        return next((name for name, key in self.kind.keys.items() if key.type is NODES), None) if self.kind else None

    @property
    def files(self) -> set[Path]:
        """Those of the templates that lead to it."""
        own = {node.pos.file for node in (self.written, self.holder) if node}
        return own | (self.parent.files if self.parent else set())

    @property
    def ancestors(self) -> list[Layer]:
        """From its parent up to the face."""
        return [self.parent, *self.parent.ancestors] if self.parent else []

    def key(self, name: str) -> Key[Any] | None:
        """That of its kind. A twin has its original's."""
        return key_for(name, self.kind.keys) if self.kind else None

    def is_a(self, *kinds: type) -> bool:
        return self.kind is not None and issubclass(self.kind, kinds)

    def has(self, *keys: str) -> bool:
        """Whether it has any of these keys, of its own or from a style."""
        styled = self.boxes[0].origin.settings if self.boxes else {}
        return any(key in self.entries or key in styled for key in keys)

    def walk(self) -> Iterator[Layer]:
        yield self
        for child in self.children:
            yield from child.walk()

    def holds(self, pos: Pos) -> bool:
        return self.written is not None and self.written.source.holds(pos)


class LaidSide(NamedTuple):
    """`outline` is None if nothing could be laid out, or if the component has pages and no faces.

    A side with no design of its own may print a `stand_in`: the side that it `repeats`, or else a built-in face."""

    name: str
    face: LaidFace
    outline: Outline | None
    safe: float
    root: Layer
    problems: tuple[Problem, ...]
    layout: LonePiece
    stand_in: Group | None = None
    repeats: str = ""
    seat: Seat | None = None  # of a die's face that is no square

    def as_cut(self, scene: Group) -> tuple[Group, Outline]:
        """What is drawn in its `outline`, as it lies in the line that it is cut along."""
        assert self.outline
        if self.seat is None:
            return scene, self.outline
        return Group((Group(scene.items, self.seat.centring, outline=self.outline),), role="face"), self.seat.outline

    @property
    def resources(self) -> Resources:
        return self.layout.resources


def side_names(component: Component) -> list[str]:
    """The keys that give it a face, whether it has them or not."""
    keys = {} if component.kind.is_document else component.kind.table.keys
    return [name for name, key in keys.items() if key.type is FACE]


def lay_out_side(
    game: Game, component: Component, row: Row | None, name: str, cache: LayoutCache, files: OpenFiles
) -> LaidSide:
    """The kind makes the row's piece as it always does, and the face that it asks for is kept."""
    layout = LonePiece(game, cache)
    with reporting_faults(layout.report):
        if row:
            layout.lay_out(component, row)
    laid, outline, safe = layout.side(component.name, name)
    source = component.faces.get(name)
    other = component.kind.repeats.get(name, "")
    repeated = component.faces.get(other)
    if source and source is repeated:  # those layers are the other side's
        laid, source = NO_FACE, None
    stand_in = layout.stand_in(name) if laid.scene is None else None
    root = _Tree(laid, files).root(source.template if source else None)
    repeats = other if stand_in and repeated else ""
    seat = DIE.seat(component) if component.kind is DIE and outline else None
    seat = seat if seat and seat.outline is not seat.square else None
    return LaidSide(name, laid, outline, safe, root, layout.problems, layout, stand_in, repeats, seat)


class _Tree:
    def __init__(self, laid: LaidFace, files: OpenFiles) -> None:
        self._files = files
        self._templates: dict[Pos, Template] = {}  # by where they are named, with the face's own first
        for fetch in laid.reads.fetches:
            if fetch.method is Resources.template:
                self._templates.setdefault(fetch.arguments[1], fetch.found.value)
        self._boxes: dict[object, list[NodeBox]] = {}
        own: dict[int, NodeBox] = {}  # a cell has the origin of its track, or of its content in a table
        for box in laid.boxes:
            if box.placed or id(box.origin) not in own:
                own[id(box.origin)] = box
        for box in own.values():
            uses = tuple(step.pos for step in box.origin.surroundings.partials)
            self._boxes.setdefault((box.origin.node.source, uses), []).append(box)
        self._room = _MAX_LAYERS

    def root(self, written_in_place: Template | None) -> Layer:
        root = Layer("", (), None, holder=_nodes_of(written_in_place or next(iter(self._templates.values()), None)))
        self._add_children(root, (), "")
        return root

    def _add_children(self, parent: Layer, uses: tuple[Pos, ...], prefix: str) -> None:
        """`uses` are the places that name the partials around it, innermost first. Its children's ids get `prefix`."""
        holder = parent.holder
        if not isinstance(holder, Seq | Map):
            return
        for index, written in enumerate(items_of(holder)[: max(self._room, 0)]):
            self._room -= 1
            address, boxes = (*parent.address, index), self._boxes.get((written.source, uses), [])
            mark = self._mark(holder, index) or "-".join(map(str, address))  # what no file holds cannot move
            layer = Layer(prefix + mark, address, written, parent, boxes=boxes)
            layer.kind = next((NODE_KINDS[name] for name in layer.entries if name in NODE_KINDS), None)
            parent.children.append(layer)
            if layer.kind and layer.kind.names_template:
                if (named_at := layer.entries[layer.kind.kind].pos) not in uses:
                    layer.holder = _nodes_of(self._templates.get(named_at))
                    self._add_children(layer, (named_at, *uses), f"{layer.id}.")
            else:
                layer.holder = layer.entries.get(layer.children_key or "")
                is_borrowed = layer.holder is not None and layer.holder.source.via != holder.source.via
                self._add_children(layer, uses, f"{layer.id}." if is_borrowed else prefix)

    def _mark(self, holder: Node, index: int) -> str:
        try:
            file, steps = self._files.find(holder.source)
        except GameError:
            return ""
        return file.mark_at((*steps, index) if isinstance(holder, Seq) else steps)


def _nodes_of(template: Template | None) -> Node | None:
    written = template.written if template else None
    return written.entries.get("nodes", written) if isinstance(written, Map) else written


def shared_through(layer: Layer, key: str) -> Via | None:
    """The style, container or alias that the layer has a value from, unless the value is its own."""
    own = layer.written.source.via if layer.written else ()
    steps = [step for step in source_of(layer, key).via if step.kind != "partial" and step not in own]
    return next((step for step in steps if step.kind == "style"), steps[0] if steps else None)


def source_of(layer: Layer, key: str) -> Source:
    if key in layer.entries:
        return layer.entries[key].source
    return layer.boxes[0].origin.source_of(key) if layer.boxes else UNWRITTEN


def value_of(layer: Layer, key: str) -> Any:
    """As it was worked out for this row, or the key's default."""
    spec = layer.kind.keys.get(key) if layer.kind else None
    values = layer.boxes[0].origin.values if layer.boxes else {}
    return values.get(spec.attribute, spec.default) if spec else None


def blamed_layers(root: Layer, problem: Problem) -> list[Layer]:
    """The innermost layers that a problem lies in. One that lies elsewhere, as in a style, a row or a picture's own
    file, is laid at the nodes that brought it in."""
    if (pos := problem.pos) is None:
        return []

    def brings_it_in(layer: Layer) -> bool:
        name = value_of(layer, "image") or ""
        names_it = name and (quoted(name, 120) in problem.message or pos.file.name == Path(name).name)
        return bool(names_it) or any(s.pos == pos for box in layer.boxes[:1] for s in box.origin.settings.values())

    holding = [layer for layer in root.walk() if layer.holds(pos)]
    innermost = [layer for layer in holding if not any(child in holding for child in layer.children)]
    return innermost or list(filter(brings_it_in, root.walk()))
