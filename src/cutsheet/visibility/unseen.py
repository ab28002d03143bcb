"""A face without what cannot be seen on it, for a file or for low ink."""

from __future__ import annotations

import marshal
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from cutsheet.core.cache import cached
from cutsheet.core.outline import Outline
from cutsheet.core.scene import Art, Color, Composite, Group, Item, Paint, Shape, SoftShadow, Stroke, Text
from cutsheet.core.visitor import groups, rewritten
from cutsheet.visibility.covering import Sight
from cutsheet.visibility.marks import color_of, marks_of, with_items

_FEW = 16  # items; a face with no more is quicker to look at than to look up


@lru_cache(maxsize=1024)  # the sheets, the rulebook and the guide show the same faces
def without_unseen(face: Group) -> Group:
    """It looks as it did. If it loses nothing, it is the same object. The cache keeps which marks go."""
    outline = face.outline
    assert outline

    def look() -> tuple[Sight, Group]:
        return (sight := Sight(face, outline)), sight.scene(lambda _: True, only_words_melt=True)

    if sum([len(group.items) for group in groups(face)]) <= _FEW:
        return look()[1]
    looked = cache(look)
    key = ("unseen", marshal.dumps((outline.path(), _described(face)), 2))
    gone = marshal.loads(cached("", key, lambda: marshal.dumps(looked()[0].gone())))
    if gone is None:
        return looked()[1]
    return (
        with_items(face, [None if i in gone else mark.item for i, mark in enumerate(marks_of(face))]) if gone else face
    )


def _described(item: Item) -> Any:
    """All that decides what shows of it."""
    if isinstance(item, Shape):
        return item.path, _paint(item.fill), item.stroke and _pen(item.stroke)
    if isinstance(item, Text):
        runs = [(run.advance, [*map(tuple, run.glyphs)]) for run in item.runs]
        return item.font.digest, item.size, item.x, item.y, runs, _paint(item.color), item.stroke and _pen(item.stroke)
    if isinstance(item, Art):
        return *item.box, *item.crop, _picture(item)
    mask = item.mask and (_described(item.mask.content), item.mask.by_brightness)
    own = *item.transform, item.clip, item.opacity, item.role, item.blend, mask, item.outline is None
    return own, [*map(_described, item.items)]


def _picture(art: Art) -> Any:
    if isinstance(picture := art.picture, SoftShadow):
        return _described(picture.scene), *picture.color
    if isinstance(picture, Composite):
        return _described(picture.scene), *picture.frame
    return picture.digest, getattr(picture, "lossy", None), getattr(picture, "rasterize", None)


def _pen(stroke: Stroke) -> Any:
    return _paint(stroke.color), stroke.width, stroke.dash, stroke.cap, stroke.join


def _paint(paint: Paint | None) -> Any:
    return tuple(paint) if isinstance(paint, Color) else repr(paint)


def for_redrawing(scene: Group, outline: Outline) -> Group:
    """A face in the look that it has for low ink, without all that other colours would bring to light.

    A template that asks for `print.ink` may count on those colours. So what is the colour of its ground there is
    only left out if the same is true in full ink."""
    full = Sight(scene, outline)
    seen = full.scene(lambda _: True)
    if not any(group.low_ink for group in groups(scene)):
        return seen
    lost = {_identity(item) for item in full.lost()}
    return Sight(_low_ink_look(scene), outline).scene(lambda item: _identity(item) in lost)


def _low_ink_look(group: Group) -> Group:
    return rewritten(group.low_ink or group, lambda item: _low_ink_look(item) if isinstance(item, Group) else item)


def _identity(item: Item) -> Hashable:
    """What a node has in both its looks, even if it has moved."""
    return None if isinstance(item, Group) else (item.pos, color_of(item), isinstance(item, Text) and item.text)
