"""Moves, resizes, turns, aligns and distributes any selection. Lengths are in millimetres on the face."""

from collections.abc import Mapping, Sequence
from typing import Literal

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Matrix, Rect, enclosing, rotate, translate
from cutsheet.editor.arranging.names import named, own_text
from cutsheet.editor.arranging.poses import bounds_of, handles_of, inner_box, shown_poses
from cutsheet.editor.edits.arranging.arrangement import Arrangement
from cutsheet.editor.edits.arranging.pinning import on_the_line, pin_by
from cutsheet.editor.edits.arranging.scaling import resize
from cutsheet.editor.edits.arranging.selection import parent_of, require_unlocked, selected
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.reach import Reach
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import Number, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.layout.nodes.layers import LayersNode

_EDGES = {"left": (0, 0), "center": (0, 0.5), "right": (0, 1), "top": (1, 0), "middle": (1, 0.5), "bottom": (1, 1)}


class MoveNodes(Edit):
    """A node in a row or a column is shifted from its place there, and keeps that place."""

    layers: list[str]
    by: tuple[Number, Number]
    reach: Reach | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        arrangement, layers = _begin(opened, self.layers, self.reach, "Moving")
        _transform(arrangement, dict.fromkeys(layers, translate(*self.by)), "Move")
        return Outcome(f"the move of {named(layers)}")


class ResizeNodes(Edit):
    """`edges` says how far the left, top, right and bottom edges move, rightwards and downwards. One node is resized
    in its own turned frame, and several are scaled within their joint box."""

    layers: list[str]
    edges: tuple[Number, Number, Number, Number]
    reach: Reach | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        arrangement, layers = _begin(opened, self.layers, self.reach, "Resizing")
        resize(arrangement, layers, self.edges)
        return Outcome(f"the resizing of {named(layers)}")


class TurnNodes(Edit):
    """Clockwise, in degrees. Several turn about the centre of their joint box."""

    layers: list[str]
    by: Number
    reach: Reach | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        arrangement, layers = _begin(opened, self.layers, self.reach, "Turning")
        _transform(arrangement, dict.fromkeys(layers, rotate(self.by, handles_of(layers).center)), "Turn")
        return Outcome(f"the turn of {named(layers)}")


class AlignNodes(Edit):
    """One node alone is aligned to its group, or to the safe zone. It holds whatever a row makes of their lengths."""

    layers: list[str]
    edge: Literal["left", "center", "right", "top", "middle", "bottom"]
    reach: Reach | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        arrangement, layers = _begin(opened, self.layers, self.reach, "Aligning")
        boxes, (axis, share) = {layer: bounds_of(layer) for layer in layers}, _EDGES[self.edge]
        whole = enclosing(boxes.values()) if layers[1:] else _surroundings(opened, layers[0])
        line = whole[axis] + share * whole[axis + 2]
        shifts = {layer: _along(axis, line - box[axis] - share * box[axis + 2]) for layer, box in boxes.items()}
        repinned = [] if arrangement.is_for_card else layers
        lined = [inner for layer in repinned for inner in on_the_line(layer, axis, share)]
        arrangement.hold(*lined)
        _shift(arrangement, shifts)
        arrangement.change({layer.id: pin_by(arrangement, layer, axis, share, layer not in layers) for layer in lined})
        arrangement.finish("Align")
        return Outcome(f"the alignment of {named(layers)}")


class DistributeNodes(Edit):
    """The gaps between them become equal, and the outer two stay."""

    layers: list[str]
    axis: Literal["across", "down"]
    reach: Reach | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        arrangement, layers = _begin(opened, self.layers, self.reach, "Spacing")
        if len(layers) < 3:
            raise error("it takes three layers or more to space them evenly")
        axis = int(self.axis == "down")
        boxes = sorted(((bounds_of(layer), layer) for layer in layers), key=lambda pair: pair[0].center[axis])
        start, end = boxes[0][0][axis], boxes[-1][0][axis] + boxes[-1][0][axis + 2]
        gap = (end - start - sum(box[axis + 2] for box, _ in boxes)) / (len(boxes) - 1)
        shifts = {}
        for box, layer in boxes:
            shifts[layer] = _along(axis, start - box[axis])
            start += box[axis + 2] + gap
        _transform(arrangement, shifts, "Distribute")
        return Outcome(f"the spacing of {named(layers)}")


def _begin(opened: OpenFace, ids: Sequence[str], reach: Reach | None, doing: str) -> tuple[Arrangement, list[Layer]]:
    """The layers are as they are drawn, on this row if it shows them."""
    layers = selected(opened, ids)
    require_unlocked(layers)
    arrangement = Arrangement(opened, layers, reach, subject=f"{doing} {named(layers)}")
    if not (drawn := list(filter(None, map(arrangement.drawn, layers)))):
        raise error(f"this row does not show {named(layers)}", remedy="choose a row that does")
    if not (movable := [layer for layer in drawn if own_text(layer, "shape") != "outline"]):
        raise error(f"{named(drawn[:1])} follows the edge of the piece", remedy="change its Inset, or its Shape")
    return arrangement, movable


def _transform(arrangement: Arrangement, changes: Mapping[Layer, Matrix], verb: str) -> None:
    _shift(arrangement, changes)
    arrangement.finish(verb)


def _shift(arrangement: Arrangement, changes: Mapping[Layer, Matrix]) -> None:
    for layer, change in changes.items():
        arrangement.transform(layer, change)
        arrangement.hold_box(layer.parent)
    arrangement.hold_the_rest()


def _along(axis: int, distance: float) -> Matrix:
    return translate(0, distance) if axis else translate(distance, 0)


def _surroundings(opened: OpenFace, layer: Layer) -> Rect:
    parent, side = parent_of(layer), opened.side
    assert side.outline
    hugs_it = parent.kind is LayersNode and len(parent.children) == 1 and not parent.has("fill", "stroke", "clip")
    if not parent.boxes or hugs_it:
        return side.outline.safe_box(side.safe)
    drawn, placed = parent.boxes[0], layer.boxes[0].placed
    if shown_poses(parent)[0].box != drawn.box:
        return shown_poses(parent)[0].bounds
    return (placed.parent if placed and not layer.has("in") else inner_box(drawn)).moved(drawn.turn)
