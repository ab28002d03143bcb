import json
import shlex
import shutil

import pytest
from support import page_texts, run

from cutsheet.changes.record import record_path
from cutsheet.game.locate import locate

FULL = {"duel-a4.pdf", "guide.pdf", "manifest.json"}


def text_of(pdf):
    return " ".join(" ".join(page_texts(pdf)).split())


def test_the_manifest_lists_pieces_and_no_path(duel):
    raw = duel.written()["manifest.json"].decode()
    manifest = json.loads(raw)
    assert (manifest["format"], manifest["options"]["paper"], len(manifest["placements"])) == (1, "a4", 6)
    assert [(*piece.values(),)[:3] for piece in manifest["pieces"]][1] == ("spells", "shield", 2)
    assert all(list(piece) == ["component", "id", "count", "hash"] for piece in manifest["pieces"])
    assert "printed0" not in raw  # the name of the folder that it was built in


def test_the_same_game_in_another_folder_gives_the_same_bytes(duel):
    first = duel.written()
    shutil.rmtree(duel.out)
    duel.run("build")
    assert duel.written() == first


@pytest.mark.parametrize("layout", ["duplex", "manual", "fold", "glue", "fronts"])
def test_a_reprint_holds_only_what_is_lacking(duel, layout):
    full = duel.written()
    duel.edit("spells.csv", "Fireball,1", "Fireball,3")
    duel.edit("game.yaml", "hand: 5", "hand: 6")
    duel.run("build", "--changed", "--layout", layout)
    written = duel.written()
    text = " ".join(text_of(pdf) for name, pdf in written.items() if "-changed" in name)
    assert [text.count(words) for words in ("Fireball", "Draw to 6", "Shield")] == [2, 1, 0]
    assert all(written[name] == full[name] for name in ("duel-a4.pdf", "manifest.json"))


def test_the_guide_names_what_to_throw_away(duel):
    duel.edit("spells.csv", "insight,Insight,1", "omen,Omen,1")
    duel.run("build", "--changed")
    guide = text_of(duel.out / "guide.pdf").lower()
    assert "throw away" in guide
    assert "insight" in guide
    assert "shield" not in guide


def test_printing_a_reprint_brings_the_record_up_to_date(duel):
    duel.edit("game.yaml", "hand: 5", "hand: 6")
    assert "a reprint of 1 piece. The table now holds 6 pieces" in duel.print("--changed")
    assert duel.diff() == {}
    assert "nothing has changed" in duel.run("build", "--changed")
    assert not [name for name in duel.written() if "changed" in name]
    duel.run("printed")  # which must not go back to the older full build
    assert duel.diff() == {}


@pytest.mark.parametrize("args", [["--changed"], []])
def test_printing_one_component_leaves_the_rest_of_the_record(duel, args):
    duel.edit("game.yaml", "hand: 5", "hand: 6")
    duel.edit("badge.yaml", "X", "Y")
    assert "differs from the table" in duel.print("--only", "markers", *args)
    assert duel.diff() == {"changed": {"insight": 1}}


def test_it_is_the_build_that_is_recorded_not_the_game(duel):
    (duel.folder / "printed.json").unlink()
    duel.edit("game.yaml", "hand: 5", "hand: 6")
    duel.run("printed")
    assert duel.diff() == {"changed": {"insight": 1}}


def test_even_if_the_game_no_longer_loads(duel):
    record = (duel.folder / "printed.json").read_bytes()
    (duel.folder / "printed.json").unlink()
    duel.edit("game.yaml", "kind: card", "kind: [")
    duel.run("printed")
    assert (duel.folder / "printed.json").read_bytes() == record


def test_nothing_to_record_or_to_compare_with(fresh):
    assert "there is no build of duel" in fresh.fail("printed")
    assert "there is no record" in fresh.fail("build", "--changed")
    assert not fresh.out.exists()


def test_output_stays_only_while_it_is_right(duel):
    (duel.out / "notes.txt").write_text("mine")
    duel.run("build", "--paper", "letter")
    assert set(duel.written()) == FULL | {"duel-letter.pdf", "notes.txt"}
    duel.edit("game.yaml", "hand: 5", "hand: 6")
    duel.run("diff")
    duel.run("build", "--changed")
    duel.run("build", "--layout", "manual")
    manual = {"duel-a4-fronts.pdf", "duel-a4-backs.pdf", "guide.pdf", "manifest.json"}
    assert set(duel.written()) - {"diff.html"} == manual | {"notes.txt"}


def test_where_the_record_lives(fresh):
    shutil.copy(fresh.folder / "game.yaml", fresh.folder / "solo.yaml")
    assert record_path(locate("duel")) == fresh.folder / "printed.json"
    assert record_path(locate("duel/solo.yaml")) == fresh.folder / "solo.printed.json"
    assert record_path(locate("perilous-planet")) == fresh.root / "perilous-planet.printed.json"


def test_the_record_is_written_even_where_pictures_cannot_be_kept(duel, monkeypatch):
    (duel.folder / "printed.json").unlink()
    monkeypatch.setenv("CUTSHEET_DATA_DIR", str(duel.folder / "game.yaml"))
    result = run("printed", "duel")
    assert "cannot keep pictures" in result.stderr
    assert (duel.folder / "printed.json").stat().st_size < 1300


def test_an_old_piece_is_thrown_away_by_the_name_that_it_was_printed_with(fresh):
    cards = "{kind: card, data: [{id: w1, name: Fishwife}, {id: w2, name: Eel}], front: [{text: $name}]}"
    (fresh.folder / "game.yaml").write_text(f"components: {{cards: {cards}}}")
    fresh.print()
    fresh.edit("game.yaml", "Eel", "Pike")
    fresh.run("build", "--changed")
    fresh.edit("game.yaml", "Fishwife", "Reeve")  # before the record, which then has only a picture of her
    fresh.run("printed")
    fresh.run("build", "--changed")
    guide = " ".join(" ".join(page_texts(fresh.out / "guide.pdf")).split())
    assert "Fishwife × 1" in guide and "w1" not in guide


def with_rulebook(designer):
    designer.edit("game.yaml", "  markers:", "  book: {kind: rulebook, source: book.md}\n  markers:")
    (designer.folder / "book.md").write_text("# Duel\n\nDraw ${rules.hand} cards.\n")


def test_a_build_of_one_component_records_that_one_alone(fresh):
    fresh.run("build")
    said = fresh.print("--only", "markers")
    assert "The table now holds 2 pieces" in said
    assert "it holds nothing else" in said
    assert fresh.diff() == {"added": {"fireball": 1, "shield": 2, "insight": 1}}


def test_a_full_build_follows_a_partial_one_on_another_paper(fresh):
    with_rulebook(fresh)
    fresh.run("build", "--only", "spells,markers", "--paper", "letter")
    assert "the full build" in fresh.print()
    assert "Nothing has changed" in fresh.run("diff")


def test_a_reprint_since_a_build_that_was_never_printed_adds_only_its_own_pieces(duel):
    duel.edit("badge.yaml", "X", "Y")
    duel.run("build", "--out", "unprinted")
    duel.edit("game.yaml", "hand: 5", "hand: 6")
    assert "Your print record differs" in duel.run("build", "--since", "unprinted/duel")
    assert "only the pieces on its sheets were added" in duel.run("printed")
    assert duel.diff() == {"changed": {"markers": 2}}


def test_with_no_record_a_reprint_says_what_it_assumes(duel):
    (duel.folder / "printed.json").unlink()
    duel.edit("game.yaml", "hand: 5", "hand: 6")
    assert "assumes that you already had every piece of" in duel.print("--since", "build/duel")
    assert duel.diff() == {}


@pytest.mark.parametrize("baseline", [["--changed"], ["--since", "HEAD"]])
def test_a_renamed_component_keeps_its_printed_pieces(duel, baseline):
    duel.commit()
    duel.edit("game.yaml", "  spells:", "  magic:")
    duel.edit("spells.csv", "Block one", "Block two")
    assert "2 new or changed pieces" in duel.run("build", *baseline, "--only", "magic")
    assert "The table now holds 6 pieces" in duel.run("printed")
    record = json.loads((duel.folder / "printed.json").read_text())
    assert {piece["component"] for piece in record["pieces"]} == {"magic", "markers"}
    assert duel.diff() == {}


def test_a_rulebook_is_never_left_saying_what_the_game_does_not(fresh):
    with_rulebook(fresh)
    fresh.print()
    fresh.run("build", "--changed", "--set", "rules.hand=9")
    assert "Draw 9 cards" in text_of(fresh.out / "rulebook.pdf")
    assert "no need to print it" in fresh.run("build", "--changed")
    assert "Draw 5 cards" in text_of(fresh.out / "rulebook.pdf")
    assert "rulebook.pdf" not in fresh.run("build", "--only", "markers")
    assert "Removed from earlier builds: rulebook.pdf." in fresh.run(
        "build", "--only", "spells", "--set", "rules.hand=7"
    )
    assert "rulebook.pdf" not in fresh.written()


def test_a_reprint_for_three_copies_throws_away_three(duel):
    duel.edit("game.yaml", "hand: 5", "hand: 6")
    duel.run("build", "--changed", "--copies", "3")
    assert text_of(duel.out / "duel-a4-changed.pdf").count("Draw to 6") == 3
    assert "3 old pieces" in text_of(duel.out / "guide.pdf")
    assert "each one of your 3 copies" in duel.run("printed")


def test_the_summary_names_what_was_removed_and_the_ink_and_language(duel):
    duel.edit("game.yaml", "data: spells.csv", "data: [{name: Fire, name_fr: Feu, effect: x}]")
    duel.run("build", "--paper", "letter")
    said = duel.run("build", "--language", "fr", "--ink", "low")
    assert "Removed from earlier builds: duel-letter.pdf." in said
    assert "Made in low ink, with --language fr." in said


def test_two_games_of_one_name_are_not_mixed_up(fresh):
    for colour in ("red", "blue"):
        (fresh.root / colour).mkdir()
        (fresh.root / colour / "cards.csv").write_text(f"name,text\n{colour},A card\n")
    both = run("build", "red/cards.csv", "blue/cards.csv")
    assert (both.exit_code, "are both called 'cards'" in both.stderr) == (2, True)
    assert not (fresh.root / "build").exists()
    assert not run("build", "red/cards.csv").stderr
    assert "this replaces the build of red" in run("build", "blue/cards.csv").stderr
    assert "is of blue" in run("printed", "red/cards.csv").stderr
    assert not list((fresh.root / "red").glob("*.json"))


@pytest.mark.parametrize("inside", [True, False])
def test_printed_and_diff_find_the_game(fresh, monkeypatch, inside):
    monkeypatch.chdir(fresh.folder if inside else fresh.root)
    assert "run `cutsheet printed " in run("build", *([] if inside else ["duel"])).stdout
    assert "Recorded the full build" in run("printed").stdout
    fresh.edit("game.yaml", "hand: 5", "hand: 6")
    assert [change["id"] for change in json.loads(run("diff", "--json").stdout)["changed"]] == ["insight"]


def test_the_command_that_the_summary_suggests_works(fresh):
    said = fresh.run("build", "--out", "my prints")
    assert run(*shlex.split(said.split("run `cutsheet ")[1].split("`")[0])).exit_code == 0


def test_of_several_games_that_were_built_by_name_none_is_guessed(fresh):
    (fresh.root / "quiz.csv").write_text("name,text\nOne,First\n")
    run("build", "duel", "quiz.csv")
    assert "Name the game" in run("printed").stderr
    assert not list(fresh.root.rglob("*printed.json"))
