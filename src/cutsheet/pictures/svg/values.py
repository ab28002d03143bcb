"""Numbers, lengths, colours and transforms as SVG spells them. Each gives None for what it cannot read."""

import math
import re

from cutsheet.core.css_colors import css_color
from cutsheet.core.geometry import IDENTITY, Matrix, Path, Point, Rect, polylines, rotate, scale, translate
from cutsheet.core.path_data import NUMBER
from cutsheet.core.scene import Color
from cutsheet.core.units import INCH
from cutsheet.pictures.svg.tree import SvgElement

CURVE_STEPS = 32  # straight lines by which a curve is measured
PX = INCH / 96  # millimetres to a user unit
FONT_SIZE = 16.0

_LENGTH = re.compile(rf"\s*({NUMBER})([a-zA-Z%]*)\s*")
_UNITS = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "in": 96.0, "mm": 1 / PX, "cm": 10 / PX}
_FONT_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32}
_ANGLES = {"deg": 1.0, "rad": 180 / math.pi, "turn": 360.0, "grad": 0.9}
_FUNCTION = re.compile(r"[\s,]*([a-zA-Z]+)\s*\(([^()]{0,1000})\)")


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(NUMBER, text)]


def spell(*values: float, places: int = 4) -> str:
    return " ".join([f"{round(value, places) + 0.0:.12g}" for value in values])


def length(text: str, whole: float | None = None, em: float = FONT_SIZE) -> float | None:
    """In user units. Percentages are of `whole`."""
    if not (match := _LENGTH.fullmatch(text)):
        return None
    relative = {"em": em, "ex": em / 2, "rem": FONT_SIZE, "%": None if whole is None else whole / 100}
    unit = _UNITS.get(match[2].lower()) or relative.get(match[2].lower())
    return None if unit is None else float(match[1]) * unit


def font_size(text: str, outer: float) -> float:
    named = _FONT_SIZES | {"smaller": outer / 1.2, "larger": outer * 1.2}
    return min(1e9, named.get(text) or length(text, outer, outer) or 0.0)


def is_nought(opacity: str | None) -> bool:
    return opacity is not None and (number := length(opacity, 1)) is not None and number <= 0


def has_true_size(root: SvgElement) -> bool:
    """Whether its width is given in units of length, and not in pixels."""
    return root.get("width", "").strip().endswith(("mm", "cm", "in", "pt", "pc"))


def view_box(node: SvgElement) -> Rect | None:
    box = numbers(node.get("viewBox", "")[:200])
    return Rect(*box) if len(box) == 4 and min(box[2:]) > 0 else None


def page(root: SvgElement) -> Rect:
    """The view box of a drawing whose size has been fixed."""
    return Rect(*numbers(root.attrib["viewBox"]))


def into_frame(node: SvgElement, frame: Rect) -> Matrix:
    """From the content of an element that may have a `viewBox`, to the window that it is shown in."""
    view = view_box(node)
    return fitting(view, frame, node) if view and min(frame.width, frame.height) > 0 else translate(frame.x, frame.y)


def fitting(view: Rect, frame: Rect, node: SvgElement) -> Matrix:
    """By the element's `preserveAspectRatio`."""
    how, across, down = node.get("preserveAspectRatio", ""), frame.width / view.width, frame.height / view.height
    if "none" not in how:
        across = down = max(across, down) if "slice" in how else min(across, down)
    left, top = ({"Min": 0.0, "Max": 1.0}.get(how.partition(axis)[2][:3], 0.5) for axis in "xY")
    x = frame.x + left * (frame.width - view.width * across)
    y = frame.y + top * (frame.height - view.height * down)
    return translate(-view.x, -view.y).then(scale(across, down)).then(translate(x, y))


def color(text: str) -> str | None:
    """A colour in the one spelling that every converter reads."""
    text = text[:200].lower().partition("icc-color")[0].strip()
    if text == "currentcolor":
        return "currentColor"
    parsed = css_color(text)
    return parsed and spell_color(parsed)


def spell_color(color: Color) -> str:
    if color.alpha >= 1:
        return color.hex
    red, green, blue = (round(channel * 255) for channel in color[:3])
    return f"rgba({red},{green},{blue},{spell(color.alpha)})"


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
    found = re.findall(rf"({NUMBER})([a-z%]*)", arguments)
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


def points_on(path: Path) -> list[Point]:
    return [point for line in polylines(path, CURVE_STEPS) for point in line]
