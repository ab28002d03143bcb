"""`shape: meeple.svg`: the line round all that an SVG file shows, at the size of a piece.

Filled figures are joined into one shape, with the holes that their own paths have. In a drawing of lines alone, a
line within another is a hole. White counts as no fill, since it is what a new shape has in Illustrator.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path as File
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report, error
from cutsheet.core.files import Workspace
from cutsheet.core.geometry import (
    Matrix,
    Path,
    Point,
    Rect,
    bounds,
    one_path,
    rounded,
    scale,
    segment_points,
    subpaths,
    transformed,
    translate,
)
from cutsheet.core.grouping import group_by
from cutsheet.core.outline import Drawn, contours
from cutsheet.core.outline.faults import crossing, thin_place
from cutsheet.core.units import MAX_LENGTH, format_mm
from cutsheet.game.kinds.shaping.figures import SIMPLIFY, SvgFigure, SvgFigures, read_figures

_LEAST_WIDTH = 1.0  # a thinner strip of card tears when it is cut
_STRETCH = 0.02  # by which the two sides of a `size` may differ from the drawing's proportions
_PLACES = 4

_SPAN = 100.0  # a drawing is scaled to be this long, and the figures below are in those terms
_TOUCHING = 0.2  # ends that are this near have been drawn to meet
_HAIRLINE = 0.02  # a gap between figures that is twice this wide, or less, is closed
_SPECK = 0.1  # an area that nobody meant to draw
_MAX_LINES = 500  # in a drawing of lines alone
_WHITE = "#ffffff"
_NAME_IT = "name the outline alone by its id, as in shape.svg#outline"


class ShapeDrawing:
    """One file, or the `part` of it with that id. It is named at `pos`."""

    def __init__(self, file: File, part: str, pos: Pos, workspace: Workspace, report: Report) -> None:
        self._name = file.name
        self._drawn = read_figures(file, part, pos, workspace)
        self._silhouette = _trace(self._drawn, Pos(file), report)
        self._box = contours.extent(self._silhouette.path)

    def outline(self, size: tuple[float, float] | None, size_pos: Pos) -> Drawn:
        """One length is its longer side. Without any, it has the size that it was drawn at."""
        box, page = self._box, self._drawn.page
        width, height = (round(side, _PLACES) for side in self._size(size, size_pos))
        fit = translate(-box.x, -box.y).then(scale(width / box.width, height / box.height))
        cut, trim = rounded(transformed(self._silhouette.path, fit), _PLACES), Rect(0, 0, width, height)
        if point := thin_place(cut, _LEAST_WIDTH):
            message = (
                f"this outline is too thin to cut, {_place_in(point, trim)}: at a size of"
                f" {format_mm(max(width, height))} it is less than {format_mm(_LEAST_WIDTH)} wide there"
            )
            pos = self._silhouette.pos_of(fit.inverse().apply(point))
            raise error(message, pos, "draw that part thicker, or give the piece a larger `size`")
        artboard = page.moved(self._silhouette.matrix.then(fit)) if page else trim
        return Drawn(cut, (width, height), Rect(*(round(length, _PLACES) + 0.0 for length in artboard)), self._name)

    def _size(self, size: tuple[float, float] | None, pos: Pos) -> tuple[float, float]:
        box, unit = self._box, self._drawn.unit
        longer = max(box.width, box.height)
        if size:
            zoom = max(size) / longer
        else:
            zoom = (unit or math.inf) / self._silhouette.matrix.a
            if longer * zoom > MAX_LENGTH:
                remedy = "give its longer side, such as `size: 25mm`"
                raise error(f"{self._name} does not say how large it is", pos, remedy)
        own = box.width * zoom, box.height * zoom
        if not size or size[0] == size[1]:
            return own
        if abs(size[0] / size[1] * box.height / box.width - 1) > _STRETCH:
            message = f"this size would distort {self._name}, which comes to {' x '.join(map(format_mm, own))}"
            raise error(message, pos, f"give its longer side alone, as in size: {format_mm(max(size))}")
        return size


class _Silhouette(NamedTuple):
    path: Path  # in one piece, with its curves wherever a contour is one figure's own
    matrix: Matrix  # from the file's units
    parts: list[tuple[Pos, Path]]  # what it was made of

    def pos_of(self, point: Point) -> Pos:
        """The line in the file that draws the edge nearest to a point."""

        def distance(path: Path) -> float:
            return min(math.dist(point, corner) for line in contours.polygons(path) for corner in line)

        holding = [part for part in self.parts if contours.contains(contours.polygons(part[1]), point)]
        return min(holding or self.parts, key=lambda part: distance(part[1]))[0]


class _Line(NamedTuple):
    path: Path  # one subpath
    figure: SvgFigure

    @property
    def ends(self) -> tuple[Point, Point]:
        (start,) = segment_points(self.path[0])
        return start, start if self.path[-1][0] == "Z" else segment_points(self.path[-1])[-1]

    @property
    def closed(self) -> bool:
        return math.dist(*self.ends) <= _TOUCHING


def _trace(drawn: SvgFigures, file: Pos, report: Report) -> _Silhouette:
    figures = _subject(drawn)
    box = _box_round(figures, file)
    matrix = translate(-box.x, -box.y).then(scale(_SPAN / max(box.width, box.height)))
    lines = _joined(_lines(figure.moved(matrix) for figure in figures))
    faults = {line: _fault(line, box) for line in lines}
    sound = [line for line in lines if not faults[line]]
    inked = any(line.figure.fill not in ("", _WHITE) for line in sound)
    parts = _filled(sound) if inked else [(line.figure.pos, _region(line.figure, line.path)) for line in sound]
    shape = _healed(contours.union(path for _, path in parts) if inked else _nested(parts, file))
    for line, fault in faults.items():
        if fault and not _is_ornament(line, shape, sound):
            raise fault
    result = _Silhouette(_with_curves(shape, sound), matrix, [part for part in parts if part[1]])
    _require_one_piece(result, box, file)
    if len(figures) > 1 and _is_background(figures[0], drawn.page):
        remedy = f"delete it if it is only a background. If it is the piece, {_NAME_IT}"
        report.warn("this rectangle fills the page, so the piece is cut as a rectangle", figures[0].pos, remedy)
    elif inked:
        _warn_of_painted_holes(sound, shape, report)
    return result


def _place_in(point: Point, box: Rect) -> str:
    """Words for where a point lies in a drawing."""
    across, down = (
        round(100 * (at - low) / (span or 1)) for at, low, span in zip(point, box[:2], box[2:], strict=True)
    )
    return f"{across}% across and {down}% down"


def _subject(drawn: SvgFigures) -> list[SvgFigure]:
    """The figures, less those that cannot be seen, scraps that lie off the page, and a white background."""
    figures = [figure for figure in drawn.figures if figure.fill or figure.stroked] or drawn.figures
    if not (page := drawn.page):
        return figures
    figures = [figure for figure in figures if page.grown(1e-9).overlaps(contours.extent(figure.path))] or figures
    on_paper = len(figures) > 1 and figures[0].fill == _WHITE and _is_background(figures[0], page)
    return figures[1:] if on_paper else figures


def _box_round(figures: Sequence[SvgFigure], file: Pos) -> Rect:
    if figures:
        box = contours.extent(one_path(figure.path for figure in figures))
        if max(box.width, box.height) > 0:
            return box
    remedy = "draw a closed path. Text and pictures must be turned into paths first"
    raise error("this drawing has no shape to cut along", file, remedy)


def _is_background(figure: SvgFigure, page: Rect | None) -> bool:
    lines = contours.polygons(figure.path)
    box = bounds(lines[0])
    fills_box = len(lines) == 1 and abs(contours.area(lines[0])) > 0.9999 * box.width * box.height
    return page is not None and fills_box and not figure.stroked and box.contains(page, page.width / 500)


def _lines(figures: Iterable[SvgFigure]) -> list[_Line]:
    return [_Line(path, figure) for figure in figures for path in subpaths(figure.path) if len(path) > 1]


def _joined(lines: Iterable[_Line]) -> list[_Line]:
    """With unfilled lines that meet end to end made into one, as drafting programs save each edge apart."""
    done: list[_Line] = []
    loose: list[_Line] = []
    for line in lines:
        if line.closed or line.figure.fill or len(loose) > _MAX_LINES:
            done.append(line)
        else:
            loose.append(line)
    while loose:
        line = loose.pop(0)
        for _ in range(2):  # from its end, and then from its start
            while not line.closed and (other := _next_of(line, loose)):
                loose.remove(other)
                forwards = math.dist(other.ends[0], line.ends[1]) <= _TOUCHING
                line = line._replace(path=line.path + (other.path if forwards else contours.backwards(other.path))[1:])
            line = line._replace(path=contours.backwards(line.path))
        done.append(line)
    return done


def _next_of(line: _Line, others: Iterable[_Line]) -> _Line | None:
    end = line.ends[1]
    return next((other for other in others if min(math.dist(end, own) for own in other.ends) <= _TOUCHING), None)


def _fault(line: _Line, box: Rect) -> GameError | None:
    """Why it cannot be cut along."""
    pos = line.figure.pos
    scaled = Rect(0, 0, *(side * _SPAN / max(box.width, box.height) for side in box[2:]))
    if line.figure.masked:
        return error("an outline cannot be masked", pos, "release the mask, and cut the shape itself to fit")
    if not line.closed:
        start, end = (_place_in(point, scaled) for point in line.ends)
        remedy = "join its two ends (in Inkscape, select both and press Shift+J), or end its path data with Z"
        return error(f"this outline is open: it starts {start}, and ends {end}", pos, remedy)
    if point := crossing(contours.polygons(line.path)[0], _SPECK):
        remedy = "untangle it there, or in Inkscape choose Path > Union"
        return error(f"this outline crosses itself, {_place_in(point, scaled)}", pos, remedy)
    return None


def _is_ornament(line: _Line, shape: Path, sound: Sequence[_Line]) -> bool:
    """Whether a faulty line is only drawn on the piece, like a smile. One in the outline's own path is a hole."""
    points = contours.polygons(line.path)[0]
    if any(other.figure is line.figure for other in sound) and abs(contours.area(points)) > _SPECK:
        return False
    around = contours.polygons(contours.offset(shape, 2 * _TOUCHING))
    return all(contours.contains(around, point) for point in points[:: 1 + len(points) // 50])


def _filled(lines: Iterable[_Line]) -> list[tuple[Pos, Path]]:
    """The area of each figure."""
    return [
        (own[0].figure.pos, _region(own[0].figure, one_path(line.path for line in own)))
        for own in group_by(lines, lambda line: id(line.figure)).values()
    ]


def _region(figure: SvgFigure, path: Path) -> Path:
    region = contours.filled(path, figure.even_odd or not figure.fill)
    for clip in figure.clips:
        region = contours.intersection(region, clip)
    return region


def _nested(parts: Sequence[tuple[Pos, Path]], file: Pos) -> Path:
    """The shape that lines enclose, where one inside an odd number of others is a hole."""
    if len(parts) > _MAX_LINES:
        raise error(f"this drawing has more than {_MAX_LINES} lines", file, SIMPLIFY)
    levels: list[list[Path]] = []
    for region in sorted((path for _, path in parts if path), key=contours.path_area, reverse=True):
        depth = sum(any(_holds(outer, region) for outer in level) for level in levels)
        if depth == len(levels):
            levels.append([])
        levels[depth].append(region)
    shape: Path = ()
    for depth, level in enumerate(levels):
        shape = contours.difference(shape, contours.union(level)) if depth % 2 else contours.union([shape, *level])
    return shape


def _holds(outer: Path, inner: Path) -> bool:
    """A line that is drawn twice does not hold itself."""
    smaller = contours.path_area(inner) < 0.995 * contours.path_area(outer)
    return smaller and contours.path_area(contours.difference(inner, outer)) < _SPECK


def _healed(shape: Path) -> Path:
    closed = contours.simplified(contours.offset(contours.offset(shape, _HAIRLINE), -_HAIRLINE))
    return tuple(s for path in subpaths(closed) if abs(contours.path_area(path)) > _SPECK for s in path)


def _with_curves(shape: Path, lines: Sequence[_Line]) -> Path:
    """The shape's polygons, each exchanged for the line that it was made from, if there is one."""
    drawn = [
        (line.path, bounds(points), abs(contours.area(points)))
        for line in lines
        for points in contours.polygons(line.path)
    ]

    def candidates(contour: Path) -> Iterator[Path]:
        (points,) = contours.polygons(contour)
        box, area = bounds(points), abs(contours.area(points))
        for path, own_box, own_area in drawn:
            if box.contains(own_box, _TOUCHING) and own_box.contains(box, _TOUCHING) and abs(area - own_area) < 1:
                yield path
        yield contour

    return contours.oriented(one_path(next(candidates(contour)) for contour in subpaths(shape)))


def _require_one_piece(silhouette: _Silhouette, box: Rect, file: Pos) -> None:
    solids = sorted((line for line in contours.polygons(silhouette.path) if contours.area(line) > 0), key=contours.area)
    if not solids:
        raise error("this drawing has no shape to cut along", file, "draw a closed path that has some width")
    if len(solids) > 1:
        where = _place_in(silhouette.matrix.inverse().apply(bounds(solids[0]).center), box)
        message = f"this drawing falls into {len(solids)} separate parts. The smallest lies {where}"
        raise error(message, silhouette.pos_of(solids[0][0]), f"make them overlap, or {_NAME_IT}")


def _warn_of_painted_holes(lines: Sequence[_Line], shape: Path, report: Report) -> None:
    """Some shapes that lie on the piece may have been meant as holes: white on a plain colour, and a bare line within
    a bare outline. In a picture of several colours, they are paint."""
    plain = len({line.figure.fill for line in lines} - {"", _WHITE}) == 1
    outlined = not max(lines, key=lambda line: abs(contours.path_area(line.path))).figure.fill
    inside, on_ink = contours.offset(shape, -_TOUCHING), False
    for line in lines:
        fill = line.figure.fill
        on_ink |= fill not in ("", _WHITE)
        suspect = plain if fill == _WHITE else not fill and (plain or outlined)
        erases = fill == _WHITE and on_ink and not line.figure.stroked
        if suspect and (erases or _holds(inside, contours.filled(line.path))):
            remedy = f"to cut it out, subtract it (in Inkscape, Path > Difference). If it is only paint, {_NAME_IT}"
            report.warn("this shape lies on top of the piece, and is not cut out of it", line.figure.pos, remedy)
            return
