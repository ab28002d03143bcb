"""SVG path data, wherever it is written: in a drawing, in a `shape` node, or in a vendor's catalog."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress

from cutsheet.core.diagnostics import GameError, Pos, error, quoted
from cutsheet.core.geometry import Path, Point, Segment, arc, rotate, scale, transformed
from cutsheet.core.units import MAX_LENGTH

# Its limits keep every number finite.
NUMBER = r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE](?:-[0-9]{1,9}|\+?0{0,8}[0-9]{1,2}))?"

_ARGUMENTS = {
    "M": ("x", "y"),
    "L": ("x", "y"),
    "H": ("x",),
    "V": ("y",),
    "C": ("x1", "y1", "x2", "y2", "x", "y"),
    "S": ("x2", "y2", "x", "y"),
    "Q": ("x1", "y1", "x", "y"),
    "T": ("x", "y"),
    "A": ("rx", "ry", "angle", "large-arc", "sweep", "x", "y"),
    "Z": (),
}
_FLAGS = ("large-arc", "sweep")  # one digit each, which needs no space after it
_LETTER = re.compile(r"([MLHVCSQTAZmlhvcsqtaz])[\s,]*")
_NUMBER = re.compile(rf"((?>{NUMBER}))(?![0-9])[\s,]*")
_FLAG = re.compile(r"([01])[\s,]*")


def parse_path(data: str, pos: Pos | None = None) -> Path:
    """Data in millimetres, which must be free of faults."""
    try:
        path = tuple(segments(data))
    except GameError as failure:
        raise failure.retold(f"cannot read the path {quoted(data)}: ", pos) from None
    if any(abs(number) > MAX_LENGTH for segment in path for number in segment[1:]):
        raise error(f"the path {quoted(data)} is too large", pos, f"keep it within {MAX_LENGTH:.0f}mm")
    return path


def path_until_fault(data: str) -> Path:
    """As much of it as a browser or a converter draws."""
    path: list[Segment] = []
    with suppress(GameError):
        for segment in segments(data):
            path.append(segment)
    return tuple(path)


def segments(data: str) -> Iterator[Segment]:
    """Moves, lines, cubic curves and closings. At a fault it raises an error that tells the place in the data."""
    pen = start = control = (0.0, 0.0)
    previous = ""
    for letter, numbers in _commands(data):
        kind = letter.upper()
        points = [start] if kind == "Z" else _points(letter, numbers, pen)
        if kind in "ST":
            is_smooth = previous in (("C", "S") if kind == "S" else ("Q", "T"))
            points.insert(0, (2 * pen[0] - control[0], 2 * pen[1] - control[1]) if is_smooth else pen)
        if kind == "A":
            yield from _arc(pen, points[0], *numbers[:5])
        else:
            yield _segment(kind, pen, points)
        pen, previous = points[-1], kind
        if kind == "M":
            start = pen
        elif kind in "CSQT":
            control = points[-2]


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
    """Each letter with its numbers. Further numbers repeat the letter, except that those after a move are lines."""
    at, letter = len(data) - len(data.lstrip(" ,\t\r\n\f")), ""
    if not data.startswith(("M", "m"), at):
        raise _fault(data, at, "M", "start with M and the first point, as in M 0 0 L 10 5")
    while at < len(data):
        if match := _LETTER.match(data, at):
            letter, at = match[1], match.end()
        elif letter in "Zz" or not _NUMBER.match(data, at):
            raise _fault(data, at, "a command", f"the commands are {', '.join(_ARGUMENTS)}, and the same in lower case")
        elif letter in "Mm":
            letter = "L" if letter == "M" else "l"
        names, numbers = _ARGUMENTS[letter.upper()], []
        for name in names:
            if not (match := (_FLAG if name in _FLAGS else _NUMBER).match(data, at)):
                wanted = "0 or 1" if name in _FLAGS else "a number"
                raise _fault(data, at, f"{wanted} for `{name}`", f"write {letter} {' '.join(names)}")
            numbers.append(float(match[1]))
            at = match.end()
        yield letter, numbers


def _fault(data: str, at: int, wanted: str, remedy: str) -> GameError:
    if at == len(data):
        return error(f"it ends where it needs {wanted}", remedy=remedy)
    return error(f"at character {at + 1:,} it needs {wanted}, but has {quoted(data[at : at + 40], 16)}", remedy=remedy)


def _points(letter: str, numbers: list[float], pen: Point) -> list[Point]:
    """The points that a command names. In lower case it measures them from the pen."""
    x, y = pen if letter.islower() else (0.0, 0.0)
    if letter in "Hh":
        return [(x + numbers[0], pen[1])]
    if letter in "Vv":
        return [(pen[0], y + numbers[0])]
    pairs = numbers[5:] if letter in "Aa" else numbers
    return [(x + across, y + down) for across, down in zip(pairs[::2], pairs[1::2], strict=True)]


def _segment(kind: str, pen: Point, points: list[Point]) -> Segment:
    if kind == "Z":
        return ("Z",)
    if kind in "CS":
        return ("C", *points[0], *points[1], *points[2])
    if kind in "QT":
        (x, y), end = points
        first, second = (((px + 2 * x) / 3, (py + 2 * y) / 3) for px, py in (pen, end))
        return ("C", *first, *second, *end)
    return ("M" if kind == "M" else "L", *points[0])


def _arc(start: Point, end: Point, rx: float, ry: float, tilt: float, large: float, sweep: float) -> Path:
    """Solved where the ellipse is a circle: its centre lies on the chord's bisector."""
    if min(abs(rx), abs(ry)) < 1e-9 or math.dist(start, end) < 1e-9:
        return (("L", *end),)
    to_page = scale(abs(rx), abs(ry)).then(rotate(tilt))
    (x0, y0), (x1, y1) = (to_page.inverse().apply(point) for point in (start, end))
    chord = math.hypot(x1 - x0, y1 - y0) or 1e-9
    radius = max(1.0, chord / 2)
    aside = math.sqrt(max(0.0, radius**2 - chord**2 / 4)) / chord * (1 if large != sweep else -1)
    x, y = (x0 + x1) / 2 - aside * (y1 - y0), (y0 + y1) / 2 + aside * (x1 - x0)
    first, last = (math.degrees(math.atan2(px - x, y - py)) for px, py in ((x0, y0), (x1, y1)))
    turn = (last - first) % 360 - (0 if sweep else 360)
    return transformed(arc((x, y), radius, radius, first, turn), to_page)
