"""A plan's sheets as pages to print, with the joins of split boards."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import Literal, NamedTuple

from cutsheet.core.geometry import (
    IDENTITY,
    Matrix,
    Path,
    Rect,
    bounds,
    flatten,
    path_box,
    polygon,
    polyline,
    rectangle,
    rotate,
    transformed,
    translate,
    turned_over,
)
from cutsheet.core.messages import ENGLISH, Messages
from cutsheet.core.piece import Piece
from cutsheet.core.scene import BLACK, WHITE, Group, Item, Page, Shape, Stroke
from cutsheet.impose.dieline import CAPTION, Dieline
from cutsheet.impose.forme import Forme, behind
from cutsheet.impose.imposition import OVERLAP, Cutout, Part, Plan, Sheet, Side
from cutsheet.impose.printable_area import back_correction
from cutsheet.impose.sheet_marks import Imprint, SheetMarks
from cutsheet.text.fonts import Family
from cutsheet.text.labels import label, label_width

_TEXT = 2.6
_MOST_LETTERS = 36  # of the name of a board
_ARROW = 1.6  # half the base of an arrowhead
_UNDER = 0.4  # how far the marks keep under the next part's edge
_DOTTED = Stroke(BLACK, 0.35, dash=(0.01, 0.8), cap="round")  # neither a cut nor a fold


class PrintFile(NamedTuple):
    suffix: str  # follows `<game>-<paper>` in the file's name
    pages: list[Page]
    duplex: Literal["long", "short", "simplex"]


def print_files(
    plan: Plan,
    title: str,
    font: Family | None = None,
    messages: Messages = ENGLISH,
    version: str = "",
    name_of: Callable[[Piece], str] = attrgetter("id"),
) -> list[PrintFile]:
    """The PDFs of a plan: one, or in the manual layout one of fronts and one of backs. `version` is the game's,
    and `name_of` is as the guide calls a piece."""
    painter = _Painter(plan, Imprint(title, version, font, messages), name_of)
    automatic = plan.two_sided and plan.options.layout == "duplex"
    return [
        PrintFile(suffix, [painter.page(*page) for page in pages], plan.options.flip if automatic else "simplex")
        for suffix, pages in plan.files.items()
    ]


class _Painter:
    def __init__(self, plan: Plan, imprint: Imprint, name_of: Callable[[Piece], str]) -> None:
        self._name_of = cache(name_of)
        self._plan, self._imprint, self._say = plan, imprint, imprint.messages
        self._marks: dict[tuple[Forme, bool], SheetMarks] = {}
        self._backs: dict[Forme, list[tuple[Matrix, Path]]] = {}

    def page(self, sheet: Sheet, side: Side) -> Page:
        options = self._plan.options
        if side == "blank":
            return Page(options.paper.width, options.paper.height, Group(()))
        items = [*self._fronts(sheet)] if side != "back" else []
        items += self._back_sides(sheet) if side != "front" else []
        items += self._marks_of(sheet).draw(side, self._caption(sheet, side))
        correction = back_correction(options) if side == "back" and options.layout in ("duplex", "manual") else IDENTITY
        return Page(
            options.paper.width, options.paper.height, Group(tuple(items), correction), self._bookmark(sheet, side)
        )

    def _fronts(self, sheet: Sheet) -> Iterator[Item]:
        for cutout, slot in sheet.placements:
            yield Group((cutout.front,), slot.matrix, slot.clip)
            if cutout.part:
                which = which_board(cutout.piece, self._name_of)
                yield Group((_draw_joins(cutout, cutout.part, which, self._imprint),), slot.matrix)

    def _back_sides(self, sheet: Sheet) -> list[Item]:
        forme = sheet.forme
        if forme not in self._backs:
            self._backs[forme] = [
                (behind(slot, forme.reflection), transformed(slot.clip, turned_over(slot.dieline.outline.width)))
                for slot in forme.slots
            ]
        pairs = zip(sheet.cutouts, self._backs[forme], strict=True)
        return [Group((cutout.back,), *place) for cutout, place in pairs if cutout.back]

    def _marks_of(self, sheet: Sheet) -> SheetMarks:
        key = sheet.forme, sheet.has_backs
        if key not in self._marks:
            self._marks[key] = SheetMarks(self._plan, sheet, self._imprint)
        return self._marks[key]

    def _caption(self, sheet: Sheet, side: Side) -> str:
        plan = self._plan
        number = self._say("sheet.number", number=str(sheet.number), total=str(len(plan.sheets)))
        if side == "both":
            return f"{number} · {self._say('sheet.folded')}"
        how = f"{'glue' if plan.is_paired(sheet) else 'flip'}-{plan.options.flip}" if sheet.has_backs else "one-sided"
        return f"{number} · {self._say(f'sheet.{side}')} · {self._say(f'sheet.{how}')}"

    def _bookmark(self, sheet: Sheet, side: Side) -> str:
        names, number = list(map(self._say.title, sheet.components)), str(sheet.number)
        few = names if len(names) <= 4 else [*names[:3], self._say("common.more", count=len(names) - 3)]
        if not self._plan.has_back_page(sheet):
            return self._say("sheet.bookmark", number=number, components=self._say.listed(few))
        shown = self._say(f"sheet.{side}")
        return self._say("sheet.bookmark-side", number=number, side=shown, components=self._say.listed(few))


def _draw_joins(cutout: Cutout, part: Part, which: str, imprint: Imprint) -> Group:
    """What tells a person how to put a split piece together, in the piece's own coordinates. All of it is cut away,
    or hidden by the next part. `which` tells the boards of one component apart."""
    window, dieline, font, say = part.window, cutout.dieline, imprint.font, imprint.messages
    name, around = say_which(cutout.piece, say.title(cutout.piece.component), say), part.neighbours

    def wordings(message: str, others: Sequence[str]) -> list[str]:
        boards = (f"{name}/{which}", which) if which else (name,)
        names, listed = (*(f"{board} {part.label}" for board in boards), part.label), say.listed(others)
        if which:  # which matters more than the words round it
            return [
                *(say(message, part=own, other=listed) for own in names[:2]),
                *(f"{own} + {listed}" for own in names[1:]),
            ]
        return [*(say(message, part=own, other=listed) for own in names), f"{part.label} + {listed}"]

    goes_on_top = cutout.piece.only_parts and not cutout.back  # of the part that it replaces
    on_flap = "sheet.cut-off" if goes_on_top else "sheet.glue-under"
    items: list[Item] = []
    if around.right:
        flap = window._replace(x=window.right - OVERLAP, width=OVERLAP)
        items += _flaps(dieline, flap, True, wordings(on_flap, around.right), font)
    if around.below:
        flap = window._replace(y=window.bottom - OVERLAP, height=OVERLAP)
        items += _flaps(dieline, flap, False, wordings(on_flap, around.below), font)
    if around.left or around.above:
        upright = dieline.captioned[0] if dieline.captioned else bool(around.left)
        edge = window._replace(width=_UNDER) if upright else window._replace(height=_UNDER)
        length, frame = _frame(path_box(Dieline(dieline.outline, edge).line()) if part.meets else window, upright)
        texts = wordings("sheet.lay-on", around.left if upright else around.above)
        items.append(Group(_plate(texts, length, -CAPTION, font), frame))
    return Group(tuple(items))


def which_board(piece: Piece, name_of: Callable[[Piece], str]) -> str:
    """What tells a board from the others of its component. A release numbers those that print no name of their own."""
    if not piece.kind.splits or piece.id == piece.component:
        return ""
    name, number = name_of(piece), re.search(r"#\d+$", piece.id)
    if name == piece.id:
        return name
    return f"{name[:_MOST_LETTERS]} {number[0] if number else ''}".strip() or piece.id


def say_which(piece: Piece, name: str, say: Messages) -> str:
    """The `name` of its component, and for a box with a lid, which of the two trays it is."""
    if not piece.kind.has_separate_lid:
        return name
    # By its faces, since a release gives pieces other ids.
    return say("sheet.box-lid" if "front" in piece.named_faces else "sheet.box-base", name=name)


def _frame(box: Rect, upright: bool) -> tuple[float, Matrix]:
    """The length of a box's left or top edge, and a frame whose x runs along that edge, with y into the box."""
    if upright:
        return box.height, rotate(-90).then(translate(box.x, box.bottom))
    return box.width, translate(box.x, box.y)


def _flaps(dieline: Dieline, flap: Rect, upright: bool, texts: Sequence[str], font: Family | None) -> list[Item]:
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
        items.append(Group((Group((*marks, *_plate(texts, length, 5.0, font)), frame),), clip=polygon(corners)))
    return items


def _plate(texts: Sequence[str], length: float, top: float, font: Family | None) -> tuple[Item, ...]:
    """The first text that fits, black on white, in the middle of `length`."""
    text = next((text for text in texts if label_width(text, _TEXT, family=font) + 1 <= length), texts[-1])
    width = min(label_width(text, _TEXT, family=font) + 2, length)
    plate = Rect((length - width) / 2, top, width, _TEXT + 0.8)
    words = label(text, length / 2, top + _TEXT, _TEXT, align="center", max_width=max(1, width - 1), family=font)
    return Shape(rectangle(plate, 0.6), WHITE), words
