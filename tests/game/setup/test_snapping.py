import math
import random

import pytest
from support import write_game

import cutsheet
from cutsheet.commands.prepare import prepare
from cutsheet.game.setup.snapping import snap_places
from cutsheet.game.setup.tabletop import set_table

COMPONENTS = """\
components:
  squares: {kind: tile, size: 40mm, radius: 2mm, data: {for: {n: 1..12}}, front: []}
  hexes: {kind: tile, shape: hex, size: 40mm, count: 12, front: []}
  points: {kind: tile, shape: pointy-hex, size: 40mm, count: 12, front: []}
  long: {kind: tile, size: 80mm x 40mm, count: 4, front: []}
  coins: {kind: token, size: 40mm, count: 4, front: []}
  map: {kind: board, size: 200mm, front: []}
"""
START = "{piece: squares, count: 1, x: 300, y: 200}"
MAP = "{piece: map, x: 500, y: 200}"


def places_of(game):
    prepared = prepare(game, ())
    found = snap_places(set_table(prepared.layout, prepared.components))
    assert not prepared.report.failed and len(found) <= 1, prepared.report.problems
    return [place for places in found.values() for place in places]


@pytest.fixture
def places(tmp_path):
    def lay(*entries, size="600mm x 400mm"):
        setup = f"setup: {{size: {size}, pieces: [{', '.join(entries)}]}}"
        return {(round(x, 2), round(y, 2)) for x, y in places_of(write_game(tmp_path / "duel", COMPONENTS + setup))}

    return lay


def block(xs, ys):
    return {(x, y) for x in xs for y in ys}


def test_one_tile_starts_a_grid_that_fills_the_table(places):
    assert places(START) == block(range(20, 600, 40), range(40, 400, 40))


@pytest.mark.parametrize("seed", range(6))
def test_hexes_carry_on_with_their_gap_however_they_are_turned(places, seed):
    chance = random.Random(seed)
    (name, first), turn = chance.choice([("hexes", 30), ("points", 0)]), chance.choice([0, 30, 17])
    pitch = chance.choice([40, 42, 46])
    u, v = (pitch * complex(math.cos(a), math.sin(a)) for a in map(math.radians, (first + turn, first + turn + 60)))
    spots = [300 + 200j + step for step in (0, u, v, -v)]
    turns = [turn + 60 * chance.randrange(6) for _ in spots]
    entry = "{{piece: {}, count: 1, x: {:.2f}, y: {:.2f}, rotate: {}}}"
    found = places(*(entry.format(name, at.real, at.imag, by) for at, by in zip(spots, turns, strict=True)))
    for a, b in block(range(-2, 3), range(-2, 3)):
        wanted = spots[0] + a * u + b * v
        offs = sorted(abs(complex(*place) - wanted) for place in found)
        assert offs[0] < 0.1 and offs[1] > pitch - 0.1


def test_a_grid_keeps_off_boards_and_the_pile_that_tiles_are_drawn_from(places):
    found = places(START, MAP, "{piece: squares, shuffle: true, x: 70, y: 50}")
    assert {(380, 200), (500, 80), (140, 40)} <= found and not found & {(420, 200), (500, 120), (60, 40), (100, 80)}


def test_a_grid_on_a_board_stays_on_it_and_one_tile_there_tells_no_grid(places):
    grid = "{piece: squares, count: 4, arrange: row, columns: 2, gap: 10mm, x: 500, y: 200}"
    assert places(MAP, grid) == block(range(425, 600, 50), range(125, 300, 50))
    assert places(MAP, "{piece: squares, count: 1, x: 510, y: 190}") == {(510, 190)}


def test_a_market_keeps_its_own_places_and_leaves_the_table_to_the_starting_tile(places):
    market = "{piece: squares, count: 3, arrange: row, x: 100, y: 30}"
    assert places(market) == {(55, 30), (100, 30), (145, 30)}
    found = places(START, "{piece: squares, count: 4, arrange: row, columns: 2, x: 100, y: 100}")
    assert block([77.5, 122.5], [77.5, 122.5]) | block(range(20, 600, 40), range(200, 400, 40)) <= found


def test_tiles_that_lie_like_bricks_make_no_grid(places):
    spots = {(100, 100), (140, 100), (120, 140)}
    assert places(*(f"{{piece: squares, count: 1, x: {x}, y: {y}}}" for x, y in spots)) == spots


@pytest.mark.parametrize("entry", ["squares", "squares, shuffle: true", "long, count: 1", "coins, count: 1"])
def test_a_supply_an_oblong_or_a_token_starts_no_grid(places, entry):
    assert not places(f"{{piece: {entry}, x: 300, y: 200}}")


def test_a_vast_table_gets_the_places_nearest_to_the_tiles(places):
    found = places("{piece: squares, count: 1, x: 2500, y: 2500}", size="5000mm")
    assert len(found) < 2100 and block(range(2100, 2901, 40), range(2100, 2901, 40)) <= found


def test_the_ship_has_a_place_for_every_tile_and_room_to_put_one_aside():
    found = places_of(cutsheet.load("all-systems-down"))
    assert len(found) > 60
    assert all(57.4 < sorted(math.dist(place, other) for other in found)[1] < 57.6 for place in found)
