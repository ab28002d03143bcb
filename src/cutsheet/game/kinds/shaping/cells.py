"""`cells`: the squares of a polyomino, drawn with characters."""

from __future__ import annotations

import re
from typing import Any

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.outline.polyomino import Cell, joined_to
from cutsheet.definition.types import Type, text_of

MAX_CELLS = 2500
_FULL, _EMPTY = "#xX", "._"
_EXAMPLE = 'write each row with # for a cell and . for a gap, and all in quotes: "##. .##"'


def _cells(value: Any) -> frozenset[Cell]:
    text = " ".join(map(text_of, value if isinstance(value, list | tuple) else [value]))
    rows = re.findall(r"[^\s/|,]+", text)
    if wrong := next((mark for row in rows for mark in row if mark not in _FULL + _EMPTY), None):
        raise error(f"{quoted(wrong)} is neither a cell nor a gap", remedy=_EXAMPLE)
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in _FULL]
    if not cells:
        raise error("there are no cells here", remedy=_EXAMPLE)
    if len(cells) > MAX_CELLS:
        raise error(f"{len(cells):,} cells are too many", remedy=f"keep it to {MAX_CELLS:,}")
    joined = joined_to(cells[0], set(cells))
    if loose := next((cell for cell in cells if cell not in joined), None):
        message = f"in {quoted(text)}, cell {loose[0] + 1} of row {loose[1] + 1} is not joined to the first cell"
        raise error(message, remedy="join cells along their sides, and not only at their corners")
    return frozenset(cells)


CELLS = Type("rows of cells", _cells, {"type": ["string", "array"], "items": {"type": "string"}})
