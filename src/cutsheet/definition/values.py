"""Values that print as they were typed, yet count and compare as numbers or as yes and no."""

import copy
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Self

from cutsheet.core.diagnostics import error, quoted
from cutsheet.text.string_operations import in_place_of, separated
from cutsheet.text.styled import StyledText

_WHOLE = re.compile(r"[-+]?[0-9]{1,15}")
# A comma before exactly three digits could mark thousands, so that one stays text.
_DECIMAL = re.compile(r"[-+]?(?:[0-9]{0,15}\.[0-9]{1,20}|[0-9]{1,15},(?![0-9]{3}$)[0-9]{1,20}|0,[0-9]{3})")
_STOPS = re.compile(r"(?:[\s_]|[-.:?!*](?!\d))+")
_UNIT = re.compile(r"(?<![^\W\d])(?:mm|cm|in|pt|px|fr)$|[%\"”″]$")
_LOOSE_ACCENT = re.compile("(?<=[\0-\u02ff\u1e00-\u1eff])[\u0300-\u036f]+")
MAX_LOOP = 10_000

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


class _Spelled:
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


class SpelledInt(_Spelled, int):
    pass


class Decimal(_Spelled, float):
    pass


class Formatted(_Spelled):
    """A number that a workbook displays as `$1,500`, `(2)` or `25%`. It counts as the workbook's number. To all that is
    done with text it is what is displayed, and so it is true even if it is 0. It equals its `original` too."""

    def __eq__(self, other: object) -> bool:
        return (isinstance(other, str) and other == self.original) or super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self.text)

    def __contains__(self, part: str) -> bool:
        return part in self.text


class _FormattedInt(Formatted, int):
    pass


class _FormattedDecimal(Formatted, float):
    pass


class DisplayedNumber(str):
    """The text of a `Formatted` number, which `typed` reads as that number."""

    number: float


class _StyledDisplayedNumber(DisplayedNumber, StyledText):
    pass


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


def untranslated(value: Any) -> Any:
    """The value with originals in the place of any translations in it."""
    if isinstance(value, list):
        return list(map(untranslated, value))
    if isinstance(value, dict):
        return {key: untranslated(item) for key, item in value.items()}
    return value.original if isinstance(value, Translated) else value


def holds_translation(value: Any) -> bool:
    if isinstance(value, list | dict) and not isinstance(value, Borrowed):
        return any(map(holds_translation, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Translated)


def displaying(number: float, text: str) -> str:
    """A workbook's cell. One that reads as its number, however rounded, stays plain: it counts as what it prints."""
    read = typed(text := _bare(text))
    if isinstance(read, Flag) or not abs(number) < 1e15:
        return text
    if isinstance(read, int | float) and abs(read - number) <= 0.501 / 10 ** len(re.sub(r"^[^.,]*.?", "", text)):
        return text
    made = _StyledDisplayedNumber(text.spans) if isinstance(text, StyledText) else DisplayedNumber(text)
    made.number = float(f"{number:.15g}")  # the digits that a spreadsheet keeps
    return made


def _bare(text: str) -> str:
    return StyledText(text.spans) if isinstance(text, StyledText) else str.__str__(text)


def typed(text: str) -> Any:
    """An unquoted YAML value or a spreadsheet cell."""
    if isinstance(text, DisplayedNumber):
        made = _FormattedInt(text.number) if text.number.is_integer() else _FormattedDecimal(text.number)
        return made.spelled(_bare(text))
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
    if isinstance(value, _Spelled):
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
    text = value.text if isinstance(value, _Spelled | Flag) else value
    return text if isinstance(text, StyledText) else as_text(value)


def as_displayed(value: Any) -> Any:
    """For what is done with text: a `Formatted` number is its text, and any other value is itself."""
    return as_shown(value) if isinstance(value, Formatted) else value


def as_figures(value: Any) -> str:
    """For what is read as a number or a length. A `Formatted` number loses its format, but for a unit such as `%`."""
    if isinstance(value, _WithFigures):
        return value.figures
    if not isinstance(value, Formatted):
        return as_text(value)
    unit = found[0] if (found := _UNIT.search(as_text(value).removesuffix(")"))) else ""
    return as_text(unformatted(value) * (100 if unit == "%" else 1)) + unit


def unformatted(value: Any) -> Any:
    return value.real if isinstance(value, _FormattedInt | _FormattedDecimal) else value


class _WithFigures(str):
    figures: str


class _StyledWithFigures(_WithFigures, StyledText):
    pass


def with_figures(text: str, figures: str) -> str:
    """Text that has a `Formatted` number in it. `${x}mm` prints as `1,200mm`, and its `figures` are `1200mm`."""
    made = _StyledWithFigures(text.spans) if isinstance(text, StyledText) else _WithFigures(text)
    made.figures = figures
    return made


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


def sequence(value: Any) -> list[Any]:
    """What a loop runs over: a list, a mapping's keys, `3..7`, or a number n for 1 to n."""
    if isinstance(value, list | tuple | dict):
        return list(value)
    text = as_figures(value).strip()
    if not (span := re.fullmatch(r"(?:(-?[0-9]{1,15}) *\.\. *)?(-?[0-9]{1,15})|", text)):
        raise error(f"cannot loop over {quoted(text)}", remedy="give a list, a number, or a range such as 1..6")
    numbers = range(int(span[1] or 1), int(span[2] or 0) + 1)
    if len(numbers) > MAX_LOOP:
        raise error(f"a loop of {len(numbers):,} steps is too long", remedy=f"keep it to {MAX_LOOP:,}")
    return list(numbers)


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


@lru_cache(maxsize=4096)
def column_name(header: str) -> str:
    """What templates call a column: `Flavour Text` is `$flavour_text`."""
    return _words(unicodedata.normalize("NFC", header), "_") or header.strip()


def is_mark(character: str) -> bool:
    """Such as a vowel sign, which is part of its word, though `\\w` does not match it."""
    return unicodedata.category(character) in ("Mn", "Mc") and "VARIATION" not in unicodedata.name(character)


def _words(text: str, gap: str) -> str:
    """In small letters, with the marks on them."""
    if text.isascii():
        return re.sub(r"[\W_]+", gap, text.lower()).strip(gap)
    letters = [gap]
    for each in text:
        letters.append(each if letters[-1] != gap and is_mark(each) else re.sub(r"[\W_]", gap, each.casefold()))
    return gap.join(filter(None, "".join(letters).split(gap)))


def garbled_headers(headers: Iterable[str]) -> dict[str, str]:
    """By column, those that lose more in its name than capitals and stops: a unit or a sign."""
    as_typed = {column_name(header): " ".join(header.split()).rstrip(": ") for header in headers}
    garbled = {
        name: text for name, text in as_typed.items() if _STOPS.sub("_", text.lower()).strip("_") not in ("", name)
    }
    for name, text in garbled.items():
        stem, _, number = text.rpartition(" ")  # a spreadsheet's second header with the same name was given a number
        if number.isdecimal() and as_typed.get(column_name(stem), stem) != stem:
            garbled[name] = stem
    return garbled


@lru_cache(maxsize=256)
def near_misses(written: tuple[str, ...], known: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each written name that is one slip of the fingers from a known name that was not written, with that name."""

    def shortened(name: str) -> list[str]:
        return [name[:at] + name[at + 1 :] for at in range(len(name) + 1)] if 4 <= len(name) <= 30 else []

    near = {short: name for name in sorted(set(known) - set(written)) for short in shortened(name)}
    strays = sorted(set(written) - set(known)) if near else []
    return list({name: near[short] for name in strays for short in shortened(name) if short in near}.items())


def slug(text: str) -> str:
    """An accent that is typed apart from its Latin letter leaves a gap, as users' ids have it."""
    text = _LOOSE_ACCENT.sub("-", text[:200])
    return _words(unicodedata.normalize("NFC", text) if any(map(is_mark, text)) else text, "-")[:40].rstrip("-")
