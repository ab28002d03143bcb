import json

import pytest
from support import run, write_game

import cutsheet
from cutsheet.text.fonts import TYPEFACES


def test_a_rule_changes_the_pieces_that_show_it_and_is_named(duel):
    duel.edit("game.yaml", "{hand: 5, damage: {fire: 3}", "{hand: 6, damage: {fire: 4}")
    assert json.loads(duel.run("diff", "--json")) == {
        "added": [],
        "changed": [{"component": "spells", "id": name, "count": 1} for name in ("fireball", "insight")],
        "removed": [],
    }
    causes = {change.id: change.causes for change in cutsheet.diff("duel").changed}
    assert causes == {"fireball": ("rules.damage.fire: 3 -> 4",), "insight": ("rules.hand: 5 -> 6",)}
    assert "print 1 copy, throw away 1  [rules.hand: 5 -> 6]" in duel.run("diff")


def test_set_is_a_change_too(duel):
    found = json.loads(duel.run("diff", "--json", "--causes", "--set", "rules.tokens=5"))
    marker = {"component": "markers", "id": "markers", "count": 3, "discard": 0, "causes": ["rules.tokens: 2 -> 5"]}
    assert found == {"added": [marker], "changed": [], "removed": [], "rulebooks": []}


def test_rows_and_copies_come_and_go(duel):
    duel.edit("spells.csv", "Fireball,1", "Fireball,3")
    duel.edit("spells.csv", "Shield,2", "Shield,1")
    duel.edit("spells.csv", "insight,Insight,1", "omen,Omen,4")
    assert duel.diff() == {"added": {"fireball": 2, "omen": 4}, "removed": {"shield": 1, "insight": 1}}
    assert duel.diff("--only", "markers") == {}
    assert "Print 6 pieces; throw away 2 old pieces." in duel.run("diff")


@pytest.mark.parametrize("ids", [True, False])
def test_reordered_rows_change_nothing(duel, ids):
    head, *rows = (duel.folder / "spells.csv").read_text().splitlines()
    lines = [line if ids else line.partition(",")[2] for line in (head, *reversed(rows))]
    (duel.folder / "spells.csv").write_text("\n".join(lines))
    assert duel.diff() == {}


def test_comments_names_and_unread_rules_change_nothing(duel):
    (duel.folder / "fire.svg").rename(duel.folder / "flame.svg")
    duel.edit("game.yaml", "fire.svg}", "flame.svg}  # renamed")
    duel.edit("game.yaml", "unused: 1", "unused: 2")
    duel.edit("game.yaml", "markers:", "counters:")
    duel.edit("flame.svg", "<rect", "<!-- drawn again -->\n<rect")
    duel.edit("spells.csv", "shield,", "buckler,")
    assert duel.diff() == {}
    assert "Nothing has changed since the last print." in duel.run("diff")


def test_paper_bleed_layout_and_ink_change_nothing(duel):
    pieces = json.loads((duel.folder / "printed.json").read_bytes())["pieces"]
    duel.print("--paper", "letter", "--bleed", "0mm", "--layout", "fold", "--ink", "low")
    assert json.loads((duel.folder / "printed.json").read_bytes())["pieces"] == pieces


def test_a_picture_or_partial_changes_exactly_the_pieces_that_use_it(duel):
    duel.edit("fire.svg", "#ff0000", "#ff8800")
    duel.edit("badge.yaml", "12pt", "13pt")
    found = {change.id: change.causes for change in cutsheet.diff("duel").changed}
    assert found == {"fireball": ("picture fire.svg was edited",), "markers": ("template badge was edited",)}
    duel.edit("back.svg", "#000080", "#008000")
    assert duel.diff() == {"changed": {"fireball": 1, "shield": 2, "insight": 1, "markers": 2}}


def test_so_does_a_font(duel):
    duel.edit("game.yaml", "icons:", "fonts: {own: face.ttf}\nicons:")
    duel.edit("badge.yaml", "text: X", "text: X, font: own")
    assert duel.diff() == {}
    (duel.folder / "face.ttf").write_bytes((TYPEFACES / "SourceSans3-Bold.ttf").read_bytes())
    assert duel.diff() == {"changed": {"markers": 2}}


def test_a_changed_rulebook_is_told_of_and_reprinted(fresh):
    fresh.edit("game.yaml", "  markers:", "  book: {kind: rulebook, source: book.md}\n  markers:")
    (fresh.folder / "book.md").write_text("# Duel\n\nStart with ${rules.unused} life.\n")
    fresh.print()
    book = fresh.written()["rulebook.pdf"]
    fresh.run("build", "--changed")
    assert fresh.written()["rulebook.pdf"] == book
    fresh.edit("game.yaml", "unused: 1", "unused: 9")
    assert "book  print it again  [rules.unused: 1 -> 9]" in fresh.run("diff")
    fresh.print("--changed")
    assert fresh.written()["rulebook.pdf"] != book
    assert not cutsheet.diff("duel")


def test_since_a_manifest(duel):
    (duel.folder / "printed.json").unlink()
    assert "run `cutsheet printed`" in duel.fail("diff")
    duel.edit("game.yaml", "hand: 5", "hand: 6")
    for since in ("build/duel/manifest.json", "build/duel"):
        assert duel.diff("--since", since) == {"changed": {"insight": 1}}


PIECE = {"component": "a", "id": "b", "count": 1, "hash": "0123456789"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("{\n\n nope", "printed.json:3: error: this file is damaged"),
        ("{\n<<<<<<< HEAD\n", "merge conflict"),
        ("[]", "not a Cutsheet manifest"),
        ({"format": 2}, "upgrade Cutsheet"),
        ({"format": 1}, "damaged"),
        ({"format": 1, "pieces": [PIECE | {"count": "2"}]}, "damaged"),
        ({"format": 1, "pieces": [PIECE | {"count": -1}]}, "damaged"),
        ({"format": 1, "pieces": [PIECE, PIECE]}, "twice"),
        ({"format": 1, "pieces": [], "inputs": []}, "damaged"),
    ],
)
def test_a_bad_record_is_explained(fresh, content, said):
    (fresh.folder / "printed.json").write_text(content if isinstance(content, str) else json.dumps(content))
    assert said in fresh.fail("diff")


def test_names_cannot_steer_the_terminal(tmp_path):
    game = write_game(tmp_path, "components: {a: {kind: token, size: 20mm, front: [{text: A}]}}")
    (tmp_path / "printed.json").write_text(json.dumps({"format": 1, "pieces": [PIECE | {"id": "\x1b]0;x\x07"}]}))
    assert "a/\\x1b]0;x\\x07" in run("diff", game, "--out", tmp_path / "build").stdout


def test_a_component_that_has_gone_is_thrown_away(duel):
    game = (duel.folder / "game.yaml").read_text()
    (duel.folder / "game.yaml").write_text(game.partition("  markers:")[0])
    assert duel.diff() == {"removed": {"markers": 2}}
