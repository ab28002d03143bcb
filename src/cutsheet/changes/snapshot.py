"""A game as it stands, laid out and hashed."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cutsheet.changes.causes import Causes
from cutsheet.changes.compare import Changes, compare
from cutsheet.changes.hashing import scene_hash
from cutsheet.changes.inventory import Book, Inventory, take_inventory
from cutsheet.changes.lacking import same_fronts, unfit_copies
from cutsheet.core.piece import Piece
from cutsheet.game.layout import GameLayout
from cutsheet.game.model import Game


@dataclass(frozen=True, eq=False)
class Snapshot:
    """`only` names the components that it covers; empty means all."""

    layout: GameLayout
    pieces: Sequence[Piece]
    inventory: Inventory
    only: frozenset[str] = frozenset()

    @property
    def game(self) -> Game:
        return self.layout.game

    @property
    def passed_over(self) -> tuple[str, ...]:
        """The game's components that `only` leaves out."""
        return tuple(name for name in self.game.components if self.only and name not in self.only)

    @cached_property
    def by_name(self) -> dict[str, Piece]:
        return {piece.name: piece for piece in self.pieces}

    @cached_property
    def by_hash(self) -> dict[str, Piece]:
        return {entry.hash: piece for entry, piece in zip(self.inventory.pieces, self.pieces, strict=True)}

    def since(self, before: Inventory, asked: Collection[str] = ()) -> Changes:
        """A copy that was printed without something that is now `asked` for counts as changed.

        With `only`, a component that the game no longer has may be one of these under its old name.
        """
        before = before.rehashed(same_fronts(before, self.by_hash))
        before = before.only(before.components.difference(self.passed_over))
        reserve = before.components - self.only if self.only else ()
        why = Causes(before, self.inventory, self.layout, self.by_name)
        return compare(before, self.inventory, why, reserve, unfit_copies(before, self.by_hash, asked))

    def to_print(self, changes: Changes) -> list[Piece]:
        """The added and changed pieces, each counting only the copies that are lacking."""
        copies = {change.name: change.count for change in changes.added + changes.changed}
        return [replace(piece, count=copies[piece.name]) for piece in self.pieces if piece.name in copies]


def take_snapshot(layout: GameLayout, pieces: Iterable[Piece], only: Collection[str] = ()) -> Snapshot:
    """Raises GameError if the game, or a rulebook of it, has errors."""
    game, books = layout.game, {}
    for name, component in game.components.items():
        if component.kind.is_document and (not only or name in only):
            from cutsheet.documents.rulebook import read_rulebook

            manuscript = read_rulebook(layout, component)
            layout.report.raise_errors()
            books[name] = Book(manuscript.digest(scene_hash), manuscript.rules)
    layout.report.raise_errors()
    wanted = [piece for piece in pieces if piece.count]
    return Snapshot(layout, wanted, take_inventory(layout, wanted, books), frozenset(only))
