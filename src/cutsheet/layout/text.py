"""The `text` node: wrapping, shrinking and setting lines."""

from __future__ import annotations

import math
from bisect import bisect_left
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.diagnostics import error, plural, quoted
from cutsheet.font import Run
from cutsheet.geometry import Matrix, Rect, rotate
from cutsheet.layout.elements import Element
from cutsheet.layout.markup import Span, parse_markup
from cutsheet.layout.words import ICON_BEARING, ICON_HEIGHT, Paragraph, Part, Word, in_reading_order
from cutsheet.scene import BLACK, Art, Group, Item, Stroke, Text
from cutsheet.units import PT, format_mm

if TYPE_CHECKING:
    from cutsheet.layout.canvas import Canvas

SHRINK_STEP = 0.25 * PT
MAX_CHARACTERS = 20_000
_SLACK = 0.01  # millimetres by which text may overrun, for rounding
_FAKE_BOLD = 0.035  # ems of stroke
_FAKE_SLANT = 0.2
ALIGN = {"left": 0.0, "top": 0.0, "justify": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}


class Line(NamedTuple):
    words: list[Word]
    width: float  # ems
    paragraph: Paragraph
    last: bool


def _paragraphs(canvas: Canvas, element: Element) -> list[Paragraph]:
    if "words" not in element.cache:
        element.cache["words"] = []  # a failure is reported once
        text = element["text"]
        if len(text) > MAX_CHARACTERS:
            raise error(f"this text is longer than {MAX_CHARACTERS:,} characters", remedy="put it in a rulebook")
        canvas.trace.spend(len(text) / 100)
        case = {"upper": str.upper, "lower": str.lower}.get(element["case"])
        bold, italic = element["bold"], element["italic"]
        spans = parse_markup(text)
        if case or bold or italic:  # emphasis within italic type is upright
            spans = [
                Span(case(s.text) if case and not s.icon else s.text, s.bold or bold, s.italic != italic, s.icon)
                for s in spans
            ]
        icons = [canvas.studio.icon(s.text, element.pos("text"), element["color"]) for s in spans if s.icon]
        if text.strip():
            element.cache["words"] = canvas.studio.shaper(element["font"], element["tracking"]).paragraphs(spans, icons)
    paragraphs: list[Paragraph] = element.cache["words"]
    return paragraphs


def _wrap(paragraphs: list[Paragraph], ems: float) -> list[Line]:
    lines = []
    for paragraph in paragraphs:
        words, start, pen, width = paragraph.words, 0, 0.0, 0.0
        for index, word in enumerate(words):
            if pen + word.width > ems and index > start:
                lines.append(Line(words[start:index], width, paragraph, False))
                start, pen = index, 0.0
            width = pen + word.width
            pen += word.spaced_width
        lines.append(Line(words[start:], width, paragraph, True))
    return lines


def _lines_at(element: Element, paragraphs: list[Paragraph], size: float, width: float) -> list[Line]:
    return _wrap(paragraphs, math.inf if "arc" in element else (width + _SLACK) / size + element["tracking"])


def _extent(element: Element, lines: list[Line], size: float) -> tuple[float, float]:
    widest = max((line.width for line in lines), default=0.0) - element["tracking"]
    return max(widest, 0.0) * size, len(lines) * element["line-height"] * size


def _fit(element: Element, paragraphs: list[Paragraph], width: float, height: float) -> tuple[float, list[Line], bool]:
    """The largest size allowed at which the text fits, else the smallest; its lines; and whether it fits."""

    def attempt(size: float) -> tuple[float, list[Line], bool]:
        lines = _lines_at(element, paragraphs, size, width)
        across, down = _extent(element, lines, size)
        # The space above the first line and below the last may overlap the box's edges.
        down -= max(element["line-height"] - 1, 0) * size
        fits = across <= width + 2 * _SLACK and down <= height + _SLACK
        return size, lines, fits and len(lines) <= (element["max-lines"] or len(lines))

    size = element["size"]
    best = attempt(size)
    least = min(element["shrink-to"] or size, size)
    if best[2] or least == size:
        return best
    steps = math.ceil((size - least) / SHRINK_STEP - 1e-9)
    step = bisect_left(range(steps), True, lo=1, key=lambda n: attempt(size - n * SHRINK_STEP)[2])
    return attempt(max(size - step * SHRINK_STEP, least))


def measure_text(canvas: Canvas, element: Element, width: float, height: float) -> tuple[float | None, float | None]:
    if "arc" in element:
        return None, None
    size, lines, _ = _fit(element, _paragraphs(canvas, element), width, math.inf)
    return _extent(element, lines, size)


def draw_text(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    paragraphs = _paragraphs(canvas, element)
    if not paragraphs:
        return []
    if "arc" in element:
        return _draw_arc(canvas, element, paragraphs, box)
    size, lines, fits = _fit(element, paragraphs, box.width, box.height)
    if not fits:
        _report_overflow(canvas, element, size, lines, box)
    leading, cap = element["line-height"] * size, _cap_height(canvas, element) * size
    spare = box.height - leading * len(lines)
    top = box.y + spare * (0.5 if spare < 0 else ALIGN[element["valign"] or "top"])
    items: list[Item] = []
    for index, line in enumerate(lines):
        baseline = top + index * leading + (leading + cap) / 2  # capitals are centred in their line
        room = box.width - (line.width - element["tracking"]) * size
        align = element["align"] or ("right" if line.paragraph.rtl else "left")
        gaps = sum(bool(word.spaces) for word in line.words[:-1]) if align == "justify" and not line.last else 0
        x = box.x + room * (float(line.paragraph.rtl and not gaps) if align == "justify" else ALIGN[align])
        items += _set(element, _parts(line), x, baseline, size, cap, room / gaps if gaps else 0.0)
    return items


def _cap_height(canvas: Canvas, element: Element) -> float:
    return (element["font"] or canvas.studio.game.theme.font).regular.cap_height


def _parts(line: Line) -> list[Part]:
    parts = [part for word in line.words[:-1] for part in word.parts + word.spaces]
    parts += line.words[-1].parts if line.words else ()
    return in_reading_order(parts) if line.paragraph.mixed else parts


def _set(element: Element, parts: list[Part], x: float, y: float, size: float, cap: float, extra: float) -> list[Item]:
    """One line. `extra` widens each space."""
    color, pos = element["color"] or BLACK, element.node.pos
    halo = Stroke(element["stroke"], 2 * element["stroke-width"], join="round") if "stroke" in element else None
    items: list[Item] = []
    for style, group in ((p.style, [p]) for p in parts) if extra else groupby(parts, lambda part: part.style):
        if style is None:
            for part in group:
                assert not isinstance(part.content, Run)
                height, bearing = ICON_HEIGHT * size, ICON_BEARING * size
                box = Rect(x + bearing, y - (cap + height) / 2, part.width * size - 2 * bearing, height)
                items.append(Group((Art(part.content, box, pos=pos),), role="icon"))
                x += part.width * size
            continue
        runs: tuple[Run, ...] = tuple([part.content for part in group])  # type: ignore[misc]
        stroke = halo or (Stroke(color, _FAKE_BOLD * size, join="round") if style.bold else None)
        text = Text(style.font, size, x, y, runs, color, stroke, pos)
        items.append(Group((text,), Matrix(c=-_FAKE_SLANT, e=_FAKE_SLANT * y)) if style.italic else text)
        x += text.width + (extra if extra and runs[0].text.isspace() else 0.0)
    return items


def _draw_arc(canvas: Canvas, element: Element, paragraphs: list[Paragraph], box: Rect) -> list[Item]:
    """The radius runs to the middle of the capitals."""
    radius, size = element["arc"].of(min(box.width, box.height)), element["size"]
    lines = _lines_at(element, paragraphs, size, math.inf)
    if len(lines) > 1 or lines[0].width * size > math.tau * abs(radius) or not radius:
        raise error(f"{quoted(element['text'])} does not fit on one line round its circle", remedy="shorten it")
    cap, (x, y) = _cap_height(canvas, element) * size, box.center
    letters = []
    for part in _parts(lines[0]):
        if not isinstance(part.content, Run):
            letters.append(part)
            continue
        glyphs = part.content.glyphs
        starts = [index for index, glyph in enumerate(glyphs) if glyph.text or not index]
        for start, end in zip(starts, [*starts[1:], len(glyphs)], strict=True):
            left = glyphs[start].x
            width = (glyphs[end].x if end < len(glyphs) else part.width) - left
            run = Run(glyphs[start].text, tuple(g._replace(x=g.x - left) for g in glyphs[start:end]), width)
            letters.append(part._replace(content=run, width=width))
    items: list[Item] = []
    pen = -(lines[0].width - element["tracking"]) * size / 2
    for letter in letters:
        half = (letter.width - element["tracking"]) * size / 2
        upright = _set(element, [letter], x - half, y - radius + cap / 2, size, cap, 0.0)
        items.append(Group(tuple(upright), rotate(math.degrees((pen + half) / radius), (x, y))))
        pen += letter.width * size
    return items


def _report_overflow(canvas: Canvas, element: Element, size: float, lines: list[Line], box: Rect) -> None:
    across, down = _extent(element, lines, size)
    if across > box.width + 2 * _SLACK:
        need = f"its longest word needs {format_mm(across)} and the box is {format_mm(max(box.width, 0))} wide"
    elif len(lines) > (element["max-lines"] or len(lines)):
        need = f"it needs {plural(len(lines), 'line')} and `max-lines` is {element['max-lines']}"
    else:
        high = format_mm(max(box.height, 0))
        need = f"it needs {format_mm(down)} for {plural(len(lines), 'line')} and the box is {high} high"
    remedy = f"shorten it, give it more room, or {'lower' if 'shrink-to' in element else 'set'} `shrink-to`"
    message = f"the text {quoted(element['text'])} does not fit: at {round(size / PT, 2):g}pt {need}"
    canvas.report.error(message, element.pos("text"), remedy)
