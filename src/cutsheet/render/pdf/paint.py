"""Pens and gradients in PDF's terms."""

import itertools
import math
from collections.abc import Iterable

from cutsheet.core.scene import Gradient, Stroke
from cutsheet.render.pdf.syntax import number, numbers

_RUN_ON = 1.01
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


def pen(stroke: Stroke) -> str:
    """The operators that set all of a stroke but its colour."""
    style = f"{number(stroke.width)} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j"
    return f"{style} [{numbers(stroke.dash)}]0 d" if any(stroke.dash) else style


def shading(gradient: Gradient) -> dict[str, object]:
    """A gradient's colours, without their opacity. It runs on a little in its last colour: pdfium never draws the very
    end of a shading, so what has faded out would leave a ghost."""
    stops = [(at / _RUN_ON, _rounded(color[:3])) for at, color in gradient.stops]
    ramps, ends = [], []
    for (begins, first), (at, second) in itertools.pairwise([(0.0, stops[0][1]), *stops, (1.0, stops[-1][1])]):
        if at > begins:
            ramps.append({"FunctionType": 2, "Domain": [0, 1], "N": 1, "C0": first, "C1": second})
            ends.append(at)
    joined = {"Functions": ramps, "Bounds": _rounded(ends[:-1]), "Encode": [0, 1] * len(ramps)}
    start = gradient.start
    end = [a + (b - a) * _RUN_ON for a, b in zip(start, gradient.end, strict=True)]
    linear = gradient.kind == "linear"
    return {
        "ShadingType": 2 if linear else 3,
        "ColorSpace": "/DeviceRGB",
        "Coords": _rounded([*start, *end] if linear else [*start, 0, *start, math.dist(start, end)]),
        "Extend": ["true", "true"],
        "Function": {"FunctionType": 3, "Domain": [0, 1], **joined},
    }


def _rounded(values: Iterable[float]) -> list[float]:
    return [round(value, 6) for value in values]
