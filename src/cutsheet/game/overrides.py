"""Applies `--set` to a game's YAML tree."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cutsheet.core.diagnostics import Report, error, quoted, suggest
from cutsheet.definition.sources import Source, Via
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, from_python, from_setting, with_sources
from cutsheet.game.game_keys import GameKeys


def with_overrides(root: Map, overrides: Mapping[str, object], report: Report) -> Map:
    """`overrides` are pairs such as `{"rules.hand": 6}`."""
    for dotted, value in overrides.items():
        with report.catching():
            root = _replaced(root, dotted.split("."), value, dotted)
    return root


def _replaced(node: Any, path: list[str], value: object, dotted: str) -> Any:
    """A copy of the tree with one value replaced. A rule must exist already, so that a typo shows; any other
    key is checked when it is read."""
    if not path:
        plain_text = isinstance(node, Scalar) and _sort_of(node) == "text" and not node.text.startswith("${")
        new = from_python(value, node.pos) if plain_text else from_setting(value, node.pos)
        if (wanted := _sort_of(node)) not in (_sort_of(new), "text") and not dotted.endswith(".data.header"):
            raise error(f"--set {dotted}: {quoted(as_text(value))} is not {wanted}", node.pos, f"give {wanted}")
        return _overriding(new, dotted)
    key, rest = path[0], path[1:]
    known = "." in dotted or key in GameKeys.keys
    if isinstance(node, Map) and key not in node.entries and not rest and not dotted.startswith("rules.") and known:
        new = from_setting(value, node.pos) if str(value).startswith("[") else from_python(value, node.pos)
        return replace(
            node,
            entries=node.entries | {key: _overriding(new, dotted)},
            key_pos=node.key_pos | {key: node.pos},
        )
    if not isinstance(node, Map) or key not in node.entries:
        hint = suggest(key, node.entries if isinstance(node, Map) else (), "keys")
        raise error(f"--set {dotted}: the game has no {quoted(key)} there", node.pos, hint)
    inner = node.entries[key]
    if key == "data" and rest and not isinstance(inner, Map):
        inner = from_python({"file" if isinstance(inner, Scalar) else "rows": inner}, inner.pos)
    return replace(node, entries=node.entries | {key: _replaced(inner, rest, value, dotted)})


def _overriding(node: Node, dotted: str) -> Node:
    source = Source(via=(Via("override", dotted, node.pos),))
    return with_sources(node, lambda _: source)


def _sort_of(node: Node) -> str:
    if isinstance(node, Scalar):
        return "a number" if node.plain and isinstance(typed(node.text), int | float) else "text"
    return "a list" if isinstance(node, Seq) else "a mapping"
