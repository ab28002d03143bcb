"""The proof: every image as it is delivered, with the cut and the safe zone drawn on."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from cutsheet.core.diagnostics import format_list
from cutsheet.core.geometry import Matrix, Rect, rectangle, scale, transformed, translate
from cutsheet.core.outline import Outline
from cutsheet.core.scene import WHITE, Color, Group, Item, Page, Shape, Stroke
from cutsheet.core.units import PT
from cutsheet.exports.vendors.order import KeepOut, OrderLine, PrintedSide
from cutsheet.text.labels import label

PROOF_DPI = 100  # of raster art, which keeps the proof of a deck of photographs small

_PAGE = (279.4, 210.0)  # fits both A4 and Letter
_AREA = Rect(10.0, 22.0, 259.4, 182.0)
_GAP, _CAPTION, _HEADING = 3.0, 5.0, 8.0
_LEAST_WIDTH = 26.0  # of a cell, so that a small piece's caption can be read
_CARD_ZOOM = 0.8  # two rows of poker cards, or three of hexes, then fit a page
_CUT = Stroke(Color(0.9, 0.0, 0.35), 0.25)
_SAFE = Stroke(Color(0.0, 0.45, 0.95), 0.25, dash=(1.2, 0.8))
_HALO = Stroke(Color(1.0, 1.0, 1.0, 0.8), 0.55)
_FRAME = Stroke(Color(0.75, 0.75, 0.75), 0.15)
_GREY = Color(0.35, 0.35, 0.35)


def proof_pages(heading: str, lines: Sequence[OrderLine]) -> list[Page]:
    flow = _Flow()
    for line in lines:
        for index, (caption, side) in enumerate(_captioned(line)):
            page = side.page
            room = _AREA.height - _HEADING - _CAPTION
            zoom = min(_CARD_ZOOM if page.height > 40 else 1.0, _AREA.width / page.width, room / page.height)
            width, height = max(page.width * zoom, _LEAST_WIDTH), page.height * zoom
            if index == 0:
                product = f": {line.product.name}" if line.product else ""
                flow.section(f"{format_list(line.names)}{product}, shown at {zoom:.0%}", height + _CAPTION)
            words = label(caption, 0, height + 3.2, 7 * PT, color=_GREY, max_width=width)
            flow.place(Group((Group((_marked(side),), scale(zoom)), words)), width, height + _CAPTION)
    header = _header(heading)
    return [Page(*_PAGE, Group((header, *items)), bookmark) for bookmark, items in flow.pages]


class _Flow:
    """Sets cells in rows, and rows on pages. A section starts a new row, under its title."""

    def __init__(self) -> None:
        self.pages: list[tuple[str, list[Item]]] = []
        self._title, self._x, self._y, self._tallest = "", 0.0, _AREA.height, 0.0

    def section(self, title: str, height: float) -> None:
        self._title = title
        self._new_row(_HEADING + height, titled=True)

    def place(self, cell: Group, width: float, height: float) -> None:
        if self._x + width > _AREA.width + 1e-6 or self._y + height > _AREA.height + 1e-6:
            self._new_row(height, titled=False)
        self.pages[-1][1].append(Group((cell,), translate(_AREA.x + self._x, _AREA.y + self._y)))
        self._x, self._tallest = self._x + width + _GAP, max(self._tallest, height)

    def _new_row(self, height: float, titled: bool) -> None:
        self._x, self._y, self._tallest = 0.0, self._y + self._tallest, 0.0
        if self._y + height > _AREA.height + 1e-6:
            self.pages.append((self._title if titled else "", []))
            self._y, titled = 0.0, True
        if titled:
            title = label(self._title, _AREA.x, _AREA.y + self._y + 5.5, 10 * PT, bold=True, max_width=_AREA.width)
            self.pages[-1][1].append(title)
            self._y += _HEADING


def _captioned(line: OrderLine) -> Iterator[tuple[str, PrintedSide]]:
    common = line.common_back()
    for entry in line.entries:
        for index, side in enumerate(entry.sides):
            if side.name != "back" or not (common or side.is_blank):
                yield side.name if index else f"{entry.count} × {entry.id}", side
    if common and not common.is_blank:
        yield "back of all", common


def _marked(side: PrintedSide) -> Group:
    frame = rectangle(Rect(0, 0, side.page.width, side.page.height))
    guides = (_guides(zone.outline, zone.safe, zone.place, zone.hazard) for zone in side.zones)
    return Group((Group((Shape(frame, WHITE), side.page.content), clip=frame), Shape(frame, stroke=_FRAME), *guides))


@lru_cache(maxsize=256)
def _guides(outline: Outline, safe: float, place: Matrix, hazard: KeepOut | None) -> Group:
    cut = transformed(outline.path() + (rectangle(hazard.box) if hazard else ()), place)
    inner = transformed(outline.path(-safe), place) if safe else ()
    lines = (Shape(cut + inner, stroke=_HALO), Shape(inner, stroke=_SAFE), Shape(cut, stroke=_CUT))
    return Group(lines, role="face")


def _header(heading: str) -> Group:
    items: list[Item] = [label(f"Proof of {heading}", _AREA.x, 15, 14 * PT, bold=True, max_width=165)]
    for x, pen, words in ((182.0, _CUT, "cut or fold"), (212.0, _SAFE, "safe zone")):
        items += [Shape((("M", x, 14.0), ("L", x + 8, 14.0)), stroke=pen), label(words, x + 9.5, 15, 8 * PT)]
    items.append(label("Not for upload", _AREA.right, 15, 8 * PT, bold=True, align="right"))
    return Group(tuple(items), role="face")
