"""Reminder text: what a keyword means, in brackets after it."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from cutsheet.text.conventions import composed, flat_text, keywords_in
from cutsheet.text.markup import ParsedText
from cutsheet.text.styled import ICON, Span

STYLE = "reminder"

_SPACE = r"[^\S\n]"
_TERM = r"(?:\d+(?:[.,/dD]\d+)?%?|[XYZ])(?![A-Za-z\d])"
_NUMBER = rf"(?:[-+−]?{_TERM}(?:[-–−+×/〜～]{_TERM}){{0,4}}(?:\+(?!\w))?|{ICON}+)"  # 2, 1-3, 1d6+1, 4+
_NUMBER_AFTER = re.compile(rf"{_SPACE}*(?:[:：—–]{_SPACE}*)?(?:({_NUMBER})|[(（]({_NUMBER})[)）])")
_NUMBER_BEFORE = re.compile(rf"(?<![\w.,/])({_NUMBER}){_SPACE}*\Z")
_CLAUSE_END = re.compile(rf"{_SPACE}*(?:[\n.,;:!?。、，；：！？،؛(（]|\Z)")
_REST_OF_WORD = re.compile(r"""(?:[-'’][^\W\d]+)*(?:["'”’」』]|\xa0?»)?""")
_BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_STOP, _ENDED = re.compile(r"\.(?![.\w])|。"), re.compile(r"[.!?。][)）]$")
_WIDE = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uff60]")  # Chinese and Japanese have brackets of their own
_REACH = 24  # characters before a keyword in which its number may start


class Mention(NamedTuple):
    form: str
    start: int
    end: int


class Explained(NamedTuple):
    """A keyword that has a reminder."""

    word: str
    takes_number: bool


class _Place(NamedTuple):
    at: int
    number: tuple[int, int] | None


def mentions(spans: Sequence[Span], forms: Collection[str]) -> Iterator[Mention]:
    """The keywords in a text that are no part of a reminder. Their places are in the `composed` text."""
    spans = composed(spans)
    text = "".join("\n" * len(span.text) if STYLE in span.names else span.text for span in spans)
    return (Mention(form, *match.span()) for form, match in keywords_in(text, forms))


def with_reminders(
    spans: Sequence[Span], forms: Mapping[str, Explained | None], reminder: Callable[[str, str], ParsedText]
) -> list[Span]:
    """Each keyword is explained once, or once for each of its numbers. `reminder` is given its word, and its number as
    markup if that is wanted."""
    spans = composed(spans)
    letters = [span._replace(text=letter) for span in spans for letter in span.text]
    text = flat_text(spans)
    aside = {at for match in _BRACKETS.finditer(text) for at in range(*match.span())}
    places: dict[str, dict[str, int]] = {}  # by word, and then by number
    explained = set[str]()
    for mention in mentions(spans, forms):
        if (keyword := forms[mention.form]) is None or mention.start in aside:
            continue
        place = _place(text, mention, keyword.takes_number)
        if _has_reminder(letters, place.at):
            explained.add(keyword.word)
        else:
            number = _markup(letters[slice(*place.number)]) if place.number else ""
            places.setdefault(keyword.word, {}).setdefault(number, place.at)
    added: dict[int, list[Span]] = {}
    for word, numbers in places.items():
        for number, at in numbers.items():
            if word not in explained and (number or len(numbers) == 1):
                added.setdefault(at, []).extend(_bracketed(reminder(word, number), letters[at - 1 : at + 1]))
    stops = {at for at, reminder in added.items() if _STOP.match(text, at) and _ENDED.search(flat_text(reminder))}
    return list(_with_added(spans, added, stops))


def _place(text: str, mention: Mention, takes_number: bool) -> _Place:
    """A number is the keyword's if its reminder takes one, or if the clause ends there, unlike `Guard 2 allies`."""
    end, number = mention.end, None
    if (after := _NUMBER_AFTER.match(text, end)) and (takes_number or _CLAUSE_END.match(text, after.end())):
        end, number = after.end(), after.span(1 if after[1] else 2)
    elif before := _NUMBER_BEFORE.search(text, max(mention.start - _REACH, 0), mention.start):
        number = before.span(1)
    rest = _REST_OF_WORD.match(text, end)
    return _Place(rest.end() if rest else end, number if takes_number else None)


def _has_reminder(letters: Sequence[Span], at: int) -> bool:
    """Whether the text goes on with one that was typed there."""
    following = next((letter for letter in letters[at : at + 4] if letter.text not in " \xa0.。"), None)
    return following is not None and (
        STYLE in following.names or (following.text in "(（" and following.style.is_italic)
    )


def _markup(letters: Sequence[Span]) -> str:
    return "".join(f"{{{s.icon.name} {s.icon.label}".rstrip() + "}" if s.icon else s.text for s in letters)


def _bracketed(reminder: ParsedText, neighbours: Sequence[Span]) -> list[Span]:
    """On one line, and within the styles that the letters on both sides of it have."""
    spans = [span._replace(text=re.sub(r"[\r\n\u2028]+", " ", span.text)) for span in reminder.with_markers()]
    words = flat_text(spans).strip()
    if not words:
        return []
    is_wide = bool(_WIDE.search(words))
    if not _BRACKETS.fullmatch(words):
        spans = [Span("（" if is_wide else "("), *spans, Span("）" if is_wide else ")")]
    before, after = neighbours[0].names, neighbours[1].names if neighbours[1:] else ()
    outer = tuple(name for name, _ in takewhile(lambda pair: pair[0] == pair[1], zip(before, after, strict=False)))
    spans = [span._replace(names=(*outer, STYLE, *span.names)) for span in spans]
    return spans if is_wide else [Span(" ", names=outer), *spans]


def _with_added(spans: Sequence[Span], added: Mapping[int, Sequence[Span]], stops: Collection[int]) -> Iterator[Span]:
    """A reminder's own full stop ends the sentence, so those at `stops` are left out."""
    start = 0
    for span in spans:
        cut = int(start in stops)
        for at in sorted(at - start for at in added if start < at <= start + len(span.text)):
            if cut < at:
                yield span._replace(text=span.text[cut:at])
            yield from added[start + at]
            cut = at + (start + at in stops)
        if cut < len(span.text):
            yield span._replace(text=span.text[cut:])
        start += len(span.text)
