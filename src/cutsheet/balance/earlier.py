"""A game as it was printed, released or committed, as far as that can be known."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from cutsheet.balance.kept import KeptRows, key_of, read_kept
from cutsheet.balance.recovered import Recovery
from cutsheet.balance.rewording import reworded
from cutsheet.changes.baseline import LAST_PRINT, Baseline, NamedCommit, find_named, record_baseline
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.changes.record import read_record, record_path
from cutsheet.changes.release_files import read_private
from cutsheet.core.diagnostics import Report
from cutsheet.core.grouping import group_by
from cutsheet.core.progress import paced
from cutsheet.game.counting.census import Census, CountedRow, playing_pieces, take_census
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout
from cutsheet.game.markings import MarkingFinder
from cutsheet.game.model import Game


class EarlierGame(NamedTuple):
    """`name` is that of the file, the version or the revision. `censuses` are by component, and `gone` names
    those that the game no longer has."""

    kind: Literal["print", "file", "version", "revision"]
    name: str
    censuses: Mapping[str, Census]
    gone: Sequence[str]


def find_earlier(game: Game, since: str, folder: Path) -> Baseline | NamedCommit:
    """A release has its pieces under the designer's ids, with the digests of their cells, if it was made here."""
    record = record_path(game.path)
    if since == LAST_PRINT or (os.path.isfile(since) and record.is_file() and record.samefile(since)):  # noqa: PTH113
        return record_baseline(game, read_record(game))
    found = find_named(game, since, folder)
    if isinstance(found, Baseline) and found.manifest and found.version:
        return replace(found, inventory=read_private(game.name, found.manifest) or found.inventory)
    return found


def censuses_at(game: Game, revision: NamedCommit) -> dict[str, Census]:
    from cutsheet.changes.revision import read_at

    def count(then: Game) -> dict[str, Census]:
        finder = MarkingFinder(GameLayout(then, Report()))
        return {name: take_census(component, finder) for name, component in playing_pieces(then).items()}

    return {name: each for name, each in read_at(game, revision.commit, revision.label, count).items() if each.copies}


def at_revision(game: Game, revision: NamedCommit, then: Mapping[str, Census]) -> EarlierGame:
    """`then` has the `censuses_at` it."""
    renamed = _renamed(game, {name: {row.id for row in each.rows} for name, each in then.items()})
    censuses = {renamed.get(name, name): each for name, each in then.items()}
    censuses |= {name: reworded(each, game, name) for name, each in censuses.items() if name in game.components}
    return EarlierGame("revision", revision.name, censuses, [name for name in censuses if name not in game.components])


def as_stored(baseline: Baseline, finder: MarkingFinder, names: Collection[str]) -> EarlierGame:
    """The `finder` is for the game as it is now, in the language of the baseline. Of the components that it still
    has, only those in `names` are counted."""
    game, pieces = finder.layout.game, baseline.inventory
    kept = read_kept(game, pieces, baseline.version) if baseline.is_record or baseline.version else {}
    censuses = {}
    then = group_by((each for each in pieces.pieces if each.count), lambda each: each.component)
    renamed = _renamed(game, {name: {entry.id for entry in entries} for name, entries in then.items()})
    for name, entries in ((renamed.get(name, name), entries) for name, entries in then.items()):
        if name in names:
            censuses[name] = reworded(_census(game.components[name], entries, kept, pieces, finder), game, name)
        elif name not in game.components:
            censuses[name] = Census(sum(entry.count for entry in entries), ())
    gone = [name for name in censuses if name not in game.components]
    if baseline.is_record:
        return EarlierGame("print", "", censuses, gone)
    return EarlierGame("version" if baseline.version else "file", baseline.version or baseline.label, censuses, gone)


def _renamed(game: Game, ids: Mapping[str, set[str]]) -> dict[str, str]:
    """For each component that is gone, the new one that has most of its `ids`. Mere numbers tell nothing."""
    new = {name: {row.id for row in each.rows} for name, each in playing_pieces(game).items() if name not in ids}
    renamed = {}
    for old in (name for name in ids if name not in game.components):
        shared = {name: sum(not each.isdecimal() for each in ids[old] & own) for name, own in new.items()}
        if shared and 2 * shared[heir := max(shared, key=shared.__getitem__)] > len(ids[old]):
            renamed[old] = heir
            del new[heir]
    return renamed


def _census(
    component: Component, entries: Sequence[Entry], kept: KeptRows, pieces: Inventory, finder: MarkingFinder
) -> Census:
    recovery = cache(lambda: Recovery(component, entries, take_census(component, finder), pieces, finder))
    rolls, rows = component.kind.rolls, list[CountedRow]()
    for entry in paced(entries):
        own = kept.get(key_of(entry)) or recovery().rows(entry)
        rows += own if rolls else (replace(row, count=entry.count) for row in own)
    return Census(sum(entry.count for entry in entries), rows, rolls)
