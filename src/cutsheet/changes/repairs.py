"""Decides, for one paper, which boards of a print are printed whole, and which only have parts replaced."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from cutsheet.changes.compare import Change, Changes
from cutsheet.changes.inventory import Inventory, Split
from cutsheet.changes.splits import joined_as, repair
from cutsheet.core.piece import Piece
from cutsheet.impose.options import PrintOptions


def with_repairs(
    pieces: Sequence[Piece],
    changes: Changes | None,
    table: Inventory,
    joins: Mapping[str, Split],
    options: PrintOptions,
) -> tuple[list[Piece], Changes | None]:
    """A board that gains copies as well as parts is listed twice. Its new copies are joined as the others are, so that
    the next change can repair them all. `joins` are as a `PrintRun` has them."""
    by_name = {change.name: change for change in changes.added + changes.changed} if changes else {}
    held = {entry.name: entry.hash for entry in table.pieces}

    def printed_as(piece: Piece) -> Iterator[Piece]:
        change, like, count = by_name.get(piece.name), joins.get(piece.name), piece.count
        if change and change.edit:
            old = table.splits.get(held.get(change.edit[0].name, ""))
            change, patch = _repaired(change, piece, old, like, options, pieces)
            by_name[piece.name], count = change, count - change.repaired
            if patch:
                like = old
                yield patch
        if change and change.new and change.new.count > change.count:
            like = like or table.splits.get(change.new.hash)
        if count:
            whole = replace(piece, count=count)
            yield (joined_as(whole, like, options, pieces) if like else None) or whole

    printed = [each for piece in pieces for each in (printed_as(piece) if piece.kind.splits else [piece])]
    if changes is None:
        return printed, None
    return printed, replace(changes, changed=tuple(by_name[change.name] for change in changes.changed))


def _repaired(
    change: Change, piece: Piece, old: Split | None, like: Split | None, options: PrintOptions, beside: Sequence[Piece]
) -> tuple[Change, Piece | None]:
    """The change as it is made on this paper, and the parts for it unless the board is printed whole."""
    parts, why_whole = repair(piece, old, options)
    patch = None
    if old and parts and like and not like.lines_up_with(old):
        why_whole = "this version is released already, with other seams than the old one"
    elif old and parts:
        patch = joined_as(replace(piece, count=min(change.count, change.discard)), old, options, beside, parts)
        why_whole = "" if patch else f"the parts of the old one do not suit {options.paper.title} with these options"
    return replace(change, parts=parts if patch else (), why_whole=why_whole), patch
