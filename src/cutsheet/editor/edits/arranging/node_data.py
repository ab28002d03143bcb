"""Nodes as dicts, lists and text, while they are on their way from one place to another."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from cutsheet.core.scene import Color
from cutsheet.core.units import Length
from cutsheet.definition.types import NODES
from cutsheet.definition.yamltree import Node, Scalar, Seq
from cutsheet.editor.arranging.links import LINK_KEYS
from cutsheet.editor.edits.arranging.lengths import mm_text, number_text
from cutsheet.editor.splice.yaml_syntax import Quoted, Steps
from cutsheet.editor.starters import unused_name
from cutsheet.layout.element import Element
from cutsheet.layout.nodes import NODE_KINDS

NodeData = dict[str, Any]


def data_of_tree(node: Node) -> Any:
    """Aliases are written out."""
    if isinstance(node, Scalar):
        return str(node.text) if node.plain else Quoted(node.text)
    if isinstance(node, Seq):
        return list(map(data_of_tree, node.items))
    return {key: data_of_tree(value) for key, value in node.entries.items()}


def kind_of(node: object) -> type[Element] | None:
    return next((NODE_KINDS[key] for key in node if key in NODE_KINDS), None) if isinstance(node, dict) else None


def nodes_in(node: Any, steps: Steps = ()) -> Iterator[tuple[Steps, NodeData]]:
    """The node or the list of nodes, and all that they hold, in the order of the layers."""
    if isinstance(node, list):
        for index, item in enumerate(node):
            yield from nodes_in(item, (*steps, index))
    elif isinstance(node, dict):
        yield steps, node
        keys = kind.keys if (kind := kind_of(node)) else {}
        for key in (key for key in node if key in keys and keys[key].type is NODES):
            yield from nodes_in(node[key], (*steps, key))


def names_at(node: NodeData, key: str) -> list[str]:
    value = node.get(key, [])
    texts = [text for text in (value if isinstance(value, list) else [value]) if isinstance(text, str)]
    return [word for text in texts for word in text.split()] if key == "avoid" else texts


def fresh_ids(nodes: Sequence[Any], taken: Collection[str]) -> dict[str, str]:
    """Another `id` for each that is taken."""
    own = dict.fromkeys(name for _, node in nodes_in(list(nodes)) for name in names_at(node, "id"))
    fresh: dict[str, str] = {}
    for name in (name for name in own if name in taken):
        fresh[name] = unused_name(name.rstrip("0123456789").removesuffix("-") or name, {*taken, *own, *fresh.values()})
    return fresh


def relinked(node: NodeData, fresh: Mapping[str, str]) -> dict[str, str]:
    """Those of its keys that name one of these ids, with the new names."""
    names = {key: names_at(node, key) for key in ("id", *LINK_KEYS)}
    return {key: " ".join(fresh.get(n, n) for n in found) for key, found in names.items() if fresh.keys() & set(found)}


def spelled(value: object, is_length: bool = False) -> Any:
    """A value that was worked out for a row, as it could be written. None if it cannot."""
    if isinstance(value, Length):
        return number_text(value.value) + value.unit
    if isinstance(value, Color):
        return "#" + "".join(f"{round(255 * level):02x}" for level in value[: 3 if value.alpha == 1 else 4])
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return mm_text(value) if is_length else number_text(value)
    if isinstance(value, str):
        return str(value).replace("$", "$$")
    if isinstance(value, Mapping):
        entries = {str(key): spelled(item) for key, item in value.items()}
        return None if None in entries.values() else entries
    if isinstance(value, list | range) or type(value) is tuple:
        items = [spelled(item, is_length) for item in value]
        return None if None in items else items
    return None
