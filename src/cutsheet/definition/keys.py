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
from cutsheet.definition.languages import original_of, pairs
from cutsheet.definition.sources import UNWRITTEN, Source
from cutsheet.definition.types import Control, Type
from cutsheet.definition.values import typed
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
_NO_LANGUAGES = ("_min", "_max", "_old", "_new", "_alt", "_top", "_to", "_of")  # though they look like codes


class Need(NamedTuple):
    """What a node's key needs if it is to do anything. `is_met` is given a `NodeView`. `why` says what is lacking,
    and may name the node's `{kind}` or that of its `{parent}`. `remedy` is what to do other than remove the key."""

    is_met: Callable[[Any], object]
    why: str
    remedy: str = ""


class Key(Generic[T]):
    """Make one with `key` or `required`. The attribute `shrink_to` is the key `shrink-to`, and `in_` is `in`."""

    translatable = False
    is_identity = False  # its twin is only what it is called, and so does not take its place
    over: Callable[[Node, Node], Node] | None = None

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


def translatable(spec: Key[T], is_identity: bool = False, over: Callable[[Node, Node], Node] | None = None) -> Key[T]:
    """The key may have twins beside it, as a column may: `title_fr` beside `title`. `over` makes its value from a
    twin and its original, if that is not simply the twin."""
    spec.translatable, spec.is_identity, spec.over = True, is_identity, over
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

    translated: frozenset[str] = frozenset()  # the keys that have a twin in the language
    called: Mapping[str, Any] = {}  # the values of those twins that do not take their keys' places

    def __init__(self, node: Map, values: Mapping[str, object]) -> None:
        self.node = self.written = node  # only `written` keeps the twins
        self.__dict__.update({self.keys[name].attribute: value for name, value in values.items()})

    @classmethod
    def read(cls, node: Node, what: str, scope: Scope, report: Report, language: str = "") -> Self:
        """Reports every unknown, missing or wrong key. It raises only if the node is no mapping. Keys that are
        translated into `language` take that value."""
        written = as_map(node, what)
        mapping, twins = with_translations(written, cls.keys, language)
        values, called = {}, {}
        for name, spec, value in known_entries(mapping, cls.keys, what, report):
            with report.catching(value.pos):
                values[name] = value if spec.type.is_tree else spec.parse(expand(value, scope))
                if spec.is_identity and name in twins:
                    called[name] = spec.parse(expand(twins[name], scope))
        for name, spec in cls.keys.items():
            if spec.required and name not in mapping.entries:
                report.error(f"{what} has no `{name}`", node.pos, f"add it. {spec.doc}")
        record = cls(mapping, values)
        record.written, record.translated, record.called = written, frozenset(twins), called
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


def key_of_twin(name: str, keys: Keys) -> Key[Any] | None:
    """The key `title` for `title_fr`."""
    spec = None if name in keys or name.endswith(_NO_LANGUAGES) else keys.get(original_of(name))
    return spec if spec and spec.translatable else None


def key_for(name: str, keys: Keys) -> Key[Any] | None:
    """The key of that name, or that it is a twin of."""
    return keys.get(name) or key_of_twin(name, keys)


def with_translations(node: Map, keys: Keys, language: str) -> tuple[Map, dict[str, Node]]:
    """The mapping with no twins, but for those that have taken their keys' places, and the language's twins by key."""
    others = [name for name in node.entries if "_" in name and key_of_twin(name, keys)]
    if not others:
        return node, {}
    filled = [name for name in others if not isinstance(value := node.entries[name], Scalar) or value.text]
    chosen = {stem: name for name, stem in pairs(filled, language) if stem in keys}
    standing = {stem: name for stem, name in chosen.items() if not keys[stem].is_identity}
    entries = {name: value for name, value in node.entries.items() if name not in others}
    for stem, name in standing.items():
        over, twin = keys[stem].over, node.entries[name]
        entries[stem] = over(twin, entries[stem]) if over and stem in entries else twin
    key_pos = node.key_pos | {stem: node.key_pos[name] for stem, name in standing.items()}
    return replace(node, entries=entries, key_pos=key_pos), {stem: node.entries[name] for stem, name in chosen.items()}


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
    if (stem := original_of(name)) and name.replace("_", "-") not in keys and not name.endswith(_NO_LANGUAGES):
        if stem in keys:
            return f"`{stem}` is the same in every language, so remove this"
        if meant := closest(stem, (other for other, spec in keys.items() if spec.translatable)):
            return f"did you mean '{meant}{name.removeprefix(stem)}'?"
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
