"""A released version never changes or vanishes unasked."""

import json
import random
import shutil
import zipfile

import pytest
from support import run, write_game

from cutsheet.core.output.archive import zipped

ZIP = "moth-1.10.zip"


def zips(publisher):
    return {path.name: path.read_bytes() for path in publisher.out.glob("*.zip")}


def everything(publisher):
    return {path: path.read_bytes() for path in publisher.out.parent.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("cards.csv", "Eat one.", "Eat two.", "'cards' has changed"),
        ("rules.md", "Draw", "Take", "'book' has changed"),
        ("game.yaml", "Free for", "Only for", "differs in start-here.pdf"),
        ("game.yaml", '"edition ', '"printing ', "moth-a4.pdf"),  # a stamp, which no hash shows
        ("game.yaml", "papers: [a4]", "papers: [letter]", "gain or lose"),
        ("game.yaml", "languages: [en]", "languages: [en, fr]", "with --language"),
    ],
)
def test_other_content_stops_unless_it_is_to_replace(small, file, old, new, said):
    before = everything(small)
    small.edit(file, old, new)
    told = small.release(code=1).stderr
    assert said in told and "raise `version`" in told and "--replace" in told
    assert everything(small) == before
    small.release("--replace")
    assert zips(small)[ZIP] != before[small.out / ZIP]
    small.release()


def test_the_same_content_may_be_released_again(small):
    before = everything(small)
    small.edit("cards.csv", "nerf-next-time", "another note")
    assert "stays as it is" in small.release().stdout
    assert everything(small) == before


def test_a_language_alone_and_a_release_without_since_leave_both_zips(small):
    small.edit("cards.csv", "Eat one.", "Eat two.")
    small.release("--version", "1.11", "--since", "1.10")
    before = zips(small)
    small.release("--version", "1.11", "--language", "fr")
    assert "Mangez" in small.text(small.unzip("moth-1.11-fr.zip")["moth-a4.pdf"])
    small.release("--version", "1.11")
    small.release("--version", "1.11", "--since", "1.10")
    assert before.items() < zips(small).items() and len(zips(small)) == 4
    assert all((small.out / name).read_bytes() == data for name, data in small.unzip("moth-1.11.zip").items())


def test_an_update_pack_can_be_made_later(small):
    small.edit("cards.csv", "Eat one.", "Eat two.")
    small.release("--version", "1.11")
    before = zips(small)
    assert "side by side" in small.release("--version", "1.11", "--since", "1.10").stdout
    assert before.items() < zips(small).items()
    assert "Eat two." in small.text(small.unzip("moth-1.11-update-from-1.10.zip")["moth-update-a4.pdf"])
    small.edit("game.yaml", "  papers:", "  changes: [Owls are hungrier.]\n  papers:")
    assert "changes.txt" in small.release("--version", "1.11", "--since", "1.10", code=1).stderr


def test_one_language_is_found_again_by_its_version(small):
    small.release("--language", "fr")
    small.edit("cards.csv", "Soufflez.", "Éteignez.")
    small.release("--language", "fr", "--version", "1.11", "--since", "1.10")
    assert "Éteignez" in small.unzip("moth-1.11-fr-update-from-1.10.zip")["changes.txt"].decode()


def test_a_version_is_one_game_in_all_its_zips(small):
    small.edit("cards.csv", "Eat one.", "Eat two.")
    assert ZIP in small.release("--language", "en", code=1).stderr
    assert ZIP in small.release("--version", "v1.10", code=1).stderr
    assert f"{ZIP} still holds" in small.release("--language", "en", "--replace").stderr
    assert "but they differ" in small.release("--version", "2", "--since", "1.10", code=1).stderr


def test_a_zip_that_was_moved_away_to_be_posted_still_counts(small):
    shutil.move(small.out / ZIP, "posted.zip")
    small.edit("cards.csv", "Eat one.", "Eat two.")
    assert "released already" in small.release(code=1).stderr
    shutil.rmtree("build")
    assert "released already" in small.release("--since", "posted.zip", code=1).stderr


def test_so_does_an_older_one_and_it_can_be_made_again(small):
    posted = zips(small)[ZIP]
    small.release("--version", "2", "--set", "rules.glow=3")
    (small.out / ZIP).rename(small.out / "Moth, first edition.zip")
    assert "released already" in small.release("--set", "rules.glow=3", code=1).stderr
    small.release()
    assert zips(small)[ZIP] == posted


def test_replacing_names_a_pack_that_starts_from_it(small):
    small.release("--version", "2", "--since", "1.10", "--set", "rules.glow=3")
    assert "from-1.10.zip still starts from" in small.release("--replace", "--set", "rules.glow=4").stderr


def test_replacing_names_the_pack_that_is_now_wrong_and_its_advice_works(small):
    small.edit("cards.csv", "Eat one.", "Eat two.")
    small.release("--version", "1.11", "--since", "1.10")
    small.edit("cards.csv", "Eat two.", "Eat three.")
    advice = small.release("--version", "1.11", "--replace").stderr.split("`")[1]
    assert not small.release("--version", "1.11", *advice.split()).stderr
    assert "three" in small.unzip("moth-1.11-update-from-1.10.zip")["changes.txt"].decode()


def test_a_zip_is_guarded_and_can_be_replaced_without_the_list_of_our_files(small):
    posted = zips(small)[ZIP]
    shutil.rmtree("build")
    small.out.mkdir(parents=True)
    (small.out / ZIP).write_bytes(posted)
    small.release()
    (small.out / ZIP).write_bytes(posted[:900])
    assert "cannot be read" in small.release(code=1).stderr
    small.release("--replace")
    assert zips(small)[ZIP] == posted


def test_a_zip_that_the_designer_added_to_is_not_overwritten(small):
    with zipfile.ZipFile(small.out / ZIP, "a") as archive:
        archive.writestr("licence.txt", "Share alike.")
    assert "licence.txt" in small.release(code=1).stderr


def test_a_version_that_looks_like_a_language_is_not_overwritten(small):
    small.release("--version", "1.10-fr")
    assert "same file name" in small.release("--language", "fr", "--replace", code=1).stderr


def test_another_version_of_cutsheet_keeps_the_zip_while_its_words_and_pieces_are_the_same(small):
    files = small.unzip(ZIP)
    manifest = json.loads(files["data/manifest-en.json"]) | {"cutsheet": "0.1.9"}
    files |= {"data/manifest-en.json": json.dumps(manifest).encode(), "moth-a4.pdf": files["moth-a4.pdf"] + b"\n"}
    (small.out / ZIP).write_bytes(posted := zipped(files))
    assert "Another version of Cutsheet" in small.release().stdout
    small.edit("game.yaml", "Free for", "Only for")
    assert "start-here.pdf" in small.release(code=1).stderr
    assert zips(small) == {ZIP: posted}


@pytest.mark.parametrize("seed", range(2))
def test_no_sequence_of_commands_changes_a_zip(tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    game = "release: {papers: [a4], inks: [full]}\ncomponents: {c: {kind: card, data: [{name: A%d, name_fr: B}]}}"
    chance, seen = random.Random(seed), {}
    for _ in range(12):
        write_game(tmp_path / "g", game % chance.randrange(2))
        words = ["release", "g", "--version", chance.choice(["1", "2", "3"])]
        words += chance.choice([[], ["--since", "1"]]) + chance.choice([[], [], ["--language", "fr"]])
        assert run(*chance.choice([words, words, words, ["build", "g"]])).exit_code in (0, 1)
        now = {path.name: path.read_bytes() for path in tmp_path.glob("build/g/release/*.zip")}
        assert seen.items() <= now.items()
        seen = now
    assert len(seen) > 2
