"""Reads `setup`: its loops unrolled, its conditions decided and its formulas worked out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from cutsheet.core.diagnostics import GameError, LimitError, Pos, Problem, Report, does_nothing, error
from cutsheet.core.geometry import IDENTITY, Matrix, Point, Rect, rotate, translate
from cutsheet.core.units import Length, resolution
from cutsheet.definition.expressions import Scope, Trace, compile_value, condition, evaluate
from cutsheet.definition.keys import as_map, known_entries, with_translations
from cutsheet.definition.templates import named_loop
from cutsheet.definition.yamltree import Map, Node, Scalar, items_of
from cutsheet.game.model import Game
from cutsheet.game.setup.keys import NOT_IN_A_HAND, EntryKeys, SetupKeys
from cutsheet.layout.container import loop_scopes

if TYPE_CHECKING:
    from cutsheet.game.counting.condition import Condition

MAX_ENTRIES = 5_000  # once loops are unrolled

_MAX_STEPS = 200_000  # of formulas, and of rows that `where` is asked about
_LOGIC = ("for", "as", "if")
_OF_GROUPS = {"pieces", "x", "y", "rotate", "label", "mark", *_LOGIC}


class Frame(NamedTuple):
    """What the groups round an entry do to it."""

    matrix: Matrix = IDENTITY  # from its own `x` and `y` to the table's
    turn: float = 0.0
    label: str = ""
    mark: str = ""
    repeated: bool = False  # whether a `for` makes several of it
    groups: tuple[tuple[Map, float], ...] = ()  # from the outside in, each with the turn that it stands in


@dataclass(frozen=True, slots=True, eq=False)
class SetupEntry:
    """One turn of an entry that names a piece."""

    keys: EntryKeys
    path: tuple[int, ...]  # its index in `pieces`, and in the `pieces` of each group on the way
    frame: Frame
    center: Point  # on the table
    scope: Scope
    where: Condition | None = None
    hand: int = 0  # the player who holds it, from 1
    sharers: int = 1  # the hands, from this one on, among which an entry with no `count` is dealt out

    @property
    def pos(self) -> Pos:
        return self.keys.node.pos

    @property
    def component(self) -> str:
        return self.keys.piece.partition("/")[0].strip()

    @property
    def design(self) -> str:
        return self.keys.piece.partition("/")[2].strip()

    @property
    def label(self) -> str:
        return self.keys.label or self.frame.label

    @property
    def mark(self) -> str:
        return self.keys.mark or self.frame.mark


class Setup(NamedTuple):
    surface: Rect | None  # None if it gives neither a size nor pieces
    seats: tuple[str, ...]  # the edge at which each hand lies
    entries: tuple[SetupEntry, ...] = ()
    diagram: str = ""
    rules: frozenset[str] = frozenset()  # what it reads, such as `rules.players`


def read_setup(game: Game, report: Report) -> Setup:
    """An entry that has a mistake is reported and left out."""
    has_cards = any(each.kind.held_in_hand and each.outputs for each in game.components.values())
    seats: tuple[str, ...] = ("bottom", "top") if has_cards else ()
    if (written := game.settings.setup) is None or (isinstance(written, Scalar) and not written.text):
        return Setup(None, seats)
    scope = Scope(game.shared, trace=Trace(max_steps=_MAX_STEPS))
    with report.catching(written.pos), resolution(game.settings.dpi):
        keys = SetupKeys.read(written, "`setup`", scope, report)
        seats = seats if keys.hands is None else keys.hands
        is_sized = "size" in keys or "size" not in keys.node.entries  # or else every entry might seem to be off it
        if is_sized and (keys.pieces or "size" in keys):
            reader = _Reader(Rect(0, 0, *keys.size), len(seats), game, report)
            entries = tuple(reader.entries(keys.pieces, (), scope, Frame()))
            return Setup(reader.surface, seats, entries, keys.diagram, frozenset(scope.trace.rules))
    return Setup(None, seats)


class _Reader:
    def __init__(self, surface: Rect, hands: int, game: Game, report: Report) -> None:
        self.surface, self._hands, self._game, self._report = surface, hands, game, report
        self._compiled: dict[int, tuple[Map, dict[str, Any]]] = {}  # by the identity of the node
        self._conditions: dict[tuple[str, frozenset[str]], Condition] = {}
        self._turns = 0

    def entries(self, listed: Node | None, path: tuple[int, ...], scope: Scope, frame: Frame) -> Iterator[SetupEntry]:
        if listed is None or (isinstance(listed, Scalar) and not listed.text):
            return
        for index, written in enumerate(items_of(listed)):
            with self._report.catching(written.pos):
                if id(written) not in self._compiled:
                    self._compiled[id(written)] = self._compile(written)
                node, values = self._compiled[id(written)]
                loop = _worked_out(node, values, scope, ("for", "as"))
                scopes = [scope] if loop.for_ is None else loop_scopes(scope, loop.as_, loop.for_)
                within = frame._replace(repeated=frame.repeated or len(loop.for_ or ()) > 1)
                for inner in scopes:
                    scope.trace.spend(1)
                    if _worked_out(node, values, inner, ("if",)).if_:
                        yield from self._turn(node, values, (*path, index), inner, within)

    def _compile(self, written: Node) -> tuple[Map, dict[str, Any]]:
        if isinstance(written, Scalar):
            raise error("this entry has no place", remedy=f"write {{piece: {written.text}, x: 100mm, y: 100mm}}")
        node, _ = with_translations(named_loop(as_map(written, "an entry")), EntryKeys.keys, self._game.translation)
        values = {
            name: value
            if spec.type.is_tree or name == "where"
            else condition(value)
            if name == "if"
            else compile_value(value)
            for name, spec, value in known_entries(node, EntryKeys.keys, "an entry of `setup`", self._report)
        }
        if len(values) < len(node.entries):
            raise GameError()  # reported with the keys
        if ("piece" in values) == ("pieces" in values):
            raise error("an entry needs either `piece` or `pieces`", remedy="name a component, as in piece: cards")
        if "piece" in values and "hand" not in values and not {"x", "y"} <= values.keys():
            raise error("this entry has no place", remedy="give both `x` and `y`, or a `hand`")
        self._report.add(*(does_nothing(name, why, node.key_pos[name]) for name, why in _idle(values)))
        return node, values

    def _turn(
        self, node: Map, values: dict[str, Any], path: tuple[int, ...], scope: Scope, frame: Frame
    ) -> Iterator[SetupEntry]:
        self._turns += 1
        if self._turns > MAX_ENTRIES:
            remedy = "use fewer loops: one entry with `arrange: row` lays out many copies"
            raise LimitError(Problem(f"`setup` has more than {MAX_ENTRIES:,} entries", node.pos, remedy))
        keys = _worked_out(
            node, values, scope, tuple(name for name in values if name not in (*_LOGIC, "where", "pieces"))
        )
        own = _along(keys.x, self.surface.width), _along(keys.y, self.surface.height)
        if "pieces" in values:
            matrix = rotate(keys.rotate).then(translate(*own)).then(frame.matrix)
            label, mark = keys.label or frame.label, keys.mark or frame.mark
            inside = Frame(
                matrix, frame.turn + keys.rotate, label, mark, frame.repeated, (*frame.groups, (node, frame.turn))
            )
            yield from self.entries(values["pieces"], path, scope, inside)
            return
        for name in values.keys() & {"piece", "x", "y"}:
            if name not in keys and keys.hand is None:
                raise error(f"`{name}` is empty", keys.pos(name), "give it a value, or leave the entry out with `if`")
        entry = SetupEntry(keys, path, frame, frame.matrix.apply(own), scope, self._where(values.get("where"), scope))
        if keys.count != 0:
            yield from self._in_hands(entry) if keys.hand else [entry]

    def _where(self, written: Node | None, scope: Scope) -> Condition | None:
        if written is None or (isinstance(written, Scalar) and not written.text.strip()):
            return None
        if not isinstance(written, Scalar):
            raise error("`where` is one condition", written.pos, "write it like where: level == 1")
        from cutsheet.game.counting.condition import Condition

        if (slot := (written.text, frozenset(scope.local))) not in self._conditions:
            try:
                self._conditions[slot] = Condition(written.text, self._game, scope.local)
            except GameError as failure:
                raise type(failure)(*failure.at(written.pos)) from None
        return self._conditions[slot]

    def _in_hands(self, entry: SetupEntry) -> list[SetupEntry]:
        hand = entry.keys.hand
        if not self._hands or (isinstance(hand, int) and hand > self._hands):
            message = f"there is no hand {hand}" if self._hands else "the table has no hands"
            raise error(message, entry.keys.pos("hand"), "raise `hands`")
        if isinstance(hand, int):
            return [replace(entry, hand=hand)]
        frame = entry.frame._replace(repeated=True)
        return [replace(entry, hand=at + 1, frame=frame, sharers=self._hands - at) for at in range(self._hands)]


def _idle(values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name in values:
        if "pieces" in values and name not in _OF_GROUPS:
            yield name, "it belongs on the entries within `pieces`"
        elif "piece" in values and "hand" in values and name in NOT_IN_A_HAND:
            yield name, "these pieces are in a `hand`"
        elif name == "as" and "for" not in values:
            yield name, "this entry has no `for`"


def _worked_out(node: Map, values: dict[str, Any], scope: Scope, names: tuple[str, ...]) -> EntryKeys:
    """Those of its keys. One whose value is empty, as from an empty cell, keeps its default."""
    parsed = {}
    for name in names:
        try:
            if name in values and ((value := evaluate(values[name], scope)) != "" or name in ("if", "for")):
                parsed[name] = EntryKeys.keys[name].parse(value)
        except GameError as failure:
            raise type(failure)(*failure.at(node.entries[name].pos)) from None
    return EntryKeys(node, parsed)


def _along(length: Length | None, whole: float) -> float:
    return 0.0 if length is None else length.value * whole / 100 if length.unit == "%" else length.value
