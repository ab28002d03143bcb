"""The game's house style in a rulebook: its keywords, its named styles and its icons, as they look on a page."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple, TypeGuard

from cutsheet.core.diagnostics import GameError, LimitError, Pos, error, quoted
from cutsheet.core.scene import WHITE, Color
from cutsheet.definition.expressions import Scope, Trace, evaluate
from cutsheet.definition.house_style import plain_style, style_of
from cutsheet.definition.nodes import Setting
from cutsheet.documents.design import HEADING_ROLES, INK, ParagraphStyle, Stylesheet, over, stands_out
from cutsheet.documents.illustrations import Illustrations
from cutsheet.documents.syntax import MarkdownText
from cutsheet.documents.tree import Inset, Line, Role
from cutsheet.game.layout import GameLayout
from cutsheet.layout.text_element import SPAN_KEYS, icon_remedy
from cutsheet.text.conventions import with_icons, with_keywords
from cutsheet.text.fonts import ADD_A_FALLBACK, CHOOSE_A_FONT, character_name
from cutsheet.text.styled import ICON, PLAIN, Icon, Span, Style

_FAINT = 1 / 255  # an opacity that leaves no trace
_PALE_GROUND = 0.8  # the least luma of one on which a darkened colour can be read
_DARKENED = 0.5  # the luma that a pale colour is brought down to
_GREY = 0.15  # a colour whose channels lie this close together has no hue to keep


@dataclass(frozen=True, slots=True)
class TextPlace:
    """Where some Markdown stands: in which text and on which of its lines, among which names, and on what colour."""

    source: MarkdownText
    line: int
    scope: Scope
    role: Role = "body"
    ground: Color = WHITE

    @property
    def pos(self) -> Pos:
        return self.source.pos(self.line)


class SourcePart(NamedTuple):
    """A part of a line as it was read. Its styles and icons are still names."""

    content: Span | Inset
    place: TextPlace
    keyword: tuple[str, ...] = ()  # the styles of the keyword that it is


class BookStyler:
    """Problems go into the layout's report. The rules that styles read are noted in `scope`."""

    def __init__(self, layout: GameLayout, styles: Stylesheet, pictures: Illustrations, scope: Scope) -> None:
        self.house = layout.resources.house_style().value
        self.styles = styles
        self._layout = layout
        self._pictures = pictures
        self._scope = scope
        self._named: dict[str, dict[str, Any]] = {}
        self._keywords = dict(self.house.keywords)
        self._strays: Mapping[str, str] = {}
        self.stray_places: list[tuple[str, Pos]] = []  # each of the book's own strays, wherever it is printed

    def keep_strays(self, text: str, original: str) -> None:
        """The keywords that the book's text, or a reminder, has kept from its original keep their styles."""
        self._strays = self.house.stray_keywords(text, original)
        for strays in (self._strays, *self.house.in_reminders.values()):
            self._keywords |= {form: self.house.keywords[name] for form, name in strays.items()}

    def line(self, parts: Sequence[SourcePart], paragraph: ParagraphStyle, in_contents: bool = False) -> Line:
        """Each span's style holds only what differs from the paragraph's, and spans that look alike are joined. So the
        line is the same however its source was wrapped, and whatever its styles are called."""
        if self.house.keywords and paragraph.keywords and self.house.markup != "none":
            parts = list(self._with_keywords(parts))
        styled: list[Span | Inset] = []
        for part in parts:
            with self._layout.report.catching(part.place.pos):
                styled += self._styled(part, paragraph, in_contents)
        line: list[Span | Inset] = []
        for style, alike in groupby(styled, lambda part: part.style if isinstance(part, Span) else None):
            if style is None:
                line += alike
            elif text := re.sub("  +", " ", "".join(part.text for part in alike if isinstance(part, Span))):
                line.append(Span(unicodedata.normalize("NFC", text), style))
        return tuple(line)

    def checked(self, text: str, pos: Pos, style: Style = PLAIN) -> str:
        """Text without control characters. One that no font has is reported."""
        text = "".join(" " if c.isspace() and c < " " and c != "\n" else c for c in text)
        for c in self.styles.last_resort.missing_from(unicodedata.normalize("NFC", text)):
            if not (style.font and style.fonts.find(c)):
                message = f"no font has the character {quoted(c)} ({character_name(c)})"
                self._layout.report.error(message, pos, ADD_A_FALLBACK, CHOOSE_A_FONT)
        return text

    def keys_of(self, name: str, pos: Pos) -> dict[str, Any]:
        """The type keys, by attribute, that the name of a style or a colour stands for."""
        if name not in self._named:
            templates = self._layout.game.templates
            if name not in templates.style_names:
                return dict(plain_style(name, templates.theme.colors, templates.style_names, self.house.icons))
            settings = templates.styles([name], pos, SPAN_KEYS).values()
            values = {setting.attribute: self._value_without_row(setting) for setting in settings}
            self._named[name] = {attribute: value for attribute, value in values.items() if value is not None}
        return self._named[name]

    def is_style(self, name: str) -> bool:
        if name in self._layout.game.templates.style_names:
            return True
        with suppress(GameError):
            return bool(plain_style(name, self._layout.theme.colors, ()))
        return False

    def is_icon(self, icon: Icon) -> bool:
        return self.house.icon_for(icon, self.styles.roles["body"].number).name in self.house.icons

    def _value_without_row(self, setting: Setting) -> Any:
        """None for a formula that reads a card's row: a page has none."""
        scope = Scope(self._scope.shared, trace=Trace(self._scope.trace.rules), ink="full")
        try:
            return setting_value(self._layout, setting, scope)
        except GameError as failure:
            if scope.trace.read_row and not isinstance(failure, LimitError):
                return None
            raise type(failure)(*failure.at(setting.pos)) from None

    def _with_keywords(self, parts: Sequence[SourcePart]) -> Iterator[SourcePart]:
        """The parts, cut where keywords start and end. Code, addresses and what is printed as typed have none."""
        texts = [unicodedata.normalize("NFC", p.content.text) if _is_prose(p.content) else ICON for p in parts]
        found = iter(with_keywords([Span(text) for text in texts if text], self._keywords, in_addresses=False))
        for part, text in zip(parts, texts, strict=True):
            if not text:
                yield part
            while text:
                cut = next(found)
                text = text[len(cut.text) :]
                if cut.text in self._strays:
                    self.stray_places.append((cut.text, part.place.pos))
                if _is_prose(part.content):
                    yield SourcePart(part.content._replace(text=cut.text), part.place, cut.names)
                else:
                    yield part

    def _styled(self, part: SourcePart, paragraph: ParagraphStyle, in_contents: bool) -> Iterator[Span | Inset]:
        content, place, _ = part
        if isinstance(content, Inset):
            yield content
            return
        ground = self.styles.ground if in_contents else self._ground(place)
        style = self._own_style(content, part, paragraph, ground)
        base = self.styles.linked(paragraph) if style.link else paragraph
        is_unseen = _is_unseen(style.within(base.text), WHITE if style.code and style.color else ground)
        if in_contents:  # its entries are all of one size
            style = style._replace(size=None)
        signs = [sign for sign in self.house.characters if sign in content.text and _is_prose(content)]
        if self.house.markup == "none":
            signs = [sign for sign in signs if self.styles.last_resort.missing_from(sign)]
        # Another case is given to the letters themselves, and then only the paragraph's own must be held off.
        settled = style._replace(case="none" if style.case and paragraph.text.case != "none" else None)
        for span in with_icons([content], signs):
            if span.icon:
                yield from self._icon(span.icon, style, place, is_unseen)
            elif not is_unseen:
                text = span.text if style.code else style.cased(span.text)
                yield Span(self.checked(text, place.pos, style), settled)

    def _ground(self, place: TextPlace) -> Color:
        """A role may have one of its own, as a heading has its band."""
        return place.ground if place.role == "body" else self.styles.grounds.get(place.role, place.ground)

    def _own_style(self, span: Span, part: SourcePart, paragraph: ParagraphStyle, ground: Color) -> Style:
        """What a span adds to its paragraph. A keyword in a heading keeps the heading's size."""
        shown = self.styles.in_callout(paragraph) if ground == self.styles.callout_ground else paragraph
        if span.style is PLAIN and not (span.names or part.keyword) and shown is paragraph:
            return PLAIN

        def named(name: str) -> Style:
            return style_of(self.keys_of(name, part.place.pos), paragraph.size)

        base = self.styles.linked(paragraph).text if span.style.link else paragraph.text
        start = base if span.style.link else shown.text
        outer = Span("", names=part.keyword).style_in(start, named)
        whole = span.style_in(outer._replace(size=None) if part.place.role in HEADING_ROLES else outer, named)
        own = _difference(_readable(whole, start.color or INK, shown.color, ground), base)
        return own._replace(bold=True) if span.style.bold else own  # stars count in the digest, even among bold words

    def _icon(self, typed: Icon, style: Style, place: TextPlace, is_unseen: bool) -> Iterator[Inset]:
        """Among words that cannot be seen, only what has colours of its own is left of it."""
        paragraph = self.styles.roles["table" if place.role == "table-heading" else place.role]
        icon = self.house.icon_for(typed, paragraph.number)
        whole = style.within((self.styles.roles[place.role] if place.role in self.styles.grounds else paragraph).text)
        try:
            shown = self._pictures.without_ink(icon, paragraph.label_color, place.pos) if is_unseen else icon
            if shown is None:
                return
            drawing = self._pictures.icon(shown, whole, paragraph.label_color, place.pos)
        except GameError as failure:
            if icon.name in self.house.icons or not (remedy := icon_remedy(icon, self.is_style, "the body's style")):
                raise
            raise error(failure.problems[0].message, place.pos, remedy) from None
        yield Inset(drawing, style.em, rise=style.rise, icon=shown, is_struck=bool(style.strike))


def setting_value(layout: GameLayout, setting: Setting, scope: Scope) -> Any:
    """What a key of a style comes to, or None if its formula gives nothing."""
    value = setting.value
    if not setting.fixed:
        if (value := evaluate(value, scope)) == "":
            return None
        value = layout.game.templates.parse(setting.name, setting.type, value)
    return layout.theme.family(value, setting.pos) if setting.name == "font" else value


def _is_prose(content: Span | Inset) -> TypeGuard[Span]:
    """Whether the house style may act on it."""
    return isinstance(content, Span) and not (content.icon or content.escaped or content.style.code)


def _difference(whole: Style, base: Style) -> Style:
    """The style that gives `whole` within `base`, without the keys that would change nothing."""
    fonts = [face.font for face in whole.fonts.fonts]
    return whole._replace(
        bold=None if whole.bold == base.bold else whole.bold,
        italic=None,
        emphasis=whole.is_italic != base.is_italic,
        underline=whole.underline or None,
        strike=whole.strike or None,
        color=None if whole.color == base.color else whole.color,
        font=None if whole.font == base.font else whole.font,
        size=None if whole.size is None or math.isclose(whole.size, 1.0) else whole.size,
        case=None if whole.case == base.case else whole.case,
        tracking=None if whole.tracking == base.tracking else whole.tracking,
        features=tuple(
            (tag, on) for tag, on in whole.features if tag == "smcp" or any(tag in font.features for font in fonts)
        ),
    )


def _readable(style: Style, base: Color, text: Color, ground: Color) -> Style:
    """The style in a colour that can be read, unless it was meant not to be. `text` is the paragraph's colour, and
    `base` is that or a link's."""
    color = style.color or base
    if color.alpha < _FAINT or (color == text and _is_unseen(style, ground)):
        return style
    if style.code:  # it has a pale ground of its own
        ground, base = WHITE, base if stands_out(base, WHITE) else INK
    elif ground != WHITE and style.link and not stands_out(base, ground):
        style, base = style._replace(underline=True), text
    if color == base or _is_unseen(Style(color=base), ground):  # there is nothing to give way to
        return style
    return style._replace(color=_legible(color, ground, style.halo_color) or base)


def _legible(color: Color, ground: Color, halo: Color | None) -> Color | None:
    """A colour that was chosen for a dark card may be lost on a page. Then it is made opaque, or darkened, or if it
    has no hue, or the ground is dark too, given up."""
    if stands_out(color, ground) or (halo and stands_out(color, over(halo, ground))):
        return color
    if color.alpha < 1:
        return _legible(color._replace(alpha=1.0), ground, halo)
    if max(color[:3]) - min(color[:3]) < _GREY or ground.luma < _PALE_GROUND:
        return None
    return Color(*(channel * _DARKENED / color.luma for channel in color[:3]))


def _is_unseen(style: Style, ground: Color) -> bool:
    """Whether neither its letters nor their halo leave a trace on that ground."""
    paints = (style.color or INK, style.halo_color)
    return all(over(paint, ground).hex == ground.hex for paint in paints if paint)
