"""Pieces cut from a build's own PDF, at the places that its manifest gives."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from cutsheet.changes.inventory import Entry
from cutsheet.changes.manifest import Manifest
from cutsheet.changes.pixel_diff import SIDES, Side
from cutsheet.changes.stored_outlines import read_outline
from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import IDENTITY, Matrix, Rect, rectangle, rotate, translate
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece, PieceKind
from cutsheet.core.scene import WHITE, Group, Shape
from cutsheet.pictures.pdf.own_pages import PdfPages

Json = Mapping[str, Any]

CROPPED = PieceKind()  # the kind of the pieces that are found here


def crop_pieces(build: Manifest, wanted: Collection[Entry]) -> Iterator[tuple[str, Piece]]:
    """By hash, those on PDFs that are still the ones that the build's manifest describes.
    The joins of a split board, which show in the picture, are given as its slits."""
    hashes = {entry.hash for entry in wanted}
    with suppress(GameError, OSError, ValueError, LookupError, TypeError, AttributeError):
        inventory, content = build.inventory, build.content
        if content["options"]["ink"] != "full" and not build.version:  # of a release, players have no other
            return
        places: dict[tuple[str, str], dict[str, Json]] = defaultdict(dict)
        for place in content["placements"]:
            if "face" not in place:  # a die's stickers do not make its net
                places[place["component"], place["id"]].setdefault(place.get("part", ""), place)
        sheets = _Sheets(build)
        for entry in inventory.pieces:
            if entry.hash in hashes and (parts := places.get((entry.component, entry.id))):
                outline = read_outline(content["outlines"].get(entry.name) or content["outlines"][entry.component])
                front, back = (sheets.side(list(parts.values()), side, outline) for side in SIDES)
                joins = tuple(s for name, part in parts.items() if name for s in rectangle(Rect(*part["window"])))
                piece = Piece(entry.component, entry.id, entry.count, CROPPED, outline, front or Group(()), back)
                yield entry.hash, replace(piece, slits=joins)


class _Sheets:
    def __init__(self, build: Manifest) -> None:
        self._content, self._read = build.content, build.read_file
        self._file = cache(self._open)

    def side(self, parts: list[Json], side: Side, outline: Outline) -> Group | None:
        parts = sorted(parts, key=lambda part: part.get("window", ()))  # each covers the flap of the one before
        return Group(tuple(self._part(part, side, outline) for part in parts)) if parts[0][side] else None

    def _part(self, place: Json, side: Side, outline: Outline) -> Group:
        window = Rect(*place["window"]) if "part" in place else outline.box()
        at = place if side == "front" else place["back"]
        if side == "back":
            window = window._replace(x=outline.width - window.right)
        middle = (at["x"] + place["width"] / 2, at["y"] + place["height"] / 2)
        to_page = translate(-window.center[0], -window.center[1]).then(rotate(at["rotation"])).then(translate(*middle))
        art = self._file(place[side]["file"])[place[side]["page"] - 1].at_true_size()
        to_piece = to_page.then(self._correction(side, art.box)).inverse()
        paper = Shape(rectangle(window.grown(0.2)), WHITE)
        return Group((paper, Group((art,), to_piece)), clip=paper.path)

    def _correction(self, side: Side, page: Rect) -> Matrix:
        """How a printer's offset moved the back pages."""
        options = self._content["options"]
        if side == "front" or options["layout"] not in ("duplex", "manual"):
            return IDENTITY
        return rotate(options["rotation"], page.center).then(translate(*options["offset"]))

    def _open(self, suffix: str) -> PdfPages:
        """A manifest lists the sheets before its other files."""
        for name, digest in self._content["files"].items():
            if name.endswith(f"{suffix}.pdf"):
                data = self._read(Path(name).name)
                if hashlib.sha256(data).hexdigest() == digest:
                    return PdfPages(data)
                break
        raise FileNotFoundError(suffix)
