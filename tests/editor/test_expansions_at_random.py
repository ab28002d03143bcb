"""Random edits of a base game and of its expansion, with random answers: the other game fares as the question said."""

import random

import pytest
from editing import new_id, serving
from reaching import choices
from support import write_game

import cutsheet
from cutsheet.changes.hashing import piece_hash, scene_hash
from cutsheet.commands.prepare import check_the_rest, prepare
from cutsheet.core.diagnostics import GameError, Report
from cutsheet.documents.rulebook import read_rulebook
from cutsheet.game.load import load_game

DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0H2V2Z"/></svg>'
BASE = """\
title: Base
theme: palette.yaml
rules: {hand: 5, spare: 1}
colors: {ink: "#112233"}
styles: {heading: {size: 12pt, color: ink}}
keywords: {Guard: {style: bold, reminder: Blocks.}}
templates:
  plan: [{text: "${components.map.width} ${tables.roads.old.toll}", in: safe}]
tables:
  towns: towns.csv
  goods: {file: goods.csv, columns: {twice: "${toll * 2}"}}
  roads:
    - {id: old, toll: 1}
    - {id: new, toll: 2}
components:
  cards: {kind: card, data: cards.csv, front: face, back: plan}
  map: {kind: board, title: Map, size: 90mm x 60mm, front: [{text: "${tables.towns.rye.toll}", in: safe}]}
  coins: coins.yaml
  book: {kind: rulebook, source: book.md}
  ads: {kind: card, front: [{piece: map, width: 3cm}]}
"""
BESIDE = {
    "palette.yaml": "colors: {sea: blue}\n",
    "face.yaml": """\
- {text: "Guard $toll ${rules.hand} ${components.map.height}", style: heading, in: safe}
- {text: "${tables.towns.rye.toll} ${tables.goods.wool.twice}", color: sea, y: 3cm}
- {image: $art, y: 5cm, height: 9mm}
""",
    "coins.yaml": "kind: token\nsize: 2cm\ndata: coins.csv\nfront: coin\n",
    "coin.yaml": "- {text: $toll, in: safe, color: ink}\n",
    "coins.csv": "id,toll\nlow,1\nhigh,5\n",
    "cards.csv": "id,toll,art\nfox,1,dot.svg\nowl,2,dot.svg\n",
    "towns.csv": "id,toll\nrye,1\nely,2\n",
    "goods.csv": "id,toll\nwool,3\nfish,4\n",
    "book.md": "# Play\n\nDraw ${rules.hand}.\n\n![](dot.svg)\n",
    "dot.svg": DOT,
}
MORE = """\
title: More
theme: ../base/game.yaml
rules: [../base/game.yaml, {hand: "${rules.hand + 1}"}]
tables: ../base/game.yaml
components:
  cards: {kind: card, data: ../base/cards.csv, front: ../base/face, back: plan}
  map: {kind: board, title: Map, size: 80mm x 50mm, front: [{text: "${tables.roads.new.toll}", in: safe}]}
  coins: ../base/coins.yaml
  book: {kind: rulebook, source: ../base/book.md}
"""


def make(tmp_path, folder="components"):
    base = write_game(tmp_path / folder / "base", BASE, BESIDE)
    return {"base": base, "more": write_game(base.parent.parent / "more", MORE, {})}


def printed(path):
    """Its looks, and how many mistakes it has."""
    try:
        check_the_rest(prepared := prepare(path))
    except GameError:
        return None, 1000
    books = [read_rulebook(prepared.layout, each) for each in prepared.components if each.kind.is_document]
    looks = [*map(piece_hash, prepared.pieces), *(book.digest(scene_hash) for book in books)]
    return looks, sum(each.severity == "error" for each in prepared.report.problems)


def contents(path):
    return {file: file.read_bytes() for file in path.parent.rglob("*") if file.is_file()}


def table_edits(client, rng):
    for component, table in [("cards", ""), ("coins", ""), ("cards", "towns"), ("cards", "goods"), ("cards", "roads")]:
        shown = client.look(component=component, table=table)["gameTable" if table else "table"]
        first, last = shown["rows"][0]["id"], shown["rows"][-1]["id"]
        cell = {"row": first, "column": "toll", "text": str(rng.randrange(10, 99))}
        for name, details in [
            ("SetCells", {"cells": [cell]}),
            *rng.sample(
                [
                    ("SetCells", {"cells": [cell | {"column": "id", "text": "other"}]}),
                    ("DuplicateRows", {"rows": [last], "new": [new_id()]}),
                    ("RemoveRows", {"rows": [first]}),
                    ("MoveRows", {"rows": [first], "by": 1}),
                    ("AddColumn", {"title": "note"}),
                    ("RemoveColumn", {"column": "toll"}),
                    ("RenameColumn", {"column": "toll", "title": "fee"}),
                ],
                k=1,
            ),
        ]:
            yield client.place, name, details | {"table": table}


def design_edits(client, rng):
    for component, side in [("cards", "front"), ("cards", "back"), ("coins", "front")]:
        client.look(component=component, side=side)
        layers = [client.layer(0)["id"]]
        yield client.place, "SetKeys", {"layers": layers, "values": {"size": f"{rng.randrange(6, 9)}pt"}}
        yield client.place, "DeleteNodes", {"layers": layers}
        yield client.place, "AddNode", {"kind": rng.choice(["text", "places"]), "new": new_id()}
        yield client.place, "MakeStyle", {"layer": layers[0], "name": "plain"}


def game_edits(client, rng):
    for name in ("cards", "map", "coins", "book"):
        yield {"component": name}, "RenameComponent", {"component": name, "name": "island"}
        yield {"component": name}, "DuplicateComponent", {"component": name}
        yield {"component": name}, "DeleteComponent", {"component": name}
    place = {"component": "cards"}
    yield place, "AddComponent", {"starter": client.call("offers")["componentStarters"][0]["name"]}
    yield {"component": "book"}, "WriteDocument", {"was": BESIDE["book.md"], "text": BESIDE["book.md"] + "\nWin.\n"}
    yield {"component": "coins"}, "SetValue", {"path": ["components", "coins", "size"], "value": "3cm"}
    yield place, "RenameRule", {"path": [rng.choice(["hand", "spare"])], "name": "held"}
    yield place, "SetValue", {"path": ["rules", "bonus"], "value": "1", "new": True}
    for path, value in [
        ("title", "Other"),
        ("rules hand", "9"),
        ("colors ink", "red"),
        ("colors sea", "red"),
        ("styles heading size", "7pt"),
        ("keywords Guard style", "italic"),
    ]:
        yield place, "SetValue", {"path": path.split(), "value": value}
        yield place, "SetValue", {"path": path.split()[:2], "value": None}


def answered(client, rng, name, details):
    """Gives all that the user was told and has agreed to, or None if the edit is refused at once."""
    answers, told = {}, ""
    while True:
        try:
            prompt = client.edit(name, answers=answers, expect=None, **details).get("prompt")
        except AssertionError as refusal:
            assert "component" not in answers.values() and "problems" in str(refusal), (name, details)
            return None
        if prompt is None:
            return told
        answers[prompt["topic"]] = key = rng.choice(list(choices(prompt)))
        told += f"{choices(prompt)[key]} "


@pytest.mark.parametrize("edits", [table_edits, design_edits, game_edits])
@pytest.mark.parametrize(("mine", "folder"), [("base", "components"), ("more", "components"), ("more", "anywhere")])
def test_the_other_game_fares_as_was_said(tmp_path, mine, folder, edits):
    games, rng = make(tmp_path, folder), random.Random(f"{mine} {folder}")
    theirs = next(name for name in games if name != mine)
    before, written, done = printed(games[theirs]), contents(games[theirs]), 0
    assert before[1] == 0
    with serving(games[mine]) as client:
        for place, name, details in rng.sample(list(edits(client, rng)), k=10):
            client.look(**place)
            if (told := answered(client, rng, name, details)) is None:
                continue
            case, done = (place, name, details, told), done + 1
            now, is_named = printed(games[theirs]), f"'{theirs.title()}'" in told
            assert contents(games[theirs]).keys() == written.keys(), case
            assert is_named or (now, contents(games[theirs])) == (before, written), case
            assert (now[1] > 0) == (f"'{theirs.title()}' could not be printed" in told), case
            if mine == "more":
                assert_still_builds_on(games)
            if "Component" in name and name != "DeleteComponent":
                assert printed(games[mine])[1] == 0, case
            client.undo_all()
    assert done > 5


def assert_still_builds_on(games):
    """What the base game gains in each section arrives in the expansion."""
    text = games["base"].read_text()
    for section, entry in [("rules", "late: 7"), ("colors", "late: red"), ("keywords", "Late: bold")]:
        games["base"].write_text(games["base"].read_text().replace(f"{section}: {{", f"{section}: {{{entry}, "))
    games["base"].write_text(games["base"].read_text().replace("tables:\n", "tables:\n  late: [{id: a}]\n"))
    game = load_game(games["more"], Report())
    games["base"].write_text(text)
    assert game.rules["late"] == 7 and "late" in game.theme.colors and "late" in game.tables
    assert "Late" in game.theme.written_keywords


@pytest.mark.parametrize("table", ["towns", "goods", "roads"])
def test_an_expansion_takes_one_table_and_leaves_the_rest(tmp_path, table):
    games = make(tmp_path)
    with serving(games["more"]) as client:
        row = client.look(component="cards", table=table)["gameTable"]["rows"][0]["id"]
        client.answering(["component"], "SetCells", table=table, cells=[{"row": row, "column": "toll", "text": "8"}])
        client.edit("SetCells", table=table, cells=[{"row": row, "column": "toll", "text": "9"}])
    assert [cutsheet.load(games[name]).tables[table][0].cells["toll"] == 9 for name in games] == [False, True]
    assert {path.name for path in contents(games["more"])} == {"game.yaml", *[f"{table}.csv"] * (table != "roads")}
    assert games["more"].read_text().startswith(MORE.partition("tables:")[0])


@pytest.mark.parametrize("folder", ["components", "anywhere"])
def test_a_base_games_components_are_its_own_affair(tmp_path, folder):
    games = make(tmp_path, folder)
    before = printed(games["more"])
    with serving(games["base"]) as client:
        client.edit("DuplicateComponent", component="map")
        client.edit("DeleteComponent", component="map-copy")
        for answer, title in {"keep": "Map", "follow": "Island"}.items():
            client.answering([answer], "RenameComponent", component="map", name="island")
            assert f"island: {{kind: board, title: {title}," in games["base"].read_text()
            assert printed(games["more"]) == before and cutsheet.check(games["base"]).ok
            client.edit("Undo")
        assert [each["title"] for each in client.call("offers")["games"]] == ["Base", "More"]
        client.game = "more"
        assert client.call("start")["game"]["name"] == "more"


def test_a_change_that_would_break_the_other_game_says_so(tmp_path):
    with serving(make(tmp_path)["more"]) as client:
        client.look(component="cards", side="back")
        edit = {"kind": "places", "new": new_id()}  # whose tables would be the expansion's alone
        answers = {client.prompt("AddNode", **edit)["topic"]: "shared"}
        assert "'Base' could not be printed" in choices(client.prompt("AddNode", answers=answers, **edit))["shared"]
