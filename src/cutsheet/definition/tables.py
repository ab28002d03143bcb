"""Rows from spreadsheets."""

from __future__ import annotations

import csv
import io
from pathlib import Path

from cutsheet.diagnostics import Pos
from cutsheet.files import Workspace


def read_table(workspace: Workspace, path: Path, pos: Pos, sheet: str | None = None) -> list[tuple[Pos, dict[str, str]]]:
    """Each row's place, and its cells as displayed, by header as typed. `pos` is where the file is named."""
    reader = csv.DictReader(io.StringIO(workspace.read_text(path, pos), newline=""))
    return [(Pos(path, reader.line_num), row) for row in reader]
