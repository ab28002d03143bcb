"""The files that carry an order: named as a vendor wants them, and drawn one after another to keep memory flat."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from cutsheet.core.diagnostics import Pos, error, format_list, plural, short_path
from cutsheet.core.files import MEGABYTE
from cutsheet.core.grouping import group_by
from cutsheet.core.scene import Page
from cutsheet.exports.vendors.catalog import Vendor
from cutsheet.exports.vendors.order import OrderItem, OrderLine, PrintedSide, captioned
from cutsheet.exports.vendors.punchouts import cut_file
from cutsheet.game.model import Game
from cutsheet.pictures.srgb import SWOP_PROFILE
from cutsheet.render.appearance import appearance
from cutsheet.render.batch import draw_pages
from cutsheet.render.cairo import draw_with_cairo
from cutsheet.render.pdf.writer import write_pdf
from cutsheet.render.svg import write_svg

AUTOFILL = "autofill"  # the folder for the MPC Autofill tool
_AUTOFILL_MOST = 612
_AUTOFILL_STOCK = "(S30) Standard Smooth"
_DEFAULT_CONDITION = "CGATS TR 003"
_MAX_PROFILE_BYTES = 50 * MEGABYTE

_T = TypeVar("_T")
_Files = Generator[tuple[str, bytes], None, None]
_Namer = Callable[[OrderItem, PrintedSide], str]
_Slot = tuple[str, str]  # a card's front and back, as paths from an Autofill order


class PagedFile(NamedTuple):
    pages: list[Page]
    write: Callable[[Iterable[Page]], bytes]


@dataclass
class Shipment:
    """An export's files, by their names within its folder, before they are drawn."""

    steps: list[str]
    dpi: float
    images: dict[str, Page] = field(default_factory=dict)  # PNG on white
    cutouts: dict[str, Page] = field(default_factory=dict)  # PNG on transparency
    documents: dict[str, PagedFile] = field(default_factory=dict)
    ready: dict[str, bytes] = field(default_factory=dict)
    carried_in: dict[OrderItem, list[str]] = field(default_factory=dict)  # for the order sheet
    collated: dict[str, str] = field(default_factory=dict)  # files that hold every copy, with what they hold
    renamed: dict[str, str] = field(default_factory=dict)  # files that got another name once they were drawn

    def carry(self, name: str, *entries: OrderItem) -> str:
        """Notes that a file holds these entries, and gives its name back."""
        for entry in entries:
            self.carried_in.setdefault(entry, []).append(name)
        return name


def draw_files(shipment: Shipment, renderer: str, progress: Callable[[int, int], None]) -> _Files:
    """`progress` is told how many images and pages are done, and their total."""
    total = len(shipment.images) + len(shipment.cutouts) + sum(len(d.pages) for d in shipment.documents.values())
    done = count(1)

    def counted(items: Iterable[_T]) -> Iterator[_T]:
        for item in items:
            progress(next(done), total)
            yield item

    for images, transparent in ((shipment.images, False), (shipment.cutouts, True)):
        with closing(_images(images, shipment.dpi, transparent, renderer)) as files:
            yield from counted(files)
    for name, document in shipment.documents.items():
        yield name, document.write(counted(document.pages))
    yield from shipment.ready.items()


def _images(images: Mapping[str, Page], dpi: float, transparent: bool, renderer: str) -> _Files:
    """Pages that look alike are drawn once."""
    alike = group_by(images, lambda name: appearance(images[name]))
    pages = [images[names[0]] for names in alike.values()]
    with_cairo = (draw_with_cairo(page, dpi, transparent) for page in pages)
    with closing(with_cairo if renderer == "cairo" else draw_pages(pages, dpi, transparent)) as drawn:
        for names, data in zip(alike.values(), drawn, strict=True):
            yield from ((name, data) for name in names)


def ship_to_vendor(lines: Sequence[OrderLine], vendor: Vendor, title: str, profile: Path | None) -> Shipment:
    settings = vendor.settings
    notes = dict.fromkeys(line.product.spec.note for line in lines if line.product and line.product.spec.note)
    shipment = Shipment([*settings.steps, *notes], settings.dpi)
    if settings.files in ("pdf", "pdfx"):
        write = partial(write_pdf, title=title, dpi=shipment.dpi)
        if settings.files == "pdfx":
            write = _pdfx_writer(profile, vendor, title)
        for line in lines:
            name = shipment.carry(f"upload/{line.folder}.pdf", *line.entries)
            shipment.documents[name] = PagedFile(_every_copy(line, settings.back_first), write)
            shipment.collated[name] = _collation(line, len(shipment.documents[name].pages), settings.back_first)
    else:
        namer = _bulk_name if settings.files == "bulk-png" else _counted_name
        for line in lines:
            shipment.images |= _name_sides(line, "upload", namer, ".png", shipment)
    for line in lines:
        for entry in (entry for entry in line.entries if entry.cut):
            shipment.ready[shipment.carry(f"upload/{line.folder}/{entry.stem}-cut.svg", entry)] = cut_file(entry)
        if len(line.names) > 1:  # which tells a later export with --only, too
            shipment.ready[f"upload/{line.folder}.txt"] = "".join(f"{name}\n" for name in line.names).encode()
    return shipment


def _every_copy(line: OrderLine, back_first: bool) -> list[Page]:
    pages = []
    for entry in line.entries:
        sides = reversed(entry.sides) if back_first and entry.side("back") else entry.sides
        pages += [side.page for side in sides] * entry.count
    return pages


def _collation(line: OrderLine, pages: int, back_first: bool) -> str:
    order = "each back and then its front" if back_first else "each front and then its back"
    backed = sum(bool(entry.side("back")) for entry in line.entries)
    sides = "" if not backed else f", {order}" + ("" if backed == len(line.entries) else ", if it has one")
    return f"Print it once: it has every copy, on {plural(pages, 'page')}{sides}."


def ship_plain(lines: Sequence[OrderLine], suffix: str, game: Game, dpi: float, cut: bool) -> Shipment:
    """`suffix` is png, svg or pdf."""
    title = game.title
    shipment = Shipment(["Each face is here once. Make as many of each piece as this sheet says."], dpi)
    for line in lines:
        if suffix == "pdf":
            shown = captioned(line, game.theme.markup).entries
            pages = [replace(side.page, bookmark=f"{entry.id} {side.name}") for entry in shown for side in entry.sides]
            name = shipment.carry(f"files/{line.folder}.pdf", *line.entries)
            shipment.documents[name] = PagedFile(pages, partial(write_pdf, title=title, dpi=dpi))
        elif suffix == "svg":
            for name, page in _name_sides(line, "files", _plain_name, ".svg", shipment).items():
                shipment.documents[name] = PagedFile([page], lambda pages: write_svg(next(iter(pages)), title, dpi))
        else:
            images = shipment.cutouts if cut else shipment.images
            images |= _name_sides(line, "files", _plain_name, ".png", shipment)
    return shipment


def _name_sides(line: OrderLine, area: str, namer: _Namer, suffix: str, shipment: Shipment) -> dict[str, Page]:
    """A file for each side. A back that all share lies beside the folder, where no bulk upload takes it for a card."""
    common, pages = line.common_back(), {}
    shared = "[back]" if namer is _bulk_name else ".back"
    for entry in line.entries:
        for side in entry.sides:
            stem = shared if common and side.name == "back" else f"/{namer(entry, side)}"
            pages[shipment.carry(f"{area}/{line.folder}{stem}{suffix}", entry)] = side.page
    return pages


def _counted_name(entry: OrderItem, side: PrintedSide) -> str:
    name = _plain_name(entry, side)
    return f"{name}-x{entry.count}" if side.name == "front" and entry.count > 1 else name


def _plain_name(entry: OrderItem, side: PrintedSide) -> str:
    return f"{entry.stem}-{side.name}"


def _bulk_name(entry: OrderItem, side: PrintedSide) -> str:
    """The Game Crafter pairs a back with the face of the same stem, and reads the quantity from the face."""
    if side.name in ("front", "back"):
        return f"{entry.stem}[face,{entry.count}]" if side.name == "front" else f"{entry.stem}[back]"
    return _plain_name(entry, side)


def _pdfx_writer(profile: Path | None, vendor: Vendor, title: str) -> partial[bytes]:
    from cutsheet.render.cmyk import Press
    from cutsheet.render.pdf.pdfx import write_pdfx

    path = profile or SWOP_PROFILE
    try:
        if not path.is_file() or path.stat().st_size > _MAX_PROFILE_BYTES:
            raise error(f"{short_path(path)} is not an ICC profile", remedy="name a .icc or .icm file")
        press = Press(path.read_bytes(), vendor.settings.ink_limit, Pos(path))
    except OSError as failure:
        raise error(f"cannot read {short_path(path)}: {failure.strerror}", remedy="check its permissions") from None
    condition = "" if profile else _DEFAULT_CONDITION
    return partial(write_pdfx, press=press, title=title, condition=condition, dpi=vendor.settings.dpi)


def add_autofill(lines: Sequence[OrderLine], shipment: Shipment) -> None:
    """For the MPC Autofill tool: the images of lines at its product, and as few orders as hold every deck whole."""
    orders: list[list[_Slot]] = []
    for line in lines:
        shipment.images |= _name_sides(line, AUTOFILL, _counted_name, ".png", shipment)
        slots: list[_Slot] = []
        for entry in line.entries:
            front, *_, back = (name.removeprefix(f"{AUTOFILL}/") for name in shipment.carried_in[entry])
            slots += [(front, back)] * entry.count
        if not orders or len(orders[-1]) + len(slots) > _AUTOFILL_MOST:
            orders.append([])
        orders[-1] += slots
    if lines:
        shipment.steps.append(
            f"Or, for {format_list(dict.fromkeys(line.component.name for line in lines))}, put the MPC Autofill "
            f"desktop tool in the folder `{AUTOFILL}` and run it there. It orders 63mm x 88mm cards, so that folder "
            "has images of its own. The stock is in the XML file, where you can change it."
        )
    for number, order in enumerate(orders, 1):
        name = f"order-{number}" if len(orders) > 1 else "order"
        shipment.ready[f"{AUTOFILL}/{name}.xml"] = _order_xml(order)


def _order_xml(slots: Sequence[_Slot]) -> bytes:
    order = Element("order")
    _fill(SubElement(order, "details"), quantity=str(len(slots)), stock=_AUTOFILL_STOCK, foil="false")
    for index, side in enumerate(("fronts", "backs")):
        places: dict[str, list[str]] = {}
        for number, slot in enumerate(slots):
            places.setdefault(slot[index], []).append(str(number))
        cards = SubElement(order, side)
        for path, numbers in places.items():
            name = path.rpartition("/")[2]
            _fill(SubElement(cards, "card"), id=path, sourceType="Local File", slots=",".join(numbers), name=name)
    _fill(order, cardback=slots[0][1])
    ElementTree.indent(order)
    return bytes(ElementTree.tostring(order, "utf-8", xml_declaration=True)) + b"\n"


def _fill(parent: Element, **children: str) -> None:
    for tag, text in children.items():
        SubElement(parent, tag).text = text
