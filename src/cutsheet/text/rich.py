"""Rich markup: basic markup with styled spans, labelled icons, lists, rules and struck text."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from cutsheet.core.diagnostics import quoted
from cutsheet.text.marked import LineKind, Marked, MarkedText, Mistake
from cutsheet.text.markup import StarRun, Stars, parse_markup
from cutsheet.text.spans import Span
from cutsheet.text.styled import PLAIN, Style, StyledText

MAX_DEPTH = 20  # of spans within spans
ICON_TAG = r"\{(?P<icon>[^\s{}:\\]{1,80})(?:[ \xa0]+(?P<label>[^{}:\n\u2028]{1,20}?))? *\}"

_TYPED_BREAK = "\u2028"  # stands for `\n` or `<br>`, after which a list item goes on
_BREAKS = re.compile(r"(?P<escape>\\\\|\\<)|(?P<typed>\\n|<[bB][rR] ?/?>|[\x0b\u2028])|\r\n?|[\x85\u2029]")
_LINE_START = re.compile(
    r"(?P<indent>[ \t]*)(?:(?P<rule>-{3,}[ \t]*(?![^\n\u2028]))|(?P<marker>[-•]|[0-9]{1,3}\.)[ \t\xa0]+(?=\S))?"
)
_TOKEN = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|\{(?P<span>[^\s{}:][^{}:\n\u2028]{0,99}):[ \xa0]?"
    rf"|{ICON_TAG}"
    r"|(?P<stars>\*+)|(?P<tildes>~{2,})|(?P<stray>\{)|(?P<close>\})|(?P<newline>[\n\u2028])"
)
_NAME = re.compile(r"[^\s(]+(?:\([^)]*\))?(?: [0-9.]+%)?")  # a colour may have brackets and an opacity
_BOLD = Style(bold=True)
_PLAIN_BRACE = "write \\{ or \\} for a plain brace"


def read_markup(text: str, markup: str) -> MarkedText:
    """`markup` is `rich`, `basic` or `none`. It never raises: what is wrong is in the result's `mistakes`."""
    if markup == "rich":
        return _RichReader(text).read() if isinstance(text, StyledText) else _read_rich(text)
    if markup == "none" or not ("*" in text or "{" in text or "\\" in text):
        return MarkedText((Marked(str(text)),))
    return MarkedText(
        tuple([Marked(s.text, _BOLD if s.bold else PLAIN, s.italic, (), s.icon) for s in parse_markup(text)])
    )


@lru_cache(maxsize=512)
def _read_rich(text: str) -> MarkedText:
    return _RichReader(text).read()


def simple_spans(text: str, markup: str) -> list[Span]:
    """The text as a document can show it: without named styles, and with labels and list markers written out."""
    if markup == "basic":
        return parse_markup(text)
    pieces, blocks, _ = read_markup(text, markup)
    markers = (Span(f"{block.marker} " if block.marker else "") for block in blocks)
    spans = [next(markers, Span(""))]
    for piece in pieces:
        style = Span("", bool(piece.format.bold), piece.emphasis, bool(piece.format.strike))
        spans += [replace(style, text=f"{piece.label}\xa0")] if piece.label else []
        spans.append(replace(style, text=piece.text, icon=piece.icon))
        spans += [next(markers, Span(""))] if piece.text == "\n" else []
    return [span for span in spans if span.text]


def plain_words(text: str, markup: str = "rich") -> str:
    """The text without its markup. An icon is written as its name, after its label."""
    words, after_icon = "", False
    for span in simple_spans(text, markup):
        touches = (span.icon or after_icon) and words[-1:].isalnum() and span.text[:1].isalnum()
        words, after_icon = words + (" " if touches else "") + span.text, span.icon
    return words.replace("\xa0", " ")


def split_names(names: str) -> tuple[str, ...]:
    """The styles and colours in `bold teal 50%`."""
    return tuple(_NAME.findall(names))


class _Switch(NamedTuple):
    """A `~~`. It strikes if it finds a partner."""

    start: int


class _RichReader:
    def __init__(self, source: str) -> None:
        self._text, self._formats = _with_plain_breaks(source)
        self._stars = Stars(self._text)
        self._pieces: list[Marked | tuple[StarRun | _Switch, Marked]] = []  # marks come with their plain form
        self._blocks: list[LineKind] = []
        self._mistakes: list[Mistake] = []
        self._spans: list[tuple[int, tuple[str, ...]]] = []  # those that are open: where, and the names in force
        self._strike: _Switch | None = None  # that is open
        self._paired: set[_Switch] = set()

    def read(self) -> MarkedText:
        at = self._start_line(0)
        while token := _TOKEN.search(self._text, at):
            self._add_text(at, token.start())
            at = self._take(token)
        self._add_text(at, len(self._text))
        for start, _ in self._spans:
            self._mistake("the span {} is never closed", start, "end it with }")
        for start in (run.start for run in self._stars.waiting if self._text[run.start + run.plain].isalpha()):
            self._mistake("the emphasis {} is never closed", start, "end it with stars, or write \\* for a star", False)
        if self._strike:
            self._mistake("the strike {} is never closed", self._strike.start, "end it with ~~, or write \\~", False)
        return MarkedText(tuple(self._applied()), tuple(self._blocks), tuple(self._mistakes))

    def _take(self, token: re.Match[str]) -> int:
        """Returns where to read on."""
        start, end = token.span()
        if token["escaped"]:
            self._pieces.append(self._marked(token["escaped"], start + 1, escaped=True))
        elif token["span"]:
            if len(self._spans) == MAX_DEPTH:
                self._mistake(f"the span {{}} lies within {MAX_DEPTH} others", start, "close some of them first")
            self._spans.append((start, (*self._names, *split_names(token["span"]))[-3 * MAX_DEPTH :]))
        elif token["icon"]:
            self._pieces.append(self._marked(token["icon"], start)._replace(icon=True, label=token["label"] or ""))
        elif token["stars"]:
            self._pieces.append((self._stars.run(start, end), self._marked("*", start)))
        elif token["tildes"]:
            self._pieces.append((self._tildes(start, end), self._marked(token[0], start)))
        elif token["newline"]:
            self._pieces.append(self._marked("\n", start))
            return self._start_line(end)
        elif token["close"] and self._spans:
            self._spans.pop()
        else:
            self._stray_brace(start)
        return end

    def _stray_brace(self, at: int) -> None:
        if self._text[at] == "{":
            self._mistake("{} is neither an icon nor a span", at, f"write {{icon}} or {{style: words}}; {_PLAIN_BRACE}")
        elif not self._mistakes:  # else it most likely belongs to the brace that was wrong
            excerpt = re.split(r"[\n\u2028]", self._text[max(at - 20, 0) : at + 1])[-1]
            message = f"the brace at the end of {quoted(excerpt)} closes nothing"
            self._mistakes.append(Mistake(message, excerpt, f"start the span with {{style: , or {_PLAIN_BRACE}"))
        self._add_text(at, at + 1)

    def _tildes(self, start: int, end: int) -> _Switch:
        switch = _Switch(start)
        if end - start == 2 and self._strike and self._text[start - 1].strip():
            self._paired |= {self._strike, switch}
            self._strike = None
        elif end - start == 2 and not self._strike and self._text[end : end + 1].strip():
            self._strike = switch
        return switch

    def _start_line(self, at: int) -> int:
        """Notes what the line is, and returns where its words start."""
        match = _LINE_START.match(self._text, at)
        assert match
        depth = self._blocks[-1].depth if self._blocks else 0
        is_blank = not self._text[match.end() : match.end() + 1].strip()
        if match["rule"]:
            self._blocks.append(LineKind(rule=True))
        elif marker := match["marker"]:
            depth = min(1 + len(match["indent"].expandtabs(2)) // 2, depth + 1)
            self._blocks.append(LineKind(marker if marker[0].isdigit() else "•" if depth == 1 else "–", depth))
        elif depth and not is_blank and (match["indent"] or self._text[at - 1] == _TYPED_BREAK):
            self._blocks.append(LineKind(depth=depth))
        else:
            self._blocks.append(LineKind())
            return match.end() if is_blank or self._text[at - 1 : at] == _TYPED_BREAK else at
        return match.end()

    @property
    def _names(self) -> tuple[str, ...]:
        return self._spans[-1][1] if self._spans else ()

    def _marked(self, text: str, at: int, escaped: bool = False) -> Marked:
        return Marked(text, self._formats[at] if self._formats else PLAIN, names=self._names, escaped=escaped)

    def _add_text(self, start: int, end: int) -> None:
        for _, group in groupby(self._formats[start:end]):
            length = len(list(group))
            self._pieces.append(self._marked(self._text[start : start + length], start))
            start += length
        if start < end:
            self._pieces.append(self._marked(self._text[start:end], start))

    def _mistake(self, message: str, start: int, remedy: str, serious: bool = True) -> None:
        excerpt = re.split(r"[\n\u2028]", self._text[start : start + 30])[0]
        self._mistakes.append(Mistake(message.format(quoted(excerpt)), excerpt, remedy, serious))

    def _applied(self) -> list[Marked]:
        """The pieces, now that it is known which stars and tildes are marks."""
        pieces, bold, italic, strike = [], False, False, False
        for entry in self._pieces:
            mark, piece = (None, entry) if isinstance(entry, Marked) else entry
            if isinstance(mark, StarRun):
                bold, italic = bold ^ mark.switches_bold, italic ^ mark.switches_italic
                piece = piece._replace(text="*" * mark.plain)
            elif mark in self._paired:
                strike = not strike
                continue
            if piece.text:
                if bold or italic or strike:
                    form = piece.format._replace(bold=bold or piece.format.bold, strike=strike or piece.format.strike)
                    piece = piece._replace(format=form, emphasis=italic)
                pieces.append(piece)
        return pieces


def _with_plain_breaks(source: str) -> tuple[str, list[Style]]:
    """The text with one character for each line break, and the format of each character if a cell gave any."""
    formats = [span.style for span in source.spans for _ in span.text] if isinstance(source, StyledText) else []
    kept: list[Style] = []
    parts, at = [], 0
    for match in _BREAKS.finditer(source):
        if not match["escape"]:
            parts += [source[at : match.start()], _TYPED_BREAK if match["typed"] else "\n"]
            kept += formats[at : match.start() + 1]
            at = match.end()
    return "".join([*parts, source[at:]]), kept + formats[at:]
