"""The uses of names in `setup`."""

import re
from collections.abc import Iterator, Mapping

from cutsheet.definition.expressions import references_in
from cutsheet.definition.templates import named_loop
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, items_of
from cutsheet.editor.uses.formulas import NamesInScope
from cutsheet.editor.uses.found import UseCollector, WrittenPhrase

_BY_FORMULA = re.compile(r"(?:([^/$]+)/)?\$(?:[\w.]+|\{[^}]*\})")


def walk_setup(walk: UseCollector, holder: Node, names: NamesInScope, loops: Mapping[str, Node] = {}) -> None:
    """`holder` is `setup` or an entry, and `loops` are the lists of the `for`s round it, by their items' names."""
    if not isinstance(holder, Map):
        return
    names, keys = walk.looped(holder, names), holder.entries
    if "for" in (loop := named_loop(holder).entries):
        loops = {**loops, item.text if isinstance(item := loop.get("as"), Scalar) else "item": loop["for"]}
    piece = written if isinstance(written := keys.get("piece"), Scalar) else None
    for key, value in keys.items():
        if key == "pieces":
            for entry in items_of(value):
                walk_setup(walk, entry, names, loops)
        elif key == "where" and piece and (loaded := walk.game.components.get(piece.text.partition("/")[0])):
            walk.condition(
                value, names._replace(component=loaded.name, columns=set(loaded.rows[0].cells if loaded.rows else ()))
            )
        elif key in ("if", "where"):
            walk.condition(value, names)
        elif key != "for":
            walk.value(value, names)
    if piece:
        walk.piece_name(WrittenPhrase.of(piece))
        _listed_names(walk, piece, loops)


def _listed_names(walk: UseCollector, piece: Scalar, loops: Mapping[str, Node]) -> None:
    """A formula takes its pieces from a loop's list, from a rule, or from a table's cells."""
    if not (match := _BY_FORMULA.fullmatch(piece.text)):
        return
    sources = [piece, *(loops[name] for name, *_ in sorted(references_in(piece.text)) if name in loops)]
    for phrase in dict.fromkeys(word for node in sources for word in _words(walk, node, piece.text)):
        if match[1]:
            walk.name(phrase, ("pieces", match[1], phrase.text))
        else:
            walk.piece_name(phrase)


def _words(walk: UseCollector, node: Node, formula: str, follows: bool = True) -> Iterator[WrittenPhrase]:
    """Within a mapping or a row, only those under the keys that the `formula` reads, if it reads any of them."""
    read = {key for reference in references_in(formula) for key in reference[1:]}
    if isinstance(node, Scalar) and "$" not in node.text:
        yield WrittenPhrase.of(node)
    elif isinstance(node, Scalar):
        for top, *keys in references_in(node.text) if follows else ():
            if top == "rules" and keys and (rule := _rule(walk, keys)):
                yield from _words(walk, rule, formula, follows=False)
            elif top == "tables" and keys:
                yield from _cells(walk, keys[0], read)
    else:
        for inner in node.items if isinstance(node, Seq) else _under(node, read):
            yield from _words(walk, inner, formula, follows)


def _under(node: Map, keys: set[str]) -> list[Node]:
    return [value for key, value in node.entries.items() if key in keys] or list(node.entries.values())


def _cells(walk: UseCollector, table: str, columns: set[str]) -> Iterator[WrittenPhrase]:
    for row in walk.game.tables.get(table, ()):
        for name in sorted(columns & row.sources.keys() - row.formulas.keys()):
            yield WrittenPhrase(str(row.cells[name]), row.sources[name].place)


def _rule(walk: UseCollector, keys: list[str]) -> Node | None:
    node = walk.game.settings.rules
    for key in keys:
        node = node.entries.get(key) if isinstance(node, Map) else node
    return node
