"""Takes out of a page whatever does not show, since a clip hides nothing from someone who opens the file.

Every writer passes its pages through here. Pieces are hashed before that.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from operator import is_
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Path, Rect, enclosing, rounded, scale, transformed
from cutsheet.core.outline import Outline
from cutsheet.core.scene import (
    WHOLE,
    Art,
    Composite,
    Group,
    Item,
    Mask,
    Page,
    Picture,
    RasterPicture,
    Shape,
    Text,
    VectorPicture,
)
from cutsheet.core.units import BLEED, MAX_BLEED
from cutsheet.core.visitor import Visitor, assets, extent, rewritten
from cutsheet.visibility.blanking import Blanked, Stencil
from cutsheet.visibility.hidden import without_hidden
from cutsheet.visibility.letters import letters_within
from cutsheet.visibility.nearby import Nearby
from cutsheet.visibility.window import EVERYWHERE, Window

_NEAR = 0.3  # millimetres; a viewer rounds a clip to whole pixels, and so may show a shape that lies this far outside
_CORNER = 1.5  # millimetres that a rounded corner may hide of a bitmap, before that is worth storing afresh
_MARGIN = 0.5  # millimetres of a bitmap that are kept round a curved edge, as viewers mix neighbouring pixels
_SIDE = 1000  # of a drawing, in the units of the windows on it
_ALL = Window(Rect(0, 0, _SIDE, _SIDE))
_MANY = 300  # items of one group
_MOST_COMPARED = 16  # windows on one drawing; a sheet of sprites may have hundreds


class _View(NamedTuple):
    """`matrix` leads from an item to the windows. `room` is the window for pictures, or None to keep them whole."""

    window: Window
    room: Window | None
    matrix: Matrix = IDENTITY

    @staticmethod
    def of(page: Page) -> _View:
        window = Window(Rect(0, 0, page.width, page.height))
        return _View(window, window)

    def inside(self, group: Group) -> _View | None:
        """That of a group's items. None if they cannot show."""
        matrix = self.matrix if group.transform is IDENTITY else group.transform.then(self.matrix)
        if group.opacity <= 0 or not matrix.magnification:
            return None
        if group.clip is None and group.mask is None and group.role != "face":
            return _View(self.window, self.room, matrix)
        if group.mask is None:
            return _clipped(self.window, self.room, matrix, group.clip)
        box = extent(group.mask.content)
        return _clipped(self.window, self.room, matrix, group.clip, Window(box.grown(_NEAR))) if box else None


@lru_cache(maxsize=256)  # every sheet has the same places
def _clipped(
    window: Window, room: Window | None, matrix: Matrix, clip: Path | None, mask: Window = EVERYWHERE
) -> _View | None:
    """The view within a group, in the coordinates of its items."""
    limit = mask if clip is None else mask.intersection(Window.of(clip))
    back = matrix.inverse()
    if not limit or not (shown := limit.intersection(window.moved(back))):
        return None
    if room is None or room == window:
        return _View(shown, room and shown)
    return _View(shown, limit.intersection(room.moved(back)) or shown)


class _Face(NamedTuple):
    scene: Group | None
    is_waiting: bool  # for a part of a drawing


def culled(pages: Iterable[Page]) -> Iterable[Page]:
    """The pages of one file, with only what shows. Those of a list share more of their pictures."""
    return _Culler(pages).all_shown() if isinstance(pages, Sequence) else map(_Culler().shown, pages)


class _Culler(Visitor[_View, Item | None]):
    """Serves one file. An item that loses nothing stays the same object.

    Each place on a sheet has its own bleed, and a board lies on several sheets. So that its pictures are still stored
    once, a face keeps them out to its full bleed if the file shows all of it. For a board, that is known from `pages`.
    """

    def __init__(self, pages: Sequence[Page] = ()) -> None:
        self._faces: dict[tuple[Group, _View], _Face] = {}
        self._drawings: dict[Picture, dict[Window, VectorPicture]] = defaultdict(dict)
        self._waiting: list[tuple[VectorPicture, Window]] | None = None
        self._deferrals = 0
        self._pages = pages
        self._parts: dict[Group, list[Window]] | None = None
        self._whole: dict[Group, bool] = {}
        self._filed: dict[Group, Nearby | None] = {}

    def all_shown(self) -> list[Page]:
        """A drawing that shows in several windows is stored once, where one of them holds the others. So a first pass
        only notes the windows that leave out some of a drawing, and the faces that have any are then done again."""
        self._waiting = []
        shown = [self.shown(page) for page in self._pages]
        waiting, self._waiting = dict.fromkeys(self._waiting), None
        for picture, window in sorted(waiting, key=lambda key: -key[1].box.width * key[1].box.height):
            parts = self._drawings[picture]
            wider = next((other for other in islice(parts, _MOST_COMPARED) if other.holds(window)), None)
            parts[window] = parts[wider] if wider else _part(picture, window)
        if all(self._drawings[picture][window] is picture for picture, window in waiting):
            return shown
        self._faces = {key: done for key, done in self._faces.items() if not done.is_waiting}
        return [self.shown(page) for page in self._pages]

    def shown(self, page: Page) -> Page:
        return replace(page, content=self.visit_group(page.content, _View.of(page)) or Group(()))

    def visit_group(self, group: Group, outer: _View) -> Group | None:
        if (view := outer.inside(group)) is None:
            return None
        if group.role == "bleed" and all(isinstance(item, Shape) for item in group.items):
            return group  # stripes in the colours of an edge, which many faces share
        if group.role != "face":
            return self._culled(group, view)
        if group.outline and view.room and self._shows_whole(group, view.window):
            view = view._replace(room=_with_bleed(group.outline, view.window))
        if (done := self._faces.get((group, view))) is None:
            before = self._deferrals
            scene = self._culled(group, view)
            done = self._faces[group, view] = _Face(scene, self._deferrals > before)
        elif done.is_waiting:
            self._deferrals += 1
        return done.scene

    def _culled(self, group: Group, view: _View) -> Group | None:
        if group.outline:
            group = without_hidden(group)
        items = tuple(filter(None, [self.visit(item, view) for item in self._near(group, view)]))
        if not items:
            return None
        if group.mask:
            content = self.visit_group(_stencil(group.mask), view)
            if content is not group.mask.content:
                return content and replace(group, items=items, mask=group.mask._replace(content=content))
        is_same = len(items) == len(group.items) and all(map(is_, items, group.items))
        return group if is_same else replace(group, items=items)

    def _near(self, group: Group, view: _View) -> Sequence[Item]:
        """The items that could show. A large board lies on many sheets, and each must not try all that is on it."""
        if len(group.items) < _MANY or view.window == EVERYWHERE:
            return group.items
        if group not in self._filed:  # most are seen only once
            self._filed[group] = None
            return group.items
        if (nearby := self._filed[group]) is None:
            boxes = list(map(extent, group.items))
            area = enclosing([Rect(0, 0, 1, 1), *filter(None, boxes)])
            nearby = self._filed[group] = Nearby([box or area for box in boxes], area)
        seen = view.window.box.grown(2 * _NEAR).moved(view.matrix.inverse())
        return [group.items[index] for index in nearby.overlapping(seen)]

    def _shows_whole(self, face: Group, window: Window) -> bool:
        assert face.outline
        if not (cut := _cut(face.outline)) or window.holds(cut):
            return True
        if self._parts is None:
            self._parts = defaultdict(list)
            for page in self._pages:
                for placed, part in _placements(page.content, _View.of(page)):
                    self._parts[placed].append(part)
        if face not in self._whole:
            together = Window.union(part.grown(_NEAR) for part in dict.fromkeys(self._parts[face]))
            self._whole[face] = bool(together and together.holds(cut))
        return self._whole[face]

    def visit_shape(self, shape: Shape, view: _View) -> Shape | None:
        is_painted = (shape.fill and shape.fill.alpha) or (shape.stroke and shape.stroke.color.alpha)
        if not is_painted or not (box := extent(shape)):
            return None
        if view.window.shape is None and view.window.box.contains(box.moved(view.matrix)):
            return shape
        return shape if view.window.meets(box.grown(_NEAR / view.matrix.magnification), view.matrix) else None

    def visit_text(self, text: Text, view: _View) -> Text | None:
        if not text.color.alpha and not (text.stroke and text.stroke.color.alpha and text.stroke.width > 0):
            return None
        return letters_within(text, view.window, view.matrix)

    def visit_art(self, art: Art, view: _View) -> Item | None:
        if min(art.box[2:]) <= 0 or not view.window.meets(art.box, view.matrix):
            return None
        whole, picture, room = Window(art.box), art.picture, view.room
        seen: Window | None = whole
        if room and not room.surrounds(art.box.moved(view.matrix)):
            seen = whole.intersection(room.moved(view.matrix.inverse()))
        if seen is None:
            return None
        if isinstance(picture, Composite):
            if art.crop == WHOLE and seen.holds(whole):  # such as a frame, whose nine parts show one drawing
                view = _View(EVERYWHERE, None)
            placed = picture.placed(art)
            scene = self.visit_group(placed, view)
            return art if scene is placed else scene
        if isinstance(picture, VectorPicture):
            is_all = room is None or (seen == whole and art.crop == WHOLE)
            part = self._drawing(picture, _ALL if is_all else _on_drawing(art, seen))
            return art if part is picture else replace(art, picture=part)
        if isinstance(picture, RasterPicture) and seen != whole:
            return _blanked(_cropped(art, seen.box), seen, view.matrix.magnification)
        return art

    def _drawing(self, picture: VectorPicture, window: Window) -> VectorPicture:
        parts = self._drawings[picture]
        if window not in parts and window != _ALL and self._waiting is not None:
            self._waiting.append((picture, window))
            self._deferrals += 1
            return picture
        if window not in parts:
            parts[window] = _part(picture, window)
        return parts[window]


def _on_drawing(art: Art, seen: Window) -> Window:
    place = art.to_fractions.then(scale(_SIDE))
    box = Rect(*(round(number, 3) + 0.0 for number in seen.box.moved(place)))
    return Window(box, seen.shape and rounded(transformed(seen.shape, place), 3))


def _part(picture: VectorPicture, window: Window) -> VectorPicture:
    box = Rect(*(number / _SIDE for number in window.box))
    return picture.within(box, window.shape and transformed(window.shape, scale(1 / _SIDE)))


def _placements(group: Group, outer: _View) -> Iterator[tuple[Group, Window]]:
    """The faces that lie on a page, each with the window in which it shows."""
    if (view := outer.inside(group)) and group.outline:
        yield group, view.window
    elif view:
        for item in group.items:
            if isinstance(item, Group):
                yield from _placements(item, view)


@lru_cache(maxsize=256)
def _cut(outline: Outline) -> Window | None:
    return Window.of(outline.path(-_NEAR))


@lru_cache(maxsize=1024)
def _with_bleed(outline: Outline, window: Window) -> Window:
    """The face with the usual bleed, or with more if the window shows more."""
    trim, box = outline.box(), window.box
    bleed = max(BLEED, -box.x, -box.y, box.right - trim.right, box.bottom - trim.bottom)
    if outline.rectangular and bleed <= MAX_BLEED:
        return Window(trim.grown(round(bleed, 6)))
    usual = Window.of(outline.path(BLEED)) or window
    return usual if usual.holds(window) else Window.union((usual, window)) or window


@lru_cache(maxsize=256)
def _stencil(mask: Mask) -> Group:
    """A mask's content, without the colours of bitmaps whose opacity is all that counts."""

    def plain(item: Item) -> Item:
        if isinstance(item, Art) and isinstance(item.picture, RasterPicture):
            return replace(item, picture=Stencil(item.picture))
        return item

    has_bitmaps = any(isinstance(asset, RasterPicture) for asset in assets(mask.content))
    return rewritten(mask.content, plain) if has_bitmaps and not mask.by_brightness else mask.content


def _cropped(art: Art, box: Rect) -> Art:
    """A bitmap, cut down to the pixels that a box touches."""
    width, height, fractions = art.picture.width, art.picture.height, art.to_fractions
    part = box.moved(fractions.then(scale(width, height)))
    left, top = math.floor(part.x + 1e-3), math.floor(part.y + 1e-3)
    right, bottom = math.ceil(part.right - 1e-3), math.ceil(part.bottom - 1e-3)
    pixels = Rect(left / width, top / height, max(1, right - left) / width, max(1, bottom - top) / height)
    if pixels.contains(art.crop) or not (crop := art.crop.intersection(pixels)):
        return art
    return Art(art.picture, crop.moved(fractions.inverse()), crop, art.pos)


def _blanked(art: Art, seen: Window, zoom: float) -> Art:
    """A bitmap without the pixels that lie outside a window of any shape."""
    assert isinstance(art.picture, RasterPicture)
    if seen.shape is None or seen.grown(_CORNER / zoom).holds(Window(seen.box)):
        return art
    kept = transformed(seen.grown(_MARGIN / zoom).path, art.to_fractions)
    return replace(art, picture=Blanked(art.picture, rounded(kept, 5)))
