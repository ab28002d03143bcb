"""Carries a cell's formatting over to text that was made from it."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence

from cutsheet.text.formatted import Format, Formatted

_PLAIN = Format()
_LONGEST_COMPARED = 2_000  # characters; comparing takes their square


def formats_of(text: str) -> list[Format]:
    """That of each character."""
    if not isinstance(text, Formatted):
        return [_PLAIN] * len(text)
    return [format for part, format in text.runs for _ in part]


def with_formats(text: str, formats: Sequence[Format]) -> str:
    """The text with a format for each character. Where all are plain, so is the text."""
    if all(format == _PLAIN for format in formats):
        return str.__str__(text)
    runs = itertools.groupby(zip(text, formats, strict=True), lambda pair: pair[1])
    return Formatted(("".join(character for character, _ in run), format) for format, run in runs)


def stripped(text: str, characters: str | None = None) -> str:
    if not isinstance(text, Formatted):
        return text.strip(characters)
    start, kept = len(text) - len(text.lstrip(characters)), text.strip(characters)
    return with_formats(kept, formats_of(text)[start : start + len(kept)])


def formatted_like(result: str, cells: Iterable[Formatted]) -> str:
    """What a formula made of these cells, with the formatting of each that is still mostly there, in any case."""
    import difflib

    formats = formats_of(result)
    for cell in cells:
        if len(cell) + len(result) > _LONGEST_COMPARED:
            blocks = [(0, result.index(cell), len(cell))] if cell in result else []
        else:
            matcher = difflib.SequenceMatcher(None, _letters(cell), _letters(result), autojunk=False)
            blocks = list(matcher.get_matching_blocks())
        if cell in result or sum(size for _, _, size in blocks if size > 2) >= len(cell) / 2:
            own = formats_of(cell)
            for source, target, size in blocks:
                formats[target : target + size] = own[source : source + size]
    return with_formats(result, formats)


def _letters(text: str) -> list[str]:
    return [character.lower() for character in text]
