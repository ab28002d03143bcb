"""The files that print-on-demand vendors take, and the plain formats."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from cutsheet.core.diagnostics import Pos, error, short_path
from cutsheet.core.files import MEGABYTE
from cutsheet.core.scene import Page
from cutsheet.exports.vendors.captions import captioned
from cutsheet.exports.vendors.catalog import Vendor
from cutsheet.exports.vendors.order import OrderItem, OrderLine, PrintedSide
from cutsheet.exports.vendors.punchouts import cut_file
from cutsheet.exports.vendors.shipment import PagedFile, Shipment
from cutsheet.game.model import Game
from cutsheet.pictures.color import SWOP_PROFILE
from cutsheet.render.pdf.writer import write_pdf
from cutsheet.render.svg import write_svg

_DEFAULT_CONDITION = "CGATS TR 003"
_MAX_PROFILE_BYTES = 50 * MEGABYTE

_Namer = Callable[[OrderItem, PrintedSide], str]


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
    else:
        namer = _bulk_name if settings.files == "bulk-png" else counted_name
        for line in lines:
            shipment.images |= name_sides(line, "upload", namer, ".png", shipment)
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
            for name, page in name_sides(line, "files", _plain_name, ".svg", shipment).items():
                shipment.documents[name] = PagedFile([page], lambda pages: write_svg(next(iter(pages)), title, dpi))
        else:
            images = shipment.cutouts if cut else shipment.images
            images |= name_sides(line, "files", _plain_name, ".png", shipment)
    return shipment


def name_sides(line: OrderLine, area: str, namer: _Namer, suffix: str, shipment: Shipment) -> dict[str, Page]:
    """A file for each side. A back that all share lies beside the folder, where no bulk upload takes it for a card."""
    common, pages = line.common_back(), {}
    shared = "[back]" if namer is _bulk_name else ".back"
    for entry in line.entries:
        for side in entry.sides:
            stem = shared if common and side.name == "back" else f"/{namer(entry, side)}"
            pages[shipment.carry(f"{area}/{line.folder}{stem}{suffix}", entry)] = side.page
    return pages


def counted_name(entry: OrderItem, side: PrintedSide) -> str:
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
