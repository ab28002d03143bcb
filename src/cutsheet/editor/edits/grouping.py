"""Restacks, groups and ungroups nodes."""

from typing import Literal

from cutsheet.editor.edits.base import Edit
from cutsheet.editor.messages import NewId


class RestackNodes(Edit):
    layers: list[str]
    to: Literal["forward", "backward", "front", "back"]


class MoveNodesInto(Edit):
    """They go before the child `before` in the parent's list, and so beneath it, or else last. "" is the face."""

    layers: list[str]
    parent: str
    before: str | None = None


class GroupNodes(Edit):
    layers: list[str]
    new: NewId
    kind: Literal["layers", "row", "column"] = "layers"


class UngroupNodes(Edit):
    layers: list[str]
