"""What old pieces looked like: from a snapshot, from proofs, or cut from the sheets that printed them.

Every source is matched by hash, so a picture is right or absent.
"""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from cutsheet.changes import revision
from cutsheet.changes.baseline import Baseline
from cutsheet.changes.build_folder import TABLE
from cutsheet.changes.hashing import short_digest
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.changes.manifest import FORMAT, MANIFEST, Manifest, read_manifest, read_outline, write_outline
from cutsheet.changes.pixel_diff import SIDES, Side, side_page
from cutsheet.changes.record import data_folder
from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import IDENTITY, Matrix, Rect, rectangle, rotate, translate
from cutsheet.core.outline import Outline
from cutsheet.core.output import digest_of, replace_file
from cutsheet.core.piece import Piece, PieceKind
from cutsheet.core.scene import WHITE, Group, Shape
from cutsheet.core.visitor import without_stamps
from cutsheet.game.model import Game
from cutsheet.render.pdf.forms import PdfPages
from cutsheet.render.pdf.writer import write_pdf

_DPI = 100  # of photographs in proofs; the PDF writer keeps up to twice this
_INDEX, _PAGES = "index.json", "proofs.pdf"
_Placement = Mapping[str, Any]  # as a manifest has it

CROPPED = PieceKind()  # the kind of the pieces that are cut from old sheets


def old_pieces(
    wanted: Iterable[Entry], baseline: Baseline, now: Snapshot | None, folder: Path | None
) -> dict[str, Piece]:
    """By hash, as many as can be had. `folder` is the game's output folder."""
    missing = {entry.hash: entry for entry in wanted}
    found = {}
    for source in _sources(missing.values(), baseline, now, folder):
        if not missing:
            break
        for name, piece in list(source):
            if missing.pop(name, None):
                found[name] = piece
    return found


def _sources(
    missing: Collection[Entry], baseline: Baseline, now: Snapshot | None, folder: Path | None
) -> Iterator[Iterable[tuple[str, Piece]]]:
    """The places to look for old pieces, quickest first. Each is read lazily, while `missing` shrinks."""
    yield now.by_hash.items() if now else ()
    yield baseline.snapshot.by_hash.items() if baseline.snapshot else ()
    if baseline.manifest and baseline.version:  # and nothing else, so that an update pack is the same on any computer
        yield _released(baseline.manifest, baseline.inventory.fronts, missing)
        return
    yield read_proofs(baseline.inventory, missing)
    if baseline.manifest:
        yield crop_pieces(baseline.manifest, {entry.hash for entry in missing})
    if folder:
        yield _built(folder / MANIFEST, missing)
        yield _built(folder / TABLE, missing)
    if now is None:
        return
    # On another machine, the game as it was committed with its record has the recorded pieces.
    commits = [
        revision.last_commit_of(baseline.file) if baseline.file else None,
        revision.find_commit(now.game, "HEAD"),
    ]
    for commit in dict.fromkeys(filter(None, commits)):
        yield _committed(now.game, commit, missing)


def _released(release: Manifest, fronts: Mapping[str, str], missing: Collection[Entry]) -> Iterator[tuple[str, Piece]]:
    """A release without backs knows its pieces by the hashes of their `fronts`."""
    released = {entry.hash: fronts.get(entry.hash, entry.hash) for entry in missing}
    found = dict(crop_pieces(release, set(released.values())))
    yield from ((own, found[name]) for own, name in released.items() if name in found)


def _built(manifest: Path, missing: Collection[Entry]) -> Iterator[tuple[str, Piece]]:
    with suppress(GameError):
        yield from crop_pieces(read_manifest(manifest), {entry.hash for entry in missing})


def _committed(game: Game, commit: str, missing: Collection[Entry]) -> Iterator[tuple[str, Piece]]:
    skip = game.components.keys() - {entry.component for entry in missing}
    with suppress(GameError):
        yield from revision.snapshot_at(game, commit, commit, skip).by_hash.items()


def proofs_path(table: Inventory) -> Path:
    """Proofs are a drawing of each recorded piece. They are too large to commit, so they stay in the user's data
    folder, named by the record's hashes: what is found there is of those very pieces, wherever the game has moved."""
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
    with suppress(OSError, ValueError, LookupError, TypeError, zipfile.BadZipFile, zlib.error):
        with zipfile.ZipFile(proofs_path(table)) as archive:
            index, pages = json.loads(archive.read(_INDEX)), PdfPages(archive.read(_PAGES))
        for entry in wanted:
            if index["format"] == FORMAT and entry.hash in index["pieces"]:
                outline, front, back = index["pieces"][entry.hash]
                sides = [Group((pages[number].at_true_size(),)) for number in (front, back) if number is not None]
                piece = Piece(entry.component, entry.id, entry.count, PieceKind(), read_outline(outline), sides[0])
                yield entry.hash, piece if back is None else replace(piece, back=sides[1])


def crop_pieces(build: Manifest, hashes: Collection[str]) -> Iterator[tuple[str, Piece]]:
    """By hash, those on PDFs that are still the ones that the build's manifest describes.
    The joins of a split board, which show in the picture, are given as its slits."""
    with suppress(GameError, OSError, ValueError, LookupError, TypeError, AttributeError):
        inventory, content = build.inventory, build.content
        if content["options"]["ink"] != "full" and not build.version:  # of a release, players have no other
            return
        places: dict[tuple[str, str], dict[str, _Placement]] = defaultdict(dict)
        for place in content["placements"]:
            if "face" not in place:  # a die's stickers do not make its net
                places[place["component"], place["id"]].setdefault(place.get("part", ""), place)
        sheets = _OldSheets(build)
        for entry in inventory.pieces:
            if entry.hash in hashes and (parts := places.get((entry.component, entry.id))):
                outline = read_outline(content["outlines"].get(entry.name) or content["outlines"][entry.component])
                front, back = (sheets.side(list(parts.values()), side, outline) for side in SIDES)
                joins = tuple(s for name, part in parts.items() if name for s in rectangle(Rect(*part["window"])))
                piece = Piece(entry.component, entry.id, entry.count, CROPPED, outline, front or Group(()), back)
                yield entry.hash, replace(piece, slits=joins)


class _OldSheets:
    def __init__(self, build: Manifest) -> None:
        self._content, self._read = build.content, build.read_file
        self._file = cache(self._open)

    def side(self, parts: list[_Placement], side: Side, outline: Outline) -> Group | None:
        parts = sorted(parts, key=lambda part: part.get("window", ()))  # each covers the flap of the one before
        return Group(tuple(self._part(part, side, outline) for part in parts)) if parts[0][side] else None

    def _part(self, place: _Placement, side: Side, outline: Outline) -> Group:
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
                if digest_of(data) == digest:
                    return PdfPages(data)
                break
        raise FileNotFoundError(suffix)
