"""The old pieces that a reprint replaces, for its guide."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cutsheet.changes.old_pieces import old_pieces
from cutsheet.changes.pixel_diff import draw_page, side_page
from cutsheet.changes.print_run import PrintRun
from cutsheet.changes.words import Wording
from cutsheet.core.geometry import Rect
from cutsheet.core.output import digest_of
from cutsheet.core.piece import Face, Piece
from cutsheet.core.scene import Art, Group, RasterPicture
from cutsheet.documents.guide import Discard
from cutsheet.documents.guide.checklist import MAX_THUMBNAILS

if TYPE_CHECKING:
    from PIL.Image import Image


_PIXELS = 420  # along the longer side, which the guide prints about 35 mm long


def discards(run: PrintRun, folder: Path | None, copies: int, for_players: bool) -> list[Discard]:
    """Each with a picture of its old front, where there is one. `folder` is the game's output folder, and
    `copies` is how many copies of the game are brought up to date. Players are told no ids, but printed words."""
    assert run.changes is not None
    assert run.baseline is not None
    going = [(change.old, change) for change in run.changes.listed if change.old and change.discard]
    found = old_pieces([old for old, _ in going[:MAX_THUMBNAILS]], run.baseline, run.snapshot, folder)
    words = run.baseline.wordings(old for old, _ in going) if for_players else {}
    listed = []
    for old, change in going:
        picture = _pictured(found[old.hash]) if old.hash in found else None
        name = words.get(old.hash, Wording()).name
        reason = "spare-copies" if change.recount else change.kind
        listed.append(Discard(old.component, old.id, change.discard * copies, reason, picture, name))
    return listed


def as_pixels(face: Face) -> Face:
    """A piece that was cut from an old sheet would otherwise bring the whole sheet with it."""
    outline = face.outline
    image = draw_page(side_page(face.scene, outline), _PIXELS / max(outline.width, outline.height))
    return replace(face, scene=Group((Art(_Pixels(image), outline.box()),)))


def _pictured(piece: Piece) -> Piece:
    return replace(piece, front=as_pixels(piece.sides["front"]).scene, back=None, faces=())


class _Pixels(RasterPicture):
    lossy = False

    def __init__(self, image: Image) -> None:
        self.name, self.width, self.height = "old piece", image.width, image.height
        self._image = image

    @property
    def digest(self) -> str:
        return digest_of(self._image.tobytes())

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image:
        box = (crop.x * self.width, crop.y * self.height, crop.right * self.width, crop.bottom * self.height)
        return self._image.resize(size, box=box)
