"""Random sequences of edits, builds and `printed`, against a simulated table.

The table gets what is read off the built PDFs, and loses what the guide is told to list.
"""

import json
import random
import re
import shutil
from collections import Counter
from types import SimpleNamespace

import pytest
from support import page_texts

import cutsheet
from cutsheet.changes.hashing import piece_hash
from cutsheet.commands.prepare import prepare

FACE = re.compile(r"face-\w+")


class Table:
    """A designer with a game, a printer and a table. A piece is known by the word on its face."""

    def __init__(self, folder, seed, monkeypatch):
        self.folder, self.random = folder, random.Random(seed)
        self.game = folder / "game/game.yaml"
        self.game.parent.mkdir()
        self.components = {name: {f"{name}{n}": [f"face-{name}{n}", 1] for n in range(2)} for name in "ab"}
        self.pieces, self.recorded = Counter(), False
        self.faces = {}  # by hash
        self.manifests, self.waiting, self.log = [], {}, []
        monkeypatch.setattr("cutsheet.commands.edition.make_guide", self._guide)
        self.save()

    def _guide(self, *args, discard, **kwargs):
        self.listed = discard or []
        return SimpleNamespace(pdf=b"a guide")

    def save(self):
        components = {}
        for name, rows in self.components.items():
            data = [{"id": row, "face": face, "count": count} for row, (face, count) in rows.items()]
            components[name] = {"kind": "card", "front": [{"text": "$face", "at": "center"}], "data": data}
        self.game.write_text(json.dumps({"components": components}))
        self.faces |= {piece_hash(p): self.components[p.component][p.id][0] for p in prepare(self.game).pieces}

    @property
    def wanted(self):
        return Counter(face for rows in self.components.values() for face, n in rows.values() for _ in range(n))

    def edit(self):
        pick, number = self.random.choice, self.random.randint
        name = pick(list(self.components))
        rows = self.components[name]
        row, step = pick(list(rows)), pick(["face", "face", "count", "add", "remove", "rename", "id", "move"])
        if step == "face":
            rows[row][0] = f"face-{number(0, 5)}"  # few enough that pieces come back, and come to look alike
        elif step == "count":
            rows[row][1] = number(1, 3)
        elif step == "add":
            rows[f"n{number(0, 3)}"] = [f"face-{number(0, 5)}", 1]
        elif step == "rename":
            self.components[pick([n for n in "abcd" if n not in self.components])] = self.components.pop(name)
        elif step == "id":
            rows[f"n{number(0, 3)}"] = rows.pop(row)
        elif len(rows) > 1:
            taken = rows.pop(row)
            if step == "move":
                pick(list(self.components.values()))[row] = taken
        self.log.append((step, name, row))
        self.save()

    def build(self, out, **options):
        self.log.append(("build", out, options))
        baseline = options.get("since") or (options.get("changed") and self.game.with_name("printed.json"))
        hashes = {(e["component"], e["id"]): e["hash"] for e in entries(baseline)} if baseline else {}
        self.listed, copies = [], options.get("copies", 1)
        built = cutsheet.build(self.game, out=self.folder / out, **options)
        sheets = [path for path in built.files if path.name.startswith("game-")]
        faces = Counter(FACE.findall(" ".join(text for path in sheets for text in page_texts(path))))
        assert all(count % copies == 0 for count in [*faces.values(), *(old.count for old in self.listed)])
        printed = Counter({face: count // copies for face, count in faces.items()})
        going = [(o.component, o.id, self.faces[hashes[o.component, o.id]], o.count // copies) for o in self.listed]
        self.waiting[out] = printed, going if baseline else None, options
        if not baseline and "only" not in options:
            self.manifests.append(shutil.copy(built.folder / "manifest.json", self.folder / f"{len(self.log)}.json"))
        return printed

    def any_build(self):
        pick = self.random.choice
        options = {"paper": pick(["a4", "letter"]), "copies": pick([1, 1, 2])}
        if pick([True, False]):
            options["only"] = [pick(list(self.components))]
        if self.recorded:
            options |= pick([{}, {"changed": True}, {"changed": True}, *({"since": m} for m in self.manifests[-2:])])
        self.build(pick(["build", "build", "elsewhere"]), **options)

    def print(self, out):
        printed, going, options = self.waiting.pop(out)
        self.log.append(("printed", out))
        record = entries(self.game.with_name("printed.json")) if self.recorded else []
        done = cutsheet.mark_printed(self.game, out=self.folder / out)
        if "has this reprint already" in " ".join(done.notes):  # the same one, built into two folders
            assert printed <= self.pieces, self.log
        elif going is None:  # new pieces take the place of their components, or of everything
            replaced = (e for e in record if e["component"] in options.get("only", [e["component"]]))
            self.pieces += printed
            self.pieces -= self.faces_of(replaced)
        else:
            self._throw_away(going, record)
            self.pieces += printed
        self.recorded = True
        assert self.faces_of(entries(done.record)) == self.pieces, self.log
        cutsheet.mark_printed(self.game, out=self.folder / out)  # to say it again changes nothing
        assert self.faces_of(entries(done.record)) == self.pieces, self.log

    def faces_of(self, entries):
        return Counter(self.faces[entry["hash"]] for entry in entries for _ in range(entry["count"]))

    def _throw_away(self, going, record):
        """The pictured piece; failing that, the one of that name."""
        unmet = []
        for component, piece, face, count in going:
            found = min(count, self.pieces[face])
            self.pieces[face] -= found
            unmet.append((component, piece, count - found))
        for component, piece, count in unmet:
            for entry in record:
                if (entry["component"], entry["id"]) == (component, piece):
                    face = self.faces[entry["hash"]]
                    self.pieces[face] -= min(count, entry["count"], self.pieces[face])


def entries(path):
    return json.loads(path.read_text(encoding="utf-8"))["pieces"]


@pytest.mark.parametrize("seed", range(12))
def test_the_record_is_what_lies_on_the_table(tmp_path, monkeypatch, seed):
    table = Table(tmp_path, seed, monkeypatch)
    for _ in range(30):
        step = table.random.choice(["edit", "edit", "build", "build", "print"])
        if step == "edit":
            table.edit()
        elif step == "build" or not table.waiting:
            table.any_build()
        else:
            table.print(table.random.choice(list(table.waiting)))
    if table.recorded:
        lacking = table.wanted - table.pieces
        assert table.build("build", paper="a4", changed=True) == lacking, table.log
        table.print("build")
        assert table.pieces == table.wanted, table.log
        assert not cutsheet.diff(table.game)
