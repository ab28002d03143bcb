"""What a Markdown file holds only for its author: front matter and comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt

from cutsheet.core.diagnostics import GameError
from cutsheet.definition.yamltree import Map, parse_yaml

# As note-taking programs and site builders write it.
_PLAIN_FRONT_MATTER = re.compile(r"---\n[\w-]+:.*\n(?:.+\n)*?---\n")
_YAML_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\S.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_TOML_FRONT_MATTER = re.compile(r"\s*\+\+\+[ \t]*\n(?:.*\n)*?\+\+\+[ \t]*$", re.MULTILINE)
_ESCAPE = r"\\."
_CODE_SPAN = r"(?<!`)(?P<ticks>`++)(?:[^\n]|\n(?![ \t]*\n)){1,2000}?(?<!`)(?P=ticks)(?!`)"
_LINK_COMMENT = r"""^ {0,3}\[(?://|comment)\]: *(?:#|<>) +[("'].*[)"'] *$"""
_MARK = re.compile(rf"(?P<literal>{_ESCAPE}|{_CODE_SPAN})|(?P<whole>{_LINK_COMMENT})|<!(?=--)", re.MULTILINE)


def front_matter_end(text: str, path: Path) -> int:
    """0 if there is none. Between two lines of dashes, only a YAML mapping is front matter."""
    if found := _PLAIN_FRONT_MATTER.match(text) or _TOML_FRONT_MATTER.match(text):
        return found.end()
    try:
        found = _YAML_FRONT_MATTER.match(text)
        return found.end() if found and isinstance(parse_yaml(found[1], path), Map) else 0
    except GameError:
        return 0


def comments(text: str, parser: MarkdownIt) -> Iterator[tuple[int, int | None]]:
    """Where each starts, and ends if it does. To Markdown, a blank line or a table's bar would cut one short."""
    if "<!--" not in text and "]:" not in text:
        return
    blocks = (token.map for token in parser.parse(text) if token.type in ("fence", "code_block") and token.map)
    code_lines = {line for first, last in blocks for line in range(first, last)}
    at = line = counted = 0
    while mark := _MARK.search(text, at):
        line += text.count("\n", counted, mark.start())
        counted, at = mark.start(), mark.end()
        if line in code_lines:
            at = text.find("\n", counted) + 1 or len(text)
        elif mark["whole"]:
            yield mark.span()
        elif not mark["literal"]:
            if (close := text.find("-->", at)) < 0:
                yield mark.start(), None
                return
            at = close + len("-->")
            yield mark.start(), at
