"""What a clip in a content stream leaves of a region."""

from typing import Any, NamedTuple

from cutsheet.core.geometry import enclosing, flatten
from cutsheet.pictures.pdf.prune import marks
from cutsheet.pictures.pdf.prune.region import CLIP_SLACK, NOWHERE, ClipRegion

_MAX_OUTLINE = 400  # points; the box round a more intricate clip stands in for it


class Clipping(NamedTuple):
    region: ClipRegion  # that a clip leaves
    parts: list[Any]  # its subpaths or runs that matter there


def left_by_clip(region: ClipRegion, clip: marks.ClipMark) -> Clipping:
    inner = region.under(clip.matrix)
    if clip.runs:
        runs = [part for run in clip.runs for part in run.reaching(inner, marks.NO_PEN)] if inner else []
        return Clipping(inner.cut(enclosing(run.box(marks.NO_PEN) for run in runs)) if runs else NOWHERE, runs)
    if not (kept := marks.reaching(clip.subpaths, inner)):
        return Clipping(NOWHERE, [])
    inner = inner.cut(enclosing(subpath.box for subpath in kept))
    if inner and (len(kept) > 1 or not kept[0].is_box):
        outlines = flatten(marks.joined(kept, inner.to_page), tolerance=CLIP_SLACK / 2)
        if sum(map(len, outlines)) <= _MAX_OUTLINE:
            inner = inner.clipped(outlines, even_odd=clip.operator == "W*")
    return Clipping(ClipRegion(inner.frame, inner.shown, region.to_page) if inner else NOWHERE, kept)
