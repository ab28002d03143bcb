"""Components as lines of an order: laid out afresh at a product's size, or as they are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cutsheet.game.layout import GameLayout
from cutsheet.game.model import Game
from cutsheet.geometry import Rect, rectangle, rotate, scale, translate
from cutsheet.impose.paper import default_paper
from cutsheet.kinds.kind import Component
from cutsheet.outline import SHAPES, Outline, Rectangle
from cutsheet.output import Names
from cutsheet.piece import Face, Piece
from cutsheet.render.pdfpage import PdfPages
from cutsheet.render.png import pixel_size
from cutsheet.scene import WHITE, Art, Group, Page, Shape
from cutsheet.units import INCH
from cutsheet.vendors.catalog import Product
from cutsheet.vendors.lidbox import lid_and_base
from cutsheet.vendors.matching import lies_across
from cutsheet.vendors.order import BLANK, Entry, Line, Side, Zone
from cutsheet.vendors.punchouts import punchout_entries
from cutsheet.vendors.tuckbox import box_side

_SIGNATURE = 4  # a stitched booklet has a multiple of this many pages


def component_folders(game: Game) -> dict[str, str]:
    """Each component's folder. It has no dot, so that `cards.pdf` and `cards.back.png` are plainly those of `cards`."""
    names = Names()
    return {name: names.take(name.replace(".", "-"), "component") for name in game.components}


def product_line(
    layout: GameLayout, component: Component, pieces: Sequence[Piece], product: Product, folder: str
) -> Line:
    """The pieces as the vendor's product. A rulebook has no pieces."""
    if component.kind.is_document:
        return Line(component, folder, product, _book(layout, component, product, product.bleed))
    if product.spec.punchout:
        return Line(component, folder, product, punchout_entries(pieces, product))
    if component.kind.has_separate_lid:
        box = Entry(component.name, "box", component.count, component.pos, lid_and_base(layout, component, product))
        return Line(component, folder, product, (box,))
    if component.kind.is_packaging:
        sides: list[tuple[Side, ...]] = [(box_side(layout, component, product),) for _ in pieces]
    elif component.kind.rolls:
        sides = [_die_sides(layout, component, product) for _ in pieces]
    else:
        sides = [_flat_sides(piece, product) for piece in _afresh(layout, component, pieces, product)]
    return Line(component, folder, product, _entries(pieces, sides))


def plain_line(layout: GameLayout, component: Component, folder: str, bleed: float, dpi: float | None = None) -> Line:
    """Each face at its own size, on white paper, clipped to its bleed. With `dpi`, pages are whole pixels."""
    if component.kind.is_document:
        return Line(component, folder, None, _book(layout, component, None, bleed))

    def side(face: Face, safe: float) -> Side:
        name, scene, outline = face.name, face.scene, face.outline
        printed = outline.box(bleed)
        width, height = printed[2:]
        if dpi:
            width, height = (pixels / dpi * INCH for pixels in pixel_size(width, height, dpi))
        place = translate(width / 2 - printed.center[0], height / 2 - printed.center[1])
        edge = outline.path(bleed)
        page = Page(
            width,
            height,
            Group((Shape(edge, WHITE), scene), place, edge),
            trim=Rect(*place.apply((0, 0)), outline.width, outline.height),
        )
        return Side(name, page, (Zone(name, scene, outline, safe, bleed, place),))

    pieces = layout.pieces(component)
    sides = [tuple(side(face, piece.safe) for face in piece.kind.exported_sides(piece)) for piece in pieces]
    return Line(component, folder, None, _entries(pieces, sides))


def _entries(pieces: Sequence[Piece], sides: Sequence[tuple[Side, ...]]) -> tuple[Entry, ...]:
    names = Names()
    return tuple(Entry(p.id, names.take(p.id), p.count, p.pos, own) for p, own in zip(pieces, sides, strict=True))


def _trim(width: float, height: float, outline: Outline) -> Rect:
    return Rect(0, 0, width, height).centered(outline.width, outline.height)


def _afresh(layout: GameLayout, component: Component, pieces: Sequence[Piece], product: Product) -> list[Piece]:
    rows = {row.id: (row, number) for number, row in enumerate(component.rows, 1)}

    def laid_out(piece: Piece) -> Piece:
        outline = product.cut
        if lies_across(own := component.kind.product_outline(component, piece) or outline, product):
            outline = SHAPES[own.name].sized(product.outline.size[-1], product.outline.size[0], 0, 0)
        outline = outline.with_radius(piece.outline.radius)
        safe = max(product.safe, min(piece.safe, outline.breadth / 4) if outline != piece.outline else piece.safe)
        if (outline, safe) == (piece.outline, piece.safe):
            return piece
        front = layout.face(component, "front", outline, safe, *rows[piece.id]).scene
        back = layout.face(component, "back", outline.mirrored, safe, *rows[piece.id]).scene
        if piece.kind.stands:
            back = back or front
        return replace(piece, outline=outline, safe=safe, front=front or BLANK, back=back)

    return [laid_out(piece) for piece in pieces]


def _flat_sides(piece: Piece, product: Product) -> tuple[Side, ...]:
    """Vendors turn a piece over about its image's upright axis. A piece that lies across its image must therefore
    have its back turned the other way from its front, to read upright when turned over like a page."""
    turn = 90 if lies_across(piece.outline, product) else 0
    outline = piece.outline.with_radius(product.outline.radius)
    front = _side("front", piece.front, outline, product, turn)
    back = _side("back", piece.back or BLANK, outline.mirrored, product, -turn)
    return (front, back) if product.spec.back else (front,)


def _die_sides(layout: GameLayout, component: Component, product: Product) -> tuple[Side, ...]:
    assert component.outline
    zoom = min(product.outline.size) / component.outline.width
    dice = layout.pieces(replace(component, safe=max(component.safe, product.safe / zoom)))
    faces = component.kind.exported_sides(dice[0]) if dice else ()
    return tuple(_side(face.name, face.scene, face.outline, product, zoom=zoom) for face in faces)


def _side(name: str, scene: Group, outline: Outline, product: Product, turn: float = 0, zoom: float = 1) -> Side:
    width, height = product.canvas
    centred = translate(-outline.width / 2, -outline.height / 2).then(scale(zoom)).then(rotate(turn))
    place = centred.then(translate(*product.center))
    trim = Rect(*product.center, 0, 0).centered(product.outline.width, product.outline.height)
    zone = Zone(name, scene, outline, product.safe / zoom, max(0, min(product.bleed, trim.x, trim.y)) / zoom, place)
    return Side(name, Page(width, height, Group((scene,), place), trim=trim), (zone,))


def _book(layout: GameLayout, component: Component, product: Product | None, bleed: float) -> tuple[Entry, ...]:
    from cutsheet.documents.rulebook import make_rulebook

    paper = default_paper()
    if product:
        size = product.outline.box()[2:]
        made = make_rulebook(layout, component, size, size=size, bleed=bleed, multiple=_SIGNATURE, safe=product.safe)
    else:
        made = make_rulebook(layout, component, (paper.width, paper.height), bleed=bleed)
    if not made.pdf:
        return ()  # its errors are in the report
    outline, sides = Rectangle(*made.size), []
    width, height = product.canvas if product else outline.box(bleed)[2:]
    trim = _trim(width, height, outline)
    for number, picture in enumerate(PdfPages(made.pdf), 1):
        name, scene = f"page{number:02}", made.cover if number == 1 and made.cover else BLANK
        zone = Zone(name, scene, outline, product.safe if product else 0, bleed, translate(trim.x, trim.y))
        content = Group((Shape(rectangle(trim.grown(bleed)), WHITE), Art(picture, trim.grown(bleed))))
        sides.append(Side(name, Page(width, height, content, trim=trim), (zone,)))
    figures = tuple(page.content for page in made.drawings)
    return (Entry(component.name, "rules", 1, component.pos, tuple(sides), figures),)
