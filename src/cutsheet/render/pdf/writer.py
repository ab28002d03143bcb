"""Pages of scenes to a PDF, the master from which every other picture of a piece is made."""

import io
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import IO, Literal, NamedTuple

from cutsheet.core.font import Font
from cutsheet.core.geometry import IDENTITY, Path, Rect, rectangle
from cutsheet.core.scene import (
    BLACK,
    WHOLE,
    Art,
    Color,
    Composite,
    Gradient,
    Group,
    Item,
    Mask,
    Page,
    RasterPicture,
    Shape,
    Text,
    VectorPicture,
    is_opaque,
)
from cutsheet.core.units import MAX_LENGTH, PT
from cutsheet.core.visitor import Visitor, extent, groups
from cutsheet.render.pdf import forms, images
from cutsheet.render.pdf.fonts import EmbeddedFont
from cutsheet.render.pdf.objects import PdfFile
from cutsheet.render.pdf.paint import pen, shading
from cutsheet.render.pdf.syntax import Ref, number, numbers, string
from cutsheet.visibility.culling import culled

Duplex = Literal["long", "short", "simplex"]

_DUPLEX = {"long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge", "simplex": "/Simplex"}
_OPERATORS = {"M": "%.3f %.3f m ", "L": "%.3f %.3f l ", "C": "%.3f " * 6 + "c ", "Z": "h "}
_EVERYWHERE = Rect(0, 0, 0, 0).grown(MAX_LENGTH)
_LAYER = {"S": "/Transparency", "I": "true"}
# Without it, a CMYK printer blends its inks. Other pages do without, as it takes black text and CMYK art through RGB.
_BLENDING = {"S": "/Transparency", "CS": "/DeviceRGB"}
_FEW_STRIPES = 20  # made bleed with more is stored once for all the faces that share its picture


def write_pdf(pages: Iterable[Page], title: str = "", duplex: Duplex | None = None, dpi: float | None = None) -> bytes:
    """A PDF with live text, embedded fonts and bookmarks. `duplex` is a hint to the print dialogue, and `dpi`
    is what raster art must at least keep."""
    stream_pdf(output := io.BytesIO(), pages, title, duplex, dpi)
    return output.getvalue()


def scratch_pdf(pages: Iterable[Page], dpi: float | None = None) -> bytes:
    """A PDF that is only turned into pixels. It keeps what does not show, which saves storing pictures afresh."""
    writer = PdfWriter(PdfFile(output := io.BytesIO()), dpi or images.PRINT_DPI)
    for page in pages:
        writer.add_page(page)
    writer.finish({}, {})
    return output.getvalue()


def stream_pdf(
    output: IO[bytes],
    pages: Iterable[Page],
    title: str = "",
    duplex: Duplex | None = None,
    dpi: float | None = None,
    progress: Callable[[int], object] | None = None,
) -> None:
    """`write_pdf` for a file that may be too large for memory. `progress` is told how many pages are done."""
    writer = PdfWriter(PdfFile(output), dpi or images.PRINT_DPI)
    for done, page in enumerate(culled(pages), 1):
        writer.add_page(page)
        if progress:
            progress(done)
    hints = {"PrintScaling": "/None", "PickTrayByPDFSize": "true", **({"Duplex": _DUPLEX[duplex]} if duplex else {})}
    writer.finish({"ViewerPreferences": hints}, {"Title": string(title)})


class _Content:
    """A content stream and the resources that it names. Every form needs its own: none is inherited."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self.resources: dict[str, dict[Ref, str]] = defaultdict(dict)
        self.has_pixels = False

    def name(self, kind: str, ref: Ref) -> str:
        names = self.resources[kind]
        return "/" + names.setdefault(ref, f"{kind[0]}{len(names)}")

    def state(self, ref: Ref) -> str:
        """The operator that sets a graphics state."""
        return f"{self.name('ExtGState', ref)} gs"

    def place(self, picture: Ref, box: Rect, clip: Rect | None = None) -> None:
        """Draws in the box an image or a form that fills the unit square."""
        clipping = f"{_path(rectangle(clip))} W n " if clip else ""
        matrix = _numbers((box.width, 0, 0, -box.height, box.x, box.bottom), 4)
        self.operators.append(f"q {clipping}{matrix} cm {self.name('XObject', picture)} Do Q")


class PaintTarget(NamedTuple):
    """Where an item is painted. `zoom` is how much it is enlarged, which decides the resolution of art."""

    content: _Content
    zoom: float


class PdfWriter(Visitor[PaintTarget, None]):
    """Paints pages into a file. Streams are in millimetres with y down, like scenes."""

    def __init__(self, file: PdfFile, dpi: float = images.PRINT_DPI) -> None:
        self.file = file
        self._dpi = dpi
        self._tree = file.reserve()
        self._pages: list[tuple[Ref, str]] = []
        self._fonts: dict[Font, EmbeddedFont] = {}
        self._forms: dict[tuple[Group, float | None], Ref] = {}
        self._art: dict[object, Ref] = {}
        self._opacities: dict[float, Ref] = {}
        self._shadings: dict[Gradient, Ref] = {}
        self._fades: dict[object, Ref] = {}
        self._resource_sets: dict[object, Ref] = {}

    def add_page(self, page: Page) -> None:
        content = _Content()
        content.operators.append(f"{numbers((1 / PT, 0, 0, -1 / PT, 0, page.height / PT), 7)} cm")
        self.visit(page.content, PaintTarget(content, 1.0))
        media = [0, 0, round(page.width / PT, 4), round(page.height / PT, 4)]
        entries: dict[str, object] = {"Type": "/Page", "Parent": self._tree, "MediaBox": media}
        entries["Resources"] = self._resources(content)
        if trim := page.trim:
            edges = (trim.x, page.height - trim.bottom, trim.right, page.height - trim.y)
            entries |= {"BleedBox": media, "TrimBox": [round(edge / PT, 4) for edge in edges]}
        if any(group.blend != "normal" for group in groups(page.content)):
            entries["Group"] = _BLENDING
        ref = self.file.reserve()
        self.file.fill(ref, {**entries, "Contents": self.file.stream("\n".join(content.operators).encode())})
        self._pages.append((ref, page.bookmark))

    def finish(self, catalog: Mapping[str, object], info: Mapping[str, object]) -> None:
        """Ends the file, with these further entries in its catalog and its document information."""
        for font in self._fonts.values():
            font.embed()
        self.file.fill(self._tree, {"Type": "/Pages", "Kids": [p for p, _ in self._pages], "Count": len(self._pages)})
        root = {"Type": "/Catalog", "Pages": self._tree, **self._bookmarks(), **catalog}
        self.file.finish(root, {"Producer": b"Cutsheet", **info})

    def color(self, color: Color, stroking: bool = False) -> str:
        """The operator that sets a colour. A writer for another colour space replaces this."""
        return f"{_numbers(color[:3])} {'RG' if stroking else 'rg'}"

    def _bookmarks(self) -> dict[str, object]:
        marked = [(page, title) for page, title in self._pages if title]
        if not marked:
            return {}
        root, refs = self.file.reserve(), [self.file.reserve() for _ in marked]
        for index, (page, title) in enumerate(marked):
            links = {key: refs[at] for key, at in (("Prev", index - 1), ("Next", index + 1)) if 0 <= at < len(refs)}
            self.file.fill(refs[index], {"Title": string(title), "Parent": root, "Dest": [page, "/Fit"], **links})
        self.file.fill(root, {"Type": "/Outlines", "First": refs[0], "Last": refs[-1], "Count": len(refs)})
        return {"Outlines": root}

    def _resources(self, content: _Content) -> Ref:
        key = tuple((kind, *names) for kind, names in content.resources.items())
        if key not in self._resource_sets:
            named = {kind: {name: ref for ref, name in names.items()} for kind, names in content.resources.items()}
            self._resource_sets[key] = self.file.add(named)
        return self._resource_sets[key]

    def visit_group(self, group: Group, target: PaintTarget) -> None:
        content, zoom = target
        state = []
        if group.transform != IDENTITY:
            zoom *= group.transform.magnification
            state.append(f"{_numbers(group.transform[:4], 6)} {_numbers(group.transform[4:], 4)} cm")
        if group.clip is not None:
            state.append(f"{_path(group.clip or rectangle(WHOLE.centered(0, 0)))} W n")
        if group.opacity < 1:
            state.append(self._opacity(content, group.opacity))
        if group.blend != "normal":
            state.append(content.state(self.file.add({"BM": "/" + group.blend.title().replace("-", "")})))
        if group.mask:
            state.append(content.state(self._mask(group.mask, _limits(group), PaintTarget(content, zoom))))
        if state:
            content.operators.append(f"q {' '.join(state)}")
        if group.role == "face" or group.is_layer or (group.role == "bleed" and len(group.items) > _FEW_STRIPES):
            content.operators.append(f"{content.name('XObject', self._form(group, zoom, content))} Do")
        else:
            self._items(group, PaintTarget(content, zoom))
        if state:
            content.operators.append("Q")

    def _items(self, group: Group, target: PaintTarget) -> None:
        for item in group.items:
            self.visit(item, target)

    def _form(self, group: Group, zoom: float, parent: _Content) -> Ref:
        """One form serves at every size, unless it holds pixels."""
        any_size, this_size = (group, None), (group, round(zoom, 2))
        if any_size not in self._forms and this_size not in self._forms:
            content = _Content()
            self._items(group, PaintTarget(content, zoom))
            limits = _limits(group) if group.mask or group.blend != "normal" else _EVERYWHERE
            form = self._store_form(content, limits, _LAYER if group.is_layer else None)
            self._forms[this_size if content.has_pixels else any_size] = form
        if any_size in self._forms:
            return self._forms[any_size]
        parent.has_pixels = True
        return self._forms[this_size]

    def _store_form(self, content: _Content, limits: Rect, layer: Mapping[str, str] | None) -> Ref:
        box = [round(edge, 3) for edge in (limits.x, limits.y, limits.right, limits.bottom)]
        entries = {"Subtype": "/Form", "BBox": box, "Resources": self._resources(content)}
        return self.file.stream("\n".join(content.operators).encode(), entries | ({"Group": layer} if layer else {}))

    def _mask(self, mask: Mask, limits: Rect, target: PaintTarget) -> Ref:
        """The graphics state that masks what is painted next."""
        content = _Content()
        self.visit(mask.content, PaintTarget(content, target.zoom))
        target.content.has_pixels |= content.has_pixels
        form = self._store_form(content, limits, _LAYER | {"CS": "/DeviceRGB"})
        kind = "/Luminosity" if mask.by_brightness else "/Alpha"
        return self.file.add({"SMask": {"Type": "/Mask", "S": kind, "G": form}})

    def _opacity(self, content: _Content, alpha: float) -> str:
        if alpha not in self._opacities:
            self._opacities[alpha] = self.file.add({"ca": round(alpha, 6), "CA": round(alpha, 6)})
        return content.state(self._opacities[alpha])

    def visit_shape(self, shape: Shape, target: PaintTarget) -> None:
        if not shape.path:
            return
        content, path, fill, stroke = target.content, _path(shape.path), shape.fill, shape.stroke
        if isinstance(fill, Gradient):
            content.operators.append(f"q {path} W n {self._shade(fill, shape, target)} Q")
        elif fill and fill.alpha:
            self._with_alpha(content, fill.alpha, f"{self.color(fill)} {path} f")
        if not stroke or not stroke.color.alpha or stroke.width <= 0:
            return
        if isinstance(stroke.color, Color):
            operators = f"{self.color(stroke.color, stroking=True)} {pen(stroke)} {path} S"
            self._with_alpha(content, stroke.color.alpha, operators, always_restore=True)
        else:  # a line cannot be a clip, so it is a mask
            line = Shape(shape.path, stroke=replace(stroke, color=BLACK))
            self.visit(Group((Shape(rectangle(_limits(line)), stroke.color),), mask=Mask(Group((line,)))), target)

    def _shade(self, gradient: Gradient, clip: Shape | Text, target: PaintTarget) -> str:
        """The operators that fill the clip. A shading has no opacity, so a grey twin of it is its mask."""
        if gradient not in self._shadings:
            self._shadings[gradient] = self.file.add(shading(gradient))
        shade = f"{target.content.name('Shading', self._shadings[gradient])} sh"
        if is_opaque(gradient):
            return shade
        if (key := (gradient, clip if isinstance(clip, Text) else clip.path)) not in self._fades:
            twin = Shape(rectangle(limits := _limits(clip)), gradient.opacity_as_grey())
            self._fades[key] = self._mask(Mask(Group((twin,)), by_brightness=True), limits, target)
        return f"{target.content.state(self._fades[key])} {shade}"

    def _with_alpha(self, content: _Content, alpha: float, operators: str, always_restore: bool = False) -> None:
        if alpha < 1:
            operators = f"{self._opacity(content, alpha)} {operators}"
        content.operators.append(f"q {operators} Q" if alpha < 1 or always_restore else operators)

    def visit_text(self, text: Text, target: PaintTarget) -> None:
        content = target.content
        if text.stroke:  # as outlines, so that the words are in the file once
            self.visit_shape(Shape(text.outlines(), stroke=text.stroke), target)
        if text.font not in self._fonts:
            self._fonts[text.font] = EmbeddedFont(self.file, text.font)
        font, points = self._fonts[text.font], text.size / PT
        start = (
            f"{content.name('Font', font.ref)} {number(points)} Tf .352778 0 0 -.352778 {_numbers((text.x, text.y))} Tm"
        )
        letters = start + font.show(text.runs, points)
        if isinstance(text.color, Color):
            self._with_alpha(content, text.color.alpha, f"{self.color(text.color)} BT {letters} ET")
        elif text.text.strip():  # mode 7 makes the letters a clip
            content.operators.append(f"q BT 7 Tr {letters} ET {self._shade(text.color, text, target)} Q")

    def visit_art(self, art: Art, target: PaintTarget) -> None:
        content, zoom = target
        picture, box, clip = art.picture, art.box, None
        if isinstance(picture, Composite):
            self.visit(picture.placed(art), target)
            return
        if isinstance(picture, VectorPicture):
            if art.crop != WHOLE:
                box, clip = art.uncropped, art.box
            width = zoom * box.width
            detail = picture.detail(width)
            key: object = (picture, detail)
            content.has_pixels |= bool(detail)
            if key not in self._art:
                self._art[key] = forms.vector_form(self.file, picture, width)
        else:
            assert isinstance(picture, RasterPicture)
            size = images.pixel_size(picture, art.crop, box.width * zoom, box.height * zoom, self._dpi)
            key, content.has_pixels = (picture, art.crop, size), True
            if key not in self._art:
                self._art[key] = images.raster_image(self.file, picture, art.crop, size)
        content.place(self._art[key], box, clip)


def _limits(item: Item) -> Rect:
    """A box round it, in the coordinates of a group's items. Viewers set aside pixels for all of a layer's box."""
    return (extent(Group(item.items) if isinstance(item, Group) else item) or WHOLE).grown(1.0)


_numbers = lru_cache(maxsize=4096)(numbers)


@lru_cache(maxsize=16384)
def _path(path: Path) -> str:
    """Formatted all at once, which is several times as quick as by the number."""
    pattern = "".join([_OPERATORS[segment[0]] for segment in path])
    return (pattern % tuple([value for segment in path for value in segment[1:]])).replace(".000 ", " ").rstrip()
