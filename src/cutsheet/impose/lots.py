"""Sorts cutouts into lots for `--pack easy`. A lot is at most a sheetful, and is placed and cut as one block."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice

from cutsheet.core.geometry import IDENTITY, Matrix, Point, Rect, path_box, transformed
from cutsheet.core.grouping import group_by
from cutsheet.core.outline import Packing
from cutsheet.core.scene import WHITE, Color, Group, Item, Shape
from cutsheet.core.visitor import extent
from cutsheet.impose.blocks import LEAST_BLEED, Batch, Block, arrange, goes_in, sheet_capacity, with_bleed
from cutsheet.impose.cutouts import least_batch
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.imposition import Cutout
from cutsheet.impose.lattice import SLACK, Spot
from cutsheet.impose.nesting import nest_assorted
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.printable_area import PrintableArea, overlap
from cutsheet.visibility.flat_path import FlatPath

_LARGEST_COUNTER = 32.0  # larger pieces never share cuts
_WORTH_A_BLOCK = 20  # so many counters with one edge are parted from others of their size, to share cuts
_NESTED_SHARE = 0.3  # of their boxes: the least room that nested pieces take
_MOST_ASSORTED = 300  # tried at once, which is more than a sheet holds of any but the smallest
_HAIR = 0.01

_Edge = tuple[Color, ...] | None  # the colour round the front and round the back, if both are plain


@dataclass(frozen=True, eq=False)
class Lot:
    """Cutouts of one dieline. `batch` counts all of them, in this lot and in others."""

    batch: Batch
    cutouts: tuple[Cutout, ...]

    @cached_property
    def backed(self) -> bool:
        return any(cutout.back for cutout in self.cutouts)

    @cached_property
    def components(self) -> frozenset[str]:
        return frozenset(cutout.piece.component for cutout in self.cutouts)

    @cached_property
    def least_area(self) -> float:
        """A smaller space is not worth trying."""
        cell = min(lattice.across * lattice.down for lattice in self.batch.lattices)
        return (_NESTED_SHARE if self.batch.nested else 0.9) * len(self.cutouts) * cell

    @property
    def pattern(self) -> object:
        """Lots for which this is equal lie alike."""
        return self.batch, len(self.cutouts)

    def spots_for_most(self, width: float, height: float) -> tuple[Spot, ...]:
        """Spots for as many of its cutouts as fit, from the first on."""
        return arrange(self.batch, width, height, len(self.cutouts))

    def spots_for_all(self, width: float, height: float, snug: bool) -> tuple[Spot, ...]:
        """Spots for all of its cutouts, or none. The block takes the fewest cuts, unless it is `snug`: then it takes
        the least room."""
        count, batch = len(self.cutouts), self.batch
        ways = []
        for rank, lattice in enumerate(batch.lattices):
            if lattice.capacity(width, height) < count:
                continue
            for wide, tall in lattice.extents(count, width, height):
                taken = min(width * tall, wide * height) + wide * tall
                cuts = round(wide / lattice.across) + round(tall / lattice.down)
                tidiness = (cuts, rank) if batch.straight else (rank, taken)
                cost = (taken, 0) if snug else tidiness
                ways.append((cost, rank, tall, wide))
        if ways:
            _, rank, _, wide = min(ways)
            return tuple(islice(batch.lattices[rank].spots(wide), count))
        spots = self.spots_for_most(width, height) if batch.packing in (Packing.NESTED, Packing.STAGGERED_ROWS) else ()
        return spots if len(spots) == count else ()

    def blocks(self, spots: Sequence[Spot], origin: Point) -> list[Block]:
        return [Block(self.batch, tuple(spots), origin)]

    def split(self, count: int) -> tuple[Lot, Lot]:
        return replace(self, cutouts=self.cutouts[:count]), replace(self, cutouts=self.cutouts[count:])

    def with_bleed(self, bleed: float) -> Lot:
        return replace(self, batch=with_bleed(self.batch, bleed))


class Assortment(Lot):
    """Irregular cutouts of several dielines, to nest in each other. `batch` is that of the one whose bleed reaches
    furthest."""

    @cached_property
    def least_area(self) -> float:
        return _NESTED_SHARE * sum(cutout.dieline.box.width * cutout.dieline.box.height for cutout in self.cutouts)

    @property
    def pattern(self) -> object:
        return self.batch, tuple(cutout.dieline for cutout in self.cutouts)

    def spots_for_most(self, width: float, height: float) -> tuple[Spot, ...]:
        outlines = tuple(cutout.dieline.outline for cutout in self.cutouts[:_MOST_ASSORTED])
        return nest_assorted(outlines, self.batch.gap, width, height) if min(width, height) > 0 else ()

    def spots_for_all(self, width: float, height: float, snug: bool) -> tuple[Spot, ...]:
        spots = self.spots_for_most(width, height)
        return spots if len(spots) == len(self.cutouts) else ()

    def blocks(self, spots: Sequence[Spot], origin: Point) -> list[Block]:
        batches = {dieline: replace(self.batch, dieline=dieline) for dieline in {c.dieline for c in self.cutouts}}
        return [
            Block(batches[cutout.dieline], (spot,), origin) for cutout, spot in zip(self.cutouts, spots, strict=True)
        ]

    def with_bleed(self, bleed: float) -> Lot:
        return replace(self, batch=_furthest_reaching(with_bleed(self.batch, bleed), self.cutouts))


def _furthest_reaching(batch: Batch, cutouts: Sequence[Cutout]) -> Batch:
    dielines = dict.fromkeys(cutout.dieline for cutout in cutouts)
    return max((replace(batch, dieline=dieline) for dieline in dielines), key=lambda one: one.clearance)


def sorted_into_runs(cutouts: Sequence[Cutout], area: PrintableArea, options: PrintOptions) -> list[Lot]:
    """Every copy of the cutouts, in runs that may be longer than a sheet. Within a run, those with backs come first,
    and each component is together."""
    edges, assorted = _shared_edges(cutouts, area, options), _assorted(cutouts, area, options)
    runs: dict[object, dict[tuple[bool, str], list[Cutout]]] = defaultdict(lambda: defaultdict(list))
    for cutout in cutouts:
        name = cutout.piece.component
        key = name if cutout in assorted else (cutout.dieline, edges.get(cutout))
        runs[key][cutout.back is None, name] += [cutout] * cutout.piece.count
    lots: list[Lot] = []
    for groups in runs.values():
        run = [cutout for key in sorted(groups, key=lambda key: key[0]) for cutout in groups[key] * options.copies]
        batch = least_batch(run[0].dieline, len(run), options)
        if run[0] in assorted:
            run.sort(key=lambda cutout: -cutout.dieline.box.width * cutout.dieline.box.height)
            lots.append(Assortment(_furthest_reaching(batch, run), tuple(run)))
        else:
            lots.append(Lot(replace(batch, shared=run[0] in edges), tuple(run)))
    return lots


def _assorted(cutouts: Sequence[Cutout], area: PrintableArea, options: PrintOptions) -> set[Cutout]:
    """The irregular cutouts of each component that has them in several shapes."""
    nested = (cutout for cutout in cutouts if cutout.dieline.outline.packing is Packing.NESTED and not cutout.part)
    irregular = group_by(nested, lambda cutout: cutout.piece.component)
    found: set[Cutout] = set()
    for some in (some for some in irregular.values() if len({cutout.dieline for cutout in some}) > 1):
        room = _furthest_reaching(least_batch(some[0].dieline, 1, options), some).usable(area.cuts, area.ink)
        found.update(cutout for cutout in some if goes_in(cutout.dieline.box, room, slack=-SLACK))
    return found


def _shared_edges(cutouts: Sequence[Cutout], area: PrintableArea, options: PrintOptions) -> Mapping[Cutout, _Edge]:
    """The counters that share cuts, and the edge that each has in common with its neighbours."""
    if options.bleed is not None or options.by_machine:  # which would cut a shared edge twice
        return {}
    edges = {cutout: _edge(cutout) for cutout in cutouts if _is_counter(cutout.dieline, area)}
    of_size, of_edge = Counter[Dieline](), Counter[tuple[Dieline, _Edge]]()
    for cutout, edge in edges.items():
        of_size[cutout.dieline] += cutout.piece.count * options.copies
        of_edge[cutout.dieline, edge] += cutout.piece.count * options.copies
    return {
        cutout: edge
        for cutout, edge in edges.items()
        if edge and of_edge[cutout.dieline, edge] >= max(2, min(_WORTH_A_BLOCK, of_size[cutout.dieline]))
    }


def _is_counter(dieline: Dieline, area: PrintableArea) -> bool:
    if max(dieline.box[2:]) > _LARGEST_COUNTER or not dieline.outline.rectangular or dieline.window:
        return False
    if dieline.own_bleed is not None:
        return False
    batch = Batch(dieline, 1, LEAST_BLEED, shared=True)
    return batch.straight and goes_in(dieline.box, batch.usable(area.cuts, area.ink))


def _edge(cutout: Cutout) -> _Edge:
    colors = []
    for face in filter(None, (cutout.front, cutout.back)):
        if (color := edge_color(face, cutout.dieline.box, LEAST_BLEED)) is None:
            return None
        colors.append(color)
    return tuple(colors)


def sheetfuls(run: Lot, area: PrintableArea, by_component: bool) -> Iterator[Lot]:
    """With `by_component`, a component starts a new sheet where it then spans fewer, if the run takes no more."""
    if isinstance(run, Assortment):
        rooms = [run.batch.usable(choice.cuts, choice.ink)[2:] for choice in (*area.banded(), area)]
        while run.cutouts:
            lot, run = run.split(next(filter(None, (len(run.spots_for_most(*room)) for room in rooms))))
            yield lot
        return
    full, _ = sheet_capacity(run.batch, area)
    spare, starts, done = -len(run.cutouts) % full, [0], 0
    for _, group in groupby(run.cutouts, lambda cutout: cutout.piece.component):
        count, room = sum(1 for _ in group), starts[-1] + full - done
        if by_component and room <= spare and 1 + math.ceil((count - room) / full) > math.ceil(count / full):
            starts.append(done)
            spare -= room
        done += count
        starts += range(starts[-1] + full, done, full)
    for start, end in zip(starts, [*starts[1:], done], strict=True):
        yield replace(run, cutouts=run.cutouts[start:end])


def edge_color(face: Group, trim: Rect, depth: float) -> Color | None:
    """The one flat colour of everything within `depth` of the trim's edge. In any doubt there is none.

    Two faces that have the same can share a cut, since the edge of each serves as the other's bleed."""
    core = trim.grown(_HAIR - depth)
    found: Color | None = WHITE
    for item, matrix in _painted(face, IDENTITY):
        own = _inked(item)
        box = own.moved(matrix) if own else None
        if box and not core.contains(box) and min(overlap(box, trim)[2:]) > _HAIR:
            found = _cover(item, matrix, trim, core) if isinstance(item, Shape) else None
    return found


def _painted(item: Item, matrix: Matrix) -> Iterator[tuple[Item, Matrix]]:
    """The leaves that are painted just as they stand, and any group that is clipped, faded or blended."""
    if isinstance(item, Group) and item.clip is None and not item.is_layer:
        for child in item.items:
            yield from _painted(child, item.transform.then(matrix))
    else:
        yield item, matrix


def _inked(item: Item) -> Rect | None:
    """Closer than `extent` for a shape, since the tip of a sharp corner in the edge does no harm."""
    if isinstance(item, Shape) and item.path:
        return path_box(item.path).grown(item.stroke.width / 2 if item.stroke else 0.0)
    return extent(item)


def _cover(shape: Shape, matrix: Matrix, trim: Rect, core: Rect) -> Color | None:
    """The colour of a background or a border that hides all of the edge."""
    flat = FlatPath.of(transformed(shape.path, matrix))
    if not flat.is_box:
        return None
    paint, pen = shape.fill, shape.stroke
    half = pen.width / 2 * matrix.magnification if pen else 0.0
    if not flat.box.grown(-half).contains(trim, _HAIR):
        is_closed = shape.path[-1][0] == "Z"
        is_border = is_closed and flat.box.grown(half).contains(trim, _HAIR) and core.contains(flat.box.grown(-half))
        paint = pen.color if is_border and pen and not pen.dash else None
    return paint if isinstance(paint, Color) and paint.alpha == 1 else None
