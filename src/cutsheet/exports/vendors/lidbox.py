"""A two-piece box on a vendor's templates: a wrap for the lid and one for the base, each a panel with four walls."""

from __future__ import annotations

import math
from collections.abc import Sequence

from cutsheet.core.geometry import Matrix, Path, Point, Rect, edges, polygon, rotate, translate
from cutsheet.core.outline import contours
from cutsheet.core.piece import MAX_BLEED, Piece
from cutsheet.core.scene import Group, Page
from cutsheet.exports.vendors.catalog import Product
from cutsheet.exports.vendors.fitting import FittedDesign, fitted_panel
from cutsheet.exports.vendors.order import PrintedSide, Zone
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout

_WRAPS = {"top": "front", "bottom": "back"}  # the vendor's name for each image, and the face in its middle


def lid_and_base(
    layout: GameLayout, component: Component, trays: Sequence[Piece], product: Product
) -> tuple[PrintedSide, ...]:
    """A box that lies across its product is turned by a quarter."""
    left, top, width, height, depth = product.panels
    middle = Rect(left, top, width, height).center
    inside = component.kind.inside(component, layout.components)
    across = inside is not None and (inside.width - inside.height) * (width - height) < 0
    if across:
        width, height = height, width
    panel = Rect(0, 0, width, height)
    to_page = translate(-width / 2, -height / 2).then(rotate(90 if across else 0)).then(translate(*middle))

    def wrap(name: str, face: str, tray: Piece) -> PrintedSide:
        sizes = {face: (width, height), "side": (height, depth), "top": (width, depth)}
        fitted = {side: fitted_panel(layout, component, tray, side, size, product) for side, size in sizes.items()}
        faces = {side: one.face for side, one in fitted.items()}
        # Each wall stands with its top on the panel's edge, on the lid. On the base, which lies upside down here,
        # its foot is there.
        zones, painted = [], []
        for turn, wall, (a, b) in zip((180, 270, 0, 90), ("top", "side") * 2, edges(panel.corners), strict=True):
            outline = faces[wall].outline
            upright = rotate(0 if name == "top" else 180, outline.box().center)
            hang = (
                translate(-outline.width / 2, 0)
                .then(rotate(turn))
                .then(translate((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))
            )
            zones.append(_zone(wall, fitted[wall], product, upright.then(hang).then(to_page)))
            painted.append(Group((Group((faces[wall].scene,), upright.then(hang)),), clip=_wedge(a, b, panel, depth)))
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
