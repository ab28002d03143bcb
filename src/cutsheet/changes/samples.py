"""Tells a retouched photograph from one that was only saved again.

Each save of a JPEG shifts its pixels a little, all over, and no hash can overlook that. So the proofs hold a sample of
each part of a board that shows one, and a release's own sheets serve as its samples. With neither, the hashes decide.

In low ink, any large picture is treated so, and its sample is the part as it is printed. The strength of its line art,
and the colours of all that lies on it, follow from the whole picture, so a retouch elsewhere may shift them a little.
"""

import hashlib
import io
import json
import math
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from cutsheet.changes.grain import differs_by_grain
from cutsheet.changes.inventory import DrawSide, Inventory, Split
from cutsheet.changes.part_hashes import PartPhotos, besides_pictures, part_hashes, part_photos
from cutsheet.changes.pixel_diff import draw_window, side_page
from cutsheet.core.cache import cached
from cutsheet.core.geometry import Matrix, Rect, scale, translate, turned_over
from cutsheet.core.geometry import Path as Segments
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece
from cutsheet.core.scene import BLACK, WHITE, Group, Page, Shape, Stroke
from cutsheet.core.units import BLEED
from cutsheet.core.visitor import without_stamps
from cutsheet.impose.board_parts import parts_between
from cutsheet.impose.imposition import Part
from cutsheet.render.pdf.writer import write_pdf
from cutsheet.visibility.hidden import for_redrawing

_FOLDER = "parts/"  # in the proofs, with a sample for each hash
_QUALITY = 97
_PER_MM = 3.0, 12.0  # the fewest and the most pixels at which sheets are compared
_LOW_INK_PER_MM = 8.0  # as the line art of a board has
_OFF_GRID = 0.37  # of a pixel, so that no picture's edge falls where the least error would round it another way
_MARKED = 0.4  # millimetres on each side of a cut or a fold, in which a sheet may have its own marks


def as_split(piece: Piece, low_ink: bool, backs: bool) -> Piece:
    """As it comes out of the printer."""
    if low_ink:
        from cutsheet.pictures.ink import low_ink as redrawn

        piece = redrawn(piece)
    return piece if backs else replace(piece, back=None)


def only_saved_again(piece: Piece, old: Split, new: Split, proofs: Path | None) -> set[str]:
    """The labels of parts whose hashes differ by no more than grain. `new` is the split of the piece."""
    if old.besides_photos and old.on_sheets:
        return set(_as_released(piece, old, new))
    samples = _read(proofs, {label: name for label, name in old.parts.items() if new.parts.get(label) != name})
    photos = _photos(piece, new) if samples else {}
    return {
        label
        for label in samples.keys() & photos.keys()
        if _is_sample_of(samples[label], new.parts[label], photos[label], new.low_ink)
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
        per_mm = _LOW_INK_PER_MM if new.low_ink else min(max(own.pixels_per_mm(), _PER_MM[0]), _PER_MM[1])
        if all(_looks_alike(old.on_sheets, *seen, per_mm, new.low_ink) for seen in _sides(printed, part)):
            yield part.label


class _Side(NamedTuple):
    name: str
    scene: Group
    outline: Outline
    scores: Segments


def _sides(printed: Piece, part: Part) -> Iterator[tuple[_Side, Rect]]:
    """Each with the part's window on it."""
    yield _Side("front", printed.front, printed.outline, (*printed.folds, *printed.slits)), part.shown
    if printed.back:
        yield (
            _Side("back", printed.back, printed.back_outline, ()),
            part.window.moved(turned_over(printed.outline.width)),
        )


def _pixel_grid(window: Rect, per_mm: float) -> tuple[Matrix, tuple[int, int]]:
    to_pixels = translate(-window.x, -window.y).then(scale(per_mm)).then(translate(-_OFF_GRID, -_OFF_GRID))
    width, height = (max(1, math.floor(length * per_mm - _OFF_GRID)) for length in window[2:])
    return to_pixels, (width, height)


def _drawn(side: _Side, window: Rect, per_mm: float, page: int = 0) -> Image.Image:
    (pdf, from_page), (to_pixels, size) = _pages(side), _pixel_grid(window, per_mm)
    return draw_window(pdf, page, from_page.then(to_pixels), size)


@lru_cache(maxsize=256)  # it is asked for the list of changes, and again for each edition
def _looks_alike(on_sheets: DrawSide, side: _Side, window: Rect, per_mm: float, low_ink: bool) -> bool:
    if (old := on_sheets(side.name, *_pixel_grid(window, per_mm))) is None:
        return False
    new, marked = (_drawn(side, window, per_mm, page) for page in (0, 1))
    return differs_by_grain(old, Image.composite(old, new, marked.convert("L").point([0] + [255] * 255)), low_ink)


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
            has_stayed = label in before and _is_sample_of(before[label], name, photos, split.low_ink)
            yield label, before[label] if has_stayed else _sample(photos)


def _photos(piece: Piece, split: Split) -> dict[str, PartPhotos]:
    printed, parts = _in_parts(piece, split)
    if not split.low_ink:
        return part_photos(printed, parts)
    back = piece.back and printed.back and for_redrawing(piece.back, piece.back_outline)
    rests = besides_pictures(replace(piece, front=for_redrawing(piece.front, piece.outline), back=back), parts)
    bare = replace(printed, front=without_stamps(printed.front), back=printed.back and without_stamps(printed.back))
    return {
        part.label: PartPhotos(
            rests[part.label], [partial(_drawn, *seen, _LOW_INK_PER_MM) for seen in _sides(bare, part)]
        )
        for part in parts
        if part.label in rests
    }


def _in_parts(piece: Piece, split: Split) -> tuple[Piece, list[Part]]:
    return as_split(piece, split.low_ink, split.backs), parts_between(piece.outline, split.seams)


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


def _is_sample_of(sample: bytes, name: str, photos: PartPhotos, low_ink: bool) -> bool:
    """`name` is the hash of the part that has these photos."""

    def compare() -> bool:
        file = io.BytesIO(sample)
        (rest, *names), lengths = json.loads(file.readline())
        if rest != photos.rest:
            return False
        for was, length, pixels in zip(names, lengths, photos.pixels, strict=True):
            image, now = _flattened(pixels())
            old = Image.open(io.BytesIO(file.read(length)), formats=["JPEG"])
            if now != was or not differs_by_grain(old, image, low_ink):
                return False
        return True

    return cached("PIL", ("sample", sample, name, photos.rest), lambda: b"same" if compare() else b"") == b"same"


def _flattened(pixels: Image.Image) -> tuple[Image.Image, str]:
    """Its colours on white, and a digest of its size and opacity."""
    alpha = pixels.convert("RGBA").getchannel("A")
    (image := Image.new("RGB", pixels.size, "white")).paste(pixels, mask=alpha)
    return image, hashlib.sha256(b"%d,%d," % pixels.size + alpha.tobytes()).hexdigest()
