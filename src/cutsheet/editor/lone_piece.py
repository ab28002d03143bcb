"""Lays out one piece as it will print, without the thousands of others in its deck."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import Pos, Problem, Report
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece
from cutsheet.core.scene import Group
from cutsheet.game.kinds.die import SIDES
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout
from cutsheet.game.model import Game
from cutsheet.layout.face import NO_FACE, LaidFace
from cutsheet.layout.face_cache import LayoutCache
from cutsheet.tables.data import Row


class AskedFace(NamedTuple):
    """One that a kind has asked for, in order to make its piece."""

    laid: LaidFace = NO_FACE
    outline: Outline | None = None
    safe: float = 0.0


class LonePiece(GameLayout):
    """Under `shrink: deck`, a piece is laid out along with those that were tightest when the whole game last was."""

    is_whole = False

    def __init__(self, game: Game, cache: LayoutCache) -> None:
        super().__init__(game, Report(), cache)
        self._tightest = cache.tightest
        self._faces: dict[tuple[str, str], dict[int, AskedFace]] = {}  # by component and side, then by `id` of the row
        self._rows: dict[int, Row] = {}  # so that none of those ids is used again
        self._own = 0
        self._made: list[Piece] = []
        self._shown: dict[str, Piece] = {}
        self._fellows: set[str] = set()  # the names of the pieces that were laid out only for their scale

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.report.problems if problem.piece not in self._fellows)

    def lay_out(self, component: Component, row: Row) -> None:
        """It is shown even if it has no copies. A die is laid out whole."""
        if component.kind.rolls:
            rows = component.rows[: SIDES[-1]]
            rows = rows if any(other is row for other in rows) else (*rows[:-1], row)  # it has more than any die
            alone = replace(component, count=component.count or 1, rows=rows)
        else:
            alone = self._alone(component, row)
            row = alone.rows[0]
        self._own = id(row)
        with self.report.catching(component.pos):
            self._made = self._make_alone(alone)

    def side(self, component: str, name: str) -> AskedFace:
        """Of the row that was laid out. A box makes rows of its own, such as its lid."""
        faces = self._faces.get((component, name), {})
        return faces.get(self._own) or next(iter(faces.values()), AskedFace())

    def stand_in(self, name: str) -> Group | None:
        """What its kind prints on a side for which it was given nothing."""
        scenes = (face.scene for piece in self._made for face in piece.faces if face.name == name)
        return next((scene for scene in scenes if scene.items), None)

    def piece(self, name: str, pos: Pos) -> Piece:
        if name not in self._shown:
            of, _, wanted = name.partition("/")
            component = self.components.get(of)
            rows = component.rows if component and component.kind.flat and of not in self._decks else ()
            row = next((row for row in rows if row.count and wanted in ("", row.id)), None)
            if component is None or row is None:
                return super().piece(name, pos)  # which also says what is wrong
            self._shown[name] = self._make_alone(self._alone(component, row))[0]
        return self._shown[name]

    def face(
        self, component: Component, side: str, outline: Outline, safe: float, row: Row, *more: Any, **named: Any
    ) -> LaidFace:
        laid = super().face(component, side, outline, safe, row, *more, **named)
        self._faces.setdefault((component.name, side), {})[id(row)] = AskedFace(laid, outline, safe)
        self._rows[id(row)] = row
        return laid

    def _make_alone(self, component: Component) -> list[Piece]:
        asked = component.name, self.components[component.name].outline, component.safe
        self._pieces[asked] = None  # so that a picture of itself is refused, as it is in print
        try:
            return self._make(component)
        finally:
            del self._pieces[asked]

    def _alone(self, component: Component, row: Row) -> Component:
        """With only that row, and after it the tightest."""
        number = next(number for number, other in enumerate(component.rows, 1) if other is row)
        fellows = [each for each in self._tightest_of(component.name) if each.id != row.id]
        self._fellows.update(f"{component.name}/{each.id}" for each in fellows)
        return replace(component, rows=(_keeping_number(row, number), *fellows))

    def _tightest_of(self, component: str) -> Iterator[Row]:
        if names := self._tightest.get(component):
            rows = enumerate(self.components[component].rows, 1)
            yield from (_keeping_number(row, number) for number, row in rows if row.id in names and row.count)


def _keeping_number(row: Row, number: int) -> Row:
    return row.numbered(row.id, row.count or 1, {"number": number, "count": row.count, **row.numbers})
