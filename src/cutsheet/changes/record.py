"""The print record, which is the inventory of what is on the table. It changes only by a `RecordUpdate`.

A game that was printed in several languages has a table for each. The file is the manifest of the last one, and lists
the others under a key of its own.

Here a game is its path, as `locate` gives it.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cutsheet.changes.hashing import short_digest
from cutsheet.changes.inputs import LANGUAGE, foreign_language
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import RECORD, as_json, read_inventory, read_manifest, write_manifest
from cutsheet.changes.record_update import RecordUpdate
from cutsheet.core.files import BUNDLED, user_folder
from cutsheet.core.output import replace_file
from cutsheet.game.locate import game_file, game_name
from cutsheet.game.model import Game

_OTHERS = "other_languages"


class RecordedTable(NamedTuple):
    """`added` is the stamp of the reprint that was added last, where the pieces alone would not show that it was."""

    table: Inventory
    added: str = ""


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


def read_tables(game: Game | Path) -> list[RecordedTable]:
    """The last print comes first. A loaded game that has no record of its own goes by those of the files that it has
    grown from."""
    if os.path.lexists(path := record_path(game.path if isinstance(game, Game) else game)):
        record = read_manifest(path)
        listed = record.content.get(_OTHERS, [])
        others = listed if isinstance(listed, list) else [listed]
        stored = [(record.inventory, record.content), *((read_inventory(each, path), each) for each in others)]
        return [
            RecordedTable(replace(table, proofs=proofs_path(table)), str(content.get("added", "")))
            for table, content in stored
        ]
    if isinstance(game, Game):
        from cutsheet.changes.source_records import as_one, source_records

        if found := source_records(game):
            return [RecordedTable(as_one(list(found.values())))]
    return []


def language_of(table: Inventory | None) -> str:
    """Empty if it is in the game's own, or in several."""
    if table is None:
        return ""
    components = {entry.component for entry in table.pieces} or table.rulebooks
    codes = {table.inputs.get(name, {}).get(LANGUAGE, "") for name in components}
    return codes.pop() if len(codes) == 1 else ""


def table_in(tables: Sequence[RecordedTable], language: str) -> Inventory | None:
    """The `language` is as `language_of` gives it."""
    return next((each.table for each in tables if language_of(each.table) == language), None)


def last_table(tables: Sequence[RecordedTable]) -> Inventory | None:
    return tables[0].table if tables else None


def table_for(game: Game, tables: Sequence[RecordedTable]) -> Inventory | None:
    """What a reprint brings up to date: the table in the game's language, or else the last one, which it translates."""
    return table_in(tables, foreign_language(game)) or last_table(tables)


def read_record(game: Game) -> Inventory | None:
    return table_for(game, read_tables(game))


def write_record(game: Path, tables: Sequence[RecordedTable]) -> None:
    (last, added), *others = (each._replace(table=_in_order(each.table)) for each in tables)
    listed = [as_json(each.table) | ({"added": each.added} if each.added else {}) for each in others]
    sections = {key: value for key, value in {"added": added, _OTHERS: listed}.items() if value}
    replace_file(record_path(game), write_manifest(game_name(game), last, **sections))


def _in_order(table: Inventory) -> Inventory:
    """So that reordering rows leaves the file as it is."""
    inputs = {name: dict(sorted(used.items())) for name, used in sorted(table.inputs.items())}
    books, cells = dict(sorted(table.rulebooks.items())), dict(sorted(table.cells.items()))
    return Inventory(tuple(sorted(table.pieces)), inputs, books, cells, table.prints, table.splits)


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
