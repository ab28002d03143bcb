"""Lays the open side out for the component's other rows, since an edit of its nodes is an edit of them all."""

import copy
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from cutsheet.core.diagnostics import Problem, format_list, plural, quoted
from cutsheet.core.geometry import Rect
from cutsheet.editor.arranging.names import named
from cutsheet.editor.arranging.poses import ink_of
from cutsheet.editor.layers import LaidSide, Layer, blamed_layers
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.sharing import row_name
from cutsheet.editor.views.wording import for_designers
from cutsheet.layout.container import Container

_MOST_ROWS = 24
_UNSEEN = 0.02  # millimetres

Inks = dict[tuple[int, str], list[Rect]]  # by the place of a row, and a layer's mark


class NewError(NamedTuple):
    row: str  # its name
    problem: Problem
    layers: list[Layer]

    def in_words(self) -> str:
        where = f" in {named(self.layers[:1])}" if self.layers else ""
        return f"This leaves a problem{where}, on {quoted(self.row)}: {for_designers(self.problem).message}."


class OtherRows:
    """The game as it is when this is made. Rows are known by their places, and each is laid out when it is needed."""

    def __init__(self, opened: OpenFace) -> None:
        self.shown = opened.index
        self._sides = {self.shown: opened.side}
        self._opened = copy.copy(opened)

    @cached_property
    def sample(self) -> list[int]:
        """All of a small table. Of a large one, the longest and the shortest cell of each column, and a few more."""
        rows = self._opened.component.rows
        places, telling = range(len(rows)), [self.shown]
        if len(rows) > _MOST_ROWS:
            for column in rows[self.shown].cells:
                lengths = [len(str(row.cells.get(column, ""))) for row in rows]
                telling += lengths.index(max(lengths)), lengths.index(min(lengths))
            places = places[:: len(rows) // 4]
        return list(dict.fromkeys([*telling, *places]))[:_MOST_ROWS]

    def side(self, row: int) -> LaidSide:
        if row not in self._sides:
            self._sides[row] = self._opened.lay_out(self._opened.component.rows[row])
        return self._sides[row]

    def layers(self, row: int) -> dict[str, Layer]:
        return {layer.id: layer for layer in self.side(row).root.walk()}

    def inks(self, rows: list[int]) -> Inks:
        """Where each node paints that holds no others."""
        inks: Inks = {}
        for row in rows:
            for layer in self.side(row).root.walk():
                if not layer.is_a(Container):
                    inks.setdefault((row, layer.mark), []).extend(ink_of(layer))
        return inks

    def warning_for(self, rows: Collection[int]) -> list[str]:
        names = [quoted(row_name(self._opened.component.rows[row])) for row in sorted(rows)]
        listed = names if len(names) < 4 else [*names[:2], plural(len(names) - 2, "other row")]
        return [f"Some layers would move or change size, on {format_list(listed)}."] if rows else []

    def errors_since(self, earlier: "OtherRows", rows: list[int]) -> Iterator[NewError]:
        """Lines and amounts change with an edit, so a row's errors are new if it has more of them."""
        for row in rows:
            if (errors := self._errors(row)) and len(errors) > len(known := earlier._errors(row)):
                messages, name = {problem.message for problem in known}, row_name(self._opened.component.rows[row])
                for problem in [problem for problem in errors if problem.message not in messages] or errors:
                    yield NewError(name, problem, blamed_layers(self.side(row).root, problem))

    def _errors(self, row: int) -> list[Problem]:
        problems = dict.fromkeys((*self._opened.draft.problems, *self.side(row).problems))
        return [problem for problem in problems if problem.severity == "error"]


def rows_that_differ(before: Inks, after: Inks) -> set[int]:
    def is_same(old: list[Rect], new: list[Rect]) -> bool:
        sides = (pair for boxes in zip(old, new, strict=True) for pair in zip(*boxes, strict=True))
        return len(old) == len(new) and all(abs(a - b) < _UNSEEN for a, b in sides)

    return {row for (row, mark), old in before.items() if not is_same(old, after.get((row, mark), []))}
