"""A rulebook's Markdown as blocks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from cutsheet.core.diagnostics import Pos, did_you_mean, error, quoted, suggest
from cutsheet.definition.expressions import Scope
from cutsheet.definition.yamltree import parse_yaml
from cutsheet.documents import tree
from cutsheet.documents.directives import DIRECTIVES
from cutsheet.documents.fences import BlockMaker
from cutsheet.documents.inline import COMMENT, InlineReader, lines_in
from cutsheet.documents.styling import TextPlace
from cutsheet.documents.syntax import MAX_NESTING
from cutsheet.documents.tree import Block, Line, Role
from cutsheet.game.layout import GameLayout
from cutsheet.text.styled import Span

_DIRECTIVE = re.compile(r"\[\[([\w -]{1,40})\]\]")


class MarkdownReader:
    """Problems go into the layout's report."""

    def __init__(self, layout: GameLayout, text: str, path: Path, inline: InlineReader, scope: Scope) -> None:
        self._layout = layout
        self._report = layout.report
        self._styles = inline.styler.styles
        self._scope = scope
        self._inline = inline
        self._source = self._inline.markdown(text, Pos(path, 1))
        self._anchors: Counter[str] = Counter()
        self._top = 1  # the number of #s that makes a main heading
        self._is_nested = False  # whether there are headings of the level below

    def read(self, titled: bool) -> tuple[Block, ...]:
        """Unless the book is to be `titled`, its title is left out."""
        nodes = [node for node in self._source.blocks().children if not _is_comment(node)]
        levels = [int(n.tag[1]) for node in nodes for n in node.walk() if n.type == "heading"]
        title: list[Block] = []
        if nodes and nodes[0].tag == "h1" and levels.count(1) == 1:
            title, levels = self._take_title(nodes, titled), levels[1:]
        self._top = min(levels, default=1)
        self._is_nested = self._top + 1 in levels
        blocks = (*title, *self._blocks(nodes, "body"))
        for target, pos in self._inline.links:
            if target not in self._anchors:
                hint = suggest(unquote(target), self._anchors, "headings")
                self._report.error(f"no heading is called {quoted('#' + target)}", pos, hint)
        return blocks

    def _take_title(self, nodes: list[SyntaxTreeNode], titled: bool) -> list[Block]:
        line = self._line(nodes.pop(0), "title")
        if not titled:
            return []
        return [tree.Title(line, self._line(nodes.pop(0), "subtitle") if nodes and _is_subtitle(nodes[0]) else ())]

    def _place(self, node: SyntaxTreeNode, role: Role = "body") -> TextPlace:
        outward = [node]
        while outward[-1].parent:
            outward.append(outward[-1].parent)
        line = next((each.map[0] for each in outward[:-1] if each.map), 0)
        in_callout = any(each.type == "blockquote" for each in outward)
        return TextPlace(
            self._source, line, self._scope, role, self._styles.callout_ground if in_callout else self._styles.ground
        )

    def _maker(self, node: SyntaxTreeNode) -> BlockMaker:
        return BlockMaker(self._layout, self._inline, self._scope, self._place(node).ground)

    def _line(self, node: SyntaxTreeNode, role: Role) -> Line:
        """The text of a heading, a paragraph or a table's cell."""
        return self._inline.read(node.children[0].children, self._place(node, role))

    def _blocks(self, nodes: Sequence[SyntaxTreeNode], role: Role) -> tuple[Block, ...]:
        blocks: list[Block] = []
        for node in nodes:
            with self._report.catching(self._place(node).pos):
                for block in self._block(node, role):
                    last = blocks[-1] if blocks else None
                    if isinstance(block, tree.Items) and isinstance(last, tree.Beside) and len(last.blocks) == 1:
                        blocks[-1] = replace(last, blocks=(*last.blocks, block))
                    else:
                        blocks.append(block)
        return tuple(blocks)

    def _block(self, node: SyntaxTreeNode, role: Role) -> list[Block]:
        pos = self._place(node).pos
        if node.level >= MAX_NESTING - 4:
            raise error("lists and quotes are nested too deeply here", pos, "flatten them, or use headings")
        match node.type:
            case "paragraph":
                return self._paragraph(node, role)
            case "heading":
                return [self._heading(node)]
            case "bullet_list" | "ordered_list":
                items = tuple(self._blocks(item.children, role) for item in node.children)
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                loose = any(n.type == "paragraph" and not n.hidden for item in node.children for n in item.children)
                return [tree.Items(items, start, loose)]
            case "blockquote":
                return [tree.Callout(self._blocks(node.children, "callout"))]
            case "table":
                return [self._table(node, pos)]
            case "hr":
                return [tree.Break("rule")]
            case "html_block":
                text = " ".join(self._source.unmasked(COMMENT.sub("", node.content)).split())
                return [tree.Paragraph((self._inline.raw_html(text, pos),))] if text else []
            case _:
                return [self._fence(node, pos)]

    def _heading(self, node: SyntaxTreeNode) -> Block:
        level = int(node.tag[1]) - self._top + 1
        role = tree.heading_role(level)
        parts = self._inline.parts(node.children[0].children, self._place(node, role))
        line = self._inline.styler.line(parts, self._styles.roles[role])
        # Named as GitHub names them, so that the same links work when the file is read there.
        name = re.sub(r"[^\w -]", "", tree.words_of(line).lower()).replace(" ", "-")
        anchor = f"{name}-{self._anchors[name]}" if name in self._anchors else name
        self._anchors.update({name, anchor})
        if level <= tree.CONTENTS_LEVELS:
            keywords = self._styles.roles[role].keywords
            entry = self._styles.contents_entry(level, self._is_nested).having(keywords=keywords)
            if (listed := self._inline.styler.line(parts, entry, in_contents=True)) != line:
                self._inline.contents[anchor] = listed
        return tree.Heading(line, level, anchor)

    def _paragraph(self, node: SyntaxTreeNode, role: Role) -> list[Block]:
        place, parts = self._place(node, role), node.children[0].children
        directives = [_DIRECTIVE.fullmatch(line.strip()) for line in node.children[0].content.split("\n")]
        if all(directives):
            return [self._directive(match[1], node, place.pos) for match in directives if match]
        if any(match and match[1] in DIRECTIVES for match in directives):
            remedy = "put a blank line above and below it"
            raise error("a [[directive]] is in the middle of a paragraph", place.pos, remedy)
        if parts and parts[0].type == "image" and "float=" in parts[0].meta.get("options", ""):
            return self._beside(parts, place)
        if any(part.type == "image" for part in parts) and all(map(_is_picture_or_space, parts)):
            return self._figures(parts, place)
        return [tree.Paragraph(self._inline.read(parts, place))]

    def _directive(self, name: str, node: SyntaxTreeNode, pos: Pos) -> Block:
        if name not in DIRECTIVES:
            raise error(f"unknown directive {quoted(f'[[{name}]]')}", pos, suggest(name, DIRECTIVES, "directives"))
        if name.endswith("break") and node.level:
            raise error(f"[[{name}]] cannot be inside a list or a quote", pos, "move it out, to the start of its line")
        return DIRECTIVES[name](self._maker(node), pos)

    def _beside(self, parts: Sequence[SyntaxTreeNode], place: TextPlace) -> list[Block]:
        found, rest = self._inline.figure(parts[0], place), list(self._inline.read(parts[1:], place))
        if rest and isinstance(rest[0], Span):
            rest[0] = rest[0]._replace(text=rest[0].text.lstrip())
        return [tree.Beside(*found, (tree.Paragraph(tuple(rest)),))] if found else []

    def _figures(self, parts: Sequence[SyntaxTreeNode], place: TextPlace) -> list[Block]:
        figures = []
        for part in parts:
            if part.type == "image" and (found := self._inline.figure(part, place)):
                figures.append(found[0])
            place = replace(place, line=place.line + lines_in(part))
        return [tree.Figures(tuple(figures))]

    def _table(self, node: SyntaxTreeNode, pos: Pos) -> Block:
        rows = [row for section in node.children for row in section.children]
        header = tuple(self._line(cell, "table-heading") for cell in rows[0].children)
        body = tuple(tuple(self._line(cell, "table") for cell in row.children) for row in rows[1:])
        aligns = tuple(str(cell.attrs.get("style", "")).removeprefix("text-align:") for cell in rows[0].children)
        for place in map(self._place, rows[1:]):
            if self._source.cells_on(place.line) > len(header):  # Markdown would drop the rest without a word
                remedy = "add a column, or write \\| for a plain bar"
                self._report.error("this row has more cells than the table's header", place.pos, remedy)
        return tree.Table(header, body, aligns, pos)

    def _fence(self, node: SyntaxTreeNode, pos: Pos) -> Block:
        text, kind = self._source.unmasked(node.content), node.info.strip()
        readers = self._maker(node).readers
        if kind in readers:
            block = readers[kind](parse_yaml(text, pos.file, pos.line + 1))
            return replace(block, wide=False) if isinstance(block, tree.Figures) and node.level else block
        if hint := did_you_mean(kind, readers):
            self._report.warn(f"this {quoted(kind)} block is printed as it stands", pos, hint)
        return tree.Code(self._inline.styler.checked(text.rstrip("\n").expandtabs(4), pos))


def _is_comment(node: SyntaxTreeNode) -> bool:
    return node.type == "html_block" and not COMMENT.sub("", node.content).strip()


def _is_subtitle(node: SyntaxTreeNode) -> bool:
    return node.type == "paragraph" and [n.type for n in node.children[0].children if n.content or n.children] == ["em"]


def _is_picture_or_space(node: SyntaxTreeNode) -> bool:
    return node.type in ("image", "softbreak") or (node.type == "text" and not node.content.strip())
