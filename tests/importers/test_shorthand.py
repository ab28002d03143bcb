"""`cutsheet build` on a spreadsheet."""

import openpyxl
from PIL import Image
from support import face_pdf, page_texts, render, run

from cutsheet import load
from cutsheet.commands.prepare import prepare

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def test_a_spreadsheet_is_enough(tmp_path):
    (tmp_path / "my ${deck}.csv").write_text("\ufeffName;Qty;Text\n007;2;If a < b, pay $5 & go.\nNo;1;1:30\n", "utf-8")
    result = run("build", tmp_path / "my ${deck}.csv", "--paper", "a4", "--out", tmp_path / "out")
    assert (result.exit_code, result.stderr) == (0, "")
    (text,) = page_texts(next(tmp_path.glob("out/*/*-a4.pdf")))
    assert [text.count(words) for words in ("007", "If a < b, pay $5 & go.", "1:30")] == [2, 2, 1]


def test_set_reaches_the_implied_keys(tmp_path):
    (tmp_path / "cards.csv").write_text("name,text\nElf,Hide.\n")
    overrides = {"components.cards.size": "tarot", "components.cards.back": "card-back", "title": "Woods"}
    (card,) = prepare(load(tmp_path / "cards.csv", overrides=overrides)).pieces
    assert (round(card.outline.height, 2), page_texts(face_pdf(card, "back"))) == (120.65, ["WOODS"])


def test_a_spreadsheet_names_faces_and_icons(tmp_path):
    (tmp_path / "icons").mkdir()
    for name, color in {"elf.png": RED, "b.png": BLUE, "icons/fire.png": GREEN}.items():
        Image.new("RGB", (75, 105), color).save(tmp_path / name)
    (tmp_path / "cards.csv").write_text("name,text,front,back\nElf,,elf.png,b.png\nOrc,Deal {fire},,\n")
    prepared = prepare(tmp_path / "cards.csv")
    prepared.report.raise_errors()
    elf, orc = prepared.pieces
    assert (elf.name, elf.count) == ("cards/elf", 1)
    assert [tuple(render(face_pdf(elf, side), 0.5)[0][20, 15]) for side in ("front", "back")] == [RED, BLUE]
    assert orc.back is None
    assert (render(face_pdf(orc))[0] == GREEN).all(axis=2).any()


def test_text_in_front_and_back_makes_flash_cards(tmp_path):
    (tmp_path / "cards.csv").write_text("Front,Back\nDog,Chien\n")
    (card,) = prepare(tmp_path / "cards.csv").pieces
    assert [page_texts(face_pdf(card, side)) for side in ("front", "back")] == [["Dog"], ["Chien"]]


def test_each_table_of_a_workbook_is_a_deck(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes for the printer"])
    for title in ("Spells", "Magic Items"):
        sheet = book.create_sheet(title)
        sheet.append(["name"])
        sheet.append(["One"])
    book.save(tmp_path / "game.xlsx")
    assert list(load(tmp_path / "game.xlsx").components) == ["spells", "magic-items"]


def test_a_damaged_image_and_an_unknown_file_are_plain_errors(tmp_path):
    for name, message in (("a.png", "a.png"), ("notes.docx", "this kind of file cannot be a game")):
        (tmp_path / name).write_text("?")
        result = run("build", tmp_path / name, "--out", tmp_path / "out")
        assert result.exit_code == 1
        assert message in result.stderr
