"""Writes lines as DXF R12 in millimetres, the plain form that free Silhouette Studio and laser programs open.

ezdxf could write it, but needs numpy, which is a large thing to install for these few group codes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from cutsheet.core.geometry import Path, Point, flatten
from cutsheet.impose.paper import Paper

_COLORS = {"red": 1, "green": 3, "blue": 5}
_TOLERANCE = 0.01  # how far a polyline may stray from its curve
_MOST_STEPS = 1000  # to a curve

_Tag = tuple[int, object]  # a group code and its value


class DxfLayer(NamedTuple):
    name: str
    color: Literal["red", "green", "blue"]
    paths: Sequence[Path]


def write_dxf(layers: Sequence[DxfLayer], paper: Paper) -> bytes:
    """The origin is the page's bottom left corner, and y runs up."""
    header: list[_Tag] = [(9, "$ACADVER"), (1, "AC1009"), (9, "$INSUNITS"), (70, 4)]
    for name in ("$EXT", "$LIM"):
        header += [(9, f"{name}MIN"), *_point(0, 0), (9, f"{name}MAX"), *_point(paper.width, paper.height)]
    solid: list[_Tag] = [(0, "LTYPE"), (2, "CONTINUOUS"), (70, 0), (3, "Solid"), (72, 65), (73, 0), (40, 0.0)]
    tables: list[_Tag] = [(0, "TABLE"), (2, "LTYPE"), (70, 1), *solid, (0, "ENDTAB")]
    tables += [(0, "TABLE"), (2, "LAYER"), (70, len(layers))]
    for layer in layers:
        tables += [(0, "LAYER"), (2, layer.name), (70, 0), (62, _COLORS[layer.color]), (6, "CONTINUOUS")]
    entities = [tag for layer in layers for path in layer.paths for tag in _polylines(path, layer, paper.height)]
    tags: list[_Tag] = [(999, f"Millimetres. The page is {paper.width:g} x {paper.height:g} mm.")]
    for name, section in (("HEADER", header), ("TABLES", [*tables, (0, "ENDTAB")]), ("ENTITIES", entities)):
        tags += [(0, "SECTION"), (2, name), *section, (0, "ENDSEC")]
    return "".join(f"{code:3}\r\n{value}\r\n" for code, value in [*tags, (0, "EOF")]).encode("ascii")


def _point(x: float, y: float) -> list[_Tag]:
    return [(10, f"{x:.4f}"), (20, f"{y:.4f}")]


def _polylines(path: Path, layer: DxfLayer, height: float) -> Iterator[_Tag]:
    for points, closed in _subpaths(path):
        yield from [
            (0, "POLYLINE"),
            (8, layer.name),
            (62, _COLORS[layer.color]),
            (66, 1),
            *_point(0, 0),
            (70, int(closed)),
        ]
        for x, y in points[:-1] if closed and math.dist(points[0], points[-1]) < 1e-6 else points:
            yield from [(0, "VERTEX"), (8, layer.name), *_point(x, height - y)]
        yield from [(0, "SEQEND"), (8, layer.name)]


def _subpaths(path: Path) -> Iterator[tuple[list[Point], bool]]:
    """Each as points, and whether it is closed."""
    lasts = [segment for segment, following in pairwise([*path, ("M",)]) if following[0] == "M"]
    return zip(flatten(path, _MOST_STEPS, _TOLERANCE), (last[0] == "Z" for last in lasts), strict=True)
