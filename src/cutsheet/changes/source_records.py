"""The print records of spreadsheets, PDFs and folders of images that were games before a game file took them in."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cutsheet.changes.inputs import is_key
from cutsheet.changes.inventory import Inventory, PrintedCopies
from cutsheet.changes.manifest import RECORD, read_manifest
from cutsheet.core.diagnostics import GameError
from cutsheet.core.grouping import group_by
from cutsheet.game.files import source_of
from cutsheet.game.locate import answers_file, game_file, game_name, is_yaml
from cutsheet.game.model import Game

_IS_GAME = re.compile(r"^(components|from) *:", re.MULTILINE)


def source_records(game: Game) -> dict[Path, Inventory]:
    """By its file, each with its components named as the game names them. A record is the game's only if its source
    gives the game pieces, lies in the game's own folder, and is claimed by no other game."""
    found = {}
    for source, ids in _sources(game).items() if is_yaml(game.path) else ():
        record = source / RECORD if source.is_dir() else source.with_name(f"{game_name(source)}.{RECORD}")
        if os.path.isfile(record) and _is_own(source, game):  # noqa: PTH113 - Path.is_file can raise
            table = read_manifest(record).inventory
            if names := _component_names(table, ids, is_certain=not any(_namesakes(source))):
                found[record] = _renamed(table.only(names), names, game)
    return found


def as_one(tables: Sequence[Inventory]) -> Inventory:
    """A component that has rows from several sources has the pieces of them all."""
    whole = Inventory()
    for table in tables:
        pieces, taken = list(whole.pieces), {entry.name for entry in whole.pieces}
        pieces += [entry.apart_from(taken) for entry in table.pieces]
        whole = Inventory(
            tuple(pieces),
            {**table.inputs, **whole.inputs},
            {},
            {**table.cells, **whole.cells},
            (*whole.prints, *table.prints),
            {**table.splits, **whole.splits},
        )
    return whole


def _sources(game: Game) -> dict[Path, dict[str, set[str]]]:
    """By file or folder, the ids of the pieces that each component has from it. Any may come from the game's `from`."""
    sources: dict[Path, dict[str, set[str]]] = {}
    named = None
    with suppress(GameError):
        named = source_of(game.settings.node, game.workspace)
    for name, component in game.components.items():
        for file, rows in group_by((row for row in component.rows if row.count), lambda row: row.pos.file).items():
            for source in filter(None, (named, None if is_yaml(file) else file, _folder_of(file, game))):
                sources.setdefault(source.resolve(), {}).setdefault(name, set()).update(row.id for row in rows)
    return sources


def _folder_of(file: Path, game: Game) -> Path | None:
    """The rows of a folder of images stand at their pictures."""
    is_picture = file.suffix.lower() in (".png", ".jpg", ".jpeg", ".webp", ".svg")
    return file.parent if is_picture and file.parent.resolve() != game.path.parent.resolve() else None


def _is_own(source: Path, game: Game) -> bool:
    """An expansion may read the spreadsheet of its base game, and a variant that of the game beside it."""
    home = game.path.parent.resolve()
    if not source.is_relative_to(home):
        return False
    folders = [folder for folder in (source, *source.parents) if folder.is_dir() and folder.is_relative_to(home)]
    others = {file: text for folder in folders for file, text in _games_in(folder) if not file.samefile(game.path)}
    for file, text in others.items():
        if file == answers_file(source):
            continue
        has_its_name = file.parent == source.parent and game_name(file) == game_name(source) and file.stem != "game"
        owns_folder = file == game_file(file.parent) and file.parent != home
        is_rival = source.name in text and game.path != game_file(game.path.parent)
        if has_its_name or owns_folder or is_rival:
            return False
    return True


def _games_in(folder: Path) -> Iterator[tuple[Path, str]]:
    for file in filter(is_yaml, sorted(folder.glob("*.y*ml"))):
        with suppress(OSError):
            if _IS_GAME.search(text := file.read_text(encoding="utf-8-sig", errors="replace")):
                yield file, text


def _namesakes(source: Path) -> Iterator[Path]:
    """Files such as cards.xlsx beside cards.csv, whose record would have the same name."""
    beside = () if source.is_dir() else source.parent.iterdir()
    return (file for file in beside if file.stem == source.stem and file != source and not is_yaml(file))


def _component_names(table: Inventory, ids: Mapping[str, set[str]], is_certain: bool) -> dict[str, str]:
    """The game's name for each recorded component: that of the one which has most of its ids. Without any in common,
    it goes by that only if the record `is_certain` to be the source's."""
    names: dict[str, str] = {}
    recorded = group_by(table.pieces, lambda entry: entry.component)
    for old, entries in recorded.items():
        shared = Counter({name: sum(entry.id in own for entry in entries) for name, own in ids.items()})
        name, count = max(shared.items(), key=lambda pair: (pair[1], pair[0] == old))
        if count or (is_certain and len(recorded) == len(ids) == 1):
            names[old] = name
    return names


def _renamed(table: Inventory, names: Mapping[str, str], game: Game) -> Inventory:
    """The keys of a source were made up for it, so one that the game does not write has not been removed."""
    parts = []
    for old, new in names.items():
        own = table.only([old])
        pieces = tuple(entry._replace(component=new) for entry in own.pieces)
        cells = {f"{new}/{entry.id}": own.cells[entry.name] for entry in own.pieces if entry.name in own.cells}
        component = game.components[new]
        inline = {side for side, face in component.faces.items() if face.template}
        written = {f"`{key}`" for key in component.settings.node.entries if key not in inline}
        written |= {f"{side} template" for side in inline}
        inputs = {key: value for key, value in own.inputs.get(old, {}).items() if key in written or not is_key(key)}
        parts.append(replace(own, pieces=pieces, inputs={new: inputs}, cells=cells, prints=()))
    looks = table.looks
    prints: list[PrintedCopies] = [each.holding(Counter(each.copies) & looks) for each in table.prints]
    return replace(as_one(parts), prints=tuple(each for each in prints if each.copies))
