"""Brings what Cutsheet 0.1.0 and 0.2.0 stored to today's form. No other module knows how they differ.

All of them wrote `format: 1`, so each step knows an old file by what it lacks. What cannot be had back stays unknown:
the cells and designs of 0.1.0, and how the pieces in a record of either were printed.
"""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from cutsheet.changes.inputs import DRAWN_BY

Json = dict[str, Any]


def migrate(content: Json, files: Collection[str]) -> None:
    """Changes a manifest or a print record in place. `files` names those of the release that it is in."""
    for step in (_add_drawn_by, _add_print_settings, _complete_reprint, partial(_complete_release, files=files)):
        with suppress(LookupError, TypeError, AttributeError):  # the file has no such part, or its reader will object
            step(content)


def _add_drawn_by(content: Json) -> None:
    for component, inputs in content["inputs"].items():
        if component not in content["rulebooks"]:
            inputs.setdefault(DRAWN_BY, "earlier")


def _add_print_settings(content: Json) -> None:
    """A build had only its `options`, in which a profile's values cannot be told from the user's."""
    if "reprinted" in content and "reprint" not in content:
        content["print"] = {}  # 0.1.0 kept just the result of a reprint: a whole table, not all of it printed this way
    elif "print" not in content:
        content["print"] = {key: content["options"].get(key) for key in ("paper", "layout", "ink", "printer")}


def _complete_reprint(content: Json) -> None:
    content["reprint"] = {"asked": [], "same_fronts": {}, **content["reprint"]}
    _add_drawn_by(content["reprint"]["built"])


def _complete_release(content: Json, files: Collection[str]) -> None:
    """0.2.0 released all the text that was laid out, whether or not it could be seen. It named a piece by any of that
    or by its id, so no name of its can be told to players."""
    if "version" not in content or "cutsheet" in content:
        return
    content |= {"cutsheet": "", "unchecked_words": True}
    for name in files:
        if name.startswith("update-from-"):
            content["since"] = name.partition("/")[0].removeprefix("update-from-")
    for words in content["words"].values():
        words[0] = ""
