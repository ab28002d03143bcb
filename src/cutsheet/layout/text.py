"""The `text` node: wrapping, shrinking and setting lines."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cutsheet.diagnostics import error, plural, quoted
from cutsheet.geometry import Rect
from cutsheet.layout.elements import Element
from cutsheet.scene import BLACK, Item, Stroke
from cutsheet.text.lines import Copy
from cutsheet.text.markup import parse_markup
from cutsheet.text.setting import Pen, set_block, set_on_arc
from cutsheet.text.spans import restyled
from cutsheet.units import PT, format_mm

if TYPE_CHECKING:
    from cutsheet.layout.canvas import Canvas

MAX_CHARACTERS = 20_000


def _copy(canvas: Canvas, element: Element) -> Copy:
    if "words" not in element.cache:
        element.cache["words"] = []  # a failure is reported once
        text = element["text"]
        if len(text) > MAX_CHARACTERS:
            raise error(f"this text is longer than {MAX_CHARACTERS:,} characters", remedy="put it in a rulebook")
        canvas.trace.spend(len(text) / 100)
        spans = restyled(parse_markup(text), element["bold"], element["italic"], element["case"])
        icons = [canvas.studio.icon(s.text, element.pos("text"), element["color"]) for s in spans if s.icon]
        if text.strip():
            element.cache["words"] = canvas.studio.shaper(element["font"], element["tracking"]).paragraphs(spans, icons)
    return Copy(element.cache["words"], element["tracking"], element["line-height"], element["max-lines"])


def measure_text(canvas: Canvas, element: Element, width: float, height: float) -> tuple[float | None, float | None]:
    if "arc" in element:
        return None, None
    block, _ = _copy(canvas, element).fit(element["size"], element["shrink-to"] or element["size"], width, math.inf)
    return block.width, block.height


def draw_text(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    copy, size = _copy(canvas, element), element["size"]
    if not copy.paragraphs:
        return []
    halo = Stroke(element["stroke"], 2 * element["stroke-width"], join="round") if "stroke" in element else None
    cap = (element["font"] or canvas.studio.game.theme.font).regular.cap_height
    pen = Pen(element["color"] or BLACK, halo, cap, element.node.pos)
    if "arc" in element:
        radius, block = element["arc"].of(min(box.width, box.height)), copy.wrap(size, math.inf)
        if len(block.lines) > 1 or block.lines[0].width * size > math.tau * abs(radius) or not radius:
            raise error(f"{quoted(element['text'])} does not fit on one line round its circle", remedy="shorten it")
        return set_on_arc(block, pen, box.center, radius)
    block, fits = copy.fit(size, element["shrink-to"] or size, box.width, box.height)
    if not fits:
        lines = plural(len(block.lines), "line")
        if not block.fits_across(box.width):
            need = f"its longest word needs {format_mm(block.width)} and the box is {format_mm(max(box.width, 0))} wide"
        elif copy.has_too_many_lines(block):
            need = f"it needs {lines} and `max-lines` is {copy.max_lines}"
        else:
            need = f"it needs {format_mm(block.height)} for {lines} and the box is {format_mm(max(box.height, 0))} high"
        remedy = f"shorten it, give it more room, or {'lower' if 'shrink-to' in element else 'set'} `shrink-to`"
        message = f"the text {quoted(element['text'])} does not fit: at {round(block.size / PT, 2):g}pt {need}"
        canvas.report.error(message, element.pos("text"), remedy)
    return set_block(block, pen, box, element["align"], element["valign"])
