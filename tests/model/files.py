"""Reads a game with plain csv and yaml, and plants the tags by which its rows and nodes are known.

A row's tag is in its column `ref`, and a node's starts its name, so both are on the screen. What the editor makes has
the empty tag, and a copy has that of its original.
"""

import csv
import io
import itertools
import re
from functools import lru_cache
from typing import NamedTuple

import yaml

SUFFIXES = (".yaml", ".csv", ".md")
KINDS = {"text", "image", "icon", "shape", "symbols", "use", "piece", "qr", "path", "table"}
GROUPS = {"layers", "row", "column", "grid", "track", "stack", "ring"}
TOKEN = re.compile(r"zq\d+x")


class Node(NamedTuple):
    """`keys` lack its children, and `above` has the tags of its groups."""

    tag: str
    keys: dict
    above: tuple[str, ...]
    siblings: tuple[str, ...]


class Contents(NamedTuple):
    """Each is by the path that leads to it, from the file's name. An empty cell is left out."""

    tables: dict[tuple, list[dict]]
    nodes: dict[tuple, Node]
    settings: dict[tuple, str]


def snapshot(folder):
    paths = sorted(path for path in folder.rglob("*") if path.suffix in SUFFIXES)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def node_tag(name):
    return found[0] if isinstance(name, str) and (found := re.match(r"n\d+\b", name)) else ""


def row_tag(row):
    return row.get("ref", "")


def read(files):
    whole = Contents({}, {}, {})
    for name, content in files.items():
        for part, more in zip(whole, read_file(name, content), strict=True):
            part.update(more)
    return whole


@lru_cache(maxsize=2000)
def read_file(name, content):
    found, text = Contents({}, {}, {}), content.decode("utf-8-sig")
    if name.endswith(".csv"):
        head, *lines = csv_lines(text)
        found.tables[name,] = [_filled(zip(head, line, strict=False)) for line in lines]
    elif name.endswith(".yaml"):
        _gather(yaml.load(text, yaml.CBaseLoader), (name,), (), found)
    return found


def csv_lines(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def csv_text(lines):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(lines)
    return text.getvalue()


def _filled(cells):
    return {column: text for column, text in cells if text}


def _is_node(keys):
    return not (KINDS | GROUPS).isdisjoint(keys)


def _holds_nodes(value):
    return isinstance(value, list) and any(isinstance(item, dict) and _is_node(item) for item in value)


def _gather(value, path, above, found):
    items = [item or {} for item in value] if isinstance(value, list) else []
    is_list = bool(items) and all(isinstance(item, dict) for item in items)
    if is_list and (path[-1] in ("data", "rows") or any("ref" in item for item in items)):
        found.tables[path] = [_filled(item.items()) for item in items]
    elif _holds_nodes(value):
        nodes = [item for item in items if isinstance(item, dict)]
        siblings = tuple(node_tag(node.get("name")) for node in nodes)
        for index, (tag, node) in enumerate(zip(siblings, nodes, strict=True)):
            lists = {key: each for key, each in node.items() if _holds_nodes(each) or each == []}
            found.nodes[*path, index] = Node(tag, {key: node[key] for key in node.keys() - lists}, above, siblings)
            for key, children in lists.items():
                _gather(children, (*path, index, key), (*above, tag), found)
    elif isinstance(value, dict):
        for key, each in value.items():
            _gather(each, (*path, key), above, found)
    elif value:
        is_a_tables_file = len(path) == 3 and path[1] == "tables"  # which is short for `{file: ...}`
        found.settings[(*path, "file") if is_a_tables_file else path] = str(value)


def written_lists(text):
    """Each list of mappings as it is written, with the key that it is under."""
    waiting, seen = [("", yaml.compose(text, yaml.BaseLoader))], set()
    while waiting:
        key, node = waiting.pop(0)
        if id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            waiting += [(name.value, value) for name, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            if items := [item for item in node.value if isinstance(item, yaml.MappingNode) and item.value]:
                yield key, items
            waiting += [("", item) for item in node.value if key not in ("data", "rows")]


def entries(mapping):
    return {key.value: value.value for key, value in mapping.value}


def with_entries(text, additions):
    """Puts each entry before its mapping's last key, and leaves all else as it is written."""
    for mapping, entry in sorted(additions, key=lambda pair: -pair[0].value[-1][0].start_mark.index):
        mark = mapping.value[-1][0].start_mark
        joint = ", " if mapping.flow_style else "\n" + " " * mark.column
        text = text[: mark.index] + entry + joint + text[mark.index :]
    return text


def plant_tags(folder):
    numbers, files = itertools.count(1), snapshot(folder)
    tables = {value for path, value in read(files).settings.items() if "data" in path}
    for name, content in files.items():
        text = content.decode()
        if name.endswith(".csv"):
            head, *lines = csv_lines(text)
            text = csv_text([[*head, "ref"], *([*line, f"r{next(numbers)}"] for line in lines)])
        elif name.endswith(".yaml"):
            additions = {}
            for key, items in written_lists(text):
                for item in items:
                    if key in ("data", "rows") or name in tables:
                        additions[item] = f"ref: r{next(numbers)}"
                    elif _is_node(keys := entries(item)) and "name" not in keys and _may_hold_nodes(key):
                        additions[item] = f"name: n{next(numbers)}"
            text = with_entries(text, additions.items())
        (folder / name).write_bytes(text.encode())


def _may_hold_nodes(key):
    return key in {"", "front", "back", "left", "right", "top", "bottom", *GROUPS}
