"""Gives the characters of SVG text their glyphs, in reading order."""

from __future__ import annotations

import itertools
import unicodedata
from dataclasses import dataclass, field

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.geometry import Matrix, Path, Rect, rectangle, scale, transformed, translate
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.tree import SvgElement
from cutsheet.text.direction import embedding_levels, left_to_right
from cutsheet.text.fallback import FontStack, StyledFont

_LINES = {"underline": 0.1, "line-through": -0.3, "overline": -0.8}  # ems below the baseline
_SMALL_CAPS = 0.75

Style = dict[str, str]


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
