"""Something in a game's YAML, such as a template or a style, as a print record knows it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from cutsheet.changes.row_inputs import value_digest
from cutsheet.definition.yamltree import Map, Node, Scalar

WORD = re.compile(r"[^\W\d][\w-]*")
_NAME = re.compile(r"(?<!game\.)(?<!rules\.)(?<!piece\.)(?<!tables\.)\b[^\W\d]\w*")  # that may be a column's
_FORMULA = re.compile(r"\$\{[^}]*\}|\$[\w.]+")
_BARE = ("if", "for")  # keys whose formulas need no `$`


@dataclass(frozen=True, eq=False)
class WrittenInput:
    """A digest that ignores its place and comments, and the words in its values."""

    nodes: tuple[Node | None, ...]
    digest: str
    words: frozenset[str]

    @staticmethod
    def of(nodes: Iterable[Node | None]) -> WrittenInput:
        nodes, words = tuple(nodes), set[str]()

        def noted(_: str, text: str) -> str:
            words.update(WORD.findall(text))
            return text

        return WrittenInput(nodes, _digest(nodes, noted), frozenset(words))

    def digest_with(self, columns: Mapping[str, str]) -> str:
        """If its formulas called those columns by the other names."""

        def renamed(formula: str) -> str:
            return _NAME.sub(lambda name: columns.get(name[0], name[0]), formula)

        def rewritten(key: str, text: str) -> str:
            return renamed(text) if key in _BARE else _FORMULA.sub(lambda formula: renamed(formula[0]), text)

        return _digest(self.nodes, rewritten)


def _digest(nodes: Iterable[Node | None], read: Callable[[str, str], str]) -> str:
    """`read` is given each key and its text."""

    def plain(node: Node | None, key: str = "") -> object:
        if node is None or isinstance(node, Scalar):
            return node and read(key, node.text)
        if isinstance(node, Map):
            return sorted((key, plain(item, key)) for key, item in node.entries.items())
        return list(map(plain, node.items))

    return value_digest(list(map(plain, nodes)))
