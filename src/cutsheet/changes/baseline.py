"""What a game is compared with: the print record, a manifest or a git revision."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import MANIFEST, read_manifest
from cutsheet.changes.record import read_record, record_path
from cutsheet.diagnostics import error, quoted, short_path
from cutsheet.game.model import Game
from cutsheet.piece import Piece


@dataclass(frozen=True, eq=False)
class Baseline:
    """`label` follows the word "since". `file` is where it was read, and `pieces`, by hash, are those at hand."""

    inventory: Inventory
    label: str
    file: Path | None = None
    pieces: Mapping[str, Piece] = field(default_factory=dict)


def find_baseline(game: Game, since: str | os.PathLike[str] | None, skip: Collection[str] = ()) -> Baseline:
    """The print record, or what `since` names. If that is both a file and a git revision, the file is taken.

    `skip` names components that are not needed, and so are not laid out from a revision.
    """
    if since is None:
        if (table := read_record(game.path)) is None:
            message = f"there is no record of printing {game.name}: {short_path(record_path(game.path))} is missing"
            remedy = (
                "after you print a build, run `cutsheet printed`; or pass --since with a manifest or a git revision"
            )
            raise error(message, remedy=remedy)
        return Baseline(table, "the last print", record_path(game.path))
    for path in (Path(since), Path(since, MANIFEST)):
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file can raise
            return Baseline(read_manifest(path)[0], short_path(path), path)
    return _revision(game, os.fspath(since), skip)


def _revision(game: Game, words: str, skip: Collection[str]) -> Baseline:
    from cutsheet.changes import revision

    if commit := revision.find_commit(game, words):
        label = f"revision {words}"
        then = revision.snapshot_at(game, commit, label, skip)
        return Baseline(then.inventory, label, pieces=then.by_hash)
    if revision.in_repository(game):
        message = f"--since {quoted(words, 120)} is neither a manifest nor a git revision"
        raise error(message, remedy="name a manifest.json, or a commit, branch or tag such as HEAD~1")
    message = f"there is no manifest {quoted(words, 120)}, and git finds no repository round {short_path(game.path)}"
    raise error(message, remedy="name a manifest.json; for a revision, install git and commit the game")
