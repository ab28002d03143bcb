"""The solver, against trying every turn of every tile on small boards."""

import itertools
import random

import pytest

from cutsheet.game.playable.solver import Solver, Tile, TooHard, hex_ring, neighbours

FLOWER = hex_ring(0) + hex_ring(1)
BOARDS = {
    "flower": (6, FLOWER),
    "strip": (6, [(q, r) for q in range(4) for r in range(2)]),
    "squares": (4, [(x, y) for x in range(3) for y in range(3)]),
}


def powered(across, traces, turns, source):
    """The cells that power enters, with each tile lying one way. A turn of None is a tile that carries nothing."""
    sides = len(across[0])
    leaving, seen, entered = [(source, edge) for edge in range(sides)], set(), {source}
    while leaving:
        cell, edge = port = leaving.pop()
        if port in seen or (other := across[cell][edge]) is None:
            continue
        seen.add(port)
        entered.add(other)
        for group in traces[other] if turns[other] is not None else ():
            lying = [(end + turns[other]) % sides for end in group]
            if across[other].index(cell) in lying:
                leaving += [(other, end) for end in lying]
    return entered


def random_traces(chance, sides):
    edges = chance.sample(range(sides), sides)
    first = chance.choice([2, 2, 2, 3])
    return [edges[:first], edges[first : first + chance.choice([0, 2, 2])]]


def random_case(chance, sides, cells):
    """At most four tiles turn; each of the others is an end, dead, or stuck one way."""
    order = chance.sample(range(cells), cells)
    sources, targets = order[: chance.choice([1, 1, 2])], order[2 : 2 + chance.choice([1, 2, 2, 3])]
    rest = [cell for cell in order if cell not in sources + targets]
    options = [[None]] * cells
    for index, cell in enumerate(rest):
        options[cell] = list(range(sides)) if index < 4 else [chance.choice([None, *range(sides)])]
    return [random_traces(chance, sides) for _ in range(cells)], options, sources, targets


def mask(turns):
    return sum(1 << turn for turn in turns if turn is not None)


@pytest.mark.parametrize("board", BOARDS)
def test_it_agrees_with_brute_force_and_its_routes_work(board):
    sides, places = BOARDS[board]
    across, chance, outcomes = neighbours(places, sides), random.Random(board), []
    solver = Solver(across, 10**7)
    for _ in range(150):
        traces, options, sources, targets = random_case(chance, sides, len(places))

        def wins(turns, traces=traces, sources=sources, targets=targets):
            return any(powered(across, traces, turns, source) >= set(targets) for source in sources)

        route = solver.solve([Tile(t, sides) for t in traces], [mask(o) for o in options], sources, targets)
        assert (route is not None) == any(map(wins, itertools.product(*options)))
        if route is not None:
            allowed = [[t for t in o if route.get(c, 0) & mask([t])] or [None] for c, o in enumerate(options)]
            assert wins([chance.choice(turns) for turns in allowed])
        outcomes.append(route is not None)
    assert 15 < sum(outcomes) < 135


def solve_flower(traces, source, targets):
    """Only the centre conducts. Cell 1 is above it, and the others follow clockwise."""
    return Solver(neighbours(FLOWER, 6), 1000).solve([Tile(traces, 6)] * 7, [63, 0, 0, 0, 0, 0, 0], [source], targets)


def test_a_tile_cannot_lie_two_ways_at_once():
    bend = [(0, 2)]
    assert solve_flower(bend, 1, [3]) == {0: 0b000001}
    assert solve_flower(bend, 1, [5]) == {0: 0b010000}
    assert solve_flower(bend, 1, [3, 5]) is None


def test_traces_that_cross_stay_apart_and_those_that_share_an_edge_join():
    assert solve_flower([(0, 2), (1, 4)], 1, [3, 4]) is None
    assert solve_flower([(0, 2), (2, 3)], 1, [3, 4])


def test_it_stops_when_its_steps_run_out():
    with pytest.raises(TooHard):
        Solver(neighbours(FLOWER, 6), 2).solve([Tile([(0, 3)], 6)] * 7, [63] * 7, [1], [4])


def test_its_rings_run_clockwise_from_the_top():
    assert FLOWER == [(0, 0), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]
    assert hex_ring(2)[:4] == [(0, -2), (1, -2), (2, -2), (2, -1)]
