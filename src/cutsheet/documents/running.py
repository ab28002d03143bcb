"""Reads a rulebook's header and footer, once for each section that a page may be in."""

import re
from collections.abc import Sequence

from cutsheet.documents import tree
from cutsheet.documents.fences import BlockMaker
from cutsheet.documents.flow import headings
from cutsheet.documents.margins import PAGE_NUMBER
from cutsheet.documents.tree import Block, Line, Role
from cutsheet.game.kinds.rulebook import RulebookKeys
from cutsheet.text.styled import Span

_SEPARATORS = " \u00a0\u202f·•|/:,–—-"


def running_lines(maker: BlockMaker, settings: RulebookKeys, blocks: Sequence[Block]) -> dict[str, tuple[Line, ...]]:
    """As `Furniture.running` has them."""
    sections = ["", *(tree.words_of(heading.line) for heading in headings(blocks) if heading.level == 1)]
    if maker.inline.styler.house.markup != "none":  # their markup has been read once
        sections = [re.sub(r"[*{]", r"\\\g<0>", section) for section in sections]
    written = {"header": settings.header, "header-left": settings.header_left, "footer": settings.footer}
    running = {}
    for key, node in written.items():
        if node is None:
            continue
        role: Role = "footer" if key == "footer" else "header"
        scopes = (maker.scope.within({"section": section, "page": PAGE_NUMBER}) for section in sections)
        first, *others = (maker.line(node, scope, role) for scope in scopes)
        has_section = first != maker.line(node, maker.scope.within({"section": "A", "page": PAGE_NUMBER}), role)
        running[key] = (_trimmed(first), *others) if has_section else (first,)
    return running


def _trimmed(line: Line) -> Line:
    """Before the first heading there is no section, and so nothing for a dot or a colon to lead to."""
    parts = list(line)
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        if parts and isinstance(span := parts[end], Span):
            parts[end] = span._replace(text=strip(span.text, _SEPARATORS))
    return tuple(parts)
