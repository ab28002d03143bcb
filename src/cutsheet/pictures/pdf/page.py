"""One page of a PDF, as a form that can be drawn anywhere."""

from __future__ import annotations

from dataclasses import dataclass, field

from cutsheet.core.geometry import Rect
from cutsheet.core.units import PT
from cutsheet.render.pdf.objects import Objects, one_page


@dataclass(frozen=True, eq=False)
class SourcePage:
    """The last of `objects` draws the page as a viewer shows it, in millimetres with y down."""

    number: int  # from 1
    width: float
    height: float
    trim: Rect | None  # if the page states a smaller one
    bleed: float  # that it states, on every side of the trim
    objects: Objects = field(repr=False)

    @property
    def box(self) -> Rect:
        return Rect(0.0, 0.0, self.width, self.height)

    def pdf(self) -> bytes:
        return one_page(self.objects, self.width / PT, self.height / PT, (1 / PT, 0, 0, -1 / PT, 0, self.height / PT))
