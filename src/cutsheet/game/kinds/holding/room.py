"""The room that things need in a box, and whether a given room has it."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from cutsheet.core.grouping import group_by
from cutsheet.game.kinds.box_keys import CLEARANCE, MIN_DEPTH, MIN_SIDE
from cutsheet.game.kinds.holding.packing import Load, Size, goes_in, lay_flat, pack
from cutsheet.game.kinds.holding.things import Thing
from cutsheet.game.kinds.kind import Inside

_FINGER = 4.0  # round a board or a book, so that it can be lifted out
_TALLEST_PILE = 40.0
_LOOSE = 32.0  # smaller pieces are tipped in, and take twice the room of a neat pile
_MOST_SIZES = 4  # of one component: more are packed as if each were as large as the next few
_MOST_WEIGHED = 24  # the largest things, whose shapes are weighed against a box. The others count by their volume
# With more than a few things, a person may find a packing that the search misses. So they are taken to be smaller.
_FEW, _BENEFIT = 5, 0.9
_GROWTH = 1.04
_ENDLESS = 1e9


class Misfit(NamedTuple):
    """A thing that found no room, once those that are named in `beside` were in."""

    thing: Thing
    beside: tuple[str, ...]
    is_sure: bool  # else a person might manage, by tilting things, folding paper, nesting shapes or trying longer


@lru_cache(maxsize=64)
def made_to_fit(things: tuple[Thing, ...]) -> Inside:
    """Flat things are stacked, and the rest lie side by side on them. The floor is that of the largest thing, and
    grows until there is no need to pile one deck on another in a small box."""
    loads = _laid_out(things)
    short, long = (max(pick(load.forms[0][:2]) for load in loads) for pick in (min, max))
    flat = {thing.name for thing in things if thing.lies == "flat"}
    under = sum(load.forms[0][2] * load.copies for load in loads if load.name in flat)
    tallest = max((load.forms[0][2] for load in loads if load.name not in flat), default=0.0)
    while (packing := lay_flat(loads, (short, long, max(under + tallest, short / 4)))).left:
        short, long = (short * _GROWTH, long) if short < 0.8 * long else (short, long * _GROWTH)
    short, long = sorted(max(side, MIN_SIDE) for side in packing.extent[:2])
    depth = max(packing.extent[2] + CLEARANCE, MIN_DEPTH)
    width, height, _ = loads[0].forms[0]
    return Inside(long, short, depth) if loads[0].name in flat and width > height else Inside(short, long, depth)


def _laid_out(things: Sequence[Thing]) -> list[Load]:
    """Piles and single things with the room round each: the flat ones first, and then the largest."""
    loads = []
    for thing in _merged(things):
        width, height, thickness = thing.forms[0]
        is_loose = thing.lies == "piled" and max(width, height) < _LOOSE
        height_of_all = thing.copies * thickness * (2 if is_loose else 1)
        if thing.lies == "piled":
            piles = min(thing.copies, math.ceil(height_of_all / min(_TALLEST_PILE, width, height)))
            depth = math.ceil(thing.copies / piles) * height_of_all / thing.copies
        else:
            piles, depth = (1, height_of_all) if thing.lies == "flat" else (thing.copies, thickness)
        play = _FINGER if thing.lies == "flat" else CLEARANCE
        load = Load(thing.name, ((width + play, height + play, depth),), piles)
        loads.append((thing.lies != "flat", -width * height, load))
    return [load for *_, load in sorted(loads)]


def _merged(things: Sequence[Thing]) -> Iterator[Thing]:
    for some in group_by(things, lambda thing: thing.name).values():
        step = math.ceil(len(some) / _MOST_SIZES)
        some = sorted(some, key=lambda thing: -thing.forms[0][0] * thing.forms[0][1])
        for first, *others in (some[start : start + step] for start in range(0, len(some), step)):
            sizes = [(*sorted(thing.forms[0][:2]), thing.forms[0][2]) for thing in (first, *others)]
            short, long, thickness = map(max, zip(*sizes, strict=True))
            copies = sum(thing.copies for thing in (first, *others))
            yield first._replace(copies=copies, forms=((short, long, thickness),)) if others else first


@lru_cache(maxsize=256)
def misfit(things: tuple[Thing, ...], room: Inside) -> Misfit | None:
    """None if everything goes in squarely. It is sure only if not even the least that each thing needs goes in."""
    for thing in things:
        if not any(goes_in(form, room) or _goes_aslant(form, room) for form in thing.squeezed):
            return Misfit(thing, (), is_sure=True)
    largest = sorted(things, key=lambda thing: -math.prod(thing.forms[0]))
    free = math.prod(side + 0.02 for side in room)
    for index, thing in enumerate(largest):
        if (free := free - thing.volume * thing.copies) < 0:
            return Misfit(thing, _names(largest[:index], thing), is_sure=True)
    if not lay_flat(_laid_out(things), room).left:
        return None
    if not (doubt := _left_out({Load(t.name, t.forms, t.copies): t for t in _merged(things)}, room)):
        return None
    square = [thing for thing in largest[:_MOST_WEIGHED] if any(goes_in(form, room) for form in thing.squeezed)]
    share = 1.0 if len(square) <= _FEW else _BENEFIT
    cores = {Load(t.name, tuple((share * x, share * y, share * z) for x, y, z in t.cores), t.copies): t for t in square}
    is_same = cores.keys() == {Load(t.name, t.forms, t.copies) for t in things}
    sure = doubt if is_same else _left_out(cores, room)
    return sure._replace(is_sure=True) if sure else doubt


def _left_out(loads: dict[Load, Thing], room: Inside) -> Misfit | None:
    if alone := next((load for load in loads if not any(goes_in(form, room) for form in load.forms)), None):
        return Misfit(loads[alone], (), is_sure=False)
    _, packed, left = pack(list(loads), room)
    return left and Misfit(loads[left], _names([loads[load] for load in packed], loads[left]), is_sure=False)


def _names(things: Sequence[Thing], but: Thing) -> tuple[str, ...]:
    return tuple(dict.fromkeys(thing.name for thing in things if thing.name != but.name))


def _goes_aslant(size: Size, room: Size) -> bool:
    """Whether it goes in when it is turned about one axis, as a ruler lies from corner to corner."""
    turns = [(math.cos(math.radians(angle)), math.sin(math.radians(angle))) for angle in range(1, 90)]
    return any(
        any(a * cos + b * sin <= room[axis - 1] and a * sin + b * cos <= room[axis - 2] for cos, sin in turns)
        for a, b, c in permutations(size)
        for axis in range(3)
        if c <= room[axis]
    )


def enlarged(things: tuple[Thing, ...], room: Inside) -> Inside:
    """A size in whole millimetres that holds them. It keeps what it can of `room`, unless that would make a tower."""
    loads = _laid_out(things)
    floor = [max(pick(load.forms[0][:2]) for load in loads) for pick in (min, max)]
    width, height = map(max, room[:2], floor if room.width <= room.height else floor[::-1])
    size = Inside(width, height, max(room.depth, lay_flat(loads, (width, height, _ENDLESS)).extent[2] + CLEARANCE))
    if size.depth > max(room.depth, min(width, height)):
        size = made_to_fit(things)
    size = Inside(*(math.ceil(side - 1e-6) for side in size))
    while misfit(things, size):  # a larger floor can lead the packing astray
        size = size._replace(depth=math.ceil(size.depth * _GROWTH))
    return size
