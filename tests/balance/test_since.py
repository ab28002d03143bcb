import json
import re
import shutil
import subprocess
import zipfile

import pytest
from balance.decks import GAME, counted, deck, edit
from support import ROOT, require, run

import cutsheet
from cutsheet.changes.row_inputs import written_digest

KINDS = ("copies", "designs", "columns", "keywords", "icons", "numbers", "at_least")
DRAW = "--hand", "3", "--where", "cost <= 2"


def succeed(*args):
    result = run(*args)
    assert result.exit_code == 0, result.output
    return result.output


def printed(game, *options):
    succeed("build", game, "--paper", "a4", *options)
    succeed("printed", game)
    return "print"


def released(game):
    succeed("release", game, "--version", "1.0")
    return "1.0"


def committed(game):
    for command in ("init -q", "add .", "-c user.name=A -c user.email=a@example.org commit -qm First", "tag v1"):
        subprocess.run([require("git"), *command.split()], cwd=game.parent, check=True)
    return "1"


def rebalance(game):
    edit(game, "Knight,3,2,", "Knight,3,4,")
    edit(game, "Squire,4,1,Unit,Guard.,10", "Squire,2,1,Unit,Guard.,15")
    edit(game, "Drake,1,7,Unit,Flying. Breathes {fire}.,40", "Wall,5,3,Building,Guard.,60")


def forget(tmp_path, *folders):
    """As on another computer."""
    for folder in folders:
        shutil.rmtree(tmp_path / "data" / folder)


@pytest.mark.parametrize("make", [printed, released, committed])
def test_before_is_what_stats_gave_then(tmp_path, make):
    game = deck(tmp_path, game=GAME.replace("kind: card", "kind: card\n    number-copies: yes"))
    then, since = counted(game, *DRAW), make(game)
    rebalance(game)
    edit(game, "Guardian", "Guardian " * 600)  # it need not fit now
    before = counted(game, "--since", since, *DRAW)["before"]
    assert {kind: before[kind] for kind in KINDS} == {kind: then[kind] for kind in KINDS}
    assert before["not_compared"] == {}
    said = succeed("stats", game, "--since", since)
    assert "12 copies (was 10)" in said and "7 ×0 (was 1)" in said and "Flying ×0 (was 1)" in said


def test_what_has_not_moved_is_only_named(tmp_path):
    game = deck(tmp_path, game=GAME + "  coins: {kind: token, size: 20mm, front: token}\n")
    printed(game)
    edit(game, "Knight,3,2,", "Knight,3,4,")
    edit(game, "coins", "gems", "game.yaml")
    said = succeed("stats", game, "--since", game.with_name("printed.json"))
    assert "2 ×2 (was 5)   4 ×3 (was 0)" in said and "mean 2.7 (was 2.1)" in said
    assert "type, weight, keywords, icons" in said and "Only in the earlier version: coins." in said
    assert "gems: 1 copy, 1 design, not in the earlier version" in said


def test_a_reprint_keeps_the_rows_of_what_stays_on_the_table(tmp_path):
    game = deck(tmp_path, game=GAME + "  coins: {kind: token, size: 20mm, data: [{value: 1}]}\n")
    then = counted(game)
    printed(game)
    rebalance(game)
    edit(game, "value: 1", "value: 2", "game.yaml")
    printed(game, "--only", "coins")
    assert counted(game, "--since", "print")["before"]["columns"] == then["columns"]
    assert counted(game, "--since", "print", component="coins")["before"]["columns"] == {"value": {"2": 1}}


def test_an_edit_between_the_build_and_the_record_is_not_taken_for_printed(tmp_path):
    game = deck(tmp_path)
    succeed("build", game, "--paper", "a4")
    edit(game, "Knight,3,2,", "Knight,3,4,")
    succeed("printed", game)
    assert counted(game, "--since", "print")["before"]["columns"]["cost"] == {"1": 4, "2": 5, "7": 1}


@pytest.mark.parametrize("since", ["print", "build/duel/manifest.json"])
def test_a_record_alone_gives_the_short_cells_that_were_shown(tmp_path, since):
    game = deck(tmp_path)
    printed(game)
    forget(tmp_path, "stats")
    rebalance(game)
    before = counted(game, "--since", since, *DRAW)["before"]
    assert before["columns"] == {"cost": {"1": 4, "2": 5, "7": 1}, "type": {"Spell": 2, "Unit": 8}}
    assert before["numbers"]["cost"]["mean"] == 2.1 and before["matching"] == 9
    assert "keywords" not in before and before["not_compared"] == {
        "weight": {"unknown": 10, "known": {}},
        "keywords": {"unknown": 1, "known": {"Guard": 7, "First strike": 3}},
        "icons": {"unknown": 1, "known": {"fire": 2}},
    }
    said = succeed("stats", game, "--since", since)
    assert "Guard ×10 (was ≥7)" in said and "Not compared" in said


def shorten_digests(game):
    """As 0.2.0 stored them."""
    record = json.loads((path := game.with_name("printed.json")).read_bytes())
    record["cells"] = {name: re.sub(r"(?<=[:=]\w{4})\w+", "", cells) for name, cells in record["cells"].items()}
    path.write_text(json.dumps(record))


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("now", ["2", "4"])
def test_a_value_is_not_taken_for_another_that_has_its_short_digest(tmp_path, is_old, now):
    unusual = next(n for n in range(1000, 10**6) if written_digest([n]) == written_digest([2]))
    game = deck(tmp_path)
    edit(game, "Knight,3,2,", f"Knight,3,{unusual},")
    printed(game)
    forget(tmp_path, "stats")
    if is_old:
        shorten_digests(game)
    edit(game, f"Knight,3,{unusual},", f"Knight,3,{now},")
    before = counted(game, "--since", "print")["before"]
    assert before["not_compared"]["cost"] == {"unknown": 3, "known": {"1": 4, "2": 2, "7": 1}}


def test_an_old_record_gives_the_cells_that_bring_its_look_back(tmp_path):
    game = deck(tmp_path)
    then = counted(game)
    printed(game)
    forget(tmp_path, "stats")
    shorten_digests(game)
    edit(game, "Knight,3,2,", "Knight,3,4,")
    assert "edited" not in succeed("diff", game, "--since", "print").replace("cell cost was edited", "")
    before = counted(game, "--since", "print")["before"]
    assert (before["columns"]["cost"], before["keywords"]) == (then["columns"]["cost"], then["keywords"])


def test_a_word_that_the_game_no_longer_has_is_not_guessed(tmp_path):
    game = deck(tmp_path)
    printed(game)
    forget(tmp_path, "stats")
    edit(game, "Spell", "Trick")
    edit(game, "{text: $name}", "{text: Flying $name}", "game.yaml")
    before = counted(game, "--since", "print", "--where", "type == 'Unit'")["before"]
    assert before["not_compared"]["type"] == {"unknown": 2, "known": {"Unit": 8}} and "at_least" not in before
    assert before["not_compared"]["keywords"] == {"unknown": 10, "known": {}}


def test_a_release_from_elsewhere_tells_only_of_what_still_looks_the_same(tmp_path):
    game = deck(tmp_path)
    edit(game, ",30\n", ",31337\n")
    released(game)
    [archive] = (tmp_path / "build/duel/release").glob("*.zip")
    with zipfile.ZipFile(archive) as opened:
        assert not any(b"weight" in opened.read(name) for name in opened.namelist() if name.endswith(".json"))
    forget(tmp_path, "stats", "releases")
    rebalance(game)
    before = counted(game, "--since", archive)["before"]
    assert (before["copies"], before["designs"], before["columns"]) == (10, None, {})
    assert before["not_compared"]["cost"] == {"unknown": 4, "known": {"1": 4, "2": 2}}
    assert before["not_compared"]["weight"] == {"unknown": 10, "known": {}}


def test_a_print_in_another_language_has_not_moved(tmp_path):
    game = deck(tmp_path, "name,cost,type,type_fr,text\nA,1,Unit,Unité,Guard.\nB,2,Spell,Sort,Go.\n")
    printed(game, "--language", "fr")
    for _ in range(2):
        cards = counted(game, "--since", "print")
        assert (
            cards["before"]["columns"]
            == cards["columns"]
            == {"cost": {"1": 1, "2": 1}, "type": {"Spell": 1, "Unit": 1}}
        )
        shutil.rmtree(tmp_path / "data/stats", ignore_errors=True)


def test_a_die_is_compared_face_by_face_or_not_at_all(tmp_path):
    game = deck(tmp_path, game="components: {die: {kind: die, data: [{value: 0, count: 4}, {value: 1, count: 2}]}}")
    printed(game)
    edit(game, "value: 1", "value: 3", "game.yaml")
    assert counted(game, "--since", "print", component="die")["before"]["columns"] == {"value": {"0": 4, "1": 2}}
    forget(tmp_path, "stats")
    assert counted(game, "--since", "print", component="die")["before"]["columns"] == {}
    assert "Not compared" in succeed("stats", game, "--since", "print")


def test_damaged_rows_are_passed_over(tmp_path):
    game = deck(tmp_path)
    printed(game)
    [kept] = (tmp_path / "data/stats").iterdir()
    for content in ("{", json.dumps({"format": 2, "pieces": {"cards/a b": [[1]]}})):
        kept.write_text(content)
        assert counted(game, "--since", "print")["before"]["columns"]["cost"] == {"1": 4, "2": 5, "7": 1}


@pytest.mark.parametrize(("since", "said"), [("print", "no record of printing"), ("nope", "no manifest 'nope'")])
def test_nothing_to_compare_with(tmp_path, since, said):
    result = run("stats", deck(tmp_path), "--since", since)
    assert result.exit_code == 1 and said in result.output


@pytest.mark.parametrize("since", ["print", "manifest.json", "manifest-en.json"])
def test_what_0_2_0_stored_has_not_moved(since):
    stored = ROOT / "tests/released/version-0.2.0"
    found = cutsheet.stats(stored, since if since == "print" else stored / since).as_json()["components"]
    assert all(each["before"]["copies"] == each["copies"] for each in found.values())
    assert found["cards"]["before"]["icons"] == found["cards"]["icons"] == {"dot": 2}


def test_a_column_that_was_renamed_is_compared_and_one_that_has_gone_is_named(tmp_path):
    game = deck(
        tmp_path,
        game="components: {cards: {kind: card, data: cards.csv}}",
        cards="name,cost,weight\nA,1,5\nB,2,5\nC,2,7\n",
    )
    since = committed(game)
    game.with_name("cards.csv").write_text("name,mana,speed\nA,1,9\nB,2,9\nC,4,8\n")
    cards, said = counted(game, "--since", since), succeed("stats", game, "--since", since)
    assert list(cards["columns"]) == ["mana", "speed"] and cards["before"]["renamed"] == {"cost": "mana"}
    assert cards["before"]["columns"] == {"mana": {"1": 1, "2": 2}, "weight": {"5": 2, "7": 1}}
    assert "This column was called cost." in said and "5 ×0 (was 2)" in said and "Only the earlier version" in said


@pytest.mark.parametrize("make", [printed, committed])
def test_a_renamed_component_is_compared_with_its_old_self(tmp_path, make):
    game = deck(tmp_path)
    then, since = counted(game), make(game)
    edit(game, "Knight,3,2,", "Knight,3,4,")
    game.write_text(game.read_text().replace("  cards:", "  shop:"))
    found = cutsheet.stats(game, since).as_json()
    assert found["components"]["shop"]["before"]["columns"] == then["columns"] and not found["since"]["gone"]
    assert "knight" in succeed("diff", game, "--since", since).lower()


FRENCH = GAME.replace("Flying: bold", "Flying: {style: bold, name_fr: Vol}").replace(
    "Guard: bold", "Guard: {style: bold, name_fr: Garde}"
)
TWINNED = """\
id,name,cost,type,type_fr,text
a,A,1,Unit,Unité,Flying
b,B,2,Unit,Unité,"Guard, Flying"
c,C,2,Spell,Sort,Guard
"""


@pytest.mark.parametrize("make", [lambda game: printed(game, "--language", "fr"), committed])
def test_a_word_that_is_renamed_and_prints_as_it_did_has_not_moved(tmp_path, make):
    game = deck(tmp_path, TWINNED, FRENCH)
    since = make(game)
    edit(game, "Flying", "Winged", "game.yaml")
    for old, new in {"Flying": "Winged", "Unit,": "Troop,", "A,1": "A,3", "Spell,Sort": "Trick,Ruse"}.items():
        edit(game, old, new)
    cards = counted(game, "--since", since, "--language", "fr", "--where", "'Winged' in keywords and type == 'Troop'")
    before = cards["before"]
    assert before["keywords"] == cards["keywords"] == {"Guard": 2, "Winged": 2}
    assert before["items"]["text"] == cards["items"]["text"] and before["columns"]["text"] == cards["columns"]["text"]
    assert before["columns"]["type"] == {"Spell": 1, "Troop": 2} and before["matching"] == 2


@pytest.mark.parametrize(("keys", "was"), [("bold", "Flying"), ("{style: bold, name: Flying}", "Winged")])
def test_a_renamed_keyword_has_moved_only_if_it_prints_otherwise(tmp_path, keys, was):
    game = deck(tmp_path)
    printed(game)
    edit(game, "Flying: bold", f"Winged: {keys}", "game.yaml")
    assert counted(game, "--since", "print")["before"]["keywords"] == {"Guard": 7, "First strike": 3, was: 1}


@pytest.mark.parametrize("text", ["Cost $cost", "${cost}g", "$name ($cost)"])
def test_an_old_record_gives_a_cell_that_is_part_of_a_text(tmp_path, text):
    game = deck(tmp_path, game=GAME.replace("{text: $cost}", f'{{text: "{text}", if: weight > 0}}'))
    then = counted(game)
    printed(game)
    forget(tmp_path, "stats")
    shorten_digests(game)
    edit(game, "Knight,3,2,", "Knight,3,4,")
    before = counted(game, "--since", "print")["before"]
    assert before["columns"]["cost"] == then["columns"]["cost"]
    assert before["not_compared"] == {"weight": {"unknown": 10, "known": {}}}
