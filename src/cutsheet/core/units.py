"""Lengths. Past the loader, every length is a float in millimetres."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from cutsheet.core.diagnostics import error, quoted, suggest

INCH = 25.4
PT = INCH / 72
MAX_LENGTH = 10_000.0
BLEED = 3.175  # the `bleed` box of templates: an eighth of an inch, the most that vendors ask for
MAX_BLEED = 25.0  # a background drawn `in: bleed` is extended this far, to serve any bleed that is chosen

_MM_PER = {"mm": 1.0, "cm": 10.0, "in": INCH, "pt": PT}
_ABSOLUTE = (*_MM_PER, "px")
_dpi = ContextVar("dpi", default=300.0)
_LENGTH = re.compile(r"([-+]?(?:[0-9]{1,20}(?:[.,][0-9]{0,20})?|\.[0-9]{1,20})(?:e[-+]?[0-9]{1,2})?) ?([a-z%]{0,8})")


class Length(NamedTuple):
    """`unit` is `mm`, `%` (of the parent) or `fr` (a share of the room left over)."""

    value: float
    unit: str = "mm"

    def of(self, whole: float) -> float:
        """Millimetres within a parent of length `whole`. Outside a row or column, `fr` takes it all."""
        if self.unit == "mm":
            return self.value
        return whole * self.value / 100 if self.unit == "%" else whole


@contextmanager
def resolution(dpi: float) -> Iterator[None]:
    """Lengths that are parsed within the block have this many `px` to the inch."""
    token = _dpi.set(dpi)
    try:
        yield
    finally:
        _dpi.reset(token)


def current_dpi() -> float:
    return _dpi.get()


def _spelled_out(text: str) -> str:
    return re.sub('(?<=[0-9])["”″]', "in", text.lower())


def parse_length(text: str) -> Length:
    match = _LENGTH.fullmatch(_spelled_out(text).strip())
    if not match:
        raise error(f"{quoted(text)} is not a length", remedy="write a number and a unit, such as 3mm, 0.125in or 9pt")
    value, unit = float(match[1].replace(",", ".")), match[2]
    if not unit and value:
        raise error(f"{quoted(text)} has no unit", remedy=f"write {match[1]}mm or {match[1]}pt (or cm, in, px, %, fr)")
    if unit and unit not in _ABSOLUTE and unit not in ("%", "fr"):
        raise error(f"unknown unit '{unit}' in {quoted(text)}", remedy=suggest(unit, [*_ABSOLUTE, "%", "fr"], "units"))
    factor = INCH / current_dpi() if unit == "px" else _MM_PER.get(unit, 1.0)
    length = Length(value, unit) if unit in ("%", "fr") else Length(value * factor)
    if abs(length.value) > MAX_LENGTH:
        raise error(f"{quoted(text)} is too long", remedy=f"keep lengths within {MAX_LENGTH:.0f}mm")
    return length


def parse_mm(text: str) -> float:
    """An absolute length."""
    length = parse_length(text)
    if length.unit != "mm":
        raise error(f"{quoted(text)} is relative, and has nothing to refer to here", remedy="use mm, cm, in, pt or px")
    return length.value


def parse_size(text: str) -> tuple[float, float]:
    """`63mm x 88mm`, `63 x 88mm`, or one length for both sides."""
    parts = [part.strip() for part in re.split(r"(?<!p)[x×]", _spelled_out(text))]
    if len(parts) > 2:
        raise error(f"{quoted(text)} is not a size", remedy="write width x height, such as 63mm x 88mm")
    if len(parts) == 2 and parts[0][-1:].isdigit():
        parts[0] += parts[1][-2:] if parts[1][-2:] in _ABSOLUTE else ""
    width, height = parse_mm(parts[0]), parse_mm(parts[-1])
    if min(width, height) < 1:
        raise error(f"the size {quoted(text)} is too small", remedy="make each side at least 1mm")
    return width, height


def format_mm(value: float) -> str:
    """A length as a user would type it: to two places, or three where that is exact, as for an eighth of an inch."""
    places = 3 if abs(value - round(value, 3)) < 1e-9 else 2
    return f"{round(value, places) + 0.0:g}mm"


def format_size(lengths: Iterable[float]) -> str:
    return " x ".join(map(format_mm, lengths))


def pixel_size(width: float, height: float, dpi: float) -> tuple[int, int]:
    """The nearest whole pixels to a size in millimetres."""
    return max(1, round(width / INCH * dpi)), max(1, round(height / INCH * dpi))
