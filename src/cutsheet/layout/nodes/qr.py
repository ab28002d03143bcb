"""The `qr` node."""

import re
from functools import lru_cache

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.geometry import Matrix, Path, Rect, one_path, polygon, rectangle, transformed
from cutsheet.core.scene import BLACK, WHITE, Color, Group, Item, Shape
from cutsheet.core.units import format_mm
from cutsheet.definition.colors import COLOR
from cutsheet.definition.keys import key, required, translatable
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.types import TEXT, choice, whole_number
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.element import Element, Size

LEAST_MODULE = 0.3  # millimetres; smaller ones run together on a home printer
_LEAST_CONTRAST = 0.4


class QrNode(Element):
    kind = "qr"
    holds_lines = True
    rigid = True

    qr = translatable(
        required(
            TEXT,
            "Text, such as a web address, as a QR code. Nothing is drawn if this is empty.",
            shown=usual("QR code"),
        )
    )
    color = key(COLOR, "Of its dark squares.", BLACK, shown=usual("Colour", "paint"))
    fill = key(COLOR, "Of its light squares and its margin.", WHITE, shown=usual("Fill", "paint"))
    margin = key(
        whole_number(0, 20),
        "The clear margin that scanners need, in squares. It lies within the box.",
        4,
        shown=rare("Clear margin"),
    )
    correction = key(
        choice("low", "medium", "quartile", "high"),
        "How much damage it survives.",
        "medium",
        shown=rare("Error correction"),
    )

    def aspect(self, canvas: Canvas) -> float | None:
        return 1.0

    def measure(self, canvas: Canvas, width: float, height: float) -> Size:
        side = min(width, height) if self.qr.strip() else 0.0
        return side, side

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        if not (text := self.qr.strip()):
            return []
        if min(box.width, box.height) < 0.01:
            raise error("there is no room left for this QR code", remedy="give it a `width`")
        count, path = _modules(text, self.correction)
        box, across = box.fitted(1.0), count + 2 * self.margin
        module, pos = box.width / across, self.node.pos
        if module < LEAST_MODULE - 1e-6:
            message = f"the QR code for {quoted(text)} may not scan: its squares are only {format_mm(module)} wide"
            canvas.report.warn(message, pos, f"make it {format_mm(across * LEAST_MODULE)} wide, or shorten its text")
        if self.fill.alpha and _lightness(self.color) > _lightness(self.fill) - _LEAST_CONTRAST:
            message = "this QR code may not scan: its `color` is not much darker than its `fill`"
            canvas.report.warn(message, pos, "use a dark `color` on a light `fill`")
        place = Matrix(module, 0, 0, module, box.x + self.margin * module, box.y + self.margin * module)
        shapes = Shape(rectangle(box), self.fill, None, pos), Shape(transformed(path, place), self.color, None, pos)
        return [Group(shapes, role="code")]


@lru_cache(maxsize=256)
def _modules(text: str, correction: str) -> tuple[int, Path]:
    """How many modules a side has, and the outline of the dark ones. They are joined, so that no seams show."""
    import pyclipper
    import segno

    try:
        rows = segno.make_qr(text, error=correction[0], encoding=None if text.isascii() else "utf-8").matrix
    except ValueError:
        raise error(f"{quoted(text)} is too long for a QR code", remedy="shorten it, or link to it") from None
    runs = (Rect(run.start(), y, len(run[0]), 1) for y, row in enumerate(rows) for run in re.finditer(b"\1+", row))
    clipper = pyclipper.Pyclipper()
    clipper.AddPaths([run.corners for run in runs], pyclipper.PT_SUBJECT)
    outlines = clipper.Execute(pyclipper.CT_UNION, pyclipper.PFT_NONZERO)
    return len(rows), one_path(map(polygon, outlines))


def _lightness(color: Color) -> float:
    return 1 - color.alpha * (1 - color.luma)
