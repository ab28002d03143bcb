"""Record that a build is on the table."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from cutsheet.balance.kept import keep_print
from cutsheet.changes.baseline import RECORD_LABEL, Baseline
from cutsheet.changes.build_folder import last_build, other_game
from cutsheet.changes.compare import part_names
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import read_manifest
from cutsheet.changes.old_pieces import old_pieces, printed_names, write_proofs
from cutsheet.changes.record import (
    RecordedTable,
    language_of,
    last_download,
    last_table,
    proofs_path,
    read_tables,
    record_path,
    table_in,
    write_record,
)
from cutsheet.changes.record_update import RecordUpdate, read_update
from cutsheet.changes.snapshot import Snapshot, take_snapshot
from cutsheet.commands.prepare import GameLike, prepare
from cutsheet.commands.reprint import in_language_of
from cutsheet.core.diagnostics import GameError, Pos, Problem, error, format_list, plural, quoted, short_path
from cutsheet.game.locate import game_name, locate
from cutsheet.game.model import Game


@dataclass(frozen=True)
class Printed:
    """`pieces` counts the copies on the table. `reprinted` is how many of them the last build printed if that was
    a reprint, and `only` names its components if it was of some alone. `current` is whether the game still matches.
    `notes` are sentences about whatever had to be assumed."""

    record: Path
    pieces: int
    reprinted: int | None
    only: tuple[str, ...]
    current: bool
    warnings: tuple[Problem, ...]
    notes: tuple[str, ...] = ()


def mark_printed(game: GameLike, *, out: str | os.PathLike[str] = "build") -> Printed:
    """Record the last build in `out` as printed: a full build, or the record as it is now with a part added.

    It is the build that is recorded, even if the game has been edited since. Sheets that were downloaded from the
    preview or the editor since then are recorded in its place. Raises `GameError` if there is neither.
    """
    path = game.path if isinstance(game, Game) else locate(game)
    if (note := last_download(path)) is None:
        return _mark_build_printed(game, path, out)
    update = read_update(read_manifest(note))
    done = record_print(path, update, _snapshot(game, update.built), Path(out, game_name(path)))
    source = "Those are the sheets that you last downloaded from the preview or the editor."
    return replace(done, notes=(source, *done.notes))


def _mark_build_printed(game: GameLike, path: Path, out: str | os.PathLike[str]) -> Printed:
    name = game_name(path)
    folder = Path(out, name)
    if (built := last_build(folder)) is None:
        remedy = "run `cutsheet build` and print the result first; pass the same --out if you gave one"
        raise error(f"there is no build of {name} in {short_path(folder)}", remedy=remedy)
    manifest = read_manifest(built)
    if (of_game := manifest.content.get("game", name)) != name:
        raise error(f"this is a build of {quoted(of_game)}", Pos(built), f"build {name} again")
    if other := other_game(folder, path):
        message = f"the build in {short_path(folder)} is of {short_path(other)}, not of {short_path(path)}"
        raise error(message, remedy=f"build {short_path(path)} again, or name the game that you printed")
    update = read_update(manifest)
    return record_print(path, update, _snapshot(game, update.built), folder)


def describe(done: Printed) -> list[str]:
    """Sentences that say what was recorded."""
    if done.reprinted is not None:
        what = f"a reprint of {plural(done.reprinted, 'piece')}"
    else:
        what = f"the build of only {format_list(done.only)}" if done.only else "the full build"
    return [
        f"Recorded {what}. The table now holds {plural(done.pieces, 'piece')}.",
        *done.notes,
        f"The record is {short_path(done.record)}: keep it with the game.",
    ]


def record_print(
    path: Path, update: RecordUpdate, now: Snapshot | None, folder: Path, pause: Callable[[], None] = lambda: None
) -> Printed:
    """`now` is the game at `path`, if it can be laid out, and `folder` holds the build. Pictures of the pieces are
    kept from those two, once the record is written, and `pause` is called between them."""
    tables, record = read_tables(now.game if now else path), record_path(path)
    earlier, is_own = _table_printed_for(update, tables), os.path.lexists(record)
    others = [each for each in tables if each.table is not earlier]
    new, notes = _after(update, next((each for each in tables if each.table is earlier), None), bool(others))

    # A few components in a new language are no copy of the game, so reprints go on following the last one that is.
    table, is_part = new.table, update.only and earlier is not last_table(tables)
    write_record(path, [*others, new] if is_part else [new, *others])
    notes += _other_copies(others)
    warnings = _keep_proofs(table, Baseline(earlier or Inventory(), "", record), now, folder, pause)
    if is_own and earlier and proofs_path(earlier) not in [proofs_path(each.table) for each in (new, *others)]:
        with suppress(OSError):
            proofs_path(earlier).unlink()
    if now:
        keep_print(now.game, now.inventory.only(update.built.components), table, earlier)
    current = now is not None and not now.since(replace(table, proofs=proofs_path(table)))
    return Printed(record, table.copies, update.reprinted, update.only, current, warnings, tuple(notes))


def _after(update: RecordUpdate, before: RecordedTable | None, has_others: bool) -> tuple[RecordedTable, list[str]]:
    """With notes on what had to be assumed."""
    earlier, added = before or (None, "")
    reprint, foreseen = update.reprint, earlier is not None and update.is_on(earlier)
    if earlier and reprint and (foreseen or added == update.stamp):  # or it would be counted twice
        table = replace(update.expected, splits=earlier.splits) if foreseen else earlier
        notes = ["The record has this reprint already, so nothing was added."] if reprint.printed else []
        return RecordedTable(table, added), notes
    table = update.onto(earlier)
    added = update.stamp if reprint and not update.is_on(table) else ""
    return RecordedTable(table, added), list(_assumptions(update, earlier, has_others))


def _table_printed_for(update: RecordUpdate, tables: Sequence[RecordedTable]) -> Inventory | None:
    """A print in another language is another copy of the game, unless it is a reprint that translates the last."""
    own = table_in(tables, language_of(update.built))
    return own or (last_table(tables) if update.reprint and update.reprint.since == RECORD_LABEL else None)


def _other_copies(others: Sequence[RecordedTable]) -> list[str]:
    languages = [language_of(each.table) or "the game's own language" for each in others]
    return [f"The record also keeps what you printed in {format_list(languages)}."] if others else []


def _assumptions(update: RecordUpdate, earlier: Inventory | None, has_others: bool) -> Iterator[str]:
    none = "There was no record in this language" if has_others else "There was no record"
    if reprint := update.reprint:
        if earlier is None:
            yield f"{none}, so this assumes that you already had every piece of {reprint.since}."
        elif earlier.stamp != reprint.compared:
            yield (
                f"The reprint was made for another table than the one in the record ({reprint.since}), so only the "
                "pieces on its sheets were added."
            )
        for patch in reprint.patches:
            yield f"This assumes that you have replaced {part_names(patch.parts)} of {patch.new.name}."
        if going := sum(entry.count for entry in reprint.discarded) - sum(each.old.count for each in reprint.patches):
            yield f"This assumes that you have thrown away the {plural(going, 'old piece')} that its guide lists."
    elif update.only and earlier is None:
        yield f"{none}, so it holds nothing else. If you have the rest too, record a full build."
    elif earlier:
        replaced = earlier.only(update.built.components) if update.only else earlier
        if replaced.copies and replaced.stamp != update.built.stamp:
            yield f"This assumes that it takes the place of the {plural(replaced.copies, 'piece')} recorded before."
    if update.copies > 1:
        yield f"The record stands for each one of your {update.copies:,} copies of the game."


def _snapshot(game: GameLike, built: Inventory) -> Snapshot | None:
    """The game as it is now, or None if it has errors. Those do not stop the build from being recorded."""
    with suppress(GameError):
        prepared = prepare(in_language_of(game, built))
        return take_snapshot(prepared.layout, prepared.pieces)
    return None


def _samples(table: Inventory, earlier: Inventory, now: Snapshot | None) -> dict[str, bytes]:
    if not table.splits:
        return {}
    from cutsheet.changes.samples import samples_for

    return dict(samples_for(table, now.by_hash if now else {}, earlier))


def _keep_proofs(
    table: Inventory, earlier: Baseline, now: Snapshot | None, folder: Path, pause: Callable[[], None]
) -> tuple[Problem, ...]:
    try:
        if pieces := old_pieces(table.pieces, earlier, now, folder):
            names = printed_names(pieces, earlier, now)
            write_proofs(table, pieces, names, _samples(table, earlier.inventory, now), pause)
    except GameError:
        message = f"cannot keep pictures of the printed pieces in {proofs_path(table).parent}"
        return (Problem(message, remedy="set CUTSHEET_DATA_DIR to a folder that you can write to", severity="warning"),)
    return ()
