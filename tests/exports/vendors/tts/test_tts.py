import json
import os
import re
from collections import Counter
from urllib.parse import unquote

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from support import write_game

import cutsheet

BASE = "https://example.com/duel/"


def table(folder):
    return json.loads((folder / "upload/duel.object.json").read_text())["ObjectStates"]


def image(folder, url):
    assert url.startswith(BASE) and url.isascii()
    return Image.open(folder / "upload" / unquote(url.removeprefix(BASE)))


def local_image(url):
    """As the simulator opens it: the rest of the address is a path, and is not decoded."""
    assert url.startswith("file:///")
    return Image.open(url.removeprefix("file:///" if os.name == "nt" else "file://"))


def test_every_card_id_points_at_its_own_front_and_back(exported):
    rows = [{"id": f"c{n}", "count": 1 + n % 2, "front": f"#{n:02x}0000", "back": f"#00{n:02x}00"} for n in range(71)]
    faces = {side: [{"shape": "rect", "in": "bleed", "fill": f"${side}"}] for side in ("front", "back")}
    faces["front"].append({"text": "$id", "at": "center", "color": "white", "size": "5pt"})
    text = json.dumps({"components": {"火": {"kind": "card", "data": rows, **faces}}})
    folder = exported(text, "tts", base_url=BASE.rstrip("/"))
    (deck,) = table(folder)
    cards = deck["ContainedObjects"]
    assert deck["DeckIDs"] == [card["CardID"] for card in cards]
    assert Counter(card["Nickname"] for card in cards) == {row["id"]: row["count"] for row in rows}
    assert len(deck["CustomDeck"]) == 2
    for key, sheet in deck["CustomDeck"].items():
        columns, lines = sheet["NumWidth"], sheet["NumHeight"]
        assert 2 <= columns <= 10 and 2 <= lines <= 7 and sheet["UniqueBack"]
        for channel, url in enumerate((sheet["FaceURL"], sheet["BackURL"])):
            picture = image(folder, url)
            assert max(picture.size) <= 4096 and picture.mode == "RGB"
            width, height = picture.width // columns, picture.height // lines
            assert picture.size == (width * columns, height * lines)
            for card in (card for card in cards if str(card["CardID"] // 100) == key):
                slot = card["CardID"] % 100
                assert slot < columns * lines - 1, "the last slot is the hidden card's"
                x, y = slot % columns * width, slot // columns * height
                color = tuple(int(card["Nickname"][1:]) * (index == channel) for index in range(3))
                card_image = picture.crop((x, y, x + width, y + height))
                card_image.paste(color, (width // 4, height // 4, 3 * width // 4, 3 * height // 4))  # over its name
                assert card_image.getcolors() == [(width * height, color)]


GAME = """
components:
  aid: {kind: card, front: [{text: Aid}]}
  land: {kind: tile, shape: hex, size: 50mm, count: 3, front: [{text: A, at: center}], back: [{text: B, at: center}]}
  ring: {kind: token, shape: ring, size: 30mm, front: [{shape: rect, in: bleed, fill: red}], back: []}
  road: {kind: board, size: 420mm x 90mm, front: [{text: Road}]}
  odd: {kind: die, sides: 8}
  box: {kind: box, holds: aid}
"""


def test_the_saved_object_has_every_kind_of_piece(exported):
    folder = exported(GAME, "tts", base_url=BASE)
    things = dict(zip(("aid", "land", "", "road", "odd"), table(folder), strict=True))
    kinds = ["CardCustom", "Custom_Tile_Stack", "Custom_Token", "Custom_Tile", "Custom_Dice"]
    assert [thing["Name"] for thing in things.values()] == kinds
    assert len({(thing["Transform"]["posX"], thing["Transform"]["posZ"]) for thing in things.values()}) == 5
    tiles = things["land"]
    assert (tiles["CustomImage"]["CustomTile"]["Type"], tiles["Number"]) == (1, 3)
    front, back = (image(folder, tiles["CustomImage"][key]) for key in ("ImageURL", "ImageSecondaryURL"))
    assert front.tobytes() != back.tobytes()
    assert image(folder, things["road"]["CustomImage"]["ImageURL"]).size == (4096, 878)
    ring = image(folder, things[""]["CustomImage"]["ImageURL"])
    assert [ring.getpixel(point)[3] for point in ((2, 2), (264, 28), (264, 264))] == [0, 255, 0]
    assert ring.getchannel("A").getbbox() == (8, 8, ring.width - 8, ring.height - 8), "a transparent border"
    behind = image(folder, things[""]["States"]["2"]["CustomImage"]["ImageURL"])
    assert (ring.getpixel((264, 28)), behind.getpixel((264, 28))) == ((255, 0, 0, 255), (255, 255, 255, 255))
    assert "a box has no use" in (folder / "order.txt").read_text()


def test_die_faces_lie_where_the_template_has_them(exported):
    text = """
    components:
      fate:
        kind: die
        count: 2
        data: {for: {n: 1..6}}
        front: [{shape: rect, in: bleed, fill: "#0${n}0000"}, {shape: rect, y: 0, height: 25%, fill: blue}]
    """
    first, second = table(exported(text, "tts"))
    assert first["CustomImage"] == second["CustomImage"] and first["CustomImage"]["CustomDice"] == {"Type": 1}
    picture = local_image(first["CustomImage"]["ImageURL"])
    assert picture.size == (2048, 2048)
    for y, numbers in ((1024, (2, 4, 5)), (1714, (1, 3, 6))):
        for x, number in zip((333, 1024, 1714), numbers, strict=True):
            assert picture.getpixel((x, y)) == (number, 0, 0)
            assert picture.getpixel((x, y + (250 if number in (1, 6) else -250))) == (0, 0, 255)


def die(sides):
    """Each face is a red that tells its number, with a blue mark just above its middle."""
    mark = '{shape: rect, at: center, y: -27%, width: 20%, height: 20%, fill: "#00f"}'
    front = f'[{{shape: rect, in: bleed, fill: "rgb(${{n * 10}}, 0, 0)"}}, {mark}]'
    return f"components: {{fate: {{kind: die, data: {{for: {{n: 1..{sides}}}}}, front: {front}}}}}"


# For a face of each die that points up, and one that points down: its number, and its x, top and bottom.
@pytest.mark.parametrize(
    ("sides", "number", "up", "down"),
    [
        (8, 2, (8, 1242, 1420, 2004), (5, 1550, 600, 1186)),
        (10, 3, (5, 882, 1322, 1968), (2, 1182, 234, 876)),
        (12, 4, (11, 1164, 618, 1087), (10, 868, 1167, 1633)),
        (20, 5, (17, 788, 736, 1096), (4, 524, 1192, 1552)),
    ],
)
def test_every_die_is_a_die(exported, sides, number, up, down):
    (thing,) = table(exported(die(sides), "tts"))
    assert (thing["Name"], thing["CustomImage"]["CustomDice"]) == ("Custom_Dice", {"Type": number})
    assert [turn["Value"] for turn in thing["RotationValues"]] == list(range(1, sides + 1))
    pixels = np.array(local_image(thing["CustomImage"]["ImageURL"])).astype(int)
    assert pixels.shape == (2048, 2048, 3)
    reds = [(pixels == (face * 10, 0, 0)).all(axis=2).sum() for face in range(1, sides + 1)]
    assert min(reds) > 0.9 * max(reds) > 70_000, "a face is missing, or covered by a neighbour"
    for (face, x, top, bottom), upright in ((up, True), (down, False)):
        column = pixels[top:bottom, x] if upright else pixels[top:bottom, x][::-1]
        assert tuple(column[0]) == tuple(column[-1]) == (face * 10, 0, 0)
        middle = {8: 2 / 3, 10: 0.62, 12: 0.553, 20: 2 / 3}[sides] * len(column)
        assert 0 < np.nonzero(column[:, 2] == 255)[0].max() < middle, "the mark is towards the point"


def test_a_d4_shows_three_results_on_each_side(exported):
    (thing,) = table(exported(die(4), "tts"))
    assert thing["CustomImage"]["CustomDice"] == {"Type": 0}
    picture = local_image(thing["CustomImage"]["ImageURL"])
    sides = {
        (512, 643, 1): (2, 3, 1),
        (1536, 382, -1): (3, 4, 1),
        (512, 1667, 1): (2, 4, 3),
        (1536, 1667, 1): (2, 1, 4),
    }
    for (x, y, way), numbers in sides.items():
        for number, (dx, dy) in zip(numbers, ((0, 1), (-0.866, -0.5), (0.866, -0.5)), strict=True):
            at_edge, inwards = ((x + way * dx * reach, y + way * dy * reach) for reach in (250, 85))
            assert (picture.getpixel(at_edge), picture.getpixel(inwards)) == ((number * 10, 0, 0), (0, 0, 255))


def test_local_addresses_are_plain_paths(tmp_path):
    game = write_game(tmp_path / "my games/duel", "components: {épée cards: {kind: card, front: [{text: A}]}}")
    (card,) = table(cutsheet.export(game, "tts", out=tmp_path / "100% new").folder)
    address = card["CustomDeck"]["1"]["FaceURL"]
    assert "100% new" in address and local_image(address).size


NAMED = """
markup: rich
icons: {coin: coin.svg}
components:
  cards:
    kind: card
    data:
      - id: a
        name: Fire [b]ball
        name_fr: Boule de feu
        effect: "**Burn** for {coin 2} gold."
        effect_fr: "**Brûlez** pour {coin 2} ors."
        note: too strong
    front: [{column: [{text: $name}, {text: $effect}]}]
"""


@pytest.mark.parametrize(
    ("language", "name", "text"),
    [
        ("", "Fire [\u200bb]ball", "Burn for 2 gold."),
        ("fr", "Boule de feu", "Brûlez pour 2 ors."),
    ],
)
def test_players_can_search_for_a_card_by_its_printed_words(tmp_path, language, name, text):
    coin = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>'
    game = cutsheet.load(write_game(tmp_path / "duel", NAMED, {"coin.svg": coin}), language=language)
    (card,) = table(cutsheet.export(game, "tts", out=tmp_path).folder)
    assert (card["Nickname"], card["Description"]) == (name, f"{name}\n{text}")


SECRETS = """
components:
  roles:
    kind: card
    data: [{name: Zmurderer, cost: 7, note: Zbroken cost}, {id: zcook, name: Guest, cost: 6, note: Guest}]
    front: [{text: "Cost $cost", in: safe}, {text: $name, if: "${cost < 7}", at: center}, {text: Zoff, y: -9mm}]
    back: [{text: Zback, at: center}]
  clues: {kind: token, size: 20mm, data: [{name: Zknife}, {name: Zrope}], front: [{text: "?", at: center}]}
"""


def test_players_get_what_the_front_prints_and_nothing_else(exported):
    folder = exported(SECRETS, "tts", base_url=BASE)
    words = [
        (one["Nickname"], one["Description"]) for pile in table(folder) for one in pile.get("ContainedObjects", [pile])
    ]
    assert sorted(words) == [("", "?"), ("", "?"), ("", "Cost 7"), ("Guest", "Cost 6\nGuest")]
    given = " ".join(path.read_text() if path.suffix == ".json" else path.name for path in folder.rglob("*"))
    assert not re.search("z(murderer|broken|cook|off|back|knife|rope)", given, re.IGNORECASE)


def test_a_pdfs_bookmarks_have_no_unprinted_name(exported):
    marks = PdfReader(exported(SECRETS, "pdf") / "files/roles.pdf").outline
    assert [mark.title for mark in marks] == ["1 front", "1 back", "Guest front", "Guest back"]


DECKS = """
components:
  a: {kind: card, front: [{shape: rect, in: bleed, fill: "#f00"}]}
  b: {kind: card, front: [{shape: rect, in: bleed, fill: "#00f"}]}
"""


def faces(things):
    return [sheet["FaceURL"] for thing in things for sheet in thing["CustomDeck"].values()]


def test_a_copied_object_keeps_its_pictures_and_a_changed_picture_gets_a_new_address(exported):
    before = faces(table(exported(DECKS, "tts")))
    after = faces(table(folder := exported(DECKS.replace("#f00", "#0f0"), "tts")))
    assert before[0] != after[0] and before[1] == after[1]
    assert len(list((folder / "upload/a").iterdir())) == 2, "only its present sheet and back are to be hosted"
    hosted = [faces(table(exported(DECKS.replace("#f00", red), "tts", base_url=BASE))) for red in ("#f00", "#e00")]
    assert hosted[0][0] != hosted[1][0] and hosted[0][1] == hosted[1][1]
    assert [local_image(url).getpixel((9, 9)) for url in (before[0], after[0])] == [(255, 0, 0), (0, 255, 0)]


def test_only_leaves_the_saved_object_whole(exported):
    assert len(table(exported(DECKS, "tts", only=["a"]))) == 1
    things = table(exported(DECKS.replace("#00f", "#0f0"), "tts", only=["b"]))
    assert [local_image(url).getpixel((9, 9)) for url in faces(things)] == [(255, 0, 0), (0, 255, 0)]


@pytest.mark.parametrize("shape", ["hex", "pointy-hex"])
def test_a_hex_lies_flat_topped_in_a_square_image(exported, shape):
    front = '[{shape: rect, in: bleed, fill: "#00f"}, {shape: SHAPE, fill: "#f00"}]'.replace("SHAPE", "outline")
    folder = exported(f"components: {{c: {{kind: card, shape: {shape}, size: 60mm, front: {front}}}}}", "tts")
    sheet = table(folder)[0]["CustomDeck"]["1"]
    picture = local_image(sheet["FaceURL"])
    width, height = picture.width // sheet["NumWidth"], picture.height // sheet["NumHeight"]
    ys, xs = np.nonzero((np.array(picture) == (255, 0, 0)).all(axis=2))
    assert (sheet["Type"], width) == (3, height)
    assert (np.ptp(xs), np.ptp(ys)) == pytest.approx((width, width * 3**0.5 / 2), abs=5)


def test_a_shaped_piece_is_a_token_of_its_outline(exported):
    front = '[{shape: rect, in: bleed, fill: "#00f"}]'
    text = f'components: {{room: {{kind: tile, shape: polyomino, cells: "#. ##", size: 20mm, front: {front}}}}}'
    (token,) = table(exported(text, "tts"))
    picture = local_image(token["CustomImage"]["ImageURL"])
    quarters = [(picture.width * x // 4, picture.height * y // 4) for y in (1, 3) for x in (1, 3)]
    assert (token["Name"], [picture.getpixel(at)[3] for at in quarters]) == ("Custom_Token", [255, 0, 255, 255])


def test_a_standee_is_a_figurine_with_both_faces(exported):
    faces = 'front: [{shape: rect, in: bleed, fill: "#f00"}], back: [{shape: rect, in: bleed, fill: "#00f"}]'
    (figure,) = table(exported(f"components: {{hero: {{kind: standee, size: 25mm x 40mm, {faces}}}}}", "tts"))
    front, back = (local_image(figure["CustomImage"][key]) for key in ("ImageURL", "ImageSecondaryURL"))
    assert (figure["Name"], front.size) == ("Figurine_Custom", (320, 512))
    assert [color for side in (front, back) for _, color in side.getcolors()] == [(255, 0, 0), (0, 0, 255)]


def test_square_brackets_are_kept_and_only_tags_are_broken(tmp_path):
    plain, tags = "[2] Pay 1 [gold] [100] [x]", "[B] [/i] [-] [10] [ff0000] [facade80] [sub] [url=a]"
    card = {"kind": "card", "front": [{"column": [{"text": plain}, {"text": tags, "size": "5pt"}]}]}
    game = write_game(tmp_path / "duel", json.dumps({"components": {"c": card}}))
    (card,) = table(cutsheet.export(game, "tts", out=tmp_path).folder)
    assert card["Description"].split() == [*plain.split(), *tags.replace("[", "[\u200b").split()]


@pytest.mark.parametrize(
    ("faces", "values"),
    [
        ("[{value: 0, count: 2}, {value: 1, count: 3}, {value: 3}]", [0, 0, 1, 1, 1, 3]),
        ("[{name: Miss, count: 2}, {value: -1}, {value: Hit}]", [0, 0, -1, "Hit"]),
        ("[{pips: 2, count: 3}, {pips: 5}]", [2, 2, 2, 5]),
    ],
)
def test_a_die_reports_the_values_of_its_faces(exported, faces, values):
    (thing,) = table(exported(f"components: {{wind: {{kind: die, data: {faces}}}}}", "tts"))
    assert [turn["Value"] for turn in thing["RotationValues"]] == values


def test_a_tile_hides_its_words_while_it_lies_face_down_and_can_be_held(exported):
    text = """
    components:
      land: {kind: tile, size: 40mm, front: [{text: Reef}], back: [{text: Sea}]}
      map: {kind: board, size: 200mm, front: [{text: Map}]}
    """
    things = {thing["Description"]: thing for thing in table(exported(text, "tts"))}
    assert {name: (thing["HideWhenFaceDown"], thing["Hands"]) for name, thing in things.items()} == {
        "Reef": (True, True),
        "Map": (False, False),
    }
