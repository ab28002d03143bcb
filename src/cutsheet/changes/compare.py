"""The difference between two inventories: what must be printed, and what thrown away."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.core.diagnostics import format_list, plural
from cutsheet.core.piece import Seams
from cutsheet.core.progress import paced


class BoardPatch(NamedTuple):
    """The `parts` to replace in each of the `copies` of a board that have these `seams`."""

    seams: Seams
    parts: tuple[str, ...]
    copies: int


@dataclass(frozen=True)
class Change:
    """`count` is the copies to print or, of a removed piece, to throw away. `old` and `new` are the piece before
    and now, with all its copies; `discard` is how many of `old` to throw away. Of a split board, only `patches`
    need be printed; for any other copies there may be a reason `why_whole`. A piece of a box may be needed
    `only_if_older`: by the players who have kept that of an earlier version."""

    kind: str  # `added`, `changed` or `removed`
    component: str
    id: str
    count: int
    old: Entry | None
    new: Entry | None
    discard: int
    causes: tuple[str, ...] = ()
    patches: tuple[BoardPatch, ...] = ()
    why_whole: str = ""
    only_if_older: bool = False

    @property
    def parts(self) -> tuple[str, ...]:
        """The labels of those to replace, in any copy."""
        return tuple(dict.fromkeys(label for patch in self.patches for label in patch.parts))

    @property
    def repaired(self) -> int:
        """The copies that only have their `parts` replaced. They count among those to print and to throw away."""
        return sum(patch.copies for patch in self.patches)

    @property
    def name(self) -> str:
        return f"{self.component}/{self.id}"

    @property
    def edit(self) -> tuple[Entry, Entry] | None:
        """The piece before and now, if it is there in both and looks different."""
        return (self.old, self.new) if self.old and self.new and self.old.hash != self.new.hash else None

    @property
    def recount(self) -> tuple[int, int] | None:
        """The copies before and now, if only their number has changed."""
        return (self.old.count, self.new.count) if self.old and self.new and self.kind != "changed" else None

    @property
    def instruction(self) -> str:
        """What to do about it, for the designer."""
        if self.recount:
            before, now = self.recount
            action = f"throw away {self.count:,}" if self.discard else f"print {self.count:,} more"
            return f"{action} ({before:,} -> {copies_in_words(now)})"
        if not self.new:
            return f"throw away {copies_in_words(self.discard)}"
        whole, going = self.count - self.repaired, self.discard - self.repaired
        steps = [
            f"replace {part_names(p.parts)}" + f" of {copies_in_words(p.copies)}" * (self.count > 1)
            for p in self.patches
        ]
        steps += [f"print {copies_in_words(whole)}"] if whole else []
        steps += [f"throw away {going:,}" if whole else f"throw away {copies_in_words(going)}"] if going else []
        return ", ".join(steps)


def part_names(labels: Sequence[str]) -> str:
    return f"{'part' if len(labels) == 1 else 'parts'} {format_list(labels)}"


def copies_in_words(count: int) -> str:
    return f"{count:,} {'copy' if count == 1 else 'copies'}"


@dataclass(frozen=True)
class Changes:
    """True if anything differs. `rulebooks` maps each rulebook that must be printed again to the causes."""

    added: tuple[Change, ...]
    changed: tuple[Change, ...]
    removed: tuple[Change, ...]
    rulebooks: Mapping[str, tuple[str, ...]]

    def __bool__(self) -> bool:
        return bool(self.added or self.changed or self.removed or self.rulebooks)

    @property
    def by_kind(self) -> dict[str, tuple[Change, ...]]:
        return {"added": self.added, "changed": self.changed, "removed": self.removed}

    @property
    def listed(self) -> tuple[Change, ...]:
        """In the order in which they are shown."""
        return self.changed + self.added + self.removed

    @property
    def to_print(self) -> int:
        """Whole pieces."""
        return sum(change.count - change.repaired for change in self.added + self.changed)

    @property
    def to_replace(self) -> int:
        """Parts of boards."""
        return sum(patch.copies * len(patch.parts) for change in self.changed for patch in change.patches)

    @property
    def to_discard(self) -> int:
        return sum(change.discard - change.repaired for change in self.changed + self.removed)

    def verdict(self, since: str) -> str:
        """All of it in one sentence."""
        if not self:
            return f"Nothing has changed since {since}."
        printing = [plural(self.to_print, "piece")] if self.to_print else []
        if self.to_replace:
            printing.append(plural(self.to_replace, "board part"))
        if self.rulebooks:
            printing.append("the rulebook")
        steps = [f"print {format_list(printing)}"] if printing else []
        if self.to_discard:
            steps.append(f"throw away {plural(self.to_discard, 'old piece')}")
        return f"{'; '.join(steps).capitalize()}."


def compare(
    before: Inventory, now: Inventory, reserve: Collection[str] = (), unfit: Mapping[str, int] | None = None
) -> Changes:
    """Without causes. `reserve` names components of `before` whose pieces may be used or replaced, but are otherwise
    left alone. `unfit` counts, by hash, the copies that will not serve although they have not changed."""
    withheld = _withheld(before, unfit or {})
    spare = {entry: entry.count - withheld[entry] for entry in before.pieces}
    wanted = {entry: entry.count for entry in now.pieces}
    lineage = _Lineage(before, now, match_copies(spare, wanted))
    spare = {entry: count + withheld[entry] for entry, count in spare.items()}
    remade = {new: old for old, new in match_copies(dict(withheld), dict(wanted)).items()}

    added, changed = [], []
    for new in filter(wanted.get, wanted):
        count = wanted[new]
        if (old := remade.get(new)) and spare[old]:
            discard = min(count, spare[old])
        elif (old := lineage.replaced_by(new)) and spare[old]:
            discard = spare[old]
        else:
            added.append(Change("added", new.component, new.id, count, lineage.same_before(new), new, 0))
            continue
        changed.append(Change("changed", new.component, new.id, count, old, new, discard))
        spare[old] -= discard
    removed = [
        Change("removed", old.component, old.id, count, old, lineage.same_now(old), count)
        for old, count in spare.items()
        if count and old.component not in reserve
    ]
    serving = Counter(before.rulebooks.values()) - Counter(unfit)
    books = [name for name, digest in now.rulebooks.items() if digest not in serving]
    return Changes(tuple(added), tuple(changed), tuple(removed), dict.fromkeys(books, ()))


class _Lineage:
    """Which old piece goes with which new one. `heirs` gives the new piece that each old one serves as."""

    def __init__(self, before: Inventory, now: Inventory, heirs: Mapping[Entry, Entry]) -> None:
        gone = before.components - now.components
        self._heirs = heirs
        self._renamed = {old.component: new.component for old, new in heirs.items() if old.component in gone}
        moved = (entry for entry in before.pieces if entry.component in self._renamed)
        self._before = {f"{self._renamed[entry.component]}/{entry.id}": entry for entry in moved}
        self._before |= {entry.name: entry for entry in before.pieces}
        self._now = {entry.name: entry for entry in now.pieces}

    def same_before(self, new: Entry) -> Entry | None:
        return _same(self._before.get(new.name), new)

    def same_now(self, old: Entry) -> Entry | None:
        return self._heirs.get(old) if old.component in self._renamed else _same(self._now.get(old.name), old)

    def replaced_by(self, new: Entry) -> Entry | None:
        """Usually the old piece of the same name. But rows without ids can swap names when one is edited, so if that
        old piece is still in use, this follows it to the name that it took over."""
        old, seen = self._before.get(new.name), set()
        while old and old in self._heirs and old not in seen:
            seen.add(old)
            taken = self._heirs[old].name
            if taken not in self._before or taken == old.name:
                break
            old = self._before[taken]
        return None if old is None or _same(self._now.get(old.name), old) else old


def _withheld(before: Inventory, unfit: Mapping[str, int]) -> Counter[Entry]:
    left, withheld = Counter(unfit), Counter[Entry]()
    for entry in before.pieces:
        withheld[entry] = min(entry.count, left[entry.hash])
        left[entry.hash] -= withheld[entry]
    return withheld


def _same(entry: Entry | None, other: Entry) -> Entry | None:
    return entry if entry and entry.hash == other.hash else None


def match_copies(spare: dict[Entry, int], wanted: dict[Entry, int]) -> dict[Entry, Entry]:
    """Matches printed copies with wanted copies that look the same, and takes them off both counts. The same name is
    matched first, then the same component, then any. Returns the new piece that each old one serves as."""
    heirs: dict[Entry, Entry] = {}
    keys: list[Callable[[Entry], Hashable]] = [
        lambda entry: (entry.component, entry.id, entry.hash),
        lambda entry: (entry.component, entry.hash),
        lambda entry: entry.hash,
    ]
    for key in keys:
        stock: dict[Hashable, deque[Entry]] = defaultdict(deque)
        for old in filter(spare.get, paced(spare)):
            stock[key(old)].append(old)
        for new in paced(wanted):
            while wanted[new] and (queue := stock.get(key(new))):
                old = queue[0]
                copies = min(spare[old], wanted[new])
                spare[old] -= copies
                wanted[new] -= copies
                heirs.setdefault(old, new)
                if not spare[old]:
                    queue.popleft()
    return heirs
