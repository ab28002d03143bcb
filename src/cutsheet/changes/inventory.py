"""An inventory: which pieces there are, by hash. A game has one, and so have a build and the table.

The table's also tells how its copies were printed, and so what some of them lack.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cutsheet.changes.hashing import short_digest
from cutsheet.core.geometry import Matrix
from cutsheet.core.piece import Seams
from cutsheet.impose.options import KEPT

if TYPE_CHECKING:
    from PIL.Image import Image

    from cutsheet.changes.owned_boxes import OwnedBoxes

BACKS, COLOUR = "backs", "colour"  # what a print can lack

Settings = Mapping[str, Any]  # keywords of `build`

DrawSide = Callable[[str, Matrix, tuple[int, int]], "Image | None"]  # a side, where it goes, and the size in pixels

OF_DICE = [name for name, option in KEPT.items() if "dice" in (name, option.kept_with)]


@dataclass(frozen=True)
class PrintedCopies:
    """The copies on the table that were printed with these `settings`, which are empty where they are not known.

    `copies` counts pieces by their hashes, and rulebooks by their digests. If no backs were printed, `fronts` has the
    hash of the front alone for each piece that has a back.
    """

    settings: Settings = field(default_factory=dict)
    copies: Mapping[str, int] = field(default_factory=dict)
    fronts: Mapping[str, str] = field(default_factory=dict)

    @property
    def lacks(self) -> set[str]:
        left_out = {BACKS: self.settings.get("layout") == "fronts", COLOUR: self.settings.get("ink") == "low"}
        return {what for what, is_left_out in left_out.items() if is_left_out}

    def holding(self, copies: Mapping[str, int]) -> PrintedCopies:
        fronts = {name: self.fronts[name] for name in copies if name in self.fronts}
        return PrintedCopies(self.settings, dict(copies), fronts)

    def renamed(self, hashes: Mapping[str, str]) -> PrintedCopies:
        copies = Counter[str]()
        for name, count in self.copies.items():
            copies[hashes.get(name, name)] += count
        return replace(self, copies=copies, fronts={hashes.get(name, name): f for name, f in self.fronts.items()})

    def as_json(self) -> dict[str, object]:
        listed = {"copies": dict(sorted(self.copies.items())), "fronts": dict(sorted(self.fronts.items()))}
        return {**self.settings, **{key: value for key, value in listed.items() if value}}


class Split(NamedTuple):
    """How a board was printed in parts: the hash of its outline, its seams, and by label a hash of each part. Those are
    of the parts as they came out: perhaps in low ink, or without their backs.

    A release also has, for each part with a photograph, a hash of all that it shows `besides_photos`. The photograph
    itself can be seen `on_sheets`."""

    shape: str
    x: tuple[float, ...]
    y: tuple[float, ...]
    parts: Mapping[str, str]
    low_ink: bool = False
    backs: bool = True
    besides_photos: Mapping[str, str] | None = None
    on_sheets: DrawSide | None = None

    @property
    def seams(self) -> Seams:
        return Seams(self.x, self.y)

    def lines_up_with(self, other: Split | None) -> bool:
        return other is not None and (self.shape, self.seams) == (other.shape, other.seams)

    def as_json(self) -> dict[str, object]:
        how = {"ink": "low"} if self.low_ink else {}
        how |= {} if self.backs else {"layout": "fronts"}
        rest = {"besides_photos": dict(self.besides_photos)} if self.besides_photos else {}
        return {"shape": self.shape, "x": list(self.x), "y": list(self.y), "parts": dict(self.parts), **how, **rest}


Splits = tuple[Split | None, ...]  # one for all the copies of a board, or one for each; None where it is not known


def of_copies(splits: Splits | None, count: int) -> Splits:
    """One for each copy. Once some of several unlike copies have gone, nobody knows which are left."""
    if splits and len(splits) in (1, count):
        return splits * (count // len(splits))
    return (None,) * count


def gathered(copies: Mapping[str, Splits]) -> dict[str, Splits]:
    """From one for each copy."""
    return {name: own[:1] if own.count(own[0]) == len(own) else own for name, own in copies.items() if any(own)}


def shared(splits: Mapping[str, Splits]) -> dict[str, Split]:
    """Of the boards whose copies are all alike."""
    return {name: own[0] for name, own in splits.items() if len(own) == 1 and own[0]}


class Entry(NamedTuple):
    component: str
    id: str
    count: int  # type: ignore[assignment]  # hides tuple.count
    hash: str

    @property
    def name(self) -> str:
        return f"{self.component}/{self.id}"

    def apart_from(self, taken: Collection[str]) -> Entry:
        """An old piece, marked as such if another has taken its name."""
        entry = self
        while entry.name in taken:
            entry = entry._replace(id=f"{entry.id} (old)")
        return entry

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

    The table's inventory also has its `prints`, oldest first. `splits` tells, by hash, how the copies of a board
    were printed in parts. Only one that was read from the print record has `proofs`: the file in which this computer
    may have pictures of it. A release's has the fitted `boxes` that its players may own.
    """

    pieces: tuple[Entry, ...] = ()
    inputs: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    rulebooks: Mapping[str, str] = field(default_factory=dict)
    cells: Mapping[str, str] = field(default_factory=dict)
    prints: tuple[PrintedCopies, ...] = ()
    splits: Mapping[str, Splits] = field(default_factory=dict)
    proofs: Path | None = field(default=None, compare=False)
    boxes: OwnedBoxes | None = None

    @property
    def is_record(self) -> bool:
        return self.proofs is not None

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
            {entry.hash: self.splits[entry.hash] for entry in pieces if entry.hash in self.splits},
            self.proofs,
            self.boxes,
        )

    def rehashed(self, hashes: Mapping[str, str]) -> Inventory:
        """With new hashes in place of those old ones."""
        pieces = tuple(entry._replace(hash=hashes.get(entry.hash, entry.hash)) for entry in self.pieces)
        copies: dict[str, Splits] = {}
        for old, count in by_hash(self.pieces).items() if self.splits else ():
            new = hashes.get(old, old)
            copies[new] = copies.get(new, ()) + of_copies(self.splits.get(old), count)
        splits = gathered(copies)
        return replace(self, pieces=pieces, prints=tuple(each.renamed(hashes) for each in self.prints), splits=splits)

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


def unlisted_copies(table: Counter[str], prints: Sequence[PrintedCopies]) -> Counter[str]:
    """Those on the table that belong to none of the prints."""
    return table - sum((Counter(each.copies) for each in prints), Counter[str]())


def asked_for(given: Settings) -> tuple[str, ...]:
    """What the user has asked for in so many words. A default asks for nothing."""
    wanted = {BACKS: given.get("layout") not in (None, "fronts"), COLOUR: given.get("ink") == "full"}
    return tuple(what for what, is_wanted in wanted.items() if is_wanted)


def after_printing(
    prints: Sequence[PrintedCopies],
    before: Counter[str],
    new: PrintedCopies,
    after: Counter[str],
    asked: Collection[str],
) -> tuple[PrintedCopies, ...]:
    """The prints, oldest first, once the `new` one has turned the copies `before` into those `after`.

    Where some copies of a piece have gone, they are taken to be the poorest, and first those without what was `asked`.
    """
    earlier = [PrintedCopies({}, unlisted_copies(before, prints)), *prints]
    fresh = Counter(new.copies) & after
    room = after - fresh
    best_first = sorted(enumerate(earlier), key=lambda pair: (len(pair[1].lacks & set(asked)), len(pair[1].lacks)))
    for index, each in best_first:
        earlier[index] = each.holding(Counter(each.copies) & room)
        room -= Counter(each.copies)

    remaining = [each for each in earlier if each.settings and each.copies]
    if not (fresh and new.settings):
        return tuple(remaining)
    latest = new.holding(fresh)
    for alike in (each for each in remaining if each.settings == new.settings):
        latest = PrintedCopies(new.settings, fresh + Counter(alike.copies), {**alike.fronts, **latest.fronts})
    return (*(each for each in remaining if each.settings != new.settings), latest)


def splits_after(
    before: Mapping[str, Splits], new: Mapping[str, Splits], printed: Counter[str], after: Counter[str]
) -> dict[str, Splits]:
    """Those of the copies `after` a print, of which the `printed` ones are split as `new` has it."""
    kept, names = after - printed, sorted({*before, *new} & after.keys())
    return gathered({n: of_copies(before.get(n), kept[n]) + of_copies(new.get(n), printed[n]) for n in names})


def settings_to_repeat(
    prints: Sequence[PrintedCopies], beside: Collection[str], matched: Collection[str]
) -> dict[str, Any]:
    """For a reprint: those of the latest print that holds any of the hashes `beside` which the new pieces will lie.

    But it has backs, or colour, if any of the copies that must be `matched` has. One of no known print is whole.
    """

    def holding(hashes: Collection[str]) -> list[PrintedCopies]:
        return [each for each in prints if not each.copies.keys().isdisjoint(hashes)]

    settings = dict(next(reversed(holding(beside) or prints), PrintedCopies()).settings)
    unknown = set(matched).difference(*(each.copies for each in prints))
    for name, poorer in (("layout", "fronts"), ("ink", "low")):
        richer = [each.settings[name] for each in holding(matched) if each.settings.get(name, poorer) != poorer]
        if settings.get(name) == poorer and richer:
            settings[name] = richer[-1]
        elif settings.get(name) == poorer and unknown:
            del settings[name]
    return settings
