"""An inventory: which pieces there are, by hash. A game has one, and so have a build and the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cutsheet.changes.hashing import short_digest
from cutsheet.changes.print_settings import PrintedCopies


class Entry(NamedTuple):
    component: str
    id: str
    count: int  # type: ignore[assignment]  # hides tuple.count
    hash: str

    @property
    def name(self) -> str:
        return f"{self.component}/{self.id}"

    def as_json(self) -> dict[str, object]:
        return {"component": self.component, "id": self.id, "count": self.count, "hash": self.hash}

    def encoded(self, quote: Callable[[str], str]) -> str:
        """As stored digests have it. This text is frozen."""
        return f"Entry(component={quote(self.component)}, id={quote(self.id)}, count={self.count}, hash='{self.hash}')"


@dataclass(frozen=True)
class Inventory:
    """`rulebooks` holds digests, by component.

    `inputs` and `cells` serve only to explain a change. `inputs` holds, by component, what it was made from:
    `{"rules.weeks": "8", "picture fire.svg": digest}`. `cells` holds, by piece, a digest of each cell that it shows.

    The table's inventory also has its `prints`, oldest first.
    """

    pieces: tuple[Entry, ...] = ()
    inputs: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    rulebooks: Mapping[str, str] = field(default_factory=dict)
    cells: Mapping[str, str] = field(default_factory=dict)
    prints: tuple[PrintedCopies, ...] = ()

    @property
    def looks(self) -> Counter[str]:
        """The copies of each piece by its hash, and of each rulebook by its digest."""
        return by_hash(self.pieces) + Counter(self.rulebooks.values())

    @property
    def stamp(self) -> str:
        """Equal for inventories of the same pieces and rulebooks, whatever their names and order."""
        content = sorted(by_hash(self.pieces).items()), sorted(self.rulebooks.values())
        return short_digest(repr(content), 12)

    @property
    def listing_stamp(self) -> str:
        """Equal for inventories of the same pieces under the same names."""
        return short_digest(f"[{', '.join(entry.encoded(repr) for entry in sorted(self.pieces))}]", 12)

    @property
    def fronts(self) -> dict[str, str]:
        """By the hash of each piece that was printed without its back, the hash of its front alone."""
        return {name: front for each in self.prints for name, front in each.fronts.items()}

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
            self.prints,
        )

    def rehashed(self, hashes: Mapping[str, str]) -> Inventory:
        """With new hashes in place of those old ones."""
        pieces = tuple(entry._replace(hash=hashes.get(entry.hash, entry.hash)) for entry in self.pieces)
        return replace(self, pieces=pieces, prints=tuple(each.renamed(hashes) for each in self.prints))

    def updated(self, part: Inventory) -> Inventory:
        """This inventory, with the components of `part` in place of its own."""
        rest = self.only(self.components - part.components)
        return Inventory(
            rest.pieces + part.pieces,
            {**rest.inputs, **part.inputs},
            {**rest.rulebooks, **part.rulebooks},
            {**rest.cells, **part.cells},
        )


def by_hash(entries: Iterable[Entry]) -> Counter[str]:
    copies = Counter[str]()
    for entry in entries:
        copies[entry.hash] += entry.count
    return copies
