"""What size of card finished images are for. The evidence is the size that a file states, then its pixels at a usual
resolution, and then its shape. One reading is used, and rivals make a question."""

import io
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.core.files import Workspace
from cutsheet.core.geometry import Point
from cutsheet.core.questions import Answer, Question, answer
from cutsheet.core.quiet import without_warnings
from cutsheet.core.scene import VectorPicture
from cutsheet.core.units import INCH, format_mm, format_size
from cutsheet.definition.sizes import (
    LONGEST_CARD,
    PRINT_DPI,
    SHAPE_TOLERANCE,
    SIZE,
    TRIMS,
    USUAL_BLEEDS,
    SizeMatch,
    is_own_size,
    is_round,
    match_bleed,
    match_shape,
    match_size,
)
from cutsheet.importers.imagefolder import CardFolder
from cutsheet.importers.looks import contact_sheet
from cutsheet.layout.art import LEAST_DPI, UNNOTICED_CROP
from cutsheet.pictures.drawing import SvgPicture
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.pdf.excerpt import Excerpt

_POKER = TRIMS["poker"]
_ALIKE = 1.5  # mm; poker and euro-poker are one size to whoever shuffles them
_EXACT = 0.2  # mm, within which pixels alone are evidence of a size
_NARROWEST = 30.0  # mm; a file that states less has probably been given a wrong resolution
_PAPERS = ("a4", "letter")
_LIKELY_SHAPES = ("poker", "bridge", "tarot", "small-square", "domino")


class ImageSize(NamedTuple):
    """Pixels, and the resolution that the file states, or 0. For a drawing, one pixel is one millimetre."""

    width: float
    height: float
    dpi: float
    vector: bool = False
    is_trim: bool = False  # of a PDF that says where its bleed begins

    def at(self, dpi: float) -> Point:
        return self.width / dpi * INCH, self.height / dpi * INCH

    @property
    def resolutions(self) -> Sequence[float]:
        """Those that it is likely to have been drawn at."""
        return (INCH,) if self.vector else PRINT_DPI

    @property
    def paper_width(self) -> float | None:
        """That of the paper whose shape it has, if it is fine enough to be a page."""
        papers = (TRIMS[name] for name in _PAPERS if self.bleed_for(TRIMS[name], 0.003) == 0)
        paper = next(papers, None) if max(self.at(self.resolutions[0])) > 135 else None
        return paper[self.width > self.height] if paper else None

    def has_shape(self, trim: Point, within: float = 2 * SHAPE_TOLERANCE) -> bool:
        return self.bleed_for(trim, within) is not None

    def bleed_for(self, trim: Point, within: float = 2 * SHAPE_TOLERANCE) -> float | None:
        return match_shape((min(self[:2]), max(self[:2])), (min(trim), max(trim)), within)

    def describe(self) -> str:
        if self.vector:
            return format_size(self[:2]) if self.dpi else "a drawing that states no size"
        stated = f"at {self.dpi:g} dpi" if self.dpi else "with no true size"
        return f"{self.width:.0f} x {self.height:.0f} pixels {stated}"


class SizeReading(NamedTuple):
    """`size` as a user would write it. `why` is for an answer."""

    size: str
    bleed: float
    why: str = ""

    def art_bleed(self, image: ImageSize) -> str:
        """`auto` if layout finds it by itself, so that a back may have another bleed than the fronts."""
        trim = SIZE.parse(self.size)
        found = match_bleed(map(image.at, image.resolutions), trim)
        found = image.bleed_for(trim, SHAPE_TOLERANCE) if found is None else found
        return "auto" if found == self.bleed else f"{round(self.bleed, 3):g}mm"

    def answer(self, component: str, image: ImageSize | None = None) -> Answer:
        lengths = format_size(round(side, 1) for side in SIZE.parse(self.size))
        words = lengths if self.size[0].isdigit() else f"{self.size.capitalize()}, {lengths}"
        words += f", and the images have {format_mm(round(self.bleed, 1))} of bleed" * bool(self.bleed)
        bleed = self.art_bleed(image) if image else format_mm(self.bleed)
        return answer(f"{words} ({self.why})", component, {"size": self.size, "art-bleed": bleed})


def readings(image: ImageSize) -> list[SizeReading]:
    """The sizes that an image may be for, the likeliest first. It is sure if there is one."""
    found = _as_stated(image) if image.dpi else _by_pixels(image)
    sizes = [SIZE.parse(reading.size) for reading in found]
    return [r for n, r in enumerate(found) if all(math.dist(sizes[n], size) > _ALIKE for size in sizes[:n])]


def is_one_card(image: ImageSize) -> bool:
    """Whether its size leaves no room for the thought that it is a sheet of cards."""
    size = image.at(image.dpi or image.resolutions[0])
    is_two = match_size((max(size) / 2, min(size)), {"poker": _POKER})
    return max(size) < LONGEST_CARD and bool(match_size(size) or (image.dpi and not is_two))


def _as_stated(image: ImageSize) -> list[SizeReading]:
    size = image.at(image.dpi)
    own = own_size(size, "as the file says")
    match = match_size(size, bleeds=[0.0] if image.is_trim else USUAL_BLEEDS)
    if match and match.name not in _PAPERS:
        named = _named(match, image, "a usual size")
        return [own, named] if is_own_size(size, match) else [named]
    if image.is_trim:
        return [own]
    found = [_named(match, image, "the whole page") if match else own]
    for bleed in USUAL_BLEEDS[1:] if not (match or is_round(size)) else ():
        if is_round(trim := (size[0] - 2 * bleed, size[1] - 2 * bleed)):
            found.append(own_size(trim, "a round size")._replace(bleed=bleed))
    is_likely = min(size) > _NARROWEST and max(size) < LONGEST_CARD
    if not is_likely:
        found += [_named(fit, image, f"at {dpi:g} dpi") for fit, dpi in _matches(image)]
    if not (is_likely and image.vector) and not match:
        found += _by_shape(image, ["poker"])
    return found + [_scaled(image)] * bool(match)


def _by_pixels(image: ImageSize) -> list[SizeReading]:
    matches = list(_matches(image))
    named = [_named(match, image, "a usual size" if image.vector else f"at {dpi:g} dpi") for match, dpi in matches]
    if matches:
        match, dpi = matches[0]
        is_usual = dpi == image.resolutions[0] or match.trim[0] > 55
        is_exact = match.miss < _EXACT and is_usual and max(match.trim) <= TRIMS["half-letter"][1]
        if math.dist(match.trim, _POKER) < _ALIKE or (is_exact and not image.has_shape(_POKER, SHAPE_TOLERANCE)):
            return named[:1]
    elif image.has_shape(_POKER) and not image.paper_width:
        return _by_shape(image, ["poker"])
    dpi = image.resolutions[0]
    drawn = own_size(image.at(dpi), "as it is drawn" if image.vector else f"at {dpi:g} dpi")
    cropped = SizeReading(_turned("poker", image), 0.0, "cropped to fit")
    shapes = _by_shape(image, _LIKELY_SHAPES)
    is_likely = min(image.at(dpi)) > _NARROWEST and max(image.at(dpi)) < LONGEST_CARD
    rest = [drawn, _scaled(image)] if is_likely and min(image.at(dpi)) > 55 else [_scaled(image), drawn]
    return [*shapes[:1], *named[:1], *rest, cropped]


def _matches(image: ImageSize) -> Iterator[tuple[SizeMatch, float]]:
    return ((match, dpi) for dpi in image.resolutions if (match := match_size(image.at(dpi))))


def _by_shape(image: ImageSize, names: Sequence[str]) -> list[SizeReading]:
    bleeds = ((name, image.bleed_for(TRIMS[name])) for name in names)
    return [SizeReading(_turned(name, image), bleed, "by its shape") for name, bleed in bleeds if bleed is not None]


def _scaled(image: ImageSize) -> SizeReading:
    return own_size(image.at(max(image[:2]) / _POKER[1] * INCH), "as long as a poker card")


def own_size(size: Point, why: str) -> SizeReading:
    return SizeReading(format_size(max(1.0, side) for side in size), 0.0, why)


def _named(match: SizeMatch, image: ImageSize, why: str) -> SizeReading:
    return SizeReading(_turned(match.name, image), match.bleed, why)


def _turned(name: str, image: ImageSize) -> str:
    return name + " landscape" * (image.width > image.height)


def size_question(which: str, image: ImageSize, file: Path, answers: Sequence[Answer], picture: bytes) -> Question:
    message = f"what size are the cards? {which} {image.describe()}"
    remedy = "give `size`, such as 70mm x 120mm, and any bleed as `art-bleed`; or for a sheet of cards, its `grid`"
    return Question(message, Pos(file), remedy, answers=tuple(answers[:4]), picture=picture)


def most_common(sizes: Mapping[Path, ImageSize]) -> ImageSize:
    """Of sizes that are equally common, one that is sure wins."""
    votes = Counter(sizes.values())
    return max(votes, key=lambda image: (votes[image], len(readings(image)) == 1, image.has_shape(_POKER)))


def other_sizes(
    sizes: Mapping[Path, ImageSize], usual: ImageSize, folder: CardFolder, component: str
) -> dict[Path, str]:
    """The size of each image that is for another card than the `usual` ones. A `size` that is given is for all."""
    keys = folder.stated.get(component, {})
    if (choice := keys.get("data.other-sizes")) == "fit":
        return {}
    if "size" in keys:
        if odd := [file for file, image in sizes.items() if not image.has_shape(usual[:2], 0.1)]:
            raise GameError(_ask_of_others(odd, sizes, usual, "", folder, component))
        return {}
    own = {image: size for image in set(sizes.values()) - {usual} if (size := _own_size(image, usual))}
    doubtful = [file for file, image in sizes.items() if image in own and own[image].why]
    if doubtful and not choice:
        raise GameError(_ask_of_others(doubtful, sizes, usual, own[sizes[doubtful[0]]].size, folder, component))
    return {file: own[image].size for file, image in sizes.items() if image in own}


def _own_size(image: ImageSize, usual: ImageSize) -> SizeReading | None:
    """None if it is a card like the `usual` ones. One that is sure has no `why`."""
    deck, (first, *rivals) = readings(usual)[0], readings(image)
    short, long = sorted(SIZE.parse(deck.size))
    fits = image.has_shape((short, long), UNNOTICED_CROP)
    is_known = bool(image.dpi or (image.vector, any(_matches(image))) == (usual.vector, True))
    if (not rivals and math.dist(sorted(SIZE.parse(first.size)), (short, long)) < _ALIKE) or (fits and not is_known):
        return None
    if not is_known and image.vector == usual.vector:
        return own_size(image.at(min(usual[:2]) / (short + 2 * deck.bleed) * INCH), "as fine as the others")
    return first if rivals or not is_known or (fits and not image.dpi) else first._replace(why="")


def _ask_of_others(
    files: Sequence[Path], sizes: Mapping[Path, ImageSize], usual: ImageSize, own: str, folder: CardFolder, deck: str
) -> Question:
    """`own` is the size that the first of them could keep, if any."""
    image, them = sizes[files[0]], "it" if len(files) == 1 else "them"
    fit = answer(f"Scale and crop {folder.listed(files)} to the size of the others", deck, {"data.other-sizes": "fit"})
    keep = [answer(f"Keep each size: {files[0].name} is {own}", deck, {"data.other-sizes": "keep"})] if own else []
    leave = folder.answer(f"Leave {folder.listed(files)} out", {"leave-out": files}, deck)
    answers = (fit, *keep, leave) if image.has_shape(usual[:2], 0.05) else (*keep, leave, fit)
    message = f"most images are {usual.describe()}, but not {folder.listed(files)}. What is to be done with {them}?"
    shown = [*files[:10], next(file for file in sizes if sizes[file] == usual)]
    picture = contact_sheet([[file] for file in shown], folder.library)
    return Question(message, Pos(files[0]), "give each size a folder of its own", answers=answers, picture=picture)


def sizes_of(files: Sequence[Path], library: PictureLibrary, workspace: Workspace) -> dict[Path, ImageSize]:
    """Raises if one cannot be read."""
    from PIL import Image

    sizes, upcoming = {}, iter(files)
    for file in files:
        picture = library.load(file, Pos(file))
        library.look_ahead(picture, upcoming)
        if isinstance(picture, Excerpt):
            width, height = picture.cutout[2:4]
            sizes[file] = ImageSize(round(width, 2), round(height, 2), INCH, vector=True, is_trim=picture.has_trim)
        elif isinstance(picture, VectorPicture):
            is_true = isinstance(picture, SvgPicture) and picture.document.has_true_size
            sizes[file] = ImageSize(round(picture.width, 2), round(picture.height, 2), INCH * is_true, vector=True)
        else:
            with without_warnings, Image.open(io.BytesIO(workspace.read(file))) as image:
                dpi = float(image.info.get("dpi", (0,))[0])
            # A file that claims a coarse resolution has only a program's default.
            sizes[file] = ImageSize(picture.width, picture.height, round(dpi) if LEAST_DPI - 1 < dpi <= 2400 else 0)
    return sizes
