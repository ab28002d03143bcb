"""Text as shaped words: where lines may break, which font has each character, and which way it runs."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from cutsheet.diagnostics import error, quoted
from cutsheet.direction import embedding_levels
from cutsheet.font import Family, Font, Run
from cutsheet.layout.markup import Span
from cutsheet.scene import Picture

ICON_HEIGHT = 1.0  # ems
ICON_BEARING = 0.06
ICON = "\ufffc"

_WIDE = (
    "\u2e80-\u2fdf\u3005-\u3007\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff\uff10-\uff19\uff21-\uff5a\U00020000-\U0003ffff"
)
_CLOSES = "、。，．）］｝」』】〕〉》！？：；・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"  # never start a line
_OPENS = "（［｛「『【〔〈《"  # never end one
# After spaces, but not between a number and its icon or before French punctuation; and after a hyphen in a word.
_SPACED_BREAK = re.compile(rf"(?<=[ \u200b])(?=[^ !?:;»{ICON}])|(?<=[^0-9] )(?={ICON})|(?<=[^\W\d][-–—/])(?=[^\W\d])")
_WIDE_BREAK = (
    rf"{_SPACED_BREAK.pattern}"
    rf"|(?<=[{_WIDE}{_CLOSES}\u3000])(?![ \u3000{_CLOSES}.,!?:;)\]%…”’\ufe00-\ufe0f\U000e0100-\U000e01ef])"
    rf"|(?<=[^{_OPENS}(\[“‘])(?=[{_WIDE}{_OPENS}])(?![{_CLOSES}])"
)  # compiled when first needed, which takes a while
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\u202b\u202e\ufb1d-\ufdff\ufe70-\ufefc]")
_SPACES = str.maketrans({"\t": " ", "\r": "\n", "\x0b": "\n", "\x85": "\n", "\u2028": "\n", "\u2029": "\n", "\xad": ""})


class Style(NamedTuple):
    """What consecutive runs must share to be set as one. Bold and italic here are those to imitate."""

    font: Font
    bold: bool
    italic: bool


class Part(NamedTuple):
    """A run of glyphs or an icon. `level` is its embedding level: odd runs right to left."""

    style: Style | None
    content: Run | Picture
    width: float  # ems, like every measure here
    level: int


class Word(NamedTuple):
    """What stands between two places where a line may break."""

    parts: tuple[Part, ...]
    spaces: tuple[Part, ...]  # dropped at the end of a line
    width: float
    spaced_width: float


class Paragraph(NamedTuple):
    words: list[Word]
    rtl: bool = False
    mixed: bool = False  # whether anything in it runs right to left


class Shaper:
    """Shapes the words of one family and tracking, each once."""

    def __init__(self, family: Family, tracking: float) -> None:
        self._families = (family, *family.fallback)
        self._tracking = tracking
        self._words: dict[object, Word] = {}
        self._styles: dict[tuple[str, bool, bool], Style] = {}

    def paragraphs(self, spans: Sequence[Span], icons: Sequence[Picture]) -> list[Paragraph]:
        # Beside the text runs a string with one mark for each character: its emphasis and its level.
        texts = [ICON if span.icon else _clean(span.text) for span in spans]
        text = "".join(texts)
        marks = "".join([chr(span.bold + 2 * span.italic) * len(t) for span, t in zip(spans, texts, strict=True)])
        pictures, paragraphs, start = iter(icons), [], 0
        for line in text.rstrip().split("\n"):
            paragraphs.append(self._paragraph(line, marks[start : start + len(line)], pictures))
            start += len(line) + 1
        return paragraphs

    def _paragraph(self, text: str, marks: str, pictures: Iterator[Picture]) -> Paragraph:
        rtl = mixed = False
        if _RIGHT_TO_LEFT.search(text):
            rtl, levels = _levels(text)
            marks, mixed = "".join(chr(ord(mark) + 4 * level) for mark, level in zip(marks, levels, strict=True)), True
        words, start = [], 0
        wide = max(text.replace(ICON, ""), default="") >= _WIDE[0]
        for chunk in filter(None, re.split(_WIDE_BREAK, text) if wide else _SPACED_BREAK.split(text)):
            icons = tuple(islice(pictures, chunk.count(ICON))) if ICON in chunk else ()
            key = (chunk, marks[start : start + len(chunk)], icons)
            start += len(chunk)
            if (word := self._words.get(key)) is None:
                word = self._words[key] = self._word(chunk, key[1], iter(icons))
            words.append(word)
        return Paragraph(words, rtl, mixed)

    def _word(self, text: str, marks: str, pictures: Iterator[Picture]) -> Word:
        end = len(text.rstrip(" \u3000"))
        parts, spaces = self._parts(text[:end], marks[:end], pictures), self._parts(text[end:], marks[end:], pictures)
        width = sum(part.width for part in parts)
        return Word(parts, spaces, width, width + sum(part.width for part in spaces))

    def _parts(self, text: str, marks: str, pictures: Iterator[Picture]) -> tuple[Part, ...]:
        styled: list[tuple[tuple[Style | None, int], str]] = []
        for character, mark in zip(text, map(ord, marks), strict=True):
            previous = styled[-1][0][0] if styled else None
            style = None if character == ICON else self._style(character, bool(mark & 1), bool(mark & 2), previous)
            styled.append(((style, mark // 4), character))
        parts = []
        for (style, level), group in groupby(styled, lambda entry: entry[0]):
            characters = "".join(character for _, character in group)
            if style is None:
                for picture in (next(pictures) for _ in characters):
                    parts.append(
                        Part(None, picture, ICON_HEIGHT * picture.width / picture.height + 2 * ICON_BEARING, level)
                    )
                continue
            run = style.font.shape(characters, bool(level % 2), self._tracking)
            if missing := [glyph.text for glyph in run.glyphs if glyph.id == 0]:
                lacking = next((c for c in "".join(missing) if not style.font.has(c)), characters[0])
                name = f"U+{ord(lacking):04X} {unicodedata.name(lacking, '')}".strip()
                message = f"no font has a glyph for '{lacking}' ({name}), in {quoted(text)}"
                raise error(message, remedy="add a font that has it to the font's `fallback`, or use an icon")
            parts.append(Part(style, run, run.advance, level))
        return tuple(parts)

    def _style(self, character: str, bold: bool, italic: bool, previous: Style | None) -> Style:
        if (
            previous
            and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
            and (previous.font.has(character) or character in "\ufe0e\ufe0f" or unicodedata.category(character) == "Cf")
        ):
            return previous  # marks and joiners are shaped with their letter
        key = (" " if character == "\xa0" else character, bold, italic)  # HarfBuzz draws the one with the other
        if key not in self._styles:
            styles = [Style(*family.pick(bold, italic)) for family in self._families]
            self._styles[key] = next((style for style in styles if style.font.has(key[0])), styles[0])
        return self._styles[key]


def _clean(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").translate(_SPACES))
    return re.sub(f"[\ud800-\udfff{ICON}]", "\ufffd", text)


def _levels(text: str) -> tuple[bool, list[int]]:
    """Whether the paragraph runs right to left, and each character's level, by the Unicode algorithm."""
    known = ("L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "BN", "WS", "ON")  # all else counts as neutral
    base, levels = embedding_levels("".join(c if unicodedata.bidirectional(c) in known else ICON for c in text))
    return bool(base), levels


def in_reading_order(parts: list[Part]) -> list[Part]:
    """A line's parts from left to right."""
    for level in range(max((part.level for part in parts), default=0), 0, -1):
        groups = [(deep, list(group)) for deep, group in groupby(parts, lambda part, at=level: part.level >= at)]  # type: ignore[misc]
        parts = [part for deep, group in groups for part in (group[::-1] if deep else group)]
    return parts
