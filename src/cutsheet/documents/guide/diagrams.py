"""The guide's drawings: how paper turns, and this build's own sheets, nets and boards."""

import math
from collections.abc import Collection, Sequence

from cutsheet.core.geometry import (
    Matrix,
    Path,
    Point,
    Rect,
    ellipse,
    polar,
    polygon,
    polyline,
    rectangle,
    scale,
    translate,
)
from cutsheet.core.messages import Messages
from cutsheet.core.outline.contours import inscribed_box
from cutsheet.core.piece import Piece
from cutsheet.core.scene import WHITE, Color, Group, Item, Shape, Stroke
from cutsheet.documents.design import ACCENT, INK, tint
from cutsheet.documents.piece_figures import piece_figure, turned
from cutsheet.documents.tree import Drawing
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.forme import Forme
from cutsheet.impose.imposition import Part
from cutsheet.impose.paper import Paper
from cutsheet.text.labels import label

RED = Color(0.76, 0.22, 0.12)
_GREY = Color(0.55, 0.57, 0.6)
PALE, _DARK = tint(ACCENT, 0.14), tint(ACCENT, 0.55)  # fronts and backs
_SHEET = Rect(0.0, 0.0, 18.0, 25.0)


def _arrow(points: Sequence[Point], color: Color, width: float = 0.5) -> Group:
    (x0, y0), tip = points[-2:]
    bearing = math.degrees(math.atan2(tip[0] - x0, y0 - tip[1]))
    head = polygon([polar(tip, 2 * width, bearing), *(polar(tip, 3.4 * width, bearing + side) for side in (145, -145))])
    return Group((Shape(polyline(points), stroke=Stroke(color, width, cap="round", join="round")), Shape(head, color)))


def _hop(start: Point, end: Point, rise: float) -> Group:
    """An arrow that arches to the left of its way."""
    (x0, y0), (x1, y1), length = start, end, math.dist(start, end)
    bows = [(step / 16, 4 * rise / length * step / 16 * (1 - step / 16)) for step in range(17)]
    return _arrow([(x0 + (x1 - x0) * t + (y1 - y0) * b, y0 + (y1 - y0) * t - (x1 - x0) * b) for t, b in bows], RED)


def badge(text: str, center: Point, radius: float, color: Color) -> Group:
    disc = Shape(ellipse(Rect(*center, 0, 0).grown(radius)), color, Stroke(WHITE, radius / 6))
    size = radius * (1.35 if len(text) < 2 else 1.0)
    return Group((disc, label(text, center[0], center[1] + 0.33 * size, size, color=WHITE, align="center", bold=True)))


def _leaf(word: str, at: Matrix, color: Color, marked: Point) -> Group:
    """A sheet with four cards on it. `marked` is a corner to follow as the sheet turns."""
    cards = [Rect(2.4 + 7 * column, 2.6 + 8.2 * row, 6.2, 7.4) for column in range(2) for row in range(2)]
    items: list[Item] = [Shape(rectangle(_SHEET), WHITE, Stroke(INK, 0.25))]
    items += [Shape(rectangle(card, 0.6), color) for card in cards]
    items.append(label(word, _SHEET.center[0], 22.6, 3.0, color=INK, align="center", bold=True))
    x, y = marked
    items.append(Shape(polygon([marked, (x + math.copysign(4, 1 - x), y), (x, y + math.copysign(4, 1 - y))]), RED))
    return Group(tuple(items), at)


def turning(flip: str, messages: Messages, feed: bool) -> Drawing:
    """One sheet before and after it is turned over. With `feed`, also the way that it enters the printer."""
    top = 7.0 if feed else 1.0
    if flip == "long":
        corner, hop = (_SHEET.width, 0.0), _hop((21.5, top + 13), (32, top + 13), 3.5)
        axis = [(27.0, top), (27.0, top + _SHEET.height)]
    else:
        corner, hop = (0.0, _SHEET.height), _hop((25.5, top + 6), (25.5, top + 18.5), 3.5)
        axis = [(20.5, top + 12.5), (33.5, top + 12.5)]
    items: list[Item] = [
        Shape(polyline(axis), stroke=Stroke(_GREY, 0.25, (1.0, 0.8))),
        _leaf(messages("sheet.front"), translate(1, top), PALE, (0, 0)),
        _leaf(messages("sheet.back"), translate(35, top), _DARK, corner),
        hop,
    ]
    for x in (10.0, 44.0) if feed else ():
        items += [Shape(rectangle(Rect(x - 10, 0, 20, 1.6), 0.8), INK), _arrow([(x, 6.0), (x, 3.3)], INK)]
    return Drawing(Group(tuple(items)), 54.0, top + _SHEET.height + 1)


def mounting(messages: Messages) -> Drawing:
    """Fronts, board and backs from the edge, with a pin through the targets."""
    items: list[Item] = []
    layers = (
        ("guide.layer-fronts", 6.0, 0.9, PALE),
        ("guide.layer-board", 11.0, 2.6, Color(0.8, 0.7, 0.55)),
        ("guide.layer-backs", 17.7, 0.9, _DARK),
    )
    for word, y, thickness, color in layers:
        items.append(Shape(rectangle(Rect(0, y, 30, thickness)), color, Stroke(INK, 0.2)))
        items.append(label(messages(word), 32, y + thickness / 2 + 1, 2.7, color=INK, max_width=26))
    for x in (3.5, 26.5):
        items += [
            Shape(polyline([(x, 2), (x, 22)]), stroke=Stroke(RED, 0.4, cap="round")),
            badge("", (x, 1.6), 1.5, RED),
        ]
    return Drawing(Group(tuple(items)), 58.0, 23.0)


def folding(paper: Paper, forme: Forme) -> Drawing:
    """A sheet of this build, with the backs about to be folded behind the fronts."""
    assert forme.fold
    items: list[Item] = [Shape(rectangle(Rect(0, 0, paper.width, paper.height)), WHITE, Stroke(INK, paper.width / 130))]
    for slot in forme.slots:
        line, behind = slot.dieline.line(), slot.matrix.then(forme.reflection)
        items.append(Group((Shape(line, PALE, Stroke(_GREY, 0.6)),), slot.matrix))
        items.append(Group((Shape(line, _DARK, Stroke(WHITE, 0.6)),), behind))
    unit = paper.width / 36
    items.append(Shape(polyline(forme.fold), stroke=Stroke(RED, unit / 2, (1.6 * unit, unit))))
    front = forme.slots[0].box.center
    (x0, y0), (x1, y1) = forme.reflection.apply(front), front
    items.append(Group((_hop((x0 / unit, y0 / unit), (x1 / unit, y1 / unit), 3.0),), scale(unit)))
    return Drawing(Group(tuple(items)), paper.width, paper.height)


def net(piece: Piece) -> Drawing:
    """A net as it is cut out, with its folds dashed and its slits solid. A tall one lies down."""
    flat = piece_figure(piece.front, piece.outline)
    unit = max(flat.width, flat.height) / 50
    halo, dashes = Stroke(WHITE, unit * 0.45), Stroke(RED, unit * 0.25, (unit * 0.9, unit * 0.6))
    marks = (
        Shape(piece.folds, stroke=halo),
        Shape(piece.folds, stroke=dashes),
        Shape(piece.slits, stroke=Stroke(INK, unit * 0.4)),
    )
    drawing = Drawing(Group((flat.scene, *marks)), flat.width, flat.height)
    return turned(drawing, 90, piece.outline) if drawing.aspect < 0.6 else drawing


def joining(piece: Piece, parts: Collection[Part]) -> Drawing:
    """A split board or net put together, with its joins and the label of each part."""
    whole = piece_figure(piece.front, piece.outline)
    unit = max(whole.width / 130, whole.height / 60)
    joins: Path = ()
    for part in parts:
        top_left, top_right, _, bottom_left = part.shown.corners
        joins += polyline([top_left, bottom_left]) if part.neighbours.left else ()
        joins += polyline([top_left, top_right]) if part.neighbours.above else ()
    lines = Shape(joins, stroke=Stroke(WHITE, unit)), Shape(joins, stroke=Stroke(RED, unit / 2))
    dashes = Stroke(WHITE, unit / 2), Stroke(INK, unit / 4, (unit, 0.7 * unit))
    folds = [Shape(piece.folds, stroke=pen) for pen in dashes if piece.assembly]
    items: list[Item] = [whole.scene, *folds, Group(lines, clip=piece.outline.path())]
    items += [badge(part.label, _middle(piece, part), min(3.2 * unit, part.window.width / 3), RED) for part in parts]
    return Drawing(Group(tuple(items)), whole.width, whole.height)


def _middle(piece: Piece, part: Part) -> Point:
    """The middle of a net's window may lie between two of its walls."""
    room = inscribed_box(Dieline(piece.outline, part.shown).line()) if piece.assembly else None
    return (room or part.window).center
