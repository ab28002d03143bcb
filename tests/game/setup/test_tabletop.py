import random
from collections import Counter
from itertools import combinations

import pytest
from support import write_game

import cutsheet
from cutsheet.commands.prepare import prepare
from cutsheet.game.setup.tabletop import set_table

COMPONENTS = """\
components:
  cards: {kind: card, front: [{text: $n}], back: [{text: B}], data: {for: {n: 1..12}, columns: {id: c$n}}}
  map: {kind: board, size: 300mm x 200mm, front: [{text: Map}]}
  coins: {kind: token, shape: circle, size: 20mm, data: [{name: One, count: 4}, {name: Five, count: 3}]}
  land: {kind: tile, shape: hex, size: 50mm, count: 2, front: [{text: L}]}
  fate: {kind: die, count: 2}
  spare: {kind: token, size: 20mm, front: [{text: S}], outputs: [home]}
  crate: {kind: box, holds: cards}
tables: {towns: towns.csv}
rules: {players: 3}
"""
FIRST_LINE = COMPONENTS.count("\n") + 4


@pytest.fixture
def game(tmp_path):
    def write(*entries, head="size: 900mm x 600mm"):
        setup = f"setup:\n  {head}\n  pieces:\n" + "".join(f"    - {entry}\n" for entry in entries) if entries else ""
        return write_game(tmp_path / "duel", COMPONENTS + setup, {"towns.csv": "id,x,y,coin\na,50,60,one\nb,150,70,\n"})

    return write


def laid(path, only=()):
    prepared = prepare(path, only)
    table = set_table(prepared.layout, [each for each in prepared.components if each.is_for("table")])
    assert not prepared.report.failed, prepared.report.problems
    return table


def placed(table):
    return [stack for stack in table.stacks if stack.pos]


def ids(stack):
    return [piece.id for piece in stack.copies]


def test_each_kind_lies_as_players_expect_without_a_setup(game):
    table = laid(game())
    assert [(s.component.name, len(s.copies), s.side, s.shuffle, s.locked, s.step) for s in table.stacks] == [
        ("cards", 12, "back", True, False, 90),
        ("map", 1, "front", False, True, 90),
        ("coins", 4, "front", False, False, 15),
        ("coins", 3, "front", False, False, 15),
        ("land", 2, "front", False, False, 60),
        *[("fate", 1, "1", False, False, 90)] * 2,
    ]
    assert (table.surface, len(table.hands)) == (None, 2)
    assert ids(table.stacks[0]) == ids(laid(game()).stacks[0]) != [f"c{n}" for n in range(1, 13)]


@pytest.mark.parametrize("order", [1, -1])
def test_narrow_entries_are_served_first_wherever_they_stand(game, order):
    entries = [
        "{piece: cards, x: 100, y: 100}",
        "{piece: cards, count: 3, side: front, arrange: row, x: 300, y: 100}",
        "{piece: cards, where: n > 9, x: 500, y: 100}",
        "{piece: cards/c12, x: 600, y: 100}",
    ]
    deck, *row, late, last = sorted(placed(laid(game(*entries[::order]))), key=lambda stack: stack.center)
    assert (ids(last), last.side, sorted(ids(late)), late.side) == (["c12"], "front", ["c10", "c11"], "back")
    assert [(len(card.copies), card.center[0], card.pool) for card in row] == [
        (1, x, deck.pool) for x in (231.5, 300, 368.5)
    ]
    assert len(deck.copies) == 6


def test_loops_read_tables_and_groups_turn_what_they_hold(game):
    table = laid(
        game(
            "{for: town in tables.towns, if: town.coin, piece: coins/$town.coin, count: 1, x: $town.x, y: $town.y}",
            "{x: 50%, y: 50%, rotate: 90, pieces: [{piece: land, x: 100mm, y: 0, rotate: 30}]}",
            "{piece: map, x: 450, y: 300}",
        )
    )
    lying = [(stack.copies[0].name, stack.center, stack.rotate) for stack in placed(table)]
    assert lying == [("map/map", (450, 300), 0), ("coins/one", (50, 60), 0), ("land/land", (450, 400), 120)]


def test_all_the_cards_of_a_hand_lie_apart_within_it(game):
    entries = "{piece: cards, count: 2, hand: each}", "{piece: cards/c1, hand: 2}"
    table = laid(game(*entries, head="hands: ${rules.players}"))
    assert Counter(stack.hand for stack in placed(table)) == {1: 2, 2: 3, 3: 2}
    assert all(table.hands[stack.hand - 1].contains(stack.box) for stack in placed(table))
    assert not any(one.box.overlaps(other.box) for one, other in combinations(table.stacks, 2))


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{piece: card, x: 99, y: 99}", "unknown component 'card'"),
        ("{piece: coins/two, x: 99, y: 99}", "no piece 'coins/two'"),
        ("{piece: coins/one, count: 5, x: 99, y: 99}", "has 4 copies, and this takes 5"),
        (
            "{pieces: [{piece: cards, where: 1 == 1, x: 99, y: 99}, {piece: cards, count: 2, hand: 1}]}",
            "take their copies of",
        ),
        ("{for: 3, piece: coins/one, count: 2, x: 99, y: 99}", "has 4 copies, and the set-up needs 6"),
        ("{for: [5, 5, 5, 5, 1], piece: cards, count: $item, hand: 1}", "has 12 copies, and the set-up needs 21"),
        ("{piece: cards, arrange: row, x: 400, y: 99}", "over the table's left edge"),
        ("{for: 2, piece: cards, x: 99, y: 99}", "other entries take every copy"),
        ("{piece: cards, where: n > 20, x: 99, y: 99}", "passes `where`"),
        ("{piece: cards, where: m > 2, x: 99, y: 99}", "unknown column 'm'"),
        ("{piece: map, x: 150, y: 100, rotate: 90}", "50mm over the table's top edge"),
        ("{piece: land, x: 26, y: 99}", "2.9mm over the table's left edge"),
        ("{piece: crate, x: 99, y: 99}", "a box has no place"),
        ("{piece: land, side: back, x: 99, y: 99}", "has no back"),
        ("{piece: fate, side: 7, x: 99, y: 99}", "no side '7'"),
        ("{piece: fate, arrange: pile, x: 99, y: 99}", "cannot lie in a pile"),
        ("{piece: fate, hand: 1}", "a hand holds cards, tiles and tokens"),
        ("{piece: map, hand: 1}", "a hand holds cards, tiles and tokens"),
        ("{piece: cards, where: \"'Guard' in keywords\", x: 99, y: 99}", "no keyword 'Guard'"),
        ("{piece: cards, hand: 3}", "no hand 3"),
        ("{piece: cards, x: 99}", "has no place"),
        ("cards", "has no place"),
        ("{piece: cards, x: 99, y: 99, shufle: no}", "unknown key 'shufle'"),
        ("{for: 100, pieces: [{for: 100, piece: cards, count: 0, x: 0, y: 0}]}", "more than 5,000 entries"),
    ],
)
def test_a_mistake_is_one_error_at_its_line(game, entry, words):
    (problem,) = (each for each in cutsheet.check(game(entry)).problems if each.severity == "error")
    assert words in problem.message and problem.pos.line == FIRST_LINE and problem.remedy


def test_a_piece_is_judged_by_its_own_outline_and_not_its_box(game):
    table = laid(game("{piece: land, x: 26, y: 99, rotate: 30}", "{piece: coins/one, x: 10, y: 10, rotate: 45}"))
    assert [round(stack.box.x, 1) for stack in placed(table)] == [1, 0]


def test_part_of_a_game_is_laid_as_it_is_in_the_whole(game):
    path = game("{piece: map, x: 450, y: 300}", "{piece: cards, count: 4, x: 99, y: 99}")
    whole, part = placed(laid(path))[1], *placed(laid(path, ["cards"]))
    assert (ids(part), part.center) == (ids(whole), whole.center)


@pytest.mark.parametrize("seed", range(12))
def test_every_copy_lies_once_and_nothing_beside_the_table_overlaps(tmp_path, seed):
    chance, lines = random.Random(seed), ["components:"]
    for number in range(chance.randint(3, 12)):
        kind = chance.choice(["card", "token", "tile", "board"])
        width, height = (chance.randint(15, 400 if kind == "board" else 90) for _ in "wh")
        rows = f"{{for: {{n: 1..{chance.randint(1, 3 if kind == 'board' else 35)}}}}}"
        keys = f"size: {width}mm x {height}mm, count: {chance.randint(1, 3)}, data: {rows}, front: [{{shape: rect}}]"
        lines.append(f"  c{number}: {{kind: {kind}, {keys}}}")
    lines.append(f"setup: {{hands: {chance.randint(0, 10)}{', size: 700mm x 500mm' * (seed % 2)}}}")
    prepared = prepare(write_game(tmp_path / "duel", "\n".join(lines)))
    table = set_table(prepared.layout, prepared.components, [(150, 180)])
    assert Counter(piece for stack in table.stacks for piece in stack.copies) == {p: p.count for p in prepared.pieces}
    boxes = [*(stack.box for stack in table.stacks), *table.hands, *table.extras, *filter(None, [table.surface])]
    assert all(map(table.extent.contains, boxes))
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert 1.1 < table.extent.width / table.extent.height < 2.3


MARKET = "{piece: cards, where: n <= 6, count: 4, side: front, arrange: row, x: 300, y: 100}"


@pytest.mark.parametrize(
    "entries, possible",
    [
        (["{piece: cards, count: 11, x: 300, y: 100}"], 12),
        ([MARKET], 6),
        ([MARKET, "{piece: cards, x: 80, y: 300}"], 6),
        ([MARKET, "{piece: cards, where: n <= 9, x: 80, y: 300}", "{piece: cards/c1, x: 200, y: 300}"], 5),
        (["{piece: coins, count: 2, shuffle: true, x: 300, y: 100}"], 2),
        (["{piece: coins, count: 1, shuffle: true, x: 300, y: 100}", "{piece: coins, x: 80, y: 300}"], 2),
    ],
)
def test_dealing_anew_can_put_any_copy_that_qualifies_in_any_place(game, entries, possible):
    table, chance, seen = laid(game(*entries)), random.Random(1), set()
    places = [stack for stack in table.stacks for _ in stack.copies]
    first = places.index(placed(table)[0])
    for _ in range(100):
        copies = [piece for stack in table.stacks for piece in stack.copies]
        for pieces, pools in table.deals:
            swapped = [at for at, stack in enumerate(places) if stack.pool in pools and copies[at] in pieces]
            for at, piece in zip(swapped, chance.sample([copies[at] for at in swapped], len(swapped)), strict=True):
                copies[at] = piece
        seen.add(copies[first].id)
    assert len(seen) == possible
    left = [stack for stack in table.stacks if not stack.pos and stack.component is places[first].component]
    assert all(stack.shuffle and stack.side == ("back" if stack.copies[0].back else "front") for stack in left)


def test_a_cell_that_is_no_number_meets_no_comparison(tmp_path):
    rows = "[{id: a, level: 1}, {id: b, level: X}, {id: c, level: 2}, {id: d}]"
    text = f"components: {{cards: {{kind: card, data: {rows}}}}}\nsetup:\n  size: 500mm\n  pieces:\n"
    for where, passing in {"level <= 1": "a", "not level <= 1": "c", "level > 1 or id == 'd'": "cd"}.items():
        path = write_game(tmp_path / "duel", f"{text}    - {{piece: cards, where: {where}, x: 99, y: 99}}")
        assert sorted(ids(placed(laid(path))[0])) == list(passing)


def test_entries_on_one_spot_are_shuffled_together_and_each_keeps_its_share(game):
    last = "{piece: cards/c12, side: back, x: 99, y: 99}"
    shares = [f"{{piece: cards, where: {where}, count: 2, x: 99, y: 99}}" for where in ("n <= 4", "n > 4")]
    table, chance, tops = laid(game(last, *shares, "{piece: cards/c11, x: 99, y: 99}")), random.Random(1), set()
    deck, face_up = placed(table)
    assert (len(deck.copies), ids(deck)[-1], ids(face_up)) == (5, "c12", ["c11"])
    places = [copy for stack in (deck, *table.stacks[2:]) for copy in stack.pooled]
    for _ in range(200):
        copies = [piece for piece, _ in places]
        for pieces, pools in (*table.deals, *table.mixes):
            swapped = [at for at, (_, pool) in enumerate(places) if pool in pools and copies[at] in pieces]
            for at, piece in zip(swapped, chance.sample([copies[at] for at in swapped], len(swapped)), strict=True):
                copies[at] = piece
        assert sum(int(piece.id[1:]) <= 4 for piece in copies[:4]) == 2 and copies[4].id == "c12"
        tops.add(copies[0].id)
    assert len(tops) == 10


@pytest.mark.parametrize(("keys", "rows"), [("arrange: row", 1), ("arrange: row, columns: 4", 3)])
def test_a_row_is_broken_only_by_its_columns(game, keys, rows):
    cards = placed(laid(game(f"{{piece: cards, {keys}, x: 450, y: 300}}")))
    assert (len(cards), len({card.center[1] for card in cards})) == (12, rows)


def test_an_entry_that_does_not_mix_is_shuffled_within_its_own_layer(game):
    table = laid(game("{for: [2, 1, 0], piece: cards, where: (n - 1) // 4 == item, mix: false, x: 99, y: 99}"))
    (deck,), chance, tops = placed(table), random.Random(1), set()
    for _ in range(50):
        copies = list(deck.copies)
        for pieces, pools in (*table.deals, *table.mixes):
            swapped = [at for at, pool in enumerate(deck.pools) if pool in pools and copies[at] in pieces]
            for at, piece in zip(swapped, chance.sample([copies[at] for at in swapped], len(swapped)), strict=True):
                copies[at] = piece
        assert [(int(piece.id[1:]) - 1) // 4 for piece in copies] == [0] * 4 + [1] * 4 + [2] * 4
        tops.add(copies[0].id)
    assert len(tops) == 4


@pytest.mark.parametrize(
    "name, found", [("Storm King", "storm-king"), ("मूल", "मूल"), ("म-ल-2", "मूल"), ("ẹ̀", "ẹ-2"), ("ẹ́", "ẹ")]
)
def test_a_design_goes_by_its_name_too(tmp_path, name, found):
    rows = ", ".join(f"{{a: {n}, name: {each}}}" for n, each in enumerate(["Storm King", "माल", "मूल", "ẹ́", "ẹ̀"]))
    game = f"components: {{cards: {{kind: card, front: [{{text: $a}}], data: [{rows}]}}}}\n"
    game += f"setup: {{pieces: [{{piece: cards/{name}, x: 80, y: 80}}]}}"
    assert list(map(ids, placed(laid(write_game(tmp_path / "duel", game))))) == [[found]]


def test_hands_with_no_count_share_out_the_whole_deck(game):
    table = laid(game("{piece: cards, hand: each}", head="hands: 5"))
    assert Counter(stack.hand for stack in placed(table)) == {1: 3, 2: 3, 3: 2, 4: 2, 5: 2}


def test_a_die_shows_the_value_that_is_asked_for(tmp_path):
    game = "components: {d: {kind: die, data: [{value: 0, count: 2}, {value: 1, count: 3}, {value: 5}]}}\n"
    game += "setup: {pieces: [{piece: d, x: 80, y: 80, side: %s}]}"
    assert [placed(laid(write_game(tmp_path / "d", game % value)))[0].side for value in (0, 1, 5)] == ["1", "3", "6"]
    assert any(
        each.remedy.endswith("0, 1 or 5") for each in cutsheet.check(write_game(tmp_path / "d", game % 2)).problems
    )


@pytest.mark.parametrize("where", ["'Guard' in keywords", "piece.keywords.Guard > 0"])
def test_where_knows_the_keywords_that_a_card_prints(tmp_path, where):
    text = f"""
keywords: {{Guard: navy, Dive: green}}
components:
  cards: {{kind: card, front: [{{text: $does}}], data: [{{id: a, does: Dive}}, {{id: b, does: Guard and Dive}}]}}
setup: {{pieces: [{{piece: cards, where: "{where}", x: 99, y: 99}}]}}
"""
    assert [ids(stack) for stack in placed(laid(write_game(tmp_path / "duel", text)))] == [["b"]]


def test_a_face_of_a_die_goes_by_its_name_too(tmp_path):
    text = """
components:
  wind: {kind: die, data: [{name: Calm, value: 0, count: 4}, {name: High Gale, value: 3}, {name: Gust, value: 1}]}
setup: {pieces: [{piece: wind, side: High Gale, x: 99, y: 99}]}
"""
    assert [stack.side for stack in placed(laid(write_game(tmp_path / "duel", text)))] == ["5"]
