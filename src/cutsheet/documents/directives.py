"""Every `[[directive]]` that a rulebook's Markdown may hold. To add one, write its function and list it here."""

from collections.abc import Callable

from cutsheet.core.diagnostics import Pos
from cutsheet.documents import tree
from cutsheet.documents.fences import BlockMaker
from cutsheet.documents.glossary import glossary

Directive = Callable[[BlockMaker, Pos], tree.Block]


def _setup(maker: BlockMaker, pos: Pos) -> tree.Block:
    from cutsheet.documents.setup_diagram import setup_diagram

    return setup_diagram(maker, pos)


DIRECTIVES: dict[str, Directive] = {
    "contents": lambda maker, pos: tree.TableOfContents(maker.inline.contents),
    "components": BlockMaker.all_components,
    "setup": _setup,
    "glossary": glossary,
    "pagebreak": lambda maker, pos: tree.Break("pagebreak"),
    "columnbreak": lambda maker, pos: tree.Break("columnbreak"),
}
