"""Update packs are made from a release's printed words and hashes alone."""

import json
import random
import shutil
from pathlib import Path

import pytest
from support import page_texts, render, run, write_game

import cutsheet

STORED = Path(__file__).parents[2] / "released/version-0.2.0"


def deck(folder, rows, front, inks="full"):
    game = {"release": {"papers": ["a4"], "inks": [inks]}}
    game["components"] = {"cards": {"kind": "card", "data": rows, "front": front}}
    return write_game(folder / "g", json.dumps(game))


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """Moves to a computer that did not make the release."""
    return lambda: monkeypatch.setenv("CUTSHEET_DATA_DIR", str(tmp_path / "elsewhere"))


def test_diff_gives_causes_where_the_release_was_made_and_the_same_changes_elsewhere(tmp_path, elsewhere):
    front = [{"text": "$name", "in": "safe"}, {"text": "$text", "at": "center"}]
    rows = [{"id": "c1", "name": "Owl", "text": "Hoot."}, {"id": "c2", "name": "Fox", "text": "Run."}]
    made = cutsheet.release(deck(tmp_path, rows, front), out=tmp_path / "out")
    game = deck(tmp_path, [rows[1] | {"text": "Hide."}, rows[0]], front)
    assert [(c.id, c.causes) for c in cutsheet.diff(game, made.zip).changed] == [("c2", ("cell text was edited",))]
    elsewhere()
    assert [(c.id, c.causes) for c in cutsheet.diff(game, made.zip).changed] == [("c2", ())]


@pytest.mark.parametrize("seed", range(6))
def test_pieces_without_words_are_paired_by_their_places(tmp_path, elsewhere, seed):
    chance, front = random.Random(seed), [{"shape": "rect", "in": "bleed", "fill": "$hue"}]
    rows = [{"id": f"secret{n}", "hue": f"#{n}{n}0000"} for n in range(8)]
    made = cutsheet.release(deck(tmp_path, rows, front), out=tmp_path / "out")
    assert b"secret" not in (made.folder / "data/manifest-en.json").read_bytes()
    edited, removed, added = chance.sample([0, 2, 4, 6], 3)
    rows[edited]["hue"] = "#00ff00"
    rows.insert(added, {"id": "new", "hue": "#0000ff"})
    elsewhere()
    found = cutsheet.diff(deck(tmp_path, [row for row in rows if row["id"] != f"secret{removed}"], front), made.zip)
    assert ([c.id for c in found.changed], [c.id for c in found.added]) == ([f"secret{edited}"], ["new"])
    assert [c.id for c in found.removed] == [f"#{removed + 1}"]


def test_an_old_piece_is_pictured_from_a_release_that_had_only_low_ink(tmp_path):
    front = [{"text": "$mark", "size": "150pt", "at": "center", "color": "black"}]
    cutsheet.release(deck(tmp_path, [{"mark": "■"}, {"mark": "."}], front, "low"), out=tmp_path)
    made = cutsheet.release(deck(tmp_path, [{"mark": "."}], front, "low"), out=tmp_path, version="2", since="1.0")
    page = render(made.folder / "update-from-1.0/changes.pdf", per_mm=2)[0]
    dark = page.max(axis=2) < 90
    assert (dark[:-12, :-12] & dark[12:, 12:] & dark[6:-6, 6:-6]).sum() > 50  # a block, which no letter is


def test_a_release_of_fronts_has_no_backs_and_a_later_one_brings_them(tmp_path):
    def release(version, layout, back, since=None):
        cards = {"kind": "card", "count": 2, "front": [{"text": "Cod"}], "back": [{"text": back, "size": "40pt"}]}
        game = {"release": {"papers": ["a4"], "inks": ["full"], "layout": layout}, "components": {"cards": cards}}
        made = cutsheet.release(
            write_game(tmp_path / "g", json.dumps(game)), out=tmp_path, version=version, since=since
        )
        return made, made.folder / f"update-from-{since}"

    first = release("1", "fronts", "Tern")[0].zip.read_bytes()
    assert not cutsheet.diff(tmp_path / "g", "1", out=tmp_path)
    (tmp_path / "g/release/g-1.zip").unlink()
    assert release("1", "fronts", "Gull")[0].zip.read_bytes() == first
    assert "No piece has changed" in (release("2", "fronts", "Skua", "1")[1] / "changes.txt").read_text("utf-8")
    pack = release("3", "duplex", "Skua", "2")[1]
    assert " ".join(page_texts(pack / "g-update-a4.pdf")).count("Skua") == 2
    assert "Replace all 2" in (listed := (pack / "changes.txt").read_text("utf-8")) and "now has a back" in listed


def test_diff_pictures_the_old_pieces_of_a_release_of_fronts(small):
    small.edit("game.yaml", "  papers:", "  layout: fronts\n  papers:")
    small.release("--version", "2")
    small.edit("cards.csv", "Eat one.", "Eat two.")
    page = cutsheet.diff("moth", "2", out="build").page.read_text(encoding="utf-8")
    assert 'alt="cards/owl, Before"' in page and "No picture" not in page


def test_a_pack_of_fronts_is_refused_for_players_who_have_backs(small):
    small.edit("game.yaml", "  papers:", "  layout: fronts\n  papers:")
    small.edit("cards.csv", "Eat one.", "Eat two.")
    assert "without --since" in small.release("--version", "2", "--since", "1.10", code=1).stderr
    small.release("--version", "2")


def test_a_pack_names_a_rulebook_that_has_gone_and_the_copies_to_keep_of_a_renamed_deck(small):
    small.edit("game.yaml", "  book: {kind: rulebook, source: rules.md, source_fr: regles.md}\n", "")
    small.edit("game.yaml", "  cards:\n", "  deck:\n")
    small.edit("cards.csv", "Phalène,3", "Phalène,2")
    small.release("--version", "2", "--since", "1.10")
    listed = (small.out / "update-from-1.10/changes.txt").read_text(encoding="utf-8")
    assert "Throw them away: book." in listed and "Throw away 1, and keep 2." in listed


def test_a_version_whose_zip_was_moved_is_named_as_such(small):
    (small.out / "moth-1.10.zip").unlink()
    assert "moth-1.10.zip is no longer there" in small.release("--version", "2", "--since", "v1.10", code=1).stderr


def test_the_designer_is_told_of_a_removed_piece_that_players_cannot_tell(tmp_path):
    rows, front = [{"id": "secret", "text": "Gone"}, {"id": "b", "text": "Kept"}], [{"text": "$text", "in": "safe"}]
    built = cutsheet.build(deck(tmp_path, rows, front), out=tmp_path / "out")
    since = shutil.copy(built.folder / "manifest.json", tmp_path / "v0.9.json")
    made = cutsheet.release(deck(tmp_path, rows[1:], front), out=tmp_path / "out", since=since)
    assert ["1 removed piece" in problem.message for problem in made.warnings] == [True]
    assert "secret" not in (made.folder / "update-from-0.9/changes.txt").read_text(encoding="utf-8")


def test_a_pack_is_made_from_the_data_of_release_0_2_0(tmp_path):
    (tmp_path / "old/data").mkdir(parents=True)
    stored = (STORED / "manifest-en.json").read_text(encoding="utf-8")
    with_hidden_text = stored.replace("Fox Run ahead.", "Fox Run ahead.\\nButler")
    (tmp_path / "old/data/manifest-en.json").write_text(with_hidden_text, encoding="utf-8")
    game = shutil.copytree(STORED, tmp_path / "st")
    (game / "cards.csv").write_bytes((STORED / "cards.csv").read_bytes().replace(b"ahead", b"away"))
    words = "--version", "1.1", "--since", shutil.make_archive(tmp_path / "st-1.0", "zip", tmp_path / "old")
    assert run("release", game, "--out", tmp_path / "out", *words).exit_code == 0
    pack = tmp_path / "out/st/release/update-from-1.0"
    listed = (pack / "changes.txt").read_text(encoding="utf-8")
    assert "ahead.” → “" in listed and "Butler" not in listed
    sheets = " ".join(page_texts(pack / "st-update-a4.pdf"))
    assert (sheets.count("away"), sheets.count("Owl")) == (3, 0)


def test_a_pack_tells_nothing_that_release_0_2_0_may_have_hidden(tmp_path):
    stored = json.loads((STORED / "manifest-en.json").read_bytes())
    stored["words"]["cards/owl"] = ["Butler", "Butler\nPay 2 ."]
    stored["words"]["cards/fox"][1] += "\nFox Run amok."
    (tmp_path / "old/data").mkdir(parents=True)
    (tmp_path / "old/data/manifest-en.json").write_text(json.dumps(stored))
    game = shutil.copytree(STORED, tmp_path / "st")
    rows = (STORED / "cards.csv").read_bytes().replace(b"ahead", b"away").splitlines(keepends=True)
    (game / "cards.csv").write_bytes(b"".join(row for row in rows if b"Owl" not in row))
    made = cutsheet.release(game, out=tmp_path / "out", version="1.1", since=tmp_path / "old")
    pack = made.folder / "update-from-1.0"
    told = [(pack / "changes.txt").read_text(encoding="utf-8")]
    told += [text for pdf in pack.rglob("*.pdf") for text in page_texts(pdf)]
    assert "away" in told[0] and not any(word in text for text in told for word in ("Butler", "amok"))
    assert any("1 removed piece" in problem.message for problem in made.warnings)
