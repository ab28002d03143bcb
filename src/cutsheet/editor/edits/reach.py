"""How far an edit reaches."""

from collections.abc import Sequence
from typing import Literal

from cutsheet.editor.open_face import OpenFace

Reach = Literal["card", "component", "shared"]


def own_lists(opened: OpenFace, parents: Sequence[str], what: str) -> None:
    """Call before adding, removing or moving the children of these layers, where the empty id is the face. `what`
    names the change, as in "Deleting Title". It may reload `opened`."""
    for parent in parents:
        opened.files.leading |= opened.layer(parent).files
