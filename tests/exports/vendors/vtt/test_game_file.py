"""The file is read back as the server reads it, and its table is drawn from its widgets and pictures."""

import io
import json
import math
import operator
import random
import re
import zipfile
from collections import Counter

import pytest
from PIL import Image

from cutsheet import GameError, export, load
from cutsheet.exports.vendors.vtt import game_file, pictures

SPOTS = """
components:
  map: {kind: board, size: 400mm x 300mm, front: [{shape: rect, in: bleed, fill: "#00ff00"}]}
  cards:
    kind: card
    data: [{id: secret-a, ink: "#ff0000", count: 5}, {id: secret-b, ink: "#ff00ff", count: 4}]
    front: [{shape: rect, in: bleed, fill: $ink}]
    back: [{shape: rect, in: bleed, fill: "#0000ff"}]
  hexes:
    kind: tile
    shape: hex
    size: 50mm
    count: 3
    front: [{shape: rect, in: bleed, fill: "#ffff00"}]
    back: [{shape: rect, in: bleed, fill: "#00ffff"}]
  coins: {kind: token, shape: circle, size: 16mm, data: [{name: 1, count: 8}, {name: 5, count: 4}]}
  fate: {kind: die, sides: 8, count: 2}
  box: {kind: box, holds: cards}
"""
SETUP = """
setup:
  size: 900mm x 500mm
  hands: 3
  pieces:
    - {piece: map, x: 450mm, y: 250mm}
    - {piece: cards, count: 2, hand: each}
    - {piece: cards, x: 80mm, y: 80mm}
    - {piece: hexes, count: 1, x: 400mm, y: 200mm, rotate: 60}
    - {piece: hexes, count: 1, x: 500mm, y: 300mm, side: back}
    - {piece: fate, x: 800mm, y: 400mm, side: 3}
"""


class Routines:
    """Runs the steps that shuffling and dealing use. It keeps the names of the properties that they have `written`."""

    def __init__(self, widgets, this, seed=0, **variables):
        self.widgets, self.this, self.chance, self.written = widgets, widgets[this], random.Random(seed), set()
        self.variables = {"thisID": this, "playerName": this, **variables}
        self.collections = {"thisButton": [self.this]}

    def value(self, text):
        if not isinstance(text, str):
            return text
        if found := re.fullmatch(r"\$\{PROPERTY (\w+)(?: OF (\$?)([\w-]+))?}", text):
            name, is_variable, of = found.groups()
            return (self.widgets[self.variables[of] if is_variable else of] if of else self.this).get(name, 0)
        if found := re.fullmatch(r"\$\{(\w+)(\.length)?}", text):
            return len(self.variables[found[1]]) if found[2] else self.variables[found[1]]
        return int(text) if text.isdigit() else re.sub(r"\$\{(\w+)}", lambda each: str(self.value(each[0])), text)

    def compute(self, name, *words):
        own = self.variables.get(name)
        match [self.value(word) for word in words]:
            case [value]:
                return value
            case [left, "-", right]:
                return left - right
            case [items, "shuffle"]:
                return self.chance.sample(items, len(items))
            case [items, "pop"]:
                return items.pop()
            case [items, "slice", start, end]:
                return items[start:end]
            case [items, "indexOf", item]:
                return items.index(item) if item in items else -1
            case [items, "getIndex", at]:
                return items[at]
            case ["push", item]:
                return [*own, item]
            case ["remove", at, 1]:
                return own[:at] + own[at + 1 :]
        raise AssertionError(words)

    def read(self, widget, name):
        if name != "_ancestor":
            return widget.get(name, "" if name == "player" else 0)
        parent = self.widgets.get(widget.get("parent"), {})
        return parent.get("parent") if parent.get("type") == "pile" else parent.get("id")

    def run(self, routine):
        for step in routine:
            if isinstance(step, str):
                _, name, _, *words = re.findall(r"\$\{.*?}|\S+", step)
                self.variables[name] = self.compute(name, *words)
            else:
                given = {key: self.value(value) for key, value in step.items()}
                name = given.get("collection", "DEFAULT")
                chosen = [self.widgets[one] for one in name] if isinstance(name, list) else self.collections.get(name)
                getattr(self, f"do_{step['func'].lower()}")(given, chosen)

    def do_select(self, step, _):
        test = {"in": lambda a, b: a in b, ">": operator.gt, "==": operator.eq}[step.get("relation", "==")]
        source = self.collections.get(step.get("source"), self.widgets.values())
        source = [each for each in source if each.get("type") == step.get("type", each.get("type"))]
        found = [each for each in source if test(self.read(each, step["property"]), step["value"])]
        if "sortBy" in step:
            found.sort(key=operator.itemgetter(step["sortBy"]))
        self.collections[step.get("collection", "DEFAULT")] = found

    def do_get(self, step, chosen):
        values = [each[step["property"]] for each in chosen]
        self.variables[step["variable"]] = max(values) if step["aggregation"] == "max" else values

    def do_shuffle(self, step, _):
        cards = [w for w in self.widgets.values() if "deck" in w and self.read(w, "_ancestor") == step["holder"]]
        self.do_move({"to": step["holder"]}, self.chance.sample(cards, len(cards)))

    def do_set(self, step, chosen):
        for each in chosen:
            each[step["property"]] = step["value"]
            self.written.add(step["property"])

    def do_move(self, step, chosen):
        to_seat = self.widgets[step["to"]]["type"] == "seat"
        for each in chosen:
            each |= {"parent": "hand", "owner": step["to"]} if to_seat else {"parent": step["to"], "owner": None}
            each["z"] = 1 + max(other.get("z", 0) for other in self.widgets.values())

    def do_if(self, step, _):
        holds = step["condition"] if "condition" in step else step["operand1"] >= step["operand2"]
        self.run(step.get("thenRoutine" if holds else "elseRoutine", []))

    def do_foreach(self, step, chosen):
        for each in step.get("in", chosen):
            self.variables["value"], self.collections["DEFAULT"] = each, [each]
            self.run(step["loopRoutine"])


class Table:
    def __init__(self, folder):
        (self.path,) = (folder / "upload").iterdir()
        self.zip = zipfile.ZipFile(self.path)
        self.text = self.zip.read("0.json").decode()
        self.widgets = json.loads(self.text)
        self.meta = self.widgets.pop("_meta")

    def of(self, kind):
        return [widget for widget in self.widgets.values() if widget.get("type") == kind]

    def get(self, widget, name, default=None):
        deck = self.widgets.get(widget.get("deck"))
        return ((deck["cardDefaults"] | deck["cardTypes"][widget["cardType"]] if deck else {}) | widget).get(
            name, default
        )

    def box(self, widget):
        x, y = self.box(self.widgets[widget["parent"]])[:2] if "parent" in widget else (0, 0)
        return x + widget.get("x", 0), y + widget.get("y", 0), self.get(widget, "width"), self.get(widget, "height")

    def picture(self, card):
        face = self.widgets[card["deck"]]["faceTemplates"][card["activeFace"]]["objects"][0]
        return Image.open(io.BytesIO(self.zip.read(self.get(card, face["dynamicProperties"]["value"])[1:]))).convert(
            "RGBA"
        )

    def cards_at(self, x, y):
        """At so many millimetres on the surface, the topmost first."""
        surface = self.widgets["surface"]
        x, y = surface["x"] + x * surface["width"] / 900, surface["y"] + y * surface["height"] / 500
        boxes = ((card, self.box(card)) for card in self.of("card"))
        under = [card for card, (left, top, width, height) in boxes if 0 < x - left < width and 0 < y - top < height]
        return sorted(under, key=lambda card: (self.get(card, "layer"), card["z"]), reverse=True)

    def dropped(self, card, x, y):
        """Where its corner comes to lie."""
        points = [
            tuple(at - math.remainder(at - grid[f"offset{k}"], grid[k.lower()]) for k, at in (("X", x), ("Y", y)))
            for grid in self.get(card, "grid")
            if grid["minX"] <= x <= grid["maxX"] and grid["minY"] <= y <= grid["maxY"]
        ]
        return min(points, key=lambda point: math.dist(point, (x, y)), default=(x, y))

    def sit(self, seat):
        """The cards that a player there has."""
        self.widgets[seat]["player"] = seat
        Routines(self.widgets, seat).run(self.widgets[seat]["playerChangeRoutine"])
        return [card for card in self.of("card") if card.get("owner") == seat]

    def take_back(self, seed=0):
        """With each deck in turn."""
        for holder in (each["id"] for each in self.of("holder") if "takesBack" in each):
            routines = Routines(self.widgets, "shuffle", seed, deck=holder, back=True)
            routines.run(self.widgets["shuffle"]["clickRoutine"][-1:])

    def start(self, seed):
        """The properties that loading the game sets."""
        routines = Routines(self.widgets, "ground", seed)
        routines.run(self.widgets["ground"]["gameStartRoutine"])
        return routines.written

    def color_at(self, x, y):
        picture = self.picture(self.cards_at(x, y)[0])
        return "".join(
            "f" if part > 127 else "0" for part in picture.getpixel((picture.width // 2, picture.height // 2))[:3]
        )


@pytest.fixture
def table(exported):
    return Table(exported(SPOTS + SETUP, "vtt"))


def assert_is_sound(table):
    assert table.meta["version"] == 16 and table.zip.getinfo("0.json").file_size < 20 * 2**20
    assets = [member for member in table.zip.infolist() if member.filename != "0.json"]
    for member in assets:
        assert member.filename == f"assets/{member.CRC - 2**32 * (member.CRC >= 2**31)}_{member.file_size}"
        assert member.file_size < 10 * 2**20
    assert set(re.findall(r"/(assets/[-\d_]+)", table.text)) == {member.filename for member in assets}
    for name, widget in table.widgets.items():
        assert widget["id"] == name and widget.get("parent", name) in table.widgets
        if widget.get("type") != "deck":
            x, y, width, height = table.box(widget)
            reach = (width - height) / 2 if widget.get("rotation", 0) % 180 == 90 else 0
            assert 0 <= x + reach <= 1600.01 - width + 2 * reach and 0 <= y - reach <= 1000.01 - height - 2 * reach
    assert set(re.findall(r"PROPERTY \w+ OF ([\w-]+)", table.text)) <= table.widgets.keys()


def test_every_piece_lies_where_the_setup_puts_it_with_that_side_up(table):
    assert_is_sound(table)
    colors = [table.color_at(*spot) for spot in [(300, 150), (80, 80), (400, 200), (500, 300)]]
    assert colors == ["0f0", "00f", "ff0", "0ff"]
    hexagon, board = table.cards_at(400, 200)
    assert (hexagon["rotation"], table.get(hexagon, "step"), board["movable"]) == (60, 60, False)
    assert table.get(hexagon, "height") / table.get(board, "height") == pytest.approx(50 / 300, rel=0.01)
    assert table.picture(hexagon).getpixel((2, 2))[3] == 0 and "clip-path" in table.get(hexagon, "frontEdge")
    assert [(len(die["faces"]), die["activeFace"]) for die in table.of("dice")] == [(8, 2)] * 2


def test_hands_wait_in_their_deck_until_a_player_sits_down(table):
    deck = table.cards_at(80, 80)
    assert sorted(Counter(card["cardType"] for card in deck).values()) == [4, 5]
    assert [len(table.sit(seat)) for seat in ("seat-1", "seat-3")] == [2, 2] and len(table.cards_at(80, 80)) == 5
    assert table.widgets["hand"]["childrenPerOwner"] and not any("owner" in card for card in table.cards_at(80, 80))


def test_each_seat_gets_the_cards_that_its_entries_choose_and_the_last_card_stays_last(exported):
    text = """
    components: {cards: {kind: card, data: {for: {n: 1..20}}, front: [{text: $n}]}}
    setup:
      size: 900mm x 500mm
      hands: 3
      pieces:
        - {piece: cards, count: 4, hand: each}
        - {piece: cards, where: n <= 3, count: 1, hand: each}
        - {piece: cards, where: n == 4, shuffle: false, hand: 2}
        - {piece: cards, where: n == 20, shuffle: false, side: back, x: 80mm, y: 80mm}
        - {piece: cards, x: 80mm, y: 80mm}
    """
    table = Table(exported(text, "vtt"))
    assert len(table.cards_at(80, 80)) == 19 and table.cards_at(80, 80)[-1]["cardType"] == "20"
    hands = [sorted(int(card["cardType"]) for card in table.sit(f"seat-{number}")) for number in (1, 2, 3)]
    assert [len(hand) for hand in hands] == [5, 6, 5] and hands[1][1] == 4
    assert all(hand[0] <= 3 < hand[1] and hand[-1] < 20 for hand in hands)


CREW = """
components:
  cards:
    kind: card
    data: [{type: crew, id: a, count: 5}, {type: crew, id: b, count: 5}, {type: gear, count: 10}, {type: map, count: 4}]
    front: [{text: $type}]
setup:
  size: 900mm x 500mm
  hands: 3
  pieces:
    - {piece: cards, x: 80mm, y: 80mm}
    - {piece: cards, where: type == 'crew', count: 2, hand: each}
    - {piece: cards, where: type == 'map', count: 1, hand: each}
"""


def types_of(cards):
    return Counter({"1": "crew", "2": "crew", "3": "gear", "4": "map"}[card["cardType"]] for card in cards)


def test_a_late_player_gets_all_of_their_hand_that_the_deck_has_and_is_told_of_the_rest(exported):
    folder, promised, short = exported(CREW, "vtt"), Counter(crew=2, map=1), 0
    for seed in range(40):
        table, chance = Table(folder), random.Random(seed)
        assert table.start(seed) <= {"isSet", "deck", "cardType", "pool"} and len(table.cards_at(80, 80)) == 24
        for seat in chance.sample(["seat-1", "seat-2", "seat-3"], 3):
            drawn = table.cards_at(80, 80)[: chance.randint(0, 7)]
            for card in drawn:
                card["parent"] = "hand"
            expected = promised & types_of(table.cards_at(80, 80))
            assert types_of(table.sit(seat)) == types_of(table.sit(seat)) == expected
            assert (seat in table.widgets["short-hand"]["owner"]) == (expected != promised)
            short += expected != promised
    assert 0 < short < 30


def test_a_seat_whose_cards_were_taken_back_is_dealt_anew(exported):
    table = Table(exported(CREW, "vtt"))
    table.sit("seat-1")
    table.widgets["seat-1"]["player"] = ""
    table.take_back()
    assert not any(card.get("owner") for card in table.of("card"))
    assert types_of(table.sit("seat-1")) == Counter(crew=2, map=1)


def test_named_cards_start_at_their_seats_and_can_be_taken_back_from_empty_ones(exported):
    table = Table(
        exported(
            CREW.replace("piece: cards, where: type == 'crew'", "piece: cards/a").replace(
                "count: 2, hand", "count: 1, hand"
            ),
            "vtt",
        )
    )
    table.start(1)
    assert len(table.cards_at(80, 80)) == 21 and types_of(table.sit("seat-1")) == Counter(crew=1, map=1)
    for card in table.sit("seat-1"):
        card["owner"] = "Ann"  # as on the site, where a seated player's cards go by her name
    for seat in ("seat-2", "seat-3"):
        table.widgets[seat]["player"] = ""
    table.take_back()
    assert len(table.cards_at(80, 80)) == 22
    assert sorted(card["cardType"] for card in table.sit("seat-2")) == ["1", "4"]


@pytest.mark.parametrize("seed", range(30))
def test_empty_seats_give_back_all_their_cards_and_a_stacked_deck_keeps_its_order(exported, seed):
    chance, spot = random.Random(seed), "x: 80mm, y: 80mm"
    ages = [age for age in (1, 2, 3) for _ in range(chance.randint(1, 2))] + [0, 4]
    rows = [f"{{id: c{n}, age: {age}, count: {9 if age % 4 else 1}}}" for n, age in enumerate(ages)]
    fixed = [f"where: age == {age}, shuffle: false, side: back, {spot}" for age in (4, 0)]
    layers = [f"where: age == {age}, mix: false, {spot}" for age in (3, 2, 1)]
    stacked, hand = [fixed[0], *layers, fixed[1]], f"where: age == {chance.randint(1, 3)}, hand: each"
    entries = [
        [*stacked, f"{hand}, count: 2"],
        [*stacked, f"{hand}, count: 1", "where: age == 2, count: 1, hand: each"],
        [*stacked, "where: age > 0 and age < 3, count: 1, hand: each"],
        ["hand: each"],
        [hand, spot],
        [f"{hand}, count: 1", f"count: {chance.randint(1, 3)}, {spot}"],
        [f"{hand}, count: 1, shuffle: false", f"shuffle: false, {spot}"],
    ][seed % 7]
    pieces = [f"{{piece: cards, {entry}}}" for entry in entries] + ["{piece: coins, count: 1, hand: each}"]
    text = f"""
    components:
      cards: {{kind: card, data: [{", ".join(rows)}], front: []}}
      coins: {{kind: token, size: 20mm, count: {chance.randint(4, 6)}, front: []}}
    setup: {{size: 900mm x 500mm, hands: 4, pieces: [{", ".join(pieces)}]}}
    """
    table = Table(exported(text, "vtt"))
    assert_is_sound(table)
    table.start(seed)
    seats = [f"seat-{number}" for number in chance.sample(range(1, 5), 4)]
    sizes = {seat: len(table.sit(seat)) for seat in seats[: chance.randint(1, 4)]}
    for seat in list(sizes)[1:]:
        table.widgets[seat]["player"] = ""
    for card in table.sit(seats[0]):
        card["owner"] = "Ann"
    table.take_back(seed)
    assert Counter(card["owner"] for card in table.of("card") if card.get("owner")) == {"Ann": sizes[seats[0]]}
    if entries[0] == fixed[0]:
        order = [ages[int(card["cardType"]) - 1] for card in table.cards_at(80, 80)]
        assert order == sorted(order) and (order[0], order[-1]) == (0, 4)
        assert len(order) == 9 * len(ages) - 16 - (4 if seed % 7 == 2 else 2)
    assert all(len(table.sit(seat)) == sizes[seat] for seat in list(sizes)[1:])


def test_loading_changes_something_even_if_nothing_is_shuffled_or_the_others_would_not_see_the_game(exported):
    assert Table(exported("components: {coin: {kind: token, size: 20mm, front: []}}", "vtt")).start(0)


def test_tiles_are_dealt_into_hands_as_cards_are(exported):
    text = """
    components: {bones: {kind: tile, size: 24mm x 48mm, data: {for: {n: 1..28}}, front: [{text: $n}], back: []}}
    setup: {size: 900mm x 500mm, hands: 2, pieces: [{piece: bones, count: 7, hand: each}]}
    """
    table = Table(exported(text, "vtt"))
    assert_is_sound(table)
    hand = sorted(int(card["cardType"]) for card in table.sit("seat-2"))
    assert len(hand) == 7 and hand[-1] - hand[0] > 6 and sum("owner" in card for card in table.of("card")) == 7


def test_a_deck_of_a_given_count_holds_no_hands(exported):
    table = Table(exported(SPOTS + SETUP.replace("cards, x", "cards, count: 3, x"), "vtt"))
    assert len(table.cards_at(80, 80)) == 3 and len(table.sit("seat-2")) == 2


def test_a_tile_that_is_dropped_near_another_lies_edge_to_edge_with_it(exported):
    text = """
    components:
      land: {kind: tile, size: 50mm, count: 2, front: []}
      sea: {kind: tile, data: [{id: a, wide: 50mm}, {id: b, wide: 100mm}], size: $wide x 50mm, front: []}
      coin: {kind: token, size: 50mm, front: []}
    setup: {size: 900mm x 500mm, pieces: [{piece: land, count: 1, x: 333mm, y: 222mm}]}
    """
    table, chance = Table(exported(text, "vtt")), random.Random(1)
    start, spare, sea, long_sea, coin = table.of("card")
    x, y, size, _ = table.box(start)
    for _ in range(50):
        across, down = chance.randint(-4, 8), chance.randint(-3, 3)
        near = x + (across + chance.uniform(-0.49, 0.49)) * size, y + (down + chance.uniform(-0.49, 0.49)) * size
        for tile in (spare, sea):
            assert table.dropped(tile, *near) == pytest.approx((x + across * size, y + down * size), abs=0.1)
        assert table.dropped(long_sea, *near) == table.dropped(coin, *near) == near


def test_cards_in_a_hand_lie_side_by_side_and_standees_make_no_pile(exported):
    table = Table(exported(SPOTS + "  hero: {kind: standee, size: 25mm x 40mm, data: [name: A]}" + SETUP, "vtt"))
    card, hero = (next(c for c in table.of("card") if c["deck"] == name) for name in ("deck-2", "deck-7"))
    assert table.widgets["hand"]["stackOffsetX"] > table.get(card, "width")
    assert table.get(hero, "onPileCreation")["pileSnapRange"] == 0


def test_counters_lie_in_a_pile_for_each_design_and_no_id_is_given_away(table):
    piles = Counter((card["parent"], card["cardType"]) for card in table.of("card") if card["deck"] == "deck-4")
    assert sorted(piles.values()) == [4, 8] and "secret" not in table.text


@pytest.mark.parametrize("name", ["all-systems-down", "perilous-planet"])
def test_a_bundled_game_is_whole(name, tmp_path):
    table = Table(export(name, "vtt", out=tmp_path).folder)
    assert_is_sound(table)
    played = [c for c in load(name).components.values() if not (c.kind.is_document or c.kind.is_packaging)]
    assert len(table.of("card") + table.of("dice")) == sum(c.copies for c in played if "table" in c.outputs)
    assert table.widgets["rules"]["html"].count("<img") > 1


@pytest.mark.parametrize("seed", range(5))
def test_any_game_fits_the_screen_with_nothing_on_anything_else(exported, seed):
    chance, lines = random.Random(seed), []
    for number in range(chance.randint(1, 6)):
        kind, most = chance.choice([("card", 120), ("tile", 90), ("token", 30), ("board", 600)])
        size = " x ".join(f"{chance.randint(most // 3, most)}mm" for _ in "xy")
        lines.append(f"  c{number}: {{kind: {kind}, size: {size}, count: {chance.randint(1, 3)}, front: []}}")
    table = Table(exported("\n".join(["components:", *lines]), "vtt"))
    assert_is_sound(table)
    boxes = {table.box(card) for card in table.of("card")} | {table.box(table.widgets["bar"])}
    for x, y, width, height in boxes:
        assert sum(u < x + width and x < u + w and v < y + height and y < v + h for u, v, w, h in boxes) == 1


def test_the_same_game_gives_the_same_bytes_and_a_part_of_it_leaves_the_file_whole(game, tmp_path):
    path = game(SPOTS + SETUP)
    whole = Table(export(path, "vtt", out=tmp_path).folder).path.read_bytes()
    again = export(path, "vtt", out=tmp_path, only=["coins"])
    assert Table(again.folder).path.read_bytes() == whole and again.also == ("map", "cards", "hexes", "fate")
    assert len(Table(export(path, "vtt", out=tmp_path / "new", only=["coins"]).folder).of("card")) == 12


def test_words_are_translated_and_stand_in_no_routine_or_html(exported):
    title = "<b>${'$'}{playerName}"
    decks = "".join(f'  {name}: {{kind: card, count: 2, front: [], title: "{title}"}}\n' for name in "ab")
    table = Table(exported(f"language: fr\nmessages: {{fr: {{vtt.help: <i>}}}}\ncomponents:\n{decks}", "vtt"))
    options = table.widgets["deal"]["fields"][0]["options"]
    assert [option["text"] for option in options] == ["<b>${playerName} 1", "<b>${playerName} 2"]
    routines = [value for widget in table.widgets.values() for key, value in widget.items() if key.endswith("Routine")]
    assert "<b>" not in json.dumps(routines) and table.meta["info"]["helpText"] == "&lt;i&gt;"
    assert table.widgets["deal"]["text"] == "Distribuer"


def test_a_picture_over_the_limit_is_made_smaller(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PICTURE_BYTES", 20_000)
    noise = Image.frombytes("RGB", (400, 300), random.Random(1).randbytes(400 * 300 * 3))
    packed = pictures.as_webp(noise)
    assert len(packed) < 20_000 and Image.open(io.BytesIO(packed)).size in [(200, 150), (100, 75)]


@pytest.mark.parametrize("limit", ["MAX_STATE_BYTES", "MAX_FILE_BYTES"])
def test_a_game_over_a_limit_is_refused_and_the_last_file_stays(game, tmp_path, monkeypatch, limit):
    path = game(SPOTS)
    before = Table(export(path, "vtt", out=tmp_path).folder).path
    content = before.read_bytes()
    monkeypatch.setattr(game_file, limit, 1000)
    with pytest.raises(GameError, match="too large for virtualtabletop"):
        export(path, "vtt", out=tmp_path)
    assert before.read_bytes() == content


def test_a_deck_of_two_components_is_mixed_has_its_name_and_takes_any_card_of_its_size(exported):
    more = "  relics: {kind: card, count: 2, front: []}\n  loot: {kind: card, count: 2, front: []}"
    table = Table(exported(SPOTS + more + SETUP + "    - {piece: relics, x: 80mm, y: 80mm, label: Shop}", "vtt"))
    deck = table.cards_at(80, 80)
    (pile,) = {card["parent"] for card in deck}
    holder = table.widgets[table.widgets[pile]["parent"]]
    designs, tops = Counter((card["deck"], card["cardType"]) for card in deck), set()
    for seed in range(20):
        assert table.start(seed).isdisjoint({"z", "x", "y", "parent", "owner", "activeFace"}), (
            "a player may have set it"
        )
        assert Counter((card["deck"], card["cardType"]) for card in deck) == designs
        tops.add((deck[0]["deck"], deck[0]["cardType"]))
    assert len(deck) == 11 and tops == designs.keys()
    for card in table.of("card"):
        fits = any(all(table.get(card, key) == value for key, value in each.items()) for each in holder["dropTarget"])
        assert fits == (table.box(card)[2:] == table.box(holder)[2:])
    tag = table.widgets[f"name-of-{holder['id']}"]
    assert (tag["text"], tag["clickRoutine"][0]["from"], tag["clickRoutine"][0]["to"]) == ("Shop", holder["id"], "hand")


def test_a_deck_has_room_for_its_name_and_takes_back_only_its_own_cards(exported):
    more = "    - {piece: hexes, x: 80mm, y: 300mm, shuffle: true, label: Nachziehstapel}"
    table = Table(exported(SPOTS.replace("count: 3", "count: 5") + SETUP + more, "vtt"))
    tags = {tag["text"]: tag for name, tag in table.widgets.items() if name.startswith("name-of-")}
    assert tags["Nachziehstapel"]["width"] > 105  # as wide as it is in the site's type
    held = {card["pool"] for card in table.sit("seat-1")}
    takes = {
        name: held <= set(table.widgets[tag["clickRoutine"][0]["from"]]["takesBack"]) for name, tag in tags.items()
    }
    assert takes == {"cards": True, "Nachziehstapel": False}
    assert table.widgets["shuffle"]["fields"][-1]["type"] == "checkbox"
