"""Tells from finished card images what size of card they are for."""

from __future__ import annotations

import io
import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cutsheet.assets.library import PictureLibrary
from cutsheet.definition.sizes import SIZES
from cutsheet.diagnostics import GameError, Pos, Report
from cutsheet.files import Workspace
from cutsheet.piece import BLEED
from cutsheet.units import INCH, format_mm, parse_size

_SAMPLE = 25  # images that are measured; layout reports any other that does not fit
_BLEEDS = (0.0, BLEED, 0.12 * INCH, 3.0)
_PRINT_DPI = (300, 600, 1200)
_LEAST_DPI = 150  # a file that claims less has only a program's default
_SIZE_TOLERANCE = 0.6  # mm
_ASPECT_TOLERANCE = 0.01
_LIKELY_SHAPES = ("poker", "bridge", "tarot", "small-square", "domino")


class _Measure(NamedTuple):
    """Pixels and the resolution that the file claims, or 0. For an SVG, one pixel is one millimetre."""

    width: float
    height: float
    dpi: float
    vector: bool = False


def recognise_size(files: Sequence[Path], workspace: Workspace, report: Report) -> tuple[str, str]:
    """`size` and `art-bleed`, as a user would write them, for the most common size among the images."""
    sample = files[:: max(1, len(files) // _SAMPLE)]
    measures = {file: measure for file in sample if (measure := _measure(file, workspace))}
    if not measures:
        return "poker", "auto"  # layout says what is wrong with each
    # Of sizes that are equally common, one that is known wins.
    votes = Counter(measures.values())
    image = max(
        votes, key=lambda measure: (votes[measure], _by_size(measure) is not None, _has_shape(measure, "poker"))
    )
    turned = " landscape" * (image.width > image.height)
    if known := _by_size(image):
        name, bleed, dpi = known
        # Layout finds the bleed of each image by itself, but only at the usual resolutions.
        return name + turned, "auto" if image.vector or dpi in _PRINT_DPI else f"{bleed:.3f}mm"
    if _has_shape(image, "poker"):
        return "poker" + turned, "auto"
    if image.dpi and not image.vector:
        size = " x ".join(format_mm(side / image.dpi * INCH) for side in image[:2])
    else:
        size = next((name for name in _LIKELY_SHAPES if _has_shape(image, name)), "poker") + turned
    what = f"{image.width:.4g} x {image.height:.4g} {'mm' if image.vector else 'pixels'}"
    remedy = "if that is wrong, pass --set components.cards.size=tarot or another, and components.cards.art-bleed=3mm"
    file = next(file for file in measures if measures[file] == image)
    report.warn(f"{what} is no usual card size, so the size is taken to be {size}", Pos(file), remedy)
    return size, "auto"


def _by_size(image: _Measure) -> tuple[str, float, float] | None:
    """The nearest named size, with its bleed and resolution. What the file claims is tried first."""
    short, long = sorted(image[:2])
    for dpi in filter(None, (image.dpi, *(() if image.vector else _PRINT_DPI))):
        misses = {
            (name, bleed): max(abs(short / dpi * INCH - width - 2 * bleed), abs(long / dpi * INCH - height - 2 * bleed))
            for name, (width, height) in zip(SIZES, map(parse_size, SIZES.values()), strict=True)
            for bleed in _BLEEDS
        }
        nearest = min(misses, key=misses.__getitem__)
        if misses[nearest] < _SIZE_TOLERANCE:
            return *nearest, dpi
    return None


def _has_shape(image: _Measure, name: str) -> bool:
    width, height = parse_size(SIZES[name])
    aspect = min(image[:2]) / max(image[:2])
    return any(abs(aspect * (height + 2 * b) / (width + 2 * b) - 1) < _ASPECT_TOLERANCE for b in (0.0, BLEED))


def _measure(file: Path, workspace: Workspace) -> _Measure | None:
    from PIL import Image

    try:
        picture = PictureLibrary(workspace).load(file, Pos(file))
        if file.suffix.lower() == ".svg":
            return _Measure(round(picture.width, 2), round(picture.height, 2), INCH, vector=True)
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(workspace.read(file))) as image:
            dpi = round(float(image.info.get("dpi", (0,))[0]))
    except (GameError, OSError, ValueError):
        return None
    return _Measure(picture.width, picture.height, dpi if _LEAST_DPI <= dpi <= 2400 else 0)
