"""Keeps the boards of one version joined alike for all players, whether they printed it whole or updated to it.

Only then can the next update pack hold parts that fit them all.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cutsheet.changes.hashing import outline_hash
from cutsheet.changes.inventory import Split, shared, splits_after
from cutsheet.changes.manifest import Manifest, edition_name, write_splits
from cutsheet.changes.print_run import PrintRun
from cutsheet.changes.samples import with_photos
from cutsheet.changes.snapshot import Snapshot
from cutsheet.changes.splits import repair
from cutsheet.core.piece import Piece
from cutsheet.impose.imposition import Plan
from cutsheet.impose.options import PrintOptions


class Joins:
    """`public` is the `whole` game as players have it. `posted` is this version's manifest, if its zip is to stay, and
    `latest` is that of the version before, whose seams a later update pack will need."""

    def __init__(self, whole: Snapshot, public: Snapshot, posted: Manifest | None, latest: Manifest | None) -> None:
        self._whole, self._posted, self._latest = whole, posted, latest
        pairs = zip(whole.inventory.pieces, public.inventory.pieces, strict=True)
        self._public = {own.hash: shown.hash for own, shown in pairs}
        self._updated: dict[str, dict[str, Split]] = {}  # by edition and public hash, what its update pack leads to

    def _settled(self, options: PrintOptions) -> dict[str, Split] | None:
        """By public hash. None if no player has this version's boards yet. One that is missing is joined nobody knows
        how."""
        name = edition_name(options.paper.name, options.ink)
        return self._posted.edition_splits(name) if self._posted else self._updated.get(name)

    def kept_in(self, run: PrintRun, options: PrintOptions) -> PrintRun:
        settled = self._settled(options)
        hashes = {entry.name: self._public.get(entry.hash, entry.hash) for entry in run.snapshot.inventory.pieces}
        joins = {name: settled[own] for name, own in hashes.items() if settled and own in settled}
        return replace(run, joins=joins, earlier_joins=self._earlier(run, options) if settled is None else {})

    def _earlier(self, run: PrintRun, options: PrintOptions) -> dict[str, Split]:
        """By the name of each board of the run. A release makes up its ids, so boards are matched by their looks."""
        if not self._latest or not (
            splits := self._latest.edition_splits(edition_name(options.paper.name, options.ink))
        ):
            return {}
        boards, found = [entry for entry in self._latest.inventory.pieces if entry.hash in splits], {}
        for piece in (piece for piece in run.pieces if piece.kind.splits):
            shape = outline_hash(piece.outline)
            own = (splits[old.hash] for old in boards if old.component == piece.component)
            if alike := [split for split in (list(own) or splits.values()) if split.shape == shape]:
                found[piece.name] = min(alike, key=partial(_parts_to_replace, piece))
        return found

    def note_update(self, run: PrintRun, plan: Plan) -> None:
        assert run.baseline
        assert run.changes is not None
        before = run.baseline.printed_with(plan.options).inventory
        before = before.rehashed(self._whole.same_looks(before))
        printed = Counter[str]()
        for change in run.changes.added + run.changes.changed:
            printed.update({change.new.hash: change.count} if change.new else {})
        after = splits_after(before.splits, run.splits_on(plan), printed, self._whole.inventory.looks)
        name = edition_name(plan.options.paper.name, plan.options.ink)
        self._updated[name] = {self._public[own]: split for own, split in shared(after).items()}

    def as_json(self, editions: Sequence[tuple[PrintRun, Plan]]) -> dict[str, object]:
        """By edition, the splits that hold for every player."""
        listed: dict[str, object] = {}
        for run, plan in editions:
            settled, splits = self._settled(plan.options), shared(run.splits_on(plan))
            if settled is not None:
                splits = {name: split for name, split in splits.items() if split.lines_up_with(settled.get(name))}
            if splits:
                listed[edition_name(plan.options.paper.name, plan.options.ink)] = write_splits(
                    {name: (with_photos(run.snapshot.by_hash[name], split),) for name, split in splits.items()}
                )
        return listed


def _parts_to_replace(piece: Piece, old: Split) -> tuple[bool, int]:
    parts, why_whole = repair(piece, old)
    return bool(why_whole), len(parts)
