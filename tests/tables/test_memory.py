"""A load that goes on from an earlier one gives just what a fresh load does, and works out only what has changed."""

import csv
import io
import random
from collections import Counter
from dataclasses import fields

import pytest
import yaml

from cutsheet.core.diagnostics import GameError, Report
from cutsheet.core.differences import common_ends
from cutsheet.game.load import load_game
from cutsheet.tables import drafting, drafts
from cutsheet.tables.memory import TableMemory
from cutsheet.tables.spreadsheets import delimited, looks

HEADERS = ["name", "text", "cost", "count", "type", "name_fr", "notes", "id", "// aside", "Flavour Text", "", "no"]
NAMES = ["Ace", "Ace", "Ace 2", "Bolt", "Crow", "Dune", "Echo", "Fern", "Gale", "Total war", "All", "Élan"]
TEXTS = ["Draw two cards.", "Gain ${rules.hand} gold.", "Two\nlines, here.", 'Say "go"', "${game.title}", "Fly", ""]
ODD = [
    "${rules.no}",
    "$rules.hand",
    "${1 +",
    "#REF!",
    "CafÃ©",
    " ",
    "Total",
    "x2",
    "many",
    "TODO",
    "007",
    "yes",
    "a\rb",
]
DATA_KEYS = {
    "where": ["cost != 2", "cost < rules.hand", "name == 'nobody'", "missing > 1"],
    "for": [{"suit": ["a", "b"]}, {"rank": "1..${rules.ranks}"}, {"name": [1]}],
    "columns": [{"double": "${cost * 2}"}, {"all": "$rules"}, {"id": "${name}"}, {"text_fr": "$name ${rules.deep.a}"}],
    "skip": [["SPELLS"], ["Total, #"], ["Ace"]],
    "keep": [["Total"], ["SPELLS"]],
    "totals": ["yes", "no"],
    "header": [1, "name", "none"],
    "count-column": ["cost", "none"],
    "skip-columns": [["text"]],
    "keep-columns": [["notes"]],
}
CHANGES = {"cell": 3, "add": 2, "remove": 2, "data": 2}  # and how often each is made
CHANGES |= dict.fromkeys(("move", "odd", "total", "header", "rule", "key", "nothing", "slip", "undo"), 1)
COMPONENT_KEYS = {
    "count": [0, 2],
    "number-copies": [True],
    "kind": ["die", "token"],
    "front": [[{"text": "$name"}]],
    "size": ["${cost + 40}mm"],
}


class RandomGame:
    def __init__(self, folder, seed):
        self.rng = rng = random.Random(seed)
        self.path, self.language = folder / "game.yaml", rng.choice(["", "", "fr"])
        self.separator, self.ending = rng.choice(",,,;\t"), rng.choice(["\n", "\r\n", "\r"])
        self.header = ["name", *rng.sample(["text", "cost"], rng.choice([1, 2, 2])), *rng.sample(HEADERS[3:7], 2)]
        self.rows = [self.header, *(self.row() for _ in range(rng.randint(3, 14)))]
        self.game = {"title": "A", "rules": {"hand": 3, "ranks": 2, "deep": {"a": 1}}}
        self.data, self.keys, self.history, self.slip = {}, {}, [], None

    def cell(self, column):
        rng = self.rng
        if rng.random() < 0.02:
            return rng.choice(ODD)
        if column in ("cost", "count", "no"):
            return str(rng.randint(0, 4))
        return rng.choice({"name": NAMES, "text": TEXTS, "type": ["Spell", "Unit"]}.get(column, ["", "", *NAMES]))

    def row(self):
        return list(map(self.cell, self.header))

    def total(self):
        columns = ([row[at] for row in self.rows if row[at:]] for at in range(1, len(self.header)))
        sums = [sum(int(cell) for cell in cells if cell.isdecimal()) for cells in columns]
        return [self.rng.choice(["Total", "Total", "Spell", "", "Deck size"]), *(str(n or "") for n in sums)]

    def change(self):
        rng, rows = self.rng, self.rows
        at, self.slip = rng.randrange(1, len(rows) + 1), None
        self.history.append([list(row) for row in rows])
        match rng.choices(list(CHANGES), CHANGES.values())[0]:
            case "cell" if rows[at:] and rows[at]:
                column = rng.randrange(len(rows[at]))
                rows[at][column] = self.cell([*self.header, *[""] * 9][column])
            case "add":
                rows.insert(at, rng.choice([self.row(), list(rng.choice(rows[1:] or rows))]))
            case "remove":
                del rows[at : at + 1]
            case "move" if rows[at:]:
                rows.insert(rng.randrange(1, len(rows)), rows.pop(at))
            case "odd":
                rows.insert(at, rng.choice([[], [], ["SPELLS"], list(self.header), ["", "", "1"], [*self.row(), "x"]]))
            case "total":
                rows.insert(rng.choice([at, len(rows)]), self.total())
            case "header":
                self.header[rng.randrange(1, len(self.header))] = rng.choice(HEADERS)
            case "rule":
                name = rng.choice(["hand", "ranks", "deep", "other"])
                self.game["rules"][name] = rng.choice([{"a": 1}, {"a": 2}] if name == "deep" else [1, 2, 2.0, "02"])
                self.game["title"] = rng.choice("AAB")
            case "data":
                self.toggle(self.data, DATA_KEYS)
            case "key":
                self.toggle(self.keys, COMPONENT_KEYS)
            case "slip":
                self.slip = rng.random(), rng.choice(['"', "\n", "\r", self.separator])
            case "undo":
                self.rows = rng.choice(self.history)
                self.header = self.rows[0]

    def toggle(self, given, choices):
        if given and self.rng.random() < 0.25 * len(given):
            del given[self.rng.choice(list(given))]
        else:
            name = self.rng.choice(list(choices)[: self.rng.choice([3, 20])])
            given[name] = self.rng.choice(choices[name])

    def save(self):
        file = io.StringIO()
        csv.writer(file, delimiter=self.separator, lineterminator=self.ending).writerows(self.rows)
        text = file.getvalue()
        if self.slip:
            at = int(self.slip[0] * len(text))
            text = text[:at] + self.slip[1] + text[at:]
        self.path.with_name("cards.csv").write_bytes(text.encode())
        cards = {"kind": "card", **self.keys, "data": {"file": "cards.csv", **self.data}}
        tokens = {"kind": "token", "size": "20mm", "data": {"file": "cards.csv", "where": "name != 'Ace'"}}
        components = {"cards": cards} | ({"tokens": tokens} if self.ending == "\r\n" else {})
        self.path.write_text(
            yaml.dump(self.game | {"components": components}, Dumper=yaml.CSafeDumper, sort_keys=False)
        )


def spelled(value):
    """Stricter than ==, for which 007 is 7."""
    if hasattr(value, "items"):
        return [(key, spelled(item)) for key, item in value.items()]
    return sorted(value) if isinstance(value, frozenset) else (type(value).__name__, str(value))


def reading(path, language="", **more):
    report = Report()
    try:
        components = load_game(path, report, language=language, **more).components
    except GameError as failure:
        return [], list(map(repr, failure.problems))
    rows = [row for component in components.values() for row in component.rows]
    return [[spelled(getattr(row, each.name)) for each in fields(row)] for row in rows], list(
        map(repr, report.problems)
    )


@pytest.mark.parametrize("seed", range(16))
def test_after_any_edits_a_remembered_load_equals_a_fresh_one(tmp_path, seed):
    game, memory = RandomGame(tmp_path, seed), None
    for step in range(30):
        game.save()
        memory = TableMemory(memory)
        assert reading(game.path, game.language, memory=memory) == reading(game.path, game.language), step
        game.change()


def test_text_that_is_read_where_it_changed_gives_the_same_sheet(tmp_path):
    rng, pieces = random.Random(1), ['"', '""', ",", ",", "\n", "\n", "\r\n", "\r", " ", "a", "b", '"x\ny"', "1"]
    head, body, earlier = "name,text\n" + "Ace,Go\n" * 3, "", None
    for _ in range(1200):
        start = rng.randint(0, len(body))
        changed = body[:start] + "".join(rng.choices(pieces, k=rng.randint(0, 3))) + body[start + rng.randint(0, 2) :]
        try:
            fresh = delimited.read_delimited_file(head + changed, tmp_path)
        except GameError:
            with pytest.raises(GameError):
                delimited.read_delimited_file(head + changed, tmp_path, earlier)
            continue
        body, earlier = changed[-60:], delimited.read_delimited_file(head + changed, tmp_path, earlier)
        assert earlier[1:] == fresh[1:]
        for part in ("rows", "widths", "run_on"):
            assert list(getattr(earlier.sheet, part).items()) == list(getattr(fresh.sheet, part).items())


def test_the_common_ends_of_two_texts_do_not_overlap():
    assert common_ends("abc", "abc") == (3, 0)
    assert common_ends("aaa", "aaaa") == (3, 0)
    assert common_ends(b"x" * 70_000 + b"old" + b"y" * 40_001, b"x" * 70_000 + b"y" * 40_001) == (70_000, 40_001)


@pytest.fixture
def work(monkeypatch):
    """Counts the rows that go through each costly stage."""
    counts = Counter()

    def count(owner, name):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: counts.update([name]) or original(*arguments))

    count(looks, "numbers_in")
    count(drafting.Drafter, "_read")
    count(drafts, "_stem")
    return counts


GAME = """\
rules: {hand: 3, other: 1}
components:
  cards:
    kind: card
    data: {file: cards.csv, where: cost < 100, columns: {double: "${cost * 2}"}}
"""
EDITS = {
    "a cell": ("cards.csv", "Card 7,", "Seven,"),
    "a row is added": ("cards.csv", "Card 3,", 'New,"On two\nlines.",1,\nCard 3,'),
    "a row is removed": ("cards.csv", "Card 2,Draw 2 cards.,2,\n", ""),
    "a rule that one row reads": ("game.yaml", "hand: 3", "hand: 4"),
    "a line above the keys": ("game.yaml", "components:", "title: Mine\ncomponents:"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_works_out_few_rows_again_though_one_has_a_mistake(tmp_path, work, edit):
    rows = [f"Card {n},Draw {n} cards.,{n % 5},\n" for n in range(300)]
    rows[150:152] = ["Wrong,${rules.none},1,Mend it\n", "Ruled,${rules.hand},1,\n"]
    (tmp_path / "cards.csv").write_text("name,text,cost,notes\n" + "".join(rows))
    (game := tmp_path / "game.yaml").write_text(GAME)
    before = reading(game, memory=(memory := TableMemory()))
    assert min(work.values()) == 300 == len(before[0]) and len(before[1]) == 1
    name, old, new = EDITS[edit]
    (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new, 1))
    work.clear()
    after = reading(game, memory=TableMemory(memory))
    assert max(work.values()) <= 4
    assert after == reading(game) != before
