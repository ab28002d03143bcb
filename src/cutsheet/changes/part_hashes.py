"""A hash for each part of a split board: a name for what can be seen of that part once the board is joined.

Print records hold these, so the encoding is frozen, as is that of `hashing`. A part is given only the letters, the
stretches of line and the pixels that reach it, so that an edit to something long leaves the other parts alone.
Small things that lie apart count in no order, so that the rows which draw them may be sorted.
"""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL.Image import Image

from cutsheet.changes import hashing
from cutsheet.changes.part_layers import CURVE_STEPS, PROBE, STRAY, Pile, is_covered, is_solid, widening
from cutsheet.core.geometry import (
    IDENTITY,
    Line,
    Matrix,
    Path,
    Point,
    Rect,
    edges,
    flatten,
    hull_box,
    polyline,
    segment_points,
    subpaths,
    transformed,
    turned_over,
)
from cutsheet.core.outline.contours import winding
from cutsheet.core.piece import Piece
from cutsheet.core.scene import BLACK, WHOLE, Art, Group, Item, Picture, Shape, SoftShadow, Stroke, Text
from cutsheet.core.visitor import Visitor, extent
from cutsheet.impose.dieline import clipped
from cutsheet.impose.imposition import Part
from cutsheet.visibility.marks import Mark

_BLUR_REACH = 3  # deviations, past which a blur is less than one level of grey
_RESAMPLING = 0.5  # millimetres from which the pixels of a picture can tint a part
_SMALL_PICTURE = 60.0  # one of this size is not worth looking into
_MOST_WINDOWS = 24  # on one picture, which is read again for each
_MITER_LIMIT = 10  # half widths of a line by which its corner can stand out
_UNSEEN = ("bleed", "stamp")
_SCORE = Stroke(BLACK, 0.2, join="round")

_Codes = dict[int, bytes]  # by the number of a window; one in which nothing shows is left out
_Naming = Callable[[int, Picture, Rect, float], str]  # of the fractions of a large picture in a window, and their area


class PartPhotos(NamedTuple):
    """The `Photos` of a part, with the area that each one's picture has on it."""

    rest: str = ""
    pixels: Sequence[Callable[[], Image]] = ()
    areas: Sequence[float] = ()

    def pixels_per_mm(self) -> float:
        """Of the finest."""
        pairs = zip(self.pixels, self.areas, strict=True)
        return max(math.sqrt(math.prod(pixels().size) / area) for pixels, area in pairs)


def part_hashes(piece: Piece, parts: Sequence[Part]) -> dict[str, str]:
    """By label. A flap's front is hidden under the next part, but its back lies over that of the next."""
    return _hashes(piece, parts, lambda _, picture, seen, area: picture.digest_within(seen))


def part_photos(piece: Piece, parts: Sequence[Part]) -> dict[str, PartPhotos]:
    """By label, of the parts that show a large photograph."""
    found = [PartPhotos() for _ in parts]

    def rest(number: int, picture: Picture, seen: Rect, area: float) -> str:
        photos, (_, before, areas) = picture.photos_within(seen), found[number]
        found[number] = PartPhotos("", [*before, *photos.pixels], [*areas, *[area] * len(photos.pixels)])
        return f"{len(before)} {photos.rest}" if photos.pixels else photos.rest

    both = zip(_hashes(piece, parts, rest).items(), found, strict=True)
    return {label: photos._replace(rest=name) for (label, name), photos in both if photos.pixels}


def besides_pictures(piece: Piece, parts: Sequence[Part]) -> dict[str, str]:
    """By label, for the parts that show some of a large picture: a hash of where that lies, and of all else."""
    pictured = set[str]()

    def unnamed(number: int, picture: Picture, seen: Rect, area: float) -> str:
        pictured.add(parts[number].label)
        return ""

    return {label: name for label, name in _hashes(piece, parts, unnamed).items() if label in pictured}


def _hashes(piece: Piece, parts: Sequence[Part], name: _Naming) -> dict[str, str]:
    marks = Shape((*piece.folds, *piece.slits), stroke=_SCORE)
    front = _PartEncoder([part.shown for part in parts], name).visit(Group((piece.front, marks)), _State(IDENTITY))
    turn = _State(turned_over(piece.outline.width))
    back = _PartEncoder([part.window for part in parts], name).visit(piece.back, turn) if piece.back else {}
    sides = ((hashing.digest(side.get(number, b"")) for side in (front, back)) for number in range(len(parts)))
    return {part.label: hashing.digest(b"".join(both)).hex() for part, both in zip(parts, sides, strict=True)}


class _State(NamedTuple):
    matrix: Matrix
    clip: Rect = hashing.EVERYWHERE  # a box round what the clips let through
    blur: float = 0.0  # how far the blurs round an item spread it


def _ungrouped(items: Iterable[Item], state: _State) -> Iterator[tuple[Item, _State]]:
    """Groups that only move their items are opened, since grouping is no part of a hash."""
    for item in items:
        if not isinstance(item, Group) or item.is_layer or item.role in _UNSEEN or _clip_of(item) is not None:
            yield item, state
        else:
            yield from _ungrouped(item.items, state._replace(matrix=item.transform.then(state.matrix)))


def _clip_of(group: Group) -> Path | None:
    return None if group.role == "cutout" else group.clip


class _PartEncoder(Visitor[_State, _Codes]):
    """Goes through a scene once, however many the `windows`. They lie in a grid, and may overlap."""

    def __init__(self, windows: Sequence[Rect], name: _Naming) -> None:
        self._windows, self._name = windows, name
        self._columns = sorted({(window.x, window.right) for window in windows})
        self._rows = sorted({(window.y, window.bottom) for window in windows})
        self._numbers = {(window.x, window.y): number for number, window in enumerate(windows)}

    def _reached(self, box: Rect | None, state: _State) -> Iterator[tuple[int, Rect]]:
        """The windows in which something in that box may show, each widened by any blur."""
        if box is None or (box := box.grown(1e-9).intersection(state.clip)) is None:
            return
        box = box.grown(state.blur - 1e-6)
        for top, _ in _spans_between(self._rows, box.y, box.bottom):
            for left, _ in _spans_between(self._columns, box.x, box.right):
                if (number := self._numbers.get((left, top))) is not None:
                    yield number, self._windows[number].grown(state.blur)

    def visit_group(self, group: Group, outer: _State) -> _Codes:
        if group.role in _UNSEEN or group.opacity <= 0:
            return {}
        state = outer._replace(matrix=group.transform.then(outer.matrix))
        clips: _Codes = {}
        if (clip := _clip_of(group)) is not None:
            clip = transformed(clip, state.matrix)
            if not clip or not (box := hull_box(clip).intersection(state.clip)):
                return {}
            clips, state = self._area(clip, state), state._replace(clip=box)
        codes = self._painted(_ungrouped(group.items, state))
        masks = self.visit(group.mask.content, state) if codes and group.mask else {}
        if clip is not None:
            codes = {number: b"K%b(%b)" % (clips[number], code) for number, code in codes.items() if number in clips}
        if group.mask:
            how = group.mask.by_brightness
            codes = {number: b"M%d%b|(%b)" % (how, masks.get(number, b""), code) for number, code in codes.items()}
        return {number: hashing.layered(group, code) for number, code in codes.items()}

    def _painted(self, items: Iterable[tuple[Item, _State]]) -> _Codes:
        """What only reaches over a seam beneath something solid, as a route may under a town, is left out there."""
        painted = []
        covers: dict[int, list[Mark]] = defaultdict(list)  # those that cross the window's edge
        for item, state, codes in reversed([(item, state, self.visit(item, state)) for item, state in items]):
            box = (box := extent(item) if codes else None) and box.moved(state.matrix)
            for number, code in codes.items():
                window, mark = self._windows[number], Mark(item, box, state.matrix, (), (), 1.0, False)
                is_inside = bool(box and window.contains(box))
                if not (is_inside or state.blur):
                    if is_covered(mark, window, covers[number]):
                        continue
                    covers[number] += [mark] if is_solid(item) else []
                painted.append((number, code, box if box and is_inside and max(box[2:]) <= _SMALL_PICTURE else None))
        piles: dict[int, Pile] = defaultdict(Pile)
        for number, code, small in reversed(painted):
            piles[number].add(code, small)
        return {number: pile.code() for number, pile in piles.items()}

    def visit_shape(self, shape: Shape, state: _State) -> _Codes:
        if not (box := extent(shape)):
            return {}
        reached = list(self._reached(box := box.moved(state.matrix), state))
        if all(window.contains(box) for _, window in reached):
            code = hashing.shape_code(shape.path, shape.fill, shape.stroke, state.matrix, hashing.EVERYWHERE)
            return {number: code for number, _ in reached if code}
        path, painted = transformed(shape.path, state.matrix), []
        if paint := hashing.fill_code(shape.fill, state.matrix):
            painted.append({number: b"F%b|%b;" % (paint, code) for number, code in self._area(path, state).items()})
        if shape.stroke and (pen := hashing.stroke_code(shape.stroke, state.matrix)):
            line = self._line(path, shape.stroke, state)
            painted.append({number: b"P%b|%b;" % (pen, code) for number, code in line.items()})
        return _joined(painted)

    def _area(self, path: Path, state: _State) -> _Codes:
        """In a window, an area is settled by the edges that cross it, and by how often it winds round one point."""
        closed = [(*part, ("Z",)) for part in subpaths(path)]
        unclipped = state._replace(clip=hashing.EVERYWHERE)  # that point may lie outside the clip
        crossing = _joined(self._stretch(stretch, 0.0, unclipped) for part in closed for stretch in _stretches(part))
        sides: list[Line] = []
        codes: _Codes = {}
        for number, window in self._reached(box := hull_box(path), state):
            if number in crossing:
                codes[number] = crossing[number]
            probe = window.x + PROBE * window.width, window.y + PROBE * window.height
            if box.holds(probe):
                sides = sides or [side for line in flatten(path, CURVE_STEPS, STRAY) for side in edges(line)]
                if turns := winding(sides, probe):
                    codes[number] = b"%b@%d" % (codes.get(number, b""), turns)
        return codes

    def _line(self, path: Path, stroke: Stroke, state: _State) -> _Codes:
        half = stroke.width * widening(state.matrix) / 2
        reach = half * (math.sqrt(2) if stroke.cap == "square" else 1)
        found: list[_Codes] = []
        for part in subpaths(path):
            stretches, is_closed = list(_stretches(part)), part[-1][0] == "Z"
            if not stretches:  # a dot
                stretches = [(part[0], ("L", *part[0][1:]))]
            trail = b""  # where dashes fall depends on all of the line before them
            for stretch in stretches:
                trail = hashing.digest(trail + hashing.path_code(stretch)) if stroke.dash else b""
                found.append({number: code + trail for number, code in self._stretch(stretch, reach, state).items()})
            for before, after in pairwise([*stretches, *stretches[:is_closed]]):
                found.append(self._corner(before, after, stroke, half, state))
        return _joined(found)

    def _corner(self, before: Path, after: Path, stroke: Stroke, half: float, state: _State) -> _Codes:
        inward, outward = ([point for each in stretch for point in segment_points(each)] for stretch in (before, after))
        back, on = _bearing(inward[::-1]), _bearing(outward)
        tip = 1 / max(abs(math.sin((back - on) / 2)), 1 / _MITER_LIMIT) if stroke.join == "miter" else 1.0
        code = b"J" + hashing.path_code(after[:1]) + hashing.sizes_code((back, on))
        return {number: code for number, _ in self._reached(Rect(*outward[0], 0, 0).grown(half * tip), state)}

    def _stretch(self, stretch: Path, reach: float, state: _State) -> _Codes:
        """A straight one is cut to each window, so that it may grow longer beyond it."""
        codes = {}
        for number, window in self._reached(box := hull_box(stretch).grown(reach), state):
            if stretch[1][0] == "L":
                start, end = (segment_points(segment)[0] for segment in stretch)
                if line := clipped((start, end), window.grown(reach)):
                    codes[number] = hashing.path_code(polyline(line))
            elif window.contains(box) or _crosses(stretch, window.grown(reach + STRAY)):
                codes[number] = hashing.path_code(stretch)
        return codes

    def visit_text(self, text: Text, state: _State) -> _Codes:
        matrix = state.matrix
        paint, pen = hashing.fill_code(text.color, matrix), hashing.stroke_code(text.stroke, matrix)
        if not (paint or pen) or not (whole := extent(text)):
            return {}
        reached = list(self._reached(whole := whole.moved(matrix), state))
        if len(reached) == 1 and reached[0][1].contains(whole):
            return {reached[0][0]: hashing.text_code(text, matrix)}
        style = b"L%b|%b|%b|" % (hashing.sizes_code(text.size * value for value in matrix[:4]), paint, pen)
        reach = text.stroke.reach if text.stroke else 0.0
        letters = []
        for glyph, at in text.glyphs():
            if text.font.outline(glyph):
                code = hashing.glyph_code(text.font, glyph) + hashing.path_code(polyline([matrix.apply(at[4:])]))
                box = text.font.glyph_box(glyph).moved(at).grown(reach).moved(matrix)
                letters.append({number: code for number, _ in self._reached(box, state)})
        return {number: style + code + b";" for number, code in _joined(letters).items()}

    def visit_art(self, art: Art, state: _State) -> _Codes:
        picture, matrix = art.picture, state.matrix
        box = art.box.moved(matrix)
        if isinstance(picture, SoftShadow):
            return self._soft_shadow(picture, box, state)
        reached = list(self._reached(box, state))
        is_large = max(box[2:]) > _SMALL_PICTURE and 1 < len(reached) <= _MOST_WINDOWS
        codes, area = {}, math.prod(art.uncropped[2:]) * matrix.magnification**2
        for number, window in reached:
            if place := hashing.art_place(art.box, art.uncropped, matrix, window):
                seen = window.grown(_RESAMPLING).moved(matrix.inverse().then(art.to_fractions)).intersection(WHOLE)
                digest = (
                    self._name(number, picture, seen, math.prod(seen[2:]) * area)
                    if is_large and seen
                    else picture.digest
                )
                codes[number] = b"A%b%b;" % (place, digest.encode())
        return codes

    def _soft_shadow(self, shadow: SoftShadow, box: Rect, state: _State) -> _Codes:
        """By what casts it, which may lie in another part, or outside a clip."""
        reach = _BLUR_REACH * shadow.deviation * widening(state.matrix)
        casting = self.visit(shadow.scene, _State(state.matrix, state.clip.grown(reach), state.blur + reach))
        style = hashing.sizes_code([shadow.deviation * state.matrix.magnification, *shadow.color])
        shown = (number for number, _ in self._reached(box, state) if number in casting)
        return {number: b"G%b(%b)" % (style, casting[number]) for number in shown}


def _spans_between(spans: Sequence[tuple[float, float]], low: float, high: float) -> Sequence[tuple[float, float]]:
    """Both their starts and their ends rise."""
    return spans[bisect_right(spans, low, key=lambda s: s[1]) : bisect_left(spans, high, key=lambda s: s[0])]


def _joined(codes: Iterable[_Codes]) -> _Codes:
    lists: dict[int, list[bytes]] = defaultdict(list)
    for each in codes:
        for number, code in each.items():
            lists[number].append(code)
    return {number: b"".join(own) for number, own in lists.items()}


def _stretches(subpath: Path) -> Iterator[Path]:
    """Each line and curve that has a length, as a path of its own."""
    first = pen = segment_points(subpath[0])[0]
    for segment in subpath[1:]:
        points = segment_points(segment) or [first]
        if any(point != pen for point in points):
            yield ("M", *pen), segment if segment[0] == "C" else ("L", *points[-1])
        pen = points[-1]


def _crosses(curve: Path, box: Rect) -> bool:
    return any(clipped(line, box) for line in pairwise(flatten(curve, CURVE_STEPS, STRAY)[0]))


def _bearing(points: Sequence[Point]) -> float:
    """In which a line or a curve sets out."""
    x, y = next((point for point in points if point != points[0]), points[0])
    return math.atan2(y - points[0][1] + 0.0, x - points[0][0])
