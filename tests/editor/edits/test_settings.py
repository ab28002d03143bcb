"""The settings of the game and its components, and the parts of gradients and shadows."""

import pytest

SPELLS = ["components", "spells"]


def saved_as(client, path, value, **more):
    return client.edit("SetValue", path=path, value=value, **more)["savedAs"]


@pytest.mark.parametrize(
    ("path", "typed", "written"),
    [
        ([*SPELLS, "radius"], "2,5", "2.5mm"),
        ([*SPELLS, "size"], "63,5 x 88", "63.5mm x 88mm"),
        ([*SPELLS, "size"], "jumbo", "jumbo"),
        (["styles", "heading", "size"], "12,5", "12.5pt"),
        (["rules", "hand"], "2,5", "2.5"),
        (["rules", "hand"], "1,000", "1,000"),
        (["title"], "1,5", "1,5"),
    ],
)
def test_bare_numbers_and_decimal_commas_are_understood(client, game, path, typed, written):
    assert saved_as(client, path, typed) == written
    assert written in game.read_text()
    assert not [problem for problem in client.design()["problems"] if problem["severity"] == "error"]


def test_a_value_that_the_key_cannot_take_changes_nothing(client, files):
    before = files()
    assert "unknown size 'pokr'" in client.refused("SetValue", path=[*SPELLS, "size"], value="pokr")
    assert "unknown colour" in client.refused("SetValue", path=["colors", "night"], value="nite!")
    assert files() == before


def test_a_new_rule_gets_a_name_that_a_formula_can_use(client, game):
    client.edit("SetValue", path=["rules", "Hand size"], value="7", new=True)
    client.edit("SetKeys", layers=[client.layer(1)["id"]], values={"width": "${rules.hand_size}mm"})
    assert client.layer(1)["boxes"][0]["box"][2] == 7
    assert "exists already" in client.refused("SetValue", path=["rules", "hand  size"], value="1", new=True)
    assert "cannot be a name" in client.refused("SetValue", path=["rules", "2 hands"], value="1", new=True)


@pytest.mark.parametrize(
    "path", [["rules", "foot"], ["colors", "day"], ["styles", "plain", "size"], ["components", "tokens", "count"]]
)
def test_a_change_to_what_has_gone_is_refused(client, files, path):
    before = files()
    assert "no longer there" in client.refused("SetValue", path=path, value="1")
    assert files() == before


def test_typing_over_what_has_changed_meanwhile_asks(client, game):
    saved_as(client, ["rules", "hand"], "6", was="5")
    assert "It now reads '6'" in client.prompt("SetValue", path=["rules", "hand"], value="7", was="5")["text"]
    client.answering(["mine"], "SetValue", path=["rules", "hand"], value="7", was="5")
    assert "rules: {hand: 7}   # cards" in game.read_text()


@pytest.mark.parametrize(
    ("path", "user"),
    [
        (["rules", "hand"], "the rows of spells"),
        (["colors", "night"], "the front of spells"),
        (["styles", "heading"], "the front of spells"),
    ],
)
def test_removing_what_is_used_names_its_uses(client, game, path, user):
    assert client.prompt("SetValue", path=path, value=None)["text"].endswith(f"is used by {user}.")
    client.answering(["delete"], "SetValue", path=path, value=None)
    assert f"{path[1]}:" not in game.read_text()


def test_what_nothing_uses_goes_at_once(client, game):
    before = game.read_text()
    for listing, value in (("rules", "1"), ("colors", "red"), ("styles", "{}")):
        client.edit("SetValue", path=[listing, "spare"], value=value, new=True)
        client.edit("SetValue", path=[listing, "spare"], value=None)
    assert game.read_text() == before


def test_a_face_loses_its_layers_only_after_a_question(client, game):
    for value in (None, "wide.svg"):
        assert "has layers of its own" in client.prompt("SetValue", path=[*SPELLS, "front"], value=value)["text"]


def test_a_vendors_product_is_chosen_from_a_list(client, game):
    vendors = client.call("products", **client.look()["place"])
    assert "PokerDeck" in next(vendor["products"] for vendor in vendors if vendor["name"] == "gamecrafter")
    client.edit("SetValue", path=[*SPELLS, "product"], part="gamecrafter", value="PokerDeck")
    assert client.look()["component"]["values"]["product"]["parts"] == {"gamecrafter": "PokerDeck"}


def test_each_layer_keeps_the_other_parts_of_its_shadow(client, game):
    layers = [client.layer(1)["id"], client.layer(2)["id"]]
    client.edit("SetKeys", layers=layers[:1], values={"shadow": "{x: 1mm, color: night}"})
    client.edit("SetKeys", layers=layers[1:], values={"shadow": "true"})
    assert client.edit("SetPart", layers=layers, key="shadow", part="blur", value="2")["savedAs"] == "2mm"
    assert client.layer(1)["values"]["shadow"]["parts"] == {"x": "1mm", "color": "night", "blur": "2mm"}
    assert client.layer(2)["values"]["shadow"]["parts"] == {"x": "0.5mm", "y": "0.5mm", "blur": "2mm"}


def test_a_gradient_is_changed_part_by_part(client, game):
    badge = {"layers": [client.layer(1)["id"]], "key": "fill"}
    client.edit("SetKeys", layers=badge["layers"], values={"fill": "{linear: [red, blue]}"})
    for part, value in (("2", "#00ff00"), ("shape", "radial"), ("stops", "0 20 100"), ("0", "night 50%")):
        client.edit("SetPart", **badge, part=part, value=value)
    assert client.layer(1)["values"]["fill"]["colors"] == ["#20204080", "#0000ffff", "#00ff00ff"]
    assert "stops: [0%, 20%, 100%]" in game.read_text()
    client.edit("SetPart", **badge, part="1", value=None, was="blue")
    assert "no longer there" in client.refused("SetPart", **badge, part="1", value=None, was="blue")
    assert client.layer(1)["values"]["fill"]["parts"] == {"shape": "radial", "0": "night 50%", "1": "#00ff00"}
    assert "needs two colours" in client.refused("SetPart", **badge, part="0", value=None)


def test_a_layer_is_linked_to_one_that_has_no_link_name_in_one_step(client, files):
    before, badge, art = files(), client.layer(1), client.layer(2)
    client.edit("LinkLayers", layers=[art["id"]], key="below", target=badge["id"])
    assert client.layer(2)["boxes"][0]["box"][1] == 20 + 25
    client.edit("Undo")
    assert files() == before


def test_links_follow_a_new_link_name(client, game):
    badge, art = client.layer(1), client.layer(2)
    client.edit("LinkLayers", layers=[art["id"]], key="below", target=badge["id"])
    client.edit("RenameLink", layer=badge["id"], name="badge")
    assert "below: badge" in game.read_text()
    assert client.layer(2)["boxes"][0]["box"][1] == 20 + 25
    assert "this name is needed" in client.refused("RenameLink", layer=badge["id"], name=None)
    assert "cannot be its link name" in client.refused("RenameLink", layer=art["id"], name="badge")


def test_a_link_that_leads_in_a_circle_is_refused(client, files):
    badge, art = client.layer(1), client.layer(2)
    client.edit("LinkLayers", layers=[art["id"]], key="below", target=badge["id"])
    before = files()
    client.refused("LinkLayers", layers=[badge["id"]], key="below", target=art["id"])
    assert files() == before


def test_a_value_tells_where_it_comes_from(client):
    values = client.layer(3, 0)["values"]
    assert (values["text"]["column"], values["text"]["cell"]) == ("name", "Insight")
    assert (values["size"]["originStyle"], values["size"]["own"]) == ("heading", False)
    assert (values["color"]["origin"], values["color"]["originLayer"]) == (
        "the group around it",
        client.layer(3)["id"],
    )
