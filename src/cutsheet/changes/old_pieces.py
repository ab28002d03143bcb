"""Finds what old pieces looked like. Every source is matched by hash, so a picture is right or absent."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cutsheet.changes import revision
from cutsheet.changes.baseline import Baseline
from cutsheet.changes.build_folder import TABLE
from cutsheet.changes.inventory import Entry
from cutsheet.changes.manifest import MANIFEST, read_manifest
from cutsheet.changes.proofs import read_proofs
from cutsheet.changes.sheet_crops import crop_pieces
from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.diagnostics import GameError
from cutsheet.core.piece import Piece
from cutsheet.game.model import Game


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
        yield crop_pieces(baseline.manifest, missing)
        return
    yield read_proofs(baseline.inventory, missing)
    if baseline.manifest:
        yield crop_pieces(baseline.manifest, missing)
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


def _built(manifest: Path, missing: Collection[Entry]) -> Iterator[tuple[str, Piece]]:
    with suppress(GameError):
        yield from crop_pieces(read_manifest(manifest), missing)


def _committed(game: Game, commit: str, missing: Collection[Entry]) -> Iterator[tuple[str, Piece]]:
    skip = game.components.keys() - {entry.component for entry in missing}
    with suppress(GameError):
        yield from revision.snapshot_at(game, commit, commit, skip).by_hash.items()
