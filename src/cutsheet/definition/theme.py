"""A game's named colours, fonts and icons, and the keys that give them in a theme file or in the game itself."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cutsheet.core.diagnostics import Pos, Report, error, quoted, readable_name, suggest
from cutsheet.core.files import Workspace
from cutsheet.core.font import Font, is_incomplete, open_font
from cutsheet.core.scene import Color
from cutsheet.definition.colors import parse_color
from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.glossary import (
    Keyword,
    ReadKeywordFile,
    merged_keys,
    read_keyword,
    with_capitals,
    written_keywords,
)
from cutsheet.definition.house_style import plain_style
from cutsheet.definition.keys import Key, Record, as_map, key, required
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.naming import column_name
from cutsheet.definition.types import TEXT, choice, list_of, map_of, number, text_of, tree
from cutsheet.definition.yamltree import Map, Node, Scalar, from_python, items_of, read_yaml
from cutsheet.pictures.names import IMAGE_SUFFIXES, SVG_SUFFIXES, split_name
from cutsheet.text.fonts import Family, default_family

MARKUP = choice("basic", "rich", "none")
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_BOLD = 700.0


class ThemeKeys(Record):
    colors = key(tree("mapping of colours", {"type": "object"}), "Named colours.")
    fonts = key(tree("mapping of fonts", {"$ref": "#/$defs/fonts"}), "Named fonts: each a file, or font keys.")
    font = key(
        TEXT, "The name of the font that text has unless it says otherwise.", shown=usual("Main font", control="font")
    )
    icons = key(
        tree("mapping of files, a folder, or a list of these", {"type": ["object", "string", "array"]}),
        "Pictures for `{name}` in text and `icon` nodes. In a folder, each has the name of its file.",
    )
    markup = key(
        MARKUP,
        "`rich` adds spans, lists and more to text. `none` prints all as typed. Without it, `basic`.",
        shown=rare("Formatting marks", tip="Which marks in texts make bold, lists and the like."),
    )
    keywords = key(
        tree("mapping of keywords, a file, or a list of these", {"$ref": "#/$defs/keywords"}),
        "Whole words, each with its style or with keyword keys. A spreadsheet has those as columns, after `keyword`.",
    )
    styles = key(tree("mapping of styles", {"$ref": "#/$defs/styles"}), "Named sets of node keys.")
    templates = key(tree("mapping of templates", {"$ref": "#/$defs/templates"}), "Templates that need no file.")


class FontKeys(Record):
    regular = required(TEXT, "A TTF or OTF file. A variable font gives its own bold and italic.")
    bold = key(TEXT, "The bold file. Without one, bold is imitated.")
    italic = key(TEXT, "The italic file. Without one, italic is imitated.")
    bold_italic = key(TEXT, "The bold italic file.")
    axes = key(map_of(number(-10_000, 10_000)), "Settings of a variable font, such as `{wght: 500, wdth: 80}`.", {})
    fallback = key(list_of(TEXT, 20), "Files, or names of earlier fonts, to try for missing characters.", ())


def is_game(content: Map) -> bool:
    """Whether a file that is named for its rules, theme or keywords is a whole game."""
    return "components" in content.entries and (content.pos.file.stem == "game" or "rules" in content.entries)


def read_themes(name: str, pos: Pos, workspace: Workspace, seen: set[Path] | None = None) -> Iterator[Node]:
    """A theme file. A whole game gives the themes that it names and then its own theme keys, unless it was `seen`."""
    workspace.borrow(name, pos)
    content, seen = read_yaml(name, pos, workspace), set() if seen is None else seen
    if not isinstance(content, Map) or not is_game(content):
        yield content
    elif content.pos.file not in seen:
        seen.add(content.pos.file)
        for file in items_of(content.entries.get("theme", Scalar("", pos))):
            if isinstance(file, Scalar) and file.text:
                yield from read_themes(file.text, file.pos, workspace, seen)
        own = {key: node for key, node in content.entries.items() if key in ThemeKeys.keys}
        yield replace(content, entries=own, key_pos={key: content.key_pos[key] for key in own})


def named_entries(themes: Sequence[ThemeKeys], section: Key[Node | None], report: Report) -> Iterator[tuple[str, Node]]:
    """The entries of one section, such as `ThemeKeys.colors`, in each theme file and then in the game."""
    for theme in themes:
        if section.name in theme:
            entries: dict[str, Node] = {}
            with report.catching():
                entries = as_map(theme.node.entries[section.name], f"`{section.name}`").entries
            yield from entries.items()


class Theme:
    def __init__(
        self,
        themes: Sequence[ThemeKeys],
        workspace: Workspace,
        scope: Scope,
        report: Report,
        language: str,
        read_keywords: ReadKeywordFile,
    ) -> None:
        self._workspace = workspace
        self.colors: dict[str, Color] = {}
        self.icons: dict[str, tuple[str, Pos]] = {}  # a file's name, and where it is named
        self.fonts: dict[str, Family] = {"sans": default_family()}
        self.font = default_family()
        self.markup = next((theme.markup for theme in reversed(themes) if theme.markup), "basic")
        self.font_files: dict[Font, Path] = {}  # of those that are not bundled
        for name, node in named_entries(themes, ThemeKeys.colors, report):
            with report.catching(node.pos):
                self.colors[name] = parse_color(expand(node, scope)).resolve(self.colors)
        for icons in (theme.icons for theme in themes if theme.icons is not None):
            for node in items_of(icons):
                with report.catching(node.pos):
                    self._read_icons(node, scope, report)
        self.written_keywords: dict[str, list[Node]] = {}  # each word's entries, even if they have mistakes
        words = self._read_glossary(themes, scope, language, read_keywords, report)
        self.glossary: Sequence[Keyword] = tuple(with_capitals([each for each in words if not each.only_translates]))
        renamed = (keyword for keyword in words if "name" in keyword.settings.translated)
        self.translated_words = {column_name(keyword.word): keyword.name for keyword in renamed}
        self.keywords = {form: keyword.styles for keyword in self.glossary for form in keyword.forms}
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

    @property
    def keyword_names(self) -> dict[str, str]:
        """As they are printed, by their words."""
        return {keyword.word: keyword.name for keyword in self.glossary}

    def family(self, name: str, pos: Pos) -> Family:
        """The font of that name, or in that file."""
        if name not in self.fonts:
            if not name.lower().endswith(_FONT_SUFFIXES):
                hint = suggest(name, self.fonts, "fonts") + " (installed fonts are never used: "
                remedy, on_page = hint + "name a file in `fonts`)", hint + "choose “Add a font”)"
                raise error(f"unknown font {quoted(name)}", pos, remedy, on_page)
            self.fonts[name] = self._read_family(FontKeys(Map({}, pos, {}), {"regular": name}))
        return self.fonts[name]

    def _read_icons(self, node: Node, scope: Scope, report: Report) -> None:
        if isinstance(node, Scalar):
            folder = self._workspace.find_folder(text_of(expand(node, scope)), node.pos)
            self.icons |= _icons_in(self._workspace.listing(folder), node.pos, report)
            return
        for name, file in as_map(node, "`icons`").entries.items():
            with report.catching(file.pos):
                self.icons[name] = text_of(expand(file, scope)), file.pos
                self._workspace.find(split_name(self.icons[name][0])[0], file.pos)

    def _read_glossary(
        self, themes: Sequence[ThemeKeys], scope: Scope, language: str, read_file: ReadKeywordFile, report: Report
    ) -> tuple[Keyword, ...]:
        styles = [name for name, _ in named_entries(themes, ThemeKeys.styles, Report())]
        glossary: list[Keyword] = []
        for section in (theme.keywords for theme in themes if theme.keywords is not None):
            for word, node in written_keywords(section, read_file, report):
                self.written_keywords.setdefault(word, []).append(node)
        for word, entries in self.written_keywords.items():
            with report.catching(merged_keys(entries).key_pos.get("style", entries[-1].pos)):
                keyword = read_keyword(word, entries, scope, language, report)
                for name in (name for name in keyword.styles if name not in styles):
                    plain_style(name, self.colors, styles)
                glossary.append(keyword)
        return tuple(glossary)

    @property
    def renamed(self) -> dict[str, str]:
        """The translated name of each keyword, by those of its forms that only the game's own language has."""
        return {form: each.name for each in self.glossary for form in each.own_forms if form not in self.keywords}

    @property
    def label_font(self) -> Family:
        """The bundled font, with the game's behind it, for our own text that quotes the game's."""
        families = (family for font in self.fonts.values() for family in font.with_fallback)
        return replace(default_family(), fallback=tuple(f for f in families if f.regular.has_outlines))

    @property
    def all_fonts(self) -> list[Font]:
        """Every face with outlines, of every font that the game names."""
        faces = (font for family in self.fonts.values() for font in family.all_faces)
        return list(dict.fromkeys(font for font in faces if font.has_outlines))

    def _read_family(self, record: FontKeys) -> Family:
        def face(name: str, **axes: float) -> Font:
            return self._open(str(record.given[name]), record.pos(name), record.axes | axes)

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
        if is_incomplete(data):
            raise error(
                f"the font {quoted(name)} is damaged: a part of it is missing", pos, "get a fresh copy of the file"
            )
        if not font.glyph_count or not (font.has_outlines or font.is_colored):
            raise error(f"{quoted(name)} is not a font with outlines", pos, "use a TTF or OTF file; unpack WOFF first")
        if "wght" in font.axis_ranges:
            axes = {"wght": 400.0} | axes  # many variable fonts start at their thinnest
        ranges = font.axis_ranges
        held = {tag: min(max(value, ranges[tag][0]), ranges[tag][1]) for tag, value in axes.items() if tag in ranges}
        font = open_font(data, tuple(sorted(held.items())))
        try:
            if font.has_outlines:
                font.subset(())
        except RuntimeError:
            raise error(f"the font {quoted(name)} is damaged", pos, "get a fresh copy of the file") from None
        self.font_files[font] = path
        return font


def _icons_in(files: Sequence[Path], pos: Pos, report: Report) -> dict[str, tuple[str, Pos]]:
    """Each picture under the name of its file. Of two with one name, a drawing comes first."""
    pictures = [file for file in files if file.suffix.lower() in IMAGE_SUFFIXES and not file.name.startswith(".")]
    icons: dict[str, tuple[str, Pos]] = {}
    for file in sorted(pictures, key=lambda file: file.suffix.lower() not in SVG_SUFFIXES):
        name = unicodedata.normalize("NFC", readable_name(file.stem))
        if name in icons:
            message = f"the icon {quoted(name)} is {icons[name][0]}, and {file.name} is not used"
            report.warn(message, pos, "rename or remove one of them")
        icons.setdefault(name, (file.name, Pos(file)))
    if not icons:
        report.warn("this folder of icons has no pictures", pos, "put an SVG or PNG file in it for each icon")
    return icons
