"""A translated value and its original, which is asked for in two ways.

`in_own_language` is what a formula goes by: the value as it is in a game that is not translated, tables and all.
`as_named` is what a value names, such as a row, a style or a file. That is mostly the same, but it is always text, a
twin that names a picture of its own keeps that, and an id gives its former one.
"""

import copy
from typing import Any

from cutsheet.definition.values import (
    Borrowed,
    Decimal,
    Flag,
    SpelledInt,
    Translated,
    TranslatedList,
    as_text,
    translated,
)

_PLAIN = frozenset({str, int, float, bool, SpelledInt, Decimal, Flag})
_HOLDERS = (list, tuple, dict)


class _Aliased(str):
    """An original that also equals its translation, so that a twin's formula can say `type == 'Einheit'`."""

    alias: str

    def __eq__(self, other: object) -> bool:
        return str.__eq__(self, other) is True or (type(other) is str and other == self.alias)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def is_translated(value: Any) -> bool:
    """Whether it is a translation or has one within it, however deep. A table is looked through only once."""
    if type(value) in _PLAIN:
        return False
    if not isinstance(value, _HOLDERS) or type(value) is TranslatedList:
        return hasattr(type(value), "has_translation") and value.has_translation
    if not isinstance(value, Borrowed):
        return _has_translation(value)
    if value.has_translation is None:
        value.has_translation = _has_translation(value)
    return value.has_translation


def _has_translation(value: list[Any] | tuple[Any, ...] | dict[Any, Any]) -> bool:
    items = [*value, *value.values()] if isinstance(value, dict) else value
    return not _PLAIN.issuperset(map(type, items)) and any(map(is_translated, items))


def in_own_language(value: Any) -> Any:
    """What the value is in the game's own language."""
    if not is_translated(value):
        return value
    if isinstance(value, Translated) and value.is_alias and type(value.written) is str:
        aliased = _Aliased(value.written)
        aliased.alias = str.__str__(value)
        return aliased
    if isinstance(value, Translated | TranslatedList):
        return value.written
    if not isinstance(value, Borrowed):
        return _with_originals(value)
    if value.written is None:
        value.written = _with_originals(value)
        value.written.has_translation = False
    return value.written


def _with_originals(value: Any) -> Any:
    if isinstance(value, dict):
        made = copy.copy(value)
        made.clear()
        made.update((in_own_language(key), in_own_language(item)) for key, item in value.items())
        return made
    if hasattr(value, "with_rows"):
        return value.with_rows(map(in_own_language, value))
    if type(value) is tuple:
        return tuple(map(in_own_language, value))
    return list(map(in_own_language, value)) if isinstance(value, list) else value


def has_other_name(value: Any) -> bool:
    """Whether anything in it may name something other than what it prints. A table or its row names nothing."""
    if isinstance(value, list | dict) and not isinstance(value, Borrowed):
        return any(map(has_other_name, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Translated)


def as_named(value: Any) -> Any:
    """The value with what each translation in it names, in the place of what that prints."""
    if isinstance(value, list):
        return list(map(as_named, value))
    if isinstance(value, dict):
        return {key: as_named(item) for key, item in value.items()}
    return value.original if isinstance(value, Translated) else value


def paired(shown: Any, original: Any) -> Any:
    """One result from those of both languages. It prints as `shown`, unless it is a number or a truth."""
    if isinstance(shown, Borrowed) or (isinstance(shown, Translated) and in_own_language(shown) == original):
        return shown
    if isinstance(shown, str) and isinstance(original, str):
        return (
            shown if as_text(shown) == as_text(original) and not is_translated(shown) else translated(shown, original)
        )
    if isinstance(shown, list | tuple) and isinstance(original, list | tuple):
        if len(shown) != len(original):
            return TranslatedList(shown, original)
        return (tuple if isinstance(shown, tuple) else list)(map(paired, shown, original))
    return shown if isinstance(shown, dict) else original
