"""A node's `mask`. One with transparency lets the node show where it is opaque, and any other where it is light."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Rect, rectangle
from cutsheet.core.scene import Art, Group, Item, Mask, Shape, is_opaque
from cutsheet.core.units import MAX_BLEED
from cutsheet.definition.colors import PAINT, Ramp
from cutsheet.definition.nodes import Setting
from cutsheet.definition.types import Type, text_of
from cutsheet.layout.art import with_bleed
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.painting import gradient
from cutsheet.layout.resources import Resources


def _mask(value: Any) -> object:
    if isinstance(value, dict):
        return PAINT.parse(value)
    name = text_of(value).strip()
    return None if name.lower() in ("", "none") else name


MASK = cast("Type[Ramp | str]", Type("gradient or picture", _mask, {"type": ["string", "object"]}))


def masked(canvas: Canvas, items: Sequence[Item], box: Rect, mask: Ramp | str, setting: Setting) -> list[Item]:
    """The mask is stretched over `box`. Where that reaches the trim, it runs on through the bleed."""
    if not items:
        return []
    if isinstance(mask, Ramp):
        fade = gradient(mask, box)
        grey = fade if is_opaque(fade) else fade.opacity_as_grey()
        everywhere = box.grown(canvas.outline.width + canvas.outline.height + MAX_BLEED)
        return [Group(tuple(items), mask=Mask(Group((Shape(rectangle(everywhere), grey),)), by_brightness=True))]
    from cutsheet.visibility.probe import has_transparency

    if min(box.width, box.height) < 0.01:
        raise error("there is no room for this mask", setting.pos, "give its node a width and a height")
    picture = canvas.fetch(Resources.picture, mask, canvas.places(setting.pos, setting.fixed))
    art = [Art(picture, box, pos=setting.pos)] if canvas.turned else with_bleed(canvas, picture, box, box, setting.pos)
    return [Group(tuple(items), mask=Mask(Group(tuple(art)), by_brightness=not has_transparency(picture)))]
