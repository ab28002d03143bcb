"""The shape of a document's pages, and how its type and columns give way on small ones."""

from __future__ import annotations

from dataclasses import dataclass

from cutsheet.core.units import PT

A4 = (210.0, 297.0)

_FULL_WIDTH = 200.0  # type is at its full size on pages this wide
_LEAST_BODY = 7 * PT  # small pages never shrink the body below this
_LEAST_COLUMN = 52.0


@dataclass(frozen=True, slots=True)
class PageSetup:
    width: float
    height: float
    margin: float
    em: float  # the size of body type on this page
    zoom: float = 1.0  # of type and figures, against the sizes that they were given
    columns: int = 1
    bleed: float = 0.0
    multiple: int = 1  # blank pages round the count up to this

    @property
    def gutter(self) -> float:
        return 2 * self.em

    @property
    def foot(self) -> float:
        """The bottom margin. The page number lies in it, and keeps clear of the edge too."""
        return max(self.margin, min(self.margin, 9.0) + 2 * self.em)

    @property
    def measure(self) -> float:
        """The width of the text, across all columns."""
        return self.width - 2 * self.margin

    @property
    def column(self) -> float:
        return (self.measure - self.gutter * (self.columns - 1)) / self.columns

    @property
    def depth(self) -> float:
        return self.height - self.margin - self.foot


def type_scale(size: tuple[float, float]) -> float:
    """How large type should be on a page of this size: 1 on A4, 0.9 on A5, 0.68 on a poker card."""
    return float(min(1.0, min(size) / _FULL_WIDTH) ** (1 / 3))


def default_margin(size: tuple[float, float], columns: int) -> float:
    """One column on a large page gets wider margins, to keep its lines short enough to read."""
    return min(size) * (0.115 if columns == 1 and min(size) > 180 else 0.08)


def fitted_zoom(size: tuple[float, float], designed_for: tuple[float, float], body: float) -> float:
    return min(1.0, max(type_scale(size) / type_scale(designed_for), _LEAST_BODY / body))


def fitted_columns(measure: float, columns: int, gutter: float) -> int:
    return max(1, min(columns, int((measure + gutter) // (_LEAST_COLUMN + gutter))))
