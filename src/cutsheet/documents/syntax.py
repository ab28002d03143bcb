"""Markdown as markdown-it reads it, with our additions: `${...}`, the braces of card text, and a picture's options.

Front matter and comments are only for the author, and are taken out first.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.definition.yamltree import Map, parse_yaml
from cutsheet.text.conventions import quotation_marks
from cutsheet.text.markup import RICH_TAG, Vocabulary, within_numbers

MAX_NESTING = 20  # markdown-it leaves out what lies deeper; a list inside a list is two levels

# Each expression is lifted out before Markdown is read, since it may hold *, _, | and brackets. In its place
# stands its number, between two code points that Unicode sets aside for a program's own use.
MASK = re.compile("\ufdd0([0-9]+)\ufdd1")
_CHARACTER = r"""[^{}'"`\n]|\n(?![ \t]*\n)|'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_BRACES = rf"\{{(?:{_CHARACTER}|\{{(?:{_CHARACTER}|\{{(?:{_CHARACTER})*+\}})*+\}})*+\}}"  # up to three deep
# A doubled backslash, an escaped opening, an expression, one that is never closed, or the end of a line.
_EXPRESSION = re.compile(rf"\\\\|[\\$]\$\{{|\${_BRACES}|\$\{{|\n")
_LINE_START = re.compile(r"[ \t>]*(?:(?:[-+*]|\d+[.)]) +)?")
_BEFORE_WORDS = re.compile(r"[ \t]*+(?=\S)(?!<!--)")
_NAME = r"[\w\ufdd0][\w\ufdd0\ufdd1.+-]{0,79}"
_BASIC_ICON = re.compile(rf"\{{(?P<icon>{_NAME})\}}")
# Prose has braces of its own, as in {1, 2}. Tags of these shapes are markup even if their names are unknown.
_SURE_TAG = re.compile(rf"\{{[\w#\ufdd0][^{{}}:]{{0,60}}: |\{{{_NAME}(?: [^\s{{}}]+)?\}}")
_LONGEST_TAG = 200
_TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9])")
_OPTIONS = re.compile(r"\{([^{}\n]{0,200}=[^{}\n]{0,200})\}")

# Front matter, as note-taking programs and site builders write it.
_PLAIN_FRONT_MATTER = re.compile(r"---\n[\w-]+:.*\n(?:.+\n)*?---\n")
_YAML_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\S.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_TOML_FRONT_MATTER = re.compile(r"\s*\+\+\+[ \t]*\n(?:.*\n)*?\+\+\+[ \t]*$", re.MULTILINE)
_ESCAPE = r"\\."
_CODE_SPAN = r"(?<!`)(?P<ticks>`++)(?:[^\n]|\n(?![ \t]*\n)){1,2000}?(?<!`)(?P=ticks)(?!`)"
_LINK_COMMENT = r"""^ {0,3}\[(?://|comment)\]: *(?:#|<>) +[("'].*[)"'] *$"""
_ASIDE = re.compile(rf"(?P<literal>{_ESCAPE}|{_CODE_SPAN})|(?P<whole>{_LINK_COMMENT})|<!(?=--)", re.MULTILINE)


class MarkdownText:
    """Markdown that starts at `pos`, with its expressions lifted out. A `vocabulary` makes its markup rich."""

    def __init__(self, text: str, pos: Pos, language: str, vocabulary: Vocabulary | None) -> None:
        path, first_line = pos.file, pos.line or 1
        self._path = path
        self._vocabulary = vocabulary
        self._parser = _parser(quotation_marks(language))
        self._expressions: list[tuple[str, int]] = []  # each with the line that it starts on
        self._lines = [first_line]  # an expression may span lines, so this maps each masked line to the file's
        self._line = first_line
        text = re.sub("\r\n?", "\n", re.sub("[\ufdd0\ufdd1]", "\ufffd", text))
        start = _front_matter_end(text, path)
        masked = _EXPRESSION.sub(self._mask, "\n" * text.count("\n", 0, start) + text[start:])
        self._text = self._with_comments_emptied(masked)

    def blocks(self) -> SyntaxTreeNode:
        return SyntaxTreeNode(self._parser.parse(self._text, {"vocabulary": self._vocabulary}))

    def line(self) -> SyntaxTreeNode:
        """The text as the inside of one paragraph."""
        tokens = self._parser.parseInline(self._text.strip(), {"vocabulary": self._vocabulary})
        return SyntaxTreeNode(tokens).children[0]

    def pos(self, line: int) -> Pos:
        """The place of one of markdown-it's lines, which count from 0."""
        return Pos(self._path, self._lines[min(line, len(self._lines) - 1)])

    def cells_on(self, line: int) -> int:
        """How many cells a table's row has, up to the last that holds something."""
        return len(re.split(r"(?<!\\)\|", self._rows[line].lstrip("> \t").removeprefix("|").rstrip("| \t")))

    @cached_property
    def _rows(self) -> list[str]:
        return self._text.split("\n")

    def expression(self, number: str) -> tuple[str, Pos]:
        text, line = self._expressions[int(number)]
        return text, Pos(self._path, line)

    def unmasked(self, text: str) -> str:
        return MASK.sub(lambda match: self.expression(match[1])[0], text)

    def _with_comments_emptied(self, text: str) -> str:
        """An empty comment still parts two lists. It is dropped before words, which Markdown would take for HTML."""
        parts, at, line, joined = list[str](), 0, 0, set[int]()
        for start, end in _comments(text, self._parser):
            line += text.count("\n", at, start)
            if end is None:
                remedy = "end it with -->, or put a backslash before the < if it is meant as text"
                raise error("this comment is never closed", self.pos(line), remedy)
            before, spanned = text[at:start], text.count("\n", start, end)
            joined.update(range(line + 1, line + spanned + 1))
            line += spanned
            starts_line = _LINE_START.fullmatch(before.rpartition("\n")[2]) and ("\n" in before or not parts)
            if starts_line and (words := _BEFORE_WORDS.match(text, end)):
                parts.append(before)
                at = words.end()
            else:
                parts.append(f"{before}<!-- -->")
                at = end
        self._lines = [number for index, number in enumerate(self._lines) if index not in joined]
        return "".join(parts) + text[at:]

    def _mask(self, match: re.Match[str]) -> str:
        text, line = match[0], self._line
        self._line += text.count("\n")
        if text == "\n":
            self._lines.append(self._line)
        if "$" not in text:
            return text
        self._expressions.append((text, line))
        return f"\ufdd0{len(self._expressions) - 1}\ufdd1"


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """A file's name is kept as typed, and not percent-encoded."""
        return url

    def validateLink(self, url: str) -> bool:
        """Every address is read, so that one that we do not take is reported and not printed as text."""
        return True


@cache
def _parser(quotes: tuple[str, ...]) -> MarkdownIt:
    parser = _Parser("commonmark", {"typographer": True, "quotes": quotes, "maxNesting": MAX_NESTING})
    parser.enable(["table", "strikethrough", "smartquotes"])
    parser.inline.ruler.before("emphasis", "plain_star", _plain_star)
    parser.inline.ruler.push("braces", _braces)
    return parser


def _plain_star(state: StateInline, silent: bool) -> bool:
    """A rule for markdown-it: whether it has taken a star that a card would print, as in `*/*` and `2*3*4`."""
    if state.src[state.pos] != "*":
        return False
    numbers: dict[str, set[int]] = state.env.setdefault("numbers", {})  # by paragraph
    if state.src not in numbers:
        numbers[state.src] = within_numbers(state.src) | {times.start() for times in _TIMES.finditer(state.src)}
    if state.pos not in numbers[state.src]:
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _braces(state: StateInline, silent: bool) -> bool:
    """A rule for markdown-it: whether it has taken a picture's options, an icon, or the start or the end of a span."""
    if state.src[state.pos] == "}":
        return not silent and _closing_brace(state)
    if state.src[state.pos] != "{":
        return False
    after_picture = not silent and not state.pending and state.tokens and state.tokens[-1].type == "image"
    if after_picture and (options := _OPTIONS.match(state.src, state.pos, state.posMax)):
        state.tokens[-1].meta["options"] = options[1]
        state.pos = options.end()
        return True
    ahead = state.src[state.pos : min(state.pos + _LONGEST_TAG, state.posMax)]
    tag = _tag(ahead.replace("\n", " "), state.env.get("vocabulary"))  # a line may be wrapped within one
    if not (silent or tag) and (unread := RICH_TAG.match(ahead.replace("\n", " "))):
        state.push("unread_tag", "", 0).meta["typed"] = unread[0]
    if not silent:
        _opening_brace(state, tag, ahead[: tag.end()] if tag else "")
    if tag:
        state.pos += tag.end()
    return bool(tag)


def _tag(text: str, vocabulary: Vocabulary | None) -> re.Match[str] | None:
    """The icon, or the start of a span, that the text starts with."""
    if vocabulary is None:
        return _BASIC_ICON.match(text)
    tag = RICH_TAG.match(text)
    return tag if tag and (_SURE_TAG.match(text) or vocabulary.knows(tag)) else None


def _open_braces(state: StateInline) -> list[bool]:
    """For each brace that is open in this paragraph, whether it starts a span."""
    by_paragraph: dict[StateInline, list[bool]] = state.env.setdefault("braces", {})
    return by_paragraph.setdefault(state, [])


def _opening_brace(state: StateInline, tag: re.Match[str] | None, typed: str) -> None:
    if tag is None:
        _open_braces(state).append(False)
        return
    token = state.push("icon" if tag["icon"] else "span_start", "", 0)
    token.markup = typed
    if tag["icon"]:
        token.content, token.meta["label"] = tag["icon"], tag.groupdict().get("label") or ""
    else:
        token.meta["names"] = tag["span"]  # not its content, which quotation marks would take for their neighbour
        _open_braces(state).append(True)


def _closing_brace(state: StateInline) -> bool:
    braces = _open_braces(state)
    if not (braces and braces.pop()):
        return False
    state.push("span_end", "", 0)
    state.pos += 1
    return True


def _front_matter_end(text: str, path: Path) -> int:
    """0 if there is none. Between two lines of dashes, only a YAML mapping is front matter."""
    if found := _PLAIN_FRONT_MATTER.match(text) or _TOML_FRONT_MATTER.match(text):
        return found.end()
    try:
        found = _YAML_FRONT_MATTER.match(text)
        return found.end() if found and isinstance(parse_yaml(found[1], path), Map) else 0
    except GameError:
        return 0


def _comments(text: str, parser: MarkdownIt) -> Iterator[tuple[int, int | None]]:
    """Where each starts, and ends if it does. To Markdown, a blank line or a table's bar would cut one short."""
    if "<!--" not in text and "]:" not in text:
        return
    blocks = (token.map for token in parser.parse(text) if token.type in ("fence", "code_block") and token.map)
    code_lines = {line for first, last in blocks for line in range(first, last)}
    at = line = counted = 0
    while mark := _ASIDE.search(text, at):
        line += text.count("\n", counted, mark.start())
        counted, at = mark.start(), mark.end()
        if line in code_lines:
            at = text.find("\n", counted) + 1 or len(text)
        elif mark["whole"]:
            yield mark.span()
        elif not mark["literal"]:
            if (close := text.find("-->", at)) < 0:
                yield mark.start(), None
                return
            at = close + len("-->")
            yield mark.start(), at
