"""Compare a game with what was printed."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cutsheet.changes.baseline import find_baseline
from cutsheet.changes.compare import Change, Changes
from cutsheet.changes.record import language_of, read_tables
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.prepare import GameLike, prepare
from cutsheet.commands.reprint import as_compared
from cutsheet.core.diagnostics import Problem
from cutsheet.core.output import publish

PAGE = "diff.html"


@dataclass(frozen=True)
class Diff(Changes):
    """The pieces that were `added`, `changed` and `removed` since the baseline that `since` names. If that is
    the last print, `other_languages` are those of the record's other copies, which were not compared."""

    since: str
    page: Path | None
    warnings: tuple[Problem, ...]
    other_languages: tuple[str, ...] = ()

    def as_json(self, causes: bool = False) -> dict[str, object]:
        """With `causes`, also why each piece differs, how many old copies go, and the rulebooks to print."""

        def entry(change: Change) -> dict[str, object]:
            more = {"discard": change.discard - change.repaired, "causes": list(change.causes)} if causes else {}
            parts = {"parts": list(change.parts)} if change.parts else {}
            return {"component": change.component, "id": change.id, "count": change.count, **parts, **more}

        books = [{"component": name, "causes": list(why)} for name, why in self.rulebooks.items()]
        lists: dict[str, object] = {kind: list(map(entry, changes)) for kind, changes in self.by_kind.items()}
        return lists | ({"rulebooks": books} if causes else {})


def diff(
    game: GameLike,
    since: str | os.PathLike[str] | None = None,
    *,
    only: Sequence[str] = (),
    out: str | os.PathLike[str] | None = None,
    page: bool = True,
) -> Diff:
    """What has changed since the last print, or `since` a manifest, a release or a git revision.

    With `out`, a page of pictures is written to `out/<game>/diff.html`, unless `page` is false. Raises
    `GameError` if the game has errors, or if there is nothing to compare it with.
    """
    prepared = prepare(as_compared(game, since), only)
    game, names = prepared.game, [component.name for component in prepared.components] if only else []
    now = take_snapshot(prepared.layout, prepared.pieces, names)
    folder = Path("build" if out is None else out, game.name)
    baseline = find_baseline(now, since, folder)
    changes = now.since(baseline.inventory)
    written = None
    if out is not None and page:
        from cutsheet.changes.page import changes_page

        [written] = publish(folder, "diff", [(PAGE, changes_page(changes, baseline, now, folder))])
    lists = (changes.added, changes.changed, changes.removed, changes.rulebooks)
    recorded = [language_of(each.table) for each in read_tables(game)] if baseline.is_record else []
    own = game.own_language
    others = tuple(code or own for code in recorded if code != language_of(baseline.inventory))
    label = f"{baseline.label} in {language_of(baseline.inventory) or own}" if others else baseline.label
    return Diff(*lists, label, written, prepared.report.problems, others)
