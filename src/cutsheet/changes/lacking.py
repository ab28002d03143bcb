"""Copies on the table that were printed without their backs or their colour, held against the game as it is now."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from cutsheet.changes.hashing import piece_hash
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.prints import BACKS, COLOUR
from cutsheet.core.piece import Piece


def front_hashes(pieces: Mapping[str, Piece]) -> dict[str, str]:
    """For each of the pieces, which are by hash, that has a back: the hash that it would have without."""
    return {name: piece_hash(replace(piece, back=None)) for name, piece in pieces.items() if piece.back}


def same_fronts(table: Inventory, pieces: Mapping[str, Piece]) -> dict[str, str]:
    """An edit to a back does nothing to copies that have none. This gives the hash of the piece that they now are."""
    bare = Counter[str]()
    fronts: dict[str, str] = {}
    for each in table.prints:
        if BACKS in each.lacks:
            bare.update(each.copies)
            fronts.update(each.fronts)
    held = table.looks
    outdated = [entry for entry in table.pieces if entry.hash not in pieces and bare[entry.hash] >= held[entry.hash]]
    if not outdated:
        return {}
    now = {name: name for name in pieces} | front_hashes(pieces)
    by_front = {front: name for name, front in now.items()}
    by_piece = {(pieces[name].name, front): name for name, front in now.items()}
    same = {}
    for entry in outdated:
        front = fronts.get(entry.hash, entry.hash)
        if front in by_front:
            same[entry.hash] = by_piece.get((entry.name, front), by_front[front])
    return same


def unfit_copies(table: Inventory, pieces: Mapping[str, Piece], asked: Collection[str]) -> Counter[str]:
    """By hash, the copies that look right but for something that is `asked` for. A rulebook counts by its digest."""
    unfit, books = Counter[str](), set(table.rulebooks.values())
    for each in table.prints:
        missing = each.lacks.intersection(asked)
        for name, count in each.copies.items() if missing else ():
            if _would_gain(pieces[name], name, missing) if name in pieces else name in books and COLOUR in missing:
                unfit[name] += count
    return unfit


def _would_gain(piece: Piece, own_hash: str, missing: Collection[str]) -> bool:
    from cutsheet.pictures.ink import low_ink

    return bool(BACKS in missing and piece.back) or (COLOUR in missing and piece_hash(low_ink(piece)) != own_hash)
