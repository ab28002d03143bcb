"""The types of value that keys take. Each has a name for the reference, a parser and a JSON Schema."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from cutsheet.core.diagnostics import error, quoted, suggest
from cutsheet.core.units import Length, parse_length, parse_mm
from cutsheet.definition.formatted import as_figures
from cutsheet.definition.originals import in_own_language
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import Node

_MAX_LOOP = 10_000
T = TypeVar("T")
_Parsed = TypeVar("_Parsed", covariant=True)

# fmt: off
Control = Literal[
    "text", "lines", "number", "length", "angle", "percent",  # typed
    "flag", "toggle", "choice", "ticks", "buttons", "anchor",  # clicked: a toggle and buttons are icons
    "color", "paint", "shadow", "line", "marks",  # paint may be a gradient, and marks are texts and shapes
    "font", "picture", "icon", "style", "template", "face", "component", "components", "link",  # what the game has
    "ground",  # a face, or a colour
    "link-name",  # what links call a node
    "pairs", "products",  # mappings
    "none",
]
# fmt: on


@dataclass(frozen=True, slots=True, eq=False)
class Type(Generic[_Parsed]):
    """`parse` takes a value whose expressions are worked out. A type that `is_tree` keeps the YAML as written.
    `control` is what the editor offers for it."""

    name: str
    parse: Callable[[Any], _Parsed]
    json: Mapping[str, Any] = field(default_factory=dict)
    is_tree: bool = False
    control: Control = "text"


def tree(name: str, json: Mapping[str, Any] | None = None) -> Type[Node]:
    """A value that its owner reads later, such as nodes or rows."""
    return Type(name, lambda node: node, json or {}, is_tree=True)


def text_of(value: Any) -> str:
    if isinstance(value, dict | list | tuple):
        remedy = "give one value; put text that starts with { or [ in quotes, and use `| join` on a list"
        raise error(f"{quoted(as_text(value))} is a list or mapping, not text", remedy=remedy)
    return as_text(value)


def figures_of(value: Any) -> str:
    return text_of(value) and as_figures(value)


def _number(value: Any) -> float:
    number = typed(as_figures(value).strip()) if isinstance(value, str) else value
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise error(f"{quoted(as_text(value))} is not a number", remedy="write one in digits, such as 3")
    return float(number)


def number(low: float, high: float) -> Type[float]:
    json = {"type": "number", "minimum": low, "maximum": high}
    return Type("number", lambda value: _in_range(value, low, high, False), json, control="number")


def whole_number(low: float, high: float) -> Type[int]:
    json = {"type": "integer", "minimum": low, "maximum": high}
    return Type("whole number", lambda value: int(_in_range(value, low, high, True)), json, control="number")


def _in_range(value: Any, low: float, high: float, whole: bool) -> float:
    result = _number(value)
    if not low <= result <= high or (whole and result % 1):
        kind = f"a {'whole number' if whole else 'number'} from {low:,g} to {high:,g}"
        raise error(f"{quoted(as_text(value))} is not {kind}", remedy=f"write {kind}")
    return result


def choice(*options: str, **synonyms: str) -> Type[str]:
    def parse(value: Any) -> str:
        word = "-".join(text_of(value).lower().split())
        word = synonyms.get(word, word)
        if word not in options:
            raise error(f"{quoted(word)} is not one of {', '.join(options)}", remedy=suggest(word, options, "choices"))
        return word

    name = ", ".join(f"`{option}`" for option in options)
    return Type(name, parse, {"enum": [*options, *synonyms]}, control="choice")


def list_of(item: Type[T], most: int = 10_000, least: int = 0, words: bool = False) -> Type[tuple[T, ...]]:
    """One item stands for a list of one. With `words`, text is split at spaces."""

    def parse(value: Any) -> tuple[T, ...]:
        if words and isinstance(value, dict):
            raise error(f"{quoted(as_text(value))} is a mapping", remedy="give one value, or a list of them")
        items = value if isinstance(value, list | tuple) else as_text(value).split() if words else [value]
        if not least <= len(items) <= most:
            raise error(f"{quoted(as_text(value))} has {len(items)} values", remedy=f"give {least} to {most}")
        return tuple(map(item.parse, items))

    json = {"anyOf": [{"type": "array", "items": item.json}, {"type": ["string", "number"]}]}
    return Type(f"list of {item.name}", parse, json, control="length" if words and item.control == "length" else "text")


def map_of(item: Type[T]) -> Type[dict[str, T]]:
    def parse(value: Any) -> dict[str, T]:
        if not isinstance(value, dict):
            raise error(f"{quoted(as_text(value))} is not a mapping", remedy="write {name: value}")
        return {name: item.parse(entry) for name, entry in value.items()}

    return Type(
        f"mapping of {item.name}", parse, {"type": "object", "additionalProperties": item.json}, control="pairs"
    )


def sequence(value: Any) -> list[Any]:
    """What a loop runs over: a list, a mapping's keys, `3..7`, or a number n for 1 to n."""
    if isinstance(value, list | tuple | dict):
        return list(value)
    text = as_figures(value).strip()
    if not (span := re.fullmatch(r"(?:(-?[0-9]{1,15}) *\.\. *)?(-?[0-9]{1,15})|", text)):
        raise error(f"cannot loop over {quoted(text)}", remedy="give a list, a number, or a range such as 1..6")
    numbers = range(int(span[1] or 1), int(span[2] or 0) + 1)
    if len(numbers) > _MAX_LOOP:
        raise error(f"a loop of {len(numbers):,} steps is too long", remedy=f"keep it to {_MAX_LOOP:,}")
    return list(numbers)


def _truth(value: Any) -> bool:
    return bool(typed(value.strip()) if isinstance(value, str) else value)


def _flag(value: Any) -> bool:
    if as_text(value).strip().lower() not in ("yes", "no", "true", "false", "1", "0", ""):
        raise error(f"{quoted(as_text(value))} is neither true nor false", remedy="write true or false")
    return _truth(value)


def _extent(value: Any) -> Length:
    length = parse_length(figures_of(value))
    if length.value < 0:
        raise error(f"{quoted(as_text(value))} is negative", remedy="give a length of zero or more")
    return length


def _distance(value: Any) -> float:
    _extent(value)
    return parse_mm(figures_of(value))


def _angle(value: Any) -> float:
    return _number(figures_of(value).removesuffix("deg").removesuffix("°"))


_LENGTH_JSON = {"anyOf": [{"type": "string", "pattern": r"^[-+]?[0-9.,]+ ?(mm|cm|in|pt|px|%|fr)$"}, {"const": 0}]}

ANY: Type[Any] = Type("any value", lambda value: value)
TREE = tree("YAML")
FACE: Type[Node] = Type("face", lambda node: node, {"$ref": "#/$defs/face"}, is_tree=True, control="face")
NODES = tree("nodes", {"$ref": "#/$defs/nodes"})
SEQUENCE = Type("list, number or range", sequence)
TEXT = Type("text", text_of, {"type": ["string", "number", "boolean"]})
LINE: Type[Node] = Type("line of Markdown", lambda node: node, TEXT.json, is_tree=True)
FLAG = Type("true or false", _flag, {"type": "boolean"}, control="flag")
TRUTH = Type("condition", lambda value: _truth(in_own_language(value)))
OFFSET = Type("length", lambda value: parse_length(figures_of(value)), _LENGTH_JSON, control="length")
EXTENT = Type("length", _extent, _LENGTH_JSON, control="length")
DISTANCE = Type("absolute length", _distance, _LENGTH_JSON, control="length")
ANGLE = Type("degrees", _angle, {"type": "number"}, control="angle")
ART_BLEED = Type(
    "absolute length or `auto`",
    lambda value: None if value == "auto" else _distance(value),
    {"type": ["string", "number"]},
)
