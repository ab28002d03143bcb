"""The starters of `cutsheet new --style`."""

import csv
import re
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image
from support import face_pdf, page_texts, pieces_of, render, run, write_game

from cutsheet.changes.hashing import piece_hash
from cutsheet.commands.scaffold.workspace import STYLES


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_help_describes_every_style():
    assert re.findall(r"(?m)^    (\S+)  ", run("new", "--help").stdout) == list(STYLES)


@pytest.mark.parametrize(
    ("style", "words"),
    [
        ("full-art", ["Cinder Fox", "Swift (It may attack at once.)", "2/1", "Where it sleeps"]),
        ("framed", ["Diameter", "142,984 km"]),
        ("icons", ["Bakery", "at the start of each day"]),
        ("playtest", ["Deal 2 damage", "Long Game · v0.1"]),
        ("boxed", ["Harvest Supper", "To Gull Point", "Rush (Delivering this takes no action.)"]),
    ],
)
def test_a_style_builds_clean_from_files_of_its_own(style, words, tmp_path):
    assert run("new", "long-game", "--style", style).exit_code == 0
    result = run("build", "long-game", "--paper", "a4")
    assert (result.exit_code, result.stderr) == (0, "")
    front = page_texts(next(tmp_path.rglob("long-game-a4.pdf")))[0].casefold()
    assert [word for word in words if word.casefold() not in front] == []
    for font in Path("long-game/art/fonts").glob("*.ttf"):
        assert font.with_name(font.name.partition("-")[0] + "-OFL.txt").exists()


@pytest.mark.parametrize("style", ["full-art", "framed", "icons", "boxed"])
def test_a_deck_that_could_be_sold_passes_the_preflight(style):
    run("new", "mine", "--style", style)
    assert run("check", "mine", "--to", "gamecrafter", "--strict").exit_code == 0


def test_the_boxed_starter_follows_another_map_and_more_players():
    run("new", "mine", "--style", "boxed")
    home = Path("mine/components/mine")
    (home / "players.csv").write_text((home / "players.csv").read_text() + "blue,Blue,navy\nviolet,Violet,purple\n")
    assert run("check", "mine", "--strict").exit_code == 0
    assert "under `rules`" in run("check", "mine", "--set", "components.map.size=500mm x 350mm").stderr
    resized = ["--set", "rules.island={width: 500, height: 350}", "--set", "setup.size=100cm x 100cm"]
    resized += ["--set", "setup.pieces=[{piece: map, x: 50%, y: 50%}]"]
    assert run("export", "mine", "--to", "png", "--only", "orders", "--cut", "--dpi", "254", *resized).exit_code == 0
    card = Image.open(next(Path().rglob("new-sails-front.png"))).convert("RGB")
    left, scale = (63.5 - 34 * 500 / 350) / 2, 34 / 350  # of the small map; Ness is at 378, 82
    assert card.getpixel((round(10 * (left + 378 * scale)), round(10 * (20 + 82 * scale)))) == (0xB8, 0x40, 0x2F)


def test_one_more_order_of_the_boxed_starter_leaves_its_box_as_it_is():
    run("new", "mine", "--style", "boxed")
    assert run("build", "mine", "--paper", "a4").exit_code == run("printed", "mine").exit_code == 0
    orders = Path("mine/components/mine/orders.csv")
    rows = list(csv.DictReader(orders.read_text("utf-8").splitlines()))
    rows[0]["count"] = int(rows[0]["count"]) + 1
    with orders.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
    said = run("diff", "mine").stdout
    assert "print 1 more" in said
    assert "box/" not in said


def test_an_expansion_of_the_boxed_starter_prints_orders_that_shuffle_in():
    run("new", "mine", "--style", "boxed")
    shared = "".join(f"{key}: ../mine/game.yaml\n" for key in ("rules", "theme", "tables"))
    orders = "orders: {kind: card, size: poker, data: ../mine/orders.csv, front: order, back: order-back}"
    more = write_game(Path("mine/components/more"), f"title: More\nmarkup: rich\n{shared}components:\n  {orders}")
    assert piece_hash(pieces_of(more)[0]) == piece_hash(pieces_of("mine/components/mine")[0])


def test_the_framed_cards_code_scans_at_300_dpi():
    run("new", "mine", "--style", "framed")
    (image,) = render(face_pdf(pieces_of("mine")[3]), per_mm=300 / 25.4)
    assert [code.text for code in zxingcpp.read_barcodes(image)] == ["https://example.com/planets/mars"]


def test_a_style_cannot_be_copied_from_elsewhere():
    assert run("new", "mine", "--style", "icons", "--from", "perilous-planet").exit_code == 2
    assert "full-art" in run("new", "mine", "--style", "fullart").stderr


def test_text_in_the_safe_box_of_a_low_wall_is_exported_with_no_warning():
    run("new", "mine", "--style", "boxed")
    result = run("export", "mine", "--to", "svg", "--only", "box")
    assert (result.exit_code, result.stderr) == (0, "")
