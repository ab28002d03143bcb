"""Reads and writes the formulas that give each card a value of its own."""

import ast
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from cutsheet.definition.expressions import IN_NAME, Formula, lone_name, parse_text
from cutsheet.definition.naming import column_name

_FORMULA = re.compile(r"(?<!\$)\$(\{|[^\W\d])")
_WITH_FALLBACK = (
    re.compile(rf"\$\{{row\.({IN_NAME}+)\}}"),  # an empty cell leaves the key to its default
    re.compile(rf"\$\{{ *row\.({IN_NAME}+) if row\.\1 != '' else (.*)\}}", re.DOTALL),
    re.compile(r"\$\{ *row\.get\('(\w+)', ('[^']*')\) *\}"),  # as release 0.2.0 wrote it
)
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""", re.DOTALL)
_NAME = re.compile(rf"[^\W\d](?:{IN_NAME}|\.)*")
_STRUCTURE = re.compile(r"\$\{ ([\[{].*) \}", re.DOTALL)


class Binding(NamedTuple):
    """A value that is a column. With a fallback, the rows whose cell is empty share the `usual` value, which is as a
    user would write it, or None for the key's default."""

    column: str
    has_fallback: bool
    usual: Any = None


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
    if found is None or found.lastindex == 1:
        return Binding(found[1], True) if found else None
    return Binding(found[1], True, _as_written(found[2])) if _split(found[2], ",") else None


def as_cell(data: Any) -> str:
    """A gradient or a shadow can stand in a cell only as a formula."""
    return str(data) if isinstance(data, str) else f"${{ {as_expression(data, ())} }}"


def cell_data(cell: str) -> Any:
    found = _STRUCTURE.fullmatch(cell)
    return data if found and not isinstance(data := _as_written(found[1]), str) else cell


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


def _as_written(expression: str) -> Any:
    """The reverse of `as_expression`. What that would not have made stays a formula."""
    expression = expression.strip()
    if expression[:1] in ("[", "{") and (items := _split(expression[1:-1], ",")):
        if expression[0] == "[":
            return [_as_written(item) for item in items if item]
        pairs = [_split(item, ":") for item in items if item]
        if all(len(pair) == 2 and _STRING.fullmatch(pair[0]) for pair in pairs):
            return {_as_written(key): _as_written(item) for key, item in pairs}
    parts = _split(expression, "~")
    texts = [_part_as_written(part, len(parts) == 1, at == len(parts)) for at, part in enumerate(parts, 1)]
    return "".join(filter(None, texts)) if texts and None not in texts else f"${{{expression}}}"


def _part_as_written(part: str, is_alone: bool, is_last: bool) -> str | None:
    if _STRING.fullmatch(part):
        with suppress(SyntaxError, ValueError):
            text = re.sub(r"\$(?=\{|[^\W\d])", "$$", ast.literal_eval(part))
            return text + "$" * (text.endswith("$") and not is_last)
    if re.fullmatch(r"-?[0-9.]+|true|false", part):
        return part
    if _NAME.fullmatch(part):
        return f"${part}" if is_alone else f"${{{part}}}"
    return f"${{{part[1:-1]}}}" if part[:1] == "(" and _split(part[1:-1], ",") else None


def _split(expression: str, separator: str) -> list[str]:
    """At the separators outside quotes and brackets. It is empty if the brackets do not pair up."""
    depth, cuts = 0, [-1]
    for index, letter in enumerate(_STRING.sub(lambda found: "_" * len(found[0]), expression)):
        depth += (letter in "([{") - (letter in ")]}")
        if depth < 0:
            return []
        if letter == separator and not depth:
            cuts.append(index)
    ends = [*cuts[1:], len(expression)]
    return [] if depth else [expression[cut + 1 : end].strip() for cut, end in zip(cuts, ends, strict=True)]
