"""Compares two layouts of one face: is everything still where it was, on what it stands on?

A plain panel, such as a rect of one colour, only has to keep what it holds. On a picture or a drawn shape, every word
and mark must keep its very place, unless its template gave it none.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, quoted
from cutsheet.core.font import Font, Run
from cutsheet.core.geometry import IDENTITY, Matrix, Path, Point, Rect, bounds, flatten, path_box, transformed
from cutsheet.core.outline import contours
from cutsheet.core.piece import Face
from cutsheet.core.scene import Art, Gradient, Group, Leaf, Shape, Text
from cutsheet.core.visitor import extent
from cutsheet.exports.vendors.matching import same_shape
from cutsheet.exports.vendors.placing import Placing
from cutsheet.visibility.coverage import marks
from cutsheet.visibility.nearby import Nearby

_THIN = 0.5  # millimetres: a shape that is no wider is a rule, and edges that are no further apart meet
_SQUARE = 0.9  # a shape that fills this share of its box is a panel
_BACKGROUND = 0.8  # a picture over this share of a face is the design, and no illustration in it
_HIDING = 0.5  # a panel that is this opaque hides what lies under it
_WIDE = 0.25  # of a poster's width: a title is at least this wide, and anything narrower may be a label
_DRIFT = 0.07  # of a poster's longer side, by which its title may move on the background


class Leeway(NamedTuple):
    shift: float = 0.5  # millimetres by which a mark may move
    crop: float = 0.15  # the share of what it showed that a background picture may lose or gain
    is_poster: bool = False  # written to suit any size

    def uncropped(self) -> Leeway:
        return self._replace(crop=0.005)


class Move(NamedTuple):
    """What would go wrong, as the end of a sentence, and the node that it would happen to."""

    words: str
    pos: Pos | None


class _Thing(NamedTuple):
    """A word, a shape or a picture."""

    leaf: Leaf  # of a word, its line
    matrix: Matrix
    frame: Rect  # round all of it, before `matrix`
    drawn: Rect  # on the face, less what is cropped from a picture
    shown: Rect | None  # the part that lies on the piece
    word: str
    unit: object  # the same for the words of one line, and for the shapes or pictures of one node

    def point_at(self, point: Point, other: _Thing) -> Point:
        """Where a point of the face that lies on this thing is, on the same thing in the other layout."""
        (x, y), old, new = self.matrix.inverse().apply(point), self.frame, other.frame
        return other.matrix.apply(
            (new.x + (x - old.x) * new.width / old.width, new.y + (y - old.y) * new.height / old.height)
        )


class _Pair(NamedTuple):
    before: _Thing
    after: _Thing


def first_move(before: Face, after: Face, leeway: Leeway, placing: Placing | None = None) -> Move | None:
    """None if the second layout is the same design as the first. Without `placing`, every mark has a given place."""
    old, new = _things(before), _things(after)
    pairs = [pair for node in old if node in new for pair in _paired(old[node], new[node])]
    is_reshaped = not same_shape(before.outline, after.outline)
    for pair in pairs:
        move = _against_the_cut(pair, before, after, (leeway.uncropped() if is_reshaped else leeway).crop)
        if move := move or (_against_another_shape(pair, before, after) if is_reshaped else None):
            return move
    olds = Nearby([pair.before.shown for pair in pairs], before.outline.box())
    news = Nearby([pair.after.shown for pair in pairs], after.outline.box())
    adapting = _adapting(pairs, before, after, placing) if placing else set()
    plates = {index for index, pair in enumerate(pairs) if _is_plate(pair, before)} if placing else set()
    for index, pair in enumerate(pairs):
        if isinstance(pair.before.leaf, Text) or _is_backdrop(pair, before, after):
            continue
        was, now = (
            set(near.overlapping(thing.shown)) if thing.shown else set()
            for near, thing in zip((olds, news), pair, strict=True)
        )
        free = _free_on(index, pairs, before) if leeway.is_poster and _is_background(pair, before) else set()
        for other in sorted(was | now):
            mark = pairs[other]
            on_it = isinstance(mark.before.leaf, Text) or (_area(mark), -other) < (_area(pair), -index)
            slack = _DRIFT * max(after.outline.width, after.outline.height) if other in free else leeway.shift
            if not on_it or mark.before.leaf.pos == pair.before.leaf.pos:
                continue
            if _stays(mark, pair, slack, mark.before.leaf.pos in adapting):
                continue
            under = plates.intersection(olds.overlapping(mark.before.drawn))
            if not any(index < plate < other and _holds(pairs[plate], mark) for plate in under):
                return Move(f"{_called(mark.before)} would move against {_called(pair.before)}", mark.before.leaf.pos)
    return None


def _adapting(pairs: Sequence[_Pair], before: Face, after: Face, placing: Placing) -> set[Pos | None]:
    """The nodes that have no given place."""
    corners: dict[Pos | None, tuple[list[Point], list[Point]]] = {}
    for pair in pairs:
        for points, thing in zip(corners.setdefault(pair.before.leaf.pos, ([], [])), pair, strict=True):
            points.extend(thing.drawn.corners)
    faces = before.outline.box(), after.outline.box()
    adapting = {pos for pos, (old, new) in corners.items() if placing.adapts(bounds(old), bounds(new), *faces)}
    return adapting - {old.leaf.pos for old, _ in pairs if placing.has_place(old.drawn)}


def _is_plate(pair: _Pair, face: Face) -> bool:
    return _is_filled(pair.before) and _is_panel(pair) and not _fills(pair.before, face)


def _holds(plate: _Pair, mark: _Pair) -> bool:
    """Whether, in both layouts, the mark is on a part of the plate that hides what lies beneath."""
    return all(_hides(under, on.drawn) for under, on in zip(plate, mark, strict=True))


def _hides(plate: _Thing, box: Rect) -> bool:
    assert isinstance(plate.leaf, Shape) and plate.leaf.fill
    fill = plate.leaf.fill
    color = fill.color_at(plate.matrix.inverse().apply(box.center)) if isinstance(fill, Gradient) else fill
    return plate.drawn.contains(box, _THIN) and color.alpha >= _HIDING


def _free_on(background: int, pairs: Sequence[_Pair], face: Face) -> set[int]:
    """What marks no spot on a poster's background: a wide, centred title or frame, and what stands on such a shape."""
    trim, units = face.outline.box(), dict[object, list[Point]]()
    shown = {index: (old, old.shown) for index, (old, _) in enumerate(pairs) if old.shown and index > background}
    for thing, box in shown.values():
        units.setdefault(thing.unit, []).extend(box.corners)
    boxes = {unit: bounds(corners) for unit, corners in units.items()}
    wide = {unit for unit, box in boxes.items() if box.width >= _WIDE * trim.width}
    centred = {unit for unit in wide if abs(boxes[unit].center[0] - trim.center[0]) <= 0.02 * trim.width}
    plates = [
        box
        for thing, box in shown.values()
        if thing.unit in centred and _is_filled(thing) and box.width >= _WIDE * trim.width and not _fills(thing, face)
    ]
    return {i for i, (thing, box) in shown.items() if thing.unit in centred or any(p.contains(box) for p in plates)}


def _things(face: Face) -> dict[object, list[_Thing]]:
    """By node."""
    found: dict[object, list[_Thing]] = {}
    trim = face.outline.box()
    for number, (leaf, matrix, within) in enumerate(marks(Group((face.scene,)))):
        window: Rect | None = trim
        for clip in (_path_box(group.clip).moved(at) for group, at in within if group.clip):
            window = window and window.intersection(clip)
        unit = number if isinstance(leaf, Text) else leaf.pos
        things = found.setdefault((leaf.pos, type(leaf)), [])
        for word, box in _words(leaf) if isinstance(leaf, Text) else [("", _box(leaf))]:
            if box and box.width and box.height:
                frame = leaf.uncropped if isinstance(leaf, Art) else box
                shown = window and box.moved(matrix).intersection(window)
                things.append(_Thing(leaf, matrix, frame, box.moved(matrix), shown, word, unit))
    return {node: things for node, things in found.items() if things}


def _words(text: Text) -> Iterator[tuple[str, Rect | None]]:
    x = text.x
    for run in text.runs:
        if run.text.strip():
            box = _word_box(text.font, text.size, run)
            yield run.text, box and Rect(box.x + x, box.y + text.y, box.width, box.height)
        x += run.advance * text.size


@lru_cache(maxsize=4096)
def _word_box(font: Font, size: float, run: Run) -> Rect | None:
    """A deck says the same words again and again."""
    return extent(Text(font, size, 0.0, 0.0, (run,)))


_path_box = lru_cache(maxsize=256)(path_box)


def _box(leaf: Leaf) -> Rect | None:
    if isinstance(leaf, Shape):
        painted = leaf.path and (leaf.fill or leaf.stroke)
        return _path_box(leaf.path).grown(leaf.stroke.width / 2 if leaf.stroke else 0.0) if painted else None
    return extent(leaf)


def _paired(before: Sequence[_Thing], after: Sequence[_Thing]) -> list[_Pair]:
    """What a node draws in another number of parts, such as hyphenated text, is taken as a whole."""
    if len(before) == len(after):
        return list(map(_Pair, before, after))

    def whole(things: Sequence[_Thing]) -> _Thing:
        frame = bounds(corner for thing in things for corner in thing.frame.moved(thing.matrix).corners)
        shown = [corner for thing in things if thing.shown for corner in thing.shown.corners]
        drawn = bounds(corner for thing in things for corner in thing.drawn.corners)
        return things[0]._replace(matrix=IDENTITY, frame=frame, drawn=drawn, shown=bounds(shown) if shown else None)

    return [_Pair(whole(before), whole(after))]


def _against_the_cut(pair: _Pair, before: Face, after: Face, crop: float) -> Move | None:
    (old, new), leaf = pair, pair.before.leaf
    if not old.shown:
        return Move(f"{_called(old)} would come on to the piece", leaf.pos) if _is_on(new, after) else None
    if not new.shown or (not _is_on(new, after) and _is_on(old, before)):
        return Move(f"{_called(old)} would be cut off", leaf.pos)
    if _is_background(pair, before):
        kept = bounds(old.point_at(corner, new) for corner in old.shown.corners)
        if max(kept.width / new.shown.width, kept.height / new.shown.height) > 1 + crop:
            return Move(f"a part of {_called(old)} would be cut off", leaf.pos)
        if max(new.shown.width / kept.width, new.shown.height / kept.height) > 1 + crop:
            return Move(f"more of {_called(old)} would show", leaf.pos)
    return None


def _against_another_shape(pair: _Pair, before: Face, after: Face) -> Move | None:
    """Whatever runs to the cut was drawn for that outline, unless it is a colour all over or a band across it."""
    (old, new), leaf = pair, pair.before.leaf
    if not old.shown or isinstance(leaf, Text) or _is_backdrop(pair, before, after):
        return None
    if _is_background(pair, before):
        kept = (old.point_at(point, new) for point in before.outline.hull() if old.shown.contains(Rect(*point, 0, 0)))
        if not all(after.outline.contains(point, _THIN) for point in kept):
            return Move(f"a part of {_called(old)} would be cut off", leaf.pos)
    elif _is_within(old, before):
        return None if _is_within(new, after) else Move(f"{_called(old)} would be cut off", leaf.pos)
    elif not (_is_filled(old) and _is_panel(pair) and _spans(old, before) and _spans(new, after)):
        return Move(f"{_called(old)} that runs to the cut would meet another edge", leaf.pos)
    return None


def _is_within(thing: _Thing, face: Face) -> bool:
    """A small picture is taken to be round, as an icon seldom fills its corners."""
    leaf, box = thing.leaf, thing.shown
    if box is None:
        return False
    if isinstance(leaf, Shape):
        points = [thing.matrix.apply(point) for line in flatten(leaf.path) for point in line]
    else:
        (x, y), (left, top, right, bottom) = box.center, _sides(box)
        points = [(left, y), (right, y), (x, top), (x, bottom)]
    return all(face.outline.contains(point, -_THIN / 10) for point in points)


def _spans(thing: _Thing, face: Face) -> bool:
    box, outline = thing.shown, face.outline
    return box is not None and (box.width >= outline.width - _THIN or box.height >= outline.height - _THIN)


def _is_filled(thing: _Thing) -> bool:
    return isinstance(thing.leaf, Shape) and thing.leaf.fill is not None


def _is_background(pair: _Pair, face: Face) -> bool:
    is_large = _area(pair) > _BACKGROUND * face.outline.width * face.outline.height
    return isinstance(pair.before.leaf, Art) and is_large and not _is_panel(pair)


def _is_on(thing: _Thing, face: Face) -> bool:
    """Whether all of it lies within the cut. Only a word is sure to fill the corners of its box."""
    within = face.outline.box(_THIN).contains(thing.drawn) or _fills(thing, face)
    if face.outline.rectangular:
        return within
    points = thing.frame.corners if isinstance(thing.leaf, Text) else [thing.frame.center]
    return within and all(face.outline.contains(thing.matrix.apply(point), _THIN) for point in points)


def _fills(thing: _Thing, face: Face) -> bool:
    return thing.shown is not None and thing.shown.contains(face.outline.box(), _THIN)


def _is_backdrop(pair: _Pair, before: Face, after: Face) -> bool:
    """A colour all over, or a line along the cut."""
    leaf = pair.before.leaf
    if not (isinstance(leaf, Shape) and _fills(pair.before, before) and _fills(pair.after, after)):
        return False
    outline = before.outline
    own_share = abs(contours.path_area(outline.cut)) / (outline.width * outline.height)
    return _share(pair.before) >= _SQUARE * own_share and (_is_convex(leaf.path) or not outline.convex)


def _stays(mark: _Pair, ground: _Pair, slack: float, adapts: bool) -> bool:
    (old, new), (was, now) = (thing.shown for thing in mark), (thing.shown for thing in ground)
    if not (old and new and was and now):
        return False
    if adapts or _is_panel(ground):
        return _bearings(old, was, _THIN) == _bearings(new, now, _THIN) or _keeps_place(mark, ground, slack)
    leaf = ground.before.leaf
    if isinstance(leaf, Shape) and _is_convex(leaf.path) and was.contains(old, _THIN) and now.contains(new, _THIN):
        return math.dist(ground.before.point_at(old.center, ground.after), new.center) <= slack
    return _keeps_place(mark, ground, slack)


def _keeps_place(mark: _Pair, ground: _Pair, slack: float) -> bool:
    """A word keeps its middle. Anything else keeps its edges too, but for those at which the ground ends."""
    old, new, was, now = mark.before.shown, mark.after.shown, ground.before.shown, ground.after.shown
    assert old and new and was and now
    due = bounds(ground.before.point_at(corner, ground.after) for corner in old.corners)
    if isinstance(mark.before.leaf, Text):
        return math.dist(due.center, new.center) <= slack
    sides = zip(*map(_sides, (due, new, now, old, was)), strict=True)
    return all(abs(a - b) <= slack or max(abs(b - c), abs(d - e)) <= slack for a, b, c, d, e in sides)


def _bearings(box: Rect, panel: Rect, slack: float) -> tuple[bool, ...]:
    """Whether it lies clear of the panel, and else which of the panel's sides it passes."""
    if not box.overlaps(panel.grown(-min(slack, panel.width / 3, panel.height / 3))):
        return ()
    room = panel.grown(slack)
    return box.x < room.x, box.y < room.y, box.right > room.right, box.bottom > room.bottom


def _sides(box: Rect) -> tuple[float, ...]:
    return box.x, box.y, box.right, box.bottom


def _is_panel(pair: _Pair) -> bool:
    """An upright rect, the rules of a table, or a frame that is made anew for its box, as with `slice`."""
    old, new = pair.before.leaf, pair.after.leaf
    if isinstance(old, Art) and isinstance(new, Art):
        return old.picture is not new.picture and old.picture.digest != new.picture.digest
    return _share(pair.before) >= _SQUARE or (isinstance(old, Shape) and _is_ruled(old.path))


@lru_cache(maxsize=256)
def _is_ruled(path: Path) -> bool:
    return all(min(bounds(line)[2:]) <= _THIN for line in flatten(path))


def _share(thing: _Thing) -> float:
    """Of its box on the face, that a shape fills."""
    assert isinstance(thing.leaf, Shape)
    return _share_of(thing.leaf.path, thing.matrix)


@lru_cache(maxsize=256)
def _share_of(path: Path, matrix: Matrix) -> float:
    box = path_box(path := transformed(path, matrix))
    return abs(contours.path_area(path)) / (box.width * box.height) if min(box[2:]) > _THIN else 1.0


@lru_cache(maxsize=256)
def _is_convex(path: Path) -> bool:
    return len(lines := flatten(path)) == 1 and contours.is_convex(lines[0])


def _area(pair: _Pair) -> float:
    return round(box.width * box.height, 3) if (box := pair.before.shown) else 0.0


def _called(thing: _Thing) -> str:
    if isinstance(leaf := thing.leaf, Text):
        return f"the text {quoted(thing.word)}"
    return f"the picture {quoted(leaf.picture.name)}" if isinstance(leaf, Art) else "a shape"
