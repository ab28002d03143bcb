"""A face without what cannot be seen on it: for a file, for low ink, and for whoever reads its words."""

import marshal
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from cutsheet.core.cache import cached
from cutsheet.core.geometry import Path, hull_box, one_path, rectangle, rounded, subpaths, transformed
from cutsheet.core.outline import Outline, contours
from cutsheet.core.scene import Art, Color, Composite, Group, Item, Paint, Shape, SoftShadow, Stroke, Text
from cutsheet.core.visitor import extent, groups, leaves, rewritten
from cutsheet.visibility import regions
from cutsheet.visibility.blanking import Blanked
from cutsheet.visibility.letters import letters_touching, readable_letters
from cutsheet.visibility.marks import Mark, color_of, marks_of, with_items
from cutsheet.visibility.stack import MarkStack, may_hide_a_letter

_FEW = 50  # marks; a face with no more is quicker to look at than to look up
_MARGIN = 0.5  # millimetres of a blurred shadow that are kept under the edge of its cover
_RIM = 0.02  # millimetres by which the halo or the shadow of a letter must lie under its cover


@lru_cache(maxsize=1024)  # the sheets, the rulebook and the guide show the same faces
def without_hidden(face: Group) -> Group:
    """A face for a file, which looks as it did. If it loses nothing, it is the same object.

    A shape or a picture in the colour of its ground stays, since it is not words."""
    outline, marks = face.outline, marks_of(face)
    assert outline

    def look() -> list[Item | None]:
        return _what_shows(face, outline, lambda mark: isinstance(mark.item, Text) or mark.is_echo)

    if len(marks) <= _FEW:
        return with_items(face, look())
    looked = cache(look)
    key = ("hidden", marshal.dumps((outline.path(), _described(face)), 2))
    gone = marshal.loads(cached("", key, lambda: marshal.dumps(_gone(marks, looked()))))
    if gone is None:
        return with_items(face, looked())
    return with_items(face, [None if index in gone else mark.item for index, mark in enumerate(marks)])


def for_redrawing(scene: Group, outline: Outline) -> Group:
    """A face in the look that it has for low ink, without all that other colours would bring to light.

    A template that asks for `print.ink` may count on those colours. So what is the colour of its ground there is
    only left out if the same is true in full ink."""
    kept = _what_shows(scene, outline, lambda _: True)
    if not any(group.low_ink for group in groups(scene)):
        return with_items(scene, kept)
    lost = {_identity(mark.item) for mark, left in zip(marks_of(scene), kept, strict=True) if left is not mark.item}
    low = _low_ink_look(scene)
    return with_items(low, _what_shows(low, outline, lambda mark: _identity(mark.item) in lost))


def readable_texts(scene: Group, outline: Outline) -> Iterator[tuple[Mark, Text]]:
    """Each stretch of text in painting order, with its mark. A letter that cannot be read is given as a space: a file
    keeps a letter of which any part shows, but a reader needs more."""
    stack = MarkStack(scene, outline)
    for index, mark in enumerate(stack.marks):
        if isinstance(text := mark.item, Text) and not mark.is_echo:
            region, ink = stack.text_region(index, exactly=True), extent(text)
            is_on_piece = not ink or (outline.convex and all(map(outline.contains, ink.moved(mark.matrix).corners)))
            is_whole = region is None and is_on_piece
            yield mark, text if is_whole else readable_letters(text, mark.matrix, outline, region)


def _what_shows(scene: Group, outline: Outline, by_color: Callable[[Mark], bool]) -> list[Item | None]:
    """What is left of each mark. Only one that passes `by_color` is left out for being the colour of its ground."""
    stack = MarkStack(scene, outline)
    marks, kept = stack.marks, stack.kept
    echoes, others = list[int](), list[int]()
    for index, mark in enumerate(marks):
        if isinstance(mark.item, Text):
            if (region := stack.text_region(index, by_color(mark))) is not None:
                kept[index] = letters_touching(mark.item, region, mark.matrix)
        elif mark.is_echo:
            echoes.append(index)
        else:
            others.append(index)
            if not isinstance(mark.item, Shape) and stack.is_covered(index):
                kept[index] = None
    for index in stack.covered_shapes(others):
        kept[index] = None
    echoes = _echoes_of_losses(stack, echoes)
    for index in echoes:
        kept[index] = _echo_left(stack, index)
    for index in sorted(echoes + others):  # last, as nothing may be taken for the ground of what covers it
        if kept[index] and by_color(marks[index]) and stack.matches_ground(index):
            kept[index] = None
    return kept


def _echoes_of_losses(stack: MarkStack, echoes: Sequence[int]) -> list[int]:
    """Those that may repeat what has been left out. Made bleed stands beside its picture, and a shadow or a halo
    before what it repeats."""
    marks, kept = stack.marks, stack.kept
    lost = [index for index, mark in enumerate(marks) if kept[index] is not mark.item]
    if not lost:
        return []
    beside = {index + step for index in lost if isinstance(marks[index].item, Art) for step in range(-2, 2)}
    return [index for index in echoes if (index in beside if marks[index].is_bleed else index < lost[-1])]


def _echo_left(stack: MarkStack, index: int) -> Item | None:
    """Shadows and halos go letter by letter."""
    mark, covers = stack.marks[index], stack.covers(index)
    if not covers:
        return mark.item
    if isinstance(mark.item, Shape):
        return _contours_left(mark.item, mark, covers)
    if stack.is_covered(index):
        return None
    return _blur_left(mark.item, mark, covers) if isinstance(mark.item, Art) else mark.item


def _contours_left(shape: Shape, mark: Mark, covers: Sequence[Mark]) -> Shape | None:
    solid = cache(lambda: _solid(covers, mark))

    def is_hidden(part: Path) -> bool:
        box = hull_box(part).grown(shape.stroke.reach if shape.stroke else 0.0).moved(mark.matrix)
        may_be = all(any(cover.may_hide(corner) for cover in covers) for corner in box.corners)
        return may_be and regions.lies_in(rectangle(box.grown(_RIM)), solid())

    parts = subpaths(shape.path)
    kept = [part for part in parts if not is_hidden(part)]
    if len(kept) == len(parts):
        return shape
    return replace(shape, path=one_path(kept)) if kept else None


def _blur_left(art: Art, mark: Mark, covers: Sequence[Mark]) -> Art:
    """The blurred shadow of words, without its pixels under a cover."""
    picture = art.picture
    if not isinstance(picture, SoftShadow):
        return art
    words = [(leaf, at.then(mark.matrix)) for leaf, at in leaves(picture.scene) if isinstance(leaf, Text)]
    if not any(may_hide_a_letter(covers, text, matrix) for text, matrix in words):
        return art
    if not (hidden := contours.offset(_solid(covers, mark), -_MARGIN)):
        return art
    kept = contours.difference(rectangle(art.box), transformed(hidden, mark.matrix.inverse()))
    return replace(art, picture=Blanked(picture, rounded(transformed(kept, art.to_fractions), 5)))


def _solid(covers: Sequence[Mark], mark: Mark) -> Path:
    return contours.union(cover.solid_over(mark) for cover in covers)


def _low_ink_look(group: Group) -> Group:
    return rewritten(group.low_ink or group, lambda item: _low_ink_look(item) if isinstance(item, Group) else item)


def _identity(item: Item) -> Hashable:
    """What a node has in both its looks, even if it has moved."""
    return None if isinstance(item, Group) else (item.pos, color_of(item), isinstance(item, Text) and item.text)


def _gone(marks: Sequence[Mark], kept: Sequence[Item | None]) -> set[int] | None:
    """The indexes of the marks that are left out, which is all that the cache keeps. None if a part of any is left."""
    if any(left and left is not mark.item for mark, left in zip(marks, kept, strict=True)):
        return None
    return {index for index, left in enumerate(kept) if left is None}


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
    return picture.pixels_key, regions.is_photograph(art)


def _pen(stroke: Stroke) -> Any:
    return _paint(stroke.color), stroke.width, stroke.dash, stroke.cap, stroke.join


def _paint(paint: Paint | None) -> Any:
    return tuple(paint) if isinstance(paint, Color) else repr(paint)
