"""Tells from finished card images what size of card they are for."""

import io
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report
from cutsheet.core.files import Workspace
from cutsheet.core.geometry import Point
from cutsheet.core.quiet import without_warnings
from cutsheet.core.scene import VectorPicture
from cutsheet.core.units import INCH, format_size
from cutsheet.definition.sizes import (
    PRINT_DPI,
    SHAPE_TOLERANCE,
    SIZE,
    TRIMS,
    USUAL_BLEEDS,
    SizeMatch,
    is_own_size,
    match_shape,
    match_size,
)
from cutsheet.importers.imagefolder import names_of
from cutsheet.layout.art import LEAST_DPI, UNNOTICED_CROP
from cutsheet.pictures.drawing import SvgPicture
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import PDF_SUFFIX
from cutsheet.pictures.pdf.excerpt import Excerpt
from cutsheet.tables.guesses import KeyLocation

_VOTERS = 25  # about so many images, spread through the deck, decide its size
_ALIKE = 1.5  # mm; poker and euro-poker are one size to whoever shuffles them
_LIKELY_SHAPES = ("poker", "bridge", "tarot", "small-square", "domino")


class _Measure(NamedTuple):
    """Pixels and the resolution that the file claims, or 0. For a drawing, one pixel is one millimetre."""

    width: float
    height: float
    dpi: float
    vector: bool = False

    def size_at(self, dpi: float) -> Point:
        """In millimetres, the shorter side first."""
        return min(self.width, self.height) / dpi * INCH, max(self.width, self.height) / dpi * INCH

    def describe(self) -> str:
        return f"{self.width:.4g} x {self.height:.4g} {'mm' if self.vector else 'pixels'}"


class DeckSize(NamedTuple):
    """`size` and `art-bleed`, as a user would write them, and the size of each image that is for another card."""

    size: str
    art_bleed: str = "auto"
    others: Mapping[Path, str] = {}


def recognise_size(files: Sequence[Path], workspace: Workspace, settings: KeyLocation, report: Report) -> DeckSize:
    """The most common size among the images is the deck's."""
    measures = _measures(files, workspace)
    votes = Counter(measures[file] for file in files[:: max(1, len(files) // _VOTERS)] if file in measures)
    if not votes:
        return DeckSize("poker")  # layout says what is wrong with each
    image = _most_common(votes)
    first = next(file for file in measures if measures[file] == image)
    turned, dpi, art_bleed = _turned(image), 0.0, "auto"
    if known := _by_size(image):
        match, dpi = known
        size = match.name + turned
        # Layout finds the bleed of each image by itself, but only at the usual resolutions.
        art_bleed = "auto" if image.vector or dpi in PRINT_DPI else f"{match.bleed:.3f}mm"
        _warn_if_file_differs(image, first, match, settings, report)
    elif _has_shape(image, "poker"):
        size = "poker" + turned
    else:
        size = _unusual_size(image, first)
        remedy = f"if it is another, {settings.give('size', '70mm x 120mm')}, and any bleed as `art-bleed`"
        report.warn(f"{image.describe()} is no usual card size, so the size is taken to be {size}", Pos(first), remedy)
        measures = {file: measure for file, measure in measures.items() if measure != image}
    short, long = sorted(SIZE.parse(size))
    others = _other_sizes(measures, (short, long)) if art_bleed == "auto" else {}
    deck_dpi = 0 if image.vector else dpi
    rest = {file: measure for file, measure in measures.items() if file not in others}
    scaled = [file for file, measure in rest.items() if _is_scaled(measure, (short, long), deck_dpi, measure != image)]
    _warn_of_scaled(scaled, size, settings, report)
    return DeckSize(size, art_bleed, others)


def _other_sizes(measures: Mapping[Path, _Measure], trim: Point) -> dict[Path, str]:
    sizes = {measure: _own_size(measure, trim) for measure in set(measures.values())}
    return {file: sizes[measure] for file, measure in measures.items() if sizes[measure]}


def _most_common(votes: Counter[_Measure]) -> _Measure:
    """Of sizes that are equally common, one that is known wins."""
    return max(votes, key=lambda image: (votes[image], _by_size(image) is not None, _has_shape(image, "poker")))


def _turned(image: _Measure) -> str:
    return " landscape" if image.width > image.height else ""


def _unusual_size(image: _Measure, file: Path) -> str:
    """The size that the file claims, or else one of its shape."""
    if image.dpi and (not image.vector or file.suffix.lower() == PDF_SUFFIX):
        return format_size(side / image.dpi * INCH for side in image[:2])
    return next((name for name in _LIKELY_SHAPES if _has_shape(image, name)), "poker") + _turned(image)


def _warn_if_file_differs(image: _Measure, file: Path, match: SizeMatch, settings: KeyLocation, report: Report) -> None:
    """An image's own resolution may give it a round size, as a designer would choose, that is not this card's."""
    if image.dpi in PRINT_DPI and is_own_size(image.size_at(image.dpi), match):
        size = match.name + _turned(image)
        claimed = format_size(round(side / image.dpi * INCH, 1) for side in image[:2])
        message = (
            f"the cards are taken to be {size}{' with bleed' if match.bleed else ''}, but this file says {claimed}"
        )
        remedy = f"if the file is right, {settings.give('size', claimed)}; if not, give `size` as {size}"
        report.warn(message, Pos(file), remedy)


def _warn_of_scaled(files: Sequence[Path], size: str, settings: KeyLocation, report: Report) -> None:
    if files:
        names = names_of(files, files[0].parent)
        message = f"{names} {'is' if len(files) == 1 else 'are'} drawn at another size, and scaled to {size}"
        remedy = f"if that is meant, {settings.give('size', size)}; if not, give each size a folder of its own"
        report.warn(message, Pos(files[0]), remedy)


def _own_size(image: _Measure, trim: Point) -> str:
    """The named size that an image surely has, unless that is `trim`. Pixels alone are not sure if the shape fits."""
    if not (known := _by_size(image)):
        return ""
    match, dpi = known
    if not (image.vector or dpi in PRINT_DPI):
        return ""
    if any(math.dist(image.size_at(dpi), [side + 2 * bleed for side in trim]) < _ALIKE for bleed in USUAL_BLEEDS):
        return ""
    is_sure = dpi == image.dpi or not _scales_to(image, trim)
    return match.name + _turned(image) if is_sure else ""


def _is_scaled(image: _Measure, trim: Point, deck_dpi: float, stands_out: bool) -> bool:
    """Whether an image that has the card's shape is meant for another size. Layout reports any other, and any
    that is too coarse."""
    if not _scales_to(image, trim) or (not image.vector and min(image[:2]) / trim[0] * INCH < LEAST_DPI):
        return False
    if image.vector:
        resolutions = [INCH] if image.dpi or stands_out else []
    else:
        resolutions = [dpi for dpi in (image.dpi, deck_dpi) if dpi]
        resolutions += PRINT_DPI if resolutions else ()
    short = min(image[:2]) * INCH
    misses = (abs(short / dpi - trim[0] - 2 * bleed) for dpi in resolutions for bleed in USUAL_BLEEDS)
    return min(misses, default=0) > _ALIKE


def _by_size(image: _Measure) -> tuple[SizeMatch, float] | None:
    """The nearest named size, and the resolution at which it fits. What the file claims is tried first."""
    for dpi in (INCH,) if image.vector else filter(None, (image.dpi, *PRINT_DPI)):
        if match := match_size(image.size_at(dpi)):
            return match, dpi
    return None


def _has_shape(image: _Measure, name: str) -> bool:
    """Nearly enough to choose a size by, though layout may not take it to have bleed."""
    return match_shape(image.size_at(INCH), TRIMS[name], 2 * SHAPE_TOLERANCE) is not None


def _scales_to(image: _Measure, trim: Point) -> bool:
    """Whether layout would fit it to the card without a word."""
    return match_shape(image.size_at(INCH), trim, UNNOTICED_CROP) is not None


def _measures(files: Sequence[Path], workspace: Workspace) -> dict[Path, _Measure]:
    """Of those that can be read."""
    library, upcoming = PictureLibrary(workspace), iter(files)
    measures = {file: _measure(file, library, workspace, upcoming) for file in files}
    return {file: measure for file, measure in measures.items() if measure}


def _measure(file: Path, library: PictureLibrary, workspace: Workspace, upcoming: Iterator[Path]) -> _Measure | None:
    from PIL import Image

    try:
        picture = library.load(file, Pos(file))
        library.look_ahead(picture, upcoming)
        if isinstance(picture, VectorPicture):
            is_true = not isinstance(picture, SvgPicture) or picture.document.has_true_size
            width, height = picture.cutout[2:4] if isinstance(picture, Excerpt) else (picture.width, picture.height)
            return _Measure(round(width, 2), round(height, 2), INCH if is_true else 0, vector=True)
        with without_warnings, Image.open(io.BytesIO(workspace.read(file))) as image:
            dpi = round(float(image.info.get("dpi", (0,))[0]))
    except (GameError, OSError, ValueError, Image.DecompressionBombError):
        return None
    # A file that claims a coarse resolution has only a program's default.
    return _Measure(picture.width, picture.height, dpi if LEAST_DPI <= dpi <= 2400 else 0)
