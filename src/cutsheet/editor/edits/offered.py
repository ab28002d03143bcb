"""The edits that a page can ask for. To import a module here is to offer its edits."""

import functools
import operator
from collections.abc import Iterator
from typing import Any

from cutsheet.editor.edits import (
    cells,
    components,
    definitions,
    framing,
    grouping,
    history,
    keys,
    linking,
    maps,
    moving,
    nodes,
    parts,
    pasting,
    placing,
    prices,
    renaming,
    rulebook,
    settings,
    setup,
    setup_keys,
    spaces,
    table,
    uploads,
)
from cutsheet.editor.edits.base import Action

__all__ = [
    "ANY_ACTION",
    "cells",
    "components",
    "definitions",
    "framing",
    "grouping",
    "history",
    "keys",
    "linking",
    "maps",
    "moving",
    "nodes",
    "parts",
    "pasting",
    "placing",
    "prices",
    "renaming",
    "rulebook",
    "settings",
    "setup",
    "setup_keys",
    "spaces",
    "table",
    "uploads",
]


def _last_subclasses(base: type[Action]) -> Iterator[type[Action]]:
    for kind in base.__subclasses__():
        yield from _last_subclasses(kind) if kind.__subclasses__() else [kind]


ANY_ACTION: Any = functools.reduce(operator.or_, _last_subclasses(Action))
