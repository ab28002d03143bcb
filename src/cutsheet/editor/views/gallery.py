"""A game's pieces as the page shows them. Nothing is drawn here: each picture has a key, made from its content."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from cutsheet.changes.compare import Change, Changes
from cutsheet.changes.hashing import scene_hash
from cutsheet.changes.pixel_diff import draw_page, side_page
from cutsheet.changes.snapshot import Snapshot, printed_at_home
from cutsheet.core.geometry import Path, transformed, turned_over
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Face, Piece, by_component
from cutsheet.core.scene import Group, Page, Text
from cutsheet.core.units import BLEED
from cutsheet.core.visitor import leaves
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message
from cutsheet.game.model import Game
from cutsheet.layout.face_words import printed_texts
from cutsheet.render.pdf.syntax import number, numbers
from cutsheet.render.png import encode_png

_MAX_PIXELS = 4000  # along a picture's longer side


class SidePicture(NamedTuple):
    """One side of a piece with its bleed: its picture's key, and the page to draw."""

    key: str
    page: Page


class ShapeView(Message):
    """`box` is that of the bleed, and the lines are SVG paths."""

    size: str
    box: tuple[float, float, float, float]
    trim: str
    bleed: str
    safe: str
    folds: str
    slits: str


class BadgeView(Message):
    """How a piece differs from the last print. `kind` is added, changed or removed."""

    kind: str
    action: str
    causes: list[str]


class PieceView(Message):
    """`front` and `back` are the keys of pictures, and `text` is for searches. `shape` and `back_shape` are places in
    its component's `shapes`, since a size may come from a column."""

    id: str
    count: int
    front: str
    back: str | None
    shape: int
    back_shape: int
    text: str
    source: str
    change: BadgeView | None


class ComponentPieces(Message):
    name: str
    title: str
    kind: str
    shapes: list[ShapeView]
    pieces: list[PieceView]


class CutLines(NamedTuple):
    """What the page lays over a side's picture. A net has no `safe`."""

    outline: Outline
    safe: float | None
    folds: Path = ()
    slits: Path = ()

    def view(self) -> ShapeView:
        outline = self.outline
        size = f"{' × '.join(number(side, 1) for side in outline.size)} mm"
        return ShapeView(
            size=f"{size} net" if self.safe is None else size,
            box=outline.box(BLEED),
            trim=svg_path(outline.path()),
            bleed=svg_path(outline.path(BLEED)),
            safe="" if self.safe is None else svg_path(outline.path(-self.safe)),
            folds=svg_path(self.folds),
            slits=svg_path(self.slits),
        )


def picture_key(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]


def show_side(scene: Group, outline: Outline) -> SidePicture:
    """Unlike the piece's hash, the key follows an edit that shows only in the bleed, or in a stamp."""
    return SidePicture(picture_key(scene_hash(scene, stamps=True), outline), side_page(scene, outline, BLEED))


def _words_on(face: Face) -> str:
    """Text on a curve is set letter by letter. Reading that back as words is slow, so only such a face gets it."""
    texts = [(item.text.strip(), matrix) for item, matrix in leaves(face.scene) if isinstance(item, Text)]
    is_curved = len({round(matrix.b, 4) for _, matrix in texts}) > 1
    return " ".join([*(text for text, _ in texts), *(printed_texts(face, stamps=True) if is_curved else ())])


def draw_png(page: Page, width: int) -> bytes:
    with ENGINE.short_turn():
        image = draw_page(page, min(width / page.width, _MAX_PIXELS / max(page.width, page.height)))
    return encode_png(image)


class _ShownSide(NamedTuple):
    picture: SidePicture
    words: str


class PieceGallery:
    """`pages` holds what each key is a picture of. Sides that `earlier` showed too are not hashed again."""

    def __init__(self, snapshot: Snapshot, earlier: PieceGallery | None = None) -> None:
        self.snapshot, self._pieces = snapshot, [*snapshot.pieces, *snapshot.away]
        self.pages: dict[str, Page] = {}
        self._shown: dict[tuple[int, Outline], _ShownSide] = {}  # by the scene's id; its page keeps the scene alive
        self._earlier = earlier._shown if earlier else {}

    def keys(self, piece: Piece) -> list[str]:
        """Of the pictures of its sides."""
        return [self._side(face).picture.key for face in piece.sides.values()]

    @cached_property
    def stamp(self) -> str:
        """Changes with anything that shows, in the bleed too, and with what the pieces are made from."""
        inventory, looks = self.snapshot.inventory, [self.keys(piece) for piece in self._pieces]
        inputs = {name: sorted(used.items()) for name, used in inventory.inputs.items()}
        return picture_key(
            self.snapshot.game.title,
            self.snapshot.game.messages.titles,
            inventory.pieces,
            inventory.rulebooks,
            inputs,
            looks,
        )

    def components(self, changes: Changes | None) -> list[ComponentPieces]:
        game, grouped = self.snapshot.game, by_component(self._pieces)
        badges = {name: _badge(change) for name, change in badged(game, changes).items()} if changes else {}
        return [self._component(name, grouped[name], badges) for name in game.components if name in grouped]

    def _side(self, face: Face) -> _ShownSide:
        slot = id(face.scene), face.outline
        shown = self._shown.get(slot) or self._earlier.get(slot)
        shown = self._shown[slot] = shown or _ShownSide(show_side(face.scene, face.outline), _words_on(face))
        self.pages[shown.picture.key] = shown.picture.page
        return shown

    def _component(self, name: str, pieces: list[Piece], badges: Mapping[str, BadgeView]) -> ComponentPieces:
        places: dict[CutLines, int] = {}
        listed = []
        for piece in pieces:
            ENGINE.give_way()
            shapes = [places.setdefault(shape, len(places)) for shape in _shapes(piece)]
            sides = {side: self._side(face) for side, face in piece.sides.items()}
            view = PieceView(
                id=piece.id,
                count=piece.count,
                front=sides["front"].picture.key,
                back=sides["back"].picture.key if "back" in sides else None,
                shape=shapes[0],
                back_shape=shapes[-1],
                text=" ".join(side.words for side in sides.values()),
                source=str(piece.pos or ""),
                change=badges.get(piece.name),
            )
            listed.append(view)
        return ComponentPieces(
            name, self.snapshot.game.title_of(name), pieces[0].kind.name, [shape.view() for shape in places], listed
        )


def badged(game: Game, changes: Changes) -> dict[str, Change]:
    """By the name of the piece that carries the badge."""
    at_home = printed_at_home(game)
    return {change.new.name: change for change in changes.listed if change.new and change.component in at_home}


def _badge(change: Change) -> BadgeView:
    return BadgeView(change.kind, change.instruction, list(change.causes))


def _shapes(piece: Piece) -> Iterator[CutLines]:
    """Of its front and, if it has one, of its back."""
    safe, over = None if piece.faces else piece.safe, turned_over(piece.outline.width)
    yield CutLines(piece.outline, safe, piece.folds, piece.slits)
    if back := piece.sides.get("back"):
        yield CutLines(back.outline, safe, transformed(piece.folds, over), transformed(piece.slits, over))


def svg_path(path: Path) -> str:
    return "".join(segment[0] + numbers(segment[1:]) for segment in path)
