"""Pictures of real pieces, cut to shape and outlined, alone or several together."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from cutsheet.core.geometry import Matrix, Rect, bounds, path_box, rotate, transformed, translate
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece
from cutsheet.core.scene import WHITE, Color, Group, Shape, Stroke
from cutsheet.documents.tree import Drawing

_T = TypeVar("_T")

_EDGE = Color(0.3, 0.32, 0.35)
_EDGE_WIDTH = 1 / 170  # of the piece's shorter side, so that it still shows on a large piece drawn small
_FAN_ANGLE = 11.0
_MOST_IN_A_GROUP = 3


@lru_cache(maxsize=256)
def piece_figure(scene: Group, outline: Outline) -> Drawing:
    cut, width = outline.path(), max(0.18, min(outline.width, outline.height) * _EDGE_WIDTH)
    face = Group((scene,), clip=cut, role="face")
    items = (Shape(cut, WHITE), face, Shape(cut, stroke=Stroke(_EDGE, width, join="round")))
    return Drawing(Group(items), outline.width, outline.height)


def front_of(piece: Piece) -> Drawing:
    """The figure that stands for a piece. For a die or a box that is its first face, and not its net."""
    if piece.faces:
        return piece_figure(piece.faces[0].scene, piece.faces[0].outline)
    return piece_figure(piece.front, piece.outline)


def turned(drawing: Drawing, degrees: float, outline: Outline) -> Drawing:
    """A piece's figure turned clockwise, in the box of its turned outline."""
    turn = rotate(degrees)
    box = path_box(transformed(outline.path(), turn))
    return Drawing(Group((drawing.scene,), turn.then(translate(-box.x, -box.y))), box.width, box.height)


def piece_group(pieces: Sequence[Piece]) -> Drawing:
    """A few of a component's pieces, from all through it: cards in a fan, and anything else overlapping in a row."""
    first = pieces[0]
    if first.kind.rolls:
        shown = [piece_figure(face.scene, face.outline) for face in _spread(first.faces)]
    elif first.kind.stacks and len(pieces) == 1:
        shown = [front_of(first)] * min(first.count, _MOST_IN_A_GROUP)
    else:
        shown = [front_of(piece) for piece in in_group(pieces)]
    if first.kind.held_in_hand and first.outline.rectangular:
        pivot = (first.outline.width / 2, first.outline.height * 1.9)
        places = [rotate(_FAN_ANGLE * ((len(shown) - 1) / 2 - index), pivot) for index in range(len(shown))]
    else:
        step = shown[0].width * (1.08 if first.kind.rolls else 0.5)
        places = [translate(step * (len(shown) - 1 - index), 0) for index in range(len(shown))]
    return _together(list(zip(reversed(shown), places, strict=True)))


def in_group(pieces: Sequence[Piece]) -> Sequence[Piece]:
    """Those that `piece_group` shows."""
    return _spread(pieces) if pieces[0].kind.stacks and not pieces[0].kind.rolls else pieces[:1]


def _spread(things: Sequence[_T]) -> list[_T]:
    count = min(len(things), _MOST_IN_A_GROUP)
    return [things[index * (len(things) - 1) // max(1, count - 1)] for index in range(count)]


def _together(placed: Sequence[tuple[Drawing, Matrix]]) -> Drawing:
    box = bounds(at.apply(corner) for one, at in placed for corner in Rect(0, 0, one.width, one.height).corners)
    items = tuple(Group((one.scene,), at) for one, at in placed)
    return Drawing(Group(items, translate(-box.x, -box.y)), box.width, box.height)
