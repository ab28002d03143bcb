"""Outlines as manifests and proofs store them. This is a released format, whatever becomes of the classes."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from cutsheet.core.geometry import Path, polygon, rounded
from cutsheet.core.outline import SHAPES, Outline

_BY_SIZE = ("rect", "hex", "circle", "ring")  # stored as their lengths; any other shape is stored as its line
_PLACES = 6
_NUMBERS = {"M": 2, "L": 2, "C": 6, "Z": 0}  # in each sort of segment


def write_outline(outline: Outline) -> dict[str, Any]:
    lengths = {"width": outline.width, "height": outline.height, "hole": outline.hole, "radius": outline.radius}
    size = {key: _rounded(length) for key, length in lengths.items() if length}
    if outline.name in _BY_SIZE:
        return {"shape": outline.name, **size}
    if outline.corners:
        return {"shape": "polygon", **size, "points": [list(map(_rounded, corner)) for corner in outline.corners]}
    return {"shape": "path", **size, "path": list(map(list, rounded(outline.cut, _PLACES)))}


def read_outline(content: Mapping[str, Any]) -> Outline:
    """Raises ValueError, TypeError or LookupError if it is damaged."""
    width, height, hole, radius = (float(content.get(key, 0)) for key in ("width", "height", "hole", "radius"))
    if not (width > 0 and height > 0 and width + height < math.inf):
        raise ValueError(content)
    if content["shape"] in _BY_SIZE:
        return SHAPES[content["shape"]].sized(width, height, hole, radius)
    path = _path(polygon(content["points"]) if content["shape"] == "polygon" else content["path"])
    return Outline(path, (width, height))


def _path(segments: Any) -> Path:
    path = rounded(segments, _PLACES)
    if len(path) < 4 or path[0][0] != "M" or any(len(segment) != 1 + _NUMBERS[segment[0]] for segment in path):
        raise ValueError(segments)
    return path


def _rounded(length: float) -> float:
    return round(length, _PLACES) + 0.0
