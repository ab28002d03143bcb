"""Shadings. A gradient stays whole if any of it shows. A mesh is a drawing, cut patch by patch."""

import math
import zlib
from collections.abc import Iterator
from typing import Any

from cutsheet.core.geometry import Point, Rect, bounds, enclosing
from cutsheet.pictures.pdf.prune.region import ClipRegion, stated
from cutsheet.render.pdf.objects import ObjectTable
from cutsheet.render.pdf.syntax import NotUnderstoodError, Ref

_KEYS = (
    "ShadingType ColorSpace Background BBox AntiAlias Domain Matrix Function Coords Extend "
    "BitsPerCoordinate BitsPerComponent BitsPerFlag Decode VerticesPerRow"
)
_FUNCTION, _AXIAL, _RADIAL, _TRIANGLES, _LATTICE, _COONS, _TENSOR = range(1, 8)

Patch = tuple[list[str], list[str]]  # the bits of each point, and of each colour
Triangle = tuple[int, int, int]  # the numbers of its vertices


def within(table: ObjectTable, source: Any, region: ClipRegion) -> tuple[dict[str, Any], bytes | None] | None:
    """The object of a shading that paints the region alike, or None if it paints none of it."""
    entries, kind = table.only(source, _KEYS), table.number(source, "ShadingType")
    if box := table.numbers(source, "BBox"):
        region = region.cut(stated(box))
    if not region:
        return None
    if kind >= _TRIANGLES:
        return _Mesh(table, source).within(region, entries)
    return (entries, None) if _reaches(table, source, region) or "Background" in entries else None


def _reaches(table: ObjectTable, source: Any, region: ClipRegion) -> bool:
    kind, coords = table.number(source, "ShadingType"), table.numbers(source, "Coords")
    before, after = [extends == "true" for extends in table.items(source, "Extend")] or (False, False)
    if kind == _AXIAL:
        x, y, across, down = coords[0], coords[1], coords[2] - coords[0], coords[3] - coords[1]
        along = [(corner[0] - x) * across + (corner[1] - y) * down for corner in region.corners]
        return (before or max(along) >= 0) and (after or min(along) <= across**2 + down**2)
    if kind == _RADIAL:
        first, last = coords[2], coords[5]  # radii
        spreads = (before and (first > 0 or first >= last)) or (after and (last > 0 or last >= first))
        circles = [Rect(x, y, 0, 0).grown(radius) for x, y, radius in (coords[:3], coords[3:])]
        return spreads or region.touches(enclosing(circles))
    return _function_reaches(table, source, region)


def _function_reaches(table: ObjectTable, source: Any, region: ClipRegion) -> bool:
    left, right, bottom, top = table.numbers(source, "Domain") or (0, 1, 0, 1)
    box = stated((left, bottom, right, top)).moved(table.matrix(source))
    is_picture = any(table.number(function, "FunctionType") == 0 for function in table.items(source, "Function"))
    if is_picture and region.touches(box) and not region.spans(box):
        raise NotUnderstoodError("a table of colours runs past the window")
    return region.touches(box)


class _Mesh:
    def __init__(self, table: ObjectTable, source: Ref) -> None:
        self._kind, self._row = table.number(source, "ShadingType"), int(table.number(source, "VerticesPerRow"))
        self._ranges = table.numbers(source, "Decode")
        components = 1 if table.get(source, "Function") else len(self._ranges) // 2 - 2
        self._flag = 0 if self._kind == _LATTICE else int(table.number(source, "BitsPerFlag"))
        self._point = 2 * int(table.number(source, "BitsPerCoordinate"))
        self._color = components * int(table.number(source, "BitsPerComponent"))
        if min(self._point, self._color) <= 0:
            raise NotUnderstoodError("a mesh is malformed")
        data = table.data(source)
        self._bits, self._at = f"{int.from_bytes(data):0{8 * len(data)}b}", 0

    def within(self, region: ClipRegion, entries: dict[str, Any]) -> tuple[dict[str, Any], bytes | None] | None:
        """Each patch that is kept is written in full, as the one with which it shared an edge may be gone."""
        patches = list(self._patches() if self._kind >= _COONS else self._triangles())
        kept = [patch for patch in patches if region.touches(bounds(self._hull(patch[0])))]
        if not kept and "Background" not in entries:
            return None
        records: list[str] = []
        for points, colors in kept:
            records += ["".join(points + colors)] if self._kind >= _COONS else map(str.__add__, points, colors)
        data = b"".join(b"\0" + _packed(bits) for bits in records)
        entries.pop("VerticesPerRow", None)
        kind = _TRIANGLES if self._kind == _LATTICE else int(self._kind)
        return entries | {"ShadingType": kind, "BitsPerFlag": 8, "Filter": "/FlateDecode"}, zlib.compress(data, 6)

    def _hull(self, points: list[str]) -> list[Point]:
        """Points round the patch. One that states only its edges may bulge past them."""
        half, (left, right, bottom, top) = self._point // 2, self._ranges[:4]
        across, down = (right - left) / (2**half - 1), (top - bottom) / (2**half - 1)
        hull = [complex(left + int(bits[:half], 2) * across, bottom + int(bits[half:], 2) * down) for bits in points]
        for corner in (0, 3, 6, 9) if self._kind == _COONS else ():
            p = hull[corner:12] + hull[:corner]
            hull.append((-4 * p[0] + 6 * (p[1] + p[11]) - 2 * (p[3] + p[9]) + 3 * (p[4] + p[8]) - p[6]) / 9)
        return [(point.real, point.imag) for point in hull]

    def _take(self, size: int, count: int = 1) -> list[str]:
        start, self._at = self._at, self._at + size * count
        return [self._bits[start + size * n : start + size * (n + 1)] for n in range(count)]

    def _records(self, whole: tuple[int, int], joined: tuple[int, int]) -> Iterator[tuple[int, Patch]]:
        """Each flag, with its points and colours. Their numbers are `whole` if it is 0, and else `joined`."""
        while self._at + self._flag < len(self._bits):
            flag = int("0" + self._take(self._flag)[0], 2) & 3
            point_count, color_count = joined if flag else whole
            points, colors = self._take(self._point, point_count), self._take(self._color, color_count)
            if self._at <= len(self._bits):
                yield flag, (points, colors)
            self._at += -self._at % 8

    def _patches(self) -> Iterator[Patch]:
        points: list[str] = []
        colors: list[str] = []
        count = 12 if self._kind == _COONS else 16
        for flag, (more_points, more_colors) in self._records((count, 4), (count - 4, 2)):
            if flag:  # it starts with that edge of the patch before
                points = [points[(3 * flag + n) % 12] for n in range(4)] + more_points
                colors = [colors[(flag + n) % 4] for n in range(2)] + more_colors
            else:
                points, colors = more_points, more_colors
            yield points, colors

    def _triangles(self) -> Iterator[Patch]:
        flags, points, colors = [], [], []
        for flag, ((point,), (color,)) in self._records((1, 1), (1, 1)):
            flags.append(flag)
            points.append(point)
            colors.append(color)
        for triangle in _lattice(len(flags), self._row) if self._kind == _LATTICE else _strips(flags):
            yield [points[at] for at in triangle], [colors[at] for at in triangle]


def _lattice(count: int, row: int) -> Iterator[Triangle]:
    for at in range(count - row - 1):
        if (at + 1) % row:
            yield at, at + 1, at + row
            yield at + 1, at + row, at + row + 1


def _strips(flags: list[int]) -> list[Triangle]:
    """A vertex whose flag is 0 starts a triangle. Any other joins a side of the triangle before."""
    triangles: list[Triangle] = []
    at = 0
    while at < len(flags):
        if flags[at]:
            first, second, third = triangles[-1]
            triangles.append((second if flags[at] == 1 else first, third, at))
        elif at + 2 < len(flags):
            triangles.append((at, at + 1, at + 2))
        at += 1 if flags[at] else 3
    return triangles


def _packed(bits: str) -> bytes:
    size = math.ceil(len(bits) / 8)
    return int(bits.ljust(8 * size, "0"), 2).to_bytes(size)
