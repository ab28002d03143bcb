"""A row on its way to becoming a piece, and the id that it gets."""

import itertools
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from cutsheet.core.diagnostics import Pos, Report, quoted
from cutsheet.definition.sources import Source
from cutsheet.definition.values import as_text, slug


@dataclass(slots=True)
class RowDraft:
    cells: dict[str, Any]
    pos: Pos
    rules: set[str] = field(default_factory=set)
    suffix: str = ""  # tells generated rows apart
    written: dict[str, Any] = field(default_factory=dict)  # the cells before `columns` were added
    sources: dict[str, Source] = field(default_factory=dict)
    formulas: dict[str, str] = field(default_factory=dict)


def name_drafts(drafts: list[RowDraft], component: str, unprinted: set[str], report: Report) -> list[str]:
    """A row without an `id` is named for its content, never its place, so that reordering renames nothing.
    `unprinted` are the columns that are no part of its content."""
    ids: dict[int, str] = {}
    taken: dict[str, Pos] = {}
    for index, draft in enumerate(drafts):
        if given := as_text(draft.cells.get("id")).strip():
            name = ids[index] = "-".join(filter(None, (given, draft.suffix)))
            if name in taken:
                report.error(f"the id {quoted(name)} is used at {taken[name]} too", draft.pos, "rename one")
            taken[name] = draft.pos
    seen: Counter[str] = Counter()
    stems = {index: _stem(draft, unprinted) or component for index, draft in enumerate(drafts) if index not in ids}
    uses = Counter(stems.values())
    unnamed = [(stem, _content(drafts[i], unprinted) if uses[stem] > 1 else [], i) for i, stem in stems.items()]
    for stem, _, index in sorted(unnamed):
        name = stem
        while name in taken:
            seen[stem] += 1
            name = f"{stem}-{seen[stem] + 1}"
        ids[index], taken[name] = name, drafts[index].pos
    return [ids[index] for index in range(len(drafts))]


def _stem(draft: RowDraft, unprinted: set[str]) -> str:
    cells = draft.cells
    first = (value for name, value in cells.items() if name not in unprinted and not draft.suffix)
    names = (cells.get(name) for name in ("name", "title") if name not in unprinted)
    words = (slug(as_text(value)) for value in itertools.chain(names, first))
    stem = next(filter(None, words), "")
    return "-".join(dict.fromkeys(filter(None, (stem, draft.suffix))))


def _content(draft: RowDraft, unprinted: set[str]) -> list[str]:
    return [as_text(value) for name, value in sorted(draft.cells.items()) if name not in unprinted]
