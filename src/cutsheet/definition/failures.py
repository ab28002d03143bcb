"""What a user is told of an expression that cannot be read, or cannot be worked out."""

import re
from collections.abc import Mapping
from typing import Any

from cutsheet.core.diagnostics import GameError, error, quoted
from cutsheet.definition.syntax import advice_on
from cutsheet.definition.values import as_text

_WRONG_KIND = "a value is missing or of the wrong kind, such as text in place of a number"


def remedy_for_unreadable(source: str) -> str:
    advice = advice_on(source)
    if re.search("[<>=]", source):
        return advice or "write it like cost <= 2"
    return "; ".join(filter(None, (advice, "write $${ for a plain ${")))  # it may be no expression at all


def unworkable(source: str, failure: Exception, values: Mapping[str, Any]) -> GameError:
    cause = _WRONG_KIND if isinstance(failure, TypeError | AttributeError) else str(failure)
    given = ", ".join(f"{k} is {_described(v)}" for k, v in values.items() if not isinstance(v, dict))
    remedy = f"check its values: {given}" if given else "check its values"
    if empty := next((name for name, value in values.items() if value == ""), None):
        remedy += f". To count an empty cell as 0, write ({empty} or 0)"
    return error(f"cannot work out {quoted(source)}: {cause}", remedy=remedy)


def _described(value: Any) -> str:
    kind = "text" if isinstance(value, str) else "a number" if isinstance(value, int | float) else "a list"
    return f"{quoted(as_text(value), 24)} ({kind})"
