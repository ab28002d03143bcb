"""A game file that takes in a printed spreadsheet, or a folder of pictures, keeps its print record."""

import pytest
from PIL import Image
from support import run, write_game

import cutsheet

CARDS = "name,text\nOx,Pull.\nFox,Hide.\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CUTSHEET_DATA_DIR", str(tmp_path / "data"))
    (tmp_path / "farm").mkdir()
    return tmp_path / "farm"


def printed(source, text=CARDS):
    if text:
        source.parent.mkdir(exist_ok=True)
        source.write_text(text, encoding="utf-8")
    cutsheet.build(source, paper="a4")
    cutsheet.mark_printed(source)


def deck(name, data):
    return f"components:\n  {name}: {{kind: card, data: {data}}}\n"


@pytest.mark.parametrize(
    ("source", "file", "game"),
    [
        ("cards.csv", "game.yaml", "from: cards.csv"),
        ("cards.csv", "game.yaml", deck("crew", "cards.csv")),
        ("data/cards.csv", "game.yaml", deck("cards", "{file: data/cards.csv}")),
        ("cards.csv", "duel.yaml", deck("cards", "cards.csv")),
    ],
)
def test_only_what_changed_is_printed(folder, source, file, game):
    printed(folder / source)
    (folder / file).write_text(game, encoding="utf-8")
    assert not cutsheet.diff(folder / file)
    (folder / source).write_text(CARDS.replace("Hide", "Run"), encoding="utf-8")
    assert [change.causes for change in cutsheet.diff(folder / file).listed] == [("cell text was edited",)]
    assert cutsheet.build(folder / file, changed=True).pieces == 1
    assert cutsheet.mark_printed(folder / file).pieces == 2
    assert not cutsheet.diff(folder / file)


def test_two_spreadsheets_and_a_file_of_a_component(folder, monkeypatch):
    printed(folder / "cards.csv")
    printed(folder / "events.csv", "name,text\nRain,Wait.\n")
    files = {"cards.yaml": "{kind: card, data: cards.csv}"}
    write_game(folder, "components: {crew: cards.yaml, news: {kind: card, data: events.csv}}", files)
    monkeypatch.chdir(folder)
    assert "Nothing has changed" in run("diff", "--out", folder.parent / "build").stdout
    assert not cutsheet.diff(folder)


def test_a_folder_of_pictures(folder):
    (folder / "art").mkdir()
    for color in ("red", "blue"):
        Image.new("RGB", (750, 1050), color).save(folder / f"art/{color}.png", dpi=(300, 300))
    printed(folder / "art", None)
    assert not cutsheet.diff(write_game(folder, "from: art"))


@pytest.mark.parametrize(
    ("file", "files"),
    [
        ("game.yaml", {"game.yaml": deck("cards", "[{name: Ox}]")}),
        ("game.yaml", {"game.yaml": "tables: {t: cards.csv}\n" + deck("cards", "[{name: Ox}]")}),
        ("game.yaml", {"game.yaml": deck("cards", "cards.csv"), "cards.yaml": deck("own", "[{name: Ox}]")}),
        ("big.yaml", {"game.yaml": deck("cards", "cards.csv"), "big.yaml": deck("cards", "cards.csv")}),
        ("more/game.yaml", {"more/game.yaml": deck("cards", "../cards.csv")}),
    ],
)
def test_another_games_record_is_never_taken(folder, file, files):
    printed(folder / "cards.csv")
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    with pytest.raises(cutsheet.GameError, match="there is no record of printing"):
        cutsheet.diff(cutsheet.load(folder / file, allow=[folder]))


def test_a_bare_diff_takes_the_game_that_the_spreadsheet_has_become(folder):
    printed(folder / "cards.csv")
    write_game(folder, "components: {cards: {kind: card, data: cards.csv, front: [{text: $name}]}}", {})
    assert "cards/ox   print 1 copy, throw away 1  [front template was added]" in run("diff").stdout
