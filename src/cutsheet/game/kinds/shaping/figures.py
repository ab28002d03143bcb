"""The figures in an SVG file: each path or basic shape that shows, with its fill and its clips."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path as File
from typing import NamedTuple, NoReturn

from cutsheet.core.diagnostics import GameError, Pos, Report, error
from cutsheet.core.files import Workspace
from cutsheet.core.geometry import Matrix, Path, Rect, flatten, one_path, rectangle, transformed
from cutsheet.core.outline import contours
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.links import Linker, fix_size, needed_by, stop_on
from cutsheet.pictures.svg.parts import find_part, show_only
from cutsheet.pictures.svg.tree import MAX_BYTES, SvgElement
from cutsheet.pictures.svg.validate import SHAPES, check_cost
from cutsheet.pictures.svg.walk import PlacedElement, walk

MAX_SEGMENTS = 20_000
SIMPLIFY = "give the outline a file of its own, or simplify it (in Inkscape, Path > Simplify)"

# Only what shapes the outline is checked, so that a missing photograph or font does not matter.
_TAGS = SHAPES | {"g", "a", "switch", "svg", "symbol", "use", "clipPath"}
_GEOMETRY = frozenset(
    {"d", "points", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2", "href"}
    | {"transform", "transform-origin", "transform-box", "viewBox", "preserveAspectRatio", "overflow"}
    | {"clip-path", "clipPathUnits", "display"}
)
# A checked transform is rounded, which could move an outline enough to change its hash.
_AS_WRITTEN = ("transform", "fill", "fill-opacity", "fill-rule", "stroke", "opacity", "visibility", "mask", "font-size")
_NO_PAGE = Rect(0, 0, 100, 100)  # what percentages refer to in a file without a size
_OVERHANG = 0.002  # the share of a frame by which a figure may stand out of it and be left whole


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


class SvgFigures(NamedTuple):
    """In the file's own units."""

    figures: list[SvgFigure]
    page: Rect | None
    unit: float | None  # in millimetres, if the file gives its size in a unit of paper


def read_figures(file: File, part: str, pos: Pos, workspace: Workspace) -> SvgFigures:
    """All that shows, or else the `part` with that id, even on a hidden layer. The file is named at `pos`."""
    report = Report()
    linker = Linker(workspace, _refuse_bitmap, report)
    root = linker.read(workspace.read(file, pos, MAX_BYTES), file)
    has_true_size = values.has_true_size(root)
    try:
        (width, _), page = fix_size(root), values.view_box(root)
    except GameError:  # an outline needs no page
        width, page = 0.0, None
    if part:
        _show_in_place(find_part(root, part, pos))
    needed_by(root, lambda node: _link_geometry(node, linker))
    stop_on(report)
    check_cost(root)
    placed = walk(root, page or _NO_PAGE)
    placed.matrix = placed.own_transform()
    figures = _Collector(file, has_page=page is not None).figures(placed)
    return SvgFigures(figures, page, width * values.PX / page.width if page and has_true_size else None)


def _refuse_bitmap(file: File, pos: Pos) -> NoReturn:
    raise error(f"an outline cannot be made from {file.name}", pos, "mend or delete this link")


def _show_in_place(lineage: list[SvgElement]) -> None:
    show_only(lineage)
    for node in lineage:
        for hiding in ("opacity", "systemLanguage", "requiredExtensions"):
            node.attrib.pop(hiding, None)
        if node.tag == "symbol":
            node.tag = "svg"
        elif node.tag not in _TAGS or node.tag in ("clipPath", "switch"):
            node.tag = "g"


def _link_geometry(node: SvgElement, linker: Linker) -> None:
    if node.tag not in _TAGS:
        node.tag, node.attrib, node[:] = "g", {}, []
    written = {name: value.strip() for name, value in node.items() if name in _AS_WRITTEN}
    if "fill" in written:
        written["fill"] = values.color(written["fill"]) or written["fill"]
    node.attrib = {name: value for name, value in node.items() if name in _GEOMETRY}
    linker.link(node)
    node.attrib |= written


class _Collector:
    def __init__(self, file: File, has_page: bool) -> None:
        self._file, self._has_page, self._segments = file, has_page, 0
        self._clips: dict[PlacedElement, Path] = {}

    def figures(self, root: PlacedElement) -> list[SvgFigure]:
        shown = (shape for shape in root.leaves() if not _is_transparent(shape))
        return [self._figure(shape, path) for shape, path in self._paths(shown)]

    def _paths(self, shapes: Iterable[PlacedElement]) -> list[tuple[PlacedElement, Path]]:
        """Those that draw anything, with their paths on the page."""
        found = []
        for shape in shapes:
            path = shape.path()
            self._segments += 1 + len(path)
            if self._segments > MAX_SEGMENTS:
                raise error(f"this drawing has more than {MAX_SEGMENTS:,} points", Pos(self._file), SIMPLIFY)
            if len(path) > 1 and shape.is_visible:
                found.append((shape, transformed(path, shape.matrix)))
        return found

    def _figure(self, shape: PlacedElement, path: Path) -> SvgFigure:
        style, lineage = shape.style, shape.lineage()
        clips = [self._clip(outer) for outer in lineage if "clip-path" in outer.node.links]
        if self._has_page:
            clips += filter(None, (_frame_across(path, outer) for outer in lineage))
        return SvgFigure(
            path,
            shape.node.pos,
            fill=style.get("fill", "#000000") if shape.has_paint("fill") and shape.node.tag != "line" else "",
            stroked=style.get("stroke", "none") != "none",
            even_odd=style.get("fill-rule") == "evenodd",
            clips=tuple(clips),
            masked=any(outer.node.get("mask", "none") != "none" for outer in lineage),
        )

    def _clip(self, placed: PlacedElement) -> Path:
        if placed not in self._clips:
            shapes = placed.limit(placed.node.links["clip-path"], {}).leaves()
            self._clips[placed] = one_path(path for _, path in self._paths(shapes))
        return self._clips[placed]


def _is_transparent(shape: PlacedElement) -> bool:
    return any(values.is_nought(outer.node.get("opacity")) for outer in shape.lineage())


def _frame_across(path: Path, outer: PlacedElement) -> Path:
    """The frame of a `symbol` or an inner `svg`, if it cuts off some of the path."""
    if not (frame := outer.frame()) or not outer.clips_to_frame:
        return ()
    around = [outer.matrix.apply(corner) for corner in frame.grown(_OVERHANG * max(frame[2:])).corners]
    if all(contours.contains([around], point) for line in flatten(path) for point in line):
        return ()
    return transformed(rectangle(frame), outer.matrix)
