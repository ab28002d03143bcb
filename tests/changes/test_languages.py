"""A game that is printed in several languages has a copy on the table for each."""

import json
import shutil

import pytest
from support import page_texts, run, write_game

import cutsheet

GAME = """
title: G
title_fr: G
components:
  c: {kind: card, data: [{name: Owl, name_fr: Hibou, cost: 1}, {name: Fox, name_fr: Renard, cost: 2}]}
  book: {kind: rulebook, source: en.md, source_fr: fr.md}
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_game(tmp_path / "g", GAME, {"en.md": "Play.", "fr.md": "Jouez."})
    return tmp_path / "g/game.yaml"


def printed(*options):
    assert run("build", "g", *options).exit_code == 0
    return run("printed", "g").stdout


def to_do(language="", since=None):
    found = cutsheet.diff(cutsheet.load("g", language=language), since)
    return found.to_print, found.to_discard, list(found.rulebooks)


NOTHING = 0, 0, []


def test_each_language_is_brought_up_to_date_by_itself(game, tmp_path):
    printed()
    said = printed("--language", "fr")
    assert "also keeps what you printed in the game's own language" in said and "takes the place" not in said
    assert to_do() == to_do("en") == to_do("fr") == to_do(since="print") == NOTHING
    assert "--language en" in run("diff", "g").stdout

    game.write_text(GAME.replace("cost: 2", "cost: 3"))
    for language in ("en", "fr"):
        before = cutsheet.stats(cutsheet.load("g", language=language), "print").as_json()["components"]["c"]["before"]
        assert before["columns"]["cost"] == {"1": 1, "2": 1}
    printed("--changed")
    assert "Renard" in page_texts(tmp_path / "build/g/g-a4-changed.pdf")[0]
    assert (to_do("fr"), to_do("en")) == (NOTHING, (1, 1, []))
    printed("--changed", "--language", "en")
    assert "already" in run("printed", "g").stdout
    assert to_do("fr") == to_do("en") == NOTHING


@pytest.mark.parametrize("component", ["c", "book"])
def test_one_component_in_another_language_leaves_the_copy_whole(game, component):
    printed()
    printed("--language", "fr", "--only", component)
    assert to_do() == NOTHING
    assert to_do("fr") == {"c": (0, 0, ["book"]), "book": (2, 0, [])}[component]


def test_a_diff_names_the_language_only_where_there_is_a_choice(game):
    printed()
    assert cutsheet.diff("g").since == "the last print"
    printed("--language", "fr")
    assert "since the last print in fr" in run("diff", "g").stdout
    assert "since the last print in en" in run("diff", "g", "--language", "en").stdout


def test_a_reprint_that_translates_the_only_copy_says_so(game):
    printed()
    assert "turns your copy into that language" in run("build", "g", "--changed", "--language", "fr").stderr
    assert "thrown away the 2 old pieces" in run("printed", "g").stdout
    assert to_do() == NOTHING and "other_languages" not in game.with_name("printed.json").read_text()


def test_a_build_or_a_release_is_compared_in_its_own_language(game):
    run("build", "g", "--language", "fr")
    shutil.copy("build/g/manifest.json", "old.json")
    assert to_do(since="old.json") == NOTHING
    assert cutsheet.build("g", since="old.json").pieces == 0
    game.write_text(GAME + "release: {version: '1', papers: [a4], inks: [full]}")
    assert run("release", "g", "--language", "fr").exit_code == 0
    before = cutsheet.stats("g", "1").as_json()["components"]["c"]["before"]
    assert before["columns"]["cost"] == {"1": 1, "2": 1}


@pytest.mark.parametrize("damage", [3, [3], [{"pieces": [{}]}]])
def test_damage_to_another_language_is_named(game, damage):
    printed("--only", "c")
    record = game.with_name("printed.json")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"other_languages": damage}))
    failed = run("diff", "g")
    assert failed.exit_code == 1 and "printed.json" in failed.stderr and "damaged" in failed.stderr
