"""A row on its way to becoming a piece, and the id that it gets."""

import itertools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any

from cutsheet.core.diagnostics import Pos, Report, quoted
from cutsheet.definition.expressions import Reference
from cutsheet.definition.former_names import former_slug
from cutsheet.definition.naming import is_mark, slug
from cutsheet.definition.originals import as_named
from cutsheet.definition.values import as_text
from cutsheet.tables.memory import TableMemory


@dataclass(slots=True, eq=False)
class RowDraft:
    """It does not say where it is written, so it stays good when rows before it come and go."""

    cells: dict[str, Any]  # untranslated
    rules: frozenset[str] = frozenset()
    suffix: str = ""  # tells generated rows apart
    turn: int = 0  # which of the combinations in `for` made it
    written: Mapping[str, Any] = field(default_factory=dict)  # the cells before `columns` were added
    formulas: Mapping[str, str] = field(default_factory=dict)
    shown: Mapping[str, Any] = field(default_factory=dict)  # the cells in the language that is asked for
    translations: Mapping[str, str] = field(default_factory=dict)  # the column that stands in for each


@dataclass(slots=True, eq=False)
class RowYield:
    """All that one written row comes to, and what it took."""

    cells: dict[str, Any]  # as they are written, with every column
    drafts: list[RowDraft]
    is_sound: bool = True  # whether nothing was reported about it
    steps: float = 0.0
    reads: frozenset[Reference] = frozenset()  # of `rules` and `game`
    is_translated: bool = False


def name_drafts(
    drafts: Sequence[RowDraft],
    positions: Sequence[Pos],
    component: str,
    unprinted: Set[str],
    report: Report,
    memory: TableMemory,
    spell: Callable[[str], str] = slug,
) -> list[str]:
    """A row without an `id` is named for its content, never its place, so that reordering renames nothing.
    `unprinted` are the columns that are no part of its content."""
    wanted = memory.each(_wanted_id, drafts, component, unprinted, spell)
    if len(set(wanted)) == len(wanted):
        return wanted
    ids, uses, taken = list(wanted), Counter(wanted), dict[str, Pos]()
    unnamed = []
    for index in _contending(wanted, uses):
        if not _given_id(drafts[index]):
            unnamed.append(index)
            continue
        if (name := wanted[index]) in taken:
            report.error(f"the id {quoted(name)} is used at {taken[name]} too", positions[index], "rename one")
        taken[name] = positions[index]
    seen = Counter[str]()
    contents = memory.each(_content, (drafts[index] for index in unnamed), unprinted)
    for stem, _, index in sorted(zip((wanted[index] for index in unnamed), contents, unnamed, strict=True)):
        name = stem
        while name in taken:
            seen[stem] += 1
            name = f"{stem}-{seen[stem] + 1}"
        ids[index], taken[name] = name, positions[index]
    return ids


def former_ids(
    drafts: Sequence[RowDraft], ids: Sequence[str], positions: Sequence[Pos], component: str, unprinted: Set[str]
) -> list[str]:
    """Those that Cutsheet 0.2 gave. One is empty if a row has it now, be that the same row or another."""
    if (letters := "".join(ids)).isascii() or not any(map(is_mark, set(letters))):
        return [""] * len(ids)
    drafts = [replace(draft, suffix=_without_marks(draft.suffix)) for draft in drafts]
    formers, taken = (
        name_drafts(drafts, positions, component, unprinted, Report(), TableMemory(), former_slug),
        set(ids),
    )
    return ["" if name in taken else name for name in formers]


def _without_marks(suffix: str) -> str:
    return former_slug(suffix) if any(map(is_mark, suffix)) else suffix


def _contending(wanted: Sequence[str], uses: Mapping[str, int]) -> list[int]:
    """The rows that want the same id as another, or one that such a row may get: `ace-2` beside two of `ace`."""
    contended = found = {name for name, rows in uses.items() if rows > 1}
    while found := {name for name in uses if name.rpartition("-")[0] in found} - contended:
        contended = contended | found
    return [index for index, name in enumerate(wanted) if name in contended]


def _wanted_id(draft: RowDraft, component: str, unprinted: Set[str], spell: Callable[[str], str]) -> str:
    return _given_id(draft) or _stem(draft, unprinted, spell) or component


def _given_id(draft: RowDraft) -> str:
    given = as_text(as_named(draft.cells.get("id"))).strip()
    return "-".join(filter(None, (given, draft.suffix))) if given else ""


def _stem(draft: RowDraft, unprinted: Set[str], spell: Callable[[str], str]) -> str:
    cells = draft.cells
    first = (value for name, value in cells.items() if name not in unprinted and not draft.suffix)
    names = (cells.get(name) for name in ("name", "title") if name not in unprinted)
    words = (spell(as_text(as_named(value))) for value in itertools.chain(names, first))
    stem = next(filter(None, words), "")
    return "-".join(dict.fromkeys(filter(None, (stem, draft.suffix))))


def _content(draft: RowDraft, unprinted: Set[str]) -> list[str]:
    return [as_text(as_named(value)) for name, value in sorted(draft.cells.items()) if name not in unprinted]
