"""The kinds of component. Each is one object: it reads its keys, makes its pieces and says what they can do."""

from typing import Any

from cutsheet.core.diagnostics import error, quoted, suggest
from cutsheet.definition.keys import as_map
from cutsheet.definition.yamltree import Node, Scalar
from cutsheet.game.kinds.box import BOX
from cutsheet.game.kinds.die import DIE
from cutsheet.game.kinds.flat import BOARD, CARD, TILE, TOKEN
from cutsheet.game.kinds.kind import Component, Kind, Reader
from cutsheet.game.kinds.page import PAGE
from cutsheet.game.kinds.rulebook import RULEBOOK
from cutsheet.game.kinds.standee import STANDEE

_ALL: tuple[Kind[Any], ...] = (CARD, TILE, TOKEN, BOARD, STANDEE, DIE, BOX, PAGE, RULEBOOK)
KINDS = {kind.name: kind for kind in _ALL}


def read_component(name: str, node: Node, reader: Reader) -> Component:
    what = f"the component {quoted(name)}"
    mapping = as_map(node, what)
    written = mapping.entries.get("kind")
    kind = written.text.strip().lower() if isinstance(written, Scalar) else ""
    if kind not in KINDS:
        message = f"unknown kind {quoted(kind)}" if written else f"{what} has no `kind`"
        raise error(message, (written or node).pos, suggest(kind, KINDS, "kinds"))
    return KINDS[kind].read(name, mapping, reader)
