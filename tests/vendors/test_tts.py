import json
from collections import Counter
from urllib.parse import unquote, urlparse
from urllib.request import url2pathname

from PIL import Image

BASE = "https://example.com/duel/"


def table(folder):
    return json.loads((folder / "upload/duel.object.json").read_text())["ObjectStates"]


def image(folder, url):
    assert url.startswith(BASE) and url.isascii()
    return Image.open(folder / "upload" / unquote(url.removeprefix(BASE)))


def test_every_card_id_points_at_its_own_front_and_back(exported):
    rows = [{"id": f"c{n}", "count": 1 + n % 2, "front": f"#{n:02x}0000", "back": f"#00{n:02x}00"} for n in range(71)]
    faces = {side: [{"shape": "rect", "in": "bleed", "fill": f"${side}"}] for side in ("front", "back")}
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
                assert picture.crop((x, y, x + width, y + height)).getcolors() == [(width * height, color)]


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
    things = {thing["Nickname"]: thing for thing in table(folder)}
    kinds = {"aid": "CardCustom", "land": "Bag", "ring": "Custom_Token", "road": "Custom_Tile", "odd": "DeckCustom"}
    assert {name: thing["Name"] for name, thing in things.items()} == kinds
    assert len({(thing["Transform"]["posX"], thing["Transform"]["posZ"]) for thing in things.values()}) == 5
    tiles = things["land"]["ContainedObjects"]
    assert [tile["CustomImage"]["CustomTile"]["Type"] for tile in tiles] == [1, 1, 1]
    assert len({tile["GUID"] for tile in tiles}) == 3
    front, back = (image(folder, tiles[0]["CustomImage"][key]) for key in ("ImageURL", "ImageSecondaryURL"))
    assert front.tobytes() != back.tobytes()
    assert image(folder, things["road"]["CustomImage"]["ImageURL"]).size == (4096, 878)
    ring = image(folder, things["ring"]["CustomImage"]["ImageURL"])
    assert [ring.getpixel(point)[3] for point in ((2, 2), (256, 20), (256, 256))] == [0, 255, 0]
    sheet = (folder / "order.txt").read_text()
    assert "the back of 'ring' is left out" in sheet
    assert "a box has no use" in sheet and "'odd' becomes a deck of its 8 faces" in sheet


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
    picture = Image.open(url2pathname(urlparse(first["CustomImage"]["ImageURL"]).path))
    assert picture.size == (2048, 2048)
    for y, numbers in ((1024, (2, 4, 5)), (1714, (1, 3, 6))):
        for x, number in zip((333, 1024, 1714), numbers, strict=True):
            assert picture.getpixel((x, y)) == (number, 0, 0)
            assert picture.getpixel((x, y + (250 if number in (1, 6) else -250))) == (0, 0, 255)
