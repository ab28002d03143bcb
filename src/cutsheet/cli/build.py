"""`cutsheet build`."""

from typing import Any

import click

from cutsheet.cli import common
from cutsheet.cli.several import Job, write_games
from cutsheet.impose.options import OPTIONS, PrintOptions


@click.command("build")
@common.games_argument
@common.printing_options(for_build=True)
@common.only_option
@click.option(
    "--changed",
    is_flag=True,
    help="Only what has changed since `printed` was last run. Its paper, layout, ink and printer are used again,"
    " unless you give others.",
)
@click.option("--since", metavar="MANIFEST|RELEASE|GIT-REV", help="Only what has changed since this.")
@common.out_option
@common.game_options
def command(games: tuple[str, ...], load: common.Loader, **options: Any) -> None:
    """Write cut sheets, a guide and the rulebook.

    GAME may also be a spreadsheet, a folder of finished images or a PDF of cards. With none: every game in the
    workspace, else the bundled ones.
    """
    from cutsheet.commands.build import build

    printing = PrintOptions(**{name: options[name] for name in OPTIONS})  # read once, for all of the games
    write_games("Building", Job(build, load, options | printing.given), games)
