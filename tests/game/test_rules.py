"""Rules from several files."""

import subprocess

import pytest
from support import page_texts, require, run, write_game

import cutsheet
from cutsheet import GameError

BASE = """version: '1.0'
hand: 5
deck: ${rules.hand * 4}
damage: {fire: 2, ice: 3}
total: ${sum(rules.damage.values())}
"""
CARDS = "components:\n  cards: {kind: card, front: [{text: 'Deck of ${rules.deck}', in: safe}]}\n"


def expansion(folder, own="{version: '1.1'}", base=BASE):
    write_game(folder / "base", "rules: rules.yaml\n" + CARDS, {"rules.yaml": base})
    return write_game(folder / "more", f"rules: [../base/rules.yaml, {own}]\n" + CARDS)


def test_later_entries_win_groups_merge_and_formulas_follow(tmp_path):
    rules = cutsheet.load(expansion(tmp_path, "{hand: 6, damage: {ice: 4, acid: 1}}")).rules
    assert rules == {"version": "1.0", "hand": 6, "deck": 24, "damage": {"fire": 2, "ice": 4, "acid": 1}, "total": 7}


def test_a_rule_may_build_on_the_base_value_and_on_a_new_rule(tmp_path):
    rules = cutsheet.load(expansion(tmp_path, "{bonus: 2, hand: '${rules.hand + rules.bonus}'}")).rules
    assert (rules["hand"], rules["deck"]) == (7, 28)
    assert list(rules) == ["version", "hand", "deck", "damage", "total", "bonus"]


def test_set_replaces_a_rule_of_any_entry(tmp_path):
    rules = cutsheet.load(expansion(tmp_path), overrides={"rules.hand": 2, "rules.damage.ice": 0}).rules
    assert (rules["deck"], rules["total"]) == (8, 2)


def test_an_expansion_of_an_expansion_names_its_game_file(tmp_path):
    expansion(tmp_path, "{hand: 6}")
    third = write_game(tmp_path / "third", "rules: [../more/game.yaml, {version: '2'}]\n" + CARDS)
    assert cutsheet.load(third).rules["deck"] == 24


@pytest.mark.parametrize(
    ("own", "base", "words", "place"),
    [
        ("{hand: '${rules.deck}'}", BASE, "worked out from each other", "rules.yaml:3"),
        ("{}", "hand: 5\ndeck: ${rules.hnd}\n", "there is no rule 'hnd'", "rules.yaml:2"),
        ("../base/none.yaml", BASE, "cannot find", "game.yaml:1"),
        ("[a]", BASE, "is a list", "game.yaml:1"),
        ("{}", "[rules.yaml]", "leads back", "rules.yaml:1"),
        ("{}", "just words", "must be a mapping", "rules.yaml:1"),
    ],
)
def test_a_mistake_is_told_where_it_is_written(tmp_path, own, base, words, place):
    with pytest.raises(GameError) as failure:
        cutsheet.load(expansion(tmp_path, own, base))
    first = failure.value.problems[0]
    assert words in first.message
    assert place in str(first.pos)


def test_only_a_game_next_door_is_opened(tmp_path):
    game = expansion(tmp_path)
    (tmp_path / "base" / "game.yaml").unlink()
    refused = run("check", game)
    assert refused.exit_code == 1
    assert "--allow" in refused.output
    assert run("check", game, "--allow", tmp_path / "base").exit_code == 0


@pytest.mark.parametrize("repository", [".", "more"])
def test_an_expansion_is_compared_with_a_revision(tmp_path, repository):
    git, game = require("git"), expansion(tmp_path)
    for words in ("init -q", "add -A", "-c user.name=t -c user.email=t@example.com commit -qm one"):
        subprocess.run([git, *words.split()], cwd=tmp_path / repository, check=True)
    assert not cutsheet.diff(game, "HEAD")
    if repository == ".":
        (tmp_path / "base" / "rules.yaml").write_text(BASE.replace("hand: 5", "hand: 6"))
    else:
        game.write_text(game.read_text().replace("version: '1.1'", "hand: 6"))
    (change,) = cutsheet.diff(game, "HEAD").changed
    assert "rules.deck" in " ".join(change.causes)
    built = cutsheet.build(game, out=tmp_path / "out", paper="a4")
    assert "Deck of 24" in page_texts(built.folder / "more-a4.pdf")[0]
