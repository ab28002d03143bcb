"""From print settings as users give them to pieces on paper. `build` and `preview` share these steps."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, OptionError, error, quoted
from cutsheet.core.piece import Piece
from cutsheet.core.units import as_mm
from cutsheet.impose.imposition import Plan
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import parse_paper
from cutsheet.impose.plan import impose

_LENGTHS = ("bleed", "margin", "sticker_size", "mark_gap", "mark_length")


def print_options(printer: str | None = None, **given: Any) -> PrintOptions:
    """Options from `build`'s keywords. One that is None comes from the printer's profile, or is the default."""
    try:
        return _options(printer, {key: value for key, value in given.items() if value is not None})
    except GameError as failure:
        raise OptionError(*failure.problems) from None


def _options(printer: str | None, settings: dict[str, Any]) -> PrintOptions:
    settings |= {key: as_mm(settings[key]) for key in _LENGTHS if key in settings}
    if "paper" in settings:
        settings["paper"] = parse_paper(settings["paper"])
    if "offset" in settings:
        settings["offset"] = tuple(map(as_mm, settings["offset"]))
    if settings.get("slots", "auto") not in ("auto", "fixed"):
        from cutsheet.impose.stock_sheet import read_stock_sheet

        settings["slots"] = stock = read_stock_sheet(Path(settings["slots"]))
        settings.setdefault("paper", stock.paper)
    if printer is not None:
        from cutsheet.impose.printers.profiles import printer_settings

        settings = printer_settings(printer) | settings
    return PrintOptions(**settings)


def plan_sheets(pieces: Sequence[Piece], options: PrintOptions, ink: str = "full") -> Plan:
    if ink == "low":
        from cutsheet.pictures.ink import low_ink

        pieces = [low_ink(piece) for piece in pieces]
    elif ink != "full":
        raise error(f"unknown ink setting {quoted(ink)}", remedy="use full or low")
    return impose(pieces, options)
