import random
from collections import Counter
from itertools import combinations

import pytest
from support import write_game

import cutsheet
from cutsheet.commands.prepare import prepare
from cutsheet.game.setup.tabletop import set_table


def placed(path):
    """The id of each copy that the set-up puts on the table."""
    prepared = prepare(path)
    table = set_table(prepared.layout, prepared.components)
    return [piece.id for stack in table.stacks if stack.pos for piece in stack.copies]


@pytest.mark.parametrize("seed", range(6))
def test_where_chooses_the_copies_that_stats_counts(tmp_path, seed):
    chance = random.Random(seed)
    cells = {
        "tags": ["Beast", "Beastmaster", "Beast, Flying", "Flying", "Beastmaster, Flying", ""],
        "cost": chance.choice([["1", "2", "3", "X", ""], ["R", "1R", "2RR", "2", ""]]),
        "gold": ["500", "1,500", "2,000", "007"],
        "rare": ["yes", "no", "TRUE", ""],
        "count": "0123",
    }
    rows = [[f"c{n}", *(own[n] if n < len(own) else chance.choice(own) for own in cells.values())] for n in range(14)]
    table = "\n".join("\t".join(row) for row in [["id", *cells], *rows])
    parts = ["'Beast' in tags", "tags == 'Flying'", "cost <= rules.cheap", "cost != 2", "cost == ''", "gold >= 1,500"]
    parts += ["gold == 7", "rare", "rare == 'yes'", "id == 'c3'", "count > 1", "'R' in icons"]
    joined = [f"{chance.choice(['', 'not '])}{a} {chance.choice(['and', 'or'])} {b}" for a, b in combinations(parts, 2)]
    head = f"""rules: {{cheap: 2}}
icons: {{R: r.svg}}
components:
  cards: {{kind: card, data: c.tsv, front: [{{symbols: $cost}}], number-copies: {seed % 2 == 1}}}
"""
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>'
    for where in [*parts[seed % 3 :: 3], *chance.sample(joined, 3)]:
        setup = f'setup: {{pieces: [{{piece: cards, where: "{where}", x: 99, y: 99}}]}}'
        path = write_game(tmp_path / "duel", head + setup, {"c.tsv": table, "r.svg": svg})
        counted = {
            row.id: row.count for row in cutsheet.stats(path, hand=1, where=where).counted["cards"].odds.matching
        }
        assert Counter(name.split("-")[0] for name in placed(path)) == counted, where


def test_where_reads_lists_by_their_items_and_costs_by_their_totals(tmp_path):
    rows = (
        "[{id: a, tags: Beast, cost: R}, {id: b, tags: Beastmaster, cost: 2RR}, {id: c, tags: 'Beast, Big', cost: 2}]"
    )
    text = f"components: {{cards: {{kind: card, front: [{{text: $id}}], data: {rows}}}}}\nsetup:\n  pieces:\n"
    for where in ("'Beast' in tags", "cost <= 2"):
        path = write_game(tmp_path / "duel", f'{text}    - {{piece: cards, where: "{where}", x: 99, y: 99}}')
        assert sorted(placed(path)) == ["a", "c"]
    hints = {"tags == 'Beast'": ["'Beast' in tags"], "tags == 'Beastmaster'": [], "'Beast' in tags": []}
    for where, hint in hints.items():
        assert cutsheet.stats(path, hand=1, where=where).counted["cards"].odds.listing == hint
