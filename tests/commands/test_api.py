"""The public API, as a script uses it."""

import hashlib
import inspect
import json

from support import page_texts, write_game

import cutsheet
from cutsheet.cli.export import command as export_command
from cutsheet.commands import edition

GAME = """
    rules: {hand: 5}
    components:
      cards:
        kind: card
        data: [{id: a, count: 3, text: "Draw ${rules.hand}"}, {id: b, text: Pass}]
        front: [{text: $text, in: safe}]
      coins: {kind: token, shape: circle, size: 20mm, count: 4, front: [{text: 1, at: center}]}
"""


def test_the_api(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_game(tmp_path / "components/duel", GAME)
    assert all(getattr(cutsheet, name).__doc__ for name in cutsheet.__all__)
    loaded = cutsheet.load("duel", overrides={"rules.hand": 7})
    assert (loaded.name, loaded.rules["hand"]) == ("duel", 7)
    built = cutsheet.build(loaded, out=tmp_path / "out", paper="a4", bleed="2mm", margin=8, copies=3, layout="fronts")
    assert (built.pieces, built.sheets) == (24, len(page_texts(built.folder / "duel-a4.pdf")))
    assert "".join(page_texts(built.folder / "duel-a4.pdf")).count("Draw 7") == 9
    assert all(file.is_file() for file in built.files)


def test_sheets_that_wait_on_the_disk_come_out_the_same(tmp_path, monkeypatch):
    game = write_game(tmp_path / "duel", GAME)
    held = cutsheet.build(game, out=tmp_path / "held", paper="a4")
    monkeypatch.setattr(edition, "_MAX_HELD", 100)
    spilled = cutsheet.build(game, out=tmp_path / "spilled", paper="a4")
    assert [file.read_bytes() for file in spilled.files] == [file.read_bytes() for file in held.files]
    sheets, manifest = spilled.folder / "duel-a4.pdf", json.loads((spilled.folder / "manifest.json").read_text())
    assert manifest["files"][sheets.name] == hashlib.sha256(sheets.read_bytes()).hexdigest()


def test_export_takes_the_same_options_in_python_and_on_the_command_line():
    keywords = inspect.signature(cutsheet.export).parameters
    typed = export_command.make_context("export", ["duel", "--to", "png"]).params
    assert typed.keys() - {"overrides", "language", "allow"} == keywords.keys() - {"progress"}
    for name in keywords.keys() - {"game", "to", "progress"}:
        assert str(typed[name]) == str(keywords[name].default)
