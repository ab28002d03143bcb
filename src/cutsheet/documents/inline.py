"""What stands within a line of a rulebook: words, expressions, styles, icons, links and pictures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from cutsheet.core.diagnostics import Pos, Problem, error, quoted
from cutsheet.core.scene import Color
from cutsheet.definition.expressions import Scope, evaluate, parse_text
from cutsheet.definition.values import as_shown, as_text
from cutsheet.documents.design import Stylesheet
from cutsheet.documents.illustrations import Illustration, Illustrations
from cutsheet.documents.styling import BookStyler, SourcePart, TextPlace
from cutsheet.documents.syntax import MASK, MarkdownText
from cutsheet.documents.tree import Figure, Inset, Line, Role
from cutsheet.game.layout import GameLayout
from cutsheet.text.conventions import with_quotes
from cutsheet.text.markup import MAX_DEPTH, Mistake, Vocabulary, read_markup, split_names, with_marks
from cutsheet.text.styled import ICON, PLAIN, Icon, Span, Style

_PICTURE_EMS = 1.35  # the height of a picture in a line of text
_CELL_PICTURE_EMS = 2.2
_MARKS = {"strong": {"bold": True}, "em": {"emphasis": True}, "s": {"strike": True}}
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_WEB = re.compile(r"(https?://|mailto:)\S{1,2000}", re.IGNORECASE)
_HIDING = re.compile(r"<\w+\s(?:[^<>]{0,200}\s)?(?:hidden[\s=>]|style=[^<>]{0,200}display: *none)", re.IGNORECASE)
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


class _OpenSpan(NamedTuple):
    names: tuple[str, ...]  # in force within it
    typed: str
    pos: Pos


class InlineReader:
    """Problems go into the layout's report, and reading carries on."""

    def __init__(self, layout: GameLayout, styles: Stylesheet, scope: Scope) -> None:
        self.pictures = Illustrations(layout)
        self.styler = BookStyler(layout, styles, self.pictures, scope)
        self.links: list[tuple[str, Pos]] = []  # to headings, which may be still to come
        self.contents: dict[str, Line] = {}  # for `TableOfContents`, filled as the headings are read
        self.results: set[tuple[str, str]] = set()  # each formula, with what it printed
        self._report = layout.report
        self._vocabulary = Vocabulary(self.styler.is_style, self.styler.is_icon)
        self._open: list[_OpenSpan] = []

    def markdown(self, text: str, pos: Pos) -> MarkdownText:
        """Text that starts at `pos`, to be read in the game's language and markup."""
        house = self.styler.house
        return MarkdownText(text, pos, house.language, self._vocabulary if house.markup == "rich" else None)

    def read(self, nodes: Sequence[SyntaxTreeNode], place: TextPlace) -> Line:
        return self.styler.line(self.parts(nodes, place), self.styler.styles.roles[place.role])

    def read_text(self, text: str, pos: Pos, scope: Scope, role: Role, ground: Color) -> Line:
        """Markdown that is a value in a fenced block's YAML."""
        source = self.markdown(text, pos)
        return self.read(source.line().children, TextPlace(source, 0, scope, role, ground))

    def parts(self, nodes: Sequence[SyntaxTreeNode], place: TextPlace) -> list[SourcePart]:
        """Of one paragraph, heading, caption or cell. A span that starts in it must end in it."""
        self._open = []
        parts = list(self._nodes(nodes, place, PLAIN))
        for span in self._open:
            self._report.error(f"the span {quoted(span.typed)} is never closed", span.pos, "end it with }")
        return parts

    def figure(self, node: SyntaxTreeNode, place: TextPlace) -> tuple[Figure, str] | None:
        """A picture with its caption, and the side that it floats to."""
        with self._report.catching(place.pos):
            picture = self._picture(node, place)
            caption = self.read(node.children, replace(place, role="caption"))
            return Figure(picture.drawing, picture.width or picture.natural, caption), picture.side
        return None

    def card_text(self, text: str, pos: Pos, where: str = "") -> Sequence[Span]:
        """Text in the game's markup, with the quotation marks and the mistakes that it has on a card."""
        house = self.styler.house
        parsed = read_markup(text, house.markup)
        self._tell([*parsed.mistakes, *self._unread(parsed.spans)], pos, where)
        spans = parsed.with_markers()
        return with_quotes(spans, house.language) if house.language and house.markup != "none" else spans

    def raw_html(self, text: str, pos: Pos) -> Span:
        if _HIDING.search(text):
            remedy = "put the text in <!-- a comment -->"
            self._report.error(f"the HTML {quoted(text)} cannot hide text here", pos, remedy)
        remedy = "write it in Markdown, or put a backslash before the < if it is meant as text"
        self._report.warn(f"the HTML {quoted(text)} is printed as it stands", pos, remedy)
        return Span(self.styler.checked(text, pos))

    @property
    def _names(self) -> tuple[str, ...]:
        return self._open[-1].names if self._open else ()

    def _nodes(self, nodes: Sequence[SyntaxTreeNode], place: TextPlace, marks: Style) -> Iterator[SourcePart]:
        """`marks` is what Markdown's own emphasis and links make of them."""
        for node in nodes:
            with self._report.catching(place.pos):
                if node.type in _MARKS:
                    yield from self._nodes(node.children, place, marks._replace(**_MARKS[node.type]))  # type: ignore[arg-type]
                elif node.type == "link":
                    yield from self._nodes(node.children, place, marks._replace(link=self._link(node, place)))
                elif node.type == "span_start":
                    self._start_span(node, place)
                elif node.type == "span_end":
                    self._open.pop()
                else:
                    for part in self._leaf(node, place, Span("", marks, self._names)):
                        yield SourcePart(part, place)
            place = replace(place, line=place.line + lines_in(node))

    def _start_span(self, node: SyntaxTreeNode, place: TextPlace) -> None:
        names = self._names + split_names(self._plain(node.meta["names"], place))
        self._open.append(_OpenSpan(self._names, place.source.unmasked(node.markup).strip(), place.pos))
        if len(self._open) == MAX_DEPTH + 1:
            raise error(f"this span lies within {MAX_DEPTH} others", place.pos, "close some of them first")
        for name in names[len(self._names) :]:  # so that a mistake is told here, and not on each line of the span
            self.styler.keys_of(name, place.pos)
        self._open[-1] = self._open[-1]._replace(names=names[-3 * MAX_DEPTH :])

    def _leaf(self, node: SyntaxTreeNode, place: TextPlace, around: Span) -> Iterator[Span | Inset]:
        """`around` has the style and the names of the text that the node stands in."""
        match node.type:
            case "softbreak":
                yield around._replace(text=" ")
            case "hardbreak":
                yield around._replace(text="\n")
            case "code_inline":
                yield around._replace(text=place.source.unmasked(node.content), style=around.style._replace(code=True))
            case "icon":
                icon = Icon(self._plain(node.content, place), self._plain(node.meta["label"], place))
                yield around._replace(text=ICON, icon=icon)
            case "unread_tag":
                self._tell(self._unread([Span(place.source.unmasked(node.meta["typed"]))]), place.pos)
            case "image":
                yield self._inset(node, place)
            case "html_inline" if _BREAK.fullmatch(node.content):
                yield around._replace(text="\n")
            case "html_inline":
                if not COMMENT.fullmatch(node.content):
                    html = self.raw_html(place.source.unmasked(node.content), place.pos)
                    yield around._replace(text=html.text, escaped=True)
            case _:
                yield from self._text(node.content, place, around)

    def _text(self, text: str, place: TextPlace, around: Span) -> Iterator[Span]:
        """What an expression gives is read as the text of a card is, so it cannot add to the book's structure."""
        marks = around.style
        for index, part in enumerate(MASK.split(text)):
            if index % 2 == 0:
                yield around._replace(text=part)  # even an empty one, which parts two spans in the digest
                continue
            for span in self._quoted(part, place):
                style = with_marks(span.style, marks.bold, marks.emphasis, marks.strike)._replace(link=marks.link)
                yield span._replace(style=style, names=around.names + span.names)

    def _quoted(self, number: str, place: TextPlace) -> Sequence[Span]:
        """What an expression gives."""
        (typed, pos), value = place.source.expression(number), self._value(number, place)
        return (Span(value),) if typed == "\\${" else self.card_text(value, pos, f", in {quoted(typed)}")

    def _unread(self, spans: Sequence[Span]) -> list[Mistake]:
        return self._vocabulary.unread_in(spans) if self.styler.house.markup == "basic" else []

    def _tell(self, mistakes: Sequence[Mistake], pos: Pos, where: str = "") -> None:
        for message, _, remedy, serious in mistakes[:10]:
            self._report.add(Problem(message + where, pos, remedy, severity="error" if serious else "warning"))

    def _value(self, number: str, place: TextPlace) -> str:
        text, pos = place.source.expression(number)
        with self._report.catching(pos):
            value = "${" if text == "\\${" else as_shown(evaluate(parse_text(text, columns=False), place.scope))
            place.scope.trace.spend(len(value) / 100)
            self.results.add((text, as_text(value)))
            return value
        return ""

    def _plain(self, text: object, place: TextPlace) -> str:
        return MASK.sub(lambda match: self._value(match[1], place), str(text))

    def _picture(self, node: SyntaxTreeNode, place: TextPlace) -> Illustration:
        name, options = (self._plain(text, place) for text in (node.attrs["src"], node.meta.get("options", "")))
        return self.pictures.picture(name, options, place.pos, place.scope)

    def _inset(self, node: SyntaxTreeNode, place: TextPlace) -> Inset:
        picture = self._picture(node, place)
        if picture.side:
            self._report.error("this picture cannot float here", place.pos, "put it at the very start of a paragraph")
        ems = _CELL_PICTURE_EMS if place.role in ("table", "table-heading") else _PICTURE_EMS
        return Inset(picture.drawing, ems, picture.width)

    def _link(self, node: SyntaxTreeNode, place: TextPlace) -> str | None:
        target = self._plain(node.attrs["href"], place)
        if target.startswith("#"):
            self.links.append((target[1:], place.pos))
        elif not _WEB.fullmatch(target):
            remedy = "link to a heading, as #its-name, or to an address that starts with https://"
            self._report.warn(f"the link to {quoted(target)} leads nowhere in a PDF", place.pos, remedy)
            return None
        return target


def lines_in(node: SyntaxTreeNode) -> int:
    """How many line ends an inline node spans."""
    if node.type == "html_inline":
        return node.content.count("\n")
    if node.type in ("softbreak", "hardbreak"):
        return 1
    return node.markup.count("\n") + sum(map(lines_in, node.children))
