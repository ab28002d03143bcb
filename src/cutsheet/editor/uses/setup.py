"""The uses of names in `setup`."""

from collections.abc import Iterator

from cutsheet.definition.expressions import references_in
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, items_of
from cutsheet.editor.uses.formulas import NamesInScope
from cutsheet.editor.uses.found import Phrase, UseCollector


def walk_setup(walk: UseCollector, holder: Node, names: NamesInScope, loops: tuple[Node, ...] = ()) -> None:
    """`holder` is `setup` or an entry, and `loops` are the values of the `for`s round it."""
    if not isinstance(holder, Map):
        return
    names, keys = walk.looped(holder, names), holder.entries
    loops = (*loops, keys["for"]) if "for" in keys else loops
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
        walk.piece_name(Phrase.of(piece))
        if "$" in piece.text:
            _listed_names(walk, piece, loops)


def _listed_names(walk: UseCollector, piece: Scalar, loops: tuple[Node, ...]) -> None:
    """A formula takes its pieces from a loop's list, from a rule, or from a table's cells."""
    component = piece.text.partition("$")[0].removesuffix("/")
    loaded, ids = walk.game.components.get(component), set[str]()
    if loaded:
        ids = {row.id for row in loaded.rows}
    for phrase in dict.fromkeys(word for node in (piece, *loops) for word in _words(walk, node, piece.text)):
        if phrase.text in ids:
            walk.name(phrase, ("pieces", component, phrase.text))
        elif not component and phrase.text.partition("/")[0] in walk.game.components:
            walk.piece_name(phrase)


def _words(walk: UseCollector, node: Node, formula: str, follows: bool = True) -> Iterator[Phrase]:
    """Within a mapping or a row, only those under the keys that the `formula` reads, if it reads any of them."""
    read = {key for reference in references_in(formula) for key in reference[1:]}
    if isinstance(node, Scalar) and "$" not in node.text:
        yield Phrase.of(node)
    elif isinstance(node, Scalar):
        for top, *keys in references_in(node.text) if follows else ():
            if top == "rules" and keys and (rule := _rule(walk, keys)):
                yield from _words(walk, rule, formula, follows=False)
            for row in walk.game.tables.get(keys[0], ()) if top == "tables" and keys else ():
                cells = read & row.sources.keys() - row.formulas.keys()
                yield from (Phrase(str(row.cells[name]), row.sources[name].place) for name in sorted(cells))
    else:
        named = [] if isinstance(node, Seq) else [value for key, value in node.entries.items() if key in read]
        for inner in named or (node.items if isinstance(node, Seq) else node.entries.values()):
            yield from _words(walk, inner, formula, follows)


def _rule(walk: UseCollector, keys: list[str]) -> Node | None:
    node = walk.game.settings.rules
    for key in keys:
        node = node.entries.get(key) if isinstance(node, Map) else node
    return node
