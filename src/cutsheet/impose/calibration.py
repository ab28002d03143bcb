"""The calibration sheet, and the printer's profile that its readings give.

The back has a cross through the page's centre, which looks the same whichever way the sheet was turned. A gauge on the
front is a stair of short dashes, each a little further across one arm. The dash that the arm runs through is a known
point on it: two such points fix the upright arm, and a third the level one. Everything is drawn about the page's
centre, so readings mean the same on any paper.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import IDENTITY, Matrix, Point, Rect, polyline, rectangle, rotate, scale, translate
from cutsheet.core.scene import BLACK, Color, Group, Item, Page, Shape, Stroke
from cutsheet.impose.option_types import Flip
from cutsheet.impose.paper import PAPERS, Paper
from cutsheet.impose.printers import ROOM, Profile
from cutsheet.text.labels import label, label_width

STEP = 0.2  # millimetres across, from one dash to the next
LAST = 40  # dashes are numbered from 0
TRUE = LAST // 2  # what a perfect printer reads
_MAX_UNPRINTABLE = 20  # millimetres; some inkjets cannot reach the last 17

_GREY = Color(0.45, 0.45, 0.45)
_BODY, _LEADING = 3.4, 4.5
_COLUMN = 70.0
_LEFT, _RIGHT = -86.0, 16.0
_BANK_CARD = 85.6  # the long side, by ISO/IEC 7810


class Gauge(NamedTuple):
    name: str
    upright: bool
    middle: float  # along its arm, from the page's centre
    pitch: float  # the length of a dash

    def point(self, reading: float, along: float = 0.0, across: float = 0.0) -> Point:
        """The middle of a dash, or a point at some distance from it."""
        along, across = along + self.middle + (reading - TRUE) * self.pitch, across + (reading - TRUE) * STEP
        return (across, along) if self.upright else (along, across)


GAUGES = (Gauge("A", True, -84.0, 2.0), Gauge("B", False, 0.0, 3.4), Gauge("C", True, 84.0, 2.0))


def measured_profile(readings: tuple[float, ...], unprintable: float, flip: Flip, applied: Profile | None) -> Profile:
    """From the readings of a calibration sheet, which may itself have been printed with a profile."""
    matrix = _correction(readings, flip)
    if applied:
        matrix = matrix.then(applied.correction)
    offset = (round(matrix.e, 2) + 0.0, round(matrix.f, 2) + 0.0)
    return Profile(offset, round(math.degrees(math.atan2(matrix.b, matrix.a)), 3) + 0.0, unprintable + ROOM, flip)


def _correction(readings: tuple[float, ...], flip: Flip) -> Matrix:
    """What takes the cross from where it was printed to where it belongs, as seen on the back page."""
    mirror = scale(-1, 1) if flip == "long" else scale(1, -1)
    a, b, c = (mirror.apply(gauge.point(reading)) for gauge, reading in zip(GAUGES, readings, strict=True))
    turn = rotate(math.degrees(math.atan((c[0] - a[0]) / (c[1] - a[1]))))
    return turn.then(translate(-turn.apply(a)[0], -turn.apply(b)[1]))


def calibration_pages(paper: Paper, printer: str = "", profile: Profile | None = None) -> list[Page]:
    """With a `profile`, the back is corrected by it, and the readings tell what error is left."""
    least = PAPERS["a4-letter"]
    if paper.width < least.width or paper.height < least.height:
        raise error(f"the calibration sheet does not fit on {paper.title} paper", remedy="use A4, Letter or larger")
    front = [*(item for gauge in GAUGES for item in _gauge(gauge)), *_instructions(printer)]
    back = [Group(tuple(_cross()), profile.correction if profile else IDENTITY), *_flip_words()]
    centring = translate(paper.width / 2, paper.height / 2)
    return [
        Page(paper.width, paper.height, Group((*items, *_edge_stairs(paper)), centring), side)
        for side, items in (("Front", front), ("Back", back))
    ]


def _line(start: Point, end: Point, width: float, color: Color = BLACK) -> Shape:
    return Shape(polyline((start, end)), stroke=Stroke(color, width))


def _gauge(gauge: Gauge) -> Iterator[Item]:
    """Even numbers stand on one side and odd ones on the other, so that they can be large enough to read."""
    for number in range(LAST + 1):
        yield _line(gauge.point(number, -0.4 * gauge.pitch), gauge.point(number, 0.4 * gauge.pitch), STEP)
        side = 1 if number % 2 else -1
        yield _line(gauge.point(number, 0, 1.6 * side), gauge.point(number, 0, 3.4 * side), 0.1, _GREY)
        x, y = gauge.point(number, 0, 5.4 * side)
        yield label(str(number), x, y + 0.9, 2.7, align="center", bold=number == TRUE)
    x, y = gauge.point(LAST, 7) if gauge.name == "A" else gauge.point(0, -7)
    yield label(gauge.name, x, y + 2.3, 7, align="center", bold=True)


def _cross() -> Iterator[Item]:
    for gauge in GAUGES:
        reach = TRUE * gauge.pitch + 8
        yield _line(gauge.point(TRUE, -reach), gauge.point(TRUE, reach), 1.5 * STEP)


def _flip_words() -> Iterator[Item]:
    for flip, turn in (("long", 0), ("short", 180)):
        words = (
            label("If this is upright, the flip edge is", -51, -40, _BODY, align="center"),
            label(flip, -51, -31, 9, align="center", bold=True),
        )
        yield Group(words, rotate(turn))


def _edge_stairs(paper: Paper) -> Iterator[Item]:
    """At each edge, a bar at every whole millimetre from it, with its number on the inner side."""
    for turn in (0, 90, 180, 270):
        edge = -(paper.width if turn % 180 else paper.height) / 2
        items: list[Item] = []
        for distance in range(1, _MAX_UNPRINTABLE + 1):
            x, y = 90 - 3.8 * distance, edge + distance
            items.append(Shape(rectangle(Rect(x - 1.5, y, 3.0, 0.3)), BLACK))
            number = label(str(distance), x, y + 3.2, 2.7, align="center")
            items.append(Group((number,), rotate(-turn, (x, y + 2.3))))  # upright, to tell 6 from 9
        yield Group(tuple(items), rotate(turn))


def _instructions(printer: str) -> Iterator[Item]:
    yield label("Printer calibration", _LEFT, -110, 7, bold=True)
    yield label(f"Corrected for {printer}" if printer else "Cutsheet", _LEFT, -104, _BODY, color=_GREY, max_width=70)
    yield from _step(
        _LEFT,
        -92,
        "1. Print",
        "Print both pages on one sheet, at 100%, with the paper, tray and settings that you will use for games. "
        "Without duplex, print page 1, put the sheet back as you always will, and print page 2.",
        "The bar above B must be as long as a bank card. If it is not, turn off “fit to page” and print again.",
    )
    yield from _step(
        _RIGHT,
        -110,
        "2. Read A, B and C",
        "Hold the sheet against a window or a torch, this side towards you. A long line shows through behind each "
        "stair of dashes. Write down the number of the dash that lies on it. Between two dashes, add a half: 17.5.",
        f"A perfect printer reads {TRUE} on all three. If the line misses a stair, write the number of the nearer end.",
    )
    for index, gauge in enumerate(GAUGES):
        yield from _blank(_RIGHT + 24 * index, -54, gauge.name, 16)
    yield from _step(
        _LEFT,
        44,
        "3. Read the edges",
        "At each edge, find the lowest number that has a bar beside it. Do the same on the back. Write down the "
        "highest of these eight numbers.",
    )
    yield from _blank(_LEFT, 67, "Unprintable", 16)
    yield from _step(
        _LEFT, 86, "4. Turn it over", "Turn the sheet over sideways, like the page of a book. Which word is upright?"
    )
    yield from _blank(_LEFT, 100, "Flip", 24)
    yield from _step(_RIGHT, 44, "5. Save", "Give your printer a name, and type this on one line with your readings:")
    command = ["cutsheet calibrate --save NAME", "--readings A,B,C", "--unprintable NUMBER", "--flip WORD"]
    if printer:
        command.append(f'--printer "{printer}"')
    for index, words in enumerate(command):
        yield label(words, _RIGHT + 4 if index else _RIGHT, 62 + _LEADING * index, _BODY, bold=True, max_width=_COLUMN)
    yield from _step(
        _RIGHT,
        86,
        "6. Use it",
        "Add --printer NAME to cutsheet build. Add it to cutsheet calibrate for a sheet that shows how well it works.",
    )
    yield from _length_check()


def _step(x: float, y: float, title: str, *paragraphs: str) -> Iterator[Item]:
    yield label(title, x, y, 4.4, bold=True)
    for paragraph in paragraphs:
        y += 1.5
        lines = [""]
        for word in paragraph.split():
            if label_width(f"{lines[-1]} {word}", _BODY) > _COLUMN:
                lines.append("")
            lines[-1] += f" {word}"
        for line in lines:
            y += _LEADING
            yield label(line, x, y, _BODY)


def _blank(x: float, y: float, name: str, width: float) -> Iterator[Item]:
    yield label(name, x, y + 5.7, _BODY, bold=True)
    box = Rect(x + label_width(name, _BODY, bold=True) + 2, y, width, 9)
    yield Shape(rectangle(box, 1), stroke=Stroke(_GREY, 0.2))


def _length_check() -> Iterator[Item]:
    left, right, y = -_BANK_CARD / 2, _BANK_CARD / 2, -22.0
    yield _line((left, y), (right, y), 0.3)
    for x in (left, right):
        yield _line((x, y - 2), (x, y + 2), 0.2)
    yield label(f"As long as a bank card: {_BANK_CARD} mm", (left + right) / 2, y - 2, 3, align="center")
