import json
import re

import pytest

import cutsheet

UNIT = 88.9 / 3.06

GAME = """
components:
  cards: {kind: card, data: {for: {n: 1..9}}, front: [{text: "Card $n"}], back: [{text: Back}]}
  map: {kind: board, size: 300mm x 200mm, front: [{text: Map}]}
  coins:
    kind: token
    size: 20mm
    data: [{id: one, count: 4}, {id: five, count: 3}]
    front: [{text: $id, size: 6pt}]
    back: [{text: x}]
  land: {kind: tile, shape: pointy-hex, size: 50mm, data: {for: {n: 1..6}}, front: [{text: "L$n", at: center}]}
  ring: {kind: token, shape: ring, size: 30mm, front: [{shape: rect, in: bleed, fill: red}], back: []}
  fate: {kind: die, size: 20mm}
  rules: {kind: rulebook, source: rules.md}
setup:
  size: 800mm x 500mm
  hands: [bottom, left, top]
  pieces:
    - {piece: coins/one, x: 400mm, y: 250mm, side: back}
    - {piece: map, x: 400mm, y: 250mm}
    - {piece: fate, x: 400mm, y: 250mm, side: 4}
    - {piece: cards, x: 100mm, y: 100mm, rotate: 90}
    - {piece: cards, count: 2, hand: 2}
    - {piece: cards, where: n <= 3, shuffle: false, x: 700mm, y: 100mm}
    - {for: 2, piece: land, count: 1, shuffle: true, locked: true, x: "${100 + 25 * item}", y: "${350 + 43.3 * item}"}
    - {piece: land, shuffle: true, x: 700mm, y: 400mm}
    - {piece: ring, side: back, x: 600mm, y: 400mm}
"""


@pytest.fixture(scope="module")
def upload(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tts") / "duel"
    folder.mkdir()
    (folder / "game.yaml").write_text(GAME)
    (folder / "rules.md").write_text("# Duel\n\nWin.")
    return (
        cutsheet.export(folder, "tts", out=folder.parent / "out", base_url="https://example.com/d/").folder / "upload"
    )


@pytest.fixture(scope="module")
def save(upload):
    return json.loads((upload / "duel.save.json").read_text())


def named(save, name):
    return [thing for thing in save["ObjectStates"] if thing["Name"] == name]


def place(save, thing):
    """In the set-up's millimetres, going by the map."""
    at, board = thing["Transform"], named(save, "Custom_Tile")[0]["Transform"]
    return pytest.approx(
        (400 + (at["posX"] - board["posX"]) * UNIT, 250 - (at["posZ"] - board["posZ"]) * UNIT), abs=0.1
    )


def test_things_lie_on_one_another_at_one_scale(save):
    board, (die,) = named(save, "Custom_Tile")[0], named(save, "Custom_Dice")
    coins, spare = named(save, "Custom_Tile_Stack")
    assert (board["Locked"], coins["Locked"], coins["Number"], spare["Number"]) == (True, False, 4, 3)
    assert place(save, coins) == (400, 250) and place(save, die) == (400, 250)
    low, middle, high = (thing["Transform"] for thing in (board, coins, die))
    assert low["posY"] + 0.1 < middle["posY"] - 0.4 and middle["posY"] < high["posY"] - high["scaleY"] / 2
    assert spare["Transform"]["posY"] < low["posY"] + 0.2
    assert low["scaleZ"] / middle["scaleZ"] == pytest.approx(10, rel=0.001)
    assert (middle["rotZ"], high["rotZ"], high["scaleY"]) == (180, 90, pytest.approx(20 / UNIT, abs=0.001))


def test_decks_are_turned_and_have_their_top_card_on_top(save):
    deck, open_pile = named(save, "DeckCustom")
    assert place(save, deck) == (100, 100)
    assert (deck["Transform"]["rotY"], deck["Transform"]["rotZ"], len(deck["DeckIDs"])) == (270, 180, 4)
    assert open_pile["Transform"]["rotZ"] == 0
    assert [card["Description"] for card in open_pile["ContainedObjects"]] == ["Card 3", "Card 2", "Card 1"]


def test_hexes_that_touch_lie_flat_and_turn_by_sixty(save):
    _, *hexes = named(save, "Custom_Tile")
    assert len(hexes) == 2 and len({each["Transform"]["posY"] for each in hexes}) == 1
    assert {(each["Transform"]["rotY"], each["GMNotes"]) for each in hexes} == {(90, "Turns by 60 degrees")}
    assert len(named(save, "Bag")[0]["ContainedObjects"]) == 4


def test_only_the_hexes_snap_and_to_the_grid_that_they_lie_on(save):
    hexes = [*named(save, "Custom_Tile")[1:], *named(save, "Bag")[0]["ContainedObjects"]]
    (tags,) = {tuple(each["Tags"]) for each in [*hexes, *save["SnapPoints"]]}
    assert tags and sum("Tags" in thing for thing in save["ObjectStates"]) == 2
    points = [{"Transform": {"posX": at["Position"]["x"], "posZ": at["Position"]["z"]}} for at in save["SnapPoints"]]
    places = [place(save, point) for point in points]
    assert all(spot in places for spot in [(125, 393.3), (150, 436.6), (175, 393.3), (100, 350)])
    assert not any("Rotation" in point for point in save["SnapPoints"])  # which would undo a player's turn


def test_a_shaped_token_that_lies_face_down_is_in_its_second_state(save):
    (ring,) = named(save, "Custom_Token")
    assert "-back." in ring["CustomImage"]["ImageURL"] and "-front." in ring["States"]["1"]["CustomImage"]["ImageURL"]


def test_each_hand_faces_the_table_and_holds_its_cards(save):
    hands = named(save, "HandTrigger")
    assert [(hand["FogColor"], hand["Transform"]["rotY"]) for hand in hands] == [
        ("White", 0),
        ("Red", 90),
        ("Green", 180),
    ]
    zone, held = hands[1]["Transform"], [card["Transform"] for card in named(save, "CardCustom")]
    assert len(held) == 2 and zone["posX"] < named(save, "DeckCustom")[0]["Transform"]["posX"]
    for card in held:
        assert card["posX"] == zone["posX"] and abs(card["posZ"] - zone["posZ"]) < zone["scaleX"] / 2
        assert abs(card["posY"] - zone["posY"]) < zone["scaleY"] / 2 and (card["rotY"], card["rotZ"]) == (270, 0)


def test_the_script_names_what_is_shuffled_and_nothing_else(save):
    deck, bag, hexes = named(save, "DeckCustom")[0], named(save, "Bag")[0], named(save, "Custom_Tile")[1:]
    listed = re.findall(r'guid = "(\w+)", pools = {(\d+).*?}, designs = {(.*?)}', save["LuaScript"])
    pools = {guid: (pool, designs.count(",") + 1) for guid, pool, designs in listed}
    cards = {each["GUID"]: ("1", 1) for each in named(save, "CardCustom")} | {deck["GUID"]: ("1", 4)}
    assert pools == cards | {each["GUID"]: ("2", 1) for each in hexes} | {bag["GUID"]: ("2", 4)}
    assert re.findall(r"{pools = {(.*?)}", save["LuaScript"]) == ["1", "2"]


def test_every_address_is_a_file_and_every_object_has_its_own_number(save, upload):
    text = json.dumps(save)
    assert all((upload / name).is_file() for name in re.findall('"https://example.com/d/(.*?)"', text))
    assert save["TableURL"].endswith(".png") and named(save, "Custom_PDF")[0]["CustomPDF"]["PDFUrl"].endswith(".pdf")
    numbers = re.findall('"GUID": "(.*?)"', text)
    assert len(numbers) == len(set(numbers))


def test_the_saved_object_has_no_hands_and_shows_none_of_their_cards(upload):
    saved = json.loads((upload / "duel.object.json").read_text())
    assert not named(saved, "HandTrigger") and not any(thing.get("Locked") for thing in saved["ObjectStates"])
    assert [card["Transform"]["rotZ"] for card in named(saved, "CardCustom")] == [180, 180]


def test_a_game_that_is_larger_than_the_table_shrinks_as_a_whole(exported):
    text = """
    components:
      mat: {kind: board, size: 100mm, front: [{text: A}]}
      fate: {kind: die, size: 20mm}
    setup: {size: 6000mm x 1000mm, pieces: [{piece: mat, x: 50, y: 50}, {piece: fate, x: 5950, y: 50}]}
    """
    save = json.loads((exported(text, "tts") / "upload/duel.save.json").read_text())
    mat, die = (thing["Transform"] for thing in save["ObjectStates"])
    assert -44 < mat["posX"] < die["posX"] < 44
    per_mm = (die["posX"] - mat["posX"]) / 5900
    assert (2 * mat["scaleX"], die["scaleY"]) == pytest.approx((100 * per_mm, 20 * per_mm), rel=0.01)


def test_entries_on_one_spot_are_one_deck_whose_cards_the_script_mixes(exported):
    text = """
    components: {cards: {kind: card, data: [{name: A, count: 9}, {name: B, count: 9}], front: [{text: $name}]}}
    setup:
      pieces:
        - {piece: cards/a, count: 2, x: 99, y: 99, shuffle: true}
        - {piece: cards/b, count: 1, x: 99, y: 99, shuffle: true}
    """
    save = json.loads((exported(text, "tts") / "upload/duel.save.json").read_text())
    deck, script = named(save, "DeckCustom")[0], save["LuaScript"]
    assert sorted(card["Description"] for card in deck["ContainedObjects"]) == ["A", "A", "B"]
    pools = set(re.search(rf'"{deck["GUID"]}", pools = {{(.*?)}}', script)[1].split(", "))
    dealt, mixed = (set(each.split(", ")) for each in re.findall(r"{pools = {(.*?)}", script))
    assert mixed == pools and not dealt & pools
