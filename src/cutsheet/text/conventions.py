"""What a game does to all its text without markup: keywords take a style, signs become icons, quotes curl."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from cutsheet.core.messages import language_tag
from cutsheet.text.styled import ICON, Icon, Span

_UNSPACED = (("\u0e00", "\u0eff"), ("\u1780", "\u17ff"), ("\u2e80", "\ud7ff"), ("\uff00", "\uffef"))
_ADDRESS = re.compile(r"://|\w@\w|\bwww\.|\w\.[a-z]{2,6}(?:/|\W{0,3}$)")  # of a page, a mailbox or a file
_EMOJI_STYLE, _JOINER = "\ufe0f", "\u200d"

_QUOTES = {
    ("„", "“", "‚", "‘"): "de cs sk sl bg et is lt",
    ("«", "»", "‹", "›"): "de-ch",
    ("«\xa0", "\xa0»", "“", "”"): "fr",
    ("«", "»", "“", "”"): "es it ca el pt-pt eu gl",
    ("«", "»", "„", "“"): "ru uk be",
    ("«", "»", "‘", "’"): "no nb nn",
    ("„", "”", "‚", "’"): "pl hu ro hr",
    ("”", "”", "’", "’"): "sv fi he",
    ("»", "«", "›", "‹"): "da",
    ("「", "」", "『", "』"): "ja zh-tw zh-hant",
}
_QUOTES_OF = {language: marks for marks, languages in _QUOTES.items() for language in languages.split()}
# A pair hugs what it quotes. What is left is an apostrophe, or after a digit a sign for feet or inches.
_DOUBLE = r'(?<![A-Za-z0-9])(")(?=\S)[^"]*?(?<=\S)(")'
_SINGLE = r"(?<!\w)(')(?=\S)(?:[^']|(?<=\w)'(?=\w))*?(?<=\S)(')(?!\w)"
_APOSTROPHE = r"(?<![0-9])'|'(?=\w)"


def with_keywords(
    spans: Sequence[Span], keywords: Mapping[str, tuple[str, ...]], in_addresses: bool = True
) -> list[Span]:
    """Each keyword that stands as a whole word takes its styles, outside those of the spans that it lies in."""

    def styled(span: Span, keyword: str) -> Span:
        return span._replace(names=(*styles[_plainly(keyword)], *span.names))

    styles, spans = {_plainly(word): names for word, names in keywords.items()}, composed(spans)
    text = flat_text(spans)
    if not in_addresses:
        text = re.sub(r"\S+", lambda word: ICON * len(word[0]) if _ADDRESS.search(word[0]) else word[0], text)
    return _rewritten(spans, _whole_words(text, tuple(styles)), styled)


def keywords_in(text: str, keywords: Collection[str]) -> Iterator[tuple[str, re.Match[str]]]:
    """Each of the keywords wherever it stands as a whole word."""
    written = {_plainly(word): word for word in keywords}
    return ((written[_plainly(match[0])], match) for match in _whole_words(text, tuple(written)))


def composed(spans: Sequence[Span]) -> list[Span]:
    """With each letter and its accent as one character, as keywords have them."""
    return [s if s.text.isascii() else s._replace(text=unicodedata.normalize("NFC", s.text)) for s in spans]


def with_icons(spans: Sequence[Span], signs: Collection[str]) -> list[Span]:
    """Each of the `signs`, such as an emoji, becomes the icon that has it for its name."""
    if not signs:
        return list(spans)
    names = {name.replace(_EMOJI_STYLE, ""): name for name in signs}

    def icon(span: Span, found: str) -> Span:
        if span.text != found or span.escaped or span.icon:
            return span
        return span._replace(text=ICON, icon=Icon(names[found.replace(_EMOJI_STYLE, "")]))

    return _rewritten(spans, _sequences(tuple(names)).finditer(flat_text(spans)), icon)


def with_quotes(spans: Sequence[Span], language: str) -> list[Span]:
    """Straight quotes become those of the language."""
    flat = "".join([ICON * len(span.text) if span.escaped else span.text for span in spans])
    if '"' not in flat and "'" not in flat:
        return list(spans)
    marks = quotation_marks(language)
    curled = {match.start(): "’" for match in re.finditer(_APOSTROPHE, flat)}
    for pattern, (opening, closing) in ((_DOUBLE, marks[:2]), (_SINGLE, marks[2:])):
        for match in re.finditer(pattern, flat):
            curled |= {match.start(1): opening, match.start(2): closing}
    result, at = [], 0
    for span in spans:
        result.append(span._replace(text="".join(curled.get(i, c) for i, c in enumerate(span.text, at))))
        at += len(span.text)
    return result


def quotation_marks(language: str) -> tuple[str, str, str, str]:
    """Opening and closing, and then the same for a quotation within another."""
    tag = language_tag(language)
    return _QUOTES_OF.get(tag) or _QUOTES_OF.get(tag.partition("-")[0], ("“", "”", "‘", "’"))


def is_character(name: str) -> bool:
    """Whether an icon's name is a sign that stands for it in text, and not a word or a number."""
    return bool(name.strip()) and not re.fullmatch(r"[-+]?[0-9./]+", name) and not any(map(str.isalpha, name))


def flat_text(spans: Iterable[Span]) -> str:
    return "".join([span.text for span in spans])


def _rewritten(
    spans: Sequence[Span], matches: Iterable[re.Match[str]], change: Callable[[Span, str], Span]
) -> list[Span]:
    """The spans, cut where matches in their flat text start and end. `change` makes those within a match."""
    waiting, result, at = list(matches)[::-1], [], 0
    if not waiting:
        return list(spans)
    for span in spans:
        start, end = at, at + len(span.text)
        while at < end:
            first, last = waiting[-1].span() if waiting else (end, end)
            inside = first <= at
            stop = min(end, last if inside else first)
            part = span._replace(text=span.text[at - start : stop - start])
            result.append(change(part, waiting[-1][0]) if inside else part)
            if inside and stop == last:
                waiting.pop()
            at = stop
    return result


def _whole_words(text: str, words: tuple[str, ...]) -> Iterator[re.Match[str]]:
    """The longest of the words at each place where one stands whole."""
    at, pattern = 0, _any_of(words)
    while words and (match := pattern.search(text, at)):
        start, at = match.start(), match.start() + 1
        while match and _touch(text, match.end()):  # `First Strikes` may still start with the keyword `First`
            match = pattern.match(text, start, match.end() - 1)
        if match and not _touch(text, start):
            yield match
            at = match.end()


def _touch(text: str, at: int) -> bool:
    """Whether the characters on both sides of a place are of one word. In Chinese and its like, there is no telling."""
    return 0 < at < len(text) and all(
        (c.isalnum() or c in "_\xad" or unicodedata.category(c)[0] == "M")
        and not any(low <= c <= high for low, high in _UNSPACED)
        for c in text[at - 1 : at + 1]
    )


@lru_cache(maxsize=16)
def _any_of(words: tuple[str, ...]) -> re.Pattern[str]:
    """Each however its spaces, apostrophes and soft hyphens were typed."""
    alike = {" ": r"[^\S\n]+", "'": "['’]"}
    patterns = (
        "\xad?".join(alike.get(c) or re.escape(c) for c in word) for word in sorted(words, key=len, reverse=True)
    )
    return re.compile("|".join(patterns))


@lru_cache(maxsize=1024)
def _plainly(keyword: str) -> str:
    return " ".join(keyword.replace("’", "'").replace("\xad", "").split())


@lru_cache(maxsize=64)
def _sequences(names: tuple[str, ...]) -> re.Pattern[str]:
    """Keyboards differ in whether they add the selector for emoji style. A part of a joined emoji is left alone."""
    patterns = ("".join(f"{re.escape(c)}{_EMOJI_STYLE}?+" for c in n) for n in sorted(names, key=len, reverse=True))
    return re.compile(f"(?<!{_JOINER})(?:{'|'.join(patterns)})(?!{_JOINER})")
