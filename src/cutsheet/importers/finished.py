"""Components whose cards are finished already: a folder of images, or a PDF of cards."""

from dataclasses import replace
from typing import Any, TypeVar

from cutsheet.core.diagnostics import GameError, Report
from cutsheet.core.files import Workspace
from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.keys import as_map, parse_as
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import ART_BLEED, TEXT, Type
from cutsheet.definition.yamltree import Map, Node, Scalar, from_python
from cutsheet.pictures.names import PDF_SUFFIX
from cutsheet.tables.data import FOLDER_KEYS, SPREADSHEET_KEYS, FinishedKeys
from cutsheet.tables.guesses import KeyLocation

T = TypeVar("T")


def with_finished_cards(
    name: str, node: Node, workspace: Workspace, scope: Scope, report: Report, bare: bool
) -> tuple[Node, str]:
    """The component with a row for each card that its `data` holds, and a sentence on what was found."""
    if not isinstance(node, Map) or (written := node.entries.get("data")) is None:
        return node, ""
    data = written if isinstance(written, Map) else as_map(from_python({"file": written}, written.pos), "`data`")
    file, rest = data.entries.get("file"), _without(data, *FinishedKeys.keys)
    if not (isinstance(file, Scalar) and file.text.strip().lower().endswith(PDF_SUFFIX)):
        is_folder = bare and file is None  # whose keys have been read
        idle = [key for key in data.entries if key in FinishedKeys.keys and not (is_folder and key in FOLDER_KEYS)]
        _refuse(data, idle, "is only for a PDF of cards", report)
        for key in ("fronts", "backs") if is_folder else ():
            if (
                (text := _value(data, key, TEXT, scope)) is not None
                and text.count("*") != 1
                and (key, text) != ("backs", "none")
            ):
                report.error(f"`{key}` needs one * for the card's name", data.pos, f"write it like *-{key[:-1]}")
        return (node if len(rest.entries) == len(data.entries) else _with(node, {"data": rest})), ""

    from cutsheet.importers.pdf.component import pdf_rows

    _refuse(
        data, [key for key in data.entries if key in (*SPREADSHEET_KEYS, "fronts", "rows")], "is not for a PDF", report
    )
    keys = FinishedKeys.read(_without(data, *rest.entries), "`data`", scope, report)
    if any(key not in keys for key in keys.node.entries):
        raise GameError()  # reported with the keys
    size, bleed = _value(node, "size", SIZE, scope), _value(node, "art-bleed", ART_BLEED, scope)
    path = workspace.find(_value(data, "file", TEXT, scope) or "", file.pos)
    rows, found = pdf_rows(path, file.pos, keys, size, bleed, KeyLocation(name, bare), workspace, report)
    defaults = {"size": "$size", "front": "$front", "back": "$back"}
    # Each picture knows its own bleed by now.
    filled = _with(_without(node, "art-bleed"), {key: v for key, v in defaults.items() if key not in node.entries})
    return _with(filled, {"data": _with(_without(rest, "file", *SPREADSHEET_KEYS), {"rows": rows})}), found


def _refuse(data: Map, keys: list[str], why: str, report: Report) -> None:
    for key in keys:
        report.error(f"`{key}` {why}", data.key_pos[key], "remove it")


def _value(node: Map, key: str, type: Type[T], scope: Scope) -> T | None:
    if (written := node.entries.get(key)) is None:
        return None
    try:
        return parse_as(key, type, expand(written, scope))
    except GameError as failure:
        raise GameError(*failure.at(written.pos)) from None


def _without(node: Map, *keys: str) -> Map:
    return replace(node, entries={key: value for key, value in node.entries.items() if key not in keys})


def _with(node: Map, values: dict[str, Any]) -> Map:
    added = {key: from_python(value, node.pos) for key, value in values.items()}
    return replace(node, entries=node.entries | added, key_pos=dict.fromkeys(added, node.pos) | node.key_pos)
