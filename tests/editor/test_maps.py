"""A game's tables in the editor, and the places of a map on its canvas."""

import io

import openpyxl
import pytest
from editing import color_on_canvas, drag, new_id, on_canvas, pictured, saved
from playwright.sync_api import expect
from support import write_game

from cutsheet.changes.hashing import piece_hash
from cutsheet.commands.prepare import prepare

MAP = """\
      - places: ${tables.places}
        routes: ${tables.routes}
        route: {stroke: blue, stroke-width: 3mm}
        on-route: [{text: "${item.toll} ${route.to.name}"}]
        each: [{shape: circle, fill: red}, {text: "${item.name}", at: bottom, anchor: top}]
"""
GAME = f"""\
tables:
  places: places.csv
  routes: routes.csv
components:
  map:
    kind: board
    size: 200mm x 100mm
    front:
{MAP}  tickets:
    kind: card
    data: [{{goal: dover}}]
    front: [{{text: "${{tables.places['rye'].name}} to ${{tables.places[goal].name}}", in: safe}}]
"""
PLACES = "id;name;x;y\nrye;Rye;40;30,5\nhythe;Hythe;50%;1in\ndover;Dover;150 mm;70\n"
ROUTES = "from,to,toll\nrye,hythe,2\nHythe,dover,3\nDOVER,Rye,4\n"
BARE = "components:\n  map: {kind: board, size: 210mm x 120mm, front: [{shape: rect, in: bleed, fill: white}]}\n"


@pytest.fixture
def game(tmp_path, request):
    text, files = getattr(request, "param", (GAME, {}))
    tables = {"places.csv": PLACES, "routes.csv": ROUTES} if "tables" in text else {}
    return write_game(tmp_path / "g", text, tables | files)


def read(game, name):
    return game.with_name(name).read_text("utf-8-sig")


def drawn(client):
    """The map's layer, and its places by their names."""
    (found,) = client.look()["face"]["maps"]
    return found["layer"], {place["name"]: place for place in found["places"]}


def move(client, name, by, **more):
    layer, places = drawn(client)
    return client.edit("MovePlaces", layer=layer, rows=[places[name]["row"]], by=by, **more)


def type_in(client, table, index, column, text):
    row = client.look(**client.place | {"table": table})["gameTable"]["rows"][index]["id"]
    return client.edit("SetCells", table=table, cells=[{"row": row, "column": column, "text": text}])


def looks(game):
    prepared = prepare(game)
    prepared.report.raise_errors()
    return list(map(piece_hash, prepared.pieces))


def test_a_move_keeps_each_cells_unit_and_is_one_step(client, game):
    layer, places = drawn(client)
    client.edit("MovePlaces", layer=layer, rows=[place["row"] for place in places.values()], by=[2.5, 12.7])
    assert read(game, "places.csv") == (
        "id;name;x;y\nrye;Rye;42,5;43,2\nhythe;Hythe;51,25%;1,5in\ndover;Dover;152,5 mm;82,7\n"
    )
    client.edit("Undo")
    assert read(game, "places.csv") == PLACES
    move(client, "Hythe", [0, 1])
    assert "Hythe;50%;1,039in" in read(game, "places.csv")
    assert "on the board" in move(client, "Rye", [-50, 0], expect=422)["problems"][0]["message"]


def within(keys):
    inner = "".join(f"    {line}\n" for line in MAP.replace("tables.places}", "tables.places[::-1][:2]}").splitlines())
    return GAME.replace(
        MAP, f"      - {keys}\n        layers:\n{inner}".replace(", ", "\n        ", keys.count(", "))
    ), {}


@pytest.mark.parametrize(
    "game", [within("x: 9mm, padding: 4mm"), within("rotate: 20, mirror: x"), within("rotate: 180")], indirect=True
)
def test_a_place_lands_where_it_was_dragged_whatever_its_parent_and_filter(client):
    before = drawn(client)[1]
    move(client, "Hythe", [7, 3])
    after = drawn(client)[1]
    assert after["Hythe"]["at"] == pytest.approx([before["Hythe"]["at"][0] + 7, before["Hythe"]["at"][1] + 3], abs=0.03)
    assert after.keys() == {"Hythe", "Dover"} and after["Dover"] == before["Dover"]


def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for line in PLACES.splitlines():
        book.active.append(line.split(";"))
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        ((GAME, {"places.csv": PLACES.replace(";40;", ";${20 * 2};")}), "formula"),
        ((GAME.replace("places.csv", "places.xlsx"), {"places.xlsx": workbook()}), "workbook"),
        ((GAME.replace("places.csv", "{file: places.csv, columns: {y: 20}}"), {}), "worked out"),
    ],
    indirect=["game"],
)
def test_a_place_that_cannot_be_written_says_why(client, files, reason):
    before = files()
    assert reason in drawn(client)[1]["Rye"]["fixed"]
    assert reason in move(client, "Rye", [1, 1], expect=422)["problems"][0]["message"]
    assert files() == before


IN_YAML = GAME.replace(
    " places.csv",
    "\n    - {id: rye, name: Rye, x: 40, y: 30}  # home\n    - {id: hythe, name: Hythe, x: 100, y: 25}\n"
    "    - {id: dover, name: Dover, x: 150, y: 70}",
)


@pytest.mark.parametrize("game", [(GAME, {}), (IN_YAML, {})], indirect=True)
def test_a_new_id_or_column_name_follows_into_all_that_names_it(client, game):
    before = looks(game)
    client.look()
    type_in(client, "places", 0, "id", "old-town")
    type_in(client, "places", 2, "id", "port")
    type_in(client, "places", 2, "name", "Deal")
    assert read(game, "routes.csv") == "from,to,toll\nold-town,hythe,2\nHythe,port,3\nport,Rye,4\n"
    type_in(client, "places", 2, "name", "Dover")
    client.edit("RenameColumn", table="routes", column="toll", title="Fare")
    assert "${item.fare}" in game.read_text() and looks(game)[0] == before[0]
    assert "['old-town']" in game.read_text() and "goal: port" in game.read_text() and looks(game) == before


NAMED = (
    GAME[: GAME.index("  tickets")],
    {
        "places.csv": "name,x,y\nRye,40,30\nHythe,90,30\nDover,150,70\n",
        "routes.csv": "from,to,toll\nRye,Hythe,2\nHythe,Rye,3\nHythe,Dover,1\nHythe,Dover,1\nRye,Dover,1\n",
    },
)


@pytest.mark.parametrize("game", [NAMED], indirect=True)
def test_a_slip_in_renaming_strands_no_route(client, game, files):
    before, row = files(), drawn(client)[1]["Rye"]["row"]
    cell = {"row": row, "column": "name"}
    assert "two rows" in client.refused("SetCells", table="places", cells=[cell | {"text": "Hythe"}])
    assert "Rye" in client.prompt("SetCells", table="places", cells=[cell | {"text": ""}])["text"]
    assert files() == before
    type_in(client, "places", 0, "name", "Lydd")
    assert read(game, "routes.csv") == NAMED[1]["routes.csv"].replace("Rye", "Lydd")


def test_routes_go_by_ids_once_two_places_have_one_name(client, game):
    client.look()
    type_in(client, "places", 2, "name", "Rye")
    assert read(game, "routes.csv") == ROUTES.replace("Rye", "rye") and not client.design()["problems"]


@pytest.mark.parametrize("game", [NAMED], indirect=True)
def test_the_menu_tells_twin_routes_apart(page, game):
    pictured(page)
    page.mouse.click(*on_canvas(page, 90, 30), button="right")
    ends = ["Rye (toll 2)", "Rye (toll 3)", "Dover (1 of 2)", "Dover (2 of 2)"]
    expect(page.get_by_text("Remove the route to")).to_have_text([f"Remove the route to {end}" for end in ends])
    page.get_by_text("Rye (toll 3)").click()
    saved(page)
    assert read(game, "routes.csv") == NAMED[1]["routes.csv"].replace("Hythe,Rye,3\n", "")


STRIP = "{track: 20, at: bottom, y: -14mm, width: 180mm, height: 15mm}"


@pytest.mark.parametrize("game", [(BARE.replace("white}", f"white}}, {STRIP}"), {})], indirect=True)
def test_a_strip_that_is_sent_round_the_edge_goes_there_and_comes_back(client):
    def box_with(direction):
        client.edit("SetKeys", layers=[client.layer(1)["id"]], values={"direction": direction})
        assert not client.design()["problems"]
        return client.layer(1)["boxes"][0]["box"]

    x, y, width, height = box_with("around")
    assert 0 < x == y < 6 and (width, height) == pytest.approx((210 - 2 * x, 120 - 2 * y))
    assert client.layer(1)["values"]["depth"]["text"] == "15mm"
    assert box_with("right") == pytest.approx([x, 105 - y, width, 15])


def test_a_column_that_the_map_needs_is_not_renamed_unasked(client):
    assert "has no x" in client.prompt("RenameColumn", table="places", column="x", title="across")["text"]


@pytest.mark.parametrize("game", [(IN_YAML, {})], indirect=True)
def test_places_in_yaml_are_moved_added_joined_and_removed(client, game):
    move(client, "Rye", [1.5, 0])
    assert "- {id: rye, name: Rye, x: 41.5, y: 30}  # home" in game.read_text()
    (layer, places), new = drawn(client), new_id()
    client.edit("AddPlace", layer=layer, new=new, at=[20, 80])
    client.edit("JoinPlaces", layer=layer, new=new_id(), ends=[new, places["Dover"]["row"]])
    client.edit("RemovePlaces", layer=layer, rows=[places["Hythe"]["row"]])
    assert read(game, "routes.csv") == "from,to,toll\nDOVER,Rye,4\nplace-4,dover,\n"
    assert drawn(client)[1]["Place 4"]["at"] == [20, 80] and not client.design()["problems"]


def test_the_layers_of_a_map_can_be_arranged_without_changing_it(client, game):
    before, layer, group = looks(game), client.layer(0), new_id()
    client.edit("GroupNodes", layers=[child["id"] for child in layer["children"]], new=group)
    client.edit("GroupNodes", layers=[layer["id"]], new=new_id())
    assert looks(game) == before
    client.edit("UngroupNodes", layers=[group])
    assert looks(game) == before
    label = client.layer(0, 0, 1)
    client.edit("MoveNodes", layers=[label["id"]], by=[3, -2])
    client.edit("MoveNodes", layers=[layer["id"]], by=[5, 0])
    for old, new in zip(label["boxes"], client.layer(0, 0, 1)["boxes"], strict=True):
        assert new["box"] == pytest.approx([old["box"][0] + 8, old["box"][1] - 2, *old["box"][2:]], abs=0.01)
    assert read(game, "places.csv") == PLACES


@pytest.mark.parametrize("game", [(BARE, {})], indirect=True)
def test_a_newcomer_draws_a_map_with_the_mouse(page, game):
    page.get_by_label("Add map").click()
    expect(page.locator("#grid [data-row] [data-column=name]").first).to_have_text("Place 1")
    pictured(page)
    page.click("#add-place")
    page.mouse.click(*on_canvas(page, 100, 20))
    page.click("#add-route")
    page.mouse.click(*on_canvas(page, 100, 20))
    page.mouse.click(*on_canvas(page, 70, 60))
    page.click("#add-route")
    pictured(page)
    page.mouse.dblclick(*on_canvas(page, 70, 60))
    expect(page.locator("#cell-editor")).to_have_value("Place 1")
    page.fill("#cell-editor", "Rye")
    page.keyboard.press("Enter")
    saved(page)
    assert read(game, "places.csv") == "name,x,y\nRye,70,60\nPlace 2,140,60\nPlace 3,100,20\n"
    assert read(game, "routes.csv") == "from,to,bend\nRye,Place 2,\nPlace 3,Rye,\n"


def test_routes_follow_a_drag_and_a_mistake_leads_to_its_cell(page, game):
    pictured(page)
    drag(page, on_canvas(page, 150, 70), on_canvas(page, 180, 90), release=False)
    assert color_on_canvas(page, 160, 73.85) == (0, 0, 255)
    page.mouse.up()
    page.keyboard.press("Shift+ArrowLeft")
    pictured(page)
    x, y = (float(cell.replace(",", ".").removesuffix("mm")) for cell in read(game, "places.csv").split(";")[-2:])
    assert (x, y) == pytest.approx((175, 90), abs=0.4)
    game.with_name("routes.csv").write_text(ROUTES.replace("Hythe,dover", "Hythe,dovre"))
    page.locator("button.spot").first.click()
    expect(page.locator("#tables [aria-pressed=true]")).to_have_text("routes")
    expect(page.locator("#cell-editor")).to_be_focused()
    page.keyboard.type("dover\n")
    saved(page)
    assert read(game, "routes.csv") == ROUTES


def test_removing_a_place_that_cards_name_asks_first(client, game):
    layer, places = drawn(client)
    for name, naming in (("Dover", "1 row of tickets"), ("Rye", "1 formula")):
        text = client.prompt("RemovePlaces", layer=layer, rows=[places[name]["row"]])["text"]
        assert text == f"Without it, there would be a mistake in {naming}."
    assert (read(game, "places.csv"), read(game, "routes.csv")) == (PLACES, ROUTES)
    assert "2 rows of the table" in client.prompt("RemoveRows", table="places", rows=[places["Hythe"]["row"]])["text"]
    client.edit("RemovePlaces", layer=layer, rows=[places["Dover"]["row"]], answers={"remove named places": "yes"})
    assert read(game, "routes.csv") == "from,to,toll\nrye,hythe,2\n"


@pytest.mark.parametrize("game", [("components:\n  map: {kind: board, size: 400mm x 250mm}\n", {})], indirect=True)
def test_a_board_without_a_front_can_be_given_a_map(page, game):
    expect(page.locator("#blank")).to_contain_text("It has no front yet")
    page.get_by_label("Add map").click()
    expect(page.locator("#blank")).to_have_count(0)
    saved(page)
    assert len(looks(game)) == 1
