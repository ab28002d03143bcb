"""Keeps the boards of one version joined alike for all players, whether they printed it whole or updated to it.

Only then can the next update pack hold parts that fit them all.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cutsheet.changes.compare import Changes
from cutsheet.changes.inventory import Split, splits_after
from cutsheet.changes.manifest import Manifest, edition_name, write_splits
from cutsheet.changes.print_run import PrintRun
from cutsheet.changes.snapshot import Snapshot
from cutsheet.impose.imposition import Plan
from cutsheet.impose.options import PrintOptions


class Joins:
    """`public` is the `whole` game as players have it. `posted` is this version's manifest, if its zip is to stay."""

    def __init__(self, whole: Snapshot, public: Snapshot, posted: Manifest | None) -> None:
        self._whole, self._posted = whole, posted
        pairs = zip(whole.inventory.pieces, public.inventory.pieces, strict=True)
        self._public = {own.hash: shown.hash for own, shown in pairs}
        self._updated: dict[str, dict[str, Split]] = {}  # by edition and public hash, what its update pack leads to

    def _settled(self, options: PrintOptions) -> dict[str, Split] | None:
        """By public hash. None if no player has this version's boards yet. One that is missing is joined nobody knows
        how."""
        name = edition_name(options.paper.name, options.ink)
        return self._posted.edition_splits(name) if self._posted else self._updated.get(name)

    def kept_in(self, run: PrintRun, options: PrintOptions) -> PrintRun:
        settled = self._settled(options) or {}
        hashes = {entry.name: self._public.get(entry.hash, entry.hash) for entry in run.snapshot.inventory.pieces}
        return replace(run, joins={name: settled[own] for name, own in hashes.items() if own in settled})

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
        self._updated[name] = {self._public[own]: split for own, split in after.items()}

    def as_json(self, editions: Sequence[tuple[PrintRun, Plan]]) -> dict[str, object]:
        """By edition, the splits that hold for every player."""
        listed: dict[str, object] = {}
        for run, plan in editions:
            settled, splits = self._settled(plan.options), run.splits_on(plan)
            if settled is not None:
                splits = {name: split for name, split in splits.items() if split.lines_up_with(settled.get(name))}
            if splits:
                listed[edition_name(plan.options.paper.name, plan.options.ink)] = write_splits(splits)
        return listed


def in_any_edition(runs: Sequence[PrintRun]) -> Changes:
    """The changes of an update pack, in which a board is repaired if it is on any paper."""
    first, *others = (run.changes for run in runs if run.changes is not None)
    alike = zip(first.changed, *(other.changed for other in others), strict=True)
    return replace(first, changed=tuple(next((c for c in same if c.parts), same[0]) for same in alike))
