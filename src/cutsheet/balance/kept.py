"""The rows behind a print or a release, kept on this computer so that `--since` can compare them.

A print record has only digests of the cells that are shown, and a release has no cells at all. Losing these files
loses only what `recovered` cannot work out.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cutsheet.changes.hashing import short_digest
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.core.diagnostics import GameError, Report
from cutsheet.core.files import user_folder
from cutsheet.core.grouping import group_by
from cutsheet.core.output import replace_file
from cutsheet.definition.originals import is_translated
from cutsheet.definition.values import as_text, translated, typed
from cutsheet.game.counting.census import CountedRow, design_ids, playing_pieces, take_census
from cutsheet.game.counting.columns import cell_text
from cutsheet.game.layout import GameLayout
from cutsheet.game.markings import MarkingFinder, Markings
from cutsheet.game.model import Game

_FORMAT = 2

KeptRows = Mapping[str, list[CountedRow]]  # by `key_of` each piece: its row, or the faces of a die


def key_of(entry: Entry) -> str:
    return f"{entry.name} {entry.hash}"


def keep_print(game: Game, made: Inventory, table: Inventory, earlier: Inventory | None) -> None:
    """`table` is the new print record, and `earlier` the last one. `made` has the components that were printed, as
    they are in the game now, which may have moved on."""
    now = {key_of(entry): made.cells.get(entry.name) for entry in made.pieces}
    printed = {key_of(entry): table.cells.get(entry.name) for entry in table.pieces}
    fresh = {key: rows for key, rows in _rows_now(game, made).items() if key in printed and printed[key] == now[key]}
    old = read_kept(game, earlier) if earlier else {}
    _write(_path(game, table), {key: rows for key, rows in old.items() if key in printed} | fresh)
    if earlier and _path(game, earlier) != _path(game, table):
        with suppress(OSError):
            _path(game, earlier).unlink()


def keep_release(game: Game, made: Inventory, version: str) -> None:
    _write(_path(game, made, version), _rows_now(game, made))


def read_kept(game: Game, pieces: Inventory, version: str = "") -> KeptRows:
    """Empty if the file is missing or damaged."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        content = json.loads(_path(game, pieces, version).read_bytes())
        if content["format"] == _FORMAT:
            return {key: list(map(_row, rows)) for key, rows in content["pieces"].items()}
    return {}


def _rows_now(game: Game, made: Inventory) -> KeptRows:
    finder, rows = MarkingFinder(GameLayout(game, Report())), {}
    entries = group_by(made.pieces, lambda entry: entry.component)
    for name, component in playing_pieces(game).items():
        if name not in entries:
            continue
        census, designs = take_census(component, finder), design_ids(component)
        by_id = {row.id: row for row in census.rows}
        for entry in entries[name]:
            if census.rolls or entry.id in designs:
                rows[key_of(entry)] = list(census.rows) if census.rolls else [by_id[designs[entry.id]]]
    return rows


def _write(path: Path, pieces: KeptRows) -> None:
    def stored(row: CountedRow) -> list[object]:
        cells = {name: cell_text(cell) for name, cell in row.cells.items()}
        twins = {name: as_text(cell) for name, cell in row.cells.items() if is_translated(cell)}
        names = {word: row.keyword_names[word] for word in (row.markings or Markings()).keywords}
        return [row.id, cells, row.markings, twins, names]

    content = {"format": _FORMAT, "pieces": {key: list(map(stored, rows)) for key, rows in pieces.items()}}
    with suppress(GameError):
        replace_file(path, json.dumps(content).encode())


def _row(stored: Any) -> CountedRow:
    name, texts, (keywords, icons), twins, names = stored
    markings = Markings(dict(keywords.items()), dict(icons.items()))
    cells = {column: typed(text) for column, text in texts.items()}
    cells |= {column: translated(twin, cells[column]) for column, twin in twins.items() if type(cells[column]) is str}
    return CountedRow(str(name), 1, cells, markings, keyword_names={word: names[word] for word in keywords})


def _path(game: Game, pieces: Inventory, version: str = "") -> Path:
    return user_folder("data") / "stats" / f"{short_digest(ascii((game.name, version, pieces.listing_stamp)), 24)}.json"
