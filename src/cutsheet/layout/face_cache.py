"""Keeps laid-out faces from one version of a game to the next, so that an edit lays out only what it changes."""

from collections import deque
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from cutsheet.layout.canvas import FaceData
from cutsheet.layout.face import FaceDesign, LaidFace, lay_out_face
from cutsheet.layout.resources import Resources

_KEPT_VERSIONS = 8  # a face that none of the last few versions had is dropped
_KEPT_ASIDE = 64  # faces that only the editor's canvas has had


class _Entry(NamedTuple):
    design: tuple[FaceDesign, bytes]  # with the digest of the styles and colours
    laid: LaidFace
    version: int | None  # the last of the whole game that had it


class LayoutCache:
    """A kept face is used only if its design, and everything that it read, has the same content as before."""

    def __init__(self) -> None:
        self.resources: Resources | None = None  # of the latest version
        self.tightest: dict[str, frozenset[str]] = {}  # by component, the rows that set its scales for `shrink: deck`
        self._entries: dict[Hashable, _Entry] = {}
        self._aside: deque[Hashable] = deque()
        self._version = 0

    def finish_version(self) -> None:
        """Call once the whole game is laid out. Work that is broken off must not age faces that it never reached."""
        self._version += 1
        oldest = self._version - _KEPT_VERSIONS
        kept = (slot for slot, entry in self._entries.items() if entry.version is None or entry.version >= oldest)
        self._entries = {slot: self._entries[slot] for slot in kept}

    def lay_out(
        self, side: Hashable, row: str, design: FaceDesign, data: FaceData, resources: Resources, alone: bool = False
    ) -> LaidFace:
        """What `lay_out_face` gives. `side` and the row's id only say where to look for an earlier result.
        A face that is laid out `alone`, without the rest of the game, is kept only for a while."""
        whole_design, scope = (design, resources.templates.digest), data.scope(resources)
        for slot in ((side, None), (side, row)):
            entry = self._entries.get(slot)
            if entry and entry.design == whole_design and entry.laid.reads.still_hold(scope, data.pos, resources):
                kept = entry.laid
                laid = replace(kept, reads=kept.reads.with_names(scope))
                break
        else:
            laid = lay_out_face(design, data, resources)
            kept = replace(laid, reads=laid.reads.pared())
        # A mistake may depend on what was not found, which is not among the reads.
        if all(problem.severity != "error" for problem in laid.problems):
            self._keep((side, row if laid.reads.from_row else None), _Entry(whole_design, kept, self._version), alone)
        return laid

    def _keep(self, slot: Hashable, entry: _Entry, alone: bool) -> None:
        if alone and slot not in self._entries:
            self._aside.append(slot)
        if alone:
            entry = entry._replace(version=self._entries[slot].version if slot in self._entries else None)
        self._entries[slot] = entry
        if len(self._aside) > _KEPT_ASIDE:
            oldest = self._aside.popleft()
            if oldest in self._entries and self._entries[oldest].version is None:
                del self._entries[oldest]
