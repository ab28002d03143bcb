"""The words, shapes and pictures of two layouts of one face, in pairs, for `moves` to compare."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, quoted
from cutsheet.core.geometry import IDENTITY, Matrix, Path, Point, Rect, bounds, edges, flatten, path_box, transformed
from cutsheet.core.outline import Outline, contours
from cutsheet.core.piece import Face
from cutsheet.core.scene import Art, Gradient, Leaf, Shape, Text
from cutsheet.core.visitor import extent
from cutsheet.visibility.marks import originals

THIN = 0.5  # millimetres: a shape that is no wider is a rule, and edges that are no further apart meet
_SQUARE = 0.9  # a shape that fills this share of its box is a panel
_BACKGROUND = 0.8  # a picture over this share of a face is the design, and no illustration in it
_HIDING = 0.5  # a panel that is this opaque hides what lies under it


class FaceMark(NamedTuple):
    """A word, a shape or a picture on a face."""

    leaf: Leaf  # of a word, its line
    outline: Outline  # of the face
    matrix: Matrix
    frame: Rect  # round all of it, before `matrix`
    drawn: Rect  # on the face, less what is cropped from a picture
    shown: Rect | None  # the part that lies on the piece
    word: str
    unit: object  # the same for the words of one line, and for the shapes or pictures of one node

    def __str__(self) -> str:
        if isinstance(self.leaf, Text):
            return f"the text {quoted(self.word)}"
        return f"the picture {quoted(self.leaf.picture.name)}" if isinstance(self.leaf, Art) else "a shape"

    @property
    def area(self) -> float:
        return round(self.shown.width * self.shown.height, 3) if self.shown else 0.0

    @property
    def is_filled(self) -> bool:
        return isinstance(self.leaf, Shape) and self.leaf.fill is not None

    @property
    def is_convex(self) -> bool:
        return isinstance(self.leaf, Shape) and _is_convex(self.leaf.path)

    @property
    def fills_face(self) -> bool:
        return self.shown is not None and self.shown.contains(self.outline.box(), THIN)

    @property
    def spans_face(self) -> bool:
        box, outline = self.shown, self.outline
        return box is not None and (box.width >= outline.width - THIN or box.height >= outline.height - THIN)

    @property
    def is_uncut(self) -> bool:
        """Whether all of it lies within the cut. Only a word is sure to fill the corners of its box."""
        within = self.outline.box(THIN).contains(self.drawn) or self.fills_face
        if self.outline.rectangular:
            return within
        points = self.frame.corners if isinstance(self.leaf, Text) else [self.frame.center]
        return within and all(self.outline.contains(self.matrix.apply(point), THIN) for point in points)

    @property
    def keeps_off_the_cut(self) -> bool:
        """A small picture is taken to be round, as an icon seldom fills its corners."""
        if self.shown is None:
            return False
        if isinstance(self.leaf, Shape):
            points = [self.matrix.apply(point) for line in flatten(self.leaf.path) for point in line]
        else:
            points = middles_of_sides(self.shown)
        return all(self.outline.contains(point, -THIN / 10) for point in points)

    def hides(self, box: Rect) -> bool:
        """Whether this filled shape hides what lies beneath that part of the face."""
        assert isinstance(self.leaf, Shape) and self.leaf.fill
        fill = self.leaf.fill
        color = fill.color_at(self.matrix.inverse().apply(box.center)) if isinstance(fill, Gradient) else fill
        return self.drawn.contains(box, THIN) and color.alpha >= _HIDING


class MarkPair(NamedTuple):
    """One mark in both layouts."""

    before: FaceMark
    after: FaceMark
    level: int  # a later mark is painted over an earlier

    @property
    def node(self) -> Pos | None:
        return self.before.leaf.pos

    @property
    def is_word(self) -> bool:
        return isinstance(self.before.leaf, Text)

    @property
    def is_panel(self) -> bool:
        """An upright rect, the rules of a table, or a frame that is made anew for its box, as with `slice`."""
        old, new = self.before.leaf, self.after.leaf
        if isinstance(old, Art) and isinstance(new, Art):
            return old.picture is not new.picture and old.picture.digest != new.picture.digest
        return isinstance(old, Shape) and (
            _share_of_box(old.path, self.before.matrix) >= _SQUARE or _is_ruled(old.path)
        )

    @property
    def is_background(self) -> bool:
        """A picture over most of the face."""
        old = self.before
        is_large = old.area > _BACKGROUND * old.outline.width * old.outline.height
        return isinstance(old.leaf, Art) and is_large and not self.is_panel

    @property
    def is_backdrop(self) -> bool:
        """A colour all over, or a line along the cut."""
        old, outline = self.before, self.before.outline
        if not (isinstance(old.leaf, Shape) and old.fills_face and self.after.fills_face):
            return False
        face_share = abs(contours.path_area(outline.cut)) / (outline.width * outline.height)
        has_its_shape = _share_of_box(old.leaf.path, old.matrix) >= _SQUARE * face_share
        return has_its_shape and (old.is_convex or not outline.convex)

    def carried(self, point: Point) -> Point:
        """Where a point of the first face that lies on this mark is, on the same mark in the second."""
        (x, y), old, new = self.before.matrix.inverse().apply(point), self.before.frame, self.after.frame
        x, y = new.x + (x - old.x) * new.width / old.width, new.y + (y - old.y) * new.height / old.height
        return self.after.matrix.apply((x, y))

    def stands_on(self, ground: MarkPair) -> bool:
        """Of two that overlap, a word stands on the other, or else the smaller does, or else the later."""
        is_lesser = (self.before.area, -self.level) < (ground.before.area, -ground.level)
        return self.node != ground.node and (self.is_word or is_lesser)


def paired_marks(before: Face, after: Face) -> list[MarkPair]:
    """What a node draws in another number of parts, such as hyphenated text, is taken as a whole."""
    olds, news = _marks_by_node(before), _marks_by_node(after)
    pairs: list[tuple[FaceMark, FaceMark]] = []
    for node, old in olds.items():
        if new := news.get(node):
            pairs += zip(old, new, strict=True) if len(old) == len(new) else [(_as_one(old), _as_one(new))]
    return [MarkPair(old, new, level) for level, (old, new) in enumerate(pairs)]


def middles_of_sides(box: Rect) -> list[Point]:
    return [((x0 + x1) / 2, (y0 + y1) / 2) for (x0, y0), (x1, y1) in edges(box.corners)]


def _marks_by_node(face: Face) -> dict[object, list[FaceMark]]:
    found: dict[object, list[FaceMark]] = {}
    for number, (leaf, mark) in enumerate(originals(face.scene)):
        window: Rect | None = face.outline.box()
        for clip in (_path_box(group.clip).moved(at) for group, at in mark.within if group.clip):
            window = window and window.intersection(clip)
        unit = number if isinstance(leaf, Text) else leaf.pos
        of_node = found.setdefault((leaf.pos, type(leaf)), [])
        for word, box in _parts(leaf):
            if box.width and box.height:
                frame, drawn = leaf.uncropped if isinstance(leaf, Art) else box, box.moved(mark.matrix)
                shown = window and drawn.intersection(window)
                of_node.append(FaceMark(leaf, face.outline, mark.matrix, frame, drawn, shown, word, unit))
    return {node: of_node for node, of_node in found.items() if of_node}


def _parts(leaf: Leaf) -> Iterator[tuple[str, Rect]]:
    """Each word of a text with its box, or the box of anything else that paints."""
    if isinstance(leaf, Art):
        yield "", leaf.box
    elif isinstance(leaf, Text):
        x = leaf.x
        for run in leaf.runs:
            if run.text.strip() and (box := extent(Text(leaf.font, leaf.size, x, leaf.y, (run,)))):
                yield run.text, box
            x += run.advance * leaf.size
    elif leaf.path and (leaf.fill or leaf.stroke):
        yield "", _path_box(leaf.path).grown(leaf.stroke.width / 2 if leaf.stroke else 0.0)


def _as_one(parts: Sequence[FaceMark]) -> FaceMark:
    frame = bounds(corner for part in parts for corner in part.frame.moved(part.matrix).corners)
    drawn = bounds(corner for part in parts for corner in part.drawn.corners)
    shown = [corner for part in parts if part.shown for corner in part.shown.corners]
    return parts[0]._replace(matrix=IDENTITY, frame=frame, drawn=drawn, shown=bounds(shown) if shown else None)


# A deck has the same shapes again and again.
_path_box = lru_cache(maxsize=256)(path_box)


@lru_cache(maxsize=256)
def _is_ruled(path: Path) -> bool:
    return all(min(bounds(line)[2:]) <= THIN for line in flatten(path))


@lru_cache(maxsize=256)
def _share_of_box(path: Path, matrix: Matrix) -> float:
    """How much of its box on the face a shape fills."""
    placed = transformed(path, matrix)
    _, _, width, height = path_box(placed)
    return abs(contours.path_area(placed)) / (width * height) if min(width, height) > THIN else 1.0


@lru_cache(maxsize=256)
def _is_convex(path: Path) -> bool:
    lines = flatten(path)
    return len(lines) == 1 and contours.is_convex(lines[0])
