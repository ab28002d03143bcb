"""What tells a person how to put a split board together. All of it is cut away, or hidden by the next part."""

from __future__ import annotations

from cutsheet.core.geometry import Matrix, Rect, bounds, flatten, polygon, polyline, rectangle, rotate, translate
from cutsheet.core.scene import BLACK, WHITE, Group, Item, Shape, Stroke
from cutsheet.impose.dieline import CAPTION, Dieline
from cutsheet.impose.imposition import OVERLAP, Cutout, Part
from cutsheet.impose.sheet_marks import Imprint
from cutsheet.text.fonts import Family
from cutsheet.text.labels import label, label_width

_TEXT = 2.6
_ARROW = 1.6  # half the base of an arrowhead
_UNDER = 0.4  # how far the marks keep under the next part's edge
_DOTTED = Stroke(BLACK, 0.35, dash=(0.01, 0.8), cap="round")  # neither a cut nor a fold


def draw_joins(cutout: Cutout, part: Part, imprint: Imprint) -> Group:
    """In the board's own coordinates."""
    window, name = part.window, f"{cutout.piece.component} {part.label}"
    font, say = imprint.font, imprint.messages
    items: list[Item] = []
    if part.column + 1 < part.columns:
        flap = window._replace(x=window.right - OVERLAP, width=OVERLAP)
        items += _flaps(cutout.dieline, flap, True, say("sheet.glue-under", part=name, other=_next(part, 1, 0)), font)
    if part.row + 1 < part.rows:
        flap = window._replace(y=window.bottom - OVERLAP, height=OVERLAP)
        items += _flaps(cutout.dieline, flap, False, say("sheet.glue-under", part=name, other=_next(part, 0, 1)), font)
    if part.column or part.row:
        upright = bool(part.column)
        text = say("sheet.lay-on", part=name, other=_next(part, -1, 0) if upright else _next(part, 0, -1))
        length, frame = _frame(window, upright)
        items.append(Group(_plate(text, length, -CAPTION, font), frame))
    return Group(tuple(items))


def _next(part: Part, right: int, down: int) -> str:
    return part._replace(column=part.column + right, row=part.row + down).label


def _frame(box: Rect, upright: bool) -> tuple[float, Matrix]:
    """The length of a box's left or top edge, and a frame whose x runs along that edge, with y into the box."""
    if upright:
        return box.height, rotate(-90).then(translate(box.x, box.bottom))
    return box.width, translate(box.x, box.y)


def _flaps(dieline: Dieline, flap: Rect, upright: bool, text: str, font: Family | None) -> list[Item]:
    """The join line with arrowheads on it, and a label. A ring crosses one join twice, and so has two flaps."""
    items: list[Item] = []
    for corners in flatten(Dieline(dieline.outline, flap).line()):
        box = bounds(corners)
        length, frame = _frame(box._replace(x=flap.x) if upright else box._replace(y=flap.y), upright)
        line = polyline([(0, _UNDER), (length, _UNDER)])
        marks = [Shape(line, stroke=Stroke(WHITE, 0.6)), Shape(line, stroke=_DOTTED)]
        for x in (0.15 * length, 0.5 * length, 0.85 * length):
            arrow = polygon([(x, _UNDER), (x + _ARROW, _UNDER + 2 * _ARROW), (x - _ARROW, _UNDER + 2 * _ARROW)])
            marks.append(Shape(arrow, BLACK, Stroke(WHITE, 0.25, join="round")))
        items.append(Group((Group((*marks, *_plate(text, length, 5.0, font)), frame),), clip=polygon(corners)))
    return items


def _plate(text: str, length: float, top: float, font: Family | None) -> tuple[Item, ...]:
    """Black text on white, in the middle of `length`."""
    width = min(label_width(text, _TEXT, family=font) + 2, length)
    plate = Rect((length - width) / 2, top, width, _TEXT + 0.8)
    words = label(text, length / 2, top + _TEXT, _TEXT, align="center", max_width=max(1, width - 1), family=font)
    return Shape(rectangle(plate, 0.6), WHITE), words
