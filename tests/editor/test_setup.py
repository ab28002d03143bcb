import re

import pytest
from browsers import until
from editing import middle, saved
from playwright.sync_api import expect
from support import write_game

import cutsheet
from cutsheet.core.geometry import Rect, rotate, translate
from cutsheet.editor.starters import add_game

COMPONENTS = """\
components:
  cards: {kind: card, data: [{name: Ace, level: 1}, {name: Two, count: 7, level: 2}], back: [{text: Back}]}
  map: {kind: board, size: 300mm x 200mm, front: [{shape: rect, fill: tan}]}
  coins: {kind: token, shape: hex, size: 30mm, data: [{name: One, count: 4}, {name: Five, count: 3}]}
  fate: {kind: die, count: 2}
"""
SETUP = """\
setup:
  size: 800mm x 500mm
  pieces:
    - {piece: map, x: 50%, y: 25cm}  # the middle
    - {piece: cards, x: 100, y: 100mm}
    - {for: 2, piece: coins/one, count: 1, x: "${100 * item}mm", y: 400mm}
    - x: 600mm
      y: 400mm
      rotate: 90
      pieces:
        - {piece: fate, count: 1, x: 10mm, y: 0}
        - {for: [five], piece: coins/$item, x: "${rules.far}mm", y: 0}
    - {piece: cards/ace, where: level == 1, x: 700mm, y: 100mm}
rules: {far: 60}
"""


@pytest.fixture
def game(tmp_path, request):
    return write_game(tmp_path / "components/duel", COMPONENTS + getattr(request, "param", SETUP))


def pile(client, piece):
    return next(each for each in client.call("setup")["view"]["piles"] if each["piece"] == piece)


def changed(game, was=COMPONENTS + SETUP):
    return [line.strip() for line in game.read_text().splitlines() if line not in was.splitlines()]


def move(client, piece, dx, dy):
    moved = pile(client, piece)
    client.edit("MovePile", entry=moved["mover"], dx=dx, dy=dy)
    now = pile(client, piece)
    assert (now["x"] - moved["x"], now["y"] - moved["y"]) == pytest.approx((dx, dy))


def test_a_move_keeps_each_unit_and_follows_a_turned_group(client, game):
    move(client, "map", 80, -15)
    move(client, "cards", 12, 0)
    move(client, "fate", 0, 20)
    move(client, "coins/five", -30, 0)  # a formula places it, so its group moves
    assert changed(game) == [
        "- {piece: map, x: 60%, y: 23.5cm}  # the middle",
        "- {piece: cards, x: 112, y: 100mm}",
        "- x: 570mm",
        "- {piece: fate, count: 1, x: 30mm, y: 0}",
    ]
    assert pile(client, "coins/one")["mover"] == ""


@pytest.mark.parametrize(
    ("piece", "key", "written"),
    [
        ("cards", "side", "side: front"),
        ("cards", "shuffle", "shuffle: false, side: back"),
        ("map", "locked", "locked: false"),
        ("cards/ace", "side", "side: back"),
    ],
)
def test_a_switch_changes_only_itself_and_leaves_no_trace_when_switched_back(client, game, piece, key, written):
    entry = pile(client, piece)["entry"]
    client.edit("TogglePile", entry=entry, key=key)
    (line,) = changed(game)
    assert f", {written}}}" in line
    client.edit("TogglePile", entry=entry, key=key)
    assert changed(game) == []


def test_what_cannot_be_done_is_refused_with_its_reason(client, game):
    coins = pile(client, "coins/one")["entry"]
    assert "has no back" in client.refused("TogglePile", entry=coins, key="side")
    assert "formula" in client.refused("MovePile", entry=coins, dx=5, dy=0)
    assert "together" in client.refused("SplitPile", entry=coins, id="a" * 12, piece="coins/one", count=1)
    assert "Copies" in client.refused("SetSetupKey", entry=coins, key="count", value="many")
    assert "one of 2 piles" in client.edit("RemovePile", entry=coins, expect=409)["prompt"]["text"]
    assert changed(game) == []


@pytest.fixture
def boxed(editing, tmp_path):
    (tmp_path / "components").mkdir()
    with editing(add_game(tmp_path, "boxed", "boxed")) as client:
        yield client


def lying(client):
    return [each for each in client.call("setup")["view"]["piles"] if each["entry"]]


def test_a_board_takes_along_what_lies_on_it(boxed):
    before, board = lying(boxed), pile(boxed, "map")
    assert all(each["mover"] for each in before)
    boxed.edit("MovePile", entry=board["mover"], along=board["riders"], dx=-7, dy=4)
    for was, now in zip(before, lying(boxed), strict=True):
        by = (-7, 4) if was["piece"].startswith(("map", "carts")) else (0, 0)
        assert (now["x"] - was["x"], now["y"] - was["y"]) == pytest.approx(by)


@pytest.mark.parametrize(
    ("edit", "details", "shift", "turn"),
    [
        ("SetSetupKey", {"key": "y", "value": "114"}, (0, -14), 0),
        ("SetSetupKey", {"key": "x", "value": "50%"}, (-60, 0), 0),
        ("SetSetupKey", {"key": "rotate", "value": "180"}, (0, 0), 180),
        ("TurnPile", {"by": -90}, (0, 0), -90),
    ],
)
def test_so_it_does_when_it_is_turned_or_its_place_is_typed(boxed, edit, details, shift, turn):
    before, board = lying(boxed), pile(boxed, "map")
    moved = rotate(turn, about=(board["x"], board["y"])).then(translate(*shift))
    boxed.edit(edit, entry=board["entry"], **details)
    for was, now in zip(before, lying(boxed), strict=True):
        rides, place = was["piece"].startswith(("map", "carts")), (was["x"], was["y"])
        assert (now["x"], now["y"]) == pytest.approx(moved.apply(place) if rides else place, abs=0.06)
        assert now["rotate"] % 360 == (was["rotate"] + turn * rides) % 360


IN_A_GROUP = """\
setup:
  size: 800mm x 500mm
  pieces:
    - x: 300mm
      y: 250mm
      rotate: 90
      pieces: [{piece: map, x: 0, y: 0}, {piece: fate, x: 50, y: 0, count: 1}]
    - {piece: coins/one, x: 320mm, y: 250mm, label: Bank, label_de: Vorrat, label_fr: Banque}
"""


@pytest.mark.parametrize("game", [IN_A_GROUP], indirect=True)
def test_and_when_its_group_moves_or_it_has_been_off_the_table(client, game):
    board = pile(client, "map")
    for y in ("2000", "200"):
        client.edit("SetSetupKey", entry=board["groups"][0], key="y", value=y)
    client.edit("SetSetupKey", entry=board["entry"], key="x", value="10")
    assert [(each["x"], each["y"]) for each in lying(client)] == [(300, 210), (300, 260), (320, 210)]


@pytest.mark.parametrize("game", [IN_A_GROUP], indirect=True)
def test_a_label_that_is_cleared_takes_its_translations_along(client, game):
    for key, left in (("label_fr", ", label: Bank, label_de: Vorrat"), ("label", "")):
        client.edit("SetSetupKey", entry=pile(client, "coins/one")["entry"], key=key, value="")
        assert changed(game, COMPONENTS + IN_A_GROUP) == [f"- {{piece: coins/one, x: 320mm, y: 250mm{left}}}"]


def test_a_pile_that_is_split_off_lies_clear_of_the_others(boxed):
    for new in ("a" * 12, "b" * 12):
        boxed.edit("SplitPile", entry=pile(boxed, "orders")["entry"], id=new, piece="orders", count=1)
        boxes = [(each["entry"], Rect(*each["box"])) for each in lying(boxed)]
        assert [entry for entry, box in boxes if box.overlaps(dict(boxes)[new])] == [new]


def test_renaming_follows_into_the_setup(client, game):
    client.edit("RenameComponent", {"result": "yes"}, component="coins", name="gems")
    for component, row, name in (("gems", 1, "Ten"), ("cards", 0, "Boss")):
        client.place = {"component": component}
        table = client.look()["table"]
        client.edit("SetCells", cells=[{"row": table["rows"][row]["id"], "column": "name", "text": name}])
    client.edit("RenameColumn", {"result": "yes"}, column="level", title="tier")
    text = game.read_text()
    assert "piece: gems/one" in text and "for: [ten], piece: gems/$item" in text
    assert "piece: cards/boss, where: tier == 1" in text and cutsheet.check(game).ok


def drag(page, source, to):
    page.mouse.move(*middle(source.locator(".rim").or_(source).last))
    page.mouse.down()
    page.mouse.move(*to, steps=3)
    page.mouse.up()
    saved(page)


def on_table(page, across, down):
    box = page.locator("#surface").bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    saved(page)


@pytest.mark.parametrize("game", [""], indirect=True)
def test_a_newcomer_lays_a_table_with_the_mouse(page, game):
    def placed(piece):
        return page.locator(f'.pile[data-placed][data-piece="{piece}"]')

    def spare(piece):
        return page.locator(f'.pile:not([data-placed])[data-piece="{piece}"]')

    click(page, "Set-up")
    expect(spare("cards")).to_be_visible()
    click(page, "Start a set-up")
    expect(page.locator("#surface")).to_be_visible()
    for piece, at in (("map", (0.5, 0.5)), ("cards", (0.01, 0.01)), ("coins/one", (0.5, 0.5))):
        drag(page, spare(piece), on_table(page, *at))
        expect(placed(piece)).to_be_visible()
    click(page, "Turn right")
    placed("cards").click()
    click(page, "One more")
    click(page, "Split off 2")
    expect(placed("cards")).to_have_count(2)
    drag(page, page.locator(".chosen"), middle(page.locator(".hand").first))
    expect(placed("cards")).to_have_count(3)
    page.get_by_label("Hands").select_option("3")
    expect(page.locator(".hand")).to_have_count(3)
    drag(page, page.locator("#corner"), on_table(page, 0.9, 1))
    expect(page.get_by_label("Table size")).to_have_value("540mm x 400mm")
    laid = """\
setup:
  size: 540mm x 400mm
  hands: 3
  pieces:
    - {piece: map, x: 300mm, y: 200mm}
    - {piece: cards, x: 32mm, y: 45mm}
    - {piece: cards, count: 2, hand: 1}
    - {piece: coins/one, x: 300mm, y: 200mm, rotate: 60}
"""
    assert game.read_text() == COMPONENTS + laid and cutsheet.check(game).problems == ()
    drag(page, placed("coins/one"), on_table(page, 1.03, 1.05))
    expect(spare("coins/one")).to_be_visible()
    click(page, "Undo")
    expect(placed("coins/one")).to_be_visible()
    assert game.read_text() == COMPONENTS + laid


@pytest.mark.parametrize("game", [SETUP.replace("piece: fate", "piece: fat")], indirect=True)
def test_a_problem_leads_to_its_entry(page, game):
    page.locator("#problems .spot").click()
    box = page.locator("#setup-panel").get_by_label("Piece", exact=True)
    expect(box).to_have_value("fat")
    box.fill("fate")
    box.press("Enter")
    expect(page.locator("#problems")).to_have_count(0)
    assert changed(game) == []


def test_a_dropped_pile_lies_still_while_its_move_is_saved(page):
    click(page, "Set-up")
    cards = page.locator('.pile[data-placed][data-piece="cards"]')
    cards.evaluate("""(pile) => {
      window.places = [];
      const note = () => places.push(pile.transform.baseVal[0].matrix.e);
      new MutationObserver(note).observe(pile, { attributeFilter: ["transform"] });
    }""")
    drag(page, cards, on_table(page, 0.25, 0.2))
    shifts = "async () => (await import('/static/setup/state.js')).setup.dropped.length"
    until(lambda: not page.evaluate(shifts), "the table to hold the move")
    places = page.evaluate("places")
    assert (max(places), places[-1]) == pytest.approx((200, 200), abs=2)


STARTERS = """\
components:
  starter: {kind: card, data: [{name: Copper, count: 21}, {name: Hovel, count: 9}], back: [{text: Back}]}
setup:
  size: 600mm x 400mm
"""


def test_each_player_gets_a_deck_of_two_designs_with_the_mouse(game, request):
    game.write_text(STARTERS)
    page = request.getfixturevalue("page")
    placed = page.locator(".pile[data-placed]")
    click(page, "Set-up")
    for number, (design, count) in enumerate((("copper", 7), ("hovel", 3)), 1):
        page.locator(".pile:not([data-placed])").click()
        page.locator("#setup-panel select").first.select_option(f"starter/{design}")
        for _ in range(count - 1):
            click(page, "One more")
        click(page, f"Put {count} on the table")
        expect(placed).to_have_count(number)
        drag(page, placed.last, on_table(page, 0.2 + number / 100, 0.8))
        expect(placed.locator(".count")).to_have_text(["10" if number > 1 else "7"])
    for button in ("Shuffled", "Flip", "Copy"):
        click(page, button)
    expect(placed.locator(".count")).to_have_text(["10", "10"])
    drag(page, placed.last, on_table(page, 0.8, 0.8))
    entries = re.findall(r"starter/(\w+), count: (\d), x: (\d+).*shuffle: true}", game.read_text())
    assert sorted(entries) == [
        (name, count, x) for name, count in (("copper", "7"), ("hovel", "3")) for x in ("126", "480")
    ]
    page.get_by_role("button", name="Take out").first.click()
    expect(placed).to_have_count(3)
    assert cutsheet.check(game).problems == ()


LAYERS = """\
setup:
  size: 800mm x 500mm
  pieces:
    - {piece: cards, where: level == 1, shuffle: true, mix: false, x: 200mm, y: 200mm}
    - {piece: cards, where: level == 2, mix: false, x: 200mm, y: 200mm}
"""


@pytest.mark.parametrize("game", [LAYERS], indirect=True, ids=["layers"])
def test_the_layers_of_a_deck_are_told_apart_and_mixed_in_by_a_choice(game, page):
    click(page, "Set-up")
    page.locator(".pile[data-placed]").click()
    page.get_by_role("button", name="cards × 1, where level == 1").click()
    expect(page.get_by_role("button", name="cards × 1, where level == 1")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Mixed in").select_option("Yes")
    saved(page)
    assert "level == 1, shuffle: true, mix: true," in game.read_text()


def test_what_is_deleted_leaves_the_table(client, game):
    client.edit("RemoveRows", rows=client.row_ids()[:1])
    assert "cards/ace" not in game.read_text()
    client.edit("DeleteComponent", component="fate")
    client.edit("DeleteComponent", component="map")
    assert "fate" not in game.read_text() and cutsheet.check(game).problems == ()


def test_names_values_and_percentages_survive_edits(client, game):
    game.write_text(
        """\
components:
  cards: {kind: card, data: [{name: Storm King, माल: 1, मील: 0.5}], front: [{text: $माल $मील}]}
  fate: {kind: die, data: [{value: 0, count: 2}, {value: 1, count: 3}, {value: 5}]}
setup:
  pieces:
    - {piece: cards/Storm King, where: मील > 25%, x: 100, y: 100}
    - {piece: fate, side: 1, x: 300, y: 100}
""",
        "utf-8",
    )
    client.edit("TogglePile", entry=pile(client, "fate")["entry"], key="side")
    client.place = {"component": "cards"}
    client.edit("SetCells", cells=[{"row": client.look()["table"]["rows"][0]["id"], "column": "name", "text": "Boss"}])
    client.edit("RenameColumn", {"result": "yes"}, column="मील", title="दूरी")
    text = game.read_text("utf-8")
    assert "side: 5" in text and 'cards/boss, where: "दूरी > 25%"' in text and "$माल $दूरी" in text
