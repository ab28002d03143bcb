"""The part of a sheet that fronts may fill, and how it is reflected to give the places of their backs."""

from __future__ import annotations

from typing import NamedTuple

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Line, Matrix, Path, Rect, polyline, rotate, scale, translate
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import Paper

BAND = 3.2  # the height of a sheet's label and ruler
_FOLD_GUTTER = 3.0  # from a fold to the nearest cut
_MOST_DRIFT = 3.0  # how far into the margin an offset may move a back, on a printer that has not been measured

# Silhouette's three registration marks: a square, and two corners of a frame.
_MARK_INSET, _MARK_SQUARE, _MARK_ARM, MARK_STROKE = 10.0, 5.0, 20.0, 0.5
_MARK_CLEARANCE = 3.0  # white paper round them, for the cutter's sensor


class PrintableArea(NamedTuple):
    """Cut lines stay within `cuts`, and bleed within `ink`."""

    page: Rect
    cuts: Rect
    ink: Rect
    reflection: Matrix
    fold: Line | None = None

    def banded(self) -> tuple[PrintableArea, PrintableArea]:
        """The area less a band for the label, at the bottom or on the right."""
        x, y, width, height = self.ink
        low = Rect(x, y, width, min(height, self.cuts.bottom - BAND - y))
        narrow = Rect(x, y, min(width, self.cuts.right - BAND - x), height)
        return self._replace(ink=low), self._replace(ink=narrow)


def overlap(first: Rect, second: Rect) -> Rect:
    """Where two rectangles overlap. If they do not, a side is negative."""
    (x0, y0, width0, height0), (x1, y1, width1, height1) = first, second
    # Spelled out, as packing calls this very often and `min` and `max` are slow.
    x, y = x0 if x0 > x1 else x1, y0 if y0 > y1 else y1
    right0, right1, bottom0, bottom1 = x0 + width0, x1 + width1, y0 + height0, y1 + height1
    return Rect(x, y, (right0 if right0 < right1 else right1) - x, (bottom0 if bottom0 < bottom1 else bottom1) - y)


def back_correction(options: PrintOptions) -> Matrix:
    """How a back page is moved to suit a printer."""
    return rotate(options.printer.rotation, options.paper.box.center).then(translate(*options.offset))


def back_allowance(options: PrintOptions) -> Rect:
    """Where a back's cut line may lie once it has been moved."""
    guess = options.margin - min(options.margin / 2, _MOST_DRIFT)
    measured = options.printer.unprintable
    return options.paper.box.grown(-min(options.margin, guess if measured is None else measured))


def flat_area(options: PrintOptions, backed: bool = False) -> PrintableArea:
    """A whole sheet. It is portrait, so flipping it on its long edge swaps left and right.

    If it is `backed`, and the printer's offset would move backs too near the edge, it is smaller by that much."""
    page = options.paper.box
    reflection = _mirror(page, sideways=options.flip == "long")
    if backed and options.layout in ("duplex", "manual"):
        page = _reached_by_backs(options).moved(reflection)
    cuts, ink = page.grown(-options.margin), page.grown(100)
    if options.registration:
        _check_registration(options)
        x, y, width, height = options.paper.box.grown(-_MARK_INSET - _MARK_CLEARANCE)
        ink = Rect(x, y + _MARK_SQUARE, width, height - _MARK_SQUARE)
        cuts = ink if cuts.contains(ink) else overlap(cuts, ink)
    return PrintableArea(page, cuts, ink, reflection)


def _reached_by_backs(options: PrintOptions) -> Rect:
    """The back page, less a strip along each edge that its backs are moved towards, if they go too far."""
    page = options.paper.box
    cuts = page.grown(-options.margin)
    reach = cuts.moved(back_correction(options))
    if back_allowance(options).contains(reach):
        return page
    left, top = max(0.0, cuts.x - reach.x), max(0.0, cuts.y - reach.y)
    right, bottom = max(0.0, reach.right - cuts.right), max(0.0, reach.bottom - cuts.bottom)
    return Rect(left, top, page.width - left - right, page.height - top - bottom)


def folded_areas(options: PrintOptions) -> tuple[PrintableArea, PrintableArea]:
    """The right half of a sheet that is folded like a booklet, and the lower half of one folded like a tent."""
    page, whole = options.paper.box, flat_area(options)
    cuts, ink, (x, y) = whole.cuts, whole.ink, page.center

    def half(area: Rect, left: float, top: float) -> Rect:
        return Rect(left, top, area.right - left, area.bottom - top)

    down, across = ((x, cuts.y), (x, cuts.bottom)), ((cuts.x, y), (cuts.right, y))
    return (
        PrintableArea(
            page, half(cuts, x + _FOLD_GUTTER, cuts.y), half(ink, x + 0.5, ink.y), _mirror(page, sideways=True), down
        ),
        PrintableArea(
            page, half(cuts, cuts.x, y + _FOLD_GUTTER), half(ink, ink.x, y + 0.5), _mirror(page, sideways=False), across
        ),
    )


def _mirror(page: Rect, sideways: bool) -> Matrix:
    return scale(-1, 1, page.center) if sideways else scale(1, -1, page.center)


def _check_registration(options: PrintOptions) -> None:
    if options.layout == "fold":
        raise error("a cutter cannot read registration marks on a folded sheet", remedy="choose another --layout")
    if options.margin > _MARK_INSET:
        message = f"registration marks lie {_MARK_INSET:g}mm from the paper's edge, inside the margin"
        raise error(message, remedy=f"use --margin {_MARK_INSET:g}mm or less")


def registration_marks(paper: Paper) -> tuple[Rect, Path, Path]:
    """The filled square at the top left, and the corners at the top right and the bottom left."""
    frame = paper.box.grown(-_MARK_INSET)
    left, top, right, bottom = frame.x, frame.y, frame.right, frame.bottom
    return (
        Rect(left, top, _MARK_SQUARE, _MARK_SQUARE),
        polyline([(right - _MARK_ARM, top), (right, top), (right, top + _MARK_ARM)]),
        polyline([(left, bottom - _MARK_ARM), (left, bottom), (left + _MARK_ARM, bottom)]),
    )
