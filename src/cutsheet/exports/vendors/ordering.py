"""One component as lines of an order: fitted to a vendor's products and within their limits, or as it is."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from cutsheet.core.diagnostics import Problem, format_list, plural, quoted
from cutsheet.core.geometry import Path, Rect, hull_box, rectangle, rotate, scale, subpaths, translate
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.output import Names
from cutsheet.core.piece import Face, Piece
from cutsheet.core.scene import WHITE, Art, Group, Page, Shape
from cutsheet.core.units import BLEED, INCH, pixel_size
from cutsheet.exports.vendors.boxes import lid_and_base, tuck_box
from cutsheet.exports.vendors.catalog import Product, Vendor
from cutsheet.exports.vendors.fitting import (
    FittedDesign,
    Fitter,
    asks_for_size,
    scaled,
    size_change,
    when_laid_out_as,
    whole_zoom,
)
from cutsheet.exports.vendors.matching import Unsuited, as_it_lies, choose_product, lies_across
from cutsheet.exports.vendors.moves import Leeway, first_move
from cutsheet.exports.vendors.order import BLANK, Order, OrderItem, OrderLine, OrderWarning, PrintedSide, Zone
from cutsheet.exports.vendors.punchouts import punchout_entries, smallest_blank
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.page import PAGE
from cutsheet.game.layout import GameLayout
from cutsheet.game.model import Game
from cutsheet.impose.paper import default_paper
from cutsheet.render.pdf.forms import PdfPages

if TYPE_CHECKING:
    from cutsheet.documents.rulebook import Rulebook

OPTED_OUT = "its `product` is none"
_SAME_FOLD = 1.5  # millimetres
_AUTOFILL_PRODUCT = "Game63x88"  # the MPC Autofill tool orders no other, whatever the images' size
_SAME_CARD = 1.0  # millimetres; a poker card is within this of it
_SIGNATURE = 4  # a stitched booklet has a multiple of this many pages


def order_component(layout: GameLayout, component: Component, vendor: Vendor, folder: str) -> Order:
    """It raises Unsuited. Warnings go into the layout's report."""
    ordered = Order(vendor.title, vendor)
    if component.kind.is_page:
        try:
            component = _as_vendors_page(component, vendor, layout.game)
        except Unsuited as failure:
            if vendor.pin_of(component):
                raise
            ordered.left_out[component.name] = failure.problems[0].message  # as the game can be played without it
            ordered.unmade.append(component.name)
            return ordered
    groups, names = _by_product(layout, component, vendor), Names()
    for product, pieces in groups.items():
        if product is None:
            kinds = format_list(dict.fromkeys(kind for made in vendor.products.values() for kind in made.kinds))
            unmade = f"Cutsheet has only {kinds} products for {vendor.title}"
            ordered.left_out[component.name] = OPTED_OUT if vendor.pin_of(component) else unmade
            ordered.unmade += [] if vendor.pin_of(component) else [component.name]
            continue
        own_folder = f"{folder}/{names.take(product.name)}" if len(groups) > 1 else folder
        layout.report.add(*_check_backs(component, pieces, product, vendor))
        line = _product_line(layout, component, pieces, product, own_folder)
        if line.entries:
            layout.report.add(*_check_count(line, product, vendor))
            layout.report.add(*_check_folds(component, pieces, product, vendor))
            if (vendor.pin_of(component) or component.kind.rolls) and not product.spec.punchout:
                layout.report.add(*_check_scale(component, pieces, product))
            ordered.lines.append(line)
            if tools := _autofill_product(component, product, vendor):
                ordered.autofill.append(_product_line(layout, component, pieces, tools, own_folder))
    return ordered


def _as_vendors_page(component: Component, vendor: Vendor, game: Game) -> Component:
    """One that fills its paper is laid out for the product. It raises Unsuited."""
    if not (product := choose_product(component, None, vendor, game)):
        return component
    if "back" in component.faces and not product.spec.back and not vendor.pin_of(component):
        raise Unsuited(Problem(f"it has a back, and {vendor.title}'s {product.name} is exported with one side"))
    return PAGE.on_paper(component, (product.outline.width, product.outline.height), product.safe)


def _by_product(layout: GameLayout, component: Component, vendor: Vendor) -> dict[Product | None, list[Piece]]:
    """A component's rows may differ in size, and so be several products."""
    if component.kind.is_document:
        return {choose_product(component, None, vendor, layout.game): []}
    products: dict[Outline, Product | None] = {}
    groups: dict[Product | None, list[Piece]] = {}
    for piece in layout.pieces(component):
        if piece.outline not in products:
            products[piece.outline] = choose_product(component, piece, vendor, layout.game)
        groups.setdefault(products[piece.outline], []).append(piece)
    blanks = [] if vendor.pin_of(component) else vendor.blanks_for(component)
    if blanks and blanks[0] in groups:
        custom = groups.pop(blanks[0])
        groups[smallest_blank(custom, blanks)] = custom
    return groups


def _autofill_product(component: Component, product: Product, vendor: Vendor) -> Product | None:
    """The tool's product, if the component can be ordered as that too."""
    tools = vendor.products.get(_AUTOFILL_PRODUCT) if vendor.settings.files == "autofill" else None
    if not (tools and product.outline.rectangular and component.kind.held_in_hand):
        return None
    sizes = zip(product.outline.box(), tools.outline.box(), strict=True)
    return tools if all(abs(mine - theirs) <= _SAME_CARD for mine, theirs in sizes) else None


def _check_count(line: OrderLine, product: Product, vendor: Vendor) -> Iterator[Problem]:
    component, name = line.component, quoted(line.component.name)
    pages = sum(len(entry.sides) for entry in line.entries)
    have, unit = (pages, "page") if component.kind.is_document else (line.copies, component.kind.name)
    if (most := product.spec.most) and not component.kind.is_packaging and have > most:
        message = f"{name} has {plural(have, unit)}, and {vendor.title}'s {product.name} takes {most}"
        remedy = f"shorten it to {most} pages" if unit == "page" else f"split it into components of at most {most}"
        raise Unsuited(Problem(message, component.pos, remedy), product)
    if (thin := product.spec.template_pages) and have > thin:
        message = f"{name} has {have} pages, and {vendor.title} has another template for booklets of over {thin}"
        remedy = f"a thick booklet loses more at its edges: compare proof.pdf with that template, or keep to {thin}"
        yield OrderWarning.of(message, component.pos, remedy)


def _designed_and_printed(
    component: Component, pieces: Sequence[Piece], product: Product
) -> Iterator[tuple[Outline, Outline]]:
    """Each outline that it was designed at, with that of the product. Of a box, those of its front."""
    if component.kind.rolls and component.outline:
        yield component.outline, Rectangle(edge := min(product.outline.size), edge)
    elif not (component.kind.is_packaging and product.panels):
        some: Sequence[Piece | None] = pieces or [None]  # a rulebook has none
        owns = dict.fromkeys(component.kind.product_outline(component, piece) for piece in some)
        yield from ((own, as_it_lies(own, product)) for own in owns if own)
    elif "front" in component.faces:
        width, height = product.panels.width, product.panels.height
        for own in (face.outline for face in pieces[0].faces if face.name == "front"):
            is_turned = product.spec.depth and lies_across(own, product)
            yield own, Rectangle(height, width) if is_turned else Rectangle(width, height)


def _check_scale(component: Component, pieces: Sequence[Piece], product: Product) -> Iterator[Problem]:
    for own, shape in _designed_and_printed(component, pieces, product):
        if change := size_change(own, shape):
            message = (
                f"{quoted(component.name)} was designed at {own.describe()}, and as {product.name} it is printed at "
                f"{change}: {shape.describe()}"
            )
            remedy = "see in proof.pdf that it suits that size"
            yield OrderWarning.of(
                message, component.settings.pos("size" if component.kind.rolls else "product"), remedy
            )


def _check_backs(component: Component, pieces: Sequence[Piece], product: Product, vendor: Vendor) -> Iterator[Problem]:
    """A back is given up only for a product that was asked for by name."""
    has_back = any(piece.back for piece in pieces) or (component.kind.stands and "back" in component.faces)
    if has_back and not product.spec.back:
        why = f"{vendor.title}'s {product.name} is printed on one side"
        message = f"the back of {quoted(component.name)} is left out: {why}"
        pos, remedy = component.settings.pos("back"), "give it no `back`"
        if not vendor.pin_of(component):
            agree = f"order it without its back, with `product: {{{vendor.name}: {product.name}}}`"
            raise Unsuited(Problem(message, pos, f"{remedy}; or {agree}"), product)
        yield OrderWarning.of(message, pos, remedy)
    if component.kind.held_in_hand and product.spec.back:
        white = OrderWarning.of("this card has no back, so its back will be white", component.pos, "give it a `back`")
        yield from (replace(white, piece=piece.name, row=piece.pos) for piece in pieces if not piece.back)


def _check_folds(component: Component, pieces: Sequence[Piece], product: Product, vendor: Vendor) -> Iterator[Problem]:
    """Folds are never printed, and no vendor takes a file of them."""
    folded = {piece.outline: piece.folds for piece in pieces if piece.folds and component.kind.flat}
    if not all(_folds_there(outline, folds, product) for outline, folds in folded.items()):
        message = f"the folds of {quoted(component.name)} are not sent: {vendor.title}'s {product.name}"
        message += " is creased elsewhere" if product.spec.folds else " is not known to be creased there"
        yield OrderWarning.of(message, component.settings.pos("folds"), "score it yourself, or give it no `folds`")


def _folds_there(outline: Outline, folds: Path, product: Product) -> bool:
    made = product.outline
    creases = subpaths(product.spec.folds.on(made, product.spec.pos("folds"))) if product.spec.folds else []
    unit = scale(1 / outline.width, 1 / outline.height)
    if lies_across(outline, product):
        unit = unit.then(rotate(90)).then(translate(1, 0))
    wanted = (hull_box(fold).moved(unit.then(scale(made.width, made.height))) for fold in subpaths(folds))
    return all(any(hull_box(crease).contains(fold, _SAME_FOLD) for crease in creases) for fold in wanted)


def component_folders(game: Game) -> dict[str, str]:
    """Each component's folder. It has no dot, so that `cards.pdf` and `cards.back.png` are plainly those of `cards`."""
    names = Names()
    return {name: names.take(name.replace(".", "-"), "component") for name in game.components}


def _product_line(
    layout: GameLayout, component: Component, pieces: Sequence[Piece], product: Product, folder: str
) -> OrderLine:
    """The pieces as the vendor's product. A rulebook has no pieces. It raises Unsuited."""
    if component.kind.is_document:
        from cutsheet.documents.rulebook import read_rulebook

        read_rulebook(layout, component)  # mistakes in its text, or in the set-up that it shows, are not the product's
        with layout.noting(when_laid_out_as(product)):
            return OrderLine(component, folder, product, _book(layout, component, product, product.bleed))
    if product.spec.punchout:
        return OrderLine(component, folder, product, punchout_entries(pieces, product), tuple(pieces))
    fitter = Fitter(layout, component, product)
    if component.kind.has_separate_lid:
        wraps = lid_and_base(fitter, pieces)
        box = OrderItem(component.name, "box", component.count, component.pos, wraps)
        return OrderLine(component, folder, product, (box,))
    if component.kind.is_packaging:
        sides: list[tuple[PrintedSide, ...]] = [(tuck_box(fitter, box),) for box in pieces]
    elif component.kind.rolls:
        sides = [_die_sides(fitter, die) for die in pieces]
    else:
        fitted = fitter.pieces(pieces)
        sides = [_flat_sides(fitted[piece], product) for piece in pieces]
    return OrderLine(component, folder, product, _entries(pieces, sides))


def plain_line(
    layout: GameLayout, component: Component, folder: str, bleed: float, dpi: float | None = None
) -> OrderLine:
    """Each face at its own size, on white paper, clipped to its bleed. With `dpi`, pages are whole pixels."""
    if component.kind.is_document:
        return OrderLine(component, folder, None, _book(layout, component, None, bleed))

    def side(face: Face, safe: float) -> PrintedSide:
        name, scene, outline = face.name, face.scene, face.outline
        printed = outline.box(bleed)
        width, height = printed[2:]
        if dpi:
            width, height = (pixels / dpi * INCH for pixels in pixel_size(width, height, dpi))
        place = translate(width / 2 - printed.center[0], height / 2 - printed.center[1])
        edge = outline.path(bleed)
        trim = Rect(*place.apply((0, 0)), outline.width, outline.height)
        page = Page(width, height, Group((Shape(edge, WHITE), scene), place, edge), trim=trim)
        return PrintedSide(name, page, (Zone(name, scene, outline, safe, bleed, place),))

    pieces = layout.pieces(component)
    sides = [tuple(side(face, piece.safe) for face in piece.kind.exported_sides(piece)) for piece in pieces]
    return OrderLine(component, folder, None, _entries(pieces, sides))


def _entries(pieces: Sequence[Piece], sides: Sequence[tuple[PrintedSide, ...]]) -> tuple[OrderItem, ...]:
    names = Names()
    return tuple(
        OrderItem(p.id, names.take(p.id), p.count, p.pos, own, piece=p) for p, own in zip(pieces, sides, strict=True)
    )


def _trim(width: float, height: float, outline: Outline) -> Rect:
    return Rect(0, 0, width, height).centered(outline.width, outline.height)


def _flat_sides(faces: Mapping[str, FittedDesign], product: Product) -> tuple[PrintedSide, ...]:
    """Vendors turn a piece over about its image's upright axis. A piece that lies across its image must therefore
    have its back turned the other way from its front, to read upright when turned over like a page."""
    outline = faces["front"].face.outline.with_radius(product.outline.radius)
    turn = 90 if lies_across(outline, product) else 0
    front = _side(faces["front"], outline, product, turn)
    back = _side(faces.get("back") or FittedDesign(Face("back", outline, BLANK)), outline.mirrored, product, -turn)
    return (front, back) if product.spec.back else (front,)


def _die_sides(fitter: Fitter, die: Piece) -> tuple[PrintedSide, ...]:
    assert fitter.component.outline
    zoom = min(fitter.product.outline.size) / fitter.component.outline.width
    return tuple(_side(fitted, fitted.face.outline, fitter.product, zoom=zoom) for fitted in fitter.die(die, zoom))


def _side(fitted: FittedDesign, outline: Outline, product: Product, turn: float = 0, zoom: float = 1) -> PrintedSide:
    name, scene = fitted.face.name, fitted.face.scene
    width, height = product.canvas
    centred = translate(-outline.width / 2, -outline.height / 2).then(scale(zoom)).then(rotate(turn))
    place = centred.then(translate(*product.center))
    trim = Rect(*product.center, 0, 0).centered(product.outline.width, product.outline.height)
    bleed = max(0, min(product.bleed, trim.x, trim.y)) / zoom
    zone = Zone(name, scene, outline, product.safe / zoom, bleed, place, needs_safe=fitted.needs_safe)
    zone = zone._replace(is_vendors_line=product.spec.path is not None)
    return PrintedSide(name, Page(width, height, Group((scene,), place), trim=trim), (zone,))


def _book(layout: GameLayout, component: Component, product: Product | None, bleed: float) -> tuple[OrderItem, ...]:
    from cutsheet.documents.rulebook import make_rulebook

    paper, zoom, cover = default_paper(), 1.0, None
    if product:
        made, zoom, cover = _booklet(layout, component, product)
    else:
        made = make_rulebook(layout, component, (paper.width, paper.height), bleed=bleed)
    if not made.pdf:
        return ()  # its errors are in the report
    outline, sides = Rectangle(*made.size), []
    width, height = product.canvas if product else outline.box(bleed)[2:]
    trim = _trim(width, height, outline.scaled(zoom) if zoom != 1 else outline)
    place, safe = scale(zoom).then(translate(trim.x, trim.y)), product.safe / zoom if product else 0
    printed = trim.grown(bleed if zoom == 1 or not product else _run_on(product, outline, zoom))
    for number, picture in enumerate(PdfPages(made.pdf), 1):
        name, is_cover = f"page{number:02}", number == 1
        scene = (cover or made.cover) if is_cover else None
        art = Group((cover,), place) if cover and is_cover else Art(picture, printed)
        content = Group((Shape(rectangle(printed), WHITE), art))
        page = Page(width, height, content, trim=_trim(width, height, product.outline) if product else trim)
        sides.append(PrintedSide(name, page, (Zone(name, scene or BLANK, outline, safe, bleed / zoom, place),)))
    figures = tuple(Group((page.content,), scale(zoom)) for page in made.drawings)
    return (OrderItem(component.name, "rules", 1, component.pos, tuple(sides), figures),)


def _run_on(product: Product, page: Outline, zoom: float) -> float:
    """How far a scaled page must run on past its own cut, to fill the product's bleed."""
    made = product.outline
    return product.bleed + max(BLEED, (made.width - page.width * zoom) / 2, (made.height - page.height * zoom) / 2)


def _booklet(layout: GameLayout, component: Component, product: Product) -> tuple[Rulebook, float, Group | None]:
    """The book, its scale, and any cover to use in place of its own.

    It is set anew at the product's size. If its cover would not stand that, a book of the product's proportions is set
    at its own size, to be scaled. One that has no size has its cover scaled to fill the page.
    """
    from cutsheet.documents.rulebook import make_rulebook, read_rulebook

    size, cover = product.outline.box()[2:], read_rulebook(layout, component).document.cover
    make = partial(make_rulebook, layout, component, size, multiple=_SIGNATURE)
    made = make(size=size, bleed=product.bleed, safe=product.safe)
    if not (cover and made.cover):
        return made, 1.0, None
    own, page = Rectangle(cover.width, cover.height), Rectangle(*size)
    design, has_size = Face("cover", own, cover.scene), "size" in component.settings
    leeway = Leeway(is_poster=not has_size and asks_for_size(layout.reads[component.name, "cover"]["cover"]))
    if not (move := first_move(design, Face("cover", page, made.cover), leeway)):
        return made, 1.0, None
    if zoom := whole_zoom(own, product.outline):
        return make(size=own.box()[2:], bleed=_run_on(product, own, zoom) / zoom), zoom, None
    whole = scaled(design, max(page.width / own.width, page.height / own.height), page)
    if has_size or first_move(design, whole, Leeway()):
        raise Unsuited(Fitter(layout, component, product).problem(own, product.outline, move), product)
    return made, 1.0, whole.scene
