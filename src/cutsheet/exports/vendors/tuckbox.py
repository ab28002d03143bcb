"""A box's panels on a vendor's tuck box template: side, front, side, back and glue flap, with the lid on the front."""

from __future__ import annotations

from contextlib import suppress

from cutsheet.core.geometry import Matrix, Rect, rectangle, rotate, translate
from cutsheet.core.piece import Piece
from cutsheet.core.scene import Group, Page
from cutsheet.exports.vendors.catalog import Product
from cutsheet.exports.vendors.fitting import fitted_panel
from cutsheet.exports.vendors.matching import Unsuited
from cutsheet.exports.vendors.order import Hazard, PrintedSide, Zone
from cutsheet.exports.vendors.preflight import touches
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout

_NOTCH = (12.7, 5.9)  # the thumb notch, in the middle of the back's top edge
_SCORE_DRIFT = 1.5  # how far to each side of a score text should keep


def box_side(layout: GameLayout, component: Component, box: Piece, product: Product) -> PrintedSide:
    left, top, width, height, depth = product.panels
    sizes = {"front": (width, height), "back": (width, height), "side": (height, depth), "top": (width, depth)}
    faces = {name: fitted_panel(layout, component, box, name, size, product) for name, size in sizes.items()}
    hazards = {"back": Hazard("thumb notch", Rect((width - _NOTCH[0]) / 2, 0, *_NOTCH))}
    score, drop = Rect(0, product.spec.score - _SCORE_DRIFT, width, 2 * _SCORE_DRIFT), 0.0
    if product.spec.score and touches(faces["front"].face.scene, score):
        with suppress(Unsuited):  # the front goes below the score, if it can, and its background runs on up to the lid
            faces["front"] = fitted_panel(
                layout, component, box, "front", (width, height - product.spec.score), product
            )
            drop = product.spec.score
    if product.spec.score and not drop:
        hazards["front"] = Hazard("score", score)
    right, bottom = product.canvas
    x1, x2, x3, y1 = left + depth, left + depth + width, left + 2 * depth + width, top + height
    bleed, zones, painted = product.bleed, [], []

    def panel(name: str, place: Matrix, reach: tuple[float, float, float, float]) -> None:
        """`reach` is the left, top, right and bottom of the flaps and bleed that the panel's background covers."""
        face, needs_safe = faces[name]
        zone = Zone(f"{name} panel", face.scene, face.outline, product.safe, bleed, place, hazards.get(name))
        zones.append(zone._replace(needs_safe=needs_safe))
        clip = rectangle(Rect(reach[0], reach[1], reach[2] - reach[0], reach[3] - reach[1]))
        painted.append(Group((Group((face.scene,), place),), clip=clip))

    # Each panel runs under the next one painted, so that no paper shows between them.
    panel("side", rotate(-90).then(translate(left, y1)), (0, 0, x1 + bleed, bottom))
    panel("side", rotate(90).then(translate(x3, top)), (x2 - bleed, 0, x3 + bleed, bottom))
    panel("back", translate(x3, top), (x3, 0, right, bottom))
    panel("front", translate(x1, top + drop), (x1, top - bleed, x2, y1 + bleed))
    panel("top", translate(x1, top - depth), (x1 - bleed, 0, x2 + bleed, top))
    panel("top", translate(x1, y1), (x1 - bleed, y1, x2 + bleed, bottom))
    if product.spec.glued:  # either flap may end up outside; this one is turned so that both read the same way
        panel("top", rotate(180).then(translate(x3 + width, y1 + depth)), (x3 - bleed, y1, right, bottom))
    return PrintedSide(
        "outside", Page(right, bottom, Group(tuple(painted)), trim=Rect(0, 0, right, bottom)), tuple(zones)
    )
