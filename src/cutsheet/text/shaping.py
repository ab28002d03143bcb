"""Turns styled spans into paragraphs of shaped words. Every measure here is in ems."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from cutsheet.diagnostics import error, quoted
from cutsheet.font import Run
from cutsheet.scene import Picture
from cutsheet.text.breaking import ICON, split_words
from cutsheet.text.direction import embedding_levels, has_right_to_left
from cutsheet.text.fallback import ADD_A_FALLBACK, StyledFont, character_name
from cutsheet.text.family import Family, font_stack
from cutsheet.text.spans import Span

ICON_HEIGHT = 1.0  # ems
ICON_BEARING = 0.06

_SPACES = str.maketrans({"\t": " ", "\r": "\n", "\x0b": "\n", "\x85": "\n", "\u2028": "\n", "\u2029": "\n", "\xad": ""})


class Part(NamedTuple):
    """A run of glyphs or an icon. `level` is its embedding level: odd runs right to left."""

    style: StyledFont | None  # None for an icon
    content: Run | Picture
    width: float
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
        self._stacks = {(b, i): font_stack(family, b, i) for b in (False, True) for i in (False, True)}
        self.cap_height = family.regular.cap_height
        self._tracking = tracking
        self._words: dict[object, Word] = {}

    def paragraphs(self, spans: Sequence[Span], icons: Sequence[Picture]) -> list[Paragraph]:
        """`icons` holds a picture for each span that is an icon."""
        # `marks` has one character for each of the text's. Its code is 1 for bold, 2 for italic, and 4 a level.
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
        if has_right_to_left(text):
            base, levels = embedding_levels(text)
            rtl = bool(base)
            marks, mixed = "".join(chr(ord(mark) + 4 * level) for mark, level in zip(marks, levels, strict=True)), True
        words, start = [], 0
        for chunk in split_words(text):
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
        styled: list[tuple[tuple[StyledFont | None, int], str]] = []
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
                message = f"no font has a glyph for '{lacking}' ({character_name(lacking)}), in {quoted(text)}"
                raise error(message, remedy=ADD_A_FALLBACK)
            parts.append(Part(style, run, run.advance, level))
        return tuple(parts)

    def _style(self, character: str, bold: bool, italic: bool, previous: StyledFont | None) -> StyledFont:
        if (
            previous
            and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
            and (previous.font.has(character) or character in "\ufe0e\ufe0f" or unicodedata.category(character) == "Cf")
        ):
            return previous  # marks and joiners are shaped with their letter
        # HarfBuzz draws a no-break space with the glyph of a plain one.
        return self._stacks[bold, italic].pick(" " if character == "\xa0" else character)


def _clean(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").translate(_SPACES))
    return re.sub(f"[\ud800-\udfff{ICON}]", "\ufffd", text)
