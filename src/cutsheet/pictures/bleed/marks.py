"""Tells a plain ground from the letters and other small marks that lie on it, just within an outline."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby

from cutsheet.pictures.bleed.glance import difference
from cutsheet.pictures.bleed.rays import Edge, Ray
from cutsheet.pictures.bleed.sampler import Sampler

_PLAIN = 6  # of 255, by which a plain ground may vary
_NARROW, _WIDE = 2.5, 10.0  # mm of the edge. What takes less is a mark, and what takes more is not
_DEPTHS = (0.8, 1.4, 2.0, 2.6, 3.2)  # mm: between those, a band is solid here, but the ground shows among letters

_Colors = list[tuple[int, ...]]


def without_marks(colors: list[_Colors], edges: Sequence[Edge], sampler: Sampler) -> list[_Colors]:
    """The `colors` of the rays along each of the `edges`. If most have one colour, small marks get it too."""
    counts = Counter(chain.from_iterable(colors))
    if len(counts) < 2:
        return colors
    ((ground, _),) = counts.most_common(1)
    plain = {color for color in counts if difference(color, ground) <= _PLAIN}
    if 2 * sum(counts[color] for color in plain) < counts.total():
        return colors

    def is_mark(rays: Sequence[Ray]) -> bool:
        sources = [ray.source for ray in rays]
        if not _NARROW <= (length := sum(map(math.dist, sources, sources[1:]))) <= _WIDE:
            return length < _NARROW
        within = [sampler.at(ray.within(depth)) for ray in rays for depth in _DEPTHS]
        return sum(difference(color, ground) <= _PLAIN for color in within) > len(within) / 8

    def cleared(row: _Colors, edge: Edge) -> _Colors:
        kept: _Colors = []
        for is_ground, group in groupby(row, plain.__contains__):
            run = list(group)
            rays = edge.rays[len(kept) : len(kept) + len(run)]
            kept += run if is_ground or not is_mark(rays) else [ground] * len(run)
        return kept

    return list(map(cleared, colors, edges))
