import json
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
    assert (duel.folder / "printed.json").stat().st_size < 1000
