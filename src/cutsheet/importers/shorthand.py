"""The game that a spreadsheet or a folder of images stands for, as the YAML tree that a user would have written."""

from collections.abc import Mapping
from pathlib import Path

from cutsheet.core.diagnostics import Pos, Report, error
from cutsheet.definition.keys import as_map
from cutsheet.definition.yamltree import Map, from_python
from cutsheet.importers.imagefolder import is_image
from cutsheet.importers.images import finished_decks
from cutsheet.importers.implied import stated_keys
from cutsheet.importers.spreadsheet import spreadsheet_game
from cutsheet.pictures.names import PDF_SUFFIX
from cutsheet.tables.spreadsheets import TABLE_SUFFIXES, Spreadsheets


def implied_game(path: Path, spreadsheets: Spreadsheets, overrides: Mapping[str, object], report: Report) -> Map:
    """Every key that a user may want to change is in the tree, since `--set` reaches only those."""
    stated = stated_keys(overrides)
    if path.is_dir() or is_image(path) or path.suffix.lower() == PDF_SUFFIX:
        game = {"components": finished_decks(path, spreadsheets.workspace, report, stated)}
    elif path.suffix.lower() in TABLE_SUFFIXES or path.suffix.lower() == ".xls":
        game = spreadsheet_game(path, spreadsheets, stated)
    else:
        remedy = "name a YAML game, a CSV, TSV, XLSX or ODS file, a folder of images, or a PDF of cards"
        raise error("this kind of file cannot be a game", Pos(path), remedy)
    return as_map(from_python({"title": "", **game}, Pos(path)), "a game")
