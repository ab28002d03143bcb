"""What stands within a line of a rulebook: words, expressions, icons, links and pictures."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode

from cutsheet.core.diagnostics import Pos, quoted
from cutsheet.definition.expressions import Scope, evaluate, parse_text
from cutsheet.definition.values import as_text
from cutsheet.documents.illustrations import Illustration, Illustrations
from cutsheet.documents.styles import Styles
from cutsheet.documents.syntax import MASK, MarkdownText
from cutsheet.documents.tree import Figure, Inset, Line, Role
from cutsheet.game.layout import GameLayout
from cutsheet.text.conventions import with_icons
from cutsheet.text.fallback import ADD_A_FALLBACK, character_name
from cutsheet.text.marked import Marked
from cutsheet.text.rich import simple_spans
from cutsheet.text.spans import Span

_PICTURE_EMS = 1.35  # the height of a picture in a line of text
_CELL_PICTURE_EMS = 2.2
_MARKS = {"strong": "bold", "em": "italic", "s": "strike"}
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_WEB = re.compile(r"(https?://|mailto:)\S{1,2000}", re.IGNORECASE)
_RICH = re.compile(r"\{[\w#][^{}:]{0,60}: [^{}]*\}|\{\w[\w.+-]* [^\s{}]+\}")  # a styled span, or a labelled icon
_HIDING = re.compile(r"<\w+\s(?:[^<>]{0,200}\s)?(?:hidden[\s=>]|style=[^<>]{0,200}display: *none)", re.IGNORECASE)
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Place:
    """Where some Markdown stands: in which text and on which of its lines, and among which names."""

    source: MarkdownText
    line: int
    scope: Scope
    role: Role = "body"

    @property
    def pos(self) -> Pos:
        return self.source.pos(self.line)


class InlineReader:
    """Problems go into the layout's report, and reading carries on."""

    def __init__(self, layout: GameLayout, styles: Styles, pictures: Illustrations) -> None:
        self.pictures = pictures
        self.links: list[tuple[str, Pos]] = []  # to headings, which may be still to come
        self._report = layout.report
        self._language = layout.game.language
        self._markup = layout.theme.markup
        self._characters = layout.resources.house_style().value.characters
        self._styles = styles

    def read(self, nodes: Sequence[SyntaxTreeNode], place: Place) -> Line:
        """Spans that look alike are joined, so that the line is the same however its source was wrapped."""
        line: list[Span | Inset] = []
        for style, parts in groupby(self._parts(nodes, place, Span("")), _style_of):
            if style is None:
                line += parts
            elif text := re.sub("  +", " ", "".join(part.text for part in parts if isinstance(part, Span))):
                line.append(replace(style, text=unicodedata.normalize("NFC", text)))
        return tuple(line)

    def read_text(self, text: str, pos: Pos, scope: Scope, role: Role) -> Line:
        """Markdown that is a value in a fenced block's YAML."""
        source = MarkdownText(text, pos.file, self._language, pos.line)
        return self.read(source.line().children, Place(source, 0, scope, role))

    def figure(self, node: SyntaxTreeNode, place: Place) -> tuple[Figure, str] | None:
        """A picture with its caption, and the side that it floats to."""
        with self._report.catching(place.pos):
            picture = self._picture(node, place)
            caption = self.read(node.children, replace(place, role="caption"))
            return Figure(picture.drawing, picture.width or picture.natural, caption), picture.side
        return None

    def checked(self, text: str, pos: Pos) -> str:
        """Text without control characters. One that no font has is reported."""
        text = "".join(" " if c.isspace() and c < " " and c != "\n" else c for c in text)
        for c in self._styles.last_resort.missing_from(unicodedata.normalize("NFC", text)):
            self._report.error(f"no font has the character {quoted(c)} ({character_name(c)})", pos, ADD_A_FALLBACK)
        return text

    def raw_html(self, text: str, pos: Pos) -> Span:
        if _HIDING.search(text):
            self._report.error(
                f"the HTML {quoted(text)} cannot hide text here", pos, "put the text in <!-- a comment -->"
            )
        remedy = "write it in Markdown, or put a backslash before the < if it is meant as text"
        self._report.warn(f"the HTML {quoted(text)} is printed as it stands", pos, remedy)
        return Span(self.checked(text, pos))

    def _parts(self, nodes: Sequence[SyntaxTreeNode], place: Place, style: Span) -> Iterator[Span | Inset]:
        for node in nodes:
            with self._report.catching(place.pos):
                yield from self._node(node, place, style)
            place = replace(place, line=place.line + lines_in(node))

    def _node(self, node: SyntaxTreeNode, place: Place, style: Span) -> Iterator[Span | Inset]:
        if node.type in _MARKS:
            yield from self._parts(node.children, place, replace(style, **{_MARKS[node.type]: True}))  # type: ignore[arg-type]
        elif node.type == "link":
            yield from self._parts(node.children, place, replace(style, link=self._link(node, place)))
        elif node.type in ("softbreak", "hardbreak"):
            yield replace(style, text=" " if node.type == "softbreak" else "\n")
        elif node.type == "code_inline":
            yield replace(style, text=self.checked(place.source.unmasked(node.content), place.pos), code=True)
        elif node.type == "icon":
            yield self._icon(self._plain(node.content, place), place)
        elif node.type == "image":
            yield self._inset(node, place)
        elif node.type != "html_inline":
            yield from self._text(node.content, place, style)
        elif _BREAK.fullmatch(node.content):
            yield replace(style, text="\n")
        elif not COMMENT.fullmatch(node.content):
            yield replace(style, text=self.raw_html(place.source.unmasked(node.content), place.pos).text)

    def _text(self, text: str, place: Place, style: Span) -> Iterator[Span | Inset]:
        for index, part in enumerate(MASK.split(text)):
            if index % 2 == 0:
                if self._markup == "rich" and (rich := _RICH.search(part)):
                    remedy = "in a rulebook, write **bold** or *italic*, and a number beside its icon: 2 {coin}"
                    self._report.warn(f"{quoted(rich[0])} is printed as it stands", place.pos, remedy)
                yield from self._words(replace(style, text=part), place)
                continue
            # What an expression gives is read as the text of a card is, so it cannot add to the book's structure.
            for span in simple_spans(self._value(part, place), self._markup):
                if span.icon:
                    yield self._icon(span.text, place)
                else:
                    yield from self._words(replace(span.within(style), strike=span.strike or style.strike), place)

    def _words(self, span: Span, place: Place) -> Iterator[Span | Inset]:
        """A character that `icons` names, such as an emoji, is that icon, as it is on a card."""
        mapped = [name for name in self._characters if name in span.text]
        mapped = [name for name in mapped if self._markup == "rich" or self._styles.last_resort.missing_from(name)]
        for piece in with_icons([Marked(span.text)], mapped) if mapped else [Marked(span.text)]:
            yield (
                self._icon(piece.text, place) if piece.icon else replace(span, text=self.checked(piece.text, place.pos))
            )

    def _value(self, number: str, place: Place) -> str:
        text, pos = place.source.expression(number)
        with self._report.catching(pos):
            value = "${" if text == "\\${" else as_text(evaluate(parse_text(text, columns=False), place.scope))
            place.scope.trace.spend(len(value) / 100)
            return value
        return ""

    def _plain(self, text: object, place: Place) -> str:
        return MASK.sub(lambda match: self._value(match[1], place), str(text))

    def _icon(self, name: str, place: Place) -> Inset:
        return Inset(self.pictures.icon(name, place.pos, self._styles.roles[place.role].color))

    def _picture(self, node: SyntaxTreeNode, place: Place) -> Illustration:
        name, options = (self._plain(text, place) for text in (node.attrs["src"], node.meta.get("options", "")))
        return self.pictures.picture(name, options, place.pos, place.scope)

    def _inset(self, node: SyntaxTreeNode, place: Place) -> Inset:
        picture = self._picture(node, place)
        if picture.side:
            self._report.error("this picture cannot float here", place.pos, "put it at the very start of a paragraph")
        ems = _CELL_PICTURE_EMS if place.role == "table" else _PICTURE_EMS
        return Inset(picture.drawing, ems, picture.width)

    def _link(self, node: SyntaxTreeNode, place: Place) -> str:
        target = self._plain(node.attrs["href"], place)
        if target.startswith("#"):
            self.links.append((target[1:], place.pos))
        elif not _WEB.fullmatch(target):
            remedy = "link to a heading, as #its-name, or to an address that starts with https://"
            self._report.warn(f"the link to {quoted(target)} leads nowhere in a PDF", place.pos, remedy)
            return ""
        return target


def lines_in(node: SyntaxTreeNode) -> int:
    """How many line ends an inline node spans."""
    if node.type == "html_inline":
        return node.content.count("\n")
    return (node.type in ("softbreak", "hardbreak")) + sum(map(lines_in, node.children))


def _style_of(part: Span | Inset) -> Span | None:
    return replace(part, text="") if isinstance(part, Span) else None
