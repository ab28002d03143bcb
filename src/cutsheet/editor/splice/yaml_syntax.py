"""YAML as it is written: where each value stands in the text, and how a new value is spelled."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import yaml

from cutsheet.core.diagnostics import GameError
from cutsheet.definition.sources import LINE_BREAK
from cutsheet.definition.yamltree import Map, Scalar, parse_yaml

Steps = tuple[str | int, ...]  # the keys and places in lists that lead from the top of a file to a value

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_ANCHOR_OR_TAG = re.compile(r"(?:[&!][^\s,\]}]*(?:(?:\s|#.*)+(?=\S))?)*")
_UNPRINTABLE = re.compile("[\x7f-\x9f\xa0\u2028\u2029\ufeff\ufffe\uffff]")


class Alias(NamedTuple):
    name: str


class Quoted(str):
    """Text that keeps its quotes, so that it never becomes a number."""


@dataclass(frozen=True)
class YamlFragment:
    """A value with its own spelling. Its `lines` are indented as if it began in the first column."""

    data: Any
    lines: tuple[str, ...]
    inline: bool = False  # whether it can stand after a key, or inside brackets
    remark: str = ""  # what followed it on its last line
    comments: tuple[str, ...] = ()  # the lines above it
    marks: Mapping[Steps, str] = field(default_factory=dict)  # by the steps from this value; the others get new ones


@dataclass
class Written:
    """One value. It runs from `start` to `end`, and `body` is where it begins after its anchor."""

    kind: Literal["scalar", "alias", "list", "mapping"]
    start: int
    body: int
    end: int
    text: str = ""
    style: str = ""  # of a scalar: its quote, `|` or `>`
    flow: bool = False  # of a list or mapping: whether it is in brackets
    keys: list[Written] = field(default_factory=list)
    values: list[Written] = field(default_factory=list)

    @property
    def is_block(self) -> bool:
        return self.kind in ("list", "mapping") and not self.flow

    @property
    def steps(self) -> list[str | int]:
        """The step to each of its `values`."""
        return [key.text for key in self.keys] if self.kind == "mapping" else list(range(len(self.values)))

    @property
    def data(self) -> Any:
        """As dicts, lists and text. An alias stays an alias."""
        if self.kind == "scalar":
            return Quoted(self.text) if self.style else self.text
        if self.kind == "alias":
            return Alias(self.text)
        values = [value.data for value in self.values]
        return values if self.kind == "list" else dict(zip(self.steps, values, strict=True))

    def walk(self, steps: Steps = ()) -> Iterator[tuple[Steps, Written]]:
        yield steps, self
        for step, value in zip(self.steps, self.values, strict=True):
            yield from value.walk((*steps, step))


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in LINE_BREAK.finditer(text)), len(text)]


@lru_cache(maxsize=64)
def read_written(text: str, path: Path) -> Written:
    """Raises GameError for whatever the loader would refuse."""
    parse_yaml(text, path)
    starts, events = line_starts(text), yaml.parse(text, Loader=_LOADER)

    def at(mark: Any) -> int:
        return int(min(starts[mark.line] + mark.column, len(text)))

    def read(event: Any) -> Written:
        start, end = at(event.start_mark), at(event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            return Written("alias", start, start, end, event.anchor or "")
        prefix = _ANCHOR_OR_TAG.match(text, start) if event.anchor or event.tag else None
        body = prefix.end() if prefix else start
        if isinstance(event, yaml.ScalarEvent):  # a block scalar's mark lies past the blank lines after it
            end = start + len(text[start:end].rstrip(" \t\r\n"))
            return Written("scalar", start, min(body, end), end, event.value, event.style or "")
        inner = []
        while not isinstance(last := next(events), yaml.CollectionEndEvent):
            inner.append(read(last))
        flow = bool(event.flow_style)
        end = at(last.end_mark) if flow else inner[-1].end
        if isinstance(event, yaml.SequenceStartEvent):
            return Written("list", start, body, end, flow=flow, values=inner)
        return Written("mapping", start, body, end, flow=flow, keys=inner[::2], values=inner[1::2])

    first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
    return read(first) if first else Written("scalar", len(text), len(text), len(text))


def data_of(value: Any) -> Any:
    return value.data if isinstance(value, YamlFragment) else value


def double_quoted(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def inline(value: Any, flow: bool = False, quote: bool = False) -> str:
    """A value on one line. `flow` says that it stands inside brackets, and `quote` that all text is to be quoted."""
    value = data_of(value)
    if isinstance(value, Alias):
        return f"*{value.name}"
    if isinstance(value, list):
        return f"[{', '.join(inline(item, True, quote) for item in value)}]"
    if isinstance(value, dict):
        pairs = (f"{inline(key, True, quote)}: {inline(item, True, quote)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    plain = re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", value) if quote else _can_be_plain(value, flow)
    return str(value) if plain and not isinstance(value, Quoted) else double_quoted(value)


def as_fragment(value: Any, quote: bool = False) -> YamlFragment:
    """A list of mappings, such as nodes or rows, gets a line for each. So does a mapping that holds a list of nodes."""
    if isinstance(value, YamlFragment):
        return value
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        return YamlFragment(
            value, tuple(line for item in value for line in with_hanging_indent("- ", as_fragment(item).lines))
        )
    if isinstance(value, dict) and any(item == [] or not as_fragment(item).inline for item in value.values()):
        return YamlFragment(value, tuple(line for key, item in value.items() for line in entry_lines(key, item)))
    return YamlFragment(value, (inline(value, quote=quote),), inline=True)


def entry_lines(key: str, value: Any) -> list[str]:
    fragment = as_fragment(value)
    if fragment.inline:
        return with_hanging_indent(f"{inline(key)}: ", fragment.lines)
    return [f"{inline(key)}:", *with_hanging_indent("  ", fragment.lines)]


def with_hanging_indent(head: str, lines: tuple[str, ...]) -> list[str]:
    """The lines, with `head` before the first and the others indented to match."""
    return [head + lines[0], *(line and " " * len(head) + line for line in lines[1:])]


@lru_cache(maxsize=1024)
def _can_be_plain(text: str, flow: bool) -> bool:
    if not text or not text.isprintable() or text == "<<" or (flow and ("?" in text or text.endswith(":"))):
        return False
    try:
        read = parse_yaml(f"{{key: {text}}}" if flow else f"key: {text}", Path())
    except GameError:
        return False
    value = read.entries.get("key") if isinstance(read, Map) else None
    return isinstance(value, Scalar) and value.plain and value.text == text
