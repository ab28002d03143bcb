"""Sets lines of shaped words in a scene: in a box, or round a circle."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cutsheet.diagnostics import Pos
from cutsheet.font import Run
from cutsheet.geometry import Matrix, Point, Rect, rotate
from cutsheet.scene import Art, Color, Group, Item, Stroke, Text
from cutsheet.text.lines import TextBlock
from cutsheet.text.shaping import ICON_BEARING, ICON_HEIGHT, Part

# The share of the spare room that lies before the content.
ALIGN = {"left": 0.0, "top": 0.0, "justify": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}

_FAKE_BOLD = 0.035  # ems of stroke
_FAKE_SLANT = 0.2


class Pen(NamedTuple):
    """How text is painted. `cap_height` is that of its main font, in ems: capitals are centred in their line."""

    color: Color
    halo: Stroke | None
    cap_height: float
    pos: Pos | None


def set_block(block: TextBlock, pen: Pen, box: Rect, align: str | None, valign: str | None) -> list[Item]:
    """Without `align`, each paragraph starts at the side that it is read from."""
    size = block.size
    leading, cap = block.line_height * size, pen.cap_height * size
    spare = box.height - leading * len(block.lines)
    top = box.y + spare * (0.5 if spare < 0 else ALIGN[valign or "top"])
    items: list[Item] = []
    for index, line in enumerate(block.lines):
        baseline = top + index * leading + (leading + cap) / 2
        room = box.width - (line.width - block.tracking) * size
        side = align or ("right" if line.paragraph.rtl else "left")
        gaps = sum(bool(word.spaces) for word in line.words[:-1]) if side == "justify" and not line.last else 0
        x = box.x + room * (float(line.paragraph.rtl and not gaps) if side == "justify" else ALIGN[side])
        items += _set_line(line.parts, pen, x, baseline, size, room / gaps if gaps else 0.0)
    return items


def set_on_arc(block: TextBlock, pen: Pen, center: Point, radius: float) -> list[Item]:
    """A block of one line. The radius runs to the middle of the capitals, and a negative one sets it underneath."""
    (x, y), size, line = center, block.size, block.lines[0]
    items: list[Item] = []
    along = -(line.width - block.tracking) * size / 2
    for letter in _letters(line.parts):
        half = (letter.width - block.tracking) * size / 2
        upright = _set_line([letter], pen, x - half, y - radius + pen.cap_height * size / 2, size, 0.0)
        items.append(Group(tuple(upright), rotate(math.degrees((along + half) / radius), center)))
        along += letter.width * size
    return items


def _set_line(parts: Sequence[Part], pen: Pen, x: float, y: float, size: float, extra: float) -> list[Item]:
    """`extra` widens each space."""
    items: list[Item] = []
    for style, group in ((p.style, [p]) for p in parts) if extra else groupby(parts, lambda part: part.style):
        if style is None:
            for part in group:
                assert not isinstance(part.content, Run)
                height, bearing = ICON_HEIGHT * size, ICON_BEARING * size
                top = y - (pen.cap_height * size + height) / 2
                box = Rect(x + bearing, top, part.width * size - 2 * bearing, height)
                items.append(Group((Art(part.content, box, pos=pen.pos),), role="icon"))
                x += part.width * size
            continue
        runs: tuple[Run, ...] = tuple([part.content for part in group])  # type: ignore[misc]
        stroke = pen.halo or (Stroke(pen.color, _FAKE_BOLD * size, join="round") if style.embolden else None)
        text = Text(style.font, size, x, y, runs, pen.color, stroke, pen.pos)
        items.append(Group((text,), Matrix(c=-_FAKE_SLANT, e=_FAKE_SLANT * y)) if style.slant else text)
        x += text.width + (extra if extra and runs[0].text.isspace() else 0.0)
    return items


def _letters(parts: Sequence[Part]) -> Iterator[Part]:
    """The parts, split into clusters of glyphs that must stay together."""
    for part in parts:
        if not isinstance(part.content, Run):
            yield part
            continue
        glyphs = part.content.glyphs
        starts = [index for index, glyph in enumerate(glyphs) if glyph.text or not index]
        for start, end in zip(starts, [*starts[1:], len(glyphs)], strict=True):
            left = glyphs[start].x
            width = (glyphs[end].x if end < len(glyphs) else part.width) - left
            run = Run(glyphs[start].text, tuple(g._replace(x=g.x - left) for g in glyphs[start:end]), width)
            yield part._replace(content=run, width=width)
