"""The marks of a YAML file: one for each mapping, since nodes and rows are mappings, and one for each alias."""

from collections.abc import Mapping

from cutsheet.editor.splice.marks import Traits
from cutsheet.editor.splice.yaml_syntax import Steps, Written

Marks = Mapping[Steps, str]

_NAMING = ("id", "name", "title", "text", "image", "use")


def marked_values(root: Written) -> list[tuple[Steps, Written]]:
    return [(steps, value) for steps, value in root.walk() if value.kind in ("mapping", "alias")]


def traits_of(steps: Steps, value: Written) -> Traits:
    pairs = list(zip(value.steps, value.values, strict=True))
    whole, under = repr(value.data), tuple(step for step in steps if isinstance(step, str))
    texts = {key: part.text for key, part in pairs if part.kind == "scalar"}
    parts = frozenset((key, texts.get(key)) for key, _ in pairs)
    name = next(((under, key, texts[key]) for key in _NAMING if texts.get(key)), None)
    return Traits((under, whole), (whole, name, (under, parts)), parts)


def shifted(steps: Steps, holder: Steps, index: int, by: int) -> Steps:
    """Where a value stands once the items of the list `holder` have moved `by` so many places, from `index` on."""
    place = steps[len(holder)] if len(steps) > len(holder) and steps[: len(holder)] == holder else None
    return (*holder, place + by, *steps[len(holder) + 1 :]) if isinstance(place, int) and place >= index else steps


def within(marks: Marks, steps: Steps) -> Marks:
    """Those of one value, by the steps from that value."""
    return {way[len(steps) :]: mark for way, mark in marks.items() if way[: len(steps)] == steps}


def replaced(marks: Marks, steps: Steps, inner: Marks) -> Marks:
    kept = {way: mark for way, mark in marks.items() if way[: len(steps)] != steps}
    return kept | {(*steps, *way): mark for way, mark in inner.items()}


def inserted(marks: Marks, steps: Steps, inner: Marks) -> Marks:
    return replaced({shifted(way, steps[:-1], int(steps[-1]), 1): mark for way, mark in marks.items()}, steps, inner)


def removed(marks: Marks, steps: Steps) -> Marks:
    kept, last = replaced(marks, steps, {}), steps[-1]
    return {shifted(way, steps[:-1], last, -1): mark for way, mark in kept.items()} if isinstance(last, int) else kept
