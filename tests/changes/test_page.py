import base64
import io
import os
import shutil
from html.parser import HTMLParser
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from support import run

from cutsheet.changes import page


class Page(HTMLParser):
    """The pictures of diff.html, by their description."""

    def __init__(self, designer, *args):
        super().__init__()
        designer.run("diff", *args)
        self.pictures, self.tags, self.text = {}, set(), ""
        self.feed((designer.out / "diff.html").read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.tags.add(tag)
        assert "href" not in found
        if "src" in found:
            data = base64.b64decode(found["src"].removeprefix("data:image/png;base64,"), validate=True)
            self.pictures[found["alt"]] = np.array(Image.open(io.BytesIO(data)).convert("RGB")).astype(int)

    def handle_data(self, data):
        self.text += data


def marked(picture):
    """The box round the magenta pixels, in fractions of the picture: left, top, right, bottom."""
    ys, xs = np.nonzero((picture[..., 0] - picture[..., 1] > 120) & (picture[..., 2] > picture[..., 1]))
    height, width, _ = picture.shape
    return xs.min() / width, ys.min() / height, xs.max() / width, ys.max() / height


def share_of(picture, color):
    return (abs(picture - color).max(axis=2) < 8).mean()


def lose_proofs(duel):
    shutil.rmtree(duel.root / "data")


def recolor(duel):
    duel.edit("fire.svg", "#ff0000", "#00ff00")


def assert_red_became_green(found):
    before, after, difference = (found.pictures[f"spells/fireball, {n}"] for n in ("Before", "After", "Difference"))
    red, green = (255, 0, 0), (0, 255, 0)
    assert share_of(before, red) == pytest.approx(share_of(after, green), rel=0.3)
    assert share_of(before, red) > 0 == share_of(after, red)
    left, top, right, bottom = marked(difference)
    assert max(right - left, bottom - top) < 0.08  # the icon alone
    assert not [name for name in found.pictures if "back" in name]


def test_before_comes_from_the_proofs_when_the_build_is_gone(duel):
    recolor(duel)
    shutil.rmtree(duel.out)
    assert_red_became_green(Page(duel))


def test_proofs_are_carried_through_a_reprint_of_other_pieces(duel):
    recolor(duel)
    duel.edit("badge.yaml", "X", "Y")
    shutil.rmtree(duel.out)
    duel.print("--changed", "--only", "markers")
    assert_red_became_green(Page(duel))
    assert len(list((duel.root / "data/proofs").iterdir())) == 1


@pytest.mark.parametrize("args", [["--layout", "fold"], ["--flip", "short", "--offset", "2mm,-1mm"]])
def test_or_from_the_old_sheets(duel, args):
    lose_proofs(duel)
    duel.edit("back.svg", "</svg>", '<circle cx="60" cy="60" r="30" fill="#fff"/></svg>')
    duel.run("build", *args)
    recolor(duel)
    assert_red_became_green(Page(duel, "--since", "build/duel/manifest.json"))


def test_or_from_git(duel):
    lose_proofs(duel)
    duel.commit()
    recolor(duel)
    duel.commit()
    duel.run("build")
    assert_red_became_green(Page(duel))


def test_and_never_from_sheets_that_were_rebuilt(duel):
    next((duel.root / "data/proofs").iterdir()).write_bytes(b"damaged")
    shutil.copy(duel.out / "manifest.json", duel.out / "old.json")
    recolor(duel)
    duel.run("build")
    found = Page(duel, "--since", "build/duel/old.json")
    assert list(found.pictures) == ["spells/fireball, After: front", "spells/fireball, After: back"]
    assert "No picture of the old piece" in found.text


def test_a_split_board_is_joined_again_and_a_small_change_is_enlarged(fresh):
    dots = "{shape: circle, x: 380mm, y: 30mm, width: 6mm, height: 6mm, fill: red}"
    road = f"  road: {{kind: board, size: 420mm x 90mm, front: [{{text: A long road, size: 150pt}}, {dots}]}}\n"
    fresh.edit("game.yaml", "  markers:", f"{road}  markers:")
    fresh.run("build", "--only", "road")
    fresh.edit("game.yaml", "fill: red", "fill: blue")
    pictures = Page(fresh, "--since", "build/duel", "--only", "road").pictures
    assert marked(pictures["road/road, Difference"]) == pytest.approx(
        (380 / 420, 30 / 90, 386 / 420, 36 / 90), abs=0.01
    )
    assert share_of(pictures["road/road, Before, close up"], (255, 0, 0)) > 0.015


def test_only_the_side_that_differs_is_shown(duel):
    duel.edit("back.svg", "#000080", "#008000")
    pictures = Page(duel).pictures
    assert all(name.endswith(": back") for name in pictures)
    assert share_of(pictures["spells/shield, Before: back"], (0, 0, 128)) > 0.95


def test_names_stay_text_and_long_lists_are_cut_short(duel, monkeypatch):
    monkeypatch.setattr(page, "MAX_PICTURED", 1)
    duel.edit("spells.csv", "shield,Shield", "<script>x</script>,Sword")
    found = Page(duel)
    assert "script" not in found.tags
    assert list(found.pictures) == ["spells/<script>x</script>, Now"]
    assert "Only the first 1 changes are pictured" in found.text


def test_the_folds_on_an_old_sheet_are_no_difference(fresh):
    faces = ", ".join(f"{{n: {n}}}" for n in "ABCDEF")
    die = f"  fate: {{kind: die, size: 20mm, data: [{faces}], front: [{{text: $n, at: center, size: 20pt}}]}}\n"
    fresh.edit("game.yaml", "  markers:", f"{die}  markers:")
    fresh.run("build", "--only", "fate")
    fresh.edit("game.yaml", "{n: F}", "{n: O}")
    left, top, right, bottom = marked(
        Page(fresh, "--since", "build/duel", "--only", "fate").pictures["fate/fate, Difference"]
    )
    assert max(right - left, bottom - top) < 0.15


@pytest.mark.parametrize("source", ["proofs", "sheets"])
def test_letters_that_did_not_change_are_not_marked(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    game = "perilous-planet", "--only", "status-cards"
    run("build", *game, "--paper", "a4")
    run("printed", game[0])
    since = ["--since", "build/perilous-planet"] if source == "sheets" else []
    monkeypatch.setenv("CUTSHEET_DATA_DIR", str(tmp_path / "none") if since else os.environ["CUTSHEET_DATA_DIR"])
    designer = SimpleNamespace(run=lambda *args: run(*args, *game), out=tmp_path / "build/perilous-planet")
    picture = Page(designer, "--set", "rules.scoring.plant=5", *since).pictures["status-cards/gold, Difference"]
    left, top, right, bottom = marked(picture)
    assert max(right - left, bottom - top) < 0.06  # the one score


@pytest.mark.parametrize("source", [[], ["--since", "build/duel"]])
def test_a_stamp_is_no_difference(fresh, source):
    fresh.edit(
        "game.yaml", "    back: back", '      - {text: "v${rules.unused}", stamp: true, at: bottom}\n    back: back'
    )
    fresh.print()
    if source:
        lose_proofs(fresh)
    fresh.edit("game.yaml", "unused: 1", "unused: 7")
    recolor(fresh)
    assert_red_became_green(Page(fresh, *source))
