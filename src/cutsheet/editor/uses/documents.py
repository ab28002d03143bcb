"""The uses in a rulebook's Markdown. Code, comments and front matter hold none."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.definition.sources import LINE_BREAK, TextRange
from cutsheet.definition.yamltree import Map, Node, Scalar, items_of, parse_yaml
from cutsheet.documents.syntax import MASK, MarkdownText
from cutsheet.editor.uses.formulas import NamesInScope
from cutsheet.editor.uses.found import UseCollector, WrittenPhrase

_FENCES = ("diagram", "table", "components")
_PIECE = re.compile(r"\]\(<?piece:((?<=<piece:)[^>]+|[^)\s>]+)")


def walk_document(collector: UseCollector, path: Path) -> None:
    text = collector.game.workspace.read_text(path)
    lines = LINE_BREAK.split(text)
    source = MarkdownText(text, Pos(path, 1), collector.game.language, None)
    live = set[int]()
    for node in source.blocks().walk():
        if node.type == "fence" and node.info.strip() in _FENCES and node.map:
            first = source.pos(node.map[0]).line + 1
            with suppress(GameError):
                written = parse_yaml(_in_place(source.unmasked(node.content), lines[first - 1 :]), path, first)
                _fence(collector, node.info.strip(), written)
        elif node.type == "inline":
            live.update(_expressions_in(node))
            _pictures(collector, node, source, lines)
    for number, phrase in enumerate(_expressions(source, max(live, default=-1) + 1, lines)):
        if number in live:
            with collector.reading(phrase, NamesInScope()) as reader:
                reader.value(columns=False)


def _expressions_in(inline: SyntaxTreeNode) -> set[int]:
    code = {number for part in inline.walk() if part.type == "code_inline" for number in MASK.findall(part.content)}
    return {int(number) for number in MASK.findall(inline.content) if number not in code}


def _expressions(source: MarkdownText, count: int, lines: list[str]) -> Iterator[WrittenPhrase]:
    """The first so many, each with its place. The reader of Markdown knows only their lines."""
    line = column = 0
    for number in range(count):
        text, pos = source.expression(str(number))
        head, *rest = text.split("\n")
        start = lines[pos.line - 1].find(head, column if pos.line == line else 0)
        line, column = pos.line + len(rest), len(rest[-1]) if rest else start + len(head)
        yield WrittenPhrase(
            text, TextRange(Pos(pos.file, pos.line, start + 1), line, column + 1) if start >= 0 else None
        )


def _pictures(collector: UseCollector, inline: SyntaxTreeNode, source: MarkdownText, lines: list[str]) -> None:
    block = inline
    while block.map is None and block.parent:  # a table's cell has no lines of its own
        block = block.parent
    if block.map and any(part.type == "image" for part in inline.walk()):
        first, last = source.pos(block.map[0]), source.pos(block.map[1] - 1)
        for number in range(first.line, last.line + 1):
            for match in _PIECE.finditer(lines[number - 1]):
                place = TextRange(Pos(first.file, number, match.start(1) + 1), number, match.end(1) + 1)
                collector.piece_name(WrittenPhrase(match[1], place), is_link=True)


def _in_place(content: str, lines: list[str]) -> str:
    """A block within a list or a quote, indented as it is in the file."""
    return "\n".join(inner.rjust(len(outer)) for inner, outer in zip(content.split("\n")[:-1], lines, strict=False))


def _fence(collector: UseCollector, kind: str, written: Node) -> None:
    if not isinstance(written, Map):
        return
    names = collector.looped(written, NamesInScope()) if kind == "table" else NamesInScope()
    for key, value in written.entries.items():
        if kind == "components":
            collector.piece_name(WrittenPhrase.of_key(written, key))
            _markdown(collector, value, names)
        elif key == "nodes":
            collector.face(value, names)
        elif key in ("caption", "columns"):
            _markdown(collector, value, names)
        elif key != "for":
            collector.value(value, names)


def _markdown(collector: UseCollector, written: Node, names: NamesInScope) -> None:
    if isinstance(written, Map):
        for heading in written.entries:
            with collector.reading(WrittenPhrase.of_key(written, heading), NamesInScope()) as reader:
                reader.value(columns=False)
    for value in written.entries.values() if isinstance(written, Map) else items_of(written):
        collector.value(value, names, columns=False)
        for match in _PIECE.finditer(value.text) if isinstance(value, Scalar) else ():
            assert isinstance(value, Scalar)
            collector.piece_name(WrittenPhrase.of(value), match.span(1), is_link=True)
