"""Moves, resizes, turns, aligns and distributes any selection. Lengths are in millimetres on the face."""

from typing import Literal

from cutsheet.editor.edits.base import Edit
from cutsheet.editor.messages import Number


class MoveNodes(Edit):
    layers: list[str]
    by: tuple[Number, Number]
    reach: Literal["card", "component", "shared"] | None = None


class ResizeNodes(Edit):
    """`edges` says how far the left, top, right and bottom edges move, rightwards and downwards. One node is resized
    in its own turned frame, and several are scaled within their joint box."""

    layers: list[str]
    edges: tuple[Number, Number, Number, Number]
    reach: Literal["card", "component", "shared"] | None = None


class TurnNodes(Edit):
    """Clockwise, in degrees. Several turn about the centre of their joint box."""

    layers: list[str]
    by: Number


class AlignNodes(Edit):
    """One node alone is aligned to its group, or to the safe zone."""

    layers: list[str]
    edge: Literal["left", "center", "right", "top", "middle", "bottom"]


class DistributeNodes(Edit):
    layers: list[str]
    axis: Literal["across", "down"]
