import pytest
from PIL import Image
from pypdf import PdfReader

from cutsheet.commands.prepare import load
from cutsheet.core.diagnostics import GameError
from cutsheet.core.units import INCH
from cutsheet.exports.vendors.catalog import BUILT_IN, load_vendor

CARDS = "components: {cards: {kind: card, size: 40mm x 60mm, count: 2, front: [], back: []}}\n"


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_products_have_a_source_and_room_for_bleed(game, name):
    vendor = load_vendor(name, load(game(CARDS)))
    assert vendor.settings.source
    for product in vendor.products.values():
        if product.kinds[0] not in ("box", "die", "standee", "page") and product.name != "TokenSticker":
            spare = [
                (have - need) / 2 / INCH for have, need in zip(product.canvas, product.outline.box()[2:], strict=True)
            ]
            assert all(0.09 <= bleed <= 0.23 for bleed in spare), product.name


def test_a_game_adds_a_product_to_a_built_in_vendor(exported):
    own = "vendors: {gamecrafter: {products: {Odd: {kind: card, size: 40mm x 60mm, pixels: 550x790}}}}"
    assert Image.open(exported(CARDS + own, "gamecrafter") / "upload/cards/cards[face,2].png").size == (550, 790)


def test_a_game_adds_vendors(exported):
    own = "vendors: {shop: {dpi: 254, bleed: 2mm, steps: Walk in, products: {P: {kind: card, size: 4cm x 6cm}}}}"
    folder = exported(CARDS + own, "shop")
    assert Image.open(folder / "upload/cards/cards-front-x2.png").size == (440, 640)
    assert "1. Walk in" in (folder / "order.txt").read_text()
    pages = PdfReader(exported(CARDS + own.replace("dpi: 254", "files: pdf"), "shop") / "upload/cards.pdf").pages
    assert [round(page.mediabox.width / 72 * INCH, 2) for page in pages] == [44] * 4


@pytest.mark.parametrize(
    ("vendors", "words"),
    [
        ("[shop]", "must be a mapping"),
        ("{../shop: {}}", "cannot be a vendor's name"),
        ("{png: {}}", "cannot be a vendor's name"),
        ("{shop: {}}", "has no products"),
        ("{shop: {prodcts: {}}}", "did you mean 'products'"),
        ("{shop: {products: [a]}}", "must be a mapping"),
        ("{shop: {products: {P: {kind: card}}}}", "has no `size`"),
        ("{shop: {products: {P: {kind: card, size: poker, pixels: big}}}}", "not a size in pixels"),
        ("{shop: {products: {P: {kind: card, size: poker, pixels: 1125x825}}}}", "do not cover"),
        ("{shop: {products: {P: {kind: box, size: poker}}}}", "needs `panels`"),
        ("{shop: {products: {P: {kind: [card, die], size: poker}}}}", "no other kind"),
        ("{shop: {products: {P: {kind: token, size: 1in, shape: ring}}}}", "has a `hole`"),
        ("{shop: {safe: 2in, products: {P: {kind: card, size: poker}}}}", "no safe zone"),
    ],
)
def test_a_faulty_vendor_is_located(exported, vendors, words):
    with pytest.raises(GameError) as failure:
        exported(f"{CARDS}vendors: {vendors}", "shop")
    assert words in str(failure.value) and "game.yaml:2:" in str(failure.value)
