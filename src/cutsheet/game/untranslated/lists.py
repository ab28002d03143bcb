"""Finds the twins of lists that are shorter or longer than their originals, as when only one of the two was edited."""

from collections.abc import Iterator

from cutsheet.core.diagnostics import Problem, plural
from cutsheet.definition.languages import twins_in
from cutsheet.definition.yamltree import Map, Node, Seq

_REMEDY = "give it one for each. If they are meant to differ, write two lists and choose by `game.language`"


def uneven_twins(node: Node | None, language: str) -> Iterator[Problem]:
    """Anywhere within the node. A keyword has as many `forms` as its language needs."""
    if isinstance(node, Seq):
        yield from (problem for item in node.items for problem in uneven_twins(item, language))
    elif isinstance(node, Map):
        for name, twin in twins_in(node, language).items():
            for part, has, wanted in _uneven(node.entries[twin], node.entries[name]) if name != "forms" else ():
                where = "" if part is node.entries[twin] else " here"
                message = f"`{twin}` has {plural(has, 'item')}{where}, and `{name}` has {wanted:,}"
                yield Problem(message, part.pos, _REMEDY, severity="warning")
        yield from (problem for item in node.entries.values() for problem in uneven_twins(item, language))


def _uneven(twin: Node, original: Node) -> Iterator[tuple[Node, int, int]]:
    """Each part of the twin whose length is not its original's, with both lengths."""
    if isinstance(twin, Seq) and isinstance(original, Seq):
        own, others = twin.items, original.items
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
