"""Lays other values over a game's tree: those of `--set`, and the keys of a game file that has `from`."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from cutsheet.core.diagnostics import Pos, Report, error, quoted, suggest
from cutsheet.definition.outdated import without_outdated_twins
from cutsheet.definition.sources import Source, Via
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, from_python, from_setting, with_sources
from cutsheet.game.model import GameKeys
from cutsheet.tables.data import spelled_out

_OF_ROWS = re.compile(r"\.data\.|^tables\.")


def with_overrides(root: Map, overrides: Mapping[str, object], report: Report, language: str = "") -> Map:
    """Applies `--set`. `overrides` are pairs such as `{"rules.hand": 6}`."""
    new = root
    for dotted, value in overrides.items():
        with report.catching():
            new = _replaced(new, dotted.split("."), value, dotted)
    return root if new is root else without_outdated_twins(root, new, language)


def laid_over(under: Map, over: Map) -> Map:
    """Mappings are merged, and any other value of `over` wins."""
    entries = dict(under.entries)
    for key, node in over.entries.items():
        old = entries.get(key)
        entries[key] = laid_over(old, node) if isinstance(old, Map) and isinstance(node, Map) else node
    return replace(under, entries=entries, key_pos=under.key_pos | over.key_pos)


def as_settings(node: Map, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each value of a tree, as `--set` would give it."""
    for key, value in node.entries.items():
        if isinstance(value, Map):
            yield from as_settings(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value.text if isinstance(value, Scalar) else json.dumps(bare_values(value))


def has_setting(root: Map, dotted: str, value: str) -> bool:
    """Whether the tree has that value already."""
    node: Node | None = root
    for key in dotted.split("."):
        node = node.entries.get(key) if isinstance(node, Map) else None
    return node is not None and bare_values(node) in (value, bare_values(setting_node(value, root.pos)))


def bare_values(node: Node) -> Any:
    """A tree as dicts, lists and text."""
    if isinstance(node, Map):
        return {key: bare_values(value) for key, value in node.entries.items()}
    return node.text if isinstance(node, Scalar) else [bare_values(item) for item in node.items]


def setting_node(value: object, pos: Pos) -> Node:
    """The value of a key that may take text or a list. Only text that is all in square brackets is a list."""
    is_list = str(value).startswith("[") and str(value).rstrip().endswith("]")
    return from_setting(value, pos) if is_list else from_python(value, pos)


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
        new = _overriding(setting_node(value, node.pos), dotted)
    elif rest:
        new = _replaced(
            spelled_out(node.entries[key]) if _holds_rows(key, rest, dotted) else node.entries[key], rest, value, dotted
        )
    else:
        new = _overriding(_of_like_sort(node.entries[key], value, dotted), dotted)
    return replace(
        node, entries=node.entries | {key: new}, key_pos=node.key_pos | {key: node.key_pos.get(key, node.pos)}
    )


def _holds_rows(key: str, rest: list[str], dotted: str) -> bool:
    """Whether the key is a component's `data`, or one of the game's `tables`."""
    return key == "data" or dotted == ".".join(["tables", key, *rest])


def _of_like_sort(old: Node, value: object, dotted: str) -> Node:
    """Only a number may replace a number, and so with lists and mappings. A component's keys take several sorts, and
    are checked when they are read."""
    wanted, of_component = _sort_of(old), dotted.startswith("components.") and dotted.count(".") > 1
    of_component |= dotted.startswith("tables.")
    if isinstance(old, Scalar) and wanted == "text" and not old.text.startswith("${"):
        return setting_node(value, old.pos) if _OF_ROWS.search(dotted) else from_python(value, old.pos)
    new = from_setting(value, old.pos)
    if wanted not in (_sort_of(new), "text") and not of_component:
        raise error(f"--set {dotted}: {quoted(as_text(value))} is not {wanted}", old.pos, f"give {wanted}")
    return new


def _overriding(node: Node, dotted: str) -> Node:
    source = Source(via=(Via("override", dotted, node.pos),))
    return with_sources(node, lambda _: source)


def _sort_of(node: Node) -> str:
    if isinstance(node, Scalar):
        return "a number" if node.plain and isinstance(typed(node.text), int | float) else "text"
    return "a list" if isinstance(node, Seq) else "a mapping"
