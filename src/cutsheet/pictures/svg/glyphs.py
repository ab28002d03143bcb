"""Chooses fonts for SVG text, and gives its characters their glyphs, in reading order."""

import itertools
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import uharfbuzz as hb

from cutsheet.core.diagnostics import error, quoted, suggest
from cutsheet.core.font import Font, open_font
from cutsheet.core.geometry import Matrix, Path, Rect, rectangle, scale, transformed, translate
from cutsheet.core.grouping import group_by
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.tree import SvgElement
from cutsheet.pictures.svg.walk import Style
from cutsheet.text.direction import embedding_levels, left_to_right
from cutsheet.text.fonts import FontStack, StyledFont, default_family

_GENERIC = {"sansserif", "sans", "serif", "monospace", "cursive", "fantasy", "systemui", "uisansserif"}
_LINES = {"underline": 0.1, "line-through": -0.3, "overline": -0.8}  # ems below the baseline
_SMALL_CAPS = 0.75


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


@lru_cache(maxsize=64)
def _style(font: Font) -> tuple[float, bool]:
    """The font's weight, and whether it is italic."""
    probe = hb.Font(hb.Face(font.data))
    probe.set_variations(dict(font.axes))
    italic = probe.get_style_value(hb.StyleTag.ITALIC) or probe.get_style_value(hb.StyleTag.SLANT_ANGLE)
    return probe.get_style_value(hb.StyleTag.WEIGHT), bool(italic)


class Faces:
    """Chooses among the game's fonts and the bundled ones as CSS would. Installed fonts are never used."""

    def __init__(self, fonts: Sequence[Font], unloaded: Collection[str]) -> None:
        """`unloaded` are families that the drawing declares with @font-face. No other font may replace them."""
        sans = default_family()
        self._fonts = list(dict.fromkeys([*fonts, *sans.all_faces]))
        self._unloaded = {_key(name) for name in unloaded}
        self._sans = _key(sans.regular.family_name)
        self._families = group_by(self._fonts, lambda font: _key(font.family_name))
        self._chosen: dict[tuple[str, float, bool], FontStack] = {}

    def choose(self, families: str, weight: float, italic: bool) -> FontStack:
        """A face of each family that may serve a `font-family` list, the best first."""
        key = (families, weight, italic)
        if key not in self._chosen:
            named = self._named([name.strip(" '\"") for name in families.split(",")[:50]])
            groups = [*named, self._families[self._sans], *self._families.values()]
            self._chosen[key] = FontStack(_nearest(group, weight, italic) for group in groups)
        return self._chosen[key]

    def _named(self, names: list[str]) -> list[list[Font]]:
        found: list[list[Font]] = []
        for key in map(_key, names):
            # Illustrator names a face by its PostScript name.
            exact = [font for font in self._fonts if _key(font.name) == key]
            if group := self._families.get(self._sans if key in _GENERIC else key, exact):
                found.append(group)
            elif key in self._unloaded and not found:
                break
        if not found:
            hint = suggest(names[0], {font.family_name for font in self._fonts}, "fonts")
            remedy = f"convert the text to paths, export a PNG, or in a YAML game add the font under `fonts`; {hint}"
            on_page = f"convert the text to paths, export a PNG, or add the font under `fonts`; {hint}"
            raise error(f"the font {quoted(names[0])} is not one of the game's", remedy=remedy, on_page=on_page)
        return found


def _nearest(fonts: list[Font], weight: float, italic: bool) -> StyledFont:
    font = min(fonts, key=lambda font: (_style(font)[1] != italic, abs(_style(font)[0] - weight)))
    if "wght" in font.axis_ranges:
        low, high = font.axis_ranges["wght"]
        font = open_font(font.data, tuple(sorted((dict(font.axes) | {"wght": min(high, max(low, weight))}).items())))
    has_weight, has_italic = _style(font)
    return StyledFont(font, weight >= 600 > has_weight, italic and not has_italic)


@dataclass(eq=False)
class SvgText:
    """An SVG `text` element, or a `tspan` or `textPath` within one."""

    style: Style
    faces: FontStack
    paint: SvgElement  # carries its attributes, and those of the spans round it
    track: SvgElement | None  # the textPath that it is on
    rise: float

    @property
    def size(self) -> float:
        return float(self.style.get("font-size", values.FONT_SIZE))

    def length(self, name: str) -> float:
        return values.length(self.style.get(name, ""), self.size, self.size) or 0.0


@dataclass(eq=False)
class Character:
    text: str
    span: SvgText
    place: dict[str, float] = field(default_factory=dict)
    outline: Path = ()  # of the cluster that it starts, from its own origin
    advance: float = 0.0


def shaped(chunk: list[Character]) -> list[Character]:
    """Give the characters their outlines and advances. They are returned from left to right."""
    start = chunk[0].place
    chunk[0].place = {name: value for name, value in start.items() if name not in ("x", "y")}

    def kind(entry: tuple[Character, int]) -> tuple[SvgText, StyledFont, bool, int]:
        character, level = entry
        small = character.span.style.get("font-variant") == "small-caps" and character.text.islower()
        return character.span, _face(character), small, level

    runs = []
    for (span, face, small, level), group in itertools.groupby(zip(chunk, _levels(chunk), strict=True), kind):
        run = [character for character, _ in group]
        _shape(run, span, face, small, level % 2 == 1)
        runs.append((level, run[::-1] if level % 2 else run))
    ordered = [character for _, run in left_to_right(runs, lambda run: run[0]) for character in run]
    ordered[0].place |= {name: start[name] for name in ("x", "y") if name in start}
    return ordered


def _levels(chunk: list[Character]) -> list[int]:
    """Each character's level in Unicode's bidirectional algorithm. Odd ones run from right to left."""
    text, base = "".join(c.text[0] for c in chunk), int(chunk[0].span.style.get("direction") == "rtl")
    if not base and not {"R", "AL"} & set(map(unicodedata.bidirectional, text)):
        return [0] * len(chunk)
    # A joiner counts as a neutral character here, and so does not take the level of its letter.
    return embedding_levels("".join("!" if unicodedata.bidirectional(c) == "BN" else c for c in text), base)[1]


def _face(character: Character) -> StyledFont:
    letter, faces = character.text[0], character.span.faces
    if not faces.missing_from(letter):
        return faces.pick(letter)
    remedy = "add a font that has it under `fonts`, or convert the text to paths"
    raise error(f"no font has the character {quoted(letter)} (U+{ord(letter):04X})", remedy=remedy)


def _shape(run: list[Character], span: SvgText, face: StyledFont, small: bool, rtl: bool) -> None:
    """Each cluster of glyphs goes to the first of its characters."""
    texts = [character.text.upper() if small else character.text for character in run]
    owners = [character for character, text in zip(run, texts, strict=True) for _ in text]
    size = span.size * (_SMALL_CAPS if small else 1.0)
    if not size:
        return
    word = face.font.shape("".join(texts), rtl, span.length("letter-spacing") / size)
    starts = [index for index, glyph in enumerate(word.glyphs) if glyph.text]
    clusters = [word.glyphs[a:b] for a, b in itertools.pairwise([*starts, len(word.glyphs)])]
    edges = [0.0, *(cluster[-1 if rtl else 0].x for cluster in clusters[1:]), word.advance]
    drop = _baseline(span, face) * span.size - span.rise
    at = 0
    for index in reversed(range(len(clusters))) if rtl else range(len(clusters)):
        character, left = owners[at], edges[index] * size - owners[at].advance
        at += len(clusters[index][0].text)
        for glyph in clusters[index]:
            place = scale(size).then(translate(glyph.x * size - left, glyph.y * size + drop))
            character.outline += transformed(_glyph_outline(face, glyph.id), place)
        character.advance += (edges[index + 1] - edges[index]) * size
        if character.text == " ":
            character.advance += span.length("word-spacing")
        for name in sorted(_LINES.keys() & span.style.get("text-decoration", "").split()):
            line = Rect(0, drop + _LINES[name] * span.size, character.advance, span.size / 18)
            character.outline += rectangle(line)


def _glyph_outline(face: StyledFont, glyph: int) -> Path:
    path = face.font.outline(glyph)
    if face.embolden:  # struck twice, since the text may need its stroke for itself
        path += transformed(path, translate(0.035, 0))
    return transformed(path, Matrix(c=-0.21)) if face.slant else path


def _baseline(span: SvgText, face: StyledFont) -> float:
    """How far below its position the text is set, in ems."""
    font, name = face.font, span.style.get("alignment-baseline", "auto")
    name = span.style.get("dominant-baseline", "") if name in ("auto", "baseline") else name
    if name == "middle":
        return -font.glyph_box(font.shape("x").glyphs[0].id).y / 2
    shares = {
        "central": (font.ascent - font.descent) / 2,
        "hanging": 0.8 * font.ascent,
        "mathematical": font.ascent / 2,
    }
    if name.endswith(("before-edge", "text-top")):
        return font.ascent
    return -font.descent if name.endswith(("after-edge", "text-bottom", "ideographic")) else shares.get(name, 0.0)
