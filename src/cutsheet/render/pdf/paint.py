"""Pens and gradients in PDF's terms."""

from __future__ import annotations

import itertools
import math

from cutsheet.core.scene import Gradient, Stroke
from cutsheet.render.pdf.file import number, numbers

_RUN_ON = 1.01
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


def pen(stroke: Stroke) -> str:
    """The operators that set all of a stroke but its colour."""
    style = f"{number(stroke.width)} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j"
    return style + f" [{numbers(stroke.dash)}]0 d" * any(stroke.dash)


def shading(gradient: Gradient) -> dict[str, object]:
    """A gradient's colours, without their opacity. It runs on a little in its last colour: pdfium never draws the very
    end of a shading, so what has faded out would leave a ghost."""
    stops = [(at / _RUN_ON, color) for at, color in gradient.stops]
    stops = [(0.0, stops[0][1]), *stops, (1.0, stops[-1][1])]
    spans = [(a, b) for a, b in itertools.pairwise(stops) if b[0] > a[0]]
    ramps = [{"FunctionType": 2, "Domain": [0, 1], "N": 1, "C0": a[1][:3], "C1": b[1][:3]} for a, b in spans]
    joined = {"Functions": ramps, "Bounds": [b[0] for _, b in spans[:-1]], "Encode": [0, 1] * len(ramps)}
    start = gradient.start
    end = tuple(a + (b - a) * _RUN_ON for a, b in zip(start, gradient.end, strict=True))
    linear = gradient.kind == "linear"
    return {
        "ShadingType": 2 if linear else 3,
        "ColorSpace": "/DeviceRGB",
        "Coords": [*start, *end] if linear else [*start, 0, *start, math.dist(start, end)],
        "Extend": ["true", "true"],
        "Function": {"FunctionType": 3, "Domain": [0, 1], **joined},
    }
