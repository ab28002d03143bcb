"""The figures in an SVG file: each path or basic shape, with its transforms and styles worked out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path as File
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, error, quoted, suggest
from cutsheet.core.geometry import (
    IDENTITY,
    Matrix,
    Path,
    Rect,
    scale,
    transformed,
    translate,
)
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.css import Cascade
from cutsheet.pictures.svg.links import fix_size, is_shown
from cutsheet.pictures.svg.shapes import shape_path
from cutsheet.pictures.svg.tree import MAX_DEPTH, Parser, SvgElement
from cutsheet.pictures.svg.validate import SHAPES, validate

MAX_SEGMENTS = 20_000
SIMPLIFY = "give the outline a file of its own, or simplify it (in Inkscape, Path > Simplify)"

_GROUPS = ("g", "a", "switch", "svg", "symbol")
_STYLE = {"fill": "black", "stroke": "none", "fill-rule": "nonzero", "fill-opacity": "1", "visibility": "visible"}
_PAPER_UNITS = ("mm", "cm", "in", "pt", "pc")


class SvgFigure(NamedTuple):
    path: Path
    pos: Pos
    fill: str  # a colour such as `#ffffff`, other words for a gradient or a pattern, or empty for none
    stroked: bool
    even_odd: bool
    clips: tuple[Path, ...]
    masked: bool

    def moved(self, matrix: Matrix) -> SvgFigure:
        clips = tuple(transformed(clip, matrix) for clip in self.clips)
        return self._replace(path=transformed(self.path, matrix), clips=clips)


class Artwork(NamedTuple):
    """In the file's own units."""

    figures: list[SvgFigure]
    page: Rect | None
    unit: float | None  # in millimetres, if the file gives its size in a unit of paper


def read_artwork(data: bytes, file: File, chosen: str, pos: Pos) -> Artwork:
    """All that shows, or else the element whose id is `chosen`, even on a hidden layer. The file is named at `pos`."""
    root = Parser().parse(data, file)
    Cascade().apply(root)
    on_paper = root.get("width", "").strip().endswith(_PAPER_UNITS)
    try:
        width, _ = fix_size(root)
        page = Rect(*values.numbers(root.attrib["viewBox"]))
    except GameError:  # an outline needs no page
        width, page = 0.0, None
    walker = _Walker(root, page or Rect(0, 0, 100, 100))
    if chosen and chosen not in walker.ids:
        raise error(f"{file.name} has nothing with the id {quoted(chosen)}", pos, suggest(chosen, walker.ids, "ids"))
    figures = list(walker.figures(walker.ids[chosen] if chosen else root))
    return Artwork(figures, page, width * values.PX / page.width if page and on_paper else None)


class _State(NamedTuple):
    matrix: Matrix = IDENTITY
    style: Mapping[str, str] = _STYLE
    clips: tuple[Path, ...] = ()
    masked: bool = False
    depth: int = 0


class _Walker:
    def __init__(self, root: SvgElement, page: Rect) -> None:
        self._root, self._page, self._spent = root, page, 0
        self._parents = {child: node for node in root.walk() for child in node.children}
        self.ids = {node.attrib["id"]: node for node in list(root.walk())[::-1] if "id" in node.attrib}

    def figures(self, node: SvgElement) -> Iterator[SvgFigure]:
        return self._drawn(node, self._round(node))

    def _round(self, node: SvgElement) -> _State:
        """What an element has from those that it stands in."""
        parent = self._parents.get(node)
        return _State() if parent is None else self._within(parent, self._round(parent))

    def _drawn(self, node: SvgElement, outer: _State, use: SvgElement | None = None) -> Iterator[SvgFigure]:
        if node.tag not in (*SHAPES, *_GROUPS, "use"):
            return
        self._spend(1, node)
        state = self._within(node, outer, use)
        if node.tag in SHAPES:
            yield from self._figure(node, state)
        elif node.tag == "use":
            if (target := self._target(node, node.get("href", ""))).get("display") != "none":
                yield from self._drawn(target, state, node)
        else:
            shown = [child for child in node.children if is_shown(child) and child.get("opacity") != "0"]
            for child in shown[:1] if node.tag == "switch" else shown:
                yield from self._drawn(child, state)

    def _within(self, node: SvgElement, outer: _State, use: SvgElement | None = None) -> _State:
        if outer.depth > MAX_DEPTH:
            raise error("this part of the drawing holds a copy of itself", node.pos, "delete the copy")
        if (own := values.transform(node.get("transform", ""))) is None or self._has_origin(node):
            raise error("this transform cannot be read", node.pos, "save the file again as plain SVG")
        matrix, clips = own.then(outer.matrix), outer.clips
        if node.tag in ("use", "svg") and node is not self._root:
            matrix = translate(self._length(node, "x"), self._length(node, "y")).then(matrix)
        if (link := node.get("clip-path", "")).startswith("url("):
            clips += self._clip(self._target(node, link[4:].strip(" )'\"")), _State(matrix, depth=outer.depth + 1))
        if node.tag in ("svg", "symbol") and node is not self._root:
            matrix = self._viewport(node, use).then(matrix)
        style = {name: old if (new := node.get(name, old)) == "inherit" else new for name, old in outer.style.items()}
        return _State(matrix, style, clips, outer.masked or node.get("mask", "none") != "none", outer.depth + 1)

    def _clip(self, clip: SvgElement, state: _State) -> tuple[Path, ...]:
        if clip.get("clipPathUnits") == "objectBoundingBox":
            raise error("an outline cannot have this clip", clip.pos, "release it, and cut the shape itself to fit")
        inner = self._within(clip, state)
        figures = [figure for child in clip.children for figure in self._drawn(child, inner)]
        return (tuple(segment for figure in figures for segment in figure.path),)

    def _viewport(self, node: SvgElement, use: SvgElement | None) -> Matrix:
        box = values.numbers(node.get("viewBox", ""))
        if len(box) != 4 or min(box[2:]) <= 0:
            return IDENTITY
        sized = [
            next((n for n in (use, node) if n is not None and side in n.attrib), None) for side in ("width", "height")
        ]
        width = self._page.width if sized[0] is None else self._length(sized[0], "width")
        height = self._page.height if sized[1] is None else self._length(sized[1], "height")
        view, port = Rect(*box), Rect(0, 0, width, height)
        if node.get("preserveAspectRatio") != "none":
            port = port.fitted(view.width / view.height)
        zoom = scale(port.width / view.width, port.height / view.height)
        return translate(-view.x, -view.y).then(zoom).then(translate(port.x, port.y))

    def _figure(self, node: SvgElement, state: _State) -> Iterator[SvgFigure]:
        style, path = state.style, self._path(node)
        self._spend(len(path), node)
        if len(path) > 1 and style["visibility"] == "visible":
            fill = values.color(style["fill"]) or style["fill"].strip()
            clear = fill == "none" or fill.endswith(",0)") or values.numbers(style["fill-opacity"]) == [0]
            stroked, even_odd = style["stroke"] != "none", style["fill-rule"] == "evenodd"
            fill = "" if clear or node.tag == "line" else fill
            yield SvgFigure(
                transformed(path, state.matrix), node.pos, fill, stroked, even_odd, state.clips, state.masked
            )

    def _path(self, node: SvgElement) -> Path:
        validate(SvgElement(node.tag, {k: v for k, v in node.items() if k in ("d", "points")}, node.pos))
        return shape_path(node, self._length)

    def _length(self, node: SvgElement, name: str) -> float:
        text, whole = node.get(name, "0"), self._page.height if "y" in name or name == "height" else self._page.width
        if (length := values.length("0" if text == "auto" else text, whole)) is None:
            raise error(f"{name}={quoted(text)} on <{node.tag}> is not a length", node.pos, "write a plain number")
        return length

    def _target(self, node: SvgElement, address: str) -> SvgElement:
        if not address.startswith("#") or address[1:] not in self.ids:
            message = f"<{node.tag}> refers to {quoted(address)}, which is not in this file"
            raise error(message, node.pos, "mend or delete it")
        return self.ids[address[1:]]

    @staticmethod
    def _has_origin(node: SvgElement) -> bool:
        origin = node.get("transform-origin", "0")
        return "transform" in node.attrib and set(values.numbers(origin)) != {0}

    def _spend(self, segments: int, node: SvgElement) -> None:
        self._spent += segments
        if self._spent > MAX_SEGMENTS:
            raise error(f"this drawing has more than {MAX_SEGMENTS:,} points", Pos(node.pos.file), SIMPLIFY)
