"""The print record: the inventory of what is on the table. Here a game is its path, as `locate` gives it."""

from __future__ import annotations

import os
from pathlib import Path

from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import read_manifest, write_manifest
from cutsheet.core.files import BUNDLED
from cutsheet.core.output import replace_file
from cutsheet.game.locate import game_file, game_name

RECORD = "printed.json"


def record_path(game: Path) -> Path:
    """`printed.json` in a game's own folder, or `NAME.printed.json` beside a game that is one file. A game that
    came with Cutsheet has its record in the working folder, unless the user is working in that very checkout."""
    if game.resolve().is_relative_to(BUNDLED / "components") and not Path.cwd().resolve().is_relative_to(BUNDLED):
        return Path.cwd() / f"{game_name(game)}.{RECORD}"
    if game.is_dir():
        return game / RECORD
    return game.with_name(RECORD if game_file(game.parent) == game else f"{game_name(game)}.{RECORD}")


def read_record(game: Path) -> Inventory | None:
    path = record_path(game)
    return read_manifest(path)[0] if os.path.lexists(path) else None


def last_added(game: Path) -> str:
    """What `write_record` was given as `added`."""
    return str(read_manifest(record_path(game))[1].get("added", ""))


def write_record(game: Path, table: Inventory, added: str = "") -> None:
    """Sorted, so that reordering rows leaves the file as it is.

    `added` is the stamp of the reprint that was added last, where the pieces alone would not show that it was.
    """
    inputs = {name: dict(sorted(used.items())) for name, used in sorted(table.inputs.items())}
    books, cells = dict(sorted(table.rulebooks.items())), dict(sorted(table.cells.items()))
    ordered = Inventory(tuple(sorted(table.pieces)), inputs, books, cells, table.prints)
    replace_file(record_path(game), write_manifest(game_name(game), ordered, **({"added": added} if added else {})))
