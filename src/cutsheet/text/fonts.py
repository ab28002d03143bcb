"""Font families, with their regular, bold and italic faces, and which of several fonts draws each character."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.font import Font, open_font

ADD_A_FALLBACK = "add a font that has it to the font's `fallback`, or use an icon"
CHOOSE_A_FONT = "add a font that has it, and choose that as the `font`; or use an icon"  # in the editor
TYPEFACES = Path(__file__).with_name("typefaces")


class StyledFont(NamedTuple):
    """A font, and whether bold and italic must be imitated because its family has no such face."""

    font: Font
    embolden: bool = False
    slant: bool = False


class FontStack:
    """Fonts in order of preference."""

    def __init__(self, fonts: Iterable[StyledFont]) -> None:
        self.fonts = tuple(dict.fromkeys(fonts))
        self._found: dict[str, StyledFont | None] = {}

    def find(self, character: str) -> StyledFont | None:
        """The first font that has the character."""
        if character not in self._found:
            self._found[character] = next((styled for styled in self.fonts if styled.font.has(character)), None)
        return self._found[character]

    def find_colored(self, character: str) -> StyledFont | None:
        """The first colour font that has the character."""
        return next((styled for styled in self.fonts if styled.font.is_colored and styled.font.has(character)), None)

    def pick(self, character: str) -> StyledFont:
        """The font to set a character in. If none has it, that is the first."""
        return self.find(character) or self.fonts[0]

    def needed_for(self, text: str) -> list[Font]:
        """The first font, and those others that some character of the text comes from."""
        used = {self.fonts[0], *(self.pick(character) for character in set(text) if _needs_glyph(character))}
        return [styled.font for styled in self.fonts if styled in used]

    def missing_from(self, text: str) -> list[str]:
        """The characters of the text that no font can draw, each once."""
        return sorted(character for character in set(text) if _needs_glyph(character) and not self.find(character))


@dataclass(frozen=True, slots=True)
class Family:
    """A missing bold or italic is imitated. `fallback` serves the characters that this family lacks."""

    regular: Font
    bold: Font | None = None
    italic: Font | None = None
    bold_italic: Font | None = None
    fallback: tuple[Family, ...] = ()

    @property
    def all_faces(self) -> list[Font]:
        """Its own faces, and then those that it falls back on."""
        faces = ((member.regular, member.bold, member.italic, member.bold_italic) for member in self.with_fallback)
        return [font for four in faces for font in four if font]

    @property
    def with_fallback(self) -> tuple[Family, ...]:
        return self, *self.fallback

    def pick(self, bold: bool, italic: bool) -> StyledFont:
        """The nearest face."""
        if bold and italic and self.bold_italic:
            return StyledFont(self.bold_italic)
        if italic and self.italic:
            return StyledFont(self.italic, embolden=bold)
        if bold and self.bold:
            return StyledFont(self.bold, slant=italic)
        return StyledFont(self.regular, bold, italic)


@lru_cache(maxsize=256)
def font_stack(family: Family, bold: bool = False, italic: bool = False) -> FontStack:
    """The nearest face of the family, and then of each family that it falls back on."""
    return FontStack(member.pick(bold, italic) for member in family.with_fallback)


@cache
def default_family() -> Family:
    """The bundled sans, with symbols behind it."""

    def bundled(name: str) -> Font:
        return open_font((TYPEFACES / f"{name}.ttf").read_bytes())

    regular, bold, italic, both = (bundled(f"SourceSans3-{s}") for s in ("Regular", "Bold", "Italic", "BoldItalic"))
    symbols = bundled("NotoSansSymbols2-Regular")
    return Family(regular, bold, italic, both, (Family(symbols, symbols, symbols, symbols),))


def _needs_glyph(character: str) -> bool:
    """Spaces, joiners and variation selectors are set without one."""
    return not (character.isspace() or unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f")


def character_name(character: str) -> str:
    """Such as `U+2603 SNOWMAN`."""
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
