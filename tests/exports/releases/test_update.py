import json
import re
import shutil
import subprocess
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import page_texts, render, require, run, write_game

from cutsheet.exports.releases.passages import differences, without_shared

PACK = "moth-1.11-update-from-1.10.zip"


def revise(publisher):
    publisher.edit("game.yaml", "1.10", "1.11")
    publisher.edit("game.yaml", "glow: 2", "glow: 3")
    publisher.edit("game.yaml", "hand: 4", "hand: 5")  # which the rulebook shows, and each card's stamp
    publisher.edit("cards.csv", "owl,Owl,Chouette,1,Eat one.", "bat,Bat,Pipistrelle,2,Hunt.")


def as_zip(small):
    return shutil.move(small.out / "moth-1.10.zip", "posted.zip")


def as_folder(small):
    shutil.unpack_archive(as_zip(small), "posted")
    return "posted"


def zipped_again(small):
    return shutil.make_archive("again", "zip", base_dir=as_folder(small))


def as_tag(small):
    shutil.rmtree("build")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for words in (["init", "-q"], ["add", "moth"], ["commit", "-qm", "First"], ["tag", "v1.10"]):
        subprocess.run([require("git"), *identity, *words], check=True, capture_output=True)
    return "1.10"


@pytest.mark.parametrize("earlier", [lambda small: "v1.10", as_zip, as_folder, zipped_again, as_tag])
def test_the_pack_has_only_what_changed_whatever_names_the_earlier_version(small, earlier):
    since = earlier(small)
    revise(small)
    assert not small.release("--since", since).stderr
    pack = small.unzip(PACK)
    sheets = small.text(pack["moth-update-a4.pdf"])
    assert [sheets.count(words) for words in ("Steal 3", "Hunt", "Blow", "Owl")] == [3, 2, 0, 0]
    assert "Draw 5" in small.text(pack["rules/moth-rulebook-a4.pdf"])
    assert "4 old pieces" in small.text(pack["guides/update-guide-a4.pdf"])
    for listed in (small.text(pack["changes.pdf"]), " ".join(pack["changes.txt"].decode().split())):
        assert "Print 5 new pieces. Throw away 4 old pieces." in listed
        assert "“Steal 2 light.” → “Steal 3 light.”" in listed
        assert "Owl (cards)" in listed
        assert "“Draw 4 cards.” → “Draw 5 cards.”" in listed
        assert "Wind" not in listed
    whole = small.unzip("moth-1.11.zip")
    assert {name: whole[f"update-from-1.10/{name}"] for name in pack} == pack
    assert "update-from-1.10/changes.pdf" in small.text(whole["start-here.pdf"])


def test_the_list_pictures_the_old_piece_and_the_side_that_changed(small):
    small.edit("game.yaml", "navy", "green")
    small.release("--since", "1.10", "--version", "1.11")
    pack = small.unzip(PACK)
    page = render(pack["changes.pdf"], per_mm=2)[0].astype(int)
    old, new = ((abs(page - color).max(axis=2) < 8).sum() for color in ((0, 0, 128), (0, 128, 0)))
    assert old == pytest.approx(new, rel=0.1)
    assert old > 4000
    assert not [name for name in pack if name.startswith("rules/")]


def test_a_pack_for_no_change_says_so(small):
    assert "Nothing has changed" in small.release("--since", "1.10", "--version", "1.11").stdout
    pack = small.unzip(PACK)
    assert set(pack) == {"changes.pdf", "changes.txt"}
    assert "No piece has changed" in pack["changes.txt"].decode()


def test_a_new_language_has_no_pack(small):
    revise(small)
    assert "no update pack in fr" in small.release("--since", "1.10", "--set", "release.languages=[en, fr]").stdout
    assert not [name for name in small.unzip(PACK) if "-fr." in name]
    assert "and not in fr" in small.release("--since", "1.10", "--language", "fr", code=1).stderr


def test_nor_has_one_that_a_revision_cannot_be_loaded_in(small):
    since = as_tag(small)
    revise(small)
    small.edit("cards.csv", "name_fr", "name_nl")
    assert "no update pack in nl" in small.release("--since", since, "--set", "release.languages=[en, nl]").stdout


def test_each_language_is_compared_with_itself(small):
    both = "--set", "release.languages=[en, fr]"
    small.release(*both, "--replace")
    small.edit("cards.csv", "Soufflez.", "Éteignez.")
    small.release(*both, "--since", "1.10", "--version", "1.11")
    pack = small.unzip(PACK)
    assert "moth-update-a4-en.pdf" not in pack
    assert "« Soufflez. » → « Éteignez. »" in pack["changes-fr.txt"].decode()


def test_diff_and_build_take_a_release_too(small):
    revise(small)
    found = json.loads(run("diff", "moth", "--json", "--since", "v1.10").stdout)
    assert {kind: [c["id"] for c in listed] for kind, listed in found.items()} == {
        "added": ["bat"],
        "changed": ["moth"],
        "removed": ["owl"],
    }
    assert "5 new or changed pieces" in run("build", "moth", "--since", small.out / "moth-1.10.zip").stdout


def test_the_release_that_is_compared_with_is_not_replaced(small):
    before = (small.out / "moth-1.10.zip").read_bytes()
    small.edit("game.yaml", "glow: 2", "glow: 3")
    assert "raise `version`" in small.release("--since", "1.10", code=1).stderr
    assert (small.out / "moth-1.10.zip").read_bytes() == before


def test_what_is_no_release_is_refused(small):
    revise(small)
    (small.root / "cut.zip").write_bytes((small.out / "moth-1.10.zip").read_bytes()[:5000])
    with zipfile.ZipFile("other.zip", "w") as other:
        other.writestr("notes.txt", "")
    for since, said in (("cut.zip", "damaged"), ("other.zip", "not a whole release"), ("0.9", "the version 1.10")):
        assert said in small.release("--since", since, code=1).stderr


TEXTS = st.lists(st.lists(st.sampled_from("abcdef"), min_size=1, max_size=12).map(" ".join), max_size=4).map("\n".join)


@given(TEXTS, TEXTS)
def test_every_quoted_passage_differs_and_is_on_its_piece(before, after):
    passages = list(differences(before, after))
    assert passages or before.split() == after.split()
    for old, new in passages:
        assert old != new
        assert old.strip("…\xa0") in " ".join(before.split())
        assert new.strip("…\xa0") in " ".join(after.split())


def test_a_text_that_only_moved_is_not_quoted():
    assert list(differences(*without_shared("Owl\nPay 2.\n3", "3\nOwl\nPay 1."))) == [("Pay 2.", "Pay 1.")]


def test_a_build_goes_by_the_name_of_its_folder(small):
    for out in ("v0.9", "draft"):
        run("build", "moth", "--out", out)
    revise(small)
    assert not small.release("--since", "v0.9/moth/manifest.json").stderr
    assert "Steal 3" in small.text(small.unzip("moth-1.11-update-from-0.9.zip")["moth-update-a4.pdf"])
    assert "states no version" in small.release("--since", "draft/moth").stderr


def test_changed_rules_tell_their_icons_apart_and_show_what_is_struck(tmp_path):
    icon = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V{}Z"/></svg>'
    text = """
        markup: rich
        release: {version: "1", papers: [a4], inks: [full]}
        icons: {coin: coin.svg, gem: gem.svg}
        components: {c: {kind: card, front: []}, book: {kind: rulebook, source: rules.md}}
    """
    files = {"coin.svg": icon.format(9), "gem.svg": icon.format(5), "rules.md": "Pay {coin 1}.\n\nDraw two."}
    game = write_game(tmp_path / "duel", text, files)
    assert run("release", game, "--out", tmp_path).exit_code == 0
    (game.parent / "rules.md").write_text("Pay {gem 1}.\n\nDraw ~~two~~.")
    assert run("release", game, "--out", tmp_path, "--version", "2", "--since", "1").exit_code == 0
    pack = tmp_path / "duel/release/update-from-1"
    listed = (pack / "changes.txt").read_text(encoding="utf-8")
    before, after = re.search(r"“Pay \[1 (#\w+)\]\.” → “Pay \[1 (#\w+)\]\.”", listed).groups()
    assert before != after and "“Draw two.” → “Draw ~~two~~.”" in listed
    assert "~" not in "".join(page_texts((pack / "changes.pdf").read_bytes()))


def test_the_list_and_the_guide_call_pieces_alike(tmp_path):
    game = """
        release: {papers: [a4], inks: [full], pictures: []}
        components:
          coins: {kind: token, title: Coins, size: 20mm, count: COINS, front: [{text: "1"}]}
          scores: {kind: page, title: Score pad, front: [{text: Player ROUND, in: safe}]}
          cards:
            kind: card
            data: [{id: a, name: Fishwife}, {id: b, name: Eel, count: COINS}]
            front: [{text: Action, in: safe}, {text: $name, in: safe, y: 20mm}]
    """
    for version, coins, since in (("1", "2", ()), ("2", "6", ("--since", "1"))):
        folder = write_game(tmp_path / "fen", game.replace("COINS", coins).replace("ROUND", version))
        assert run("release", folder, "--version", version, "--out", tmp_path, *since).exit_code == 0
    pack = tmp_path / "fen/release/update-from-1"
    listed = re.findall(r"^- (.*):", (pack / "changes.txt").read_text("utf-8"), re.MULTILINE)
    assert listed == ["Score pad", "Coins", "Eel (cards)"]
    guide = " ".join(" ".join(page_texts(pack / "guides/update-guide-a4.pdf")).split())
    assert [name for name in ("☐ Score pad × 1", "☐ Coins × 4", "☐ Eel · cards × 4") if name not in guide] == []
