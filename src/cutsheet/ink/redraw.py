"""Redraws a scene in painting order, noting for each thing which colour it lay on."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cutsheet.geometry import IDENTITY, Matrix, Path, Point, Rect, bounds, flatten
from cutsheet.ink import tones
from cutsheet.ink.sketch import ICON_AREA, View, low_ink_picture, thumbnail
from cutsheet.outline import Outline
from cutsheet.piece import Piece
from cutsheet.scene import WHITE, Art, Color, Group, Item, Shape, Stroke, Text, leaves

_DOT_AREA = 14.0  # mm²; a shape that is smaller, such as a pip, ...
_HAIR = 0.6  # ... or thinner than this many millimetres, stays solid
_RIM = 0.2  # the line round any other shape
_WIDE = 0.8  # a wider stroke becomes a tint
_SMALL_PIECE = 900.0  # mm²; the colour of a token or of a die's face may be all that tells it from another
_MAX_GROUNDS = 400  # only the latest are looked at, and the first few: a board can have many thousand shapes


def low_ink(piece: Piece) -> Piece:
    """The same piece with its large areas of colour left bare, and all that lay on them dark enough to read."""
    faces = tuple(replace(face, scene=_face(face.scene, face.outline)) for face in piece.faces)
    if faces:
        front = _with_faces(piece.front, {old.scene: new.scene for old, new in zip(piece.faces, faces, strict=True)})
    else:
        front = _face(piece.front, piece.outline)
    return replace(piece, front=front, back=piece.back and _face(piece.back, piece.outline), faces=faces)


def _with_faces(net: Group, faces: dict[Group, Group]) -> Group:
    """A net with its faces exchanged. Its tabs are pale already, and bare paper needs no bleed."""
    if net in faces or net.role == "bleed":
        return faces.get(net, Group(()))
    items = (_with_faces(item, faces) if isinstance(item, Group) else item for item in net.items)
    return replace(net, items=tuple(replace(i, fill=None) if isinstance(i, Shape) else i for i in items))


@lru_cache(maxsize=256)  # a back that many pieces share stays one object, and so is stored once
def _face(scene: Group, outline: Outline) -> Group:
    painter = _Painter(scene)
    redrawn = painter.group(scene, IDENTITY, 1.0)
    return replace(redrawn, items=(*redrawn.items, *_keyline(painter, outline))) if redrawn.items else redrawn


def _keyline(painter: _Painter, outline: Outline) -> list[Item]:
    """A line just inside the cut, in the colour that the piece had there."""
    width = 0.7 if _figure(outline.path(), IDENTITY).area <= _SMALL_PIECE else 0.25
    points = [point for line in flatten(outline.path(-0.3), 2) for point in line]
    colors = sorted((painter.ground_at(point) for point in points[:16]), key=tones.luma)
    if not colors or tones.contrast(color := colors[len(colors) // 2], WHITE) < 0.15:
        return []
    return [Shape(outline.path(-0.3 - width / 2), stroke=Stroke(color, width))]


class _Figure(NamedTuple):
    lines: list[list[Point]]
    box: Rect
    area: float
    perimeter: float

    def contains(self, point: Point) -> bool:
        x, y = point
        if not (self.box.x <= x <= self.box.right and self.box.y <= y <= self.box.bottom):
            return False
        winding = sum(
            1 if y1 > y0 else -1
            for line in self.lines
            for (x0, y0), (x1, y1) in _sides(line)
            if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        )
        return winding != 0


def _sides(line: Sequence[Point]) -> zip[tuple[Point, Point]]:
    return zip(line, [*line[1:], line[0]], strict=True)


@lru_cache(maxsize=4096)
def _figure(path: Path, matrix: Matrix) -> _Figure:
    lines = [[matrix.apply(point) for point in line] for line in flatten(path, 4)]
    sides = [side for line in lines for side in _sides(line)]
    area = abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides)) / 2
    return _Figure(lines, bounds(start for start, _ in sides), area, sum(math.dist(*side) for side in sides))


def _middle(item: Text | Art, matrix: Matrix) -> Point:
    return matrix.apply(item.box.center if isinstance(item, Art) else (item.x + item.width / 2, item.y - item.size / 3))


class _Painter:
    def __init__(self, scene: Group) -> None:
        self._grounds: list[Callable[[Point], Color | None]] = []  # each gives its colour and opacity at a point
        self._inscriptions = [_middle(leaf, at) for leaf, at in leaves(scene) if not isinstance(leaf, Shape)]

    def ground_at(self, point: Point) -> Color:
        """The colour there in the original, from what has been painted so far."""
        grounds, layers = self._grounds, []
        for ground in reversed(
            grounds if len(grounds) <= _MAX_GROUNDS else grounds[:20] + grounds[20 - _MAX_GROUNDS :]
        ):
            if color := ground(point):
                layers.append(color)
                if color.alpha >= 1:
                    break
        seen = WHITE
        for color in reversed(layers):
            seen = tones.mix(seen, color, color.alpha)
        return seen

    def group(self, group: Group, outer: Matrix, opacity: float) -> Group:
        matrix, opacity = group.transform.then(outer), opacity * group.opacity
        items: list[Item] = []
        for item in () if group.role == "bleed" else group.items:
            if isinstance(item, Group):
                items.append(self.group(item, matrix, opacity))
            elif isinstance(item, Text):
                items.append(_text(item))
            elif isinstance(item, Art):
                items.append(self._art(item, matrix, opacity))
            elif item.path:
                items += self._shape(item, matrix, opacity)
        return replace(group, items=tuple(items))

    def _shape(self, shape: Shape, matrix: Matrix, opacity: float) -> list[Shape]:
        figure, zoom = _figure(shape.path, matrix), matrix.magnification or 1.0
        (x0, y0), (x1, y1) = next(_sides(figure.lines[0]))
        ground = self.ground_at(((x0 + x1) / 2, (y0 + y1) / 2))
        shapes = []
        if shape.fill and (color := tones.flat(shape.fill)).alpha:
            shapes.append(self._filled(shape, figure, color, ground, zoom))
            if figure.area > _DOT_AREA / 2:
                seen = color._replace(alpha=color.alpha * opacity)
                self._grounds.append(lambda point: seen if figure.contains(point) else None)
        if shape.stroke and shape.stroke.color.alpha:
            shapes.append(replace(shape, fill=None, stroke=_stroke(shape.stroke, ground, zoom)))
        return shapes

    def _filled(self, shape: Shape, figure: _Figure, color: Color, ground: Color, zoom: float) -> Shape:
        seen = tones.mix(ground, color, color.alpha)
        is_small = figure.area <= _DOT_AREA or 2 * figure.area < _HAIR * figure.perimeter
        share = tones.tint_share(figure.area)
        if (is_small or share) and any(map(figure.contains, self._inscriptions)):
            share /= 2
        elif is_small:
            return replace(shape, fill=tones.mark(seen, ground), stroke=None)
        # The fill stays, if only as white, to hide what it hid.
        fill = tones.mix(WHITE, color, share)._replace(alpha=color.alpha)
        darkness = min(0.7, 2 * (tones.contrast(seen, ground) - 0.03))
        stronger = max(seen, ground, key=lambda each: tones.contrast(each, WHITE))
        own = seen if max(seen[:3]) - min(seen[:3]) > 0.25 else stronger
        rim = Stroke(tones.pen(own, darkness), _RIM / zoom, join="round") if darkness > 0 else None
        return replace(shape, fill=fill, stroke=rim)

    def _art(self, art: Art, matrix: Matrix, opacity: float) -> Art:
        width, height = (max(0.1, round(side * matrix.magnification, 1)) for side in art.box[2:])
        view = View(art.picture, art.crop, width, height)
        # Coarse steps, so that one sketch serves all cards of nearly the same colour.
        ground = Color(*(round(channel * 16) / 16 for channel in self.ground_at(_middle(art, matrix))[:3]))
        if width * height > ICON_AREA:
            self._grounds.append(_sampler(view, art.box, matrix.inverse(), opacity))
        picture = low_ink_picture(view, ground)
        return art if picture is None else Art(picture, art.box, pos=art.pos)


def _sampler(view: View, box: Rect, to_art: Matrix, opacity: float) -> Callable[[Point], Color | None]:
    def color_at(point: Point) -> Color | None:
        x, y = to_art.apply(point)
        across, down = (x - box.x) / box.width, (y - box.y) / box.height
        if not (0 <= across < 1 and 0 <= down < 1):
            return None
        image = thumbnail(view)
        pixel = image.getpixel((int(across * image.width), int(down * image.height)))
        assert isinstance(pixel, tuple)
        return Color(pixel[0] / 255, pixel[1] / 255, pixel[2] / 255, pixel[3] / 255 * opacity)

    return color_at


def _stroke(stroke: Stroke, ground: Color, zoom: float) -> Stroke:
    """A wide stroke keeps its width and gets no outline, so that lines which met still meet, and a bridge's casing
    still parts those that did not."""
    color = tones.mark(tones.mix(ground, stroke.color, stroke.color.alpha), ground)
    width = stroke.width * zoom
    if width > _WIDE:
        color = tones.mix(WHITE, color, max(0.35, _WIDE / width)) if width < 8 else WHITE
    return replace(stroke, color=color)


def _text(text: Text) -> Text:
    """A stroke in the text's own colour imitates bold. Any other is a halo, which now only clears the way."""
    color = tones.letters(text.color if text.color.alpha or not text.stroke else text.stroke.color)
    stroke = text.stroke and replace(text.stroke, color=color if text.stroke.color == text.color else WHITE)
    return replace(text, color=color._replace(alpha=max(color.alpha, 0.7) if color.alpha else 0.0), stroke=stroke)
