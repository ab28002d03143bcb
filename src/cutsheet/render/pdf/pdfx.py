"""PDF/X-1a:2003. Each page is one opaque CMYK image, with whatever text lies uppermost set over it as type."""

import io
import itertools
import math
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace

from PIL import Image, ImageChops

from cutsheet.core.geometry import IDENTITY, Matrix, Rect
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import Art, Color, Group, Item, Page, Picture, Text
from cutsheet.core.units import INCH
from cutsheet.core.visitor import extent, leaves, rewritten
from cutsheet.render.appearance import appearance
from cutsheet.render.batch import draw_pages_as
from cutsheet.render.cmyk import Plate, Press
from cutsheet.render.pdf.objects import PdfFile
from cutsheet.render.pdf.syntax import Ref, numbers, string
from cutsheet.render.pdf.writer import PaintTarget, PdfWriter, scratch_pdf
from cutsheet.visibility.culling import culled

_VERSION = b"PDF/X-1a:2003"
_DATE = b"D:20000101000000Z"  # the standard demands dates, and the same input must give the same file
_PROBE_DPI = 150
_UNSEEN = 12  # a difference in a channel, of 255, that hides no text


def write_pdfx(pages: Iterable[Page], press: Press, title: str, condition: str = "", dpi: float = 300) -> bytes:
    """Pages must have a `trim`. `condition` is the profile's name in the ICC's registry, if it has one."""
    file = PdfFile(output := io.BytesIO(), "1.4")
    writer = _PressWriter(file, press)
    layers: list[tuple[Page, int]] = []
    with closing(draw_pages_as(press.plate, _to_flatten(culled(pages), layers), dpi)) as drawn:
        plates = list(drawn)
    placed: dict[int, Art] = {}
    for page, number in layers:
        if number not in placed:
            placed[number] = writer.filling(page, plates[number])
        writer.add_page(replace(page, content=Group((placed[number], page.content))))
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": string(condition or "Custom"),
        "Info": string(press.name),
        "DestOutputProfile": file.stream(press.profile, {"N": 4}),
        **({"RegistryName": b"http://www.color.org"} if condition else {}),
    }
    marks = {"GTS_PDFXVersion": _VERSION, "GTS_PDFXConformance": _VERSION, "Trapped": "/False"}
    info = {"Title": string(title), "Creator": b"Cutsheet", "CreationDate": _DATE, "ModDate": _DATE, **marks}
    writer.finish({"OutputIntents": [intent]}, info)
    return output.getvalue()


def _to_flatten(pages: Iterable[Page], layers: list[tuple[Page, int]]) -> Iterator[Page]:
    """Each different picture that lies under the pages' type. Meanwhile `layers` gets each page with only its type,
    and the number of its picture."""
    pictures: dict[Hashable, int] = {}
    split: dict[Hashable, tuple[Page, int]] = {}
    for page in pages:
        if (look := appearance(page)) not in split:
            under, over = (replace(page, content=layer, bookmark="") for layer in _split(page))
            if (picture := appearance(under)) not in pictures:
                pictures[picture] = len(pictures)
                yield under
            split[look] = over, pictures[picture]
        layers.append((replace(split[look][0], trim=page.trim), split[look][1]))


class _PressWriter(PdfWriter):
    def __init__(self, file: PdfFile, press: Press) -> None:
        super().__init__(file)
        self._press = press

    def color(self, color: Color, stroking: bool = False) -> str:
        return f"{numbers(self._press.type_inks(color))} {'K' if stroking else 'k'}"

    def filling(self, page: Page, plate: Plate) -> Art:
        entries = {"Subtype": "/Image", "Width": plate.width, "Height": plate.height, "BitsPerComponent": 8}
        stream = self.file.stream(plate.inks, {**entries, "ColorSpace": "/DeviceCMYK", "Filter": "/FlateDecode"})
        return Art(_StoredImage(stream), Rect(0, 0, page.width, page.height))

    def visit_art(self, art: Art, target: PaintTarget) -> None:
        assert isinstance(art.picture, _StoredImage)
        target.content.place(art.picture.ref, art.box)


class _StoredImage(Picture):
    """An image that is in the file already."""

    def __init__(self, ref: Ref) -> None:
        self.ref = ref

    @property
    def digest(self) -> str:
        return str(self.ref)


def _split(page: Page) -> tuple[Group, Group]:
    """The page without the text that can be set last, and that text. Text can be, if the page then looks the same."""
    lifted = dict(_opaque_text(page.content))
    before = _probe(page) if _may_be_covered(page.content, lifted) else None
    while True:
        under, over = (_layer(page.content, lifted, upper) for upper in (False, True))
        if before is None or not lifted:
            return under, over
        change = ImageChops.difference(before, _probe(replace(page, content=Group((under, over)))))
        covered = [number for number, box in lifted.items() if _differs(change, box)]
        if not covered:
            return under, over
        # One at a time, lowest first: what differs within a text's box may be another text beneath it.
        del lifted[covered[0]]


def _may_be_covered(content: Group, lifted: Mapping[int, Rect]) -> bool:
    """Whether anything that stays in the picture comes near a lifted text that was painted before it."""
    count, earlier = itertools.count(), list[Rect]()

    def is_near(item: Item, matrix: Matrix) -> bool:
        if isinstance(item, Group) and not item.is_layer:
            inner = item.transform.then(matrix)
            return any(is_near(child, inner) for child in item.items)
        if not isinstance(item, Group) and (box := lifted.get(next(count))):
            earlier.append(box)
            return False
        if not earlier or not (box := extent(item)):
            return False
        box = box.moved(matrix)
        return any(box.intersection(text) for text in earlier)

    return is_near(content, IDENTITY)


def _probe(page: Page) -> Image.Image:
    return next(rasterize(scratch_pdf([page], dpi=_PROBE_DPI), dpi=_PROBE_DPI))


def _differs(change: Image.Image, box: Rect) -> bool:
    left, top, right, bottom = (edge / INCH * _PROBE_DPI for edge in (box.x, box.y, box.right, box.bottom))
    left, top, right, bottom = max(0, left), max(0, top), min(change.width, right), min(change.height, bottom)
    if right <= left or bottom <= top:
        return False
    part = change.crop((math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)))
    return max(part.tobytes()) > _UNSEEN


def _is_solid(text: Text) -> bool:
    paints = (text.color, text.stroke.color) if text.stroke else (text.color,)
    return all(isinstance(paint, Color) and paint.alpha == 1 for paint in paints)


def _opaque_text(content: Group) -> Iterator[tuple[int, Rect]]:
    """Text that needs no transparency: its number among the items outside layers, and its box on the page."""
    for number, (item, matrix) in enumerate(leaves(content, enter=lambda group: not group.is_layer)):
        if isinstance(item, Text) and _is_solid(item) and (box := extent(item)):
            yield number, box.moved(matrix)


def _layer(content: Group, lifted: Container[int], upper: bool) -> Group:
    """The items with the `lifted` numbers if `upper`, and else all the others. Its faces are not stored as forms."""
    count = itertools.count()

    def change(item: Item) -> Item | None:
        if not isinstance(item, Group):
            return item if (next(count) in lifted) == upper else None
        if item.is_layer:
            return None if upper else replace(item, role="")
        rest = rewritten(item, change)
        return replace(rest, role="") if rest.items else None

    return replace(rewritten(content, change), role="")
