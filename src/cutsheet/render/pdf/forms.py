"""Vector pictures in a PDF. Each is stored once, as a form that fills the unit square."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cutsheet.core.scene import VectorPicture
from cutsheet.pictures.pdf.excerpt import Excerpt
from cutsheet.render.pdf.file import PdfFile, Ref
from cutsheet.render.pdf.objects import Objects, linked
from cutsheet.render.pdf.plain import page_as_form

if TYPE_CHECKING:
    from cutsheet.pictures.pdf.prune.part import Gathering

_gatherings: WeakKeyDictionary[PdfFile, Gathering] = WeakKeyDictionary()


def vector_form(file: PdfFile, picture: VectorPicture, width: float) -> Ref:
    """The picture's one PDF page as a form."""
    if isinstance(picture, Excerpt):
        return _excerpt_form(file, picture)
    return store(file, _page_objects(picture.pdf(width)))


_page_objects = lru_cache(maxsize=512)(page_as_form)  # the sheets, the rulebook and the guide show the same drawings


def _excerpt_form(file: PdfFile, excerpt: Excerpt) -> Ref:
    """What shows of a page. Its fonts are written last, when all their glyphs are known."""
    from cutsheet.pictures.pdf.prune.part import Gathering

    if file not in _gatherings:
        _gatherings[file] = Gathering()
        file.before_finish.append(_gatherings[file].finish)
    return Ref(excerpt.form(file, _gatherings[file]))


def store(file: PdfFile, objects: Objects) -> Ref:
    """Add objects to the file, and give the last."""
    refs: list[Ref] = []
    for value, stream in objects:
        value = linked(value, lambda earlier: refs[earlier[0]])
        refs.append(file.add(value) if stream is None else file.stream(stream, value))
    return refs[-1]
