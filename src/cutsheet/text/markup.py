"""Reads markup. Basic markup is `**bold**`, `*italic*` and `{icon}`. Rich markup adds styled spans, labelled icons,
lists, rules, struck text and the formatting of cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from cutsheet.core.diagnostics import quoted
from cutsheet.text.styled import ICON, PLAIN, Icon, Span, Style, StyledText

MAX_DEPTH = 20  # of spans within spans
SPAN_TAG = r"\{(?P<span>[^\s{}:][^{}:\n\u2028]{0,99}):[ \xa0]?"
ICON_TAG = r"\{(?P<icon>[^\s{}:\\]{1,80})(?:[ \xa0]+(?P<label>[^{}:\n\u2028]{1,20}?))? *\}"
RICH_TAG = re.compile(f"{SPAN_TAG}|{ICON_TAG}")

_TYPED_BREAK = "\u2028"  # stands for `\n` or `<br>`, after which a list item goes on
_BREAKS = re.compile(r"(?P<escape>\\\\|\\<)|(?P<typed>\\n|<[bB][rR] ?/?>|[\x0b\u2028])|\r\n?|[\x85\u2029]")
_LINE_START = re.compile(
    r"(?P<indent>[ \t]*)(?:(?P<rule>-{3,}[ \t]*(?![^\n\u2028]))|(?P<marker>[-•]|[0-9]{1,3}\.)[ \t\xa0]+(?=\S))?"
)
_BASIC_TOKEN = re.compile(r"\\(?P<escaped>[*{}])|\{(?P<icon>\w[\w.+-]{0,79})\}|(?P<stars>\*+)")
_RICH_TOKEN = re.compile(
    rf"\\(?P<escaped>[!-/:-@\[-`{{-~])|{SPAN_TAG}|{ICON_TAG}"
    r"|(?P<stars>\*+)|(?P<tildes>~{2,})|(?P<stray>\{)|(?P<close>\})|(?P<newline>[\n\u2028])"
)
_NAME = re.compile(r"[^\s(]+(?:\([^)]*\))?(?: [0-9.]+%)?")  # a colour may have brackets and an opacity
_PLAIN_BRACE = "write \\{ or \\} for a plain brace"
# Statistics in which a star stands for a number: `*/*`, `+*/+*`, `1+*/1+*`, `*+1/*+1`, `*-*`.
_TERM = r"(?:\*|[0-9]{1,4}|[XYZ])[²³]?"
_STATISTIC = rf"(?<![^\s(\[{{:=\"“])(?:[-+−]?{_TERM}(?:(?:[-+−×]|[/|:][-+−]?){_TERM}){{1,8}}|\*\*/\*\*)(?![\w*+/-])"
_BESIDE_A_SIGN = re.compile(r"\*[-+−×/|:²³]|[-+−×/|:]\*")
_NEVER_OPENS = re.compile(r"/(?![^\W\d])|[)\]]")  # after a single star, as in `*/4` and `(*)`


class LineKind(NamedTuple):
    """What a line of the source is. `depth` is 1 in a list, and 2 in a list within that."""

    marker: str = ""  # that starts a list item
    depth: int = 0
    rule: bool = False


class Mistake(NamedTuple):
    """`excerpt` is the part of the source that is wrong. One that is not `serious` prints as it was typed."""

    message: str
    excerpt: str
    remedy: str
    serious: bool = True


class ParsedText(NamedTuple):
    """Its styles and icons are still names. `lines` has a kind for each line, or none if all are plain."""

    spans: Sequence[Span]
    lines: Sequence[LineKind] = ()
    mistakes: Sequence[Mistake] = ()

    def with_markers(self) -> list[Span]:
        """Its spans, with the markers of its lists written out among them."""
        markers = (Span(f"{line.marker} " if line.marker else "") for line in self.lines)
        spans = [next(markers, Span(""))]
        for span in self.spans:
            spans += [span, next(markers, Span(""))] if span.text == "\n" else [span]
        return [span for span in spans if span.text]


class Vocabulary(NamedTuple):
    """The names that rich markup may use in a game."""

    is_style: Callable[[str], bool]
    is_icon: Callable[[Icon], bool]

    def knows(self, tag: re.Match[str]) -> bool:
        if tag["span"]:
            return all(map(self.is_style, split_names(tag["span"])))
        return self.is_icon(Icon(tag["icon"], tag["label"] or ""))

    def unread_in(self, spans: Sequence[Span], has_game_file: bool = True) -> list[Mistake]:
        """The rich tags that basic markup has left among the words, though their names are known."""
        tags = (tag for span in spans for tag in RICH_TAG.finditer(span.text) if self.knows(tag))
        remedy = f"{ask_for_rich(has_game_file)}, or write \\{{ for a plain brace"
        return [Mistake(f"{quoted(tag[0].strip())} is printed as it stands", tag[0], remedy, False) for tag in tags]


def ask_for_rich(has_game_file: bool) -> str:
    return "give the game `markup: rich`" if has_game_file else "add --set markup=rich"


def read_markup(text: str, markup: str) -> ParsedText:
    """`markup` is `rich`, `basic` or `none`. It never raises: what is wrong is in the result's `mistakes`."""
    if markup == "none" or (markup == "basic" and not _BASIC_TOKEN.search(text)):
        return ParsedText((Span(str(text)),) if text else ())
    if markup == "rich" and isinstance(text, StyledText):  # not cached, since equal texts may differ in their styles
        return _RichReader(text).read()
    return _read(str(text), markup)


@lru_cache(maxsize=512)
def _read(text: str, markup: str) -> ParsedText:
    return (_RichReader if markup == "rich" else _BasicReader)(text).read()


def plain_words(text: str, markup: str = "rich") -> str:
    """The text without its markup. An icon is written as its name, after its label."""
    words, after_icon = "", False
    for span in read_markup(text, markup).with_markers():
        written = f"{span.icon.label} {span.icon.name}".lstrip() if span.icon else span.text
        if (span.icon or after_icon) and words[-1:].isalnum() and written[:1].isalnum():
            words += " "
        words, after_icon = words + written, span.icon is not None
    return words.replace("\xa0", " ")


def split_names(names: str) -> tuple[str, ...]:
    """The styles and colours in `bold teal 50%`."""
    return tuple(_NAME.findall(names))


class _StarRun:
    """Stars that stand together. What they do is known only when the whole text has been read."""

    def __init__(self, start: int, count: int) -> None:
        self.start = start
        self.plain = count  # those that have found no partner, and so are printed
        self.switches_bold = self.switches_italic = False

    def spend(self, count: int) -> None:
        self.plain -= count
        self.switches_bold ^= count == 2
        self.switches_italic ^= count == 1


class _Stars:
    """Pairs the stars of one text. Only pairs that hug their words mark emphasis, so `2 * 3`, `2*3*4` and `Attack*`
    stay as typed. `waiting` holds the runs that could open emphasis, and are not closed yet."""

    def __init__(self, text: str) -> None:
        self.waiting: list[_StarRun] = []
        self._text = text
        self._numbers = within_numbers(text)

    def run(self, start: int, end: int) -> _StarRun:
        """The next run of stars in the text."""
        run, single = _StarRun(start, end - start), end - start == 1
        before, after = self._text[start - 1 : start], self._text[end : end + 1]
        follows_word = single and before.isascii() and before.isalnum()
        if run.plain > 3 or start in self._numbers or (follows_word and after.isascii() and after.isalnum()):
            return run
        while before.strip() and self.waiting and run.plain:
            opening = self.waiting[-1]
            count = 2 if min(opening.plain, run.plain) >= 2 else 1
            opening.spend(count)
            run.spend(count)
            if not opening.plain:
                self.waiting.pop()
        if after.strip() and run.plain and not follows_word and not (single and _NEVER_OPENS.match(self._text, end)):
            self.waiting.append(run)
        return run


def within_numbers(text: str) -> set[int]:
    """The places of the characters in statistics such as `*/*` and `1+*`, whose stars mark nothing."""
    found = re.finditer(_STATISTIC, text) if _BESIDE_A_SIGN.search(text) else ()
    return {at for match in found if not _is_emphasis(match[0]) for at in range(*match.span())}


def _is_emphasis(statistic: str) -> bool:
    """Whether a star at one end may be a mark after all, as in `*+1/+1 counter*` and `*gets +1/+1*`."""
    return statistic.count("*") == 1 and not statistic.startswith("*/") and not statistic.endswith("/*")


class _Tildes:
    """They strike only once they have found a partner."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.is_paired = False


class _BasicReader:
    _TOKEN = _BASIC_TOKEN

    def __init__(self, text: str, styles: Sequence[Style] = ()) -> None:
        self._text = text
        self._styles = styles  # of each character, if a cell gave any
        self._stars = _Stars(text)
        self._found: list[tuple[Span, _StarRun | _Tildes | None]] = []  # each as typed, with the mark that it may be
        self._names: tuple[str, ...] = ()  # of the styles in force

    def read(self, at: int = 0) -> ParsedText:
        while token := self._TOKEN.search(self._text, at):
            self._add_text(at, token.start())
            at = self._take(token)
        self._add_text(at, len(self._text))
        return ParsedText(tuple(self._spans()))

    def _take(self, token: re.Match[str]) -> int:
        """Returns where to read on."""
        start, end = token.span()
        if token["escaped"]:
            self._found.append((self._span(start + 1, end)._replace(escaped=True), None))
        elif token["icon"]:
            icon = Icon(token["icon"], token.groupdict().get("label") or "")
            self._found.append((self._span(start, end)._replace(text=ICON, icon=icon), None))
        else:
            self._found.append((self._span(start, end), self._stars.run(start, end)))
        return end

    def _span(self, start: int, end: int) -> Span:
        return Span(self._text[start:end], self._styles[start] if self._styles else PLAIN, self._names)

    def _add_text(self, start: int, end: int) -> None:
        if self._styles:
            for _, alike in groupby(self._styles[start:end]):
                length = len(list(alike))
                self._found.append((self._span(start, start + length), None))
                start += length
        elif start < end:
            self._found.append((self._span(start, end), None))

    def _spans(self) -> Iterator[Span]:
        """Now that it is known which stars and tildes are marks."""
        bold = emphasis = strike = False
        for span, mark in self._found:
            if isinstance(mark, _StarRun):
                bold, emphasis = bold ^ mark.switches_bold, emphasis ^ mark.switches_italic
                if not mark.plain:
                    continue
                span = span._replace(text="*" * mark.plain)
            elif mark and mark.is_paired:
                strike = not strike
                continue
            if bold or emphasis or strike:
                span = span._replace(style=with_marks(span.style, bold, emphasis, strike))
            yield span


class _RichReader(_BasicReader):
    _TOKEN = _RICH_TOKEN

    def __init__(self, source: str) -> None:
        super().__init__(*_with_plain_breaks(source))
        self._lines: list[LineKind] = []
        self._mistakes: list[Mistake] = []
        self._open: list[tuple[int, tuple[str, ...]]] = []  # where each open span starts, and the names outside it
        self._strike: _Tildes | None = None  # that is open

    def read(self, at: int = 0) -> ParsedText:
        spans = super().read(self._start_line(at)).spans
        for start, _ in self._open:
            self._mistake("the span {} is never closed", start, "end it with }")
        for start in (run.start for run in self._stars.waiting if self._text[run.start + run.plain].isalpha()):
            self._mistake("the emphasis {} is never closed", start, "end it with stars, or write \\* for a star", False)
        if self._strike:
            self._mistake("the strike {} is never closed", self._strike.start, "end it with ~~, or write \\~", False)
        return ParsedText(spans, tuple(self._lines), tuple(self._mistakes))

    def _take(self, token: re.Match[str]) -> int:
        start, end = token.span()
        if token["span"]:
            if len(self._open) == MAX_DEPTH:
                self._mistake(f"the span {{}} lies within {MAX_DEPTH} others", start, "close some of them first")
            self._open.append((start, self._names))
            self._names = (*self._names, *split_names(token["span"]))[-3 * MAX_DEPTH :]
        elif token["tildes"]:
            self._found.append((self._span(start, end), self._tildes(start, end)))
        elif token["newline"]:
            self._found.append((self._span(start, end)._replace(text="\n"), None))
            return self._start_line(end)
        elif token["close"] and self._open:
            _, self._names = self._open.pop()
        elif token["close"] or token["stray"]:
            self._stray_brace(start)
        else:
            return super()._take(token)
        return end

    def _stray_brace(self, at: int) -> None:
        if self._text[at] == "{":
            self._mistake("{} is neither an icon nor a span", at, f"write {{icon}} or {{style: words}}; {_PLAIN_BRACE}")
        elif not self._mistakes:  # else it most likely belongs to the brace that was wrong
            excerpt = re.split(r"[\n\u2028]", self._text[max(at - 20, 0) : at + 1])[-1]
            message = f"the brace at the end of {quoted(excerpt)} closes nothing"
            self._mistakes.append(Mistake(message, excerpt, f"start the span with {{style: , or {_PLAIN_BRACE}"))
        self._add_text(at, at + 1)

    def _tildes(self, start: int, end: int) -> _Tildes:
        tildes = _Tildes(start)
        if end - start == 2 and self._strike and self._text[start - 1].strip():
            self._strike.is_paired = tildes.is_paired = True
            self._strike = None
        elif end - start == 2 and not self._strike and self._text[end : end + 1].strip():
            self._strike = tildes
        return tildes

    def _start_line(self, at: int) -> int:
        """Notes what the line is, and returns where its words start."""
        match = _LINE_START.match(self._text, at)
        assert match
        depth = self._lines[-1].depth if self._lines else 0
        is_blank = not self._text[match.end() : match.end() + 1].strip()
        if match["rule"]:
            self._lines.append(LineKind(rule=True))
        elif marker := match["marker"]:
            depth = min(1 + len(match["indent"].expandtabs(2)) // 2, depth + 1)
            bullet = "•" if depth == 1 else "–"
            self._lines.append(LineKind(marker if marker[0].isdigit() else bullet, depth))
        elif depth and not is_blank and (match["indent"] or self._text[at - 1] == _TYPED_BREAK):
            self._lines.append(LineKind(depth=depth))
        else:
            self._lines.append(LineKind())
            return match.end() if is_blank or self._text[at - 1 : at] == _TYPED_BREAK else at
        return match.end()

    def _mistake(self, message: str, start: int, remedy: str, serious: bool = True) -> None:
        excerpt = re.split(r"[\n\u2028]", self._text[start : start + 30])[0]
        self._mistakes.append(Mistake(message.format(quoted(excerpt)), excerpt, remedy, serious))


@lru_cache(maxsize=64)  # most are plain, and so give one of a few styles
def with_marks(style: Style, bold: bool | None, emphasis: bool, strike: bool | None) -> Style:
    """A style, such as a cell's, between stars or tildes."""
    return style._replace(bold=bold or style.bold, emphasis=emphasis != style.emphasis, strike=strike or style.strike)


def _with_plain_breaks(source: str) -> tuple[str, list[Style]]:
    """The text with one character for each line break, and the style of each character if a cell gave any."""
    styles = [span.style for span in source.spans for _ in span.text] if isinstance(source, StyledText) else []
    kept: list[Style] = []
    parts, at = [], 0
    for match in _BREAKS.finditer(source):
        if not match["escape"]:
            parts += [source[at : match.start()], _TYPED_BREAK if match["typed"] else "\n"]
            kept += styles[at : match.start() + 1]
            at = match.end()
    return "".join([*parts, source[at:]]), kept + styles[at:]
