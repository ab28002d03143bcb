"""The sizes of pieces, by name or by their lengths, and the one way to recognise the size and bleed of finished art.

Art fits a size if each of its sides is within a tolerance of that size with a usual bleed, and the nearest fit wins.
The tolerance is `TOLERANCE`, which allows for whole pixels, points or millimetres. It is wider only if the size is
stated, since then just the bleed is in doubt. Art of no fitting size is matched by its proportions.
"""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import error, quoted, suggest
from cutsheet.core.geometry import Point
from cutsheet.core.units import BLEED, INCH, parse_size
from cutsheet.definition.types import Type, figures_of, text_of

SIZES = {
    "poker": "2.5in x 3.5in",
    "bridge": "2.25in x 3.5in",
    "euro-poker": "63mm x 88mm",
    "euro": "59mm x 92mm",
    "us-game": "56mm x 87mm",
    "tarot": "2.75in x 4.75in",
    "jumbo": "3.5in x 5.5in",
    "square": "3.5in",
    "small-square": "2.5in",
    "domino": "1.75in x 3.5in",
    "business": "2in x 3.5in",
    "mini": "1.75in x 2.5in",
    "mini-american": "41mm x 63mm",
    "mini-euro": "44mm x 67mm",
    "micro": "1.25in x 1.75in",
    "a4": "210mm x 297mm",
    "a5": "148mm x 210mm",
    "a6": "105mm x 148mm",
    "letter": "8.5in x 11in",
    "half-letter": "5.5in x 8.5in",
}
TRIMS = {name: parse_size(lengths) for name, lengths in SIZES.items()}  # in millimetres, the shorter side first

USUAL_BLEEDS = (0.0, INCH / 8, 0.12 * INCH, 3.0)
PRINT_DPI = (300, 600, 1200)
LONGEST_CARD = 160.0  # mm, with bleed; anything longer may as well be a sheet of cards

TOLERANCE = 0.6  # millimetres
_STATED_TOLERANCE = 1.0  # so that art for poker cards suits euro-poker cards, and the other way round
SHAPE_TOLERANCE = 0.005  # of the width over the height


class SizeMatch(NamedTuple):
    """`miss` is by how much the worse side differs from `trim` with that bleed."""

    name: str
    trim: Point
    bleed: float
    miss: float


def match_size(
    size: Point, among: Mapping[str, Point] = TRIMS, bleeds: Iterable[float] = USUAL_BLEEDS, within: float = TOLERANCE
) -> SizeMatch | None:
    """The known size, with its bleed, that art of this size is drawn for, whichever way up it lies."""
    upright = min(size), max(size)
    fits = [_fit(upright, name, trim, bleed) for bleed in bleeds for name, trim in among.items()]
    return _nearest(fits, within)


def match_bleed(sizes: Iterable[Point], trim: Point) -> float | None:
    """The bleed of art for a stated size. A bitmap has several `sizes`: one for each resolution that it may have."""
    match = _nearest([_fit(size, "", trim, bleed) for size in sizes for bleed in USUAL_BLEEDS], _STATED_TOLERANCE)
    return match.bleed if match else None


def match_shape(size: Point, trim: Point, within: float = SHAPE_TOLERANCE) -> float | None:
    """The bleed with which `trim` has the proportions of `size`. They cannot tell one usual bleed from another."""
    for bleed in (0.0, BLEED):
        if abs(size[0] / size[1] * (trim[1] + 2 * bleed) / (trim[0] + 2 * bleed) - 1) < within:
            return bleed
    return None


def is_own_size(size: Point, match: SizeMatch) -> bool:
    """Whether a size that nearly fits is more likely meant as it is, being round, as 50mm x 70mm is."""
    return is_round(size) and math.dist(sorted(size), [side + 2 * match.bleed for side in match.trim]) > 0.3


def is_round(size: Point) -> bool:
    """Whether it is a size that a designer would choose, in millimetres or in inches."""
    return any(all(abs(side - step * round(side / step)) < 0.1 for side in size) for step in (5, INCH / 2))


def _fit(size: Point, name: str, trim: Point, bleed: float) -> SizeMatch:
    miss = max(abs(size[0] - (trim[0] + 2 * bleed)), abs(size[1] - (trim[1] + 2 * bleed)))
    return SizeMatch(name, trim, bleed, miss)


def _nearest(fits: Iterable[SizeMatch], within: float) -> SizeMatch | None:
    return min((fit for fit in fits if fit.miss <= within), key=lambda fit: fit.miss, default=None)


def _size(value: Any) -> tuple[float, float]:
    text = (" x ".join(map(figures_of, value)) if isinstance(value, list) else figures_of(value)).strip().lower()
    name = text.removesuffix("landscape").strip()
    if name[:1].isalpha() and name not in SIZES:
        raise error(f"unknown size {quoted(name)}", remedy=suggest(name, SIZES, "sizes") + " (or write 63mm x 88mm)")
    width, height = parse_size(SIZES.get(name, name))
    return (width, height) if name == text else (max(width, height), min(width, height))


def _box_size(value: Any) -> tuple[float, float, float]:
    text = " x ".join(map(text_of, value)) if isinstance(value, list) else text_of(value)
    parts = [part.strip() for part in re.split(r"(?<!p)[x×]", text.lower())]
    if len(parts) != 3:
        remedy = "write width x height x depth, such as 95mm x 70mm x 30mm"
        raise error(f"{quoted(text)} is not the size of a box", remedy=remedy)
    (width, depth), (height, _) = (parse_size(f"{part} x {parts[2]}") for part in parts[:2])
    return width, height, depth


BOX_SIZE = Type("size with a depth", _box_size, {"type": ["string", "array"]})
SIZE = Type("size", _size, {"anyOf": [{"enum": list(SIZES)}, {"type": "string"}]})
