"""Reads and writes the formulas that give each card a value of its own."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from cutsheet.definition.expressions import Formula, lone_name, parse_text
from cutsheet.definition.values import column_name

_FORMULA = re.compile(r"(?<!\$)\$(\{|[^\W\d])")
_WITH_FALLBACK = (
    re.compile(r"\$\{row\.(\w+)\}"),  # an empty cell leaves the key to its default
    re.compile(r"\$\{ *row\.(\w+) if row\.\1 != '' else .*\}", re.DOTALL),
    re.compile(r"\$\{ *row\.get\('(\w+)', '[^']*'\) *\}"),  # as release 0.2.0 wrote it
)


class Binding(NamedTuple):
    """A value that is a column. With a fallback, the rows whose cell is empty share another value."""

    column: str
    has_fallback: bool


def is_formula(text: str | None) -> bool:
    return bool(text and _FORMULA.search(text))


def loses_formula(old: str, new: str) -> bool:
    """Text may be reworded freely, but each part of a gradient or a shadow is a value of its own."""
    before, after = (len(_FORMULA.findall(text)) for text in (old, new))
    return after < before and (not after or old.startswith("{"))


def binding_in(text: str) -> Binding | None:
    if name := lone_name(text):
        return Binding(column_name(name), False)
    found = next(filter(None, (form.fullmatch(text) for form in _WITH_FALLBACK)), None)
    return Binding(found[1], True) if found else None


def with_fallback(column: str, fallback: str | None) -> str:
    """`fallback` is an expression, or None for the default. `row.` keeps a template's names from hiding the column."""
    if fallback is None:
        return f"${{row.{column}}}"
    return f"${{row.{column} if row.{column} != '' else {fallback}}}"


def as_expression(data: Any, columns: Collection[str]) -> str:
    """A written value, formulas and all, as one expression."""
    if isinstance(data, list):
        return f"[{', '.join(as_expression(item, columns) for item in data)}]"
    if isinstance(data, dict):
        return f"{{{', '.join(f'{key!r}: {as_expression(item, columns)}' for key, item in data.items())}}}"
    parsed = parse_text(str(data))
    parts = parsed.parts if isinstance(parsed, Formula) else (parsed,)
    return " ~ ".join(_part(part, columns) for part in parts)


def _part(part: Any, columns: Collection[str]) -> str:
    if isinstance(part, str):
        return repr(str(part))
    if hasattr(part, "source"):
        return f"({part.source})"
    name, *rest = part.path
    is_text = rest and (name == "id" or column_name(name) in columns)  # as in `$name.png`
    return f"{name} ~ {'.' + '.'.join(rest)!r}" if is_text else ".".join(part.path)
