"""Every challenge of a puzzle, solved on seeded random boards."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from cutsheet.core.diagnostics import Problem, Report, plural, printable, quoted
from cutsheet.game.model import Game
from cutsheet.game.playable.puzzle import Challenge, Puzzle, read_puzzle
from cutsheet.game.playable.solver import Route, Solver, Tile, TooHard

MAX_STEPS = 30_000_000  # of the solver, in a whole survey. Steps, not seconds, so that all machines agree


class Result(NamedTuple):
    """One challenge. Shares are percentages of the deals."""

    challenge: Challenge
    solvable: dict[int, float]  # by the number of dead tiles
    as_dealt: float
    route: float | None  # the mean number of tiles in the routes found on fresh boards


@dataclass(frozen=True, slots=True)
class Survey:
    deals: int
    seed: int
    results: tuple[Result, ...]

    def table(self) -> str:
        lines = [["challenge", "time", "route", "as dealt", *(f"{n} dead" for n in self.results[0].solvable)]]
        shares = [[result.as_dealt, *result.solvable.values()] for result in self.results]
        for (challenge, _, _, route), row in zip(self.results, shares, strict=True):
            length = "-" if route is None else f"{route:.1f}"
            lines.append([printable(challenge.id), printable(challenge.time) or "-", length, *map(_share, row)])
        lines.append(["mean", "", "", *(_share(sum(column) / len(shares)) for column in zip(*shares, strict=True))])
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        rows = ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in lines]
        title = f"The share of {plural(self.deals, 'deal')} (seed {self.seed}) on which each challenge can be won:"
        return "\n".join([title, "", *rows])

    def as_json(self) -> dict[str, object]:
        challenges = [
            {
                "id": challenge.id,
                "time": challenge.time or None,
                "route": route if route is None else round(route, 2),
                "as_dealt": round(as_dealt, 2),
                "solvable": {str(dead): round(share, 2) for dead, share in solvable.items()},
            }
            for challenge, solvable, as_dealt, route in self.results
        ]
        return {"deals": self.deals, "seed": self.seed, "challenges": challenges}


class _Deal(NamedTuple):
    tiles: list[Tile]  # in each cell
    cells: dict[int, int]  # of each tile
    lying: dict[int, int]  # the turn of each turning cell, in the order that they die


def check_playable(game: Game, report: Report) -> Survey | None:
    """Survey the game's puzzle, and report each challenge that misses a threshold. None without a usable puzzle."""
    puzzle = read_puzzle(game, report)
    if puzzle is None:
        return None
    settings = puzzle.settings
    chance = random.Random(settings.seed)
    deals = [_deal(puzzle, chance) for _ in range(settings.deals)]
    solver = Solver(puzzle.neighbours, MAX_STEPS)
    results = []
    for challenge in puzzle.challenges:
        try:
            results.append(_measure(puzzle, challenge, deals, solver))
        except TooHard:
            message = f"the solver reached its limit of {MAX_STEPS:,} steps at {quoted(challenge.id)}"
            report.error(message, settings.pos("deals"), "lower `deals`, or use a smaller board or fewer targets")
            return None
        report.add(*_judge(results[-1], puzzle))
    return Survey(settings.deals, settings.seed, tuple(results))


def _deal(puzzle: Puzzle, chance: random.Random) -> _Deal:
    cells: dict[int, int] = {}
    for stack in puzzle.stacks:
        cells |= dict(zip(chance.sample(stack.tiles, len(stack.cells)), stack.cells, strict=True))
    tiles = [puzzle.tiles[tile] for tile in sorted(cells, key=cells.__getitem__)]
    turning = [cell for stack in puzzle.stacks if stack.turning for cell in stack.cells]
    chance.shuffle(turning)
    return _Deal(tiles, cells, {cell: chance.randrange(len(puzzle.neighbours[0])) for cell in turning})


def _measure(puzzle: Puzzle, challenge: Challenge, deals: list[_Deal], solver: Solver) -> Result:
    wins = dict.fromkeys(puzzle.dead, 0)
    as_dealt = length = 0
    for deal in deals:
        dealt, routes = _play(puzzle, challenge, deal, solver)
        as_dealt += 1 if dealt else 0
        length += len(routes[0].keys() & deal.lying.keys()) if routes else 0
        for dead in puzzle.dead[: len(routes)]:
            wins[dead] += 1
    solvable = {dead: 100 * count / len(deals) for dead, count in wins.items()}
    return Result(challenge, solvable, 100 * as_dealt / len(deals), length / wins[0] if wins[0] else None)


def _play(puzzle: Puzzle, challenge: Challenge, deal: _Deal, solver: Solver) -> tuple[bool, list[Route]]:
    """Whether the challenge is won as dealt, and its route at each level of damage until there is none."""
    sources = [deal.cells[tile] for tile in challenge.sources]
    targets = {deal.cells[tile] for tile in challenge.targets}
    relays = {"none": (), "targets": targets, "all": range(len(deal.tiles))}[puzzle.settings.relay]
    any_turn = (1 << len(puzzle.neighbours[0])) - 1
    turns = [any_turn if cell in deal.lying or cell in relays else 0 for cell in range(len(deal.tiles))]
    lying = [1 << deal.lying[cell] if cell in deal.lying else open_turns for cell, open_turns in enumerate(turns)]
    as_dealt = solver.solve(deal.tiles, lying, sources, targets) is not None
    routes: list[Route] = []
    for dead in puzzle.dead:
        for cell in list(deal.lying)[:dead]:
            turns[cell] = 0
        intact = routes and all(turns[cell] for cell in routes[-1])
        route = routes[-1] if intact else solver.solve(deal.tiles, turns, sources, targets)
        if route is None:
            break  # the dead stay dead, so more of them cannot help
        routes.append(route)
    return as_dealt, routes


def _judge(result: Result, puzzle: Puzzle) -> list[Problem]:
    settings, challenge = puzzle.settings, result.challenge
    pos, piece, problems = challenge.pos, f"{settings.challenges}/{challenge.id}", []
    if result.solvable[0] < settings.min_solvable:
        message = f"this challenge can be won on {_share(result.solvable[0])} of fresh boards"
        remedy = "give it fewer targets or more sources, or add tiles that join three or more edges"
        problems.append(Problem(f"{message}; `min-solvable` is {settings.min_solvable:g}%", pos, remedy, piece))
    if result.as_dealt > settings.max_as_dealt:
        message = f"this challenge is won as dealt on {_share(result.as_dealt)} of boards"
        remedy = "give it more targets or fewer sources, or use tiles that join fewer edges"
        problems.append(Problem(f"{message}; `max-as-dealt` is {settings.max_as_dealt:g}%", pos, remedy, piece))
    return problems


def _share(percentage: float) -> str:
    return f"{percentage:.1f}%"
