"""Each output of a boxed game has what belongs to it, in a box that it goes into, with the materials to make that."""

import re
import zipfile

import pytest
from support import page_texts, pieces_of, write_game

import cutsheet

FACE = "front: [{text: '1', at: center}]"


def game(folder, *components, top="", files=None):
    return write_game(folder, "\n".join([top, "components:", *(f"  {each}" for each in components)]), files or {})


def text_of(path):
    return " ".join(" ".join(page_texts(path.read_bytes())).split())


def messages(path, **options):
    return [f"{each.severity}: {each.message}" for each in cutsheet.check(path, **options).problems]


@pytest.mark.parametrize(
    ("thing", "pile"),
    [
        ("kind: tile, stock: 1/8in plywood", 40 * (3.175 + 0.15)),
        ("kind: tile, stock: 2mm greyboard, back: []", 40 * (2 + 2 * 0.15)),
        ("kind: card, stock: 20pt card", 40 * 0.508),
        ("kind: page, stock: cardstock", 40 * 0.33),
        ("kind: page, stock: 200gsm paper", 40 * 0.25),
    ],
)
def test_a_pile_is_as_high_as_its_stock_makes_it(tmp_path, thing, pile):
    def boxed(depth):
        box = f"box: {{kind: box, style: two-piece, holds: [things], size: 150 x 150 x {depth:.2f}mm}}"
        return game(tmp_path, f"things: {{{thing}, size: 148mm, count: 40, {FACE}}}", box)

    assert messages(boxed(pile + 0.1), paper="a1") == []
    assert "the box 'box'" in messages(boxed(pile - 1), paper="a1")[0]


@pytest.mark.parametrize(("stock", "said"), [("MDF", "error: .* is not known"), ("blue", "warning: .* thin card")])
def test_a_thickness_is_never_guessed_in_silence(tmp_path, stock, said):
    tiles = f"tiles: {{kind: tile, size: 50mm, count: 9, stock: {stock}, {FACE}}}"
    (message,) = messages(game(tmp_path, tiles, "box: {kind: box, holds: [tiles]}"))
    assert re.match(said, message)
    assert messages(game(tmp_path, tiles, "box: {kind: box, holds: [tiles], thickness: 2mm}")) == []
    assert messages(game(tmp_path, tiles)) == []


def test_a_page_that_is_too_long_must_be_folded(tmp_path):
    box = "box: {kind: box, style: two-piece, holds: [pad], size: 215 x 285 x 20mm}"
    (message,) = messages(game(tmp_path, f"pad: {{kind: page, size: a4, {FACE}}}", box))
    assert message.endswith("only when it is folded")


def test_a_split_piece_needs_one_board_as_large_as_itself(tmp_path):
    board = f"map: {{kind: board, size: 400mm x 300mm, count: 2, stock: 1/8in plywood, {FACE}}}"
    path = game(tmp_path, board, "box: {kind: box, style: two-piece, size: 260 x 210 x 45mm, stock: 1.5mm greyboard}")
    built = cutsheet.build(path, out=tmp_path / "out", paper="a4")
    guide = text_of(built.folder / "guide.pdf")
    assert "2 sheets of 1/8in plywood, at least 400 × 300 mm" in guide
    sizes = re.findall(r"1 sheet of 1.5mm greyboard, at least (\d+) × (\d+) mm", guide)
    for net, size in zip(pieces_of(path)[1:], sorted(sizes, reverse=True), strict=True):
        assert all(0 <= int(side) - needed < 1 for side, needed in zip(size, net.outline.size, strict=True))
    assert len(re.findall("sheets? of 1.5mm greyboard", built.summary)) == 2 and "plywood to" not in built.summary


def test_a_box_is_made_for_what_goes_where_it_goes(tmp_path):
    def net(holds, keys=""):
        cards = f"cards: {{kind: card, count: 40, {FACE}}}"
        promo = f"promo: {{kind: card, size: tarot, count: 30, outputs: [vendor], {FACE}}}"
        inner = "inner: {kind: box, holds: [cards], outputs: [vendor]}"
        path = game(tmp_path, cards, promo, inner, f"box: {{kind: box, holds: [{holds}], {keys}}}")
        return pieces_of(path)[-1].outline.size

    assert net("cards") == net("inner") == net("cards, promo")
    assert "box has no room for promo" in cutsheet.build(tmp_path, out=tmp_path / "out").summary
    assert net("cards, promo", "outputs: [home]") > net("promo") > net("cards")
    path = tmp_path / "game.yaml"
    path.write_text(path.read_text().replace("[cards], }", "[cards, promo], size: 66 x 91 x 20mm}"))
    assert "too small for 'promo'" in messages(path)[0]


def test_the_set_up_shows_what_its_players_get(tmp_path):
    entries = ", ".join(f"{{piece: {name}, x: {n}00mm, y: 99mm}}" for n, name in enumerate(["deck", "aid", "mat"], 1))
    path = game(
        tmp_path,
        f"deck: {{kind: card, count: 3, {FACE}}}",
        f"aid: {{kind: card, outputs: [home], {FACE}}}",
        f"mat: {{kind: board, size: 80mm, outputs: [table], {FACE}}}",
        "rules: {kind: rulebook, source: rules.md}",
        top=f"setup: {{size: 500 x 400mm, pieces: [{entries}]}}",
        files={"rules.md": "# Rules\n\n[[setup]]\n"},
    )
    built = cutsheet.build(path, out=tmp_path / "out")
    rules = text_of(built.folder / "rulebook.pdf")
    assert not built.warnings and "Aid" in rules and "Mat" not in rules
    cutsheet.export(path, to="vtt", out=tmp_path / "out")
    with zipfile.ZipFile(next((tmp_path / "out").rglob("*.vtt"))) as table:
        widgets = table.read("0.json").decode()
    assert '"mat' in widgets and '"aid' not in widgets


def test_only_what_is_printed_needs_translating(tmp_path):
    path = game(
        tmp_path,
        "deck: {kind: card, title: Deck, title_fr: Paquet, front: [{text: Draw, text_fr: Piochez}]}",
        "sell: {kind: page, outputs: [], front: [{text: Buy this game}]}",
        "promo: {kind: card, outputs: [vendor], front: [{text: Thank you}]}",
        top="title: Game\ntitle_fr: Jeu",
    )
    french = cutsheet.load(path, language="fr")
    assert not cutsheet.build(french, out=tmp_path / "out").warnings
    assert "Thank you" in str(messages(french)) and "Buy" not in str(messages(french))
    assert "Buy" in str(messages(french, only=["sell"]))


def test_a_game_with_nothing_for_home_says_so(tmp_path):
    path = game(tmp_path, f"deck: {{kind: card, outputs: [vendor], {FACE}}}")
    assert "nothing in this game is printed at home" in messages(path)[0]
    assert messages(path, to="pdf") == []
    with pytest.raises(cutsheet.GameError, match="printed at home"):
        cutsheet.build(path, out=tmp_path / "out")


def test_the_summary_says_what_tight_packing_saves(tmp_path):
    decks = (("poker", 10), ("mini", 20), ("tarot", 5))
    path = game(tmp_path, *(f"{size}: {{kind: card, size: {size}, count: {n}, {FACE}}}" for size, n in decks))
    easy, tight = (
        cutsheet.build(path, out=tmp_path / "out", paper="a4", bleed="3mm", pack=how).summary
        for how in ("easy", "tight")
    )
    more, fewer = (int(re.search(r"on (\d+) sheets", summary)[1]) for summary in (easy, tight))
    assert f"To save {more - fewer} sheets, use --pack tight" in easy and "To save" not in tight


def test_an_expansion_shares_its_base_games_tables(tmp_path):
    top = "rules: {version: '2.3'}\ntables: {goods: goods.csv, towns: [{id: rye, name: Rye}]}"
    game(tmp_path / "base", f"deck: {{kind: card, {FACE}}}", top=top, files={"goods.csv": "id,price\nore,17\n"})
    cards = "more: {kind: page, front: [{text: \"${tables.goods['ore'].price} in ${tables.towns[0].name}\"}]}"
    assert "tables: ../base" in cutsheet.check(game(tmp_path / "fog", cards)).problems[0].remedy
    for tables, words in (
        ("../base/game.yaml", "17 in Rye"),
        ("[../base/game.yaml, {towns: [{name: Ely}]}]", "17 in Ely"),
    ):
        path = game(tmp_path / "fog", cards, top=f"rules: ../base/game.yaml\ntables: {tables}")
        assert words in text_of(cutsheet.build(path, out=tmp_path / "out").folder / "more.pdf")
    summary = cutsheet.release(path, out=tmp_path / "out").summary
    assert "The version is that of" in summary and "0 sheets" not in summary


def test_ids_that_differ_only_in_capitals_are_named(tmp_path):
    path = game(
        tmp_path, f"deck: {{kind: card, {FACE}}}", top="tables: {towns: [{id: rye}, {id: Rye}, {id: a}, {id: A}]}"
    )
    (message,) = messages(path)
    assert "'rye' and 'Rye'" in message
