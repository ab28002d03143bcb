"""A table that is written as lines of text, and such a text as the twin of a table."""

import re
from dataclasses import replace

from cutsheet.definition.yamltree import Map, Node, Scalar, Seq

_RULER = re.compile(r"[\s|:]*-{3,}[-\s|:]*")  # the line below the header of a Markdown table
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_FORMULA = re.compile(r"\$\{[^{}]*\}|\$[^\W\d]\w*")


def rows_in(text: str) -> list[list[str]]:
    """It has a line for each row, and a | between cells."""
    lines = [line.strip() for line in re.split(r"[\r\n]|\\n", text) if not _RULER.fullmatch(line)]
    inner = (line[1:-1] if line[0] == line[-1] == "|" else line for line in lines if line)
    return [[cell.strip().replace("\\|", "|") for cell in _BETWEEN_CELLS.split(line)] for line in inner]


def written_rows(table: Node) -> list[Node] | None:
    """None if only a formula can tell."""
    if not isinstance(table, Scalar):
        return table.items if isinstance(table, Seq) else None
    text = _FORMULA.sub(lambda formula: formula[0].replace("|", "\\|"), table.text)
    rows = rows_in(text)
    if any(len(row) == 1 and _FORMULA.fullmatch(row[0]) for row in rows):
        return None
    return [Seq([replace(table, text=cell, plain=False) for cell in row], table.pos) for row in rows]


def cells_of(row: Node) -> list[Node]:
    """A node that spans the table is one cell."""
    cells = row.entries.get("row", row) if isinstance(row, Map) else row
    return cells.items if isinstance(cells, Seq) else [cells]


def words_of(cell: Node) -> str:
    text = cell.entries.get("text") if isinstance(cell, Map) else cell
    return text.text.strip() if isinstance(text, Scalar) else ""


def paired_rows(twin: Node, original: Node) -> list[tuple[Node | None, Node]] | None:
    """Each row of the original with its twin's, or None if they do not pair off. Lines of text may leave out the rows
    that have no words."""
    own, others = written_rows(twin), written_rows(original)
    if own is None or others is None:
        return None
    if len(own) == len(others):
        return list(zip(own, others, strict=True))
    worded = [at for at, row in enumerate(others) if any(map(words_of, cells_of(row)))]
    if not isinstance(twin, Scalar) or len(own) != len(worded):
        return None
    by_place = dict(zip(worded, own, strict=True))
    return [(by_place.get(at), row) for at, row in enumerate(others)]


def laid_over(twin: Node, original: Node) -> Node:
    """Lines of text give a table other words. It keeps its shape, its keys, and the cells that they leave out."""
    if not isinstance(twin, Scalar) or not (rows := paired_rows(twin, original)):
        return twin
    return Seq([_reworded_row(row, cells_of(own)) if own else row for own, row in rows], twin.pos, twin.source)


def _reworded_row(row: Node, texts: list[Node]) -> Node:
    old = cells_of(row)
    cells = [*map(_reworded, old, texts), *old[len(texts) :], *texts[len(old) :]]
    if isinstance(row, Map) and "row" in row.entries:
        return replace(row, entries=row.entries | {"row": Seq(cells, row.pos)})
    return Seq(cells, row.pos) if isinstance(row, Seq) or cells[1:] else cells[0]


def _reworded(cell: Node, text: Node) -> Node:
    if not isinstance(cell, Map):
        return text
    if "text" in cell.entries:
        return replace(cell, entries=cell.entries | {"text": text})
    return text if words_of(text) else cell
