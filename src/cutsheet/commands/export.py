"""Export a game for a print-on-demand vendor or a virtual tabletop, or as plain PNG, SVG or PDF files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from cutsheet.commands.prepare import GameLike, Prepared, Progress, as_game, as_names, prepare
from cutsheet.core.diagnostics import OptionError, Problem, quoted, suggest
from cutsheet.core.output import publish
from cutsheet.core.units import BLEED, MAX_BLEED, parse_mm
from cutsheet.exports.vendors.catalog import FORMATS
from cutsheet.exports.vendors.earlier import EarlierExport
from cutsheet.exports.vendors.estimate import Estimate, estimate
from cutsheet.exports.vendors.order import Order
from cutsheet.exports.vendors.ordersheet import order_sheet
from cutsheet.exports.vendors.proof import PROOF_DPI, proof_pages
from cutsheet.exports.vendors.shipment import PagedFile, add_autofill, draw_files, ship_plain, ship_to_vendor
from cutsheet.exports.vendors.targets import find_vendor, make_order, target_names
from cutsheet.exports.vendors.tts.saved_object import SavedObject
from cutsheet.exports.vendors.vtt.game_file import ship_vtt
from cutsheet.game.model import Game
from cutsheet.impose.option_types import wrong_usage
from cutsheet.render.pdf.images import PRINT_DPI
from cutsheet.render.pdf.writer import write_pdf

_MIN_DPI, _MAX_DPI = 10, 4800
_NOT_ASKED = "not asked for; any files of it here are from an earlier export"


@dataclass(frozen=True)
class Export:
    """What `export` wrote. `left_out` gives the reason for each component that the target does not take.

    `also` names the components that `only` did not ask for, but that share a file with those it did. An export for
    a vendor has an `estimate` of its cost.
    """

    folder: Path
    files: tuple[Path, ...]
    warnings: tuple[Problem, ...]
    left_out: Mapping[str, str]
    also: tuple[str, ...] = ()
    estimate: Estimate | None = None


def export(
    game: GameLike,
    to: str,
    *,
    out: str | os.PathLike[str] = "build",
    only: Sequence[str] = (),
    dpi: float | None = None,
    bleed: float | str | None = None,
    renderer: str = "pdfium",
    cut: bool = False,
    base_url: str | None = None,
    profile: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Export:
    """Run the preflight, then write the target's files, an order sheet and a proof to `out/<game>/<to>/`.

    `to` is gamecrafter, mpc, drivethrucards, tts, vtt, png, svg, pdf, or a vendor of the game's own. `dpi` and `bleed`
    (millimetres, or a length such as "0.125in") are for png, svg and pdf. `cut` (to shape, on transparency) and
    `renderer` (pdfium or cairo) are for png, `base_url` for tts, and `profile`, an ICC file, for PDF/X. `progress`
    is called with the faces done and their total. Raises `GameError`, and then leaves earlier output as it was.
    """
    game, only = as_game(game), as_names(only)
    with wrong_usage():
        bleed = parse_mm(bleed) if isinstance(bleed, str) else bleed
    _check_target(game, to)
    given = {"dpi": dpi, "bleed": bleed, "renderer": None if renderer == "pdfium" else renderer, "cut": cut or None}
    _check_options(game, to, given | {"base-url": base_url, "profile": profile})
    if bleed is None:
        bleed = 0.0 if cut else BLEED
    dpi, folder = dpi or PRINT_DPI, Path(out) / game.name / to

    also = EarlierExport(folder, game).companions(only, one_object=to == "tts") if only else []
    prepared = prepare(game, [*only, *also])
    made = export_prepared(prepared, to, folder, progress, base_url, dpi, bleed, renderer, cut, profile)
    return replace(made, also=tuple(also))


def export_prepared(
    prepared: Prepared,
    to: str,
    folder: Path,
    progress: Progress | None = None,
    base_url: str | None = None,
    dpi: float = PRINT_DPI,
    bleed: float = BLEED,
    renderer: str = "pdfium",
    cut: bool = False,
    profile: str | os.PathLike[str] | None = None,
) -> Export:
    """The export of pieces that are laid out, with options that are checked. `folder` is named for the target."""
    game = prepared.game
    earlier = EarlierExport(folder, game)
    order = make_order(prepared.layout, prepared.components, to, dpi, bleed, prepared.named)
    prepared.report.raise_errors()
    saved = None
    if order.vendor:
        shipment = ship_to_vendor(order.lines, order.vendor, game.title, Path(profile) if profile else None)
        add_autofill(order.autofill, shipment)
    elif not order.table:
        shipment = ship_plain(order.lines, to, game, dpi, cut)
    elif to == "vtt":
        shipment = ship_vtt(order.lines, order.table, game)
    else:
        saved = SavedObject(order.lines, order.table, game, folder, base_url)
        shipment = saved.shipment
    exported = {component.name for component in prepared.components}
    others = [name for name in game.components if name not in exported]
    heading, cost = f"{game.title} for {order.title}", estimate(order)
    if order.lines:
        write = partial(write_pdf, title=f"Proof of {heading}", dpi=PROOF_DPI)
        shipment.documents["proof.pdf"] = PagedFile(proof_pages(heading, [*order.lines, *order.autofill]), write)

    def with_order_sheet(files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
        yield from saved.addressed(files) if saved else files
        left_out = order.left_out | dict.fromkeys(others, _NOT_ASKED)
        yield "order.txt", order_sheet(heading, order.lines, shipment, left_out, prepared.report.problems, to, cost)

    with closing(draw_files(shipment, renderer, progress or (lambda done, total: None))) as files:
        named = ((f"{to}/{name}", data) for name, data in with_order_sheet(files))
        paths = publish(folder.parent, f"export {to}", named, keep={f"{to}/{name}" for name in earlier.kept(others)})
    return Export(folder, tuple(paths), prepared.report.problems, order.left_out, estimate=cost)


def preflight(prepared: Prepared, to: str) -> Order:
    """The order for a target, whose findings go into the report."""
    _check_target(prepared.game, to)
    return make_order(prepared.layout, prepared.components, to, named=prepared.named)


def _check_target(game: Game, to: str) -> None:
    if to not in (known := target_names(game)):
        raise _refusal(f"unknown target {quoted(to)}", suggest(to, known, "targets"))


def _check_options(game: Game, to: str, options: Mapping[str, Any]) -> None:
    vendor = find_vendor(game, to)
    plain, pdfx = (to in FORMATS, "png, svg and pdf"), vendor is not None and vendor.settings.files == "pdfx"
    takes = {"dpi": plain, "bleed": plain, "base-url": (to == "tts", "tts"), "profile": (pdfx, "PDF/X vendors")}
    given = {name: value for name, value in options.items() if value is not None}
    for name in given:
        taken, where = takes.get(name, (to == "png", "png"))
        if not taken:
            raise _refusal(f"--{name} does not apply to {to}", f"leave it out: it is for {where}")
    if not _MIN_DPI <= given.get("dpi", _MIN_DPI) <= _MAX_DPI:
        raise _refusal(f"cannot draw at {given['dpi']:g} dpi", f"give {_MIN_DPI} to {_MAX_DPI}")
    if not 0 <= given.get("bleed", 0) <= MAX_BLEED:
        raise _refusal(f"cannot make a bleed of {given['bleed']:g}mm", f"give 0 to {MAX_BLEED:g}mm")
    if given.get("renderer", "cairo") != "cairo":
        raise _refusal(f"unknown renderer {quoted(given['renderer'])}", "use pdfium or cairo")
    if "base-url" in given:
        check_address(given["base-url"])


def check_address(base_url: str) -> None:
    if not re.fullmatch(r"(https?|file)://[^\s?#]+", base_url):
        raise _refusal(f"{quoted(base_url)} is not a folder's address", "write it like https://example.com/duel/")


def _refusal(message: str, remedy: str) -> OptionError:
    return OptionError(Problem(message, remedy=remedy))
