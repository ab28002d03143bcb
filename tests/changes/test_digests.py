"""Digests that users' files hold. Earlier versions wrote these values, so they must never change."""

import json

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from support import write_game

import cutsheet
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.changes.record_update import RecordUpdate, Reprint
from cutsheet.changes.row_inputs import cell_digests

OWL, FOX = Entry("cards", "hibou d'été", 2, "0123456789"), Entry("cards", "fox", 1, "abcdef0123")
TABLE = Inventory((OWL, FOX), rulebooks={"book": "5555"})

GAME = """
    colors: {ink: "#22334480"}
    styles: {body: {size: 9pt, color: ink}}
    markup: rich
    components:
      cards:
        kind: token
        shape: pawn.svg
        size: 60mm
        data: {file: cards.xlsx, columns: {loud: "${name | upper}"}}
        front: [{text: "$loud $one $two", at: center, style: body}]
"""
PAWN = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M0 0H10V10L2 8Z"/></svg>'


def test_the_stamps_of_an_inventory():
    assert TABLE.stamp == "148509f45550"
    stamps = ["4f53cda18c2b", "47b9d763cf4a", "45b0c979df3b"]
    assert [Inventory(pieces).listing_stamp for pieces in ((), (OWL,), (OWL, FOX))] == stamps


@pytest.mark.parametrize(
    ("reprint", "stamp"),
    [
        (Reprint((), (), (), (), "the last print", "aa"), "bc7f4158bf1e"),
        (Reprint((OWL,), (OWL, FOX), ("book",), ("dés", "map"), "version 1", "aa"), "2ea1dd3e53c2"),
        (Reprint((OWL,), (OWL,), (), (), "the last print", "aa", ("backs", "colour"), {"0a": "0b"}), "7e7bf53a6223"),
    ],
)
def test_the_stamp_of_a_reprint(reprint, stamp):
    assert RecordUpdate(TABLE, TABLE, reprint=reprint).stamp == stamp


def test_the_digests_of_what_a_piece_was_made_from(tmp_path):
    book = openpyxl.Workbook()
    bold = InlineFont(b=True, u="single")
    raised = InlineFont(i=True, strike=True, vertAlign="superscript", color="FF0000")
    book.active.append(["id", "name", "one", "two"])
    book.active.append(["a", "Été", CellRichText(TextBlock(bold, "It's")), CellRichText("é", TextBlock(raised, "2"))])
    book.save(tmp_path / "cards.xlsx")
    built = cutsheet.build(write_game(tmp_path, GAME, {"pawn.svg": PAWN}), out=tmp_path / "out", paper="a4")
    manifest = json.loads((built.folder / "manifest.json").read_bytes())
    cells = "loud:ca30ae8b26cbaf=166b7ac52866fe name:3a493ef87c40a4 one:7283ae3d68415a two:98a71d2ba3f3af"
    assert manifest["cells"] == {"cards/a": cells}
    short = {"loud": "ca30=166b", "name": "3a49", "one": "7283", "two": "98a7"}  # as 0.2.0 stored them
    assert cell_digests(cells) == short
    pinned = {
        "`shape`": "e0d7",
        "`size`": "da4b",
        "front template": "891b",
        "shape pawn.svg": "fd14",
        "style body": "91b2",
        "colour ink": "29a6",
    }
    assert pinned.items() <= manifest["inputs"]["cards"].items()
