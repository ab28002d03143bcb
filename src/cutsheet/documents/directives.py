"""Every `[[directive]]` that a rulebook's Markdown may hold. To add one, write its function and list it here."""

from collections.abc import Callable

from cutsheet.core.diagnostics import Pos
from cutsheet.documents import tree
from cutsheet.documents.fences import BlockMaker

Directive = Callable[[BlockMaker, Pos], tree.Block]

DIRECTIVES: dict[str, Directive] = {
    "contents": lambda maker, pos: tree.TableOfContents(maker.inline.contents),
    "components": BlockMaker.all_components,
    "pagebreak": lambda maker, pos: tree.Break("pagebreak"),
    "columnbreak": lambda maker, pos: tree.Break("columnbreak"),
}
