"""Standees, boxes, dice, tracks and vendors' products, as a newcomer meets them."""

import pytest
from browsers import watched_page
from editing import choose_component, color_on_canvas, new_id, pictured, saved
from PIL import Image
from playwright.sync_api import expect
from support import write_game

from cutsheet.commands.prepare import load, prepare
from cutsheet.core.scene import Shape, Text
from cutsheet.core.visitor import leaves
from cutsheet.editor.starters import add_game
from cutsheet.game.locate import bundled_games


def laid_out(game, component):
    prepared = prepare(load(game))
    assert not prepared.report.failed, prepared.report.problems
    return prepared.layout.pieces(prepared.game.components[component])


def words(scene):
    return [leaf.text for leaf, _ in leaves(scene) if isinstance(leaf, Text)]


def faces(game, component):
    return {face.name: face.scene for face in laid_out(game, component)[0].faces}


def with_component(game, text):
    game.write_text(f"{game.read_text()}  {text}\n")


def test_a_standees_back_shows_its_front_and_a_layer_goes_on_top_of_that(page, client, game):
    client.edit("AddComponent", starter="standees")
    before = game.read_text()
    choose_component(page, "standees")
    page.locator('[data-side="back"]').click()
    expect(page.locator("#stand-in")).to_contain_text("The front is printed here too")
    pictured(page)
    assert color_on_canvas(page, 12, 12) == (0xA8, 0x43, 0x2F)
    client.look(component="standees", side="back")
    client.edit("AddNode", new=(new := new_id()), kind="text", value="Hi")
    assert {name: words(scene) for name, scene in faces(game, "standees").items()} == {
        "front": ["Red"],
        "back": ["Red", "Hi"],
    }
    client.edit("DeleteNodes", layers=[new])
    assert game.read_text() == before


@pytest.mark.parametrize(
    ("keys", "side", "said"),
    [
        ("kind: standee, data: [{name: Knight}]", "back", "The front"),
        ("kind: box, holds: spells", "side", "The game's title"),
        ("kind: box, holds: spells, style: two-piece", "top", "The game's title"),
        ("kind: box, holds: spells, style: two-piece, side: [{text: Side, size: 6pt}]", "top", "The side"),
    ],
)
def test_the_first_layer_of_a_side_keeps_what_was_printed(client, game, keys, side, said):
    with_component(game, f"thing: {{{keys}}}")
    before = {name: words(scene) for name, scene in faces(game, "thing").items()}
    face = client.look(component="thing", side=side)["face"]
    assert (face["standIn"].startswith(said), face["empty"], face["layers"]) == (True, False, [])
    client.edit("AddNode", new=new_id(), kind="text", value="Hi")
    after = {name: words(scene) for name, scene in faces(game, "thing").items()}
    assert after == before | {side: [*before[side], "Hi"]}


def test_a_card_has_no_back_again_once_its_last_layer_is_deleted(client, game):
    before = game.read_text()
    client.look(component="spells", side="back")
    client.edit("AddNode", new=(new := new_id()), kind="text")
    client.edit("DeleteNodes", layers=[new])
    assert game.read_text() == before


def test_a_new_box_has_colour_on_every_side(client, game):
    client.edit("AddComponent", starter="box")
    assert [isinstance(next(leaves(scene))[0], Shape) for scene in faces(game, "box").values()] == [True] * 4


def test_a_die_gets_the_rows_that_its_sides_need(client, game):
    def numbers():
        return [int(words(face.scene)[0]) for face in laid_out(game, "die")[0].faces]

    client.edit("AddComponent", starter="die")
    assert "now has 8" in client.edit("AddRows", new=[new_id()], beside=client.row_ids()[0])["note"]
    assert numbers() == [*range(1, 9)]
    sides = {"path": ["components", "die", "sides"]}
    client.edit("SetValue", value="12", **sides)
    assert numbers() == [*range(1, 13)]
    assert "4, 6, 8" in client.refused("SetValue", value="7", **sides)
    client.answering(["yes"], "SetValue", value="6", **sides)
    assert numbers() == [*range(1, 7)]
    client.edit("RemoveRows", rows=client.row_ids()[-1:])
    design = client.design()
    assert "5 faces" in design["problems"][0]["message"]
    assert len(design["shown"]["face"]["layers"]) == 2
    assert all(row["piece"] for row in design["shown"]["table"]["rows"])
    client.edit("RemoveRows", rows=client.row_ids()[-1:])
    assert numbers() == [1, 2, 3, 4]


def test_some_spaces_of_a_track_can_differ(page, client, game):
    def white_spaces():
        shapes = [leaf for leaf, _ in leaves(laid_out(game, "board")[0].front) if isinstance(leaf, Shape)]
        return "".join("w" if shape.fill.luma > 0.99 else "." for shape in shapes[1:])

    client.edit("AddComponent", starter="board")
    space = client.layer(2, 0)["id"]
    choose_component(page, "board")
    page.locator(f'#layers [data-layer="{client.layer(2)["id"]}"]').click()
    page.keyboard.press("ArrowRight")
    page.locator(f'#layers [data-layer="{space}"]').click()
    expect(page.locator("#repeats")).to_contain_text("It is repeated in each space")
    page.get_by_role("button", name="Make some spaces differ").click()
    page.get_by_text("The last space").click()
    expect(page.locator("#repeats")).to_contain_text("It shows in 1 space")
    pictured(page)
    copy = client.layer(2, 1)["id"]
    client.edit("SetKeys", layers=[copy], values={"fill": "red"})
    assert white_spaces() == "wwwwwwwww."
    client.edit("ChooseSpaces", layer=space, spaces="first, 3 - 4", new=(new := new_id()))
    client.edit("SetKeys", layers=[new], values={"fill": "blue"})
    assert white_spaces() == ".w..wwwww."
    client.edit("ChooseSpaces", layer=space, spaces="2")
    assert white_spaces() == ".w..."
    assert "no space '11'" in client.refused("ChooseSpaces", layer=space, spaces="11")


def test_a_piece_layer_is_offered_each_piece_of_the_others(client):
    for starter in ("tokens", "die", "rulebook", "board"):
        client.edit("AddComponent", starter=starter)
    offered = client.call("library", **client.place)["pieces"]
    assert offered == ["spells/insight", "spells/hex", "tokens/coin", "tokens/gem", "die"]


def test_a_finding_with_no_product_has_buttons_that_mend_it(editing, tmp_path, browser):
    tile = "{kind: tile, shape: hex, size: 30mm, front: [{shape: rect, in: bleed, fill: red}]}"
    game = write_game(tmp_path / "components/salt", f"components:\n  tiles: {tile}\n", {})
    with editing(game) as client, watched_page(browser, client.server, 1300, 900) as page:
        [vendor] = [each for each in client.call("products", component="tiles") if each["name"] == "gamecrafter"]
        name, size = next(iter(vendor["products"].items()))
        assert (name, "mm" in size, "PokerDeck" in vendor["products"]) == ("MiniHexTile", True, False)
        page.goto(client.server.link)
        saved(page)
        page.get_by_text("Export", exact=True).click()
        page.get_by_role("button", name="Run the preflight").click()
        page.locator("#findings .spot").first.click()
        expect(page.get_by_role("button", name="Choose a product")).to_be_visible()
        page.get_by_text("Export", exact=True).click()
        page.get_by_role("button", name="Use MiniHexTile").click()
        expect(page.locator(".verdict")).to_contain_text("The preflight passed")
        assert "gamecrafter: MiniHexTile" in game.read_text()
        page.get_by_role("button", name="Tabletop Simulator").click()
        page.locator("#address").fill("example.com/salt")
        page.get_by_role("button", name="Run the preflight").click()
        expect(page.locator(".verdict")).to_contain_text("until the web address is mended")


def test_the_preflight_tells_once_of_each_blurred_picture_and_of_every_change_of_size(client, game):
    Image.effect_noise((60, 60), 50).save(game.with_name("small.png"))
    with_component(game, "die: {kind: die, size: 20mm, front: [{shape: rect, in: bleed, fill: red}]}")
    with_component(game, "box: {kind: box, holds: spells, side: [{image: small.png, in: bleed, fit: cover}]}")
    front = "front: [{shape: rect, in: bleed, fill: red}]"
    with_component(game, f"map: {{kind: board, size: 420mm x 297mm, product: {{gamecrafter: BOARD}}, {front}}}")
    boards = next(each for each in client.call("products", component="map") if each["name"] == "gamecrafter")
    game.write_text(game.read_text().replace("BOARD", next(n for n, s in boards["products"].items() if "431.8" in s)))
    client.call("preflight", target="gamecrafter")
    found = [each["message"] for each in client.call("exports")["view"]["targets"][0]["result"]["findings"]]
    assert sum("small.png" in message for message in found) == 1
    assert any("'die'" in message and "76% of its size" in message for message in found)
    assert any("'map'" in message and "94% of its height" in message for message in found)


def test_a_rename_does_not_ask_about_the_printed_name(editing, tmp_path):
    with editing(add_game(tmp_path, "Salt", "garden")) as client:
        client.edit("AddComponent", starter="tokens")
        client.edit("RenameComponent", component="tokens", name="silver")
        assert "silver" in [each["name"] for each in client.look()["components"]]


def test_a_rename_names_what_it_cannot_follow(client, game):
    mark = "{text: Magic, if: \"piece.component | lower == 'spells'\"}"
    game.write_text(game.read_text().replace("      # The badge.\n", f"      - {mark}\n"))
    with_component(game, "aid: {kind: card, front: [{text: '${piece.component}'}]}")
    client.edit("RenameComponent", component="aid", name="help")
    text = client.prompt("RenameComponent", component="spells", name="charms")["text"]
    assert "in the front of spells (game.yaml, line 13)" in text
    assert "2 pieces of spells (insight and hex)" in text


def test_the_game_that_was_last_opened_comes_first_after_a_restart(editing, game, tmp_path):
    other = add_game(tmp_path, "Salt", "garden")
    with editing(game, other) as client:
        client.game = "salt"
        client.call("start")
    with editing(game, other) as client:
        assert client.call("start")["game"]["name"] == "salt"


def test_the_record_moves_with_a_bundled_game_that_is_copied(editing, tmp_path):
    old = tmp_path / "all-systems-down.printed.json"
    old.write_text("{}")
    with editing(bundled_games()["all-systems-down"]) as client:
        client.edit("SetValue", path=["title"], value="Mine")
        assert (old.exists(), (tmp_path / "components/all-systems-down/printed.json").read_text()) == (False, "{}")
        client.edit("Undo")
        assert old.read_text() == "{}"


def test_the_sheets_count_pieces_as_the_changes_do(client):
    made = client.call("sheets", choices={"options": {"copies": "3"}}, pages=True)["view"]
    assert made["printouts"][0]["holds"] == "3 copies of 2 pieces on 1 sheet"


def test_a_picture_of_a_twin_follows_it_when_their_ids_swap(client, game):
    rows = "[{name: Coin, color: '#b9770e'}, {name: Coin, color: '#6c3483'}]"
    with_component(game, f"silver: {{kind: token, size: 25mm, data: {rows}, front: [{{text: $color, size: 6pt}}]}}")
    with_component(game, "map: {kind: board, size: 100mm, front: [{piece: silver/coin}, {piece: silver/coin-2}]}")
    assert words(laid_out(game, "map")[0].front) == ["#6c3483", "#b9770e"]
    client.look(component="silver")
    client.edit("SetCells", cells=[{"row": client.row_ids()[1], "column": "color", "text": "#ee2222"}])
    assert [piece.id for piece in laid_out(game, "silver")] == ["coin", "coin-2"]
    assert words(laid_out(game, "map")[0].front) == ["#ee2222", "#b9770e"]
    client.edit("SetCells", cells=[{"row": (new := new_id()), "column": "name", "text": "Coin"}], newRows=[new])
    assert words(laid_out(game, "map")[0].front) == ["#ee2222", "#b9770e"]
    client.edit("SetCells", cells=[{"row": new, "column": "color", "text": "#000000"}])
    client.edit("RemoveRows", rows=[new])
    assert words(laid_out(game, "map")[0].front) == ["#ee2222", "#b9770e"]
    named_coin = client.look(component="silver", piece="coin")["place"]["row"]
    assert "another of the same name" in client.prompt("RemoveRows", rows=[named_coin])["text"]


def test_a_page_is_added_given_its_outputs_and_printed(page, client, game):
    client.edit("AddComponent", starter="page")
    choose_component(page, "page")
    ticks = page.get_by_role("group", name="Made for")
    ticks.get_by_label("Vendors").uncheck()
    pictured(page)
    assert load(game).components["page"].outputs == {"home", "table"}
    ticks.get_by_label("Vendors").check()
    saved(page)
    assert "outputs" not in game.read_text()
    page.get_by_text("Print", exact=True).first.click()
    expect(page.get_by_text("page.pdf").first).to_be_visible()


def test_a_new_page_keeps_its_name_as_typed_and_speaks_the_game_s_language(client, game):
    game.write_text("language: es\n" + game.read_text())
    client.edit("AddComponent", starter="page", name="Hoja de puntuación")
    written = game.read_text("utf-8")
    assert "title: Hoja de puntuación" in written and '[Ronda 1, "", "", "", ""]' in written
