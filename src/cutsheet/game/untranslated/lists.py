"""Finds the twins of lists that are shorter or longer than their originals, as when only one of the two was edited."""

from collections.abc import Iterator
from itertools import repeat

from cutsheet.core.diagnostics import Problem, plural, quoted
from cutsheet.definition.languages import twins_in
from cutsheet.definition.table_text import cells_of, is_blank, paired_rows, rows_of_twin, words_of, written_rows
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.game.untranslated.phrases import phrases_of

_REMEDY = "give it one for each. If they are meant to differ, write two lists and choose by `game.language`"


def uneven_twins(node: Node | None, language: str) -> Iterator[Problem]:
    """Anywhere within the node. A keyword has as many `forms` as its language needs."""
    if isinstance(node, Seq):
        yield from (problem for item in node.items for problem in uneven_twins(item, language))
    elif isinstance(node, Map):
        for name, twin in twins_in(node, language).items():
            are_lists = isinstance(node.entries[twin], Seq) and isinstance(node.entries[name], Seq)
            if name in ("table", "data") and "table" in node.entries:
                yield from _empty_cells(node, name, twin, language)
                yield from () if are_lists else _uneven_table(node, name, twin, language)
            elif name in ("track", "for") and are_lists:
                yield from _empty_cells(node, name, twin, language, "item")
            for part, has, wanted in _uneven(node.entries[twin], node.entries[name]) if name != "forms" else ():
                where = "" if part is node.entries[twin] else " here"
                message = f"`{twin}` has {plural(has, 'item')}{where}, and `{name}` has {wanted:,}"
                yield Problem(message, part.pos, _REMEDY, severity="warning")
        yield from (problem for item in node.entries.values() for problem in uneven_twins(item, language))


def _empty_cells(node: Map, name: str, twin: str, language: str, noun: str = "row") -> Iterator[Problem]:
    for number, (row, other) in enumerate(paired_rows(node.entries[twin], node.entries[name]) or (), 1):
        blanks = repeat(True) if _is_skipped(row) else map(is_blank, cells_of(row) if row else ())
        left = (cell for is_left, cell in zip(blanks, cells_of(other), strict=False) if is_left)
        if text := next((words_of(cell) for cell in left if _needs_twin(cell, language)), ""):
            message = f"{noun} {number} of `{name}` is not translated into {language}: {quoted(text)}"
            yield Problem(message, node.entries[twin].pos, f"fill in that {noun} of `{twin}`", severity="warning")


def _is_skipped(row: Node | None) -> bool:
    """As by a lone |."""
    return row is None or all(map(is_blank, cells_of(row)))


def _needs_twin(cell: Node, language: str) -> bool:
    """What a formula reads is named where that is written."""
    has_its_own = isinstance(cell, Map) and "text" in twins_in(cell, language)
    return not has_its_own and any(phrases_of(words_of(cell), cell.pos, "", None))


def _uneven_table(node: Map, name: str, twin: str, language: str) -> Iterator[Problem]:
    """Where one of the two is lines of text."""
    own, original = node.entries[twin], node.entries[name]
    if (others := written_rows(original)) is None or (rows := rows_of_twin(own, others)) is None:
        return
    if (paired := paired_rows(own, original)) is None:
        message = f"`{twin}` has {plural(len(rows), 'row')}, and `{name}` has {len(others):,}"
        yield Problem(message, own.pos, _REMEDY, severity="warning")
    keeps_the_rest = name == "table" and isinstance(own, Scalar)
    for number, (row, other) in enumerate(paired or (), 1):
        has, cells = len(cells_of(row)) if row else 0, cells_of(other)
        if _is_skipped(row):  # any words of its own are named as untranslated
            continue
        if any(not (keeps_the_rest or is_blank(cell)) or _needs_twin(cell, language) for cell in cells[has:]):
            message = f"`{twin}` has {plural(has, 'cell')} in row {number}, and `{name}` has {len(cells)}"
            yield Problem(message, own.pos, "give it one for each; in text, put a | between them", severity="warning")
            return


def _uneven(twin: Node, original: Node) -> Iterator[tuple[Node, int, int]]:
    """Each part of the twin whose length is not its original's, with both lengths."""
    if isinstance(twin, Seq) and isinstance(original, Seq):
        own, others = twin.items, original.items
    elif isinstance(twin, Seq) and isinstance(original, Map) and "row" in original.entries:
        own, others = twin.items, cells_of(original)
    elif isinstance(twin, Map) and isinstance(original, Map):
        own, others = list(twin.entries.values()), list(original.entries.values())
        if twin.entries.keys() <= original.entries.keys():  # the original's other entries stay
            others = [original.entries[name] for name in twin.entries]
        elif len(own) == len(others):  # its keys are translated, perhaps in another order
            return
    else:
        return
    if len(own) != len(others):
        yield twin, len(own), len(others)
    else:
        yield from (found for pair in zip(own, others, strict=True) for found in _uneven(*pair))
