import itertools
import random
from fractions import Fraction

import pytest
from balance.decks import GAME, column, counted, deck
from support import run, write_game

import cutsheet

MIXED = """\
name,count,cost,type,text,tags
A,1,1,Unit,Guard.,"Beast, Flying"
B,2,3,Unit,{fire}{fire},Beastmaster
C,4,X,Spell,{fire},Beast
D,8,,Land,,Flying
E,16,2,,Flying.,
"""


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_are_those_of_counting_every_hand(tmp_path, seed):
    chance = random.Random(seed)
    rows = [(chance.randint(number == 0, 3), chance.choice([0, 1, 2, 3, 4, 5, "X", ""])) for number in range(5)]
    cards = "name,count,cost,type,text\n" + "".join(f"C{n},{c},{cost},a,b\n" for n, (c, cost) in enumerate(rows))
    pile = [cost in (0, 1, 2) for count, cost in rows for _ in range(count)]
    hand = chance.randint(1, 7)
    hands = [sum(drawn) for drawn in itertools.combinations(pile, min(hand, len(pile)))]
    found = cutsheet.stats(deck(tmp_path, cards), hand=hand, where="cost <= 2")
    for least in range(hand + 2):
        assert found.at_least("cards", least) == Fraction(sum(hits >= least for hits in hands), len(hands))


def test_dice_are_rolled_and_not_drawn(tmp_path):
    game = write_game(
        tmp_path / "dice", "components: {die: {kind: die, data: [{hits: 0, count: 4}, {hits: 1}, {hits: 2}]}}"
    )
    rolls = [sum(face > 0 for face in roll) for roll in itertools.product([0, 0, 0, 0, 1, 2], repeat=4)]
    found = cutsheet.stats(game, hand=4, where="hits > 0")
    for least in range(1, 5):
        assert found.at_least("die", least) == Fraction(sum(hits >= least for hits in rolls), len(rolls))


@pytest.mark.parametrize(
    ("where", "matching", "unclear"),
    [
        ("cost <= 2", 17, 12),
        ("$cost <= rules.cheap", 17, 12),
        ("not cost <= 2", 2, 12),
        ("cost != 2", 3, 12),
        ("cost in [1, 3]", 3, 12),
        ("cost * 2 + 1 > 3", 18, 12),
        ("cost // 2 == 1", 18, 12),
        ("cost <= 2 or type == 'Land'", 25, 4),
        ("cost <= 2 and type == 'Unit'", 1, 16),
        ("cost == 'X'", 4, 8),
        ("cost == ''", 8, 0),
        ("(cost or 0) <= 2", 25, 4),
        ("type != 'Unit'", 12, 16),
        ("'Beast' in tags", 5, 0),
        ("'Flying' not in tags", 22, 0),
        ("'Flying' in keywords", 16, 0),
        ("'Guard' in piece.keywords or 'fire' in icons", 7, 0),
        ("icons.fire >= 2", 2, 0),
        ("name == 'B' or id == 'd'", 10, 0),
    ],
)
def test_a_blank_or_mixed_cell_is_no_match_and_is_counted(tmp_path, where, matching, unclear):
    cards = counted(deck(tmp_path, MIXED, GAME + "rules: {cheap: 2}"), "--where", where)
    assert (cards["matching"], cards["blank_or_mixed"]) == (matching, unclear)
    assert cards["at_least"] == {"1": matching / 31}


@pytest.mark.parametrize(
    ("options", "code", "said"),
    [
        (["--where", "cots <= 2"], 1, "did you mean 'cost'?"),
        (["--where", "type == Spell"], 1, "with its quotes"),
        (["--where", "'Gaurd' in keywords"], 1, "did you mean 'Guard'?"),
        (["--where", "icons.fier > 1"], 1, "did you mean 'fire'?"),
        (["--where", "cost = 2"], 1, "compare with =="),
        (["--where", "cost > rules.nope"], 1, "no rule 'nope'"),
        (["--where", "cost > 'two'"], 1, "cannot work out"),
        (["--hand", "5"], 2, "need a condition"),
        (["--hand", "0", "--where", "cost"], 2, "from 1 to 1,000"),
        (["--hand", "1000000000", "--where", "cost"], 2, "from 1 to 1,000"),
    ],
)
def test_a_wrong_question_is_explained(tmp_path, options, code, said):
    result = run("stats", deck(tmp_path, MIXED), *options)
    assert result.exit_code == code and said in result.output and not (tmp_path / "build").exists()


def test_a_component_without_the_column_has_no_odds_and_a_large_hand_is_the_whole_deck(tmp_path):
    game = deck(tmp_path, game=GAME + "  coins: {kind: token, size: 20mm, data: [{value: 1}]}\n")
    options = "--hand", "12", "--where", "cost <= 2"
    assert "at_least" not in counted(game, *options, component="coins")
    assert counted(game, *options)["at_least"] == {str(n): float(n <= 9) for n in range(1, 13)}
    said = run("stats", game, *options).output
    assert "larger than the deck" in said and "for want of the column cost: coins" in said


def test_only_a_certainty_is_all_or_nothing(tmp_path):
    game = deck(tmp_path, "name,count,cost,type,text\nA,5000,1,a,b\nB,5000,3,a,b\n")
    chances = counted(game, "--hand", "1000", "--where", "cost == 1")["at_least"].values()
    assert all(0 < chance < 1 for chance in chances)
    said = run("stats", game, "--hand", "40", "--where", "cost == 1").output
    assert ">99.9%" in said and "100%" not in said and " 0%" not in said
    assert "at least 1: 100%" in run("stats", column(tmp_path, [1, 1, 3]), "--hand", "2", "--where", "cost == 1").output


def test_a_condition_chooses_the_deck_to_draw_from(tmp_path):
    game = deck(tmp_path, MIXED)
    found = cutsheet.stats(game, hand=2, where="cost <= 2", among="type == 'Unit' or type == 'Spell'")
    assert found.at_least("cards", 1) == Fraction(2, 7)
    with pytest.raises(cutsheet.GameError, match="no deck to draw from"):
        cutsheet.stats(game, where="cost <= 2", among="cost > 9")


def test_one_list_among_single_items_counts_under_each(tmp_path):
    cards = 'name,count,cost,type,text\nA,1,1,Crew,a\nB,4,1,Gear,a\nC,4,1,"Gear, Ship",a\nD,1,1,Beast,a\n'
    items = cutsheet.stats(deck(tmp_path, cards)).as_json()["components"]["cards"]["items"]["type"]
    assert items == {"Crew": 1, "Gear": 8, "Ship": 4, "Beast": 1}


@pytest.mark.parametrize(
    ("keys", "chance", "charted"),
    [
        ("sides: 6", Fraction(5, 9), "value"),
        ("data: [{hits: 0, count: 5}, {hits: 1, count: 3}]", Fraction(3, 4), "hits"),
        ("data: [{value: 0, count: 5}, {value: 9}]", Fraction(11, 36), "value"),
    ],
)
def test_a_face_has_its_number_for_a_value_unless_it_has_its_own(tmp_path, keys, chance, charted):
    game = write_game(tmp_path / "dice", f"components: {{die: {{kind: die, {keys}}}}}")
    found = cutsheet.stats(game, hand=2, where="value >= 5")
    assert found.at_least("die", 1) == chance
    assert list(found.as_json()["components"]["die"]["columns"]) == [charted]


@pytest.mark.parametrize(("where", "faces"), [("value >= 2,5", 4), ("(value<1,5)", 1), ("value in [1,2]", 2)])
def test_a_number_that_is_compared_may_have_a_decimal_comma(tmp_path, where, faces):
    game = write_game(tmp_path / "dice", "components: {die: {kind: die}}")
    assert cutsheet.stats(game, where=where).at_least("die", 1) == Fraction(faces, 6)


@pytest.mark.parametrize(
    "cells, where, matching",
    [
        (["TRUE", "FALSE", "yes"], "cost == 'yes'", 2),
        (["10%", "25%", "50%"], "cost >= 25%", 2),
        (["7%", "25%", "50%"], "cost <= 0.07", 1),
        (["500", "1,500", "4,000", "1,000,000"], "cost >= 1000", 3),
        (["0,5", "1,250", "3"], "cost < 2", 2),
        (["2RR", "1G", "3", "RR"], "cost <= 2", 2),
    ],
)
def test_a_condition_reads_cells_as_the_summary_does(tmp_path, cells, where, matching):
    assert counted(column(tmp_path, cells), "--where", where)["matching"] == matching


@pytest.mark.parametrize(
    "where, advice",
    [
        ("faction == 'Red' or 'Green'", "faction == 'Green'"),
        ("'Mana Cost' == 2", "write mana_cost, without quotes"),
        ("faction == Red", "write 'Red' with its quotes"),
        ("Mana Cost <= 2", "for a column write mana_cost"),
        ("mana_cost <> 2", "write !="),
        ("faction == ‘Red’", "straight quotes"),
        ("risk >= 25", "write 25%"),
    ],
)
def test_a_slip_in_a_condition_gets_its_own_advice(tmp_path, where, advice):
    result = run("stats", deck(tmp_path, "Name,Faction,Mana Cost,Risk\nA,Red,2,25%\nB,Green,3,50%\n"), "--where", where)
    assert result.exit_code and advice in result.output and "$${" not in result.output


def test_costs_whose_letters_are_no_icons_say_why_they_have_no_totals(tmp_path):
    assert "`icons` called 'G' and 'W'" in cutsheet.stats(column(tmp_path, ["2G", "1W", "3"])).warnings[0].remedy


def test_letters_that_a_chart_cannot_show_are_named(tmp_path):
    game = "components: {cards: {kind: card, front: [{text: $name}], data: cards.csv}}"
    [warning] = cutsheet.stats(deck(tmp_path, "name,type\nA,火\nB,水\nC,火\n", game), out=tmp_path).warnings
    assert "'水' and '火'" in warning.message and "`fallback`" in warning.remedy
