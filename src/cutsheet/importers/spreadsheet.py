"""The game that a spreadsheet stands for. Each sheet that holds pieces is a deck, and a single one is `cards`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted, readable_name
from cutsheet.core.files import Workspace
from cutsheet.core.grouping import group_by
from cutsheet.core.questions import Answer, questions_in
from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.naming import column_name, slug
from cutsheet.definition.yamltree import Node, Scalar, from_python, from_setting
from cutsheet.importers.imagefolder import is_image, listing
from cutsheet.importers.implied import Stated, component_names, deck, deck_name, literal
from cutsheet.pictures.names import looks_like_picture
from cutsheet.tables.data import NAMES, SPREADSHEET_KEYS, DataKeys
from cutsheet.tables.doubts import Doubt, Uses, as_list, some_of
from cutsheet.tables.guesses import KeyLocation
from cutsheet.tables.spreadsheets import Spreadsheets
from cutsheet.tables.spreadsheets.choice import sheets_called
from cutsheet.tables.spreadsheets.decks import judge_sheets
from cutsheet.tables.spreadsheets.worksheet import Worksheet

Columns = dict[str, set[str]]  # the cells of each column

_VERSION = re.compile(r"(?<![a-z])v(ersion)? ?\d+(\.\d+)*|\d+(\.\d+)+", re.IGNORECASE)
_READING_KEYS = (*SPREADSHEET_KEYS, "skip-columns", "keep-columns")


def spreadsheet_game(path: Path, spreadsheets: Spreadsheets, stated: Stated) -> dict[str, Any]:
    """Raises a question if it is not plain which sheets hold cards."""
    pos, decks, printed = Pos(path), {}, []
    for name, sheet in _sheets(spreadsheets.sheets(path, None), stated, pos).items():
        given = {key: stated[name][f"data.{key}"] for key in _READING_KEYS if f"data.{key}" in stated.get(name, ())}
        keys = {key: from_setting(value, pos) for key, value in given.items()}
        data = from_python(keys | {"file": literal(f"./{path.name}", pos), "sheet": literal(sheet, pos)}, pos)
        printed.append(_printed(path, spreadsheets, data, name))
        decks[name] = _deck(printed[-1], data, path, spreadsheets.workspace)
    return {"icons": _icons(printed, path.parent), "font": "sans", "markup": "basic", "components": decks}


def _sheets(sheets: list[Worksheet], stated: Stated, pos: Pos) -> dict[str, str]:
    """The name of each component's sheet. Where `--set` names sheets, those are all. With `skip-sheets`, which an
    answer gives, any sheet that is named nowhere is still judged, so that one which is added later is asked about."""
    named = {name: str(keys["data.sheet"]) for name, keys in stated.items() if "data.sheet" in keys}
    lists = [from_setting(keys["data.skip-sheets"], pos) for keys in stated.values() if "data.skip-sheets" in keys]
    if named and not lists:
        return named
    skipped = [title for node in lists for title in NAMES.parse(expand(node, Scope({})))]
    sure, unsure = _judged(sheets, [*skipped, *named.values()])
    order = [sheet.name for sheet in sheets]
    if named and all(sheets_called(sheets, title) for title in named.values()):  # or else one has been renamed
        sure, unsure = [], sorted(sure + unsure, key=order.index)
    if unsure and (named or sure or unsure[1:]):
        raise GameError(_doubt(order, named, sure, unsure, skipped, pos).question())
    alone = not named and len(sure + unsure) == 1 and deck_name((sure + unsure)[0], stated) not in stated
    if not (decks := _with_sheets(named, sure + unsure, alone, stated)):
        raise error("`skip-sheets` leaves no sheet of cards", pos, "name fewer sheets in it")
    return dict(sorted(decks.items(), key=lambda deck: [*order, deck[1]].index(deck[1])))


def _judged(sheets: list[Worksheet], settled: list[str]) -> tuple[list[str], list[str]]:
    """Of the other sheets, those that plainly hold cards, and those that may."""
    named = {sheet.name for title in settled for sheet in sheets_called(sheets, title)}
    verdicts = {title: verdict for title, verdict in judge_sheets(sheets).items() if title not in named}
    return [title for title in verdicts if verdicts[title]], [title for title in verdicts if verdicts[title] is None]


def _with_sheets(decks: dict[str, str], titles: list[str], alone: bool, stated: Collection[str] = ()) -> dict[str, str]:
    """With a component for each of `titles` too."""
    names = ["cards"] if alone else component_names([*decks, *titles, ""], stated)[len(decks) :]
    return decks | dict(zip(names, titles, strict=False))


def _doubt(
    order: list[str], named: dict[str, str], sure: list[str], unsure: list[str], skipped: list[str], pos: Pos
) -> Doubt:
    def choosing(words: str, kept: list[str], left_out: list[str]) -> Answer:
        """It names each sheet that is printed. A kept sheet takes the component of a named one that is left out."""
        new = [title for title in dict.fromkeys(kept + sure) if title not in (*left_out, *named.values())]
        alone = not named and len(new) == 1 and set(unsure) <= {*kept, *left_out}
        held = {name: new.pop(0) if title in left_out else title for name, title in named.items()}
        chosen = _with_sheets(held, new, alone)
        keys = [(f"components.{name}.data.sheet", title) for name, title in chosen.items()]
        skip = (f"components.{next(iter(chosen))}.data.skip-sheets", as_list(skipped, left_out))
        return Answer(words, (*keys, skip))

    decks, (first, *rest) = [*named.values(), *sure], unsure
    top = min(sure + unsure, key=order.index)
    answers = []
    newest, *older = _versions(decks + unsure, unsure)
    rivals = set(filter(_VERSION.search, unsure)) - {newest, *older}
    if older and not rivals and len({newest, *older} & {*named.values()}) < 2:
        words = f"Print {quoted(newest)}, and leave out {some_of(older)}"
        answers.append(
            choosing(words if len(decks + unsure) > len(older) + 1 else f"Print only {quoted(newest)}", [newest], older)
        )
    if decks:
        answers.append(choosing(f"Print only {some_of(decks)}", [], unsure))
    if not named and (not decks or (top in unsure and len(rest) > 1)):
        answers.append(choosing(f"Print only {quoted(top)}", [top], [title for title in sure + unsure if title != top]))
    answers.append(choosing(f"Print {some_of(unsure)}{' too' * bool(decks)}", unsure, []))
    if rest:
        answers.append(choosing(f"Print {quoted(first)}, and ask about the others", [first], []))
    if rest and decks:
        answers.append(choosing(f"Leave out {quoted(first)}, and ask about the others", [], [first]))
    elif rest:
        answers.append(choosing(f"Leave out {quoted(first)}, and print {quoted(rest[0])}", rest[:1], [first]))
    answers = [alike[0] for alike in group_by(answers, lambda each: each.settings).values()]
    finding = f"the sheet{'s' * bool(rest)} {some_of(unsure)} could be no part of the game"
    remedy = f"name each sheet that you want: {KeyLocation(slug(first) or 'cards', True).give('data.sheet', first)}"
    return Doubt(finding, "Which sheets should be printed?", pos, answers, remedy)


def _versions(titles: list[str], unsure: list[str]) -> list[str]:
    """The most titles that differ only in their versions, of which one is `unsure`. The newest is first."""
    families = group_by(titles, lambda title: slug(_VERSION.sub("", title))).values()
    family = max((each for each in families if set(each) & set(unsure)), key=len)
    return sorted(family, key=lambda title: [int(number) for number in re.findall(r"\d+", title)], reverse=True)


def _printed(path: Path, spreadsheets: Spreadsheets, data: Node, name: str) -> Columns:
    """The table's problems and questions are found again when the component is read."""
    keys = DataKeys.read(data, "`data`", Scope({}), later := Report())
    spreadsheets.memory.begin((path, name))
    try:
        table = spreadsheets.table(path, keys, name, Uses(), later)
    except GameError as failure:
        if questions_in(failure.problems):
            return {}
        raise
    if not table.parts and not table.suspects:
        message = f"{f'the sheet {quoted(keys.sheet)}' if keys.sheet else 'this file'} has no rows below the header"
        no_header = KeyLocation(name, True).give("data.header", "none")
        raise error(message, Pos(path), f"add a row for each card; or, if that row is a card, {no_header}")
    columns: Columns = defaultdict(set)
    for part in table.parts:
        for column, header in part.header.items():
            columns[column_name(header)] |= part.texts(column)
    return {name: cells for name, cells in columns.items() if cells and name not in table.private}


def _deck(columns: Columns, data: Node, path: Path, workspace: Workspace) -> dict[str, Any]:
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


def _icons(tables: list[Columns], folder: Path) -> dict[str, Scalar]:
    """`{fire}` in text, or `fire` in an icon column, is the picture of that name nearby."""
    wanted: set[str] = set()
    for column, cell in ((name, text) for table in tables for name in table for text in table[name]):
        for name in re.findall(r"\{([^{}]{1,60})\}", cell):
            wanted.update((name, name.partition(" ")[0]))  # `{coin 3}` is a coin with a label
        if column in ("icon", "symbol"):
            wanted.add(cell)
    folders = [place for place in (folder / "art", folder, folder / "icons") if wanted and place.is_dir()]
    files = [file for place in folders for file in listing(place) if is_image(file)]
    named = {unicodedata.normalize("NFC", readable_name(file.stem)): file for file in files}
    return {name: literal(file.name, Pos(file)) for name, file in named.items() if name in wanted}
