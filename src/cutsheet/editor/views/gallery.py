"""A game's pieces as the page shows them. Nothing is drawn here: each picture has a key, made from its content."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cutsheet.changes.compare import Changes
from cutsheet.changes.hashing import scene_hash
from cutsheet.changes.pixel_diff import draw_page, side_page
from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.geometry import Path, transformed, turned_over
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece, by_component
from cutsheet.core.scene import Group, Page, Text
from cutsheet.core.units import BLEED
from cutsheet.core.visitor import leaves
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message
from cutsheet.render.pdf.syntax import number, numbers
from cutsheet.render.png import encode_png

_MAX_PIXELS = 4000  # along a picture's longer side


class SidePicture(NamedTuple):
    """One side of a piece with its bleed: its picture's key, the page to draw, and the words on it."""

    key: str
    page: Page
    words: str


class ShapeView(Message):
    """`box` is that of the bleed, and the lines are SVG paths."""

    size: str
    box: tuple[float, float, float, float]
    trim: str
    bleed: str
    safe: str
    folds: str
    slits: str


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
            trim=_svg(outline.path()),
            bleed=_svg(outline.path(BLEED)),
            safe="" if self.safe is None else _svg(outline.path(-self.safe)),
            folds=_svg(self.folds),
            slits=_svg(self.slits),
        )


def picture_key(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]


def show_side(scene: Group, outline: Outline) -> SidePicture:
    """Unlike the piece's hash, the key follows an edit that shows only in the bleed, or in a stamp."""
    words = " ".join(item.text.strip() for item, _ in leaves(scene) if isinstance(item, Text))
    return SidePicture(picture_key(scene_hash(scene, stamps=True), outline), side_page(scene, outline, BLEED), words)


def draw_png(page: Page, width: int) -> bytes:
    with ENGINE.short_turn():
        image = draw_page(page, min(width / page.width, _MAX_PIXELS / max(page.width, page.height)))
    return encode_png(image)


class PieceGallery:
    """`pages` holds what each key is a picture of. Sides that `earlier` showed too are not hashed again."""

    def __init__(self, snapshot: Snapshot, earlier: PieceGallery | None = None) -> None:
        self.snapshot = snapshot
        self.pages: dict[str, Page] = {}
        self._shown: dict[tuple[int, Outline], SidePicture] = {}  # by the scene's id; its page keeps the scene alive
        self._earlier = earlier._shown if earlier else {}

    def sides(self, piece: Piece) -> dict[str, SidePicture]:
        sides = {}
        for name, face in piece.sides.items():
            slot = id(face.scene), face.outline
            shown = self._shown.get(slot) or self._earlier.get(slot) or show_side(face.scene, face.outline)
            sides[name] = self._shown[slot] = shown
            self.pages[shown.key] = shown.page
        return sides

    def as_json(self, changes: Changes | None) -> list[dict[str, object]]:
        badges = {
            change.new.name: {"kind": kind, "action": change.instruction, "causes": change.causes}
            for kind, listed in (changes.by_kind if changes else {}).items()
            for change in listed
            if change.new
        }
        return [self._component(name, own, badges) for name, own in by_component(self.snapshot.pieces).items()]

    def _component(self, name: str, pieces: list[Piece], badges: Mapping[str, object]) -> dict[str, object]:
        """A piece's `shape` and `back_shape` are places in `shapes`, since a size may come from a column."""
        places: dict[CutLines, int] = {}
        listed = []
        for piece in pieces:
            ENGINE.give_way()
            shapes = [places.setdefault(shape, len(places)) for shape in _shapes(piece)]
            facts = {"shape": shapes[0], "back_shape": shapes[-1], "change": badges.get(piece.name)}
            listed.append(self._piece(piece) | facts)
        return {"name": name, "kind": pieces[0].kind.name, "shapes": [s.view() for s in places], "pieces": listed}

    def _piece(self, piece: Piece) -> dict[str, object]:
        sides = self.sides(piece)
        return {
            "id": piece.id,
            "count": piece.count,
            "front": sides["front"].key,
            "back": sides["back"].key if "back" in sides else None,
            "text": " ".join(side.words for side in sides.values()),
            "source": str(piece.pos or ""),
        }


def _shapes(piece: Piece) -> Iterator[CutLines]:
    """Of its front and, if it has one, of its back."""
    safe, over = None if piece.faces else piece.safe, turned_over(piece.outline.width)
    yield CutLines(piece.outline, safe, piece.folds, piece.slits)
    if back := piece.sides.get("back"):
        yield CutLines(back.outline, safe, transformed(piece.folds, over), transformed(piece.slits, over))


def _svg(path: Path) -> str:
    return "".join(segment[0] + numbers(segment[1:]) for segment in path)
