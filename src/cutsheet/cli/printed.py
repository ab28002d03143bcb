"""`cutsheet printed`"""

from __future__ import annotations

from pathlib import Path

import click

from cutsheet.cli.common import Loader, complete_game, game_options, out_option, show_problems


@click.command("printed")
@click.argument("game", shell_complete=complete_game)
@out_option
@game_options
def command(game: str, out: Path, load: Loader) -> None:
    """Record that the last build is now on the table.

    `diff` and `build --changed` compare with this record. It is small: commit it with the game.
    """
    from cutsheet.diagnostics import GameError, format_list, plural, printable, short_path
    from cutsheet.jobs.prepare import GameLike
    from cutsheet.jobs.printed import mark_printed

    try:
        loaded: GameLike = load(game)
    except GameError:  # a mistake made since the build does not alter what was printed
        loaded = game
    done = mark_printed(loaded, out=out)
    show_problems(done.warnings)
    if done.reprinted is not None:
        what = f"a reprint of {plural(done.reprinted, 'piece')}"
    else:
        what = f"the build of only {format_list(done.only)}" if done.only else "the full build"
    click.echo(printable(f"Recorded {what}. The table now holds {plural(done.pieces, 'piece')}."))
    click.echo(printable(f"The record is {short_path(done.record)}: keep it with the game."))
    if not done.current:
        click.echo("The game as it is now differs from the table; `cutsheet diff` shows how.")
