"""The little markup that text has: `**bold**`, `*italic*` and `{icon}`. Everything else is plain."""

from __future__ import annotations

import re

from cutsheet.text.spans import Span

_TOKEN = re.compile(r"\\([*{}])|\{(\w[\w.+-]{0,79})\}|(\*+)")


def parse_markup(text: str) -> list[Span]:
    """Stars mark emphasis only in pairs that hug their words, so `2 * 3`, `2*3*4` and `Attack*` stay as typed."""
    pieces: list[Span | list[str]] = []  # a list is a run of stars: each is "*", or "b" or "i" once it is paired
    waiting: list[list[str]] = []
    at = 0
    for token in _TOKEN.finditer(text):
        pieces.append(Span(text[at : token.start()]))
        at = token.end()
        if token[3] is None:
            pieces.append(Span(token[1] or token[2], icon=token[1] is None))
            continue
        stars = list(token[3])
        pieces.append(stars)
        before, after = text[token.start() - 1 : token.start()], text[at : at + 1]
        if len(stars) > 3 or (len(stars) == 1 and _joins_words(before, after)):
            continue
        if before.strip():
            _pair(waiting, stars)
        if after.strip() and "*" in stars and not (len(stars) == 1 and before.isascii() and before.isalnum()):
            waiting.append(stars)
    return _apply([*pieces, Span(text[at:])])


def _joins_words(before: str, after: str) -> bool:
    return bool(before and after) and (before + after).isascii() and (before + after).isalnum()


def _pair(waiting: list[list[str]], closing: list[str]) -> None:
    while waiting and "*" in closing:
        opening = waiting[-1]
        width = 2 if opening.count("*") >= 2 and closing.count("*") >= 2 else 1
        for stars in (opening, closing):
            for mark in ("b", "") if width == 2 else ("i",):
                stars[stars.index("*")] = mark
        if "*" not in opening:
            waiting.pop()


def _apply(pieces: list[Span | list[str]]) -> list[Span]:
    spans, bold, italic = [], False, False
    for piece in pieces:
        if isinstance(piece, list):
            bold, italic = bold ^ bool(piece.count("b") % 2), italic ^ bool(piece.count("i") % 2)
            piece = Span("*" * piece.count("*"))
        if piece.text:
            spans.append(Span(piece.text, bold, italic, icon=piece.icon) if bold or italic else piece)
    return spans
