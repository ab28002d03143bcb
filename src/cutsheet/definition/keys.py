"""Tables of keys. A table is a class whose attributes are its keys, and an instance holds their typed values.

The same table gives validation, the JSON Schema, the reference and the editor's controls.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, overload

from cutsheet.core.diagnostics import GameError, Pos, Report, closest, error, quoted
from cutsheet.definition.expressions import Scope, compile_value, expand, is_fixed
from cutsheet.definition.labels import UNDECLARED, Shown, in_words
from cutsheet.definition.languages import endings, original_of
from cutsheet.definition.sources import UNWRITTEN, Source
from cutsheet.definition.types import Control, Type
from cutsheet.definition.values import column_name, typed
from cutsheet.definition.yamltree import Map, Node, Scalar

T = TypeVar("T")

# What people write out of habit from other tools, with the keys that they may have meant.
_MEANT = {
    "color": ("fill",),
    "colour": ("color", "fill"),
    "background": ("fill",),
    "background-color": ("fill",),
    "fill": ("tint", "color"),
    "size": ("width",),
    "font-size": ("size",),
    "font-weight": ("bold",),
    "font-style": ("italic",),
    "font-family": ("font",),
    "text-align": ("align",),
    "vertical-align": ("valign",),
    "letter-spacing": ("tracking",),
    "border": ("stroke",),
    "border-color": ("stroke",),
    "border-width": ("stroke-width",),
    "border-radius": ("radius",),
    "corner-radius": ("radius",),
    "rotation": ("rotate",),
    "type": ("kind",),
    "copies": ("count",),
    "quantity": ("count",),
    "qty": ("count",),
    "count": ("count-column",),
    "link": ("url",),
}


class Need(NamedTuple):
    """What a node's key needs if it is to do anything. `is_met` is given a `NodeView`. `why` says what is lacking,
    and may name the node's `{kind}` or that of its `{parent}`. `remedy` is what to do other than remove the key."""

    is_met: Callable[[Any], object]
    why: str
    remedy: str = ""


class Key(Generic[T]):
    """Make one with `key` or `required`. The attribute `shrink_to` is the key `shrink-to`, and `in_` is `in`."""

    translatable = False

    def __init__(
        self, type: Type[T], doc: str, default: T, required: bool, needs: Sequence[Need] = (), shown: Shown = UNDECLARED
    ) -> None:
        self.type, self.doc, self.default, self.required, self.needs = type, doc, default, required, needs
        self.shown = shown

    @property
    def label(self) -> str:
        """What the editor calls it."""
        return self.shown.label or in_words(self.name)

    @property
    def control(self) -> Control:
        return self.shown.control or self.type.control

    def __set_name__(self, owner: object, attribute: str) -> None:
        self.attribute, self.name = attribute, attribute.rstrip("_").replace("_", "-")

    @overload
    def __get__(self, values: None, owner: object) -> Self: ...

    @overload
    def __get__(self, values: Keyed, owner: object) -> T: ...

    def __get__(self, values: Keyed | None, owner: object) -> Self | T:
        """Python calls this only if the instance has no value of its own."""
        return self if values is None else self.default

    def parse(self, value: Any) -> T:
        return parse_as(self.name, self.type, value)


Keys = Mapping[str, Key[Any]]


@overload
def key(type: Type[T], doc: str, *, needs: Sequence[Need] = (), shown: Shown = UNDECLARED) -> Key[T | None]: ...


@overload
def key(type: Type[T], doc: str, default: T, *, needs: Sequence[Need] = (), shown: Shown = UNDECLARED) -> Key[T]: ...


def key(
    type: Type[Any], doc: str, default: Any = None, *, needs: Sequence[Need] = (), shown: Shown = UNDECLARED
) -> Key[Any]:
    return Key(type, doc, default, required=False, needs=needs, shown=shown)


def required(type: Type[T], doc: str, *, shown: Shown = UNDECLARED) -> Key[T]:
    """A record that lacks it has been reported, and is not `complete`."""
    return Key[Any](type, doc, None, required=True, shown=shown)


def translatable(spec: Key[T]) -> Key[T]:
    """The key may have translations beside it, as a column may: `title_fr` beside `title`."""
    spec.translatable = True
    return spec


class Keyed:
    """Values under their keys' attributes. A key that was not given, or was wrong, has its default."""

    keys: ClassVar[Keys] = {}

    def __init_subclass__(cls) -> None:
        found = (value for base in reversed(cls.__mro__) for value in vars(base).values())
        cls.keys = {value.name: value for value in found if isinstance(value, Key)}

    @classmethod
    def add(cls, attribute: str, spec: Key[Any]) -> None:
        """For a key that is made from a declaration elsewhere."""
        setattr(cls, attribute, spec)
        spec.__set_name__(cls, attribute)
        cls.keys = {**cls.keys, spec.name: spec}

    def __contains__(self, name: str) -> bool:
        """Whether the key was given."""
        return self.keys[name].attribute in self.__dict__


class Record(Keyed):
    """A mapping that was read against its keys."""

    translated: frozenset[str] = frozenset()  # the keys whose value is a translation

    def __init__(self, node: Map, values: Mapping[str, object]) -> None:
        self.node = node
        self.__dict__.update({self.keys[name].attribute: value for name, value in values.items()})

    @classmethod
    def read(cls, node: Node, what: str, scope: Scope, report: Report, language: str = "") -> Self:
        """Reports every unknown, missing or wrong key. It raises only if the node is no mapping. Keys that are
        translated into `language` take that value."""
        mapping, translated = with_translations(as_map(node, what), cls.keys, language)
        values = {}
        for name, spec, value in known_entries(mapping, cls.keys, what, report):
            with report.catching(value.pos):
                values[name] = value if spec.type.is_tree else spec.parse(expand(value, scope))
        for name, spec in cls.keys.items():
            if spec.required and name not in mapping.entries:
                report.error(f"{what} has no `{name}`", node.pos, f"add it. {spec.doc}")
        record = cls(mapping, values)
        record.translated = translated
        return record

    @property
    def complete(self) -> bool:
        """Whether it has every required key."""
        return all(name in self for name, spec in self.keys.items() if spec.required)

    @property
    def given(self) -> dict[str, object]:
        """The values that were given, by key."""
        return {name: getattr(self, spec.attribute) for name, spec in self.keys.items() if name in self}

    def pos(self, name: str) -> Pos:
        """Where a key's value stands, or the mapping if it has none."""
        return self.node.entries[name].pos if name in self.node.entries else self.node.pos

    def source_of(self, name: str) -> Source:
        return self.node.entries[name].source if name in self.node.entries else UNWRITTEN


def as_map(node: Node, what: str) -> Map:
    if not isinstance(node, Map):
        raise error(f"{what} must be a mapping", node.pos, "write `key: value` lines, indented below it")
    return node


def with_translations(node: Map, keys: Keys, language: str) -> tuple[Map, frozenset[str]]:
    """The mapping with no translations, but for those that have taken their keys' places, and those keys."""
    names = [name for name, spec in keys.items() if spec.translatable]
    others = [name for name in node.entries if name not in keys and original_of(name) in names]
    if not others:
        return node, frozenset()
    chosen = {}
    for ending in endings(language):
        for name in others:
            value, original = node.entries[name], original_of(name)
            if column_name(name) == column_name(original) + ending and (not isinstance(value, Scalar) or value.text):
                chosen[original] = name
    entries = {name: value for name, value in node.entries.items() if name not in others}
    entries |= {name: node.entries[written] for name, written in chosen.items()}
    key_pos = node.key_pos | {name: node.key_pos[written] for name, written in chosen.items()}
    return replace(node, entries=entries, key_pos=key_pos), frozenset(chosen)


def known_entries(
    node: Map, keys: Keys, what: str, report: Report, homes: Callable[[str], str] = lambda name: ""
) -> Iterator[tuple[str, Key[Any], Node]]:
    """The entries that `keys` has; the others are reported. `homes` may say where else a key belongs."""
    for name, value in node.entries.items():
        if name in keys:
            yield name, keys[name], value
        else:
            hint = _hint(name, node, keys, homes(name))
            report.error(f"unknown key {quoted(name)} in {what}", node.key_pos[name], hint)


def _hint(name: str, node: Map, keys: Keys, home: str) -> str:
    """A key is offered only if it could stand there: it is not given already, and it takes this value."""
    free = [other for other, spec in keys.items() if other not in node.entries and _takes(spec, node.entries[name])]
    meant = next((other for other in _MEANT.get(name, ()) if other in free), None)
    if not (meant or home):
        meant = closest(name, free)
    if meant:
        return f"did you mean '{meant}'?"
    listed = f"the keys here are {', '.join(sorted(keys))}"
    return f"{home}; {listed}" if home else listed


def _takes(spec: Key[Any], value: Node) -> bool:
    """A number may only lack its unit, so it counts as taken."""
    if isinstance(value, Scalar) and isinstance(typed(value.text), int | float):
        return True
    try:
        if not spec.type.is_tree and is_fixed(compiled := compile_value(value)):
            spec.parse(compiled)
    except GameError:
        return False
    return True


def parse_as(name: str, type: Type[T], value: Any) -> T:
    """Parses a value. A mistake in it names the key or column."""
    try:
        return type.parse(value)
    except GameError as failure:
        raise failure.retold(f"`{name}`: ") from None
