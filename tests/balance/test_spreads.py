import random
import statistics

import pytest
from balance.decks import CARDS, GAME, ICON, column, counted, deck, edit
from PIL import Image
from support import run, write_game

import cutsheet


def test_it_counts_copies_and_not_rows(tmp_path):
    cards = counted(deck(tmp_path))
    assert (cards["copies"], cards["designs"]) == (10, 4)
    assert list(cards["columns"]) == ["cost", "type", "weight"]
    assert cards["columns"]["cost"] == {"1": 4, "2": 5, "7": 1}
    assert cards["columns"]["type"] == {"Spell": 2, "Unit": 8}
    numbers = {"counted": 10, "mean": 2.1, "least": 1, "median": 2, "most": 7, "blank": 0, "mixed": 0}
    assert cards["numbers"]["cost"] == numbers
    assert cards["keywords"] == {"Guard": 7, "First strike": 3, "Flying": 1}
    assert cards["icons"] == {"fire": 3}


@pytest.mark.parametrize("numbered", ["no", "yes"])
def test_a_components_own_count_multiplies_every_row(tmp_path, numbered):
    keys = f"kind: card\n    count: 2\n    number-copies: {numbered}"
    cards = counted(deck(tmp_path, game=GAME.replace("kind: card", keys)))
    assert (cards["copies"], cards["designs"], cards["keywords"]["Guard"]) == (20, 4, 14)
    assert cards["columns"]["cost"] == {"1": 8, "2": 10, "7": 2}


def test_a_die_counts_its_faces_and_a_box_has_nothing_to_count(tmp_path):
    die = "{kind: die, count: 3, data: [{hits: 0, count: 3}, {hits: 1, count: 2}, {hits: 4}]}"
    game = write_game(
        tmp_path / "dice",
        f"components: {{die: {die}, cards: {{kind: card, data: [{{name: A}}]}}, tuck: {{kind: box, holds: cards}}}}",
    )
    assert list(cutsheet.stats(game).as_json()["components"]) == ["die", "cards"]
    die = counted(game, component="die")
    assert (die["copies"], die["faces"], die["columns"]) == (3, 6, {"hits": {"0": 3, "1": 2, "4": 1}})
    assert die["numbers"]["hits"]["mean"] == 1


def test_blank_and_mixed_cells_are_counted_and_stay_out_of_the_mean(tmp_path):
    game = column(tmp_path, ["10", "2", "2", "-1", "007", "3,5", "3.50", "X", "2-4", "1+", "*", "yes", "", "{2}{R}"])
    cards = counted(game)
    numbers = {"-1": 1, "2": 2, "3.5": 2, "7": 1, "10": 1}
    assert list(cards["columns"]["cost"].items())[:5] == list(numbers.items())
    assert cards["columns"]["cost"] == numbers | dict.fromkeys(["X", "2-4", "1+", "*", "yes", "{2}{R}", ""], 1)
    assert [cards["numbers"]["cost"][key] for key in ("counted", "mean", "blank", "mixed")] == [7, 27 / 7, 1, 6]
    said = run("stats", game).output
    assert "The mean leaves out 7 copies" in said and "“3,5” = 3.5" in said and "“007” = 7" in said


def test_a_comma_lists_numbers_where_another_cell_shows_that_it_does(tmp_path):
    assert counted(column(tmp_path, ["1", "3", "3,5", "2,4,6"]))["numbers"]["cost"]["mean"] == 2


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["Level 10", "level 2", "Élan", "Zed", "", "Zed"], {"Élan": 1, "level 2": 1, "Level 10": 1, "Zed": 2, "": 1}),
        (["no", "Yes", "true", "NO", "no"], {"yes": 2, "no": 3}),
        (["{10}{R}", "{2}{R}", "{2}{R}", "3"], {"3": 1, "{2}{R}": 2, "{10}{R}": 1}),
    ],
)
def test_words_come_in_natural_order_and_have_no_mean(tmp_path, cells, expected):
    cards = counted(column(tmp_path, cells, "sort"))
    assert list(cards["columns"]["sort"].items()) == list(expected.items()) and "numbers" not in cards


def test_a_list_counts_under_each_item(tmp_path):
    cards = counted(column(tmp_path, ["Beast, Flying", "Beast", "Flying,Beast", "Beastmaster", ""], "tags"))
    assert cards["items"]["tags"] == {"Beast": 3, "Beastmaster": 1, "Flying": 2, "": 1}
    assert sum(cards["columns"]["tags"].values()) == 5


@pytest.mark.parametrize("seed", range(4))
def test_hundreds_of_numbers_are_binned_and_their_averages_are_exact(tmp_path, seed):
    chance = random.Random(seed)
    numbers = [round(chance.uniform(-300, 900), seed % 2 * 2) for _ in range(200 + seed)]
    game = column(tmp_path, [f"{number:g}" for number in numbers])
    found = counted(game)["numbers"]["cost"]
    assert found["mean"] == pytest.approx(statistics.mean(numbers))
    assert found["median"] == pytest.approx(statistics.median(numbers))
    assert 5 < len(found["bins"]) <= 16 and sum(found["bins"].values()) == len(numbers)
    for ends, copies in found["bins"].items():
        low, high = map(float, ends.split(".."))
        assert copies == sum(low <= number <= high for number in numbers)
    assert len(run("stats", game).output.splitlines()) < 10


def test_names_ids_pictures_prose_notes_and_translations_are_no_spreads(tmp_path):
    header = "id,card no,code,name,name_fr,hero,art,type,type_fr,text,designer notes,rank\n"
    row = "c{0},{0},{0:03},Card {0},Carte {0},Hero {0},fire.svg,Unit,Unité,Draw a card.,too strong,{0}\n"
    game = deck(tmp_path, header + "".join(map(row.format, range(1, 13))), GAME.replace("$cost", "$rank"))
    assert list(counted(game)["columns"]) == ["type", "rank"]
    assert counted(game, "--language", "fr")["columns"]["type"] == {"Unit": 12}
    assert "Unité ×12" in run("stats", game, "--language", "fr").output


def test_colours_in_figures_and_file_names_are_no_spreads(tmp_path):
    rows = ["A,1,#C0392B,hsl(9 60% 40%),a.pdf,bold.ttf,red", "B,1,#27ae60,rgb(1 2 3),a.pdf,bold.ttf,red"]
    game = deck(tmp_path, "\n".join(["name,cost,color,tint,sheet,face,suit", *rows, "C,2,navy,#fff,b.pdf,x.otf,blue"]))
    assert list(counted(game)["columns"]) == ["cost", "suit"]


def test_keywords_and_icons_are_those_that_the_card_prints(tmp_path):
    template = """
      - {text: $text}
      - {text: $flavor, keywords: no}
      - {text: Flying, if: wings}
      - {text: "{fire} Guard", hidden: yes}
      - {symbols: $mana, number: any}
      - {icon: $badge}
    back: [{text: "Guard {fire}"}]
"""
    cards = """\
count,text,text_fr,flavor,wings,mana,badge,idea
1,First **strike** ♥,Guard,Guard,no,,,Guard {fire}
2,\\{fire\\} Guardian,,,yes,2,,
4,Guard {reminder: Flying too {fire}},,,no,fire,any,
"""
    game = GAME.partition("\n      - in: safe")[0] + template + "styles: {reminder: {italic: yes}}\n"
    found = counted(deck(tmp_path, cards, game))
    assert found["keywords"] == {"Guard": 4, "Flying": 2, "First strike": 1}
    assert found["icons"] == {"any": 6, "fire": 4, "♥": 1}


def test_text_that_overflows_does_not_stop_it(tmp_path):
    game = deck(tmp_path)
    edit(game, "Flying.", "Flying. " * 600)
    assert run("check", game).exit_code == 1
    assert run("stats", game).exit_code == 0 and counted(game)["keywords"]["Flying"] == 1


def test_a_node_that_cannot_be_filled_in_is_named(tmp_path):
    result = run("stats", deck(tmp_path, game=GAME.replace("$text", "$txet")))
    assert result.exit_code == 0 and "unknown column 'txet', so keywords and icons there are not" in result.output


def test_a_bare_spreadsheet_is_a_game(tmp_path):
    (tmp_path / "cards.csv").write_text(CARDS.replace(",weight", ",Attack Power"), "utf-8")
    (tmp_path / "fire.svg").write_text(ICON, "utf-8")
    cards = counted("cards.csv")
    assert cards["columns"]["attack_power"] == {"10": 4, "20": 3, "30": 2, "40": 1} and cards["icons"] == {"fire": 3}


def test_a_deck_of_images_has_its_copies_and_odds(tmp_path):
    (tmp_path / "cards").mkdir()
    for name, color in (("dragon[3]", "red"), ("elf", "green"), ("orc[2]", "blue")):
        Image.new("RGB", (750, 1050), color).save(tmp_path / f"cards/{name}.png")
    cards = counted("cards", "--hand", "2", "--where", "id == 'dragon'")
    assert (cards["copies"], cards["columns"], cards["copies_of"]) == (6, {}, {"dragon": 3, "orc": 2, "elf": 1})
    assert cards["at_least"] == {"1": 0.8, "2": 0.2}
    assert "no columns to count" in run("stats", "cards").output


def test_only_names_a_component(tmp_path):
    game = deck(tmp_path, game=GAME + "  coins: {kind: token, size: 20mm, front: token}\n")
    assert list(cutsheet.stats(game, only="coins").as_json()["components"]) == ["coins"]
    result = run("stats", game, "--only", "crds")
    assert result.exit_code == 1 and "did you mean 'cards'?" in result.output


def test_a_keyword_counts_in_any_of_its_forms_and_not_in_anothers_reminder(tmp_path):
    glossary = "{Guard: {style: bold, forms: Guards, name_fr: Garde}, Flying: {reminder: 'Skips Guard {fire}.'}}"
    game = GAME.replace("{Guard: bold, First strike: bold, Flying: bold}", glossary)
    cards = "name,count,cost,type,text,text_fr\nA,2,1,x,Two Guards.,Une Garde.\nB,3,1,x,Flying.,Flying.\n"
    path = deck(tmp_path, cards, game.replace("{text: $text}", "{text: $text, reminders: true}"))
    for language in ("en", "fr"):
        found = counted(path, "--language", language)
        assert (found["keywords"], found["icons"]) == ({"Flying": 3, "Guard": 2}, {})
    assert "Garde ×2" in run("stats", path, "--language", "fr").output


def test_a_constraint_that_fails_does_not_stop_it_but_a_mistake_does(tmp_path):
    game = deck(tmp_path, game=GAME + "constraints: [{check: components.cards.count == 60, message: not 60 cards}]\n")
    result = run("stats", game)
    assert result.exit_code == 0 and "warning: not 60 cards" in result.output and "10 copies" in result.output
    edit(game, "Squire,4", "Squire,-4")
    assert run("stats", game).exit_code == 1


@pytest.mark.parametrize(
    "cells, values, mean",
    [
        (["２", "2", "٣", "५"], {"2": 2, "3": 1, "5": 1}, 3),
        (["25%", "50 %", "25%", "X"], {"25 %": 2, "50 %": 1, "X": 1}, 100 / 3),
        (["$3", "$4.50", "$3"], {"$3": 2, "$4.5": 1}, 3.5),
    ],
)
def test_numbers_count_in_any_script_and_with_a_unit(tmp_path, cells, values, mean):
    cards = counted(column(tmp_path, cells), "--where", "cost * 2 == 4 or cost == 25% or cost == '$3'")
    assert (cards["columns"]["cost"], cards["numbers"]["cost"]["mean"], cards["matching"]) == (values, mean, 2)


def test_a_cost_in_symbols_has_a_curve_and_odds_by_its_total(tmp_path):
    game = "markup: rich\nicons: {R: fire.svg, wood: fire.svg}\ncomponents: {cards: {kind: card, data: cards.csv}}"
    rows = "name,count,cost,suit,power\nA,2,2RR,R,2-4\nB,1,{2}{R},R\nC,3,R,wood\n"
    rows += "D,1,XR,R\nE,1,3,R,1\nG,1,1-2,R\nF,1,wood {R 3},R\n"
    cards = counted(deck(tmp_path, rows, game), "--where", "cost <= 3 and 'R' in cost ~ ''")
    assert cards["totals"] == {"cost": {"1": 3, "3": 2, "4": 3, "1-2": 1, "X+1": 1}}
    assert cards["columns"]["cost"]["2RR"] == 2 and cards["matching"] == 4


def test_a_header_that_its_name_would_garble_is_shown_as_typed(tmp_path):
    for header in ("लागत", "ค่าร่าย", "Coût (€)", "HP %"):
        assert f"  {header}  1 ×1   2 ×2" in run("stats", column(tmp_path, [1, 2, 2], header)).output


def test_values_that_differ_in_their_capitals_are_pointed_out(tmp_path):
    game = column(tmp_path, ["Unit", "unit", "Unit", "Spell"], "type")
    said = run("stats", game, "--where", "type == 'spell'").output
    assert "their capitals differ: “Unit”, “unit”" in said and "Did you mean “Spell”?" in said
    assert "Did you mean" not in run("stats", game, "--where", "type != 'Spell'").output


def test_a_keyword_in_a_name_is_not_counted_on_the_built_in_pieces(tmp_path):
    rows = "name,count,text\nPalace Guard,2,Hits.\nSquire,3,Guard\nOld Guard,1,\n"
    for kind in ("card", "tile, size: 60mm"):
        game = f"keywords: {{Guard: navy}}\ncomponents: {{cards: {{kind: {kind}, data: cards.csv}}}}"
        assert counted(deck(tmp_path, rows, game))["keywords"] == {"Guard": 3}
