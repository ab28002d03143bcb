"""Replaces text by its outlines, so that a drawing needs no font and looks the same in every format."""

import bisect
import itertools
import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Report, error, quoted
from cutsheet.core.font import Font
from cutsheet.core.geometry import Matrix, Rect, heading, polylines, rotate, scale, transformed, translate
from cutsheet.core.path_data import path_until_fault
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.css import TEXT_PROPERTIES
from cutsheet.pictures.svg.glyphs import Character, Faces, SvgText, shaped
from cutsheet.pictures.svg.tree import SvgElement
from cutsheet.pictures.svg.walk import Style, inherited
from cutsheet.text.fonts import FontStack

_PLACES = ("x", "y", "dx", "dy", "rotate")
_NOT_PAINT = TEXT_PROPERTIES | {*_PLACES, "href", "textLength", "lengthAdjust", "startOffset", "side"}
_WEIGHTS = {"bold": "700", "bolder": "700", "lighter": "300"}


class _Range(NamedTuple):
    """The characters within an element."""

    node: SvgElement
    span: SvgText
    characters: slice


class Outliner:
    def __init__(self, fonts: Sequence[Font], unloaded: Collection[str], page: Rect, report: Report) -> None:
        self._faces, self._report = Faces(fonts, unloaded), report
        self._wholes = {"x": page.width, "dx": page.width, "y": page.height, "dy": page.height, "rotate": 0.0}

    def outline(self, node: SvgElement, style: Style, clipping: bool = False) -> None:
        """Convert every text at or below `node`."""
        if node.tag == "text":
            with self._report.catching(node.pos):
                self._replace(node, style, clipping)
            return
        style = inherited(style, node, TEXT_PROPERTIES)
        for child in node.children:
            self.outline(child, style, node.tag == "clipPath")

    def _replace(self, text: SvgElement, style: Style, clipping: bool) -> None:
        characters: list[Character] = []
        ranges: list[_Range] = []
        outermost = SvgText(style, FontStack(()), SvgElement("path", {}, text.pos), track=None, rise=0.0)
        self._collect(text, outermost, characters, ranges)
        if characters and characters[-1].text == " " and not _keeps_spaces(characters[-1].span.style):
            characters.pop()
        for node, span, own in ranges:  # inner elements come first, and win
            self._take_places(node, span, characters[own])
        chunks = [shaped(chunk) for chunk in _chunks(characters)]
        for node, span, own in ranges:
            if wanted := values.length(node.get("textLength", ""), self._wholes["x"], span.size):
                _stretch(characters[own], wanted, node.get("lengthAdjust") == "spacingAndGlyphs")
        paths = _paths(_placed(chunks), clipping)
        text.attrib = {name: value for name, value in text.items() if name not in _NOT_PAINT}
        text.tag, text[:] = "g", paths
        if len(paths) == 1 and not {"opacity", "filter", "mask", "clip-path"} & {*paths[0].attrib, *paths[0].links}:
            text.tag, text[:] = "path", []  # a clip may hold a path, but no group
            text.links = {k: v for k, v in text.links.items() if k not in paths[0].attrib} | paths[0].links
            text.attrib.update(paths[0].attrib)

    def _collect(self, node: SvgElement, outer: SvgText, characters: list[Character], ranges: list[_Range]) -> None:
        span, start = self._span(node, outer), len(characters)
        for child, words in [(None, node.text), *((child, child.tail) for child in node.children)]:
            if child is not None:
                self._collect(child, span, characters, ranges)
            for letter in words or "":
                letter = " " if letter in "\t\r\n" else letter
                after_space = not characters or characters[-1].text == " "
                if letter != " " or not after_space or _keeps_spaces(span.style):
                    characters.append(Character(_cased(letter, span.style, after_space), span))
        ranges.append(_Range(node, span, slice(start, len(characters))))

    def _span(self, node: SvgElement, outer: SvgText) -> SvgText:
        style = inherited(outer.style, node, TEXT_PROPERTIES)
        if style.get("writing-mode", "").startswith(("tb", "vertical", "sideways")):
            raise error("vertical text cannot be drawn", node.pos, "convert the text to paths in your editor")
        faces, paint = self._faces_for(node, style), _paint_of(node, outer.paint)
        span = SvgText(style, faces, paint, node if node.tag == "textPath" else outer.track, outer.rise)
        if node.tag != "text" and (shift := node.get("baseline-shift")):
            named = {"super": 0.35 * outer.size, "sub": -0.15 * outer.size}
            span.rise += named.get(shift) or values.length(shift, outer.size, span.size) or 0.0
        return span

    def _faces_for(self, node: SvgElement, style: Style) -> FontStack:
        """An element with no words of its own may name a font that the game lacks."""
        weight = style.get("font-weight", "")
        weight = _WEIGHTS.get(weight, weight if weight.isascii() and weight.isdigit() else "400")[:4]
        italic = style.get("font-style", "").startswith(("italic", "oblique"))
        try:
            return self._faces.choose(style.get("font-family", "sans-serif"), float(weight), italic)
        except GameError:
            if any(words and words.strip() for words in (node.text, *(child.tail for child in node))):
                raise
            return self._faces.choose("sans-serif", float(weight), italic)

    def _take_places(self, node: SvgElement, span: SvgText, characters: list[Character]) -> None:
        for name in _PLACES if node.tag != "textPath" else ():
            written = node.get(name, "").replace(",", " ").split()
            if name == "rotate":
                written += written[-1:] * len(characters)
            for character, value in zip(characters, written, strict=False):
                if (place := values.length(value, self._wholes[name], span.size)) is None:
                    raise error(f"{name}={quoted(value)} cannot be drawn", node.pos, "write a plain number")
                character.place.setdefault(name, place)


def _paint_of(node: SvgElement, outer: SvgElement) -> SvgElement:
    """A path with the paint of the spans round a span, and its own. That of the `text` stays on the `text`."""
    paint = outer.bare_copy()
    if node.tag != "text":
        own = {name: value for name, value in node.items() if name not in _NOT_PAINT and name != "transform"}
        paint.attrib.update(own)
        paint.links = {name: target for name, target in paint.links.items() if name not in own}
        paint.links |= {name: target for name, target in node.links.items() if name != "href"}
    return paint


def _keeps_spaces(style: Style) -> bool:
    return style.get("space") == "preserve" or style.get("white-space", "") in ("pre", "pre-wrap", "break-spaces")


def _cased(letter: str, style: Style, starts_word: bool) -> str:
    case = style.get("text-transform")
    if case == "uppercase" or (case == "capitalize" and starts_word):
        return letter.upper()
    return letter.lower() if case == "lowercase" else letter


def _chunks(characters: list[Character]) -> Iterator[list[Character]]:
    """The stretches that are anchored on their own: each starts at a given position, or with a path."""
    start = 0
    for index, (before, character) in enumerate(itertools.pairwise(characters), 1):
        if "x" in character.place or "y" in character.place or character.span.track is not before.span.track:
            yield characters[start:index]
            start = index
    if characters:
        yield characters[start:]


def _stretch(characters: list[Character], wanted: float, glyphs_too: bool) -> None:
    wide = [character for character in characters if character.advance]
    width = sum(character.advance for character in wide)
    if not glyphs_too:
        for character in wide[:-1]:
            character.advance += (wanted - width) / (len(wide) - 1)
    elif width:
        for character in wide:
            character.outline = transformed(character.outline, scale(wanted / width, 1))
            character.advance *= wanted / width


def _placed(chunks: list[list[Character]]) -> Iterator[tuple[Character, Matrix]]:
    x = y = 0.0
    tracks = {node: _Track(node) for node in {chunk[0].span.track for chunk in chunks} if node is not None}
    for chunk in chunks:
        first, style = chunk[0], chunk[0].span.style
        track = None if first.span.track is None else tracks[first.span.track]
        x, y = first.place.get("x", x), first.place.get("y", y)
        if track:
            x, y = track.start, 0.0
        share = {"middle": 0.5, "end": 1.0}.get(style.get("text-anchor", ""), 0.0)
        width = sum(c.advance + c.place.get("dx", 0.0) for c in chunk) - first.place.get("dx", 0.0)
        shift = width * (1 - share if style.get("direction") == "rtl" else share)
        for character in chunk:
            x, y = x + character.place.get("dx", 0.0), y + character.place.get("dy", 0.0)
            turn, half = rotate(character.place.get("rotate", 0.0)), character.advance / 2
            if track:
                yield character, turn.then(translate(-half, y)).then(track.at(x - shift + half))
            else:
                yield character, turn.then(translate(x - shift, y))
            x += character.advance


class _Track:
    """The line that a textPath follows."""

    def __init__(self, node: SvgElement) -> None:
        self._pos, shape = node.pos, node.links.get("href")
        lines = [] if shape is None else polylines(path_until_fault(_path_data(shape)[:20_000]), values.CURVE_STEPS)
        matrix = Matrix() if shape is None else values.transform(shape.get("transform", "")) or Matrix()
        steps = [step for line in lines for step in itertools.pairwise(map(matrix.apply, line)) if step[0] != step[1]]
        if not steps:
            raise error("this text has no path to follow", node.pos, "put it on a path, or convert it to paths")
        self._steps = [(b, a) for a, b in steps[::-1]] if node.get("side") == "right" else steps
        self._ends = list(itertools.accumulate(math.dist(*step) for step in self._steps))
        self.start = values.length(node.get("startOffset", ""), self._ends[-1]) or 0.0

    def at(self, distance: float) -> Matrix:
        if not 0 <= distance <= self._ends[-1]:
            raise error("this text runs off the end of its path", self._pos, "make it smaller, or the path longer")
        index = bisect.bisect_left(self._ends, distance)
        start, end = self._steps[index]
        return translate(distance - self._ends[index], 0).then(rotate(heading(start, end))).then(translate(*end))


def _path_data(shape: SvgElement) -> str:
    if shape.tag not in ("circle", "ellipse"):
        return shape.get("d", "")
    x, y, rx, ry = (values.length(shape.get(k) or shape.get(k[0], "")) or 0.0 for k in ("cx", "cy", "rx", "ry"))
    return f"M{x + rx} {y}" + "".join(f"A{rx} {ry} 0 0 1 {end} {y}" for end in (x - rx, x + rx))


def _paths(placed: Iterator[tuple[Character, Matrix]], clipping: bool) -> list[SvgElement]:
    """One path for each stretch of like paint."""
    paths = []

    def look(entry: tuple[Character, Matrix]) -> object:
        paint = entry[0].span.paint
        return clipping or (paint.attrib, paint.links)

    for _, group in itertools.groupby((entry for entry in placed if entry[0].outline), look):
        glyphs = list(group)
        first = glyphs[0][0]
        places = 3 - min(2, math.floor(math.log10(max(1e-6, abs(first.span.size)))))
        segments = (s for character, matrix in glyphs for s in transformed(character.outline, matrix))
        path = first.span.paint.bare_copy()
        path.attrib |= {"fill-rule": "nonzero", "clip-rule": "nonzero"}
        path.set("d", "".join(s[0] + values.spell(*s[1:], places=places) for s in segments))
        paths.append(path)
    return paths
