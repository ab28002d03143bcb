"""Single lines of our own text, for sheet margins, glue tabs and proofs."""

from itertools import groupby
from typing import Literal

from cutsheet.core.font import Font, Run
from cutsheet.core.scene import BLACK, Color, Group, Text
from cutsheet.text.direction import embedding_levels, has_right_to_left, left_to_right
from cutsheet.text.fonts import Family, FontStack
from cutsheet.text.styled import Style

_ISOLATE_MARKS = "\u2066\u2067\u2068\u2069"


def label(
    text: str,
    x: float,
    y: float,
    size: float,
    *,
    color: Color = BLACK,
    align: Literal["left", "center", "right"] = "left",
    bold: bool = False,
    max_width: float | None = None,
    family: Family | None = None,
) -> Group:
    """Plain text on the baseline `y`, cut short with an ellipsis at `max_width`. It never fails."""
    fonts = Style(bold=bold, font=family).fonts
    text = " ".join(text.split())[:300]
    while True:
        runs = _runs(text, fonts)
        width = sum(run.advance for _, run in runs) * size
        if max_width is None or width <= max_width or len(text) < 2:
            break
        text = text[:-2] + "…"
    x -= width * {"left": 0, "center": 0.5, "right": 1}[align]
    items = []
    for font, run in runs:
        items.append(Text(font, size, x, y, (run,), color))
        x += run.advance * size
    return Group(tuple(items))


def label_width(text: str, size: float, *, bold: bool = False, family: Family | None = None) -> float:
    return sum(i.width for i in label(text, 0, 0, size, bold=bold, family=family).items if isinstance(i, Text))


def _runs(text: str, fonts: FontStack) -> list[tuple[Font, Run]]:
    """The text in stretches of one font and one direction, from left to right."""
    levels = embedding_levels(text)[1] if has_right_to_left(text) else [0] * len(text)
    letters = (pair for pair in zip(text, levels, strict=True) if pair[0] not in _ISOLATE_MARKS)
    stretches = [
        (level, font, "".join(letter for letter, _ in group))
        for (font, level), group in groupby(letters, lambda pair: (fonts.pick(pair[0]).font, pair[1]))
    ]
    ordered = left_to_right(stretches, lambda stretch: stretch[0])
    return [(font, font.shape(words, bool(level % 2))) for level, font, words in ordered]
