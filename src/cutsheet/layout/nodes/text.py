"""The `text` node."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos, error, plural, quoted
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Item, Stroke
from cutsheet.core.units import PT, format_mm
from cutsheet.definition.colors import COLOR
from cutsheet.definition.house_style import HouseStyle
from cutsheet.definition.keys import Need, key, required, translatable
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.originals import as_named
from cutsheet.definition.types import DISTANCE, OFFSET, whole_number
from cutsheet.definition.values import as_text
from cutsheet.layout.adjustable import AdjustableElement
from cutsheet.layout.canvas import Canvas, Origin
from cutsheet.layout.element import Size
from cutsheet.layout.element_keys import ANCHORS
from cutsheet.layout.resources import ReminderText, Resources
from cutsheet.layout.shared_keys import BELOW_SIZE, CELL_TEXT, SHRINK_TO_FIT, STROKE, TYPE_SIZE, VALIGN
from cutsheet.layout.text_element import TextElement
from cutsheet.layout.trials import Shrunk
from cutsheet.text.break_points import INSTALL_ICU, can_hyphenate, lacks_dictionary
from cutsheet.text.conventions import with_icons, with_keywords, with_quotes
from cutsheet.text.markup import Mistake, ParsedText, ask_for_rich, read_markup
from cutsheet.text.paragraphs import PARAGRAPH_GAP, Copy, Room, TextBlock, Typography, copy_of
from cutsheet.text.reminders import with_reminders
from cutsheet.text.setting import ALIGN, Pen, set_block, set_on_arc
from cutsheet.text.shaping import MissingCharacters, Shaper
from cutsheet.text.styled import Span, spans_of

MAX_CHARACTERS = 20_000

_NOTHING = Copy((), 0.0, 1.0)
_NO_ARC = Need(lambda node: not node.fixed("arc"), "text on an `arc` is one line")


def stray_keywords(origin: Origin, house: HouseStyle) -> Mapping[str, str]:
    """Those that a text still writes in the game's own language, each with its translated name."""
    if not house.renamed:
        return {}
    text, written = origin.values.get("text", ""), origin.node.original_text
    is_plain_twin = written is not None and origin.node.settings["text"].fixed
    return house.stray_keywords(as_text(text), as_text(written if is_plain_twin else as_named(text)))


def _with_strays(by_form: Mapping[str, Any], strays: Mapping[str, str]) -> Mapping[str, Any]:
    return {**by_form, **{form: by_form[name] for form, name in strays.items()}} if strays else by_form


class TextNode(TextElement, AdjustableElement):
    kind = "text"
    holds_lines = True
    wraps = True
    needs = dict.fromkeys(("hyphenate", "paragraph-gap"), _NO_ARC)

    text = translatable(
        required(
            CELL_TEXT,
            "Text, with `**bold**`, `*italic*` and `{icon}`, or more under `markup: rich`.",
            shown=usual(
                "Text", control="lines", tip="Words. Put **stars** round bold ones, and an icon's name in braces."
            ),
        )
    )
    shrink_to = key(TYPE_SIZE, "The least size that it may shrink to, to fit.", needs=[BELOW_SIZE], shown=SHRINK_TO_FIT)
    max_lines = key(
        whole_number(1, 1000), "More lines than this do not fit.", needs=[_NO_ARC], shown=rare("Most lines", "type")
    )
    valign = VALIGN
    stroke = key(COLOR, "The colour of a halo round the letters.", shown=rare("Outline colour", "paint"))
    stroke_width = key(
        DISTANCE, "How far the halo reaches.", 0.3, needs=[STROKE], shown=rare("Outline width", "paint", step=0.1)
    )
    arc = key(
        OFFSET,
        "Sets one line on a circle of this radius: over the top, or if negative, under.",
        shown=rare("Curve radius", "type"),
    )

    _shaped: Copy | None = None
    _pen: Pen
    _reminders: tuple[ReminderText, ...] = ()  # that it prints
    _number: int | None = None  # by which it is known from one layout to the next, if it avoids something
    _natural: tuple[float, TextBlock] | None = None  # the width that it was last measured in, and its lines there
    _measured: float | None = None  # the height that it last asked for

    @property
    def ends_with_content(self) -> bool:
        return self.valign is None

    @property
    def can_shrink(self) -> bool:
        return self.shrink_to is not None

    def measure(self, canvas: Canvas, width: float, height: float) -> Size:
        if self.arc:
            return None, None
        if self._natural is None or self._natural[0] != width:
            self._natural = width, self._copy(canvas).fit(*self._sizes_to_try(), Room(width))[0]
        block = self._natural[1]
        if self._number in canvas.fitting.heights:
            self._measured = canvas.fitting.heights[self._number]
            return width, self._measured
        self._measured = block.height
        return block.width, block.height

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        copy, (size, least) = self._copy(canvas), self._sizes_to_try()
        if not copy.paragraphs:
            return []
        if self.arc:
            return self.with_gradients(self._on_arc(copy, size, box))
        room = Room(box.width, box.height, ALIGN[self.valign or "top"], self.region(canvas, box))
        if room.region and self._number is not None and self._measured is not None:
            needed, _ = copy.fit(size, least, Room(box.width, region=room.region))
            canvas.fitting.note_height(self._number, self._measured, needed.height)
            room = room._replace(above=ANCHORS[self.at][1]) if self.at and not self.valign else room
        block, fits = copy.fit(size, least, room)
        is_balanced = self.hyphenate or self.align == "justify"  # each paragraph is then broken as a whole
        is_unsettled = room.region or self.origin.surroundings.shrinking
        if not fits:
            self._report_overflow(canvas, copy, block, box)
        elif is_balanced and not (is_unsettled and canvas.fitting.leave_rough()):
            block = copy.balanced(block, room)
        if block.size < self.size:
            canvas.shrunk.append(Shrunk(self.source, self.size, block.size))
        return self.with_gradients(set_block(block, self._pen, box, self.align))

    def _on_arc(self, copy: Copy, size: float, box: Rect) -> list[Item]:
        assert self.arc
        radius, block = self.arc.of(min(box.width, box.height)), copy.wrap(size, Room(math.inf))
        if len(block.lines) > 1 or block.lines[0].width * size > math.tau * abs(radius) or not radius:
            raise error(f"{quoted(self.text)} does not fit on one line round its circle", remedy="shorten it")
        return set_on_arc(block, self._pen, box.center, radius)

    def _sizes_to_try(self) -> tuple[float, float]:
        """The largest and the least. In a group that shrinks together, the group has chosen."""
        if group := self.origin.surroundings.shrinking:
            size = group.size_of(self.size, self.shrink_to)
            return size, size
        return self.size, self.shrink_to or self.size

    def _copy(self, canvas: Canvas) -> Copy:
        if self._shaped is None:
            self._shaped = _NOTHING  # so that a failure is reported once
            try:
                self._shaped = self._shape(canvas)
            except MissingCharacters as failure:
                raise self.missing(canvas, failure) from None
        return self._shaped

    def _shape(self, canvas: Canvas) -> Copy:
        if self.origin.surroundings.avoided:
            self._number = canvas.fitting.number()
        if len(self.text) > MAX_CHARACTERS:
            raise error(f"this text is longer than {MAX_CHARACTERS:,} characters", remedy="put it in a rulebook")
        canvas.trace.spend(len(self.text) / 100)
        if not self.text.strip():
            return _NOTHING
        house, shaper = canvas.fetch(Resources.house_style), canvas.fetch(Resources.shaper, self.font, self.tracking)
        markup, language = self.markup or house.markup, self.language or house.language
        parsed = read_markup(self.text, markup)
        if mistakes := self._mistakes_in(parsed, markup, house):
            self._report_mistakes(canvas, mistakes)
        spans, style = parsed.spans, self.type_style(language)
        strays = dict(stray_keywords(self.origin, house))
        if self.reminders and (forms := canvas.fetch(Resources.keyword_forms)):
            forms = _with_strays(forms, strays)
            spans = with_reminders(spans, forms, partial(self._reminder, canvas, house, strays))
        if markup == "none":  # a sign then stays as typed, unless no font has it
            spans = with_icons(spans, [sign for sign in house.characters if shaper.fonts(style).missing_from(sign)])
        else:
            if house.keywords and self.keywords:
                spans = with_keywords(spans, _with_strays(house.keywords, strays))
            spans = with_icons(spans, house.characters) if house.characters else spans
            spans = with_quotes(spans, language) if language else spans
        resolved = self.resolved(canvas, spans, style)
        self._pen = self.pen(shaper, self.stroke and Stroke(self.stroke, 2 * self.stroke_width, join="round"))
        self._warn_of_lacks(canvas, resolved, shaper, language)
        typography = Typography(
            style,
            self.tracking,
            self.line_height,
            self.max_lines,
            patterns=language if self.hyphenate else None,
            paragraph_gap=PARAGRAPH_GAP if self.paragraph_gap is None else self.paragraph_gap / self.size,
            justified=self.align == "justify" and not self.arc,
        )
        return copy_of(shaper, tuple(resolved), parsed.lines, typography)

    def _reminder(
        self, canvas: Canvas, house: HouseStyle, strays: dict[str, str], word: str, number: str
    ) -> ParsedText:
        """It is written for the whole game, so it is read in the game's markup, unless this text has a richer one.
        Its own stray keywords join the `strays`."""
        strays |= house.in_reminders.get(word, {})
        reminder = canvas.fetch(Resources.reminder, word, number)
        assert reminder
        self._reminders += (reminder,)
        canvas.trace.rules |= reminder.rules
        canvas.trace.spend(len(reminder.text) / 100)
        markup = "rich" if self.markup == "rich" else house.markup
        parsed = read_markup(reminder.text, markup)
        unread = self.vocabulary(house).unread_in(parsed.spans) if markup == "basic" and "{" in reminder.text else ()
        self._report_mistakes(canvas, [*parsed.mistakes, *unread])
        return parsed

    def _cell_with(self, canvas: Canvas, excerpt: str) -> tuple[Pos, str] | None:
        reminder = next((each for each in self._reminders if excerpt in each.text and excerpt not in self.text), None)
        return (reminder.pos, ", in a reminder") if reminder else super()._cell_with(canvas, excerpt)

    def _mistakes_in(self, parsed: ParsedText, markup: str, house: HouseStyle) -> Sequence[Mistake]:
        if markup == "rich":
            return parsed.mistakes
        lost = self._lost_formatting(house.has_game_file)
        if markup == "basic" and "{" in self.text:
            return lost + self.vocabulary(house).unread_in(parsed.spans, house.has_game_file)
        return lost

    def _lost_formatting(self, has_game_file: bool) -> list[Mistake]:
        """Without its formatting, a struck 3 before a 2 would read as 32."""
        for words, style, *_ in spans_of(self.text):
            if words.strip() and (style.strike or style.script):
                how = "struck through" if style.strike else {"super": "raised", "sub": "lowered"}[style.script]
                message = f"{quoted(words)} is {how}, but is printed as plain text"
                return [
                    Mistake(
                        message, words, f"to print the cell as it looks, {ask_for_rich(has_game_file)}", serious=False
                    )
                ]
        return []

    def _report_mistakes(self, canvas: Canvas, mistakes: Sequence[Mistake]) -> None:
        problems = [self.problem(canvas, mistake) for mistake in mistakes[:10]]
        if any(mistake.serious for mistake in mistakes[:10]):
            raise GameError(*problems)
        canvas.report.add(*problems)

    def _warn_of_lacks(self, canvas: Canvas, spans: Sequence[Span], shaper: Shaper, language: str) -> None:
        """Of what was asked for, and cannot be had."""
        for style in [span.style for span in spans if span.style.features and not span.icon]:
            font = shaper.fonts(style).fonts[0].font
            for tag in [tag for tag, on in style.features if on and tag != "smcp" and tag not in font.features]:
                has = f"it has {', '.join(sorted(font.features))}" if font.features else "use another font"
                canvas.report.warn(f"the font {font.name} has no feature {quoted(tag)}", self.pos("features"), has)
        if self.hyphenate and not can_hyphenate(language):
            message = f"there are no hyphenation patterns for the language {quoted(language)}"
            canvas.report.warn(message, self.pos("hyphenate"), "put soft hyphens (U+00AD) where words may break")
        if lacks_dictionary(self.text):
            message = "without ICU, Thai, Lao, Khmer and Burmese break only at spaces"
            canvas.report.warn(message, self.pos("text"), INSTALL_ICU)

    def _report_overflow(self, canvas: Canvas, copy: Copy, block: TextBlock, box: Rect) -> None:
        lines = plural(len(block.lines), "line")
        remedy = f"shorten it, give it more room, or {'lower' if self.shrink_to else 'set'} `shrink-to`"
        if not block.fits_across(box.width):
            need = f"its longest word needs {format_mm(block.width)} and the box is {format_mm(max(box.width, 0))} wide"
            remedy = f"to break it between its words, {INSTALL_ICU}" if lacks_dictionary(self.text) else remedy
        elif copy.has_too_many_lines(block):
            need = f"it needs {lines} and `max-lines` is {self.max_lines}"
        elif block.is_blocked:
            need = "what it avoids leaves too little room"
        else:
            need = f"it needs {format_mm(block.height)} for {lines} and the box is {format_mm(max(box.height, 0))} high"
        what = f"the text {quoted(self.text)}{' with its reminders' if self._reminders else ''}"
        message = f"{what} does not fit: at {round(block.size / PT, 2):g}pt {need}"
        canvas.report.error(message, self.pos("text"), remedy)
