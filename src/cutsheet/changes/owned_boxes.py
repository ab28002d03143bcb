"""The boxes that the players of a release may own.

An update pack leaves out a fitted box if the old one still holds everything, so the players of one version have boxes
of several sizes. Its manifest lists them all, and no pack may leave a player with one that it does not list.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from cutsheet.game.kinds.kind import Inside

BoxSet = Mapping[str, Inside | None]  # one player's, by component. None is a size that nobody knows

_LONGEST = 10_000.0  # millimetres


class OwnedBoxes(NamedTuple):
    """The room in a version's `own` fitted boxes, and in the sets that players have `kept` from earlier ones. Boxes go
    by sets, as one may lie in another. Pieces are thicker if the version `is_glued`."""

    own: Mapping[str, Inside]
    kept: tuple[BoxSet, ...] = ()
    is_glued: bool = False

    @property
    def mixed(self) -> set[str]:
        """Those that some player may have in another size."""
        return {name for each in self.kept for name in each}

    def keeping(self, names: Collection[str], then: OwnedBoxes) -> list[BoxSet]:
        """The sets of those who had the version of `then`, and have kept these of its boxes."""
        sets = ({**then.own, **each} for each in ({}, *then.kept))
        return [{name: each[name] for name in sorted(names) if each[name] != self.own[name]} for each in sets]

    def including(self, sets: Iterable[BoxSet]) -> OwnedBoxes:
        """In an order that does not depend on theirs."""
        listed = {repr(sorted(each.items())): each for each in (*self.kept, *sets) if each}
        return self._replace(kept=tuple(listed[key] for key in sorted(listed)))

    def as_json(self) -> dict[str, object]:
        return {"own": self.own, "kept": self.kept, "glued": self.is_glued}


def read_boxes(content: Any) -> OwnedBoxes:
    """What `as_json` gave. Raises KeyError, TypeError, AttributeError or ValueError if it is damaged."""
    own = {name: _room(size) for name, size in content["own"].items()}
    kept = [{name: None if size is None else _room(size) for name, size in each.items()} for each in content["kept"]]
    boxes = OwnedBoxes(own, tuple(kept), bool(content["glued"]))
    if not boxes.mixed <= own.keys():
        raise ValueError(content)
    return boxes


def _room(size: Any) -> Inside:
    if not all(0 < side < _LONGEST for side in size):
        raise ValueError(size)
    return Inside(*map(float, size))
