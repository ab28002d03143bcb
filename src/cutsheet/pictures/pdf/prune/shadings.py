"""Shadings. A gradient stays whole if any of it shows. A mesh is a drawing, cut patch by patch."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import Any

from cutsheet.core.geometry import Point
from cutsheet.pictures.pdf.prune.region import ClipRegion, box_of, grown, moved, stated, union
from cutsheet.render.pdf.objects import ObjectTable
from cutsheet.render.pdf.syntax import NotUnderstoodError, Ref

_KEYS = (
    "ShadingType ColorSpace Background BBox AntiAlias Domain Matrix Function Coords Extend "
    "BitsPerCoordinate BitsPerComponent BitsPerFlag Decode VerticesPerRow"
)
_FUNCTION, _AXIAL, _RADIAL, _TRIANGLES, _LATTICE, _COONS, _TENSOR = range(1, 8)

Patch = tuple[list[str], list[str]]  # the bits of each point, and of each colour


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
        along = [(p[0] - x) * across + (p[1] - y) * down for piece in region.pieces for p in piece]
        return (before or max(along) >= 0) and (after or min(along) <= across**2 + down**2)
    if kind == _RADIAL:
        circles = [grown(box_of([(x, y)]), radius) for x, y, radius in (coords[:3], coords[3:])]
        spreads = (before and coords[2] >= coords[5]) or (after and coords[5] >= coords[2])
        return spreads or (before and coords[2] > 0) or (after and coords[5] > 0) or region.touches(union(circles))
    left, right, bottom, top = table.numbers(source, "Domain") or (0, 1, 0, 1)
    box = moved((left, bottom, right, top), table.matrix(source))
    is_picture = any(table.number(function, "FunctionType") == 0 for function in table.items(source, "Function"))
    if is_picture and region.touches(box) and not region.spans(box):
        raise NotUnderstoodError("a table of colours runs past the window")
    return region.touches(box)


class _Mesh:
    def __init__(self, table: ObjectTable, source: Ref) -> None:
        self._kind, self._row = table.number(source, "ShadingType"), int(table.number(source, "VerticesPerRow"))
        self._ranges = table.numbers(source, "Decode")
        components = 1 if table.get(source, "Function") else len(self._ranges) // 2 - 2
        self._flag = int(table.number(source, "BitsPerFlag")) * (self._kind != _LATTICE)
        self._point = 2 * int(table.number(source, "BitsPerCoordinate"))
        self._color = components * int(table.number(source, "BitsPerComponent"))
        if min(self._point, self._color) <= 0:
            raise NotUnderstoodError("a mesh is malformed")
        data = table.data(source)
        self._bits, self._at = f"{int.from_bytes(data):0{8 * len(data)}b}", 0

    def within(self, region: ClipRegion, entries: dict[str, Any]) -> tuple[dict[str, Any], bytes | None] | None:
        """Each patch that is kept is written in full, as the one with which it shared an edge may be gone."""
        patches = list(self._patches() if self._kind >= _COONS else self._triangles())
        kept = [patch for patch in patches if region.touches(box_of(self._hull(patch[0])))]
        if not kept and "Background" not in entries:
            return None
        records: list[str] = []
        for points, colors in kept:
            records += ["".join(points + colors)] if self._kind >= _COONS else map(str.__add__, points, colors)
        data = b"".join(b"\0" + int(bits + "0" * (-len(bits) % 8), 2).to_bytes(-(-len(bits) // 8)) for bits in records)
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

    def _records(self, counts: tuple[int, int], shared: tuple[int, int]) -> Iterator[tuple[int, Patch]]:
        """Each flag, with its points and colours. There are `shared` fewer of those if it is not 0."""
        while self._at + self._flag < len(self._bits):
            flag = int("0" + self._take(self._flag)[0], 2) & 3
            points = self._take(self._point, counts[0] - shared[0] * bool(flag))
            colors = self._take(self._color, counts[1] - shared[1] * bool(flag))
            if self._at <= len(self._bits):
                yield flag, (points, colors)
            self._at += -self._at % 8

    def _patches(self) -> Iterator[Patch]:
        points: list[str] = []
        colors: list[str] = []
        for flag, (more_points, more_colors) in self._records((12 if self._kind == _COONS else 16, 4), (4, 2)):
            points = [points[(3 * flag + n) % 12] for n in range(4 * bool(flag))] + more_points
            colors = [colors[(flag + n) % 4] for n in range(2 * bool(flag))] + more_colors
            yield points, colors

    def _triangles(self) -> Iterator[Patch]:
        vertices = list(self._records((1, 1), (0, 0)))
        triangles: list[tuple[int, int, int]] = []
        if self._kind == _LATTICE:
            for at in range(len(vertices) - self._row - 1):
                if (at + 1) % self._row:
                    triangles += [(at, at + 1, at + self._row), (at + 1, at + self._row, at + self._row + 1)]
        at = 0
        while self._kind == _TRIANGLES and at < len(vertices):
            if flag := vertices[at][0]:
                triangles.append((triangles[-1][flag == 1], triangles[-1][2], at))
            elif at + 2 < len(vertices):
                triangles.append((at, at + 1, at + 2))
            at += 1 if flag else 3
        for triangle in triangles:
            yield [vertices[at][1][0][0] for at in triangle], [vertices[at][1][1][0] for at in triangle]
