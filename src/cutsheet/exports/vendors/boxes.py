"""The panels of a box on a vendor's template."""

import math
from collections.abc import Sequence
from contextlib import suppress

from cutsheet.core.geometry import Matrix, Path, Point, Rect, bounds, edges, polygon, rectangle, rotate, translate
from cutsheet.core.outline import contours
from cutsheet.core.piece import Piece
from cutsheet.core.scene import Group, Page, clipped
from cutsheet.core.units import MAX_BLEED
from cutsheet.exports.vendors.catalog import Product
from cutsheet.exports.vendors.fitting import FittedDesign, Fitter
from cutsheet.exports.vendors.matching import Unsuited, box_lies_across
from cutsheet.exports.vendors.order import KeepOut, PrintedSide, Zone
from cutsheet.exports.vendors.preflight import touches
from cutsheet.game.kinds.kind import VENDOR

_NOTCH = (12.7, 5.9)  # the thumb notch, in the middle of the back's top edge
_SCORE_DRIFT = 1.5  # how far to each side of a score text should keep
_WRAPS = {"top": "front", "bottom": "back"}  # the vendor's name for each image, and the face in its middle


def tuck_box(fitter: Fitter, box: Piece) -> PrintedSide:
    """Side, front, side, back and glue flap, with the lid on the front."""
    product = fitter.product
    assert product.panels
    left, top, width, height, depth = product.panels
    sizes = {"front": (width, height), "back": (width, height), "side": (height, depth), "top": (width, depth)}
    faces = {name: fitter.panel(box, name, size) for name, size in sizes.items()}
    hazards = {"back": KeepOut("thumb notch", Rect((width - _NOTCH[0]) / 2, 0, *_NOTCH))}
    score, drop = Rect(0, product.spec.score - _SCORE_DRIFT, width, 2 * _SCORE_DRIFT), 0.0
    if product.spec.score and touches(faces["front"].face.scene, score):
        with suppress(Unsuited):  # the front goes below the score, if it can, and its background runs on up to the lid
            faces["front"] = fitter.panel(box, "front", (width, height - product.spec.score))
            drop = product.spec.score
    if product.spec.score and not drop:
        hazards["front"] = KeepOut("score", score)
    right, bottom = product.canvas
    x1, x2, x3, y1 = left + depth, left + depth + width, left + 2 * depth + width, top + height
    bleed, zones, painted = product.bleed, [], []

    def panel(name: str, place: Matrix, reach: tuple[float, float, float, float]) -> None:
        """`reach` is the left, top, right and bottom of the flaps and bleed that the panel's background covers."""
        zones.append(_zone(name, faces[name], product, place)._replace(hazard=hazards.get(name)))
        clip = rectangle(bounds([reach[:2], reach[2:]]))
        painted.append(clipped(faces[name].face.scene, place, clip))

    # Each panel runs under the next one painted, so that no paper shows between them.
    panel("side", rotate(-90).then(translate(left, y1)), (0, 0, x1 + bleed, bottom))
    panel("side", rotate(90).then(translate(x3, top)), (x2 - bleed, 0, x3 + bleed, bottom))
    panel("back", translate(x3, top), (x3, 0, right, bottom))
    panel("front", translate(x1, top + drop), (x1, top - bleed, x2, y1 + bleed))
    panel("top", translate(x1, top - depth), (x1 - bleed, 0, x2 + bleed, top))
    panel("top", translate(x1, y1), (x1 - bleed, y1, x2 + bleed, bottom))
    if product.spec.glued:  # either flap may end up outside; this one is turned so that both read the same way
        panel("top", rotate(180).then(translate(x3 + width, y1 + depth)), (x3 - bleed, y1, right, bottom))
    page = Page(right, bottom, Group(tuple(painted)), trim=Rect(0, 0, right, bottom))
    return PrintedSide("outside", page, tuple(zones))


def lid_and_base(fitter: Fitter, trays: Sequence[Piece]) -> tuple[PrintedSide, ...]:
    """A wrap for each, of a panel and four walls. A box that lies across its product is turned by a quarter."""
    product = fitter.product
    assert product.panels
    left, top, width, height, depth = product.panels
    middle = Rect(left, top, width, height).center
    across = box_lies_across(fitter.component.kind.inside(fitter.component, fitter.layout.components, VENDOR), product)
    if across:
        width, height = height, width
    panel = Rect(0, 0, width, height)
    to_page = translate(-width / 2, -height / 2).then(rotate(90 if across else 0)).then(translate(*middle))

    def wrap(name: str, face: str, tray: Piece) -> PrintedSide:
        sizes = {face: (width, height), "side": (height, depth), "top": (width, depth)}
        fitted = {side: fitter.panel(tray, side, size) for side, size in sizes.items()}
        faces = {side: one.face for side, one in fitted.items()}
        # Each wall stands with its top on the panel's edge, on the lid. On the base, which lies upside down here,
        # its foot is there.
        zones, painted = [], []
        for turn, wall, (a, b) in zip((180, 270, 0, 90), ("top", "side") * 2, edges(panel.corners), strict=True):
            outline, hinge = faces[wall].outline, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
            upright = rotate(0 if name == "top" else 180, outline.box().center)
            hang = translate(-outline.width / 2, 0).then(rotate(turn)).then(translate(*hinge))
            zones.append(_zone(wall, fitted[wall], product, upright.then(hang).then(to_page)))
            painted.append(clipped(faces[wall].scene, upright.then(hang), _wedge(a, b, panel, depth)))
        zones.append(_zone(face, fitted[face], product, to_page))
        painted.append(Group((faces[face].scene,), clip=polygon(panel.corners)))
        page = Page(*product.canvas, Group(tuple(painted), to_page), trim=Rect(0, 0, *product.canvas))
        return PrintedSide(name, page, tuple(zones))

    return tuple(wrap(name, face, tray) for (name, face), tray in zip(_WRAPS.items(), trays, strict=True))


def _zone(name: str, fitted: FittedDesign, product: Product, place: Matrix) -> Zone:
    face, needs_safe = fitted
    return Zone(f"{name} panel", face.scene, face.outline, product.safe, product.bleed, place, needs_safe=needs_safe)


def _wedge(start: Point, end: Point, panel: Rect, depth: float) -> Path:
    """What lies beyond one edge of the panel, between the diagonals from its ends: the wall, and its share of the
    flaps that fold round the corners and over the rim. It overlaps its neighbours a little, so that no paper shows."""
    far = depth + MAX_BLEED

    def outwards(corner: Point) -> Point:
        x, y = (value + math.copysign(far, value - middle) for value, middle in zip(corner, panel.center, strict=True))
        return x, y

    return contours.offset(polygon([start, outwards(start), outwards(end), end]), 0.5)
