"""The game that a spreadsheet or a folder of images stands for, as the YAML tree that a user would have written."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from cutsheet.definition.keys import as_map
from cutsheet.definition.tables import TABLE_SUFFIXES, Table, is_table, read_sheets, to_table
from cutsheet.definition.templates import IMAGE_SUFFIXES
from cutsheet.definition.values import column_name
from cutsheet.definition.yamltree import Map, Scalar, from_python
from cutsheet.diagnostics import GameError, Pos, Report, error, quoted
from cutsheet.files import Workspace
from cutsheet.game.cardsize import recognise_size
from cutsheet.game.imagefolder import SIDE_FOLDERS, Card, is_image, listing, read_deck
from cutsheet.game.implied import component_names, deck, literal


def implied_game(path: Path, workspace: Workspace, report: Report) -> Map:
    """Every key that a user may want to change is in the tree, since `--set` reaches only those."""
    if path.is_dir() or is_image(path):
        game = {"components": _image_decks(path, workspace, report)}
    elif path.suffix.lower() in TABLE_SUFFIXES or path.suffix.lower() == ".xls":
        game = _spreadsheet_game(path, workspace, report)
    else:
        remedy = "name a YAML game, a CSV, TSV, XLSX or ODS file, or a folder of images"
        raise error("this kind of file cannot be a game", Pos(path), remedy)
    return as_map(from_python({"title": "", **game}, Pos(path)), "a game")


def _spreadsheet_game(path: Path, workspace: Workspace, report: Report) -> dict[str, Any]:
    """Each sheet that is a table is a deck. A single one is called `cards`."""
    sheets = read_sheets(workspace, path, None)
    visible = [sheet for sheet in sheets if not sheet.hidden] or sheets
    chosen = list(filter(is_table, visible)) or visible
    for sheet in visible:
        if not any(sheet is other for other in chosen):
            message = f"the sheet {quoted(sheet.name)} is left out, as it does not look like a table of cards"
            report.warn(message, Pos(path), "to print it, give it a column called name or text")
    tables = [to_table(sheet, report) for sheet in chosen]
    names = component_names([sheet.name for sheet in chosen])
    decks = {name: _spreadsheet_deck(table, path, workspace) for name, table in zip(names, tables, strict=True)}
    return {"icons": _icons(tables, path.parent), "font": "sans", "components": decks}


def _spreadsheet_deck(table: Table, path: Path, workspace: Workspace) -> dict[str, Any]:
    if not table:
        raise error("there are no rows below the header", Pos(path), "add one row for each card")
    columns = {column_name(header): {row.cells[header] for row in table} - {""} for header in table[0].cells}
    pictured = any(_is_image_name(cell) for name in columns.keys() - {"front", "back"} for cell in columns[name])
    front = "illustrated-card" if pictured else "playtest-card"
    made = deck([row.as_node() for row in table], "poker", "auto") | {"front": front, "back": ""}
    # `front` and `back` hold faces, or else the two texts of a flash card.
    if columns.get("front") and _names_faces(columns["front"], path, workspace):
        made["front"] = f"${{front or '{front}'}}"
    if columns.get("back"):
        made["back"] = "$back" if _names_faces(columns["back"], path, workspace) else "builtin/answer"
    return made


def _names_faces(cells: set[str], path: Path, workspace: Workspace) -> bool:
    if any(map(_is_image_name, cells)):
        return True
    try:
        return all(workspace.find(f"{cell.removesuffix('.yaml')}.yaml", Pos(path)) for cell in cells)
    except GameError:
        return False


def _is_image_name(cell: str) -> bool:
    return cell.lower().endswith(IMAGE_SUFFIXES)


def _icons(tables: list[Table], folder: Path) -> dict[str, Scalar]:
    """`{fire}` in text, or `fire` in an icon column, is the picture of that name nearby."""
    wanted = set()
    for header, cell in (item for table in tables for row in table for item in row.cells.items()):
        wanted.update(re.findall(r"\{([^{}]{1,60})\}", cell))
        if column_name(header) in ("icon", "symbol"):
            wanted.add(cell)
    folders = [place for place in (folder / "art", folder, folder / "icons") if wanted and place.is_dir()]
    files = [file for place in folders for file in listing(place) if is_image(file)]
    return {file.stem: literal(file.name, Pos(file)) for file in files if file.stem in wanted}


def _image_decks(path: Path, workspace: Workspace, report: Report) -> dict[str, Any]:
    """The folder is a deck, and so is each folder in it. Those share its common back unless they have their own."""
    entries = listing(path) if path.is_dir() else [path]
    top = read_deck(entries, report)
    found = [("cards", top.cards)]
    for entry in entries:
        if entry.is_dir() and entry.name.lower() not in ("build", *SIDE_FOLDERS):
            found.append((entry.name, read_deck(listing(entry), report, top.back).cards))
    decks = [(title, cards) for title, cards in found if cards]
    others = [entry for entry in entries if entry.suffix.lower() in (".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".ods")]
    instead = f"to build {others[0].name}, name that file" if others else ""
    if not decks:
        remedy = instead or "put a PNG, JPEG, WebP, TIFF or SVG file in it for each card, or run `cutsheet new NAME`"
        raise error("this folder has no game.yaml and no card images", Pos(path), remedy)
    if others:
        report.warn(f"the folder's images are the cards, and {quoted(others[0].name)} is not read", Pos(path), instead)
    names = component_names([title for title, _ in decks])
    return {name: _image_deck(cards, workspace, report) for name, (_, cards) in zip(names, decks, strict=True)}


def _image_deck(cards: list[Card], workspace: Workspace, report: Report) -> dict[str, Any]:
    rows = []
    for card in cards:
        pos = Pos(card.front)  # files that a row names are looked for beside it
        cells = {"id": card.name, "count": str(card.copies), "front": card.front.name, "back": card.back_name}
        rows.append(from_python({name: literal(text, pos) for name, text in cells.items()}, pos))
    size, art_bleed = recognise_size([card.front for card in cards], workspace, report)
    return deck(rows, size, art_bleed) | {"front": "$front", "back": "$back"}
