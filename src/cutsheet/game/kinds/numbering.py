"""The numbers that a piece can print: of its design, and of each copy."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cutsheet.core.diagnostics import Pos, Report, error, plural
from cutsheet.definition.expressions import Formula
from cutsheet.definition.keys import key
from cutsheet.definition.labels import rare
from cutsheet.definition.nodes import Node
from cutsheet.definition.types import FLAG
from cutsheet.tables.data import Row
from cutsheet.tables.spreadsheets import MAX_ROWS

NUMBER_COPIES = key(
    FLAG,
    "Makes each copy a piece of its own, which can print `piece.serial` and `piece.copy`.",
    False,
    shown=rare("Number the copies", "print", tip="Gives each copy a serial number that it can print."),
)
COPY_NUMBERS = dict.fromkeys(("serial", "copy"), "give a card, tile, token, board or standee `number-copies: true`")


def each_copy(rows: Sequence[Row], pos: Pos) -> list[Row]:
    """A row for each copy, which keeps its design's `number` and `count`. The first keeps its id too."""
    if (total := sum(row.count for row in rows)) > MAX_ROWS:
        raise error(f"{total:,} copies are too many to number", pos, f"keep it to {MAX_ROWS:,}")
    copies, taken, before = [], {row.id for row in rows}, 0
    for number, row in enumerate(rows, 1):
        for copy, name in enumerate(_ids(row, taken) if row.count > 1 else (row.id,), 1):
            numbers = {**row.numbers, "number": number, "count": row.count, "copy": copy, "serial": before + copy}
            copies.append(row.numbered(name, 1 if row.count else 0, numbers))
        before += row.count
    return copies


def as_written(rows: Sequence[Row]) -> tuple[Row, ...]:
    """Undoes `each_copy`. A row's first copy stands for all of them."""
    if not rows or "copy" not in rows[0].numbers:
        return tuple(rows)
    firsts = (row for row in rows if row.numbers["copy"] == 1)
    return tuple(row.numbered(row.id, row.numbers["count"], row.numbers) for row in firsts)


def warn_of_rows_over_copies(nodes: Iterable[Node], rows: Mapping[str, Sequence[Row]], report: Report) -> None:
    """A row's number over a count of copies would make the last of two designs 2/6. `rows` are by component."""
    for text in (node.settings["text"] for node in nodes if "text" in node.settings):
        component = _counted_after_number(text.value) if isinstance(text.value, Formula) else ""
        own = as_written(rows.get(component, ()))
        if any(row.count != 1 for row in own):
            message = f"`piece.number` counts {plural(len(own), 'row')}, and `count` counts copies"
            remedy = (
                f"write ${{piece.design}}/${{components.{component}.designs}}; "
                "or, to number each copy, write `piece.serial` and give the component `number-copies: true`"
            )
            report.warn(message, text.pos, remedy)


def _counted_after_number(text: Formula) -> str:
    """`cards` for text such as `${piece.number} of ${components.cards.count}`, and else nothing."""
    for first, between, last in zip(text.parts, text.parts[1:], text.parts[2:], strict=False):
        if isinstance(first, str) or isinstance(last, str) or not (isinstance(between, str) and len(between) <= 8):
            continue
        match last.path:
            case ("components", name, "count") if ("piece", "number") in first.references:
                return name
    return ""


def _ids(row: Row, taken: set[str]) -> Iterator[str]:
    yield row.id
    for copy in range(2, row.count + 1):
        name = f"{row.id}-copy-{copy}"
        while name in taken:
            name += "-copy"
        taken.add(name)
        yield name
