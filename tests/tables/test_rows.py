import textwrap

import pytest
from support import write_game

from cutsheet import GameError, load
from cutsheet.definition.values import as_text


@pytest.fixture
def game(tmp_path):
    def game(data, csv="", **options):
        head = "rules: {top: 3, fire: 2}\ncomponents:\n  cards:\n    kind: card\n    front: []\n    data:\n"
        body = textwrap.indent(textwrap.dedent(data).strip("\n"), " " * 6)
        return load(write_game(tmp_path, head + body, {"cards.csv": csv}), **options)

    return game


def column(game, name):
    return {row.id: as_text(row.cells[name]) for row in game.components["cards"].rows}


def counts(game):
    return {row.id: row.count for row in game.components["cards"].rows}


@pytest.mark.parametrize("header", ["count", "Qty", " QUANTITY ", "Copies"])
def test_copies_go_by_several_names(game, header):
    assert counts(game("cards.csv", f"Name;{header}\nA;3\nB;\nC;0\nD;2,0\n")) == {"a": 3, "b": 1, "c": 0, "d": 2}


def test_cells_print_as_typed_and_count_as_numbers(game):
    loaded = game("{file: cards.csv, columns: {twice: '${hit_points * 2}'}}", "name;Hit Points\nA;007\nB;1,5\n")
    assert column(loaded, "hit_points") == {"a": "007", "b": "1,5"}
    assert column(loaded, "twice") == {"a": "14", "b": "3"}


def test_only_rules_are_expanded_in_a_cell(game):
    loaded = game("cards.csv", "name,text\nA,Pay $5 or $name for ${rules.fire}\n")
    assert column(loaded, "text") == {"a": "Pay $5 or $name for 2"}
    assert loaded.components["cards"].rows[0].rules == {"rules.fire"}


def test_ids_do_not_depend_on_the_order_of_rows(game):
    lines = ["Orc,big", "Orc,small", "Elf,tall"]
    forwards, backwards = (game("cards.csv", "\n".join(["name,text", *rows])) for rows in (lines, lines[::-1]))
    assert column(forwards, "text") == column(backwards, "text") == {"orc": "big", "orc-2": "small", "elf": "tall"}


def test_suit_by_rank(game):
    loaded = game("for: {suit: [♥, ♠], rank: [A, 2..10, J, Q, K]}")
    assert list(counts(loaded))[:3] == ["♥-a", "♥-2", "♥-3"]
    assert len(counts(loaded)) == 26


def test_generated_rows_take_columns_counts_and_a_filter(game):
    loaded = game("""
        for:
          suit: [{name: Sun, color: red}, {name: Moon, color: blue}]
          rank: -1..${rules.top}
        columns: {count: "${2 if rank == 1 else 1}", label: "$rank of ${suit.name}"}
        where: rank != 0 and (suit.color == 'red' or rank > 2)
    """)
    assert counts(loaded) == {"sun--1": 1, "sun-1": 2, "sun-2": 1, "sun-3": 1, "moon-3": 1}
    assert column(loaded, "label")["moon-3"] == "3 of Moon"
    assert "rules.top" in loaded.components["cards"].rows[0].rules


def test_each_row_of_a_file_is_made_for_each_value(game):
    loaded = game("{file: cards.csv, for: {team: [red, blue]}}", "id,count\npawn,2\nking,1\n")
    assert counts(loaded) == {"pawn-red": 2, "king-red": 1, "pawn-blue": 2, "king-blue": 1}


TRANSLATED = (
    "name,name_pt,Name (pt-BR),type,type_pt\nBus,Autocarro,Ônibus,Road,Estrada\nCar,Carro,,Road,Estrada\nJet,,,Air,Ar\n"
)


def test_a_language_keeps_the_same_pieces_under_the_same_ids(game):
    data = "{file: cards.csv, where: type == 'Road', columns: {label: $type/$name}}"
    assert column(game(data, TRANSLATED), "label") == {"bus": "Road/Bus", "car": "Road/Car"}
    assert column(game(data, TRANSLATED, language="pt-BR"), "label") == {
        "bus": "Estrada/Ônibus",
        "car": "Estrada/Carro",
    }


def test_a_missing_translation_prints_the_original(game):
    loaded = game("cards.csv", TRANSLATED, language="pt")
    assert column(loaded, "name")["jet"] == "Jet"


def test_generated_rows_are_translated(game):
    data = "{for: {suit: [{name: Sun, name_fr: Soleil}]}, columns: {text: '${suit.name}', tip: Hot, tip_fr: Chaud}}"
    loaded = game(data, language="fr")
    assert (column(loaded, "text"), column(loaded, "tip")) == ({"sun": "Soleil"}, {"sun": "Chaud"})


def test_a_filter_that_keeps_nothing_warns(game):
    assert "keeps no row" in str(game("{file: cards.csv, where: type == 'road'}", TRANSLATED).warnings[0])


@pytest.mark.parametrize(
    ("data", "csv", "message"),
    [
        ("cards.csv", "My game\n\nname,count\nA,1\nB,many\n", "cards.csv:5: error: `count`: 'many' is not a number"),
        ("cards.csv", "name,count\nA,1.5\n", "not a whole number"),
        ("cards.csv", "name,qty,copies\nA,1,2\n", "Are the copies in 'qty' or 'copies'"),
        ("cards.csv", "id,name\nx,A\nx,B\n", "cards.csv:3: error: the id 'x' is used at"),
        ("cards.csv", "name,text\n", "'cards' has no rows"),
        ("{file: cards.csv, where: typ == 1}", "name,type\nA,1\n", "did you mean 'type'"),
        ("{file: cards.csv, for: {name: [a]}}", "name\nA\n", "would replace the column 'name'"),
        ("for: {rank: 5..1}", "", "has no values"),
        ("for: {a: 1..200, b: 1..200}", "", "40,000 rows are too many"),
    ],
)
def test_mistakes_name_their_cause(game, data, csv, message):
    with pytest.raises(GameError) as failure:
        game(data, csv)
    assert message in str(failure.value)
