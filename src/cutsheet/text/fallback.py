"""Font fallback: which of several fonts draws each character."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from cutsheet.core.font import Font

ADD_A_FALLBACK = "add a font that has it to the font's `fallback`, or use an icon"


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
        used = {self.fonts[0], *(self.pick(character) for character in set(text) if needs_glyph(character))}
        return [styled.font for styled in self.fonts if styled in used]

    def missing_from(self, text: str) -> list[str]:
        """The characters of the text that no font can draw, each once."""
        return sorted(character for character in set(text) if needs_glyph(character) and not self.find(character))


def needs_glyph(character: str) -> bool:
    """Spaces, joiners and variation selectors are set without one."""
    return not (character.isspace() or unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f")


def character_name(character: str) -> str:
    """Such as `U+2603 SNOWMAN`."""
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
