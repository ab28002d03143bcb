"""Record that the last build is on the table."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cutsheet.changes.baseline import Baseline
from cutsheet.changes.builds import last_build
from cutsheet.changes.earlier import earlier_pieces
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import read_manifest
from cutsheet.changes.proofs import drop_proofs, proofs_path, write_proofs
from cutsheet.changes.record import read_record, record_path, write_record
from cutsheet.changes.snapshot import Snapshot, take_snapshot
from cutsheet.diagnostics import GameError, Pos, Problem, error, quoted, short_path
from cutsheet.game.locate import game_name, locate
from cutsheet.game.model import Game
from cutsheet.jobs.prepare import GameLike, prepare


@dataclass(frozen=True)
class Printed:
    """`pieces` counts the copies on the table. `reprinted` is how many of them the last build printed if that was
    a reprint, and `only` names its components if it was of some alone. `current` is whether the game still matches."""

    record: Path
    pieces: int
    reprinted: int | None
    only: tuple[str, ...]
    current: bool
    warnings: tuple[Problem, ...]


def mark_printed(game: GameLike, *, out: str | os.PathLike[str] = "build") -> Printed:
    """Record the last build in `out` as printed: a full build, or the earlier record with a reprint added.

    It is the build that is recorded, even if the game has been edited since. Raises `GameError` if there is none.
    """
    path = game.path if isinstance(game, Game) else locate(game)
    name = game_name(path)
    folder = Path(out, name)
    if (built := last_build(folder)) is None:
        remedy = "run `cutsheet build` and print the result first; pass the same --out if you gave one"
        raise error(f"there is no build of {name} in {short_path(folder)}", remedy=remedy)
    table, content = read_manifest(built)
    if content.get("game", name) != name:
        raise error(f"this is a build of {quoted(content['game'])}", Pos(built), f"build {name} again")
    try:
        only = tuple(map(str, content.get("options", {}).get("only", ())))
        reprinted = sum(piece["count"] for piece in content["reprinted"]) if "reprinted" in content else None
    except (KeyError, TypeError, AttributeError):
        raise error("this file is damaged", Pos(built), f"build {name} again") from None

    earlier = read_record(path) or Inventory()
    now = _snapshot(game)
    warnings = _keep_proofs(table, Baseline(earlier, "", record_path(path)), now, folder)
    record = write_record(path, table)
    if proofs_path(earlier) != proofs_path(table):
        drop_proofs(earlier)
    return Printed(record, table.copies, reprinted, only, now is not None and not now.since(table), warnings)


def _snapshot(game: GameLike) -> Snapshot | None:
    """The game as it is now, or None if it has errors. Those do not stop the build from being recorded."""
    with suppress(GameError):
        prepared = prepare(game)
        return take_snapshot(prepared.layout, prepared.pieces)
    return None


def _keep_proofs(table: Inventory, earlier: Baseline, now: Snapshot | None, folder: Path) -> tuple[Problem, ...]:
    try:
        if pieces := earlier_pieces(table.pieces, earlier, now, folder):
            write_proofs(table, pieces)
    except GameError:
        message = f"cannot keep pictures of the printed pieces in {proofs_path(table).parent}"
        return (Problem(message, remedy="set CUTSHEET_DATA_DIR to a folder that you can write to", severity="warning"),)
    return ()
