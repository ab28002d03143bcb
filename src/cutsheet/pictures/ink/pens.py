"""What one line, fade or piece of text becomes in low ink, given what it lay on."""

from __future__ import annotations

from dataclasses import replace

from cutsheet.core.scene import WHITE, Color, Gradient, Item, Shape, Stroke, Text
from cutsheet.pictures.ink import tones
from cutsheet.visibility.flat_path import FlatPath

_DOT_AREA = 14.0  # mm²; a shape that is smaller, such as a pip, ...
_HAIR = 0.6  # ... or thinner than this many millimetres, stays solid
_HALO = 0.2  # ems; the width of the line that clears the way round a letter
_FAINT, _WATERMARK = 0.3, 8.0  # text of this opacity or less, and this many millimetres or more, is not for reading
_WIDE = 0.8  # a wider stroke becomes a tint


def is_small(figure: FlatPath) -> bool:
    return figure.area <= _DOT_AREA or 2 * figure.area < _HAIR * figure.perimeter


def fade(gradient: Gradient, figure: FlatPath, background: Color) -> Gradient:
    """A fade keeps its opacity, so that it still clears the way for the text on it. It has no edge to outline."""

    def tone(color: Color) -> Color:
        if is_small(figure):
            return tones.mark(color, background)
        return tones.mix(WHITE, color, tones.tint_share(figure.area))

    return replace(gradient, stops=tuple((at, tone(color)._replace(alpha=color.alpha)) for at, color in gradient.stops))


def stroke(pen: Stroke, background: Color, zoom: float) -> Stroke:
    """A wide stroke becomes a tint of the same width, with no outline. Lines that met then still meet, and where one
    crosses another, its casing still separates them."""
    color = tones.flat(pen.color)
    color = tones.mark(tones.mix(background, color, color.alpha), background)
    width = pen.width * zoom
    if width > _WIDE:
        color = tones.mix(WHITE, color, max(_WIDE / width, min(0.35, 1.5 / width)))
    return replace(pen, color=color)


def dark_text(text: Text, needs_halo: bool) -> Text:
    """A halo now only clears the way, and so is white. A watermark stays as faint as it was."""
    color = tones.letters(tones.flat(text.color if text.color.alpha or not text.stroke else text.stroke.color))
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
