"""The `text` node."""

from __future__ import annotations

import math
from collections.abc import Sequence

from cutsheet.definition.colors import COLOR
from cutsheet.definition.keys import key, required
from cutsheet.definition.types import DISTANCE, OFFSET, TEXT, whole_number
from cutsheet.diagnostics import error, plural, quoted
from cutsheet.geometry import Rect
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.element import Size
from cutsheet.layout.resources import Resources
from cutsheet.layout.shared_keys import TYPE_SIZE, VALIGN, Padded, TypeKeys
from cutsheet.scene import BLACK, Item, Stroke
from cutsheet.text.lines import Copy, TextBlock
from cutsheet.text.markup import parse_markup
from cutsheet.text.setting import Pen, set_block, set_on_arc
from cutsheet.text.shaping import Paragraph
from cutsheet.text.spans import restyled
from cutsheet.units import PT, format_mm

MAX_CHARACTERS = 20_000


class TextNode(Padded, TypeKeys):
    kind = "text"
    inherits = tuple(TypeKeys.keys)
    holds_lines = True
    wraps = True

    text = required(TEXT, "Text, with `**bold**`, `*italic*` and `{icon}`. A backslash keeps `*` or `{` plain.")
    shrink_to = key(TYPE_SIZE, "The least size that it may shrink to, to fit.")
    max_lines = key(whole_number(1, 1000), "More lines than this do not fit.")
    valign = VALIGN
    stroke = key(COLOR, "The colour of a halo round the letters.")
    stroke_width = key(DISTANCE, "How far the halo reaches.", 0.3)
    arc = key(OFFSET, "Sets one line on a circle of this radius: over the top, or if negative, under.")

    _paragraphs: Sequence[Paragraph] | None = None
    _cap_height = 0.0

    @property
    def ends_with_content(self) -> bool:
        return self.valign is None

    @property
    def can_shrink(self) -> bool:
        return self.shrink_to is not None

    def measure(self, canvas: Canvas, width: float, height: float) -> Size:
        if self.arc:
            return None, None
        block, _ = self._copy(canvas).fit(self.size, self.shrink_to or self.size, width, math.inf)
        return block.width, block.height

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        copy = self._copy(canvas)
        if not copy.paragraphs:
            return []
        halo = self.stroke and Stroke(self.stroke, 2 * self.stroke_width, join="round")
        pen = Pen(self.color or BLACK, halo, self._cap_height, self.node.pos)
        if self.arc:
            radius, block = self.arc.of(min(box.width, box.height)), copy.wrap(self.size, math.inf)
            if len(block.lines) > 1 or block.lines[0].width * self.size > math.tau * abs(radius) or not radius:
                raise error(f"{quoted(self.text)} does not fit on one line round its circle", remedy="shorten it")
            return set_on_arc(block, pen, box.center, radius)
        block, fits = copy.fit(self.size, self.shrink_to or self.size, box.width, box.height)
        if not fits:
            self._report_overflow(canvas, copy, block, box)
        return set_block(block, pen, box, self.align, self.valign)

    def _copy(self, canvas: Canvas) -> Copy:
        if self._paragraphs is None:
            self._paragraphs = ()  # so that a failure is reported once
            self._paragraphs = self._shape(canvas)
        return Copy(self._paragraphs, self.tracking, self.line_height, self.max_lines)

    def _shape(self, canvas: Canvas) -> Sequence[Paragraph]:
        if len(self.text) > MAX_CHARACTERS:
            raise error(f"this text is longer than {MAX_CHARACTERS:,} characters", remedy="put it in a rulebook")
        canvas.trace.spend(len(self.text) / 100)
        if not self.text.strip():
            return ()
        spans = restyled(parse_markup(self.text), self.bold, self.italic, self.case)
        icons = [canvas.fetch(Resources.icon, span.text, self.pos("text"), self.color) for span in spans if span.icon]
        shaper = canvas.fetch(Resources.shaper, self.font, self.tracking)
        self._cap_height = shaper.cap_height
        return shaper.paragraphs(spans, icons)

    def _report_overflow(self, canvas: Canvas, copy: Copy, block: TextBlock, box: Rect) -> None:
        lines = plural(len(block.lines), "line")
        if not block.fits_across(box.width):
            need = f"its longest word needs {format_mm(block.width)} and the box is {format_mm(max(box.width, 0))} wide"
        elif copy.has_too_many_lines(block):
            need = f"it needs {lines} and `max-lines` is {self.max_lines}"
        else:
            need = f"it needs {format_mm(block.height)} for {lines} and the box is {format_mm(max(box.height, 0))} high"
        remedy = f"shorten it, give it more room, or {'lower' if self.shrink_to else 'set'} `shrink-to`"
        message = f"the text {quoted(self.text)} does not fit: at {round(block.size / PT, 2):g}pt {need}"
        canvas.report.error(message, self.pos("text"), remedy)
