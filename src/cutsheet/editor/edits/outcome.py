"""What an edit tells the page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Outcome(NamedTuple):
    """`label` follows the word Undo. The page goes on to `place`, and selects the layers in `select`."""

    label: str
    select: Sequence[str] | None = None
    place: Mapping[str, object] = {}
