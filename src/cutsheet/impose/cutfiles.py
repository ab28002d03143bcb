"""SVG files for cutting machines: one for each sheet, at true size, as seen on the front."""

from __future__ import annotations

from collections.abc import Iterable

from cutsheet.geometry import Path, polyline, rectangle, transformed
from cutsheet.impose.imposition import Forme, Plan
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.printable_area import MARK_STROKE, registration_marks

# Cutters' programs tell lines apart by layer or by colour, so each kind has both.
CUT_COLOR, FOLD_COLOR = "#ff0000", "#0000ff"


def cut_files(plan: Plan) -> dict[str, bytes]:
    """By file name, such as `sheet-01.svg`."""
    digits = max(2, len(str(len(plan.sheets))))
    drawings = {forme: _drawing(forme, plan.options) for forme in {sheet.forme for sheet in plan.sheets}}
    return {f"sheet-{sheet.number:0{digits}}.svg": drawings[sheet.forme] for sheet in plan.sheets}


def _drawing(forme: Forme, options: PrintOptions) -> bytes:
    import svgwrite

    width, height = options.paper.width, options.paper.height
    svg = svgwrite.Drawing(size=(f"{width:g}mm", f"{height:g}mm"), viewBox=f"0 0 {width:g} {height:g}", debug=False)

    def layer(name: str, color: str, paths: Iterable[Path], stroke: float = 0.1) -> None:
        if drawn := [svg.path(d=_data(path)) for path in paths if path]:
            svg.add(svg.g(id=name, fill="none", stroke=color, stroke_width=stroke)).elements.extend(drawn)

    if options.registration:
        square, *corners = registration_marks(options.paper)
        layer("registration", "#000000", corners, MARK_STROKE)
        svg.elements[-1].add(svg.path(d=_data(rectangle(square)), fill="#000000", stroke="none"))
    # A machine works in the file's order, and must score and slit a piece while the sheet still holds it.
    folds = [transformed(slot.dieline.folds, slot.matrix) for slot in forme.slots]
    layer("folds", FOLD_COLOR, [*folds, polyline(forme.fold or ())])
    cuts = (
        transformed(path, slot.matrix)
        for slot in forme.slots[::-1]
        for path in (slot.dieline.slits, slot.dieline.line())
    )
    layer("cuts", CUT_COLOR, cuts)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{svg.tostring()}\n'.encode()


def _data(path: Path) -> str:
    return " ".join(segment[0] + " ".join(f"{round(n, 3) + 0.0:.10g}" for n in segment[1:]) for segment in path)
