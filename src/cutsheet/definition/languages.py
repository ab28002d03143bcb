"""How a column or a key says that it is a translation: `name_fr` is the French for `name`."""

from __future__ import annotations

import re

from cutsheet.definition.values import column_name

ENDING = r"_[a-z]{2,3}(?:[_-][A-Za-z0-9]{2,4})*"  # _fr, _pt_br, _zh-Hant
_TRANSLATION = re.compile(f"(.+?){ENDING}")


def endings(language: str) -> list[str]:
    """The endings that a language takes, with the best last: `_pt`, then `_pt_br`."""
    words = column_name(language).split("_") if language else []
    return ["_" + "_".join(words[:length]) for length in range(1, len(words) + 1)]


def original_of(name: str) -> str:
    """`title` for `title_fr`. It is empty for a name with no such ending."""
    match = _TRANSLATION.fullmatch(name)
    return match[1] if match else ""


def same_language(one: str, other: str) -> bool:
    """Whether they differ in their region at most."""
    return endings(one)[:1] == endings(other)[:1]
