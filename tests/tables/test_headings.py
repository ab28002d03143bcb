"""What the built-in card prints under a column's value."""

import re

import pytest
from support import run, write_game

from cutsheet.changes.words import printed_words
from cutsheet.commands.prepare import prepare

GAME = "markup: rich\ncomponents: {cards: {kind: card, data: cards.csv}}"


def game_with(folder, header):
    return write_game(folder / "duel", GAME, {"cards.csv": f"name,text,{header}\nFox,Runs.,3\n"})


@pytest.mark.parametrize(
    "header, heading",
    [
        ("Coût (€)", "Coût (€)"),
        ("HP %", "HP %"),
        ("Größe:", "Größe"),
        ("a*b*c / {d}", "a*b*c / {d}"),
        ("ATK", "Atk"),
        ("hit_points", "Hit points"),
        ("Max. hit-points?", "Max hit points"),
    ],
)
def test_a_header_is_printed_as_typed_where_its_name_would_garble_it(tmp_path, header, heading):
    prepared = prepare(game_with(tmp_path, header))
    (piece,) = prepared.layout.pieces(prepared.components[0])
    assert heading in printed_words(piece).split("\n") and not prepared.report.problems


def test_headers_that_differ_only_in_their_marks_keep_their_own_words(tmp_path):
    path = write_game(tmp_path / "duel", GAME, {"cards.csv": "name,कील,काल\nA,1,2\nB,3,4\n"})
    said = run("stats", path, "--out", tmp_path).output
    assert "कील  1 ×1" in said and "काल  2 ×1" in said


def test_a_built_in_template_of_another_version_is_nobodys_edit(tmp_path):
    path = game_with(tmp_path, "ATK")
    assert run("build", path, "--out", tmp_path).exit_code == run("printed", path, "--out", tmp_path).exit_code == 0
    record = path.with_name("printed.json")
    text, changes = re.subn(r'("(cutsheet|[^"]*template[^"]*)": ?)"[^"]*"', r'\1"0.0.1"', record.read_text())
    record.write_text(text)
    path.with_name("cards.csv").write_text("name,text,ATK\nFox,Walks.,3\n")
    assert changes > 2 and "[cell text was edited]" in run("diff", path, "--out", tmp_path).output


def test_diff_names_a_header_that_was_edited(tmp_path):
    path = game_with(tmp_path, "HP %")
    assert run("build", path, "--out", tmp_path).exit_code == run("printed", path, "--out", tmp_path).exit_code == 0
    game_with(tmp_path, "HP (%)")
    assert "the header of hp was edited" in run("diff", path, "--out", tmp_path).output
