"""A table that is written as lines of text, and such a text as the twin of a table."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, repeat, zip_longest

from cutsheet.definition.yamltree import Map, Node, Scalar, Seq

_RULER = re.compile(r"[\s|:]*-{3,}[-\s|:]*")  # the line below the header of a Markdown table
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_FORMULA = re.compile(r"\$\{[^{}]*\}|\$[^\W\d]\w*")
_FORMULA_OR_BAR = re.compile(rf"{_FORMULA.pattern}|\|")


def rows_in(text: str, keeps_blanks: bool = False) -> list[list[str]]:
    """It has a line for each row, and a | between cells."""
    lines = [line.strip() for line in re.split(r"\r\n|[\r\n]|\\n", text) if not _RULER.fullmatch(line)]
    inner = (line[1:-1] if line[:1] == line[-1:] == "|" else line for line in lines if line or keeps_blanks)
    return [[cell.strip().replace("\\|", "|") for cell in _BETWEEN_CELLS.split(line)] for line in inner]


def written_rows(table: Node, keeps_blanks: bool = False) -> list[Node] | None:
    """None if only a formula can tell."""
    if not isinstance(table, Scalar):
        return table.items if isinstance(table, Seq) else None
    text = _FORMULA.sub(lambda formula: formula[0].replace("|", "\\|"), table.text)
    rows = rows_in(text, keeps_blanks)
    if any(len(row) == 1 and _FORMULA.fullmatch(row[0]) for row in rows):
        return None
    return [Seq([replace(table, text=cell, plain=False) for cell in row], table.pos) for row in rows]


def rows_of_twin(twin: Node, others: Sequence[Node] | None) -> list[Node] | None:
    """A blank line stands for one of the original's rows, unless there would then be too many."""
    rows, spaced = written_rows(twin), written_rows(twin, keeps_blanks=True)
    if not (rows and spaced and others) or not any(map(any, map(texts_of, spaced))):
        return rows
    end = max(at for at, row in enumerate(spaced, 1) if any(texts_of(row)))
    has_gaps = spaced[:end] != rows[:end]
    return spaced[: len(others)] if has_gaps and len(rows) < len(others) and end <= len(others) else rows


def cells_of(row: Node) -> list[Node]:
    """A node that spans the table is one cell."""
    cells = row.entries.get("row", row) if isinstance(row, Map) else row
    return cells.items if isinstance(cells, Seq) else [cells]


def words_of(cell: Node) -> str:
    text = cell.entries.get("text") if isinstance(cell, Map) else cell
    return text.text.strip() if isinstance(text, Scalar) else ""


def as_lines(rows: Iterable[Sequence[str]]) -> str:
    """The text that `written_rows` reads as these. A row with no words is a lone |."""
    lines = []
    for row in rows:
        cells = [_FORMULA_OR_BAR.sub(lambda found: found[0] if found[0] != "|" else "\\|", cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        line = " | ".join(cells)
        lines.append("|" if not cells else line if cells[0] else f"|{line} |")
    return "\n".join(lines)


def texts_of(row: Node | None) -> list[str]:
    return list(map(words_of, cells_of(row))) if row else []


def twin_rows(own: Sequence[Node], others: Sequence[Node]) -> list[Node | None]:
    """Lines of text in the places of the rows that they translate, and then any that are left over. They may leave out
    the rows that have no words, and stop early."""
    worded = [at for at, row in enumerate(others) if any(texts_of(row))]
    skips = len(own) <= len(worded) < len(others) and all(any(texts_of(row)) for row in own)
    by_place = dict(zip(worded, own, strict=False) if skips else enumerate(own))
    return [by_place.get(at) for at in range(max(len(own), len(others)))]


def paired_rows(twin: Node, original: Node) -> list[tuple[Node | None, Node]] | None:
    """Each row of the original with its twin's, or None if they do not pair off."""
    others = written_rows(original)
    own = rows_of_twin(twin, others)
    if own is None or others is None:
        return None
    if len(own) == len(others):
        return list(zip(own, others, strict=True))
    if not isinstance(twin, Scalar) or len(own) != sum(any(texts_of(row)) for row in others) or len(own) > len(others):
        return None
    return list(zip(twin_rows(own, others), others, strict=True))


def laid_over(twin: Node, original: Node) -> Node:
    """Lines of text give a table other words. It keeps its shape, its keys, and the cells that they leave out."""
    others = written_rows(original)
    own = rows_of_twin(twin, others)
    if not isinstance(twin, Scalar) or own is None or not others:
        return filled_in(twin, original)
    blank = Seq([replace(twin, text="")] * len(cells_of(others[-1])), twin.pos)
    pairs = zip(twin_rows(own, others), chain(others, repeat(blank)), strict=False)
    return Seq([_reworded_row(row, cells_of(line)) if line else row for line, row in pairs], twin.pos, twin.source)


def filled_in(twin: Node, original: Node) -> Node:
    """A cell that the twin leaves empty is not translated yet, and so is the original's."""
    others = written_rows(original)
    own = rows_of_twin(twin, others)
    if own is None or others is None or len(own) != len(others):
        return twin
    if isinstance(twin, Seq):
        return replace(twin, items=list(map(_filled_row, own, others)))
    if not isinstance(twin, Scalar) or all(all(texts_of(row)) for row in own):
        return twin
    cells = (zip_longest(texts_of(row), texts_of(other), fillvalue="") for row, other in zip(own, others, strict=True))
    return replace(twin, text=as_lines([text or old for text, old in row] for row in cells))


def is_blank(cell: Node) -> bool:
    return isinstance(cell, Scalar) and not cell.text.strip()


def _filled_row(row: Node, other: Node) -> Node:
    if is_blank(row):
        return other
    cells = cells_of(row)
    filled = [old if is_blank(cell) else cell for cell, old in zip(cells, cells_of(other), strict=False)]
    return _with_cells(row, [*filled, *cells[len(filled) :]]) if any(map(is_blank, cells)) else row


def _reworded_row(row: Node, texts: list[Node]) -> Node:
    old = cells_of(row)
    return _with_cells(row, [*map(_reworded, old, texts), *old[len(texts) :], *texts[len(old) :]])


def _with_cells(row: Node, cells: list[Node]) -> Node:
    if isinstance(row, Map) and "row" in row.entries:
        return replace(row, entries=row.entries | {"row": Seq(cells, row.pos)})
    return Seq(cells, row.pos) if isinstance(row, Seq) or cells[1:] else cells[0]


def _reworded(cell: Node, text: Node) -> Node:
    if is_blank(text):
        return cell
    if isinstance(cell, Map) and "text" in cell.entries:
        return replace(cell, entries=cell.entries | {"text": text})
    return text
