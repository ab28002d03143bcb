"""Values that print as they were typed, yet count and compare as numbers or as yes and no."""

import copy
import re
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, Self

from cutsheet.text.string_operations import in_place_of, separated
from cutsheet.text.styled import StyledText

_WHOLE = re.compile(r"[-+]?[0-9]{1,15}")
# A comma before exactly three digits could mark thousands, so that one stays text.
_DECIMAL = re.compile(r"[-+]?(?:[0-9]{0,15}\.[0-9]{1,20}|[0-9]{1,15},(?![0-9]{3}$)[0-9]{1,20}|0,[0-9]{3})")

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


class Spelled:
    """A number with its spelling: `007` prints as 007 and adds as 7."""

    text: str
    original: str | None = None  # the cell that it translates

    def standing_for(self, original: str) -> Self:
        twin = copy.copy(self)
        twin.original = original
        return twin

    def __str__(self) -> str:
        return str.__str__(self.text)

    def __eq__(self, other: object) -> bool:
        return self.text == other if isinstance(other, str) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return self.text != other if isinstance(other, str) else super().__ne__(other)

    def __hash__(self) -> int:
        return super().__hash__()

    def spelled(self, text: str) -> Self:
        self.text = text
        return self


class SpelledInt(Spelled, int):
    pass


class Decimal(Spelled, float):
    pass


class SelfTyped(str):
    """A cell whose value cannot be read from its text."""

    def typed(self) -> Any:
        raise NotImplementedError


class Flag(str):
    """`yes`, `no`, `true` or `false`: text, but with that truth."""

    text: str

    def __init__(self, text: str) -> None:
        self.text = text

    def __bool__(self) -> bool:
        return _FLAGS[self.lower()]

    def __eq__(self, other: object) -> bool:
        return bool(self) == other if isinstance(other, bool) else str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class Translated(str):
    """A cell's translation. It prints as that, but still equals its `original`, and names what the original names."""

    original: str
    written: Any  # the original as formulas take it, which may be a number, or yes or no
    is_alias = False  # whether a formula may call it by its translation too
    is_of_keywords = False  # whether nobody typed it, and only the names of its keywords were put in
    has_translation = True

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Translated):
            return self.original == other.original
        return str.__eq__(self, other) is True or self.original == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class _StyledTranslation(Translated, StyledText):
    pass


class TranslatedList(list[Any]):
    """One with more or fewer items than its original, so that they do not pair off."""

    has_translation = True

    def __init__(self, items: Iterable[Any], written: Iterable[Any]) -> None:
        super().__init__(items)
        self.written = list(written)


class Borrowed:
    """A table, or a row of one. Expressions pass it on and never copy it, so its size is no work of theirs."""

    has_translation: bool | None = None  # `originals` fills in these two when it first needs them
    written: Any = None


def translated(text: str, original: str | float) -> Translated:
    made = _StyledTranslation(text.spans) if isinstance(text, StyledText) else Translated(text)
    made.original = as_text(original)
    made.written = original if isinstance(original, int | float | Flag) else made.original
    return made


def typed(text: str) -> Any:
    """An unquoted YAML value or a spreadsheet cell."""
    if isinstance(text, SelfTyped):
        return text.typed()
    if len(text) > 40:
        return text
    number = text.replace("−", "-")
    if _WHOLE.fullmatch(number):
        return SpelledInt(int(number)).spelled(text)
    if _DECIMAL.fullmatch(number):
        return Decimal(float(number.replace(",", "."))).spelled(text)
    return Flag(text) if text.lower() in _FLAGS else text


def as_text(value: Any) -> str:
    """How a value prints."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Spelled):
        return str.__str__(value.text)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {as_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value)


def as_shown(value: Any) -> str:
    """How a value prints, with any formatting that its cell has."""
    if isinstance(value, list | tuple):
        return separated(map(as_shown, value), ", ")
    text = value.text if isinstance(value, Spelled | Flag) else value
    return text if isinstance(text, StyledText) else as_text(value)


def formatted_as(formula: str, result: Any) -> Any:
    """The result of a formula in a cell, with the formatting that the formula has there. A number stays a number."""
    text = in_place_of(formula, as_shown(result))
    if not isinstance(text, StyledText) or isinstance(result, bool):
        return result
    if isinstance(result, int | float):
        return (SpelledInt(result) if isinstance(result, int) else Decimal(result)).spelled(text)
    if isinstance(result, Flag):
        return Flag(text)
    if isinstance(result, Translated) and result.has_translation:
        return translated(text, result.written)
    return text if isinstance(result, str) else result


def size_of(value: Any, limit: int, inspect: Callable[[Any], None] | None = None) -> int:
    """Characters and items in a value, counted only as far as the limit. `inspect` sees what is neither."""
    total, waiting, borrowed = 0, [value], set[int]()
    while waiting and total <= limit:
        item = waiting.pop()
        if isinstance(item, str):
            total += len(item)
        elif isinstance(item, Borrowed) and id(item) not in borrowed:  # a second time, it could be printed twice
            borrowed.add(id(item))
        elif isinstance(item, list | tuple | dict):
            total += len(item)
            waiting += item.values() if isinstance(item, dict) else item
        elif inspect:
            inspect(item)
    return total


class RuleValues(dict[str, Any]):
    """A game's rules, or a group of them. Their `twins` can be read by name, but a loop passes over them."""

    def __init__(self, values: Mapping[str, Any] = {}) -> None:
        super().__init__(values)
        self.twins: dict[str, Any] = {}

    def __missing__(self, name: str) -> Any:
        return self.twins[name]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self.twins

    def get(self, name: str, default: Any = None) -> Any:
        return super().get(name, self.twins.get(name, default))


class ComponentFacts(dict[str, Any]):
    """`components`."""


class Facts(dict[str, Any]):
    """What Cutsheet tells a template. `withheld` says how to get each name that is known only on request."""

    withheld: Mapping[str, str] = MappingProxyType({})
