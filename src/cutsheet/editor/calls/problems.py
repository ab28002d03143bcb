"""Follows a problem to its layer. That takes a layout, so it is done only when the user asks."""

from collections.abc import Iterator

import msgspec

from cutsheet.core.diagnostics import Pos, Problem, short_path
from cutsheet.definition.expressions import columns_among, references_in
from cutsheet.definition.yamltree import Scalar
from cutsheet.editor.arranging.cells import box_in_table
from cutsheet.editor.calls.registry import Caller, call
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.layers import Layer, blamed_layers, side_names
from cutsheet.editor.messages import Message, Place
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.session import Session
from cutsheet.editor.views.spots import ProblemSpot, SpotFinder


class ProblemAt(Message):
    """One of a problem's spots, and the problem's own place, as its view has them."""

    spot: ProblemSpot
    file: str
    line: int
    column: int


@call("reads")
def locate(caller: Caller, wanted: ProblemAt) -> ProblemSpot:
    """The same spot, with its side, its row and its layer as far as the game has them now."""
    spot = wanted.spot
    with ENGINE.short_turn():
        for opened in _sides(caller.session, spot):
            problem = _problem(opened, wanted)
            if problem and opened.laid and (layers := blamed_layers(opened.laid.root, problem)):
                return _on_layer(opened, spot, problem, layers[0], spot.key)
            if problem and spot.side and spot.column and (found := next(_showing(opened, spot.column), None)):
                return _on_layer(opened, spot, problem, *found)
    return spot


def _showing(opened: OpenFace, column: str) -> Iterator[tuple[Layer, str]]:
    """The layers that read a column, each with the key that does."""
    for layer in opened.laid.root.walk() if opened.laid else ():
        for key, value in layer.entries.items():
            if layer.boxes and isinstance(value, Scalar) and column in columns_among(references_in(value.text)):
                yield layer, key


def _sides(session: Session, spot: ProblemSpot) -> Iterator[OpenFace]:
    """Those that it could be on. A mistake in a template that names no piece may be on any."""
    game = session.draft().game
    for name, component in game.components.items() if game else ():
        for side in side_names(component) if spot.component in ("", name) else ():
            if spot.side in ("", side) or spot.side not in side_names(component):
                yield session.open(Place(name, side, spot.row, spot.piece))


def _problem(opened: OpenFace, wanted: ProblemAt) -> Problem | None:
    """A preflight's finding is not among the side's own problems, but its place is enough."""
    own = opened.laid.problems if opened.laid else ()
    files = {*opened.draft.contents, *(problem.pos.file for problem in own if problem.pos)}
    if (file := next((path for path in files if short_path(path) == wanted.file), None)) is None:
        return None
    pos = Pos(file, wanted.line, wanted.column)
    return next((problem for problem in own if problem.pos == pos), Problem("", pos))


def _on_layer(opened: OpenFace, spot: ProblemSpot, problem: Problem, layer: Layer, key: str) -> ProblemSpot:
    place = opened.place
    if spot.piece and not spot.row:
        named = Problem(problem.message, problem.pos, piece=f"{place.component}/{spot.piece}")
        spot = SpotFinder(opened.game, opened.files, {opened.name: opened.rows}).spots(named)[0]
        key = key or spot.key
    if problem.pos and (rows := layer.entries.get("table")) and rows.source.holds(problem.pos):
        key = box_in_table(layer, problem.pos, key)
    elif not layer.key(key):
        key = ""
    return msgspec.structs.replace(spot, component=place.component, side=place.side, layer=layer.id, key=key)
