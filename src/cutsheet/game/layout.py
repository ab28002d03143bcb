"""Lays out a game's pieces, each once."""

import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from cutsheet.core.diagnostics import LimitError, Pos, Problem, Report, did_you_mean, error, quoted, suggest
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.piece import Piece
from cutsheet.core.units import BLEED
from cutsheet.definition import yamltree
from cutsheet.definition.expressions import MAX_STEPS
from cutsheet.definition.values import Facts
from cutsheet.game.kinds.kind import HOME, Component
from cutsheet.game.kinds.numbering import COPY_NUMBERS
from cutsheet.game.model import Game
from cutsheet.layout.canvas import FaceData
from cutsheet.layout.face import NO_FACE, FaceDesign, LaidFace, lay_out_face
from cutsheet.layout.face_cache import LayoutCache
from cutsheet.layout.reads import Reads
from cutsheet.layout.resources import Resources
from cutsheet.layout.trials import DeckScales, Shrunk
from cutsheet.tables.data import Row
from cutsheet.tables.named import id_called
from cutsheet.tables.parts import Parts

MAX_GAME_STEPS = 1_000_000  # nodes in all faces together

_MOST_IDS = 20  # in a remedy


class _Deck:
    """One round of laying out a component. Its text under `shrink: deck` is no larger than `scales` allow."""

    def __init__(self, scales: DeckScales = (), tightest: Mapping[Pos, str] = {}) -> None:
        self.scales = scales
        self.report = Report()  # of the faces with such text, which count only if this round is the last
        self.tightest = dict(tightest)  # the id of the row that needs each scale
        self._least = dict(scales)

    def note(self, fitted: DeckScales, row: Row) -> None:
        for pos, scale in fitted:
            if scale < self._least.get(pos, 1.0):
                self._least[pos], self.tightest[pos] = scale, row.id

    @property
    def needed(self) -> DeckScales:
        return tuple(self._least.items())


class GameLayout:
    """Problems go into `report`, and layout carries on, so that one run finds them all. A `cache` supplies the faces
    that are unchanged since an earlier version of the game."""

    is_whole = True  # whether it lays out all the rows of a component
    output = HOME  # which of a component's `outputs` it serves, for a rulebook's list of them; empty for any

    def __init__(self, game: Game, report: Report, cache: LayoutCache | None = None) -> None:
        self.game, self.report = game, report
        self.title, self.theme, self.components = game.title, game.theme, game.components
        earlier = cache.resources if cache else None
        self.messages = game.messages
        me = weakref.proxy(self)  # with no cycle, an old version of the game is freed as soon as the editor drops it
        self.resources = Resources(
            game.workspace,
            game.templates,
            game.shared,
            lambda name, pos: me.piece(name, pos),
            earlier,
            game.language,
            game.has_game_file,
        )
        self.on_piece: Callable[[], None] = lambda: None  # for progress
        self.on_face: Callable[[LaidFace, Component | None, Row | None], None] | None = None
        self.reads: dict[tuple[str, str], dict[str, Reads]] = {}  # by component and row id, then by side
        self.shrunk: dict[tuple[str, str], list[Shrunk]] = {}  # by component and row id; each as it would on its own
        self._cache = cache
        self._decks: dict[str, _Deck] = {}  # of the components that are being laid out
        self._common_faces: dict[object, LaidFace] = {}  # those that are the same for every row
        self._pieces: dict[object, list[Piece] | None] = {}  # None while they are being laid out
        self._steps = 0.0
        if cache:
            cache.resources = self.resources

    def piece(self, name: str, pos: Pos) -> Piece:
        """The piece called `component/id`, or the first of `component`."""
        component, _, piece_id = name.partition("/")
        components = {known: c for known, c in self.components.items() if not c.kind.is_document}
        if component not in components:
            raise error(f"unknown component {quoted(component)}", pos, suggest(component, components, "components"))
        pieces = {piece.id: piece for piece in self.pieces(components[component])}
        if piece_id not in pieces:
            piece_id = id_called(piece_id, components[component].rows)
        if not pieces or (piece_id and piece_id not in pieces):
            remedy = suggest(piece_id, pieces, "ids")
            if len(pieces) > _MOST_IDS and not did_you_mean(piece_id, pieces):
                remedy = f"a piece has its id from its name, as in {component}/{next(iter(pieces))}"
            raise error(f"there is no piece {quoted(name)}", pos, remedy)
        return pieces[piece_id or next(iter(pieces))]

    def pieces(self, component: Component) -> list[Piece]:
        """A copy of a component that has another outline or `safe` margin is laid out afresh."""
        asked = component.name, component.outline, component.safe
        if asked not in self._pieces:
            self._pieces[asked], made = None, []
            with self.report.catching(component.pos):
                made = self._make(component)
            self._pieces[asked] = made
        if (pieces := self._pieces[asked]) is None:
            raise error(f"{quoted(component.name)} shows a picture of itself", remedy="show another component's piece")
        return pieces

    def face(
        self,
        component: Component,
        side: str,
        outline: Outline,
        safe: float,
        row: Row,
        number: int = 1,
        bleeds_from: float = BLEED,
    ) -> LaidFace:
        """The face that the component's key `side` gives one row. Templates see `number` as `piece.number`."""
        if (source := component.faces.get(side)) is None:
            return NO_FACE
        deck = self._decks.get(component.name) or _Deck()
        slot = component.name, side, outline, safe, deck.scales
        reads = self.reads.setdefault((component.name, row.id), {})
        if slot in self._common_faces:
            reads[side] = self._common_faces[slot].reads
            deck.note(self._common_faces[slot].deck_scales, row)
            return self._common_faces[slot]
        given_pos = component.settings.pos("with") if component.given else None
        given, is_back = tuple(component.given), side == "back"
        design = FaceDesign(
            source, outline, safe, bleeds_from, component.art_bleed, given, given_pos, is_back, deck.scales
        )
        data = self.face_data(component, design, row, number)
        if self._cache:
            laid = self._cache.lay_out(slot, row.id, design, data, self.resources, not self.is_whole)
        else:
            laid = lay_out_face(design, data, self.resources)
        self._spend(laid.steps, source.pos)
        name, at = f"{component.name}/{row.id}", row.pos if row.cells else None
        report = deck.report if laid.deck_scales and component.name in self._decks else self.report
        report.add(*(replace(problem, piece=name, row=at, side=side) for problem in laid.problems))
        deck.note(laid.deck_scales, row)
        if laid.shrunk and not deck.scales:
            self.shrunk.setdefault((component.name, row.id), []).extend(laid.shrunk)
        reads[side] = laid.reads
        if self.on_face:
            self.on_face(laid, component, row)
        if not laid.reads.from_row:
            self._common_faces[slot] = laid
        return laid

    def drawing(self, nodes: yamltree.Node, width: float, height: float) -> LaidFace:
        """Nodes that belong to no component, such as a rulebook's diagram."""
        source = self.game.templates.face(nodes, self.report)
        laid = lay_out_face(FaceDesign(source, Rectangle(width, height)), FaceData(), self.resources)
        self._spend(laid.steps, source.pos)
        self.report.add(*laid.problems)
        if self.on_face:
            self.on_face(laid, None, None)
        return laid

    @contextmanager
    def noting(self, circumstance: str) -> Iterator[None]:
        """Problems that are first found within the block get these words added to their message."""
        report, self.report = self.report, Report()
        try:
            yield
        finally:
            known, found, self.report = set(report.problems), self.report.problems, report
            report.add(*(replace(new, message=new.message + circumstance) for new in found if new not in known))

    def _make(self, component: Component) -> list[Piece]:
        """Under `shrink: deck`, all is laid out again at the least size that any piece needed."""
        deck, start = _Deck(), self._steps
        try:
            while True:
                self._decks[component.name], self._steps = deck, start
                pieces = self._make_once(component)
                if (needed := deck.needed) == deck.scales:
                    if self._cache and self.is_whole:
                        self._cache.tightest[component.name] = frozenset(deck.tightest.values())
                    return pieces
                deck = _Deck(needed, deck.tightest)
        finally:
            self.report.add(*self._decks.pop(component.name).report.problems)

    def _make_once(self, component: Component) -> list[Piece]:
        pieces: list[Piece] = []
        rows = [row for row in component.rows if row.count]
        start, expected = self._steps, len(rows) if component.kind.flat else 1
        cells = ((cell, row.pos) for row in rows for cell in row.cells.values())
        self.resources.expect(cells, component.pos)
        for piece in component.kind.pieces(component, self) if component.copies else ():
            pieces.append(piece if component.bleed is None else replace(piece, bleed=component.bleed))
            self.on_piece()
            if (spent := self._steps - start) > MAX_STEPS:  # enough to foresee the rest, and refuse early
                _require_within_limit(start + spent / len(pieces) * expected, component.pos)
        return pieces

    def face_data(self, component: Component, design: FaceDesign, row: Row, number: int) -> FaceData:
        cells, outline = {**component.given, **row.cells}, design.outline
        piece = Facts(id=row.id_value, number=number, design=number, count=row.count, component=component.name)
        piece.withheld = COPY_NUMBERS
        piece |= row.numbers
        piece |= outline.facts(design.safe)
        piece |= {
            "safe": design.safe,
            "parts": Parts({**component.given, **row.content}, self.theme, row.private, row.headers),
        }
        return FaceData({"id": row.id_value} | cells, {"piece": piece, "row": cells}, row.pos, row.sources)

    def _spend(self, steps: float, pos: Pos) -> None:
        self._steps += steps
        _require_within_limit(self._steps, pos)


def _require_within_limit(steps: float, pos: Pos) -> None:
    if steps > MAX_GAME_STEPS:
        remedy = "use fewer rows or loops, or draw the detail in an SVG file"
        raise LimitError(Problem(f"the game takes more than {MAX_GAME_STEPS:,} nodes", pos, remedy))
