"""A page, such as a score pad or a sell sheet: a piece that is printed in a file of its own."""

from collections.abc import Iterator
from dataclasses import replace

from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.piece import Piece
from cutsheet.definition.keys import key
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.sizes import SIZE, TRIMS
from cutsheet.definition.types import DISTANCE, FLAG, TEXT
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.flat import FlatKeys, flat_pieces
from cutsheet.game.kinds.kind import Component, FaceMaker, Kind, Reader
from cutsheet.game.kinds.numbering import NUMBER_COPIES, each_copy
from cutsheet.game.kinds.printed import DATA, PrintedKeys, counted_rows, default_front, printed_component

_SAFE = 10.0  # past what any home printer leaves blank
# Until there is a paper. Hashes are of the page at this size, so a record holds for every paper, as a rulebook's does.
_STAND_IN = TRIMS["a4"]


class PageKeys(PrintedKeys):
    size = key(
        SIZE,
        "Without it, the paper's. Smaller pages share a sheet, and a larger one needs larger paper.",
        shown=usual("Size", tip="Leave it empty to fill the paper, whichever that is. It is shown here on A4."),
    )
    landscape = key(FLAG, "Whether it is wider than it is tall.", False, shown=usual("Landscape"))
    data = DATA
    back = FlatKeys.back
    number_copies = NUMBER_COPIES
    safe = key(
        DISTANCE,
        "How far the safe box lies inside its edge: 10mm, or the printer's margin if that is wider.",
        shown=rare("Safe margin", "print"),
    )
    stock = key(TEXT, "What it is printed on.", "paper", shown=rare("Printed on", "print"))


class PageKind(Kind[PageKeys]):
    name = "page"
    table = PageKeys
    is_page = True

    def read(self, name: str, node: Map, reader: Reader) -> Component:
        settings, faces = self.read_keys(name, node, reader)
        if "front" not in faces:
            faces["front"] = default_front("", name, node.pos, reader)
        rows = counted_rows(name, settings.data, settings, node, faces, reader)
        if settings.number_copies:
            rows = each_copy(rows, settings.pos("number-copies"))
        outline = _outline(settings.size or _STAND_IN, settings)
        component = printed_component(name, self, settings, faces, rows, outline, reader)
        return replace(component, safe=min(_SAFE, outline.breadth / 10)) if settings.safe is None else component

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        return flat_pieces(component, maker)

    def on_paper(self, component: Component, size: tuple[float, float], margin: float) -> Component:
        """As it is printed on paper of that size, of which the printer leaves a `margin` blank."""
        if (settings := self.settings(component)).size:
            return component
        safe = max(component.safe, margin) if settings.safe is None else component.safe
        return replace(component, outline=_outline(size, settings), safe=safe)

    def product_outline(self, component: Component, piece: Piece | None) -> Outline | None:
        return component.outline if self.settings(component).size else None


def _outline(size: tuple[float, float], settings: PageKeys) -> Outline:
    return Rectangle(max(size), min(size)) if settings.landscape else Rectangle(*size)


PAGE = PageKind()
