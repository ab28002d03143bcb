"""Conditions that can be worked out, but not to what was meant."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from jinja2 import nodes

from cutsheet.core.diagnostics import error, quoted
from cutsheet.definition.expressions import condition_source
from cutsheet.definition.naming import column_name
from cutsheet.definition.sandbox import parsed
from cutsheet.definition.values import as_text
from cutsheet.game.counting.columns import ColumnReading, cell_text


def refuse_slips(text: str, columns: Collection[str]) -> None:
    """A part that is the same for every row, as `'Green'` is in `faction == 'Red' or 'Green'`."""
    subject = "column"
    for part in _parts(parsed(condition_source(text).strip())):
        match part:
            case nodes.Const(value=value) if not isinstance(value, bool):
                remedy = f"compare it with a column, as in {subject} == {value!r}"
                raise error(f"{value!r} stands alone in {quoted(text)}, so it tests nothing", remedy=remedy)
            case nodes.Compare(expr=nodes.Const(value=str(words)), ops=[nodes.Operand(expr=nodes.Const())]):
                name = column_name(words) if column_name(words) in columns else "the column's name"
                message = f"{quoted(words)} is text in {quoted(text)}, and no column"
                raise error(message, remedy=f"write {name}, without quotes")
            case nodes.Compare(expr=nodes.Name(name=name)):
                subject = name


def refuse_bare_percent(text: str, reading: ColumnReading, cells: Sequence[Any]) -> None:
    """In a column of percentages, `risk >= 25` would mean 2500%, which is more than any of its cells."""
    if not reading.is_percent:
        return
    column, most = reading.name, max(100, *(reading.number(cell_text(cell)) or 0 for cell in cells)) / 100
    for compared in nodes.Output([parsed(condition_source(text).strip())]).find_all(nodes.Compare):
        sides = [compared.expr, *(each.expr for each in compared.ops)]
        if any(isinstance(side, nodes.Name) and column_name(side.name) == column for side in sides):
            for number in (side.value for side in sides if isinstance(side, nodes.Const)):
                if isinstance(number, int) and number > most:
                    raise error(f"{quoted(column)} holds percentages", remedy=f"write {as_text(number)}%")


def equalities(text: str) -> Iterator[tuple[str, str]]:
    """The name and the word of each part such as `tags == 'Beast'`."""
    for part in _parts(parsed(condition_source(text).strip())):
        if isinstance(part, nodes.Compare) and [each.op for each in part.ops] == ["eq"]:
            match part.expr, part.ops[0].expr:
                case (nodes.Name(name=name), nodes.Const(value=str(word))) | (
                    nodes.Const(value=str(word)),
                    nodes.Name(name=name),
                ):
                    yield name, word


def _parts(node: nodes.Node) -> Iterator[nodes.Node]:
    """What `and`, `or` and `not` join."""
    if isinstance(node, nodes.And | nodes.Or | nodes.Not):
        for child in node.iter_child_nodes():
            yield from _parts(child)
    else:
        yield node
