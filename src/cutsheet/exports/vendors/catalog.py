"""Vendors and their products. They are data, since a vendor's pixel sizes follow from no formula."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report, did_you_mean, error, quoted
from cutsheet.core.geometry import Point, Rect, path_box, scale, transformed
from cutsheet.core.outline import SHAPES, Outline
from cutsheet.core.path_data import parse_path
from cutsheet.core.units import BLEED, INCH, MAX_BLEED, pixel_size
from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import Record, as_map, key, required
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import DISTANCE, FLAG, TEXT, TREE, Type, choice, list_of, number, text_of, whole_number
from cutsheet.definition.yamltree import Map, Node, Scalar, parse_yaml, without_keys
from cutsheet.game.kinds import KINDS
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.shaping.folds import FOLDS
from cutsheet.game.model import Game
from cutsheet.game.overrides import laid_over

BUILT_IN = ("gamecrafter", "mpc", "drivethrucards")
TABLES = {"tts": "Tabletop Simulator", "vtt": "virtualtabletop.io"}
FORMATS = ("png", "svg", "pdf")
BULK = 100  # the copies of a game from which a `bulk-price` holds

_FLAT_KINDS = frozenset(name for name, kind in KINDS.items() if kind.flat)
_PRICES = ("price", "bulk-price")
_PRICING = frozenset({*_PRICES, "per-sheet"})
_DATA = Path(__file__).with_name("data")
_VENDOR_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


def _pixels(value: Any) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,4}) ?[x×] ?([1-9][0-9]{0,4})", text_of(value).strip())):
        raise error(f"{quoted(text_of(value))} is not a size in pixels", remedy="write width x height: 825x1125")
    return int(match[1]), int(match[2])


def _money(value: Any) -> Decimal:
    text = text_of(value).strip().replace(",", ".")
    if "," in text_of(value) and re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", text):
        raise error(f"{quoted(text_of(value))} could be thousands or decimals", remedy="write it like 1250 or 1.25")
    if not re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,6}", text):
        raise error(f"{quoted(text_of(value))} is not a price", remedy="write the number alone, such as 2.99")
    return Decimal(text)


_POINT = list_of(number(0, 99_999), 2, 2)
MONEY = Type("price", _money, {"type": "number", "minimum": 0})


class VendorKeys(Record):
    title = key(TEXT, "Its name on the order sheet.")
    source = key(TEXT, "Where its figures come from.", "")
    files = key(
        choice("png", "bulk-png", "autofill", "pdf", "pdfx"),
        "What it takes. `bulk-png` has The Game Crafter's file names, and `autofill` adds an order for MPC Autofill.",
        "png",
    )
    dpi = key(number(72, 2400), "The resolution of its images, and the least that art must have.", 300.0)
    bleed = key(DISTANCE, "How far art runs past the cut.", BLEED)
    safe = key(DISTANCE, "How far inside the cut it wants text.", BLEED)
    back_first = key(FLAG, "Whether a PDF has each back before its front.", False)
    ink_limit = key(number(100, 400), "The most ink, in per cent, in a PDF/X file.", 300.0)
    most = key(whole_number(1, 1_000_000), "The most pieces in one game.")
    steps = key(list_of(TEXT, 50), "What to do with the files, for the order sheet.", ())
    currency = key(TEXT, "The money that its prices are in, such as `EUR`.", "")
    handling = key(MONEY, "What it adds to each copy of a game.")
    price_source = key(TEXT, "Where its prices come from, and their date, for the order sheet.", "")
    products = key(TREE, "Its products, by name.")


class ProductKeys(Record):
    kind = required(
        list_of(choice(*KINDS), len(KINDS), 1), "The kinds of component that it can be, the likeliest first."
    )
    size = required(SIZE, "Its finished size. For a box, the size of the cards in it.")
    shape = key(choice(*SHAPES), "As for a component.", "rect")
    hole = key(DISTANCE, "A ring's inner diameter.", 0.0)
    radius = key(DISTANCE, "Of a rect's cut corners.", 0.0)
    pixels = key(Type("pixels", _pixels), "Its image, bleed included. Without it, the size and the bleed.")
    bleed = key(DISTANCE, "In place of the vendor's.")
    safe = key(DISTANCE, "In place of the vendor's.")
    back = key(FLAG, "Whether its back is printed.", True)
    most = key(whole_number(1, 1_000_000), "The most cards in a deck or a box, or pages in a booklet.")
    panels = key(
        list_of(number(1, 99_999), 5, 5),
        "Of a box, in pixels: the left and top of its first panel, then its width, height and depth. "
        "The first panel is a tuck box's side, or a lid's top.",
    )
    glued = key(FLAG, "Whether a tuck box has a base flap under each large panel.", False)
    score = key(DISTANCE, "How far below its top a tuck box's front is creased.", 0.0)
    depth = key(DISTANCE, "Makes a box a two-piece one of this inside depth. Its `size` is then its inside.", 0.0)
    sides = key(whole_number(4, 20), "Of a die.", 6)
    center = key(_POINT, "The pixel at which the middle of the piece lies, if that is not the image's middle.")
    path = key(TEXT, "Its cut line as SVG path data, where `shape` cannot give it. It is stretched to `size`.")
    punchout = key(FLAG, "Whether it is a blank that is cut to your own lines. `size` is then the blank's.", False)
    folds = key(FOLDS, "Where it is creased, written as for a component.")
    template_pages = key(whole_number(1, 1_000_000), "The most pages for which a booklet's template holds.")
    price = key(MONEY, "What one costs. With `per-sheet`, what a sheet of them costs.")
    bulk_price = key(MONEY, f"The same, in an order of {BULK} copies of the game.")
    per_sheet = key(whole_number(1, 10_000), "The pieces, or a booklet's pages, on a sheet that is paid for whole.")
    note = key(TEXT, "What to know when ordering it, for the order sheet.", "")


class BoxPanels(NamedTuple):
    """Where the first panel of a box lies on its template, and the size of the box."""

    left: float
    top: float
    width: float
    height: float
    depth: float


@dataclass(frozen=True, slots=True)
class Product:
    name: str
    kinds: tuple[str, ...]
    outline: Outline  # as it lies in the image; for a box, of its cards
    cut: Outline  # the same, unless the vendor's own line differs from the shape that pieces are matched by
    canvas: tuple[float, float]  # the image or page
    center: Point  # of the outline, on the canvas
    bleed: float
    safe: float
    panels: BoxPanels | None
    spec: ProductKeys = field(compare=False)
    own_prices: frozenset[str] = frozenset()  # the keys of those that the game gives


@dataclass(frozen=True, slots=True)
class Vendor:
    name: str
    title: str
    settings: VendorKeys
    products: Mapping[str, Product]

    def pin_of(self, component: Component) -> str | None:
        """The name of the product that the component asks for, which may be `none`."""
        pin = component.settings.product.get(self.name)
        return pin and ("none" if pin.strip().lower() == "none" else pin.strip())

    def pinnable(self, component: Component) -> dict[str, Product]:
        kinds = _FLAT_KINDS if component.kind.flat else {component.kind.name}
        return {name: product for name, product in self.products.items() if kinds.intersection(product.kinds)}

    def blanks_for(self, component: Component) -> list[Product]:
        return [p for p in self.products.values() if p.spec.punchout and component.kind.name in p.kinds]


def vendor_names(game: Game) -> list[str]:
    """The built-in vendors, then the game's own."""
    return list(dict.fromkeys([*BUILT_IN, *_own(game).entries]))


def load_vendor(name: str, game: Game) -> Vendor:
    """A vendor of `vendor_names`. What the game says of a built-in vendor is laid over the built-in data."""
    report, scope, what = Report(), Scope(game.shared), f"the vendor {quoted(name)}"
    nothing = Map({}, Pos(game.path), {})
    built_in = _built_in(name) if name in BUILT_IN else nothing
    ours, own = (
        VendorKeys.read(node, what, scope, report) for node in (built_in, _own(game).entries.get(name, nothing))
    )
    our_values, our_products, own_products = ours.given, _listed(ours), _listed(own)
    if "currency" in own and own.currency.strip().upper() != ours.currency:  # to which our prices cannot be added
        our_values = {key: value for key, value in our_values.items() if key not in ("handling", "price-source")}
        our_products = {title: without_keys(node, *_PRICES) for title, node in our_products.items()}
    settings = VendorKeys(own.node if own.given else ours.node, our_values | own.given)
    products: dict[str, Product] = {}
    for title, node in _merged(our_products, own_products).items():
        with report.catching(node.pos):
            if title not in our_products and our_products and not _is_whole(node):
                hint = did_you_mean(title, our_products) or "for a product of your own, give its `kind` and `size`"
                raise error(f"{settings.title} has no product {quoted(title)}", node.pos, hint)
            spec = ProductKeys.read(node, f"the product {quoted(title)}", scope, report)
            own_prices = _PRICING.intersection(own_products.get(title, nothing).entries)
            products[title] = replace(_product(title, spec, settings), own_prices=own_prices)
    if not products and not report.failed:
        report.error(f"{what} has no products", own.node.pos, "add `products`, each with a `kind` and a `size`")
    report.raise_errors()
    return Vendor(name, settings.title or name, settings, products)


def vendor_title(name: str, game: Game) -> str:
    """Even of a vendor that has mistakes."""
    for node in (_own(game).entries.get(name), _built_in(name) if name in BUILT_IN else None):
        if isinstance(node, Map) and isinstance(title := node.entries.get("title"), Scalar) and title.text:
            return title.text
    return name


def _built_in(name: str) -> Node:
    path = _DATA / f"{name}.yaml"
    return as_map(parse_yaml(path.read_text("utf-8"), path), name).entries[name]


def _listed(vendor: VendorKeys) -> dict[str, Map]:
    listed = as_map(vendor.products, "`products`").entries if vendor.products else {}
    return {title: as_map(node, f"the product {quoted(title)}") for title, node in listed.items()}


def _merged(ours: Mapping[str, Map], own: Mapping[str, Map]) -> dict[str, Map]:
    """A whole product of the game's comes first, so that it wins ties, and takes no more than the prices from ours of
    that name. One that has only a few keys corrects ours."""
    merged = {title: node for title, node in own.items() if _is_whole(node) or title not in ours}
    for title, node in ours.items():
        if title in merged:
            node = without_keys(node, *(node.entries.keys() - _PRICING))
        merged[title] = replace(laid_over(node, own[title]), pos=own[title].pos) if title in own else node
    return merged


def _is_whole(product: Map) -> bool:
    return "kind" in product.entries or "size" in product.entries


def _own(game: Game) -> Map:
    if game.settings.vendors is None:
        return Map({}, Pos(game.path), {})
    own = as_map(game.settings.vendors, "`vendors`")
    for name, pos in own.key_pos.items():
        if name in (*FORMATS, *TABLES) or not _VENDOR_NAME.fullmatch(name):
            remedy = "use small letters, digits and hyphens, and not png, svg, pdf, tts or vtt"
            raise error(f"{quoted(name)} cannot be a vendor's name", pos, remedy)
    return own


def _product(name: str, spec: ProductKeys, vendor: VendorKeys) -> Product:
    if not spec.complete:
        raise GameError()  # reported with the keys
    dpi, outline = vendor.dpi, _outline(spec)
    bleed = vendor.bleed if spec.bleed is None else spec.bleed
    safe = vendor.safe if spec.safe is None else spec.safe
    _check_kinds(spec)
    if bleed > MAX_BLEED:
        raise error("this bleed is too wide", remedy=f"keep it within {MAX_BLEED:g}mm")
    if 2 * safe >= outline.breadth:
        raise error("the `safe` margin leaves this product no safe zone", remedy="give it a smaller `safe`")
    pixels = spec.pixels or pixel_size(*outline.box(bleed)[2:], dpi)
    canvas = (pixels[0] / dpi * INCH, pixels[1] / dpi * INCH)
    if "pixels" not in spec and vendor.files in ("pdf", "pdfx"):
        canvas = outline.box(bleed)[2:]
    panels = BoxPanels(*(value / dpi * INCH for value in spec.panels)) if spec.panels else None
    center = _center(spec, outline, canvas, bleed, dpi)
    if panels:
        left, top, width, height, depth = panels
        needed = Rect(left, top, width + depth if spec.depth else 2 * (width + depth), height)
    else:
        needed = Rect(*center, 0, 0).centered(outline.width, outline.height)
    if not Rect(0, 0, *canvas).contains(needed, slack=INCH / dpi):
        remedy = "give the whole image, bleed included, the same way round as `size`"
        raise error(f"at {dpi:g} dpi these pixels do not cover the product", spec.pos("pixels"), remedy)
    return Product(name, spec.kind, outline, _cut(spec, outline), canvas, center, bleed, safe, panels, spec)


def _check_kinds(spec: ProductKeys) -> None:
    kinds = spec.kind
    if len(kinds) > 1 and not (_FLAT_KINDS.issuperset(kinds) or spec.punchout):
        raise error("a die, a box or a rulebook can be no other kind", spec.pos("kind"), "make it two products")
    if spec.punchout and not all(KINDS[kind].flat or KINDS[kind].stands for kind in kinds):
        raise error("a punchout holds only flat pieces and standees", spec.pos("kind"), "remove the other kinds")
    if KINDS[kinds[0]].is_packaging and not ("panels" in spec and "pixels" in spec):
        raise error("a box needs `panels` and `pixels`", remedy="measure them on the vendor's template")


def _center(spec: ProductKeys, outline: Outline, canvas: tuple[float, float], bleed: float, dpi: float) -> Point:
    if spec.center:
        return spec.center[0] / dpi * INCH, spec.center[1] / dpi * INCH
    # A canvas that is made to measure has the bleed at its middle, and a triangle's bleed is lopsided.
    x, y = outline.box(0.0 if "pixels" in spec else bleed).center
    return (canvas[0] + outline.width) / 2 - x, (canvas[1] + outline.height) / 2 - y


def _cut(spec: ProductKeys, outline: Outline) -> Outline:
    if spec.path is None:
        return outline
    path = parse_path(spec.path, spec.pos("path"))
    box = path_box(path)
    if not (box.width and box.height):
        raise error("this path encloses nothing", spec.pos("path"), "give a closed outline")
    return Outline(transformed(path, scale(outline.width / box.width, outline.height / box.height)))


def _outline(spec: ProductKeys) -> Outline:
    shape, (width, height) = SHAPES[spec.shape], spec.size
    if shape.one_size and width != height:
        raise error(f"a {shape.name} has one size, not two", spec.pos("size"), "give one length")
    if shape.takes_hole != (0 < spec.hole < width):
        raise error("a ring, and only a ring, has a `hole` smaller than its size", spec.pos("hole"), "correct one")
    return shape.sized(width, height, spec.hole, spec.radius)
