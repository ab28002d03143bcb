import io
import os
import re
import shutil
import subprocess
import sys

import pypdfium2
import pytest
from PIL import Image
from support import page_texts, render, run

import cutsheet
from cutsheet.commands.prepare import prepare
from cutsheet.game import layout

EDITIONS = [f"{paper}{ink}-{code}" for paper in ("a4", "letter") for ink in ("", "-low-ink") for code in ("en", "fr")]


def test_the_zip_has_every_edition_and_the_folder_has_the_same(whole):
    files = whole.unzip("moth-1.10.zip")
    expected = {"start-here-en.pdf", "start-here-fr.pdf"}
    for edition in EDITIONS:
        expected |= {f"moth-{edition}.pdf", f"guides/guide-{edition}.pdf", f"rules/moth-rulebook-{edition}.pdf"}
    assert {name for name in files if name.endswith(".pdf")} == expected
    unpacked = {
        path.relative_to(whole.out).as_posix(): path for path in whole.out.rglob("*.*") if path.suffix != ".zip"
    }
    assert {name: path.read_bytes() for name, path in unpacked.items()} == files


@pytest.mark.parametrize("edition", EDITIONS)
def test_each_edition_is_what_its_name_says(whole, edition):
    sheets, book = whole.out / f"moth-{edition}.pdf", whole.out / f"rules/moth-rulebook-{edition}.pdf"
    for file in (sheets, book):
        width = pypdfium2.PdfDocument(file.read_bytes())[0].get_width()
        assert width == pytest.approx(595.3 if "a4" in edition else 612, abs=0.1)
    card, rule = ("Volez 2", "Piochez 4") if edition.endswith("fr") else ("Steal 2", "Draw 4")
    assert whole.text(sheets).count(card) == 3
    assert rule in whole.text(book)
    assert "Version 1.10" in whole.text(book)
    assert all("1.10" in page for page in page_texts(sheets))
    assert ("Feuille 1" in whole.text(sheets)) == edition.endswith("fr")
    guide = whole.text(whole.out / f"guides/guide-{edition}.pdf")
    assert sheets.name in guide
    assert not re.search(r"cutsheet|--\w|manifest", guide, re.IGNORECASE)
    [backs] = render(sheets, per_mm=1, pages=[1])
    assert (backs.mean() > 240) == ("low-ink" in edition)


@pytest.mark.parametrize(("code", "words"), [("en", "Moth & Lantern Start here"), ("fr", "La Phalène Commencez ici")])
def test_the_first_page_is_one_page_and_names_the_files_of_its_language(whole, code, words):
    start = whole.out / f"start-here-{code}.pdf"
    assert len(page_texts(start)) == 1
    text = whole.text(start)
    assert words in text
    assert "Free for <b>home</b> use, #1 *only*." in text
    own = {name for name in whole.unzip("moth-1.10.zip") if name.endswith(f"-{code}.pdf")} - {start.name}
    assert {word for word in text.split() if word.endswith(".pdf")} == own


def test_store_pictures_show_the_pieces(whole):
    pictures = {n: Image.open(io.BytesIO(data)) for n, data in whole.unzip("moth-1.10.zip").items() if "-fr.png" in n}
    assert set(pictures) == {f"pictures/{name}-fr.png" for name in ("cover", "contents", "sheets", "cards")}
    for name, color in (("cover", (255, 215, 0)), ("sheets", (255, 215, 0)), ("cards", (0, 0, 128))):
        counts = {pixel: count for count, pixel in pictures[f"pictures/{name}-fr.png"].getcolors(1 << 24)}
        assert counts[color] > 2000


def test_nothing_private_is_in_the_zip(whole):
    manifest = whole.unzip("moth-1.10.zip")["data/manifest-en.json"].decode()
    assert "Steal 2 light." in manifest
    assert "nerf" not in manifest
    assert whole.root.name not in manifest


def test_another_process_folder_clock_and_locale_give_the_same_bytes(small):
    run("build", "moth")
    run("printed", "moth")  # which keeps pictures of the old pieces on this computer alone
    small.edit("game.yaml", "inks: [full]", "inks: [full, low]")
    small.edit("game.yaml", "glow: 2", "glow: 3")
    shutil.copy(small.out / "moth-1.10.zip", "old.zip")
    small.release("--version", "2", "--since", "old.zip")
    shutil.copytree("moth", "far/away/moth", copy_function=shutil.copy)
    unlike = {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "LANG": "en_US.UTF-8", "CUTSHEET_CACHE_DIR": "cache"}
    unlike["CUTSHEET_DATA_DIR"] = "data"
    command = [sys.executable, "-m", "cutsheet", "release", "away/moth", "--version", "2", "--since", "../old.zip"]
    subprocess.run(command, cwd="far", env=os.environ | unlike, check=True, capture_output=True)
    for name in ("moth-2.zip", "moth-2-update-from-1.10.zip"):
        assert (small.root / "far/build/moth/release" / name).read_bytes() == (small.out / name).read_bytes()


def test_each_language_is_laid_out_once(small, monkeypatch):
    laid, lay_out_face = [], layout.lay_out_face
    monkeypatch.setattr(layout, "lay_out_face", lambda *args: laid.append(args) or lay_out_face(*args))
    assert prepare("moth").pieces
    once = len(laid)
    small.edit("game.yaml", "papers: [a4]", "papers: [a4, letter]")
    small.edit("game.yaml", "languages: [en]", "languages: [en, fr]")
    made = cutsheet.release(cutsheet.load("moth", overrides={"rules.glow": 7}), version="2")
    assert len(laid) - once == 2 * once
    assert "Volez 7" in small.text(made.folder / "moth-letter-fr.pdf")


def test_a_bare_spreadsheet_gets_a4_and_letter_in_both_inks(tmp_path):
    (tmp_path / "quiz.csv").write_text("name,text\nOne,First\n")
    made = cutsheet.release(tmp_path / "quiz.csv", out=tmp_path / "out")
    sheets = {f"quiz-{paper}{ink}.pdf" for paper in ("a4", "letter") for ink in ("", "-low-ink")}
    assert {path.name for path in made.folder.glob("*.*")} == sheets | {"start-here.pdf", "quiz-1.0.zip"}
    assert "states no version" in made.summary


def test_a_later_release_keeps_earlier_zips_and_no_earlier_edition(small):
    assert run("build", "moth", "--paper", "a4").exit_code == 0
    small.release("--version", "2 beta", "--set", "release.papers=[letter]")
    assert {p.name for p in small.out.glob("moth-*")} == {"moth-1.10.zip", "moth-2-beta.zip", "moth-letter.pdf"}
    assert (small.out.parent / "moth-a4.pdf").exists()


def test_an_untranslated_rulebook_is_named(small):
    small.edit("game.yaml", ", source_fr: regles.md", "")
    assert "the rulebook 'book' is not translated" in small.release("--language", "fr").stderr


def test_a_game_corrects_our_words(small):
    small.edit("game.yaml", "components:", "messages: {en: {release.choose: Pick your paper}}\ncomponents:")
    small.release("--replace")
    assert "Pick your paper" in small.text(small.out / "start-here.pdf")


def test_long_notes_still_fit_one_page(small):
    small.edit("game.yaml", "Free for", "Thanks to every tester. " * 150)
    assert not small.release("--replace").stderr
    assert len(page_texts(small.out / "start-here.pdf")) == 1


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("papers: [a4]", "papers: [a44]", "game.yaml:8:11: error: `papers`: unknown paper 'a44'"),
        ("papers: [a4]", "paper: a4", "did you mean 'papers'?"),
        ("inks: [full]", "inks: []", "has 0 values"),
        ("languages: [en]", "languages: [French]", "is not a language's code"),
        ("version: 1.10", "version: ../..", "cannot be a version"),
        ("version: 1.10", "pictures: [card]", "did you mean 'cards'?"),
    ],
)
def test_a_mistake_in_the_section_is_found_by_check_and_changes_nothing(small, old, new, said):
    before = (small.out / "moth-1.10.zip").read_bytes()
    small.edit("game.yaml", old, new)
    assert said in small.release(code=1).stderr
    assert said in run("check", "moth").stderr
    assert (small.out / "moth-1.10.zip").read_bytes() == before


@pytest.mark.parametrize("name", ["all-systems-down", "perilous-planet"])
def test_the_bundled_games_have_a_release(name, tmp_path):
    game = cutsheet.load(name, overrides={"release.papers": ["letter"], "release.inks": ["full"]})
    made = cutsheet.release(game, out=tmp_path)
    assert (made.zip.name, made.warnings) == (f"{name}-1.0.zip", ())
    assert len(page_texts(made.folder / "start-here.pdf")) == 1


def test_a_letter_that_no_font_has_is_named(small):
    small.edit("game.yaml", "Free for", "🔥 Free for")
    assert "game.yaml:11:10: warning: no font has '🔥'" in small.release("--replace").stderr


def test_the_version_may_be_a_rule_and_stays_as_it_is_written(small):
    small.edit("game.yaml", "  version: 1.10\n", "")
    small.edit("game.yaml", "{hand: 4", "{version: 2.50, hand: 4")
    assert cutsheet.release("moth").zip.name == "moth-2.50.zip"
