"""What Copy takes: the nodes' YAML for the clipboard, and what only this program can know about them."""

from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, error
from cutsheet.definition.yamltree import Map, items_of, parse_yaml
from cutsheet.editor.edits.arranging.handing import freed, handed_down
from cutsheet.editor.edits.arranging.node_data import NodeData, data_of_tree, kind_of
from cutsheet.editor.edits.arranging.selection import parent_of
from cutsheet.editor.layers import Layer
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.rows import structured
from cutsheet.editor.splice.yaml_syntax import as_fragment
from cutsheet.game.model import Game
from cutsheet.tables.data import Row

_KEPT = 4


class CopiedLayers(NamedTuple):
    """Where nodes were copied from. `layers` are those nodes, as they were drawn for `row`."""

    game: Game
    component: str
    definitions: list[Map]
    row: Row | None
    layers: Sequence[Layer]


_CLIPPINGS: OrderedDict[str, CopiedLayers] = OrderedDict()  # by their text, for all games and tabs


def copy_layers(opened: OpenFace, layers: Sequence[Layer]) -> str:
    """Each node has what its groups handed down to it, and places itself."""
    nodes = []
    for layer in (layer for layer in layers if layer.written and layer.kind):
        assert layer.written
        keys = handed_down(opened, layer, layer.ancestors) | (freed(opened, layer) if parent_of(layer).kind else {})
        node = data_of_tree(layer.written) | {key: text and structured(text) for key, text in keys.items()}
        nodes.append({key: value for key, value in node.items() if value is not None and key != "locked"})
    if len(nodes) < len(layers):
        raise error("a layer of no known kind cannot be copied")
    text = "\n".join(as_fragment(nodes).lines) + "\n"
    _CLIPPINGS.pop(_as_key(text), None)
    _CLIPPINGS[_as_key(text)] = CopiedLayers(opened.game, opened.name, opened.definitions, opened.row, layers)
    while len(_CLIPPINGS) > _KEPT:
        _CLIPPINGS.popitem(last=False)
    return text


def read_clipboard(text: str) -> tuple[list[NodeData], CopiedLayers | None]:
    """The nodes may also have been copied from a file, or before the editor was started again."""
    nodes: list[Any]
    try:
        nodes = list(map(data_of_tree, items_of(parse_yaml(text, Path("clipboard")))))
    except GameError:
        nodes = []
    if not (nodes and all(map(kind_of, nodes))):
        raise error("there are no layers on the clipboard", remedy="select some, and copy them")
    return nodes, _CLIPPINGS.get(_as_key(text))


def _as_key(text: str) -> str:
    """A clipboard may change the ends of lines."""
    return "\n".join(text.strip().splitlines())
