"""Applies `--set` to a game's YAML tree."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from cutsheet.core.diagnostics import Report, error, quoted, suggest
from cutsheet.definition.sources import Source, Via
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, from_python, from_setting, with_sources
from cutsheet.game.game_keys import GameKeys
from cutsheet.tables.data import spelled_out


def with_overrides(root: Map, overrides: Mapping[str, object], report: Report) -> Map:
    """`overrides` are pairs such as `{"rules.hand": 6}`."""
    for dotted, value in overrides.items():
        with report.catching():
            root = _replaced(root, dotted.split("."), value, dotted)
    return root


def _replaced(node: Node, path: list[str], value: object, dotted: str) -> Map:
    """A copy of the tree with one value replaced. A rule must exist already, so that a typo shows; any other
    key is checked when it is read."""
    key, *rest = path
    may_be_new = not rest and not dotted.startswith("rules.") and ("." in dotted or key in GameKeys.keys)
    if not isinstance(node, Map) or not (key in node.entries or may_be_new):
        hint = suggest(key, node.entries if isinstance(node, Map) else (), "keys")
        raise error(f"--set {dotted}: the game has no {quoted(key)} there", node.pos, hint)
    new: Node
    if key not in node.entries:
        read = from_setting if str(value).startswith("[") else from_python
        new = _overriding(read(value, node.pos), dotted)
    elif rest:
        new = _replaced(spelled_out(node.entries[key]) if key == "data" else node.entries[key], rest, value, dotted)
    else:
        new = _overriding(_of_like_sort(node.entries[key], value, dotted), dotted)
    return replace(
        node, entries=node.entries | {key: new}, key_pos=node.key_pos | {key: node.key_pos.get(key, node.pos)}
    )


def _of_like_sort(old: Node, value: object, dotted: str) -> Node:
    """Only a number may replace a number, and so with lists and mappings."""
    wanted = _sort_of(old)
    plain_text = isinstance(old, Scalar) and wanted == "text" and not old.text.startswith("${")
    new = from_python(value, old.pos) if plain_text else from_setting(value, old.pos)
    if wanted not in (_sort_of(new), "text") and not dotted.endswith(".data.header"):
        raise error(f"--set {dotted}: {quoted(as_text(value))} is not {wanted}", old.pos, f"give {wanted}")
    return new


def _overriding(node: Node, dotted: str) -> Node:
    source = Source(via=(Via("override", dotted, node.pos),))
    return with_sources(node, lambda _: source)


def _sort_of(node: Node) -> str:
    if isinstance(node, Scalar):
        return "a number" if node.plain and isinstance(typed(node.text), int | float) else "text"
    return "a list" if isinstance(node, Seq) else "a mapping"
