"""How far an edit reaches: what is asked, and what then changes in every game of the workspace."""

import pytest
from reaching import changed, choices, looks
from support import write_game

import cutsheet
from cutsheet.core.files import BUNDLED
from cutsheet.editor import sharing

ROWS = "name,tint\nFox,red\nOwl,blue\nStag,green\n"
DOT = "{shape: circle, x: 9mm, y: 9mm, width: 9mm, height: 9mm, fill: red}"
OTHER = "{shape: rect, x: 30mm, y: 30mm, width: 9mm, height: 9mm}"
GREEN = {"fill": "#00ff00"}
FRONTS = {("duel", "cards", name, "front") for name in ("fox", "owl", "stag")}
BACKS = {("duel", "cards", name, "back") for name in ("fox", "owl", "stag")}


def deck(faces, more=""):
    return f"{more}components:\n  cards:\n    kind: card\n    data: cards.csv\n" + "".join(
        f"    {line}\n" for line in faces.splitlines()
    )


@pytest.fixture
def make(tmp_path):
    def make(text, files=(), name="duel"):
        return write_game(tmp_path / "components" / name, text, {"cards.csv": ROWS, **dict(files)})

    return make


# In each, the first dot of the front is also the back's.
SHARED = {
    "a template file": (deck("front: dot\nback: dot"), {"dot.yaml": f"- {DOT}\n"}, (0,)),
    "a template of one node": (deck("front: dot\nback: dot"), {"dot.yaml": f"{DOT}\n"}, (0,)),
    "a listed template": (deck("front: dot\nback: dot", f"templates:\n  dot:\n    - {DOT}  # a\n"), {}, (0,)),
    "a template with names": (deck("front: d\nback: d"), {"d.yaml": f"let: {{a: 1}}\nnodes: [{DOT}]\n"}, (0,)),
    "a template by a formula": (deck("front: ${'d' if name else ''}\nback: d"), {"d.yaml": f"- {DOT}\n"}, (0,)),
    "a partial": (deck("front: [{use: dot}]\nback: [{use: dot}]"), {"dot.yaml": f"- {DOT}\n"}, (0, 0)),
    "a partial of a template": (deck("front: a\nback: a"), {"a.yaml": "- use: b\n", "b.yaml": f"- {DOT}\n"}, (0, 0)),
    "a partial in a table's cell": (
        deck("front: [{use: dot}]\nback: [{table: [[{use: dot, height: 30mm}]]}]"),
        {"dot.yaml": f"- {DOT}\n"},
        (0, 0),
    ),
    "an anchored face": (deck(f"front: &face\n  - {DOT}\nback: *face"), {}, (0,)),
    "an aliased face": (deck(f"back: &face\n  - {DOT}\nfront: *face"), {}, (0,)),
    "an anchored node": (deck(f"front: [&dot {DOT}]\nback: [*dot]"), {}, (0,)),
    "an aliased node": (deck(f"back: [&dot {DOT}]\nfront: [*dot]"), {}, (0,)),
    "an aliased group": (deck(f"back: [&g {{layers: [{DOT}]}}]\nfront: [*g]"), {}, (0, 0)),
    "a merged node": (deck(f"back: [&dot {DOT}]\nfront: [{{<<: *dot, x: 5mm}}]"), {}, (0,)),
    "a node that is merged": (deck(f"front: [&dot {DOT}]\nback: [{{<<: *dot, x: 5mm}}]"), {}, (0,)),
    "an anchored value": (deck("front: [{shape: rect, fill: &c red}]\nback: [{shape: hex, fill: *c}]"), {}, (0,)),
    "an aliased value": (deck("back: [{shape: rect, fill: &c red}]\nfront: [{shape: hex, fill: *c}]"), {}, (0,)),
    "a style": (
        deck("front: [{shape: rect, style: s}]\nback: [{shape: hex, style: s}]", "styles: {s: {fill: red}}\n"),
        {},
        (0,),
    ),
}


@pytest.mark.parametrize("way", SHARED)
def test_each_answer_changes_what_it_names_however_a_node_is_shared(editing, make, tmp_path, files, way):
    text, beside, address = SHARED[way]
    with editing(make(text, beside)) as client:
        before, written = looks(tmp_path), files()
        edit = {"layers": [client.layer(*address)["id"]], "values": GREEN}
        offered = choices(client.prompt("SetKeys", **edit))
        assert offered == {
            "card": "Changes 'Fox', through a cell of the table.",
            "component": "Changes the front of cards (3 cards).",
            "shared": "Changes the front and back of cards (3 cards).",
        }
        for answer, meant in {"card": {min(FRONTS)}, "component": FRONTS, "shared": FRONTS | BACKS}.items():
            client.answering([answer], "SetKeys", **edit)
            assert changed(before, tmp_path) == meant, answer
            if answer == "component":  # it is now this side's own
                client.edit("SetKeys", layers=[client.layer(*address)["id"]], values={"fill": "#0000ff"})
                assert changed(before, tmp_path) == meant
            client.undo_all()
            assert files() == written


@pytest.mark.parametrize("way", [way for way in SHARED if not way.endswith(("node", "merged", "value", "style"))])
def test_a_shared_list_is_asked_about(editing, make, tmp_path, way):
    text, beside, address = SHARED[way]
    with editing(make(text, beside)) as client:
        before, edit = looks(tmp_path), {"layers": [client.layer(*address)["id"]]}
        assert list(choices(client.prompt("DeleteNodes", **edit))) == ["component", "shared"]
        for answer, meant in {"component": FRONTS, "shared": FRONTS | BACKS}.items():
            client.answering([answer], "DeleteNodes", **edit)
            assert changed(before, tmp_path) == meant
            client.edit("Undo")


def test_a_side_s_own_value_asks_nothing_and_can_be_one_card_s(editing, make, tmp_path):
    with editing(make(deck("front: dot"), {"dot.yaml": f"- {DOT}\n"})) as client:
        before, dot = looks(tmp_path), [client.layer(0)["id"]]
        client.edit("SetKeys", layers=dot, values=GREEN)
        assert changed(before, tmp_path) == FRONTS
        before = looks(tmp_path)
        client.edit("SetKeys", layers=dot, values={"x": "0"}, reach="card")
        client.edit("SetKeys", layers=dot, values={"x": "2"})
        assert (changed(before, tmp_path), client.layer(0)["boxes"][0]["box"][0]) == ({min(FRONTS)}, 2)
        client.edit("SetKeys", layers=dot, values={"x": None}, reach="card")
        assert not changed(before, tmp_path)


@pytest.mark.parametrize(
    ("node", "key", "value"),
    [
        ("{shape: rect, fill: {linear: [$tint, white], angle: 30}}", "fill", "black"),
        ("{shape: rect, fill: $tint 50%}", "fill", "{linear: [red, blue]}"),
        ("{shape: rect, width: 9mm}", "fill", "blue"),
        ("{shape: rect, width: 9mm, fill: red}", "stroke", "blue"),
        ("{shape: rect, stroke: red, width: 9mm}", "fill", "blue"),
        ('{text: "It\'s ${name}, $$5 \\"off\\"", in: safe}', "text", "0"),
        ("{text: a, in: safe, bold: true}", "bold", "false"),
        ("{text: a, in: safe, rotate: 10}", "rotate", "0"),
        ("{text: a, in: safe}", "size", "20"),
    ],
)
def test_other_rows_keep_their_look_however_the_value_was_written(editing, make, tmp_path, node, key, value):
    with editing(make(deck(f"front: [{node}]"))) as client:
        before = looks(tmp_path)
        client.edit("SetKeys", layers=[client.layer(0)["id"]], values={key: value}, reach="card")
        assert changed(before, tmp_path) == {min(FRONTS)}


def test_a_partial_that_a_face_uses_twice_is_parted_and_both_keep_their_ids(editing, make):
    game = make(deck("front: [{use: dot}, {use: dot, x: 20mm}]"), {"dot.yaml": f"- {DOT}\n"})
    with editing(game) as client:
        ids = [client.layer(index, 0)["id"] for index in (0, 1)]
        assert "other layers on this side" in choices(client.prompt("SetKeys", layers=ids[1:], values=GREEN))["shared"]
        client.answering(["component"], "SetKeys", layers=ids[1:], values=GREEN)
        now = [client.layer(index, 0) for index in (0, 1)]
    assert [(each["id"], each["values"]["fill"]["text"]) for each in now] == [(ids[0], "red"), (ids[1], "#00ff00")]


def test_a_value_from_a_group_is_asked_about_once_for_several_layers(editing, make):
    texts = "[{text: a}, {text: b}, {text: c}]"
    with editing(game := make(deck(f"front: [{{color: red, in: safe, column: {texts}}}]"))) as client:
        edit = {"layers": [client.layer(0, index)["id"] for index in (0, 1)], "values": {"color": "blue"}}
        assert "the group around it" in client.prompt("SetKeys", **edit)["text"]
        client.answering(["component"], "SetKeys", **edit)
        assert "red, in: safe, column: [{text: a, color: blue}, {text: b, color: blue}, {text: c}]" in game.read_text()
        client.edit("Undo")
        client.answering(["shared"], "SetKeys", **edit)
        assert f"color: blue, in: safe, column: {texts}" in game.read_text()


def test_everything_that_shares_it_stands_visibly_until_another_step(editing, make):
    with editing(make(deck("front: d\nback: d"), {"d.yaml": f"- {DOT}\n- {OTHER}\n"})) as client:
        dot, other = ([client.layer(index)["id"]] for index in (0, 1))
        client.answering(["shared"], "SetKeys", layers=dot, values={"x": "1"})
        for x in "23":
            assert "front and back of cards" in client.edit("SetKeys", layers=dot, values={"x": x})["note"]
        client.prompt("SetKeys", layers=other, values={"x": "4"})
        client.edit("Undo")
        client.prompt("SetKeys", layers=dot, values={"x": "4"})


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f"&c {{kind: card, data: cards.csv, front: [{DOT}]}}", "*c"),
        (f"&c {{kind: card, data: cards.csv, front: [{DOT}]}}", "{<<: *c, count: 2}"),
        ("deck.yaml", "deck.yaml"),
    ],
)
@pytest.mark.parametrize("name", ["a", "b"])
def test_components_that_share_their_settings_are_parted(editing, make, tmp_path, first, second, name):
    beside = {"deck.yaml": f"kind: card\ndata: cards.csv\nfront: [{DOT}]\n"}
    with editing(make(f"components:\n  a: {first}\n  b: {second}\n", beside)) as client:
        before = looks(tmp_path)
        client.look(component=name)
        client.answering(["component"], "SetKeys", layers=[client.layer(0)["id"]], values=GREEN)
    assert changed(before, tmp_path) == {("duel", name, row, "front") for row in ("fox", "owl", "stag")}


def test_a_built_in_template_is_copied_for_one_side_alone(editing, make, tmp_path):
    tokens = "components:\n  coins: {kind: token, size: 25mm, data: cards.csv, back: token}\n"
    make(tokens, name="other")
    with editing(make(tokens)) as client:
        before = looks(tmp_path)
        for side in ("back", "front"):
            client.look(component="coins", side=side)
            client.edit("SetKeys", layers=[client.layer(1, 2, 0)["id"]], values={"opacity": "0.5"})
            assert {(game, side) for game, _, _, side in changed(before, tmp_path)} == {("duel", side)}
            client.edit("Undo")
    assert not (tmp_path / "templates").exists()


def test_a_spreadsheet_s_design_can_be_changed_and_its_new_column_is_not_printed(editing, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text("name,text,power\nFox,Runs.,1\nOwl,Flies.,2\n")

    def hashes(name):
        return [look for _, look in sorted(looks(tmp_path, tmp_path / name).items())]

    before = hashes("a.csv")
    with editing(tmp_path / "a.csv") as client:
        client.edit("SetKeys", layers=[client.layer(0)["id"]], values={"opacity": "0.5"}, reach="card")
        texts = client.look()["face"]["picture"]
        client.edit("SetKeys", layers=[client.layer(0)["id"]], values={"opacity": "1"}, reach="card")
        assert hashes("a.csv") == before
        assert client.look()["face"]["picture"] != texts
    assert hashes("b.csv") == before


def test_another_game_is_named_and_changes_only_if_it_is_chosen(editing, make, tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/dot.yaml").write_text(f"- {DOT}\n")
    make(deck("front: dot", "title: Second\n"), name="other")
    with editing(make(deck("front: dot"))) as client:
        before, edit = looks(tmp_path), {"layers": [client.layer(0)["id"]], "values": GREEN}
        assert "'Second', it changes the front of cards" in choices(client.prompt("SetKeys", **edit))["shared"]
        assert "'Second'" in client.prompt("SetKeys", **edit, reach="shared")["text"]
        client.answering(["shared"], "SetKeys", **edit)
        assert {game for game, *_ in changed(before, tmp_path)} == {"duel", "other"}
        client.edit("Undo")
        client.answering(["component"], "SetKeys", **edit)
        assert changed(before, tmp_path) == FRONTS


@pytest.mark.parametrize("what", ["cell", "colour"])
def test_any_edit_of_another_game_s_file_is_asked_about(editing, make, tmp_path, files, what):
    cards = "kind: card\ndata: cards.csv\nfront: [{text: $name, in: safe, color: ink}]\n"
    make("title: Second\ntheme: ../duel/theme.yaml\ncomponents: {cards: ../duel/deck.yaml}\n", name="other")
    beside = {"theme.yaml": "colors: {ink: red}\n", "deck.yaml": cards}
    with editing(make("theme: theme.yaml\ncomponents: {cards: deck.yaml}\n", beside)) as client:
        before, written = looks(tmp_path), files()
        name, edit = {
            "cell": ("SetCells", {"cells": [{"row": client.row_ids()[0], "column": "name", "text": "FOX"}]}),
            "colour": ("SetValue", {"path": ["colors", "ink"], "value": "blue"}),
        }[what]
        assert "'Second'" in client.prompt(name, **edit)["text"]
        for answer, games in {"component": {"duel"}, "shared": {"duel", "other"}}.items():
            client.answering([answer], name, **edit)
            assert {game for game, *_ in changed(before, tmp_path)} == games
            client.edit("Undo")
            assert files() == written


def test_other_games_are_not_loaded_at_each_edit_but_their_changes_are_seen(editing, make, monkeypatch):
    loads, load_game = [], sharing.load_game
    monkeypatch.setattr(sharing, "load_game", lambda *given, **named: loads.append(1) or load_game(*given, **named))
    other = make(deck(f"front: [{DOT}]"), name="other")
    with editing(make(deck("front: dot"), {"dot.yaml": f"- {DOT}\n"})) as client:
        dot = [client.layer(0)["id"]]
        for x in "123":
            client.edit("SetKeys", layers=dot, values={"x": x})
        assert len(loads) == 1
        other.write_text(deck("front: ../duel/dot"))
        client.prompt("SetKeys", layers=dot, values={"x": "4"})


def test_a_bundled_game_is_copied_whole_with_its_private_copy(editing, tmp_path):
    with editing(BUNDLED / "components/all-systems-down/game.yaml") as client:
        client.look(component="box", side="top")
        client.answering(["component"], "SetKeys", layers=[client.layer(0)["id"]], values={"opacity": "0.5"})
    game = cutsheet.load(tmp_path / "components/all-systems-down")
    assert [game.components["box"].faces[side].name.partition("/")[2] for side in ("top", "side")] == [
        "box-top",
        "box-side",
    ]


def test_words_for_a_column_s_text_go_into_this_card_s_cell(client, game):
    title = [client.layer(3, 0)["id"]]
    client.edit("SetKeys", layers=title, values={"text": "Idea"}, was={"text": "Insight"})
    assert "Idea;" in game.with_name("spells.csv").read_text() and "text: $name" in game.read_text()
    assert "'Idea'" in client.prompt("SetKeys", layers=title, values={"text": "Wit"}, was={"text": "Insight"})["text"]
    over_formula = client.prompt("SetKeys", layers=title, values={"text": "Wit"}, was={"text": "$name"})
    assert list(choices(over_formula)) == ["card", "component"]


@pytest.mark.parametrize(
    ("key", "typed", "saved"),
    [
        ("size", "12,5", "12.5pt"),
        ("size", "4 mm", "4mm"),
        ("x", "-2,5", "-2.5mm"),
        ("x", "0", "0"),
        ("rotate", "1,5", "1.5"),
        ("text", "12,5", "12,5"),
    ],
)
def test_typed_numbers_are_understood(editing, make, key, typed, saved):
    with editing(make(deck("front: [{text: a, in: safe}]"))) as client:
        receipt = client.edit("SetKeys", layers=[client.layer(0)["id"]], values={key: typed})
        assert (client.layer(0)["values"][key]["text"], receipt["savedAs"] or typed) == (saved, saved)


def test_a_wrong_value_is_refused_by_the_name_of_its_control(client, files):
    before, text = files(), [client.layer(3, 1)["id"]]
    assert client.refused("SetKeys", layers=text, values={"size": "big"}) == "Font size: 'big' is not a length"
    for key in ("valign", "font", "color"):
        assert "`" not in client.refused("SetKeys", layers=text, values={key: "wrong"})
    assert files() == before


@pytest.mark.parametrize("way", ["a partial of a template", "an aliased face", "an aliased group", "a style"])
def test_drags_of_a_shared_node_ask_at_most_once(editing, make, tmp_path, way):
    text, beside, address = SHARED[way]
    with editing(make(text, beside)) as client:
        before, drag = looks(tmp_path), {"layers": [client.layer(*address)["id"]], "by": [1, 0.5]}
        for answer in ("component", "card"):
            start = client.layer(*address)["boxes"][0]["box"][0]
            first = client.edit("MoveNodes", expect=None, **drag, reach="card" if answer == "card" else None)
            if first.get("prompt"):
                client.edit("MoveNodes", answers={first["prompt"]["topic"]: answer}, **drag)
            for _ in range(2):
                client.edit("MoveNodes", **drag)
            assert client.layer(*address)["boxes"][0]["box"][0] == pytest.approx(start + 3)
            assert changed(before, tmp_path) == (FRONTS if answer == "component" else {min(FRONTS)})
            client.undo_all()


@pytest.mark.parametrize(
    "data", ["cards.csv", "{file: cards.csv}", "[{name: Fox, tint: red}, {name: Owl, tint: blue}]"]
)
def test_a_built_in_front_does_not_print_the_column_that_one_card_gets(editing, make, tmp_path, data):
    with editing(make(f"components:\n  cards:\n    kind: card\n    data: {data}\n")) as client:
        before, edit = looks(tmp_path), {"layers": [client.layer(0)["id"]], "reach": "card"}
        client.edit("SetKeys", values={"opacity": "0.5"}, **edit)
        assert changed(before, tmp_path) == {min(FRONTS)}
        client.edit("SetKeys", values={"opacity": "1"}, **edit)
        assert not changed(before, tmp_path)


def test_one_card_is_not_offered_where_it_cannot_be_done(editing, make):
    text = f"components:\n  cards: {{kind: card, data: {{rows: [{{name: a}}], for: {{n: [1, 2]}}}}, front: [{DOT}]}}\n"
    with editing(make(text)) as client:
        prompt = client.prompt("SetKeys", layers=[client.layer(0)["id"]], values=GREEN, reach="card")
    assert (list(choices(prompt)), "made from one row" in prompt["text"]) == (["component"], True)


def test_a_column_that_other_keys_read_is_left_alone_by_one_card_s_change(editing, make, tmp_path):
    face = "[{shape: rect, fill: $tint}]"
    with editing(game := make(deck(f"front: {face}\nback: {face}"))) as client:
        before = looks(tmp_path)
        client.answering(["card"], "SetKeys", layers=[client.layer(0)["id"]], values=GREEN)
    assert changed(before, tmp_path) == {min(FRONTS)} and "Fox,red,#00ff00" in game.with_name("cards.csv").read_text()


def test_a_place_that_has_gone_is_still_shown_with_its_columns(client):
    for place in ({"component": "spells", "side": "top"}, {"component": "gone"}):
        assert client.look(**place)["face"]["layers"][0]["values"]["fill"]["column"] == "tint"
