"""What an Excel workbook shows besides its values: the formatting of letters, and pictures over cells."""

from __future__ import annotations

import colorsys
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import fromstring

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.styles.colors import COLOR_INDEX

from cutsheet.tables.spreadsheets.worksheet import ink
from cutsheet.text.styled import PLAIN, Style

_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")


class Looks:
    """Turns one workbook's fonts into styles."""

    def __init__(self, book: Any) -> None:
        scheme = fromstring(book.loaded_theme).find(".//{*}clrScheme") if book.loaded_theme else None
        colors = [None if scheme is None else scheme.find(f"{{*}}{name}/*") for name in _THEME_ORDER]
        self._theme = ["" if color is None else color.get("lastClr", color.get("val", "")) for color in colors]
        self._indexed = list(book._colors or COLOR_INDEX)
        self._of_style: dict[int, Style] = {}

    def of_cell(self, cell: Any) -> Style:
        if cell._style_id not in self._of_style:
            try:
                self._of_style[cell._style_id] = self.of_font(cell.font, cell)
            except IndexError:  # a script may write no styles at all
                self._of_style[cell._style_id] = PLAIN
        return self._of_style[cell._style_id]

    def of_font(self, font: Any, cell: Any) -> Style:
        script: Any = {"superscript": "super", "subscript": "sub"}.get(font.vertAlign, "")
        on_fill = cell.has_style and cell.style_array.fillId > 0
        color = ink(self._color(font.color), on_fill) if font.color else None
        bold, italic, underline, strike = (bool(flag) or None for flag in (font.b, font.i, font.u, font.strike))
        return Style(bold, italic, underline, strike, color, script=script)

    def _color(self, color: Any) -> str:
        palette = {"theme": self._theme, "indexed": self._indexed[:64]}.get(color.type, [])
        code = color.value if color.type == "rgb" else palette[color.value] if 0 <= color.value < len(palette) else ""
        if len(code) < 6 or not color.tint:
            return f"#{code[-6:]}"
        hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(code[-6:])))
        light += color.tint * (light if color.tint < 0 else 1 - light)
        return "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, light, saturation)).hex()


def pictures_over(archive: zipfile.ZipFile, sheet_part: str) -> Iterator[tuple[int, int]]:
    """The row and column under the top left corner of each."""
    parts, links = set(archive.namelist()), get_rels_path(sheet_part)  # type: ignore[no-untyped-call]
    for link in get_dependents(archive, links) if links in parts else ():
        if link.Type.endswith("/drawing") and link.target in parts:
            for anchor in fromstring(archive.read(link.target)):
                if anchor.find(".//{*}pic") is not None:
                    row, column = (int(anchor.findtext(f"{{*}}from/{{*}}{axis}") or -1) for axis in ("row", "col"))
                    yield row + 1, column + 1
