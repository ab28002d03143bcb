"""Styled text: the one form that cells, cards and documents give their words, from reading to typesetting."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Self, cast

from cutsheet.core.font import Features, Font
from cutsheet.core.scene import Color, Picture, Stroke
from cutsheet.text.fonts import Family, FontStack, default_family, font_stack

ICON = "\ufffc"  # stands for an icon among the characters
SMALL_CAPITALS = 0.78  # the size of imitated ones

_SCRIPT_SCALE = 0.65
_SCRIPT_RISE = {"super": 0.35, "sub": -0.14}  # of the type that it is raised from


class Style(NamedTuple):
    """How characters are set. What is None is as in the text round them. Lengths are in ems of the paragraph's type."""

    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    strike: bool | None = None
    color: Color | None = None
    halo: Stroke | None = None
    font: Family | None = None
    size: float | None = None  # its line leaves room for this
    case: str | None = None  # upper, lower or none
    tracking: float | None = None
    language: str | None = None  # chooses local forms of letters
    code: bool | None = None
    link: str | None = None  # a web address, or `#` and a heading's anchor
    # The rest add to what the text round them has.
    features: Features = ()
    emphasis: bool = False  # italic, or upright among italics
    script: Literal["", "super", "sub"] = ""  # `within` turns it into a `scale` and a `rise`
    scale: float = 1.0  # of the letters, against their `size`
    rise: float = 0.0

    @property
    def is_italic(self) -> bool:
        return bool(self.italic) != self.emphasis

    @property
    def em(self) -> float:
        """The size of its letters."""
        return (self.size or 1.0) * self.scale

    @property
    def halo_color(self) -> Color | None:
        return cast(Color, self.halo.color) if self.halo else None

    @property
    def family(self) -> Family:
        return self.font or default_family()

    @property
    def fonts(self) -> FontStack:
        return font_stack(self.family, bool(self.bold), self.is_italic)

    def within(self, outer: Style) -> Style:
        """This style in text of another."""
        return _cascade(self, outer)

    def imitates_small_capitals(self, font: Font) -> bool:
        return ("smcp", 1) in self.features and "smcp" not in font.features

    def cased(self, text: str) -> str:
        if self.case == "upper":
            return text.upper()
        return text.lower() if self.case == "lower" else text


PLAIN = Style()
BOLD = Style(bold=True)


@lru_cache(maxsize=256)  # a game has few styles, and thousands of spans
def _cascade(inner: Style, outer: Style) -> Style:
    inherited: Iterable[Any] = (around if own is None else own for own, around in zip(inner, outer, strict=True))
    style = Style(*inherited)._replace(
        features=tuple(dict(outer.features + inner.features).items()),
        emphasis=outer.emphasis != inner.emphasis,
        script="",
        scale=outer.scale * inner.scale,
        rise=outer.rise + inner.rise,
    )
    if not inner.script:
        return style
    return style._replace(scale=style.scale * _SCRIPT_SCALE, rise=style.rise + style.em * _SCRIPT_RISE[inner.script])


class Icon(NamedTuple):
    """It has its `picture`, and the colours of its label, once its name has been looked up."""

    name: str
    label: str = ""  # printed on it
    picture: Picture | None = None
    label_color: Color | None = None
    label_halo: Color | None = None


class Span(NamedTuple):
    """Characters in one style, or one icon, whose text is then `ICON`. A newline breaks the line."""

    text: str
    style: Style = PLAIN
    names: tuple[str, ...] = ()  # of the styles and colours that it lies in, outermost first
    icon: Icon | None = None
    escaped: bool = False  # it stood after a backslash, so it is printed just as typed

    def style_in(self, outer: Style, named: Callable[[str], Style]) -> Style:
        """Its whole style, in text of another. `named` gives the style that a name stands for."""
        for name in self.names:
            outer = named(name).within(outer)
        return self.style.within(outer)


class StyledText(str):
    """A string that carries styles, as a cell's does. It is its plain text to every formula and comparison."""

    spans: tuple[Span, ...]

    def __new__(cls, spans: Iterable[Span]) -> Self:
        spans = tuple(spans)
        text = super().__new__(cls, "".join(span.text for span in spans))
        text.spans = spans
        return text

    def __getnewargs__(self) -> tuple[tuple[Span, ...]]:  # type: ignore[override]
        return (self.spans,)


def spans_of(text: str) -> tuple[Span, ...]:
    return text.spans if isinstance(text, StyledText) else (Span(text),)


def joined(texts: Iterable[str]) -> str:
    """The texts end to end, with any styles that they have."""
    texts = list(texts)
    if not any(isinstance(text, StyledText) for text in texts):
        return "".join(texts)
    return StyledText(span for text in texts for span in spans_of(text))
