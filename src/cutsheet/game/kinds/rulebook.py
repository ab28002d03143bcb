"""A rulebook: Markdown, which `cutsheet.documents` sets as pages."""

from collections.abc import Iterator

from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.piece import Piece
from cutsheet.definition.keys import key, required, translatable
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import DISTANCE, FACE, LINE, TEXT, map_of, whole_number
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.kind import Component, ComponentKeys, FaceMaker, Kind, Reader
from cutsheet.tables.data import Row

_RUNNING = "$game.title gives the title, $section the main heading and $page the page's number."


class RulebookKeys(ComponentKeys):
    source = translatable(required(TEXT, "Its Markdown file.", shown=usual("Text file")))
    size = key(SIZE, "Its page size. Without it, the paper's.", shown=usual("Page size"))
    margin = key(DISTANCE, "Its page margin.", shown=usual("Margin"))
    margin_top = key(DISTANCE, "Its top margin. The header lies in the middle of it.", shown=rare("Top margin"))
    margin_bottom = key(DISTANCE, "Its bottom margin, which holds the footer.", shown=rare("Bottom margin"))
    columns = key(whole_number(1, 3), "Columns of text on a page.", 1, shown=usual("Columns"))
    cover = key(FACE, "A face that fills the first page.", shown=usual("Cover"))
    background = key(
        FACE,
        "A colour, or a face, behind the text of every page.",
        shown=usual(
            "Page background", control="ground", tip="A colour, a picture or a template, behind the text of every page."
        ),
    )
    background_left = key(
        FACE, "Another background, for left-hand pages.", shown=rare("Left pages' background", control="ground")
    )
    header = translatable(
        key(
            LINE,
            "A line at the top of each page. It may use `${section}` and `${page}`.",
            shown=usual("Header", tip=f"A line at the top of each page. {_RUNNING}"),
        )
    )
    header_left = translatable(key(LINE, "Another header, for left-hand pages.", shown=rare("Left pages' header")))
    footer = translatable(
        key(
            LINE,
            "A line at the foot of each page, in place of the game's title.",
            shown=rare("Footer", tip=f"A line at the foot of each page, in place of the game's title. {_RUNNING}"),
        )
    )
    heading_band = key(
        FACE,
        "A colour, or a face, behind each main heading.",
        shown=usual(
            "Heading band", control="ground", tip="A colour, a picture or a template, behind each main heading."
        ),
    )
    subheading_band = key(
        FACE, "The same for the second level of headings.", shown=rare("Subheading band", control="ground")
    )
    heading_ornament = key(
        TEXT,
        "An icon or a picture before each main heading, and after a centred one.",
        "",
        shown=usual("Heading ornament", control="icon"),
    )
    step_badge = key(
        FACE,
        "A colour, or a face, behind the number of each step.",
        shown=rare(
            "Step badge", control="ground", tip="A colour, a picture or a template, behind the number of each step."
        ),
    )
    styles = key(
        map_of(TEXT),
        "Named styles for `body`, `title`, `heading`, `subheading`, `caption`, `callout`, `step`, `table-heading`, "
        "`header` and `footer`.",
        {},
        shown=rare("Text styles", tip="The shared styles of its body, titles, headings, header and so on."),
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
