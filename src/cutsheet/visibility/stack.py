"""What lies over and under each mark of a face. This is the one model of what can be seen there.

A mark cannot be seen where it is clear, masked out, painted over, or the colour of its ground. Each answer errs on the
side of showing more.
"""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from cutsheet.core.font import Font
from cutsheet.core.geometry import Matrix, Path, Point, Rect, enclosing, rectangle, segment_ends
from cutsheet.core.outline import Outline, contours
from cutsheet.core.scene import Art, Group, Item, Shape, Text
from cutsheet.core.units import MAX_BLEED
from cutsheet.core.visitor import extent, leaves
from cutsheet.visibility import regions
from cutsheet.visibility.marks import Mark, color_of, colors_in, marks_of, without_backed
from cutsheet.visibility.nearby import Nearby

_FAINT = 1 / 255  # an opacity that leaves no trace
_FRINGE = 0.2  # millimetres; a shape that ends closer to the edge of its cover tints the pixels along that edge
_SMALL = 3.0  # millimetres; a shape that is no wider is not tried as a cover for other shapes
_SAMPLES = list(product((0.01, 0.99, 0.5, 0.25, 0.75), repeat=2))  # in fractions of a box
_MOST_COVERS = 64  # over one thing; the largest are looked at
_WHITE, _BLACK = "#ffffff", "#000000"
_CHANGES_NOTHING = {"multiply": _WHITE, "darken": _WHITE, "color-burn": _WHITE}
_CHANGES_NOTHING |= dict.fromkeys(("screen", "lighten", "color-dodge", "difference", "exclusion"), _BLACK)
_KEEP_ANY = ("normal", "darken", "lighten")  # blends that leave a colour on its like as it is
_KEEPS_ITS_LIKE = {("multiply", _BLACK), ("screen", _WHITE)}


class _Cover(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    mark: Mark


class _Ground(NamedTuple):
    """What may give the place under a mark one colour: the paper, and `marks`, the lowest first."""

    color: str = ""
    is_paper: bool = False
    marks: Sequence[Mark] = ()

    def alike(self) -> list[Mark]:
        return [mark for mark in self.marks if color_of(mark.item) == self.color and mark.can_hide()]

    def region(self, under: Mark, box: Rect) -> Path:
        """Where it has that colour, in and round the box."""
        region = rectangle(box.grown(_FRINGE)) if self.is_paper else ()
        for mark in self.marks:
            if color_of(mark.item) != self.color or any(group.blend != "normal" for group, _ in mark.within):
                region = region and contours.difference(region, mark.reach())
            elif mark.can_hide():
                region = contours.union((region, mark.solid_over(under)))
        return region


class MarkStack:
    """The marks of one face, the lowest first, which are asked about by their indexes. `kept` has what is left of each,
    for whoever takes some out. One that is gone is the ground of no other."""

    def __init__(self, scene: Group, outline: Outline) -> None:
        self.marks = marks_of(scene)
        self.kept: list[Item | None] = [mark.item for mark in self.marks]
        self._scene, self._outline = scene, outline
        self._area = outline.box().moved(scene.transform).grown(MAX_BLEED)
        self._solids = [index for index, mark in enumerate(self.marks) if mark.can_hide()]
        self._near_solids = Nearby([self.marks[index].box for index in self._solids], self._area)
        self._solids_in: dict[str, set[int]] = defaultdict(set, {_WHITE: set()})  # by colour
        for index in self._solids:
            if isinstance(shape := self.marks[index].item, Shape):
                for color in colors_in(shape):
                    self._solids_in[color].add(index)

    @cached_property
    def _near(self) -> Nearby:
        return Nearby([mark.box for mark in self.marks], self._area)

    def covers(self, index: int) -> list[Mark]:
        """The later marks that may hide some of this one."""
        if not (box := self.marks[index].box):
            return []
        near = self._near_solids.overlapping(box, bisect(self._solids, index))
        if not near:
            return []
        covers = [self.marks[self._solids[place]] for place in near]
        if any(cover.within for cover in covers):
            covers = without_backed(covers)
        if any(cover.is_bleed for cover in covers) and all(map(self._is_on_piece, box.corners)):
            covers = [cover for cover in covers if not cover.is_bleed]
        if len(covers) > _MOST_COVERS:
            covers.sort(key=_area, reverse=True)
        return covers[:_MOST_COVERS]

    def text_region(self, index: int, by_color: bool = True, exactly: bool = False) -> Path | None:
        """The region round a text in which it would show. None if plainly all of it does or, unless it is wanted
        `exactly`, some of each letter. `by_color` says that a ground of its own colour hides it too."""
        mark = self.marks[index]
        text = mark.item
        assert isinstance(text, Text)
        color = color_of(text) if by_color else ""
        if mark.opacity * max(text.color.alpha, text.stroke.color.alpha if text.stroke else 0.0) < _FAINT:
            return ()
        covers = self.covers(index)
        if not (covers or mark.within or color in self._solids_in):  # as for nearly all text
            return None
        if _blends_away(mark, color):
            return ()
        ink = extent(text)
        return self._ink_region(index, text, ink.moved(mark.matrix), covers, color, exactly) if ink else None

    def _ink_region(
        self, index: int, text: Text, box: Rect, covers: list[Mark], color: str, exactly: bool
    ) -> Path | None:
        mark, around = self.marks[index], box.grown(_FRINGE)
        covers = [cover for cover in covers if cover.box and cover.box.overlaps(box) and not cover.frames(box)]
        if any(cover.hides(around, mark) for cover in covers):
            return ()
        ground = self._ground(index, box, color)
        is_plain = not ground.is_paper and mark.is_whole_in(box)
        if is_plain and not may_hide_a_letter([*covers, *ground.alike()], text, mark.matrix, exactly):
            return None
        region = regions.let_through(rectangle(around), mark.within)
        return mark.uncovered(contours.difference(region, ground.region(mark, box)), covers)

    def covered_shapes(self, indexes: Sequence[int]) -> Iterator[int]:
        """Those of these shapes that others of them hide. Shapes are many, so each is only tried against the largest
        opaque ones above it, one at a time."""
        above: list[_Cover] = []
        for index in reversed(indexes):
            mark = self.marks[index]
            if not (isinstance(shape := mark.item, Shape) and mark.box):
                continue
            box = mark.box.grown(_FRINGE)
            if not self._area.contains(box):
                box = box.intersection(self._area) or box
            left, top, right, bottom = box.x, box.y, box.right, box.bottom
            over = [m for x0, y0, x1, y1, m in above if x0 <= left and y0 <= top and right <= x1 and bottom <= y1]
            if over and any(cover.hides(box, mark) for cover in over):
                yield index
            elif shape.fill and shape.fill.alpha == 1 and min(box.width, box.height) > _SMALL:
                above.append(_Cover(left, top, right, bottom, mark))
                if len(above) > 2 * _MOST_COVERS:
                    above = sorted(above, key=lambda one: -_area(one.mark))[:_MOST_COVERS]

    def is_covered(self, index: int) -> bool:
        """Whether all of a picture, a code or made bleed is."""
        mark, covers = self.marks[index], self.covers(index)
        if not (box := covers and mark.box and mark.box.intersection(self._area)):
            return False
        if any(cover.hides(box, mark) for cover in covers):
            return True
        if self._has_a_bare_point(mark, covers):
            return False
        return regions.is_empty(mark.uncovered(contours.intersection(rectangle(box), mark.reach()), covers))

    def _has_a_bare_point(self, mark: Mark, covers: Sequence[Mark]) -> bool:
        """Boxes are tried first and pictures last, since a picture has to be drawn to say what it hides."""
        own = regions.box_round(mark.item)
        assert own
        x, y, width, height = own.intersection(self._area.moved(mark.matrix.inverse())) or own
        others = sorted((cover for cover in covers if not cover.is_bleed), key=lambda one: isinstance(one.item, Art))
        is_under_bleed = len(others) < len(covers)
        for test, (across, down) in product((Mark.may_reach, Mark.may_hide), _SAMPLES):
            point = mark.matrix.apply((x + across * width, y + down * height))
            is_bare = not any(test(cover, point) for cover in others) and mark.lets_through(point)
            if is_bare and (not is_under_bleed or self._is_on_piece(point)):
                return True
        return False

    def matches_ground(self, index: int) -> bool:
        """Whether a shape or a picture is wholly the colour of what it lies on."""
        mark = self.marks[index]
        item, box = mark.item, mark.box and mark.box.intersection(self._area)
        if isinstance(item, Group) or not box:
            return False
        color = color_of(item)
        if _blends_away(mark, color):
            return True
        picture = item.picture if isinstance(item, Art) and not color else None
        if picture:
            color = self._color_under(index, box)
        if not self._may_have_under(index, box, color):
            return False
        if not all(self._may_lie_on(color, index, point) for point in _points_of(mark)):
            return False
        ground = self._ground(index, box, color)
        if not (ground.is_paper or ground.alike()):
            return False
        if picture:
            from cutsheet.visibility.probe import leaves_a_trace

            if leaves_a_trace(picture, color):
                return False
        return regions.lies_in(contours.intersection(rectangle(box), mark.reach()), ground.region(mark, box))

    def _color_under(self, index: int, box: Rect) -> str:
        """Of the last thing before a mark that fills the box."""
        below = (self.marks[other] for other in reversed(self._near.overlapping(box, end=index)))
        return next((color_of(mark.by_paint()[0].item) for mark in below if mark.fills(box)), _WHITE)

    def _may_lie_on(self, color: str, index: int, point: Point) -> bool:
        """False if a mark plainly has another colour under it at that point of its own."""
        mark = self.marks[index]
        assert mark.box
        ground = self._ground(index, Rect(*point, 0, 0), color)
        (x, y), (middle_x, middle_y) = point, mark.box.center
        further_in = x + (middle_x - x) / 100, y + (middle_y - y) / 100  # its edge may be that of its ground too
        if ground.is_paper or any(one.may_hide(point) or one.may_hide(further_in) for one in ground.alike()):
            return True
        return not (self._is_on_piece(point) and mark.lets_through(point))

    def _ground(self, index: int, box: Rect, color: str) -> _Ground:
        """What lies under a box, back to the last thing that fills it with another colour. Any picture is taken to be
        of another colour."""
        mark = self.marks[index]
        if not self._may_have_under(index, box, color):
            return _Ground()
        under: list[Mark] = []
        for other in reversed(self._near.overlapping(box.grown(_FRINGE), end=index)):
            for below in reversed(self.marks[other].by_paint()) if self.kept[other] else ():
                if color_of(below.item) != color and below.fills(box):
                    return _Ground(color, False, under[::-1])
                if not below.frames(box):
                    under.append(below)
        return _Ground(color, color == _WHITE and mark.on_paper, under[::-1])

    def _may_have_under(self, index: int, box: Rect, color: str) -> bool:
        """Whether the paper, or an earlier shape in the box, has that colour, and would keep it under this mark."""
        blends = (group.blend for group, _ in self.marks[index].within)
        if not all(blend in _KEEP_ANY or (blend, color) in _KEEPS_ITS_LIKE for blend in blends):
            return False
        if color == _WHITE:
            return True
        if color not in self._solids_in:
            return False
        near = (self._solids[at] for at in self._near_solids.overlapping(box, end=bisect_left(self._solids, index)))
        return any(other in self._solids_in[color] and not self.marks[other].frames(box) for other in near)

    def _is_on_piece(self, point: Point) -> bool:
        return self._outline.contains(self._scene.transform.inverse().apply(point))


def may_hide_a_letter(covers: Sequence[Mark], text: Text, matrix: Matrix, in_part: bool = False) -> bool:
    """They cannot hide a whole letter, if each has a point of its outline that none of them hides."""
    if not (boxes := [cover.box for cover in covers if cover.box]):
        return False
    limit, enough = enclosing(boxes), any if in_part else all
    for glyph, at in text.glyphs():
        own, place = _points_on(text.font, glyph), at.then(matrix)
        if own and enough(limit.holds(place.apply(point)) for point in own):
            points = map(place.apply, own)
            if enough(any(cover.may_hide(point) for cover in covers) for point in points):
                return True
    return False


@lru_cache(maxsize=4096)
def _points_on(font: Font, glyph: int) -> list[Point]:
    return segment_ends(font.outline(glyph)[::3])


def _points_of(mark: Mark) -> list[Point]:
    """A few, of a shape or a picture. One of them on another colour spares working out the whole ground."""
    if isinstance(shape := mark.item, Shape):
        return [mark.matrix.apply(point) for point in segment_ends(shape.path[:: max(1, len(shape.path) // 3)])]
    return [mark.box.center] if mark.box else []


def _area(mark: Mark) -> float:
    return mark.box.width * mark.box.height if mark.box else 0.0


def _blends_away(mark: Mark, color: str) -> bool:
    """Whether its outermost layer changes nothing, as white does that is multiplied."""
    layer = next((group for group, _ in mark.within if group.is_layer), None)
    if layer is None or not mark.on_paper or _CHANGES_NOTHING.get(layer.blend) != color:
        return False
    return all(color_of(leaf) == color for leaf, _ in leaves(layer, enter=lambda _: True))
