"""Boards that were printed in parts: which parts look different now, and whether those can be replaced alone."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from cutsheet.changes.compare import BoardPatch, Change
from cutsheet.changes.hashing import outline_hash
from cutsheet.changes.inventory import Split, Splits, gathered, of_copies
from cutsheet.changes.part_hashes import part_hashes
from cutsheet.changes.samples import as_split, only_saved_again
from cutsheet.core.diagnostics import GameError
from cutsheet.core.piece import Piece, Seams
from cutsheet.impose.board_parts import parts_between
from cutsheet.impose.imposition import Plan
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.plan import impose


class Repair(NamedTuple):
    """The labels of the parts that look different, or else why the whole board is needed."""

    parts: tuple[str, ...] = ()
    why_whole: str = ""


@lru_cache(maxsize=8)  # a board is compared as it was printed, and again as it will be
def split_at(piece: Piece, seams: Seams, low_ink: bool = False, backs: bool = True) -> Split:
    """The piece as it would be printed in that way."""
    return _split(as_split(piece, low_ink, backs), seams, low_ink, backs)


def _split(printed: Piece, seams: Seams, low_ink: bool, backs: bool) -> Split:
    x, y = seams.x or (), seams.y or ()
    hashes = part_hashes(printed, parts_between(printed.outline, seams))
    return Split(outline_hash(printed.outline), x, y, hashes, low_ink, backs)


def splits_on(plan: Plan, hashes: Mapping[str, str]) -> dict[str, Splits]:
    """By hash, how the copies of each board are split. `hashes` are by the name of a piece."""
    cutouts = {cutout.piece: cutout for sheet in plan.sheets for cutout in sheet.cutouts if cutout.piece.kind.splits}
    low_ink, backs = plan.options.ink == "low", plan.options.layout != "fronts"
    copies: dict[str, Splits] = {}
    for piece, cutout in cutouts.items():
        split = _split(replace(piece, back=cutout.back), cutout.part.seams, low_ink, backs) if cutout.part else None
        copies[hashes[piece.name]] = copies.get(hashes[piece.name], ()) + (split,) * piece.count
    return gathered(copies)


def with_patches(change: Change, splits: Splits | None, mend: Callable[[Split | None], Repair]) -> Change:
    """The edit of a board, whose old copies have those `splits`. Any that are to go are the dearest to `mend`."""
    assert change.old
    copies = of_copies(splits, change.old.count)
    repairs = {key: mend(split) for key, split in {id(split): split for split in copies}.items()}
    mended = [(split.seams, parts) for split in copies if split and (parts := repairs[id(split)].parts)]
    wanted = min(change.count, change.discard)
    cheapest = Counter(sorted(mended, key=lambda each: len(each[1]))[:wanted])
    patches = tuple(BoardPatch(seams, parts, count) for (seams, parts), count in cheapest.items())
    why_whole = next((each.why_whole for each in repairs.values() if each.why_whole and len(mended) < wanted), "")
    return replace(change, patches=patches, why_whole=why_whole)


def repair(piece: Piece, old: Split | None, options: PrintOptions | None = None, proofs: Path | None = None) -> Repair:
    """What turns the `old` board into this piece, if it is printed with these options, or else as it was before.
    `proofs` are those of the table that it lies on."""
    if old is None:
        return Repair(why_whole="there is no record of where the old one is joined")
    if old.shape != outline_hash(piece.outline):
        return Repair(why_whole="its size or shape has changed")
    if not allows(piece, old):
        return Repair(why_whole="its `seams` are not those of the old one")
    how = (options.ink == "low", options.layout != "fronts") if options else (old.low_ink, old.backs)
    new = split_at(piece, old.seams, *how)
    same = only_saved_again(piece, old, new, proofs)
    parts = tuple(label for label, name in new.parts.items() if old.parts.get(label) != name and label not in same)
    if len(parts) < len(new.parts):
        return Repair(parts)
    if new.low_ink != old.low_ink:
        return Repair(why_whole=f"the old one is in {'low' if old.low_ink else 'full'} ink")
    if new.backs != old.backs and piece.back:
        return Repair(why_whole=f"the old one was printed {'with' if old.backs else 'without'} its back")
    return Repair(why_whole="every part looks different")


def allows(piece: Piece, split: Split) -> bool:
    return piece.seams.x in (None, split.x) and piece.seams.y in (None, split.y)


def joined_as(
    piece: Piece,
    split: Split,
    options: PrintOptions,
    beside: Sequence[Piece],
    parts: Collection[str] = (),
    *,
    at_any_cost: bool = False,
) -> Piece | None:
    """The piece, or only those `parts`, with the seams of `split`. None if they do not fit the paper, or take more
    sheets than the piece would; `at_any_cost`, that counts only if it would need no seams at all. `beside` are the
    other pieces of the print."""
    if split.shape != outline_hash(piece.outline) or not allows(piece, split):
        return None
    joined = replace(piece, seams=split.seams, only_parts=tuple(parts))
    backed = list(_one_with_a_back(piece, beside))
    try:
        plan = impose([joined, *backed], options)
    except GameError:
        return None
    if _is_whole(piece, plan):
        return None  # pre-cut stock has taken it whole
    try:
        afresh = impose([piece, *backed], options)
    except GameError:
        return joined
    return joined if len(plan.sheets) <= len(afresh.sheets) or (at_any_cost and not _is_whole(piece, afresh)) else None


def seams_on_paper(piece: Piece, options: PrintOptions, beside: Sequence[Piece]) -> Seams | None:
    """Those that a print of the whole game gives it. None if it is printed whole."""
    plan = impose([piece, *_one_with_a_back(piece, beside)], options)
    parts = (c.part for sheet in plan.sheets for c in sheet.cutouts if c.piece.name == piece.name)
    return next((part.seams for part in parts if part), None)


def _is_whole(piece: Piece, plan: Plan) -> bool:
    return any(c.part is None for sheet in plan.sheets for c in sheet.cutouts if c.piece.name == piece.name)


def _one_with_a_back(piece: Piece, beside: Sequence[Piece]) -> Iterator[Piece]:
    """A printer's offset leaves less room on all the sheets of a stock if anything on it has a back."""
    backed = (other for other in beside if other.back and other.stock == piece.stock and other.name != piece.name)
    if not piece.back and (other := next(backed, None)):
        yield replace(other, count=1)
