"""Carries a cell's formatting over to text that was made from it."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence

from cutsheet.text.styled import PLAIN, Span, Style, StyledText, spans_of

_LONGEST_COMPARED = 2_000  # characters; comparing takes their square


def styles_of(text: str) -> list[Style]:
    """That of each character."""
    return [span.style for span in spans_of(text) for _ in span.text]


def with_styles(text: str, styles: Sequence[Style]) -> str:
    """The text with a style for each character. Where all are plain, so is the text."""
    if all(style == PLAIN for style in styles):
        return str.__str__(text)
    runs = itertools.groupby(zip(text, styles, strict=True), lambda pair: pair[1])
    return StyledText(Span("".join(character for character, _ in run), style) for style, run in runs)


def stripped(text: str, characters: str | None = None) -> str:
    if not isinstance(text, StyledText):
        return text.strip(characters)
    start, kept = len(text) - len(text.lstrip(characters)), text.strip(characters)
    return with_styles(kept, styles_of(text)[start : start + len(kept)])


def formatted_like(result: str, cells: Iterable[StyledText]) -> str:
    """What a formula made of these cells, with the formatting of each that is still mostly there, in any case."""
    import difflib

    formats = styles_of(result)
    for cell in cells:
        if len(cell) + len(result) > _LONGEST_COMPARED:
            blocks = [(0, result.index(cell), len(cell))] if cell in result else []
        else:
            matcher = difflib.SequenceMatcher(None, _letters(cell), _letters(result), autojunk=False)
            blocks = list(matcher.get_matching_blocks())
        if cell in result or sum(size for _, _, size in blocks if size > 2) >= len(cell) / 2:
            own = styles_of(cell)
            for source, target, size in blocks:
                formats[target : target + size] = own[source : source + size]
    return with_styles(result, formats)


def _letters(text: str) -> list[str]:
    return [character.lower() for character in text]
