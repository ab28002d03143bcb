"""How the copies on the table were printed, and so what some of them lack."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cutsheet.impose.options import KEPT

BACKS, COLOUR = "backs", "colour"  # what a print can lack

Settings = Mapping[str, Any]  # keywords of `build`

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


def read_print(content: Any) -> PrintedCopies:
    """What `as_json` gave. Raises TypeError or AttributeError if it is damaged."""
    settings = {name: content[name] for name in KEPT if content.get(name) is not None}
    copies, fronts = dict(content.get("copies", {}).items()), dict(content.get("fronts", {}).items())
    typed = [(value, KEPT[name].stored_as) for name, value in settings.items()]
    typed += [(length, float) for length in settings.get("offset", ())]
    typed += [(count, int) for count in copies.values()] + [(front, str) for front in fronts.values()]
    fits = (isinstance(value, int | float if kind is float else kind) for value, kind in typed)
    if not all(fits) or len(settings.get("offset", (0, 0))) != 2:
        raise TypeError
    return PrintedCopies(settings, copies, fronts)


def write_prints(prints: Sequence[PrintedCopies], table: Counter[str]) -> list[dict[str, object]]:
    """The first print needs no list of copies if it holds all that the others do not."""
    if prints and not _unlisted(table, prints):
        prints = [replace(prints[0], copies={}), *prints[1:]]
    return [each.as_json() for each in prints]


def read_prints(content: Any, table: Counter[str]) -> tuple[PrintedCopies, ...]:
    """What `write_prints` gave. Raises as `read_print` does."""
    prints = list(map(read_print, content))
    if prints and not prints[0].copies:
        prints[0] = replace(prints[0], copies=_unlisted(table, prints))
    return tuple(prints)


def _unlisted(table: Counter[str], prints: Sequence[PrintedCopies]) -> Counter[str]:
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
    earlier = [PrintedCopies({}, _unlisted(before, prints)), *prints]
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
