"""Where layers lie on the face, whatever keys and containers put them there."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Point, Rect, enclosing, rotate, scale
from cutsheet.core.visitor import extent
from cutsheet.editor.layers import Layer
from cutsheet.layout.canvas import NodeBox
from cutsheet.layout.element import Element
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.layout.nodes.layers import LayersNode

SAME = 0.006  # millimetres


class Pose(NamedTuple):
    """A box, and the matrix that turns, mirrors and shifts it onto the face."""

    box: Rect
    turn: Matrix = IDENTITY

    @property
    def center(self) -> Point:
        return self.turn.apply(self.box.center)

    @property
    def bounds(self) -> Rect:
        return self.box.moved(self.turn)

    def under(self, change: Matrix) -> Pose:
        """Once the face has been moved, turned or stretched. A box stays a rectangle, so it is never slanted."""
        whole = self.turn.then(change)
        across, down = math.hypot(whole.a, whole.b), math.hypot(whole.c, whole.d)
        (x, y), (to_x, to_y) = self.box.center, change.apply(self.center)
        a, b, c, d, *_ = whole if math.isclose(across, 1) and math.isclose(down, 1) else self.turn
        turn = Matrix(a, b, c, d, to_x - a * x - c * y, to_y - b * x - d * y)
        return Pose(self.box.centered(self.box.width * across, self.box.height * down), turn)


def pose_of(drawn: NodeBox) -> Pose:
    return Pose(drawn.box, drawn.turn)


def element_of(drawn: NodeBox) -> Element:
    """To ask what its keys mean. It has no children."""
    return NODE_KINDS[drawn.origin.node.kind](drawn.origin, drawn.origin.values)


def frame_of(drawn: NodeBox) -> Matrix:
    """What its containers do to it: its turn, without its own `rotate` and `mirror`."""
    values, center = drawn.origin.values, drawn.box.center
    mirror = values.get("mirror", "none")
    flip = scale(-1 if mirror in ("x", "both") else 1, -1 if mirror in ("y", "both") else 1, center)
    return flip.then(rotate(values.get("rotate", 0.0), center)).inverse().then(drawn.turn)


def inner_box(drawn: NodeBox) -> Rect:
    """Inside its padding."""
    x, y, width, height = drawn.box
    top, right, bottom, left = element_of(drawn).insets(width, height)
    return Rect(x + left, y + top, width - left - right, height - top - bottom)


def hugs_its_nodes(layer: Layer) -> bool:
    """Whether it is a free group that paints nothing itself, so that its own box is not seen."""
    is_bare = layer.kind is LayersNode and not layer.has("fill", "stroke", "clip", "mask")
    return bool(is_bare and layer.boxes and layer.boxes[0].placed and any(child.boxes for child in layer.children))


def shown_poses(layer: Layer) -> list[Pose]:
    """The boxes that get handles. That of a group which paints nothing itself hugs the nodes in it."""
    own = list(map(pose_of, layer.boxes))
    if not hugs_its_nodes(layer):
        return own
    parts = [poses for child in layer.children if (poses := shown_poses(child))]
    if len(own) == 1:
        return [pose_round([pose for poses in parts for pose in poses], own[0].turn)]
    if any(len(poses) != len(own) for poses in parts):
        return own
    return [pose_round(inside, pose.turn) for pose, *inside in zip(own, *parts, strict=True)]


def pose_round(poses: Iterable[Pose], turn: Matrix) -> Pose:
    unturn = turn.inverse()
    return Pose(enclosing(pose.box.moved(pose.turn.then(unturn)) for pose in poses), turn)


def handles_of(layers: Sequence[Layer]) -> Pose:
    """The box by which a selection is resized and turned. Of a node that is repeated, the first counts."""
    poses = [shown_poses(layer)[0] for layer in layers]
    return pose_round(poses, IDENTITY) if poses[1:] else poses[0]


def bounds_of(layer: Layer) -> Rect:
    """Round all that its own `for` repeats. Of a node that is drawn in each cell of a track, the first cell counts."""
    poses = shown_poses(layer)
    is_in_cells = any(len(outer.boxes) > 1 or "each" in outer.entries for outer in layer.ancestors)
    return enclosing(pose.bounds for pose in (poses[:1] if is_in_cells else poses))


def ink_of(layer: Layer) -> list[Rect]:
    """Boxes on the face round what it paints."""
    return [box.moved(drawn.turn) for drawn in layer.boxes for box in map(extent, drawn.items) if box]
