"""Decides, for one paper, which boards of a print are printed whole, and which only have parts replaced."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from cutsheet.changes.compare import Changes
from cutsheet.changes.inventory import Inventory, Split
from cutsheet.changes.splits import Repair, joined_as, repair, with_patches
from cutsheet.core.piece import Piece
from cutsheet.impose.options import PrintOptions


def with_repairs(
    pieces: Sequence[Piece],
    changes: Changes | None,
    table: Inventory,
    joins: Mapping[str, Split],
    earlier_joins: Mapping[str, Split],
    options: PrintOptions,
) -> tuple[list[Piece], Changes | None]:
    """A board is listed for each of its patches, and again for whole copies. Those are joined as the others are, so
    that the next change takes the same parts for all. The joins are as a `PrintRun` has them."""
    by_name = {change.name: change for change in changes.added + changes.changed} if changes else {}
    held = {entry.name: entry.hash for entry in table.pieces}

    def printed_as(piece: Piece) -> Iterator[Piece]:
        change, posted, count = by_name.get(piece.name), joins.get(piece.name), piece.count
        staying: list[Split | None] = []
        if change and change.edit:
            old = table.splits.get(held.get(change.edit[0].name, ""), ())
            each = replace(piece, count=min(change.count, change.discard))
            change = with_patches(change, old, partial(_repair_on_paper, each, posted, options, pieces, table.proofs))
            by_name[piece.name], count = change, count - change.repaired
            yield from (replace(piece, count=p.copies, seams=p.seams, only_parts=p.parts) for p in change.patches)
            staying += (split for split in old for patch in change.patches if split and split.seams == patch.seams)
        if change and change.new and change.new.count > change.count:
            staying += table.splits.get(change.new.hash, ())
        if count:
            whole = replace(piece, count=count)
            likes = [posted] if posted else [*staying, earlier_joins.get(piece.name)]
            ways = (joined_as(whole, like, options, pieces, at_any_cost=like in staying) for like in likes if like)
            yield next(filter(None, ways), whole)

    printed = [each for piece in pieces for each in (printed_as(piece) if piece.kind.splits else [piece])]
    if changes is None:
        return printed, None
    return printed, replace(changes, changed=tuple(by_name[change.name] for change in changes.changed))


def _repair_on_paper(
    piece: Piece,
    posted: Split | None,
    options: PrintOptions,
    beside: Sequence[Piece],
    proofs: Path | None,
    old: Split | None,
) -> Repair:
    found = repair(piece, old, options, proofs)
    if old and found.parts and posted and not posted.lines_up_with(old):
        way_out = "if nobody has this version yet, pass --replace"
        return Repair(why_whole=f"this version is released already, with other seams than the old one ({way_out})")
    if old and found.parts and not joined_as(piece, old, options, beside, found.parts):
        return Repair(why_whole=f"the parts of the old one do not suit {options.paper.title} with these options")
    return found
