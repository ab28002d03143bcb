"""Tiles on a grid, and an exact search for turns of them that join a source to every target.

Each tile starts with all its turns open. Power is flooded from the source as if a tile could lie every open way
at once. If that misses a target, no real position reaches it. If the paths agree on how each tile lies, they are a
solution. Otherwise two of them want one tile two ways: its open turns are split in two, and each half is searched.
"""

from collections.abc import Collection, Sequence
from itertools import permutations

from cutsheet.layout.nodes.hexgrid import NEIGHBOURS, hex_cells

Place = tuple[int, int]
Neighbours = tuple[tuple[int | None, ...], ...]  # for each cell, the cell across each edge
Route = dict[int, int]  # for each cell that carries power, the turns that let it
_Crossing = tuple[int, int]  # a cell, and the turns that take one path across it
_Trail = tuple[int, int, "_Trail"] | None  # a crossing, and the path before it

# The step across each edge, clockwise from 0 at the top, by the number of sides. Hexes use axial coordinates.
_STEPS: dict[int, tuple[Place, ...]] = {4: ((0, -1), (1, 0), (0, 1), (-1, 0)), 6: NEIGHBOURS}


class Tile:
    """What a tile joins, however it is turned.

    A set of turns is a bit mask: bit t stands for t edges clockwise.
    `exits[edge]` holds each edge that it can be joined to, with the turns that do so.
    """

    def __init__(self, groups: Sequence[Sequence[int]], sides: int) -> None:
        joined = {pair for group in _merged(groups) for pair in permutations(group, 2)}

        def turns(entry: int, out: int) -> int:
            return sum(1 << t for t in range(sides) if ((entry - t) % sides, (out - t) % sides) in joined)

        self.exits = tuple(
            tuple((out, mask) for out in range(sides) if (mask := turns(entry, out))) for entry in range(sides)
        )


def _merged(groups: Sequence[Sequence[int]]) -> list[set[int]]:
    """Traces that share an edge touch there, so they are one."""
    merged: list[set[int]] = []
    for edges in map(set, groups):
        touching = [other for other in merged if other & edges]
        merged = [*(other for other in merged if not other & edges), edges.union(*touching)]
    return merged


def hex_ring(ring: int) -> list[Place]:
    """The places of one ring, clockwise from the top, as a `hexgrid` node counts them."""
    return [(cell.q, cell.r) for cell in hex_cells(ring) if cell.ring == ring]


def neighbours(places: Sequence[Place], sides: int) -> Neighbours:
    cells = {place: cell for cell, place in enumerate(places)}
    return tuple(tuple(cells.get((x + dx, y + dy)) for dx, dy in _STEPS[sides]) for x, y in places)


class TooHard(Exception):
    """The solver has used up its steps."""


class Solver:
    """Solves boards of one shape. A step is one trace followed into a cell, and all its searches share `steps`."""

    def __init__(self, neighbours: Neighbours, steps: int) -> None:
        self.steps = steps
        self._sides = sides = len(neighbours[0])
        # A port is one edge of one cell: cell * sides + edge. These are the ports that face each cell's edges.
        self._facing = [
            [None if other is None else other * sides + (edge + sides // 2) % sides for edge, other in enumerate(row)]
            for row in neighbours
        ]

    def solve(
        self, tiles: Sequence[Tile], turns: Sequence[int], sources: Sequence[int], targets: Collection[int]
    ) -> Route | None:
        """A route from any one source to all targets. `turns` are those open to each cell; a dead tile has none."""
        waiting = [(source, list(turns)) for source in reversed(sources)]
        while waiting:
            source, open_turns = waiting.pop()
            needs = self._flood(tiles, open_turns, source, targets)
            if needs is None:
                continue
            route: Route = {}
            for cell, wanted in needs:
                agreed = route.get(cell, open_turns[cell])
                if not agreed & wanted:
                    for half in (agreed, open_turns[cell] & ~agreed):
                        waiting.append((source, [*open_turns[:cell], half, *open_turns[cell + 1 :]]))
                    break
                route[cell] = agreed & wanted
            else:
                return route
        return None

    def _flood(
        self, tiles: Sequence[Tile], turns: Sequence[int], source: int, targets: Collection[int]
    ) -> list[_Crossing] | None:
        """What the shortest path to each target needs, or None if one is out of reach."""
        sides, facing = self._sides, self._facing
        trails: dict[int | None, _Trail] = dict.fromkeys([None, *facing[source]])  # None is off the board
        queue = [port for port in facing[source] if port is not None]
        missing = set(targets) - {source}
        needs: list[_Crossing] = []
        for port in queue:
            cell, entry = divmod(port, sides)
            if cell in missing:
                missing.remove(cell)
                needs += _unwound(trails[port])
            if not missing:
                break
            open_turns, across = turns[cell], facing[cell]
            for out, wanted in tiles[cell].exits[entry] if open_turns else ():
                if wanted & open_turns and (onward := across[out]) not in trails:
                    trails[onward] = cell, wanted, trails[port]
                    queue.append(onward)  # type: ignore[arg-type]  # None is always among the trails
        self.steps -= len(queue) + len(needs) // 2 + len(turns) // 4  # long paths and large boards cost time too
        if self.steps < 0:
            raise TooHard
        return None if missing else needs


def _unwound(trail: _Trail) -> list[_Crossing]:
    needs = []
    while trail:
        cell, wanted, trail = trail
        needs.append((cell, wanted))
    return needs[::-1]
