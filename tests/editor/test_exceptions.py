"""A card's own value is an exception to a usual one, and the switch "This card only" spares the other cards."""

import pytest
from editing import new_id, saved
from playwright.sync_api import expect
from reaching import changed, choices, looks
from support import write_game

from cutsheet.commands.scaffold.workspace import STYLES, game_files
from cutsheet.editor.edits.formulas import as_cell, as_expression, binding_in, cell_data, with_fallback

DOT = "{shape: circle, x: 9mm, y: 9mm, width: 9mm, height: 9mm, fill: red, shadow: {x: 1mm, y: 1mm, blur: 2mm}}"
PICTURE = "{image: a.svg, x: 20mm, y: 40mm, width: 20mm, height: 9mm, fit: cover}"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="%s"/></svg>'
GAME = f"""styles:
  calm: {{fill: teal}}
components:
  cards:
    kind: card
    data: cards.csv
    front:
      - {DOT}
      - {PICTURE}
  more:
    kind: card
    data: [{{name: A}}, {{name: B}}]
    front: [{{text: $name, in: safe}}]
"""


@pytest.fixture
def game(tmp_path):
    beside = {"cards.csv": "name\nRed Fox\nOwl\nStag\n", "a.svg": SVG % 4, "b.svg": SVG % 2}
    return write_game(tmp_path / "components/duel", GAME, beside)


def on_card(client, index, layer=0):
    client.look(component="cards", index=index)
    return [client.layer(layer)["id"]]


def of_each(client, read, layer=0):
    place, found = client.place, []
    for index in range(3):
        on_card(client, index, layer)
        found.append(read(client.layer(layer)))
    client.look(**place)
    return found


def shown(client, key, layer=0):
    """What the inspector shows on each card."""
    values = of_each(client, lambda each: each["values"].get(key, {"cell": "", "text": ""}), layer)
    return [value["cell"] or value["text"] for value in values]


def cards_changed(before, root):
    return {row for _, _, row, _ in changed(before, root)}


@pytest.mark.parametrize(
    "data",
    [
        "red",
        "$$b ${x} 5$",
        "$tint",
        "${tint} 50%",
        "It's $$5, ${a + b}!",
        {"linear": ["$tint", "a, b: ]"], "angle": "30"},
        ["1", "2"],
    ],
)
def test_a_value_is_read_back_as_it_was_written(data):
    assert binding_in(with_fallback("own", as_expression(data, ()))).usual == data
    assert cell_data(as_cell(data)) == data


def test_all_cards_changes_the_usual_value_and_keeps_the_exceptions(client, game):
    client.edit("SetKeys", layers=on_card(client, 0), values={"fill": "green"}, reach="card")
    edit = {"layers": on_card(client, 1), "values": {"fill": "blue"}}
    assert "'Red Fox' keeps its own" in choices(client.prompt("SetKeys", **edit))["component"]
    client.answering(["component"], "SetKeys", **edit)
    assert shown(client, "fill") == ["green", "blue", "blue"]
    client.edit("SetKeys", layers=on_card(client, 2), values={"fill": "pink"}, reach="card")
    assert game.with_name("cards.csv").read_text() == "name,circle_fill\nRed Fox,green\nOwl,\nStag,pink\n"
    client.edit("SetKeys", layers=edit["layers"], values={"fill": "gray"}, reach="component")
    assert shown(client, "fill") == ["green", "gray", "gray"]
    client.edit("SetKeys", layers=edit["layers"], values={"fill": "gray"}, reach="component", alike=True)
    assert shown(client, "fill") == ["gray"] * 3


@pytest.mark.parametrize(
    ("name", "key", "own", "step", "expected"),
    [
        ("MoveNodes", "x", [5, 0], [-4.5, 0], ["0mm", "0mm", "14mm"]),
        ("TurnNodes", "rotate", 30, 10, ["20", "20", "30"]),
    ],
)
def test_gestures_for_all_cards_leave_an_exception_and_ask_once(client, name, key, own, step, expected):
    client.edit(name, layers=on_card(client, 2), by=own, reach="card")
    client.answering(["component"], name, layers=on_card(client, 1), by=step)
    assert "'Stag' keeps its own" in client.edit(name, layers=on_card(client, 1), by=step)["note"]
    assert shown(client, key) == expected


def test_reset_takes_away_only_this_card_s_exception(client):
    for index, fill in enumerate(["green", "blue"]):
        client.edit("SetKeys", layers=on_card(client, index), values={"fill": fill}, reach="card")
    client.edit("SetKeys", layers=on_card(client, 0), values={"fill": None})
    assert shown(client, "fill") == ["red", "blue", "red"]
    client.edit("SetKeys", layers=on_card(client, 0), values={"fill": None})
    assert shown(client, "fill") == ["black", "blue", "black"]


def test_a_duplicate_s_exceptions_are_its_own(client):
    client.edit("SetKeys", layers=on_card(client, 0), values={"fill": "green"}, reach="card")
    client.edit("DuplicateNodes", layers=on_card(client, 0), new=[new_id()])
    client.edit("SetKeys", layers=on_card(client, 1, layer=1), values={"fill": "blue"}, reach="card")
    assert (shown(client, "fill"), shown(client, "fill", 1)) == (["green", "red", "red"], ["green", "blue", "red"])


def test_with_the_switch_on_no_edit_changes_another_card_unasked(client, tmp_path):
    dot, before = on_card(client, 0), looks(tmp_path)
    text = client.call("copy_nodes", place=client.place, layers=dot)
    client.this_card_only = True
    for name, edit in [
        ("SetKeys", {"layers": dot, "values": {"fill": None}}),
        ("SetKeys", {"layers": dot, "values": {"style": "calm"}}),
        ("RestackNodes", {"layers": dot, "to": "front"}),
        ("DuplicateNodes", {"layers": dot, "new": [new_id()]}),
        ("SetValue", {"path": ["components", "cards", "size"], "value": "tarot"}),
    ]:
        assert list(choices(client.prompt(name, **edit))) == ["component"], name
    for answers, name, edit in [
        ([], "SetNodeFlag", {"layers": dot, "flag": "hidden", "on": True}),
        ([], "SetKeys", {"layers": dot, "values": {"rotate": "20"}}),
        (["card"], "DeleteNodes", {"layers": dot}),
        (["card"], "AddNode", {"new": new_id(), "kind": "shape"}),
        (["card"], "PasteNodes", {"new": new_id(), "text": text}),
    ]:
        client.answering(answers, name, **edit)
        assert cards_changed(before, tmp_path) == {"red-fox"}, name
        client.edit("Undo")
    client.edit("RenameNode", layer=dot[0], name="Dot")
    client.edit("SetNodeFlag", layers=dot, flag="locked", on=True)


def test_a_layer_is_hidden_and_shown_card_by_card(client):
    def flag(index, on):
        client.edit("SetNodeFlag", layers=on_card(client, index), flag="hidden", on=on)
        return of_each(client, lambda layer: layer["hidden"])

    assert flag(0, True) == [True] * 3
    client.this_card_only = True
    assert flag(1, False) == [True, False, True]
    assert flag(1, True) == [True] * 3
    client.undo_all()
    assert flag(2, True) == [False, False, True]
    assert flag(2, False) == [False] * 3


def test_a_paste_into_another_deck_takes_the_usual_values(client):
    client.edit("SetKeys", layers=on_card(client, 0), values={"fill": "green", "x": "30"}, reach="card")
    text = client.call("copy_nodes", place=client.place, layers=on_card(client, 0))
    client.look(component="more")
    client.edit("PasteNodes", text=text, new=new_id())
    assert [client.layer(1)["values"][key]["text"] for key in ("fill", "x")] == ["red", "9mm"]
    assert [column["name"] for column in client.look()["table"]["columns"]] == ["name"]


@pytest.mark.parametrize(("reach", "zooms"), [("card", [1, 2, 1]), ("component", [1, 1, 1])])
def test_a_new_picture_is_not_framed_like_the_old_one(client, reach, zooms):
    for index in (1, 0):
        client.edit("FramePicture", layer=on_card(client, index, 1)[0], focus=[0.1, 0.2], zoom=2)
    client.edit("SetKeys", layers=on_card(client, 0, 1), values={"image": "b.svg"}, reach=reach)
    assert of_each(client, lambda layer: layer["framing"]["zoom"], 1) == zooms
    assert client.layer(1)["framing"]["focus"] == [0.5, 0.5]


def test_a_chosen_style_shows_and_one_is_made_from_a_layer(client, game, tmp_path):
    dot, before = on_card(client, 0), looks(tmp_path)
    client.edit("MakeStyle", layer=dot[0], name="Red dot")
    assert (
        not changed(before, tmp_path) and "x: 9mm, y: 9mm, width: 9mm, height: 9mm, style: red_dot}" in game.read_text()
    )
    client.edit("Undo")
    client.edit("SetKeys", layers=dot, values={"style": "calm"})
    assert shown(client, "fill") == ["teal"] * 3


@pytest.mark.parametrize("starter", STYLES)
def test_a_starter_s_card_can_be_renamed(editing, tmp_path, starter):
    for path, content in game_files("one", starter, "{}").items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)
    with editing(tmp_path / "components/one/game.yaml") as client:
        client.edit("SetCells", cells=[{"row": client.row_ids()[0], "column": "name", "text": "Iron Knight"}])
        assert [problem["message"] for problem in client.design()["problems"] if problem["severity"] == "error"] == []


def open_dot(page, client, index):
    row, layers = client.row_ids()[index], on_card(client, index)
    script = """async ([row, layers]) => {
      const { go, select } = await import("/static/core/design.js");
      await go({ row });
      select(layers);
    }"""
    page.evaluate(script, [row, layers])
    expect(page.locator("#row-number")).to_have_text(f"{index + 1} / 3")


def box(page, label):
    return page.locator("#inspector").get_by_role("textbox", name=label, exact=True)


def test_the_answer_only_this_card_turns_the_switch_on_until_the_card_changes(page, client):
    client.edit("SetKeys", layers=on_card(client, 2), values={"fill": "green"}, reach="card")
    open_dot(page, client, 0)
    expect(page.locator("[data-field=fill] input")).to_have_value("red")
    box(page, "Fill").fill("blue")
    box(page, "Fill").press("Enter")
    page.locator("dialog [data-choice=card]").click()
    expect(page.locator("#this-card")).to_have_attribute("aria-pressed", "true")
    box(page, "Width").fill("20")
    box(page, "Width").press("Enter")
    saved(page)
    assert (shown(client, "fill"), shown(client, "width")) == (["blue", "red", "green"], ["20mm", "9mm", "9mm"])
    page.get_by_role("button", name="Options of Fill").click()
    page.locator(".menu").get_by_role("button", name="Reset").click()
    saved(page)
    assert shown(client, "fill") == ["red", "red", "green"]
    open_dot(page, client, 1)
    expect(page.locator("#this-card")).to_have_attribute("aria-pressed", "false")


def test_each_card_s_gradient_and_shadow_have_their_ordinary_controls(page, client):
    open_dot(page, client, 0)
    page.locator("#this-card").click()
    shadow = page.get_by_role("checkbox", name="Shadow")
    shadow.uncheck()
    page.get_by_role("button", name="Choose Fill").click()
    page.get_by_role("button", name="Gradient").click()
    box(page, "Colour 2").fill("blue")
    box(page, "Colour 2").press("Enter")
    saved(page)
    assert shown(client, "fill") == ["{linear: [red, blue]}", "red", "red"]
    expect(shadow).not_to_be_checked()
    open_dot(page, client, 1)
    expect(shadow).to_be_checked()
    expect(box(page, "Blur")).to_have_value("2mm")
    expect(page.locator("#inspector .formula")).to_have_count(0)
