"""A component's `where`, tried on rows as they are written."""

import re
from collections.abc import Mapping

from cutsheet.core.diagnostics import GameError
from cutsheet.definition.expressions import Scope, columns_among, condition, evaluate, references
from cutsheet.definition.keys import parse_as
from cutsheet.definition.types import TRUTH
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import Node, Scalar
from cutsheet.editor.rows.source import RowSource

_LITERAL = re.compile(r"'([^']*)'|\"([^\"]*)\"|\b(\d+)\b")


class RowFilter:
    """`columns` are those of the table that it reads."""

    def __init__(self, source: RowSource, where: Node, titles: Mapping[str, str]) -> None:
        self.text = where.text if isinstance(where, Scalar) else ""
        self._source, self._shared = source, source.shared
        self._results: dict[tuple[str, ...], bool] = {}
        self._likely: dict[str, list[str]] = {}
        try:
            self._condition = condition(where)
        except GameError:  # reported with the game
            self._condition = True
        read = columns_among(references(self._condition))
        self.columns = [name for name in titles if name in read]

    def keeps(self, values: tuple[str, ...]) -> bool:
        """`values` are one row's texts in its `columns`."""
        if values not in self._results:
            row = dict(zip(self.columns, map(typed, values), strict=True))
            try:
                result = evaluate(self._condition, Scope(self._shared, row, {"row": row}))
                self._results[values] = bool(parse_as("where", TRUTH, result))
            except GameError:
                self._results[values] = False
        return self._results[values]

    def wanted(self, cells: Mapping[str, str]) -> dict[str, str]:
        """Values for a row's other cells with which it is kept, if the filter names them or all pieces share them."""
        tries = [{column: cells.get(column, "") for column in self.columns}]
        for column in [column for column in self.columns if column not in cells][:3]:
            tries = [{**values, column: value} for values in tries for value in ("", *self._candidates(column))]
        found = next((values for values in tries if self.keeps(tuple(values.values()))), {})
        return {column: value for column, value in found.items() if value and column not in cells}

    def _candidates(self, column: str) -> list[str]:
        if column not in self._likely:
            self._likely[column] = self._find_candidates(column)
        return self._likely[column]

    def _find_candidates(self, column: str) -> list[str]:
        pieces = self._source.pieces
        named = [text for match in _LITERAL.findall(self.text) if (text := "".join(match))]
        used = list(dict.fromkeys(as_text(piece.cells.get(column)) for piece in pieces[:200]))
        is_shared = len(used) == 1 and (len(pieces) > 1 or used[0].lower() in ("yes", "true", "x"))
        folded = {text.casefold() for text in named}
        return [*(text for text in used if is_shared or text.casefold() in folded), *named][:8]
