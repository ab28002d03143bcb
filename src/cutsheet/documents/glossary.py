"""`[[glossary]]`: the game's keywords, each beside its reminder."""

from cutsheet.core.diagnostics import Pos, error
from cutsheet.definition.glossary import Keyword
from cutsheet.documents import tree
from cutsheet.documents.fences import BlockMaker
from cutsheet.documents.styling import SourcePart, TextPlace
from cutsheet.text.collation import dictionary_order
from cutsheet.text.styled import BOLD, PLAIN, Span


def glossary(maker: BlockMaker, pos: Pos) -> tree.Block:
    game = maker.layout.game
    if not game.theme.glossary:
        remedy = "add some under `keywords`, each with a `reminder`, or take this line out"
        raise error("the game has no keywords for a glossary", pos, remedy)
    maker.scope.trace.rules |= {"glossary"}
    order = dictionary_order(game.language)
    rows = [_entry(maker, keyword) for keyword in sorted(game.theme.glossary, key=lambda each: order(each.name))]
    columns = 2 if any(reminder for _, reminder in rows) else 1
    return tree.Table(((),) * columns, tuple(row[:columns] for row in rows), pos=pos)


def _entry(maker: BlockMaker, keyword: Keyword) -> tuple[tree.Line, tree.Line]:
    """Both are read as a card's text is. A keyword with no style is bold."""
    inline, cell = maker.inline, maker.inline.styler.styles.roles["table"]
    place = TextPlace(inline.markdown("", keyword.pos), 0, maker.scope, "table", maker.ground)
    name = SourcePart(Span(keyword.name, PLAIN if keyword.styles else BOLD), place, keyword.styles)
    reminder = [SourcePart(span, place) for span in inline.card_text(keyword.reminder, keyword.pos)]
    if keyword.written_reminder:
        maker.scope.trace.rules |= keyword.written_reminder.rules
    return inline.styler.line([name], cell.having(keywords=False)), inline.styler.line(reminder, cell)
