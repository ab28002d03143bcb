"""Text with the formatting that a spreadsheet gave parts of it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple, Self


class Format(NamedTuple):
    """How some characters of a cell look. `color` is `#rrggbb`, or empty to leave it to the template."""

    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    script: Literal["", "super", "sub"] = ""
    color: str = ""


class Formatted(str):
    """It is its plain text to every formula and comparison. Only rich markup looks at `runs`."""

    runs: tuple[tuple[str, Format], ...]

    def __new__(cls, runs: Iterable[tuple[str, Format]]) -> Self:
        runs = tuple(runs)
        text = super().__new__(cls, "".join(part for part, _ in runs))
        text.runs = runs
        return text

    def __getnewargs__(self) -> tuple[tuple[tuple[str, Format], ...]]:  # type: ignore[override]
        return (self.runs,)


def joined(texts: Iterable[str]) -> str:
    """The texts end to end, with any formatting that they have."""
    texts = list(texts)
    if not any(isinstance(text, Formatted) for text in texts):
        return "".join(texts)
    return Formatted(
        run for text in texts for run in (text.runs if isinstance(text, Formatted) else [(text, Format())])
    )
