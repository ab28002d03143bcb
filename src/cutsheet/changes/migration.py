"""Brings what Cutsheet 0.1.0 and 0.2.0 stored to today's form. No other module knows how they differ.

All of them wrote `format: 1`, so each step knows an old file by what it lacks. What cannot be had back stays unknown:
the cells and designs of 0.1.0, and how the pieces in a record of either were printed.
"""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from cutsheet.changes.inputs import DRAWING
from cutsheet.layout.printed import name_in_print

Json = dict[str, Any]


def migrate(content: Json, files: Collection[str]) -> None:
    """Changes a manifest or a print record in place. `files` names those of the release that it is in."""
    for step in (_add_drawing, _add_print_settings, _complete_reprint, partial(_complete_release, files=files)):
        with suppress(LookupError, TypeError, AttributeError):  # the file has no such part, or its reader will object
            step(content)


def _add_drawing(content: Json) -> None:
    for component, inputs in content["inputs"].items():
        if component not in content["rulebooks"]:
            inputs.setdefault(DRAWING, "1")


def _add_print_settings(content: Json) -> None:
    """A build had only its `options`, in which a profile's values cannot be told from the user's."""
    if "reprinted" in content and "reprint" not in content:
        content["print"] = {}  # 0.1.0 kept just the result of a reprint: a whole table, not all of it printed this way
    elif "print" not in content:
        content["print"] = {key: content["options"].get(key) for key in ("paper", "layout", "ink", "printer")}


def _complete_reprint(content: Json) -> None:
    content["reprint"] = {"asked": [], "same_fronts": {}, **content["reprint"]}
    _add_drawing(content["reprint"]["built"])


def _complete_release(content: Json, files: Collection[str]) -> None:
    """0.2.0 released the designer's own ids, and all the text that was laid out, whether or not it could be seen."""
    if "version" not in content or "cutsheet" in content:
        return
    content |= {"cutsheet": "", "own_ids": True, "unchecked_words": True}
    for name in files:
        if name.startswith("update-from-"):
            content["since"] = name.partition("/")[0].removeprefix("update-from-")
    for words in content["words"].values():
        match words:
            case [name, text] if str(name).casefold() not in str(text).casefold():  # it fell back on the id
                words[0] = name_in_print(str(name), str(text).splitlines())
