"""The causes of changes that come from tables, from other components' rows and from renamed columns."""

from dataclasses import replace

import pytest
from support import write_game

from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.prepare import prepare

GAME = """
rules: {toll: 2}
tables: {places: places.csv, routes: routes.csv}
keywords: {Guard: {style: bold, reminder: Foes attack it first.}}
components:
  ships: {kind: token, size: 20mm, data: ships.csv, count: 0, front: []}
  map:
    kind: board
    size: 150mm
    front:
      - places: ${tables.places}
        routes: ${tables.routes}
        on-route: [{text: "${item.toll}", at: center}]
        each: [{text: "${item.name}", at: center}]
  fleet: {kind: board, size: 90mm, front: [{column: [{for: s in components.ships.rows, text: "${s.name}"}]}]}
  deeds:
    kind: card
    data: deeds.csv
    front: [{column: [{text: "${tables.places[town].name}"}, {text: $worth}, {text: $text, reminders: true}]}]
  plain: {kind: card, data: plain.csv}
"""
FILES = {
    "places.csv": "id,name,x,y,note,gold\nrye,Rye,30,30,old,1\nlydd,Lydd,100,90,new,2\n",
    "routes.csv": "from,to,toll\nrye,lydd,${rules.toll}\n",
    "ships.csv": "id,name\ncog,Cog\n",
    "deeds.csv": "id,town,worth,text\na,rye,${tables.places.rye.gold},Guard\nb,lydd,5,Draw.\n",
    "plain.csv": "name,speed\nOx,3\n",
}
RYE = "cell name of rye in places was edited"


def snapshot(folder):
    prepared = prepare(folder)
    return take_snapshot(prepared.layout, prepared.pieces)


@pytest.mark.parametrize(
    ("file", "edits", "causes"),
    [
        ("places.csv", {"Rye": "Deal"}, {"map": [RYE], "a": [RYE]}),
        ("places.csv", {"Rye": "Deal", "new": "odd"}, {"map": [RYE], "a": [RYE]}),
        (
            "places.csv",
            {"Rye": "Deal", "Lydd": "Ash"},
            {"map": ["cell name of rye and lydd in places was edited"], "a": [RYE], "b": [RYE.replace("rye", "lydd")]},
        ),
        ("places.csv", {",100,": ",110,"}, {"map": ["cell x of lydd in places was edited"]}),
        ("places.csv", {"old,1": "old,7"}, {"a": ["cell gold of rye in places was edited"]}),
        ("places.csv", {"new,2\n": "new,2\nash,Ash,60,120,,3\n"}, {"map": ["row ash was added to places"]}),
        ("routes.csv", {"${rules.toll}": "9"}, {"map": ["cell toll of line 2 in routes was edited"]}),
        ("routes.csv", {"toll\n": "toll\nrye,lydd,7\n"}, {"map": ["line 2 was added to routes"]}),
        ("game.yaml", {"toll: 2": "toll: 3"}, {"map": ["rules.toll: 2 -> 3"]}),
        ("ships.csv", {"Cog": "Hulk"}, {"fleet": ["cell name of cog in ships was edited"]}),
        (
            "ships.csv",
            {"cog,Cog": "hoy,Hoy"},
            {"fleet": ["row hoy was added to ships", "row cog was removed from ships"]},
        ),
        ("plain.csv", {"speed": "pace"}, {"ox": ["column speed was renamed pace"]}),
        ("game.yaml", {"first.": "last."}, {"a": ["the reminder of Guard was edited"]}),
    ],
)
def test_each_changed_piece_has_its_cause(tmp_path, file, edits, causes):
    write_game(tmp_path, GAME, FILES)
    before = snapshot(tmp_path).inventory
    text = (tmp_path / file).read_text(encoding="utf-8")
    for old, new in edits.items():
        text = text.replace(old, new)
    (tmp_path / file).write_text(text, encoding="utf-8")
    assert {change.id: list(change.causes) for change in snapshot(tmp_path).since(before).listed} == causes


def test_a_renamed_column_of_a_table_is_named(tmp_path):
    game = """
    tables: {towns: towns.csv}
    components: {map: {kind: board, size: 90mm, front: [{for: t in tables.towns, text: "${t.tax | default('-')}"}]}}
    """
    before = snapshot(write_game(tmp_path, game, {"towns.csv": "id,tax\nrye,4\n"})).inventory
    [change] = snapshot(write_game(tmp_path, game, {"towns.csv": "id,levy\nrye,4\n"})).since(before).listed
    assert change.causes == ("column tax of towns was renamed levy",)


def test_a_removed_row_does_not_go_by_an_id_that_nobody_wrote(tmp_path):
    before = snapshot(
        write_game(tmp_path, GAME, FILES | {"routes.csv": FILES["routes.csv"] + "rye,lydd,8\n"})
    ).inventory
    [change] = snapshot(write_game(tmp_path, GAME, FILES)).since(before).listed
    assert change.causes == ("a row was removed from routes",)


def test_a_record_without_rows_says_so(tmp_path):
    before = snapshot(write_game(tmp_path, GAME, FILES)).inventory
    inputs = {
        name: {k: v for k, v in own.items() if not k.startswith("rows of")} for name, own in before.inputs.items()
    }
    now = snapshot(write_game(tmp_path, GAME, FILES | {"ships.csv": "id,name\ncog,Hulk\n"}))
    [change] = now.since(replace(before, inputs=inputs)).listed
    assert change.causes == ("it reads ships, whose earlier rows were not recorded",)


def test_a_renamed_place_is_one_cause_and_a_new_table_is_named(tmp_path):
    game = """
    tables: {places: places.csv, routes: routes.csv, more: more.csv}
    components: {map: {kind: board, size: 150mm, front: [{places: "${tables.places}", routes: "${tables.routes}"}]}}
    """
    files = {
        "places.csv": "id,name,x,y\np1,Rye,30,30\np2,Lydd,100,90\n",
        "routes.csv": "from,to,toll\nRye,Lydd,1\n",
        "more.csv": "id,name,x,y\np3,Ash,60,120\n",
    }
    write_game(tmp_path, game, files)
    before = snapshot(tmp_path).inventory
    write_game(tmp_path, game, {name: text.replace("Rye", "Deal") for name, text in files.items()})
    assert snapshot(tmp_path).since(before).changed[0].causes == ("cell name of p1 (Deal) in places was edited",)
    write_game(tmp_path, game.replace("tables.places", "tables.places + tables.more"), files)
    assert "it now reads the rows of more" in snapshot(tmp_path).since(before).changed[0].causes


RENAMING = """
tables: {towns: towns.csv}
components:
  map:
    kind: board
    size: 90mm
    data: map.csv
    front:
      - {image: ground.svg}
      - {text: "cost ${cost + 1}", if: cost > 0}
      - {for: t in tables.towns, text: "${t.tax} $game.title", y: 30mm}
"""
GROUND = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{}"/></svg>'


@pytest.mark.parametrize(
    ("edit", "causes"),
    [
        (("ground.svg", '"4"', '"5"'), ("picture ground.svg was edited",)),
        (("map.csv", "m,2", "m,3"), ("cell price was edited",)),
        (("towns.csv", "rye,4", "rye,6"), ("cell title of rye in towns was edited",)),
    ],
)
def test_a_column_that_is_renamed_in_the_template_too_is_no_cause(tmp_path, edit, causes):
    files = {"towns.csv": "id,tax\nrye,4\nash,1\nlydd,7\n", "map.csv": "id,cost\nm,2\n", "ground.svg": GROUND.format(4)}
    before = snapshot(write_game(tmp_path, RENAMING, files)).inventory
    game = RENAMING.replace("{cost", "{price").replace("cost >", "price >").replace("t.tax", "t.title")
    files = {name: text.replace("cost", "price").replace("tax", "title") for name, text in files.items()}
    files[edit[0]] = files[edit[0]].replace(*edit[1:])
    assert snapshot(write_game(tmp_path, game, files)).since(before).changed[0].causes == causes
    moved = snapshot(write_game(tmp_path, game.replace("30mm", "40mm"), files))
    assert "front template was edited" in moved.since(before).changed[0].causes
