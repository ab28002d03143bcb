"""A component's rows, each with its copies, its cells and what it prints."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cutsheet.core.progress import paced
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.numbering import as_written
from cutsheet.game.markings import MarkingFinder, Markings
from cutsheet.game.model import Game

FACE_NUMBER = "value"  # the column that numbers a die's faces, unless it has its own of that name


@dataclass(frozen=True, slots=True, eq=False)
class CountedRow:
    """A design, or a face of a die. Of an earlier version, not all may be known: `markings` is then None, and a
    column that is not among its `cells` is blank only if it `is_whole`. `keyword_names` has how keywords were printed,
    by their words."""

    id: str
    count: int
    cells: Mapping[str, Any] = field(default_factory=dict)
    markings: Markings | None = None
    is_whole: bool = True
    keyword_names: Mapping[str, str] = field(default_factory=dict)

    def knows(self, column: str) -> bool:
        return self.is_whole or column in self.cells


@dataclass(frozen=True)
class Census:
    """A component that `rolls` has so many dice for its `copies`, and the faces of one die for its `rows`."""

    copies: int
    rows: Sequence[CountedRow]
    rolls: bool = False

    @property
    def designs(self) -> int:
        return min(self.copies, 1) if self.rolls else len({row.id for row in self.rows})


def copies_in(rows: Iterable[CountedRow]) -> int:
    return sum(row.count for row in rows)


def playing_pieces(game: Game) -> dict[str, Component]:
    """The components that there is something to count in: neither boxes nor books."""
    return {n: c for n, c in game.components.items() if c.outline and not (c.kind.is_document or c.kind.is_packaging)}


def numbers_faces(component: Component) -> bool:
    return component.kind.rolls and not any(FACE_NUMBER in row.cells for row in component.rows)


def take_census(component: Component, finder: MarkingFinder | None) -> Census:
    """Without a `finder`, what the rows print is not known."""
    written = as_written(component.rows) if component.copies else ()
    is_numbered = numbers_faces(component)
    names = finder.layout.theme.keyword_names if finder else {}
    rows = [
        CountedRow(
            row.id,
            row.count,
            {**row.cells, FACE_NUMBER: number} if is_numbered else row.cells,
            finder.of_row(component, row, number) if finder else None,
            keyword_names=names,
        )
        for number, row in paced(enumerate(written, 1))
        if row.count
    ]
    return Census(component.copies, rows, component.kind.rolls)


def design_ids(component: Component) -> dict[str, str]:
    """By the id of each piece, that of its design. They differ where copies are numbered."""
    ids, design = {}, ""
    for row in component.rows:
        design = row.id if row.numbers.get("copy", 1) == 1 else design
        ids[row.id] = design
    return ids
