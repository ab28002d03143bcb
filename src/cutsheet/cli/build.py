"""`cutsheet build`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from cutsheet.cli import common
from cutsheet.cli.common import LENGTH


def _offset(ctx: click.Context, param: click.Parameter, value: str | None) -> tuple[float, float] | None:
    if value is None:
        return None
    if value.count(",") != 1:
        raise click.BadParameter("give two lengths, such as 1mm,-0.5mm")
    x, y = (LENGTH.convert(part, param, ctx) for part in value.split(","))
    return x, y


def _choice(flag: str, choices: str, help: str) -> Any:
    """An option whose first choice is its default."""
    options = choices.split()
    return click.option(flag, type=click.Choice(options, False), default=options[0], show_default=True, help=help)


@click.command("build")
@common.games_argument
@click.option(
    "--paper",
    type=common.Parsed("paper", "cutsheet.impose.paper:parse_paper"),
    help="a4, letter, a4-letter (fits both), legal, a3, a5, tabloid, or a size such as 200x300mm.  [default: by locale]",
)
@_choice("--layout", "duplex manual fold glue fronts", "How backs meet their fronts.")
@click.option(
    "--flip", type=click.Choice(["long", "short"], False), help="The edge that paper turns on.  [default: long]"
)
@click.option("--bleed", type=LENGTH, help="Exactly this much.  [default: 1.5mm or more, with the most pieces a sheet]")
@click.option("--margin", type=LENGTH, help="No cut line lies nearer the paper's edge.  [default: 6mm]")
@click.option("--offset", metavar="X,Y", callback=_offset, help="Move backs right and down, as seen on the back page.")
@click.option("--printer", metavar="NAME", help="Use a profile saved by `calibrate`.")
@_choice("--ink", "full low", "`low` makes a prototype with little ink.")
@common.only_option
@click.option("--changed", is_flag=True, help="Only what has changed since `printed` was last run.")
@click.option("--since", metavar="MANIFEST|GIT-REV", help="Only what has changed since this.")
@click.option("--copies", type=click.IntRange(1, 1000), default=1, metavar="N", help="Print N copies of the game.")
@_choice("--hexes", "straight honeycomb", "Rows for a knife and ruler, or tight for scissors and machines.")
@_choice("--dice", "nets stickers", "Paper dice, or stickers for blank ones.")
@click.option("--sticker-size", type=LENGTH, help="The size of the blank dice.  [default: 16mm]")
@_choice("--tray", "face-down face-up", "How pages come out of the printer, for --layout manual.")
@click.option("--cut-files", is_flag=True, help="Also write an SVG of each sheet's cuts and folds.")
@click.option("--registration", is_flag=True, help="Write cut files, and add Silhouette marks to them and the sheets.")
@common.out_option
@common.game_options
def command(games: tuple[str, ...], load: common.Loader, paper: Any, **options: Any) -> None:
    """Write cut sheets, a guide and the rulebook.

    GAME may also be a spreadsheet or a folder of finished images. With none: every game in the workspace, else the
    bundled ones.
    """
    from cutsheet.jobs.build import build

    def work(game: str | Path) -> None:
        with common.progress("Building") as progress:
            built = build(load(game), paper=paper and paper.name, progress=progress, **options)
        common.show_problems(built.warnings)
        click.echo(built.summary)

    common.for_each_game(games, work)
