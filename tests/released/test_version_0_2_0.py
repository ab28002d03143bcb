"""What users stored with 0.2.0, whose games are still format 1, opens whole. Never regenerate these files."""

import hashlib
from pathlib import Path

import pytest
from support import page_texts

import cutsheet
from cutsheet.tables.online.update import read_ledger

STORED = Path(__file__).with_name("version-0.2.0")
LARGER = {"components.markers.size": "32mm"}  # as in the reprint that table.json was written for


@pytest.mark.parametrize(
    ("since", "as_stored", "enlarged"),
    [(None, 0, 3), ("manifest.json", 0, 3), ("manifest-en.json", 0, 3), ("table.json", 3, 0)],
)
def test_only_an_edit_is_printed_again(tmp_path, since, as_stored, enlarged):
    def reprinted(overrides):
        game = cutsheet.load(STORED, overrides=overrides)
        return cutsheet.build(game, out=tmp_path, paper="a4", changed=True, since=since and STORED / since).pieces

    assert (reprinted({}), reprinted(LARGER)) == (as_stored, enlarged)


def test_a_file_of_slots_applies(tmp_path):
    built = cutsheet.build(STORED, out=tmp_path, paper="a4", slots=STORED / "blanks.yaml", only=["cards"])
    pages = page_texts(next(built.folder.glob("*-a4.pdf")))
    assert len(pages) == 4 and "poker blanks" in pages[0]


def test_the_pulled_file_is_known_to_be_unedited():
    assert read_ledger(STORED) == {"cards.csv": hashlib.sha256((STORED / "cards.csv").read_bytes()).hexdigest()}
