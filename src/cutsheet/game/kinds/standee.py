"""A standee: a figure's two faces and a base in one strip, which folds into a narrow tent."""

from collections.abc import Iterator
from types import MappingProxyType

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.core.geometry import Rect, rotate, translate
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.piece import Assembly, Face, Piece
from cutsheet.core.units import format_mm
from cutsheet.definition.keys import key
from cutsheet.definition.labels import usual
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import DISTANCE, FACE
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.kind import Component, FaceMaker, Kind, Reader
from cutsheet.game.kinds.nets import Flap, Net, Panel, assemble, wedge
from cutsheet.game.kinds.numbering import NUMBER_COPIES, each_copy
from cutsheet.game.kinds.printed import (
    DATA,
    KeysByRow,
    PrintedKeys,
    counted_rows,
    default_front,
    front_of,
    printed_component,
)

MIN_SIDE = 10.0
MIN_BASE = 5.0
_TAB = 8.0
_TAB_ANGLE = 70.0


class StandeeKeys(PrintedKeys):
    data = DATA
    size = key(
        SIZE,
        "Of one face, as `width x height`. It may come from a column.",
        (25.0, 40.0),
        shown=usual("Size", tip="Of one face, such as 25 x 40mm."),
    )
    back = key(
        FACE,
        "Like `front`. Without it, the front again.",
        shown=usual("Back", tip="Without one, the front is printed again."),
    )
    number_copies = NUMBER_COPIES
    base = key(
        DISTANCE,
        "How deep its base is. Without it, its width, or half its height if that is less.",
        shown=usual("Base depth"),
    )


class Standee(Kind[StandeeKeys]):
    name = "standee"
    table = StandeeKeys
    flat = False
    stands = True
    stacks = False
    repeats = MappingProxyType({"back": "front"})
    assembly = Assembly.named("standee", steps=3, figure_width=60)

    def read(self, name: str, node: Map, reader: Reader) -> Component:
        by_row = KeysByRow(node, ("size",))
        settings, faces = self.read_keys(name, by_row.fixed, reader)
        if "front" not in faces:
            faces["front"] = default_front("standee" if settings.data else "", name, node.pos, reader)
        rows = counted_rows(name, settings.data, settings, node, faces, reader)
        if by_row.keys:
            rows = by_row.with_outlines(rows, settings, reader, _outline)
        outline = rows[0].outline if by_row.keys and rows else _outline(settings)
        if settings.number_copies:
            rows = each_copy(rows, settings.pos("number-copies"))
        return printed_component(name, self, settings, faces, rows, outline, reader)

    def exported_sides(self, piece: Piece) -> list[Face]:
        return list(piece.faces)

    def product_outline(self, component: Component, piece: Piece | None) -> Outline | None:
        return piece.faces[0].outline if piece else None

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        for number, row, outline, safe in component.printed_rows():
            front, back = (maker.face(component, side, outline, safe, row, number) for side in ("front", "back"))
            scene = front_of(front, component, row, maker)
            faces = Face("front", outline, scene), Face("back", outline, back.scene or scene)
            base = self.settings(component).base or min(outline.width, outline.height / 2)
            net = _net(*faces, base, maker.messages("assembly.base"), maker.messages("assembly.glue"))
            yield net.piece(component, row, faces, row.rules | front.reads.rules | back.reads.rules)


STANDEE = Standee()


def _outline(settings: StandeeKeys, row_pos: Pos | None = None) -> Outline:
    if "size" in settings.node.entries and "size" not in settings:
        raise GameError()  # reported with the keys
    width, height = settings.size
    if min(width, height) < MIN_SIDE:
        remedy = f"make each side at least {format_mm(MIN_SIDE)}"
        raise error("this standee is too small to fold", settings.pos("size"), remedy)
    if settings.base is not None and not MIN_BASE <= settings.base <= height:
        remedy = f"give a length from {format_mm(MIN_BASE)} to {format_mm(height)}, the standee's height"
        raise error("this base does not suit its standee", settings.pos("base"), remedy)
    return Rectangle(width, height)


def _net(front: Face, back: Face, depth: float, base_label: str, glue_label: str) -> Net:
    """From top to bottom: the back on its head, the front, the base, and the tab that is glued behind the back."""
    box = front.outline.box()
    above, base = box._replace(y=-box.height), Rect(0, box.height, box.width, depth)
    panels = [Panel(front, translate(0, 0), box.corners), Panel(back, rotate(180, (box.width / 2, 0)), above.corners)]
    tab = wedge((base.corners[2], base.corners[3]), (_TAB_ANGLE, _TAB_ANGLE), min(_TAB, box.height / 2))
    return assemble(panels, [Flap(base.corners, base_label), Flap(tab, glue_label)])
