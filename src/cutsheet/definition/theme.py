"""A game's named colours, fonts and icons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cutsheet.assets.names import split_name
from cutsheet.definition.colors import parse_color
from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.theme_keys import FontKeys, ThemeKeys, named_entries
from cutsheet.definition.types import text_of
from cutsheet.definition.yamltree import Map, from_python
from cutsheet.diagnostics import Pos, Report, error, quoted, suggest
from cutsheet.files import Workspace
from cutsheet.font import Font, open_font
from cutsheet.scene import Color
from cutsheet.text.family import Family, default_family

_FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_BOLD = 700.0


class Theme:
    def __init__(self, themes: Sequence[ThemeKeys], workspace: Workspace, scope: Scope, report: Report) -> None:
        self._workspace = workspace
        self.colors: dict[str, Color] = {}
        self.icons: dict[str, tuple[str, Pos]] = {}  # a file's name, and where it is named
        self.fonts: dict[str, Family] = {"sans": default_family()}
        self.font = default_family()
        self.font_files: dict[Font, Path] = {}  # of those that are not bundled
        for name, node in named_entries(themes, ThemeKeys.colors, report):
            with report.catching(node.pos):
                self.colors[name] = parse_color(expand(node, scope)).resolve(self.colors)
        for name, node in named_entries(themes, ThemeKeys.icons, report):
            with report.catching(node.pos):
                self.icons[name] = text_of(expand(node, scope)), node.pos
                workspace.find(split_name(self.icons[name][0])[0], node.pos)
        for name, node in named_entries(themes, ThemeKeys.fonts, report):
            self.fonts[name] = default_family()  # if it fails, text that names it is still checked
            with report.catching(node.pos):
                spec = node if isinstance(node, Map) else from_python({"regular": node}, node.pos)
                record = FontKeys.read(spec, f"the font {quoted(name)}", scope, report)
                if record.complete:
                    self.fonts[name] = self._read_family(record)
        for theme in themes:
            if theme.font is not None:
                with report.catching():
                    self.font = self.family(theme.font, theme.pos("font"))

    def family(self, name: str, pos: Pos) -> Family:
        """The font of that name, or in that file."""
        if name not in self.fonts:
            if not name.lower().endswith(_FONT_SUFFIXES):
                hint = suggest(name, self.fonts, "fonts") + " (installed fonts are never used: name a file in `fonts`)"
                raise error(f"unknown font {quoted(name)}", pos, hint)
            spec = from_python({"regular": name}, pos)
            assert isinstance(spec, Map)
            self.fonts[name] = self._read_family(FontKeys(spec, {"regular": name}))
        return self.fonts[name]

    @property
    def label_font(self) -> Family:
        """The bundled font, with the game's behind it, for our own text that quotes the game's."""
        return replace(default_family(), fallback=tuple(f for font in self.fonts.values() for f in font.with_fallback))

    @property
    def all_fonts(self) -> list[Font]:
        """Every face of every font that the game names."""
        return list(dict.fromkeys(font for family in self.fonts.values() for font in family.all_faces))

    def _read_family(self, record: FontKeys) -> Family:
        files = {"regular": record.regular, "bold": record.bold, "italic": record.italic}
        files["bold-italic"] = record.bold_italic

        def face(name: str, **axes: float) -> Font:
            return self._open(files[name] or "", record.pos(name), record.axes | axes)

        def varied(name: str, **axes: float) -> Font | None:
            return face(name, **axes) if name in record and axes.keys() <= face(name).axis_ranges.keys() else None

        regular = face("regular")
        if unknown := record.axes.keys() - regular.axis_ranges.keys():
            hint = suggest(min(unknown), regular.axis_ranges, "axes")
            raise error(f"the font has no axis {quoted(min(unknown))}", record.pos("axes"), hint)
        heavy = {"wght": max(_BOLD, record.axes.get("wght", 0) + 200)}
        slant = {"ital": 1.0} if "ital" in regular.axis_ranges else {"slnt": -12.0}
        bold = face("bold", **heavy) if "bold" in record else varied("regular", **heavy)
        italic = face("italic") if "italic" in record else varied("regular", **slant)
        both = face("bold-italic", **heavy) if "bold-italic" in record else varied("italic", **heavy)
        if both is None and "italic" not in record:
            both = varied("regular", **heavy, **slant)
        named = [self.family(name, record.pos("fallback")) for name in record.fallback]
        fallback = [*named, *(f for family in named for f in family.fallback), default_family()]
        return Family(regular, bold, italic, both, tuple(dict.fromkeys([*fallback, *default_family().fallback])))

    def _open(self, name: str, pos: Pos, axes: dict[str, float]) -> Font:
        path = self._workspace.find(name, pos)
        data = self._workspace.read(path, pos)
        font = open_font(data)
        if not font.glyph_count or not font.tables & {"glyf", "CFF ", "CFF2"}:
            raise error(f"{quoted(name)} is not a font with outlines", pos, "use a TTF or OTF file; unpack WOFF first")
        if "wght" in font.axis_ranges:
            axes = {"wght": 400.0} | axes  # many variable fonts start at their thinnest
        ranges = font.axis_ranges
        held = {tag: min(max(value, ranges[tag][0]), ranges[tag][1]) for tag, value in axes.items() if tag in ranges}
        font = open_font(data, tuple(sorted(held.items())))
        try:
            font.subset(())
        except RuntimeError:
            raise error(f"the font {quoted(name)} is damaged", pos, "get a fresh copy of the file") from None
        self.font_files[font] = path
        return font
