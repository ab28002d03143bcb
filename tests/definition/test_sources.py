"""Every value leads back to the characters or the cell that gave it."""

from pathlib import Path

import openpyxl
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import write_game

from cutsheet import load
from cutsheet.commands.prepare import prepare
from cutsheet.definition.sources import Cell
from cutsheet.definition.yamltree import Map, Scalar, Seq, parse_yaml

WORDS = st.text("ab 7é🔥:,'\"\n[{-", max_size=12)
TREES = st.recursive(
    WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("abc", min_size=1), inner, max_size=3)
)


def plain(node):
    if isinstance(node, Scalar):
        return node.text
    return list(map(plain, node.items)) if isinstance(node, Seq) else {k: plain(v) for k, v in node.entries.items()}


def nodes_of(node, path=()):
    yield path, node
    inner = node.entries.items() if isinstance(node, Map) else enumerate(node.items) if isinstance(node, Seq) else ()
    for step, child in inner:
        yield from nodes_of(child, (*path, step))


def with_value(tree, path, value):
    if not path:
        return value
    copy = tree.copy()
    copy[path[0]] = with_value(tree[path[0]], path[1:], value)
    return copy


@given(TREES, st.sampled_from([True, False, None]), st.sampled_from([None, '"', "'"]), st.sampled_from(["\n", "\r\n"]))
def test_replacing_a_values_range_changes_that_value_alone(tree, flow, quotes, line_end):
    dumped = yaml.dump([{"top": tree}], default_flow_style=flow, default_style=quotes, allow_unicode=True, width=20)
    text = f"# ünï 🔥\n{dumped}# the end\n".replace("\n", line_end)
    for path, node in nodes_of(parse_yaml(text, Path("a.yaml"))):
        span = node.source.place.within(text)
        edited = text[: span.start] + " 'new'" + text[span.stop :] if path else text
        if path and not text[span].startswith("-"):  # a list without brackets may start in its key's own column
            assert plain(parse_yaml(edited, Path("a.yaml"))) == with_value([{"top": tree}], path, "new")
        assert text[span] == text[span].strip() and "#" not in text[span]


GAME = """
rules:
  hand: 5   # cards
styles:
  loud: &loud {bold: true, size: 14pt}
  louder: {style: loud, case: upper}
templates:
  badge: [{id: badge, text: $cost, at: top-right, color: "#ff0000"}]
components:
  cards:
    kind: card
    data:
      file: DATA
      columns: {twice: "${cost * 2}"}
    front:
      - {id: title, text: $name, style: louder, at: top-left}
      - {id: shout, text: Hey, <<: *loud, at: center}
      - {id: picked, text: Ho, style: "${'loud'}", at: left}
      - use: badge
      - at: bottom
        italic: yes
        column: [{id: note, text: small}]
"""
CSV = 'A title\n\nname,// mine,cost,name_fr\n"Two\nlines",x,1,\nBolt,y,2,Éclair\n'


def written(source):
    text = source.place.start.file.read_bytes().decode()
    return text[source.place.within(text)], [(step.kind, step.name, step.pos.line) for step in source.via]


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path, GAME.replace("DATA", "cards.csv"), {"cards.csv": CSV})


def test_a_nodes_value_tells_which_style_alias_partial_or_container_gave_it(game):
    layout = prepare(game).layout
    cards = layout.components["cards"]
    boxes = layout.face(cards, "front", cards.outline, cards.safe, cards.rows[1]).boxes
    nodes = {box.origin.settings["id"].value: box.origin for box in boxes if "id" in box.origin.settings}
    assert written(nodes["title"].source_of("text")) == ("$name", [])
    assert written(nodes["title"].source_of("case")) == ("upper", [("style", "louder", 15)])
    assert written(nodes["title"].source_of("size")) == ("14pt", [("style", "loud", 5), ("style", "louder", 15)])
    assert written(nodes["shout"].source_of("size")) == ("14pt", [("alias", "loud", 16)])
    assert written(nodes["picked"].source_of("size")) == ("14pt", [("style", "loud", 17)])
    assert written(nodes["badge"].source_of("color")) == ('"#ff0000"', [("partial", "badge", 18)])
    assert written(nodes["note"].source_of("italic")) == ("yes", [("container", "column", 19)])
    assert written(nodes["note"].node.source) == ("{id: note, text: small}", [])
    assert nodes["note"].source_of("size").place is None  # a default


def test_rules_and_settings_know_their_place_unless_overridden(game):
    assert written(load(game).source_of("rules", "hand")) == ("5", [])
    assert written(load(game).components["cards"].settings.source_of("kind")) == ("card", [])
    source = load(game, overrides={"rules.hand": 6}).source_of("rules", "hand")
    assert (source.place, source.via[0].kind) == (None, "override")


def test_a_cell_knows_its_row_and_column(game, tmp_path):
    file = tmp_path / "cards.csv"
    first, second = load(game).components["cards"].rows
    assert (first.sources["name"].place, second.sources["cost"].place) == (
        Cell(file, "", 4, 1, 3),
        Cell(file, "", 6, 3, 3),
    )
    assert written(second.sources["twice"]) == ('"${cost * 2}"', [])
    french = load(game, language="fr").components["cards"].rows
    assert [row.sources["name"].place for row in french] == [Cell(file, "", 4, 1, 3), Cell(file, "", 6, 4, 3)]


def test_a_workbooks_cell_knows_its_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Spells"
    for row in ([None, "name", "cost"], [None, "Bolt", 2]):
        book.active.append(row)
    book.save(file := tmp_path / "cards.xlsx")
    for game in (write_game(tmp_path, GAME.replace("DATA", "cards.xlsx")), file):
        assert load(game).components["cards"].rows[0].sources["cost"].place == Cell(file, "Spells", 2, 3, 1)
