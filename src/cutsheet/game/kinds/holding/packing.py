"""Fits cuboids squarely into a cuboid. It keeps the largest empty spaces, and fills them a block at a time."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

Size = tuple[float, float, float]
_Space = tuple[float, float, float, float, float, float]  # its least x, y and z, and then its greatest

_GIVE = 0.02  # lets an exact fit survive rounding
_MOST_SPACES = 48
_BLOCKS_TRIED = 2500  # in all the attempts at one packing


class Load(NamedTuple):
    """Copies of one thing. It may take any of its `forms`, each as it lies flat."""

    name: str
    forms: tuple[Size, ...]
    copies: int


class _Block(NamedTuple):
    space: _Space
    size: Size
    copies: int

    @property
    def gaps(self) -> list[float]:
        """What it leaves of its space along each axis, the least first."""
        return sorted(self.space[axis + 3] - self.space[axis] - self.size[axis] for axis in range(3))


class Packed(NamedTuple):
    """`left` is the first load that found no room. `extent` is what the others take up."""

    extent: Size
    packed: tuple[Load, ...]
    left: Load | None


def goes_in(size: Size, room: Size) -> bool:
    """Squarely, any way up."""
    return all(side <= most + _GIVE for side, most in zip(sorted(size), sorted(room), strict=True))


def lay_flat(loads: Sequence[Load], room: Size) -> Packed:
    """In their order and their first forms, each as low as it can lie, and in rows."""

    def blocks(load: Load, copies: int, space: _Space) -> Iterator[_Block]:
        width, height, depth = load.forms[0]
        return _blocks(space, [(width, height, depth), (height, width, depth)], [(0, 1, 2)], copies, layers=1)

    return _packed(loads, room, blocks, lambda found: min(found, key=lambda block: block.space[2::-1]))


def pack(loads: Sequence[Load], room: Size) -> Packed:
    """Any way that can be found: turned, on edge, in several piles. Failing that, the attempt that got furthest."""
    rng, spent = random.Random(0), 0
    ways = {load: list(dict.fromkeys(way for form in load.forms for way in permutations(form, 3))) for load in loads}
    orders = list(permutations(range(3)))

    def blocks(load: Load, copies: int, space: _Space) -> Iterator[_Block]:
        return _blocks(space, ways[load], orders if copies > 1 else orders[:1], copies)

    def choose(found: list[_Block]) -> _Block:
        nonlocal spent
        spent += 1
        merit = rng.choice(_MERITS) if is_shuffled else _MERITS[attempt]
        return rng.choice(found) if is_shuffled and rng.random() < 0.1 else min(found, key=merit)

    best: Packed | None = None
    attempt = 0
    while not best or (best.left and spent < _BLOCKS_TRIED):
        is_shuffled, spent = attempt >= len(_MERITS), spent + 1
        order = sorted(loads, key=lambda load: -_awkwardness(load) * (rng.lognormvariate(0, 0.7) if is_shuffled else 1))
        packing, attempt = _packed(order, room, blocks, choose), attempt + 1
        if not best or not packing.left or (not is_shuffled and len(packing.packed) > len(best.packed)):
            best = packing
    return best


_MERITS: tuple[Callable[[_Block], tuple[float, ...]], ...] = (
    lambda block: (-block.copies, *block.gaps),
    lambda block: (*(round(gap) for gap in block.gaps[:2]), -block.copies),
    lambda block: (-block.copies, block.space[2] + block.size[2], *block.gaps),
    lambda block: (-math.prod(block.size) / _volume(block.space),),
)


def _awkwardness(load: Load) -> float:
    """A pile of thin things can be shared among what room is left, so it goes after a solid of its size."""
    thin, narrow, long = sorted(load.forms[0])
    return long * narrow * math.sqrt(thin)


def _volume(space: _Space) -> float:
    return (space[3] - space[0]) * (space[4] - space[1]) * (space[5] - space[2])


def _blocks(
    space: _Space, ways: Sequence[Size], orders: Sequence[Sequence[int]], copies: int, layers: float = math.inf
) -> Iterator[_Block]:
    """For each way up that fits, the block that fills the axes in each order."""
    across, down, up = space[3] - space[0] + _GIVE, space[4] - space[1] + _GIVE, space[5] - space[2] + _GIVE
    for x, y, z in ways:
        if x <= across and y <= down and z <= up:
            most = int(across / x), int(down / y), int(min(up / z, layers))
            for order in orders:
                counts, left = [1, 1, 1], copies
                for axis in order:
                    counts[axis] = min(most[axis], left)
                    left //= counts[axis]
                yield _Block(space, (counts[0] * x, counts[1] * y, counts[2] * z), math.prod(counts))


def _packed(
    loads: Sequence[Load],
    room: Size,
    blocks: Callable[[Load, int, _Space], Iterator[_Block]],
    choose: Callable[[list[_Block]], _Block],
) -> Packed:
    spaces: list[_Space] = [(0.0, 0.0, 0.0, *room)]
    extent: Size = (0.0, 0.0, 0.0)
    for done, load in enumerate(loads):
        left = load.copies
        while left:
            if not (found := [block for space in spaces for block in blocks(load, left, space)]):
                return Packed(extent, tuple(loads[:done]), load)
            (x, y, z, *_), (width, height, depth), copies = choose(found)
            spaces, left = _without(spaces, (x, y, z, x + width, y + height, z + depth)), left - copies
            extent = max(extent[0], x + width), max(extent[1], y + height), max(extent[2], z + depth)
    return Packed(extent, tuple(loads), None)


def _without(spaces: Sequence[_Space], taken: _Space) -> list[_Space]:
    """Each space that `taken` enters gives way to those round it, but for any that another holds."""
    left, top, low, right, bottom, high = taken
    kept, new = [], []
    for space in spaces:
        x0, y0, z0, x1, y1, z1 = space
        if min(x1 - left, right - x0, y1 - top, bottom - y0, z1 - low, high - z0) <= _GIVE:
            kept.append(space)
        else:
            new += [(x0, y0, z0, left, y1, z1), (x0, y0, z0, x1, top, z1), (x0, y0, z0, x1, y1, low)]
            new += [(right, y0, z0, x1, y1, z1), (x0, bottom, z0, x1, y1, z1), (x0, y0, high, x1, y1, z1)]
    roomy = [space for space in new if min(space[3] - space[0], space[4] - space[1], space[5] - space[2]) > _GIVE]
    for space in sorted(roomy, key=_volume, reverse=True):
        x0, y0, z0, x1, y1, z1 = space
        if not any(a <= x0 and b <= y0 and c <= z0 and d >= x1 and e >= y1 and f >= z1 for a, b, c, d, e, f in kept):
            kept.append(space)
    return kept if len(kept) <= _MOST_SPACES else sorted(kept, key=_volume, reverse=True)[:_MOST_SPACES]
