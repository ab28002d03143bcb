"""Files that Cutsheet 0.1.0 and 0.2.0 wrote of the game in `earlier/duel`. Never regenerate them.

`printed.json` records a full build on A4, and `table.json` is a reprint with larger markers. `fronts.json` is a build
on Letter without backs. `release.json` is from a release of 1.0 with an update pack, whose Omen says "Peek".
"""

import json
import random
import shutil
from pathlib import Path

import pytest
from support import run

import cutsheet
from cutsheet.changes.manifest import read_manifest
from cutsheet.changes.record_update import read_update
from cutsheet.changes.release_files import StoredRelease

EARLIER = Path(__file__).with_name("earlier")
BOTH = pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
REDRAWN = "no edit was found, but another version of Cutsheet drew the old piece"


@pytest.fixture(autouse=True)
def _game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EARLIER / "duel", "duel")
    Path("build/duel").mkdir(parents=True)


def edit(file, old, new):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), encoding="utf-8")


def causes(since=None):
    return {change.id: change.causes for change in cutsheet.diff("duel", since).changed}


def drawn_otherwise(record="duel/printed.json"):
    """As if every piece had looked different when it was recorded."""
    content = json.loads(Path(record).read_bytes())
    for piece in content["pieces"]:
        piece["hash"] = piece["hash"][::-1]
    Path(record).write_text(json.dumps(content))


@pytest.mark.parametrize(("version", "of_cell"), [("0.1.0", ()), ("0.2.0", ("cell effect was edited",))])
def test_a_record_gives_the_causes_that_it_can_know(version, of_cell):
    shutil.copy(EARLIER / version / "printed.json", "duel")
    edit("duel/game.yaml", "urgent: 30", "urgent: 45")
    edit("duel/spells.csv", "Block one", "Block two")
    assert causes() == {"c1": ("rules.urgent: 30 -> 45",), "c2": of_cell}


@BOTH
def test_a_reprint_is_recorded_once(version):
    shutil.copy(EARLIER / version / "printed.json", "duel")
    shutil.copy(EARLIER / version / "table.json", "build/duel")
    edit("duel/game.yaml", "25mm", "27mm")
    for _ in range(2):
        assert "Recorded a reprint of 2 pieces. The table now holds 7 pieces." in run("printed", "duel").stdout
    assert not cutsheet.diff("duel").listed


@BOTH
def test_a_reprint_follows_the_options_of_an_old_build(version):
    shutil.copy(EARLIER / version / "fronts.json", "build/duel/manifest.json")
    cutsheet.mark_printed("duel")
    edit("duel/spells.csv", "Block one", "Block two")
    assert "As it was printed before: --paper letter, --layout fronts" in cutsheet.build("duel", changed=True).summary


def test_the_options_of_a_reprint_by_0_1_0_are_not_those_of_the_whole_table():
    assert not read_update(read_manifest(EARLIER / "0.1.0/table.json")).onto(None).prints


@pytest.fixture
def release():
    for folder in ("old/data", "old/update-from-0.9"):
        Path(folder).mkdir(parents=True)
    shutil.copy(EARLIER / "0.2.0/release.json", "old/data/manifest-en.json")
    Path("old/update-from-0.9/changes.txt").touch()
    return Path(shutil.make_archive("duel-1.0", "zip", "old"))


def test_a_release_keeps_its_ids_and_causes(release):
    edit("duel/spells.csv", "Shield,Ecu,2,60,Block one", "Wall,Mur,2,60,Stop")
    assert causes(release) == {
        "c2": ("cell effect was edited", "cell name was edited"),
        "c4": ("cell effect was edited",),
    }


def test_a_release_names_no_piece_and_knows_its_update_pack(release):
    manifest = StoredRelease(release).manifest(cutsheet.load("duel"))
    assert {said.name for said in manifest.wordings.values()} == {""}
    assert manifest.content["since"] == "0.9"


@pytest.mark.parametrize(("version", "cause"), [("0.1.0", ()), ("0.2.0", (REDRAWN,))])
def test_cutsheet_is_the_cause_only_if_no_edit_can_be(version, cause):
    shutil.copy(EARLIER / version / "printed.json", "duel")
    drawn_otherwise()
    edit("duel/game.yaml", "urgent: 30", "urgent: 45")
    found = causes()
    assert (found["c1"], found["c2"], found["markers"]) == (("rules.urgent: 30 -> 45",), cause, cause)


def test_nor_is_it_for_a_piece_that_it_drew_or_that_shows_its_number():
    edit("duel/game.yaml", "text: X", 'text: "${piece.number}"')
    cutsheet.build("duel", paper="a4", only=["spells", "markers"])
    cutsheet.mark_printed("duel")
    drawn_otherwise()
    assert set(causes().values()) == {()}
    edit("duel/printed.json", f'"{cutsheet.__version__}"', '"0.1.9"')
    assert (causes()["c2"], causes()["markers"]) == ((REDRAWN,), ())


def test_cutsheet_is_the_cause_of_a_sign_that_now_prints_as_its_icon():
    edit("duel/spells.csv", "Block one", "Block one ♥")
    cutsheet.build("duel", paper="a4", only=["spells"])
    cutsheet.mark_printed("duel")
    shutil.copy("duel/back.svg", "duel/heart.svg")
    edit("duel/game.yaml", "components:", "icons: {♥: heart.svg}\ncomponents:")
    assert causes() == {"c2": ()}
    edit("duel/printed.json", f'"{cutsheet.__version__}"', '"0.1.9"')  # which took the sign from the font
    assert causes() == {"c2": (REDRAWN,)}


@pytest.mark.parametrize("name", ["0.1.0/table.json", "0.2.0/table.json", "0.2.0/fronts.json", "0.2.0/release.json"])
def test_a_damaged_file_is_read_or_refused(name):
    chance = random.Random(name)
    for _ in range(150):
        content = part = json.loads((EARLIER / name).read_bytes())
        key = chance.choice(list(part))
        while isinstance(part[key], dict) and part[key] and chance.random() < 0.6:
            part = part[key]
            key = chance.choice(list(part))
        part[key] = chance.choice([None, 1, "a", [], [1, 2], {}, {"a": 1}])
        Path("damaged.json").write_text(json.dumps(content))
        try:
            manifest = read_manifest(Path("damaged.json"))
            assert manifest.wordings.keys() <= read_update(manifest).expected.looks.keys()
        except cutsheet.GameError as failure:
            assert failure.problems[0].remedy
