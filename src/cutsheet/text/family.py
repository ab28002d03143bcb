"""Font families: the regular, bold and italic faces of a typeface, and the families that it falls back on."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from cutsheet.core.font import Font, open_font
from cutsheet.text.fallback import FontStack, StyledFont

TYPEFACES = Path(__file__).with_name("typefaces")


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
