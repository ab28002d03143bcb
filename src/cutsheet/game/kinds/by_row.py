"""Keys of a component that may come from a column, such as `size: $size`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import TypeVar

from cutsheet.core.diagnostics import GameError, LimitError, Pos, Problem
from cutsheet.core.outline import Outline
from cutsheet.definition.expressions import compile_value, evaluate, lone_name
from cutsheet.definition.yamltree import Map, Scalar
from cutsheet.game.kinds.kind import Reader
from cutsheet.game.kinds.printed import PrintedKeys, safe_margin
from cutsheet.tables.data import Row
from cutsheet.tables.parts import COLUMNS

_Keys = TypeVar("_Keys", bound=PrintedKeys)
_MAX_PROBLEMS = 20


class KeysByRow:
    """`keys` are those of `names` that are formulas, if the component has rows. `fixed` is the rest of it."""

    def __init__(self, node: Map, names: Collection[str]) -> None:
        self.keys = {
            name: value
            for name, value in node.entries.items()
            if name in names and "data" in node.entries and isinstance(value, Scalar) and "$" in value.text
        }
        self.fixed = replace(node, entries={k: v for k, v in node.entries.items() if k not in self.keys})

    @property
    def columns(self) -> dict[str, str]:
        """For each key that is one column and nothing more, that column."""
        names = {name: lone_name(value.text.strip()) for name, value in self.keys.items()}
        return {name: column for name, column in names.items() if column}

    def with_outlines(
        self, rows: Iterable[Row], settings: _Keys, reader: Reader, outline_of: Callable[[_Keys, Pos], Outline]
    ) -> list[Row]:
        """Each row with an outline of its own. One error tells of all the rows that have none."""
        # The built-in templates leave out these keys' columns, but for one such as `image`.
        shaping = frozenset(self.columns.values()).difference(*COLUMNS.values())
        done: list[Row] = []
        problems: dict[object, Problem] = {}
        for row in rows:
            try:
                own = self._settings(row, settings, reader)
                outline = outline_of(own, row.pos)
                done.append(replace(row, outline=outline, safe=safe_margin(outline, own), shaping=shaping))
            except LimitError:
                raise
            except GameError as failure:
                for problem in failure.problems:
                    in_drawing = problem.pos and problem.pos.file not in (row.pos.file, settings.node.pos.file)
                    problems.setdefault(problem.message, problem if in_drawing else replace(problem, pos=row.pos))
                if not failure.problems or len(problems) >= _MAX_PROBLEMS:
                    raise GameError(*problems.values()) from None
        if problems:
            raise GameError(*problems.values())
        return done

    def _settings(self, row: Row, settings: _Keys, reader: Reader) -> _Keys:
        """An empty cell leaves its key out."""
        values, entries, scope = settings.given, dict(settings.node.entries), replace(reader.scope, row=row.cells)
        for name, node in self.keys.items():
            if (value := evaluate(compile_value(node), scope)) != "":
                values[name], entries[name] = settings.keys[name].parse(value), node
        return type(settings)(replace(settings.node, entries=entries), values)
