"""Vowel signs tell names apart, and what was written for the names that lacked them still works."""

import json
import unicodedata

import openpyxl
import pytest
from support import run, write_game

import cutsheet
from cutsheet.definition.naming import column_name, slug
from cutsheet.definition.values import as_text

CARDS = "Name,Count,माल,मील\nमाल,2,1,5\nमील,3,2,6\nमूल,4,3,7\nÉlan İz,1,5,8\n"
ART = {"म-ल": "red", "म-ल-2": "blue", "म-ल-3": "green", "élan-i-z": "gray"}
OLD_GAME = """\
components:
  cards:
    kind: card
    data: c.csv
    front:
      - {image: art/$id.svg, width: 20mm, height: 20mm}
      - {text: "$म_ल_2 ${row.म_ल_2} ${'!' if id == 'म-ल-3' else ''}", at: center}
  aid: {kind: card, front: [{piece: cards/म-ल-3, width: 20mm}]}
"""
# As `cutsheet printed` of 0.2.0 wrote it.
RECORD = {
    "format": 1,
    "game": "duel",
    "pieces": [
        {"component": "aid", "id": "aid", "count": 1, "hash": "d7f0a7f22a0291381ed4"},
        {"component": "cards", "id": "élan-i-z", "count": 1, "hash": "419eebb38ea2c735ad16"},
        {"component": "cards", "id": "म-ल", "count": 2, "hash": "de10fd28739161a1cc33"},
        {"component": "cards", "id": "म-ल-2", "count": 3, "hash": "38d13219cf3778b297f0"},
        {"component": "cards", "id": "म-ल-3", "count": 4, "hash": "7c5930697766472c9dd4"},
    ],
    "rulebooks": {},
    "inputs": {
        "aid": {
            "cutsheet": "0.2.0",
            "font SourceSans3-Regular": "9a0287b1",
            "front template": "9467",
            "picture म-ल-3.svg": "6a84b92e",
        },
        "cards": {
            "cutsheet": "0.2.0",
            "font SourceSans3-Regular": "9a0287b1",
            "front template": "76a8",
            "picture élan-i-z.svg": "1aec8785",
            "picture म-ल-2.svg": "6c646137",
            "picture म-ल-3.svg": "6a84b92e",
            "picture म-ल.svg": "b208b0fb",
        },
    },
    "cells": {
        "cards/élan-i-z": "म_ल_2:4236",
        "cards/म-ल": "म_ल_2:0498",
        "cards/म-ल-2": "म_ल_2:e075",
        "cards/म-ल-3": "म_ल_2:9a7f",
    },
    "prints": [{"paper": "a4", "layout": "duplex", "ink": "full"}],
}


def old_game(folder):
    square = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="{}"/></svg>'
    files = {f"art/{name}.svg": square.format(color) for name, color in ART.items()}
    return write_game(folder / "duel", OLD_GAME, files | {"c.csv": CARDS, "printed.json": json.dumps(RECORD)})


@pytest.mark.parametrize(
    "words", ["माल मील मूल मल", "ข้าว ข่าว ขาว", "கடல் கடலை", "عَلَم عِلْم", "か か\u3099", "мои мои\u0306"]
)
def test_words_that_differ_in_a_mark_keep_it(words):
    whole = unicodedata.normalize("NFC", words).split()
    assert list(map(slug, words.split())) == list(map(column_name, words.split())) == whole


def test_latin_names_keep_their_ids():
    names = "Élan vital", "E\u0301lan", "İzmir", "Straße", "⚔️ Attack", "ℹ️ Info", "1️⃣ One"
    assert list(map(slug, names)) == ["élan-vital", "e-lan", "i-zmir", "strasse", "attack", "ℹ-info", "1-one"]
    assert column_name("ma\u0301") == "má" != column_name("ma\u0300")


def test_each_column_is_read_by_its_own_name(tmp_path):
    game = 'components: {cards: {kind: card, front: [], data: {file: c.csv, columns: {out: "$मील, ${माल}, $माल."}}}}'
    path = write_game(tmp_path / "duel", game, {"c.csv": CARDS})
    rows = cutsheet.load(path).components["cards"].rows
    assert [(row.id, as_text(row.cells["out"])) for row in rows[1:3]] == [("मील", "6, 2, 2."), ("मूल", "7, 3, 3.")]
    assert cutsheet.stats(path, where="मील >= 6 and id != 'मूल'").counted["cards"].odds.matches == 4


def test_a_game_and_its_record_from_before_need_no_reprint(tmp_path):
    path = old_game(tmp_path)
    assert "Nothing has changed" in run("diff", path, "--out", tmp_path).output
    path.with_name("c.csv").write_text(CARDS.replace("मील,3,2,6", "मील,3,2,9"), "utf-8")
    said = " ".join(run("diff", path, "--out", tmp_path).output.split())
    assert "changed cards/मील print 3 copies, throw away 3" in said and "Print 3 pieces" in said


def test_a_former_id_never_gives_another_row_s_picture(tmp_path):
    game = "components: {cards: {kind: card, data: [{name: नमी, a: 1}, {name: नम, a: 2}], front: [{image: $id.svg}]}}"
    art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'
    assert "नमी.svg" in run("check", write_game(tmp_path / "duel", game, {"नम.svg": art})).output


def test_a_workbook_s_decks_answer_to_their_former_names(tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, name in (("माल", "Rice"), ("मील", "Road")):
        sheet = book.create_sheet(title)
        for row in (["Name", "Text"], [name, "Go on."], [f"Old {name}", "Go back."]):
            sheet.append(row)
    book.save(path := tmp_path / "b.xlsx")
    assert list(cutsheet.load(path).components) == ["माल", "मील"]
    assert list(cutsheet.stats(path, only=["म-ल-2"]).counted) == ["मील"]
    said = json.loads(run("stats", path, "--json", "--set", "components.म-ल-2.count=3").stdout)["components"]
    assert [each["copies"] for each in said.values()] == [2, 6]
