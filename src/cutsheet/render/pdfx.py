"""PDF/X-1a:2003. Each page is one opaque CMYK image, with whatever text lies uppermost set over it as type."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace

from PIL import Image, ImageChops

from cutsheet.geometry import IDENTITY, Matrix, Rect, bounds
from cutsheet.render.batch import appearance
from cutsheet.render.cmyk import Press
from cutsheet.render.pdf import PdfWriter, _Content, write_pdf
from cutsheet.render.pdffile import PdfFile, Ref, numbers, string
from cutsheet.render.png import rasterize
from cutsheet.scene import Art, Color, Group, Item, Page, Picture, Text
from cutsheet.units import INCH

_VERSION = "PDF/X-1a:2003"
_DATE = "(D:20000101000000Z)"  # the standard demands dates, and the same input must give the same file
_PROBE_DPI = 150
_UNSEEN = 12  # a difference in a channel, of 255, that hides no text

Address = tuple[int, ...]  # of an item in a scene: its index in each group, from the outermost


def write_pdfx(pages: Iterable[Page], press: Press, title: str, condition: str = "", dpi: float = 300) -> bytes:
    """Pages must have a `trim`. `condition` is the profile's name in the ICC's registry, if it has one."""
    file = PdfFile((1, 4))
    writer = _PressWriter(file, press)
    flattened: dict[Hashable, Group] = {}
    for page in pages:
        if (key := appearance(page)) not in flattened:
            under, over = _split(page)
            image = next(rasterize(write_pdf([replace(page, content=under)], dpi=dpi), dpi=dpi))
            plate = writer.plate(press.separate(image), Rect(0, 0, page.width, page.height))
            flattened[key] = Group((plate, over))
        writer.add_page(replace(page, content=flattened[key], bookmark=""))
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": string(condition or "Custom"),
        "Info": string(press.name),
        "DestOutputProfile": file.stream(press.profile, {"N": 4}),
        **({"RegistryName": string("http://www.color.org")} if condition else {}),
    }
    marks = {"GTS_PDFXVersion": f"({_VERSION})", "GTS_PDFXConformance": f"({_VERSION})", "Trapped": "/False"}
    info = {"Title": string(title), "Creator": "(Cutsheet)", "CreationDate": _DATE, "ModDate": _DATE, **marks}
    return writer.finish({"OutputIntents": [intent]}, info)


class _PressWriter(PdfWriter):
    def __init__(self, file: PdfFile, press: Press) -> None:
        super().__init__(file)
        self._press = press

    def color(self, color: Color, stroking: bool = False) -> str:
        return f"{numbers(self._press.type_inks(color))} {'K' if stroking else 'k'}"

    def plate(self, image: Image.Image, box: Rect) -> Art:
        """Stored with Flate, as JPEG's errors would take the ink over its limit."""
        entries = {"Subtype": "/Image", "Width": image.width, "Height": image.height, "BitsPerComponent": 8}
        return Art(_Plate(self.file.stream(image.tobytes(), {**entries, "ColorSpace": "/DeviceCMYK"})), box)

    def _picture(self, art: Art, content: _Content, zoom: float) -> None:
        assert isinstance(art.picture, _Plate)
        place = numbers((art.box.width, 0, 0, -art.box.height, art.box.x, art.box.bottom), 4)
        content.operators.append(f"q {place} cm {content.name('XObject', art.picture.ref)} Do Q")


class _Plate(Picture):
    """An image that is in the file already."""

    def __init__(self, ref: Ref) -> None:
        self.ref = ref

    @property
    def digest(self) -> str:
        return str(self.ref.name)


def _split(page: Page) -> tuple[Group, Group]:
    """The page without the text that can be set last, and that text. Text can be, if the page then looks the same."""
    lifted = dict(_opaque_text(page.content))
    before = _probe(page) if lifted else None
    while True:
        under = _pruned(page.content, lambda address: address not in lifted)
        over = _pruned(page.content, lambda address: address in lifted)
        if before is None or not lifted:
            return under, over
        change = ImageChops.difference(before, _probe(replace(page, content=Group((under, over)))))
        covered = [address for address, box in lifted.items() if _differs(change, box)]
        if not covered:
            return under, over
        # One at a time, lowest first: what differs within a text's box may be another text beneath it.
        del lifted[covered[0]]


def _probe(page: Page) -> Image.Image:
    return next(rasterize(write_pdf([page], dpi=_PROBE_DPI), dpi=_PROBE_DPI))


def _differs(change: Image.Image, box: Rect) -> bool:
    left, top, right, bottom = (edge / INCH * _PROBE_DPI for edge in (box.x, box.y, box.right, box.bottom))
    left, top, right, bottom = max(0, left), max(0, top), min(change.width, right), min(change.height, bottom)
    if right <= left or bottom <= top:
        return False
    part = change.crop((math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)))
    return max(part.tobytes()) > _UNSEEN


def _opaque_text(item: Item, matrix: Matrix = IDENTITY, address: Address = ()) -> Iterator[tuple[Address, Rect]]:
    """Text that needs no transparency, with its box on the page."""
    if isinstance(item, Group) and item.opacity == 1:
        for index, child in enumerate(item.items):
            yield from _opaque_text(child, item.transform.then(matrix), (*address, index))
    elif isinstance(item, Text) and item.color.alpha == 1 and (item.stroke is None or item.stroke.color.alpha == 1):
        ink = [at.apply(corner) for glyph, at in item.glyphs() for corner in item.font.glyph_box(glyph).corners]
        if ink:
            yield address, bounds(map(matrix.apply, bounds(ink).grown(item.stroke.width if item.stroke else 0).corners))


def _pruned(group: Group, keep: Callable[[Address], bool], address: Address = ()) -> Group:
    items: list[Item] = []
    for index, item in enumerate(group.items):
        if not isinstance(item, Group):
            items += [item] * keep((*address, index))
        elif (rest := _pruned(item, keep, (*address, index))).items:
            items.append(rest)
    return replace(group, items=tuple(items), role="" if group.role == "face" else group.role)
