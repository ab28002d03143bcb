"""The keys that give a flat piece its outline."""

import re
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted
from cutsheet.core.files import Workspace
from cutsheet.core.outline import SHAPES, Outline, Polyomino
from cutsheet.core.outline.polyomino import Cell, joined_to
from cutsheet.core.units import MAX_LENGTH
from cutsheet.definition.keys import key
from cutsheet.definition.labels import SHAPE_WORDS, rare, usual
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.sources import Source, TextRange
from cutsheet.definition.types import DISTANCE, Type, choice, text_of
from cutsheet.game.kinds.printed import PrintedKeys, require_one_size, warn_idle
from cutsheet.game.kinds.shaping.silhouette import ShapeDrawing

MAX_CELLS = 2500
_FULL, _EMPTY = "#xX", "._"
_HOW_TO_WRITE_CELLS = 'write each row with # for a cell and . for a gap, and all in quotes: "##. .##"'
_DRAWING = re.compile(r"(.+\.svgz?)(?:#(.*))?", re.IGNORECASE)
_NAMED = choice(*SHAPES, Polyomino.name)
_ROWS_IN_COMMENT = re.compile(r"[ \t]+#(?:[#.][#. ]*)?(?:[,}].*)?$", re.MULTILINE)


def _cells(value: Any) -> frozenset[Cell]:
    """The squares of a polyomino, drawn with characters."""
    text = " ".join(map(text_of, value if isinstance(value, list | tuple) else [value]))
    rows = re.findall(r"[^\s/|,]+", text)
    if wrong := next((mark for row in rows for mark in row if mark not in _FULL + _EMPTY), None):
        raise error(f"{quoted(wrong)} is neither a cell nor a gap", remedy=_HOW_TO_WRITE_CELLS)
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in _FULL]
    if not cells:
        raise error("there are no cells here", remedy=_HOW_TO_WRITE_CELLS)
    if len(cells) > MAX_CELLS:
        raise error(f"{len(cells):,} cells are too many", remedy=f"keep it to {MAX_CELLS:,}")
    joined = joined_to(cells[0], set(cells))
    if loose := next((cell for cell in cells if cell not in joined), None):
        message = f"in {quoted(text)}, cell {loose[0] + 1} of row {loose[1] + 1} is not joined to the first cell"
        raise error(message, remedy="join cells along their sides, and not only at their corners")
    return frozenset(cells)


_CELLS = Type("rows of cells", _cells, {"type": ["string", "array"], "items": {"type": "string"}})


def _shape(value: Any) -> str:
    if _DRAWING.fullmatch(text := text_of(value).strip()):
        return text
    if re.search(r"\.\w+$", text):
        raise error(
            f"{quoted(text)} is not an SVG file", remedy="draw or trace the outline as a path, and save it as SVG"
        )
    return _NAMED.parse(text)


_SHAPE = Type(
    f"{_NAMED.name} or an SVG file", _shape, {"anyOf": [_NAMED.json, {"type": "string", "pattern": r"\.svg"}]}
)


class OutlineKeys(PrintedKeys):
    size = key(
        SIZE,
        "A name, `width x height`, or one length; `landscape` may follow. A hex or an octagon is sized flat to flat, a "
        "triangle by its side, a polyomino by one cell and a drawing by its longer side. It may come from a column.",
        shown=usual("Size", tip="A standard size, or your own, such as 63 x 88mm.", choices={"us-game": "US game"}),
    )
    shape = key(
        _SHAPE,
        "The line that it is cut along. It may come from a column.",
        "rect",
        shown=usual("Shape", control="choice", choices=SHAPE_WORDS),
    )
    cells = key(
        _CELLS,
        'A polyomino\'s rows, such as `"##. .##"`. They may come from a column.',
        shown=rare("Squares", tip="The rows of a piece made of squares, such as ##. .##"),
    )
    hole = key(DISTANCE, "A ring's inner diameter. Without it, 60% of the size.", shown=rare("Hole size"))
    radius = key(DISTANCE, "The radius of a rect's cut corners.", 0.0, shown=usual("Corner radius"))


class OutlineReader:
    """Makes the outlines of one component. Rows with the same keys share one, and each drawing is read once."""

    def __init__(self, kind: str, default_size: str, workspace: Workspace, report: Report) -> None:
        self._kind, self._default_size = kind, default_size
        self._workspace, self._report = workspace, report
        self._drawings: dict[tuple[Path, str], ShapeDrawing] = {}
        self._outlines: dict[object, Outline] = {}

    def read(self, settings: OutlineKeys, row_pos: Pos | None = None) -> Outline:
        """A drawing is looked for beside the row first."""
        if any(name in settings.node.entries and name not in settings for name in ("size", "shape", "cells")):
            raise GameError()  # reported with the keys
        shape = Polyomino.name if settings.cells and "shape" not in settings else settings.shape
        asked = shape, settings.size, settings.cells, settings.hole, settings.radius, row_pos and row_pos.file
        if asked not in self._outlines:
            outline = self._outlines[asked] = self._outline(shape, settings, row_pos)
            if settings.radius and not outline.radius:
                why = "only a rect can have its corners rounded"
                warn_idle("radius", why, "draw the rounded outline in an SVG file", settings, self._report)
        return self._outlines[asked]

    def check_for_lost_rows(self, source: Source) -> None:
        """To YAML, a row of `cells` that starts with # outside quotes is a comment."""
        if isinstance(place := source.place, TextRange):
            text = self._workspace.read_text(place.start.file)
            value = place.within(text)
            if text[value][:1] in (".", "_", "x", "X") and _ROWS_IN_COMMENT.match(text, value.stop):
                message = "the rest of these cells is taken for a comment, as it starts with #"
                self._report.error(message, place.start, "put all the rows in quotes")

    def _outline(self, name: str, settings: OutlineKeys, row_pos: Pos | None) -> Outline:
        shape = SHAPES.get(name)
        if settings.hole is not None and not (shape and shape.takes_hole):
            raise error("only a ring has a `hole`", settings.pos("hole"), "add `shape: ring`, or remove it")
        if settings.cells and name != Polyomino.name:
            raise error(
                "only a polyomino has `cells`", settings.pos("cells"), "write `shape: polyomino`, or remove them"
            )
        if drawing := _DRAWING.fullmatch(name):
            places = (row_pos, settings.pos("shape")) if row_pos else (settings.pos("shape"),)
            return self._drawing(drawing[1], drawing[2] or "", places).outline(settings.size, settings.pos("size"))
        if not shape:
            return _polyomino(settings)
        if not (settings.size or self._default_size):
            raise error(f"a {self._kind} needs a `size`", settings.node.pos, "add one, such as `size: 25mm`")
        width, height = settings.size or SIZE.parse(self._default_size)
        if shape.one_size:
            require_one_size(shape.name, width, height, settings)
        hole = 0.6 * width if settings.hole is None else settings.hole
        if shape.takes_hole and not 0 < hole <= width - 1:
            message = f"this {shape.name}'s hole does not fit it"
            raise error(message, settings.pos("hole"), "make it at least 1mm less than the size")
        return shape.sized(width, height, hole, settings.radius)

    def _drawing(self, name: str, chosen: str, places: tuple[Pos, ...]) -> ShapeDrawing:
        file = self._workspace.find(name, *places)
        if (file, chosen) not in self._drawings:
            self._drawings[file, chosen] = ShapeDrawing(file, chosen, places[0], self._workspace, self._report)
        return self._drawings[file, chosen]


def _polyomino(settings: OutlineKeys) -> Polyomino:
    if not settings.cells:
        raise error("a polyomino needs `cells`", settings.pos("shape"), 'give its rows, such as `cells: "##. .##"`')
    if not settings.size:
        raise error("a polyomino needs a `size`", settings.node.pos, "give that of one cell, such as `size: 20mm`")
    require_one_size("polyomino's cell", *settings.size, settings)
    outline = Polyomino(settings.cells, settings.size[0])
    if max(outline.size) > MAX_LENGTH:
        raise error(f"a {outline.describe()} is too large", settings.pos("size"), "give the size of one cell")
    return outline
