"""The uses of names in `setup`."""

from cutsheet.definition.yamltree import Map, Node, Scalar, items_of
from cutsheet.editor.uses.formulas import NamesInScope
from cutsheet.editor.uses.found import UseCollector
from cutsheet.editor.uses.listed import Loops, within_loop


def walk_setup(walk: UseCollector, holder: Node, names: NamesInScope, loops: Loops) -> None:
    """`holder` is `setup` or an entry."""
    if not isinstance(holder, Map):
        return
    names, keys = walk.looped(holder, names), holder.entries
    loops = within_loop(holder, loops)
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
        walk.listed_piece(piece, loops)
