"""A game's `playable` section, read and checked against its components."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import Pos, Report, error, plural, quoted, suggest
from cutsheet.definition.expressions import Scope, compile_value, evaluate
from cutsheet.definition.keys import Record, key, parse_as, required
from cutsheet.definition.types import TEXT, T, Type, choice, list_of, number, text_of, tree, whole_number
from cutsheet.definition.values import as_text
from cutsheet.game.kinds.kind import Component
from cutsheet.game.model import Game
from cutsheet.game.playable.solver import Neighbours, Place, Tile, hex_ring, neighbours
from cutsheet.layout.nodes.traces import edge_groups
from cutsheet.tables.data import Row

MAX_CELLS = 250
MAX_TRIALS = 500_000  # challenges x deals x levels of damage
GAP = "none"  # a place on the board with no tile

_SQUARE_EDGES = {"n": 0, "e": 1, "s": 2, "w": 3, "0": 0, "1": 1, "2": 2, "3": 3}


def _percentage(value: Any) -> float:
    text = text_of(value).strip()
    if not text.endswith("%") and text != "0":
        raise error(f"{quoted(text)} is not a percentage", remedy="write one such as 95%")
    return number(0, 100).parse(text.removesuffix("%"))


_PERCENTAGE = Type("percentage", _percentage, {"type": ["string", "number"]})
_NAMES = list_of(TEXT, MAX_CELLS, 1, words=True)
_PER_ROW = tree("value or `$column`")


class PlayableKeys(Record):
    board = required(
        list_of(_NAMES, 40, 1),
        "The component in each place, or `none`. Hexes: a list for each ring from the centre, clockwise from the top; "
        "a short one repeats. Squares: a list for each row.",
    )
    turning = required(_NAMES, "The components whose tiles turn, and can die.")
    traces = required(_PER_ROW, "The edges that a turning tile joins, as for a `traces` node.")
    challenges = required(TEXT, "The component whose rows are the challenges.")
    from_ = key(_PER_ROW, "Tiles or components, any one tile of which may be the source. Without it, the first `to`.")
    to = required(_PER_ROW, "The tiles or components that must all be reached.")
    time = key(_PER_ROW, "A challenge's time limit, to show in the table.")
    relay = key(choice("none", "targets", "all"), "The fixed tiles that pass power on.", "none")
    dead = key(list_of(whole_number(0, MAX_CELLS), 12, words=True), "Numbers of dead tiles.", (0, 4, 8, 12))
    deals = key(whole_number(1, 5_000), "How many boards to deal.", 200)
    seed = key(whole_number(0, 1e9), "The same seed deals the same boards.", 1)
    min_solvable = key(_PERCENTAGE, "The least share of fresh boards on which each challenge can be won.", 95.0)
    max_as_dealt = key(_PERCENTAGE, "The greatest share on which it is won without turning a tile.", 100.0)


class TileSupply(NamedTuple):
    """One component's tiles, by their index in `Puzzle.tiles`, and the cells that they are shuffled into."""

    tiles: range
    cells: tuple[int, ...]
    turning: bool


class Challenge(NamedTuple):
    id: str
    pos: Pos
    sources: tuple[int, ...]  # indices in `Puzzle.tiles`
    targets: tuple[int, ...]
    time: str


@dataclass(frozen=True, slots=True)
class Puzzle:
    neighbours: Neighbours
    tiles: tuple[Tile, ...]  # every copy. A fixed tile joins all its edges, where `relay` lets it
    stacks: tuple[TileSupply, ...]
    challenges: tuple[Challenge, ...]
    dead: tuple[int, ...]  # rising, from 0
    settings: PlayableKeys


def read_puzzle(game: Game, report: Report) -> Puzzle | None:
    """The game's puzzle. None if it has none, or if what is wrong with it is in the report."""
    if (node := game.settings.playable) is None:
        return None
    own, puzzle = Report(), None
    with own.catching(node.pos):
        settings = PlayableKeys.read(node, "`playable`", Scope(game.shared), own)
        own.raise_errors()
        puzzle = _Reader(game, settings, own).puzzle()
    report.add(*own.problems)
    return None if own.failed else puzzle


class _Reader:
    def __init__(self, game: Game, settings: PlayableKeys, report: Report) -> None:
        self._game = game
        self._settings = settings
        self._report = report
        self._tiles: list[Tile] = []
        self._fixed: dict[str, list[int]] = {}  # by `component` and by `component/id`

    def puzzle(self) -> Puzzle:
        settings = self._settings
        sides = _sides(self._component(settings.turning[0], "turning"))
        places = self._places(sides)
        names = list(places.values())
        if absent := next((name for name in settings.turning if name not in names), None):
            raise error(f"{quoted(absent)} is not on the board", settings.pos("turning"), suggest(absent, names))
        stacks = []
        for name in dict.fromkeys(names):
            with self._report.catching(settings.pos("board")):
                cells = tuple(cell for cell, other in enumerate(names) if other == name)
                stacks.append(self._stack(self._component(name, "board"), cells, sides))
        self._report.raise_errors()
        dead = self._dead(sum(len(stack.cells) for stack in stacks if stack.turning))
        challenges = self._challenges(settings.deals * len(dead))
        return Puzzle(neighbours(list(places), sides), tuple(self._tiles), tuple(stacks), challenges, dead, settings)

    def _component(self, name: str, named_by: str) -> Component:
        if name not in self._game.components:
            hint = suggest(name, self._game.components, "components")
            raise error(f"unknown component {quoted(name)}", self._settings.pos(named_by), hint)
        return self._game.components[name]

    def _places(self, sides: int) -> dict[Place, str]:
        places: dict[Place, str] = {}
        pos = self._settings.pos("board")
        for index, names in enumerate(self._settings.board):
            line = hex_ring(index) if sides == 6 else [(column, index) for column in range(len(names))]
            if len(line) % len(names):
                message = f"ring {index} has {plural(len(line), 'place')}, and its list has {len(names)}"
                raise error(message, pos, "name every place, or a pattern that repeats a whole number of times")
            places |= dict(zip(line, names * (len(line) // len(names)), strict=True))
        places = {place: name for place, name in places.items() if name != GAP}
        if len(places) > MAX_CELLS:
            raise error(f"a board of {len(places):,} tiles is too large to solve", pos, f"keep it to {MAX_CELLS}")
        return places

    def _stack(self, component: Component, cells: tuple[int, ...], sides: int) -> TileSupply:
        name, first = component.name, len(self._tiles)
        turning = name in self._settings.turning
        if _sides(component) != sides:
            raise error(f"{quoted(name)} is not the shape of the turning tiles", remedy="give all tiles one shape")
        # Spare turning tiles stay in the bag; a spare fixed tile could be the one that a challenge names.
        if not len(cells) <= component.copies <= (10 * MAX_CELLS if turning else len(cells)):
            message = f"the board has {plural(len(cells), 'place')} for {quoted(name)}, which has {component.copies:,}"
            raise error(message, remedy="change the board, or the component's counts")
        for row in component.rows:
            copies = range(len(self._tiles), len(self._tiles) + row.count)
            with self._report.catching(row.pos):
                groups = self._cell("traces", _TRACES[sides], row) if turning else [range(sides)]
                self._tiles += [Tile(groups, sides)] * row.count
            if copies and not turning:
                self._fixed.setdefault(name, []).extend(copies)
                self._fixed[f"{name}/{row.id}"] = list(copies)
        return TileSupply(range(first, len(self._tiles)), cells, turning)

    def _dead(self, turning: int) -> tuple[int, ...]:
        dead = sorted({0, *self._settings.dead})
        if "dead" in self._settings and dead[-1] > turning:
            message = f"{dead[-1]} tiles cannot die: the board has {turning} that turn"
            raise error(message, self._settings.pos("dead"), "list smaller numbers")
        return tuple(count for count in dead if count <= turning)

    def _challenges(self, trials_each: int) -> tuple[Challenge, ...]:
        component = self._component(self._settings.challenges, "challenges")
        rows = [row for row in component.rows if row.count]
        if not rows:
            raise error(f"{quoted(component.name)} has no pieces", self._settings.pos("challenges"), "add a challenge")
        if len(rows) * trials_each > MAX_TRIALS:
            message = f"{len(rows) * trials_each:,} boards are too many to solve"
            remedy = f"lower `deals`, so that challenges x deals x `dead` levels is at most {MAX_TRIALS:,}"
            raise error(message, self._settings.pos("deals"), remedy)
        challenges = []
        for row in rows:
            with self._report.catching(row.pos):
                challenges.append(self._challenge(row))
        return tuple(challenges)

    def _challenge(self, row: Row) -> Challenge:
        targets = self._named("to", row)
        sources = self._named("from", row) if "from" in self._settings else targets[:1]
        if len(sources) == 1 and targets == sources:
            raise error(f"{quoted(row.id)} joins a tile only to itself", remedy="name at least two tiles")
        time = self._cell("time", TEXT, row) if "time" in self._settings else ""
        return Challenge(row.id, row.pos, sources, targets, time)

    def _named(self, end: str, row: Row) -> tuple[int, ...]:
        """The fixed tiles that a challenge names, as `component`, `component/id` or `id`."""
        tiles = []
        for name in self._cell(end, _NAMES, row):
            name = name.removesuffix(",")
            found = [name] if name in self._fixed else [full for full in self._fixed if full.endswith(f"/{name}")]
            if not found:
                hint = suggest(name, (full.rpartition("/")[2] for full in self._fixed), "fixed tiles")
                raise error(f"`{end}`: the board has no fixed tile called {quoted(name)}", remedy=hint)
            if len(found) > 1:
                raise error(f"`{end}`: several tiles are called {quoted(name)}", remedy=f"write {' or '.join(found)}")
            tiles += self._fixed[found[0]]
        return tuple(dict.fromkeys(tiles))

    def _cell(self, name: str, kind: Type[T], row: Row) -> T:
        """A key's value for one row. A mistake in the key is placed there, and one in the value at the row."""
        mistakes = Report()
        with mistakes.catching(self._settings.pos(name)):
            value = evaluate(compile_value(self._settings.node.entries[name]), Scope(self._game.shared, row.cells))
        mistakes.raise_errors()
        return parse_as(name, kind, value)


def _sides(component: Component) -> int:
    if component.outline and component.kind.flat and (sides := component.outline.regular_sides) in _TRACES:
        return sides
    raise error(
        f"{quoted(component.name)} is neither a hex nor a square", component.pos, "only those can turn in place"
    )


def _square_groups(value: Any) -> list[list[int]]:
    groups = [group.split("-") for group in re.findall(r"[^\s,;]+", as_text(value).lower())]
    for group in groups:
        if not _SQUARE_EDGES.keys() >= set(group):
            remedy = "join edges with '-', as in 'n-s e-w'; a square's are n, e, s, w, or 0 to 3"
            raise error(f"{quoted('-'.join(group))} is not a group of edges", remedy=remedy)
    return [[_SQUARE_EDGES[edge] for edge in group] for group in groups]


_TRACES: dict[int, Type[Sequence[Sequence[int]]]] = {
    4: Type("edge groups", _square_groups),
    6: Type("edge groups", edge_groups),
}
