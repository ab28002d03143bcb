"""Works out an expression that reads a translation: the originals decide, and the translations are printed.

Each step is taken with the originals, which give every number, truth and choice of items. A step that makes text is
taken again with the translations, and its result keeps its original for the next step, or the next formula.
"""

import copy
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from jinja2 import Undefined, nodes

from cutsheet.core.diagnostics import GameError
from cutsheet.definition import sandbox
from cutsheet.definition.originals import in_own_language, is_translated, paired
from cutsheet.definition.values import Translated, TranslatedList

_Names = dict[str, Any]
_Worker = Callable[[_Names], Any]
_Step = Callable[[Sequence[Any]], Any]  # from its operands

_CHOOSING = frozenset({"max", "min", "reject", "rejectattr", "select", "selectattr", "unique"})
_FAILURES = (GameError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


@lru_cache(maxsize=4096)
def compile_expression(source: str) -> sandbox.Compiled:
    tree = sandbox.parsed(source)
    return sandbox.guarded(source, tree, _worker(tree))


def _worker(node: nodes.Expr) -> _Worker:
    if isinstance(node, nodes.Const):
        return lambda names: node.value
    if isinstance(node, nodes.Name):
        missing = sandbox.compile_tree(node)
        return lambda names: names[node.name] if node.name in names else missing(names)
    if isinstance(node, nodes.And | nodes.Or):
        left, right, stops_at = _worker(node.left), _worker(node.right), isinstance(node, nodes.Or)
        return lambda names: first if bool(in_own_language(first := left(names))) is stops_at else right(names)
    if isinstance(node, nodes.CondExpr):
        test, then = _worker(node.test), _worker(node.expr1)
        otherwise = _worker(node.expr2) if node.expr2 else lambda names: Undefined()
        return lambda names: then(names) if in_own_language(test(names)) else otherwise(names)
    operands: list[_Worker] = []
    function, take = sandbox.compile_tree(_one_step(node, operands)), _way_to_take(node)

    def step(values: Sequence[Any]) -> Any:
        return function({f"_{index}": value for index, value in enumerate(values)})

    return lambda names: take(step, [operand(names) for operand in operands])


def _one_step(node: Any, operands: list[_Worker]) -> Any:
    """The node with a name in the place of each operand. A method is one step with its call."""

    def named(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(named, part))
        if isinstance(part, nodes.Helper | nodes.Slice) or (isinstance(part, nodes.Getattr) and part is callee):
            return _one_step(part, operands)
        if not isinstance(part, nodes.Expr):
            return part
        operands.append(_worker(part))
        return nodes.Name(f"_{len(operands) - 1}", "load", lineno=1)

    callee, step = node.node if isinstance(node, nodes.Call) else None, copy.copy(node)
    for name, part in node.iter_fields():
        setattr(step, name, named(part))
    return step


def _way_to_take(node: nodes.Expr) -> Callable[[_Step, list[Any]], Any]:
    match node:
        case nodes.List() | nodes.Tuple() | nodes.Dict():
            return lambda step, values: step(values)
        case nodes.Getattr() | nodes.Getitem() | nodes.Call(node=nodes.Getattr(attr="get")):
            return _looked_up
        case nodes.Filter(name=name) | nodes.Call(node=nodes.Name(name=name)) if name in _CHOOSING:
            return _chosen
        case nodes.Filter(name="sort"):
            return _sorted
        case nodes.Compare(ops=[nodes.Operand(op="in" | "notin")]):
            return _searched
    return _in_both


def _in_both(step: _Step, values: list[Any]) -> Any:
    if not any(map(is_translated, values)):
        return step(values)
    original = step(list(map(in_own_language, values)))
    return original if isinstance(original, bool) else _with_translation(step, values, original)


def _with_translation(step: _Step, values: list[Any], original: Any) -> Any:
    """Where only one language gives anything, as with the third word of a name, that one holds."""
    try:
        shown = step(values)
    except _FAILURES:
        return original
    if isinstance(shown, Undefined):
        return original
    return shown if isinstance(original, Undefined) else paired(shown, in_own_language(original))


def _looked_up(step: _Step, values: list[Any]) -> Any:
    """What is found has its own original. A mapping may also have an entry for a translation, to be printed."""
    owner, *keys = values
    if isinstance(owner, str | TranslatedList):
        return _in_both(step, values)
    if not keys or not (isinstance(key := keys[0], Translated) and key.has_translation):
        return step(values)
    found = step([owner, in_own_language(key), *keys[1:]])
    if isinstance(owner, Mapping) and key.is_alias and key in owner:
        return _with_translation(step, values, found) if in_own_language(key) in owner else step(values)
    return step(values) if isinstance(found, Undefined) else found


def _searched(step: _Step, values: list[Any]) -> Any:
    """The keys of a mapping, like the items of a list, may be written as a translation."""
    wanted, among = values
    return _in_both(step, [wanted, list(among) if type(among) is dict and is_translated(wanted) else among])


def _sorted(step: _Step, values: list[Any]) -> Any:
    """A list is in the order of the words that its reader sees."""
    return _in_both(step, values) if isinstance(values[0], str | TranslatedList) else step(values)


def _chosen(step: _Step, values: list[Any]) -> Any:
    """The originals are sifted, and then each gives way to its translation."""
    if not any(map(is_translated, values)) or isinstance(values[0], str | TranslatedList):
        return _in_both(step, values)
    originals = list(map(in_own_language, values))
    shown = dict(zip(map(id, originals), values, strict=True))
    for original, value in zip(originals, values, strict=True):
        if isinstance(value, list | tuple | dict) and not isinstance(value, TranslatedList):
            shown |= zip(map(id, original), value, strict=False)
    result = step(originals)
    if id(result) in shown or not isinstance(result, list):
        return shown.get(id(result), result)
    return [shown.get(id(item), item) for item in result]
