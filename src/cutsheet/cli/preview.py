"""`cutsheet preview`."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from cutsheet.cli import common
from cutsheet.core.diagnostics import format_list


def server_options(usual_port: int) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    about = f"0 takes any free one.  [default: {usual_port}, if it is free]"
    port = click.option("--port", type=click.IntRange(0, 65535), help=about)
    return lambda function: port(click.option("--no-open", is_flag=True, help="Do not open a browser.")(function))


@click.command("preview")
@click.argument("game", required=False, shell_complete=common.complete_game)
@server_options(8413)
@common.printing_options()
@common.game_options
def command(game: str | None, port: int | None, no_open: bool, load: common.Loader, **printing: Any) -> None:
    """Show the game in a browser, updated at every save.

    With no GAME: every game in the workspace, else the bundled ones. Only this computer can reach the page.
    """
    from cutsheet.game.locate import locate

    paths = [locate(name) for name in common.chosen_games([game] if game else [])]
    serve(paths, load, printing, port, no_open, editing=False)


def serve(
    paths: Sequence[Path],
    load: common.Loader,
    printing: Mapping[str, Any],
    port: int | None,
    no_open: bool,
    editing: bool,
    allow_hosts: Sequence[str] = (),
) -> None:
    """Runs the editor or the preview until Ctrl-C."""
    import webbrowser

    from cutsheet.editor.draft import LoadOptions
    from cutsheet.editor.open_games import OpenGames
    from cutsheet.editor.server import PageServer

    games = OpenGames(paths, LoadOptions(load.overrides, load.language, load.allow), printing, editing, allow_hosts)
    with suppress(KeyboardInterrupt), PageServer(games, port) as server:
        doing = f"{'Editing' if editing else 'Previewing'} {format_list(games.sessions) or 'a new game'}"
        common.say(f"{doing} at {server.link} (Ctrl-C stops it)")
        if not no_open:  # in a thread, since a browser in the terminal does not return until it is closed
            threading.Thread(target=webbrowser.open, args=(server.link,), daemon=True).start()
        server.wait()
