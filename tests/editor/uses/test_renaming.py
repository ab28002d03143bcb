"""A column or a rule is renamed along with its uses, and nowhere else."""

import json
import random

import openpyxl
import pytest
from support import write_game

import cutsheet
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.prepare import prepare
from cutsheet.commands.scaffold.workspace import starters
from cutsheet.editor.starters import add_game
from cutsheet.game.locate import bundled_games

# «cost» and «hand» stand where the name is to change. Wherever they stand plain, they are to stay.
GAME = """\
rules:
  «hand»: 5   # hand
  double: ${rules.«hand» * 2}
  words: a hand of $rules.hand
  deep: {hand: 1, sum: "${rules['«hand»'] + rules.deep.hand}"}
constraints:
  - rules.«hand» > 2
  - check: >-
      components.spells.rows | selectattr('«cost»') | list | length
      < rules.«hand»
    message: the hand of ${rules.«hand»} is small for the cost
styles:
  priced: {size: "${8 + «cost»}pt"}
  unused: {size: "${rules.«hand» + 5}pt"}
templates:
  badge:
    inputs: {label: $«cost»}
    let: {twice: "${«cost» * 2}", cost: 1, all: "${rules.deep}"}
    nodes: [{text: "$label $twice $cost ${row.«cost»} ${all.hand}", y: 60mm}]
  given: [{text: $cost, y: 70mm}]
components:
  spells:
    kind: card
    data:
      file: spells.csv
      where: «cost» < 9 and name != 'cost'
      columns: {total: "${«cost» + cost_max}"}
      skip-columns: [«cost»]
    front:
      # $cost
      - {text: "$«cost» $cost_max $$cost cost ${'cost $cost'} ${row['«cost»']} ${row.get('«cost»', 0)}", style: priced}
      - {text: $name, if: '$«cost» > 1 and "cost" != name', y: 20mm}
      - {text: '${cost}', for: cost in 1..$«cost», y: 30mm}
      - {text: '$item ${piece.count}', for: «cost», y: 40mm}
      - text: |
          $effect
          ${ «cost»|string ~ rules.get("«hand»") } $rules.«hand».
        y: 45mm
      - {use: badge}
      - {use: given, with: {cost: $«cost»}}
      - y: 74mm
        size: 5pt
        table:
          - [$«cost», {text: $cost, for: cost in 1..2, if: rules.«hand» > 1}]
          - {for: each in components.coins.rows, if: «cost» > 0, row: [$each.cost, $«cost»]}
  copies: {kind: card, data: spells.csv, front: [{text: $«cost»}]}
  coins:
    kind: card
    data: [{cost: 1, text: "${rules.«hand»} cost"}]
    front:
      - {text: $cost $text}
      - {text: '${each.«cost»}', for: each in components.spells.rows | sort(attribute='«cost»'), y: 20mm}
      - {table: [[{text: $each.«cost», for: each in components.spells.rows}]], y: 40mm}
  book: {kind: rulebook, source: rules.md}
"""
FILES = {
    "spells.csv": "name;«cost»;cost_max;effect\r\nEmber;2;3;Draw ${rules.«hand»}, at a cost\r\n"
    'Hidden;9;9;"${rules.«hand»}; hand"\r\n',
    "rules.md": """\
# The hand\r
\r
`${rules.hand}` is ${rules.«hand»}, \\${rules.hand} and ${components.spells.rows[0].«cost»}. <!-- ${rules.hand} -->\r
\r
    ${rules.hand}\r
\r
> ```table\r
> for: card in components.spells.rows\r
> columns:\r
>   cost: "**${card.«cost»}** of ${rules.«hand»}, $rules.hand"\r
> ```\r
""",
}


def spelled(text, cost="cost", hand="hand"):
    return text.replace("«cost»", cost).replace("«hand»", hand)


def printed(game):
    prepared = prepare(game)
    inventory = take_snapshot(prepared.layout, prepared.pieces).inventory
    return inventory.pieces, inventory.rulebooks, len(prepared.report.problems)


@pytest.mark.parametrize(
    ("edit", "details", "names"),
    [
        ("RenameColumn", {"column": "cost", "title": "mana_price"}, {"cost": "mana_price"}),
        ("RenameRule", {"path": ["hand"], "name": "hand size"}, {"hand": "hand_size"}),
    ],
)
def test_just_the_uses_change(editing, tmp_path, files, edit, details, names):
    texts = {"game.yaml": GAME, **FILES}
    for name, text in texts.items():
        (tmp_path / name).write_bytes(spelled(text).encode())
    before = files()
    with editing(tmp_path / "game.yaml") as client:
        layer, rows = client.layer(2)["id"], client.row_ids()
        client.edit(edit, **details)
        for name, text in texts.items():
            assert (tmp_path / name).read_bytes().decode() == spelled(text, **names)
        assert (client.layer(2)["id"], client.row_ids()) == (layer, rows)
        client.edit("Undo")
    assert files() == before


def game_of(tmp_path, data, front="[{text: $name}]", more="", **files):
    return write_game(
        tmp_path / "g", f"{more}components:\n  cards: {{kind: card, data: {data}, front: {front}}}\n", files
    )


def test_translations_and_the_copies_go_along(editing, tmp_path):
    game = game_of(
        tmp_path, "a.csv", "[{text: $text}]", **{"a.csv": "name,text,text_fr,text_no,count\nA,Hi,Salut,1,3\n"}
    )
    before = [printed(cutsheet.load(game, language=language)) for language in ("", "fr")]
    with editing(game) as client:
        client.edit("RenameColumn", column="text", title="Rules Text")
        client.edit("RenameColumn", column="count", title="In the box")
    assert game.with_name("a.csv").read_text().startswith("name,Rules Text,Rules Text_fr,text_no,In the box\n")
    assert [printed(cutsheet.load(game, language=language)) for language in ("", "fr")] == before


def test_columns_that_are_worked_out_or_written_in_yaml(editing, tmp_path):
    data = "{rows: [{name: A, n: 1}], for: {suit: [a, b]}, columns: {more: '${n + 1}'}}"
    game = game_of(tmp_path, data, "[{text: $suit $more $n}]")
    with editing(game) as client:
        for column, title in {"suit": "house", "more": "next", "n": "rank"}.items():
            client.edit("RenameColumn", column=column, title=title)
    data = "{rows: [{name: A, rank: 1}], for: {house: [a, b]}, columns: {next: '${rank + 1}'}}"
    assert f"data: {data}, front: [{{text: $house $next $rank}}]" in game.read_text()


@pytest.mark.parametrize(
    ("column", "title", "words"),
    [("power", "Might", "look of 2 pieces of cards"), ("power", "count", "copies: cards from 2 to 5")],
)
def test_it_asks_before_it_changes_what_is_printed(editing, tmp_path, files, column, title, words):
    game = write_game(tmp_path, "components: {cards: {kind: card, data: a.csv}}", {"a.csv": "name,power\nA,2\nB,3\n"})
    before = files()
    with editing(game) as client:
        assert words in client.prompt("RenameColumn", column=column, title=title)["text"] and files() == before
        client.answering(["yes"], "RenameColumn", column=column, title=title)
    assert title in game.with_name("a.csv").read_text()


@pytest.mark.parametrize(
    ("title", "words"),
    [("2nd", "start with a letter"), ("Name", "already"), ("item", "something else"), ("if", "something else")],
)
def test_a_name_that_cannot_serve_is_refused(editing, tmp_path, files, title, words):
    game = game_of(tmp_path, "[{name: A, n: 2}]", "[{text: '$item of $n', for: 2}]")
    before = files()
    with editing(game) as client:
        assert words in client.refused("RenameColumn", column="n", title=title)
        assert "no longer there" in client.refused("RenameColumn", column="gone", title="x")
        assert "no longer there" in client.refused("RenameRule", path=["gone"], name="x")
    assert files() == before


SHARED = """\
components:
  cards: {kind: card, data: [{name: A, n: 1}], front: face}
  tiles: {kind: card, data: [{name: B, n: 2}], front: face}
"""


@pytest.mark.parametrize(("reach", "copies"), [("component", ["face-cards.yaml", "part-cards.yaml"]), ("shared", [])])
def test_a_design_that_another_component_shares(editing, tmp_path, reach, copies):
    game = write_game(tmp_path, SHARED, {"face.yaml": "- {use: part}\n", "part.yaml": "- {text: $n}\n"})
    before = printed(game)
    with editing(game) as client:
        client.answering([reach], "RenameColumn", column="n", title="rank")
    assert sorted(path.name for path in tmp_path.glob("*-*")) == copies and printed(game) == before
    assert game.read_text().count("rank") == (1 if copies else 2)


def test_another_game_and_a_built_in_template_are_left_alone(editing, tmp_path):
    text = "rules: {hand: 5}\ncomponents:\n  cards: {kind: card, data: [{name: A, n: 1}], front: face}\n"
    text += "  backs: {kind: card, data: [{name: B, back_title: C}], front: [], back: card-back}\n"
    mine, other = (write_game(tmp_path / "components" / name, text, {}) for name in ("mine", "other"))
    (tmp_path / "templates").mkdir()
    (face := tmp_path / "templates/face.yaml").write_text("- {text: $n $rules.hand}\n")
    before = printed(mine), printed(other)
    with editing(mine) as client:
        client.edit("RenameRule", path=["hand"], name="cards_held")
        client.edit("RenameColumn", column="n", title="rank")
        client.look(component="backs")
        client.edit("RenameColumn", column="back_title", title="word")
    assert "back: card-back-backs" in mine.read_text() and mine.with_name("card-back-backs.yaml").exists()
    assert face.read_text() == "- {text: $n $rules.hand}\n" and other.read_text() == text
    assert (printed(mine), printed(other)) == before and not (tmp_path / "templates/card-back.yaml").exists()


def test_a_template_that_is_also_given_the_name_is_parted(editing, tmp_path):
    front = "[{use: badge}, {use: badge, with: {n: 7}, y: 20mm}]"
    game = game_of(tmp_path, "[{name: A, n: 1}]", front, "templates:\n  badge: [{text: $n}]\n")
    before = printed(game)
    with editing(game) as client:
        client.edit("RenameColumn", column="n", title="rank")
    assert "  badge: [{text: $n}]\n  badge-cards: [{text: $rank}]\n" in game.read_text() and printed(game) == before


def test_a_shared_style_keeps_the_old_name_working(editing, tmp_path):
    text = "styles: {big: {size: '${n + 8}pt'}}\n" + SHARED.replace("face", "[{text: $name $n, style: big}]")
    game = write_game(tmp_path, text, {})
    before = printed(game)
    with editing(game) as client:
        client.answering(["component", "keep"], "RenameColumn", column="n", title="rank")
    assert printed(game) == before and "$name $rank" in game.read_text()


def test_uses_in_a_workbook_are_told(editing, tmp_path):
    game = game_of(tmp_path, "a.xlsx", "[{text: $text}]", "rules: {hand: 5}\n")
    book = openpyxl.Workbook()
    for row in (["name", "text"], ["A", "Draw ${rules.hand}"]):
        book.active.append(row)
    book.save(game.with_name("a.xlsx"))
    before = printed(game)
    with editing(game) as client:
        assert "read-only" in client.refused("RenameColumn", column="text", title="words")
        assert "the cells of a.xlsx" in client.prompt("RenameRule", path=["hand"], name="held")["text"]
        client.answering(["keep"], "RenameRule", path=["hand"], name="held")
    assert printed(game) == before and cutsheet.load(game).rules == {"held": 5, "hand": 5}


def rule_paths(rules, path=()):
    for name, value in rules.items():
        yield [*path, name]
        yield from rule_paths(value, (*path, name)) if isinstance(value, dict) else ()


def is_renamed(client, edit, **details):
    """A design that is shared gets parted. A renaming that warns of a change is declined."""
    answers = {}
    while True:
        message = {"number": random.getrandbits(30), "place": client.place, "answers": answers}
        message |= {"edit": {"edit": edit, **details}, "look": {"tab": client.tab, "place": client.place}}
        status, body = client.send("POST", "/api/edit", json.dumps(message), client.credentials)
        assert status in (200, 409), body
        if status == 200 or (prompt := json.loads(body)["prompt"])["topic"] == "result":
            return status == 200
        answers[prompt["topic"]] = prompt["choices"][0]["key"]


@pytest.mark.parametrize("name", list(starters()))
def test_renamed_games_print_as_before(editing, tmp_path, files, name):
    """Only a rule within another may be asked about, as a cell may choose it by its name."""
    is_bundled, chance = name in bundled_games(), random.Random(name)
    game = bundled_games()[name] if is_bundled else add_game(tmp_path, "My Game", name)
    loaded, before = cutsheet.load(game), files()
    wanted, count = printed(loaded), 1 if is_bundled else 2
    columns = [(each.name, column) for each in loaded.components.values() for column in each.rows[0].sources]
    columns, rules = [pair for pair in columns if pair[1] not in ("id", "name")], list(rule_paths(loaded.rules))
    with editing(game) as client:
        for component, column in chance.sample(columns, count):
            client.look(component=component)
            assert is_renamed(client, "RenameColumn", column=column, title=f"New {column} here")
        for path in sorted(chance.sample(rules, min(count, len(rules))), key=len, reverse=True):
            assert is_renamed(client, "RenameRule", path=path, name=f"new_{path[-1]}") or path[1:]
        assert files() != before and printed(client.server.games.named(None).path) == wanted
        client.undo_all()
    assert files() == before
