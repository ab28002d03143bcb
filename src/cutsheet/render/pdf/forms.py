"""Vector pictures in a PDF. Each is stored once, as a form that fills the unit square."""

from __future__ import annotations

from abc import abstractmethod
from functools import lru_cache

from cutsheet.core.scene import VectorPicture
from cutsheet.render.pdf.file import PdfFile, Ref
from cutsheet.render.pdf.objects import Objects, linked
from cutsheet.render.pdf.plain import page_as_form


class FormPicture(VectorPicture):
    """A picture that is made of PDF objects already, and so puts itself into a file."""

    @abstractmethod
    def store(self, file: PdfFile) -> Ref:
        """Add a form that draws the picture in the unit square."""


def vector_form(file: PdfFile, picture: VectorPicture, width: float) -> Ref:
    if isinstance(picture, FormPicture):
        return picture.store(file)
    return store(file, _page_objects(picture.pdf(width)))


_page_objects = lru_cache(maxsize=512)(page_as_form)  # the sheets, the rulebook and the guide show the same drawings


def store(file: PdfFile, objects: Objects) -> Ref:
    """Add objects to the file, and give the last."""
    refs: list[Ref] = []
    for value, stream in objects:
        value = linked(value, lambda earlier: refs[earlier[0]])
        refs.append(file.add(value) if stream is None else file.stream(stream, value))
    return refs[-1]
