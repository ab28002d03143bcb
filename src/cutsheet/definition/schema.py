"""Types of values and tables of keys. One table gives validation, the editor's JSON Schema and the reference."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import Map, Node
from cutsheet.diagnostics import GameError, Pos, Report, error, quoted, suggest
from cutsheet.units import Length, parse_length, parse_mm


@dataclass(frozen=True, slots=True)
class Type:
    """`parse` takes a value with its expressions worked out. A type without it keeps the YAML tree."""

    name: str
    parse: Callable[[Any], Any] | None = None
    json: Mapping[str, Any] = field(default_factory=dict)


class Key(NamedTuple):
    type: Type
    doc: str
    default: Any = None
    required: bool = False


Keys = Mapping[str, Key]

# What people write out of habit, where the nearest spelling would mislead them.
_MEANT = {"color": "fill", "background": "fill", "fill": "color", "size": "width"}
_MEANT |= {"font-weight": "bold", "font-style": "italic", "font-family": "font", "border": "stroke"}


@dataclass(frozen=True, slots=True)
class Record:
    """A mapping that was read against its keys. A key that is absent or wrong gives its default."""

    keys: Keys
    node: Map
    values: dict[str, Any]

    def __getitem__(self, key: str) -> Any:
        return self.values.get(key, self.keys[key].default)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def pos(self, key: str) -> Pos:
        return self.node.entries[key].pos if key in self.node.entries else self.node.pos


def as_map(node: Node, what: str) -> Map:
    if not isinstance(node, Map):
        raise error(f"{what} must be a mapping", node.pos, "write `key: value` lines, indented below it")
    return node


def known_entries(node: Map, keys: Keys, what: str, report: Report) -> Iterator[tuple[str, Key, Node]]:
    """The entries that `keys` has; the others are reported."""
    for name, value in node.entries.items():
        if name in keys:
            yield name, keys[name], value
        else:
            meant = _MEANT.get(name)
            hint = f"did you mean '{meant}'?" if meant in keys else suggest(name, keys, "keys")
            report.error(f"unknown key {quoted(name)} in {what}", node.key_pos[name], hint)


def read_record(node: Node, keys: Keys, what: str, scope: Scope, report: Report) -> Record:
    """Read a mapping, reporting every unknown, missing or wrong key. It raises only if this is no mapping."""
    record = Record(keys, as_map(node, what), {})
    for name, key, value in known_entries(record.node, keys, what, report):
        with report.catching(value.pos):
            record.values[name] = parse_key(name, key, expand(value, scope)) if key.type.parse else value
    for name, key in keys.items():
        if key.required and name not in record.node.entries:
            report.error(f"{what} has no `{name}`", node.pos, f"add it. {key.doc}")
    return record


def parse_key(name: str, key: Key, value: Any) -> Any:
    assert key.type.parse
    try:
        return key.type.parse(value)
    except GameError as failure:
        raise error(f"`{name}`: {failure.problems[0].message}", remedy=failure.problems[0].remedy) from None


def text_of(value: Any) -> str:
    if isinstance(value, dict | list | tuple):
        remedy = "give one value; put text that starts with { or [ in quotes, and use `| join` on a list"
        raise error(f"{quoted(as_text(value))} is a list or mapping, not text", remedy=remedy)
    return as_text(value)


def _number(value: Any) -> float:
    number = typed(value.strip()) if isinstance(value, str) else value
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise error(f"{quoted(as_text(value))} is not a number", remedy="write one in digits, such as 3")
    return float(number)


def number(low: float, high: float, whole: bool = False) -> Type:
    def parse(value: Any) -> float:
        result = _number(value)
        if not low <= result <= high or (whole and result % 1):
            kind = f"a {'whole ' * whole}number from {low:,g} to {high:,g}"
            raise error(f"{quoted(as_text(value))} is not {kind}", remedy=f"write {kind}")
        return int(result) if whole else result

    json = {"type": "integer" if whole else "number", "minimum": low, "maximum": high}
    return Type("whole number" if whole else "number", parse, json)


def choice(*options: str, **synonyms: str) -> Type:
    def parse(value: Any) -> str:
        word = "-".join(text_of(value).lower().split())
        word = synonyms.get(word, word)
        if word not in options:
            raise error(f"{quoted(word)} is not one of {', '.join(options)}", remedy=suggest(word, options, "choices"))
        return word

    return Type(", ".join(f"`{option}`" for option in options), parse, {"enum": [*options, *synonyms]})


def list_of(item: Type, most: int = 10_000, least: int = 0, words: bool = False) -> Type:
    """One item stands for a list of one. With `words`, text is split at spaces."""

    def parse(value: Any) -> tuple[Any, ...]:
        assert item.parse
        if words and isinstance(value, dict):
            raise error(f"{quoted(as_text(value))} is a mapping", remedy="give one value, or a list of them")
        items = value if isinstance(value, list | tuple) else as_text(value).split() if words else [value]
        if not least <= len(items) <= most:
            raise error(f"{quoted(as_text(value))} has {len(items)} values", remedy=f"give {least} to {most}")
        return tuple(map(item.parse, items))

    json = {"anyOf": [{"type": "array", "items": item.json}, {"type": ["string", "number"]}]}
    return Type(f"list of {item.name}", parse, json)


def map_of(item: Type) -> Type:
    def parse(value: Any) -> dict[str, Any]:
        assert item.parse
        if not isinstance(value, dict):
            raise error(f"{quoted(as_text(value))} is not a mapping", remedy="write {name: value}")
        return {name: item.parse(entry) for name, entry in value.items()}

    return Type(f"mapping of {item.name}", parse, {"type": "object", "additionalProperties": item.json})


def _truth(value: Any) -> bool:
    return bool(typed(value.strip()) if isinstance(value, str) else value)


def _flag(value: Any) -> bool:
    if as_text(value).strip().lower() not in ("yes", "no", "true", "false", "1", "0", ""):
        raise error(f"{quoted(as_text(value))} is neither true nor false", remedy="write true or false")
    return _truth(value)


def _extent(value: Any) -> Length:
    length = parse_length(text_of(value))
    if length.value < 0:
        raise error(f"{quoted(as_text(value))} is negative", remedy="give a length of zero or more")
    return length


def _distance(value: Any) -> float:
    _extent(value)
    return parse_mm(text_of(value))


_LENGTH_JSON = {"anyOf": [{"type": "string", "pattern": r"^[-+]?[0-9.,]+ ?(mm|cm|in|pt|%|fr)$"}, {"const": 0}]}

ANY = Type("any value", lambda value: value)
TREE = Type("YAML")
TEXT = Type("text", text_of, {"type": ["string", "number", "boolean"]})
FLAG = Type("true or false", _flag, {"type": "boolean"})
TRUTH = Type("condition", _truth)
OFFSET = Type("length", lambda value: parse_length(text_of(value)), _LENGTH_JSON)
EXTENT = Type("length", _extent, _LENGTH_JSON)
DISTANCE = Type("absolute length", _distance, _LENGTH_JSON)
ANGLE = Type("degrees", lambda value: _number(text_of(value).removesuffix("deg").removesuffix("°")), {"type": "number"})
