"""Redraws a scene in painting order, noting for each thing which colour it lay on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Path, Point, Rect, flatten, rectangle, translate
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece
from cutsheet.core.scene import BLACK, WHITE, Art, Color, Gradient, Group, Item, Mask, Shape, Stroke, Text, is_opaque
from cutsheet.core.visitor import Visitor, extent, is_original, leaves, pruned, rewritten
from cutsheet.pictures.effects.derived import Collage
from cutsheet.pictures.ink import tones
from cutsheet.pictures.ink.line_art import ICON_AREA, PrintedPart, low_ink_picture, thumbnail
from cutsheet.visibility.flat_path import FlatPath
from cutsheet.visibility.hidden import for_redrawing

_FIRST, _LATEST = 20, 400  # only these layers are looked at: a board can have many thousand shapes
_RIM = 0.2  # the line round any other shape
_DARK = 0.42  # luma; dark letters cannot be read on anything darker
_SMALL_PIECE = 900.0  # mm²; the colour of a token or of a die's face may be all that tells it from another


@lru_cache(maxsize=4096)
def _placed_path(path: Path, matrix: Matrix) -> FlatPath:
    """Roughly, in the coordinates of its face."""
    return FlatPath([[matrix.apply(point) for point in line] for line in flatten(path, 4)])


class _GroupState(NamedTuple):
    """What the groups round an item do to it."""

    matrix: Matrix
    opacity: float = 1.0
    clips: tuple[FlatPath, ...] = ()
    shadowed: bool = False


class _Layer(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    color_at: Callable[[Point], Color | None]
    state: _GroupState


class _Backdrop:
    """The colour that a face has at a point, from all that has been painted so far."""

    def __init__(self) -> None:
        self._layers: list[_Layer] = []

    def __bool__(self) -> bool:
        return bool(self._layers)

    def add_shape(self, figure: FlatPath, color: Color, state: _GroupState) -> None:
        self._add(figure.box, lambda point: color if figure.contains(point) else None, state)

    def add_picture(self, part: PrintedPart, box: Rect, state: _GroupState) -> None:
        to_art = state.matrix.inverse()

        def color_at(point: Point) -> Color | None:
            x, y = to_art.apply(point)
            across, down = (x - box.x) / box.width, (y - box.y) / box.height
            if not (0 <= across < 1 and 0 <= down < 1):
                return None
            image = thumbnail(part)
            pixel = image.getpixel((int(across * image.width), int(down * image.height)))
            assert isinstance(pixel, tuple)
            return Color(*(channel / 255 for channel in pixel))

        self._add(box.moved(state.matrix), color_at, state)

    def _add(self, box: Rect, color_at: Callable[[Point], Color | None], state: _GroupState) -> None:
        self._layers.append(_Layer(box.x, box.y, box.right, box.bottom, color_at, state))
        del self._layers[_FIRST:-_LATEST]

    def at(self, point: Point) -> Color:
        (x, y), found = point, []
        for left, top, right, bottom, color_at, state in reversed(self._layers):
            if not (left <= x <= right and top <= y <= bottom):
                continue
            if (color := color_at(point)) and all(clip.contains(point) for clip in state.clips):
                found.append((color, color.alpha * state.opacity))
                if found[-1][1] >= 1:
                    break
        seen = WHITE
        for color, opacity in reversed(found):
            seen = tones.mix(seen, color, opacity)
        return seen


def low_ink(piece: Piece) -> Piece:
    """The same piece with its large areas of colour left bare, and all that lay on them dark enough to read."""
    faces = tuple(replace(face, scene=_face(face.scene, face.outline)) for face in piece.faces)
    if faces:
        front = _with_faces(piece.front, {old.scene: new.scene for old, new in zip(piece.faces, faces, strict=True)})
    else:
        front = _face(piece.front, piece.outline)
    return replace(piece, front=front, back=piece.back and _face(piece.back, piece.back_outline), faces=faces)


def _with_faces(net: Group, faces: dict[Group, Group]) -> Group:
    """A net with its faces exchanged. Its tabs are pale already, and bare paper needs no bleed."""

    def change(item: Item) -> Item | None:
        if isinstance(item, Group):
            return Group(()) if item.role == "bleed" else faces.get(item, item)
        return replace(item, fill=None) if isinstance(item, Shape) else item

    return rewritten(net, change)


@lru_cache(maxsize=1024)  # a back that many pieces share stays one object, and so is stored once
def _face(scene: Group, outline: Outline) -> Group:
    scene = for_redrawing(scene, outline)
    painter = _Painter(scene)
    redrawn = painter.redrawn(scene, _GroupState(IDENTITY))
    return replace(redrawn, items=(*redrawn.items, *_keyline(painter.backdrop, outline))) if redrawn.items else redrawn


def _keyline(backdrop: _Backdrop, outline: Outline) -> list[Item]:
    """A keyline just inside the cut, in the colour that the piece had there."""
    width, inset = (0.7, 0.65) if _placed_path(outline.path(), IDENTITY).area <= _SMALL_PIECE else (0.25, 1.2)
    points = [point for line in flatten(outline.path(-0.3), 2) for point in line]
    colors = sorted(
        (backdrop.at(point) for point in points[:: max(1, len(points) // 16)]), key=lambda color: color.luma
    )
    if not colors or tones.contrast(color := colors[len(colors) // 2], WHITE) < 0.15:
        return []
    return [Shape(outline.path(-inset), stroke=Stroke(color, width))]


def _readable(code: Group) -> Group:
    """A pale code with no ground of its own has lost the dark one that it lay on."""
    match code.items:
        case [Shape(fill=Color() as ground) as behind, Shape(fill=Color() as ink) as squares] if ground.alpha < 1:
            return replace(code, items=(behind, replace(squares, fill=BLACK))) if ink.luma > _DARK else code
    return code


def _middle(item: Text | Art, matrix: Matrix) -> Point:
    return matrix.apply(item.box.center if isinstance(item, Art) else (item.x + item.width / 2, item.y - item.size / 3))


class _Painter(Visitor[_GroupState, Sequence[Item]]):
    def __init__(self, scene: Group) -> None:
        self.backdrop = _Backdrop()
        self._printed = _Backdrop()  # the same for the new face, from its first icon on, since an icon may be dark
        content = [(leaf, _middle(leaf, at)) for leaf, at in leaves(scene) if not isinstance(leaf, Shape)]
        self._content_centers = [center for _, center in content]
        self._text_centers = [center for leaf, center in content if isinstance(leaf, Text)]

    def redrawn(self, group: Group, outer: _GroupState) -> Group:
        """Whatever blends is multiplied, since that can hide nothing."""
        matrix = group.transform.then(outer.matrix)
        clips = (*outer.clips, _placed_path(group.clip, matrix)) if group.clip else outer.clips
        shadowed = outer.shadowed or any(isinstance(item, Group) and item.role == "shadow" for item in group.items[:1])
        opacity = outer.opacity * group.opacity if group.blend == "normal" else 0.0
        state = _GroupState(matrix, opacity, clips, shadowed)
        shown = group.items if is_original(group) and matrix.magnification else ()
        items = tuple(new for item in shown for new in self.visit(item, state))
        return replace(group, items=items, blend="normal" if group.blend == "normal" else "multiply")

    def visit_group(self, group: Group, state: _GroupState) -> Sequence[Item]:
        if group.role == "code":
            return [_readable(group)]
        if group.role == "halo":
            if box := extent(group):
                self._printed.add_shape(_placed_path(rectangle(box), state.matrix), WHITE, state)
            return [rewritten(group, tones.white_stroke)]
        if group.role == "emoji":  # its colours were chosen for white paper, whatever it lies on here
            return [_Painter(group).redrawn(group, state)]
        if group.mask and (cut_out := _cut_out(group, group.mask)):
            words = rewritten(group, lambda item: item if isinstance(item, Group | Text) else None)
            return [*self.visit_art(cut_out, state), self.redrawn(words, state)]
        return [self.redrawn(group, state)]

    def visit_text(self, text: Text, state: _GroupState) -> Sequence[Item]:
        """Text that lies wholly on something dark is white. A halo sets off text that lies partly on it, or that had
        a shadow."""
        along = (0.2, 0.5, 0.8) if self._printed else ()
        points = [state.matrix.apply((text.x + share * text.width, text.y - text.size / 3)) for share in along]
        on_dark = [self._printed.at(point).luma < _DARK for point in points]
        if on_dark and all(on_dark) and not tones.has_halo(text):
            return [tones.white_text(text)]
        return [tones.dark_text(text, needs_halo=state.shadowed or any(on_dark))]

    def visit_shape(self, shape: Shape, state: _GroupState) -> Sequence[Item]:
        if not shape.path:
            return []
        figure = _placed_path(shape.path, state.matrix)
        (x0, y0), (x1, y1) = (figure.lines[0] * 2)[:2]
        background = inside = self.backdrop.at(((x0 + x1) / 2, (y0 + y1) / 2))
        shapes = []
        if isinstance(fade := shape.fill, Gradient) and not is_opaque(fade):
            self.backdrop.add_shape(figure, tones.flat(fade), state)
            shapes.append(Shape(shape.path, tones.fade(fade, figure, background), None, shape.pos))
        elif shape.fill and (color := tones.flat(shape.fill)).alpha:
            fill, rim = self._fill(figure, color, background, state)
            shapes.append(Shape(shape.path, fill, rim, shape.pos))
            if self._printed:
                self._printed.add_shape(figure, fill, state)
            inside = tones.mix(background, color, color.alpha)
        if (stroke := shape.stroke) and stroke.color.alpha:
            against = max(background, inside, key=lambda side: tones.contrast(side, tones.flat(stroke.color)))
            shapes.append(replace(shape, fill=None, stroke=tones.stroke(stroke, against, state.matrix.magnification)))
        return shapes

    def _fill(
        self, figure: FlatPath, color: Color, background: Color, state: _GroupState
    ) -> tuple[Color, Stroke | None]:
        seen = tones.mix(background, color, color.alpha)
        is_small, share = tones.is_small(figure), tones.tint_share(figure.area)
        if (is_small or share) and any(map(figure.contains, self._content_centers)):
            share /= 2
        elif is_small:  # a dot stays solid, and is left out of the backdrop
            return tones.mark(seen, background), None
        self.backdrop.add_shape(figure, color, state)
        darkness = min(0.7, 2 * (tones.contrast(seen, background) - 0.03))
        stronger = max(seen, background, key=lambda side: tones.contrast(side, WHITE))
        line = tones.at_darkness(seen if tones.chroma(seen) > 0.25 else stronger, darkness)
        rim = Stroke(line, _RIM / state.matrix.magnification, join="round") if darkness > 0 else None
        # The fill stays, if only as white, to hide what it hid.
        return tones.mix(WHITE, color, share)._replace(alpha=color.alpha), rim

    def visit_art(self, art: Art, state: _GroupState) -> Sequence[Item]:
        part = PrintedPart.of(art, state.matrix)
        # Coarse steps, so that one drawing serves all cards of nearly the same colour.
        background = Color(*(round(channel * 16) / 16 for channel in self.backdrop.at(_middle(art, state.matrix))[:3]))
        if part.width * part.height > ICON_AREA:
            self.backdrop.add_picture(part, art.box, state)
        box = _placed_path(rectangle(art.box.centered(art.box.width / 2, art.box.height / 2)), state.matrix)
        picture = low_ink_picture(part, background, is_labelled=any(map(box.contains, self._text_centers)))
        new = art if picture is None else Art(picture, art.box, pos=art.pos)
        if picture is None or picture.is_icon:
            self._printed.add_picture(part._replace(picture=new.picture, crop=new.crop), art.box, state)
        return [new]


def _cut_out(group: Group, mask: Mask) -> Art | None:
    """A group whose mask is a picture, as one picture without its text. Its edge can then be drawn as a line."""
    stencil = next((leaf for leaf, _ in leaves(mask.content) if isinstance(leaf, Art)), None)
    if stencil is None:
        return None
    box = stencil.box
    rest = pruned(group, lambda item: isinstance(item, Text))
    scene = Group((rest,), translate(-box.x, -box.y))
    return Art(Collage(Group((scene,)), Rect(0, 0, *box[2:]), box[2:], stencil.picture.name), box, pos=stencil.pos)
