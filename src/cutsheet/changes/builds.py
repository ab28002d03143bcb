"""What a build prints, what it leaves in its folder, and what the table holds once it is printed."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cutsheet.changes.baseline import Baseline, find_baseline
from cutsheet.changes.compare import Changes
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import MANIFEST, read_manifest, write_manifest
from cutsheet.changes.record import read_record
from cutsheet.changes.snapshot import Snapshot
from cutsheet.changes.stored_outlines import write_outline
from cutsheet.diagnostics import GameError
from cutsheet.game.model import Game
from cutsheet.outline import Outline
from cutsheet.output import Names, publish, safe_name
from cutsheet.piece import Piece

TABLE = "table.json"  # beside a build of only some pieces: the whole table, once they are printed
_SHEETS, _REPRINT = "sheets", "reprint"


@dataclass(frozen=True, eq=False)
class Run:
    """`pieces` carry the number of copies to print, and `rulebooks` names the components to typeset.
    `changes` and `baseline` are None unless this is a reprint."""

    snapshot: Snapshot
    pieces: Sequence[Piece]
    rulebooks: Sequence[str]
    baseline: Baseline | None = None
    changes: Changes | None = None

    def publish(
        self,
        folder: Path,
        files: Iterable[tuple[str, bytes]],
        paper: str,
        options: Mapping[str, object],
        placements: Sequence[object],
    ) -> list[Path]:
        """Write `files` and the manifest into the game's output folder, and remove what they make stale."""
        game, now, only = self.snapshot.game, self.snapshot.inventory, self.snapshot.only
        facts = {
            "options": {**options, "only": sorted(only)},
            "outlines": {name: write_outline(outline) for name, outline in _outlines(self.pieces).items()},
            "placements": list(placements),
        }
        keep = list(rulebook_files(game).values()) if only or self.baseline else []
        if self.baseline:
            table = self.baseline.inventory.updated(now) if only else now
            facts["reprinted"] = [{"component": p.component, "id": p.id, "count": p.count} for p in self.pieces]
            return publish(folder, _REPRINT, _with_manifests(game.name, files, {TABLE: table}, facts), keep=keep)

        # A build of nothing but the rulebook leaves the sheets and their manifest alone.
        manifests = {MANIFEST: now} if self.pieces or not only else {}
        if only:
            manifests[TABLE] = self._table_before(folder).updated(now)
        place = f"{_SHEETS} {paper if MANIFEST in manifests else ''} "
        stamp = hashlib.sha256(repr(sorted(now.pieces)).encode()).hexdigest()[:12]

        def stale(group: str) -> bool:
            """Sheets for another paper stay for as long as they hold the same pieces."""
            outdated = group.startswith(_SHEETS) and not group.endswith(stamp) and not only
            return outdated or group == _REPRINT or group.startswith(place)

        everything = _with_manifests(game.name, files, manifests, facts)
        return publish(folder, place + stamp, everything, retire=stale, keep=keep)

    def _table_before(self, folder: Path) -> Inventory:
        if (table := read_record(self.snapshot.game.path)) is None and (path := last_build(folder)):
            with suppress(GameError):  # damaged output is about to be replaced
                table = read_manifest(path)[0]
        return table or Inventory()


def sheets_stem(game: Game, paper: str, reprint: bool) -> str:
    return f"{safe_name(game.name)}-{paper}{'-changed' * reprint}"


def rulebook_files(game: Game) -> dict[str, str]:
    """Each rulebook's file name, by component. The game's first is rulebook.pdf."""
    names = Names(["guide"])
    books = [name for name, component in game.components.items() if component.kind.is_document]
    return {book: f"{names.take(book if index else 'rulebook')}.pdf" for index, book in enumerate(books)}


def plan_run(snapshot: Snapshot, changed: bool = False, since: str | os.PathLike[str] | None = None) -> Run:
    """Everything or, with `changed` or `since`, only what the baseline lacks."""
    if not changed and since is None:
        return Run(snapshot, snapshot.pieces, list(snapshot.inventory.rulebooks))
    baseline = find_baseline(snapshot.game, since, snapshot.only)
    changes = snapshot.since(baseline.inventory)
    return Run(snapshot, snapshot.to_print(changes), list(changes.rulebooks), baseline, changes)


def last_build(folder: Path) -> Path | None:
    """The file that tells what the table holds once the last build in `folder` is printed."""
    return next((folder / name for name in (TABLE, MANIFEST) if os.path.isfile(folder / name)), None)  # noqa: PTH113


def _outlines(pieces: Iterable[Piece]) -> dict[str, Outline]:
    """By component; a piece that differs from its component's first has an entry of its own."""
    outlines: dict[str, Outline] = {}
    for piece in pieces:
        if outlines.setdefault(piece.component, piece.outline) != piece.outline:
            outlines[piece.name] = piece.outline
    return outlines


def _with_manifests(
    game: str, files: Iterable[tuple[str, bytes]], manifests: Mapping[str, Inventory], facts: Mapping[str, object]
) -> Iterator[tuple[str, bytes]]:
    digests = {}
    for name, content in files:
        digests[name] = hashlib.sha256(content).hexdigest()
        yield name, content
    for name, inventory in manifests.items():
        yield name, write_manifest(game, inventory, files=digests, **facts)
