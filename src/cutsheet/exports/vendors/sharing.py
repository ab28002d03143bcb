"""Puts the pieces of several components on the same punchout blanks, wherever that saves a blank."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cutsheet.exports.vendors.catalog import Product, Vendor
from cutsheet.exports.vendors.matching import blanks_for, pin_of
from cutsheet.exports.vendors.order import OrderLine
from cutsheet.exports.vendors.punchouts import holds_each, punchout_entries, smallest_blank

JOINER = "+"  # in the name of a shared folder. No component's folder has one
_LONGEST_FOLDER = 60
_OPEN = 4  # the latest batches, which a component is tried with


class _Batch(NamedTuple):
    line: OrderLine
    blanks: list[Product]  # that all its components may go on: of their material, or the one that is pinned
    folders: tuple[str, ...]


def share_blanks(lines: Sequence[OrderLine], vendor: Vendor) -> list[OrderLine]:
    """A shared line stands where its first component did."""
    pools: dict[frozenset[str], list[_Batch]] = {}
    for line in lines:
        if line.product and line.product.spec.punchout:
            blanks = [line.product] if pin_of(line.component, vendor) else blanks_for(line.component, vendor)
            batch = _Batch(line, blanks, (line.folder.partition("/")[0],))
            pools.setdefault(frozenset(line.product.kinds), []).append(batch)
    shared = {batch.line.component.name: batch.line for pool in pools.values() for batch in _fewest(pool)}
    placed = (shared.get(line.component.name) if line.pieces else line for line in lines)
    return [line for line in placed if line]


def _fewest(pool: list[_Batch]) -> list[_Batch]:
    """All together, or else each with the first that it saves a blank with."""
    batches: list[_Batch] = []
    together = _joined(pool) if len(pool) > 1 else None
    if together and together.line.copies == 1:
        return [together]
    for batch in pool:
        for index in range(len(batches))[-_OPEN:]:
            if joined := _joined([batches[index], batch]):
                batches[index] = joined
                break
        else:
            batches.append(batch)
    return [together] if together and together.line.copies < sum(batch.line.copies for batch in batches) else batches


def _joined(batches: Sequence[_Batch]) -> _Batch | None:
    """None unless they take fewer blanks together than apart."""
    pieces = tuple(piece for batch in batches for piece in batch.line.pieces)
    blanks = [blank for blank in batches[0].blanks if all(blank in batch.blanks for batch in batches)]
    if not (blanks := [blank for blank in blanks if holds_each(blank, pieces)]):
        return None
    blank, folders = smallest_blank(pieces, blanks), tuple(folder for batch in batches for folder in batch.folders)
    folder = JOINER.join(folders)
    line = replace(
        batches[0].line,
        folder=folder if len(folder) <= _LONGEST_FOLDER else f"{folders[0]}{JOINER}{len(folders) - 1}-more",
        product=blank,
        entries=punchout_entries(pieces, blank),
        pieces=pieces,
    )
    return _Batch(line, blanks, folders) if line.copies < sum(batch.line.copies for batch in batches) else None
