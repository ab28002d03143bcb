"""Files for cutting machines: an SVG and a DXF for each sheet, at true size, as seen on the front."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from cutsheet.core.geometry import Path, flatten, one_path, path_box, polyline, subpaths, transformed
from cutsheet.impose.forme import Forme
from cutsheet.impose.imposition import Plan
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import Paper
from cutsheet.impose.printable_area import MARK_STROKE, registration_marks

# Cutters' programs tell lines apart by layer or by colour, so each kind has both.
_SVG_COLORS = {"red": "#ff0000", "blue": "#0000ff", "green": "#00a000"}
_ANCHOR_ARM = 1.0
_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"

_DXF_COLORS = {"red": 1, "green": 3, "blue": 5}
_TOLERANCE = 0.01  # how far a polyline may stray from its curve
_MOST_STEPS = 1000  # to a curve

_Tag = tuple[int, object]  # a group code and its value


class _Layer(NamedTuple):
    name: str
    color: Literal["red", "green", "blue"]
    paths: Sequence[Path]


def cut_files(plan: Plan) -> dict[str, bytes]:
    """By file name, such as `sheet-01.svg`. Stock that comes already cut has none."""
    digits, options = max(2, len(str(len(plan.sheets)))), plan.options
    anchors = _anchors(options.paper)
    drawings: dict[Forme, dict[str, bytes]] = {}
    for forme in {sheet.forme for sheet in plan.sheets if not sheet.forme.precut}:
        layers = _layers(forme)
        dxf = _dxf([*layers, _Layer("anchors", "green", [anchors])], options.paper)
        drawings[forme] = {"svg": _svg(layers, anchors, options), "dxf": dxf}
    return {
        f"sheet-{sheet.number:0{digits}}.{suffix}": content
        for sheet in plan.sheets
        for suffix, content in drawings.get(sheet.forme, {}).items()
    }


def _layers(forme: Forme) -> list[_Layer]:
    """A machine works in the file's order, and must score and slit a piece while the sheet still holds it."""
    folds = [*(transformed(slot.dieline.scores, slot.matrix) for slot in forme.slots), polyline(forme.fold or ())]
    cuts = [
        transformed(path, slot.matrix)
        for slot in forme.slots[::-1]
        for path in (slot.dieline.slits, _holes_first(slot.dieline.line()))
    ]
    layers = _Layer("folds", "blue", [*filter(None, folds)]), _Layer("cuts", "red", [*filter(None, cuts)])
    return [layer for layer in layers if layer.paths]


def _anchors(paper: Paper) -> Path:
    """A small L in each corner of the page. A cutter's program places and scales a file by the box round its lines,
    and these make that box the page. They lie along the paper's edge, so cutting them harms no piece."""
    across = (0.0, _ANCHOR_ARM), (paper.width, paper.width - _ANCHOR_ARM)
    down = (0.0, _ANCHOR_ARM), (paper.height, paper.height - _ANCHOR_ARM)
    corners = ([(inner_x, y), (x, y), (x, inner_y)] for x, inner_x in across for y, inner_y in down)
    return one_path(map(polyline, corners))


def _holes_first(outline: Path) -> Path:
    return one_path(sorted(subpaths(outline), key=lambda contour: path_box(contour).width))


def _svg(layers: Iterable[_Layer], anchors: Path, options: PrintOptions) -> bytes:
    from cutsheet.render.svg import start_svg, svg_file

    svg = start_svg(f"{options.paper.width:g}", f"{options.paper.height:g}")
    if options.registration:
        # inkscape-silhouette finds the marks by these ids, and leaves a layer uncut if its label has `regmark` in it.
        square, top_right, bottom_left = registration_marks(options.paper)
        svg["xmlns:inkscape"] = _INKSCAPE
        marks = svg.add(svg.g(id="registration", fill="none", stroke="#000000", stroke_width=MARK_STROKE))
        marks.update({"inkscape:groupmode": "layer", "inkscape:label": "regmarks"})
        marks.add(svg.rect(square[:2], square[2:], id="regmark-tl", fill="#000000", stroke="none"))
        marks.add(svg.path(d=_data(top_right), id="regmark-tr"))
        marks.add(svg.path(d=_data(bottom_left), id="regmark-bl"))
    for name, color, paths in layers:
        group = svg.add(svg.g(id=name, fill="none", stroke=_SVG_COLORS[color], stroke_width=0.1))
        group.elements.extend(svg.path(d=_data(path)) for path in paths)
    svg.add(svg.path(d=_data(anchors), id="anchors", fill="none", stroke=_SVG_COLORS["green"], stroke_width=0.1))
    return svg_file(svg)


def _data(path: Path) -> str:
    return " ".join(segment[0] + " ".join(f"{round(n, 3) + 0.0:.10g}" for n in segment[1:]) for segment in path)


def _dxf(layers: Sequence[_Layer], paper: Paper) -> bytes:
    """DXF R12 in millimetres, the plain form that free Silhouette Studio and laser programs open. The origin is the
    page's bottom left corner, and y runs up.

    ezdxf could write it, but needs numpy, which is a large thing to install for these few group codes."""
    header: list[_Tag] = [(9, "$ACADVER"), (1, "AC1009"), (9, "$INSUNITS"), (70, 4)]
    for name in ("$EXT", "$LIM"):
        header += [(9, f"{name}MIN"), *_point(0, 0), (9, f"{name}MAX"), *_point(paper.width, paper.height)]
    solid: list[_Tag] = [(0, "LTYPE"), (2, "CONTINUOUS"), (70, 0), (3, "Solid"), (72, 65), (73, 0), (40, 0.0)]
    tables: list[_Tag] = [(0, "TABLE"), (2, "LTYPE"), (70, 1), *solid, (0, "ENDTAB")]
    tables += [(0, "TABLE"), (2, "LAYER"), (70, len(layers))]
    for layer in layers:
        tables += [(0, "LAYER"), (2, layer.name), (70, 0), (62, _DXF_COLORS[layer.color]), (6, "CONTINUOUS")]
    entities = [tag for layer in layers for path in layer.paths for tag in _polylines(path, layer, paper.height)]
    tags: list[_Tag] = [(999, f"Millimetres. The page is {paper.width:g} x {paper.height:g} mm.")]
    for name, section in (("HEADER", header), ("TABLES", [*tables, (0, "ENDTAB")]), ("ENTITIES", entities)):
        tags += [(0, "SECTION"), (2, name), *section, (0, "ENDSEC")]
    return "".join(f"{code:3}\r\n{value}\r\n" for code, value in [*tags, (0, "EOF")]).encode("ascii")


def _point(x: float, y: float) -> list[_Tag]:
    return [(10, f"{x:.4f}"), (20, f"{y:.4f}")]


def _polylines(path: Path, layer: _Layer, height: float) -> Iterator[_Tag]:
    for subpath in subpaths(path):
        (points,), closed = flatten(subpath, _MOST_STEPS, _TOLERANCE), subpath[-1][0] == "Z"
        yield from [(0, "POLYLINE"), (8, layer.name), (62, _DXF_COLORS[layer.color]), (66, 1)]
        yield from [*_point(0, 0), (70, int(closed))]
        if closed and math.dist(points[0], points[-1]) < 1e-6:
            points = points[:-1]
        for x, y in points:
            yield from [(0, "VERTEX"), (8, layer.name), *_point(x, height - y)]
        yield from [(0, "SEQEND"), (8, layer.name)]
