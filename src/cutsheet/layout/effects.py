"""A node's `mask` and `shadow`.

A mask with transparency lets the node show where it is opaque, and any other where it is light. A sharp shadow is the
node again in one colour, and so is vector. A blurred one is pixels.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from cutsheet.core.diagnostics import error, quoted, suggest
from cutsheet.core.geometry import Point, Rect, edges, flatten, rectangle, translate
from cutsheet.core.scene import BLACK, Art, Color, Gradient, Group, Item, Mask, Paint, Shape, Stroke, Text, is_opaque
from cutsheet.core.units import MAX_BLEED, format_mm, parse_mm
from cutsheet.core.visitor import extent, pruned, rewritten
from cutsheet.definition.colors import COLOR, PAINT, Ramp, Themed, parse_color
from cutsheet.definition.keys import Keyed, key, parse_as
from cutsheet.definition.labels import usual
from cutsheet.definition.nodes import Setting
from cutsheet.definition.types import DISTANCE, Type, figures_of, text_of
from cutsheet.definition.values import as_text
from cutsheet.layout.art import with_bleed
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.painting import gradient
from cutsheet.layout.resources import Resources
from cutsheet.pictures.effects.derived import tinted

_MAX_BLUR = 100.0
_OFFSET = Type("absolute length", lambda value: parse_mm(figures_of(value)), control="length")
USUAL_SHADOW = {"x": "0.5mm", "y": "0.5mm", "blur": "1mm"}
SHADOW_SAMPLE = "{x: 0.5mm, y: 0.5mm, blur: 1mm, color: black 50%}"


class ShadowKeys(Keyed):
    x = key(_OFFSET, "How far right it falls.", 0.0, shown=usual("Across", step=0.1))
    y = key(_OFFSET, "How far down it falls.", 0.0, shown=usual("Down", step=0.1))
    blur = key(DISTANCE, "How soft its edge is.", 0.0, shown=usual("Blur", step=0.1))
    color = key(COLOR, "Half-transparent black, unless you choose another.", shown=usual("Shadow colour"))


_PARTS = {name: part.type for name, part in ShadowKeys.keys.items()}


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


@dataclass(frozen=True)
class Shadow(Themed):
    """`blur` is as in CSS: twice the standard deviation."""

    x: float = 0.0
    y: float = 0.0
    blur: float = 0.0
    color: Any = parse_color("black 50%")  # noqa: RUF009  # a Color once resolved

    def resolve(self, theme: Mapping[str, Color]) -> Shadow:
        return replace(self, color=self.color.resolve(theme))

    def under(self, items: Sequence[Item]) -> list[Item]:
        """The items, on their shadow."""
        casting, color = _casters(items), self.color
        if not color.alpha:
            return list(items)
        if self.blur < 0.02:
            shadow = Group(_in_color(casting, color._replace(alpha=1.0)).items, opacity=color.alpha)
        else:
            from cutsheet.pictures.effects.blur import soft_shadow

            art = soft_shadow(casting, self.blur / 2, color)
            shadow = Group((art,) if art else ())
        return [Group((replace(shadow, transform=translate(self.x, self.y), role="shadow"), *items))]


def _shadow(value: Any) -> Shadow | None:
    if not isinstance(value, dict):
        word = as_text(value).strip().lower()
        if word in ("", "none", "false", "no", "0"):
            return None
        if word not in ("true", "yes", "1"):
            raise error(
                f"{quoted(as_text(value))} is not a shadow",
                remedy=f"write true, or {SHADOW_SAMPLE}",
                on_page="write yes or no",
            )
        value = USUAL_SHADOW
    for name in value:
        if name not in _PARTS:
            raise error(f"a shadow has no {quoted(str(name))}", remedy=suggest(str(name), _PARTS, "keys"))
    shadow = Shadow(**{name: parse_as(name, _PARTS[name], part) for name, part in value.items() if part != ""})
    if shadow.blur > _MAX_BLUR:
        raise error("this blur is too wide", remedy=f"keep it within {format_mm(_MAX_BLUR)}")
    return shadow


_JSON = {"type": ["object", "boolean", "string"], "propertyNames": {"enum": list(_PARTS)}}
SHADOW = Type("`true`, or `x`, `y`, `blur` and `color`", _shadow, _JSON, control="shadow")


def _casters(items: Sequence[Item]) -> Group:
    """Those that add to the shadow. Text on a solid panel does not, so the panels of a whole deck share one."""
    scene = pruned(Group(tuple(items)), lambda item: isinstance(item, Group) and item.role == "shadow")
    first = scene.items[0] if scene.items else None
    if not (isinstance(first, Shape) and first.fill and is_opaque(first.fill)):
        return scene
    lines = flatten(first.path, 4)
    if len(lines) != 1:
        return scene

    def sticks_out(item: Item) -> bool:
        box = extent(item)
        return box is not None and not all(_is_within_all_sides(corner, lines[0]) for corner in box.corners)

    return Group((replace(first, fill=BLACK), *filter(sticks_out, scene.items[1:])))


def _is_within_all_sides(point: Point, corners: Sequence[Point]) -> bool:
    """The points that pass form a convex part of the polygon, so a box whose corners pass lies in it."""
    x, y = point
    turns = [(x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for (x0, y0), (x1, y1) in edges(corners)]
    return min(turns) >= -1e-9 or max(turns) <= 1e-9


def _in_color(scene: Group, color: Color) -> Group:
    """Everything keeps its opacity. Letters become outlines, so that the words are in the PDF once."""

    def paint(old: Paint) -> Paint:
        if isinstance(old, Gradient) and not is_opaque(old):
            return replace(old, stops=tuple((at, color._replace(alpha=stop.alpha)) for at, stop in old.stops))
        return color._replace(alpha=old.alpha)

    def pen(old: Stroke | None) -> Stroke | None:
        return old and replace(old, color=paint(old.color))

    def change(item: Item) -> Item:
        if isinstance(item, Group):
            return replace(rewritten(item, change), blend="normal", low_ink=None)
        if isinstance(item, Art):
            return replace(item, picture=tinted(item.picture, color))
        if isinstance(item, Text):
            return Shape(item.outlines(), paint(item.color), pen(item.stroke))
        return Shape(item.path, item.fill and paint(item.fill), pen(item.stroke))

    return rewritten(scene, change)
