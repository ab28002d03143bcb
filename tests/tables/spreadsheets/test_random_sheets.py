"""Messy sheets whose pieces are known. Each is read rightly, or asks a question whose answers lead to that."""

import csv
import random
from collections import Counter

import openpyxl
import pytest

import cutsheet
from cutsheet.core.questions import questions_in

NAMES = "Owl,Fox,Elk,Ash Wand,Moon Gate,Tide,Old Map,Ember,Rope,Lantern,Total War,Sum of Fears,Question,Cost".split(",")  # noqa: SIM905
TEXTS = ["Draw two more cards.", "Burn", "Block the next blow.", "Gain 1 gold", "Look at the top card, then\nshuffle."]
KINDS = ["Spell", "Item", "Beast"]
SECRET = "too strong, ask Sam"


class Messy:
    """`truth` has the copies of each card by name."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.count = chance.choice(["Count", "qty", "Copies", "Anzahl", "No. of cards", "Amount", None])
        self.notes = chance.choice([None, None, "Notes", "Playtest feedback", "Status"])
        extra = [name for name in ("Type", "Cost", "Text") if chance.random() < 0.7]
        self.header = ["Name", *filter(None, [self.count, *(extra or ["Text"]), self.notes])]
        self.cards = [self.card(name) for name in chance.sample(NAMES, chance.randint(5, len(NAMES)))]
        self.cards.sort(key=lambda card: card["Type"])
        self.truth = Counter({card["Name"]: card[self.count] if self.count else 1 for card in self.cards})
        self.rows = [self.header, *self.body()]
        self.sheets = {"Deck": self.rows}
        if "Type" in self.header:
            chance.choice([self.tally_below, self.tally_beside, self.tally_sheet, list, list])()
        self.rows[:0] = chance.choice([[], [], [["Woods"]], [["Woods, draft 3"], []], [["Game:", "Woods"], []]])

    def card(self, name):
        chance = self.chance
        card = {"Name": name, "Type": chance.choice(KINDS), "Cost": chance.randint(0, 6)}
        card |= {self.count: chance.randint(1, 4), "Text": chance.choice(TEXTS) * (chance.random() < 0.9)}
        return card | {self.notes: SECRET * (chance.random() < 0.4)}

    def row(self, cells):
        return [cells.get(name, "") for name in self.header]

    def total(self, label, cards):
        stale = self.chance.choice([0, 0, 0, -1, 2])
        return [self.row({"Name": label, self.count: sum(card[self.count] for card in cards) + stale})]

    def body(self):
        chance, rows = self.chance, []
        heading = chance.choice([None, None, str.upper, "--- {} ---".format, "{}:".format, str])
        subtotal = self.count and chance.choice([None, None, "Subtotal", "Total"])
        gaps, repeats = chance.random() < 0.3, chance.random() < 0.15
        for kind in KINDS:
            if cards := [card for card in self.cards if card["Type"] == kind]:
                rows += [[]] * (gaps and bool(rows)) + [self.header] * (repeats and bool(rows))
                rows += [[heading(f"{kind}s")]] if heading else []
                rows += [self.row(card) for card in cards] + (self.total(subtotal, cards) if subtotal else [])
        if self.count and chance.random() < 0.4:
            rows += [[]] * gaps + self.total(chance.choice(["Total", "TOTAL:", "Grand total", "Summe"]), self.cards)
        return rows

    def tally(self):
        copies = Counter()
        for card in self.cards:
            copies[card["Type"]] += self.truth[card["Name"]]
        stale = self.chance.random() < 0.3
        return [["Type", "Count"], *([kind, count + stale] for kind, count in copies.items())]

    def tally_below(self):
        self.rows += [[], *self.tally()]

    def tally_beside(self):
        for index, cells in enumerate(self.tally()):
            self.rows[index] = [*self.rows[index], *[""] * (len(self.header) + 1 - len(self.rows[index])), *cells]

    def tally_sheet(self):
        self.sheets[self.chance.choice(["Stats", "Sheet2"])] = self.tally()

    def save(self, folder):
        if len(self.sheets) == 1 and self.chance.random() < 0.8:
            width = max(map(len, self.rows))
            with (path := folder / "deck.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([*row, *[""] * (width - len(row))] for row in self.rows)
            return path
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in self.sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append([None if cell == "" else cell for cell in row])
        book.save(path := folder / "deck.xlsx")
        return path

    def is_right(self, game):
        rows = [row for component in game.components.values() for row in component.rows]
        printed = Counter()
        for row in rows:
            printed[row.cells.get("name")] += row.count
        is_private = all(SECRET not in row.content.values() for row in rows)
        return printed == self.truth and is_private and all(len(row.content) <= len(self.header) for row in rows)


def answers_needed(sheet, path):
    """The fewest that lead to the truth. No question may follow an answer to itself."""
    level = [({}, ())]
    for depth in range(7):
        following = []
        for overrides, asked in level:
            try:
                game = cutsheet.load(path, overrides=overrides)
            except cutsheet.GameError as failure:
                assert depth or questions_in(failure.problems), failure
                for question in questions_in(failure.problems)[:1]:
                    assert question not in asked
                    assert 2 <= len(question.answers) <= 4
                    following += [(overrides | each.overrides, (*asked, question)) for each in question.answers]
            else:
                if sheet.is_right(game):
                    assert not game.warnings
                    return depth
                assert depth, f"wrong, with no question: {sheet.rows}"
        level = following[:60]
    pytest.fail(f"no answers lead to the truth: {sheet.rows}")


@pytest.mark.parametrize("seed", range(60))
def test_a_messy_sheet_is_read_rightly_or_asks(tmp_path, seed):
    sheet = Messy(seed)
    assert answers_needed(sheet, sheet.save(tmp_path)) <= 5
