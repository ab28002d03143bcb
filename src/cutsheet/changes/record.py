"""The print record: the inventory of what is on the table, kept beside the game."""

from __future__ import annotations

import os
from pathlib import Path

from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import read_manifest, write_manifest
from cutsheet.definition.locate import game_file
from cutsheet.definition.model import Game
from cutsheet.files import BUNDLED
from cutsheet.output import replace_file

RECORD = "printed.json"


def record_path(game: Game) -> Path:
    """`printed.json` in a game's own folder, or `NAME.printed.json` beside a game that is one file. A game that
    came with Cutsheet has its record in the working folder, unless the user is working in that very checkout."""
    if game.path.resolve().is_relative_to(BUNDLED / "components") and not Path.cwd().resolve().is_relative_to(BUNDLED):
        return Path.cwd() / f"{game.name}.{RECORD}"
    if game.path.is_dir():
        return game.path / RECORD
    return game.path.with_name(RECORD if game_file(game.path.parent) == game.path else f"{game.name}.{RECORD}")


def read_record(game: Game) -> Inventory | None:
    path = record_path(game)
    return read_manifest(path)[0] if os.path.lexists(path) else None


def record_bytes(game: Game, table: Inventory) -> bytes:
    """Sorted, so that reordering rows leaves the file as it is."""
    inputs = {name: dict(sorted(used.items())) for name, used in sorted(table.inputs.items())}
    ordered = Inventory(tuple(sorted(table.pieces)), inputs, dict(sorted(table.rulebooks.items())))
    return write_manifest(game.name, ordered)


def write_record(game: Game, table: Inventory) -> Path:
    replace_file(path := record_path(game), record_bytes(game, table))
    return path
