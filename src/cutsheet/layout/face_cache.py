"""Keeps laid-out faces from one version of a game to the next, so that an edit lays out only what it changes."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from cutsheet.layout.canvas import FaceData
from cutsheet.layout.face import FaceDesign, LaidFace, lay_out_face
from cutsheet.layout.resources import Resources

_KEPT_VERSIONS = 8  # a face that none of the last few versions had is dropped


class _Entry(NamedTuple):
    design: tuple[FaceDesign, bytes]  # with the digest of the styles and colours
    laid: LaidFace
    version: int


class LayoutCache:
    """A kept face is used only if its design, and everything that it read, has the same content as before."""

    def __init__(self) -> None:
        self.resources: Resources | None = None  # of the latest version
        self._entries: dict[Hashable, _Entry] = {}
        self._version = 0

    def start_version(self) -> None:
        """Call before the whole game is laid out, and not for a single piece."""
        self._version += 1
        oldest = self._version - _KEPT_VERSIONS
        self._entries = {slot: entry for slot, entry in self._entries.items() if entry.version >= oldest}

    def lay_out(self, side: Hashable, row: str, design: FaceDesign, data: FaceData, resources: Resources) -> LaidFace:
        """What `lay_out_face` gives. `side` and the row's id only say where to look for an earlier result."""
        whole_design, scope = (design, resources.templates.digest), data.scope(resources)
        for slot in ((side, None), (side, row)):
            entry = self._entries.get(slot)
            if entry and entry.design == whole_design and entry.laid.reads.still_hold(scope, data.pos, resources):
                # The new names take the place of the old, which would keep the whole of the old game alive.
                reads = replace(entry.laid.reads, scope=replace(scope, trace=entry.laid.reads.scope.trace))
                laid = replace(entry.laid, reads=reads)
                break
        else:
            laid = lay_out_face(design, data, resources)
        # A mistake may depend on what was not found, which is not among the reads.
        if all(problem.severity != "error" for problem in laid.problems):
            self._entries[side, row if laid.reads.from_row else None] = _Entry(whole_design, laid, self._version)
        return laid
