"""Files for cutting machines: an SVG and a DXF for each sheet, at true size, as seen on the front."""

from __future__ import annotations

from collections.abc import Iterable

from cutsheet.core.geometry import Path, path_box, polyline, subpaths, transformed
from cutsheet.impose.dxf import DxfLayer, write_dxf
from cutsheet.impose.forme import Forme
from cutsheet.impose.imposition import Plan
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import Paper
from cutsheet.impose.printable_area import MARK_STROKE, registration_marks

# Cutters' programs tell lines apart by layer or by colour, so each kind has both.
_SVG_COLORS = {"red": "#ff0000", "blue": "#0000ff", "green": "#00a000"}
_ANCHOR_ARM = 1.0
_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"


def cut_files(plan: Plan) -> dict[str, bytes]:
    """By file name, such as `sheet-01.svg`. Stock that comes already cut has none."""
    digits, options = max(2, len(str(len(plan.sheets)))), plan.options
    anchors = _anchors(options.paper)
    drawings: dict[Forme, dict[str, bytes]] = {}
    for forme in {sheet.forme for sheet in plan.sheets}:
        layers = _layers(forme)
        drawings[forme] = {}
        if not forme.precut:
            drawings[forme]["svg"] = _svg(layers, anchors, options)
            drawings[forme]["dxf"] = write_dxf([*layers, DxfLayer("anchors", "green", [anchors])], options.paper)
    return {
        f"sheet-{sheet.number:0{digits}}.{suffix}": content
        for sheet in plan.sheets
        for suffix, content in drawings[sheet.forme].items()
    }


def _layers(forme: Forme) -> list[DxfLayer]:
    """A machine works in the file's order, and must score and slit a piece while the sheet still holds it."""
    folds = [*(transformed(slot.dieline.scores, slot.matrix) for slot in forme.slots), polyline(forme.fold or ())]
    cuts = [
        transformed(path, slot.matrix)
        for slot in forme.slots[::-1]
        for path in (slot.dieline.slits, _holes_first(slot.dieline.line()))
    ]
    layers = DxfLayer("folds", "blue", [*filter(None, folds)]), DxfLayer("cuts", "red", [*filter(None, cuts)])
    return [layer for layer in layers if layer.paths]


def _anchors(paper: Paper) -> Path:
    """A small L in each corner of the page. A cutter's program places and scales a file by the box round its lines,
    and these make that box the page. They lie along the paper's edge, so cutting them harms no piece."""
    across = (0.0, _ANCHOR_ARM), (paper.width, paper.width - _ANCHOR_ARM)
    down = (0.0, _ANCHOR_ARM), (paper.height, paper.height - _ANCHOR_ARM)
    corners = ([(inner_x, y), (x, y), (x, inner_y)] for x, inner_x in across for y, inner_y in down)
    return tuple(segment for corner in corners for segment in polyline(corner))


def _holes_first(outline: Path) -> Path:
    contours = sorted(subpaths(outline), key=lambda contour: path_box(contour).width)
    return tuple(segment for contour in contours for segment in contour)


def _svg(layers: Iterable[DxfLayer], anchors: Path, options: PrintOptions) -> bytes:
    import svgwrite

    width, height = options.paper.width, options.paper.height
    svg = svgwrite.Drawing(size=(f"{width:g}mm", f"{height:g}mm"), viewBox=f"0 0 {width:g} {height:g}", debug=False)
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
    return f'<?xml version="1.0" encoding="utf-8"?>\n{svg.tostring()}\n'.encode()


def _data(path: Path) -> str:
    return " ".join(segment[0] + " ".join(f"{round(n, 3) + 0.0:.10g}" for n in segment[1:]) for segment in path)
