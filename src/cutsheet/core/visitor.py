"""The ways to walk a scene. Nothing else needs to know how groups nest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Generic, TypeVar

from cutsheet.core.font import Font, Run
from cutsheet.core.geometry import IDENTITY, Matrix, Rect, bounds, enclosing, hull_box, path_box
from cutsheet.core.scene import Art, Group, Item, Leaf, Picture, Shape, Text

State = TypeVar("State")
Result = TypeVar("Result")


class Visitor(ABC, Generic[State, Result]):
    """A pass over a scene that must treat every sort of item. `state` is whatever a group hands to its items.

    A new sort of item gets an abstract method here, and the type checker then names each pass that lacks it.
    """

    def visit(self, item: Item, state: State) -> Result:
        if isinstance(item, Text):
            return self.visit_text(item, state)
        if isinstance(item, Shape):
            return self.visit_shape(item, state)
        if isinstance(item, Art):
            return self.visit_art(item, state)
        return self.visit_group(item, state)

    @abstractmethod
    def visit_group(self, group: Group, state: State, /) -> Result: ...

    @abstractmethod
    def visit_shape(self, shape: Shape, state: State, /) -> Result: ...

    @abstractmethod
    def visit_text(self, text: Text, state: State, /) -> Result: ...

    @abstractmethod
    def visit_art(self, art: Art, state: State, /) -> Result: ...


def is_original(group: Group) -> bool:
    """Made bleed and shadows only repeat what is elsewhere in the scene."""
    return group.role not in ("bleed", "shadow")


def leaves(
    item: Item, matrix: Matrix = IDENTITY, enter: Callable[[Group], bool] = is_original, masks: bool = False
) -> Iterator[tuple[Leaf, Matrix]]:
    """Everything that is painted, in order, with its transform. Only groups that pass `enter` are looked into. With
    `masks`, what a mask is made of counts too."""
    if not isinstance(item, Group):
        yield item, matrix
    elif enter(item):
        inner = matrix if item.transform is IDENTITY else item.transform.then(matrix)
        for child in (*item.items, item.mask.content) if masks and item.mask else item.items:
            yield from leaves(child, inner, enter, masks)


def assets(scene: Group) -> Iterator[Font | Picture]:
    """The fonts and pictures that a scene's hash depends on."""
    for item, _ in leaves(scene, enter=lambda group: is_original(group) and group.role != "stamp", masks=True):
        if not isinstance(item, Shape):
            yield item.font if isinstance(item, Text) else item.picture


def extent(item: Item) -> Rect | None:
    """A box round all that it paints, perhaps with room to spare. None if it paints nothing."""
    if isinstance(item, Art):
        return item.box
    if isinstance(item, Group):
        boxes = list(filter(None, map(extent, item.items)))
        box = enclosing(boxes) if boxes else None
        if box and item.clip is not None:
            box = box.intersection(path_box(item.clip)) if item.clip else None
        return box and box.moved(item.transform)
    if isinstance(item, Shape) and not item.path:
        return None
    box = _ink_box(item) if isinstance(item, Text) else hull_box(item.path)
    return box.grown(item.stroke.reach) if box and item.stroke else box


def _ink_box(text: Text) -> Rect | None:
    corners, pen, size = [], text.x, text.size
    for run in text.runs:
        if ink := _ink_of(text.font, run):
            corners += [
                (pen + ink.x * size, text.y + ink.y * size),
                (pen + ink.right * size, text.y + ink.bottom * size),
            ]
        pen += run.advance * size
    return bounds(corners) if corners else None


@lru_cache(maxsize=16384)  # a deck says the same words again and again
def _ink_of(font: Font, run: Run) -> Rect | None:
    """In ems."""
    corners = [(glyph.x + x, glyph.y + y) for glyph in run.glyphs for x, y in font.glyph_box(glyph.id).corners[::2]]
    return bounds(corners) if corners else None


def groups(group: Group) -> Iterator[Group]:
    """The group, and every group within it."""
    yield group
    for item in group.items:
        if isinstance(item, Group):
            yield from groups(item)


def rewritten(group: Group, change: Callable[[Item], Item | None]) -> Group:
    """A copy in which `change` has replaced each item, in painting order. It returns None to drop one. A group that
    it returns unchanged is rewritten in turn."""
    items: list[Item] = []
    for item in group.items:
        if (new := change(item)) is not None:
            items.append(rewritten(new, change) if new is item and isinstance(new, Group) else new)
    return replace(group, items=tuple(items))


def pruned(group: Group, is_unwanted: Callable[[Item], bool]) -> Group:
    return rewritten(group, lambda item: None if is_unwanted(item) else item)


def without_stamps(scene: Group) -> Group:
    """The scene as its hash sees it. One that has no stamp is returned as it is."""
    if all(group.role != "stamp" for group in groups(scene)):
        return scene
    return pruned(scene, lambda item: isinstance(item, Group) and item.role == "stamp")


def blends(item: Item) -> bool:
    """Whether it, or anything in it, blends with what was painted before it."""
    if not isinstance(item, Group):
        return False
    return item.blend != "normal" if item.is_layer else any(map(blends, item.items))
