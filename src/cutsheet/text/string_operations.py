"""Python's operations on strings, for text with styles: each character keeps the style that it had."""

import itertools
import re
from collections.abc import Callable, Iterable, Sequence

from cutsheet.text.styled import PLAIN, Span, Style, StyledText, joined, spans_of

_CONVERSION = re.compile(r"%([-+ #0]*)\d*(?:\.(\d*))?[hlL]?(.)", re.DOTALL)  # its flags, precision and type


def styles_of(text: str) -> list[Style]:
    """That of each character."""
    return [span.style for span in spans_of(text) for _ in span.text]


def _with_styles(text: str, styles: Sequence[Style]) -> str:
    """The text with a style for each character. Where all are plain, so is the text."""
    if all(style == PLAIN for style in styles):
        return str.__str__(text)
    runs = itertools.groupby(zip(text, styles, strict=True), lambda pair: pair[1])
    return StyledText(Span("".join(character for character, _ in run), style) for style, run in runs)


def in_place_of(old: str, new: str) -> str:
    """The new text takes the style that the old starts in, where it has none of its own."""
    if not (old and isinstance(old, StyledText)):
        return new
    around = styles_of(old)[0]
    return _with_styles(new, [around if own == PLAIN else own for own in styles_of(new)])


def slicer(text: str) -> Callable[[slice], str]:
    """A function that takes slices of the text, each in a time that follows its own length."""
    if not isinstance(text, StyledText):
        return text.__getitem__
    styles = styles_of(text)
    return lambda part: _with_styles(text[part], styles[part])


def characters(text: str) -> list[str]:
    part = slicer(text)
    return [part(slice(at, at + 1)) for at in range(len(text))]


def stripped(text: str, chars: str | None = None) -> str:
    if not isinstance(text, StyledText):
        return text.strip(chars)
    return slicer(text)(slice(len(text) - len(text.lstrip(chars)), len(text.rstrip(chars))))


def split(text: str, sep: str | None = None, maxsplit: int = -1) -> list[str]:
    part, words, end = slicer(text), [], 0
    for word in text.split(sep, maxsplit):
        start = end if sep else text.index(word, end)  # only spaces lie between
        words.append(part(slice(start, start + len(word))))
        end = start + len(word) + len(sep or "")
    return words


def separated(texts: Iterable[str], separator: str) -> str:
    return joined([part for text in texts for part in (separator, text)][1:])


def replaced(text: str, old: str, new: str) -> str:
    if not (isinstance(text, StyledText) or isinstance(new, StyledText)):
        return text.replace(old, new)
    return _substituted(text, re.finditer(re.escape(old), text), lambda _: new)


def interpolated(pattern: str, values: Sequence[object], shown: Callable[[object], str]) -> str:
    """`pattern % values`, where `shown` gives a value's own text with its styles."""
    plain, waiting = pattern % tuple(values), iter(values)
    if not any(isinstance(text, StyledText) for text in (pattern, *map(shown, values))):
        return plain

    def convert(conversion: re.Match[str]) -> str:
        flags, precision, kind = conversion.groups()
        if kind == "%":
            return "%"
        value = next(waiting)
        text, own = conversion[0] % (value,), shown(value)
        if kind != "s" or not isinstance(own, StyledText):
            return in_place_of(own, text)
        kept = slicer(own)(slice(None if precision is None else int(precision or 0)))
        padding = " " * (len(text) - len(kept))
        return joined([kept, padding] if "-" in flags else [padding, kept])

    return _substituted(pattern, _CONVERSION.finditer(pattern), convert)


def _substituted(text: str, matches: Iterable[re.Match[str]], new: Callable[[re.Match[str]], str]) -> str:
    part, pieces, end = slicer(text), [], 0
    for match in matches:
        pieces += [part(slice(end, match.start())), in_place_of(part(slice(*match.span())), new(match))]
        end = match.end()
    return joined([*pieces, part(slice(end, None))])


def recased(text: str, change: Callable[[str], str]) -> str:
    """A change of case may make two letters of one, as SS of ß. Only the letter before can bear on that."""
    styles, before = list[Style](), ""
    for span in spans_of(text):
        styles += [span.style] * (len(change(before + span.text)) - len(change(before)))
        before = span.text[-1:] or before
    return _with_styles(change(text), styles)
