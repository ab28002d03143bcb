"""The three gauges of the calibration sheet, and the correction that their readings call for.

The back has a cross through the page's centre, which looks the same whichever way the sheet was turned. A gauge on the
front is a stair of short dashes, each a little further across one arm. The dash that the arm runs through is a known
point on it: two such points fix the upright arm, and a third the level one. Points are measured from the page's centre,
so readings mean the same on any paper.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from cutsheet.core.geometry import Matrix, Point, rotate, scale, translate
from cutsheet.impose.option_types import Flip

STEP = 0.2  # millimetres across, from one dash to the next
LAST = 40  # dashes are numbered from 0
TRUE = LAST // 2  # what a perfect printer reads


class Gauge(NamedTuple):
    name: str
    upright: bool
    middle: float  # along its arm, from the page's centre
    pitch: float  # the length of a dash

    def point(self, reading: float, along: float = 0.0, across: float = 0.0) -> Point:
        """The middle of a dash, or a point at some distance from it."""
        along, across = along + self.middle + (reading - TRUE) * self.pitch, across + (reading - TRUE) * STEP
        return (across, along) if self.upright else (along, across)


GAUGES = (Gauge("A", True, -84.0, 2.0), Gauge("B", False, 0.0, 3.4), Gauge("C", True, 84.0, 2.0))


def correction(readings: tuple[float, ...], flip: Flip) -> Matrix:
    """What takes the cross from where it was printed to where it belongs, as seen on the back page."""
    mirror = scale(-1, 1) if flip == "long" else scale(1, -1)
    a, b, c = (mirror.apply(gauge.point(reading)) for gauge, reading in zip(GAUGES, readings, strict=True))
    turn = rotate(math.degrees(math.atan((c[0] - a[0]) / (c[1] - a[1]))))
    return turn.then(translate(-turn.apply(a)[0], -turn.apply(b)[1]))
