"""`cutsheet edit`."""

from typing import Any

import click

from cutsheet.cli import common
from cutsheet.cli.preview import serve, server_options
from cutsheet.cli.pull import allow_host_option


@click.command("edit")
@click.argument("game", required=False, shell_complete=common.complete_game)
@server_options(8414)
@allow_host_option
@common.printing_options()
@common.game_options
def command(
    game: str | None,
    port: int | None,
    no_open: bool,
    allow_hosts: tuple[str, ...],
    load: common.Loader,
    **printing: Any,
) -> None:
    """Design and print the game in a browser. Each change is saved to the game's own files.

    With no GAME: every game in the workspace; in an empty folder, a choice of starters. Only this computer can reach
    the page, and only the address that is printed here can save.
    """
    from cutsheet.game.locate import locate, workspace_games

    paths = [locate(game)] if game else list(workspace_games().values())
    serve(paths, load, printing, port, no_open, editing=True, allow_hosts=allow_hosts)
