"""The written words from which a formula takes a piece's name: in a loop's list, in a rule, or in a table's cells."""

from collections.abc import Iterator, Mapping

from cutsheet.definition.expressions import references_in
from cutsheet.definition.sources import Cell, TextRange
from cutsheet.definition.templates import named_loop
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.game.model import Game

Loops = Mapping[str, Node]  # the lists of the `for`s round something, by their items' names
_Word = tuple[str, TextRange | Cell | None]


def within_loop(holder: Map, loops: Loops) -> Loops:
    if "for" not in (keys := named_loop(holder).entries):
        return loops
    return {**loops, item.text if isinstance(item := keys.get("as"), Scalar) else "item": keys["for"]}


def listed_words(game: Game, formula: Scalar, loops: Loops) -> list[_Word]:
    sources = [formula, *(loops[name] for name, *_ in sorted(references_in(formula.text)) if name in loops)]
    return list(dict.fromkeys(word for node in sources for word in _words(game, node, formula.text)))


def _words(game: Game, node: Node, formula: str, follows: bool = True) -> Iterator[_Word]:
    """Within a mapping or a row, only those under the keys that the `formula` reads, if it reads any of them."""
    read = {key for reference in references_in(formula) for key in reference[1:]}
    if isinstance(node, Scalar) and "$" not in node.text:
        yield str(node.text), node.source.place
    elif isinstance(node, Scalar):
        for top, *keys in references_in(node.text) if follows else ():
            if top == "rules" and keys and (rule := _rule(game, keys)):
                yield from _words(game, rule, formula, follows=False)
            elif top == "tables" and keys:
                yield from _cells(game, keys[0], read)
    else:
        for inner in node.items if isinstance(node, Seq) else _under(node, read):
            yield from _words(game, inner, formula, follows)


def _under(node: Map, keys: set[str]) -> list[Node]:
    return [value for key, value in node.entries.items() if key in keys] or list(node.entries.values())


def _cells(game: Game, table: str, columns: set[str]) -> Iterator[_Word]:
    for row in game.tables.get(table, ()):
        for name in sorted(columns & row.sources.keys() - row.formulas.keys()):
            yield str(row.cells[name]), row.sources[name].place


def _rule(game: Game, keys: list[str]) -> Node | None:
    node = game.settings.rules
    for key in keys:
        node = node.entries.get(key) if isinstance(node, Map) else node
    return node
