"""The numbers that a piece can print: of its design, and of each copy."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from cutsheet.core.diagnostics import Pos, Report, error, plural
from cutsheet.definition.keys import key
from cutsheet.definition.nodes import Node
from cutsheet.definition.types import FLAG
from cutsheet.definition.yamltree import Scalar
from cutsheet.tables.data import Row
from cutsheet.tables.spreadsheets import MAX_ROWS

NUMBER_COPIES = key(FLAG, "Makes each copy a piece of its own, which can print `piece.serial` and `piece.copy`.", False)
COPY_NUMBERS = dict.fromkeys(("serial", "copy"), "give a card, tile, token, board or standee `number-copies: true`")

_ROW_OVER_COPIES = re.compile(r"piece\.number[^{}]{0,20}\}[^${}]{1,8}\$\{ *components\.(\w+)\.count *\}")


def with_design_numbers(rows: Sequence[Row]) -> list[Row]:
    """A row with no copies is no design, so it takes no number from those after it."""
    numbered, designs = [], 0
    for row in rows:
        numbered.append(replace(row, numbers={"design": designs + 1}))
        designs += bool(row.count)
    return numbered


def each_copy(rows: Sequence[Row], pos: Pos) -> list[Row]:
    """A row for each copy, which keeps its design's `number` and `count`. The first keeps its id too."""
    if (total := sum(row.count for row in rows)) > MAX_ROWS:
        raise error(f"{total:,} copies are too many to number", pos, f"keep it to {MAX_ROWS:,}")
    copies, taken, before = [], {row.id for row in rows}, 0
    for number, row in enumerate(rows, 1):
        for copy, name in enumerate(_ids(row, taken), 1):
            numbers = {**row.numbers, "number": number, "count": row.count, "copy": copy, "serial": before + copy}
            copies.append(replace(row, id=name, count=min(row.count, 1), numbers=numbers))
        before += row.count
    return copies


def as_written(rows: Sequence[Row]) -> tuple[Row, ...]:
    """Undoes `each_copy`. A row's first copy stands for all of them."""
    firsts = (row for row in rows if row.numbers.get("copy", 1) == 1)
    return tuple(replace(row, count=row.numbers["count"]) if "copy" in row.numbers else row for row in firsts)


def warn_of_rows_over_copies(nodes: Iterable[Node], rows: Mapping[str, Sequence[Row]], report: Report) -> None:
    """A row's number over a count of copies would make the last of two designs 2/6. `rows` are by component."""
    for text in (node.written.entries.get("text") for node in nodes if node.written):
        if isinstance(text, Scalar) and (found := _ROW_OVER_COPIES.search(text.text)):
            own = as_written(rows.get(found[1], ()))
            if any(row.count != 1 for row in own):
                message = f"`piece.number` counts {plural(len(own), 'row')}, and `count` counts copies"
                remedy = (
                    f"write ${{piece.design}}/${{components.{found[1]}.designs}}; "
                    "or, to number each copy, write `piece.serial` and give the component `number-copies: true`"
                )
                report.warn(message, text.pos, remedy)


def _ids(row: Row, taken: set[str]) -> Iterator[str]:
    yield row.id
    for copy in range(2, row.count + 1):
        name = f"{row.id}-copy-{copy}"
        while name in taken:
            name += "-copy"
        taken.add(name)
        yield name
