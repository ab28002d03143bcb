"""Proofs: a drawing of each recorded piece, for the "before" pictures of a later comparison.

They are too large to commit, so they stay in the user's data folder, under a name made from the record's hashes.
Whatever is found there is therefore of those very pieces, wherever the game has moved. Losing them loses only pictures.
"""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cutsheet.changes.hashing import short_digest
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.changes.manifest import FORMAT
from cutsheet.changes.pixel_diff import side_page
from cutsheet.changes.record import data_folder
from cutsheet.changes.stored_outlines import read_outline, write_outline
from cutsheet.core.outline import Outline
from cutsheet.core.output import replace_file
from cutsheet.core.piece import Piece, PieceKind
from cutsheet.core.scene import Group
from cutsheet.core.visitor import without_stamps
from cutsheet.pictures.pdf.own_pages import PdfPages
from cutsheet.render.pdf.writer import write_pdf

_DPI = 100  # of photographs; the PDF writer keeps up to twice this
_INDEX, _PAGES = "index.json", "proofs.pdf"


def proofs_path(table: Inventory) -> Path:
    name = short_digest(" ".join(sorted({entry.hash for entry in table.pieces})), 24)
    return data_folder() / "proofs" / f"{name}.zip"


def write_proofs(table: Inventory, pieces: Mapping[str, Piece]) -> None:
    """`pieces` are by hash."""
    pages: dict[tuple[Group, Outline], int] = {}

    def page(scene: Group | None, outline: Outline) -> int | None:
        return pages.setdefault((scene, outline), len(pages)) if scene else None

    index = {
        name: [write_outline(piece.outline), page(piece.front, piece.outline), page(piece.back, piece.back_outline)]
        for name, piece in pieces.items()
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_INDEX, json.dumps({"format": FORMAT, "pieces": index}))
        archive.writestr(_PAGES, write_pdf((side_page(without_stamps(s), outline) for s, outline in pages), dpi=_DPI))
    replace_file(proofs_path(table), packed.getvalue())


def drop_proofs(table: Inventory) -> None:
    with suppress(OSError):
        proofs_path(table).unlink()


def read_proofs(table: Inventory, wanted: Collection[Entry]) -> Iterator[tuple[str, Piece]]:
    """By hash, those that can be read."""
    import zlib

    with suppress(OSError, ValueError, LookupError, TypeError, zipfile.BadZipFile, zlib.error):
        with zipfile.ZipFile(proofs_path(table)) as archive:
            index, pages = json.loads(archive.read(_INDEX)), PdfPages(archive.read(_PAGES))
        for entry in wanted:
            if index["format"] == FORMAT and entry.hash in index["pieces"]:
                outline, front, back = index["pieces"][entry.hash]
                sides = [Group((pages[number].at_true_size(),)) for number in (front, back) if number is not None]
                piece = Piece(entry.component, entry.id, entry.count, PieceKind(), read_outline(outline), sides[0])
                yield entry.hash, piece if back is None else replace(piece, back=sides[1])
