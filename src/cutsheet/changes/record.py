"""The print record, which is the inventory of what is on the table. It changes only by a `RecordUpdate`.

Here a game is its path, as `locate` gives it.
"""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cutsheet.changes.hashing import short_digest
from cutsheet.changes.inventory import (
    Inventory,
)
from cutsheet.changes.manifest import (
    RECORD,
    read_manifest,
    write_manifest,
)
from cutsheet.changes.record_update import RecordUpdate
from cutsheet.core.files import BUNDLED, user_folder
from cutsheet.core.output import replace_file
from cutsheet.game.locate import game_file, game_name
from cutsheet.game.model import Game


def record_path(game: Path) -> Path:
    """`printed.json` in a game's own folder, or `NAME.printed.json` beside a game that is one file. A game that
    came with Cutsheet has its record in the working folder, unless the user is working in that very checkout."""
    if game.resolve().is_relative_to(BUNDLED / "components") and not Path.cwd().resolve().is_relative_to(BUNDLED):
        return Path.cwd() / f"{game_name(game)}.{RECORD}"
    if game.is_dir():
        return game / RECORD
    return game.with_name(RECORD if game_file(game.parent) == game else f"{game_name(game)}.{RECORD}")


def proofs_path(table: Inventory) -> Path:
    """Proofs are a drawing of each recorded piece. They are too large to commit, so they stay in the user's data
    folder, named by the record's hashes: what is found there is of those very pieces, wherever the game has moved."""
    name = short_digest(" ".join(sorted({entry.hash for entry in table.pieces})), 24)
    return user_folder("data") / "proofs" / f"{name}.zip"


def read_record(game: Game | Path) -> Inventory | None:
    """A loaded game that has no record of its own goes by those of the files that it has grown from."""
    if os.path.lexists(path := record_path(game.path if isinstance(game, Game) else game)):
        table = read_manifest(path).inventory
        return replace(table, proofs=proofs_path(table))
    if isinstance(game, Game):
        from cutsheet.changes.source_records import as_one, source_records

        if found := source_records(game):
            return as_one(list(found.values()))
    return None


def last_added(game: Path) -> str:
    """What `write_record` was given as `added`."""
    path = record_path(game)
    return str(read_manifest(path).content.get("added", "")) if os.path.lexists(path) else ""


def write_record(game: Path, table: Inventory, added: str = "") -> None:
    """Sorted, so that reordering rows leaves the file as it is.

    `added` is the stamp of the reprint that was added last, where the pieces alone would not show that it was.
    """
    inputs = {name: dict(sorted(used.items())) for name, used in sorted(table.inputs.items())}
    books, cells = dict(sorted(table.rulebooks.items())), dict(sorted(table.cells.items()))
    ordered = Inventory(tuple(sorted(table.pieces)), inputs, books, cells, table.prints, table.splits)
    replace_file(record_path(game), write_manifest(game_name(game), ordered, **({"added": added} if added else {})))


def note_download(game: Path, update: RecordUpdate) -> None:
    """Those sheets are the game's last build, until there is another."""
    sections = {"options": {"copies": update.copies}, **update.sections()}
    replace_file(_note(game), write_manifest(game_name(game), update.expected, **sections))


def last_download(game: Path) -> Path | None:
    """A file that reads as a build's manifest does."""
    return note if os.path.isfile(note := _note(game)) else None  # noqa: PTH113 - Path.is_file can raise


def forget_download(game: Path) -> None:
    with suppress(OSError):
        _note(game).unlink()


def _note(game: Path) -> Path:
    return user_folder("data") / "downloaded" / f"{hashlib.sha256(os.fsencode(game.resolve())).hexdigest()[:24]}.json"
