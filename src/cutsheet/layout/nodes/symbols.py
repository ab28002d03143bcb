"""The `symbols` node: a cost, such as `2RR` or `{W}{U}`, as a line of icons."""

import re
from collections.abc import Collection, Iterator

from cutsheet.core.diagnostics import GameError, error, quoted, suggest
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Item
from cutsheet.core.units import format_mm
from cutsheet.definition.house_style import NUMBER
from cutsheet.definition.keys import key, required
from cutsheet.definition.labels import usual
from cutsheet.definition.originals import as_named
from cutsheet.definition.types import DISTANCE, Type, choice, text_of
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.resources import Resources
from cutsheet.layout.shared_keys import BELOW_SIZE, SHRINK_TO_FIT, TYPE_SIZE, VALIGN
from cutsheet.layout.text_element import TextElement
from cutsheet.text.markup import ICON_TAG, Mistake
from cutsheet.text.setting import ALIGN, set_line
from cutsheet.text.shaping import ICON_BEARING, MissingCharacters, Word
from cutsheet.text.styled import ICON, Icon, Span

_MAX_CHARACTERS = 500
_GAP = 0.1  # of its size
_TAG = re.compile(ICON_TAG)
_SEPARATORS = " ,\t\n\xa0\ufe0f"


class SymbolsNode(TextElement):
    kind = "symbols"
    holds_lines = True
    rigid = True
    wraps = True

    symbols = required(
        Type("text", lambda value: text_of(as_named(value)), {"type": ["string", "number"]}),
        "Names from `icons` and numbers, run together or in braces: `2RR`, `{W}{U}`, `wood wood {coin 3}`.",
        shown=usual("Symbols", tip="A run of icons and numbers, such as 2RR or wood wood."),
    )
    gap = key(DISTANCE, "Between its symbols. Without it, a tenth of its `size`.", shown=usual("Gap", "layout"))
    direction = key(
        choice("right", "left", "down", "up"), "The way that it runs.", "right", shown=usual("Direction", "layout")
    )
    shrink_to = key(TYPE_SIZE, "The least size that it may shrink to, to fit.", needs=[BELOW_SIZE], shown=SHRINK_TO_FIT)
    valign = VALIGN

    _words: list[Word] | None = None

    @property
    def hugs(self) -> bool:
        return True

    @property
    def _upright(self) -> bool:
        return self.direction in ("down", "up")

    def measure(self, canvas: Canvas, width: float, height: float) -> tuple[float, float]:
        length, breadth = self._ems(canvas)
        size = self._size_in(canvas, height if self._upright else width)
        return (breadth * size, length * size) if self._upright else (length * size, breadth * size)

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        if not (words := self._shaped(canvas)):
            return []
        room = box.height if self._upright else box.width
        size, (wide, tall) = self._size_in(canvas, room), self.measure(canvas, box.width, box.height)
        length = tall if self._upright else wide
        if length > room + 0.02:
            message = f"the symbols {quoted(self.symbols)} need {format_mm(length)}, and have {format_mm(max(room, 0))}"
            raise error(message, remedy=f"give them more room, or {'lower' if self.shrink_to else 'set'} `shrink-to`")
        x = box.x + (box.width - wide) * ALIGN[self.align or "left"]
        y = box.y + (box.height - tall) * ALIGN[self.valign or "center"]
        pen, items = self.pen(canvas.fetch(Resources.shaper, self.font, 0.0)), list[Item]()
        for word in words[::-1] if self.direction in ("left", "up") else words:
            left = x + ((wide - _width(word) * size) / 2 if self._upright else 0.0) - _bearing(word) * size
            items += set_line(word.parts, pen, left, y + (1 + pen.cap_height) * size / 2, size)
            step = ((1.0 if self._upright else _width(word)) + self._gap) * size
            x, y = (x, y + step) if self._upright else (x + step, y)
        return self.with_gradients(items)

    @property
    def _gap(self) -> float:
        return _GAP if self.gap is None else self.gap / self.size

    def _ems(self, canvas: Canvas) -> tuple[float, float]:
        """Along the way that it runs, and across."""
        if not (widths := list(map(_width, self._shaped(canvas)))):
            return 0.0, 0.0
        gaps = self._gap * (len(widths) - 1)
        return (len(widths) + gaps, max(widths)) if self._upright else (sum(widths) + gaps, 1.0)

    def _size_in(self, canvas: Canvas, room: float) -> float:
        length = self._ems(canvas)[0]
        return min(self.size, max(room / length, self.shrink_to)) if length and self.shrink_to else self.size

    def _shaped(self, canvas: Canvas) -> list[Word]:
        if self._words is None:
            self._words = []  # so that a failure is reported once
            if len(self.symbols) > _MAX_CHARACTERS:
                raise error(f"these symbols run to more than {_MAX_CHARACTERS} characters", remedy="use a `text` node")
            canvas.trace.spend(len(self.symbols) / 10)
            spans = list(self.spans(canvas, canvas.fetch(Resources.house_style).icons))
            shaper = canvas.fetch(Resources.shaper, self.font, 0.0)
            try:
                self._words = list(map(shaper.word, self.resolved(canvas, spans, self.type_style())))
            except MissingCharacters as failure:
                raise self.missing(canvas, failure) from None
        return self._words

    def spans(self, canvas: Canvas, icons: Collection[str]) -> Iterator[Span]:
        """The longest name wins, so `wood` is not `w` and three more. Signs, such as `/`, are printed as they are."""
        text, at = self.symbols, 0
        while at < len(text):
            name = max((name for name in icons if name and text.startswith(name, at)), key=len, default="")
            number = NUMBER.match(text, at)
            if tag := _TAG.match(text, at):
                is_plain = not (self.number or tag["label"] or tag["icon"] in icons) and NUMBER.fullmatch(tag["icon"])
                yield Span(tag["icon"]) if is_plain else Span(ICON, icon=Icon(tag["icon"], tag["label"] or ""))
                name = tag[0]
            elif number and len(number[0]) > len(name):
                name = number[0]
                yield Span(ICON, icon=Icon(name)) if self.number else Span(name)
            elif name:
                yield Span(ICON, icon=Icon(name))
            elif text[at].isalpha() or text[at] in "{}":
                word = re.split(f"[{_SEPARATORS}0-9]", text[at:])[0]
                message = f"there is no icon for {quoted(word)} in the symbols {quoted(text)}"
                raise GameError(self.problem(canvas, Mistake(message, text, suggest(word, icons, "icons"))))
            elif text[at] not in _SEPARATORS:
                yield Span(text[at])
            at += len(name) or 1


def _bearing(word: Word) -> float:
    """The room that an icon has at each side in a line of text. Here the gap takes its place."""
    return ICON_BEARING if word.parts and word.parts[0].face is None else 0.0


def _width(word: Word) -> float:
    return word.width - 2 * _bearing(word)
