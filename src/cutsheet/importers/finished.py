"""Components whose cards are finished already: a folder of images, a PDF of cards, or an image of many."""

from dataclasses import replace
from typing import Any, TypeVar

from cutsheet.core.diagnostics import GameError, Problem, Report
from cutsheet.core.files import Workspace
from cutsheet.core.questions import Question, answer
from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.keys import as_map, parse_as
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import ART_BLEED, TEXT, Type
from cutsheet.definition.yamltree import Map, Node, Scalar, from_python, items_of, without_keys
from cutsheet.importers.implied import literal
from cutsheet.pictures.names import PICTURE_SUFFIXES
from cutsheet.tables.data import FOLDER_KEYS, SPREADSHEET_KEYS, FinishedKeys
from cutsheet.tables.guesses import KeyLocation

T = TypeVar("T")

# In the `data` of a folder's decks, this lists the files to cut cards from, in place of the keys that name files.
# Each has its `file`, and perhaps `backs`, `common-back`, `id`, `count` and `leave-out`. No `--set` can reach it.
FROM_FOLDER = "from.folder"
PASSED_OVER = "from.passed-over"  # beside it, a sentence for the summary
_BACK_KEYS = ("backs", "common-back")


def with_finished_cards(
    name: str, node: Node, workspace: Workspace, scope: Scope, report: Report, bare: bool
) -> tuple[Node | None, str]:
    """The component with a row for each card that its `data` holds, and a sentence on what was found. There is no
    component if the name only holds keys for a whole folder."""
    if not isinstance(node, Map) or (written := node.entries.get("data")) is None:
        return node, ""
    data = written if isinstance(written, Map) else as_map(from_python({"file": written}, written.pos), "`data`")
    found = [note.text] if isinstance(note := data.entries.get(PASSED_OVER), Scalar) else []
    if FROM_FOLDER in data.entries:
        FinishedKeys.read(_only(data, "grid", "other-sizes"), "`data`", scope, report)
        files = [as_map(item, "a file") for item in items_of(data.entries[FROM_FOLDER])]
        data = without_keys(data, FROM_FOLDER, PASSED_OVER, "count-column", *FOLDER_KEYS, *["grid"] * (not files))
        if "kind" not in node.entries:
            return None, ""
        node = _with(node, {"data": data})
    else:
        files = _named_file(data, report)
    rest = without_keys(data, *FinishedKeys.keys)
    if not files:
        _refuse(data, list(FinishedKeys.keys), "is only for a PDF of cards, or an image of many", report)
        return (node if len(rest.entries) == len(data.entries) else _with(node, {"data": rest})), " ".join(found)
    rows = list(items_of(rest.entries["rows"])) if "rows" in rest.entries else []
    for file in files:
        cards, sentence = _cut(file, data, node, KeyLocation(name, bare), workspace, scope, report)
        rows += cards
        found.append(sentence)
    defaults = {"size": "$size", "front": "$front", "back": "$back"}
    if any("shape" in as_map(row, "a row").entries for row in rows):
        defaults["shape"] = "${shape or 'rect'}"
    # Each picture knows its own bleed by now.
    filled = _with(without_keys(node, "art-bleed"), {key: v for key, v in defaults.items() if key not in node.entries})
    return _with(filled, {"data": _with(without_keys(rest, "file", *SPREADSHEET_KEYS), {"rows": rows})}), " ".join(
        found
    )


def _named_file(data: Map, report: Report) -> list[Map]:
    """The file of cards that `data` names, if it names one."""
    file = data.entries.get("file")
    if not (isinstance(file, Scalar) and file.text.strip().lower().endswith(PICTURE_SUFFIXES)):
        return []
    idle = [*SPREADSHEET_KEYS, "rows", *(key for key in FOLDER_KEYS if key not in _BACK_KEYS)]
    if _refuse(data, idle, "is not for a PDF or an image of cards", report):
        raise GameError()
    return [_only(data, "file", *_BACK_KEYS)]


def _cut(
    file: Map, data: Map, node: Map, settings: KeyLocation, workspace: Workspace, scope: Scope, report: Report
) -> tuple[list[Node], str]:
    from cutsheet.importers.sheets import SheetRequest, sheet_rows

    written = _with(_only(data, *FinishedKeys.keys), dict(_only(file, *_BACK_KEYS).entries))
    keys = FinishedKeys.read(written, "`data`", scope, report)
    if any(key not in keys for key in keys.node.entries):
        raise GameError()  # reported with the keys
    size, bleed = _value(node, "size", SIZE, scope), _value(node, "art-bleed", ART_BLEED, scope)
    pos = file.entries["file"].pos
    path, spare = workspace.find(_value(file, "file", TEXT, scope) or "", pos), _value(file, "leave-out", TEXT, scope)
    try:
        rows, found, printed = sheet_rows(SheetRequest(path, pos, keys, size, bleed, settings), workspace, report)
    except GameError as failure:
        raise GameError(*(_or_left_out(p, spare, settings) if spare else p for p in failure.problems)) from None
    cells = dict(_only(file, "count").entries) | ({"size": literal(printed, pos)} if printed else {})
    title, named = _value(file, "id", TEXT, scope), []
    for row in rows:
        place = (_value(row, "id", TEXT, scope) or "").removeprefix("page1")
        named.append(_with(row, cells | ({"id": literal(title + place, pos)} if title else {})))
    if keys.common_back and settings.bare:  # which may have been found, and not given
        found += f" The common back is {keys.common_back.partition('@')[0]}."
    return list(named), found


def _or_left_out(problem: Problem, file: str, settings: KeyLocation) -> Problem:
    """A PDF in a folder may hold no cards at all, but rules."""
    from cutsheet.importers.pdf.asking import BY_HAND

    leave = answer(f"Leave {file} out: it holds no cards", settings.component, {"data.leave-out": file})
    if isinstance(problem, Question):
        return replace(problem, answers=(*problem.answers[:3], leave))
    if problem.remedy != BY_HAND:  # a key is at fault
        return problem
    whole = answer(f"Print each page of {file} as one piece", settings.component, {"data.grid": "1x1"})
    return Question(f"{problem.message}. What is to be done with it?", problem.pos, BY_HAND, answers=(leave, whole))


def _refuse(data: Map, keys: list[str], why: str, report: Report) -> bool:
    for key in (given := _only(data, *keys).entries):
        report.error(f"`{key}` {why}", data.key_pos[key], "remove it")
    return bool(given)


def _value(node: Map, key: str, type: Type[T], scope: Scope) -> T | None:
    if (written := node.entries.get(key)) is None:
        return None
    try:
        return parse_as(key, type, expand(written, scope))
    except GameError as failure:
        raise GameError(*failure.at(written.pos)) from None


def _only(node: Map, *keys: str) -> Map:
    return replace(node, entries={key: value for key, value in node.entries.items() if key in keys})


def _with(node: Map, values: dict[str, Any]) -> Map:
    added = {key: from_python(value, node.pos) for key, value in values.items()}
    return replace(node, entries=node.entries | added, key_pos=dict.fromkeys(added, node.pos) | node.key_pos)
