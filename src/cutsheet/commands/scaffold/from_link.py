"""What a new game needs to start from an online sheet."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Problem
from cutsheet.core.files import Workspace
from cutsheet.core.questions import questions_in
from cutsheet.importers.implied import stated_keys
from cutsheet.importers.spreadsheet import spreadsheet_game
from cutsheet.tables.online.fetch import fetch
from cutsheet.tables.online.links import file_address, is_sheet, split_link
from cutsheet.tables.online.update import LEDGER, checked_sheets, digest, ledger_bytes
from cutsheet.tables.spreadsheets import Spreadsheets


class Start(NamedTuple):
    files: dict[str, bytes]  # by name, to be saved beside the game's YAML
    components: dict[str, dict[str, Any]]  # as in that YAML: a deck for each sheet that holds cards


def start_from(link: str, allowed_hosts: Sequence[str] = (), overrides: Mapping[str, str] = {}) -> Start:
    """Fetches the link, and writes nothing. Raises GameError, or a question on its sheets that `overrides` answer."""
    form = next((form for form in ("csv", "tsv", "ods") if f"output={form}" in split_link(link).query), "xlsx")
    content = fetch(file_address(link, f".{form}"), allowed_hosts)
    if not content.startswith(b"PK"):
        form = "tsv" if form == "tsv" else "csv"
    elif not is_sheet(link):
        form = "ods" if b"opendocument" in content[:200] else "xlsx"
    name = f"cards.{form}"
    checked_sheets(content, Path(name))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(content)
        try:
            spreadsheets = Spreadsheets(Workspace(path.parent), bare=True)
            decks = spreadsheet_game(path, spreadsheets, stated_keys(overrides))["components"]
        except GameError as failure:
            if questions := questions_in(failure.problems):
                raise GameError(*(replace(question, pos=None) for question in questions)) from None
            remedy = "mend the online sheet, and try again"
            raise GameError(*(Problem(problem.message, remedy=remedy) for problem in failure.problems)) from None
    components = {}
    for component, deck in decks.items():
        sheet = deck["data"].entries["sheet"].text
        data = {"file": name, "url": link.strip().replace("${", "$${"), **({"sheet": sheet} if sheet else {})}
        faces = {side: deck[side] for side in ("front", "back") if deck[side]}
        components[component] = {"kind": "card", "size": deck["size"], "data": data, **faces}
    return Start({name: content, LEDGER: ledger_bytes({name: digest(content)})}, components)
