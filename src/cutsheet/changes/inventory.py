"""An inventory: which pieces there are, by hash. A game has one, and so have a build and the table."""

from __future__ import annotations

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cutsheet.changes.hashing import piece_hash
from cutsheet.definition.values import as_text
from cutsheet.font import Font
from cutsheet.game.model import Game
from cutsheet.piece import Piece
from cutsheet.scene import Art, Picture, Text
from cutsheet.visitor import leaves

_MAX_VALUE = 200  # characters of a rule's value that are kept


class Entry(NamedTuple):
    component: str
    id: str
    count: int  # type: ignore[assignment]  # hides tuple.count
    hash: str

    @property
    def name(self) -> str:
        return f"{self.component}/{self.id}"


@dataclass(frozen=True)
class Inventory:
    """`rulebooks` holds digests, by component.

    `inputs` and `cells` serve only to explain a change. `inputs` holds, by component, what it was made from:
    `{"rules.weeks": "8", "picture fire.svg": digest}`. `cells` holds, by piece, a digest of each cell that it shows.
    """

    pieces: tuple[Entry, ...] = ()
    inputs: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    rulebooks: Mapping[str, str] = field(default_factory=dict)
    cells: Mapping[str, str] = field(default_factory=dict)

    @property
    def stamp(self) -> str:
        """Equal for inventories of the same pieces and rulebooks, whatever their names and order."""
        looks = Counter[str]()
        for entry in self.pieces:
            looks[entry.hash] += entry.count
        return hashlib.sha256(repr((sorted(looks.items()), sorted(self.rulebooks.values()))).encode()).hexdigest()[:12]

    @property
    def components(self) -> set[str]:
        return {entry.component for entry in self.pieces} | set(self.inputs) | set(self.rulebooks)

    @property
    def copies(self) -> int:
        return sum(entry.count for entry in self.pieces)

    def only(self, components: Collection[str]) -> Inventory:
        pieces = tuple(entry for entry in self.pieces if entry.component in components)
        return Inventory(
            pieces,
            {name: used for name, used in self.inputs.items() if name in components},
            {name: digest for name, digest in self.rulebooks.items() if name in components},
            {entry.name: self.cells[entry.name] for entry in pieces if entry.name in self.cells},
        )

    def updated(self, part: Inventory) -> Inventory:
        """This inventory, with the components of `part` in place of its own."""
        rest = self.only(self.components - part.components)
        return Inventory(
            rest.pieces + part.pieces,
            {**rest.inputs, **part.inputs},
            {**rest.rulebooks, **part.rulebooks},
            {**rest.cells, **part.cells},
        )


class Book(NamedTuple):
    """What is known of a rulebook without typesetting it."""

    digest: str
    rules: frozenset[str]


def take_inventory(game: Game, pieces: Sequence[Piece], books: Mapping[str, Book]) -> Inventory:
    """Entries are in the order of `pieces`."""
    grouped: dict[str, list[Piece]] = defaultdict(list)
    for piece in pieces:
        grouped[piece.component].append(piece)
    rules = rule_values(game)
    inputs = {name: _rules_read(rules, book.rules) for name, book in books.items()}
    for name, members in grouped.items():
        read = game.components[name].rules.union(*(piece.rules for piece in members))
        inputs[name] = _rules_read(rules, read) | files_used(members)
    entries = tuple(Entry(piece.component, piece.id, piece.count, piece_hash(piece)) for piece in pieces)
    return Inventory(entries, inputs, {name: book.digest for name, book in books.items()})


def rule_values(game: Game) -> dict[str, str]:
    """Each rule as text, by a name such as `rules.scoring.plant`."""
    return dict(_flattened("rules", game.rules))


def reads(read: Collection[str], rule: str) -> bool:
    """Whether `rule` is among the names that were read, or is a part or the whole of one."""
    return any(f"{rule}.".startswith(f"{name}.") or name.startswith(f"{rule}.") for name in read)


def files_used(pieces: Sequence[Piece]) -> dict[str, str]:
    """A short digest of each picture and font, by a name that a user would know."""
    digests: dict[str, set[str]] = defaultdict(set)
    for item in assets_of(pieces):
        digests[f"{'font' if isinstance(item, Font) else 'picture'} {item.name}"].add(item.digest[:8])
    return {name: " ".join(sorted(digests[name])) for name in sorted(digests)}


def assets_of(pieces: Sequence[Piece]) -> set[Font | Picture]:
    scenes = {scene for piece in pieces for scene in (piece.front, piece.back) if scene}
    items = (item for scene in scenes for item, _ in leaves(scene) if isinstance(item, Text | Art))
    return {item.font if isinstance(item, Text) else item.picture for item in items}


def _rules_read(rules: Mapping[str, str], read: Collection[str]) -> dict[str, str]:
    return {rule: value for rule, value in rules.items() if reads(read, rule)}


def _flattened(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _flattened(f"{name}.{key}", item)
    else:
        text = f"[{as_text(value)}]" if isinstance(value, list) else as_text(value)
        yield name, text if len(text) <= _MAX_VALUE else f"{text[:_MAX_VALUE]}..."
