"""Duplicates nodes, and pastes them."""

from cutsheet.editor.edits.base import Edit
from cutsheet.editor.messages import NewId


class DuplicateNodes(Edit):
    """`new` has an id for the copy of each of the layers."""

    layers: list[str]
    new: list[NewId]


class PasteNodes(Edit):
    """The first node gets the id `new`, the second `new` followed by 1, the third by 2, and so on."""

    text: str
    new: NewId
