"""What a colour, a line, a fade or a piece of text becomes in low ink.

A mark's darkness on paper follows its contrast with what it lay on.
"""

from dataclasses import replace

from cutsheet.core.scene import WHITE, Color, Gradient, Item, Paint, Shape, Stroke, Text, mean_color
from cutsheet.visibility.flat_path import FlatPath

_TINT = 0.4  # of its ink, a small area keeps this much ...
_TINTED_AREA = (120.0, 400.0)  # ... up to the first of these mm², and none from the second
_DOT_AREA = 14.0  # mm²; a shape that is smaller, such as a pip, ...
_HAIR = 0.6  # ... or thinner than this many millimetres, stays solid
_HALO = 0.2  # ems; the width of the line that clears the way round a letter
_FAINT, _WATERMARK = 0.3, 8.0  # text of this opacity or less, and this many millimetres or more, is not for reading
_WIDE = 0.8  # a wider stroke becomes a tint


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


def at_darkness(color: Color, darkness: float, brilliance: float = 0.6) -> Color:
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
    return at_darkness(color, max(0.0, 1.5 * (contrast(color, background) - 0.05)))


def letters(color: Color) -> Color:
    """Text is always dark enough to read."""
    return color if color.luma < 0.4 else at_darkness(color, 0.9, brilliance=0.35)


def tint_share(area: float) -> float:
    low, high = _TINTED_AREA
    return _TINT * min(1.0, max(0.0, (high - area) / (high - low)))


def is_small(figure: FlatPath) -> bool:
    return figure.area <= _DOT_AREA or 2 * figure.area < _HAIR * figure.perimeter


def fade(gradient: Gradient, figure: FlatPath, background: Color) -> Gradient:
    """A fade keeps its opacity, so that it still clears the way for the text on it. It has no edge to outline."""

    def tone(color: Color) -> Color:
        if is_small(figure):
            return mark(color, background)
        return mix(WHITE, color, tint_share(figure.area))

    return replace(gradient, stops=tuple((at, tone(color)._replace(alpha=color.alpha)) for at, color in gradient.stops))


def stroke(pen: Stroke, background: Color, zoom: float) -> Stroke:
    """A wide stroke becomes a tint of the same width, with no outline. Lines that met then still meet, and where one
    crosses another, its casing still separates them."""
    color = flat(pen.color)
    color = mark(mix(background, color, color.alpha), background)
    width = pen.width * zoom
    if width > _WIDE:
        color = mix(WHITE, color, max(_WIDE / width, min(0.35, 1.5 / width)))
    return replace(pen, color=color)


def dark_text(text: Text, needs_halo: bool) -> Text:
    """A halo now only clears the way, and so is white. A watermark stays as faint as it was."""
    color = letters(flat(text.color if text.color.alpha or not text.stroke else text.stroke.color))
    pen = text.stroke or (Stroke(WHITE, _HALO * text.size, join="round") if needs_halo else None)
    pen = pen and replace(pen, color=color if _is_emboldened(text) else WHITE)
    is_watermark = color.alpha <= _FAINT and text.size >= _WATERMARK
    alpha = color.alpha if is_watermark or not color.alpha else max(color.alpha, 0.7)
    return replace(text, color=color._replace(alpha=alpha), stroke=pen)


def white_text(text: Text) -> Text:
    pen = text.stroke if _is_emboldened(text) else None
    return replace(text, color=WHITE, stroke=pen and replace(pen, color=WHITE))


def white_stroke(item: Item) -> Item:
    if isinstance(item, Shape | Text) and item.stroke:
        return replace(item, stroke=replace(item.stroke, color=WHITE))
    return item


def has_halo(text: Text) -> bool:
    return text.stroke is not None and not _is_emboldened(text)


def _is_emboldened(text: Text) -> bool:
    """A stroke in the text's own colour imitates bold. Any other is a halo."""
    return text.stroke is not None and text.stroke.color == text.color
