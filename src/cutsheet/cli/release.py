"""`cutsheet release`."""

from typing import Any

import click

from cutsheet.cli import common
from cutsheet.cli.several import Job, write_games


@click.command("release")
@common.games_argument
@click.option("--version", metavar="VERSION", help="Call it this, in place of the version that the game states.")
@click.option("--since", metavar="VERSION|ZIP|GIT-REV", help="Add an update pack for players who have this one.")
@click.option("--replace", is_flag=True, help="Overwrite the zip of this version, although its content differs.")
@common.out_option
@common.game_options
def command(games: tuple[str, ...], load: common.Loader, **options: Any) -> None:
    """Write a zip for players, with every paper, ink and language.

    The game's `release` key chooses the editions; without it, they are A4 and Letter in both inks. The zip also has
    the rulebooks, guides, a first page and pictures for a store. With --language, it has that language alone, and
    the language's code ends its name. A version that has been released stays as it is.
    """
    from cutsheet.commands.release import release

    write_games("Releasing", Job(release, load, options), games)
