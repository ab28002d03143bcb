"""An edit reads no more rows of a long table than of a shorter one."""

from collections import Counter

import pytest
from editing import new_id

from cutsheet.editor.splice.csv_text import CsvText
from cutsheet.layout import face_cache
from cutsheet.tables.drafting import Drafter
from cutsheet.tables.spreadsheets import looks
from cutsheet.tables.spreadsheets.worksheet import Worksheet

GAME = """\
rules: {hand: 5}
components:
  cards:
    kind: card
    data: cards.csv
    front: [{text: $name, at: top}, {text: "$text $rules.hand", at: center}]
"""
STAGES = (
    (Worksheet, "put"),
    (looks, "numbers_in"),
    (Drafter, "_read"),
    (CsvText, "_record"),
    (face_cache, "lay_out_face"),
)


@pytest.fixture
def work(monkeypatch):
    counts = Counter()

    def count(owner, name):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: counts.update([name]) or original(*arguments))

    for stage in STAGES:
        count(*stage)
    return counts


def test_the_work_of_each_edit_does_not_grow_with_the_table(editing, tmp_path, work):
    def work_with(size):
        (folder := tmp_path / str(size)).mkdir()
        (folder / "game.yaml").write_text(GAME)
        (folder / "cards.csv").write_text(
            "name,text,cost\n" + "".join(f"Card {n},Draw a card.,2\n" for n in range(size))
        )
        with editing(folder / "game.yaml") as client:
            rows, layer, new, done = client.row_ids(), client.layer(0)["id"], new_id(), []
            for name, details in (
                ("SetCells", {"cells": [{"row": rows[0], "column": "name", "text": "First"}]}),
                ("SetCells", {"cells": [{"row": rows[5], "column": "text", "text": "${rules.none}"}]}),
                ("DuplicateRows", {"rows": [rows[1]], "new": [new]}),
                ("RemoveRows", {"rows": [new]}),
                ("Undo", {}),
                ("SetValue", {"path": ["rules", "hand"], "value": "6"}),
                ("MoveNodes", {"layers": [layer], "by": [1, 1]}),
            ):
                work.clear()
                assert client.edit(name, **details)["design"]["view"]["shown"]
                done.append(work.copy())
            return done

    for short, long in zip(work_with(120), work_with(600), strict=True):
        assert long <= short and long["lay_out_face"] + long["_read"] > 0
