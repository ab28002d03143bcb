"""Pieces as the sheets of an earlier build or release show them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image

from cutsheet.changes.inventory import Entry
from cutsheet.changes.manifest import LOW_INK_SHEETS, Manifest, read_outline
from cutsheet.changes.pixel_diff import CROPPED, SIDES, Side, draw_window
from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import IDENTITY, Matrix, Rect, rectangle, rotate, translate
from cutsheet.core.outline import Outline
from cutsheet.core.output import digest_of
from cutsheet.core.piece import Piece
from cutsheet.core.scene import WHITE, Art, Group, Shape
from cutsheet.render.pdf.forms import PdfPages

_DAMAGE = (GameError, OSError, ValueError, LookupError, TypeError, AttributeError)
_Placement = Mapping[str, Any]  # as a manifest has it


def crop_pieces(build: Manifest, hashes: Collection[str]) -> Iterator[tuple[str, Piece]]:
    """By hash, those on PDFs that are still the ones that the build's manifest describes.
    The joins of a split board, which show in the picture, are given as its slits."""
    with suppress(*_DAMAGE):
        if build.content["options"]["ink"] != "full" and not build.version:  # of a release, players have no other
            return
        sheets = _OldSheets(build)
        for entry, outline, parts in _placed(build, hashes):
            front, back = (sheets.side(parts, side, outline) for side in SIDES)
            joins = tuple(s for part in parts if "part" in part for s in rectangle(Rect(*part["window"])))
            piece = Piece(entry.component, entry.id, entry.count, CROPPED, outline, front or Group(()), back)
            yield entry.hash, replace(piece, slits=joins)


@dataclass(frozen=True)
class ReleasedBoard:
    """The board with that `hash`, on the sheets of a `release`."""

    release: Manifest
    hash: str
    low_ink: bool

    def __call__(self, side: str, to_pixels: Matrix, size: tuple[int, int]) -> Image.Image | None:
        """That side, where `to_pixels` puts it. None if the sheets are missing, or are not as they were released."""
        with suppress(*_DAMAGE):
            own = self.release.section(LOW_INK_SHEETS) if self.low_ink else {}
            edition = replace(self.release, content={**self.release.content, **own})
            for _, outline, parts in _placed(edition, [self.hash]):
                return _OldSheets(edition).draw(parts, "back" if side == "back" else "front", outline, to_pixels, size)
        return None


def _placed(build: Manifest, hashes: Collection[str]) -> Iterator[tuple[Entry, Outline, list[_Placement]]]:
    """Each of those pieces that is whole on the sheets. Each of its parts covers the flap of the one before."""
    content = build.content
    places: dict[tuple[str, str], dict[str, _Placement]] = defaultdict(dict)
    for place in content["placements"]:
        if "face" not in place:  # a die's stickers do not make its net
            places[place["component"], place["id"]].setdefault(place.get("part", ""), place)
    patches = build.section("reprint").get("patches", ())  # whose sheets have only some parts
    patched = {"{component}/{id}".format(**patch["new"]) for patch in patches}
    for entry in build.inventory.pieces:
        if entry.hash in hashes and entry.name not in patched and (parts := places.get((entry.component, entry.id))):
            outline = read_outline(content["outlines"].get(entry.name) or content["outlines"][entry.component])
            yield entry, outline, sorted(parts.values(), key=_gluing_order)


def _gluing_order(place: _Placement) -> tuple[int, str, int]:
    letters = (label := place.get("part", "")).rstrip("0123456789")
    return len(letters), letters, int(label[len(letters) :] or 0)


class _OldSheets:
    def __init__(self, build: Manifest) -> None:
        self._content, self._read = build.content, build.read_file
        self._data = cache(self._checked)
        self._file = cache(lambda suffix: PdfPages(self._data(suffix)))

    def side(self, parts: list[_Placement], side: Side, outline: Outline) -> Group | None:
        return Group(tuple(self._part(part, side, outline) for part in parts)) if parts[0][side] else None

    def draw(
        self, parts: list[_Placement], side: Side, outline: Outline, to_pixels: Matrix, size: tuple[int, int]
    ) -> Image.Image:
        """Straight from the sheets, as a photograph would gain grain if it were cut out and stored again."""
        image = Image.new("RGB", size, "white")
        for place in parts:
            window, _, to_piece = self._where(place, side, outline)
            if box := window.moved(to_pixels).intersection(Rect(0, 0, *size)):
                pdf, page = self._data(place[side]["file"]), place[side]["page"] - 1
                edges = round(box.x), round(box.y), round(box.right), round(box.bottom)
                image.paste(draw_window(pdf, page, to_piece.then(to_pixels), size).crop(edges), edges)
        return image

    def _part(self, place: _Placement, side: Side, outline: Outline) -> Group:
        window, art, to_piece = self._where(place, side, outline)
        paper = Shape(rectangle(window.grown(0.2)), WHITE)
        return Group((paper, Group((art,), to_piece)), clip=paper.path)

    def _where(self, place: _Placement, side: Side, outline: Outline) -> tuple[Rect, Art, Matrix]:
        """Its window on that side of the piece, its page, and the way from the page to the piece."""
        window = Rect(*place["window"]) if "part" in place else outline.box()
        at = place if side == "front" else place["back"]
        if side == "back":
            window = window._replace(x=outline.width - window.right)
        middle = (at["x"] + place["width"] / 2, at["y"] + place["height"] / 2)
        to_page = translate(-window.center[0], -window.center[1]).then(rotate(at["rotation"])).then(translate(*middle))
        art = self._file(place[side]["file"])[place[side]["page"] - 1].at_true_size()
        return window, art, to_page.then(self._correction(side, art.box)).inverse()

    def _correction(self, side: Side, page: Rect) -> Matrix:
        """How a printer's offset moved the back pages."""
        options = self._content["options"]
        if side == "front" or options["layout"] not in ("duplex", "manual"):
            return IDENTITY
        return rotate(options["rotation"], page.center).then(translate(*options["offset"]))

    def _checked(self, suffix: str) -> bytes:
        """A manifest lists the sheets before its other files."""
        for name, digest in self._content["files"].items():
            if name.endswith(f"{suffix}.pdf"):
                data = self._read(Path(name).name)
                if digest_of(data) == digest:
                    return data
                break
        raise FileNotFoundError(suffix)
