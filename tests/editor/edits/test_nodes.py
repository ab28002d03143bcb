import pytest
from support import write_game

from cutsheet.editor.starters import component_starters
from cutsheet.layout.nodes import NODE_KINDS

PLACED = [
    "shape: rect, x: 10mm, y: 10%, width: 1in, height: 10mm",
    "shape: rect, in: safe",
    "shape: circle, at: center, width: 20mm",
    "shape: rect, at: bottom-right, anchor: center, width: 30%, height: 20pt",
    "shape: rect, at: right, width: 20mm, height: 9mm, rotate: 30",
    "text: Hello, at: top",
]


def corners(layer):
    [drawn] = layer["boxes"]
    return turned(drawn["box"], drawn["turn"])


def turned(box, turn):
    (x, y, width, height), (a, b, c, d, e, f) = box, turn
    return [n for u, v in ((x, y), (x + width, y + height)) for n in (a * u + c * v + e, b * u + d * v + f)]


@pytest.mark.parametrize("node", PLACED)
@pytest.mark.parametrize("outer", ["", "rotate: 90, x: 5mm, width: 50mm, height: 60mm, "])
def test_a_node_lands_where_it_was_dragged(editing, tmp_path, node, outer):
    game = write_game(tmp_path / "g", f"components: {{c: {{kind: card, front: [{{{outer}layers: [{{{node}}}]}}]}}}}")
    with editing(game) as client:
        for change in ((3, -2, 0, 0), (-1.5, 1, 4, 2)):
            [drawn] = client.layer("0.0")["boxes"]
            box = [old + by for old, by in zip(drawn["box"], change, strict=True)]
            client.edit("place", layer="0.0", box=box)
            assert corners(client.layer("0.0")) == pytest.approx(turned(box, drawn["turn"]), abs=0.02)
    assert [unit for unit in ("in,", "%", "pt") if (unit in node) != (unit in game.read_text())] == []


def test_a_move_changes_only_its_numbers(client, game):
    before = game.read_text()
    client.edit("place", layer="1", box=[12.5, 10, 20, 10])
    assert game.read_text() == before.replace("{shape: rect, x: 10mm", "{shape: rect, x: 12.5mm")


def test_it_asks_before_it_changes_a_style(client, game):
    before, size = game.read_text(), {"layer": "3.0", "key": "size", "value": "18pt"}
    assert client.layer("3.0")["values"]["size"]["from"] == "the style 'heading'"
    assert client.layer("3.0")["values"]["color"]["from"] == "the column around it"
    assert [key for key, _ in client.edit("set-key", **size)["question"]["choices"]] == ["own", "shared"]
    assert game.read_text() == before
    client.edit("set-key", **size, answers={"shared": "shared"})
    assert game.read_text() == before.replace("14pt", "18pt")
    client.post("/undo")
    client.edit("set-key", **size, answers={"shared": "own"})
    assert game.read_text() == before.replace("heading, height: 10mm", "heading, height: 10mm, size: 18pt")


def test_it_asks_before_it_replaces_a_formula(client, game, files):
    client.edit("set-key", layer="1", key="x", value="${rules.hand}mm")
    before = files()
    assert "${rules.hand}mm" in client.edit("place", layer="1", box=[9, 10, 20, 10])["question"]["text"]
    assert client.edit("set-key", layer="0", key="fill", value="teal")["question"]["choices"][0][0] == "cell"
    assert files() == before
    client.edit("set-key", layer="0", key="fill", value="teal", answers={"formula": "cell"})
    rows = game.with_name("spells.csv")
    assert files() == before | {rows: before[rows].replace(b"#ffeecc", b"teal")}


def test_a_value_that_a_key_cannot_take_is_refused(client, files):
    before = files()
    assert "unknown colour" in client.refused("set-key", layer="1", key="fill", value="rde")
    assert "not a length" in client.refused("set-key", layer="1", key="x", value="wide")
    assert files() == before


def test_nodes_are_grouped_moved_copied_and_set_free(client, game):
    def kinds(layers=None):
        layers = client.look()["face"]["layers"] if layers is None else layers
        return [(layer["kind"], kinds(layer["children"])) if layer["children"] else layer["kind"] for layer in layers]

    before = game.read_text()
    assert client.edit("group", layers=["1", "2"])["select"] == ["1"]
    assert kinds() == ["shape", ("layers", ["shape", "image"]), ("column", ["text", "text"])]
    client.edit("ungroup", layer="1")
    assert game.read_text() == before
    assert client.edit("move-node", layer="1", into="3", index=1)["select"] == ["2.1"]
    client.edit("duplicate-nodes", layers=["2.1"])
    client.edit("delete-nodes", layers=["0", "1"])
    assert kinds() == [("column", ["text", "shape", "shape", "text"])]
    assert "inside itself" in client.refused("move-node", layer="0", into="0", index=0)


def test_single_nodes_become_lists_when_they_get_company(editing, tmp_path):
    game = write_game(tmp_path / "g", "components:\n  c:\n    kind: card\n    front:\n      row: {text: A}\n")
    with editing(game) as client:
        client.edit("move-node", layer="0.0", into="", index=1)
        client.look(side="back")
        client.edit("add-node", kind="text")
    front, back = (
        "    front:\n      - row: []\n      - {text: A}\n",
        "    back:\n      - {text: New text, at: center}\n",
    )
    assert game.read_text() == f"components:\n  c:\n    kind: card\n{front}{back}"


def test_every_kind_of_node_and_of_component_starts_without_a_mistake(client):
    for kind in NODE_KINDS.keys() - {"piece", "use", "traces"}:
        assert (kind, client.edit("add-node", kind=kind)["design"]["problems"]) == (kind, [])
        client.post("/undo")
    for starter in component_starters():
        design = client.edit("add-component", starter=starter)["design"]
        assert (design["place"]["component"], bool(design["face"] or design["document"])) == (starter, True)
    assert client.get("/state")["problems"] == []


def test_a_problem_is_marked_on_its_node_and_names_its_row(client):
    design = client.edit("set-cells", row=0, column="effect", values=[["word " * 200]])["design"]
    assert "does not fit" in client.layer("3.1")["problems"][0]["message"]
    assert (client.layer("3")["problems"], design["problems"][0]["pieces"]) == ([], ["spells/insight"])


def test_one_part_of_a_gradient_changes_alone(client, game):
    game.write_text(before := game.read_text().replace("'#ff0000'", "{ linear: [ 'red',  $tint ], angle: 90 }"))
    assert client.layer("1")["values"]["fill"]["colors"] == ["#ff0000ff", "#ffeeccff"]
    client.edit("set-key", layer="1", key="fill", value='{linear: [teal, "$tint"], angle: 90}')
    assert game.read_text() == before.replace("'red'", "'teal'")


@pytest.mark.parametrize("name", ["missing.png", "broken.svg"])
def test_a_picture_that_a_row_names_is_blamed_on_its_node(client, game, name):
    game.with_name("broken.svg").write_text("<svg")
    layers = client.edit("set-cells", row=0, column="art", values=[[name]])["design"]["face"]["layers"]
    assert [layer["kind"] for layer in layers if layer["problems"]] == ["image"]


def test_every_side_of_a_two_piece_box_can_be_designed(client, game):
    game.write_text(game.read_text() + "  crate: {kind: box, style: two-piece, size: 95mm x 70mm x 30mm}\n")
    for side in client.look(component="crate")["component"]["sides"]:
        client.look(component="crate", side=side)
        face = client.edit("add-node", kind="shape")["design"]["face"]
        assert len(face["layers"][0]["boxes"]) == 1


def test_a_finished_picture_becomes_the_first_layer_when_it_gets_a_node(client, game):
    game.write_text((before := game.read_text()) + "    back: wide.svg\n")
    client.look(side="back")
    assert client.edit("add-node", kind="text")["question"]["topic"] == "picture"
    assert client.edit("add-node", kind="text", answers={"picture": "yes"})["select"] == ["1"]
    nodes = "      - {image: wide.svg, in: bleed}\n      - {text: New text, at: center}\n"
    assert game.read_text() == f"{before}    back:\n{nodes}"
