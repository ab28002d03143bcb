import pytest
import yaml
from arranged import Desk, astray, look_alike, pixels, written
from editing import new_id
from pytest import approx
from support import ROOT

from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import Rect
from cutsheet.editor.arranging.poses import ink_of


def test_the_clipboard_holds_the_nodes_yaml(client):
    text = client.call("copy_nodes", place=client.look()["place"], layers=[client.layer(3, 1)["id"]])
    assert yaml.safe_load(text) == [
        {"text": "$effect", "height": "10mm", "color": "night", "width": "63.502mm", "at": "top-left"}
    ]
    [pasted] = client.edit("PasteNodes", text=text.replace("\n", "\r\n"), new=new_id())["select"]
    assert client.layer(4)["id"] == pasted
    assert client.layer(4)["boxes"][0]["box"] == approx([0, 60, 63.5, 10], abs=0.01)


@pytest.mark.parametrize("name", ["full-art", "icons", "framed", "garden"])
def test_a_whole_face_looks_the_same_in_another_game(starter, face, name):
    source, target = starter(name), face("[]", "[{other: 1}]", "")
    outcome = target.paste(source.copy(*(layer.id for layer in source.opened.side.root.children)))
    assert target.problems() == []
    assert "the column name" in outcome.note
    if name == "garden":  # the others set their text in the game's own font, and a paste takes its new game's
        assert look_alike(pixels(source)[:1], pixels(target))
    assert [layer.kind for layer in target.layers if ink_of(layer)] == [
        layer.kind for layer in source.layers if ink_of(layer)
    ]


@pytest.mark.parametrize(("game", "component"), [("perilous-planet", "timeline"), ("all-systems-down", "actions")])
def test_the_parts_of_a_bundled_game_bring_their_partials(face, tmp_path, monkeypatch, files, game, component):
    monkeypatch.chdir(tmp_path)
    source, target = Desk(ROOT / "components" / game / "game.yaml", component), face("[]")
    before = files()
    target.paste(source.copy(*[layer.id for layer in source.layers if "use" in layer.entries][:2]), agree=["yes"])
    assert [problem for problem in target.problems() if "unknown" in problem or "find" in problem] == []
    target.undo_all()
    assert files() == before


def test_a_paste_gets_fresh_ids_and_drops_links_that_lead_nowhere(starter):
    desk = starter("full-art")
    text, name = desk.copy("Badge", "Power/Health"), desk.copy("Name")
    badge, number = desk.paste(text).select
    assert (written(desk, badge)["id"], written(desk, number)["in"]) == ("badge-2", "badge-2")
    back = desk.at(side="back")
    [title] = back.paste(name).select
    assert (back.box(title), back.problems()) == (approx(desk.box("Name"), abs=0.01), [])


def test_a_paste_that_would_be_off_the_piece_lands_on_it(starter):
    desk = starter("full-art")
    desk.edit("AddComponent", starter="tiles")
    tiles = desk.at("tiles")
    pasted = tiles.paste(desk.copy("Badge", "Power/Health")).select
    badge, number = (Rect(*tiles.box(layer)) for layer in pasted)
    assert tiles.opened.side.outline.box().contains(badge)
    assert (badge.contains(number), tiles.problems()) == (True, [])


def test_a_node_from_a_loop_takes_its_values_along(face):
    desk = face(
        '- {track: 3..5, height: 20mm, each: [{name: T, text: "No. $item", at: center, size: "${item * 3}pt"}]}'
    )
    [pasted] = desk.paste(desk.copy("T")).select
    corners = desk.corners()
    assert written(desk, pasted)["text"] == "No. 3"
    assert astray({0: corners[desk.layer("T").id][:4]}, {0: corners[pasted]}) == []


def test_only_nodes_are_pasted(face):
    desk = face("[]")
    for text in ("", "hello", "{a: [", "- {colour: red}"):
        with pytest.raises(GameError, match="no layers on the clipboard"):
            desk.paste(text)
    desk.paste("{shape: star, width: 9mm, below: nothing}")
    assert (desk.names(), desk.problems()) == (["Star"], [])
