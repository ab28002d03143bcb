"""Tells whether two scenes are drawn alike, without drawing them. It is quick, and holds within one run only."""

from collections.abc import Hashable

from cutsheet.core.scene import Art, Group, Item, Page, Shape, Text
from cutsheet.core.visitor import Visitor


def appearance(item: Item | Page) -> Hashable:
    """Equal for things that are drawn alike."""
    if isinstance(item, Page):
        return item.width, item.height, appearance(item.content)
    return _Appearance().visit(item, None)


class _Appearance(Visitor[None, Hashable]):
    def visit_group(self, group: Group, state: None) -> Hashable:
        mask = group.mask and (self.visit(group.mask.content, None), group.mask.by_brightness)
        effects = group.opacity, mask, group.blend
        return group.transform, group.clip, effects, tuple(self.visit(item, None) for item in group.items)

    def visit_shape(self, shape: Shape, state: None) -> Hashable:
        return shape

    def visit_text(self, text: Text, state: None) -> Hashable:
        runs = tuple((run.glyphs, run.advance) for run in text.runs)  # text on an arc makes its own Run objects
        return text.font, text.size, text.x, text.y, text.color, text.stroke, runs

    def visit_art(self, art: Art, state: None) -> Hashable:
        return art
