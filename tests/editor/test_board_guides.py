"""What the canvas shows of how a piece is cut, and a map's lines and marks."""

import io

import pytest
from editing import choose_component, color_on_canvas, pictured
from PIL import Image
from playwright.sync_api import expect
from support import write_game

import cutsheet
from cutsheet.changes.record import read_record

GAME = """\
tables:
  places: [{id: a, x: 30, y: 40}, {id: b, x: 130, y: 40}]
  routes: [{from: a, to: b, toll fee: 2}]
components:
  map:
    kind: board
    size: 380mm x 200mm
    front:
      - places: ${tables.places}
        routes: ${tables.routes}
        route:
          - {stroke: black, stroke-width: 5mm}  # the verge
          - {stroke: blue, stroke-width: 3mm}
    back: [{text: Back, in: safe}]
  die:
    kind: die
    title: Lucky die
    sides: 10
    size: 30mm
    outputs: [home]
    front: [{shape: rect, in: bleed, fill: blue}, {shape: rect, at: center, width: 2mm, height: 2mm, fill: red}]
  cards: {kind: card, title: Crew cards, front: [{text: Crew, in: safe}]}
setup: {size: 900mm x 600mm, pieces: [{piece: cards, x: 90mm, y: 90mm}]}
"""


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "g", GAME, {})


def seams(client, **options):
    piece = f"map/{client.look(component='map')['place']['piece']}"
    return client.call("seams", choices={"options": options}, piece=piece)


def test_seams_are_those_of_the_paper_until_the_board_is_printed(client, game):
    foreseen = seams(client)
    assert foreseen["basis"] == "on A4"
    assert seams(client, paper="a3") == {"x": [], "y": [], "basis": ""}
    client.call("printed", id=client.call("make_sheets", choices={})["id"])
    ((split,),) = read_record(cutsheet.load(game)).splits.values()
    assert (foreseen["x"], foreseen["y"]) == ([*split.x], [*split.y])
    client.edit("SetKeys", layers=[client.layer(0)["id"]], values={"place-size": "20mm"})
    assert seams(client, paper="a3") == foreseen | {"basis": "as printed"}
    client.edit("SetValue", path=["components", "map", "size"], value="390mm x 200mm")
    assert seams(client)["basis"] == "on A4"


def test_the_canvas_shows_seams_and_mirrors_them_on_the_back(page, client):
    client.look(component="map")
    client.edit("SetValue", path=["components", "map", "seams"], value="{x: [100mm, 240mm]}")
    line = page.locator("#seams .seam")
    expect(line).to_have_attribute("d", "M100 0V200M240 0V200")
    page.locator('[data-side="back"]').click()
    expect(line).to_have_attribute("d", "M280 0V200M140 0V200")
    choose_component(page, "cards")
    expect(line).to_have_count(0)


def test_a_d10_shows_its_kite_with_the_layers_where_they_are_drawn(client):
    face = client.look(component="die")["face"]
    left, top, width, height = face["shape"]["box"]
    image = Image.open(io.BytesIO(client.file("picture", key=face["picture"], width=300))).convert("RGBA")

    def color(x, y):
        return image.getpixel((int((x - left) / width * image.width), int((y - top) / height * image.height)))

    x, y, *_ = face["layers"][1]["boxes"][0]["box"]
    tip = face["guides"][0][1]
    assert tip < -5
    assert [color(x + 1, y + 1), color(x + 1, tip + 1)] == [(255, 0, 0, 255), (0, 0, 255, 255)]
    assert color(left + 2, tip)[3] == 0
    place = {name: client.place[name] for name in ("component", "side", "row")}
    lifted = {"picture": face["picture"], "layers": face["layers"][1]["id"], "alone": True, "width": 300}
    image = Image.open(io.BytesIO(client.file("lifted", **place, **lifted))).convert("RGBA")
    assert color(x + 1, y + 1) == (255, 0, 0, 255)


def test_routes_get_a_disc_and_a_label_with_the_mouse(page, client, game):
    page.locator(f'#layers [data-layer="{client.layer(0)["id"]}"]').click()
    page.get_by_role("button", name="Label the routes").click()
    page.get_by_role("button", name="toll_fee").click()
    page.get_by_role("button", name="Put a disc on each route").click()
    for name, text in [("on-route 0.fill", "lime"), ("on-route 0.width", "30"), ("route 1.stroke", "red")]:
        box = page.locator(f'[data-field="{name}"] input[type=text]')
        box.fill(text)
        box.press("Enter")
    pictured(page)
    assert [color_on_canvas(page, *at) for at in [(80, 30), (50, 40)]] == [(0, 255, 0), (255, 0, 0)]
    assert "5mm}  # the verge\n          - {stroke: red, stroke-width: 3mm}\n" in game.read_text()
    assert not client.design()["problems"]
    layers = [client.layer(0)["id"]]
    client.edit("SetPart", layers=layers, key="on-route", part="0.shape", value=None)
    assert "toll" in client.layer(0)["values"]["on-route"]["parts"]["0.text"]
    client.edit("SetPart", layers=layers, key="on-route", part="0.text", value=None)
    assert "on-route" not in game.read_text()


def test_an_order_and_the_table_call_components_by_their_titles(client):
    client.call("preflight", target="gamecrafter")
    result = next(each["result"] for each in client.call("exports")["view"]["targets"] if each["result"])
    assert result["leftOut"]["Lucky die"] == "“Vendors” is not ticked under “Made for”"
    assert result["estimate"]["charges"][0]["item"] == "Crew cards"
    assert [entry["name"] for entry in client.call("setup")["view"]["entries"]] == ["Crew cards"]


def test_the_estimate_needs_no_sideways_scroll_in_a_narrow_window(page):
    page.set_viewport_size({"width": 700, "height": 900})
    for name in ("Export", "DriveThruCards", "Run the preflight"):
        page.get_by_role("button", name=name, exact=True).click()
    assert page.locator("#estimate .charges").evaluate("box => box.scrollWidth <= box.clientWidth")
