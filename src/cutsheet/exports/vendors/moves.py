"""Compares two layouts of one face: is everything still where it was, on what it stands on?

A plain panel, such as a rect of one colour, only has to keep what it holds. On a picture or a drawn shape, every word
and mark must keep its very place, unless its template gave it none.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, Problem
from cutsheet.core.geometry import Rect, bounds, enclosing
from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Face
from cutsheet.exports.vendors.marks import THIN, MarkPair, paired_marks
from cutsheet.exports.vendors.matching import same_shape
from cutsheet.layout.canvas import NodeBox
from cutsheet.visibility.nearby import Nearby

UNCROPPED = 0.005  # as a `Leeway.crop`
_WIDE = 0.25  # of a poster's width: a title is at least this wide, and anything narrower may be a label
_DRIFT = 0.07  # of a poster's longer side, by which its title may move on the background
_MARGIN = 5.0  # millimetres: an `x` or `y` that is no larger is a margin or a nudge, and names no place
_FAR = 1 / 3  # of a face: what keeps this far from an edge is held there by padding or a spacer
_SAME = 0.1  # millimetres
_PLOTTED = ("traces", "ring", "grid", "hexgrid", "track")  # these nodes mark places themselves


class Leeway(NamedTuple):
    shift: float = 0.5  # millimetres by which a mark may move
    crop: float = 0.15  # the share of what it showed that a background picture may lose or gain
    is_poster: bool = False  # written to suit any size


def first_move(before: Face, after: Face, leeway: Leeway, nodes: Sequence[NodeBox] | None = None) -> Problem | None:
    """What would go wrong, as the end of a sentence. None if the second layout is the same design as the first. Given
    the `nodes` of the first, what flows, is centred or keeps to an edge may adapt. Otherwise all has a given place."""
    pairs = paired_marks(before, after)
    is_reshaped = not same_shape(before.outline, after.outline)
    for pair in pairs:
        words = _against_the_cut(pair, UNCROPPED if is_reshaped else leeway.crop)
        if not words and is_reshaped:
            words = _against_another_shape(pair)
        if words:
            return Problem(words, pair.node)
    return _Overlaps(pairs, leeway, nodes).first_move() if pairs else None


def is_meant_to_be_cropped(nodes: Sequence[NodeBox], trim: Rect) -> bool:
    """Whether the pictures that cover a face say `fit: cover`."""
    pictures = [node for node in nodes if node.origin.node.kind == "image" and node.box.contains(trim, _SAME)]
    return bool(pictures) and all(node.origin.values.get("fit") == "cover" for node in pictures)


def _against_the_cut(pair: MarkPair, crop: float) -> str:
    old, new = pair.before, pair.after
    if not old.shown:
        return f"{old} would come on to the piece" if new.is_uncut else ""
    if not new.shown or (not new.is_uncut and old.is_uncut):
        return f"{old} would be cut off"
    if pair.is_background:
        kept = bounds(map(pair.carried, old.shown.corners))
        if max(kept.width / new.shown.width, kept.height / new.shown.height) > 1 + crop:
            return f"a part of {old} would be cut off"
        if max(new.shown.width / kept.width, new.shown.height / kept.height) > 1 + crop:
            return f"more of {old} would show"
    return ""


def _against_another_shape(pair: MarkPair) -> str:
    """Whatever runs to the cut was drawn for that outline, unless it is a colour all over or a band across it."""
    old, new = pair.before, pair.after
    if not old.shown or pair.is_word or pair.is_backdrop:
        return ""
    if pair.is_background:
        kept = (pair.carried(point) for point in old.outline.hull() if old.shown.contains(Rect(*point, 0, 0)))
        return "" if all(new.outline.contains(point, THIN) for point in kept) else f"a part of {old} would be cut off"
    if old.keeps_off_the_cut:
        return "" if new.keeps_off_the_cut else f"{old} would be cut off"
    is_band = old.is_filled and pair.is_panel and old.spans_face and new.spans_face
    return "" if is_band else f"{old} that runs to the cut would meet another edge"


class _Overlaps:
    """Compares each mark with those that it overlaps, in either layout."""

    def __init__(self, pairs: Sequence[MarkPair], leeway: Leeway, nodes: Sequence[NodeBox] | None) -> None:
        self._pairs, self._leeway = pairs, leeway
        self._old_trim, self._new_trim = pairs[0].before.outline.box(), pairs[0].after.outline.box()
        self._olds = Nearby([pair.before.shown for pair in pairs], self._old_trim)
        self._news = Nearby([pair.after.shown for pair in pairs], self._new_trim)
        self._may_adapt = nodes is not None
        self._adapting = set() if nodes is None else self._without_a_place(nodes)

    def first_move(self) -> Problem | None:
        drift = _DRIFT * max(self._new_trim.width, self._new_trim.height)
        for ground in self._pairs:
            if ground.is_word or ground.is_backdrop:
                continue
            drifting = self._titles_on(ground) if self._leeway.is_poster and ground.is_background else set()
            for mark in self._standing_on(ground):
                slack = drift if mark.level in drifting else self._leeway.shift
                if not _stays(mark, ground, slack, mark.node in self._adapting) and not self._is_shielded(mark, ground):
                    return Problem(f"{mark.before} would move against {ground.before}", mark.node)
        return None

    def _standing_on(self, ground: MarkPair) -> list[MarkPair]:
        was = self._olds.overlapping(ground.before.shown) if ground.before.shown else []
        now = self._news.overlapping(ground.after.shown) if ground.after.shown else []
        return [self._pairs[level] for level in sorted({*was, *now}) if self._pairs[level].stands_on(ground)]

    def _is_shielded(self, mark: MarkPair, ground: MarkPair) -> bool:
        """Whether, in both layouts, a panel between them hides the ground beneath the mark."""
        if not self._may_adapt:
            return False
        near = (self._pairs[level] for level in self._olds.overlapping(mark.before.drawn))
        between = (pair for pair in near if ground.level < pair.level < mark.level)
        panels = (pair for pair in between if pair.before.is_filled and pair.is_panel and not pair.before.fills_face)
        return any(panel.before.hides(mark.before.drawn) and panel.after.hides(mark.after.drawn) for panel in panels)

    def _without_a_place(self, nodes: Sequence[NodeBox]) -> set[Pos | None]:
        """The nodes that are neither in the box of one that is put at a given place, nor held far from an edge."""
        places = [node.box.moved(node.turn) for node in nodes if _has_a_place(node)]
        by_node = group_by(self._pairs, lambda pair: pair.node)

        def is_placed(pair: MarkPair) -> bool:
            return any(place.contains(Rect(*pair.before.drawn.center, 0, 0)) for place in places)

        return {node for node, own in by_node.items() if not any(map(is_placed, own)) and not self._is_held(own)}

    def _is_held(self, pairs: Sequence[MarkPair]) -> bool:
        """Whether these marks keep a long distance from an edge, though the face has changed in that direction."""
        old, new = self._old_trim, self._new_trim
        old_gaps = _gaps(enclosing(pair.before.drawn for pair in pairs), old)
        new_gaps = _gaps(enclosing(pair.after.drawn for pair in pairs), new)
        lengths = [(old.width, new.width), (old.height, new.height)] * 2
        return any(
            abs(was - now) < _SAME < abs(length - new_length) and was > _FAR * length
            for was, now, (length, new_length) in zip(old_gaps, new_gaps, lengths, strict=True)
        )

    def _titles_on(self, background: MarkPair) -> set[int]:
        """The levels of what marks no spot on a poster's background: a wide, centred title or frame, and what stands
        on such a shape."""
        trim = self._old_trim
        above = [(pair, pair.before.shown) for pair in self._pairs[background.level + 1 :] if pair.before.shown]
        units: dict[object, list[Rect]] = {}
        for pair, box in above:
            units.setdefault(pair.before.unit, []).append(box)

        def is_title(box: Rect) -> bool:
            return box.width >= _WIDE * trim.width and abs(box.center[0] - trim.center[0]) <= 0.02 * trim.width

        def is_plate(pair: MarkPair, box: Rect) -> bool:
            return pair.before.is_filled and box.width >= _WIDE * trim.width and not pair.before.fills_face

        titles = {unit for unit, boxes in units.items() if is_title(enclosing(boxes))}
        plates = [box for pair, box in above if pair.before.unit in titles and is_plate(pair, box)]
        return {pair.level for pair, box in above if pair.before.unit in titles or any(p.contains(box) for p in plates)}


def _has_a_place(node: NodeBox) -> bool:
    values, parent = node.origin.values, node.placed.parent if node.placed else node.box
    offsets = (values[key].of(length) for key, length in (("x", parent.width), ("y", parent.height)) if key in values)
    is_plotted = node.origin.node.kind in _PLOTTED or "points" in values or "d" in values
    return is_plotted or any(abs(offset) > _MARGIN for offset in offsets)


def _stays(mark: MarkPair, ground: MarkPair, slack: float, adapts: bool) -> bool:
    old, new, old_ground, new_ground = mark.before.shown, mark.after.shown, ground.before.shown, ground.after.shown
    if not (old and new and old_ground and new_ground):
        return False
    if adapts or ground.is_panel:
        if _sides_passed(old, old_ground) == _sides_passed(new, new_ground):
            return True
    elif ground.before.is_convex and old_ground.contains(old, THIN) and new_ground.contains(new, THIN):
        return math.dist(ground.carried(old.center), new.center) <= slack
    due = bounds(map(ground.carried, old.corners))
    if mark.is_word:
        return math.dist(due.center, new.center) <= slack
    # Anything else keeps its edges too, but for those at which the ground ends.
    sides = zip(_gaps(new, due), _gaps(old, old_ground), _gaps(new, new_ground), strict=True)
    return all(abs(moved) <= slack or max(abs(was), abs(now)) <= slack for moved, was, now in sides)


def _sides_passed(box: Rect, panel: Rect) -> list[bool] | None:
    """Whether a box passes each side of a panel. None if it lies clear of it."""
    if not box.overlaps(panel.grown(-min(THIN, panel.width / 3, panel.height / 3))):
        return None
    return [gap < 0 for gap in _gaps(box, panel.grown(THIN))]


def _gaps(box: Rect, outer: Rect) -> tuple[float, ...]:
    """At the left, top, right and bottom."""
    return box.x - outer.x, box.y - outer.y, outer.right - box.right, outer.bottom - box.bottom
