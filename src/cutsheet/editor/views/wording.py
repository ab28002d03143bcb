"""Problems in the page's words. The engine writes keys as `key` or `key: value`, and options as --flag. Here they
become the labels of their controls. A remedy that needs more than that carries its own words, in `on_page`."""

import re
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from cutsheet.core.diagnostics import GameError, OwnWords, Pos, Problem
from cutsheet.core.encoding import decode_text
from cutsheet.definition.language_codes import sure_original_of
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, parse_yaml
from cutsheet.editor.views.schema import choice_label, choices_of, keys_named, own_key
from cutsheet.impose.options import OPTIONS
from cutsheet.layout.nodes import NODE_KINDS

_Told = TypeVar("_Told", bound=Problem)

# Set for each request. The preview's users edit the files, so they keep the engine's words.
HAS_CONTROLS = ContextVar("has_controls", default=True)

_FLAGS = {option.flag: option for option in OPTIONS.values()}
_LANGUAGES = {  # as the page calls the commonest in its boxes; others are told by their keys
    "de": "German", "en": "English", "es": "Spanish", "fr": "French", "it": "Italian", "ja": "Japanese",
    "ko": "Korean", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese", "ru": "Russian", "zh": "Chinese",
}  # fmt: skip
_TWINNED = {"table": "Rows", "name": "Name", "reminder": "Reminder", "label": "Label"}
_QUOTE = re.compile(r"(?P<opens>(?<![^\s(\[])'(?=\S))|'(?!\w)")
_NOTATION = re.compile(
    r"`(?P<ticks>[a-z-]+)` does not list `(?P<tick>[a-z-]+)`"
    r"|`(?P<key>[^`:]+)(?:: (?P<value>[^`]+))?`"
    r"|(?<![\w-])(?P<flag>--[a-z-]+)(?P<words>(?:,? [\w.-]*\w)*)"
    r"|(?P<noun>(?:^|\b(?:this|the|a|no|it|its|or|two|[0-9]+) |(?<=`) )nodes?)(?![\w-]|\.\w)"
)


def for_designers(problem: _Told) -> _Told:
    if isinstance(problem, OwnWords) or not HAS_CONTROLS.get():
        return problem
    remedy = problem.remedy if problem.on_page is None else problem.on_page
    message, remedy = (reworded(text, problem.pos) for text in (problem.message, remedy))
    return replace(problem, message=message, remedy=remedy, on_page=None)


def reworded(text: str, pos: Pos | None = None) -> str:
    spans = list(_quotations(text))

    def in_words(match: re.Match[str]) -> str:
        if any(start <= match.start() < end for start, end in spans):
            return match[0]
        if match["noun"]:
            return match["noun"].replace("node", "layer")
        if match["ticks"]:
            key = keys_named(match["ticks"])[0]
            return f"“{choice_label(key, match['tick'])}” is not ticked under “{key.label}”"
        if match["flag"]:
            return _option(match["flag"], match["words"])
        return _key(match["key"], match["value"], pos)

    return _NOTATION.sub(in_words, text)


def _quotations(text: str) -> Iterator[tuple[int, int]]:
    """Where the user's own words stand. They may hold quotes themselves, so in doubt a span is the longer one."""
    start, depth = None, 0
    for mark in _QUOTE.finditer(text):
        if mark["opens"]:
            start, depth = start if depth else mark.start(), depth + 1
        elif start is not None:
            depth = max(depth - 1, 0)
            yield start, mark.end()


def _option(flag: str, rest: str) -> str:
    """`rest` are the words after it, of which the first may be its values."""
    if (option := _FLAGS.get(flag)) is None:
        return flag + rest
    value = "|".join([*map(re.escape, option.choices), r"-?[0-9.]+(?:mm)?"])
    given = re.match(rf" (?:{value})(?:(?:,| or) (?:{value}))*(?![\w-])", rest)
    label, end = option.label.capitalize(), given.end() if given else 0
    values = re.sub(r"(?<![\w-])(?!or\b)[a-z]", lambda first: first[0].upper(), rest[:end])
    return f"“{label}:{values}”{reworded(rest[end:])}" if given else f"“{label}”{reworded(rest)}"


def language_name(code: str) -> str:
    return _LANGUAGES.get(code, code)


def _key(name: str, value: str | None, pos: Pos | None) -> str:
    if (stem := sure_original_of(name)) and (language := _LANGUAGES.get(name.removeprefix(f"{stem}_"))):
        label = _TWINNED.get(stem) or _key(stem, None, pos).strip("“”")
        return f"“{label} in {language}”"
    keys = keys_named(name)
    if not keys:  # such as a part of a formula
        return f"“{name}: {value}”" if value else f"“{name}”"
    is_clear = len({key.label for key in keys}) == 1
    key = (None if is_clear else own_key(name, _kind_at(pos))) or min(keys, key=lambda key: len(key.label))
    if value is None:
        return f"“{key.label}”"
    if value == "true":
        return f"“{key.label}” ticked"
    return f"“{key.label}: {choice_label(key, value) if value in choices_of(key) else _innermost(value)}”"


def _innermost(value: str) -> str:
    """`PokerDeck` for `{gamecrafter: PokerDeck}`."""
    return value.rpartition(": ")[2].strip("{}")


def _kind_at(pos: Pos | None) -> str:
    """Of the node or the component that is written there: `size` is a text's "Font size", but a card's "Size"."""
    if pos is None or pos.file.suffix.lower() not in (".yaml", ".yml"):
        return ""
    try:
        return _kind_in(_tree(pos.file, pos.file.read_bytes()), pos)
    except (OSError, GameError):
        return ""


@lru_cache(maxsize=16)
def _tree(path: Path, content: bytes) -> Node:
    return parse_yaml(decode_text(content, path), path)


def _kind_in(node: Node, pos: Pos) -> str:
    if isinstance(node, Scalar) or not node.source.holds(pos):
        return ""
    for inner in node.items if isinstance(node, Seq) else node.entries.values():
        if kind := _kind_in(inner, pos):
            return kind
    entries = node.entries if isinstance(node, Map) else {}
    if isinstance(named := entries.get("kind"), Scalar):
        return str(named.text)
    return next((name for name in entries if name in NODE_KINDS), "")
