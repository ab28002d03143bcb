"""What is printed but is no part of a piece's hash: stamps, and the look that a template draws for low ink."""

import pytest
from support import page_texts, pieces_of, run, write_game

import cutsheet
from cutsheet.changes.hashing import piece_hash

GAME = """
    rules: {version: 1, damage: 2}
    components:
      cards:
        kind: card
        data: cards.csv
        front:
          - {text: $name, in: safe}
          - {text: "Deal ${rules.damage}", if: name == 'Axe', at: center}
          - stamp: true
            in: safe
            at: bottom
            shadow: true
            row: [{text: "v${rules.version} ${piece.number}/${components.cards.count} $artist"}]
      rules: {kind: rulebook, source: rules.md}
"""
FILES = {"cards.csv": "name,artist\nBow,Ann\nAxe,Ben\nNet,Cy\n", "rules.md": "# Rules\n\n![](piece:cards/bow)\n"}


@pytest.fixture
def game(tmp_path):
    game = write_game(tmp_path, GAME, FILES)
    assert run("build", game, "--paper", "a4", "--out", tmp_path / "out").exit_code == 0
    assert run("printed", game, "--out", tmp_path / "out").exit_code == 0
    return game


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def test_a_new_version_or_credit_reprints_nothing(game):
    edit(game, "version: 1", "version: 2000")
    edit(game.parent / "cards.csv", "Ann", "Anne")
    assert not cutsheet.diff(game, out=game.parent / "out")


def test_a_new_card_renumbers_the_others_and_is_all_that_is_printed(game):
    edit(game.parent / "cards.csv", "Bow", "Sling,Di\nBow")
    changes = cutsheet.diff(game, out=game.parent / "out")
    assert ([change.id for change in changes.added], changes.changed) == (["sling"], ())


def test_a_reprint_has_the_stamp_of_the_whole_deck_and_does_not_blame_it(game):
    edit(game, "version: 1, damage: 2", "version: 2, damage: 3")
    edit(game.parent / "cards.csv", "Ben", "Bea")
    (change,) = cutsheet.diff(game, out=game.parent / "out").changed
    assert change.causes == ("rules.damage: 2 -> 3",)
    assert run("build", game, "--changed", "--paper", "a4", "--out", game.parent / "again").exit_code == 0
    text = "".join(text for pdf in game.parent.glob("again/**/*.pdf") for text in page_texts(pdf))
    assert "v2 2/3 Bea" in text
    assert "1/3" not in text


INKS = """
    components:
      cards:
        kind: card
        front:
          - {text: Painted, in: safe, if: print.ink == 'full'}
          - {text: "LOW", in: safe, if: print.ink == 'low'}
      aid: {kind: card, front: [{piece: cards}]}
      die: {kind: die, size: 20mm, front: [{text: "d${print.ink}", at: center}]}
      rules: {kind: rulebook, source: rules.md}
"""


@pytest.mark.parametrize(("ink", "shown", "gone"), [("full", "Painted", "LOW"), ("low", "LOW", "Painted")])
def test_templates_see_the_ink_wherever_a_face_is_drawn(tmp_path, ink, shown, gone):
    game = write_game(tmp_path, INKS, {"rules.md": "![](piece:cards)"})
    assert run("build", game, "--paper", "a4", "--ink", ink, "--out", tmp_path / "out").exit_code == 0
    texts = {pdf.stem: "".join(page_texts(pdf)) for pdf in tmp_path.glob("out/**/*.pdf") if "guide" not in pdf.stem}
    book, sheets = texts.pop("rulebook"), "".join(texts.values())
    assert (book.count(shown), sheets.count(shown), sheets.count(f"d{ink}")) == (1, 2, 6)
    assert gone not in book + sheets


def test_the_hash_is_that_of_the_full_ink_look(tmp_path):
    def hashes(game):
        return [piece_hash(piece) for piece in pieces_of(write_game(tmp_path, game, {"rules.md": "Play."}))]

    assert hashes(INKS) == hashes(INKS.replace("LOW", "Plain")) == hashes(INKS.replace("${print.ink}", "full"))
    assert hashes(INKS) != hashes(INKS.replace("Painted", "Plain"))


def test_a_mistake_in_the_low_ink_look_is_found_by_check(tmp_path):
    result = run("check", write_game(tmp_path, INKS.replace('text: "LOW"', "image: lost.png"), {"rules.md": "Play."}))
    assert (result.exit_code, "--ink low" in result.output) == (1, True)


def test_a_column_called_print_is_still_a_column(tmp_path):
    game = "components: {c: {kind: card, data: [{print: Yes please}], front: [{text: '${print} $print', in: safe}]}}"
    assert run("build", write_game(tmp_path, game), "--paper", "a4", "--out", tmp_path / "out").exit_code == 0
    assert any("Yes please Yes please" in "".join(page_texts(pdf)) for pdf in tmp_path.glob("out/**/*.pdf"))


@pytest.mark.parametrize(
    "effect", ["mask: {linear: [black, black 0%]}", "shadow: true", "shadow: {x: 1mm}", "mirror: x"]
)
def test_a_stamp_does_not_reach_the_hash_through_an_effect_round_it(tmp_path, effect):
    def hash_with(version):
        nodes = f"[{{text: Axe, in: safe}}, {{text: '{version}', stamp: true, in: safe, at: bottom}}]"
        game = f"components: {{c: {{kind: card, front: [{{{effect}, layers: {nodes}}}]}}}}"
        return piece_hash(pieces_of(write_game(tmp_path, game))[0])

    assert hash_with("1") == hash_with("second edition") == hash_with("")
