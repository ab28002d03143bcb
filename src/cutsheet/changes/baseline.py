"""What a game is compared with: the print record, a manifest, a release or a git revision."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.changes.manifest import MANIFEST
from cutsheet.changes.private import read_private
from cutsheet.changes.public import Wording, stored_wordings, with_own_ids, wording
from cutsheet.changes.record import read_record, record_path
from cutsheet.changes.snapshot import Snapshot
from cutsheet.changes.stored import (
    RELEASE,
    Released,
    Stored,
    bare_version,
    is_release,
    language_code,
    release_stem,
    released_here,
    stored_build,
    stored_release,
)
from cutsheet.core.diagnostics import GameError, Problem, error, format_list, quoted, short_path
from cutsheet.core.output import read_ledger, safe_name
from cutsheet.game.model import Game


@dataclass(frozen=True, eq=False)
class Baseline:
    """`label` follows the word "since", and `file` is where it was read. A build or a release is `stored`, and a
    revision is laid out as `snapshot`."""

    inventory: Inventory
    label: str
    file: Path | None = None
    stored: Stored | None = None
    snapshot: Snapshot | None = None

    @property
    def is_record(self) -> bool:
        return self.stored is None and self.snapshot is None

    def wordings(self, wanted: Iterable[Entry]) -> dict[str, Wording]:
        """By hash, the words of those pieces, as far as they are known."""
        if self.snapshot:
            return {entry.hash: wording(self.snapshot.by_hash[entry.hash]) for entry in wanted}
        return stored_wordings(self.stored.inventory, self.stored.content) if self.stored else {}

    @property
    def may_hold_hidden_words(self) -> bool:
        """Release 0.2.0 stored all the text that was laid out, whether or not it could be seen."""
        return self.stored is not None and "cutsheet" not in self.stored.content

    @property
    def version(self) -> str:
        """That of a release. It is empty for anything else."""
        return str(self.stored.content.get("version", "")) if self.stored else ""


class _NotFoundError(GameError):
    """Nothing goes by that name."""


def find_baseline(now: Snapshot, since: str | os.PathLike[str] | None, folder: Path | None = None) -> Baseline:
    """The print record, or what `since` names: a file or folder, else a version that was released in the game's
    output `folder`, else a git revision."""
    game = now.game
    if since is None:
        return record_baseline(game, read_record(game.path))
    words, released = os.fspath(since), released_here(game, folder) if folder else []
    if is_release(Path(words)):
        return _release(now, Path(words))
    for path in (Path(words), Path(words, MANIFEST)):
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file can raise
            stored = stored_build(path)
            return Baseline(stored.inventory, short_path(path), path, stored)
    for version in _spellings(words):
        if zips := [each for each in released if safe_name(each.version) == safe_name(version, "")]:
            return _release(now, _zip_of(game, zips))
    try:
        return _revision(game, words, now.passed_over, dict.fromkeys(each.version for each in released))
    except _NotFoundError:
        games = replace(game, translation=""), game  # in all languages, or in this one alone
        names = (f"{RELEASE}/{release_stem(each, version)}.zip" for each in games for version in _spellings(words))
        if folder and (moved := next(filter(read_ledger(folder).names.__contains__, names), None)):
            remedy = "put it back, or give --since the place where it is now"
            raise error(f"{short_path(folder / moved)} is no longer there", remedy=remedy) from None
        raise


def _zip_of(game: Game, zips: Sequence[Released]) -> Path:
    """Of one version's zips, that which has the game's language."""
    paths = [each.path for each in zips if language_code(game) in each.languages] or [zips[0].path]
    if len({stored_release(path, game).inventory.stamp for path in paths}) > 1:
        message = f"{format_list(map(short_path, paths))} are both version {zips[0].version}, but they differ"
        raise error(message, remedy="give --since the zip that players have")
    return paths[0]


def _spellings(words: str) -> list[str]:
    """Tags are often `v1.2` where the version is `1.2`."""
    return list(dict.fromkeys([words, bare_version(words), *([f"v{words}"] if words[:1].isdigit() else [])]))


def record_baseline(game: Game, table: Inventory | None) -> Baseline:
    """`table` is what `read_record` gave."""
    if table is None:
        message = f"there is no record of printing {game.name}: {short_path(record_path(game.path))} is missing"
        remedy = "after you print a build, run `cutsheet printed`; or pass --since with a manifest or a git revision"
        raise error(message, remedy=remedy)
    return Baseline(table, "the last print", record_path(game.path))


def _release(now: Snapshot, path: Path) -> Baseline:
    stored = stored_release(path, now.game)
    version, inventory = str(stored.content.get("version", "")), stored.inventory
    if not inventory.inputs:  # release 0.2.0 has those, and the designer's own ids
        private = read_private(now.game.name, version, inventory)
        inventory = private or with_own_ids(inventory, stored_wordings(inventory, stored.content), now)
    return Baseline(inventory, f"version {version}".strip(), path, stored)


def _revision(game: Game, words: str, skip: Collection[str], released: Collection[str]) -> Baseline:
    from cutsheet.changes import revision

    for spelling in _spellings(words):
        if commit := revision.find_commit(game, spelling):
            label = f"revision {spelling}"
            then = revision.snapshot_at(game, commit, label, skip)
            return Baseline(then.inventory, label, snapshot=then)
    files = "a manifest.json, or a release's zip wherever you have put it" + (
        f", or the version {format_list(released, 'or')}" if released else ""
    )
    if revision.in_repository(game):
        message = f"--since {quoted(words, 120)} is neither a manifest nor a git revision, nor a version released here"
        raise _NotFoundError(Problem(message, remedy=f"name {files}; or a commit, branch or tag such as HEAD~1"))
    message = f"there is no manifest {quoted(words, 120)}, and git finds no repository round {short_path(game.path)}"
    raise _NotFoundError(Problem(message, remedy=f"name {files}; for a revision, install git and commit the game"))
