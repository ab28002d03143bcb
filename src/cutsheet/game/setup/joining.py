"""Makes one pile of the like pieces that several entries put on one spot."""

import random
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece
from cutsheet.game.setup.dealing import Deal
from cutsheet.game.setup.stacks import Stack, fits_a_hand


def likeness(stack: Stack) -> Hashable:
    """The same for stacks whose pieces can make one pile, and None for those that make none."""
    kind = stack.component.kind
    return (kind.name, frozenset(stack.outlines)) if fits_a_hand(kind) and not stack.hand else None


def joined(stacks: Sequence[Stack], deals: Sequence[Deal]) -> tuple[list[Stack], list[Deal], list[Deal]]:
    """The stacks, the deals that now serve them, and the mixes that must follow those.

    Each shuffled part of a pile gets a pool of its own, so that it is dealt its own pieces before they are mixed."""
    pieces = group_by(dict.fromkeys(piece for stack in stacks for piece in stack.copies), lambda p: p.component)
    piles, mixes, offshoots = list[Stack](), list[Deal](), dict[str, list[str]]()
    for number, parts in enumerate(_on_one_another(stacks)):
        if len(parts) == 1:
            piles += parts
            continue
        for at, part in enumerate(parts):
            if part.pool:
                parts[at] = replace(part, pool=f"{part.pool}/{number}/{at}")
                offshoots.setdefault(part.pool, []).append(parts[at].pool)
        runs = [list(run) for _, run in groupby(reversed(parts), _layer)]
        piles.append(_pile(parts, runs))
        for run in (run for run in runs if run[0].shuffle and len(run) > 1):
            names = dict.fromkeys(part.component.name for part in run)
            mixes.append(Deal(tuple(p for name in names for p in pieces[name]), tuple(part.pool for part in run)))
    served = [
        deal._replace(pools=tuple(name for pool in deal.pools for name in (pool, *offshoots.get(pool, ()))))
        for deal in deals
    ]
    return piles, served, mixes


def _layer(part: Stack) -> object:
    """The same for neighbours in a pile that are shuffled together, or that are not shuffled."""
    return part if part.entry and not part.entry.keys.mix else part.shuffle


def _on_one_another(stacks: Sequence[Stack]) -> list[list[Stack]]:
    """Those that lie the same way on the same millimetre, with nothing else between them."""
    piles, topmost = list[list[Stack]](), dict[Hashable, tuple[Hashable, list[Stack]]]()
    for stack in stacks:
        spot = tuple(round(round(at, 2)) for at in stack.center)
        lie = (
            stack.entry and (like := likeness(stack)) and (like, stack.side, round(stack.rotate, 2) % 360, stack.locked)
        )
        if not lie or spot not in topmost or topmost[spot][0] != lie:
            piles.append([])
            topmost[spot] = lie, piles[-1]
        topmost[spot][1].append(stack)
    return piles


def _pile(parts: Sequence[Stack], runs: Sequence[Sequence[Stack]]) -> Stack:
    """`runs` are the parts from the top down, with those together that are shuffled together."""
    copies, pools = zip(*(copy for run in runs for copy in _mixed(run)), strict=True)
    among = tuple(piece for part in runs[0] for piece in part.among)
    shuffle = any(part.shuffle for part in parts)
    return replace(parts[-1], copies=copies, shuffle=shuffle, among=among, joins=tuple(parts), pools=pools)


def _mixed(run: Sequence[Stack]) -> Iterator[tuple[Piece, str]]:
    copies, chance = [copy for part in run for copy in part.pooled], random.Random(repr(run[0].center))
    return iter(sorted(copies, key=lambda _: chance.random()) if run[0].shuffle else copies)
