"""A workbook's numbers that have a format: they print as the workbook displays them, and count as it stores them."""

import re
from typing import Any

from cutsheet.definition.values import Flag, SelfTyped, Spelled, as_shown, as_text, typed
from cutsheet.text.styled import StyledText

_UNIT = re.compile(r"(?<![^\W\d])(?:mm|cm|in|pt|px|fr)$|[%\"”″]$")


class Formatted(Spelled):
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


class DisplayedNumber(SelfTyped):
    """The text of a `Formatted` number, which `typed` reads as that number."""

    number: float

    def typed(self) -> Formatted:
        made = _FormattedInt(self.number) if self.number.is_integer() else _FormattedDecimal(self.number)
        return made.spelled(_bare(self))


class _StyledDisplayedNumber(DisplayedNumber, StyledText):
    pass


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
