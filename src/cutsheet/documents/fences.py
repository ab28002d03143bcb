"""The blocks of a rulebook that are made from the game: `diagram`, `table` and `components`, which hold YAML."""

from collections.abc import Callable
from dataclasses import replace

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.core.geometry import Rect, rectangle
from cutsheet.core.scene import BLACK, WHITE, Color, Group, Item, Shape, Text
from cutsheet.core.units import Length
from cutsheet.core.visitor import extent, leaves, pruned, rewritten
from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import Record, as_map, key, required
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.templates import named_loop
from cutsheet.definition.types import FACE, FLAG, SEQUENCE, TREE, choice, list_of
from cutsheet.definition.yamltree import Node, Scalar
from cutsheet.documents import tree
from cutsheet.documents.design import stands_out
from cutsheet.documents.inline import InlineReader
from cutsheet.documents.piece_figures import in_group, piece_group
from cutsheet.documents.tree import Block, Drawing, Line, Role
from cutsheet.game.layout import GameLayout
from cutsheet.layout.element import Element
from cutsheet.text.styled import BOLD, Span
from cutsheet.visibility.hidden import without_hidden

_CELL, _CELL_HEIGHT = 34.0, 19.0  # of one entry in the list of components


class DiagramKeys(Record):
    size = required(SIZE, "What it is drawn at. It shrinks to fit its column.")
    nodes = required(FACE, "A list of nodes, or a template's name.")
    caption = key(TREE, "A line of Markdown.")
    wide = key(FLAG, "Spans all columns, at the top or bottom of a page.", False)


class TableKeys(Record):
    for_ = required(SEQUENCE, "A row for each item.")
    as_ = Element.as_
    columns = required(TREE, "Each heading, and the Markdown of its cells.")
    align = key(list_of(choice("left", "center", "right", centre="center"), words=True), "Of each column.", ())


def _in_ink(scene: Group, ink: Color) -> Group:
    """For a dark page: black words and lines take its `ink`, unless the diagram gives them a ground of their own."""
    grounds: list[Rect] = []
    inked: dict[int, Item] = {}
    for leaf, matrix in leaves(scene):
        if not (box := (box := extent(leaf)) and box.moved(matrix)):
            continue
        if not (isinstance(leaf, Text) or (isinstance(leaf, Shape) and leaf.fill is None)):
            grounds.append(box)
        elif any(ground.holds(box.center) for ground in grounds):
            continue
        elif isinstance(leaf, Text) and leaf.color == BLACK and not leaf.stroke:
            inked[id(leaf)] = replace(leaf, color=ink)
        elif isinstance(leaf, Shape) and leaf.stroke and leaf.stroke.color == BLACK:
            inked[id(leaf)] = replace(leaf, stroke=replace(leaf.stroke, color=ink))
    return rewritten(scene, lambda item: inked.get(id(item), item))


def _seen_on(face: Group, ground: Color, box: Rect) -> Group:
    """Without what is hidden there. A file takes whatever has an `outline` to lie on white, and drops white words."""
    page = Shape(rectangle(box), ground)
    shown = without_hidden(replace(face, items=(page, *face.items)))
    return replace(pruned(shown, lambda item: item is page), outline=None)


class BlockMaker:
    """Makes blocks at one place of a book, whose colour is `ground`. Each method raises GameError, with no problems if
    it has reported them already."""

    def __init__(self, layout: GameLayout, inline: InlineReader, scope: Scope, ground: Color) -> None:
        self.ground = ground
        self.layout = layout
        self.inline = inline
        self.scope = scope
        self.readers: dict[str, Callable[[Node], Block]] = {
            "diagram": self.diagram,
            "table": self.table,
            "components": self.components,
        }

    def diagram(self, node: Node) -> Block:
        record = DiagramKeys.read(node, "a diagram", self.scope, self.layout.report)
        if not record.complete:
            raise GameError()
        width, height = record.size
        laid = self.layout.drawing(record.nodes, width, height)
        if laid.scene is None:
            raise error("this diagram is empty", record.pos("nodes"), "give it nodes, or a template's name")
        self.scope.trace.rules |= laid.reads.rules
        caption = self.line(record.caption, self.scope, "caption") if record.caption else ()
        styles, scene = self.inline.styler.styles, laid.scene
        is_dark, in_callout = stands_out(WHITE, self.ground), self.ground != styles.ground
        if is_dark:
            inked = scene if in_callout else _in_ink(scene, styles.roles["body"].color)
            scene = _seen_on(inked, self.ground, Rect(0, 0, width, height))
        drawing = Drawing(scene, width, height, in_dark_callout=is_dark and in_callout)
        figure = tree.Figure(drawing, Length(width), caption, legible=True, pos=node.pos)
        return tree.Figures((figure,), record.wide)

    def table(self, node: Node) -> Block:
        record = TableKeys.read(named_loop(as_map(node, "a table")), "a table", self.scope, self.layout.report)
        if not record.complete:
            raise GameError()
        columns, aligns = as_map(record.columns, "`columns`"), record.align
        if not columns.entries or len(aligns) not in (0, len(columns.entries)):
            message = f"this table has {len(columns.entries)} columns and {len(aligns)} alignments"
            raise error(message, record.pos("align"), "give it columns, and one word in `align` for each")
        header = tuple(
            self.line(Scalar(name, pos), self.scope, "table-heading") for name, pos in columns.key_pos.items()
        )
        rows = []
        for index, item in enumerate(record.for_, 1):
            scope = self.scope.within({record.as_: item, "loop": {"index": index, "length": len(record.for_)}})
            scope.trace.spend(len(header))
            rows.append(tuple(self.line(cell, scope, "table") for cell in columns.entries.values()))
        return tree.Table(header, tuple(rows), aligns, node.pos)

    def components(self, node: Node) -> Block:
        listed, entries = as_map(node, "a list of components"), []
        for name, text in listed.entries.items():
            with self.layout.report.catching(listed.key_pos[name]):
                entries += self._entry(name, listed.key_pos[name], self.line(text, self.scope, "table"))
        return tree.Gallery(tuple(entries), _CELL, _CELL_HEIGHT)

    def all_components(self, pos: Pos) -> Block:
        components = self.layout.game.components
        names = [name for name, each in components.items() if not (each.kind.is_document or each.kind.is_packaging)]
        names = [name for name in names if components[name].is_for(self.layout.output)]  # what its readers get
        entries = [entry for name in names for entry in self._entry(name, pos, ())]
        return tree.Gallery(tuple(entries), _CELL, _CELL_HEIGHT)

    def _entry(self, name: str, pos: Pos, words: Line) -> list[tuple[Drawing, Line]]:
        """A picture of a component or of one of its pieces, with its count. Nothing, if the game has none of it."""
        component = self.layout.game.components.get(name)
        if component and not component.kind.is_document:
            pieces = self.layout.pieces(component)
            self.scope.trace.rules |= component.rules.union(*(piece.rules for piece in pieces))
        else:
            pieces = [self.inline.pictures.piece(name, pos, self.scope)]
        if not pieces:
            return []
        self.scope.trace.rules |= {f"the count of {name}", *(f"piece {piece.name}" for piece in in_group(pieces))}
        spoken = name.rpartition("/")[2].replace("-", " ").replace("_", " ")
        if component:
            self.scope.trace.rules |= {f"the title of {component.name}"}
        if component and component.settings.title.strip():
            spoken = component.title
        words = words or (Span(self.inline.styler.checked(f"× {spoken}", pos)),)
        return [(piece_group(pieces), (Span(f"{sum(piece.count for piece in pieces)}\u00a0", BOLD), *words))]

    def line(self, node: Node, scope: Scope, role: Role) -> Line:
        if not isinstance(node, Scalar):
            raise error("this is a list or mapping, not text", node.pos, "put text that starts with { or [ in quotes")
        return self.inline.read_text(node.text, node.pos, scope, role, self.ground)
