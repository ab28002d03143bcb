"""Which colour stands for which. A mark's darkness on paper follows its contrast with what it lay on."""

from __future__ import annotations

from cutsheet.core.scene import WHITE, Color, Paint, mean_color

_TINT = 0.4  # of its ink, a small area keeps this much ...
_TINTED_AREA = (120.0, 400.0)  # ... up to the first of these mm², and none from the second


def chroma(color: Color) -> float:
    return max(color[:3]) - min(color[:3])


def mix(below: Color, above: Color, share: float) -> Color:
    red, green, blue = (a + (b - a) * share for a, b in zip(below[:3], above[:3], strict=True))
    return Color(red, green, blue)


def flat(paint: Paint) -> Color:
    """A gradient's mean colour."""
    return paint if isinstance(paint, Color) else mean_color([color for _, color in paint.stops])


def contrast(one: Color, other: Color) -> float:
    """From 0 to 1. Colours that differ only in hue count for half."""
    return max(abs(one.luma - other.luma), max(abs(a - b) for a, b in zip(one[:3], other[:3], strict=True)) / 2)


def pen(color: Color, darkness: float, brilliance: float = 0.6) -> Color:
    """The colour's hue at a darkness from 0 to 1. Strong colours stop short of black, so as to stay themselves."""
    wanted, has = 1 - min(darkness, 0.95 - brilliance * chroma(color)), color.luma
    if wanted >= has:
        return mix(WHITE, color, min(1.0, darkness / max(1e-6, 1 - has)))
    grey = min(min(color[:3]), has - wanted)  # taking out grey first keeps a pale colour from turning to mud
    red, green, blue = ((channel - grey) * wanted / (has - grey) for channel in color[:3])
    return Color(red, green, blue)


def mark(color: Color, background: Color) -> Color:
    """For a line or a dot of `color` that lay on `background`. What barely showed is left out."""
    if color.luma < background.luma and background.luma > 0.8:
        return Color(*(min(1.0, 1 - under + over) for over, under in zip(color[:3], background[:3], strict=True)))
    return pen(color, max(0.0, 1.5 * (contrast(color, background) - 0.05)))


def letters(color: Color) -> Color:
    """Text is always dark enough to read."""
    return color if color.luma < 0.4 else pen(color, 0.9, brilliance=0.35)


def tint_share(area: float) -> float:
    low, high = _TINTED_AREA
    return _TINT * min(1.0, max(0.0, (high - area) / (high - low)))
