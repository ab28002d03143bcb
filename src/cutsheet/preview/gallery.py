"""A game's pieces as the page shows them. Nothing is drawn here: each picture has a key, made from its content."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping
from functools import cache

from cutsheet.changes.compare import Changes
from cutsheet.changes.hashing import scene_hash
from cutsheet.changes.pixel_diff import side_page
from cutsheet.changes.snapshot import Snapshot
from cutsheet.changes.wording import instruction
from cutsheet.geometry import Path
from cutsheet.outline import Outline
from cutsheet.piece import BLEED, Piece
from cutsheet.render.pdffile import number, numbers
from cutsheet.scene import Group, Page, Text
from cutsheet.visitor import leaves


def picture_key(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]


class Gallery:
    """`pages` holds what each key is a picture of: one side of a piece, with its bleed."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.pages: dict[str, Page] = {}
        self.key = cache(self._key)

    def as_json(self, changes: Changes | None) -> list[dict[str, object]]:
        badges = {
            change.name: {"kind": kind, "action": instruction(change), "causes": change.causes}
            for kind, listed in (changes.by_kind if changes else {}).items()
            for change in listed
            if change.new
        }
        grouped: dict[str, list[Piece]] = {}
        for piece in self.snapshot.pieces:
            grouped.setdefault(piece.component, []).append(piece)
        return [self._component(name, pieces, badges) for name, pieces in grouped.items()]

    def _component(self, name: str, pieces: list[Piece], badges: Mapping[str, object]) -> dict[str, object]:
        """A piece's `shape` is its place in `shapes`, since a size may come from a column."""
        samples = {(piece.outline, piece.safe): piece for piece in pieces}
        places = {key: index for index, key in enumerate(samples)}
        return {
            "name": name,
            "kind": pieces[0].kind.name,
            "shapes": [_shape(piece) for piece in samples.values()],
            "pieces": [
                self._piece(piece) | {"shape": places[piece.outline, piece.safe], "change": badges.get(piece.name)}
                for piece in pieces
            ],
        }

    def _piece(self, piece: Piece) -> dict[str, object]:
        return {
            "id": piece.id,
            "count": piece.count,
            "front": self.key(piece.front, piece.outline),
            "back": self.key(piece.back, piece.outline) if piece.back else None,
            "text": " ".join(_words(piece)),
            "source": str(piece.pos or ""),
        }

    def _key(self, scene: Group, outline: Outline) -> str:
        """Unlike the piece's hash, it follows an edit that shows only in the bleed."""
        key = picture_key(scene_hash(scene), outline)
        self.pages[key] = side_page(scene, outline, BLEED)
        return key


def _words(piece: Piece) -> Iterator[str]:
    for scene in filter(None, (piece.front, piece.back)):
        for item, _ in leaves(scene):
            if isinstance(item, Text):
                yield item.text.strip()


def _shape(piece: Piece) -> dict[str, object]:
    """A piece's size, and the lines to lay over it as SVG paths."""
    outline = piece.outline
    return {
        "size": f"{' × '.join(number(side, 1) for side in outline.size)} mm" + " net" * bool(piece.faces),
        "box": list(outline.box(BLEED)),
        "trim": _svg(outline.path()),
        "bleed": _svg(outline.path(BLEED)),
        "safe": "" if piece.faces else _svg(outline.path(-piece.safe)),
        "folds": _svg(piece.folds),
        "slits": _svg(piece.slits),
    }


def _svg(path: Path) -> str:
    return "".join(segment[0] + numbers(segment[1:]) for segment in path)
