"""The names of pictures: a file, and perhaps a part of it, as in `sheet.svg#wood` or `art.pdf#2`."""

import os
from pathlib import Path

SVG_SUFFIXES = (".svg", ".svgz")
BITMAP_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".gif", ".bmp")
IMAGE_SUFFIXES = (*SVG_SUFFIXES, *BITMAP_SUFFIXES)
PDF_SUFFIX = ".pdf"
PICTURE_SUFFIXES = (*IMAGE_SUFFIXES, PDF_SUFFIX)


def split_name(name: str) -> tuple[str, str]:
    """The file, and the part after its `#`, if any. A file may have a `#` of its own, as `card#1.png` does."""
    file, mark, part = name.strip().rpartition("#")
    has_parts = file.lower().endswith(PICTURE_SUFFIXES if is_cutout(part) else (*SVG_SUFFIXES, PDF_SUFFIX))
    if mark and has_parts and not part.lower().endswith(PICTURE_SUFFIXES):
        return file, part
    return name, ""


def is_cutout(part: str) -> bool:
    """Whether it is the place of one card in an image of many."""
    return part.startswith("1@")


def name_beside(place: Path, file: Path) -> str:
    """The name by which `file` is found from the file `place`."""
    return Path(os.path.relpath(file, place.parent)).as_posix()


def names_picture(name: str) -> bool:
    """Whether a face of this name is a picture, and not a template."""
    return split_name(name)[0].lower().endswith(PICTURE_SUFFIXES)


def looks_like_picture(cell: str) -> bool:
    """Whether a cell that could be plain text names a picture. `rules.pdf` is text, but `art.pdf#1` is not."""
    file, part = split_name(cell)
    return bool(part) or file.lower().endswith(IMAGE_SUFFIXES)
