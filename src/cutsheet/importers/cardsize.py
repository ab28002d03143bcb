"""Tells from finished card images what size of card they are for."""

from __future__ import annotations

import io
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report
from cutsheet.core.files import Workspace
from cutsheet.core.piece import BLEED
from cutsheet.core.quiet import without_warnings
from cutsheet.core.scene import VectorPicture
from cutsheet.core.units import INCH, format_mm, parse_size
from cutsheet.definition.sizes import SIZE, SIZES
from cutsheet.importers.imagefolder import names_of
from cutsheet.layout.art import LEAST_DPI, USUAL_BLEEDS
from cutsheet.pictures.drawing import SvgPicture
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import PDF_SUFFIX
from cutsheet.pictures.pdf.excerpt import Excerpt
from cutsheet.tables.guesses import Settings

_VOTERS = 25  # about so many images, spread through the deck, decide its size
_PRINT_DPI = (300, 600, 1200)
_ALIKE = 1.5  # mm; poker and euro-poker are one size to whoever shuffles them
_SIZE_TOLERANCE = 0.6  # mm
_ASPECT_TOLERANCE = 0.01
_LIKELY_SHAPES = ("poker", "bridge", "tarot", "small-square", "domino")


class _Measure(NamedTuple):
    """Pixels and the resolution that the file claims, or 0. For a drawing, one pixel is one millimetre."""

    width: float
    height: float
    dpi: float
    vector: bool = False

    def describe(self) -> str:
        return f"{self.width:.4g} x {self.height:.4g} {'mm' if self.vector else 'pixels'}"


class DeckSize(NamedTuple):
    """`size` and `art-bleed`, as a user would write them, and the size of each image that is for another card."""

    size: str
    art_bleed: str = "auto"
    others: Mapping[Path, str] = {}


def recognise_size(files: Sequence[Path], workspace: Workspace, settings: Settings, report: Report) -> DeckSize:
    """The most common size among the images is the deck's."""
    library, upcoming = PictureLibrary(workspace), iter(files)
    measures = {file: measure for file in files if (measure := _measure(file, library, workspace, upcoming))}
    votes = Counter(measures[file] for file in files[:: max(1, len(files) // _VOTERS)] if file in measures)
    if not votes:
        return DeckSize("poker")  # layout says what is wrong with each
    # Of sizes that are equally common, one that is known wins.
    image = max(
        votes, key=lambda measure: (votes[measure], _by_size(measure) is not None, _has_shape(measure, "poker"))
    )
    first = next(file for file in measures if measures[file] == image)
    turned, dpi, art_bleed = _turned(image), 0.0, "auto"
    if known := _by_size(image):
        name, bleed, dpi = known
        # Layout finds the bleed of each image by itself, but only at the usual resolutions.
        size, art_bleed = name + turned, "auto" if image.vector or dpi in _PRINT_DPI else f"{bleed:.3f}mm"
        if _claims_otherwise(image, name, bleed):
            claimed = " x ".join(format_mm(round(side / image.dpi * INCH, 1)) for side in image[:2])
            message = f"the cards are taken to be {size}{' with bleed' * bool(bleed)}, but this file says {claimed}"
            remedy = f"if the file is right, {settings.give('size', claimed)}; if not, give `size` as {size}"
            report.warn(message, Pos(first), remedy)
    elif _has_shape(image, "poker"):
        size = "poker" + turned
    else:
        if image.dpi and (not image.vector or first.suffix.lower() == PDF_SUFFIX):
            size = _claimed_size(image)
        else:
            size = next((name for name in _LIKELY_SHAPES if _has_shape(image, name)), "poker") + turned
        remedy = f"if it is another, {settings.give('size', '70mm x 120mm')}, and any bleed as `art-bleed`"
        report.warn(f"{image.describe()} is no usual card size, so the size is taken to be {size}", Pos(first), remedy)
        measures = {file: measure for file, measure in measures.items() if measure != image}
    trim = sorted(SIZE.parse(size))
    others = {file: own for file, m in measures.items() if art_bleed == "auto" and (own := _own_size(m, trim))}
    if scaled := [
        file
        for file, measure in measures.items()
        if file not in others and _is_scaled(measure, trim, 0 if image.vector else dpi, measure != image)
    ]:
        names = names_of(scaled, scaled[0].parent)
        message = f"{names} {'is' if len(scaled) == 1 else 'are'} drawn at another size, and scaled to {size}"
        remedy = f"if that is meant, {settings.give('size', size)}; if not, give each size a folder of its own"
        report.warn(message, Pos(scaled[0]), remedy)
    return DeckSize(size, art_bleed, others)


def _turned(image: _Measure) -> str:
    return " landscape" * (image.width > image.height)


def _claimed_size(image: _Measure) -> str:
    return " x ".join(format_mm(side / image.dpi * INCH) for side in image[:2])


def _claims_otherwise(image: _Measure, name: str, bleed: float) -> bool:
    """Whether an image's own resolution gives it a round size, as a designer would choose, that is not this card's."""
    if image.vector or image.dpi not in _PRINT_DPI:
        return False
    sides = sorted(side / image.dpi * INCH for side in image[:2])
    is_round = any(all(abs(side - step * round(side / step)) < 0.1 for side in sides) for step in (5, INCH / 2))
    return is_round and math.dist(sides, [side + 2 * bleed for side in parse_size(SIZES[name])]) > 0.3


def _own_size(image: _Measure, trim: list[float]) -> str:
    """The named size that an image surely has, unless that is `trim`. Pixels alone are not sure if the shape fits."""
    if not (known := _by_size(image)) or not (image.vector or known[2] in _PRINT_DPI):
        return ""
    name, _, dpi = known
    sides = sorted(side / dpi * INCH for side in image[:2])
    if any(math.dist(sides, [side + 2 * bleed for side in trim]) < _ALIKE for bleed in USUAL_BLEEDS):
        return ""
    is_sure = dpi == image.dpi or not _fits(image, trim, 0.02)
    return name + _turned(image) if is_sure else ""


def _is_scaled(image: _Measure, trim: list[float], deck_dpi: float, stands_out: bool) -> bool:
    """Whether an image that has the card's shape is meant for another size. Layout reports any other, and any
    that is too coarse."""
    if not _fits(image, trim, 0.02) or (not image.vector and min(image[:2]) / trim[0] * INCH < LEAST_DPI):
        return False
    if image.vector:
        resolutions = [INCH] * bool(image.dpi or stands_out)
    else:
        resolutions = [dpi for dpi in (image.dpi, deck_dpi) if dpi]
        resolutions += _PRINT_DPI if resolutions else ()
    short = min(image[:2]) * INCH
    misses = (abs(short / dpi - trim[0] - 2 * bleed) for dpi in resolutions for bleed in USUAL_BLEEDS)
    return min(misses, default=0) > _ALIKE


def _by_size(image: _Measure) -> tuple[str, float, float] | None:
    """The nearest named size, with its bleed and resolution. What the file claims is tried first."""
    short, long = sorted(image[:2])
    for dpi in (INCH,) if image.vector else filter(None, (image.dpi, *_PRINT_DPI)):
        misses = {
            (name, bleed): max(abs(short / dpi * INCH - width - 2 * bleed), abs(long / dpi * INCH - height - 2 * bleed))
            for name, (width, height) in zip(SIZES, map(parse_size, SIZES.values()), strict=True)
            for bleed in USUAL_BLEEDS
        }
        nearest = min(misses, key=misses.__getitem__)
        if misses[nearest] < _SIZE_TOLERANCE:
            return *nearest, dpi
    return None


def _has_shape(image: _Measure, name: str) -> bool:
    return _fits(image, parse_size(SIZES[name]), _ASPECT_TOLERANCE)


def _fits(image: _Measure, trim: Sequence[float], tolerance: float) -> bool:
    short, long = trim
    aspect = min(image[:2]) / max(image[:2])
    return any(abs(aspect * (long + 2 * b) / (short + 2 * b) - 1) < tolerance for b in (0.0, BLEED))


def _measure(file: Path, library: PictureLibrary, workspace: Workspace, upcoming: Iterator[Path]) -> _Measure | None:
    from PIL import Image

    try:
        picture = library.load(file, Pos(file))
        library.look_ahead(picture, upcoming)
        if isinstance(picture, VectorPicture):
            is_true = not isinstance(picture, SvgPicture) or picture.document.has_true_size
            width, height = picture.cutout[2:4] if isinstance(picture, Excerpt) else (picture.width, picture.height)
            return _Measure(round(width, 2), round(height, 2), INCH * is_true, vector=True)
        with without_warnings, Image.open(io.BytesIO(workspace.read(file))) as image:
            dpi = round(float(image.info.get("dpi", (0,))[0]))
    except (GameError, OSError, ValueError, Image.DecompressionBombError):
        return None
    # A file that claims a coarse resolution has only a program's default.
    return _Measure(picture.width, picture.height, dpi if LEAST_DPI <= dpi <= 2400 else 0)
