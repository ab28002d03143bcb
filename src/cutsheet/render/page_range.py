"""What a worker process does for `batch`. It stands apart so that a worker need not import the PDF writer."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from cutsheet.core.pdfium import rasterize
from cutsheet.render.png import encode_png
from cutsheet.visibility.blanking import clear_as_white

if TYPE_CHECKING:
    from PIL.Image import Image

_T = TypeVar("_T")


def draw_range(pdf: Path, pages: range, encode: Callable[[Image], _T], dpi: float, transparent: bool) -> list[_T]:
    with closing(rasterize(pdf, dpi=dpi, transparent=transparent, first=pages.start, true_weight=True)) as images:
        return list(map(encode, islice(images, len(pages))))


def as_png(image: Image, dpi: float) -> bytes:
    return encode_png(clear_as_white(image), dpi)
