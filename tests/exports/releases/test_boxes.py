"""Update packs let players keep a fitted box, and never leave one of them with a box that does not serve."""

import io
import json
import math
import random
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from support import page_texts, require, run, write_game

import cutsheet

GAME = """
    release: {{papers: [a4], inks: [full], pictures: []}}
    components:
      cards: {{kind: card, size: 20mm x 30mm, count: {cards}, front: []}}
      {name}:
        {{kind: box, style: two-piece, holds: [cards], front: [{{text: {lid}}}], back: [{{text: Base}}], {keys}}}
"""
CARD, CLEARANCE = 0.33, 1.5
WHOLE = {"Lid", "Base"}


class Series:
    """Releases of one game. What a pack holds is read from its sheets."""

    def __init__(self):
        self.now = {"cards": 40, "lid": "Lid", "name": "crate", "keys": ""}

    def edit(self, **edits):
        self.now |= edits
        write_game(Path("marsh"), GAME.format(**self.now))

    def release(self, version, since=None, replace=False, **edits):
        """The trays that its pack prints."""
        self.edit(**edits)
        self.made = cutsheet.release("marsh", version=version, since=since, replace=replace)
        sheets = self.pack.get("marsh-update-a4.pdf") if since else None
        return {tray for tray in WHOLE if sheets and tray in " ".join(page_texts(sheets))}

    @property
    def pack(self):
        return unzipped(self.made.update)


def unzipped(path):
    with zipfile.ZipFile(io.BytesIO(Path(path).read_bytes())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite_manifest(path, edit):
    files = unzipped(path)
    edit(content := json.loads(files["data/manifest-en.json"]))
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (files | {"data/manifest-en.json": json.dumps(content)}).items():
            archive.writestr(name, data)


def commit(tag):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for words in (["init", "-q"], ["add", "marsh"], ["commit", "-qm", tag], ["tag", tag]):
        subprocess.run([require("git"), *identity, *words], check=True, capture_output=True)


@pytest.fixture
def series(tmp_path, monkeypatch):
    """Released as 1.0, with 40 cards in a box that 44 would go in."""
    monkeypatch.chdir(tmp_path)
    (series := Series()).release("1.0")
    return series


def holds(made_for, cards):
    return cards * CARD <= made_for * CARD + CLEARANCE


@pytest.mark.parametrize("seed", range(2))
def test_every_player_of_a_chain_of_releases_has_a_box_that_serves(series, seed):
    """A player is the deck that their lid was made for, its art, and the deck that their base was made for."""
    chance, art = random.Random(seed), "Lid"
    players = {"1.0": {(40, art, 40)}}
    for number in range(1, 7):
        version, before, cards = f"1.{number}", f"1.{number - 1}", series.now["cards"]
        if chance.random() < 0.25:
            art += "s"
        else:
            cards = max(22, cards + chance.choice([-6, -1, 1, 2, 3, 3]))
        sources = [before, *chance.sample(sorted(players), chance.random() < 0.4)]
        chance.shuffle(sources)
        players[version] = {(cards, art, cards)}
        if chance.random() < 0.3:  # the packs come later
            series.release(version, cards=cards, lid=art)
        for since in sources:
            trays = series.release(version, since, cards=cards, lid=art)
            for lid, picture, base in players[since]:
                own = *((cards, art) if "Lid" in trays else (lid, picture)), cards if "Base" in trays else base
                assert own == (own[2], art, own[2])
                assert holds(own[2], cards)
                players[version].add(own)
            all_serve = all(picture == art and holds(base, cards) for _, picture, base in players[since])
            if since == before and all_serve:
                assert not trays


def test_small_steps_add_up_for_the_player_who_kept_the_first_box(series):
    assert not series.release("1.1", "1.0", cards=43)
    assert "crate" not in series.pack["changes.txt"].decode()
    assert series.release("1.2", "1.1", cards=46) == WHOLE
    assert not series.release("1.3", "1.2", cards=50)


def test_a_new_lid_comes_alone_only_if_all_have_one_base(series):
    assert series.release("1.1", "1.0", lid="Lids") == {"Lid"}
    assert not series.release("1.2", "1.1", cards=30)
    assert series.release("1.3", "1.2", lid="Lidded") == WHOLE
    listed = series.pack["changes.txt"].decode()
    assert "crate (base): Replace it.\n  - You need this only if your box is older than version 1.2." in listed
    assert series.release("1.4", "1.3", lid="Lid") == {"Lid"}


def test_diff_and_build_agree_with_the_pack(series):
    series.edit(cards=43)
    assert not cutsheet.diff("marsh", "1.0").changed
    assert cutsheet.build("marsh", since="1.0").pieces == 3
    series.release("1.1")
    series.edit(lid="Lids")
    assert cutsheet.build("marsh", since="1.1").pieces == 2
    assert "players may have kept an earlier box" in run("diff", "marsh", "--since", "1.1").output


def test_a_later_pack_keeps_no_box_that_the_posted_release_does_not_list(series):
    shutil.move(series.made.zip, "first.zip")
    shutil.rmtree("build")
    series.release("1.1", cards=43)
    posted = series.made.zip.read_bytes()
    assert series.release("1.1", "first.zip") == WHOLE
    assert series.made.zip.read_bytes() == posted
    assert not series.release("1.2", "1.1", cards=46)


@pytest.mark.parametrize("replace", [False, True])
def test_a_release_that_is_made_again_remembers_what_its_pack_left_out(series, replace):
    shutil.move(series.made.zip, "first.zip")
    shutil.rmtree("build")
    assert not series.release("1.1", "first.zip", cards=43)
    series.release("1.1", replace=replace)
    assert series.release("1.2", "1.1", cards=46) == WHOLE


@pytest.mark.parametrize("edit", [{"name": "chest"}, {"keys": "size: 21.5mm x 31.5mm x 15.69mm"}])
def test_older_boxes_are_not_forgotten_when_the_box_gets_a_name_or_a_size(series, edit):
    series.release("1.1", "1.0", cards=43)
    assert series.release("1.2", "1.1", **edit) == WHOLE
    assert not cutsheet.diff("marsh", "1.2")


def test_a_revision_goes_by_its_release_and_else_spares_only_a_box_that_has_not_changed(series):
    series.release("1.1", "1.0", cards=43)
    commit("second")
    shutil.rmtree("build/marsh")
    assert not series.release("1.2", "second")
    assert series.release("1.3", "1.2", lid="Lids") == WHOLE
    assert series.release("1.3", "second") == WHOLE
    commit("v1.3")
    series.made.zip.with_name("marsh-1.3.zip").unlink()  # its unpacked files are still there
    assert not series.release("1.4", "v1.3", cards=41)


def test_a_release_that_lists_no_boxes_has_its_box_replaced_when_the_size_differs(series):
    rewrite_manifest(series.made.zip, lambda content: [content.pop(key) for key in ("boxes", "cutsheet")])
    assert series.release("1.1", "1.0", cards=43) == WHOLE
    assert not series.release("1.2", "1.1", cards=46)


@pytest.mark.parametrize("boxes", [[], {"own": {"crate": [1, 2, math.inf]}, "kept": [], "glued": False}])
def test_a_damaged_list_of_boxes_is_named(series, boxes):
    rewrite_manifest(series.made.zip, lambda content: content.update(boxes=boxes))
    with pytest.raises(cutsheet.GameError, match="its `boxes` cannot be read"):
        series.release("1.1", "1.0")


@pytest.mark.parametrize(("outer", "reprinted"), [("Lid", []), ("Lids", ["lid", "base", "pack"])])
def test_a_kept_box_goes_when_the_new_box_round_it_would_be_too_small(tmp_path, outer, reprinted):
    game = GAME.replace("holds: [cards]", "holds: [pack]") + "      pack: {{kind: box, holds: [cards]}}\n"
    for version, cards, lid in (("1", 60, "Lid"), ("2", 30, "Lid"), (None, 30, outer)):
        folder = write_game(tmp_path / "marsh", game.format(cards=cards, lid=lid, name="crate", keys=""))
        if version:
            cutsheet.release(folder, version=version, out=tmp_path / "build")
    assert [change.id for change in cutsheet.diff(folder, "2", out=tmp_path / "build", page=False).changed] == reprinted


def test_the_list_names_new_art_as_why_a_box_that_would_serve_is_replaced(series):
    assert series.release("1.1", "1.0", cards=30, lid="Lid, color: red") == WHOLE
    lid, base = series.pack["changes.txt"].decode().split("crate (base)")
    assert "art or layout have changed" in lid
    assert "The other half of the box has a new design" in base
    assert "art or layout" not in base
    series.release("1.2", "1.1", cards=60)
    assert series.pack["changes.txt"].decode().count("Replace it.\n  - Its size has changed") == 2


@pytest.mark.parametrize(
    ("edit", "names", "for_all"),
    [({"lid": "Lids"}, "crate (base)", 1), ({"cards": 43, "name": "chest"}, "chest (lid) and chest (base)", 0)],
)
def test_the_guide_and_the_list_agree_on_who_needs_a_box(series, edit, names, for_all):
    series.release("1.1", "1.0", cards=43)
    series.release("1.2", "1.1", **edit)
    guide = " ".join(" ".join(page_texts(series.pack["guides/update-guide-a4.pdf"])).split())
    listed = series.pack["changes.txt"].decode()
    assert f"Print and replace {names} only if your box is older than version 1.1." in listed
    assert f"Print and replace {names} only if your box is older than version 1.1." in guide
    assert guide.count("out first") == guide.count("Take 1 old piece out") == for_all
    assert listed.count("Throw away") == listed.count("Print 1 new piece. Throw away 1 old piece.") == for_all


def as_from_0_2_0(content):
    del content["boxes"], content["cutsheet"]
    content["inputs"] = {"crate": {"`holds`": "2744", "`style`": "9599"}}


@pytest.mark.parametrize(("cards", "trays"), [(30, set()), (44, set()), (45, WHOLE)])
def test_a_box_released_by_0_2_0_stays_while_it_holds_everything(series, cards, trays):
    rewrite_manifest(series.made.zip, as_from_0_2_0)
    assert series.release("1.1", "1.0", cards=cards) == trays
    assert series.release("1.2", "1.1", cards=46) == WHOLE - trays


def test_a_release_of_0_2_0_tells_how_large_its_cards_were(series):
    rewrite_manifest(series.made.zip, as_from_0_2_0)
    write_game(Path("marsh"), GAME.format(**series.now).replace("20mm x 30mm", "18mm x 28mm"))
    assert [change.component for change in cutsheet.diff("marsh", "1.0", page=False).changed] == ["cards"]
