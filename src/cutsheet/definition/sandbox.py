"""Jinja expressions with no way out and no way to grow: only data, listed functions and bounded results.

Every operation that makes text of text keeps the styles of a cell's characters.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial, wraps
from typing import Any, NamedTuple

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.environment import TemplateExpression
from jinja2.filters import FILTERS
from jinja2.parser import Parser
from jinja2.runtime import TemplateReference
from jinja2.sandbox import ImmutableSandboxedEnvironment

from cutsheet.core.diagnostics import GameError, error, quoted, suggest
from cutsheet.definition.failures import remedy_for_unreadable, unworkable
from cutsheet.definition.formatted import as_displayed
from cutsheet.definition.lookup import ANY_ROW, TABLES, GameTables, RowFinder, RowList, id_text
from cutsheet.definition.originals import as_named
from cutsheet.definition.syntax import Percentages
from cutsheet.definition.types import sequence
from cutsheet.definition.values import ComponentFacts, Facts, RuleValues, as_shown, as_text, size_of
from cutsheet.text import string_operations as formatting
from cutsheet.text.styled import StyledText, joined

MAX_SIZE = 100_000  # characters and items in one value
MAX_RANGE = 10_000
MAX_NUMBER = 1e15

_JINJA_FILTERS = "abs count d default float int items length"
_CASE_FILTERS = "capitalize lower title upper"
_ITEM_FILTERS = "first last map max min reject rejectattr select selectattr sort unique"  # of text, its characters
_METHODS = frozenset({"get", "items", "keys", "values", "lower", "upper", "split", "strip", "startswith", "endswith"})
_STYLED_METHODS: dict[str, Callable[..., Any]] = {
    "lower": partial(formatting.recased, change=str.lower),
    "upper": partial(formatting.recased, change=str.upper),
    "split": formatting.split,
    "strip": formatting.stripped,
}


def _too_large() -> GameError:
    remedy = f"keep to {MAX_SIZE:,} characters or items, ranges of {MAX_RANGE:,} and numbers of 15 digits"
    return error("an expression makes a value that is too large", remedy=remedy)


def _inspect(item: Any) -> None:
    if isinstance(item, jinja2.Undefined):
        str(item)  # raises, with the name
    elif isinstance(item, int | float) and not abs(item) < MAX_NUMBER:
        raise _too_large()
    elif callable(item) or isinstance(item, complex | TemplateReference):
        raise ValueError("the result is no text, number or list")


def _size(value: Any) -> int:
    return size_of(value, MAX_SIZE, _inspect)


class UnknownName(Exception):
    """An expression used a name that it was not given."""


class _Undefined(jinja2.StrictUndefined):
    @property
    def _undefined_message(self) -> str:
        """Jinja asks for this as it fails, which is the place to fail in our own words."""
        name, owner = str(self._undefined_name), self._undefined_obj
        if self._undefined_hint:
            raise error(self._undefined_hint, remedy="check the expression")
        if owner is jinja2.utils.missing:
            raise UnknownName(name)
        if isinstance(owner, RowList):
            raise GameError(owner.lacks(name))
        if isinstance(owner, GameTables):
            hint = suggest(name, owner, "tables") if owner else "a table can read only those above it"
            raise error(f"there is no table {quoted(name)}", remedy=_on_hyphens(name, owner) or hint)
        if owner == {}:
            remedy = "add it under `rules` in the game's YAML file"
            raise error(f"there is no rule {quoted(name)}", remedy=remedy, on_page="add it to the game's `rules`")
        if isinstance(owner, Facts) and name in owner.withheld:
            raise error(f"{quoted(name)} is not known here", remedy=owner.withheld[name])
        if not isinstance(owner, Mapping):
            raise error(f"there is no {quoted(name)} in {quoted(as_text(owner))}", remedy=suggest(name, (), "keys"))
        what = "rule" if isinstance(owner, RuleValues) else "component" if isinstance(owner, ComponentFacts) else "key"
        keys = list(map(str, owner))
        hint = _on_hyphens(name, keys) or suggest(name, keys, f"{what}s")
        raise error(f"there is no {what} {quoted(name)}", remedy=hint)


def _on_hyphens(name: str, keys: Iterable[str]) -> str:
    key = next((key for key in keys if key.startswith(f"{name}-")), None)
    return f"a hyphen subtracts: write [{quoted(key)}] in place of .{key}, or rename it with _" if key else ""


class _CodeGenerator(CodeGenerator):
    """Jinja joins and slices text itself. This leaves both to the environment, as it leaves the other operators."""

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self._call("concatenate", node.nodes, frame)

    def visit_Getitem(self, node: nodes.Getitem, frame: Frame) -> None:
        if isinstance(part := node.arg, nodes.Slice):
            bounds = (bound or nodes.Const(None) for bound in (part.start, part.stop, part.step))
            self._call("getslice", [node.node, *bounds], frame)
        else:
            super().visit_Getitem(node, frame)

    def _call(self, method: str, arguments: list[nodes.Expr], frame: Frame) -> None:
        self.write(f"environment.{method}(")
        for argument in arguments:
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")


def _styled(value: Any) -> StyledText | None:
    """The text of a cell that has styles, though it be a number."""
    text = as_shown(value) if isinstance(value, str | int | float) else None
    return text if isinstance(text, StyledText) else None


def _styled_string(value: Any) -> StyledText | None:
    return _styled(value) if isinstance(value, str) else None


class _Environment(ImmutableSandboxedEnvironment):
    code_generator_class = _CodeGenerator
    intercepted_binops = frozenset({"+", "*", "**", "%"})
    work = 0  # the sizes of all values made so far

    def bounded(self, value: Any) -> Any:
        if isinstance(value, Iterator | type({}.items()) | type({}.keys()) | type({}.values())):
            value = list(value)
        if isinstance(value, jinja2.Undefined):
            return value
        size = _size(value)
        self.work += size
        if size > MAX_SIZE:
            raise _too_large()
        return value

    def getattr(self, obj: Any, attribute: str) -> Any:
        obj = as_displayed(obj)
        if isinstance(obj, Mapping) and attribute in obj:  # `rules.items` is the user's key, not the method
            return obj[attribute]
        if attribute == "get" and isinstance(obj, dict):
            return lambda key, default=None: obj.get(key if key in obj else as_displayed(as_named(key)), default)
        if attribute == "get" and isinstance(obj, RowList) and not obj.find(attribute):
            return lambda key, default=None: obj.find(key) or default
        if attribute in _STYLED_METHODS and (text := _styled_string(obj)):
            return partial(_STYLED_METHODS[attribute], text)
        if attribute in _METHODS and isinstance(obj, str | dict) and hasattr(obj, attribute):
            return getattr(obj, attribute)
        return self.getitem(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        obj = as_displayed(obj)
        if isinstance(obj, RowFinder):
            obj.keys.add(id_text(argument))
            obj = obj.table
        if isinstance(obj, RowList):
            _inspect(argument)
            return obj.pick(as_displayed(argument)) or self.undefined(obj=obj, name=id_text(argument))
        try:
            if isinstance(obj, Mapping):
                return obj[argument if argument in obj else as_text(as_named(argument))]
            item = obj[argument]
        except (TypeError, LookupError):
            return self.undefined(obj=obj, name=as_text(argument))
        return self.getslice(obj, argument, argument + 1 or None, None) if _styled_string(obj) else item

    def getslice(self, obj: Any, start: Any, stop: Any, step: Any) -> Any:
        obj, part = as_displayed(obj), slice(start, stop, step)
        if not (text := _styled_string(obj)):
            return obj[part]
        self.work += len(text)  # however little of it is taken
        return formatting.slicer(text)(part)

    def concatenate(self, *values: Any) -> str:
        return joined(_styled(value) or str(value) for value in values)

    def call(self, context: Any, obj: Any, /, *args: Any, **kwargs: Any) -> Any:
        return self.bounded(obj(*args, **kwargs))

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if operator == "+" and (isinstance(left, str) or isinstance(right, str)) and "" not in (left, right):
            left, right = as_displayed(left), as_displayed(right)
        _check_operand(left, operator, right)
        _check_operand(right, operator, left)
        if operator == "%" and isinstance(left, str):
            return _format(left, *(right if isinstance(right, tuple) else (right,)))
        if operator == "**" and abs(right) > 64:
            raise _too_large()
        result = self.bounded(super().call_binop(context, operator, left, right))
        if not (isinstance(result, str) and (_styled_string(left) or _styled_string(right))):
            return result
        if operator == "+":
            return self.concatenate(left, right)
        text, times = (left, right) if isinstance(left, str) else (right, left)
        return joined([as_shown(text)] * times)


def _check_operand(operand: Any, operator: str, other: Any) -> None:
    if isinstance(operand, str) and re.fullmatch(r"\d{1,3},\d{3}", operand):
        raise error(f"the comma in {operand} could mark thousands or decimals", remedy="write it without a comma")
    if _is_numeral(operand) and (operator == "*" or (operator == "+" and _is_numeral(other))):
        remedy = "write the number alone and without quotes; ~ joins text"
        raise error(f"{quoted(operand)} is text, so {operator} would not count with it", remedy=remedy)
    if operator == "*" and isinstance(operand, str | list | tuple) and (_size(operand) or 1) * other > MAX_SIZE:
        raise _too_large()


def _is_numeral(value: Any) -> bool:
    """Text such as "3" or 25%, of which twice would be 33 or 25%25%."""
    return isinstance(value, str) and bool(re.match(r"[-+−$€£]?[0-9]", value))


def _range(*args: int) -> list[int]:
    if len(range(*args)[: MAX_RANGE + 1]) > MAX_RANGE:
        raise _too_large()
    return list(range(*args))


def _join(items: Any, separator: Any = "") -> str:
    if len(items) * len(as_text(separator)) > MAX_SIZE:
        raise _too_large()
    return formatting.separated(map(as_shown, _items(items)), as_shown(separator))


def _replace(text: Any, old: Any, new: Any) -> str:
    text, old, new = as_shown(text), as_text(old), as_shown(new)
    if text.count(old) * len(new) > MAX_SIZE:
        raise _too_large()
    return formatting.replaced(text, old, new)


def _format(pattern: str, *values: Any) -> str:
    if re.search(r"%[^a-zA-Z%]*(\d{3}|\*)|%\(", pattern):
        raise _too_large()
    return formatting.interpolated(_styled_string(pattern) or pattern, values, lambda value: _styled(value) or "")


def _round(value: float, places: int = 0) -> float:
    """Halves go away from zero, as people round."""
    unit = 10.0 ** max(-12, min(12, places))
    rounded = math.copysign(math.floor(abs(value) * unit + 0.5), value) / unit
    return rounded if places > 0 else int(rounded)


def _list(value: Any) -> list[Any]:
    """A cell that reads as a number is still its characters: the cost `3` is one symbol, as `3RR` is three."""
    return list(_items(as_shown(value) if isinstance(value, int | float) else value))


def _items(value: Any) -> Any:
    if not (text := _styled_string(value := as_displayed(value))):
        return value
    _ENVIRONMENT.work += len(text)
    return formatting.characters(text)


def _reverse(value: Any) -> Any:
    value = as_displayed(value)
    return _ENVIRONMENT.getslice(value, None, None, -1) if isinstance(value, str) else FILTERS["reverse"](value)


def _signed(number: Any) -> str:
    sign = "+" if number > 0 else "−"
    return formatting.in_place_of(as_shown(number), (sign if number != 0 else "") + as_text(abs(number)))


def _sum(items: Any, attribute: str | None = None) -> Any:
    return sum(item[attribute] if attribute else item for item in items)


FUNCTIONS: dict[str, Any] = {
    "range": _range,
    "len": len,
    "min": min,
    "max": max,
    "sum": _sum,
    "abs": abs,
    "round": _round,
    "floor": math.floor,
    "ceil": math.ceil,
    "sqrt": math.sqrt,
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
}
_OUR_FILTERS: dict[str, Any] = {
    "join": _join,
    "list": _list,
    "replace": _replace,
    "format": _format,
    "round": _round,
    "sum": _sum,
    "reverse": _reverse,
    "string": as_shown,
    "trim": lambda value, chars=None: formatting.stripped(_styled(value) or str(value), chars),
    "sequence": sequence,
    "signed": _signed,
}


def _case_filter(change: Callable[[Any], str]) -> Callable[[Any], str]:
    return lambda value: formatting.recased(text, change) if (text := _styled(value)) else change(value)


def _item_filter(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def run(context: Any, value: Any, /, *args: Any, **kwargs: Any) -> Any:
        return function(context, _items(value), *args, **kwargs)

    return run


def _bounded_filter(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def run(*args: Any, **kwargs: Any) -> Any:
        return _ENVIRONMENT.bounded(function(*args, **kwargs))

    return run


_ENVIRONMENT = _Environment(undefined=_Undefined, optimized=False, extensions=[Percentages])
_ENVIRONMENT.globals.clear()
_FILTERS = {
    **{name: FILTERS[name] for name in _JINJA_FILTERS.split()},
    **{name: _case_filter(FILTERS[name]) for name in _CASE_FILTERS.split()},
    **{name: _item_filter(FILTERS[name]) for name in _ITEM_FILTERS.split()},
    **_OUR_FILTERS,
}
_ENVIRONMENT.filters = {name: _bounded_filter(function) for name, function in _FILTERS.items()}


def _references(node: nodes.Node, keys: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """Each name in an expression's tree, with the keys that are picked from it. `keys` are picked from this node."""
    match node:
        case nodes.Name(name=name):
            yield name, *keys
        case nodes.Getattr(node=owner, attr=key) | nodes.Getitem(node=owner, arg=nodes.Const(value=key)):
            yield from _references(owner, (as_text(key), *keys))
        case nodes.Getitem(node=owner, arg=index) if _is_table(owner) and not isinstance(index, nodes.Slice):
            yield from _references(owner, (ANY_ROW, *keys))
            yield from _references(index)
        case nodes.Call(node=nodes.Getattr(node=owner, attr=method), args=arguments):  # a method is no key
            first = arguments[0] if arguments and method == "get" else None
            yield from _references(owner, (as_text(first.value),) if isinstance(first, nodes.Const) else ())
            for argument in node.iter_child_nodes(exclude=("node",)):
                yield from _references(argument)
        case _:
            for child in node.iter_child_nodes():
                yield from _references(child)


def _is_table(node: nodes.Node) -> bool:
    match node:
        case nodes.Getattr(node=nodes.Name(name=name)) | nodes.Getitem(node=nodes.Name(name=name), arg=nodes.Const()):
            return name == TABLES
    return False


def strings_in(source: str) -> Iterator[str]:
    """Those that an expression could give as words: not those that it compares with, or picks by."""
    waiting: list[nodes.Node] = [parsed(source)]
    while waiting:
        match node := waiting.pop():
            case nodes.Const(value=str(text)):
                yield text
            case nodes.Compare() | nodes.Test():
                pass
            case _:
                waiting += node.iter_child_nodes(exclude=("test", "arg", "key"))


class Compiled(NamedTuple):
    run: Callable[[dict[str, Any]], tuple[Any, int]]  # from the values of names to the result, and the work it took
    references: frozenset[tuple[str, ...]]  # what it reads: `rules.damage['fire']` is ("rules", "damage", "fire")


def parsed(source: str) -> nodes.Expr:
    parser = Parser(_ENVIRONMENT, source, state="variable")
    tree = parser.parse_expression()
    if not parser.stream.eos:
        parser.fail("a sign or a word is out of place")
    return tree


def _unreadable(source: str, failure: Exception) -> GameError:
    cause = failure.message if isinstance(failure, jinja2.TemplateError) else "it is nested too deeply"
    remedy = remedy_for_unreadable(source)
    if isinstance(failure, jinja2.TemplateAssertionError):  # it was parsed, but names what there is not
        filters = (node.name for node in nodes.Output([parsed(source)]).find_all(nodes.Filter))
        if unknown := next((name for name in filters if name not in _ENVIRONMENT.filters), ""):
            cause, remedy = f"there is no filter {quoted(unknown)}", suggest(unknown, _ENVIRONMENT.filters, "filters")
    return error(f"cannot read the expression {quoted(source)}: {cause}", remedy=remedy)


@lru_cache(maxsize=4096)
def compile_expression(source: str) -> Compiled:
    try:
        tree = parsed(source)
        function = compile_tree(tree)
    except (jinja2.TemplateError, RecursionError, SyntaxError, MemoryError, ValueError) as failure:
        raise _unreadable(source, failure) from None
    return guarded(source, tree, function)


def compile_tree(tree: nodes.Expr) -> Callable[[dict[str, Any]], Any]:
    template = nodes.Template([nodes.Assign(nodes.Name("result", "store"), tree, lineno=1)], lineno=1)
    template.set_environment(_ENVIRONMENT)
    return TemplateExpression(_ENVIRONMENT.from_string(template), undefined_to_none=False)


def guarded(source: str, expression: nodes.Expr, function: Callable[[dict[str, Any]], Any]) -> Compiled:
    """`function` works the expression out. This gives it its functions, bounds its result and words its failures."""
    tree = nodes.Output([expression])
    # A column may be called `range` or `max`; only where the name is called does it mean the function.
    callees = (call.node for call in tree.find_all(nodes.Call))
    called = FUNCTIONS.keys() & {callee.name for callee in callees if isinstance(callee, nodes.Name)}
    functions = {"pi": math.pi} | {name: FUNCTIONS[name] for name in called}

    def evaluate(values: dict[str, Any]) -> tuple[Any, int]:
        before = _ENVIRONMENT.work
        try:
            result = _ENVIRONMENT.bounded(function(functions | values))
            _inspect(result)
        except (GameError, UnknownName):
            raise
        except Exception as failure:  # whatever Python makes of a user's values
            raise unworkable(source, failure, values) from None
        return result, _ENVIRONMENT.work - before

    @lru_cache(maxsize=64, typed=True)
    def remembered(**values: Any) -> tuple[Any, int]:
        return evaluate(values)

    def run(values: dict[str, Any]) -> tuple[Any, int]:
        """Sums over a few plain numbers come back for card after card."""
        return remembered(**values) if {*map(type, values.values())} <= {int, float, str} else evaluate(values)

    return Compiled(run, frozenset(found for found in _references(tree) if found[0] not in called))
