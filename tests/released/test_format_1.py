"""What users stored with format 1 opens whole. Never regenerate these files: add a folder for a new format."""

import json
from pathlib import Path

import pytest

import cutsheet

STORED = Path(__file__).with_name("format-1")


@pytest.mark.parametrize("since", [None, STORED / "manifest.json"], ids=["record", "manifest"])
def test_nothing_has_changed_since_it_was_printed(tmp_path, since):
    assert cutsheet.build(STORED, out=tmp_path, paper="a4", changed=True, since=since).pieces == 0
    edited = cutsheet.load(STORED, overrides={"components.die.size": "22mm"})
    assert cutsheet.build(edited, out=tmp_path, paper="a4", changed=True, since=since).pieces == 1


def test_a_printer_profile_applies(tmp_path, monkeypatch):
    monkeypatch.setenv("CUTSHEET_CONFIG_DIR", str(STORED))
    built = cutsheet.build(STORED, out=tmp_path, paper="a4", printer="office", only=["cards"])
    used = json.loads((built.folder / "manifest.json").read_text(encoding="utf-8"))["options"]
    stored = json.loads((STORED / "printers/office.json").read_text(encoding="utf-8"))
    assert all(used[key] == stored[key] for key in ("offset", "rotation", "margin", "flip"))
