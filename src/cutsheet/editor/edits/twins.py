"""Keeps the twins of a list in step with it, as its items are added, removed and moved."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from cutsheet.core.diagnostics import Pos
from cutsheet.core.grouping import group_by
from cutsheet.definition.language_codes import sure_original_of
from cutsheet.definition.table_text import as_lines, rows_of_twin, texts_of, written_rows
from cutsheet.definition.yamltree import Scalar, from_python
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.editor.splice.yaml_text import YamlText


def update_with_twins(file: YamlText, steps: Steps, value: Any) -> None:
    """A new item's place in each twin is left empty, which is how a text that awaits translation is written."""
    holder = file.at(steps[:-1])
    old = file.at(steps).data if steps[-1] in holder.steps else None
    are_rows = steps[-1] in ("table", "data") and "table" in holder.steps
    for place in list(_twins(file, steps)):
        twin = file.at(place).data
        followed = _followed_rows(file, twin, old, value) if are_rows else _followed(twin, old, value)
        if followed != twin:
            file.update(place, followed)
    file.update(steps, value)


def _twins(file: YamlText, steps: Steps) -> Iterator[Steps]:
    """One stands beside the value, or within the twin of a mapping that holds it."""
    for depth, step in enumerate(steps):
        for name in file.at(steps[:depth]).steps:
            if isinstance(name, str) and sure_original_of(name) == step and _has(file, (*steps[:depth], name), steps):
                yield *steps[:depth], name, *steps[depth + 1 :]


def _has(file: YamlText, twin: Steps, steps: Steps) -> bool:
    rest = steps[len(twin) :]
    return all(step in file.at((*twin, *rest[:at])).steps for at, step in enumerate(rest))


def _followed_rows(file: YamlText, twin: Any, old: Any, new: Any) -> Any:
    """Each of them may be lines of text."""

    def rows(data: Any, beside: Any = "") -> Any:
        others = written_rows(from_python(beside, pos := Pos(file.path)))
        lines = rows_of_twin(Scalar(data, pos), others) if isinstance(data, str) else None
        return data if lines is None else list(map(texts_of, lines))

    followed = _followed(rows(twin, old or ""), rows(old), rows(new))
    if followed == rows(twin, old or ""):
        return twin
    return as_lines(row if isinstance(row, list) else [] for row in followed) if isinstance(twin, str) else followed


def _followed(twin: Any, old: Any, new: Any) -> Any:
    if not all(isinstance(each, list) for each in (twin, old, new)) or len(twin) != len(old):
        return twin
    pairs = zip(_origins(old, new), new, strict=True)
    return [_blank(item) if at is None else _followed(twin[at], old[at], item) for at, item in pairs]


def _blank(item: Any) -> Any:
    return [""] * len(item) if isinstance(item, list) else ""


def _origins(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """Where each item was: it has stayed, or moved, or been reworded where it stands. None for one that is new."""
    before, after = list(map(repr, old)), list(map(repr, new))
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    found = {j + n: i + n for how, i, end, j, _ in blocks if how == "equal" for n in range(end - i)}
    gone = group_by(sorted(set(range(len(old))) - set(found.values())), before.__getitem__)
    for at, item in enumerate(after):
        if at not in found and gone.get(item):
            found[at] = gone[item].pop(0)
    taken = set(found.values())
    for _, i, i_end, j, j_end in blocks:
        olds = [at for at in range(i, i_end) if at not in taken]
        news = [at for at in range(j, j_end) if at not in found]
        if len(olds) == len(news):
            found.update(zip(news, olds, strict=True))
    return [found.get(at) for at in range(len(new))]
