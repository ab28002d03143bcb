"""A rulebook: Markdown, which `cutsheet.documents` sets as pages."""

from collections.abc import Iterator

from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.piece import Piece
from cutsheet.definition.keys import key, required, translatable
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import DISTANCE, FACE, TEXT, map_of, whole_number
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.kind import Component, ComponentKeys, FaceMaker, Kind, Reader
from cutsheet.tables.data import Row


class RulebookKeys(ComponentKeys):
    source = translatable(required(TEXT, "Its Markdown file.", shown=usual("Text file")))
    size = key(SIZE, "Its page size. Without it, the paper's.", shown=usual("Page size"))
    margin = key(DISTANCE, "Its page margin.", shown=usual("Margin"))
    columns = key(whole_number(1, 3), "Columns of text on a page.", 1, shown=usual("Columns"))
    cover = key(FACE, "A face that fills the first page.", shown=usual("Cover"))
    styles = key(
        map_of(TEXT),
        "Named styles for `body`, `title`, `heading`, `subheading`, `caption` and `callout`.",
        {},
        shown=rare("Text styles", tip="The shared styles of its body, titles, headings, captions and callouts."),
    )


class RulebookKind(Kind[RulebookKeys]):
    name = "rulebook"
    table = RulebookKeys
    flat = False
    is_document = True

    def read(self, name: str, node: Map, reader: Reader) -> Component:
        settings, faces = self.read_keys(name, node, reader)
        return Component(name, self, node.pos, settings, faces, (Row(name, 1, {}, node.pos),))

    def pieces(self, component: Component, maker: FaceMaker) -> Iterator[Piece]:
        return iter(())

    def product_outline(self, component: Component, piece: Piece | None) -> Outline | None:
        """Without a size of its own, its text reflows to fit any page."""
        size = self.settings(component).size
        return Rectangle(*size) if size else None


RULEBOOK = RulebookKind()
