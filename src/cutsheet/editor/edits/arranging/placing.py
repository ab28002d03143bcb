"""The keys that take one node from where it was drawn towards where it should be."""

import math
from collections.abc import Collection
from typing import NamedTuple

from cutsheet.core.geometry import Matrix, Point, Rect
from cutsheet.editor.arranging.links import SIDE_LINKS
from cutsheet.editor.arranging.poses import SAME, Pose, element_of, frame_of, inner_box
from cutsheet.editor.edits.arranging.lengths import changed_angle, changed_length, mm_text
from cutsheet.editor.edits.formulas import binding_in
from cutsheet.editor.edits.keys import is_formula, written_text
from cutsheet.editor.layers import Layer, value_of
from cutsheet.editor.open_face import OpenFace
from cutsheet.layout.container import Container
from cutsheet.layout.element_keys import ANCHORS
from cutsheet.layout.nodes.icon import IconNode
from cutsheet.layout.text_element import TextElement

KeyChanges = dict[str, str | None]

OFFSETS, LENGTHS = ("x", "y"), ("width", "height")
MEASURES = (*OFFSETS, *LENGTHS, "rotate")
PLACING_KEYS = ("in", "at", "anchor", *OFFSETS, *SIDE_LINKS)

_ANCHOR_NAMES = {point: name for name, point in ANCHORS.items()}
_FLIPPED = {"none": "x", "x": None, "y": "both", "both": "y"}
_TO_SPARE = 0.002  # millimetres, so that a rounded length still holds its text


class Goal(NamedTuple):
    """`sizes` say whether its width and its height count. Where one does not, the point that it is pinned by does."""

    pose: Pose
    sizes: tuple[bool, bool] = (True, True)
    has_place: bool = True
    is_chosen: bool = False  # its size is the user's wish, and not just the one that it had
    wants_room: bool = False  # its text is longer on other rows
    keeps_pin: bool = False  # it is not pinned to the middle of its box for the sake of room


def anchor_name(point: Point) -> str:
    return _ANCHOR_NAMES[point]


def follows_content(layer: Layer, axis: int) -> bool:
    """Whether that length is the length of its text, which depends on the row and on its room."""
    return layer.is_a(TextElement, Container) and value_of(layer, LENGTHS[axis]) is None and not fills(layer, axis)


def fills(layer: Layer, axis: int) -> bool:
    """Whether it is as long as its room, for want of a length of its own."""
    drawn, given = layer.boxes[0], value_of(layer, LENGTHS[axis])
    is_open = given is None or given.unit == "fr"
    return bool(is_open and drawn.placed and abs(drawn.box[axis + 2] - drawn.placed.room[axis]) < SAME)


def parent_box(layer: Layer) -> Rect:
    """What its % are of."""
    placed = layer.boxes[0].placed
    return placed.parent if placed else inner_box((layer.parent or layer).boxes[0])


def in_millimetres(opened: OpenFace, layer: Layer) -> KeyChanges:
    """The keys with which it no longer depends on the size of the box that it is in. Formulas stay."""
    keys: KeyChanges = {}
    for axis, (offset, length) in enumerate(zip(OFFSETS, LENGTHS, strict=True)):
        shift, given = value_of(layer, offset), value_of(layer, length)
        if shift.unit != "mm":
            keys[offset] = mm_text(shift.of(parent_box(layer)[axis + 2]))
        is_stretched = given is None and not layer.boxes[0].placed and not (axis and follows_content(layer, axis))
        if is_stretched or fills(layer, axis) or (given and given.unit != "mm"):
            keys[length] = mm_text(layer.boxes[0].box[axis + 2] + _TO_SPARE * layer.is_a(TextElement))
    return with_icon_size(
        layer, {k: text for k, text in keys.items() if not is_formula(written_text(opened, layer, k))}
    )


def with_icon_size(layer: Layer, keys: KeyChanges) -> KeyChanges:
    """An icon's `size` does nothing once it has a length."""
    has_length = any(keys.get(length) for length in LENGTHS)
    return keys | {"size": None} if has_length and layer.is_a(IconNode) and "size" in layer.entries else keys


class Correction:
    """One step, after which the node is measured again. `weak_links` may be cut, if they would change its size."""

    def __init__(self, opened: OpenFace, layer: Layer, goal: Goal, weak_links: Collection[str], adds: bool) -> None:
        """With `adds`, a formula gets the difference added to it."""
        self._opened, self._layer, self._goal, self._weak_links, self._adds = opened, layer, goal, weak_links, adds
        self._drawn, self._parent = layer.boxes[0], parent_box(layer)
        self._unframe = frame_of(self._drawn).inverse()
        self._shifts = [self._shift(axis) for axis in (0, 1)]

    def keys(self) -> KeyChanges:
        keys = self._turn(self._goal.pose.turn.then(self._unframe)) if self._goal.has_place else {}
        if cramped := [axis for axis in (0, 1) if self._is_cramped(axis)]:
            return keys | self._with_all_the_room(cramped)
        sizes: KeyChanges = {}
        for axis in (0, 1):
            sizes |= self._size(axis, is_pending=bool(sizes) or any(self._shifts))
        if None in sizes.values() or (sizes and not self._drawn.placed):  # this moves it too, by who knows how much
            return with_icon_size(self._layer, keys | sizes)
        for axis in (axis for axis in (0, 1) if self._shifts[axis]):
            old = value_of(self._layer, OFFSETS[axis]).of(self._parent[axis + 2])
            keys[OFFSETS[axis]] = self._offset(axis, old, old + self._shifts[axis])
        return with_icon_size(self._layer, keys | sizes)

    def _written(self, key: str) -> str | None:
        text = written_text(self._opened, self._layer, key)
        binding = binding_in(text or "")
        may_add = self._adds and not (binding and binding.has_fallback)
        return text if may_add or not is_formula(text) else None

    def _may_remove(self, key: str) -> bool:
        return (
            key in self._layer.entries and self._adds and not is_formula(written_text(self._opened, self._layer, key))
        )

    def _offset(self, axis: int, old: float, new: float) -> str | None:
        key = OFFSETS[axis]
        if abs(new) < SAME / 10 and self._may_remove(key) and not self._layer.has("style"):
            return None
        return changed_length(self._written(key), old, new, self._parent[axis + 2])

    def _shift(self, axis: int) -> float:
        """How far the point that it is pinned by has to go."""
        box, placed, pose = self._drawn.box, self._drawn.placed, self._goal.pose
        share = placed.anchor[axis] if placed else 0.0
        wanted = self._unframe.apply(pose.center)[axis] + (share - 0.5) * pose.box[axis + 2]
        shift = wanted - box[axis] - share * box[axis + 2]
        return shift if self._goal.has_place and abs(shift) > SAME else 0.0

    def _room(self, axis: int) -> float:
        """Once it is shifted."""
        placed = self._drawn.placed
        assert placed
        slope = 1 - 2 * placed.at[axis] if placed.at[axis] == placed.anchor[axis] else 0.0
        return placed.room[axis] - slope * self._shifts[axis]

    def _size(self, axis: int, is_pending: bool) -> KeyChanges:
        """A length that follows its text may come right by itself, once what `is_pending` has been done."""
        layer, key, wanted = self._layer, LENGTHS[axis], self._goal.pose.box[axis + 2]
        now, whole = self._drawn.box[axis + 2], self._parent[axis + 2]
        expected = self._room(axis) if fills(layer, axis) else now
        if not self._goal.sizes[axis] or abs(expected - wanted) < SAME or wanted < 0:  # links can leave no room
            return {}
        if weak := [link for link in self._weak_links if SIDE_LINKS[link][0] == axis and layer.has(link)]:
            return dict.fromkeys(weak)
        if follows_content(layer, axis) and not self._goal.is_chosen:
            return {} if is_pending else {key: mm_text(wanted + _TO_SPARE)}
        if fills(layer, axis) and abs(wanted - whole) < SAME:
            return {key: "100%"}
        return {key: changed_length(self._written(key), now, wanted, whole)}

    def _is_cramped(self, axis: int) -> bool:
        """Whether it would be too near the far edge of its box for its text."""
        placed = self._drawn.placed
        if self._goal.keeps_pin or not (placed and element_of(self._drawn).hugs and follows_content(self._layer, axis)):
            return False
        whole, goal = self._parent[axis + 2], self._goal
        needed = whole if goal.wants_room else min(goal.pose.box[axis + 2], whole)
        return not (goal.is_chosen and goal.sizes[axis]) and self._room(axis) < needed - SAME

    def _with_all_the_room(self, axes: Collection[int]) -> KeyChanges:
        """A node that is placed from the middle of its box may be as long as the box, wherever it lies."""
        placed = self._drawn.placed
        assert placed
        x, y = (0.5 if axis in axes else placed.at[axis] for axis in (0, 1))
        links = [link for link, (axis, _) in SIDE_LINKS.items() if axis in axes and self._layer.has(link)]
        return {"at": anchor_name((x, y)), "anchor": anchor_name(placed.anchor), **dict.fromkeys(links)}

    def _turn(self, wanted: Matrix) -> KeyChanges:
        """`wanted` is its own part of the turn, without that of its containers."""
        now, keys = self._drawn.turn.then(self._unframe), KeyChanges()
        if (now.a * now.d - now.b * now.c) * (wanted.a * wanted.d - wanted.b * wanted.c) < 0:
            keys["mirror"] = _FLIPPED[value_of(self._layer, "mirror")]
        by = math.degrees(math.atan2(wanted.d, wanted.c) - math.atan2(now.d, now.c))  # a flip of x leaves y alone
        if abs(by := (by + 180) % 360 - 180) > 0.002:
            angle = changed_angle(self._written("rotate"), value_of(self._layer, "rotate"), by)
            keys["rotate"] = angle or (None if self._may_remove("rotate") else "0")
        return keys
