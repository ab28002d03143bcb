"""Cards, tiles, tokens and boards: one flat piece for each row, with a front and perhaps a back."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from cutsheet.definition.data import MAX_COPIES, Row
from cutsheet.definition.expressions import Scope, compile_value, evaluate
from cutsheet.definition.keys import key
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import DISTANCE, FACE, choice
from cutsheet.definition.yamltree import Map, Node, Scalar
from cutsheet.diagnostics import GameError, Problem, error, quoted
from cutsheet.kinds.kind import Component, FaceMaker, Kind, Reader
from cutsheet.kinds.printed import (
    DATA,
    PrintedKeys,
    default_front,
    printed_component,
    read_rows,
    require_one_size,
    safe_margin,
)
from cutsheet.outline import SHAPES, Outline
from cutsheet.piece import Piece
from cutsheet.scene import Group

_OUTLINE_KEYS = ("size", "shape", "hole", "radius")  # these may come from a column


class FlatKeys(PrintedKeys):
    data = DATA
    size = key(SIZE, "A name, `width x height`, or one length; `landscape` may follow. It may come from a column.")
    shape = key(choice(*SHAPES), "A hex is flat-topped, and sized flat to flat.", "rect")
    hole = key(DISTANCE, "A ring's inner diameter. Without it, 60% of the size.")
    radius = key(DISTANCE, "The radius of a rect's cut corners.", 0.0)
    back = key(FACE, "Like `front`. A row whose back is empty has none.")


@dataclass(eq=False)
class FlatKind(Kind[FlatKeys]):
    name: str = ""
    default_front: str = ""  # the built-in template that rows get if the component has no `front`
    default_size: str = ""
    held_in_hand: bool = False
    splits: bool = False
    stacks: bool = True

    table = FlatKeys

    def read(self, name: str, node: Map, reader: Reader) -> Component:
        by_row = {
            setting: value
            for setting, value in node.entries.items()
            if setting in _OUTLINE_KEYS and "data" in node.entries and isinstance(value, Scalar) and "$" in value.text
        }
        fixed = {setting: value for setting, value in node.entries.items() if setting not in by_row}
        settings, faces = self.read_keys(name, replace(node, entries=fixed), reader)
        if "front" not in faces:
            if not (self.default_front and settings.data):
                remedy = "give it nodes, a template's name or an image file"
                raise error(f"the component {quoted(name)} has no `front`", node.pos, remedy)
            faces["front"] = default_front(self.default_front, node.pos, reader)
        rows = read_rows(name, settings.data, node.pos, reader)
        rows = [replace(row, count=row.count * settings.count) for row in rows]
        if crowded := next((row for row in rows if row.count > MAX_COPIES), None):
            raise error(
                f"{crowded.count:,} copies of one piece are too many", crowded.pos, f"keep it to {MAX_COPIES:,}"
            )
        if by_row:
            rows = [self._with_outline(row, settings, by_row, reader.scope) for row in rows]
        outline = rows[0].outline if by_row and rows else self._outline(settings)
        return printed_component(name, self, settings, faces, rows, outline, reader)

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        assert component.outline
        for number, row in enumerate(component.rows, 1):
            if not row.count:
                continue
            outline, safe = (row.outline, row.safe) if row.outline else (component.outline, component.safe)
            front = maker.face(component, "front", outline, safe, row, number)
            back = maker.face(component, "back", outline.mirrored, safe, row, number)
            if front.scene is None:
                pos, name = component.faces["front"].pos, f"{component.name}/{row.id}"
                maker.report.add(
                    Problem("this piece's front is empty", pos, "name a template or an image", name, row.pos)
                )
            yield Piece(
                component.name,
                row.id,
                row.count,
                self,
                outline,
                front.scene or Group(()),
                back.scene,
                safe,
                component.stock,
                breaks=front.breaks,
                rules=component.rules | row.rules | front.reads.rules | back.reads.rules,
                pos=row.pos,
            )

    def _with_outline(self, row: Row, settings: FlatKeys, by_row: Mapping[str, Node], scope: Scope) -> Row:
        values, scope = settings.given, replace(scope, row=row.cells)
        try:
            for setting, node in by_row.items():
                if (value := evaluate(compile_value(node), scope)) != "":
                    values[setting] = FlatKeys.keys[setting].parse(value)
            own = FlatKeys(settings.node, values)
            outline = self._outline(own)
            return replace(row, outline=outline, safe=safe_margin(outline, own))
        except GameError as failure:
            raise GameError(*(replace(problem, pos=row.pos) for problem in failure.problems)) from None

    def _outline(self, settings: FlatKeys) -> Outline:
        if "size" in settings.node.entries and "size" not in settings:
            raise GameError()  # reported with the keys
        if not (settings.size or self.default_size):
            raise error(f"a {self.name} needs a `size`", settings.node.pos, "add one, such as size: 25mm")
        (width, height), shape = settings.size or SIZE.parse(self.default_size), SHAPES[settings.shape]
        if settings.hole is not None and not shape.takes_hole:
            raise error("only a ring has a `hole`", settings.pos("hole"), "add shape: ring, or remove it")
        if shape.one_size:
            require_one_size(shape.name, width, height, settings)
        hole = 0.6 * width if settings.hole is None else settings.hole
        if shape.takes_hole and not 0 < hole <= width - 1:
            message = f"this {shape.name}'s hole does not fit it"
            raise error(message, settings.pos("hole"), "make it at least 1mm less than the size")
        return shape.sized(width, height, hole, settings.radius)


CARD = FlatKind("card", default_front="playtest-card", default_size="poker", held_in_hand=True)
TILE = FlatKind("tile", default_front="tile")
TOKEN = FlatKind("token", default_front="token")
BOARD = FlatKind("board", splits=True, stacks=False)
