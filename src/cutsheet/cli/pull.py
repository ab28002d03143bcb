"""`cutsheet pull`."""

from pathlib import Path
from typing import Any

import click

from cutsheet.cli import common
from cutsheet.core.diagnostics import error, short_path

_MAX_LINES = 60  # of changes, for one file

allow_host_option = click.option(
    "--allow-host",
    "allow_hosts",
    multiple=True,
    metavar="HOST",
    help="Also fetch from this host, even by plain HTTP. May be repeated.",
)


@click.command("pull")
@common.games_argument
@common.only_option
@allow_host_option
@click.option("--force", is_flag=True, help="Overwrite a file that was edited here.")
@click.option(
    "--timeout",
    default=60.0,
    metavar="SECONDS",
    type=click.FloatRange(0, 3600, min_open=True),
    help="How long to wait for each file.  [default: 60]",
)
@common.set_option
@common.allow_option
def command(games: tuple[str, ...], **options: Any) -> None:
    """Fetch a game's Google Sheets, and say which rows changed.

    Each `data: {file: cards.xlsx, url: LINK}` is saved as its `file`, which is what a build reads. The sheet must be
    shared with anyone who has the link. With no GAME: every game here.
    """
    from cutsheet.commands.pull import pull

    files = 0

    def work(game: str | Path) -> None:
        nonlocal files
        for pulled in pull(game, **options):
            files += 1
            common.say(f"{short_path(pulled.path)} {'is saved:' if pulled.changed else 'is up to date.'}")
            for line in pulled.lines[:_MAX_LINES]:
                common.say(f"  {line}")
            if len(pulled.lines) > _MAX_LINES:
                click.echo(f"  and {len(pulled.lines) - _MAX_LINES:,} more changes")

    common.for_each_game(games, work)
    if not files:
        remedy = "give a component `data: {file: cards.xlsx, url: LINK}`, or run `cutsheet new NAME --from LINK`"
        raise error("there is no link to pull", remedy=remedy)
