"""Draws the layers that are being dragged apart from the rest of their face, so that they lift off it."""

from collections.abc import Set
from dataclasses import replace
from typing import Annotated

import msgspec
from starlette.responses import Response

from cutsheet.changes.pixel_diff import side_page
from cutsheet.core.geometry import translate
from cutsheet.core.scene import Group, Item, Page
from cutsheet.core.units import BLEED
from cutsheet.editor.calls.registry import Caller, file, not_found, png_reply
from cutsheet.editor.messages import Message, Place
from cutsheet.editor.views.gallery import draw_png, show_side


class LiftedName(Message):
    """`picture` is the key of the whole face's, and `layers` are ids with commas between them."""

    component: str
    side: str
    row: str
    picture: str
    layers: str
    alone: bool
    width: Annotated[int, msgspec.Meta(ge=1)]


@file
def lifted(caller: Caller, wanted: LiftedName) -> Response:
    """Those layers alone on nothing, or the face without them."""
    with caller.opened(Place(wanted.component, wanted.side, wanted.row)) as opened:
        side = opened.laid
        if not (side and side.face.scene and side.outline):
            raise not_found()
        scene, outline = side.as_cut(side.face.scene)
        if show_side(scene, outline).key != wanted.picture:
            raise not_found()
        boxes = [box for layer in wanted.layers.split(",") for box in opened.layer(layer).boxes]
    part = _part(scene, {id(item) for box in boxes for item in box.items}, wanted.alone)
    x, y, width, height = outline.box(BLEED)
    page = Page(width, height, Group((part,), translate(-x, -y))) if wanted.alone else side_page(part, outline, BLEED)
    return png_reply(draw_png(page, wanted.width), lasting=True)


def _part(group: Group, chosen: Set[int], alone: bool) -> Group:
    """`chosen` are the identities of items. A shadow goes with the item that follows it."""
    kept: list[Item] = []
    is_kept = False
    for item in reversed(group.items):
        if id(item) in chosen:
            is_kept = alone
        elif not isinstance(item, Group):
            is_kept = not alone
        elif item.role != "shadow":
            item = _part(item, chosen, alone)
            is_kept = bool(item.items)
        if is_kept:
            kept.append(item)
    return replace(group, items=tuple(reversed(kept)))
