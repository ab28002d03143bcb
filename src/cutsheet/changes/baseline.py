"""What a game is compared with: the print record, a manifest, a release or a git revision."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from cutsheet.changes.inventory import Entry, Inventory, Split, Splits
from cutsheet.changes.manifest import MANIFEST, Manifest, edition_name, read_manifest
from cutsheet.changes.owned_boxes import OwnedBoxes
from cutsheet.changes.record import read_record, record_path
from cutsheet.changes.release_files import (
    RELEASE,
    StoredRelease,
    bare_version,
    is_release,
    language_code,
    read_private,
    release_stem,
    released_here,
)
from cutsheet.changes.row_inputs import stored_digests
from cutsheet.changes.snapshot import Snapshot
from cutsheet.changes.words import RULEBOOK_WORDS, Wording, rulebook_words, with_own_ids, wording
from cutsheet.core.diagnostics import GameError, error, format_list, quoted, short_path
from cutsheet.core.output import read_ledger, safe_name
from cutsheet.definition.former_names import column_called
from cutsheet.game.model import Game
from cutsheet.impose.options import PrintOptions

LAST_PRINT = "print"  # what `--since` calls the print record
RECORD_LABEL = "the last print"


@dataclass(frozen=True, eq=False)
class Baseline:
    """`label` follows the word "since", and `file` is where it was read. A build or a release has its `manifest`, and
    a revision is laid out as `snapshot`, and may have been printed as `recorded` has it. Players
    know it as the version `called`, if an update pack starts from it."""

    inventory: Inventory
    label: str
    file: Path | None = None
    manifest: Manifest | None = None
    snapshot: Snapshot | None = None
    recorded: Inventory = field(default_factory=Inventory)
    called: str = ""

    @property
    def is_record(self) -> bool:
        return self.manifest is None and self.snapshot is None

    @property
    def is_any_record(self) -> bool:
        """The game's own print record, or one that was named."""
        return self.is_record or bool(self.manifest and not self.version and "options" not in self.manifest.content)

    @property
    def version(self) -> str:
        """That of a release. It is empty for anything else."""
        return self.manifest.version if self.manifest else ""

    @property
    def known_as(self) -> str:
        return self.called or self.version

    def printed_with(self, options: PrintOptions) -> "Baseline":
        """With the `splits` of someone who printed it so. A release has them for each of its editions. A revision does
        not tell how it was printed, so only the `seams` that it gives are known, and what the print record has."""
        if self.manifest and self.version:
            splits = self.released_splits(edition_name(options.paper.name, options.ink))
        elif self.snapshot:
            splits = _given_splits(self.snapshot, options.ink == "low", options.layout != "fronts", self.recorded)
        else:
            return self
        return replace(self, inventory=replace(self.inventory, splits=splits))

    def released_splits(self, edition: str) -> dict[str, Splits]:
        """A release without backs knows its pieces by the hashes of their fronts."""
        assert self.manifest
        stored, fronts = self.manifest.edition_splits(edition), self.inventory.fronts
        released = {entry.hash: fronts.get(entry.hash, entry.hash) for entry in self.inventory.pieces}
        return {
            own: (_with_sheets(stored[name], self.manifest, name),) for own, name in released.items() if name in stored
        }

    def wordings(self, wanted: Iterable[Entry]) -> dict[str, Wording]:
        """By hash, the words of those pieces, as far as they are known."""
        if self.snapshot:
            return {entry.hash: wording(self.snapshot.by_hash[entry.hash], self.snapshot) for entry in wanted}
        return self.manifest.wordings if self.manifest else {}

    def rulebook_words(self) -> dict[str, str]:
        """By component, as far as they are known."""
        if self.snapshot:
            return rulebook_words(self.snapshot)
        stored = self.manifest.section(RULEBOOK_WORDS) if self.manifest else {}
        return {name: str(words) for name, words in stored.items()}


def _with_sheets(split: Split, release: Manifest, name: str) -> Split:
    if not split.besides_photos:
        return split
    from cutsheet.changes.old_sheets import ReleasedBoard

    return split._replace(on_sheets=ReleasedBoard(release, name, split.low_ink))


class NamedCommit(NamedTuple):
    commit: str
    name: str

    @property
    def label(self) -> str:
        return f"revision {self.name}"


def find_baseline(
    now: Snapshot, since: str | os.PathLike[str] | None, folder: Path | None = None, for_players: bool = False
) -> Baseline:
    """The print record, or what `since` names: a file or folder, else a version that was released in the game's
    output `folder`, else a git revision.

    One `for_players` uses nothing that only this computer knows, so that an update pack is the same on any.
    """
    if since is None or (since == LAST_PRINT and not for_players):
        return record_baseline(now.game, read_record(now.game))
    if isinstance(baseline := find_named(now.game, os.fspath(since), folder), NamedCommit):
        from cutsheet.changes.revision import snapshot_at

        then = snapshot_at(now.game, baseline.commit, baseline.label, now.passed_over)
        table = Inventory()
        with suppress(GameError):  # a damaged record does not stop a comparison with something else
            table = table if for_players else read_record(now.game) or table
        inventory = replace(then.inventory, splits=_given_splits(then, False, True, table))
        return Baseline(inventory, baseline.label, snapshot=then, recorded=table)
    # Ids may be made of cells, so a release that withholds what its pieces were made from has made up others.
    if (manifest := baseline.manifest) and manifest.version and not manifest.inventory.inputs:
        private = None if for_players else read_private(now.game.name, manifest)
        baseline = replace(baseline, inventory=private or with_own_ids(manifest.inventory, manifest.wordings, now))
        options = manifest.section("options")
        splits = baseline.released_splits(edition_name(str(options.get("paper")), str(options.get("ink"))))
        return replace(baseline, inventory=replace(baseline.inventory, splits=splits, boxes=manifest.inventory.boxes))
    if manifest and manifest.version:
        return replace(baseline, inventory=with_own_boxes(baseline.inventory, manifest, now))
    return baseline


def with_own_boxes(listed: Inventory, release: Manifest, now: Snapshot) -> Inventory:
    """Cutsheet 0.2.0 listed no boxes. Its packs let nobody keep an earlier one, so players have the release's own."""
    if (found := now.with_rooms(listed, release.outlines)) == listed:
        return listed
    from cutsheet.changes.roomy_boxes import fitted_boxes

    is_glued = release.section("options").get("layout") in ("fold", "glue")
    return replace(found, boxes=OwnedBoxes(fitted_boxes(found), (), is_glued))


def _given_splits(then: Snapshot, low_ink: bool, backs: bool, table: Inventory) -> dict[str, Splits]:
    """A board that is on the `table` is joined as that says, whatever its keys."""
    splits, held = dict(table.splits), table.looks
    for name, piece in then.by_hash.items():
        if name not in held and None not in piece.seams[:2] and any(piece.seams[:2]):
            from cutsheet.changes.splits import split_at

            splits[name] = (split_at(piece, piece.seams, low_ink, backs),)
    return splits


def find_named(game: Game, words: str, folder: Path | None) -> Baseline | NamedCommit:
    """What the words of `--since` name, as it is stored. Nothing is laid out."""
    released = released_here(game, folder) if folder else []
    found = named_file(game, Path(words)) or _named_version(game, words, released) or _revision(game, words)
    if found is None:
        raise _not_found(game, words, folder, released)
    return found


def _spellings(words: str) -> list[str]:
    """Tags are often `v1.2` where the version is `1.2`."""
    return list(dict.fromkeys([words, bare_version(words), *([f"v{words}"] if words[:1].isdigit() else [])]))


def record_baseline(game: Game, table: Inventory | None) -> Baseline:
    """`table` is what `read_record` gave."""
    if table is None:
        message = f"there is no record of printing {game.name}: {short_path(record_path(game.path))} is missing"
        remedy = "after you print a build, run `cutsheet printed`; or pass --since with a manifest or a git revision"
        raise error(message, remedy=remedy, on_page="download the sheets, print them, and click “I printed this”")
    return Baseline(_under_present_names(table, game), RECORD_LABEL, record_path(game.path))


def _under_present_names(stored: Inventory, game: Game) -> Inventory:
    """It may have the ids and columns of Cutsheet 0.2. An edited piece is still compared with its old self."""
    ids = {f"{name}/{row.former_id}": row.id for name, c in game.components.items() for row in c.rows if row.former_id}
    pieces, cells, taken = [], dict(stored.cells), {entry.name for entry in stored.pieces}
    for entry in stored.pieces:
        renamed = entry._replace(id=ids.get(entry.name, entry.id))
        pieces.append(entry if renamed.name in taken else renamed)
        if (own := cells.pop(entry.name, "")) and not own.isascii() and (now := game.components.get(entry.component)):
            columns = now.rows[0].cells if now.rows else {}
            own = " ".join(f"{column_called(name, columns)}:{cell}" for name, cell in stored_digests(own).items())
        cells |= {pieces[-1].name: own} if own else {}
    return replace(stored, pieces=tuple(pieces), cells=cells)


def named_file(game: Game, path: Path) -> Baseline | None:
    if is_release(path):
        return _release(game, StoredRelease(path))
    for file in (path, path / MANIFEST):
        if os.path.isfile(file):  # noqa: PTH113 - Path.is_file can raise
            manifest = read_manifest(file)
            return Baseline(_under_present_names(manifest.inventory, game), short_path(file), file, manifest)
    return None


def _named_version(game: Game, words: str, released: Sequence[StoredRelease]) -> Baseline | None:
    """Of that version's zips, the one that has the game's language."""
    for version in _spellings(words):
        if zips := [each for each in released if safe_name(each.version) == safe_name(version, "")]:
            fitting = [each for each in zips if language_code(game) in each.languages] or zips[:1]
            found = [_release(game, each) for each in fitting]
            if len({baseline.inventory.stamp for baseline in found}) > 1:
                paths = format_list(short_path(each.path) for each in fitting)
                message = f"{paths} are both version {zips[0].version}, but they differ"
                raise error(message, remedy="give --since the zip that players have")
            return found[0]
    return None


def _release(game: Game, release: StoredRelease) -> Baseline:
    manifest = release.manifest(game)
    return Baseline(manifest.inventory, f"version {manifest.version}".strip(), release.path, manifest)


def _revision(game: Game, words: str) -> NamedCommit | None:
    from cutsheet.changes import revision

    for spelling in _spellings(words):
        if commit := revision.find_commit(game, spelling):
            return NamedCommit(commit, spelling)
    return None


def _not_found(game: Game, words: str, folder: Path | None, released: Sequence[StoredRelease]) -> GameError:
    from cutsheet.changes import revision

    games = replace(game, translation=""), game  # in all languages, or in this one alone
    names = (f"{RELEASE}/{release_stem(each, version)}.zip" for each in games for version in _spellings(words))
    if folder and (moved := next(filter(read_ledger(folder).names.__contains__, names), None)):
        remedy = "put it back, or give --since the place where it is now"
        return error(f"{short_path(folder / moved)} is no longer there", remedy=remedy)
    files = "a manifest.json, or a release's zip wherever you have put it"
    if released:
        files += f", or the version {format_list(dict.fromkeys(each.version for each in released), 'or')}"
    if revision.in_repository(game):
        message = f"--since {quoted(words, 120)} is neither a manifest nor a git revision, nor a version released here"
        return error(message, remedy=f"name {files}; or a commit, branch or tag such as HEAD~1")
    message = f"there is no manifest {quoted(words, 120)}, and git finds no repository round {short_path(game.path)}"
    return error(message, remedy=f"name {files}; for a revision, install git and commit the game")
