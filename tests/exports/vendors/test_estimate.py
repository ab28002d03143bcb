import random
import re
from decimal import Decimal

import pytest

from cutsheet import GameError, load
from cutsheet.commands.export import export, preflight
from cutsheet.commands.prepare import prepare
from cutsheet.exports.vendors.catalog import load_vendor
from cutsheet.exports.vendors.estimate import estimate

PLAIN = "front: [{shape: rect, in: bleed, fill: tan}], back: [{shape: rect, in: bleed, fill: navy}]"


def deck(name, count, size="poker"):
    return f"  {name}: {{kind: card, size: {size}, count: {count}, {PLAIN}}}\n"


def estimated(path, to="gamecrafter"):
    return estimate(preflight(prepare(path), to))


def section(folder):
    return re.search(r"Estimate\n=+\n(.*?)\n\n[\w ]+\n=", (folder / "order.txt").read_text(), re.S)[1]


def test_the_order_sheet_prices_one_copy_and_a_hundred_line_by_line(exported):
    coins = f"  coins: {{kind: token, shape: circle, size: 1in, count: 5, {PLAIN}}}\n"
    text = section(
        exported(f"components:\n{deck('cards', 40)}{coins}  box: {{kind: box, holds: cards}}", "gamecrafter")
    )
    rows = [re.split(r"  +", line) for line in text.splitlines()]
    assert ["cards", "PokerDeck", "40 on 3 sheets", "8.97", "507.00"] in rows
    assert ["box", "PokerTuckBox54", "1", "5.85", "365.00"] in rows
    assert ["coins", "LargeCircleChit", "5", "no price", "no price"] in rows
    assert ["handling", "0.89", "89.00"] in rows
    assert ["Total USD", "15.71", "961.00"] in rows
    said = " ".join(text.split())
    assert "About 15.71 USD for one copy, or 9.61 USD each for 100, without coins." in said
    assert "cards: 14 more cards cost nothing." in said and "4 fewer cards would save 1 sheet, 2.99 USD" in said
    assert "June 2026" in said and "second-hand" in said and "No price is known for LargeCircleChit" in said


@pytest.mark.parametrize("seed", range(6))
def test_free_room_is_free_and_one_card_more_is_not(game, seed):
    chance = random.Random(seed)
    size, count = chance.choice(["poker", "tarot", "bridge", "1.75in x 2.5in", "3.5in"]), chance.randint(1, 120)

    def cost(count):
        return estimated(game(f"components:\n{deck('cards', count, size)}"))

    now = cost(count)
    free = sum(map(int, re.findall(r"(\d+) more card", " ".join(now.savings))))
    assert cost(count + free).one == now.one < cost(count + free + 1).one


def test_decks_that_would_fill_fewer_sheets_together_are_named(game):
    apart = estimated(game(f"components:\n{deck('spells', 10)}{deck('heroes', 8)}"))
    assert "spells and heroes: as one deck (PokerDeck), they would save 1 sheet, 2.99 USD." in apart.savings
    assert apart.one - estimated(game(f"components:\n{deck('both', 18)}")).one == Decimal("2.99")


@pytest.mark.parametrize(
    "typed, one, hundred", [("3.19", "7.27", "427"), ("'3,19'", "7.27", "427"), ("1", "2.89", "289")]
)
def test_a_game_corrects_one_price_and_keeps_the_rest_of_the_product(game, typed, one, hundred):
    path = game(
        f"vendors: {{gamecrafter: {{products: {{PokerDeck: {{price: {typed}}}}}}}}}\ncomponents:\n{deck('a', 20)}"
    )
    cost = estimated(path)
    assert (cost.one, cost.hundred) == (Decimal(one), Decimal(hundred))
    assert "The game has its own prices for PokerDeck." in cost.notes
    assert any("still Cutsheet's for PokerDeck" in note for note in cost.notes) == (typed != "1")


def test_a_bulk_price_alone_leaves_only_one_copy_unpriced(game):
    own = "vendors: {gamecrafter: {currency: EUR, products: {PokerDeck: {price: 3}, TarotDeck: {bulk-price: 2}}}}"
    cost = estimated(game(f"{own}\ncomponents:\n{deck('a', 18)}{deck('b', 10, 'tarot')}"))
    assert cost.summary == "About 3.00 EUR for one copy, without b, or 5.00 EUR each for 100."


def test_a_pdf_that_holds_every_copy_is_to_be_printed_once(exported):
    shop = "vendors: {shop: {files: pdf, products: {Cards: {kind: card, size: poker}}}}"
    text = (exported(f"{shop}\ncomponents:\n{deck('a', 37)}", "shop") / "order.txt").read_text()
    assert "1 x  upload/a.pdf" in text and "74 pages, each front and then its back" in text and "37 x" not in text


def test_a_price_changes_no_choice_of_product(game):
    tokens = f"components:\n  a: {{kind: token, shape: circle, size: 0.75in, {PLAIN}}}"
    priced = game(f"vendors: {{gamecrafter: {{products: {{CircleShard: {{price: 1}}}}}}}}\n{tokens}")
    assert estimated(priced).charges[0].product.name == "MediumCircleChit"


def test_a_vendor_of_the_games_own_has_prices_in_its_own_money(game, tmp_path):
    shop = "{currency: EUR, handling: 2, products: {Cards: {kind: card, size: poker, price: 0.035, bulk-price: 0.02}}}"
    made = export(game(f"vendors: {{shop: {shop}}}\ncomponents:\n{deck('a', 55)}"), "shop", out=tmp_path)
    assert (made.estimate.one, made.estimate.hundred, made.estimate.currency) == (Decimal("3.93"), 310, "EUR")
    assert "second-hand" not in section(made.folder)


def test_our_dollars_are_never_added_to_other_money(game):
    own = "vendors: {gamecrafter: {currency: EUR, products: {TarotDeck: {price: 3}}}}"
    cost = estimated(game(f"{own}\ncomponents:\n{deck('a', 18)}{deck('b', 10, 'tarot')}"))
    assert (cost.one, cost.currency, cost.unpriced) == (3, "EUR", ("a",))


def test_a_vendor_with_no_prices_has_no_total(exported):
    text = section(exported(f"components:\n{deck('a', 3)}", "mpc"))
    assert "No prices are known" in text and "0.00" not in text


def test_what_suits_no_product_is_named_as_left_out_of_the_total(game):
    assert estimated(game(f"components:\n{deck('a', 18)}{deck('odd', 4, '71mm x 99mm')}")).unpriced == ("odd",)


def test_only_products_that_the_table_of_prices_names_have_one():
    products = load_vendor("gamecrafter", load("all-systems-down")).products
    priced = {name for name, product in products.items() if product.spec.price}
    boards = {"BiFoldBoard", "QuadFoldBoard", "MediumSixFoldBoard", "SixFoldBoard", "AccordionBoard"}
    assert priced == boards | {name for name in products if re.search("Deck$|TuckBox|StoutBox", name)}


@pytest.mark.parametrize(
    "product, words",
    [
        ("PokerDek: {price: 3}", "did you mean 'PokerDeck'"),
        ("PokerDeck: {price: cheap}", "not a price"),
        ("PokerDeck: {price: -1}", "not a price"),
        ("PokerDeck: {price: '1,250'}", "thousands or decimals"),
    ],
)
def test_a_wrong_price_is_an_error_at_its_line(game, product, words):
    path = game(f"components:\n{deck('a', 1)}vendors:\n  gamecrafter:\n    products:\n      {product}\n")
    with pytest.raises(GameError) as raised:
        estimated(path)
    (problem,) = raised.value.problems
    assert words in f"{problem.message} {problem.remedy}" and (problem.pos.file.name, problem.pos.line) == (
        "game.yaml",
        6,
    )


def test_the_total_names_what_the_shop_does_not_make(exported):
    shop = "vendors: {shop: {currency: EUR, products: {Cards: {kind: card, size: poker, price: 1}}}}"
    text = section(exported(f"{shop}\ncomponents:\n{deck('a', 2)}  fate: {{kind: die}}", "shop"))
    assert "About 2.00 EUR for one copy, or 2.00 EUR each for 100, without fate." in " ".join(text.split())
