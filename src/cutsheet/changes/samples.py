"""Tells a retouched photograph from one that was only saved again.

Each save of a JPEG shifts its pixels a little, all over, and no hash can overlook that. So the proofs hold a sample of
each part of a board that shows one, and a release's own sheets serve as its samples. With neither, the hashes decide.
"""

import hashlib
import io
import json
import math
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from cutsheet.changes.inventory import DrawSide, Inventory, Split
from cutsheet.changes.part_hashes import PartPhotos, part_hashes, part_photos
from cutsheet.changes.pixel_diff import draw_window, side_page
from cutsheet.core.cache import cached
from cutsheet.core.geometry import Matrix, Rect, scale, translate, turned_over
from cutsheet.core.geometry import Path as Segments
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece
from cutsheet.core.scene import BLACK, WHITE, Group, Page, Shape, Stroke
from cutsheet.core.units import BLEED
from cutsheet.impose.board_parts import parts_between
from cutsheet.impose.imposition import Part
from cutsheet.render.pdf.writer import write_pdf

_FOLDER = "parts/"  # in the proofs, with a sample for each hash
_QUALITY = 97
# For squares of so many pixels: the levels of 255 by which brightness, and then colour, may differ. Each has a limit
# for smooth places, and one for those beside a sharp edge.
_GRAIN = {
    1: ((5, 36), (7, 60)),
    3: ((3, 10), (5, 38)),
    6: ((2, 5), (4, 16)),
    12: ((1, 2), (2, 7)),
    36: ((1, 1), (2, 2)),
}
_SHARP = 16  # levels by which pixels differ from their neighbours there
_PER_MM = 3.0, 12.0  # the fewest and the most pixels at which sheets are compared
_OFF_GRID = 0.37  # of a pixel, so that no picture's edge falls where the least error would round it another way
_MARKED = 0.4  # millimetres on each side of a cut or a fold, in which a sheet may have its own marks


def only_saved_again(piece: Piece, old: Split, new: Split, proofs: Path | None) -> set[str]:
    """The labels of parts whose hashes differ by no more than grain. `new` is the split of the piece."""
    if old.besides_photos and old.on_sheets:
        return set(_as_released(piece, old, new))
    samples = _read(proofs, {label: name for label, name in old.parts.items() if new.parts.get(label) != name})
    photos = _photos(piece, new) if samples else {}
    return {
        label
        for label in samples.keys() & photos.keys()
        if _is_sample_of(samples[label], new.parts[label], photos[label])
    }


def with_photos(piece: Piece, split: Split) -> Split:
    """As a release stores it."""
    return split._replace(besides_photos={label: photos.rest for label, photos in _photos(piece, split).items()})


def _as_released(piece: Piece, old: Split, new: Split) -> Iterator[str]:
    """All but the photographs must be exactly the same. Those are seen at about their own size."""
    assert old.besides_photos
    assert old.on_sheets
    (printed, parts), photos = _in_parts(piece, new), _photos(piece, new)
    for part in parts:
        own, is_same = photos.get(part.label), old.parts.get(part.label) == new.parts[part.label]
        if is_same or own is None or own.rest != old.besides_photos.get(part.label):
            continue
        per_mm = min(max(own.pixels_per_mm(), _PER_MM[0]), _PER_MM[1])
        sides = [_Side("front", printed.front, printed.outline, (*printed.folds, *printed.slits))]
        windows = [part.shown]
        if printed.back:
            turn = turned_over(printed.outline.width)
            sides.append(_Side("back", printed.back, printed.back_outline, ()))
            windows.append(part.window.moved(turn))
        if all(_looks_alike(old.on_sheets, *both, per_mm) for both in zip(sides, windows, strict=True)):
            yield part.label


class _Side(NamedTuple):
    name: str
    scene: Group
    outline: Outline
    scores: Segments


@lru_cache(maxsize=256)  # it is asked for the list of changes, and again for each edition
def _looks_alike(on_sheets: DrawSide, side: _Side, window: Rect, per_mm: float) -> bool:
    to_pixels = translate(-window.x, -window.y).then(scale(per_mm)).then(translate(-_OFF_GRID, -_OFF_GRID))
    size = max(1, math.floor(window.width * per_mm - _OFF_GRID)), max(1, math.floor(window.height * per_mm - _OFF_GRID))
    if (old := on_sheets(side.name, to_pixels, size)) is None:
        return False
    pdf, from_page = _pages(side)
    new, marked = (draw_window(pdf, page, from_page.then(to_pixels), size) for page in (0, 1))
    return _differs_by_grain(old, Image.composite(old, new, marked.convert("L").point([0] + [255] * 255)))


@lru_cache(maxsize=2)
def _pages(side: _Side) -> tuple[bytes, Matrix]:
    """The side with its pictures stored as sheets store them, and then black where sheets have no marks."""
    box, unmarked = side.outline.box(BLEED), Shape(side.outline.path(-_MARKED), BLACK)
    scores = [Shape(side.scores, stroke=Stroke(WHITE, 2 * _MARKED, cap="round", join="round"))] if side.scores else []
    marks = Page(box.width, box.height, Group((unmarked, *scores), translate(-box.x, -box.y)))
    return write_pdf([side_page(side.scene, side.outline, BLEED), marks]), translate(box.x, box.y)


def samples_for(table: Inventory, pieces: Mapping[str, Piece], earlier: Inventory) -> Iterator[tuple[str, bytes]]:
    """Files for the proofs of `table`, whose `pieces` are by hash. A part that has stayed from the `earlier` table
    keeps its sample, so that faint edits cannot add up unseen."""
    stayed = {entry.name: entry.hash for entry in earlier.pieces}
    for entry in table.pieces:
        for split in filter(None, table.splits.get(entry.hash, ())):
            kept = _read(earlier.proofs, split.parts)
            if piece := pieces.get(entry.hash):
                olds = [old for old in earlier.splits.get(stayed.get(entry.name, ""), ()) if split.lines_up_with(old)]
                before = _read(earlier.proofs, olds[0].parts) if olds and olds[0] else {}
                kept = dict(_samples(piece, split, before, kept)) | kept
            yield from ((_FOLDER + split.parts[label], sample) for label, sample in kept.items())


def _samples(
    piece: Piece, split: Split, before: Mapping[str, bytes], kept: Mapping[str, bytes]
) -> Iterator[tuple[str, bytes]]:
    """By label, for those that are not `kept`. A board that looks the same may have other hashes than were printed."""
    wanted = {label: photos for label, photos in _photos(piece, split).items() if label not in kept}
    for label, name in part_hashes(*_in_parts(piece, split)).items() if wanted else ():
        if (photos := wanted.get(label)) and name == split.parts.get(label):
            has_stayed = label in before and _is_sample_of(before[label], name, photos)
            yield label, before[label] if has_stayed else _sample(photos)


def _photos(piece: Piece, split: Split) -> dict[str, PartPhotos]:
    """Low ink redraws a photograph, and may make much of its grain."""
    return {} if split.low_ink else part_photos(*_in_parts(piece, split))


def _in_parts(piece: Piece, split: Split) -> tuple[Piece, list[Part]]:
    return piece if split.backs else replace(piece, back=None), parts_between(piece.outline, split.seams)


def _read(proofs: Path | None, hashes: Mapping[str, str]) -> dict[str, bytes]:
    """By label, the samples that there are of the parts with these hashes."""
    if proofs:
        with suppress(Exception), zipfile.ZipFile(proofs) as archive:  # a damaged zip raises errors of many kinds
            has = set(archive.namelist())
            return {label: archive.read(_FOLDER + name) for label, name in hashes.items() if _FOLDER + name in has}
    return {}


def _sample(photos: PartPhotos) -> bytes:
    """A line that names all that must be exactly the same, and then the pixels."""
    exact, files = [photos.rest], []
    for pixels in photos.pixels:
        image, name = _flattened(pixels())
        image.save(file := io.BytesIO(), "JPEG", quality=_QUALITY, subsampling=0)
        exact.append(name)
        files.append(file.getvalue())
    return b"".join([json.dumps([exact, list(map(len, files))]).encode(), b"\n", *files])


def _is_sample_of(sample: bytes, name: str, photos: PartPhotos) -> bool:
    """`name` is the hash of the part that has these photos."""

    def compare() -> bool:
        file = io.BytesIO(sample)
        (rest, *names), lengths = json.loads(file.readline())
        if rest != photos.rest:
            return False
        for was, length, pixels in zip(names, lengths, photos.pixels, strict=True):
            image, now = _flattened(pixels())
            if now != was or not _differs_by_grain(Image.open(io.BytesIO(file.read(length)), formats=["JPEG"]), image):
                return False
        return True

    return cached("PIL", ("sample", sample, name), lambda: b"same" if compare() else b"") == b"same"


def _flattened(pixels: Image.Image) -> tuple[Image.Image, str]:
    """Its colours on white, and a digest of its size and opacity."""
    alpha = pixels.convert("RGBA").getchannel("A")
    (image := Image.new("RGB", pixels.size, "white")).paste(pixels, mask=alpha)
    return image, hashlib.sha256(b"%d,%d," % pixels.size + alpha.tobytes()).hexdigest()


def _differs_by_grain(old: Image.Image, new: Image.Image) -> bool:
    """Grain gathers at sharp edges and evens out over a few pixels. An edit does neither."""
    signed = ImageChops.subtract(new.convert("YCbCr"), old.convert("YCbCr"), offset=128)
    difference, edges = Image.merge("RGB", signed.split()), _edginess(old)  # Pillow blurs no YCbCr
    for side, limits in _GRAIN.items():
        step = max(1, side // 3)
        squares = difference.reduce(step).filter(ImageFilter.BoxBlur((side // step - 1) / 2))
        near_edges = edges.resize(squares.size, Image.Resampling.BOX)
        for band, (smooth, sharp) in zip(squares.split(), (limits[0], limits[1], limits[1]), strict=True):
            allowed = near_edges.point([round(min(sharp, smooth + (sharp - smooth) * e / _SHARP)) for e in range(256)])
            if ImageChops.subtract(band.point([abs(level - 128) for level in range(256)]), allowed).getbbox():
                return False
    return True


def _edginess(image: Image.Image) -> Image.Image:
    """For each of a JPEG's blocks, the most by which the pixels of any block near it differ from their neighbours."""
    detail = ImageChops.difference(image, image.filter(ImageFilter.BoxBlur(2))).reduce(8)
    return reduce(ImageChops.lighter, detail.split()).filter(ImageFilter.MaxFilter(3))
