"""A game's named colours, fonts and icons."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cutsheet.definition.colors import COLOR
from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.keys import FONT_KEYS
from cutsheet.definition.schema import Record, as_map, read_record, text_of
from cutsheet.definition.yamltree import Map, Node, from_python
from cutsheet.diagnostics import Pos, Report, error, quoted, suggest
from cutsheet.files import Workspace
from cutsheet.font import Font, open_font
from cutsheet.scene import Color
from cutsheet.text.family import Family, default_family

_FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_BOLD = 700.0


def named_entries(sources: Sequence[Record], key: str, report: Report) -> Iterator[tuple[str, Node]]:
    """The entries under `key` in each theme file and then in the game."""
    for source in sources:
        if key in source:
            entries: dict[str, Node] = {}
            with report.catching():
                entries = as_map(source[key], f"`{key}`").entries
            yield from entries.items()


class Theme:
    def __init__(self, sources: Sequence[Record], workspace: Workspace, scope: Scope, report: Report) -> None:
        self._workspace = workspace
        self.colors: dict[str, Color] = {}
        self.icons: dict[str, tuple[str, Pos]] = {}  # a file's name, and where it is named
        self.fonts: dict[str, Family] = {"sans": default_family()}
        self.font = default_family()
        assert COLOR.parse
        for name, node in named_entries(sources, "colors", report):
            with report.catching(node.pos):
                self.colors[name] = COLOR.parse(expand(node, scope)).resolve(self.colors)
        for name, node in named_entries(sources, "icons", report):
            with report.catching(node.pos):
                self.icons[name] = text_of(expand(node, scope)), node.pos
                workspace.find(*self.icons[name])
        for name, node in named_entries(sources, "fonts", report):
            self.fonts[name] = default_family()  # if it fails, text that names it is still checked
            with report.catching(node.pos):
                spec = node if isinstance(node, Map) else from_python({"regular": node}, node.pos)
                record = read_record(spec, FONT_KEYS, f"the font {quoted(name)}", scope, report)
                if "regular" in record:
                    self.fonts[name] = self._read_family(record)
        for source in sources:
            if "font" in source:
                with report.catching():
                    self.font = self.family(source["font"], source.pos("font"))

    def family(self, name: str, pos: Pos) -> Family:
        """The font of that name, or in that file."""
        if name not in self.fonts:
            if not name.lower().endswith(_FONT_SUFFIXES):
                hint = suggest(name, self.fonts, "fonts") + " (installed fonts are never used: name a file in `fonts`)"
                raise error(f"unknown font {quoted(name)}", pos, hint)
            spec = from_python({"regular": name}, pos)
            assert isinstance(spec, Map)
            self.fonts[name] = self._read_family(Record(FONT_KEYS, spec, {"regular": name}))
        return self.fonts[name]

    @property
    def label_font(self) -> Family:
        """The bundled font, with the game's behind it, for our own text that quotes the game's."""
        return replace(default_family(), fallback=tuple(f for font in self.fonts.values() for f in font.with_fallback))

    def _read_family(self, record: Record) -> Family:
        def face(key: str, **axes: float) -> Font:
            return self._open(record[key], record.pos(key), record["axes"] | axes)

        def varied(key: str, **axes: float) -> Font | None:
            return face(key, **axes) if key in record and axes.keys() <= face(key).axis_ranges.keys() else None

        regular = face("regular")
        if unknown := record["axes"].keys() - regular.axis_ranges.keys():
            hint = suggest(min(unknown), regular.axis_ranges, "axes")
            raise error(f"the font has no axis {quoted(min(unknown))}", record.pos("axes"), hint)
        heavy = {"wght": max(_BOLD, record["axes"].get("wght", 0) + 200)}
        slant = {"ital": 1.0} if "ital" in regular.axis_ranges else {"slnt": -12.0}
        bold = face("bold", **heavy) if "bold" in record else varied("regular", **heavy)
        italic = face("italic") if "italic" in record else varied("regular", **slant)
        both = face("bold-italic", **heavy) if "bold-italic" in record else varied("italic", **heavy)
        if both is None and "italic" not in record:
            both = varied("regular", **heavy, **slant)
        named = [self.family(name, record.pos("fallback")) for name in record["fallback"]]
        fallback = [*named, *(f for family in named for f in family.fallback), default_family()]
        return Family(regular, bold, italic, both, tuple(dict.fromkeys([*fallback, *default_family().fallback])))

    def _open(self, name: str, pos: Pos, axes: dict[str, float]) -> Font:
        data = self._workspace.read(self._workspace.find(name, pos), pos)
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
        return font
