"""Where round a card the cut runs, when several frames lie within one another: bleed, outline, border and panels."""

from collections.abc import Sequence
from dataclasses import replace

from cutsheet.core.geometry import Point
from cutsheet.core.units import INCH
from cutsheet.definition.sizes import is_own_size, match_size
from cutsheet.importers.pdf.check import PageReading
from cutsheet.importers.pdf.grids import CARD_SIZES, STATED, Evidence, same_size, size_name

_COMMONEST = ("poker", "euro-poker", "bridge", "tarot")
_THIN_BLEEDS = (2.0, INCH / 16, 1.5, 1.0, 2.5, 3.0)  # too rare, or too rough a fit, to be cut off without asking


def cuts(best: PageReading, same: Sequence[PageReading]) -> list[PageReading]:
    """Of readings of the `same` cards, the one that is the cut, and then any other that may be. It is the outermost,
    unless the page states another, or one has a usual size, or only an outline shows."""
    if stated := [each for each in same if each.grid.evidence in STATED]:
        return [min(stated, key=lambda each: STATED.index(each.grid.evidence))]
    frames = _frames(best, same)
    outer, *inner = sorted(frames, key=lambda each: -each.area) or [best]
    if size_name(outer.grid.size):
        return [outer]
    return _further_out(outer, same, bool(frames)) or _further_in(outer, inner) or _by_size(outer)


def _further_out(outer: PageReading, same: Sequence[PageReading], is_framed: bool) -> list[PageReading]:
    """If little shows of a frame, the cards may be equal parts of the page, or reach halfway to their neighbours."""
    parts = [each for each in same if each.grid.evidence is Evidence.PARTS and each.area > 1.04 * outer.area]
    if parts and outer.edged < 0.7 and parts[0].edged > max(0.4, outer.edged - 0.1):
        return [parts[0], outer]
    spaced = [each for each in same if each.grid.evidence is Evidence.SPACING and each is not outer]
    if parts and outer.grid.evidence is Evidence.SPACING:
        return [outer, parts[0]]
    if is_framed:
        return []
    if spaced and outer.grid.evidence not in (Evidence.PARTS, Evidence.SPACING):
        return [outer, spaced[0]]
    edged = [each for each in same if each.edged > 0.9 and not same_size(each.grid.size, outer.grid.size, 1.3)]
    return [outer, edged[0]] if edged and len(outer.filled) == 1 else []


def _frames(best: PageReading, same: Sequence[PageReading]) -> list[PageReading]:
    """The readings that something on the page bears out, one of each size. What is drawn is more exact than pixels."""
    frames: list[PageReading] = []
    for each in _most_exact_first(same):
        is_bordered = each.inked > 0.97 and each.alike >= best.alike - 0.05  # borders of one colour meet with no edge
        is_edged = (
            each.edged > max(0.8, best.edged - 0.05) or is_bordered
        ) and each.grid.evidence is not Evidence.SPACING
        is_seen = not each.grid.from_pixels or (is_edged and each.alike > best.alike - 0.3)
        is_new = not any(same_size(each.grid.size, frame.grid.size, 1.3) for frame in frames)
        if is_seen and is_new and each.is_shown:
            frames.append(each)
    if drawn := [each for each in frames if not each.grid.from_pixels and each.edged > 0.8]:
        return [each for each in frames if not each.grid.from_pixels or each.stray < drawn[0].stray - 0.1]
    return frames


def _most_exact_first(readings: Sequence[PageReading]) -> list[PageReading]:
    """A patch of ink takes in the blur round its edge, so of two usual sizes in pixels the smaller is the true one."""
    usual = [each for each in readings if each.grid.from_pixels and size_name(each.grid.size, 0.01)]
    return sorted([*sorted(usual, key=lambda each: each.area), *readings], key=lambda each: each.grid.from_pixels)


def _further_in(outer: PageReading, inner: Sequence[PageReading]) -> list[PageReading]:
    """A frame of a usual size, or an outline, may be the cut, with bleed or paper round it."""
    outlines = [each for each in inner if each.grid.evidence is Evidence.OUTLINES]
    if usual := [each for each in inner if size_name(each.grid.size, 0.5) and each.area > 0.7 * outer.area]:
        margin = _margin(outer, usual[0])  # a very thin one is a share of the gaps
        is_sure = 0 < margin < 1 or 2.9 < margin < 3.3 or usual[0] in outlines or outer.inked < 0.3
        return usual[:1] if is_sure else [outer, usual[0]]
    if not outlines or outer.grid.evidence is Evidence.OUTLINES:
        return []
    if 1.4 < _margin(outer, outlines[0]) < 5:
        return [outlines[0], outer]
    return outlines[:1] if outer.inked < 0.3 or outer.grid.evidence is Evidence.PAGE else []


def _margin(outer: PageReading, inner: PageReading) -> float:
    """Between two frames, or 0 unless it is the same on all sides."""
    across, down = (a - b for a, b in zip(outer.grid.size, inner.grid.size, strict=True))
    return (across + down) / 4 if abs(across - down) < 0.8 else 0.0


def _by_size(outer: PageReading) -> list[PageReading]:
    """A frame of no usual size may be a usual card with bleed, or one within a white border."""
    grid = outer.grid

    def sized(size: Point) -> PageReading:
        return replace(outer, grid=grid.resized(size))

    if not grid.is_even or grid.shape != "rect" or grid.evidence is Evidence.OUTLINES:
        return [outer]
    if match := match_size(grid.size, CARD_SIZES):
        is_plain = match.name in _COMMONEST or (match.bleed != 3 and match.miss < 0.2)
        is_round = all(abs(side / INCH - round(side / INCH)) < 0.005 for side in grid.size)  # as an index card is
        if is_round and outer.inked < 0.3:
            return [outer]
        is_sure = is_plain and not is_round and not is_own_size(grid.size, match)
        return [sized(match.trim)] if is_sure else [outer, sized(match.trim)]
    if min(grid.counts) > 1 and size_name(grid.pitch, 0.15):
        return [outer, sized((min(grid.pitch), max(grid.pitch)))]
    for bleed in _THIN_BLEEDS:
        trim = grid.size[0] - 2 * bleed, grid.size[1] - 2 * bleed
        if size_name(trim, 0.7 if bleed == 3 else 0.55) in _COMMONEST and outer.inked > 0.7:
            return [outer, sized(trim)]
    return [outer]
