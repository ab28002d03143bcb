"""The print record, which is the inventory of what is on the table, and the note of sheets that were downloaded from
the preview and may be printed next. Here a game is its path, as `locate` gives it."""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import read_manifest, write_manifest
from cutsheet.changes.record_update import RecordUpdate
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
    return read_manifest(path).inventory if os.path.lexists(path) else None


def last_added(game: Path) -> str:
    """What `write_record` was given as `added`."""
    return str(read_manifest(record_path(game)).content.get("added", ""))


def write_record(game: Path, table: Inventory, added: str = "") -> None:
    """Sorted, so that reordering rows leaves the file as it is.

    `added` is the stamp of the reprint that was added last, where the pieces alone would not show that it was.
    """
    inputs = {name: dict(sorted(used.items())) for name, used in sorted(table.inputs.items())}
    books, cells = dict(sorted(table.rulebooks.items())), dict(sorted(table.cells.items()))
    ordered = Inventory(tuple(sorted(table.pieces)), inputs, books, cells, table.prints)
    replace_file(record_path(game), write_manifest(game_name(game), ordered, **({"added": added} if added else {})))


def data_folder() -> Path:
    """For what must be kept, and is no part of a game."""
    import platformdirs

    return Path(os.environ.get("CUTSHEET_DATA_DIR") or platformdirs.user_data_dir("cutsheet", appauthor=False))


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
    return data_folder() / "downloaded" / f"{hashlib.sha256(os.fsencode(game.resolve())).hexdigest()[:24]}.json"
