"""Single lines of our own text, for sheet margins, glue tabs and proofs."""

from __future__ import annotations

from itertools import groupby
from typing import Literal

from cutsheet.scene import BLACK, Color, Group, Text
from cutsheet.text.family import Family, default_family, font_stack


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
    fonts = font_stack(family or default_family(), bold)
    text = " ".join(text.split())[:300]
    while True:
        runs = [(font, font.shape("".join(chars))) for font, chars in groupby(text, lambda c: fonts.pick(c).font)]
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
