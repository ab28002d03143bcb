"""YAML as a tree that keeps each value's place and spelling, so that `no`, `1:30` and `007` stay as typed."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from cutsheet.core.diagnostics import GameError, Pos, error, quoted
from cutsheet.core.files import Workspace
from cutsheet.definition.language_codes import sure_original_of
from cutsheet.definition.sources import LINE_BREAK, UNWRITTEN, Source, TextRange, Via
from cutsheet.definition.values import typed

MAX_DEPTH = 60
MAX_VALUES = 300_000  # in one file
MAX_ALIASED = 200_000  # values that aliases may add to it

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_LOST_TO_COMMENT = re.compile(r" *(#(?:[0-9a-fA-F]{3,8}\b|\d).*)")
_NUMBER_OF = re.compile(r" (# of .*)")  # after words, as in "the # of cards", though not after `players: 4`
_PASTED_SPACE = re.compile(r"^ *(?:- +)?(?:[a-z][\w-]*:|-)?\xa0", re.MULTILINE)
_SYNTAX = tuple("{[*&!%@`|>'\"")  # as the start of a value
_KEY_AND_VALUE = re.compile(r"\s*(?:- +)*([\w .-]+): +(\S.*?)\s*")


@dataclass(slots=True)
class Scalar:
    text: str
    pos: Pos
    plain: bool = True  # unquoted, so that it may be a number
    source: Source = UNWRITTEN


@dataclass(slots=True)
class Seq:
    items: list[Node]
    pos: Pos
    source: Source = UNWRITTEN


@dataclass(slots=True)
class Map:
    entries: dict[str, Node]
    pos: Pos
    key_pos: dict[str, Pos]
    source: Source = UNWRITTEN


Node = Scalar | Seq | Map


def items_of(node: Node) -> list[Node]:
    """One node may stand for a list of one."""
    return node.items if isinstance(node, Seq) else [node]


def entries_of(node: Node | None) -> dict[str, Node]:
    """What is no mapping has none."""
    return node.entries if isinstance(node, Map) else {}


def without_keys(node: Map, *keys: str) -> Map:
    return replace(node, entries={key: value for key, value in node.entries.items() if key not in keys})


def _is_outdated(name: str, merged: Map, own: Map) -> bool:
    """Whether an entry that `<<` brings is the translation of a value that the mapping replaces. A number is none."""
    original, value = sure_original_of(name), merged.entries[name]
    is_number = isinstance(value, Scalar) and value.plain and isinstance(typed(value.text), int | float)
    return original in merged.entries and original in own.entries and not is_number


def parse_yaml(text: str, path: Path, first_line: int = 1) -> Node:
    """One YAML document. `first_line` is where it starts, if it is part of a larger file."""
    if pasted := _PASTED_SPACE.search(text):
        pos = Pos(path, text.count("\n", 0, pasted.start()) + first_line)
        raise error("this line has a no-break space where YAML needs a plain one", pos, "retype its spaces")
    builder = _Builder(text, path, first_line)
    try:
        return builder.document()
    except yaml.MarkedYAMLError as failure:
        raise builder.explain(failure) from None
    except (yaml.YAMLError, UnicodeError, ValueError):
        bad = re.search("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", text)
        line = text.count("\n", 0, bad.start() if bad else 0) + first_line
        raise error("this line holds a character that YAML does not allow", Pos(path, line), "retype it") from None


def read_yaml(name: str, pos: Pos, workspace: Workspace) -> Node:
    """The file that is named at `pos`."""
    path = workspace.find(name, pos)
    return parse_yaml(workspace.read_text(path, pos), path)


def from_python(value: object, pos: Pos) -> Node:
    """A tree of dicts, lists and scalars, all at one position. Nodes within it are kept as they are."""
    if isinstance(value, Scalar | Seq | Map):
        return value
    if isinstance(value, dict):
        return Map({key: from_python(item, pos) for key, item in value.items()}, pos, dict.fromkeys(value, pos))
    if isinstance(value, list | tuple):
        return Seq([from_python(item, pos) for item in value], pos)
    return Scalar(str(value), pos)


def from_setting(value: object, pos: Pos) -> Node:
    """A value that `--set` gives. Text that starts like a list or a mapping is one."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        return parse_yaml(value, pos.file, pos.line)
    return from_python(value, pos)


def with_sources(node: Node, change: Callable[[Source], Source]) -> Node:
    """A copy of the tree, with the source of every node changed."""
    if isinstance(node, Scalar):
        return Scalar(node.text, node.pos, node.plain, change(node.source))
    if isinstance(node, Seq):
        return Seq([with_sources(item, change) for item in node.items], node.pos, change(node.source))
    entries = {key: with_sources(item, change) for key, item in node.entries.items()}
    return Map(entries, node.pos, node.key_pos, change(node.source))


class _Builder:
    def __init__(self, text: str, path: Path, first_line: int) -> None:
        self.events = yaml.parse(text, Loader=_LOADER)
        self.lines = LINE_BREAK.split(text)
        self.path = path
        self.first_line = first_line
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # with its size and depth
        self.unused: dict[str, Scalar] = {}  # anchors on unquoted text, which may be meant as its first word
        self.values = self.aliased = self.deepest = 0
        self.end: Any = None  # the mark after the last thing that was read

    def document(self) -> Node:
        next(self.events)
        if isinstance(next(self.events), yaml.StreamEndEvent):
            return Scalar("", Pos(self.path, self.first_line))
        root = self.node(next(self.events), 0)
        next(self.events)
        if not isinstance(event := next(self.events), yaml.StreamEndEvent):
            raise error("a second YAML document starts here", self.pos(event.start_mark), "remove this '---' line")
        if self.unused:
            name, text = next(iter(self.unused.items()))
            remedy = f'if it is text, put it in quotes: "&{name} {text.text[:80]}"; else remove the anchor'
            raise error(f"YAML reads &{name} as an anchor, and nothing uses it", text.pos, remedy)
        return root

    def pos(self, mark: Any) -> Pos:
        return Pos(self.path, mark.line + self.first_line, mark.column + 1)

    def line(self, mark: Any) -> str:
        return self.lines[mark.line] if mark.line < len(self.lines) else ""

    def after(self, mark: Any) -> str:
        """The start of what follows on the line."""
        return self.line(mark)[mark.column : mark.column + 200]

    def node(self, event: Any, depth: int) -> Node:
        pos, before = self.pos(event.start_mark), self.values + self.aliased
        self.end = event.end_mark
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, pos, depth)
        self.values += 1
        if self.values > MAX_VALUES:
            raise error(f"this file has more than {MAX_VALUES:,} values", pos, "split it, or move rows to a CSV file")
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:str"):
            raise error(f"YAML reads {quoted(event.tag)} as a tag", pos, "put text that starts with ! in quotes")
        outer, self.deepest = self.deepest, self.check_depth(depth, pos)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, pos)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Seq([], pos)
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                node.items.append(self.node(item, depth + 1))
            self.close(event, item)
        else:
            node = self.mapping(event, pos, depth)
        node.source = Source(TextRange(pos, self.end.line + self.first_line, self.end.column + 1))
        if event.anchor:
            if isinstance(node, Scalar) and node.plain and not node.text[:1].isdigit():
                self.unused[event.anchor] = node
            self.anchors[event.anchor] = node, self.values + self.aliased - before, self.deepest - depth
        self.deepest = max(outer, self.deepest)
        return node

    def close(self, start: Any, end: Any) -> None:
        """A list or mapping ends at its bracket. One without brackets ends with its last value."""
        if start.flow_style and end.end_mark.index > end.start_mark.index:
            self.end = end.end_mark

    def check_depth(self, depth: int, pos: Pos) -> int:
        if depth > MAX_DEPTH:
            raise error(f"this is nested more than {MAX_DEPTH} deep", pos, "flatten it")
        return depth

    def alias(self, event: Any, pos: Pos, depth: int) -> Node:
        if event.anchor not in self.anchors:
            message = f"YAML reads *{event.anchor} as an alias, and no finished anchor has that name"
            raise error(message, pos, "put text that starts with * in quotes")
        self.unused.pop(event.anchor, None)
        node, size, height = self.anchors[event.anchor]
        self.aliased += size + (len(node.text) // 100 if isinstance(node, Scalar) else 0)
        if self.aliased > MAX_ALIASED:
            raise error(f"aliases here expand to more than {MAX_ALIASED:,} values", pos, "use a partial instead")
        self.deepest = max(self.deepest, self.check_depth(depth + height, pos))
        step = Via("alias", event.anchor, pos)
        return with_sources(node, lambda source: source.through(step))

    def scalar(self, event: Any, pos: Pos) -> Scalar:
        plain, after = not event.style, self.after(event.end_mark)
        if plain and (lost := _LOST_TO_COMMENT.match(after) or (" " in event.value and _NUMBER_OF.match(after))):
            colour = re.match(r"#[0-9a-fA-F]{3,8}\b", lost[1])
            whole = colour[0] if colour and not event.value else f"{event.value} {lost[1]}".strip()
            raise error(f"YAML reads {quoted(lost[1])} as a comment", pos, f'put the value in quotes: "{whole}"')
        return Scalar(event.value, pos, plain and not event.tag)

    def mapping(self, start: Any, pos: Pos, depth: int) -> Map:
        node, merged = Map({}, pos, {}), list[Node]()
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.node(event, depth + 1)
            if not isinstance(key, Scalar):
                raise error("YAML reads this as a list or mapping used as a key", key.pos, self.quote(event.start_mark))
            value = self.node(next(self.events), depth + 1)
            after = self.after(event.end_mark)
            if start.flow_style and not after.lstrip().startswith(":"):
                hint = "put text that holds a comma in quotes" if node.entries else self.quote(start.start_mark)
                raise error(f"inside {{ }}, YAML reads {quoted(key.text)} as a key with no value", key.pos, hint)
            if key.text == "<<" and key.plain:
                merged += items_of(value)
            elif key.text in node.entries:
                first = node.key_pos[key.text].line
                raise error(
                    f"duplicate key {quoted(key.text)}: line {first} has it too", key.pos, "remove or rename one"
                )
            else:
                node.entries[key.text], node.key_pos[key.text] = value, key.pos
        self.close(start, event)
        for source in merged:
            if not isinstance(source, Map):
                raise error("'<<' merges mappings, and this is not one", source.pos, "give it an alias of a mapping")
            kept = {name: value for name, value in source.entries.items() if not _is_outdated(name, source, node)}
            node.entries = kept | node.entries
            node.key_pos = {name: source.key_pos[name] for name in kept} | node.key_pos
        return node

    def quote(self, mark: Any) -> str:
        """The remedy for text that YAML took for syntax."""
        if match := _KEY_AND_VALUE.fullmatch(self.line(mark)[:300]):
            value = match[2].replace("\\", "\\\\").replace('"', '\\"')
            return f'if it is text, put it in quotes: {match[1]}: "{value}"'
        return "if it is text, put it in quotes"

    def explain(self, failure: yaml.MarkedYAMLError) -> GameError:
        mark: Any = failure.problem_mark or failure.context_mark
        line, problem = self.line(mark)[:300], failure.problem or "a mistake"
        if "\t" in line[: len(line) - len(line.lstrip())]:
            return error("this line is indented with a tab", self.pos(mark), "replace the tab with spaces")
        if line.startswith("```") or self.lines[0].startswith("```"):
            return error("this file has a Markdown fence, ```", self.pos(mark), "remove the lines that start with ```")
        if "nesting depth" in problem:  # the scanner looks ahead, so it may find this before we do
            self.check_depth(MAX_DEPTH + 1, self.pos(mark))
        if failure.context_mark and "quoted scalar" in (failure.context or "") and "escape" not in problem:
            return error("a quote opens here and never closes", self.pos(failure.context_mark), "close it")
        return error(f"this is not valid YAML: {problem}", self.pos(mark), self.remedy(failure, mark))

    def remedy(self, failure: yaml.MarkedYAMLError, mark: Any) -> str:
        line, problem = self.line(mark)[:300], failure.problem or ""
        if "escape" in problem or "hexdecimal" in problem:
            return "inside double quotes a backslash starts an escape: use single quotes, or / in file names"
        if "flow" in (failure.context or "") and re.search(r"[^\"']\$\{", line):
            return 'inside { } or [ ], put a value with an expression in quotes: "${rules.hand}"'
        match = _KEY_AND_VALUE.fullmatch(line)
        value = match[2] if match else ""
        if value.startswith(("{", "[")) and (": " in value or "," in value):
            return "close every bracket, and put text with a comma, colon or bracket in quotes"
        if value.startswith(_SYNTAX) or ": " in value or value.endswith(":"):
            return self.quote(mark)
        opened = f", starting from line {self.pos(failure.context_mark).line}" if failure.context_mark else ""
        return f"check the indentation, brackets and quotes{opened}"
