"""Turns styled text into paragraphs of shaped words. Every measure here is in ems."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from cutsheet.core.font import Features, Run
from cutsheet.core.scene import Color, Stroke
from cutsheet.text.break_points import hyphenation_points, split_words
from cutsheet.text.direction import embedding_levels, has_right_to_left
from cutsheet.text.fonts import Family, FontStack, StyledFont
from cutsheet.text.styled import ICON, SMALL_CAPITALS, Icon, Span, Style

ICON_HEIGHT = 1.0  # ems
ICON_BEARING = 0.06
_SOFT_HYPHEN = "\xad"

_SPACES = str.maketrans({"\t": " ", "\r": "\n", "\x0b": "\n", "\x85": "\n", "\u2028": "\n", "\u2029": "\n"})
_LONGEST_HYPHENATED = 200  # characters; the work grows with their square


class GlyphPaint(NamedTuple):
    """How shaped glyphs are painted. Without a `color` or `halo`, they have those of their pen."""

    scale: float
    rise: float
    color: Color | None
    halo: Stroke | None
    underline: bool
    strike: bool


class WordPart(NamedTuple):
    """A run of glyphs or an icon. `level` is its embedding level: odd runs right to left."""

    face: StyledFont | None  # None for an icon
    content: Run | Icon
    width: float
    level: int
    ink: GlyphPaint
    label: tuple[WordPart, ...] = ()  # of an icon


class Word(NamedTuple):
    """What stands between two places where a line may break without a hyphen."""

    parts: tuple[WordPart, ...]
    spaces: tuple[WordPart, ...]  # dropped at the end of a line
    width: float
    spaced_width: float
    height: float  # of its largest type
    cuts: tuple[int, ...] = ()  # where it may be hyphenated
    cut: Callable[[int], tuple[Word, Word]] | None = None

    def splits(self) -> Iterator[tuple[Word, Word]]:
        """Each way to hyphenate it, shortest first: the part with the hyphen, and the rest."""
        return map(self.cut, self.cuts) if self.cut else iter(())

    @property
    def least_width(self) -> float:
        """Of the least of it that a line can hold."""
        return min(self.width, next(self.splits())[0].width) if self.cuts else self.width


class ShapedParagraph(NamedTuple):
    """The words between two forced line breaks, or a rule."""

    words: list[Word]
    rtl: bool = False
    mixed: bool = False  # whether anything in it runs right to left
    height: float = 1.0  # of its largest type
    is_even: bool = True  # whether all its words have that height
    gap: float = 0.0  # above it
    indent: float = 0.0
    marker: Word | None = None  # of a list item; it hangs in the indent
    rule: bool = False


class MissingCharacters(Exception):
    """No font has a glyph for these."""

    def __init__(self, characters: Sequence[str]) -> None:
        super().__init__(characters)
        self.characters = list(dict.fromkeys(characters))


class _Letters(NamedTuple):
    """Text, with a character in `styles` and in `levels` for each of its own. `levels` is empty if all are 0."""

    text: str
    styles: str  # by their numbers in the shaper
    levels: str
    icons: tuple[Icon, ...]
    cuts: tuple[int, ...] = ()  # where it may be hyphenated

    def part(self, start: int, end: int) -> _Letters:
        icons = self.icons[self.text.count(ICON, 0, start) : self.text.count(ICON, 0, end)] if self.icons else ()
        return _Letters(self.text[start:end], self.styles[start:end], self.levels[start:end], icons)

    def hyphenated(self) -> _Letters:
        return _Letters(self.text + "-", self.styles + self.styles[-1], self.levels + self.levels[-1:], self.icons)


class _Shaping(NamedTuple):
    """All that characters must share to be shaped together."""

    face: StyledFont | None  # None for an icon
    level: int
    ink: GlyphPaint
    tracking: float
    features: Features
    language: str


class Shaper:
    """Shapes words, each once. `family` and `tracking` are those of text whose style has none."""

    def __init__(self, family: Family, tracking: float) -> None:
        self.cap_height = family.regular.cap_height
        self._plain = Style(font=family, tracking=tracking)
        self._numbers: dict[Style, str] = {}
        self._styles: dict[str, tuple[Style, FontStack, GlyphPaint]] = {}  # by number
        self._words: dict[tuple[object, ...], Word] = {}  # by their letters

    def paragraphs(self, spans: Sequence[Span], patterns: str | None = None) -> list[ShapedParagraph]:
        """One for each line of the text, but for blank ones at its end. `patterns` is the language to hyphenate by, if
        any. It raises MissingCharacters."""
        texts = [ICON if span.icon else _clean(span.text) for span in spans]
        styles = "".join([self._number(span.style) * len(text) for span, text in zip(spans, texts, strict=True)])
        icons = iter([span.icon for span in spans if span.icon])
        missing: list[str] = []
        paragraphs, start = [], 0
        for line in "".join(texts).rstrip().split("\n"):
            paragraphs.append(self._paragraph(line, styles[start : start + len(line)], icons, patterns, missing))
            start += len(line) + 1
        if missing:
            raise MissingCharacters(missing)
        return paragraphs

    def word(self, span: Span) -> Word:
        """Text that is never broken, or an icon. It raises MissingCharacters."""
        text, icons = (ICON, (span.icon,)) if span.icon else (_clean(span.text), ())
        return self._word(_Letters(text, self._number(span.style) * len(text), "", icons))

    def fonts(self, style: Style) -> FontStack:
        return self._styles[self._number(style)][1]

    def _number(self, style: Style) -> str:
        if (number := self._numbers.get(style)) is None:
            number = self._numbers[style] = chr(len(self._numbers))
            whole = style.within(self._plain)
            ink = GlyphPaint(whole.em, whole.rise, whole.color, whole.halo, bool(whole.underline), bool(whole.strike))
            self._styles[number] = whole, whole.fonts, ink
        return number

    def _heights(self, styles: str) -> set[float]:
        return {self._styles[number][0].size or 1.0 for number in set(styles)} or {1.0}

    def _paragraph(
        self, text: str, styles: str, icons: Iterator[Icon], patterns: str | None, missing: list[str]
    ) -> ShapedParagraph:
        text, styles, soft = _without_soft_hyphens(text, styles)
        base, levels = 0, ""
        if has_right_to_left(text):
            base, numbers = embedding_levels(text)
            levels = "".join(map(chr, numbers))
        words, known, start = [], self._words, 0
        may_cut = bool(soft) or patterns is not None
        for chunk in split_words(text):
            end = start + len(chunk)
            own = tuple(islice(icons, chunk.count(ICON))) if ICON in chunk else ()
            cuts = _cuts(chunk, [at - start for at in soft], patterns) if may_cut else ()
            letters = chunk, styles[start:end], levels[start:end], own, cuts  # most are known, and a tuple is quicker
            try:
                words.append(known.get(letters) or self._word(_Letters(*letters)))
            except MissingCharacters as failure:
                missing += failure.characters
            start = end
        heights = self._heights(styles)
        return ShapedParagraph(words, bool(base), bool(levels), max(heights), len(heights) == 1)

    def _word(self, letters: _Letters) -> Word:
        if (word := self._words.get(letters)) is None:
            end = len(letters.text.rstrip(" \u3000"))
            parts, spaces = self._parts(letters.part(0, end)), self._parts(letters.part(end, len(letters.text)))
            width = sum(part.width for part in parts)
            height = max(self._heights(letters.styles[: end or None]))
            cut = cache(partial(self._cut, letters)) if letters.cuts else None
            spaced_width = width + sum(part.width for part in spaces)
            word = self._words[letters] = Word(parts, spaces, width, spaced_width, height, letters.cuts, cut)
        return word

    def _cut(self, letters: _Letters, at: int) -> tuple[Word, Word]:
        """Each half is shaped afresh, so that no ligature or kern spans the break."""
        later = tuple(cut - at for cut in letters.cuts if cut > at)
        head = self._word(letters.part(0, at).hyphenated())
        *parts, last = head.parts
        assert isinstance(last.content, Run)
        head = head._replace(parts=(*parts, last._replace(content=replace(last.content, hyphenated=True))))
        return head, self._word(letters.part(at, len(letters.text))._replace(cuts=later))

    def _parts(self, letters: _Letters) -> tuple[WordPart, ...]:
        parts, missing, icons = list[WordPart](), list[str](), iter(letters.icons)
        for (face, level, ink, tracking, features, language), group in groupby(self._each(letters), itemgetter(0)):
            if face is None:
                parts += [self._icon(next(icons), level, ink, style) for _, _, style in group]
                continue
            characters = "".join([character for _, character, _ in group])
            run = face.font.shape(characters, bool(level % 2), tracking, features, language)
            if lost := "".join(glyph.text or characters for glyph in run.glyphs if glyph.id == 0):
                missing += [c for c in lost if not face.font.has(c) and not _joins(c)] or lost[0]
            run = replace(run, level=level) if level else run
            parts.append(WordPart(face, run, run.advance * ink.scale, level, ink))
        if missing:
            raise MissingCharacters(missing)
        return tuple(parts)

    def _each(self, letters: _Letters) -> Iterator[tuple[_Shaping, str, Style]]:
        text, face = letters.text, None
        for index, character in enumerate(text):
            style, fonts, ink = self._styles[letters.styles[index]]
            face = None if character == ICON else _font_for(text, index, fonts, face)
            if face and style.features and character.islower() and style.imitates_small_capitals(face.font):
                character, ink = character.upper(), ink._replace(scale=ink.scale * SMALL_CAPITALS)
            level = ord(letters.levels[index]) if letters.levels else 0
            shaping = _Shaping(face, level, ink, style.tracking or 0.0, style.features, style.language or "")
            yield shaping, character, style

    def _icon(self, icon: Icon, level: int, ink: GlyphPaint, style: Style) -> WordPart:
        assert icon.picture
        width = ICON_HEIGHT * icon.picture.width / icon.picture.height + 2 * ICON_BEARING
        label = self.word(Span(icon.label, Style(bold=True, font=style.font, tracking=0.0))).parts if icon.label else ()
        return WordPart(None, icon, width * ink.scale, level, ink, label)


def _without_soft_hyphens(text: str, styles: str) -> tuple[str, str, list[int]]:
    """The text and its styles, and the places where they stood."""
    if _SOFT_HYPHEN not in text:
        return text, styles, []
    places = [match.start() - count for count, match in enumerate(re.finditer(_SOFT_HYPHEN, text))]
    kept = "".join(style for style, character in zip(styles, text, strict=True) if character != _SOFT_HYPHEN)
    return text.replace(_SOFT_HYPHEN, ""), kept, places


def _cuts(word: str, soft: Sequence[int], patterns: str | None) -> tuple[int, ...]:
    """Where a word may take a hyphen. A soft hyphen in it overrules the patterns, and one before it forbids any."""
    if len(word) > _LONGEST_HYPHENATED:
        return ()
    typed = tuple(dict.fromkeys(at for at in soft if 0 < at < len(word.rstrip())))
    return typed if typed or patterns is None or 0 in soft else hyphenation_points(word, patterns)


def _joins(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or character in "\ufe0e\ufe0f"


def _font_for(text: str, index: int, fonts: FontStack, previous: StyledFont | None) -> StyledFont:
    """Marks and joiners are shaped with their letter, and so are the parts of one emoji."""
    character = text[index]
    if text.isascii():
        return fonts.pick(character)
    if previous:
        is_mark = unicodedata.category(character) in ("Mn", "Mc", "Me")
        in_emoji = previous.font.is_colored and (text[index - 1] == "\u200d" or unicodedata.category(character) == "Sk")
        if _joins(character) or ((is_mark or in_emoji) and previous.font.has(character)):
            return previous
    if text[index + 1 : index + 2] == "\ufe0f" and (colored := fonts.find_colored(character)):
        return colored
    return fonts.pick(" " if character == "\xa0" else character)  # HarfBuzz draws a no-break space as a plain one


def _clean(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").translate(_SPACES))
    return re.sub(f"[\ud800-\udfff{ICON}]", "\ufffd", text)
