"""A component's `where`, tried on rows as they are written."""

import re
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError
from cutsheet.definition.expressions import Scope, columns_among, condition, evaluate, references
from cutsheet.definition.keys import parse_as
from cutsheet.definition.types import TRUTH
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import Node, Scalar
from cutsheet.editor.rows.source import RowSource

_LITERAL = re.compile(r"'([^']*)'|\"([^\"]*)\"|\b(\d+)\b")
_MOST_TRIED = 8  # values of each kind, for one column


class Filling(NamedTuple):
    """For a row's empty cells: the values that can be `told`, and `choices` of further values with which it is kept."""

    told: dict[str, str]
    choices: list[dict[str, str]]


class RowFilter:
    """`columns` are those of the table that it reads."""

    def __init__(self, source: RowSource, where: Node, titles: Mapping[str, str]) -> None:
        self.text = where.text if isinstance(where, Scalar) else ""
        self._source, self._shared = source, source.shared
        self._results: dict[tuple[str, ...], bool | None] = {}
        self._fillings: dict[tuple[str, ...], Filling | None] = {}
        try:
            self._condition = condition(where)
        except GameError:  # reported with the game
            self._condition = True
        read = columns_among(references(self._condition))
        self.columns = [name for name in titles if name in read]

    def keeps(self, values: tuple[str, ...]) -> bool:
        """`values` are one row's texts in its `columns`."""
        return bool(self._result(values))

    def fails_on(self, cells: Mapping[str, str]) -> bool:
        """Whether it cannot be worked out, as when an empty cell is compared with a number. That stops the deck."""
        return self._result(tuple(cells.get(column, "") for column in self.columns)) is None

    def _result(self, values: tuple[str, ...]) -> bool | None:
        if values not in self._results:
            row = dict(zip(self.columns, map(typed, values), strict=True))
            try:
                result = evaluate(self._condition, Scope(self._shared, row, {"row": row}))
                self._results[values] = bool(parse_as("where", TRUTH, result))
            except GameError:
                self._results[values] = None
        return self._results[values]

    def takes(self, cells: Mapping[str, str]) -> bool:
        return self.keeps(tuple(cells.get(column, "") for column in self.columns))

    def filling(self, cells: Mapping[str, str]) -> Filling | None:
        """None if no values are found with which a row that has these cells is kept."""
        if (given := tuple(cells.get(column, "") for column in self.columns)) not in self._fillings:
            self._fillings[given] = self._find_filling(cells)
        return self._fillings[given]

    def _find_filling(self, cells: Mapping[str, str]) -> Filling | None:
        empty = [column for column in self.columns if not cells.get(column)][:3]
        likely = {column: ["", *self._likely(column)] for column in empty}
        options = (dict.fromkeys([*likely[column], *self._possible(column)]) for column in empty)
        tries = (dict(zip(empty, values, strict=True)) for values in product(*options))
        kept = [values for values in tries if self.takes({**cells, **values})]
        return _plainest(kept, likely) if kept else None

    def _likely(self, column: str) -> list[str]:
        """Those that the filter names, or that all pieces share."""
        named, used = [text for match in _LITERAL.findall(self.text) if (text := "".join(match))], self._used(column)
        is_shared = len(used) == 1 and (len(self._source.pieces) > 1 or used[0].lower() in ("yes", "true", "x"))
        folded = {text.casefold() for text in named}
        return [*(text for text in used if is_shared or text.casefold() in folded), *named][:_MOST_TRIED]

    def _possible(self, column: str) -> list[str]:
        """Those that pieces have, or for want of any, those of the rules that the filter reads."""
        rules = [as_text(value) for name, value in self._source.game.rules.items() if name in self.text]
        return (sorted(self._used(column)) or [*rules, "1", "0"])[:_MOST_TRIED]

    def _used(self, column: str) -> list[str]:
        return list(dict.fromkeys(as_text(piece.cells.get(column)) for piece in self._source.pieces[:200]))


def _plainest(kept: list[dict[str, str]], likely: Mapping[str, list[str]]) -> Filling:
    """Of the sets of values with which a row is kept, the one that leaves the least to ask."""
    best = min(kept, key=lambda values: sum(value not in likely[column] for column, value in values.items()))
    sure = {column: value for column, value in best.items() if value in likely[column]}
    choices = [dict(sorted(values.items() - sure.items())) for values in kept if sure.items() <= values.items()]
    return Filling({column: value for column, value in sure.items() if value}, choices if sure != best else [])
