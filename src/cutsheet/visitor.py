"""The ways to walk a scene. Nothing else needs to know how groups nest."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Generic, TypeVar

from cutsheet.geometry import IDENTITY, Matrix
from cutsheet.scene import Art, Group, Item, Leaf, Shape, Text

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


def _is_not_made_bleed(group: Group) -> bool:
    return group.role != "bleed"


def leaves(
    item: Item, matrix: Matrix = IDENTITY, enter: Callable[[Group], bool] = _is_not_made_bleed
) -> Iterator[tuple[Leaf, Matrix]]:
    """Everything that is painted, in order, with its transform. Only groups that pass `enter` are looked into."""
    if not isinstance(item, Group):
        yield item, matrix
    elif enter(item):
        inner = matrix if item.transform is IDENTITY else item.transform.then(matrix)
        for child in item.items:
            yield from leaves(child, inner, enter)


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
