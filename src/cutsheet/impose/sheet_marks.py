"""What a sheet carries besides its pieces: marks, and along its edges the slugs (a label, a caption and a
ruler) and alignment targets."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cutsheet.core.geometry import (
    IDENTITY,
    Interval,
    Rect,
    bounds,
    ellipse,
    one_path,
    path_box,
    polyline,
    rectangle,
    rotate,
    translate,
    without,
)
from cutsheet.core.messages import Messages
from cutsheet.core.outline.contours import Polygon
from cutsheet.core.scene import BLACK, WHITE, Group, Item, Shape, Stroke, Text
from cutsheet.core.version import __version__
from cutsheet.impose.cut_marks import cut_marks, draw_cuts, draw_folds, draw_registration
from cutsheet.impose.dieline import extent
from cutsheet.impose.forme import Forme
from cutsheet.impose.imposition import Plan, Sheet, Side
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.printable_area import BAND, registration_marks
from cutsheet.text.direction import isolated
from cutsheet.text.fonts import Family
from cutsheet.text.labels import label, label_width

RULER = 50
TEXT = 2.5
_TICKS = {RULER: 1.8, 10: 1.2, 5: 0.9, 1: 0.55}  # their heights, by the millimetres between them
_BASELINE = 2.4
_SMALLEST = 0.75  # how far a line of text shrinks before it is cut short
# The most for the heading, and the caption's length: in full, to fit between a card's cut marks, and across A5.
_LENGTHS = ((math.inf, 52.0), (52.0, 52.0), (35.0, 44.0))
_SHORTEST_MARK = 1.5  # what the label leaves of a cut mark
_SPIKE = 3  # no corner's bleed reaches further than this many times the bleed
_HAIRLINE = Stroke(BLACK, 0.12)

_SPACING = 2.0  # between one slug and whatever comes next along the edge
_OUTERMOST = 0.5  # from the paper's edge


class Imprint(NamedTuple):
    """What every sheet says of its game, and in which type and language."""

    title: str
    version: str
    font: Family | None
    messages: Messages

    def heading(self, stock: str, room: float = math.inf) -> str:
        """If it is wider than `room`, the title is cut short, so that the version and the stock still show."""
        title = self.title[:200]
        tail = f"{versioned('', self.version)} · {isolated(self.messages.stock(stock))}"
        while len(title) > 4 and label_width(title + tail, TEXT, bold=True, family=self.font) > room:
            title = title[:-2].rstrip() + "…"
        return isolated(title) + tail


def versioned(title: str, version: str) -> str:
    if not version:
        return title
    return f"{title} v{version}" if version[0].isdigit() else f"{title} {version}"


class SheetMarks:
    """The marks that all sheets of one forme and stock share. Each side has one Group, which a PDF stores once."""

    def __init__(self, plan: Plan, sheet: Sheet, imprint: Imprint) -> None:
        forme, options = sheet.forme, plan.options
        self._forme, self._font = forme, imprint.font
        wide = label_width(imprint.heading(sheet.stock), TEXT, bold=True, family=imprint.font) + 0.1
        choices = [(min(wide, most), caption, RULER + 0.2) for most, caption in _LENGTHS]
        bled, bare = (list(_occupied(forme, options, with_bleed)) for with_bleed in (True, False))
        # Between the marks is best, then among them, then in the margin. The last resort is the outer bleed.
        avoided = [([*bled, *cut_marks(forme), forme.fold or ()], bled), (bare,)]
        slugs = _place_slugs(forme.page, options.margin, avoided, choices)
        title, self._caption, ruler = slugs.lines
        heading = imprint.heading(sheet.stock, 0.99 * max(title[2:]) / _SMALLEST if title else math.inf)
        two_pages = plan.has_back_page(sheet) and not forme.fold
        targets = slugs.targets if two_pages else []
        taken = [slug for slug in (*slugs.lines, *targets) if slug]
        cuts = draw_cuts(forme, taken)
        drawn = {"front": Group(tuple(cuts)), "back": Group(tuple(cuts), forme.reflection)}
        self._sides: dict[Side, Group] = {}
        for side in ("front", "back") if two_pages else ("front",):
            items = [self._text(heading, title, side, bold=True), self._placed([_ruler(imprint)], ruler, side)]
            items += [self._placed([_TARGET], target, side) for target in targets]
            items += [drawn[marked] for marked in plan.marked_sides(sheet) if marked == side or forme.fold]
            if side == "front":
                items += [] if options.by_machine and options.marks == "none" else draw_folds(forme, taken)
                items += draw_registration(options.paper) if options.registration else []
            self._sides[side] = Group(tuple(items), role="face")

    def draw(self, side: Side, caption: str) -> list[Item]:
        """The marks of one side, with the caption, which differs from sheet to sheet."""
        return [self._sides["back" if side == "back" else "front"], self._text(caption, self._caption, side)]

    def _text(self, text: str, slug: Rect | None, side: Side, bold: bool = False) -> Item:
        """A line of text in its slug. If it is too long it is shrunk a little, and then cut short."""
        line, room = label(text, 0, _BASELINE, TEXT, bold=bold, family=self._font), max(slug[2:]) if slug else math.inf
        if (width := sum(item.width for item in line.items if isinstance(item, Text))) > room:
            size = TEXT * max(_SMALLEST, 0.999 * room / width)
            line = label(text, 0, _BASELINE, size, bold=bold, max_width=room, family=self._font)
        return self._placed([line], slug, side)

    def _placed(self, items: Sequence[Item], slug: Rect | None, side: Side) -> Item:
        """On the back page a slug lies behind the front's, so it is clear of the pieces there too."""
        if not slug:
            return Group(())
        box = slug.moved(self._forme.reflection if side == "back" else IDENTITY)
        plated = (Shape(rectangle(Rect(0, 0, max(box[2:]), BAND)), WHITE), *items)
        if box.height > box.width + 1:
            return Group(plated, rotate(-90).then(translate(box.x, box.bottom)))
        return Group(plated, translate(box.x, box.y))


def _occupied(forme: Forme, options: PrintOptions, with_bleed: bool) -> Iterator[Polygon]:
    """Pieces near the edge, with the start of their marks, and the white that a cutter's sensor needs."""
    middle = forme.page.grown(-options.margin - BAND)
    for slot in forme.slots:
        reach = max(slot.bleed, _SHORTEST_MARK) if with_bleed else _SHORTEST_MARK
        if middle.contains(slot.dieline.footprint.grown(_SPIKE * reach).moved(slot.matrix)):
            continue
        footprint = slot.dieline.footprint.grown(reach).moved(slot.matrix)
        hull = footprint.corners if slot.dieline.window else slot.hull(reach)
        yield hull
        if forme.fold:
            yield [forme.reflection.apply(point) for point in hull]
    yield from (box.corners for box in forme.precut[len(forme.slots) :])
    if options.registration:
        square, *corners = registration_marks(options.paper)
        yield from (box.grown(8).corners for box in (square, *map(path_box, corners)))


def _ruler(imprint: Imprint) -> Group:
    lines = [((0.1, BAND - 0.1), (RULER + 0.1, BAND - 0.1))]
    for mm in range(RULER + 1):
        height = next(height for every, height in _TICKS.items() if mm % every == 0)
        lines.append(((mm + 0.1, BAND - 0.1), (mm + 0.1, BAND - 0.1 - height)))
    text = f"{imprint.messages('sheet.ruler', length=RULER)} · Cutsheet {__version__}"
    size = min(1.9, (RULER - 2) / label_width(text, 1.0, family=imprint.font))
    note = label(text, RULER / 2, 1.45, size, align="center", family=imprint.font)
    return Group((Shape(one_path(map(polyline, lines)), stroke=_HAIRLINE), note))


_MIDDLE = BAND / 2
_TARGET = Shape(
    (
        *ellipse(Rect(0, 0, BAND, BAND).grown(-0.6)),
        *polyline([(0, _MIDDLE), (BAND, _MIDDLE)]),
        *polyline([(_MIDDLE, 0), (_MIDDLE, BAND)]),
    ),
    stroke=Stroke(BLACK, 0.15),
)


class _Slugs(NamedTuple):
    lines: list[Rect | None]  # for each length asked for; upright ones are to be read sideways
    targets: list[Rect]


class _Stretch(NamedTuple):
    """A free length of the band along one edge, which lies at `at`."""

    upright: bool
    at: float
    start: float
    end: float

    def slug(self, start: float, length: float) -> Rect:
        return Rect(self.at, start, BAND, length) if self.upright else Rect(start, self.at, length, BAND)


def _place_slugs(
    page: Rect, margin: float, avoided: Sequence[Sequence[Sequence[Polygon]]], choices: Sequence[Sequence[float]]
) -> _Slugs:
    """Places for the first choice of lengths that fits. A slug that fits nowhere is left out.

    `avoided` lists attempts, from the strictest to the most lenient. In each, the slugs are tried at the edge of the
    printable area first, and then a millimetre further into the margin at a time. An attempt has one or more lists of
    obstacles, and succeeds as soon as the slugs are clear of any one list.
    """
    best = _Slugs([None] * len(choices[0]), [])
    middle = page.grown(-margin - BAND)  # what lies within this is in no slug's way
    for attempt in avoided:
        sets = [[each for each in obstacles if each and not middle.contains(bounds(each))] for obstacles in attempt]
        stretches: dict[tuple[float, int], list[_Stretch]] = {}
        for inset, lengths, index in product(_insets(margin), choices, range(len(sets))):
            if (inset, index) not in stretches:
                stretches[inset, index] = list(_stretches(page.grown(-inset), sets[index]))
            free = stretches[inset, index].copy()
            lines = [_take(free, length) for length in lengths]
            if lines.count(None) < best.lines.count(None):
                best = _Slugs(lines, _targets(free, page))
            if None not in lines:
                return best
    return best


def _insets(margin: float) -> list[float]:
    return [margin, *(margin - step for step in range(1, math.floor(min(margin - _OUTERMOST, 30)) + 1))]


def _stretches(area: Rect, obstacles: Sequence[Polygon]) -> Iterator[_Stretch]:
    """Along the top, bottom, left and right edges."""
    swapped = [[(y, x) for x, y in obstacle] for obstacle in obstacles]
    sides = area.y + BAND + _SPACING, area.bottom - BAND - _SPACING
    for upright, at in ((False, area.y), (False, area.bottom - BAND), (True, area.x), (True, area.right - BAND)):
        taken = _taken(swapped if upright else obstacles, at)
        for start, end in without(sides if upright else (area.x, area.right), taken):
            yield _Stretch(upright, at, start, end)


def _taken(obstacles: Sequence[Polygon], at: float) -> list[Interval]:
    spans = (extent(obstacle, at + 1e-3, at + BAND - 1e-3) for obstacle in obstacles)
    return [(span[0] - _SPACING / 2, span[1] + _SPACING / 2) for span in spans if span]


def _take(free: list[_Stretch], length: float) -> Rect | None:
    for index, stretch in enumerate(free):
        if stretch.end - stretch.start >= length:
            free[index] = stretch._replace(start=stretch.start + length + _SPACING)
            return stretch.slug(stretch.start, length)
    return None


def _targets(free: Sequence[_Stretch], page: Rect) -> list[Rect]:
    """The free squares nearest to the corners: the further apart they are, the better they show a skew."""
    ends = [s.slug(start, BAND) for s in free if s.end - s.start >= BAND for start in (s.start, s.end - BAND)]
    targets: list[Rect] = []
    for corner in page.corners:
        apart = [end for end in ends if all(math.dist(end.center, t.center) > 10 * BAND for t in targets)]
        targets += sorted(apart, key=lambda end: math.dist(end.center, corner))[:1]
    return targets
