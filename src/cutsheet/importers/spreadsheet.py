"""The game that a spreadsheet stands for. Each sheet that holds pieces is a deck, and a single one is `cards`."""

import re
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted, readable_name
from cutsheet.core.files import Workspace
from cutsheet.definition.expressions import Scope
from cutsheet.definition.values import column_name, slug
from cutsheet.definition.yamltree import Node, Scalar, from_python, from_setting
from cutsheet.importers.imagefolder import is_image, listing
from cutsheet.importers.implied import Stated, component_names, deck, literal
from cutsheet.pictures.names import looks_like_picture
from cutsheet.tables.data import SPREADSHEET_KEYS, DataKeys
from cutsheet.tables.guesses import KeyLocation
from cutsheet.tables.spreadsheets import Spreadsheets, Table
from cutsheet.tables.spreadsheets.choice import may_be_figures, may_be_spare, piece_sheets, visible_sheets
from cutsheet.tables.spreadsheets.header import is_table
from cutsheet.tables.spreadsheets.worksheet import Worksheet


def spreadsheet_game(path: Path, spreadsheets: Spreadsheets, stated: Stated, report: Report) -> dict[str, Any]:
    """The sheets are guessed, unless `--set` names one for some component."""
    sheets = {name: str(keys["data.sheet"]) for name, keys in stated.items() if "data.sheet" in keys}
    pos, decks, tables = Pos(path), {}, []
    for name, sheet in (sheets or _guess_sheets(spreadsheets.sheets(path, None), pos, report)).items():
        given = {key: stated[name][f"data.{key}"] for key in SPREADSHEET_KEYS if f"data.{key}" in stated.get(name, ())}
        keys = {key: from_setting(value, pos) for key, value in given.items()}
        data = from_python(keys | {"file": literal(f"./{path.name}", pos), "sheet": literal(sheet, pos)}, pos)
        later = Report()  # these problems are found again when the component is read
        record = DataKeys.read(data, "`data`", Scope({}), later)
        tables.append(spreadsheets.reader(path, record, name, later).read())
        if not tables[-1]:
            message = f"{f'the sheet {quoted(sheet)}' if sheet else 'this file'} has no rows below the header"
            no_header = KeyLocation(name, True).give("data.header", "none")
            raise error(message, pos, f"add a row for each card; or, if that row is a card, {no_header}")
        decks[name] = _deck(tables[-1], data, path, spreadsheets.workspace)
    return {"icons": _icons(tables, path.parent), "font": "sans", "markup": "basic", "components": decks}


def _guess_sheets(sheets: list[Worksheet], pos: Pos, report: Report) -> dict[str, str]:
    """The name of each component's sheet."""
    visible = visible_sheets(sheets)
    chosen = piece_sheets(visible)
    decks = dict(zip(component_names([sheet.name for sheet in chosen]), (sheet.name for sheet in chosen), strict=True))
    for sheet in sheets:
        others = {name: title for name, title in decks.items() if title != sheet.name}
        if len(others) < len(decks):
            if others and (may_be_figures(sheet) or may_be_spare(sheet)):
                doubt = "only hold figures" if may_be_figures(sheet) else "be no part of the game"
                message = f"the sheet {quoted(sheet.name)} is printed as cards, though it may {doubt}"
                report.warn(message, pos, f"to leave it out, {_choosing(others)}; to keep it, name it too")
        elif not sheet.hidden or is_table(sheet):
            why = "it is hidden" if sheet.hidden else "it does not look like a table of cards"
            both = {slug(title) or name: title for name, title in (decks | {"more": sheet.name}).items()}
            remedy = f"if that is right, {_choosing(decks)}; to print it too, {_choosing(both)}"
            report.warn(f"the sheet {quoted(sheet.name)} is left out, as {why}", pos, remedy)
    return decks


def _choosing(decks: dict[str, str]) -> str:
    options = (KeyLocation(name, True).option("data.sheet", title) for name, title in decks.items())
    return f"pass {' '.join(options)}"


def _deck(table: Table, data: Node, path: Path, workspace: Workspace) -> dict[str, Any]:
    columns: dict[str, set[str]] = defaultdict(set)
    for header, cell in (item for row in table for item in row.cells.items() if item[1]):
        columns[column_name(header)].add(cell)
    pictured = any(looks_like_picture(cell) for name in columns.keys() - {"front", "back"} for cell in columns[name])
    front = "illustrated-card" if pictured else "playtest-card"
    made = deck(data, "poker", "auto") | {"front": front, "back": ""}
    # `front` and `back` hold faces, or else the two texts of a flash card.
    if columns.get("front") and _names_faces(columns["front"], path, workspace):
        made["front"] = f"${{front or '{front}'}}"
    if columns.get("back"):
        made["back"] = "$back" if _names_faces(columns["back"], path, workspace) else "builtin/answer"
    return made


def _names_faces(cells: set[str], path: Path, workspace: Workspace) -> bool:
    if any(map(looks_like_picture, cells)):
        return True
    try:
        return all(workspace.find(f"{cell.removesuffix('.yaml')}.yaml", Pos(path)) for cell in cells)
    except GameError:
        return False


def _icons(tables: list[Table], folder: Path) -> dict[str, Scalar]:
    """`{fire}` in text, or `fire` in an icon column, is the picture of that name nearby."""
    wanted: set[str] = set()
    for header, cell in (item for table in tables for row in table for item in row.cells.items()):
        for name in re.findall(r"\{([^{}]{1,60})\}", cell):
            wanted.update((name, name.partition(" ")[0]))  # `{coin 3}` is a coin with a label
        if column_name(header) in ("icon", "symbol"):
            wanted.add(cell)
    folders = [place for place in (folder / "art", folder, folder / "icons") if wanted and place.is_dir()]
    files = [file for place in folders for file in listing(place) if is_image(file)]
    named = {unicodedata.normalize("NFC", readable_name(file.stem)): file for file in files}
    return {name: literal(file.name, Pos(file)) for name, file in named.items() if name in wanted}
