"""`cutsheet calibrate`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cutsheet.cli import common
from cutsheet.core.diagnostics import format_list, short_path
from cutsheet.core.units import format_mm
from cutsheet.impose.option_types import Flip
from cutsheet.impose.options import OPTIONS, PrintOptions

if TYPE_CHECKING:
    from cutsheet.impose.paper import Paper


def _readings(ctx: click.Context, param: click.Parameter, value: str | None) -> tuple[float, ...] | None:
    from cutsheet.impose.calibration import GAUGES, LAST

    if value is None:
        return None
    try:
        readings = tuple(float(part) for part in value.split(","))
    except ValueError:
        readings = ()
    if len(readings) != len(GAUGES) or not all(0 <= reading <= LAST for reading in readings):
        raise click.BadParameter(f"give the numbers read at A, B and C, each from 0 to {LAST}, such as 22,17.5,24")
    return readings


@click.command("calibrate")
@click.option("--paper", metavar="PAPER", help="The paper to print the sheet on.  [default: by locale]")
@click.option("--printer", metavar="NAME", help="Correct the sheet for this saved printer, to check its settings.")
@click.option("--save", metavar="NAME", help="Save what you read from the sheet under this name.")
@click.option("--readings", metavar="A,B,C", callback=_readings, help="The numbers read at the three stairs.")
@click.option("--unprintable", metavar="NUMBER", type=click.FloatRange(0, 30), help="The number read at the edges.")
@click.option("--flip", type=click.Choice(OPTIONS["flip"].choices, False), help="The word read on the back.")
@common.out_option
def command(paper: str | None, printer: str | None, save: str | None, out: Path, **read: Any) -> None:
    """Measure a printer, so that backs land on their fronts.

    Run it once to write a sheet to print and read. Run it again with --save and the readings. Then give
    --printer NAME to `cutsheet build`.
    """

    missing = [f"--{name}" for name, value in read.items() if value is None]
    if save is None and len(missing) < len(read):
        raise click.UsageError("readings need --save NAME, to name the printer")
    if save is not None and missing:
        raise click.UsageError(f"--save also needs {format_list(sorted(missing))}, as read from the sheet")
    if save is None:
        _write_sheet(PrintOptions(paper=paper).paper, printer, out)
    else:
        _save(save, printer, **read)


def _write_sheet(paper: Paper, printer: str | None, out: Path) -> None:
    from cutsheet.core.output import publish
    from cutsheet.impose.calibration import calibration_pages
    from cutsheet.impose.printers import load_profile
    from cutsheet.render.pdf.writer import write_pdf

    profile = None if printer is None else load_profile(printer)
    pages = calibration_pages(paper, printer or "", profile)
    pdf = write_pdf(pages, "Printer calibration", profile.flip if profile else "long")
    # --out itself may be a link, by the user's own choice.
    (path,) = publish(out.resolve(), "calibration", [(f"calibration-{paper.name}.pdf", pdf)])
    click.echo(f"Print {short_path(path)} on both sides of one sheet of {paper.title}, at 100%.")
    click.echo("The sheet says how to read it, and how to save the readings.")


def _save(name: str, printer: str | None, readings: tuple[float, ...], unprintable: float, flip: Flip) -> None:
    from cutsheet.impose.calibration import LAST, measured_profile
    from cutsheet.impose.printers import load_profile, save_profile

    profile = measured_profile(readings, unprintable, flip, None if printer is None else load_profile(printer))
    path = save_profile(name, profile)
    (x, y), turn = profile.offset, profile.rotation
    moves = f"{format_mm(abs(x))} {'left' if x < 0 else 'right'} and {format_mm(abs(y))} {'up' if y < 0 else 'down'}"
    click.echo(f"Saved {path}")
    way = "anticlockwise" if turn < 0 else "clockwise"
    click.echo(f"Backs will move {moves}, and turn {abs(turn):.2f} degrees {way}.")
    click.echo(f"The margin is {format_mm(profile.margin)}, and the paper flips on its {flip} edge.")
    option = f'--printer "{name}"' if " " in name else f"--printer {name}"
    if min(readings) < 1 or max(readings) > LAST - 1:
        click.echo(f"A reading is at the end of its stair. Measure what is left: cutsheet calibrate {option}")
    else:
        click.echo(f"Use it with: cutsheet build {option}")
