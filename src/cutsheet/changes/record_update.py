"""What printing one build, or sheets that were downloaded from the preview, does to the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from cutsheet.changes.compare import match_copies
from cutsheet.changes.hashing import short_digest, tuple_text
from cutsheet.changes.inputs import FITTED
from cutsheet.changes.inventory import (
    Entry,
    Inventory,
    PrintedCopies,
    Split,
    Splits,
    after_printing,
    by_hash,
    splits_after,
)
from cutsheet.changes.manifest import (
    Manifest,
    as_json,
    read_inventory,
    read_print,
)
from cutsheet.core.diagnostics import Pos, error


class NewParts(NamedTuple):
    """New `parts` for the copies of an `old` board, which make them the `new` one."""

    old: Entry
    new: Entry
    parts: tuple[str, ...]
    seams: tuple[tuple[float, ...], ...] | None  # x and y, of those copies

    def applied_to(self, held: str, olds: Splits, news: Splits) -> Iterator[tuple[Split, dict[str, str]]]:
        """For each copy that they fit, of the board with the hash `held`: the board that they are parts of, and the
        hashes of what then lies there. On the very board that they were made for, the other parts were found to look
        the same, even if their hashes differ."""
        for old, new in product(filter(None, olds), filter(None, news)):
            if new.lines_up_with(old) and self.seams in (None, (new.x, new.y)):
                is_meant = held == self.old.hash and (old.low_ink, old.backs) == (new.low_ink, new.backs)
                yield new, {**old.parts, **{k: name for k, name in new.parts.items() if is_meant or k in self.parts}}

    def as_json(self) -> dict[str, object]:
        return {"old": self.old.as_json(), "new": self.new.as_json(), "parts": self.parts, "seams": self.seams}


@dataclass(frozen=True)
class Reprint:
    """The copies on a reprint's sheets, and those that its guide says to throw away."""

    printed: tuple[Entry, ...]
    discarded: tuple[Entry, ...]
    rulebooks: tuple[str, ...]
    passed_over: tuple[str, ...]  # the game's components that `only` left out
    since: str  # what it was compared with, in words
    compared: str  # the stamp of that
    asked: tuple[str, ...] = ()  # what made it replace copies that had not changed
    same_fronts: Mapping[str, str] = field(default_factory=dict)  # new hashes, of copies that look as they did
    patches: tuple[NewParts, ...] = ()  # their copies count as printed and as discarded

    def as_json(self) -> dict[str, object]:
        return {
            "printed": [entry.as_json() for entry in self.printed],
            "discarded": [entry.as_json() for entry in self.discarded],
            "rulebooks": self.rulebooks,
            "passed_over": self.passed_over,
            "since": self.since,
            "compared": self.compared,
            "asked": self.asked,
            "same_fronts": self.same_fronts,
            **({"patches": [patch.as_json() for patch in self.patches]} if self.patches else {}),
        }

    def encoded(self) -> str:
        """As the stamp in a print record has it. This text is frozen."""
        printed = tuple_text([entry.encoded(ascii) for entry in self.printed])
        discarded = tuple_text([entry.encoded(ascii) for entry in self.discarded])
        return (
            f"Reprint(printed={printed}, discarded={discarded}, rulebooks={self.rulebooks!a}, "
            f"passed_over={self.passed_over!a}, since={self.since!a}, compared={self.compared!a})"
        )


@dataclass(frozen=True)
class RecordUpdate:
    """`built` is the game as it was built, or `only` those components of it. `expected` is the table once it is
    printed, as that was foreseen at the time of the build. `how` has its settings, and as yet no copies."""

    built: Inventory
    expected: Inventory
    only: tuple[str, ...] = ()
    reprint: Reprint | None = None
    copies: int = 1
    reprinted: int | None = None  # the pieces on a reprint's sheets, for one copy of the game
    how: PrintedCopies = field(default_factory=PrintedCopies)

    def onto(self, table: Inventory | None) -> Inventory:
        """The table once this is printed. With no record of one, a reprint can only go by what it was compared with."""
        splits, table = dict(self.built.splits), table and _with_rooms_of(self.expected, table)
        if (reprint := self.reprint) is None:
            table = table or Inventory()
            after = table.updated(self.built) if self.only else self.built
            printed = self.built.looks
        elif table is None:
            return self.expected
        else:
            table = table.rehashed(reprint.same_fronts)
            for patch in reprint.patches:
                reprint = _as_applied(patch, reprint, table, splits)
            after = _after_reprint(table, self.built, reprint, bool(self.only))
            printed = by_hash(reprint.printed) + Counter(self.built.only(reprint.rulebooks).rulebooks.values())
        new, asked = self.how.holding(printed), reprint.asked if reprint else ()
        prints = after_printing(table.prints, table.looks, new, after.looks, asked)
        return replace(after, prints=prints, splits=splits_after(table.splits, splits, printed, after.looks))

    def is_on(self, table: Inventory) -> bool:
        """Whether the table is as foreseen. A reprint that only adds backs or colour leaves the stamp as it was."""
        keeps_stamp = self.reprint is not None and self.reprint.compared == self.expected.stamp
        return table.stamp == self.expected.stamp and (not keeps_stamp or table.prints == self.expected.prints)

    @property
    def stamp(self) -> str:
        """Tells this reprint from any other."""
        assert self.reprint is not None
        parts = [ascii(self.expected.stamp), self.reprint.encoded(), *map(ascii, self.reprint.asked)]
        return short_digest(tuple_text(parts), 12)

    def sections(self) -> dict[str, object]:
        """What a manifest needs to give this back, besides `expected` and its `options`."""
        how: dict[str, object] = {"print": self.how.as_json()}
        if self.reprint is None:
            return how
        counts = [{"component": e.component, "id": e.id, "count": e.count} for e in self.reprint.printed]
        return how | {"reprinted": counts, "reprint": self.reprint.as_json() | {"built": as_json(self.built)}}


def read_update(build: Manifest) -> RecordUpdate:
    """What `sections` gave."""
    content, expected = build.content, build.inventory
    try:
        options = content.get("options", {})
        only, copies = tuple(map(str, options.get("only", ()))), int(options.get("copies", 1))
        count = sum(piece["count"] for piece in content["reprinted"]) if "reprinted" in content else None
        built, reprint = expected.only(only) if only else expected, None
        if "reprint" in content:
            built, reprint = read_inventory(content["reprint"]["built"], build.path), _read_reprint(build)
        return RecordUpdate(built, expected, only, reprint, copies, count, read_print(content.get("print", {})))
    except (KeyError, TypeError, AttributeError, ValueError):
        raise error("this file is damaged", Pos(build.path), "build the game again") from None


def _read_reprint(build: Manifest) -> Reprint:
    facts = build.content["reprint"]
    printed, discarded = (read_inventory({"pieces": facts[key]}, build.path).pieces for key in ("printed", "discarded"))
    books, passed_over, asked = (tuple(map(str, facts[key])) for key in ("rulebooks", "passed_over", "asked"))
    same = {old: str(new) for old, new in facts["same_fronts"].items()}
    patches = []
    for patch in facts.get("patches", ()):
        old, new = (read_inventory({"pieces": [patch[key]]}, build.path).pieces[0] for key in ("old", "new"))
        seams = tuple(tuple(map(float, along)) for along in patch.get("seams") or ()) or None
        patches.append(NewParts(old, new, tuple(map(str, patch["parts"])), seams))
    since, compared = str(facts["since"]), str(facts["compared"])
    return Reprint(printed, discarded, books, passed_over, since, compared, asked, same, tuple(patches))


def _as_applied(patch: NewParts, reprint: Reprint, table: Inventory, splits: dict[str, Splits]) -> Reprint:
    """Parts may have been made for another board than the table's. If they fit that, the result is a board with a hash
    of its own, which is added to `splits`. If they do not, it stays as it is."""
    same = (entry for entry in table.pieces if entry.hash == patch.old.hash)
    held = next(same, None) or next((entry for entry in table.pieces if entry.name == patch.old.name), None)
    olds, news = table.splits.get(held.hash, ()) if held else (), splits.get(patch.new.hash, ())
    if held and held.hash == patch.old.hash and not (olds and news):
        return reprint
    printed = _counts(reprint.printed) - _counts([patch.new])
    discarded = _counts(reprint.discarded)
    results = list(patch.applied_to(held.hash if held else "", olds, news))
    if any(parts == new.parts for new, parts in results):
        return reprint
    if results:
        new, parts = results[0]
        mixed = short_digest(" ".join(f"{label}:{parts[label]}" for label in sorted(parts)), len(patch.new.hash))
        splits[mixed] = (new._replace(parts=parts),)
        printed += _counts([patch.new._replace(hash=mixed)])
    else:
        discarded -= _counts([patch.old])
    listed = (tuple(entry._replace(count=count) for entry, count in each.items()) for each in (printed, discarded))
    return replace(reprint, printed=next(listed), discarded=next(listed))


def _with_rooms_of(expected: Inventory, table: Inventory) -> Inventory:
    """The size of a box from an earlier Cutsheet is worked out from counts that this print may change."""
    inputs = dict(table.inputs)
    for name, used in expected.inputs.items():
        if FITTED in used and name in inputs and expected.only([name]).looks == table.only([name]).looks:
            inputs[name] = {FITTED: used[FITTED], **inputs[name]}
    return replace(table, inputs=inputs)


def _after_reprint(table: Inventory, built: Inventory, reprint: Reprint, partial: bool) -> Inventory:
    """Copies that look like a piece of `built` take its name. Any others stay in the record under their own."""
    left = _without(table.pieces, reprint.discarded)
    held = Counter({entry: count for entry, count in left.items() if entry.component not in reprint.passed_over})
    untouched = replace(table.only(reprint.passed_over), pieces=_entries(left - held, first=table))
    held.update(_counts(reprint.printed))
    lacking = _counts(built.pieces)
    match_copies(held, lacking)
    present = _counts(built.pieces) - lacking
    pieces = _entries(present + held, first=built)
    books = _rulebooks_after(table, built, reprint, partial)

    # What a piece was made from is taken from `built` only where the table now matches it.
    behind = {entry.component for entry in +lacking}
    behind |= {name for name, digest in built.rulebooks.items() if books.get(name) != digest}
    whole, renewed = built.components - behind, {entry.name for entry in present}
    names = sorted({entry.component for entry in pieces} | books.keys())
    inputs = {name: (built if name in whole else table).inputs.get(name, {}) for name in names}
    cells = {entry.name: (built if entry.name in renewed else table).cells.get(entry.name) for entry in pieces}
    return untouched.updated(Inventory(pieces, inputs, books, {name: row for name, row in cells.items() if row}))


def _rulebooks_after(table: Inventory, built: Inventory, reprint: Reprint, partial: bool) -> dict[str, str]:
    """A book that the game no longer has is dropped, unless this `partial` build cannot tell what became of it."""
    held = {name: digest for name, digest in table.rulebooks.items() if name not in reprint.passed_over}
    current = {n: digest for n, digest in built.rulebooks.items() if n in reprint.rulebooks or digest in held.values()}
    kept = (n for n, digest in held.items() if n in built.rulebooks or (partial and digest not in current.values()))
    return {name: held[name] for name in kept} | current


def _counts(entries: Iterable[Entry]) -> Counter[Entry]:
    """Copies, by entries that have no count of their own."""
    return Counter({entry._replace(count=0): entry.count for entry in entries})


def _without(entries: Iterable[Entry], discarded: Iterable[Entry]) -> Counter[Entry]:
    """Whoever lacks the very piece that a guide pictures throws away the one that they have of that name."""
    held, going = _counts(entries), _counts(discarded)
    match_copies(held, going)
    by_name = {entry.name: entry for entry in held}
    held.subtract({by_name[entry.name]: count for entry, count in going.items() if entry.name in by_name})
    return +held


def _entries(copies: Counter[Entry], first: Inventory) -> tuple[Entry, ...]:
    """A record has each name once, so an older piece gives up its name to the piece of `first` that has it."""
    current = set(_counts(first.pieces))
    named: dict[str, Entry] = {}
    for entry in sorted(copies, key=lambda entry: entry not in current):
        listed = entry._replace(count=copies[entry]).apart_from(named)
        named[listed.name] = listed
    return tuple(named.values())
