"""Brings saved files up to date. Either all of them are, or none is touched.

A ledger keeps what each file was when it was last pulled, so that a local edit can be told from an old copy.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, Problem, Report, error, plural, quoted, readable_name
from cutsheet.core.files import Workspace
from cutsheet.core.output import replace_files
from cutsheet.tables.online.links import LinkedFile
from cutsheet.tables.online.row_changes import row_changes
from cutsheet.tables.spreadsheets import parse_sheets
from cutsheet.tables.spreadsheets.header import find_header
from cutsheet.tables.spreadsheets.worksheet import Unreadable, Worksheet
from cutsheet.text.string_operations import styles_of

LEDGER = ".cutsheet-pulled.json"  # beside the files that it lists
_NEXT = "/next"  # follows a name while its file is being replaced, so that a kill leaves either version vouched for
_FORMAT = 1
_UNSEEN = "no row changed, only their order or what lies outside the table"


def digest(content: bytes) -> str:
    """Line ends do not count in a text file, as git may change them."""
    return hashlib.sha256(content if content.startswith(b"PK") else content.replace(b"\r\n", b"\n")).hexdigest()


def read_ledger(folder: Path) -> dict[str, str]:
    """The digests by file name. A damaged ledger counts as empty, and so vouches for no file."""
    try:
        content = json.loads((folder / LEDGER).read_bytes()) if (folder / LEDGER).is_file() else {}
        if content.get("format", _FORMAT) > _FORMAT:
            raise error("a newer Cutsheet wrote this file", Pos(folder / LEDGER), "upgrade Cutsheet")
        return dict(content["files"])
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return {}


def ledger_bytes(digests: dict[str, str]) -> bytes:
    return json.dumps({"format": _FORMAT, "files": digests}, indent=2, sort_keys=True).encode() + b"\n"


@dataclass(frozen=True, slots=True)
class Pulled:
    """One file that was fetched. If it `changed`, `lines` say how: one for each row, column or sheet."""

    path: Path
    changed: bool
    lines: tuple[str, ...] = ()


class LocalEditError(GameError):
    """A pull would have overwritten a file that was edited here. Nothing was written."""


def pull_files(files: Sequence[LinkedFile], hosts: Sequence[str], force: bool, timeout: float) -> tuple[Pulled, ...]:
    """Raises GameError with every file's failure. `force` overwrites local edits."""
    report, fetched = Report(), []
    for file in files:
        with report.catching(file.pos):
            fetched.append((file, *download(file.url, file.path, hosts, timeout)))
    plans, edits = [], []
    for file, content, sheets in fetched:  # only now, as a file may have been edited while the others were fetched
        saved = Workspace(file.path.parent).read(file.path, file.pos) if file.path.exists() else None
        before = _saved_sheets(file, saved)
        pulled = _compared(file, before, sheets)
        if pulled.changed and saved is not None and not force:
            if _is_another_table(before, sheets):
                message = "the reply has none of this file's columns, so the file is kept"
                remedy = "check the link; or pass --force, if every column was renamed"
                report.error(message, Pos(file.path), remedy, on_page="check the link")
            edits += _local_edits(file, saved, pulled)
        plans.append((pulled, content if pulled.changed or saved is None else saved))
    if report.failed:
        raise GameError(*report.problems, *edits)
    if edits:
        raise LocalEditError(*edits)
    _save(plans)
    return tuple(pulled for pulled, _ in plans)


def download(address: str, path: Path, hosts: Sequence[str], timeout: float) -> tuple[bytes, list[Worksheet]]:
    """A reply that is fit to be saved at `path`, and its sheets."""
    from cutsheet.tables.online.fetch import fetch

    content = fetch(address, hosts, timeout)
    sheets = checked_sheets(content, path)
    if bool(sheets[0].name) != (path.suffix.lower() in (".xlsx", ".ods")):
        what, suffix = ("a workbook", ".xlsx") if sheets[0].name else ("plain text", ".csv")
        message = f"the reply is {what}, so it cannot be saved as {quoted(path.name)}"
        raise error(message, remedy=f"check the link, or name a `file` that ends in {suffix}")
    return content, sheets


def checked_sheets(content: bytes, path: Path) -> list[Worksheet]:
    try:
        sheets = parse_sheets(content, path if content.startswith(b"PK") else path.with_suffix(".csv"))
    except GameError as failure:
        problem = failure.problems[0]
        line = f" (line {problem.pos.line})" if problem.pos and problem.pos.line else ""
        message = f"the reply is not a whole sheet: {problem.message}{line}"
        raise error(message, remedy="check the link and the sheet, and try again") from None
    if all(len(sheet.rows) < 2 for sheet in sheets):
        first = quoted(", ".join(next(iter(sheets[0].rows.values())).values()))
        raise error(f"the reply has no rows but {first}", remedy="check that the link leads to the tab with the rows")
    if all(_only_errors(sheet) for sheet in sheets):
        raise error("the reply has no rows but a formula's error", remedy="mend the online sheet, and try again")
    return sheets


def _only_errors(sheet: Worksheet) -> bool:
    """As when a sheet's rows all come from one formula, which failed or has not finished."""
    cells = (cell for row in sorted(sheet.rows)[1:] for cell in sheet.rows[row].values())
    return all(isinstance(cell, Unreadable) or cell in ("Loading...", "Loading…") for cell in cells)


def _is_another_table(before: list[Worksheet], sheets: list[Worksheet]) -> bool:
    """A message from a server may read as a sheet of one column."""
    old, new = ({cell for s in some for cell in s.rows[find_header(s)].values()} for some in (before, sheets))
    return len(old) > 1 and old.isdisjoint(new) and len(new) == 1


def _saved_sheets(file: LinkedFile, saved: bytes | None) -> list[Worksheet]:
    try:
        return [] if saved is None else parse_sheets(saved, file.path)
    except GameError:
        return []


def _compared(file: LinkedFile, before: list[Worksheet], sheets: list[Worksheet]) -> Pulled:
    """A workbook has other bytes each time that it is exported, so it is its cells that count."""
    if _content(before) == _content(sheets):
        return Pulled(file.path, False)
    return Pulled(file.path, True, tuple(row_changes(before, sheets, file.components)) or (_UNSEEN,))


def _content(sheets: list[Worksheet]) -> list[object]:
    return [
        (
            (sheet.name, sheet.hidden, sheet.hidden_rows, sheet.hidden_columns, sheet.pictures, sheet.rows),
            [styles_of(cell) for cells in sheet.rows.values() for cell in cells.values() if type(cell) is not str],
        )
        for sheet in sheets
    ]


def _local_edits(file: LinkedFile, saved: bytes, pulled: Pulled) -> list[Problem]:
    digests, name = read_ledger(file.path.parent), readable_name(file.path.name)
    last = digests.get(name)
    if digest(saved) in (last, digests.get(name + _NEXT)):
        return []
    why = "has been edited since it was pulled" if last else "was not written by `pull`"
    message = f"this file {why}, so it is kept. A pull would bring this: {pulled.lines[0]}"
    if len(pulled.lines) > 1:
        message += f", and {plural(len(pulled.lines) - 1, 'more change')}"
    remedy = "make the same edits in the online sheet and pull again"
    return [Problem(message, Pos(file.path), f"{remedy}, or pass --force to overwrite them", on_page=remedy)]


def _save(plans: list[tuple[Pulled, bytes]]) -> None:
    """The ledgers vouch for both versions while the files are replaced, and then for the new ones alone."""
    before = {pulled.path.parent: read_ledger(pulled.path.parent) for pulled, _ in plans}
    during, after = deepcopy(before), deepcopy(before)
    for pulled, content in plans:
        folder, name = pulled.path.parent, readable_name(pulled.path.name)
        pending = after[folder].pop(name + _NEXT, None)
        after[folder][name] = digest(content)
        if pulled.changed:
            if pulled.path.is_file() and pending == digest(pulled.path.read_bytes()):
                during[folder][name] = pending  # the last pull was killed once it had saved the file
            during[folder][name + _NEXT] = digest(content)
    changed = {pulled.path: content for pulled, content in plans if pulled.changed}
    replace_files(_changed_ledgers(before, during) | changed)
    replace_files(_changed_ledgers(during, after))


def _changed_ledgers(old: dict[Path, dict[str, str]], new: dict[Path, dict[str, str]]) -> dict[Path, bytes]:
    return {folder / LEDGER: ledger_bytes(digests) for folder, digests in new.items() if digests != old[folder]}
