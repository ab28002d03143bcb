"""Which parts of a face are put at a given place, and which are left to flow, to be centred or to keep to an edge."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cutsheet.core.geometry import Rect
from cutsheet.layout.canvas import NodeBox

_MARGIN = 5.0  # millimetres: an `x` or `y` that is no larger is a margin or a nudge, and names no place
_FAR = 1 / 3  # of a face: what keeps this far from an edge is held there by padding or a spacer
_SAME = 0.1  # millimetres
_PLOTTED = ("traces", "ring", "grid", "hexgrid", "track")  # these mark places themselves


class Placing(NamedTuple):
    places: Sequence[Rect]  # the boxes of the nodes that are put at a given place
    covers: bool  # whether its pictures say `fit: cover`, and so are meant to be cropped

    def has_place(self, mark: Rect) -> bool:
        return any(place.contains(Rect(*mark.center, 0, 0)) for place in self.places)

    def adapts(self, old: Rect, new: Rect, before: Rect, after: Rect) -> bool:
        """Whether what lies at `old` on the face `before`, and at `new` on `after`, is not held far from an edge."""
        lengths = [(before.width, after.width), (before.height, after.height)] * 2
        return not any(
            abs(was - now) < _SAME < abs(length - other) and was > _FAR * length
            for was, now, (length, other) in zip(_gaps(old, before), _gaps(new, after), lengths, strict=True)
        )


def placing_of(boxes: Sequence[NodeBox], trim: Rect) -> Placing:
    places = [node.box.moved(node.turn) for node in boxes if _has_place(node)]
    pictures = [node for node in boxes if node.origin.node.kind == "image" and node.box.contains(trim, _SAME)]
    return Placing(places, bool(pictures) and all(node.origin.values.get("fit") == "cover" for node in pictures))


def _has_place(node: NodeBox) -> bool:
    values, parent = node.origin.values, node.placed.parent if node.placed else node.box
    offsets = (values[key].of(length) for key, length in (("x", parent.width), ("y", parent.height)) if key in values)
    is_plotted = node.origin.node.kind in _PLOTTED or "points" in values or "d" in values
    return is_plotted or any(abs(offset) > _MARGIN for offset in offsets)


def _gaps(box: Rect, face: Rect) -> tuple[float, ...]:
    return box.x - face.x, box.y - face.y, face.right - box.right, face.bottom - box.bottom
