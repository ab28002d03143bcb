"""Numbers, lengths, colours, transforms and path data as SVG spells them. Each gives None for what it cannot read."""

from __future__ import annotations

import math
import re
from functools import lru_cache

from cutsheet.core.geometry import (
    IDENTITY,
    Matrix,
    Path,
    Point,
    Segment,
    arc,
    flatten,
    rotate,
    scale,
    transformed,
    translate,
)
from cutsheet.core.units import INCH

PX = INCH / 96  # millimetres to a user unit
FONT_SIZE = 16.0

_NUMBER = r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:[eE](?:-[0-9]{1,9}|\+?0{0,8}[0-9]{1,2}))?"
_LENGTH = re.compile(rf"\s*({_NUMBER})([a-zA-Z%]*)\s*")
_UNITS = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "in": 96.0, "mm": 1 / PX, "cm": 10 / PX}
_ANGLES = {"deg": 1.0, "rad": 180 / math.pi, "turn": 360.0, "grad": 0.9}
_HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}")
_FUNCTION = re.compile(r"[\s,]*([a-zA-Z]+)\s*\(([^()]{0,1000})\)")
_ARGUMENTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7}
_ARC = re.compile(r"[\s,]*".join([*[f"((?>{_NUMBER}))"] * 3, "([01])", "([01])", *[f"((?>{_NUMBER}))"] * 2]))


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, text)]


def spell(*values: float, places: int = 4) -> str:
    return " ".join([f"{round(value, places) + 0.0:.12g}" for value in values])


def length(text: str, whole: float | None = None, em: float = FONT_SIZE) -> float | None:
    """In user units. Percentages are of `whole`."""
    if not (match := _LENGTH.fullmatch(text)):
        return None
    relative = {"em": em, "ex": em / 2, "rem": FONT_SIZE, "%": None if whole is None else whole / 100}
    unit = _UNITS.get(match[2].lower()) or relative.get(match[2].lower())
    return None if unit is None else float(match[1]) * unit


@lru_cache(maxsize=4096)
def color(text: str) -> str | None:
    """A colour in the one spelling that every converter reads."""
    text = text[:200].lower().partition("icc-color")[0].strip()
    if _HEX.fullmatch(text):
        return text if len(text) == 7 else "#" + "".join(digit * 2 for digit in text[1:])
    if text == "currentcolor":
        return "currentColor"
    from tinycss2.color4 import parse_color

    try:
        parsed = parse_color(text).to("srgb")
    except (AttributeError, NotImplementedError, ValueError, ArithmeticError):
        return None
    return rgba(*(channel or 0.0 for channel in parsed))


def rgba(red: float, green: float, blue: float, alpha: float) -> str:
    r, g, b = (round(min(1.0, max(0.0, channel)) * 255) for channel in (red, green, blue))
    return f"#{r:02x}{g:02x}{b:02x}" if alpha >= 1 else f"rgba({r},{g},{b},{spell(alpha)})"


def transform(text: str) -> Matrix | None:
    """A transform list, of SVG or of CSS."""
    matrix, at, text = IDENTITY, 0, text.strip()
    while at < len(text) and text != "none":
        match = _FUNCTION.match(text, at)
        if not match or (step := _transform_step(match[1].lower(), match[2])) is None:
            return None
        matrix, at = step.then(matrix), match.end()
    return matrix if all(map(math.isfinite, matrix)) else None


def _transform_step(name: str, arguments: str) -> Matrix | None:
    units = _UNITS | _ANGLES
    found = re.findall(rf"({_NUMBER})([a-z%]*)", arguments)
    if any(unit not in units for _, unit in found):
        return None
    match name, [float(number) * units[unit] for number, unit in found]:
        case "matrix", [a, b, c, d, e, f]:
            return Matrix(a, b, c, d, e, f)
        case "translate", [x, y]:
            return translate(x, y)
        case (("translate" | "translatex" | "translatey"), [by]):
            return translate(0, by) if name == "translatey" else translate(by, 0)
        case "scale", [x, y]:
            return scale(x, y)
        case (("scale" | "scalex" | "scaley"), [by]):
            return scale(1 if name == "scaley" else by, 1 if name == "scalex" else by)
        case "rotate", [angle]:
            return rotate(angle)
        case "rotate", [angle, x, y]:
            return rotate(angle, (x, y))
        case (("skewx" | "skewy"), [angle]):
            slope = math.tan(math.radians(angle))
            return Matrix(c=slope) if name == "skewx" else Matrix(b=slope)
    return None


def path_points(data: str) -> list[list[Point]]:
    """Each subpath of path data as a polyline."""
    return polylines(path_segments(data))


def polylines(segments: Path) -> list[list[Point]]:
    """One that is closed ends with its first point."""
    path: list[Segment] = []
    start: Segment = ("M", 0.0, 0.0)
    for segment in segments:
        start = segment if segment[0] == "M" else start
        path.append(("L", *start[1:]) if segment[0] == "Z" else segment)
    return [line for line in flatten(tuple(path), 32) if len(line) > 1]


def path_segments(data: str) -> Path:
    """Path data as moves, lines, cubic curves and closings. Each subpath starts with a move."""
    path: list[Segment] = []
    pen = start = control = (0.0, 0.0)
    previous = ""
    for letter, arguments in re.findall(r"([MLHVCSQTAZmlhvcsqtaz])([-+0-9.eE\s,]*)", data):
        kind = letter.lower()
        if kind == "z":
            path += [("Z",)] if path and path[-1][0] != "Z" else []
            pen = start
            continue
        values = [float(v) for found in _ARC.findall(arguments) for v in found] if kind == "a" else numbers(arguments)
        for group in zip(*[iter(values)] * _ARGUMENTS[kind], strict=False):
            x, y = pen if letter.islower() else (0.0, 0.0)
            if kind in "hv":
                points = [(x + group[0], pen[1]) if kind == "h" else (pen[0], y + group[0])]
            else:
                pairs = group[5:] if kind == "a" else group
                points = [(x + dx, y + dy) for dx, dy in zip(pairs[::2], pairs[1::2], strict=True)]
            if kind in "st":
                smooth = previous in (("c", "s") if kind == "s" else ("q", "t"))
                points.insert(0, (2 * pen[0] - control[0], 2 * pen[1] - control[1]) if smooth else pen)
            if kind != "m" and (not path or path[-1][0] == "Z"):
                path.append(("M", *pen))
            path += _arc(pen, points[0], *group[:5]) if kind == "a" else [_segment(kind, pen, points)]
            pen, control, previous = points[-1], points[-2:][0], kind
            if kind == "m":
                start, kind = pen, "l"
    return tuple(path)


def _segment(kind: str, pen: Point, points: list[Point]) -> Segment:
    if kind in "qt":
        (x, y), end = points
        points = [*(((px + 2 * x) / 3, (py + 2 * y) / 3) for px, py in (pen, end)), end]
    return ("M" if kind == "m" else "C" if len(points) == 3 else "L", *(v for point in points for v in point))


def _arc(start: Point, end: Point, rx: float, ry: float, tilt: float, large: float, sweep: float) -> list[Segment]:
    """Solved where the ellipse is a circle: its centre lies on the chord's bisector."""
    if min(abs(rx), abs(ry)) < 1e-9 or math.dist(start, end) < 1e-9:
        return [("L", *end)]
    to_page = scale(abs(rx), abs(ry)).then(rotate(tilt))
    (x0, y0), (x1, y1) = (to_page.inverse().apply(point) for point in (start, end))
    chord = math.hypot(x1 - x0, y1 - y0) or 1e-9
    radius = max(1.0, chord / 2)
    aside = math.sqrt(max(0.0, radius**2 - chord**2 / 4)) / chord * (1 if large != sweep else -1)
    x, y = (x0 + x1) / 2 - aside * (y1 - y0), (y0 + y1) / 2 + aside * (x1 - x0)
    first, last = (math.degrees(math.atan2(px - x, y - py)) for px, py in ((x0, y0), (x1, y1)))
    turn = (last - first) % 360 - (0 if sweep else 360)
    return list(transformed(arc((x, y), radius, radius, first, turn), to_page))
