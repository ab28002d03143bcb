"""What cannot be seen on a face: what is clear, masked out, painted over, or the colour of its ground.

This is the one model of that. Files and low ink leave such things out, and words for players are read without them.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product

from cutsheet.core.geometry import (
    Matrix,
    Path,
    Point,
    Rect,
    bounds,
    hull_box,
    rectangle,
    rounded,
    segment_points,
    subpaths,
    transformed,
)
from cutsheet.core.outline import Outline, contours
from cutsheet.core.piece import MAX_BLEED
from cutsheet.core.scene import Art, Group, Item, Shape, SoftShadow, Text
from cutsheet.core.visitor import extent, leaves
from cutsheet.visibility import regions
from cutsheet.visibility.blanking import Blanked
from cutsheet.visibility.letters import letters_touching
from cutsheet.visibility.marks import Mark, color_of, colors_in, marks_of, surrounds, with_items
from cutsheet.visibility.nearby import Nearby

_FRINGE = 0.2  # millimetres; a shape that ends closer to the edge of its cover tints the pixels along that edge
_HAIR = 0.002  # millimetres that are lost in rounding
_MARGIN = 0.5  # millimetres of a blurred shadow that are kept under the edge of its cover
_SMALL = 3.0  # millimetres; a shape that is no wider is not tried as a cover for other shapes
_SAMPLES = list(product((0.5, 0.01, 0.99, 0.25, 0.75), repeat=2))  # in fractions of a box
_MOST_COVERS = 64  # over one thing; the largest are looked at
_WHITE, _BLACK = "#ffffff", "#000000"
_CHANGES_NOTHING = {"multiply": _WHITE, "darken": _WHITE, "color-burn": _WHITE}
_CHANGES_NOTHING |= dict.fromkeys(("screen", "lighten", "color-dodge", "difference", "exclusion"), _BLACK)
_KEEP_ANY = ("normal", "darken", "lighten")  # blends that leave a colour on its like as it is
_KEEPS_ITS_LIKE = {("multiply", _BLACK), ("screen", _WHITE)}


class Sight:
    """The marks of one face, in painting order. Regions are only worked out for one that has no point that plainly
    shows."""

    def __init__(self, scene: Group, outline: Outline) -> None:
        self._scene, self._outline = scene, outline
        self.marks = marks_of(scene)
        self._kept: list[Item | None] = [mark.item for mark in self.marks]
        self._trim = outline.box().moved(scene.transform)
        self._area = self._trim.grown(MAX_BLEED)
        self._nearby = Nearby([mark.box for mark in self.marks], self._area)
        self._solid_places = [index for index, mark in enumerate(self.marks) if mark.may_be_solid()]
        self._solids = [self.marks[index] for index in self._solid_places]
        self._solids_nearby = Nearby([mark.box for mark in self._solids], self._area)
        self._grounds = {_WHITE, *(color for mark in self._solids for color in colors_in(mark.item) if color)}

    def scene(self, may_melt: Callable[[Item], bool], only_words_melt: bool = False) -> Group:
        """What is left. Only an item that `may_melt` is left out for its colour."""
        kept, others, echoes = self._kept, list[int](), list[int]()
        for index, mark in enumerate(self.marks):
            if not isinstance(text := mark.item, Text):
                (echoes if mark.is_echo else others).append(index)
            elif (bare := self.bare(index, may_melt(text))) is not None:
                kept[index] = letters_touching(text, bare, mark.matrix) if bare else None
        for index in self._covered(others):  # before they melt, as nothing may melt into what it covers
            kept[index] = None
        last_loss = max((i for i, mark in enumerate(self.marks) if kept[i] is not mark.item), default=-1)
        echoes = [index for index in echoes if self._repeats_a_loss(index, last_loss)]
        for index in echoes:
            kept[index] = self._echo_left(index)
        for index in echoes if only_words_melt else sorted(echoes + others):
            if kept[index] and may_melt(self.marks[index].item) and self._melts(index):
                kept[index] = None
        return with_items(self._scene, kept) if any(self.lost()) else self._scene

    def _repeats_a_loss(self, index: int, last_loss: int) -> bool:
        """Made bleed stands beside its picture, and a shadow or a halo before what it repeats."""
        if self.marks[index].is_bleed:
            near = range(max(index - 1, 0), min(index + 3, len(self.marks)))
            return any(isinstance(self.marks[other].item, Art) and not self._kept[other] for other in near)
        return index < last_loss

    def lost(self) -> Iterator[Item]:
        """The items that `scene` has left out, wholly or in part."""
        return (mark.item for mark, kept in zip(self.marks, self._kept, strict=True) if kept is not mark.item)

    def gone(self) -> set[int] | None:
        """The places of the marks that `scene` has left out. None if it has kept a part of any."""
        places = {index for index, kept in enumerate(self._kept) if kept is None}
        return places if len(places) == len(list(self.lost())) else None

    def bare(self, index: int, may_melt: bool = True, exactly: bool = False) -> Path | None:
        """The part of the face round a text in which it would show. None if plainly all of it does or, unless it is
        wanted `exactly`, some of each letter."""
        mark = self.marks[index]
        text = mark.item
        assert isinstance(text, Text) and mark.box
        opacity, color = max(text.color.alpha, text.stroke.color.alpha if text.stroke else 0.0), color_of(text)
        for group, _ in mark.within:
            opacity *= group.opacity
        if opacity < regions.FAINT or (may_melt and mark.within and _blends_away(mark, color)):
            return ()
        covers, may_melt = self._over(index, mark.box), may_melt and color in self._grounds
        if not (covers or may_melt or mark.within) or not (box := extent(text)):
            return None
        box = box.moved(mark.matrix)
        covers = [cover for cover in covers if cover.box and cover.box.overlaps(box) and not cover.frames(box)]
        has_paper, under = self._under(index, box, color) if may_melt else (False, [])
        if not has_paper and not any(
            g.mask or (g.clip is not None and not surrounds(g.clip, box, at)) for g, at in mark.within
        ):
            hiding = [*covers, *(below for below in under if color_of(below.item) == color and below.may_be_solid())]
            if not hiding or not _may_hide_a_letter(hiding, text, mark.matrix, exactly):
                return None
        ground = _ground(mark, box, color, has_paper, under)
        around = regions.let_through(rectangle(box.grown(_FRINGE)), mark.within)
        return contours.difference(around, contours.union((ground, mark.hidden_by(covers))))

    def _over(self, index: int, box: Rect) -> list[Mark]:
        """Those that may hide some of the box."""
        first = bisect(self._solid_places, index)
        if not (covers := [self._solids[other] for other in self._solids_nearby.overlapping(box, first)]):
            return covers
        if any(cover.is_bleed for cover in covers) and all(map(self._is_inside, box.corners)):
            covers = [cover for cover in covers if not cover.is_bleed]
        if len(covers) > _MOST_COVERS:
            covers.sort(key=lambda cover: -cover.box.width * cover.box.height if cover.box else 0)
        return covers[:_MOST_COVERS]

    def _covered(self, indices: Sequence[int]) -> Iterator[int]:
        """Shapes are many, so each is only tried against the largest opaque ones above it, one at a time."""
        above: list[tuple[float, float, float, float, Mark]] = []
        for index in reversed(indices):
            item, _, box, *_ = mark = self.marks[index]
            if not isinstance(item, Shape):
                yield from [index] if self._is_covered(index) else []
            elif box:
                box = box.grown(_FRINGE)
                left, top, width, height = box = (
                    box if self._area.contains(box) else box.intersection(self._area) or box
                )
                right, bottom = left + width, top + height
                over = [m for x0, y0, x1, y1, m in above if x0 <= left and y0 <= top and right <= x1 and bottom <= y1]
                if over and any(one.hides(box, mark) for one in over):
                    yield index
                elif item.fill and item.fill.alpha == 1 and min(width, height) > _SMALL:
                    above.append((left, top, right, bottom, mark))
                    if len(above) > 2 * _MOST_COVERS:
                        above = sorted(above, key=lambda one: (one[0] - one[2]) * (one[3] - one[1]))[:_MOST_COVERS]

    def _is_covered(self, index: int) -> bool:
        """Whether all of a picture, a code or made bleed is."""
        mark = self.marks[index]
        if not (box := mark.box and mark.box.intersection(self._area)) or not (covers := self._over(index, box)):
            return False
        if any(cover.hides(box, mark) for cover in covers):
            return True
        own = mark.item.box if isinstance(mark.item, Art) else extent(mark.item) or box
        shown = own.intersection(self._area.moved(mark.matrix.inverse())) or own
        bleeds, hiding = [cover for cover in covers if cover.is_bleed], {}
        for x, y in _SAMPLES:
            point = mark.matrix.apply((shown.x + x * shown.width, shown.y + y * shown.height))
            over = next((cover for cover in covers if not cover.is_bleed and cover.may_hide(point)), None)
            if over:
                hiding[id(over)] = over
            elif mark.lets_through(point) and (not bleeds or self._is_inside(point)):
                return False
        if not hiding:
            return False
        return _lies_in(
            contours.intersection(rectangle(box), mark.reach()), mark.hidden_by([*hiding.values(), *bleeds])
        )

    def _is_inside(self, point: Point) -> bool:
        return self._outline.contains(self._scene.transform.inverse().apply(point))

    def _echo_left(self, index: int) -> Item | None:
        """Shadows and halos go letter by letter."""
        mark = self.marks[index]
        if not mark.box or not (covers := self._over(index, mark.box)):
            return mark.item
        if isinstance(mark.item, Shape):
            return _contours_left(mark.item, mark, covers)
        if self._is_covered(index):
            return None
        return _blur_left(mark.item, mark, covers) if isinstance(mark.item, Art) else mark.item

    def _melts(self, index: int) -> bool:
        """Whether a shape or a picture is wholly the colour of its ground."""
        mark = self.marks[index]
        if isinstance(item := mark.item, Group) or not (box := mark.box and mark.box.intersection(self._area)):
            return False
        if _blends_away(mark, color := color_of(item)):
            return True
        if is_picture := isinstance(item, Art) and not color:
            below = (self.marks[other] for other in self._nearby.overlapping(box)[::-1] if other < index)
            color = next((color_of(one.fill_and_stroke()[0].item) for one in below if one.fills(box)), _WHITE)
        if color not in self._grounds:
            return False
        if not all(self._may_lie_on(color, index, point) for point in _points_of(mark)):
            return False
        has_paper, under = self._under(index, box, color)
        if not has_paper and not any(color_of(one.item) == color and one.may_be_solid() for one in under):
            return False
        if isinstance(item, Art) and is_picture:
            from cutsheet.visibility.probe import melts_into

            if not melts_into(item.picture, color):
                return False
        return _lies_in(
            contours.intersection(rectangle(box), mark.reach()), _ground(mark, box, color, has_paper, under)
        )

    def _may_lie_on(self, color: str, index: int, point: Point) -> bool:
        """False if a mark plainly has another colour under it at that point of its own."""
        if not (self._is_inside(point) and self.marks[index].lets_through(point)):
            return True
        has_paper, under = self._under(index, Rect(*point, 0, 0), color)
        alike = (one for one in under if color_of(one.item) == color and one.may_be_solid())
        return has_paper or any(one.may_hide(point) or one.may_hide(self._nudged(index, point)) for one in alike)

    def _nudged(self, index: int, point: Point) -> Point:
        """A little towards the mark's middle, since its edge may be that of its ground too."""
        box = self.marks[index].box
        assert box
        return point[0] + (box.center[0] - point[0]) / 100, point[1] + (box.center[1] - point[1]) / 100

    def _under(self, index: int, box: Rect, color: str) -> tuple[bool, list[Mark]]:
        """What lies under a box, from the last thing on that fills it with another colour, and whether the paper may
        give it this one. Any picture is taken to be of another colour."""
        mark = self.marks[index]
        if any(g.blend not in _KEEP_ANY and (g.blend, color) not in _KEEPS_ITS_LIKE for g, _ in mark.within):
            return False, []
        if color != _WHITE:
            last, near = bisect(self._solid_places, index - 1), self._solids_nearby.overlapping(box)
            alike = (
                self._solids[other] for other in near if other < last and color in colors_in(self._solids[other].item)
            )
            if all(one.frames(box) for one in alike):
                return False, []
        under: list[Mark] = []
        for other in reversed(self._nearby.overlapping(box.grown(_FRINGE))):
            if other < index and self._kept[other]:
                for below in reversed(self.marks[other].fill_and_stroke()):
                    if color_of(below.item) != color and below.fills(box):
                        return False, under[::-1]
                    under += [] if below.frames(box) else [below]
        return color == _WHITE and mark.on_paper, under[::-1]


def _points_of(mark: Mark) -> list[Point]:
    """A few, of a shape or a picture. One of them on another colour spares working out the whole ground."""
    if isinstance(item := mark.item, Shape):
        steps = item.path[:: max(1, len(item.path) // 3)]
        return [mark.matrix.apply(segment_points(step)[-1]) for step in steps if step[0] != "Z"]
    return [mark.box.center] if mark.box else []


def _ground(mark: Mark, box: Rect, color: str, has_paper: bool, under: Sequence[Mark]) -> Path:
    """Where those under a mark have left that colour."""
    ground = rectangle(box.grown(_FRINGE)) if has_paper else ()
    for below in under:
        if color_of(below.item) == color and all(group.blend == "normal" for group, _ in below.within):
            ground = contours.union((ground, mark.hidden_by([below]))) if below.may_be_solid() else ground
        elif ground:
            ground = contours.difference(ground, below.reach())
    return ground


def _blends_away(mark: Mark, color: str) -> bool:
    """Whether its outermost layer changes nothing, as white does that is multiplied."""
    layer = next((group for group, _ in mark.within if group.is_layer), None)
    if layer is None or not mark.on_paper or _CHANGES_NOTHING.get(layer.blend) != color:
        return False
    return all(color_of(leaf) == color for leaf, _ in leaves(layer, enter=lambda _: True))


def _may_hide_a_letter(covers: Sequence[Mark], text: Text, matrix: Matrix, in_part: bool = False) -> bool:
    """They cannot, if each letter has a point of its outline that none of them hides."""
    limit = bounds(corner for cover in covers if cover.box for corner in cover.box.corners[::2])
    for glyph, at in text.glyphs():
        if outline := text.font.outline(glyph):
            ends = (matrix.apply(at.apply(segment_points(step)[-1])) for step in outline[::3] if step[0] != "Z")
            if (any if in_part else all)(
                limit.contains(Rect(*end, 0, 0)) and any(cover.may_hide(end) for cover in covers) for end in ends
            ):
                return True
    return False


@lru_cache(maxsize=256)
def _lies_in(inner: Path, outer: Path) -> bool:
    return bool(outer) and not contours.offset(contours.difference(inner, outer), -_HAIR)


def _contours_left(shape: Shape, mark: Mark, covers: Sequence[Mark]) -> Shape | None:
    def is_hidden(part: Path) -> bool:
        box = hull_box(part).grown(shape.stroke.reach if shape.stroke else 0.0).moved(mark.matrix)
        may_be = all(any(cover.may_hide(corner) for cover in covers) for corner in box.corners)
        return may_be and _lies_in(rectangle(box.grown(_HAIR * 10)), hidden())

    hidden, parts = cache(lambda: mark.hidden_by(covers)), subpaths(shape.path)
    kept = [part for part in parts if not is_hidden(part)]
    if len(kept) == len(parts):
        return shape
    return replace(shape, path=tuple(segment for part in kept for segment in part)) if kept else None


def _blur_left(art: Art, mark: Mark, covers: Sequence[Mark]) -> Art:
    """The blurred shadow of words, without its pixels under a cover."""
    picture = art.picture
    if not isinstance(picture, SoftShadow):
        return art
    words = [(leaf, at.then(mark.matrix)) for leaf, at in leaves(picture.scene) if isinstance(leaf, Text)]
    if not any(_may_hide_a_letter(covers, *word) for word in words):
        return art
    if not (hidden := contours.offset(mark.hidden_by(covers), -_MARGIN)):
        return art
    kept = contours.difference(rectangle(art.box), transformed(hidden, mark.matrix.inverse()))
    return replace(art, picture=Blanked(picture, rounded(transformed(kept, art.to_fractions), 5)))
