"""Turns styled text into paragraphs of shaped words. Every measure here is in ems."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from cutsheet.core.font import Run
from cutsheet.text.breaking import ICON, split_words
from cutsheet.text.direction import embedding_levels, has_right_to_left
from cutsheet.text.fallback import FontStack, StyledFont
from cutsheet.text.family import Family, font_stack
from cutsheet.text.hyphenation import dictionary_words, hyphenation_points, needs_dictionary
from cutsheet.text.looks import Icon, Ink, Look, Styled
from cutsheet.text.words import ShapedParagraph, Word, WordPart

ICON_HEIGHT = 1.0  # ems
ICON_BEARING = 0.06
SOFT_HYPHEN = "\xad"

_SPACES = str.maketrans({"\t": " ", "\r": "\n", "\x0b": "\n", "\x85": "\n", "\u2028": "\n", "\u2029": "\n"})
_SMALL_CAPITALS = 0.78  # the size of imitated ones
_LONGEST_HYPHENATED = 200  # characters; the work grows with their square
_NO_WORD = Word((), (), 0.0, 0.0, 1.0)


class Breaks(NamedTuple):
    """Where lines may break, beyond spaces and dashes."""

    within_words: bool = False  # at soft hyphens, and between the words of Thai and its like
    patterns: str | None = None  # the language whose hyphenation patterns are used


class MissingCharacters(Exception):
    """No font has a glyph for these."""

    def __init__(self, characters: Sequence[str]) -> None:
        super().__init__(characters)
        self.characters = list(dict.fromkeys(characters))


class _Letters(NamedTuple):
    """Text, with a character in `looks` and in `levels` for each of its own. `levels` is empty if all are 0."""

    text: str
    looks: str  # by their numbers in the shaper
    levels: str
    icons: tuple[Icon, ...]

    def part(self, start: int, end: int) -> _Letters:
        icons = self.icons[self.text.count(ICON, 0, start) : self.text.count(ICON, 0, end)] if self.icons else ()
        return _Letters(self.text[start:end], self.looks[start:end], self.levels[start:end], icons)

    def hyphenated(self) -> _Letters:
        return _Letters(self.text + "-", self.looks + self.looks[-1], self.levels + self.levels[-1:], self.icons)


class Shaper:
    """Shapes the words of one family and tracking, each once."""

    def __init__(self, family: Family, tracking: float) -> None:
        self.family = family
        self.cap_height = family.regular.cap_height
        self._tracking = tracking
        self._numbers: dict[Look, str] = {}
        self._looks: dict[str, tuple[Look, FontStack]] = {}
        self._words: dict[object, Word] = {}
        self._plain_words: dict[str, Word] = {}  # most of the same, under a quicker key: the text and its looks

    def paragraphs(self, styled: Sequence[Styled], breaks: Breaks = Breaks()) -> list[ShapedParagraph]:  # noqa: B008
        """One for each line of the text, but for blank ones at its end. It raises MissingCharacters."""
        texts = [_clean(content) if isinstance(content, str) else ICON for content, _ in styled]
        looks = "".join([self._number(look) * len(text) for (_, look), text in zip(styled, texts, strict=True)])
        icons = iter([content for content, _ in styled if not isinstance(content, str)])
        missing: list[str] = []
        paragraphs, start = [], 0
        for line in "".join(texts).rstrip().split("\n"):
            paragraphs.append(self._paragraph(line, looks[start : start + len(line)], icons, breaks, missing))
            start += len(line) + 1
        if missing:
            raise MissingCharacters(missing)
        return paragraphs

    def word(self, content: str | Icon, look: Look) -> Word:
        """Text that is never broken, or an icon. It raises MissingCharacters."""
        text, icons = (_clean(content), ()) if isinstance(content, str) else (ICON, (content,))
        return self._word(_Letters(text, self._number(look) * len(text), "", icons))

    def fonts(self, look: Look) -> FontStack:
        return self._looks[self._number(look)][1]

    def _number(self, look: Look) -> str:
        if (number := self._numbers.get(look)) is None:
            number = self._numbers[look] = chr(len(self._numbers))
            self._looks[number] = look, font_stack(look.family or self.family, look.bold, look.italic)
        return number

    def _paragraph(
        self, text: str, looks: str, icons: Iterator[Icon], breaks: Breaks, missing: list[str]
    ) -> ShapedParagraph:
        soft: list[int] = []
        if SOFT_HYPHEN in text:
            soft = [match.start() - count for count, match in enumerate(re.finditer(SOFT_HYPHEN, text))]
            looks = "".join(look for look, character in zip(looks, text, strict=True) if character != SOFT_HYPHEN)
            text = text.replace(SOFT_HYPHEN, "")
        base, levels = 0, ""
        if has_right_to_left(text):
            base, numbers = embedding_levels(text)
            levels = "".join(map(chr, numbers))
        chunks = split_words(text)
        if breaks.within_words and needs_dictionary(text):
            chunks = [word for chunk in chunks for word in dictionary_words(chunk)]
        words, known, start = [], self._plain_words, 0
        may_cut = breaks.within_words and (soft or breaks.patterns is not None)
        for chunk in chunks:
            end = start + len(chunk)
            is_plain = not (may_cut or levels or ICON in chunk)
            if not (is_plain and (word := known.get(key := chunk + looks[start:end]))):
                own = tuple(islice(icons, chunk.count(ICON)))
                cuts = _cuts(chunk, [at - start for at in soft], breaks.patterns) if may_cut else ()
                try:
                    word = self._word(_Letters(chunk, looks[start:end], levels[start:end], own), cuts)
                except MissingCharacters as failure:
                    missing += failure.characters
                    word = _NO_WORD
                else:
                    if is_plain:
                        known[key] = word
            words.append(word)
            start = end
        heights = {self._looks[number][0].height for number in set(looks)} or {1.0}
        return ShapedParagraph(words, bool(base), bool(levels), max(heights), len(heights) == 1)

    def _word(self, letters: _Letters, cuts: tuple[int, ...] = ()) -> Word:
        if (word := self._words.get((letters, cuts))) is None:
            end = len(letters.text.rstrip(" \u3000"))
            parts, spaces = self._parts(letters.part(0, end)), self._parts(letters.part(end, len(letters.text)))
            width = sum(part.width for part in parts)
            height = max((self._looks[number][0].height for number in letters.looks[: end or None]), default=1.0)
            cut = cache(partial(self._cut, letters, cuts)) if cuts else None
            word = Word(parts, spaces, width, width + sum(part.width for part in spaces), height, cuts, cut)
            self._words[letters, cuts] = word
        return word

    def _cut(self, letters: _Letters, cuts: tuple[int, ...], at: int) -> tuple[Word, Word]:
        """Each half is shaped afresh, so that no ligature or kern spans the break."""
        later = tuple(cut - at for cut in cuts if cut > at)
        head = self._word(letters.part(0, at).hyphenated())
        *parts, last = head.parts
        assert isinstance(last.content, Run)
        head = head._replace(parts=(*parts, last._replace(content=replace(last.content, hyphenated=True))))
        return head, self._word(letters.part(at, len(letters.text)), later)

    def _parts(self, letters: _Letters) -> tuple[WordPart, ...]:
        parts, missing, icons = list[WordPart](), list[str](), iter(letters.icons)
        for (style, level, ink, tracking, features, language), group in groupby(self._styled(letters), itemgetter(0)):
            entries = list(group)
            if style is None:
                parts += [self._icon(next(icons), level, look) for _, _, look in entries]
                continue
            characters = "".join([character for _, character, _ in entries])
            run = style.font.shape(characters, bool(level % 2), tracking, features, language)
            if lost := "".join(glyph.text or characters for glyph in run.glyphs if glyph.id == 0):
                missing += [c for c in lost if not style.font.has(c) and not _joins(c)] or lost[0]
            parts.append(
                WordPart(style, replace(run, level=level) if level else run, run.advance * ink.scale, level, ink)
            )
        if missing:
            raise MissingCharacters(missing)
        return tuple(parts)

    def _styled(self, letters: _Letters) -> Iterator[tuple[_Setting, str, Look]]:
        """Each character, with all that it must share with its neighbours to be shaped with them."""
        text, style = letters.text, None
        for index, character in enumerate(text):
            look, fonts = self._looks[letters.looks[index]]
            style, ink = None if character == ICON else _font_for(text, index, fonts, style), look.ink
            if style and character.islower() and ("smcp", 1) in look.features and "smcp" not in style.font.features:
                character, ink = character.upper(), ink._replace(scale=ink.scale * _SMALL_CAPITALS)
            level = ord(letters.levels[index]) if letters.levels else 0
            tracking = self._tracking if look.tracking is None else look.tracking
            yield (style, level, ink, tracking, look.features, look.language), character, look

    def _icon(self, icon: Icon, level: int, look: Look) -> WordPart:
        width = ICON_HEIGHT * icon.picture.width / icon.picture.height + 2 * ICON_BEARING
        label = self.word(icon.label, Look(True, family=look.family, tracking=0.0)).parts if icon.label else ()
        return WordPart(None, icon, width * look.ink.scale, level, look.ink, label)


_Setting = tuple[StyledFont | None, int, Ink, float, tuple[tuple[str, int], ...], str]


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
    if character.isascii() and text.isascii():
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
